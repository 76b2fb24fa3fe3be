"""The sheets of an XLSX file, and the checks that every Office file needs before it is unzipped."""

import io
import re
import zlib
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from deskhand.errors import InputError, TooLarge

MAX_UNZIPPED = 500_000_000
MAX_CELLS = 20_000_000

Cell = str | int | float | bool | date | datetime | time | timedelta
"""An empty cell is "". Whole numbers are `int`."""

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c(?=\s)([^<>]*?\sr=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*)(?<!/)>(?!</)""")
_STYLE = re.compile(rb"""\ss=["'](\d{1,9})""")
_LITERALS = re.compile(r'"[^"]*"|[\\_*].')


def open_office_file(content: bytes) -> ZipFile:
    """The zip archive that a DOCX, PPTX or XLSX file is, if it is whole and of a size that is safe to unzip."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(
            "The file is encrypted, or in the format of Office 2003. Save it in today's format, without a password."
        )
    try:
        archive = ZipFile(io.BytesIO(content))
    except BadZipFile as error:
        raise InputError("The file is corrupt, or is not what its name says. Open it and save it again.") from error
    if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED:
        raise TooLarge(f"The file unzips to over {MAX_UNZIPPED // 10**6} MB. Split it into smaller files.")
    return archive


def sheets(content: bytes, *, percent_signs: bool = False) -> Iterator[tuple[str, list[list[Cell]]]]:
    """Each visible sheet that has cells, as rows of one length. A merged cell's value fills its whole range.

    With `percent_signs`, a cell that Excel shows as 5.5% is that text, and not 0.055.
    """
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    archive = open_office_file(content)
    try:
        parts = _sheet_parts(archive)
        styles = _percent_styles(archive) if percent_signs else set()
        room = MAX_CELLS
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            for about in workbook.sheets_metadata:
                if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                    continue
                xml = archive.read(parts[about.name])
                room -= _area(about.name, xml, room)
                sheet = workbook.get_sheet_by_name(about.name)
                if sheet.start is None:
                    continue
                down, right = sheet.start
                rows = [[_whole(cell) for cell in row] for row in sheet.to_python()]
                for row, column in _styled(xml, styles):
                    _show_percent(rows, row - down, column - right)
                for (top, left), (bottom, end) in sheet.merged_cell_ranges or ():
                    _fill(rows, top - down, left - right, bottom - down, end - right)
                yield about.name, rows
    except (CalamineError, BadZipFile, zlib.error, ElementTree.ParseError, KeyError) as error:
        raise InputError(f"The file is corrupt, or is not a workbook ({error}). Save it again as XLSX.") from error


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Where in the archive each sheet is, by its name."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"].removeprefix("/").removeprefix("xl/") for link in links}
    return {
        sheet.attrib["name"]: f"xl/{targets[value]}"
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and value in targets
    }


def _area(name: str, xml: bytes, room: int) -> int:
    """Calamine allocates the rectangle around the cells, so a stray one at XFD1048576 would end the process."""
    columns, height = {b"A"}, 0
    for found in _FILLED_CELL.finditer(xml):
        columns.add(found[2])
        height = max(height, int(found[3]))
    last = max(columns, key=_column)
    area = height * (_column(last) + 1)
    if area > room:
        raise TooLarge(
            f"The workbook spans over {MAX_CELLS:,} cells: sheet {name} reaches to {last.decode()}{height}. "
            "Delete any stray cells far from the table, or split the file."
        )
    return area


def _percent_styles(archive: ZipFile) -> set[int]:
    """Calamine does not tell a number's format."""
    if "xl/styles.xml" not in archive.namelist():
        return set()
    root = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = {code.get("numFmtId"): code.get("formatCode", "") for code in root.iterfind("{*}numFmts/*")}
    percent = {"9", "10"} | {number for number, code in codes.items() if "%" in _LITERALS.sub("", code)}
    return {index for index, style in enumerate(root.iterfind("{*}cellXfs/*")) if style.get("numFmtId") in percent}


def _styled(xml: bytes, styles: set[int]) -> Iterator[tuple[int, int]]:
    for found in _FILLED_CELL.finditer(xml) if styles else ():
        if (style := _STYLE.search(found[1])) and int(style[1]) in styles:
            yield int(found[3]) - 1, _column(found[2])


def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _whole(cell: Cell) -> Cell:
    return int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53 else cell


def _show_percent(rows: list[list[Cell]], row: int, column: int) -> None:
    if 0 <= row < len(rows) and 0 <= column < len(rows[row]) and isinstance(share := rows[row][column], int | float):
        rows[row][column] = f"{share * 100:.10g}%"


def _fill(rows: list[list[Cell]], top: int, left: int, bottom: int, right: int) -> None:
    if 0 <= top < len(rows) and 0 <= left < len(rows[top]):
        span = [rows[top][left]] * (min(right + 1, len(rows[top])) - left)
        for row in rows[top : bottom + 1]:
            row[left : left + len(span)] = span
