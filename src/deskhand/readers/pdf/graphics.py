"""Reads what a PDF page draws besides text: straight lines, curves, filled areas, small shapes and pictures."""

import ctypes
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import pypdfium2.raw as raw  # type: ignore[import-untyped]
from pypdfium2 import PdfMatrix

from deskhand.readers.pdf import pdfium
from deskhand.readers.pdf.geometry import Rect

_THIN = 3.5
_SMALL = 22
_MAX_SEGMENTS = 2000  # A longer path is a map or a chart, not the grid of a table.


class Fill(NamedTuple):
    rect: Rect
    colour: tuple[int, ...]
    order: int


class Shape(NamedTuple):
    """A path about as large as a letter, which may be a tick box or its tick."""

    rect: Rect
    is_outline: bool
    is_rectangle: bool


@dataclass
class Graphics:
    lines: list[Rect] = field(default_factory=list)
    white_lines: list[Rect] = field(default_factory=list)
    """These show only where they part shaded cells."""
    curves: list[Rect] = field(default_factory=list)
    """The bounds of the paths that are mostly curved or slanted, such as a chart's lines and a pie's slices."""
    fills: list[Fill] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    pictures: list[Fill] = field(default_factory=list)
    objects: list[int] = field(default_factory=list)
    """The handles of the page's objects in the order that they are drawn, so a later one covers an earlier one."""

    @cached_property
    def order(self) -> dict[int, int]:
        return dict(zip(self.objects, range(len(self.objects)), strict=True))


def graphics_of(page: Any) -> Graphics:
    reader = _Reader()
    count = raw.FPDFPage_CountObjects(page.raw)
    reader.read(list(map(pdfium.page_object, repeat(pdfium.address(page.raw)), range(count))), None)
    return reader.graphics


class _Reader:
    def __init__(self) -> None:
        self.graphics = Graphics()
        self._bounds, self._bounds_at = pdfium.outputs(ctypes.c_float, 4)
        self._colour, self._colour_at = pdfium.outputs(ctypes.c_uint, 4)
        self._mode, self._mode_at = pdfium.outputs(ctypes.c_int, 2)

    def read(self, objects: list[int], matrix: Any) -> None:
        """Add the objects to the graphics. `matrix` places those of a form XObject (a group of objects) on the page."""
        kinds = list(map(pdfium.object_type, objects))
        done = 0
        for at in [at for at, kind in enumerate(kinds) if kind != raw.FPDF_PAGEOBJ_TEXT]:
            source, kind = objects[at], kinds[at]
            self.graphics.objects += objects[done : at + 1]
            done = at + 1
            if kind == raw.FPDF_PAGEOBJ_FORM:
                form = ctypes.cast(source, raw.FPDF_PAGEOBJECT)
                inner = map(pdfium.form_object, repeat(source), range(raw.FPDFFormObj_CountObjects(form)))
                self.read(list(inner), _matrix(form, matrix))
            elif pdfium.object_bounds(source, *self._bounds_at):
                rect = Rect._make(matrix.on_rect(*self._bounds) if matrix else self._bounds[:])
                if kind == raw.FPDF_PAGEOBJ_PATH:
                    self._path(source, rect, matrix)
                elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                    self.graphics.pictures.append(Fill(rect, (), len(self.graphics.objects) - 1))
        self.graphics.objects += objects[done:]

    def _path(self, source: int, rect: Rect, matrix: Any) -> None:
        graphics = self.graphics
        width, height = rect.right - rect.left, rect.top - rect.bottom
        long = max(width, height)
        if long <= _THIN:
            return
        pdfium.path_mode(source, *self._mode_at)
        is_filled, is_stroked = self._mode[:]
        colour: tuple[int, ...] = (0, 0, 0, 0)
        if is_filled and pdfium.fill_colour(source, *self._colour_at):
            colour = tuple(self._colour[:])
        is_inked = is_stroked or (colour[3] and min(colour[:3]) < 250)
        if width <= _THIN or height <= _THIN:
            if is_inked:
                graphics.lines.append(rect)
            elif colour[3]:
                graphics.white_lines.append(rect)
            return
        segments = pdfium.count_segments(source)
        if colour[3]:
            graphics.fills.append(Fill(rect, colour, len(graphics.objects) - 1))
        if not is_inked:
            return
        if segments > _MAX_SEGMENTS:
            graphics.curves.append(rect)
            return
        if not is_stroked and 4 <= segments <= 6 and (long >= _SMALL or min(colour[:3]) > 180):
            return  # The path is only the shading of a cell.
        edges = _edges(source, matrix)
        straight = [edge for edge in edges if min(edge.right - edge.left, edge.top - edge.bottom) < 0.5]
        if long < _SMALL:
            is_outline = not is_filled or min(colour[:3]) >= 250
            graphics.shapes.append(Shape(rect, is_outline, len(straight) == len(edges) >= 3))
        elif is_stroked or len(straight) == len(edges):
            graphics.lines += straight
        # A box with round corners is no curve, since straight edges make up most of its outline.
        level = sum(edge.right - edge.left + edge.top - edge.bottom for edge in straight)
        if (
            (is_stroked or long >= _SMALL)
            and (len(straight) < len(edges) or not edges)
            and level < 1.2 * (width + height)
        ):
            graphics.curves.append(rect)


def _matrix(handle: Any, outer: Any) -> Any:
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, own)
    return PdfMatrix.from_raw(own).multiply(outer) if outer else PdfMatrix.from_raw(own)


def _edges(source: int, outer: Any) -> list[Rect]:
    """Return the bounds of each straight segment of a path."""
    path = ctypes.cast(source, raw.FPDF_PAGEOBJECT)
    matrix = _matrix(path, outer)
    x, y = ctypes.c_float(), ctypes.c_float()
    edges, last = [], (0.0, 0.0)
    for at in range(pdfium.count_segments(source)):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = matrix.on_point(x.value, y.value)
        if point != last and raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO:
            (left, right), (bottom, top) = map(sorted, zip(last, point, strict=True))
            edges.append(Rect(left, bottom, right, top))
        last = point
    return edges
