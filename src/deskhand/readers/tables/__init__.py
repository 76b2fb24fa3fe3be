"""Parses CSV files and workbooks into rows of cells, and finds the tables and headers among those rows.

The document readers and the SQL tools both use it. Start with `sheet.py`, which defines what every workbook format is
parsed into, and `any_format.py`, which picks the parser. `regions.py` finds where each table is, and `header.py` finds
its column labels.
"""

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
