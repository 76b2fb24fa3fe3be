"""Finds where one table ends and the next begins, when a sheet or a CSV file holds several."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, zip_longest

from deskhand.readers.tables.header import HEADER_ROWS, Grid, header_span, is_missing, kind

MAX_TITLE_ROWS = 8
"""The largest number of empty and title rows that are taken to belong to the table below them."""
_MAX_NAMES = 200


@dataclass(frozen=True)
class Region:
    """A table's place in a grid, with the titles above it."""

    rows: range
    columns: range


def find_tables(grid: Grid) -> list[Region]:
    """Return the tables of a rectangular grid in reading order, whether they are stacked or side by side."""
    regions = []
    for band in _stacked(grid, range(len(grid)), range(len(grid[0]) if grid else 0)):
        sides = _side_by_side([grid[row] for row in band])
        for columns in sides:
            regions += [Region(rows, columns) for rows in (_stacked(grid, band, columns) if sides[1:] else [band])]
    return regions


def number_tables(rows: Iterable[Sequence[str]]) -> Iterator[tuple[int, Sequence[str]]]:
    """Yield every row with the number, from 0, of the stacked table that it belongs to, reading only a few rows ahead.

    A header that is repeated with no new title, as on each page of a printed report, does not start a new table, unless
    the row names begin again under it.
    """
    number, table = 0, _TableSoFar()
    between: deque[Sequence[str]] = deque()  # This holds the empty and one-cell rows since the last wider row.
    ahead = iter(rows)
    row = next(ahead, None)
    while row is not None:
        following = next(ahead, None)
        if _width(row) < 2:
            between.append(row)
            if len(between) > MAX_TITLE_ROWS:
                yield number, between.popleft()
        else:
            if (between or row in table.top[:1]) and table.ends_before(between, row, following or []):
                for _ in range(_notes(between)):
                    yield number, between.popleft()
                number, table = number + 1, _TableSoFar()
            table.add(between, row)
            while between:
                yield number, between.popleft()
            yield number, row
        row = following
    yield from ((number, rest) for rest in between)


@dataclass
class _TableSoFar:
    titles: set[str] = field(default_factory=set)
    top: list[Sequence[str]] = field(default_factory=list)
    """The table's first rows that have two cells or more. The header is among them."""
    last: Sequence[str] = ()
    has_data: bool = False
    """Whether a row of data has been seen. A few lines such as "Author, Ann" are not a table of their own."""
    names: list[str] = field(default_factory=list)
    """The first cell of each of the table's first rows."""

    def add(self, between: Iterable[Sequence[str]], row: Sequence[str]) -> None:
        if not self.top:
            self.titles = _texts(between)
        if self.top and not self.has_data:
            amounts = any(kind(cell) == "number" for cell in row[1:]) and not row[0].endswith((":", "："))
            self.has_data = amounts or min(_width(row), _width(self.last)) > 2 or len(self.top) > 3
        if len(self.top) < 5:
            self.top.append(row)
        if len(self.names) < _MAX_NAMES:
            self.names.append(row[0])
        self.last = row

    def ends_before(self, between: Sequence[Sequence[str]], row: Sequence[str], following: Sequence[str]) -> bool:
        titles = _texts(between)
        if _cells(row) in map(_cells, self.top[:-1] if len(self.top) < 5 else self.top) and _is_header(row, following):
            begins_again = self.names[1:2] == [following[0]] and len(set(self.names)) == len(self.names) > 2
            return (bool(titles - self.titles) and len(self.top) > 1) or (begins_again and any(map(kind, following)))
        if not self.has_data or not _is_header(row, following):
            return False
        if all(map(any, between)):  # With no gap, it may be a section whose first row has a word for a figure.
            words = sum(bool(kind(below)) and not kind(cell) for cell, below in zip(row, following, strict=False))
            return bool(between) and words > (row[0] != self.names[0]) and any(map(kind, self.last))
        if any(kind(below) and kind(cell) != kind(below) for cell, below in zip(row, following, strict=False)):
            return any(map(kind, self.last)) or bool(titles) or _shape(row) != _shape(self.last)
        # In a table of words, only another set of columns, or words where there were figures, shows a new header.
        is_unlike = _shape(row) != _shape(self.top[0]) or any(map(kind, self.last))
        return bool(titles) and is_unlike and _shape(row) == _shape(following)


def _is_header(row: Sequence[str], following: Sequence[str]) -> bool:
    """Return whether the row has a word, a date or one of a series of years above each number in the next row."""
    years = [int(cell) for cell in row if kind(cell) == "year"]
    if _width(following) < 2 or any(abs(left - right) > 1 for left, right in pairwise(years)):
        return False
    for at, (cell, below) in enumerate(zip_longest(row, following, fillvalue="")):
        if kind(cell) == "number" or (kind(cell) and kind(below) != "number"):
            return False
        if at and kind(below) and is_missing(cell):
            return False
    return True


def _notes(between: Sequence[Sequence[str]]) -> int:
    """Return how many of the rows between two tables belong to the upper one: those that touch it, if a gap follows."""
    return next((at for at, row in enumerate(between) if not any(row)), 0)


def _stacked(grid: Grid, rows: range, columns: range) -> list[range]:
    numbered = number_tables(grid[row][columns.start : columns.stop] for row in rows)
    top = rows.start
    return [range(top, top := top + sum(1 for _ in table)) for _, table in groupby(numbered, lambda pair: pair[0])]


def _side_by_side(grid: Grid) -> list[range]:
    """Return the columns of each table. An empty column separates two tables, unless it is only a gap within one."""
    width = len(grid[0])
    filled = [any(row[column] for row in grid) for column in range(width)]
    blocks = [list(run) for is_filled, run in groupby(range(width), filled.__getitem__) if is_filled]
    starts = [right[0] for left, right in pairwise(blocks) if _are_apart(grid, left, right)]
    return [range(start, end) for start, end in pairwise([0, *starts, width])]


def _are_apart(grid: Grid, *blocks: list[int]) -> bool:
    """Return whether two groups of columns are separate tables.

    Each must have a header, row names and numbers. They must also start or end on different rows, have the same first
    label, or each have a title.
    """
    extents, labels, titles = [], [], []
    for block in blocks:
        rows = [row[block[0] : block[-1] + 1] for row in grid]
        top, end = header_span(rows[:HEADER_ROWS])
        if len(block) < 2 or top == end or end == len(rows):
            return False
        if not rows[end][0] or kind(rows[end][0]) == "number" or not any(map(kind, rows[end][1:])):
            return False
        extents.append((top, max(at for at, row in enumerate(rows) if any(row))))
        labels.append(rows[end - 1][0])
        titles.append(_texts(rows[:top]))
    (left_top, left_end), (right_top, right_end) = extents
    return left_top != right_top or abs(left_end - right_end) > 1 or labels[0] == labels[1] or all(titles)


def _width(row: Sequence[str]) -> int:
    """Return the number of distinct values in the row, so that a merged cell counts once."""
    cells = set(row)
    return len(cells) - ("" in cells)


def _cells(row: Sequence[str]) -> list[str]:
    return [cell for cell in row if cell]


def _shape(row: Sequence[str]) -> list[int]:
    return [at for at, cell in enumerate(row) if cell]


def _texts(rows: Iterable[Sequence[str]]) -> set[str]:
    return {cell for row in rows for cell in row if cell}
