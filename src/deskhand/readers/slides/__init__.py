"""Reads presentations: PPTX, PPT and ODP. Start with `pptx.py`.

Each format's module builds a `SlideContent` for each slide. This module holds what they share: the order in which a
slide's shapes are read, and the caveats about hidden and blank slides.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from deskhand.readers.blocks import Block, Caveat, Heading, Paragraph, Place, Row
from deskhand.readers.front_matter import front_matter

_MAX_DEPTH = 20


@dataclass(frozen=True)
class SlideContent:
    title: str
    blocks: list[Block]
    notes: str = ""
    hidden: bool = False
    is_cover: bool = False
    """Whether this is a title slide, whose title is that of the whole presentation."""


@dataclass(frozen=True)
class SlideShape:
    """A shape's blocks, and where it lies on the slide."""

    left: float
    top: float
    width: float
    height: float
    blocks: list[Block]


def presentation(slides: list[SlideContent]) -> Iterator[Block]:
    blank = []
    for number, slide in enumerate(slides, 1):
        if slide.hidden:
            continue
        yield Place(f"slide {number}", number)
        if number == 1 and slide.is_cover:
            yield from front_matter(slide.title, {})
        yield Heading(slide.title, 1)
        yield from slide.blocks
        if slide.notes:
            yield Paragraph(f"Notes: {slide.notes}")
        if not (slide.title or slide.notes or _has_text(slide.blocks)):
            blank.append(number)
    if blank:
        yield Caveat.about("slide", blank, "No text was found on {}. To have OCR read pictures, save the file as PDF.")
    if hidden := [number for number, slide in enumerate(slides, 1) if slide.hidden]:
        yield Caveat.about("slide", hidden, "Left out as hidden: {}.")


def in_reading_order(boxes: Iterable[SlideShape]) -> list[Block]:
    """Return the shapes' blocks from top to bottom.

    Columns and cards are read one after another, so that a name stays with its price.
    """
    boxes = list(boxes)
    textless = [box for box in boxes if not _has_text(box.blocks)]
    return [
        block for box in [*_ordered([b for b in boxes if _has_text(b.blocks)], 0), *textless] for block in box.blocks
    ]


def _ordered(boxes: list[SlideShape], depth: int) -> list[SlideShape]:
    columns, rows = _columns(boxes), _rows(boxes)
    if len(boxes) < 2 or depth > _MAX_DEPTH or len(columns) == len(rows) == 1:
        return sorted(boxes, key=lambda box: (box.top, box.left))
    parts = rows if len(rows) == len(boxes) or _is_grid(rows, columns) else columns if columns[1:] else _bands(rows)
    return [box for part in parts for box in _ordered(part, depth + 1)]


def _bands(rows: list[list[SlideShape]]) -> list[list[SlideShape]]:
    """Merge neighbouring rows of shapes that fall into the same columns."""
    bands = [rows[0]]
    for row in rows[1:]:
        if 1 < len(_columns(bands[-1])) == len(_columns(bands[-1] + row)) and len(_columns(row)) > 1:
            bands[-1] = bands[-1] + row
        else:
            bands.append(row)
    return bands


def _is_grid(rows: list[list[SlideShape]], columns: list[list[SlideShape]]) -> bool:
    """Return whether the text boxes form a table, which is read across: each row has a name, and numbers follow."""
    if len(columns) < 2 or len(rows) < 2 or any(len(row) != len(columns) for row in rows):
        return False
    names, *others = ([_words(box) for box in sorted(column, key=lambda box: box.top)] for column in columns)
    if all(name.endswith((":", "：")) or len(name) < 3 for name in names):
        return True
    return not any(map(_has_digit, names[1:])) and all(any(map(_has_digit, column[1:])) for column in others)


def _columns(boxes: list[SlideShape]) -> list[list[SlideShape]]:
    return _parted(boxes, lambda box: (box.left, box.width))


def _rows(boxes: list[SlideShape]) -> list[list[SlideShape]]:
    return _parted(boxes, lambda box: (box.top, box.height))


def _parted(boxes: list[SlideShape], extent: Callable[[SlideShape], tuple[float, float]]) -> list[list[SlideShape]]:
    """Split the shapes into groups at the gaps along one axis.

    A tenth of a shape is ignored at each end, since shapes often overlap a little.
    """
    groups: list[list[SlideShape]] = []
    reach = float("-inf")
    for box in sorted(boxes, key=lambda box: extent(box)[0] + extent(box)[1] / 10):
        start, size = extent(box)
        if start + size / 10 > reach:
            groups.append([])
        groups[-1].append(box)
        reach = max(reach, start + size * 0.9)
    return groups


def _has_text(blocks: list[Block]) -> bool:
    return any(isinstance(block, Row) or (not isinstance(block, Caveat | Place) and block.text) for block in blocks)


def _words(box: SlideShape) -> str:
    return " ".join(block.text for block in box.blocks if isinstance(block, Paragraph))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
