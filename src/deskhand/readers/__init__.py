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
from deskhand.readers.blocks import ELSEWHERE, Block, Caveat
from deskhand.readers.formats import MAX_BYTES, SUFFIXES, is_picture, suffix_of
from deskhand.readers.members import file_blocks
from deskhand.readers.split import Piece, split

__all__ = ["MAX_BYTES", "MAX_PIECES", "SUFFIXES", "Reading", "has_pages", "is_picture", "read"]

MAX_PIECES = 1_000_000  # Labels and merged cells are repeated, so a small file can hold a great deal of text.
_MAX_CAVEATS = 30
_NO_TEXT = Piece("(A picture or a scan, in which no text was read.)", "", "page 1", 1)


@dataclass(frozen=True)
class Reading:
    pieces: list[Piece]
    warning: str
    """A message that tells the uploader what was left out or may be misread, or "" if there is none."""
    unread_pictures: tuple[int, ...] = ()
    """The pages with pictures that the passages do not describe. `ELSEWHERE` stands for those of other formats."""
    has_text: bool = True
    """If this is false, the file has only pictures, and its one passage says so. That lets it be listed and viewed."""


def read(name: str, content: bytes) -> Reading:
    """Read a file into passages. This is slow, synchronous work, so keep it off the event loop.

    An `InputError` or `TooLarge` gives the cause and the fix, and leaves it to the caller to name the file.
    """
    caveats: list[Caveat] = []
    pieces = list(islice(split(_noting(file_blocks(name, content), caveats)), MAX_PIECES + 1))
    if len(pieces) > MAX_PIECES:
        raise TooLarge(f"The file makes over {MAX_PIECES:,} passages. Split it into smaller files.")
    pages = {page for caveat in caveats for page in caveat.pictures}
    pictures = tuple(sorted(pages)) if has_pages(name) else (ELSEWHERE,) * bool(pages)
    if not (pieces or any(pictures)):
        raise InputError(_warning(caveats) or "The file is empty: it holds no text.")
    return Reading(pieces or [_NO_TEXT], _warning(caveats), pictures, has_text=bool(pieces))


def has_pages(name: str) -> bool:
    """Return whether a file of this name has pages that can be drawn."""
    return is_picture(name) or suffix_of(name) == ".pdf"


def _noting(blocks: Iterable[Block], caveats: list[Caveat]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Caveat):
            caveats.append(block)
        yield block


def _warning(caveats: list[Caveat]) -> str:
    distinct = list(dict.fromkeys(caveat.text for caveat in caveats))
    more = len(distinct) - _MAX_CAVEATS
    return " ".join(distinct[:_MAX_CAVEATS]) + (f" There are {more} more such warnings." if more > 0 else "")
