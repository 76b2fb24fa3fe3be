"""One grid, saved in each format that the `sql` key reads."""

import csv
import zipfile
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import xlwt

WORKBOOKS = ["xlsx", "xlsm", "xls", "ods"]
FORMATS = ["csv", *WORKBOOKS]


@dataclass(frozen=True)
class Money:
    amount: float
    sign: str

    def __str__(self):
        return f"{self.sign}{self.amount}"

    @property
    def format(self):
        return f"[${self.sign}]#,##0.00"


def grid(text):
    """Parse a grid whose rows are separated by `/` and whose cells by commas. Whole numbers become numbers."""
    return [[int(cell) if cell.isdigit() else cell for cell in row.split(",")] for row in text.split("/")]


def save(name, rows, hidden_rows=(), hidden_columns=()):
    """Rows and columns are counted from 0."""
    path = Path(name)
    writers = {".csv": _csv, ".xlsx": _xlsx, ".xlsm": _xlsx, ".xls": _xls, ".ods": _ods}
    writers[path.suffix](path, rows, hidden_rows, hidden_columns)
    return path


def _cells(rows):
    return [(row, column, cell) for row, cells in enumerate(rows) for column, cell in enumerate(cells) if cell != ""]


def _csv(path, rows, *_):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def _xlsx(path, rows, hidden_rows, hidden_columns):
    book = openpyxl.Workbook()
    for row, column, value in _cells(rows):
        cell = book.active.cell(row + 1, column + 1, getattr(value, "amount", value))
        if isinstance(value, Money):
            cell.number_format = value.format
    for row in hidden_rows:
        book.active.row_dimensions[row + 1].hidden = True
    for column in hidden_columns:
        book.active.column_dimensions[chr(ord("A") + column)].hidden = True
    book.save(path)


def _xls(path, rows, hidden_rows, hidden_columns):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet")
    for row, column, value in _cells(rows):
        style = xlwt.easyxf(num_format_str=value.format if isinstance(value, Money) else "General")
        sheet.write(row, column, getattr(value, "amount", value), style)
    for line in [*map(sheet.row, hidden_rows), *map(sheet.col, hidden_columns)]:
        line.hidden = True
    book.save(path)


def _ods(path, rows, hidden_rows, hidden_columns):
    def cell(value):
        number = getattr(value, "amount", value)
        kind = '"string"' if isinstance(value, str) else f'"float" o:value="{number}"'
        return f"<t:table-cell o:value-type={kind}><x:p>{escape(str(value))}</x:p></t:table-cell>"

    def visibility(is_hidden):
        return ' t:visibility="collapse"' * is_hidden

    table = "".join(f"<t:table-column{visibility(at in hidden_columns)}/>" for at in range(max(map(len, rows))))
    for at, row in enumerate(rows):
        cells = "".join("<t:table-cell/>" if value == "" else cell(value) for value in row)
        table += f"<t:table-row{visibility(at in hidden_rows)}>{cells}</t:table-row>"
    names = {"o": "office", "t": "table", "x": "text"}
    spaces = " ".join(f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in names.items())
    body = f'<o:body><o:spreadsheet><t:table t:name="Sheet">{table}</t:table></o:spreadsheet></o:body>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("content.xml", f"<o:document-content {spaces}>{body}</o:document-content>")
