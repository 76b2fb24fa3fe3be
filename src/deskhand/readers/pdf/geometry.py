"""Converts between a PDF's coordinates, whose y points up, and those of the page turned so that text is upright."""

from typing import NamedTuple

from deskhand.readers.layout.page import Box

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))
"""The direction in which text runs, as an (x, y) vector, after each quarter turn anticlockwise."""


class Rect(NamedTuple):
    """A rectangle in the PDF's own coordinates."""

    left: float
    bottom: float
    right: float
    top: float


def upright(rect: Rect, turns: int) -> Box:
    left, bottom, right, top = rect
    if turns % 2:
        return Box(bottom, left, top, right) if turns == 1 else Box(-top, -right, -bottom, -left)
    return Box(left, -top, right, -bottom) if turns == 0 else Box(-right, bottom, -left, top)


def original(box: Box, turns: int) -> Rect:
    """Convert a box back to the PDF's own coordinates. This is the inverse of `upright`."""
    left, top, right, bottom = box
    if turns % 2:
        return Rect(top, left, bottom, right) if turns == 1 else Rect(-bottom, -right, -top, -left)
    return Rect(left, -bottom, right, -top) if turns == 0 else Rect(-right, top, -left, bottom)
