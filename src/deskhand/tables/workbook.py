"""The sheets of a workbook. Its format is told from its content, since programs often misname what they export."""

import zlib
from collections.abc import Iterator
from zipfile import BadZipFile

from lxml import etree

from deskhand.errors import InputError
from deskhand.tables.archive import COMPOUND_FILE, open_office_file
from deskhand.tables.ods import ods_sheets
from deskhand.tables.sheet import Cell, Sheet


def read_workbook(content: bytes) -> Iterator[Sheet]:
    """Every sheet of an XLSX, XLSM, XLS or ODS file, with hidden and empty ones."""
    from python_calamine import CalamineError

    from deskhand.tables.xls import xls_sheets
    from deskhand.tables.xlsx import xlsx_sheets

    try:
        if content.startswith(COMPOUND_FILE):
            yield from xls_sheets(content)
        else:
            archive = open_office_file(content)
            yield from ods_sheets(archive) if "content.xml" in archive.namelist() else xlsx_sheets(content, archive)
    except (CalamineError, BadZipFile, zlib.error, etree.XMLSyntaxError, KeyError, ValueError) as error:
        raise InputError(f"The file is corrupt, or is not a workbook ({error}). Save it again as XLSX.") from error


def sheets(content: bytes, *, percent_signs: bool = False) -> Iterator[tuple[str, list[list[Cell]]]]:
    """The name and values of each visible sheet that has cells, from its first filled row and column.

    With `percent_signs`, a cell that Excel shows as 5.5% is that text, and not 0.055.
    """
    for sheet in read_workbook(content):
        starts = {
            row: next(column for column, cell in enumerate(cells) if cell != "")
            for row, cells in enumerate(sheet.rows)
            if cells.count("") < len(cells)
        }
        if not starts:
            continue
        for row in starts if percent_signs else ():
            for column in range(len(sheet.rows[row])):
                if (text := sheet.shown(row, column)).endswith("%"):
                    sheet.rows[row][column] = text
        left = min(starts.values())
        yield sheet.name, [cells[left:] for cells in sheet.rows[min(starts) :]]
