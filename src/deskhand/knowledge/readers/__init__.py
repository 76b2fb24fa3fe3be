"""A file's bytes in, passages out. Each format is one module with a `blocks(content)` function."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath

from deskhand.errors import DeskhandError, InputError, TooLarge
from deskhand.knowledge.split import Block, Piece, split

_MODULES = {
    ".htm": "html",
    ".html": "html",
    ".markdown": "markdown",
    ".md": "markdown",
    ".txt": "text",
}
SUFFIXES = frozenset(_MODULES)
MAX_BYTES = 128 * 2**20


@dataclass(frozen=True)
class Reading:
    pieces: list[Piece]
    warning: str
    """What the uploader should know is missing from the pieces, or ""."""


def read(name: str, content: bytes) -> Reading:
    """Blocks until the file is read. Errors give the cause and the fix, and leave it to the caller to name the file."""
    suffix = PurePath(name).suffix.lower()
    if suffix not in _MODULES:
        raise InputError(f"This type of file is not supported. Save it as one of {', '.join(sorted(SUFFIXES))}.")
    if len(content) > MAX_BYTES:
        raise TooLarge(f"The file is over {MAX_BYTES // 2**20} MB. Split it into smaller files.")
    pieces = list(split(import_module(f"{__name__}.{_MODULES[suffix]}").blocks(content)))
    if not pieces:
        raise InputError("The file is empty: it holds no text.")
    return Reading(pieces, "")
