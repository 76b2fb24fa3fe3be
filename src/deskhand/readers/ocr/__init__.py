"""Recognises the text in scans and pictures. Start with `scans.py`.

This needs the `ocr` extra. Its models come inside the RapidOCR wheel, so nothing is downloaded at run time.
"""

from importlib.util import find_spec


def installed() -> bool:
    return find_spec("rapidocr") is not None
