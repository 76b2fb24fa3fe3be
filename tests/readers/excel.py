"""Workbooks with Excel's own tables and pivot tables, and XLSB workbooks."""

import io
import struct
import zipfile

import xlsxwriter

from tests.readers.test_containers import zipped
from tests.tools.sql.workbooks import grid

OFFICE = "http://schemas.openxmlformats.org"


def relations(*links):
    listed = "".join(
        f'<Relationship Id="{kind}{at}" Type="{OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        for at, (kind, target) in enumerate(links)
    )
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{listed}</Relationships>'


def xlsx(text, tables=None, merges=(), hidden_columns=()):
    """Return a workbook of one sheet. `tables` gives XlsxWriter's options for the table at each address."""
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet("S")
        for address, options in (tables or {}).items():
            sheet.add_table(address, options)
        for address in merges:
            sheet.merge_range(address, "")
        for column in hidden_columns:
            sheet.set_column(column, column, options={"hidden": True})
        for row, cells in enumerate(grid(text)):
            sheet.write_row(row, 0, cells)
    return file.getvalue()


def pivot(text, definition, fields=("Region", "Shop", "Year", "Sales"), **options):
    """Return a workbook with these cells, and a pivot table whose definition has this XML inside it."""
    archive = zipfile.ZipFile(io.BytesIO(xlsx(text, **options)))
    cache = "".join(f'<cacheField name="{name}"/>' for name in fields)
    return zipped(
        {name: archive.read(name) for name in archive.namelist()}
        | {
            "xl/worksheets/_rels/sheet1.xml.rels": relations(("pivotTable", "../pivot.xml")),
            "xl/pivot.xml": f"<pivotTableDefinition>{definition}</pivotTableDefinition>",
            "xl/_rels/pivot.xml.rels": relations(("pivotCacheDefinition", "cache.xml")),
            "xl/cache.xml": f"<pivotCacheDefinition><cacheFields>{cache}</cacheFields></pivotCacheDefinition>",
        }
    )


COMPACT_CELLS = "Year,2024//Row Labels,Sum of Sales/East,9/Elm,9/North,35/Ash,10/Total,25/West,4/Grand Total,48"
COMPACT = """<location ref="A3:B10" firstHeaderRow="1" firstDataRow="1" firstDataCol="1"/>
    <rowFields><field x="0"/><field x="1"/></rowFields>
    <rowItems><i><x/></i><i r="1"><x/></i><i><x/></i><i r="1"><x/></i><i r="1"><x/></i><i><x/></i><i t="grand"><x/></i>
    </rowItems><pageFields><pageField fld="2"/></pageFields><dataFields><dataField name="Sum of Sales"/></dataFields>"""
"""A filtered pivot table in Excel's default layout. One shop is called Total, and the region West is collapsed."""


def record(kind, layout="", *values, texts=()):
    def seven_bits(number):
        return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + seven_bits(number >> 7)

    data = struct.pack(f"<{layout}", *values)
    data += b"".join(struct.pack("<I", len(text)) + text.encode("utf-16-le") for text in texts)
    return seven_bits(kind) + seven_bits(len(data)) + data


def xlsb(rows, hidden_rows=(), hidden_columns=(), table=None, after=b""):
    """Return an XLSB workbook. A cell may be a pair of its value and its style: 1 is dollars, 2 a date, 3 struck out.

    `table` has a table's first and last row and column, and its numbers of header and totals rows.
    """
    cells = b""
    for row, values in enumerate(rows):
        cells += record(0, "IIHBBBI", row, 0, 300, 0, 0x10 * (row in hidden_rows), 0, 0)
        for column, cell in enumerate(values):
            value, style = cell if isinstance(cell, tuple) else (cell, 0)
            if not isinstance(value, str):
                cells += record(5, "IId", column, style, value)
            elif value:
                cells += record(6, "II", column, style, texts=[value])
    columns = b"".join(record(60, "IIIIH", column, column, 2000, 0, 1) for column in hidden_columns)
    size = record(148, "IIII", 0, len(rows) - 1, 0, max(map(len, rows)) - 1)
    sheet = record(129) + size + record(390) + columns + record(391) + record(145) + cells + record(146) + after
    styles = record(615, "I", 1) + record(44, "H", 164, texts=['"$"#,##0']) + record(616)
    styles += record(43, "HHHH", 220, 0, 400, 0) + record(43, "HHHH", 220, 8, 400, 0) + record(617, "I", 4)
    styles += b"".join(record(47, "HHH10x", 0, *style) for style in ((0, 0), (164, 0), (14, 0), (0, 1))) + record(618)
    book = record(131) + record(143) + record(156, "II", 0, 1, texts=["worksheet0", "S"]) + record(144) + record(132)
    parts = {
        "_rels/.rels": relations(("officeDocument", "xl/workbook.bin")),
        "xl/workbook.bin": book,
        "xl/_rels/workbook.bin.rels": relations(("worksheet", "worksheets/sheet1.bin"), ("styles", "styles.bin")),
        "xl/styles.bin": styles,
        "xl/worksheets/sheet1.bin": sheet + record(130),
    }
    if table:
        parts["xl/worksheets/_rels/sheet1.bin.rels"] = relations(("table", "../table.bin"))
        parts["xl/table.bin"] = record(343, "IIII8xII32x", *table, texts=["Table1", "Table1"])
    return zipped(parts)
