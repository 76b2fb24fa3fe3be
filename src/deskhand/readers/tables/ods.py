"""Parses OpenDocument workbooks, in which each cell holds both its value and its displayed text."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from zipfile import ZipFile

from deskhand.core.errors import TooLarge
from deskhand.readers.office.archive import Element, attribute, parse_part
from deskhand.readers.office.opendocument import Styles
from deskhand.readers.tables.folding import OF_SHOWN_ROWS, clear_filters, filtered_range, unfold
from deskhand.readers.tables.sheet import MAX_CELLS, Cell, Position, Sheet, check_area, whole
from deskhand.readers.tables.stated import Pivot, StatedTable, cell_range

MAX_CONTENT = 200_000_000  # The XML is parsed into a tree that takes many times as much memory.
_MAX_COLUMNS = 2**14


def ods_sheets(archive: ZipFile) -> Iterator[Sheet]:
    if archive.getinfo("content.xml").file_size > MAX_CONTENT:
        raise TooLarge(f"The workbook's cells unzip to over {MAX_CONTENT // 10**6} MB. Save it as XLSX.")
    root = parse_part(archive, "content.xml")
    styles = Styles.of(archive, root)
    room = MAX_CELLS
    for table in root.iterfind("{*}body/{*}spreadsheet/{*}table"):
        sheet = Sheet(attribute(table, "name"), hidden=styles.own(table).get("display") == "false")
        if not sheet.hidden:
            room -= _read(sheet, table, styles, room)
        yield sheet


def _read(sheet: Sheet, table: Element, styles: Styles, room: int) -> int:
    """Fill the sheet from its XML table, and return the number of cells that it spans, which `room` limits."""
    defaults: list[str] = []
    for element in table.iter("{*}table-column"):
        count = min(_count(element, "number-columns-repeated"), _MAX_COLUMNS - len(defaults))
        if attribute(element, "visibility", "visible") != "visible":
            sheet.hidden_columns.update(range(len(defaults), len(defaults) + count))
        defaults += [attribute(element, "default-cell-style-name")] * count
    sheet.has_unread_objects = next(table.iter("{*}frame", "{*}custom-shape", "{*}control"), None) is not None
    values: dict[Position, Cell] = {}
    merges, of_shown_rows, filtered, collapsed = [], [], set[int](), set[int]()
    top = height = width = 0
    for line in table.iter("{*}table-row"):
        rows = range(top, top := top + _count(line, "number-rows-repeated"))
        left, visibility = 0, attribute(line, "visibility", "visible")
        for cell in line:
            columns = range(left, left := left + _count(cell, "number-columns-repeated"))
            kind = attribute(cell, "value-type")
            if not kind and attribute(cell, "formula") and not len(cell):
                sheet.uncalculated.append((rows.start, columns.start))
            if not kind and not len(cell):
                continue
            height, width = top, max(width, left)
            check_area(sheet.name, height, width, room)
            if visibility != "visible":
                sheet.hidden_rows.update(rows)
            if OF_SHOWN_ROWS.search(attribute(cell, "formula")):
                of_shown_rows += [(row, column) for row in rows for column in columns]
            style = attribute(cell, "style-name") or "".join(defaults[columns.start : columns.start + 1])
            styles.saw_struck = False
            paragraphs = cell.findall("{*}p")
            text = "\n".join(styles.text(each, styles.properties.get(style, {})) for each in paragraphs)
            value = _value(cell, kind, text)
            sheet.comments += len(cell.findall("{*}annotation"))
            for at in ((row, column) for row in rows for column in columns):
                values[at] = value
                if styles.saw_struck:
                    sheet.struck.add(at)
                if styles.saw_struck or (paragraphs and kind in ("float", "percentage", "currency")):
                    sheet.texts[at] = text
            down, across = _count(cell, "number-rows-spanned") - 1, _count(cell, "number-columns-spanned") - 1
            if down or across:
                merges.append((rows.start, columns.start, rows.start + down, columns.start + across))
        if rows.start in sheet.hidden_rows:
            if visibility == "filter":
                filtered.update(rows)
            elif any(attribute(group, "display") == "false" for group in line.iterancestors("{*}table-row-group")):
                collapsed.update(rows)
    sheet.rows = [[values.get((row, column), "") for column in range(width)] for row in range(height)]
    clear_filters(sheet, [filtered, *_filters(table)], of_shown_rows)
    unfold(sheet, collapsed)
    sheet.tables = [*_tables(table), *_pivot_tables(table)]
    for merge in merges:
        sheet.merge(*merge)
    return height * width


def _database_ranges(table: Element) -> Iterator[tuple[str, Element]]:
    """Yield the address and the element of each range of the sheet that is a table, or that has a filter."""
    for area in next(table.iterancestors()).iterfind("{*}database-ranges/*"):
        address = attribute(area, "target-range-address")
        if _is_on(table, address):
            yield address, area


def _is_on(table: Element, address: str) -> bool:
    return address.partition(":")[0].rpartition(".")[0].lstrip("$").strip("'") == attribute(table, "name")


def _filters(table: Element) -> Iterator[range]:
    """Yield the rows that each of the sheet's filters covers. Some programs mark a filtered row only as hidden."""
    for address, area in _database_ranges(table):
        if area.find(".//{*}filter-condition") is not None:
            yield filtered_range(address)


def _tables(table: Element) -> Iterator[StatedTable]:
    """Yield the ranges that have a name and a header. Calc also leaves a range, with no name, after any sorting."""
    for address, area in _database_ranges(table):
        name = attribute(area, "name")
        if name and not name.startswith("__") and attribute(area, "contains-header") != "false":
            yield StatedTable(*cell_range(address), header_rows=1, name=name)


def _pivot_tables(table: Element) -> Iterator[StatedTable]:
    """Yield the sheet's pivot tables. Each one's range begins with its filters, and its fields give its shape."""
    for pivot in next(table.iterancestors()).iterfind("{*}data-pilot-tables/*"):
        if not _is_on(table, address := attribute(pivot, "target-range-address")):
            continue
        rows, columns = cell_range(address)
        fields = pivot.findall("{*}data-pilot-field")
        has_measures = sum(attribute(field, "orientation") == "data" for field in fields) > 1
        counts = Counter(
            attribute(field, "orientation")
            for field in fields
            if has_measures or attribute(field, "is-data-layout-field") != "true"
        )
        above = counts["page"] + (attribute(pivot, "show-filter-button") != "false")
        rows = rows[above + 1 :] if above else rows
        first_row, first_figure = rows.start + 1 + counts["column"], columns.start + counts["row"]
        yield from Pivot.located(rows, columns, rows.start + 1, first_row, first_figure, counts["page"])


def _value(cell: Element, kind: str, text: str) -> Cell:
    if kind in ("float", "percentage", "currency"):
        return whole(float(attribute(cell, "value")))
    if kind == "boolean":
        return attribute(cell, "boolean-value") == "true"
    if kind == "date":
        moment = datetime.fromisoformat(attribute(cell, "date-value"))
        return moment.date() if moment.time() == time() else moment
    if kind == "time" and (found := re.fullmatch(r"PT(\d+)H(\d+)M([\d.]+)S", attribute(cell, "time-value"))):
        length = timedelta(hours=int(found[1]), minutes=int(found[2]), seconds=float(found[3]))
        return length if length.days else (datetime.min + length).time()
    return text


def _count(element: Element, name: str) -> int:
    return int(attribute(element, name, "1"))
