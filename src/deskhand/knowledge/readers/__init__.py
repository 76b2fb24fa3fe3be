"""A file's bytes in, passages out. Each format is one module with a `blocks(content)` function."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from pathlib import PurePath

from deskhand.errors import InputError, TooLarge
from deskhand.knowledge.blocks import Block, Caveat
from deskhand.knowledge.split import Piece, split

_MODULES = {
    ".csv": "csv",
    ".docx": "docx",
    ".htm": "html",
    ".html": "html",
    ".markdown": "markdown",
    ".md": "markdown",
    ".pdf": "pdf",
    ".pptx": "pptx",
    ".tsv": "csv",
    ".txt": "text",
    ".xlsx": "xlsx",
}
SUFFIXES = frozenset(_MODULES)
MAX_BYTES = 128 * 2**20
MAX_PIECES = 1_000_000  # Labels and merged cells are repeated, so a small file can hold a great deal of text.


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
    if not content:
        raise InputError("The file is empty.")
    caveats: list[str] = []
    blocks = import_module(f"{__name__}.{_MODULES[suffix]}").blocks(content)
    pieces = list(islice(split(_noting(blocks, caveats)), MAX_PIECES + 1))
    if len(pieces) > MAX_PIECES:
        raise TooLarge(f"The file makes over {MAX_PIECES:,} passages. Split it into smaller files.")
    if not pieces:
        raise InputError(" ".join(caveats) or "The file is empty: it holds no text.")
    return Reading(pieces, " ".join(caveats))


def _noting(blocks: Iterable[Block], caveats: list[str]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Caveat):
            caveats.append(block.text)
        yield block
