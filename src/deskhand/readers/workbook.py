"""Reads a workbook into blocks, sheet by sheet, with each cell as it is displayed. `tables/` parses the file."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from deskhand.readers.blocks import Block, Caveat, Heading, Paragraph, Place
from deskhand.readers.caveats import COMMENTS, OBJECTS, PICTURES, STRUCK
from deskhand.readers.labelled_rows import MAX_NAME, labelled, table
from deskhand.readers.office import drawingml
from deskhand.readers.office.archive import COMPOUND_FILE, Element, open_office_file, parse_part, related_parts
from deskhand.readers.office.chart import chart
from deskhand.readers.office.office_2003 import has_picture
from deskhand.readers.tables import Sheet, SheetTable, read_workbook, sheet_tables
from deskhand.readers.tables.sheet import column_letters

# This matches an XLS file's record of a shape, chart, text box, picture, tick box or option button.
_XLS_OBJECT = re.compile(rb"\x5d\x00..\x15\x00\x12\x00[\x02\x03\x05\x06\x08\x0b\x0c\x1e]\x00", re.DOTALL)
_PICTURE_PART = re.compile(r"Pictures/.|xl/richData/_rels/richValueRel|xl/cellimages\.xml")


def blocks(content: bytes) -> Iterator[Block]:
    sheets = list(read_workbook(content))
    visible = {sheet.name for sheet in sheets if not sheet.hidden}
    for sheet in sheets:
        if sheet.hidden:
            yield Caveat(f"The hidden sheet {sheet.name} was left out.")
            continue
        grid = [[sheet.shown(row, at).strip() for at in range(len(cells))] for row, cells in enumerate(sheet.rows)]
        tables = sheet_tables(sheet, grid)
        drawn = list(_drawings(open_office_file(content), sheet.part, visible)) if sheet.part else []
        if drawn or tables:
            yield Place(f"sheet {sheet.name}")
            yield Heading(sheet.name, 1)
        for found in tables:
            yield from _table(found, (cells for row, cells in found.lines(grid) if row not in sheet.hidden_rows))
        yield from drawn
        yield from (Paragraph(f"Page header or footer: {text}") for text in sheet.margins if re.search(r"\w{2}", text))
        yield from _caveats(sheet)
    if _has_picture(content):
        yield PICTURES
    if content.startswith(COMPOUND_FILE) and _XLS_OBJECT.search(content):
        yield Caveat("Charts, text boxes and tick boxes over the cells were not read. Save the file as XLSX.")


def _has_picture(content: bytes) -> bool:
    """Return whether the workbook has a picture that `_drawings` does not find, such as one inside a cell."""
    if content.startswith(COMPOUND_FILE):
        return has_picture(content)
    return any(map(_PICTURE_PART.match, open_office_file(content).namelist()))


def _table(found: SheetTable, rows: Iterator[list[str]]) -> Iterator[Block]:
    if found.labels is None:
        return table(rows)
    # The line just above a table says more of it than a title at the top of the sheet does.
    nearest = [line for line in found.titles[1:][-1:] if len(line) <= MAX_NAME and not line.endswith((".", "。"))]
    titles = found.titles[: len(found.titles) - len(nearest)]
    return labelled(found.labels, rows, titles, [*nearest, *found.filters])


def _drawings(archive: ZipFile, sheet_part: str, visible_sheets: set[str]) -> Iterator[Block]:
    """Yield the blocks of the text boxes and charts that float over a sheet."""
    for part in related_parts(archive, sheet_part, "drawing").values():
        for body in parse_part(archive, part).iter("{*}txBody"):
            yield from drawingml.text_blocks(body)
        for chart_part in related_parts(archive, part, "chart").values():
            yield from chart(_without_repeats(parse_part(archive, chart_part), visible_sheets))
        if related_parts(archive, part, "chartEx") or related_parts(archive, part, "diagramData"):
            yield OBJECTS
        if related_parts(archive, part, "image"):
            yield PICTURES


def _without_repeats(root: Element, visible_sheets: set[str]) -> Element:
    """Clear the chart's series that are drawn from visible sheets.

    Those cells have been read already, and the chart's own copy of them may lack their number formats. A series
    with several levels of categories is kept, since its cells name an outer level only in the first of its rows.
    """
    for series in list(root.iter("{*}ser")):
        cells = series.findtext("{*}val//{*}f") or series.findtext("{*}yVal//{*}f") or ""
        has_levels = len(series.findall("{*}cat//{*}lvl")) > 1 and root.find("{*}pivotSource") is None
        if cells.rpartition("!")[0].strip("'").replace("''", "'") in visible_sheets and not has_levels:
            series.clear()
    return root


def _caveats(sheet: Sheet) -> Iterator[Caveat]:
    rows = [row + 1 for row in sorted(sheet.hidden_rows) if row < len(sheet.rows) and set(sheet.rows[row]) != {""}]
    columns = [
        column_letters(column)
        for column in range(len(sheet.rows[0]) if sheet.rows else 0)
        if column in sheet.hidden_columns and any(row[column] != "" for row in sheet.rows)
    ]
    if rows:
        yield Caveat(f"Sheet {sheet.name}: hidden rows were left out ({_some(list(map(str, rows)))}).")
    if columns:
        yield Caveat(f"Sheet {sheet.name}: hidden columns were left out ({_some(columns)}).")
    if any(style.is_blank for column in sheet.formats.values() for style in column.values()):
        yield Caveat(f"Sheet {sheet.name}: cells hidden by their format were left out.")
    if sheet.uncalculated:
        cells = _some([f"{column_letters(column)}{row + 1}" for row, column in sheet.uncalculated])
        yield Caveat(
            f"Sheet {sheet.name}: formulas with no saved result were left out ({cells}). "
            "Open the file in a spreadsheet program and save it."
        )
    if sheet.partial:
        cells = _some([f"{column_letters(column)}{row + 1}" for row, column in sheet.partial])
        yield Caveat(
            f"Sheet {sheet.name}: a filter is on. All rows were read, but not totals of those it shows ({cells})."
        )
    if sheet.has_unread_objects:
        yield Caveat(f"Sheet {sheet.name}: some objects over the cells, such as tick boxes or charts, were not read.")
    if sheet.struck:
        yield STRUCK
    if sheet.comments:
        yield COMMENTS


def _some(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if names[5:] else "")
