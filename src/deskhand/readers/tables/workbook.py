"""Parses a workbook of any format. The content decides the parser, since programs often misname what they export."""

import zlib
from collections.abc import Iterator
from zipfile import BadZipFile

from lxml import etree

from deskhand.core.errors import InputError
from deskhand.readers.tables.archive import COMPOUND_FILE, open_office_file
from deskhand.readers.tables.ods import ods_sheets
from deskhand.readers.tables.sheet import Sheet


def read_workbook(content: bytes) -> Iterator[Sheet]:
    """Yield every sheet of an XLSX, XLSM, XLS or ODS file, including hidden and empty ones."""
    from python_calamine import CalamineError

    from deskhand.readers.tables.xls import xls_sheets
    from deskhand.readers.tables.xlsx import xlsx_sheets

    try:
        if content.startswith(COMPOUND_FILE):
            yield from xls_sheets(content)
        else:
            archive = open_office_file(content)
            yield from ods_sheets(archive) if "content.xml" in archive.namelist() else xlsx_sheets(content, archive)
    except (CalamineError, BadZipFile, zlib.error, etree.XMLSyntaxError, KeyError, ValueError) as error:
        raise InputError(f"The file is corrupt, or is not a workbook ({error}). Save it again as XLSX.") from error
