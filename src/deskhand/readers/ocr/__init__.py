"""Reading scans and pictures. It needs the `ocr` extra, whose models come inside its wheel."""

from importlib.util import find_spec


def installed() -> bool:
    return find_spec("rapidocr") is not None
