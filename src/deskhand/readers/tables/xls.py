"""Parses the workbooks of Excel 2003 and earlier."""

import io
import struct
from collections.abc import Iterator
from itertools import product
from typing import Any

import xlrd  # type: ignore[import-untyped]

from deskhand.core.errors import InputError
from deskhand.readers.office.archive import ENCRYPTED
from deskhand.readers.tables.binary import SUBTOTAL, apply_fonts
from deskhand.readers.tables.folding import EVERY_ROW, clear_filters, expand_outline
from deskhand.readers.tables.number_format import BUILT_IN, PLAIN, number_format, serial_date
from deskhand.readers.tables.sheet import MAX_CELLS, Position, Sheet, check_area, whole
from deskhand.readers.tables.stated import Pivot, StatedTable

_FORMULA, _BEGIN, _END, _FILTER_MODE, _SHARED_FORMULA = 0x0006, 0x0809, 0x000A, 0x009B, 0x04BC
_PIVOT, _TABLES = 0x00B0, (0x0872, 0x0878)


def xls_sheets(content: bytes) -> Iterator[Sheet]:
    try:
        book = xlrd.open_workbook(file_contents=content, formatting_info=True, on_demand=True, logfile=io.StringIO())
    except Exception as error:
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in content:
            raise InputError(ENCRYPTED) from error
        raise InputError(f"The file is corrupt or encrypted ({error}). Save it again as XLSX.") from error
    room = MAX_CELLS
    for index in range(book.nsheets):
        try:
            source = book.sheet_by_index(index)
        except Exception as error:  # Xlrd lets the errors of struct through.
            raise InputError(f"The file is corrupt ({error}). Save it again as XLSX.") from error
        sheet = Sheet(source.name, hidden=bool(source.visibility))
        if not sheet.hidden:
            check_area(sheet.name, source.nrows, source.ncols, room)
            room -= source.nrows * source.ncols
            _read(sheet, source, book)
        book.unload_sheet(index)
        yield sheet


def _read(sheet: Sheet, source: Any, book: Any) -> None:
    codes = BUILT_IN | {key: code.format_str for key, code in book.format_map.items() if code.format_str}
    formats = [number_format(codes.get(style.format_key, "")) for style in book.xf_list]
    sheet.hidden_rows = {row for row, about in source.rowinfo_map.items() if about.hidden}
    sheet.hidden_columns = {column for column, about in source.colinfo_map.items() if about.hidden}
    sheet.comments = len(source.cell_note_map)
    for row in range(source.nrows):
        sheet.rows.append([])
        for column, cell in enumerate(source.row(row)):
            value = whole(cell.value)
            if cell.ctype == xlrd.XL_CELL_DATE:
                value = serial_date(cell.value, from_1904=bool(book.datemode))
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                value = bool(value)
            elif cell.ctype == xlrd.XL_CELL_ERROR:
                value, sheet.texts[row, column] = "", xlrd.error_text_from_code.get(cell.value, "")
            sheet.rows[-1].append(value)
            if value == "":
                continue
            if formats[cell.xf_index] != PLAIN:
                sheet.formats[column][row] = formats[cell.xf_index]
            runs = [(0, book.xf_list[cell.xf_index].font_index), *source.rich_text_runlist_map.get((row, column), ())]
            apply_fonts(sheet, (row, column), [(start, book.font_list[font]) for start, font in runs])
    # Xlrd reports no active filters, formulas or tables, so these are read from the sheet's binary records.
    records = list(_records(book.mem, book._sh_abs_posn[source.number]))
    _clear_filters(sheet, source, book, records)
    sheet.tables = list(_tables(records))
    expand_outline(
        sheet, {row: about.outline_level for row, about in source.rowinfo_map.items() if about.outline_level}
    )
    for top, bottom, left, right in source.merged_cells:
        sheet.merge(top, left, bottom - 1, right - 1)


def _tables(records: list[tuple[int, bytes]]) -> Iterator[StatedTable]:
    for kind, data in records:
        if kind in _TABLES and len(data) >= 51:
            top, bottom, left, right, header_rows, totals_rows = struct.unpack_from("<4H8xII", data, 27)
            yield StatedTable(range(top, bottom + 1), range(left, right + 1), header_rows, totals_rows)
        elif kind == _PIVOT and len(data) >= 30:
            top, bottom, left, right, *location = struct.unpack_from("<7H14xH", data)
            yield from Pivot.located(range(top, bottom + 1), range(left, right + 1), *location)


def _clear_filters(sheet: Sheet, source: Any, book: Any, records: list[tuple[int, bytes]]) -> None:
    """Show the rows that a filter hides."""
    if not sheet.hidden_rows or not any(kind == _FILTER_MODE for kind, _ in records):
        return
    ranges = [
        range(area.coords[2], area.coords[3])
        for name in book.name_obj_list
        if name.name == "_FilterDatabase" and name.scope == source.number and name.result.kind == xlrd.oREF
        for area in name.result.value or ()
    ]
    subtotals: list[Position] = []
    for kind, data in records:
        if kind == _FORMULA and SUBTOTAL.search(data, 22):
            subtotals.append(struct.unpack_from("<HH", data))
        elif kind == _SHARED_FORMULA and SUBTOTAL.search(data, 10):
            top, bottom, left, right = struct.unpack_from("<HHBB", data)
            subtotals += product(range(top, bottom + 1), range(left, right + 1))
    clear_filters(sheet, ranges or [EVERY_ROW], subtotals)


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    """Yield those of a sheet's records that this module reads. A chart has its own beginning and end among them."""
    depth = 0
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        at += 4 + size
        if not (depth := depth + (kind == _BEGIN) - (kind == _END)):
            return
        if depth == 1 and kind in (_FORMULA, _SHARED_FORMULA, _FILTER_MODE, _PIVOT, *_TABLES):
            yield kind, stream[at - size : at]
