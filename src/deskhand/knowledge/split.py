"""Blocks in, passages out. Every format's reader yields these blocks, so all files are split alike."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, pairwise

from deskhand.knowledge.blocks import Block, Heading, Paragraph, Place, Row
from deskhand.text import clean
from deskhand.text.sentences import SENTENCE_END

# Sizes are in bytes of UTF-8, which follow token counts across scripts.
LIMIT = 1000
ENOUGH = 400  # A passage of this size takes no more neighbours: the embedding model was trained on 128 tokens.
LABEL_LIMIT = 240  # Headings and column labels are repeated in many passages.

# Where to cut, best first.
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
_INVISIBLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\ufeff]")  # Terminal colours, too.


@dataclass(frozen=True)
class Piece:
    text: str
    """Without the heading path."""
    heading: str
    place: str
    page: int | None


def split(blocks: Iterable[Block]) -> Iterator[Piece]:
    for section, pieces in groupby(_pieces(blocks), lambda piece: (piece.heading, piece.place, piece.page)):
        for text in _merge(piece.text for piece in pieces):
            yield Piece(text, *section)


def _merge(texts: Iterator[str]) -> Iterator[str]:
    """Join small neighbours. A colon keeps what it introduces, and a short last text is not left on its own."""
    held = next(texts)
    for text, following in pairwise(chain(texts, [""])):
        wants_more = _size(held) < ENOUGH or held.endswith((":", "："))
        is_stub = not following and _size(text) < ENOUGH / 4
        if (wants_more or is_stub) and _size(held) + _size(text) < LIMIT:
            held = f"{held}\n{text}"
        else:
            yield held
            held = text
    yield held


def _pieces(blocks: Iterable[Block]) -> Iterator[Piece]:
    """One piece for each paragraph or row, or several if it is long."""
    place = Place("")
    headings: list[Heading] = []
    path = ""
    bare: list[Piece] = []  # Headings that no piece carries yet. One may be all that a slide says.
    for block in blocks:
        texts: Iterable[str] = ()
        match block:
            case Place():
                place = Place(_tidy(block.name), block.page)
            case Paragraph():
                texts = _cut(_tidy(block.text), LIMIT)
            case Row():
                texts = _row(block)
            case Heading() if _size(title := " ".join(_tidy(block.text).split())) <= LABEL_LIMIT:
                outer = [heading for heading in headings if heading.level < block.level]
                headings = [*outer, Heading(title, block.level)] if title else outer
                path = _path(headings)
                yield from _uncarried([piece for piece in bare if piece.text not in path])
                bare = [piece for piece in bare if piece.text in path and piece.text != title]
                if title:
                    bare.append(Piece(title, _path(outer), place.name, place.page))
            case Heading():
                texts = _cut(_tidy(block.text), LIMIT)
        for text in texts:
            bare.clear()
            yield Piece(text, path, place.name, place.page)
    yield from _uncarried(bare)


def _uncarried(bare: list[Piece]) -> list[Piece]:
    """An inner heading's piece carries the outer ones in its path."""
    return [piece for piece in bare if piece is bare[-1] or piece.text not in bare[-1].heading]


def _path(headings: list[Heading]) -> str:
    """A title is often repeated as the first heading. The outermost headings give way if the path is long."""
    texts = [text for text, _ in groupby(heading.text for heading in headings)]
    while _size(path := " > ".join(texts)) > LABEL_LIMIT and texts[1:]:
        del texts[0]
    return path


def _row(row: Row) -> Iterator[str]:
    """A long row is cut between cells, and each part repeats the first cell, which usually names the row."""
    cells = [(label, value) for label, value in row.cells if value]
    whole = _tidy(" | ".join(f"{label}: {value}" if label else value for label, value in cells))
    if _size(whole) <= LIMIT:
        yield from _cut(whole, LIMIT)
        return
    first, *others = (part for label, value in cells for part in _cell(_tidy(label), _tidy(value)))
    key = f"{first} | " if _size(first) <= LABEL_LIMIT else ""
    line = first
    for part in others:
        if _size(line) + _size(part) + len(" | ") <= LIMIT:
            line = f"{line} | {part}"
        else:
            yield line
            line = key + part
    yield line


def _cell(label: str, value: str) -> Iterator[str]:
    if _size(label) > LABEL_LIMIT:
        label = next(_cut(label, LABEL_LIMIT))
    prefix = f"{label}: " if label else ""
    for part in _cut(value, LIMIT - LABEL_LIMIT - len(" | ") - _size(prefix)):
        yield prefix + part


def _cut(text: str, limit: int) -> Iterator[str]:
    """Cut into parts of at most `limit` bytes. Each cut looks at one window only, so the time is linear."""
    start, left = 0, _size(text)
    while left > limit:
        window = text[start : start + limit].encode()[:limit].decode(errors="ignore")
        aim = len(window) * min(1, left / limit / 2)  # Halve the last stretch, rather than leave a stub.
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
    return unicodedata.normalize("NFC", clean(_INVISIBLE.sub("", text))).strip()


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
