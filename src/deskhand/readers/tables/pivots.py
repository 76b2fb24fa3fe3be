"""Reads a pivot table's cells by what the workbook says of its layout."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from deskhand.readers.tables.header import Grid, column_labels
from deskhand.readers.tables.stated import Pivot, PivotLevel, StatedTable

_TOTAL = re.compile(
    r"^(?:Grand )?Total\b|\b(?:Total|Result)$|^Tổng|\bTổng$|[总總合][计計]$|[汇匯彙][总總]$|结果$|結果$"
)


def labels(table: StatedTable, pivot: Pivot, grid: Grid, columns: list[int]) -> list[str]:
    """Return the labels of the levels that name the rows, and then those of the visible `columns` of figures."""
    figures = range(pivot.first_figure, table.columns.stop)
    header = [grid[row][figures.start : figures.stop] for row in range(pivot.first_label, table.body.start)]
    joined = dict(zip_longest(figures, column_labels(header), fillvalue=""))
    if pivot.measure and len(figures) == 1 and len(header) == 1 and pivot.has_no_column_field:
        joined[figures.start] = pivot.measure  # The classic layout heads this column only with "Total".
    names = [level.name for level in _levels(table, pivot, grid) if level.column in columns]
    return [*names, *(str(joined[column]) for column in columns if column in figures)]


def row_names(table: StatedTable, pivot: Pivot, grid: Grid, columns: list[int]) -> dict[int, list[str]]:
    """Return each row's name at every level. The sheet writes an outer name only in the first row of its group."""
    levels, found = _levels(table, pivot, grid), {}
    path = [""] * len(levels)
    for at, row in enumerate(table.body):
        own = [grid[row][level.column] for level in levels]
        if pivot.outline:
            kept, depth = pivot.outline[at].kept, pivot.outline[at].depth
        else:
            kept, depth = next((level for level, name in enumerate(own) if name), len(own)), len(own)
        is_empty = not any(grid[row][table.columns.start : table.columns.stop])
        path = path if is_empty else [*path[:kept], *own[kept:depth], *[""] * (len(levels) - depth)]
        named = zip(path, levels, strict=True)
        found[row] = ["" if is_empty else name for name, level in named if level.column in columns]
    return found


def total_rows(table: StatedTable, pivot: Pivot, grid: Grid) -> set[int]:
    """Return the totals, and the rows that head a group. A group that is collapsed stands for its rows, and is data."""
    if not pivot.outline:
        return set(_totals_by_shape(table, pivot, grid))
    following = [*(row.kept for row in pivot.outline[1:]), -1]
    return {
        number
        for number, row, kept in zip(table.body, pivot.outline, following, strict=False)
        if row.is_total or kept == row.depth < len(pivot.levels)
    }


def _totals_by_shape(table: StatedTable, pivot: Pivot, grid: Grid) -> Iterator[int]:
    """Yield the rows without an innermost name that are called totals, or whose group goes on in the next row."""
    names = [grid[row][table.columns.start : min(pivot.first_figure, table.columns.stop)] for row in table.body]
    for row, own, below in zip(table.body, names, [*names[1:], []], strict=False):
        if any(own) and not own[-1]:
            depth = max(at for at, name in enumerate(own, 1) if name)
            is_inside = any(below[depth:]) and all(name in ("", own[at]) for at, name in enumerate(below[:depth]))
            if is_inside or _TOTAL.search(own[depth - 1]):
                yield row
        elif len(own) == 1 and row == table.body[-1] and own[0] in ("Grand Total", "Total Result", "总计", "總計"):
            yield row


def _levels(table: StatedTable, pivot: Pivot, grid: Grid) -> list[PivotLevel]:
    columns = range(table.columns.start, min(pivot.first_figure, table.columns.stop))
    if pivot.levels and pivot.first_figure <= table.columns.stop:
        return list(pivot.levels)
    return [PivotLevel(grid[table.body.start - 1][column] if table.header_rows else "", column) for column in columns]
