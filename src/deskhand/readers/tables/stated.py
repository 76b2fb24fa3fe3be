"""What a workbook itself says about its tables: those made with Insert > Table, and pivot tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class PivotRow:
    """What one row of a pivot table's body stands for. A level is one of the fields that name the rows."""

    kept: int
    """The number of outer levels whose names are those of the row above."""
    depth: int
    """The number of levels that have a name in this row, counting the kept ones."""
    is_total: bool


@dataclass(frozen=True)
class PivotLevel:
    name: str
    column: int
    """The sheet's column that shows this level's names. In the compact layout, several levels share one."""


@dataclass(frozen=True)
class Pivot:
    first_figure: int
    """The first column of figures. The columns before it name the rows."""
    first_label: int
    """The first row of the columns' labels. The header's rows above it hold only the names of fields."""
    filter_rows: int = 0
    """The number of rows above the table that show its filters."""
    has_no_column_field: bool = False
    measure: str = ""
    """What the figures are, such as "Sum of Sales", if they are all of one kind."""
    levels: Sequence[PivotLevel] = ()
    outline: Sequence[PivotRow] = ()
    """An entry for each row of the body, or none if the file does not say which rows are groups and totals."""

    @classmethod
    def located(
        cls, rows: range, columns: range, first_label: int, first_row: int, first_figure: int, filter_rows: int
    ) -> list["StatedTable"]:
        """Return the table that a binary file locates by the sheet's rows and columns, unless they lie outside it."""
        if first_row not in rows[1:] or first_figure not in columns or first_label not in rows:
            return []
        pivot = cls(first_figure, min(first_label, first_row - 1), filter_rows)
        return [StatedTable(rows, columns, first_row - rows.start, pivot=pivot)]


@dataclass(frozen=True)
class StatedTable:
    rows: range
    """The rows of the header, the body and the totals."""
    columns: range
    header_rows: int
    totals_rows: int = 0
    name: str = ""
    column_names: Sequence[str] = ()
    """The names that the columns keep while the header is switched off."""
    pivot: Pivot | None = None

    @property
    def body(self) -> range:
        """The rows below the header, with the totals."""
        return self.rows[self.header_rows :]


def cell_range(address: str) -> tuple[range, range]:
    """Return the rows and the columns of an address such as B4:C7, or raise `ValueError`."""
    corners = re.findall(r"\$?([A-Z]{1,3})\$?(\d{1,7})(?=:|$)", address)
    rows, columns = [int(row) - 1 for _, row in corners], [column_number(letters) for letters, _ in corners]
    return range(max(min(rows), 0), max(rows) + 1), range(min(columns), max(columns) + 1)


@cache
def column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters))) - 1
