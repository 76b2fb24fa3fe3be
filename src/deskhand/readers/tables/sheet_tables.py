"""Divides a sheet into tables. Those that the workbook states are taken at its word, and the rest are searched for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from deskhand.readers.tables import pivots
from deskhand.readers.tables.header import Grid, column_labels, is_missing, is_two_levels, kind
from deskhand.readers.tables.regions import MAX_TITLE_ROWS, Region, find_tables
from deskhand.readers.tables.sheet import Position, Sheet
from deskhand.readers.tables.stated import StatedTable

_DEFAULT_COLUMN = re.compile(r"(?:Column|Colonne|Columna|Spalte|Cột|列|欄) ?\d+")
_DEFAULT_TABLE = re.compile(r"(?:Table|Tableau|Tabla|Tabelle|Tabella|Bảng|表格?)_?\d+", re.IGNORECASE)


@dataclass
class SheetTable:
    rows: range
    """The rows below the header, with the hidden ones. If `labels` is None, the titles and header are among them."""
    columns: list[int]
    """The visible columns, apart from those that `names` replaces."""
    labels: list[str] | None = None
    """A label or "" for each cell of a line, or None if the header has yet to be found."""
    titles: list[str] = field(default_factory=list)
    filters: list[str] = field(default_factory=list)
    """What a pivot table's figures are limited to, such as "Year: 2024"."""
    names: dict[int, list[str]] = field(default_factory=dict)
    """For each row of a pivot table, its name at every level, whether or not the sheet repeats them."""
    totals: set[int] = field(default_factory=set)
    """The rows that the workbook says are totals of others."""
    has_every_total: bool = False
    """Whether all the rows that are not among `totals` are known to be data."""
    echoes: set[int] = field(default_factory=set)
    """The rows that only continue the merged cells above them."""
    taken: set[Position] = field(default_factory=set)
    """The cells within this table's bounds that belong to a stated table, such as its title."""

    def lines(self, grid: Grid) -> Iterator[tuple[int, list[str]]]:
        """Yield the number and the cells of each row, including the hidden ones."""
        for row in self.rows:
            if row not in self.echoes:
                cells = ["" if self.taken and (row, at) in self.taken else grid[row][at] for at in self.columns]
                yield row, [*self.names.get(row, ()), *cells]


def sheet_tables(sheet: Sheet, grid: Grid) -> list[SheetTable]:
    """Return a sheet's tables in reading order. `grid` has the text of every cell, even the hidden ones."""
    cells = _FreeCells(sheet, grid)
    stated = [table for table in map(cells.clipped, sheet.tables) if cells.take_if_sound(table)]
    headed = [(table, _headed(table, cells)) for table in stated]
    cells.take_titles()
    for table, own in headed if stated[1:] else ():  # Without titles, only their names tell several tables apart.
        own.titles = own.titles or ([table.name] if table.name and not _DEFAULT_TABLE.fullmatch(table.name) else [])
    found = [((table.rows.start, table.columns.start), _grown(table, own, cells)) for table, own in headed]
    areas = [Region(range(table.rows.start, own.rows.stop), table.columns) for table, own in headed]
    found += [(cells.corner(table), table) for area in cells.between(areas) for table in cells.tables_in(area)]
    return [table for _, table in sorted(found, key=lambda pair: pair[0])]


class _FreeCells:
    """The visible cells of a sheet that no table has taken yet."""

    def __init__(self, sheet: Sheet, grid: Grid) -> None:
        self.grid, self._sheet = grid, sheet
        self.whole = Region(range(len(grid)), range(len(grid[0]) if grid else 0))
        self._free = [[""] * len(row) if at in sheet.hidden_rows else list(row) for at, row in enumerate(grid)]
        for row, column in product(self._free, sheet.hidden_columns.intersection(self.whole.columns)):
            row[column] = ""
        self._titles: set[tuple[int, str]] = set()

    def row(self, row: int, columns: Iterable[int]) -> list[str]:
        return [self._free[row][column] if row in self.whole.rows else "" for column in columns]

    def visible(self, columns: Iterable[int]) -> list[int]:
        return [column for column in columns if column not in self._sheet.hidden_columns]

    def is_visible(self, row: int) -> bool:
        return row not in self._sheet.hidden_rows

    def has_any(self, rows: range, columns: range) -> bool:
        start, stop = max(columns.start, 0), columns.stop
        return any(any(self._free[row][start:stop]) for row in _common(rows, self.whole.rows))

    def take(self, rows: Iterable[int], columns: Sequence[int]) -> None:
        for row, column in product(rows, columns):
            self._free[row][column] = ""

    def clipped(self, table: StatedTable) -> StatedTable:
        """Return the table without the rows and columns that lie beyond the sheet's last cell."""
        rows = _common(table.rows, self.whole.rows)
        totals_rows = max(table.totals_rows - (len(table.rows) - len(rows)), 0)
        return replace(table, rows=rows, columns=_common(table.columns, self.whole.columns), totals_rows=totals_rows)

    def take_if_sound(self, table: StatedTable) -> bool:
        """Take a table's cells, unless its header is empty or Excel's default, which leaves the real one as data."""
        header = [cell for row in table.rows[: table.header_rows] for cell in self.grid[row][_slice(table.columns)]]
        is_headed = any(cell and not _DEFAULT_COLUMN.fullmatch(cell) for cell in header) or not table.header_rows
        is_sound = is_headed and self.has_any(table.rows, table.columns)
        self.take(table.rows if is_sound else table.rows[: table.header_rows], table.columns)
        return is_sound

    def titles_above(self, top: int, columns: range) -> list[str]:
        """Return the lone texts above a table. Those that touch the table above, across a gap, are its footnotes."""
        found: list[tuple[int, str]] = []
        settled = 0
        for row in range(top - 1, max(top - 1 - MAX_TITLE_ROWS, -1), -1):
            # A title may stand in the margin, to the left of its table.
            reach = range(columns.stop) if not any(self.grid[top][: columns.start]) else columns
            own = reach if not any(self.grid[row][_slice(columns)]) else columns
            texts, shown = set(self.row(row, own)) - {""}, set(self.grid[row][_slice(own)]) - {""}
            if not self.is_visible(row):
                continue
            if not shown:
                settled = len(found)
            elif len(texts) != 1 or kind(min(texts)) == "number":
                is_touching = len(found) == top - 1 - row
                found = found[:1] if is_touching and found and found[0][0] == top - 1 else found[:settled]
                break
            else:
                found.append((row, min(texts)))
        self._titles.update(found)
        return [text for _, text in reversed(found)]

    def take_titles(self) -> None:
        """Take the titles only once all are found, since one may stand over several tables."""
        for row, text in self._titles:
            self._free[row] = ["" if cell == text else cell for cell in self._free[row]]

    def between(self, taken: list[Region]) -> Iterator[Region]:
        """Yield the parts of the sheet above, below and beside the stated tables, so that no table spans two."""
        waiting = [(self.whole, taken)]
        for area, others in waiting:  # The list grows while it is read.
            if not self.has_any(area.rows, area.columns):
                continue
            inside = [Region(_common(one.rows, area.rows), _common(one.columns, area.columns)) for one in others]
            if inside := [one for one in inside if one.rows and one.columns]:
                middle = inside.pop(len(inside) // 2)
                waiting += [(part, inside) for part in self._around(area, middle)]
            else:
                yield area

    def _around(self, area: Region, table: Region) -> list[Region]:
        sides = range(area.columns.start, table.columns.start), range(table.columns.stop, area.columns.stop)

        def is_joined(row: int) -> bool:
            """Return whether something beside the table goes on from the row above into this one."""
            return any(all(self.has_any(range(at, at + 1), side) for at in (row - 1, row)) for side in sides)

        top, bottom = table.rows.start, table.rows.stop
        while top > area.rows.start and is_joined(top):
            top -= 1
        while bottom < area.rows.stop and is_joined(bottom):
            bottom += 1
        return [
            *(Region(rows, area.columns) for rows in (range(area.rows.start, top), range(bottom, area.rows.stop))),
            *(Region(range(top, bottom), side) for side in sides),
            *(Region(rows, table.columns) for rows in (range(top, table.rows.start), range(table.rows.stop, bottom))),
        ]

    def tables_in(self, area: Region) -> Iterator[SheetTable]:
        rows, columns = [row for row in area.rows if self.is_visible(row)], self.visible(area.columns)
        grid = [self.row(row, columns) for row in rows]
        ends = [area.rows.start, *rows[1:], area.rows.stop]
        for region in find_tables(grid):
            filled = (at for at in region.columns if any(grid[row][at] for row in region.rows))
            if (left := next(filled, None)) is not None:
                own = range(ends[region.rows.start], ends[region.rows.stop])
                table = SheetTable(own, columns[left : region.columns.stop])
                cells = product(filter(self.is_visible, own), table.columns) if self._sheet.tables else ()
                table.taken = {(row, at) for row, at in cells if self.grid[row][at] and not self._free[row][at]}
                yield self._without_echoes(table)

    def _without_echoes(self, table: SheetTable) -> SheetTable:
        """Leave out the rows and columns that only continue merged cells, and so would repeat their figures."""
        if merged := self._sheet.merged:
            filled = [(row, at) for row in table.rows for at in table.columns if self._free[row][at]]
            rows, columns = {row for row, _ in filled}, {at for _, at in filled}
            starts = [(row, at, *merged.get((row, at), (row, at))) for row, at in filled]
            table.echoes = rows - {row for row, _, top, _ in starts if top == row or top not in rows}
            echoes = columns - {at for _, at, _, left in starts if left == at or left not in columns}
            table.columns = [at for at in table.columns if at not in echoes]
        return table

    def corner(self, table: SheetTable) -> tuple[int, int]:
        return next(row for row in table.rows if any(self.row(row, table.columns))), table.columns[0]


def _headed(table: StatedTable, cells: _FreeCells) -> SheetTable:
    """Return a stated table with its labels, and take what belongs to it from the rows above."""
    top, columns = table.rows.start, cells.visible(table.columns)
    own = SheetTable(table.body, columns)
    if table.pivot:
        own.columns = [column for column in columns if column >= table.pivot.first_figure]
        own.labels = pivots.labels(table, table.pivot, cells.grid, columns)
        own.names = pivots.row_names(table, table.pivot, cells.grid, columns)
        own.totals, own.has_every_total = pivots.total_rows(table, table.pivot, cells.grid), bool(table.pivot.outline)
        # Excel leaves one empty row between the filters and the table.
        row = top - 2 if not any(cells.row(top - 1, table.columns)) else -1
        pair = range(table.columns.start, min(table.columns.start + 2, cells.whole.columns.stop))
        while len(set(found := cells.row(row, pair)) - {""}) == 2 and len(own.filters) < table.pivot.filter_rows:
            own.filters.insert(0, ": ".join(found))
            cells.take([row], pair)
            top, row = row, row - 1
        own.titles = cells.titles_above(top, table.columns)
        is_unnamed = table.pivot.measure and table.pivot.measure not in (*own.labels, *own.titles)
        own.titles += [table.pivot.measure] if is_unnamed else []
        return own
    header = [[cells.grid[row][column] for column in columns] for row in table.rows[: table.header_rows]]
    body = [[cells.grid[row][column] for column in columns] for row in table.body[:10]]
    above = cells.row(top - 1, columns)
    # An author who switches the header off often types a finer one in its place.
    is_typed = not header and len(set(above) - {""}) > max(len(above) // 2, 1) and "number" not in map(kind, above)
    if is_typed or (header and is_two_levels([above, *header, *body], 0)):
        cells.take([top := top - 1], columns)
        header.insert(0, above)
    names = dict(zip(table.columns, table.column_names, strict=False))
    labels = column_labels(header or [[names.get(column, "") for column in columns]])
    own.labels = ["" if _DEFAULT_COLUMN.fullmatch(label) else label for label in labels]
    own.totals = set(table.rows[len(table.rows) - table.totals_rows :])
    own.titles = cells.titles_above(top, table.columns)
    return own


def _grown(table: StatedTable, own: SheetTable, cells: _FreeCells) -> SheetTable:
    """Add the columns and rows that were typed against a table, which Excel does not always take into it."""
    if not own.labels:
        return own
    for step, edge in ((1, table.columns.stop), (-1, table.columns.start - 1))[: 1 if table.pivot else 2]:
        while cells.has_any(table.body, range(edge, edge + 1)) and not _goes_on(cells, table.rows, edge):
            label = "".join(cells.row(table.body.start - 1, [edge])) if table.header_rows else ""
            own.columns.insert(len(own.columns) if step > 0 else 0, edge)
            own.labels.insert(len(own.labels) if step > 0 else 0, label)
            cells.take(table.rows, [edge])
            edge += step
    if not (table.pivot or own.totals):
        figures = [any(kind(cells.grid[row][column]) for row in table.body[-10:]) for column in own.columns]
        for row in range(own.rows.stop, cells.whole.rows.stop):
            is_touching = row == own.rows.stop
            if _is_data(found := cells.row(row, own.columns), figures, is_touching=is_touching):
                own.rows = range(own.rows.start, row + 1)
                cells.take([row], own.columns)
            elif any(found) or (cells.is_visible(row) and any(cells.grid[row][at] for at in own.columns)):
                break
    return own


def _goes_on(cells: _FreeCells, rows: range, column: int) -> bool:
    """Return whether a column beside a table is filled just above it too, and so belongs to something else."""
    return cells.has_any(range(rows.start - 1, rows.start), range(column, column + 1))


def _is_data(row: list[str], figures: list[bool], *, is_touching: bool) -> bool:
    """Return whether a row below a table is one more of its rows. `figures` marks the table's columns of figures."""
    filled = sum(map(bool, row))
    own = [cell for cell, is_figure in zip(row, figures, strict=True) if is_figure and not is_missing(cell)]
    if is_touching:
        return len(set(row) - {""}) >= min(2, len(row)) and (not own or any(map(kind, own)))
    return filled > max(2, len(row) // 2) and bool(own) and all(kind(cell) not in (None, "year") for cell in own)


def _common(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


def _slice(columns: range) -> slice:
    return slice(columns.start, columns.stop)
