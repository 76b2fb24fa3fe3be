"""Write an Excel workbook: a sheet for the answer and its charts, one for each table, and one for the sources."""

import io
import re
from collections.abc import Callable, Sequence
from functools import cache

from xlsxwriter import Workbook  # type: ignore[import-untyped]

from deskhand.exports.cells import TypedCell
from deskhand.exports.contents import FileContents
from deskhand.exports.excel_sheet import PAGE_WIDTH, Look, SheetWriter
from deskhand.exports.lines import lines_of
from deskhand.exports.pictures import picture_of
from deskhand.exports.tables import FileTable
from deskhand.exports.widths import column_width

NewSheet = Callable[[str, Sequence[int]], SheetWriter]
"""Adds a sheet with this name and these widths of its columns."""

WIDEST_COLUMN = 60
_PIECE = re.compile(r"(?:.{0,120}\n){12}|(?s:.{1,900}(?:\s|\Z)|.{1,900})")
"""Matches as much of a paragraph or of code as one row can show. Excel cannot make a row taller than 27 lines."""

_LEFT: Look = {"align": "left", "indent": 1}
_RIGHT: Look = {"align": "right", "indent": 2}  # The indent keeps a heading clear of its filter's button.
_HEADING: Look = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F3A5F"}
_SOUND: Look = {"font_color": "#1B5E3A", "bg_color": "#E8F4EC"}
_WARNING: Look = {"font_color": "#6B4500", "bg_color": "#FFF4DB"}
_LINES: dict[str, Look] = {
    "title": {"bold": True, "font_size": 15, "font_color": "#1F3A5F"},
    "heading": {"bold": True, "font_size": 12, "font_color": "#1F3A5F"},
    "text": {},
    "code": {"font_name": "Consolas", "font_size": 10, "bg_color": "#F3F4F6"},
}


def write(contents: FileContents) -> bytes:
    with Workbook(file := io.BytesIO(), {"in_memory": True}) as workbook:
        format = cache(lambda **look: workbook.add_format({"valign": "top", **look}))

        def new_sheet(name: str, widths: Sequence[int]) -> SheetWriter:
            return SheetWriter(workbook.add_worksheet(name), widths, format)

        if not contents.only_rows:
            _add_answer(new_sheet(contents.say("answer"), [PAGE_WIDTH]), contents)
        for table in [*contents.answer_tables, *contents.source_tables]:
            _add_table(new_sheet, table, contents)
        if contents.sources and not contents.only_rows:
            _add_sources(new_sheet, contents)
    return file.getvalue()


def _add_answer(writer: SheetWriter, contents: FileContents) -> None:
    def add(text: str, look: Look) -> None:
        for piece in _PIECE.findall(text):
            writer.add_row([piece.rstrip()], [look])

    writer.sheet.hide_gridlines(2)
    add(contents.title, _LINES["title"])
    writer.add_gap()
    add(contents.byline, (_SOUND if contents.is_sound else _WARNING) | {"bold": True})
    for caveat in contents.caveats:
        add(caveat, _WARNING)
    tables, depth = iter(contents.answer_tables), 0
    for line in lines_of(contents.blocks):
        if not (depth and line.depth):  # The items of a list stay together.
            writer.add_gap()
        if line.kind == "table":
            add(f"→ {(name := next(tables).name)}", {"link": name})
        else:
            add(line.text, _LINES[line.kind] | {"align": "left", "indent": line.depth})
        depth = line.depth
    for picture in (picture_of(svg, contents.say) for svg in contents.charts):
        writer.add_gap()
        add(picture.warning, _WARNING)
        writer.add_picture(picture)


def _add_table(new_sheet: NewSheet, table: FileTable, contents: FileContents) -> None:
    """Add a table's sheet. Its headings are in the first row, unless there are notes, which stand above them."""
    headings, columns = zip(*table.for_spreadsheet(contents.say), strict=True)
    texts = ([_shown(cell) for cell in cells] for cells in columns)
    writer = new_sheet(
        table.name, [column_width(*each, WIDEST_COLUMN) + 5 for each in zip(headings, texts, strict=True)]
    )
    for note in table.notes if table.source or contents.is_sound else [contents.verdict, *contents.caveats]:
        writer.add_note(note, _WARNING)
    if writer.row:
        writer.add_gap()
    sides = [_RIGHT if is_numeric else _LEFT for is_numeric in [*table.numeric, False][: len(columns)]]
    writer.sheet.autofilter(writer.row, 0, writer.row + len(table.rows), len(columns) - 1)
    writer.add_headings(headings, [_HEADING | side for side in sides])
    for row in zip(*columns, strict=True):
        writer.add_row(row, sides)


def _add_sources(new_sheet: NewSheet, contents: FileContents) -> None:
    say, tables = contents.say, {table.source: table.name for table in reversed(contents.source_tables)}
    has_requests = any(listed.source.request for listed in contents.sources)
    widths = {"marker": 10, "sources": 40, "excerpt": 80} | ({"request": 50} if has_requests else {})
    writer, count = new_sheet(say("sources"), list(widths.values())), len(widths)
    writer.add_headings([say(name) for name in widths], [_HEADING] * count)
    for source, name, url in contents.sources:
        table = tables.get(source.id)
        excerpt, look = (f"→ {table}", {"link": table}) if table else (source.excerpt, {})
        cells = [f"[{source.id}]", f"{name}\n{url or ''}".strip(), excerpt, source.request]
        writer.add_row(cells[:count], [{}, {}, look, {}][:count])


def _shown(cell: TypedCell) -> str:
    return cell if isinstance(cell, str) else f"{cell.before}{cell.value:,f}{cell.after}"
