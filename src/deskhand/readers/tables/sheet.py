"""One sheet of a workbook, whatever its file format: the values, and how they are displayed."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta

from deskhand.core.errors import TooLarge
from deskhand.readers.tables.number_format import PLAIN, NumberFormat, currency_in
from deskhand.readers.tables.stated import StatedTable

MAX_CELLS = 20_000_000

Cell = str | int | float | bool | date | datetime | time | timedelta
"""A cell's value. An empty cell is "", and whole numbers are `int`."""

Position = tuple[int, int]
"""A row and a column. A1 is (0, 0)."""


@dataclass
class Sheet:
    name: str
    hidden: bool = False
    """Whether the sheet is hidden. A hidden sheet's cells are not read."""
    rows: list[list[Cell]] = field(default_factory=list)
    """The cells' values, in rows of equal length that start at A1. A merged cell's value fills its whole range."""
    merged: dict[Position, Position] = field(default_factory=dict)
    """The first cell of the merged range that a cell is in."""
    hidden_rows: set[int] = field(default_factory=set)
    """The rows that were hidden by hand."""
    folded_rows: set[int] = field(default_factory=set)
    """The rows that a filter or a collapsed outline kept out of view. They are read like any others."""
    partial: list[Position] = field(default_factory=list)
    """The formulas whose saved result covers only the rows that a filter showed. Their cells are empty."""
    hidden_columns: set[int] = field(default_factory=set)
    formats: defaultdict[int, dict[int, NumberFormat]] = field(default_factory=lambda: defaultdict(dict))
    """Each cell's number format, by column and then by row. Plain numbers have none."""
    texts: dict[Position, str] = field(default_factory=dict)
    """The displayed text of cells whose value and format do not give it: errors, superscripts and struck-out text."""
    struck: set[Position] = field(default_factory=set)
    """The cells that are wholly or partly struck out."""
    uncalculated: list[Position] = field(default_factory=list)
    """The formulas that were saved without a result. Their cells are empty."""
    tables: list[StatedTable] = field(default_factory=list)
    comments: int = 0
    margins: list[str] = field(default_factory=list)
    """The text of the headers and footers that the sheet is printed with."""
    has_unread_objects: bool = False
    """Whether objects that cannot be read, such as tick boxes, float over the cells."""
    part: str = ""
    """The name of the sheet's part in an XLSX or XLSB file. Its charts and text boxes are found from there."""

    def shown(self, row: int, column: int) -> str:
        """Return the cell as text, with its currency, percent sign, unit and leading zeros. Dates are in ISO form."""
        if (row, column) in self.texts:
            return self.texts[row, column]
        cell = self.rows[row][column]
        if isinstance(cell, bool) or not isinstance(cell, int | float):
            return "" if self._format(row, column).is_blank else str(cell)
        return self._format(row, column).show(cell)

    def currency(self, row: int, column: int) -> str:
        """Return the sign or code that the cell's format gives to its number, such as "€" or "VND", or ""."""
        if isinstance(self.rows[row][column], str):
            return ""
        style = self._format(row, column)
        return currency_in(self.texts.get((row, column)) or f"{style.prefix} {style.suffix}")

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        """Fill a range, whose last row and column are `bottom` and `right`, from its first cell."""
        if top >= len(self.rows) or left >= len(self.rows[top]):
            return
        first = top, left
        style, text = self._format(top, left), self.texts.get(first)
        for row in range(top, min(bottom + 1, len(self.rows))):
            for column in range(left, min(right + 1, len(self.rows[row]))):
                self.rows[row][column] = self.rows[top][left]
                self.merged[row, column] = first
                if style != self._format(row, column):
                    self.formats[column][row] = style
                if text is not None:
                    self.texts[row, column] = text

    def _format(self, row: int, column: int) -> NumberFormat:
        return self.formats[column].get(row, PLAIN)


def whole(cell: Cell) -> Cell:
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53 else cell


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def check_area(name: str, height: int, width: int, room: int) -> None:
    """Raise `TooLarge` if a sheet spans more than `room` cells.

    The whole rectangle around the cells is allocated, so one stray cell at XFD1048576 would exhaust the memory.
    """
    if height * width > room:
        corner = f"{column_letters(width - 1)}{height}"
        raise TooLarge(
            f"The workbook spans over {MAX_CELLS:,} cells: sheet {name} reaches to {corner}. "
            "Delete any stray cells far from the table, or split the file."
        )
