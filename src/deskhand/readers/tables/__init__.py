"""Parses CSV files and workbooks into rows of cells, and finds the tables and headers among those rows.

The document readers and the SQL tools both use it. Start with `read_workbook`, below, and `sheet.py`, which defines
what every workbook format is parsed into. `sheet_tables.py` divides a sheet into tables. Where the file does not state
them, `regions.py` finds where each table is, and `header.py` finds its labels.
"""

import struct
import zlib
from collections.abc import Iterator
from zipfile import BadZipFile

from lxml import etree

from deskhand.core.errors import InputError
from deskhand.readers.office.archive import COMPOUND_FILE, open_office_file
from deskhand.readers.tables.delimited import csv_rows, delimiter
from deskhand.readers.tables.header import HEADER_ROWS, find_header
from deskhand.readers.tables.ods import ods_sheets
from deskhand.readers.tables.regions import Region, find_tables, number_tables
from deskhand.readers.tables.sheet import MAX_CELLS, Cell, Sheet
from deskhand.readers.tables.sheet_tables import SheetTable, sheet_tables

__all__ = [
    "HEADER_ROWS",
    "MAX_CELLS",
    "Cell",
    "Region",
    "Sheet",
    "SheetTable",
    "csv_rows",
    "delimiter",
    "find_header",
    "find_tables",
    "number_tables",
    "read_workbook",
    "sheet_tables",
]


def read_workbook(content: bytes) -> Iterator[Sheet]:
    """Yield every sheet of an XLSX, XLSM, XLSB, XLS or ODS file, including hidden and empty ones.

    The format is detected from the content, since programs often misname what they export.
    """
    from python_calamine import CalamineError

    from deskhand.readers.tables import xlsb
    from deskhand.readers.tables.xls import xls_sheets
    from deskhand.readers.tables.xlsx import xlsx_sheets

    try:
        if content.startswith(COMPOUND_FILE):
            yield from xls_sheets(content)
        else:
            archive = open_office_file(content)
            if "content.xml" in archive.namelist():
                yield from ods_sheets(archive)
            else:
                yield from (xlsb.xlsb_sheets if xlsb.WORKBOOK in archive.namelist() else xlsx_sheets)(content, archive)
    except (
        CalamineError,
        BadZipFile,
        zlib.error,
        etree.XMLSyntaxError,
        struct.error,
        LookupError,
        ValueError,
    ) as error:
        raise InputError(f"The file is corrupt, or is not a workbook ({error}). Save it again as XLSX.") from error
