"""Read a CSV file or a sheet as numbered lines of text, and split those into the tables that it holds."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, dropwhile, groupby, islice, tee

from deskhand.readers import tables
from deskhand.readers.tables.sheet import column_letters
from deskhand.tools.sql.loading.column_types.numbers import NATIVE

MAX_SIDE_BY_SIDE = 10_000
"""A CSV file with this many lines is streamed, so its tables are separated only if one is below another."""

Line = tuple[int, list[str]]

_PAGE_MARK = re.compile(
    r"(?:page|trang) \d+(?: ?(?:of|/) ?\d+)?|第 ?\d+ ?[页頁].{0,10}|续表.{0,10}|續表.{0,10}"
    r"|.{0,100}[(（](?:continued|cont'?d?\.?|tiếp(?: theo)?|续|續)[)）]|continued",
    re.IGNORECASE,
)


@dataclass
class TableLines:
    """The lines of one table, with its titles and footnotes."""

    lines: Iterator[Line]
    hidden: list[Line] = field(default_factory=list)
    """The rows that were hidden by hand. They are never shown, but a total may include them."""
    folded: list[int] = field(default_factory=list)
    """The numbers of the lines that a filter or an outline kept out of view. A total may leave them out."""
    warnings: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def csv_parts(text: str) -> Iterator[TableLines]:
    """Yield the lines of each table in a CSV file. Each table must be consumed before the next is requested."""
    lines = _without_page_marks(_csv_lines(text))
    head = list(islice(lines, MAX_SIDE_BY_SIDE))
    if len(head) < MAX_SIDE_BY_SIDE and head:
        for region in _regions(head):
            yield TableLines(iter(_cut(head[region.rows.start : region.rows.stop], region.columns)))
        return
    lines, ahead = tee(chain(head, lines))
    numbers = (number for number, _ in tables.number_tables(row for _, row in ahead))
    for _, part in groupby(zip(numbers, lines, strict=False), lambda pair: pair[0]):
        yield TableLines(line for _, line in part)


def sheet_parts(sheet: tables.Sheet) -> Iterator[TableLines]:
    width = len(sheet.rows[0]) if sheet.rows else 0
    used = [at for at in range(width) if any(row[at] != "" for row in sheet.rows)]
    columns = [at for at in range(min(used, default=0), width) if at not in sheet.hidden_columns]
    every = [(row + 1, [_text(sheet, row, column) for column in columns]) for row in range(len(sheet.rows))]
    hidden = [line for line in every if line[0] - 1 in sheet.hidden_rows and any(line[1])]
    visible = list(_without_page_marks(line for line in every if line[0] - 1 not in sheet.hidden_rows))
    for region in _regions(visible) if visible else ():
        start, stop = region.rows.start, region.rows.stop
        numbers = range(visible[start][0], visible[stop][0] if stop < len(visible) else 2**31)
        own = columns[region.columns.start : region.columns.stop]
        if not any(cell for _, row in _cut(visible[start:stop], region.columns) for cell in row):
            continue
        part = TableLines(iter(_cut(visible[start:stop], region.columns)))
        part.hidden = _cut([line for line in hidden if line[0] in numbers], region.columns)
        part.folded = [row + 1 for row in sheet.folded_rows if row + 1 in numbers]
        if part.folded:
            part.remarks.append("Rows that the sheet's filter or outline keeps out of view are included.")
        if cells := _names(sheet, sheet.partial, numbers, own):
            part.remarks.append(f"Formulas that cover only the rows that a filter shows are NULL: {cells}.")
        if cells := _names(sheet, sheet.uncalculated, numbers, own):
            part.warnings.append(
                f"Formulas with no saved result are NULL, so sums of their columns are incomplete: {cells}. "
                "The file must be opened in a spreadsheet program and saved."
            )
        if cells := _names(sheet, sheet.struck, numbers, own):
            part.warnings.append(f"Struck-out text was left out: {cells}.")
        if any(style.is_blank and row + 1 in numbers for at in own for row, style in sheet.formats[at].items()):
            part.warnings.append("Cells hidden by their format are NULL.")
        if letters := [column_letters(at) for at in used if at in sheet.hidden_columns]:
            part.remarks.append(f"The sheet's hidden columns were left out: {first_few(letters)}.")
        yield part


def first_few(names: Iterable[object]) -> str:
    """List the first five names, and say how many more there are."""
    listed = list(map(str, names))
    return ", ".join(listed[:5]) + (f" and {len(listed) - 5:,} more" if listed[5:] else "")


def bare(row: list[str]) -> list[str]:
    """Return the cells without the `NATIVE` mark and the currency that `_text` appends to a workbook's numbers."""
    return [cell.partition(NATIVE)[0] for cell in row]


def _csv_lines(text: str) -> Iterator[Line]:
    number = 2 if text[:5].lstrip('"').lower().startswith("sep=") else 1
    for row in tables.csv_rows(_normalized(text)):
        yield number, list(map(str.strip, row))
        number += 1 + "".join(row).count("\n")


def _text(sheet: tables.Sheet, row: int, column: int) -> str:
    cell = sheet.rows[row][column]
    if isinstance(cell, bool) or not isinstance(cell, int | float) or (row, column) in sheet.struck:
        return _normalized(sheet.shown(row, column).strip())
    currency = ""
    if row in sheet.formats[column] or (row, column) in sheet.texts:
        shown = sheet.shown(row, column)
        # The cell is hidden by its format, or is a code with leading zeros.
        if not shown or re.fullmatch(r"0\d[\d -]*", shown):
            return shown
        currency = sheet.currency(row, column)
    return str(cell) if isinstance(cell, int) and not currency else f"{cell:.15g}{NATIVE}{currency}"


def _normalized(text: str) -> str:
    """Normalize text to the characters that a query would use for it: composed accents and ordinary spaces."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def _without_page_marks(lines: Iterable[Line]) -> Iterator[Line]:
    """Blank out lines such as "Page 2", which above a repeated header would be taken for another table's title."""
    width = 0
    for number, row in lines:
        width = max(width, len(row))
        is_mark = width > 1 and len(row) - row.count("") == 1 and _PAGE_MARK.fullmatch("".join(row))
        yield number, [] if is_mark else row


def _regions(lines: list[Line]) -> list[tables.Region]:
    width = max(len(row) for _, row in lines)
    return tables.find_tables([bare(row) + [""] * (width - len(row)) for _, row in lines])


def _cut(lines: list[Line], columns: range) -> list[Line]:
    cut = ((number, row[columns.start : columns.stop]) for number, row in lines)
    return list(dropwhile(lambda line: not any(line[1]), cut))


def _names(sheet: tables.Sheet, cells: Iterable[tuple[int, int]], lines: range, columns: list[int]) -> str:
    """Return the addresses, such as "C2, C3", of those `cells` that are visible and lie in these lines and columns."""
    return first_few(
        f"{column_letters(column)}{row + 1}"
        for row, column in sorted(cells)
        if row + 1 in lines and row not in sheet.hidden_rows and (column in columns or column >= len(sheet.rows[0]))
    )
