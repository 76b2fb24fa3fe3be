"""Parses XLSB workbooks. Calamine reads the values, and how they are displayed is read from the file's records.

The file is zipped like an XLSX file, but most parts are lists of binary records, which [MS-XLSB] specifies.
"""

import io
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from deskhand.readers.office.archive import related_parts
from deskhand.readers.tables.binary import SUBTOTAL, CellFont, apply_fonts
from deskhand.readers.tables.folding import EVERY_ROW, clear_filters, expand_outline
from deskhand.readers.tables.number_format import BUILT_IN, PLAIN, NumberFormat, number_format
from deskhand.readers.tables.sheet import MAX_CELLS, Position, Sheet, check_area
from deskhand.readers.tables.stated import Pivot, StatedTable
from deskhand.readers.tables.xlsx import correct_dates, has_unread_objects, margin_text, values

WORKBOOK = "xl/workbook.bin"
# These are the types of records.
_ROW, _ERROR, _SHARED_TEXT, _NUMBER_FORMULA, _ERROR_FORMULA, _RICH_TEXT = 0, 3, 7, 9, 11, 62
_CELLS = {*range(2, 12), _RICH_TEXT}
_STRING, _FONT, _FORMAT, _STYLE, _CELL_STYLES, _COLUMNS = 19, 43, 44, 47, 617, 60
_SHEET_PROPERTIES, _BOOK_PROPERTIES, _SHEET, _FILTER, _FILTER_COLUMN, _MERGE = 147, 153, 156, 161, 163, 176
_PIVOT_LOCATION, _TABLE, _SAVED_VIEWS, _END_OF_SAVED_VIEWS = 314, 343, 422, 425
_SHARED_FORMULA, _MARGINS, _COMMENT = 427, 479, 635
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}


@dataclass(frozen=True)
class _BinaryFont:
    struck_out: int
    escapement: int


@dataclass
class _BinaryBook:
    """What the sheets of a workbook share. Styles and strings are keyed by the numbers that cells refer to."""

    parts: dict[str, str] = field(default_factory=dict)
    from_1904: bool = False
    formats: list[NumberFormat] = field(default_factory=list)
    fonts: list[CellFont] = field(default_factory=list)
    """The font of each style."""
    runs: dict[int, list[tuple[int, CellFont]]] = field(default_factory=dict)
    """The fonts inside each string that has several."""


@dataclass
class _Appearance:
    """What a sheet's records say that can be applied only once its values have been read."""

    area: int = 0
    fonts: dict[Position, list[tuple[int, CellFont]]] = field(default_factory=dict)
    merges: list[tuple[range, range]] = field(default_factory=list)
    filters: list[range] = field(default_factory=list)
    is_filtering: bool = False
    subtotals: list[Position] = field(default_factory=list)
    levels: dict[int, int] = field(default_factory=dict)


def xlsb_sheets(content: bytes, archive: ZipFile) -> Iterator[Sheet]:
    book, room = _book(archive), MAX_CELLS
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
        for about in workbook.sheets_metadata:
            sheet = Sheet(about.name, about.visible != SheetVisibleEnum.Visible, part=book.parts[about.name])
            if about.typ == SheetTypeEnum.WorkSheet and not sheet.hidden:
                appearance = _appearance(archive, sheet, book, room)
                room -= appearance.area
                sheet.rows = values(workbook.get_sheet_by_name(about.name))
                correct_dates(sheet, from_1904=book.from_1904)
                _read_related_parts(archive, sheet, appearance)
                _apply(appearance, sheet)
            yield sheet


def _book(archive: ZipFile) -> _BinaryBook:
    book = _BinaryBook()
    targets = related_parts(archive, WORKBOOK, "worksheet") | related_parts(archive, WORKBOOK, "chartsheet")
    for kind, data in _records(archive, WORKBOOK):
        if kind == _BOOK_PROPERTIES:
            book.from_1904 = bool(data[0] & 1)
        elif kind == _SHEET:
            link, name = _strings(data, 8, 2)
            book.parts[name] = targets.get(link, "")
    codes, fonts, are_cell_styles = dict(BUILT_IN), list[CellFont](), False
    for kind, data in _records(archive, *related_parts(archive, WORKBOOK, "styles").values()):
        if kind == _FORMAT:
            [codes[_unpack("H", data)[0]]] = _strings(data, 2, 1)
        elif kind == _FONT:
            flags, escapement = _unpack("2xH2xH", data)
            fonts.append(_BinaryFont(flags & 8, escapement))
        elif kind == _STYLE and are_cell_styles:
            code, font = _unpack("2xHH", data)
            book.formats.append(number_format(codes.get(code, "")))
            book.fonts.append(fonts[font])
        are_cell_styles |= kind == _CELL_STYLES
    strings = _records(archive, *related_parts(archive, WORKBOOK, "sharedStrings").values())
    for number, data in enumerate(data for kind, data in strings if kind == _STRING):
        if data[0] & 1:
            start = 9 + 2 * _unpack("xI", data)[0]
            runs = struct.iter_unpack("<HH", data[start : start + 4 * _unpack("I", data, start - 4)[0]])
            book.runs[number] = [(offset, fonts[font]) for offset, font in runs]
    return book


def _appearance(archive: ZipFile, sheet: Sheet, book: _BinaryBook, room: int) -> _Appearance:
    found, row, height, width = _Appearance(), 0, 0, 0
    others: list[tuple[int, bytes]] = []
    for kind, data in _records(archive, sheet.part):
        if kind in _CELLS:
            column, style = _unpack("II", data)
            if row >= height or column >= width:
                height, width = max(height, row + 1), max(width, column + 1)
                check_area(sheet.name, height, width, room)
            _read_cell(sheet, found, book, (row, column), kind, style % 2**24, data)
        elif kind == _ROW:
            row, flags = _unpack("I7xB", data)
            if flags & 0x10:
                sheet.hidden_rows.add(row)
            if flags & 7:
                found.levels[row] = flags & 7
        elif kind > _STRING:
            others.append((kind, data))
    for kind, data in others:
        if kind == _COLUMNS:
            first, last, size, flags = _unpack("III4xH", data)
            sheet.hidden_columns.update(range(first, min(last + 1, 2**14)) if flags & 1 or not size else ())
        elif kind == _MERGE:
            found.merges.append(_area(data))
        elif kind == _SHEET_PROPERTIES:
            found.is_filtering = bool(data[2] & 1)
        elif kind == _SHARED_FORMULA and SUBTOTAL.search(data, 16):
            rows, columns = _area(data)
            found.subtotals += product(rows[:height], columns[:width])
        elif kind == _MARGINS and not sheet.margins:
            sheet.margins = list(map(margin_text, _strings(data, 2, 6)))
    found.area, found.filters = height * width, list(_filters(others))
    return found


def _read_cell(
    sheet: Sheet, found: _Appearance, book: _BinaryBook, at: Position, kind: int, style: int, data: bytes
) -> None:
    if style < len(book.formats):
        if book.formats[style] != PLAIN:
            sheet.formats[at[1]][at[0]] = book.formats[style]
        font = book.fonts[style]
        runs = book.runs.get(_unpack("I", data, 8)[0], []) if kind == _SHARED_TEXT and book.runs else []
        if runs or font.struck_out or font.escapement:
            found.fonts[at] = runs if runs and runs[0][0] == 0 else [(0, font), *runs]
    if kind in (_ERROR, _ERROR_FORMULA):
        sheet.texts[at] = _ERRORS.get(data[8], "")
    elif kind == _NUMBER_FORMULA and SUBTOTAL.search(data, 22):
        found.subtotals.append(at)


def _read_related_parts(archive: ZipFile, sheet: Sheet, appearance: _Appearance) -> None:
    for part in related_parts(archive, sheet.part, "table").values():
        records = list(_records(archive, part))
        appearance.filters += _filters(records)
        for data in (data for kind, data in records if kind == _TABLE):
            header_rows, totals_rows = _unpack("II", data, 24)
            sheet.tables.append(StatedTable(*_area(data), header_rows, totals_rows, _strings(data, 64, 2)[1]))
    for kind, data in _records(archive, *related_parts(archive, sheet.part, "pivotTable").values()):
        if kind == _PIVOT_LOCATION:
            sheet.tables += Pivot.located(*_area(data), *_unpack("IIII", data, 16))
    comments = _records(archive, *related_parts(archive, sheet.part, "comments").values())
    sheet.comments = sum(kind == _COMMENT for kind, _ in comments)
    sheet.has_unread_objects = has_unread_objects(archive, sheet.part)


def _apply(appearance: _Appearance, sheet: Sheet) -> None:
    for (row, column), fonts in appearance.fonts.items():
        if row < len(sheet.rows) and column < len(sheet.rows[row]):
            apply_fonts(sheet, (row, column), fonts)
    clear_filters(sheet, appearance.filters or [EVERY_ROW] * appearance.is_filtering, appearance.subtotals)
    expand_outline(sheet, appearance.levels)
    for rows, columns in appearance.merges:
        sheet.merge(rows.start, columns.start, rows.stop - 1, columns.stop - 1)


def _filters(records: list[tuple[int, bytes]]) -> Iterator[range]:
    """Yield the rows under each filter that has a condition. A saved view has a filter that is not in force."""
    rows, is_saved_view = range(0), False
    for kind, data in records:
        is_saved_view = kind == _SAVED_VIEWS or (is_saved_view and kind != _END_OF_SAVED_VIEWS)
        if kind == _FILTER:
            rows = _area(data)[0]
        elif kind == _FILTER_COLUMN and not is_saved_view:
            yield rows[1:] or EVERY_ROW[rows.stop :]


def _records(archive: ZipFile, *parts: str) -> Iterator[tuple[int, bytes]]:
    """Yield the type and the data of each record. The type and the size are written seven bits to a byte."""
    for part in parts:
        content, at = archive.read(part), 0
        while at < len(content):
            kind, at = _seven_bits(content, at)
            size, at = _seven_bits(content, at)
            yield kind, content[at : (at := at + size)]


def _seven_bits(content: bytes, at: int) -> tuple[int, int]:
    number = 0
    for shift in (0, 7, 14, 21):
        byte, at = content[at], at + 1
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number, at


def _unpack(layout: str, data: bytes, at: int = 0) -> tuple[int, ...]:
    return struct.unpack_from(f"<{layout}", data, at)


def _area(data: bytes) -> tuple[range, range]:
    top, bottom, left, right = _unpack("IIII", data)
    return range(top, bottom + 1), range(left, right + 1)


def _strings(data: bytes, at: int, count: int) -> list[str]:
    """Return the strings that follow one another from an offset. Each begins with its length, which is -1 for none."""
    found = []
    for _ in range(count):
        start, at = at + 4, at + 4 + 2 * max(_unpack("i", data, at)[0], 0)
        found.append(data[start:at].decode("utf-16-le", errors="replace"))
    return found
