"""Chooses the module that reads a file, from the file's suffix."""

import re
from importlib import import_module
from pathlib import PurePath, PurePosixPath
from types import ModuleType

from deskhand.core.errors import InputError, TooLarge
from deskhand.readers.office.archive import COMPOUND_FILE

PICTURE_SUFFIXES = (".bmp", ".gif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp")
_MODULES = {
    ".csv": "csv",
    ".doc": "word.doc",
    ".docx": "word.docx",
    ".eml": "mail.eml",
    ".epub": "epub",
    ".htm": "html",
    ".html": "html",
    ".json": "json",
    ".markdown": "markdown",
    ".md": "markdown",
    ".mdx": "mdx",
    ".msg": "mail.msg",
    ".odp": "slides.odp",
    ".ods": "workbook",
    ".odt": "word.odt",
    ".pdf": "pdf",
    ".ppt": "slides.ppt",
    ".pptx": "slides.pptx",
    ".rst": "rst",
    ".rtf": "word.rtf",
    ".tsv": "csv",
    ".txt": "text",
    ".xls": "workbook",
    ".xlsb": "workbook",
    ".xlsm": "workbook",
    ".xlsx": "workbook",
    ".zip": "zip",
    **dict.fromkeys(PICTURE_SUFFIXES, "picture"),
}
SUFFIXES = frozenset(_MODULES)
"""The suffixes that can be read. A picture is taken without OCR too, since a model may be able to see it."""
MAX_BYTES = 128 * 2**20


def is_picture(name: str) -> bool:
    return suffix_of(name) in PICTURE_SUFFIXES


def reader_of(name: str, content: bytes) -> ModuleType:
    """Return the module that reads the file. Raise an error if the file is empty, too large or of an unknown type."""
    suffix = suffix_of(name)
    if suffix not in _MODULES:
        raise InputError(f"This type of file is not supported. Save it as one of {', '.join(sorted(SUFFIXES))}.")
    if len(content) > MAX_BYTES:
        raise TooLarge(f"The file is over {MAX_BYTES // 2**20} MB. Split it into smaller files.")
    if not content:
        raise InputError("The file is empty.")
    if suffix in (".doc", ".ppt", ".xls") and not content.startswith(COMPOUND_FILE):
        suffix = _true_suffix(suffix, content[:2000])
    return import_module(f"{__package__}.{_MODULES[suffix]}")


def _true_suffix(suffix: str, start: bytes) -> str:
    """Return the suffix that fits the file's first bytes.

    Many programs give an Office 2003 suffix to anything that Office will open, such as a web page.
    """
    if start.startswith(b"PK"):
        return f"{suffix}x"
    if start.startswith(b"{\\rtf"):
        return ".rtf"
    if b"MIME-Version:" in start:
        return ".eml"
    if re.search(rb"<(html|table)", start.replace(b"\0", b""), re.IGNORECASE):
        return ".html"
    return ".tsv" if suffix == ".xls" and b"\t" in start else suffix


def suffix_of(name: str) -> str:
    return PurePath(name).suffix.lower()


def is_clutter(name: str) -> bool:
    """Return whether a path is hidden, or is a file that Office or a file manager leaves behind."""
    parts = PurePosixPath(name.lower()).parts
    return any(part.startswith((".", "~$")) or part in ("thumbs.db", "desktop.ini", "__macosx") for part in parts)
