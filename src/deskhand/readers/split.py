"""Splits blocks into passages. Every format's reader yields the same blocks, so all files are split alike."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, groupby, pairwise
from typing import assert_never

from deskhand.core.text import clean
from deskhand.core.text.sentences import SENTENCE_END
from deskhand.readers.blocks import Block, Caveat, Heading, Paragraph, Place, Row
from deskhand.readers.captions import with_captions

# Sizes are in bytes of UTF-8, which track token counts across writing systems better than characters do.
LIMIT = 1000
ENOUGH = 400  # A passage of this size takes no more neighbours, so that it keeps to one subject.
LABEL_LIMIT = 240  # Headings and column labels are kept short, because many passages repeat them.
CONTEXT_LIMIT = 400  # The same holds for a table's caption, units and section rows.

# These patterns match the places where a long text may be cut, with the best kind of place first.
_CUTS = [
    re.compile(pattern)
    for pattern in (
        SENTENCE_END,
        r"\n",
        r"[.;:,]\s+(?=\S)|[；：，、](?!\d)",
        r"(?<![\d\s$€£¥])\s+(?=\S)",
        r"\s+",
        r"[\u4e00-\u9fff](?<![零〇一二两三四五六七八九十百千万亿点分之])(?=[\u4e00-\u9fff])",
        r"[/&|]",
    )
]
# This matches control and zero-width characters, and a terminal's colour codes.
_INVISIBLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff]")
# This matches full-width digits, with the signs that belong to them, and the ligatures of typeset text.
_WIDE = re.compile(r"[－＋]?[０-９]+(?:(?:[．：／－]|，(?=[０-９]{3}(?![０-９年])))[０-９]+)*％?|[\ufb00-\ufb06]")


@dataclass(frozen=True)
class Piece:
    text: str
    """The passage's text, without the path of headings above it."""
    heading: str
    place: str
    page: int | None


@dataclass(frozen=True)
class _Unit:
    """A paragraph or a row, or a part of a long one."""

    piece: Piece
    context: tuple[str, ...] = ()
    labels: frozenset[str] = frozenset()
    """The labels of a row's cells, which show whether two rows are of one table."""


def split(blocks: Iterable[Block]) -> Iterator[Piece]:
    units = _units(with_captions(blocks))
    for section, some in groupby(units, lambda unit: (unit.piece.heading, unit.piece.place, unit.piece.page)):
        for text in _merge(some):
            yield Piece(text, *section)


def _merge(units: Iterator[_Unit]) -> Iterator[str]:
    """Join short neighbouring units into passages.

    A text that ends in a colon is joined to what it introduces, and a short last text is not left on its own. A row's
    context is written before the row, unless the passage has it already, and does not count towards `ENOUGH`. An
    empty line shows where a table's section ends and no other begins.
    """
    held, filled = "", 0
    context: tuple[str, ...] = ()
    labels: frozenset[str] = frozenset()
    for unit, following in pairwise(chain(units, [None])):
        assert unit
        text = unit.piece.text
        missing = [line for line in unit.context if line not in (context or held)]
        if unit.labels & labels and not missing and not set(context) <= set(unit.context):
            missing = [""]
        joined = "\n".join([held, *missing, text])
        wants_more = filled < ENOUGH or held.endswith((":", "："))
        is_stub = following is None and _size(text) < ENOUGH / 4
        if held and (wants_more or is_stub) and _size(joined) <= LIMIT:
            held, filled = joined, filled + 1 + _size(text)
        else:
            if held:
                yield held
            held, filled = "\n".join([*unit.context, text]), _size(text)
        context, labels = unit.context, unit.labels
    yield held


def _units(blocks: Iterable[Block]) -> Iterator[_Unit]:
    place = Place("")
    headings: list[Heading] = []
    path = ""
    bare: list[Piece] = []  # These headings have no text yet. Each becomes a passage if none follows.
    for block in blocks:
        texts: Iterable[str] = ()
        context: tuple[str, ...] = ()
        labels: frozenset[str] = frozenset()
        match block:
            case Place():
                place = Place(_tidy(block.name), block.page)
            case Paragraph():
                texts = _cut(_tidy(block.text), LIMIT)
            case Row():
                context = _context(tuple(block.context))
                texts, labels = row_lines(block), frozenset(label for label, _ in block.cells if label)
            case Heading():
                title = " ".join(_tidy(block.text).split())
                # A heading too long to repeat becomes text. The document's title is also kept, shortened.
                if _size(title) > LABEL_LIMIT:
                    texts = _cut(_tidy(block.text), LIMIT)
                    title = "" if block.level else _shorten(title, LABEL_LIMIT)
                if title or not block.text.strip():
                    outer = [heading for heading in headings if heading.level < block.level]
                    headings = [*outer, Heading(title, block.level)] if title else outer
                    path = _path(headings)
                    yield from _lone_headings([piece for piece in bare if piece.text not in path])
                    bare = [piece for piece in bare if piece.text in path and piece.text != title]
                    if title:
                        bare.append(Piece(title, _path(outer), place.name, place.page))
            case Caveat():
                pass
            case _:
                assert_never(block)
        for text in texts:
            bare.clear()
            yield _Unit(Piece(text, path, place.name, place.page), context, labels)
    yield from _lone_headings(bare)


def _lone_headings(bare: list[Piece]) -> list[_Unit]:
    """Return passages for headings that have no text. An outer heading needs none if an inner one's path names it."""
    return [_Unit(piece) for piece in bare if piece is bare[-1] or piece.text not in bare[-1].heading]


def _path(headings: list[Heading]) -> str:
    """Return a heading path such as "Title > Chapter > Section".

    The title always comes first, and is given once if the first section repeats it. If the path is too long, its
    outermost sections are dropped.
    """
    title = [heading.text for heading in headings if heading.level == 0]
    sections = [text for text, _ in groupby(heading.text for heading in headings)][len(title) :]
    # The title is the first section's heading with a status or date added.
    if title and sections and title[0].startswith(f"{sections[0]} ("):
        del sections[0]
    while _size(" > ".join(sections)) > LABEL_LIMIT and sections[1:]:
        del sections[0]
    return " > ".join(title + sections)


@lru_cache(maxsize=16)
def _context(lines: tuple[str, ...]) -> tuple[str, ...]:
    """Return the last eight distinct lines of a row's context, with the longest shortened to fit `CONTEXT_LIMIT`."""
    tidied = [line for line in dict.fromkeys(" ".join(_tidy(line).split()) for line in lines) if line][-8:]
    limit = CONTEXT_LIMIT
    while sum(min(_size(line), limit) + 1 for line in tidied) > CONTEXT_LIMIT:
        limit -= 10
    return tuple(_shorten(line, limit) for line in tidied)


def _shorten(text: str, limit: int) -> str:
    """Shorten a text by leaving out its middle, since units and a document's status stand at the end."""
    if _size(text) <= limit:
        return text
    half = (limit - _size(" … ")) // 2
    start, end = (part.decode(errors="ignore") for part in (text.encode()[:half], text.encode()[-half:]))
    return f"{start.rsplit(' ', 1)[0]} … {end.split(' ', 1)[-1]}"  # No word or figure is cut in two.


def row_lines(row: Row) -> Iterator[str]:
    """Yield a row as one line of text, or as several if it is too long for a passage.

    A long row is cut between cells, and each part repeats the first cell, which usually names the row.
    """
    limit = LIMIT - sum(_size(line) + 1 for line in _context(tuple(row.context)))
    cells = [(label, value) for label, value in row.cells if value]
    whole = _tidy(" | ".join(f"{label}: {value}" if label else value for label, value in cells))
    if _size(whole) <= limit:
        yield from _cut(whole, limit)
        return
    first, *others = (part for label, value in cells for part in _cell(_tidy(label), _tidy(value), limit))
    key = f"{first} | " if _size(first) <= LABEL_LIMIT else ""
    line = first
    for part in others:
        if _size(line) + _size(part) + len(" | ") <= limit:
            line = f"{line} | {part}"
        else:
            yield line
            line = key + part
    yield line


def _cell(label: str, value: str, limit: int) -> Iterator[str]:
    if _size(label) > LABEL_LIMIT:
        label = next(_cut(label, LABEL_LIMIT))
    prefix = f"{label}: " if label else ""
    for part in _cut(value, limit - LABEL_LIMIT - len(" | ") - _size(prefix)):
        yield prefix + part


def _cut(text: str, limit: int) -> Iterator[str]:
    """Cut a text into parts of at most `limit` bytes. Each cut looks at one window only, so the time is linear."""
    start, left = 0, _size(text)
    while left > limit:
        window = text[start : start + limit].encode()[:limit].decode(errors="ignore")
        # Cut the last stretch in half, so that its end is not a tiny part.
        aim = len(window) * min(1, left / limit / 2)
        part = window[: _best_cut(window, aim)]
        start += len(part)
        left -= _size(part)
        if part := part.strip():
            yield part
    if rest := text[start:].strip():
        yield rest


def _best_cut(window: str, aim: float) -> int:
    for pattern in _CUTS:
        if cuts := [found.end() for found in pattern.finditer(window, len(window) // 5)]:
            return min(cuts, key=lambda cut: abs(cut - aim))
    return len(window)


def _tidy(text: str) -> str:
    text = _INVISIBLE.sub("", text)
    if not text.isascii():
        text = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), unicodedata.normalize("NFC", clean(text)))
    return text.strip()


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
