"""Which module reads a file."""

import re
from pathlib import PurePath

from deskhand.errors import InputError, TooLarge
from deskhand.tables.archive import COMPOUND_FILE

PICTURE_SUFFIXES = frozenset({".bmp", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"})
_MODULES = {
    **dict.fromkeys(PICTURE_SUFFIXES, "picture"),
    **dict.fromkeys((".ods", ".xls", ".xlsm", ".xlsx"), "workbook"),
    ".csv": "csv",
    ".doc": "doc",
    ".docx": "docx",
    ".eml": "eml",
    ".epub": "epub",
    ".htm": "html",
    ".html": "html",
    ".json": "json",
    ".markdown": "markdown",
    ".md": "markdown",
    ".mdx": "mdx",
    ".msg": "msg",
    ".odp": "odp",
    ".odt": "odt",
    ".pdf": "pdf",
    ".ppt": "ppt",
    ".pptx": "pptx",
    ".rst": "rst",
    ".rtf": "rtf",
    ".tsv": "csv",
    ".txt": "text",
    ".zip": "zip",
}
SUFFIXES = frozenset(_MODULES)
MAX_BYTES = 128 * 2**20


def reader_of(name: str, content: bytes) -> str:
    """The name of the module, if the file is of a supported type and size."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in _MODULES:
        raise InputError(f"This type of file is not supported. Save it as one of {', '.join(sorted(SUFFIXES))}.")
    check_size(len(content))
    if not content:
        raise InputError("The file is empty.")
    if suffix in (".doc", ".ppt", ".xls") and not content.startswith(COMPOUND_FILE):
        return _exported_as(suffix, content[:2000])
    return _MODULES[suffix]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLarge(f"The file is over {MAX_BYTES // 2**20} MB. Split it into smaller files.")


def _exported_as(suffix: str, start: bytes) -> str:
    """Many programs give an Office 2003 suffix to anything that Office will open, such as a web page."""
    if start.startswith(b"PK"):
        return _MODULES[f"{suffix}x"]
    if start.startswith(b"{\\rtf"):
        return "rtf"
    if b"MIME-Version:" in start:
        return "eml"
    if re.search(rb"<(html|table)", start.replace(b"\0", b""), re.IGNORECASE):
        return "html"
    return "csv" if suffix == ".xls" and b"\t" in start else _MODULES[suffix]
