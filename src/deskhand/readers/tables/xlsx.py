"""Parses XLSX and XLSM workbooks. Calamine reads the values, and how they are displayed is read from the XML."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from zipfile import ZipFile

from lxml import etree
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from deskhand.readers.office.archive import Element, attribute, parse_part, related_parts, tag
from deskhand.readers.superscripts import lowered, raised
from deskhand.readers.tables.folding import EVERY_ROW, OF_SHOWN_ROWS, clear_filters, expand_outline, filtered_range
from deskhand.readers.tables.number_format import BUILT_IN, PLAIN, NumberFormat, number_format, serial_date
from deskhand.readers.tables.sheet import MAX_CELLS, Cell, Position, Sheet, check_area, whole
from deskhand.readers.tables.stated import column_number
from deskhand.readers.tables.xlsx_tables import excel_table, pivot_tables

_WORKBOOK = "xl/workbook.xml"
_TRUE = ("1", "true")
_UNREAD_OBJECTS = ("ctrlProp", "control", "oleObject", "package")
_ESCAPE = re.compile("_x(00[0-9A-F]{2})_")
_MARGIN_CODE = re.compile(r'(&)&|&(?:"[^"]*"|K[\w+-]{6}|\d+|[A-Za-z])|(?:Page|Trang) (?=&P)|of (?=&N)')

_Run = tuple[str, bool | None]
"""A part of a cell's text, and whether it is struck out. None means that the cell's style decides."""


@dataclass(frozen=True)
class _Book:
    """What the sheets of a workbook share. Styles and strings are keyed by the numbers that cells refer to."""

    formats: dict[str, NumberFormat]
    struck_styles: set[str]
    rich_strings: dict[str, list[_Run]]
    never_calculated: bool
    """Whether the file asks Excel to calculate on opening. Some programs that ask this save 0 as every result."""
    from_1904: bool


@dataclass
class _Folding:
    """What a sheet says about its filters and its outline."""

    filters: list[range] = field(default_factory=list)
    is_filtering: bool = False
    """Whether the sheet says that a filter is active. An advanced filter says only this, and gives no range."""
    levels: dict[int, int] = field(default_factory=dict)
    of_shown_rows: list[Position] = field(default_factory=list)
    shared_formulas: set[str] = field(default_factory=set)
    """The ids of the shared formulas in `of_shown_rows`. Only a shared formula's first cell holds its text."""

    def note_filter(self, element: Element | None) -> None:
        """Record a filter's range if it has a condition. A filter that only has its buttons hides nothing."""
        if element is not None and element.find("{*}filterColumn/*") is not None:
            self.filters.append(filtered_range(element.get("ref", "")))

    def note_formula(self, at: Position, formula: Element) -> None:
        if OF_SHOWN_ROWS.search(formula.text or "") or formula.get("si") in self.shared_formulas:
            self.of_shown_rows.append(at)
            self.shared_formulas.add(formula.get("si", ""))


def xlsx_sheets(content: bytes, archive: ZipFile) -> Iterator[Sheet]:
    root = parse_part(archive, _WORKBOOK)
    targets = related_parts(archive, _WORKBOOK, "worksheet") | related_parts(archive, _WORKBOOK, "chartsheet")
    parts = {sheet.get("name"): targets.get(attribute(sheet, "id"), "") for sheet in root.iterfind("{*}sheets/*")}
    book = _book(archive, root)
    room = MAX_CELLS
    with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
        for about in workbook.sheets_metadata:
            sheet = Sheet(about.name, about.visible != SheetVisibleEnum.Visible, part=parts[about.name])
            if about.typ == SheetTypeEnum.WorkSheet and not sheet.hidden:
                room -= _read_appearance(archive, sheet, book, room, folding := _Folding())
                source = workbook.get_sheet_by_name(about.name)
                sheet.rows = values(source)
                _clear_uncalculated(sheet)
                correct_dates(sheet, from_1904=book.from_1904)
                clear_filters(sheet, folding.filters or [EVERY_ROW] * folding.is_filtering, folding.of_shown_rows)
                expand_outline(sheet, folding.levels)
                for start, end in source.merged_cell_ranges or ():
                    sheet.merge(*start, *end)
            yield sheet


def _book(archive: ZipFile, root: Element) -> _Book:
    formats, struck = {}, set()
    for part in related_parts(archive, _WORKBOOK, "styles").values():
        styles = parse_part(archive, part)
        codes = {str(number): code for number, code in BUILT_IN.items()}
        codes |= {code.get("numFmtId", ""): code.get("formatCode", "") for code in styles.iterfind("{*}numFmts/*")}
        fonts = {str(at) for at, font in enumerate(styles.iterfind("{*}fonts/*")) if _is_struck(font)}
        for at, style in enumerate(styles.iterfind("{*}cellXfs/*")):
            if (found := number_format(codes.get(style.get("numFmtId", ""), ""))) != PLAIN:
                formats[str(at)] = found
            if style.get("fontId") in fonts:
                struck.add(str(at))
    strings = {}
    for part in related_parts(archive, _WORKBOOK, "sharedStrings").values():
        for at, string in enumerate(_elements(archive, part, "{*}si")):
            if rich := _rich_text(string):
                strings[str(at)] = rich
    never_calculated = attribute(root.find("{*}calcPr"), "fullCalcOnLoad") in _TRUE
    return _Book(formats, struck, strings, never_calculated, attribute(root.find("{*}workbookPr"), "date1904") in _TRUE)


def _read_appearance(archive: ZipFile, sheet: Sheet, book: _Book, room: int, folding: _Folding) -> int:
    """Fill in everything about the sheet but its values, and return the number of cells that those will span."""
    row, height, width = -1, 0, 0
    zeros: list[Position] = []
    has_results = False
    for element in _elements(archive, sheet.part, "{*}row", "{*}col", "{*}headerFooter", "{*}sheetPr", "{*}autoFilter"):
        if tag(element) in ("sheetPr", "autoFilter"):
            folding.is_filtering |= element.get("filterMode") in _TRUE
            if tag(next(element.iterancestors())) == "worksheet":  # A saved view has a filter that is not in force.
                folding.note_filter(element)
            continue
        if tag(element) == "headerFooter":
            sheet.margins = [margin_text(margin.text or "") for margin in element]
            continue
        if tag(element) == "col":
            if element.get("hidden") in _TRUE or float(element.get("width", "1")) == 0:
                last = min(int(element.get("max", "0")), 2**14)
                sheet.hidden_columns.update(range(int(element.get("min", "1")) - 1, last))
            continue
        row = int(element.get("r") or row + 2) - 1
        if element.get("hidden") in _TRUE or float(element.get("ht", "1")) == 0:
            sheet.hidden_rows.add(row)
        if level := int(element.get("outlineLevel") or 0):
            folding.levels[row] = level
        column = -1
        for cell in element:
            name = cell.get("r")
            column = column_number(name.rstrip("0123456789")) if name else column + 1
            if not len(cell):
                continue
            height, width = max(height, row + 1), max(width, column + 1)
            _read_cell(sheet, (row, column), cell, book)
            if cell[0].tag.endswith("}f"):
                folding.note_formula((row, column), cell[0])
                result = cell.findtext("{*}v")
                if not result and (result is None or cell.get("t") != "str"):
                    sheet.uncalculated.append((row, column))
                elif result == "0" and book.never_calculated:
                    zeros.append((row, column))
                else:
                    has_results = True
        check_area(sheet.name, height, width, room)
    if not has_results:
        sheet.uncalculated += zeros
    for part in related_parts(archive, sheet.part, "table").values():
        table = parse_part(archive, part)
        folding.note_filter(table.find("{*}autoFilter"))
        sheet.tables.append(excel_table(table))
    sheet.tables += pivot_tables(archive, sheet.part)
    for part in related_parts(archive, sheet.part, "comments").values():
        sheet.comments += sum(1 for _ in _elements(archive, part, "{*}comment"))
    sheet.has_unread_objects = has_unread_objects(archive, sheet.part)
    return height * width


def _read_cell(sheet: Sheet, at: Position, cell: Element, book: _Book) -> None:
    style, kind = cell.get("s", "0"), cell.get("t")
    if style in book.formats:
        sheet.formats[at[1]][at[0]] = book.formats[style]
    rich = None
    if kind == "s" and book.rich_strings:
        rich = book.rich_strings.get(cell[-1].text or "")
    elif kind == "inlineStr":
        rich = _rich_text(cell[-1])
    elif kind == "e":
        rich = [(cell.findtext("{*}v") or "", False)]
    if rich or style in book.struck_styles:
        runs = rich or [("", None)]
        kept = [text for text, own in runs if not (style in book.struck_styles if own is None else own)]
        sheet.texts[at] = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), "".join(kept))
        if len(kept) < len(runs):
            sheet.struck.add(at)


def values(source: CalamineSheet) -> list[list[Cell]]:
    return [] if source.start is None else [list(map(whole, row)) for row in source.to_python(skip_empty_area=False)]


def correct_dates(sheet: Sheet, *, from_1904: bool) -> None:
    """Make dates of the numbers in Excel's built-in Chinese date formats, which Calamine does not know."""
    height, width = len(sheet.rows), len(sheet.rows[0]) if sheet.rows else 0
    for column, formats in sheet.formats.items():
        for row, style in formats.items():
            if style.is_date and row < height and column < width:
                days = sheet.rows[row][column]
                if isinstance(days, int | float):
                    sheet.rows[row][column] = serial_date(days, from_1904=from_1904)


def margin_text(margin: str) -> str:
    """Return a page header or footer without its codes, and without the words around its page number."""
    return " ".join(_MARGIN_CODE.sub(lambda code: code[1] or " ", margin).split())


def has_unread_objects(archive: ZipFile, sheet_part: str) -> bool:
    return any(related_parts(archive, sheet_part, kind) for kind in _UNREAD_OBJECTS)


def _clear_uncalculated(sheet: Sheet) -> None:
    """Empty the formulas that have no result. Calamine takes their placeholder for one."""
    for row, column in sheet.uncalculated:
        if row < len(sheet.rows) and column < len(sheet.rows[row]):
            sheet.rows[row][column] = ""


def _rich_text(string: Element) -> list[_Run] | None:
    """Return the runs of a string, or None if its parts have no styles of their own."""
    if string.find("{*}r") is None:
        return None
    runs: list[_Run] = [(first, None)] if (first := string.findtext("{*}t")) else []
    for run in string.iterfind("{*}r"):
        words, font = run.findtext("{*}t") or "", run.find("{*}rPr")
        position = attribute(run.find("{*}rPr/{*}vertAlign"), "val")
        text = raised(words) if position == "superscript" else lowered(words) if position == "subscript" else words
        runs.append((text, None if font is None else _is_struck(font)))
    return runs


def _is_struck(font: Element | None) -> bool:
    return font is not None and any(strike.get("val", "1") in _TRUE for strike in font.iterfind("{*}strike"))


def _elements(archive: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """Yield a part's elements that have these tags. Each is freed after use, so a large part takes little memory."""
    with archive.open(part) as file:
        for _, element in etree.iterparse(file, tag=tags, resolve_entities=False, remove_comments=True):
            yield element
            element.clear()
            element.getparent().remove(element)
