"""Finds a table's columns from where its cells stand."""

from dataclasses import dataclass

from deskhand.readers.layout.page import Line, Span


@dataclass(slots=True)
class ColumnExtent:
    left: float
    right: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2


def columns_of(lines: list[Line]) -> list[ColumnExtent]:
    """Return the extents of a table's columns, from left to right.

    The lines with the most cells set the columns. Other cells widen a column or add one, unless they lie across
    several.
    """
    columns: list[ColumnExtent] = []
    for line in sorted(lines, key=lambda line: -len(line.spans)):
        used = None
        for span in line.spans:
            under = overlapped(span, columns)
            if not under:
                columns.append(used := ColumnExtent(span.left, span.right))
                columns.sort(key=lambda column: column.left)
            elif len(under) == 1 and (column := columns[under[0]]) is not used:
                column.left, column.right, used = min(column.left, span.left), max(column.right, span.right), column
    # Cells that are aligned differently, such as a centred dash among figures, may have been given a column each.
    filled: list[set[int]] = [set() for _ in columns]
    for row, line in enumerate(lines):
        for span in line.spans:
            filled[column_of(span, columns)].add(row)
    for at in range(len(columns) - 1, 0, -1):
        if not filled[at] & filled[at - 1] and columns[at].left - columns[at - 1].right < lines[0].size:
            columns[at - 1].right = columns.pop(at).right
            filled[at - 1] |= filled.pop(at)
    return columns


def overlapped(span: Span, columns: list[ColumnExtent]) -> list[int]:
    left, right = span.left, span.right
    return [at for at, column in enumerate(columns) if left < column.right and column.left < right]


def column_of(span: Span, columns: list[ColumnExtent]) -> int:
    left, right = span.left, span.right
    for at, column in enumerate(columns):
        if left < column.right and column.left < right:
            return at
    return min(range(len(columns)), key=lambda at: max(columns[at].left - span.right, span.left - columns[at].right))
