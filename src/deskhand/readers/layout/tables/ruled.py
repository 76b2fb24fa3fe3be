"""Finds the cells that a page's ruled lines enclose."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

from deskhand.readers.layout.page import Box, Frame, GridCell, Stroke
from deskhand.readers.layout.tables.rules import across, down

_NEAR = 3.5  # Lines that are this close touch each other, or are the two strokes of a double line.
_MAX_PLACES = 20_000  # A finer grid is graph paper or a drawing.

_Lines = tuple[list[Stroke], list[Stroke]]
"""The horizontal and the vertical lines of one grid."""


def ruled_grids(frame: Frame) -> Iterator[list[GridCell]]:
    """Yield the cells of each set of lines that cross one another. A grid needs no border around it."""
    if not frame.verticals:
        return
    floors, walls = across(frame.horizontals, _NEAR), down(frame.verticals, _NEAR)
    if len(floors) * len(walls) > 10 * _MAX_PLACES:
        return
    for own_floors, own_walls in _stacked(_connected(floors, walls)):
        xs, ys = _edges(own_walls, own_floors), _edges(own_floors, own_walls)
        if len(xs) > 2 and len(ys) > 2 and len(xs) * len(ys) <= _MAX_PLACES:
            yield list(_cells(xs, ys, _drawn(own_walls, xs, ys), _drawn(own_floors, ys, xs)))


def _connected(floors: list[Stroke], walls: list[Stroke]) -> list[_Lines]:
    """Group the lines that touch. A horizontal line that touches no wall, such as an underline, is left out."""
    heights = [floor.at for floor in floors]
    groups: list[tuple[set[Stroke], list[Stroke]]] = []
    for wall in walls:
        beside = floors[bisect_left(heights, wall.start - _NEAR) : bisect_right(heights, wall.end + _NEAR)]
        if touched := {floor for floor in beside if floor.start - _NEAR <= wall.at <= floor.end + _NEAR}:
            met = [group for group in groups if not touched.isdisjoint(group[0])]
            groups = [group for group in groups if touched.isdisjoint(group[0])]
            groups.append((touched.union(*(own for own, _ in met)), [wall, *(each for _, own in met for each in own)]))
    return [(sorted(own_floors), own_walls) for own_floors, own_walls in groups]


def _stacked(groups: list[_Lines]) -> list[_Lines]:
    """Join the parts of a grid with open sides, which a row with no walls, such as a section's, has parted."""
    joined: list[_Lines] = []
    for floors, walls in sorted(groups, key=lambda group: group[0][0]):
        if joined:
            above, below = joined[-1][0][-1], floors[0]
            is_alike = abs(above.start - below.start) < _NEAR and abs(above.end - below.end) < _NEAR
            is_open = min(wall.at for wall in walls) > below.start + _NEAR
            if is_alike and is_open and below.at - above.at < 32:
                upper_floors, upper_walls = joined.pop()
                floors, walls = upper_floors + floors, upper_walls + walls
        joined.append((floors, walls))
    return joined


def _edges(strokes: list[Stroke], crossing: list[Stroke]) -> list[float]:
    """Return where the strokes lie. The ends of the crossing strokes stand in for a border that is not drawn."""
    ends = [min(stroke.start for stroke in crossing), max(stroke.end for stroke in crossing)]
    places = sorted([*(stroke.at for stroke in strokes), *ends])
    return [places[0], *(place for before, place in pairwise(places) if place - before > _NEAR)]


def _drawn(strokes: list[Stroke], edges: list[float], others: list[float]) -> set[tuple[int, int]]:
    """Return the number of each edge that is drawn, with the number of each row or column that it is drawn along."""
    middles = [(before + after) / 2 for before, after in pairwise(others)]
    return {
        (bisect_right(edges, stroke.at) - 1, along)
        for stroke in strokes
        for along in range(bisect_left(middles, stroke.start), bisect_right(middles, stroke.end))
    }


def _cells(
    xs: list[float], ys: list[float], walls: set[tuple[int, int]], floors: set[tuple[int, int]]
) -> Iterator[GridCell]:
    """Yield the cells. Each reaches right as far as a wall, and down as far as a floor or a change of walls."""
    width, height = len(xs) - 1, len(ys) - 1
    taken: set[tuple[int, int]] = set()

    def goes_on(row: int, columns: range) -> bool:
        sides = [edge for edge in (columns.start, columns.stop) if 0 < edge < width]
        return (
            not any((row, column) in floors for column in columns)
            and not any((edge, row) in walls for edge in columns[1:])
            and all((edge, row) in walls for edge in sides)
        )

    for top in range(height):
        for left in range(width):
            if (top, left) in taken:
                continue
            right = next((at for at in range(left + 1, width) if (at, top) in walls or (top, at) in taken), width)
            columns = range(left, right)
            bottom = next((at for at in range(top + 1, height) if not goes_on(at, columns)), height)
            taken.update((row, column) for row in range(top, bottom) for column in columns)
            yield GridCell(Box(xs[left], ys[top], xs[right], ys[bottom]), range(top, bottom), columns)
