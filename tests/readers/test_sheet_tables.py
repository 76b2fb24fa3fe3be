"""The tables and pivot tables that a workbook states, merged cells, and XLSB files."""

import io
import struct
import zipfile

import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st

from deskhand.core.errors import InputError, TooLarge
from deskhand.readers import read
from deskhand.readers.tables import Sheet, sheet_tables
from deskhand.readers.tables.stated import Pivot, StatedTable
from tests.readers.excel import COMPACT, COMPACT_CELLS, pivot, record, xlsb, xlsx
from tests.readers.test_cells import SPACES
from tests.readers.test_containers import zipped
from tests.readers.test_office import saved
from tests.tools.sql.workbooks import grid

NO_HEADER = {"header_row": False}


def text_of(content, name="a.xlsx"):
    """Return the lines of a workbook's passages, parted by `/`, with each table's title before its first."""
    lines, heading = [], "S"
    for piece in read(name, content).pieces:
        lines += [f"[{piece.heading.removeprefix('S').removeprefix(' > ')}]"] * (piece.heading != heading)
        lines, heading = [*lines, *piece.text.splitlines()], piece.heading
    return "/".join(lines)


@pytest.mark.parametrize(
    ("cells", "tables", "expected"),
    [
        ("Plant,Soil/Fern,Peat", {"A1:B2": {}}, "Plant: Fern | Soil: Peat"),
        ("Kilos,1,2/Near,4,6/Far,5,7", {"A1:C3": {}}, "Kilos: Near | 1: 4 | 2: 6/Kilos: Far | 1: 5 | 2: 7"),
        ("Ann,Hue,tbd/Bo,Vinh,5", {"A1:C2": NO_HEADER}, "Ann | Hue | tbd/Bo | Vinh | 5"),
        ("Ann,5", {"A1:B1": NO_HEADER | {"columns": [{"header": "Who"}, {"header": "Fee"}]}}, "Who: Ann | Fee: 5"),
        ("Who,Fee/Ann,5", {"A2:B2": NO_HEADER}, "Who: Ann | Fee: 5"),
        ("Column1,Column2/Who,Fee/Ann,5", {"A1:B3": {}}, "Who: Ann | Fee: 5"),
        (
            "In,,Out/Who,Fee,Item,Cost/Ann,5,Tea,1/,,Gas,2",
            {"A2:B3": {}, "C2:D4": {}},
            "[In]/Who: Ann | Fee: 5/[Out]/Item: Tea | Cost: 1/Item: Gas | Cost: 2",
        ),
        (
            "Who,Town/Ann,Hue/Rooms/Room,Use/Blue,Talks",
            {"A1:B2": {"name": "Staff"}, "A4:B5": {}},
            "[Staff]/Who: Ann | Town: Hue/[Rooms]/Room: Blue | Use: Talks",
        ),
        (
            "Who,Fee,,Summary/Ann,5,,Sum,Count/Bo,6,,11,2//Tax rate,20",
            {"A1:B3": {}},
            "Who: Ann | Fee: 5/Who: Bo | Fee: 6/[Summary]/Sum: 11 | Count: 2/[]/Tax rate | 20",
        ),
        ("Who,Fee,Note/Ann,5,late/Bo,6", {"A1:B2": {}}, "Who: Ann | Fee: 5 | Note: late/Who: Bo | Fee: 6"),
        (
            ",2023,,2024/Who,a,b,c,d/Ann,1,2,3,4",
            {"A2:E3": {}},
            "Who: Ann | 2023 a: 1 | 2023 b: 2 | 2024 c: 3 | 2024 d: 4",
        ),
        ("Budget//,Income/,Who,Fee/,Ann,5", {"B4:C5": {}}, "[Budget]/Income/Who: Ann | Fee: 5"),
    ],
)
def test_an_excel_table_says_where_its_header_is(cells, tables, expected):
    assert text_of(xlsx(cells, tables)) == expected


def test_a_pivot_table_s_rows_have_their_groups_and_its_filter():
    assert text_of(pivot(COMPACT_CELLS, COMPACT)).split("/")[:5] == [
        "Year: 2024",
        "Region: East | Sum of Sales: 9",
        "Region: East | Shop: Elm | Sum of Sales: 9",
        "Region: North | Sum of Sales: 35",
        "Region: North | Shop: Ash | Sum of Sales: 10",
    ]


def test_a_hidden_column_of_a_pivot_table_stays_hidden():
    assert "East" not in text_of(pivot(COMPACT_CELLS, COMPACT, hidden_columns=[0]))


CROSSED = "Sum of Sales,,Year,Half/,,2023,,2024/Region,Shop,H1,H2,H1/North,Ash,1,2,3/,Bay,4,5,6"
BAY = "Region: North | Shop: Bay | 2023 H1: 4 | 2023 H2: 5 | 2024 H1: 6"


def test_a_pivot_table_s_levels_of_columns_are_joined_without_the_names_of_their_fields():
    location = '<location ref="A1:E5" firstHeaderRow="1" firstDataRow="3" firstDataCol="2"/>'
    text = text_of(pivot(CROSSED, f'{location}<dataFields><dataField name="Sum of Sales"/></dataFields>'))
    assert text.startswith("[Sum of Sales]/Region: North | Shop: Ash") and text.endswith(BAY)


def test_the_pivot_table_of_an_xls_file(monkeypatch):
    book = xlwt.Workbook()
    sheet = book.add_sheet("S")
    for row, cells in enumerate(grid(CROSSED)):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    view = struct.pack("<HH7H30x", 0xB0, 44, 0, 4, 0, 4, 1, 3, 2)
    monkeypatch.setattr(type(sheet), "_Worksheet__panes_rec", lambda _: view)
    assert text_of(saved(book), "a.xls").endswith(BAY)


def test_the_pivot_table_and_the_named_range_of_an_ods_file():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = [*grid("Town,Hue//" + CROSSED + "//Plant,Soil/Fern,Peat")]
    cells = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in rows)
    fields = "".join(
        f'<table:data-pilot-field table:orientation="{side}"/>'
        for side in ("page", "row", "row", "column", "column", "data")
    )
    body = f"""<table:table table:name="S">{cells}</table:table>
        <table:database-ranges><table:database-range table:name="Table1" table:target-range-address="S.A9:S.B10"/>
        </table:database-ranges><table:data-pilot-tables><table:data-pilot-table table:show-filter-button="false"
        table:target-range-address="S.A1:S.E7">{fields}</table:data-pilot-table></table:data-pilot-tables>"""
    content = f"<d {SPACES}><office:body><office:spreadsheet>{body}</office:spreadsheet></office:body></d>"
    text = text_of(zipped({"content.xml": content}), "a.ods")
    assert text.startswith("Town: Hue/Region: North") and text.endswith(f"{BAY}/Plant: Fern | Soil: Peat")


@pytest.mark.parametrize("filters", ["Year,(All)", "Year,2024/Town,Hue", "Town,Hue"])
def test_the_filters_of_a_pivot_table_that_was_saved_as_csv_are_not_its_header(filters):
    content = f"{filters}//Row Labels,Sum of Sales/North,110/South,330".replace("/", "\n").encode()
    assert text_of(content, "a.csv").endswith("Row Labels: South | Sum of Sales: 330")


def test_a_figure_in_a_merged_cell_is_given_once():
    content = xlsx("Who,Fee,,Tax/Ann,5,,1//Bo,6,,2", merges=["B1:C1", "A2:A3", "B2:C3", "D2:D3", "B4:C4"])
    assert text_of(content) == "Who: Ann | Fee: 5 | Tax: 1/Who: Bo | Fee: 6 | Tax: 2"


CORNERS = st.lists(st.integers(0, 7), min_size=4, max_size=4)


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.lists(st.integers(0, 2), min_size=36, max_size=36), st.lists(st.tuples(CORNERS, st.integers(0, 2)), max_size=3)
)
def test_no_cell_is_lost_wherever_the_tables_are_said_to_be(kinds, places):
    cells = [["", f"w{at}x", f"{at + 100}"][kind] for at, kind in enumerate(kinds)]
    rows = [cells[at : at + 6] for at in range(0, 36, 6)]
    sheet = Sheet("S", rows=rows)
    for (top, height, left, width), kind in places:
        area = range(top, top + height + 1), range(left, left + width + 1)
        sheet.tables.append(StatedTable(*area, min(kind, 1), pivot=Pivot(left + 1, top, 1) if kind == 2 else None))
    found = str([(table, list(table.lines(rows))) for table in sheet_tables(sheet, rows)])
    assert [cell for cell in cells if cell not in found] == []


def test_an_xlsb_file_is_read_as_it_is_shown():
    rows = [["Item", "Price", "Cost", "From"], ["Desk", (1200, 1), 83, (45717, 2)], ["Old", 1, 1], ["Lamp", (25, 3)]]
    reading = read("a.xlsb", xlsb(rows, hidden_rows=[2], hidden_columns=[2]))
    assert [piece.text for piece in reading.pieces] == ["Item: Desk | Price: $1,200 | From: 2025-03-01\nItem: Lamp"]
    assert all(said in reading.warning for said in ("rows were left out (3)", "columns were left out (C)", "Struck"))


def test_an_xlsb_file_s_tables_merges_and_filters():
    assert text_of(xlsb(grid("Plant,Soil/Fern,Peat"), table=(0, 1, 0, 1, 1, 0)), "a.xlsb") == "Plant: Fern | Soil: Peat"
    after = record(161, "IIII", 0, 2, 0, 1) + record(163, "IH", 0, 0) + record(176, "IIII", 1, 2, 0, 0)
    content = xlsb(grid("Town,Fee/Hue,5/,6"), hidden_rows=[2], after=after)
    assert text_of(content, "a.xlsb") == "Town: Hue | Fee: 5/Town: Hue | Fee: 6"


def test_an_xlsb_file_that_is_cut_short_or_too_wide_is_refused():
    archive = zipfile.ZipFile(io.BytesIO(xlsb(grid("Town,Fee/Hue,5"))))
    parts, name = {name: archive.read(name) for name in archive.namelist()}, "xl/worksheets/sheet1.bin"
    with pytest.raises(InputError, match="corrupt"):
        read("a.xlsb", zipped(parts | {name: parts[name][:-20]}))
    far = record(0, "I13x", 2**20 - 1) + record(5, "IId", 2**14 - 1, 0, 1)
    with pytest.raises(TooLarge, match="XFD1048576"):
        read("a.xlsb", zipped(parts | {name: parts[name].replace(record(146), far + record(146))}))


def test_a_sheet_of_notes_has_no_header():
    assert text_of(xlsx("Exported from Ledger/Ask Ann first")) == "Exported from Ledger/Ask Ann first"
    assert text_of(xlsx("Town/Hue")) == "Town: Hue"
