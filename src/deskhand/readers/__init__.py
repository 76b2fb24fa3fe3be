"""Reads files: a file's bytes go in, and passages or tables come out. Nothing here knows the database.

Start with `read`, below. It finds the file's reader in `formats.py`. The reader yields the blocks of `blocks.py`
(headings, paragraphs and table rows), and `split.py` cuts those into passages.

Each format has one module, with a `blocks(content)` function. A format that holds other files, such as zip, has
`parts(content)` instead, which yields the inner files as well as blocks (see `members.py`). Three packages serve
several formats: `tables/` reads spreadsheets and finds headers, `layout/` makes blocks of text that is positioned on a
page, and `office/` has what Office and OpenDocument files share.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from deskhand.core.errors import InputError, TooLarge
from deskhand.readers.blocks import Block, Caveat
from deskhand.readers.formats import MAX_BYTES, SUFFIXES
from deskhand.readers.members import file_blocks
from deskhand.readers.split import Piece, split

__all__ = ["MAX_BYTES", "MAX_PIECES", "SUFFIXES", "Reading", "read"]

MAX_PIECES = 1_000_000  # Labels and merged cells are repeated, so a small file can hold a great deal of text.
_MAX_CAVEATS = 30


@dataclass(frozen=True)
class Reading:
    pieces: list[Piece]
    warning: str
    """A message that tells the uploader what was left out or may be misread, or "" if there is none."""


def read(name: str, content: bytes) -> Reading:
    """Read a file into passages. This is slow, synchronous work, so keep it off the event loop.

    An `InputError` or `TooLarge` gives the cause and the fix, and leaves it to the caller to name the file.
    """
    caveats: list[str] = []
    pieces = list(islice(split(_noting(file_blocks(name, content), caveats)), MAX_PIECES + 1))
    if len(pieces) > MAX_PIECES:
        raise TooLarge(f"The file makes over {MAX_PIECES:,} passages. Split it into smaller files.")
    if not pieces:
        raise InputError(_warning(caveats) or "The file is empty: it holds no text.")
    return Reading(pieces, _warning(caveats))


def _noting(blocks: Iterable[Block], caveats: list[str]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Caveat):
            caveats.append(block.text)
        yield block


def _warning(caveats: list[str]) -> str:
    distinct = list(dict.fromkeys(caveats))
    more = len(distinct) - _MAX_CAVEATS
    return " ".join(distinct[:_MAX_CAVEATS]) + (f" There are {more} more such warnings." if more > 0 else "")
