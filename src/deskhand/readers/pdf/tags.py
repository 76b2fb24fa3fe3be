"""Reads the tables that a tagged PDF states: which text is in which cell, which cells are heads, and which are merged.

Tags often leave out empty cells, so a row that comes short is matched to the columns by where its text stands.
"""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any

import pypdfium2.raw as raw  # type: ignore[import-untyped]

from deskhand.readers.layout.page import Box, GridCell, around
from deskhand.readers.pdf import pdfium
from deskhand.readers.pdf.geometry import Rect, upright

_MAX_DEPTH = 40
_MAX_SPAN = 200


@dataclass
class _TaggedCell:
    box: Box | None
    """The box around the cell's text, or None if it has none on this page."""
    height: int = 1
    width: int = 1
    is_head: bool = False


def tagged_tables(page: Any, objects: list[int], turns: int) -> list[list[GridCell]]:
    """Return the cells of each tagged table on the page, if its tags agree with where its text stands."""
    tree = raw.FPDF_StructTree_GetForPage(page.raw)
    if not tree:
        return []
    try:
        roots = [raw.FPDF_StructTree_GetChildAtIndex(tree, at) for at in range(raw.FPDF_StructTree_CountChildren(tree))]
        reader = _TagReader(objects, turns)
        tables = [rows for root in roots if root for rows in reader.tables(pdfium.address(root), 0)]
    finally:
        raw.FPDF_StructTree_Close(tree)
    return [cells for rows in tables if (cells := _grid(rows))]


class _TagReader:
    def __init__(self, objects: list[int], turns: int) -> None:
        self._objects, self._turns = objects, turns
        self._name = ctypes.create_string_buffer(32)

    def tables(self, element: int, depth: int) -> Iterator[list[list[_TaggedCell]]]:
        """Yield the rows of each table at or under the element."""
        if depth > _MAX_DEPTH:
            return
        children = [(child, self._kind(child)) for child in _children(element) if child]
        rows: list[int] = []
        inner: list[list[list[_TaggedCell]]] = []
        for child, kind in children:
            if kind in ("THead", "TBody", "TFoot"):
                rows += filter(None, _children(child))
            elif kind == "TR":
                rows.append(child)
            else:
                inner += self.tables(child, depth + 1)
        yield from inner
        if rows:
            yield list(map(self._row, rows))

    def _row(self, element: int) -> list[_TaggedCell]:
        """Return the row's cells. What the row itself draws, such as its shading, is none of them."""
        children = enumerate(_children(element))
        return [self._cell(child) for at, child in children if child or pdfium.tag_child_mark(element, at) < 0]

    def _kind(self, element: int) -> str:
        size = pdfium.tag_type(element, self._name, len(self._name))
        return self._name.raw[: size - 2].decode("utf-16-le", "replace") if 0 < size <= len(self._name) else ""

    def _cell(self, element: int | None) -> _TaggedCell:
        if not element:
            return _TaggedCell(None)
        boxes = [box for mark in _marks(element, 0) for box in self._boxes.get(mark, ())]
        height, width = (_number(element, name) for name in (b"RowSpan", b"ColSpan"))
        return _TaggedCell(around(boxes) if boxes else None, height, width, self._kind(element) == "TH")

    @cached_property
    def _boxes(self) -> dict[int, list[Box]]:
        """The bounds of the page's text objects, by the number that ties each to a tag."""
        bounds, bounds_at = pdfium.outputs(ctypes.c_float, 4)
        boxes = defaultdict(list)
        for source in self._objects:
            if pdfium.object_type(source) == raw.FPDF_PAGEOBJ_TEXT and pdfium.object_bounds(source, *bounds_at):
                box = upright(Rect._make(bounds[:]), self._turns)
                if box.area > 0.01:  # A space has no ink.
                    boxes[pdfium.object_mark(source)].append(box)
        return boxes


def _children(element: int) -> list[int | None]:
    """Return the element's children. One that is text, or has no text on this page, is None."""
    return list(map(pdfium.tag_child, repeat(element), range(pdfium.count_tag_children(element))))


def _marks(element: int, depth: int) -> Iterator[int]:
    for at, child in enumerate(_children(element) if depth < _MAX_DEPTH else ()):
        if child:
            yield from _marks(child, depth + 1)
        elif (mark := pdfium.tag_child_mark(element, at)) >= 0:
            yield mark


def _number(element: int, name: bytes) -> int:
    number = ctypes.c_float()
    for at in range(pdfium.count_tag_attributes(element)):
        value = pdfium.attribute_value(pdfium.tag_attributes(element, at), name)
        if value and pdfium.attribute_number(value, ctypes.addressof(number)) and 1 <= number.value <= _MAX_SPAN:
            return int(number.value)
    return 1


def _grid(rows: list[list[_TaggedCell]]) -> list[GridCell]:
    """Return the cells that have text, with their rows and columns, or none if the columns cannot be told."""
    above = [0] * len(rows)  # These are the numbers of columns that are taken by cells merged down from higher rows.
    for at, row in enumerate(rows):
        for cell in row:
            for lower in range(at + 1, min(at + cell.height, len(rows))):
                above[lower] += cell.width
    widths = [taken + sum(cell.width for cell in row) for taken, row in zip(above, rows, strict=True)]
    width = max(widths)
    if width > _MAX_SPAN:
        return []
    plain = [row for row, own in zip(rows, widths, strict=True) if own == len(row) == width]
    known = [[box for row in plain if (box := row[at].box)] for at in range(width)]
    extents = [around(boxes) if boxes else None for boxes in known]
    cells: list[GridCell] = []
    taken: set[tuple[int, int]] = set()
    for at, row in enumerate(rows):
        column, spare = 0, width - widths[at]
        for cell in row:
            free = [each for each in range(column, width - cell.width + 1) if (at, each) not in taken][: spare + 1]
            if not free or (spare and cell.box and None in extents):
                return []
            column = min(free, key=lambda first: _distance(cell, extents[first : first + cell.width]))
            spare -= free.index(column)
            own = GridCell(cell.box or Box(0, 0, 0, 0), range(at, at + cell.height), range(column, column + cell.width))
            taken.update((lower, each) for lower in own.rows for each in own.columns)
            if cell.box:
                cells.append(own._replace(box=cell.box.padded(0.5, 2), is_head=cell.is_head))
            column += cell.width
    states_spans = any(cell.width > 1 for row in rows for cell in row)
    may_hide_groups = not states_spans and len(rows[0]) < width - 1 and len(rows[0]) > 1
    return cells if _are_in_line(cells) and not may_hide_groups else []


def _distance(cell: _TaggedCell, extents: list[Box | None]) -> float:
    """Return how far the cell's text is from the middle of these columns."""
    if not cell.box or not extents[0] or not extents[-1]:
        return 0
    return abs(cell.box.left + cell.box.right - extents[0].left - extents[-1].right)


def _are_in_line(cells: list[GridCell]) -> bool:
    """Return whether the text of each column lies left of the next column's, as it must if the tags are right."""
    ends, starts = defaultdict(list), defaultdict(list)
    for cell in cells:
        starts[cell.columns.start].append(cell.box.left)
        ends[cell.columns.stop].append(cell.box.right)
    return all(max(ends[edge]) < min(starts[edge]) + 3 for edge in ends.keys() & starts.keys())
