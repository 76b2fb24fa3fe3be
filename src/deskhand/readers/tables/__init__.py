"""Tables as people save them: CSV files and workbooks as rows, the tables among those rows, and their headers."""

from deskhand.readers.tables.archive import MAX_UNZIPPED, open_office_file
from deskhand.readers.tables.delimited import csv_rows, decode, delimiter
from deskhand.readers.tables.header import HEADER_ROWS, find_header
from deskhand.readers.tables.regions import Region, find_tables, number_tables
from deskhand.readers.tables.sheet import MAX_CELLS, Cell, Sheet
from deskhand.readers.tables.workbook import read_workbook

__all__ = [
    "HEADER_ROWS",
    "MAX_CELLS",
    "MAX_UNZIPPED",
    "Cell",
    "Region",
    "Sheet",
    "csv_rows",
    "decode",
    "delimiter",
    "find_header",
    "find_tables",
    "number_tables",
    "open_office_file",
    "read_workbook",
]
