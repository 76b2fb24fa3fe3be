"""Read a CSV file or a sheet as numbered lines of text, and split those into the tables that it holds."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, dropwhile, groupby, islice, tee

from deskhand.readers import tables
from deskhand.readers.tables.sheet import column_letters
from deskhand.tools.sql.loading.column_types.dates import date_format
from deskhand.tools.sql.loading.column_types.numbers import NATIVE, is_number

MAX_SIDE_BY_SIDE = 10_000
"""A CSV file with this many lines is streamed, so its tables are separated only if one is below another."""
MAX_ASIDE = 3
"""The most rows in a note or a summary that stands beside the tables that a workbook states."""

Line = tuple[int, list[str]]

_NARROW: dict[int, int | str] = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    0x3000: " ",
    0x3002: ".",
    0xFFE1: "£",
}
_WIDE = re.compile("[\uff01-\uff5e\uffe1]|\\d[\u3000\u3002]\\d")
# This matches a terminal's colour codes, the padding of fixed-width exports, and zero-width spaces.
_UNSEEN = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00\u200b\ufeff]")
_PAGE_MARK = re.compile(
    r"(?:page|trang) \d+(?: ?(?:of|/) ?\d+)?|第 ?\d+ ?[页頁].{0,10}|续表.{0,10}|續表.{0,10}"
    r"|.{0,100}[(（](?:continued|cont'?d?\.?|tiếp(?: theo)?|续|續)[)）]|continued",
    re.IGNORECASE,
)


@dataclass
class TableLines:
    """The lines of one table, with its titles and footnotes."""

    lines: Iterator[Line]
    stated: tables.SheetTable | None = None
    """The table as its workbook states it, if it does. `lines` then lacks its titles, header and totals."""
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
    """Yield the lines of each table on a sheet. The first takes the sheet's name, so any asides come last."""
    width = len(sheet.rows[0]) if sheet.rows else 0
    used = [at for at in range(width) if any(row[at] != "" for row in sheet.rows)]
    every = ((row, [_text(sheet, row, column) for column in range(width)]) for row in range(len(sheet.rows)))
    grid = [row or [""] * width for _, row in _without_page_marks(every)]
    found = tables.sheet_tables(sheet, list(map(bare, grid)))
    has_stated = any(table.labels is not None for table in found)
    for table in sorted(found, key=lambda table: has_stated and _is_aside(table, grid)):
        lines = [(row + 1, cells) for row, cells in table.lines(grid) if row not in table.totals]
        visible = list(dropwhile(_is_empty, (line for line in lines if line[0] - 1 not in sheet.hidden_rows)))
        if has_stated and table.labels is None and _is_note(visible):
            continue
        numbers, own = range(table.rows.start + 1, table.rows.stop + 1), table.columns
        numbers = numbers if table.rows.stop < len(grid) else range(numbers.start, 2**31)
        part = TableLines(iter(visible), stated=None if table.labels is None else table)
        part.hidden = [line for line in lines if line[0] - 1 in sheet.hidden_rows and any(line[1])]
        part.folded = [row + 1 for row in sheet.folded_rows if row + 1 in numbers]
        if table.filters:
            part.warnings.append(f"This is a pivot table, whose filters are: {'; '.join(table.filters)}.")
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
        yield number, [_narrowed(cell.strip()) for cell in row]
        number += 1 + "".join(row).count("\n")


def _text(sheet: tables.Sheet, row: int, column: int) -> str:
    cell = sheet.rows[row][column]
    if isinstance(cell, bool) or not isinstance(cell, int | float) or (row, column) in sheet.struck:
        return _narrowed(_normalized(sheet.shown(row, column)).strip())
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
    return _UNSEEN.sub("", unicodedata.normalize("NFC", text).replace("\xa0", " "))


def _narrowed(cell: str) -> str:
    """Give ordinary digits and signs to a number or a date that a Chinese input method typed in full width."""
    if cell.isascii() or not _WIDE.search(cell):
        return cell
    narrow = cell.translate(_NARROW)
    return narrow if is_number(narrow) or date_format(narrow) else cell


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
    return list(dropwhile(_is_empty, cut))


def _is_empty(line: Line) -> bool:
    return not any(line[1])


def _is_aside(table: tables.SheetTable, grid: list[list[str]]) -> bool:
    """Return whether a table is only a few rows, such as a summary, that the workbook does not call a table."""
    return table.labels is None and sum(any(cells) for _, cells in table.lines(grid)) <= MAX_ASIDE


def _is_note(lines: list[Line]) -> bool:
    """Return whether the lines are a few lone texts, such as a hint beside a table, and so no table themselves."""
    filled = [texts for _, row in lines if (texts := set(row) - {""})]
    return len(filled) <= MAX_ASIDE and all(len(texts) == 1 and not any(map(is_number, texts)) for texts in filled)


def _names(sheet: tables.Sheet, cells: Iterable[tuple[int, int]], lines: range, columns: list[int]) -> str:
    """Return the addresses, such as "C2, C3", of those `cells` that are visible and lie in these lines and columns."""
    return first_few(
        f"{column_letters(column)}{row + 1}"
        for row, column in sorted(cells)
        if row + 1 in lines and row not in sheet.hidden_rows and (column in columns or column >= len(sheet.rows[0]))
    )
