"""Sheets that are laid out for people become plain rows, which add up to the right sum."""

from pathlib import Path

import duckdb
import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from deskhand.core.user import OPERATOR
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.sql.loading import pipeline, splitting
from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.sources import files
from tests.readers import excel
from tests.tools.sql.test_loading import read
from tests.tools.sql.test_toolset import call
from tests.tools.sql.workbooks import FORMATS, WORKBOOKS, Money, grid, save

pytestmark = pytest.mark.anyio

BY_REGION = "Region,Shop,Sales/East,Elm,9/North,Ash,10/North,Bay,25"
BY_SECTION = "Shop,Sales,section/Elm,9,East/Ash,10,North/Bay,25,North"
REPORTS = {
    "Region,Shop,Sales/East,Elm,9/East Total,,9/North,Ash,10/North,Bay,25/North Total,,35/Grand Total,,44": BY_REGION,
    "Region,Shop,Sales/East,Elm,9/East,Total,9/North,Ash,10/North,Bay,25/North,Total,35": BY_REGION,
    "Region,Shop,Sales/East,Elm,9/,Cộng,9/North,Ash,10/,Bay,25/,Cộng,35/TỔNG CỘNG,,44": BY_REGION,
    "Region,Shop,Sales/合 计,,44/East,小计,9/East,Elm,9/North,小计,35/North,Ash,10/North,Bay,25": BY_REGION,
    "Region,Shop,Sales/East,Elm,9/,,9/North,Ash,10/North,Bay,25/,,35/,,44": BY_REGION,
    "Region,Shop,Sales/East,,9/East,Elm,9/North,,35/North,Ash,10/North,Bay,25": BY_REGION,
    "Region,Shop,Sales/East,,9/,Elm,9/North,,35/,Ash,10/,Bay,25/Total,,44": BY_REGION,
    "Region,Shop,Sales/East,,/,Elm,9/North,,/,Ash,10/,Bay,25": BY_REGION,
    "Region,Shop,Sales/East,Elm,9/East Total,,/North,Ash,10/North,Bay,25/North Total,,/Total,,": BY_REGION,
    f"{BY_REGION}/Total,,44/Average,,14.67": BY_REGION,
    f"{BY_REGION}/Cả nước,,44": BY_REGION,
    "Shop,Sales/East,/Elm,9/North,/Ash,10/Bay,25": BY_SECTION,
    "Shop,Sales/East/Elm,9/Subtotal,9//North/Ash,10/Bay,25/Subtotal,35//Total,44": BY_SECTION,
    "Shop,Sales/East,9/Elm,9/North,35/Ash,10/Bay,25/Grand Total,44": BY_SECTION,
    "Shop,Sales/Elm,9/Total East,9/Ash,10/Bay,25/Total North,35/Total,44": BY_SECTION,
    "Shop,Sales/Elm,9/Subtotal East,9/Ash,10/Bay,25/Subtotal North,35/Total,44": BY_SECTION,
    "Region,Shop,Sales/Asia,,44/East,Elm,9/North,Ash,10/North,Bay,25": (
        "Region,Shop,Sales,section/East,Elm,9,Asia/North,Ash,10,Asia/North,Bay,25,Asia"
    ),
    "Shop,Sales/Elm,9/East合计,9/Ash,10/Bay,25/North合计,35/总计,44": BY_SECTION,
    "STT,Tên,Tiền/I,Miền Bắc,35/1,Huế,10/2,Vinh,25/II,Miền Nam,9/1,Cà Mau,9/,Tổng cộng,44": (
        "STT,Tên,Tiền,section/1,Huế,10,Miền Bắc/2,Vinh,25,Miền Bắc/1,Cà Mau,9,Miền Nam"
    ),
    "项目,金额/一、华北,35/北京,10/天津,25/二、华东,9/上海,9": (
        "项目,金额,section/北京,10,一、华北/天津,25,一、华北/上海,9,二、华东"
    ),
    "Item,Cost/2023,/Fuel,/Gas,3/Oil,4/Food,/Tea,5/2024,/Fuel,/Gas,6/Oil,8": (
        "Item,Cost,section,subsection/Gas,3,2023,Fuel/Oil,4,2023,Fuel/Tea,5,2023,Food/Gas,6,2024,Fuel/Oil,8,2024,Fuel"
    ),
    "Row,Sum/Asia,47/Laos,35/Pakse,10/Xai,25/Iraq,12/Basra,12/Europe,9/Peru,9/Lima,9/Grand Total,56": (
        "Row,Sum,section,subsection/Pakse,10,Asia,Laos/Xai,25,Asia,Laos/Basra,12,Asia,Iraq/Lima,9,Europe,Peru"
    ),
    "Firm,Sales/Shell,50/Total,70/Total Energies,9/BP,30/Total,159": (
        "Firm,Sales/Shell,50/Total,70/Total Energies,9/BP,30"
    ),
    "Item,Year,Cost/Fuel,2024,90/of which gas,2024,30/Food,2024,50/Total,2024,140": (
        "Item,Year,Cost,Cost_of_which/Fuel,2024,90,/of which gas,2024,,30/Food,2024,50,"
    ),
    "项目,金额/燃料,90/其中：天然气,30/食品,50": "项目,金额,金额_of_which/燃料,90,/其中：天然气,,30/食品,50,",
    "Mục,Số người/Tổng số,100/Trong đó: Nam,60/Nữ,40": "Mục,Số người/Trong đó: Nam,60/Nữ,40",
    "Report/Shop,Sales/Elm,9/Ash,10/Page 1 of 2//Report/Shop,Sales/Bay,25/Page 2 of 2": (
        "Shop,Sales/Elm,9/Ash,10/Bay,25"
    ),
}
ONLY_DATA = [
    "Firm,Sales/Shell,50/Total,50/BP,30",
    "No,Firm,Sales/1,Shell,50/2,BP,30/3,Total,70",
    "Firm,Sites,Sales/Shell,1,50/BP,1,30/Total,2,70",
    "Firm,Country,Sales/Shell,UK,50/BP,UK,30/Total,,70/Eni,Italy,5",
    "Firm,Country,Sales/Shell,UK,50/Total,France,50",
    "Product,Sold/Colgate,5/Colgate Total,5/Crest,7",
    "Tên,Doanh thu/Vinamilk,40/Tổng công ty Điện lực,40/Cộng Cà Phê,15",
    "指标,金额/资产合计,90/负债合计,40/净利润,7",
    "Firm,Sales/Shell,5/Eni,/BP,7/Esso,3/Agip,/Aral,4",
    "Firm,Sales/Eni,/Agip,/Shell,5/BP,7/Aral,/Esso,3/Avia,4",
    "Firm,Sales/Shell,5/Total,/BP,7",
    "Firm,Sales/Shell,200/BP,150/Total,356/Eni,40",
    "Firm,Sales/Shell,200/BP,150/Total Energies,370",
    "Firm,Sites/Shell,1/BP,1/Total Energies,2/Eni,4",
    "Day,Orders/Mon,2/Tue,1/Wed,1/Thu,2/Fri,1/Sat,1",
    "Rating,Votes/Good,10/Average,10/Poor,3",
    "Item,Kind,Count/Pen,ink,1/Cup,,1/Mug,clay,1/Jar,,1/Pot,clay,1",
]


def rows_of(path):
    table, values = read(path)
    assert not table.problem
    rows = [["" if value is None else value for value in row] for row in zip(*values.values(), strict=True)]
    return table, [list(values), *rows]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("report", REPORTS)
def test_totals_and_group_rows_are_left_out_and_groups_become_columns(report, kind):
    table, rows = rows_of(save(f"report.{kind}", grid(report)))
    assert rows == grid(REPORTS[report])
    assert not [warning for warning in table.warnings if "total" in warning]


@pytest.mark.parametrize(
    "report",
    [
        "Item,Note,Cost/Rent,monthly,200/Power,monthly,100/Water,monthly,50/*Total,monthly,351",
        "Item,Cost/Rent,200/Power,150/*Total,351/Tax,35",
        "Item,Cost/Rent,200/Power,#REF!/Water,50/*Total,350",
        "Item,Cost,Currency/Desk,n/a,USD/Lamp,9000,VND/Pen,5,USD/Mug,500,VND/*Total,155,USD/*Total,9500,VND",
        "Item,Cost/Rent,2/Power,3/Water,4/*Total,10",
        "Team,People/Sales,2/Legal,3/*Total,6",
        "Phòng,Số người/Kho,4/Bán hàng,3/*Cộng,6",
        "Item,Cost/Rent,1234/Power,2345/*Total,3600",
        "Item,Cost/Rent,10.5/Power,20.25/*Total,31.75",
        "Item,Month,Cost/Rent,May,200/Power,June,150/*Total costs,both,349",
        "Item,Share/*Total,100/Rent,33/Power,33/Water,33",
        "Mục,Ghi chú,Tiền/Thuê,tháng,200000/Điện,tháng,150000/*Tổng chi phí,tháng,351000",
        "Mục,Tiền/Thuê,200/Điện,150/*Cộng,351",
        "项目,备注,金额/房租,每月,200/电费,每月,150/*费用合计,每月,351",
        "Region,Shop,Sales/East,Elm,9/East,Oak,7/*East,Total,17/North,Ash,10/North,Bay,25/*North,Total,35",
        "Shop,Sales/Elm,90/Oak,70/*Total East,161/Ash,100/Bay,250/*Total North,349/*Total,510",
        "Item,Cost,Currency/Desk,150,USD/Lamp,9000,VND/Pen,5,USD/*Total,156,USD/*Total,9000,VND",
        "Item,Cost/Desk,$150/Lamp,9000 ₫/Pen,$5/Mug,500 ₫/*Total,$156/*Total,9500 ₫",
        "Region,Sales/East,90/North,100/East,70/North,250/*East Total,161/*North Total,350/*Total,510",
    ],
)
def test_a_total_that_is_a_little_off_is_left_out_and_named(report):
    """The totals are marked with a star."""
    table, rows = rows_of(save("report.csv", grid(report.replace("*", ""))))
    assert [row[0] for row in rows] == [row[0] for row in grid(report) if not row[0].startswith("*")]
    assert "differs from the sum of its rows" in table.warnings[0]


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.lists(st.lists(st.floats(20, 5000), min_size=2, max_size=4), min_size=2, max_size=3),
    st.sampled_from(["{} Total", "Subtotal", "Tổng {}", "{}小计", "Total", "{}"]),
)
def test_a_report_whose_figures_were_each_rounded_gives_back_its_rows(groups, label):
    assume(label != "{}" or min(map(sum, groups)) > 200)  # With no label, small figures could agree by chance.
    report, data = [], []
    for name, amounts in zip(["East", "North", "South"], groups, strict=False):
        rows = [[name, f"Shop {len(data) + at}", round(amount)] for at, amount in enumerate(amounts)]
        report, data = [*report, *rows, [label.format(name), "", round(sum(amounts))]], data + rows
    header, total = ["Region", "Shop", "Sales"], ["Total", "", round(sum(map(sum, groups)))]
    assert rows_of(save("report.csv", [header, *report, total]))[1] == [header, *data], report


def test_a_row_that_may_be_a_firm_is_not_dropped_in_silence():
    table, rows = rows_of(save("firms.csv", grid("Firm,Country,Sales/Shell,UK,50/BP,UK,30/Total,France,80")))
    assert len(rows) == 3 and "perhaps a row of data: firms.csv, line 4" in table.warnings[0]


@pytest.mark.parametrize("data", ONLY_DATA)
def test_rows_that_only_look_like_totals_or_groups_are_kept(data):
    assert rows_of(save("data.csv", grid(data)))[1] == grid(data)


@pytest.mark.slow
@settings(max_examples=25)
@given(
    st.lists(st.lists(st.integers(1, 10**6), min_size=1, max_size=4), min_size=2, max_size=4),
    st.sampled_from(["{} Total", "Subtotal", "Tổng {}", "{}小计", "Total"]),
    st.booleans(),
    st.sampled_from([None, "Grand Total", "Tổng cộng", "总计"]),
)
def test_any_grouped_report_gives_back_its_rows(groups, label, totals_lead, grand_label):
    report, data = [], []
    for name, amounts in zip(["East", "North", "South", "West"], groups, strict=False):
        rows = [[name, f"Shop {len(data) + at}", amount] for at, amount in enumerate(amounts)]
        total = [[label.format(name), "", sum(amounts)]]
        report += total + rows if totals_lead else rows + total
        data += rows
    report += [[grand_label, "", sum(map(sum, groups))]] if grand_label else []
    header = ["Region", "Shop", "Sales"]
    assert rows_of(save("report.csv", [header, *report]))[1] == [header, *data]


@pytest.mark.parametrize("kind", FORMATS)
async def test_the_model_is_told_what_was_left_out(opened, kind):
    sql = opened(save(f"sales.{kind}", grid("Shop,Sales/East,/Elm,9/Subtotal,9/North,/Ash,10/Bay,25/Subtotal,36")))
    result = await call(sql, "run_sql", sql="SELECT sum(Sales) FROM sales")
    assert result.evidence[0].text.endswith("| 44 |") and "differs from the sum of its rows" in result.evidence[0].text
    for told in (result.note, await sql.instructions(ToolContext(OPERATOR))):
        assert "Left out as totals" in told and " 4, 8." in told and "group rows" in told and " 2, 5." in told


@pytest.mark.parametrize("kind", FORMATS)
async def test_tables_on_one_sheet_stay_apart(opened, kind):
    stacked = "Revenue/Region,Q1/North,100/South,200//Chi phí/Region,Q1/North,60/South,90///Staff,Age,Pay/An,30,7"
    sql = opened(save(f"plan.{kind}", grid(stacked)), tables=["plan"])
    first = await sql.query("SELECT sum(Q1) FROM plan")
    assert first.values == [[300]] and "titled 'Revenue'" in first.warnings[0] and "plan_3" in first.warnings[0]
    assert (await sql.query("SELECT sum(Q1) FROM plan_chi_phí")).values == [[150]]
    assert (await sql.query("FROM plan_3")).values == [["An", 30, 7]]


@pytest.mark.parametrize(
    "text",
    [
        "Region,Q1/North,100/South,200//Region,Q1/North,60/South,90",
        "Region,Q1/North,100/South,200/Total,300/Region,Q1/North,60/South,90/Total,150",
        "收入/地区,Q1/北京,100/上海,200/成本/地区,Q1/北京,60/上海,90",
        "Region,Q1/North,100/South,200/Costs/Region,Q2/North,60/South,90",
        "Region,Q1,,Region,Q1/North,100,,North,60/South,200,,South,90",
    ],
)
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
async def test_a_second_table_needs_no_gap_or_no_title(opened, text, kind):
    assert (await opened(save(f"plan.{kind}", grid(text))).query("SELECT sum(Q1) FROM plan")).values == [[300]]


async def test_a_long_file_is_divided_as_it_is_read_and_endless_tables_are_refused(opened, monkeypatch):
    monkeypatch.setattr(splitting, "MAX_SIDE_BY_SIDE", 3)
    report = grid("/".join(f"Year {year}/Region,Q1/North,{year}/South,1/" for year in range(3)))
    assert (await opened(save("plan.csv", report)).query("SELECT sum(Q1) FROM plan_year_2")).values == [[3]]
    monkeypatch.setattr(pipeline, "MAX_TABLES", 2)
    assert "over 2 tables" in read(Path("plan.csv"))[0].problem


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.slow
async def test_currencies_are_added_up_only_one_by_one(opened, kind):
    amounts = [Money(1200, "$"), Money(150000, "¥"), Money(900.5, "€"), Money(30, "$")]
    sql = opened(
        save(f"bills.{kind}", [["Firm", "Amount", "Items"], *([f"Firm {each.amount}", each, 1] for each in amounts)])
    )
    for query in (
        "SELECT sum(Amount) FROM bills",
        "SELECT max(Amount), any_value(Amount_currency) FROM bills",
        "WITH b AS (SELECT Amount AS Items FROM bills) SELECT avg(Items) FROM b",
        "SELECT sum(Amount) FROM bills WHERE Amount_currency = '$' OR Amount_currency = '€'",
    ):
        with pytest.raises(ToolError, match=r"several currencies.*Group by Amount_currency"):
            await sql.query(query)
    for group in ("1", "ALL", "Amount_currency"):
        grouped = await sql.query(f"SELECT Amount_currency, sum(Amount) FROM bills GROUP BY {group} ORDER BY 2")
        assert (grouped.values, grouped.warnings) == ([["€", 900.5], ["$", 1230], ["¥", 150000]], [])
    assert (await sql.query("SELECT sum(Amount) FROM bills WHERE Amount_currency = '$'")).values == [[1230]]
    assert (await sql.query("SELECT sum(Items) FROM bills")).values == [[4]]
    assert "several currencies" in (await sql.query("SELECT * FROM bills ORDER BY 2 LIMIT 1")).warnings[0]


def test_each_currency_has_its_own_decimal_mark_and_its_spellings_are_one():
    cells = ["$1,200", "120.000 ₫", "5.000 VND", "(3,50 €)", "20元", "RMB 7", "3万元", "4"]
    _, values = read(save("bills.csv", [["Firm", "Amount"], *(["Elm", cell] for cell in cells)]))
    assert values["Amount"] == [1200, 120000, 5000, -3.5, 20, 7, 3, 4]
    assert values["Amount_currency"] == ["$", "₫", "₫", "€", "CNY", "CNY", "万元", None]


async def test_one_currency_is_named_and_a_column_of_currencies_is_pointed_out(opened):
    sql = opened(
        save("bills.xlsx", [["Fee", "Paid", "Currency"], [Money(5, "€"), 7, "USD"], [Money(6, "€"), 8, "VND"]])
    )
    assert "(in €)" in await sql.instructions(ToolContext(OPERATOR))
    assert "several currencies" in (await sql.query("SELECT Paid FROM bills")).warnings[0]
    assert (await sql.query("SELECT sum(Fee) FROM bills")).values == [[11]]
    assert not (await sql.query("SELECT sum(Paid) FROM bills GROUP BY Currency")).warnings


@pytest.mark.parametrize("kind", WORKBOOKS)
@pytest.mark.parametrize("total", [44, 34], ids=["SUM", "SUBTOTAL"])
async def test_hidden_rows_and_columns_are_left_out_and_named(opened, kind, total):
    rows = grid(f"Shop,CANARY,Sales/Elm,x,9/CANARY,x,10/Bay,x,25/Total,x,{total}")
    sql = opened(save(f"sales.{kind}", rows, hidden_rows=[2], hidden_columns=[1]))
    found = await sql.query("SELECT * FROM sales")
    assert found.values == [["Elm", 9], *[[None, 10]] * (total == 44), ["Bay", 25]]
    assert found.warnings[0] == f"Hidden rows were left out: sales.{kind}, sheet Sheet, row 3."
    assert ("a row with no name" in found.warnings[-1]) == (total == 44)
    assert "hidden columns were left out: B." in found.remarks[-1]
    assert "CANARY" not in await sql.instructions(ToolContext(OPERATOR))


def test_the_subtotal_of_a_hidden_group_stands_for_it():
    _, rows = rows_of(save("sales.xlsx", grid(next(iter(REPORTS))), hidden_rows=[3, 4]))
    assert rows == grid("Region,Shop,Sales/East,Elm,9/North Total,,35")


async def test_unsaved_formulas_hidden_sheets_and_leading_zeros(opened):
    book = openpyxl.Workbook()
    for row in grid("Code,Price,Cost/7,2,=B2*2/120,3,5/Total,=SUM(B2:B3),=SUM(C2:C3)"):
        book.active.append(row)
    book.active["A2"].number_format = book.active["A3"].number_format = "0000"
    book.create_sheet("Pay").append(["CANARY"])
    book["Pay"].sheet_state = "hidden"
    book.save("sales.xlsx")
    found = await opened("sales.xlsx").query("SELECT * FROM sales")
    assert found.values == [["0007", 2, None], ["0120", 3, 5]]
    assert "no saved result" in found.warnings[0] and "C2, B4, C4" in found.warnings[0]
    assert "hidden sheets" in found.remarks[-1]


async def test_a_copy_made_by_an_earlier_reader_is_made_again(opened, monkeypatch, tmp_path):
    path = save("sales.xlsx", grid(next(iter(REPORTS))))
    with monkeypatch.context() as earlier:
        earlier.setattr(files, "FORMAT", 1)
        earlier.setattr("deskhand.tools.sql.loading.reports.flattening.find_totals", lambda *_: [])
        assert (await opened(path).query("SELECT sum(Sales) FROM sales")).values == [[132]]
    assert (await opened(path).query("SELECT sum(Sales) FROM sales")).values == [[44]]
    assert len(list(tmp_path.glob("home/**/*.duckdb"))) == 1


def loaded(content, suffix="xlsx"):
    """Return each table of a workbook as its title, its notes, and its labels and rows in the form of `grid`."""
    (path := Path(f"book.{suffix}")).write_bytes(content)
    (folder := Path("loaded")).mkdir()
    found = []
    for table in pipeline.load(path, folder, SqlOptions(source=path)):
        with duckdb.connect(folder / table.store) as db:
            rows = [[column.name for column in table.columns], *db.execute("FROM data").fetchall()]
        text = "/".join(",".join("" if cell is None else str(cell) for cell in row) for row in rows)
        found.append((table.comment, " ".join([*table.remarks, *table.warnings]), text))
    return found


@pytest.mark.slow
def test_excel_s_tables_come_before_a_summary_and_lose_their_totals_whatever_those_say():
    cells = "Tax,20/Cap,30//In,,Out/Who,1,Item,Cost/Ann,5,Tea,1/Bo,6,Gas,2/Most,6//Type below to add a row."
    assert loaded(excel.xlsx(cells, {"A5:B8": {"total_row": True}, "C5:D7": {}})) == [
        ("In", "Left out as totals: book.xlsx, sheet S, row 8.", "Who,1/Ann,5/Bo,6"),
        ("Out", "", "Item,Cost/Tea,1/Gas,2"),
        ("", "", "column 1,column 2/Tax,20/Cap,30"),
    ]


def test_a_table_without_a_header_keeps_its_first_row():
    [(_, _, text)] = loaded(excel.xlsx("Ann,Hue/Bo,Vinh", {"A1:B2": {"header_row": False}}))
    assert text == "column 1,column 2/Ann,Hue/Bo,Vinh"


def test_a_pivot_table_says_which_of_its_rows_are_totals():
    [(_, notes, text)] = loaded(excel.pivot(excel.COMPACT_CELLS, excel.COMPACT))
    assert text == "Region,Shop,Sum of Sales/East,Elm,9/North,Ash,10/North,Total,25/West,,4"
    assert "row 4, 6, 10." in notes and "filters are: Year: 2024" in notes


def test_a_pivot_table_that_gives_only_its_place_loses_its_totals_by_their_shape():
    cells = "Shop,Year,Sum/Elm,,9/,2023,4/,2024,5/Ash,2023,1/,2024,2/Ash Result,,3/Bay,,7/Total Result,,19"
    [(_, _, text)] = loaded(excel.pivot(cells, '<location ref="A1:C9" firstDataRow="1" firstDataCol="2"/>'))
    assert text == "Shop,Year,Sum/Elm,2023,4/Elm,2024,5/Ash,2023,1/Ash,2024,2/Bay,,7"


def test_the_filter_of_a_pivot_table_that_was_pasted_as_values_is_its_title():
    [(title, _, text)] = loaded(excel.xlsx("Year,2024//Row Labels,Sum of Sales/North,11/South,33/Grand Total,44"))
    assert (title, text) == ("Year 2024", "Row Labels,Sum of Sales/North,11/South,33")


def test_a_record_whose_cells_are_merged_down_is_one_row():
    [(_, _, text)] = loaded(excel.xlsx("Who,Fee/Ann,5//Bo,6", merges=["A2:A3", "B2:B3"]))
    assert text == "Who,Fee/Ann,5/Bo,6"


def test_an_xlsb_file():
    rows = [["Item", "Price", "From"], ["Desk", (1200, 1), (45717, 2)], ["Lamp", (25, 1), (45718, 2)], ["Most", 1200]]
    [(_, _, text)] = loaded(excel.xlsb(rows, table=(0, 3, 0, 2, 1, 1)), "xlsb")
    assert text == "Item,Price,From/Desk,1200.0,2025-03-01/Lamp,25.0,2025-03-02"
