"""Tables as people save them: CSV and XLSX files as rows, and the place of the header among those rows."""

from deskhand.tables.delimited import csv_rows, decode, delimiter
from deskhand.tables.header import HEADER_ROWS, find_header
from deskhand.tables.workbook import MAX_CELLS, MAX_UNZIPPED, Cell, open_office_file, sheets

__all__ = [
    "HEADER_ROWS",
    "MAX_CELLS",
    "MAX_UNZIPPED",
    "Cell",
    "csv_rows",
    "decode",
    "delimiter",
    "find_header",
    "open_office_file",
    "sheets",
]
