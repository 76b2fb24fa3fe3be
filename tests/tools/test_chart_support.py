"""A chart shows only what its sources hold."""

import json
from contextlib import nullcontext
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.evidence import Evidence
from deskhand.core.user import OPERATOR
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.charts import Charts, DrawChart
from deskhand.tools.charts.verification import verify
from deskhand.tools.python import Python
from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.queries.rows import Rows
from deskhand.tools.sql.toolset import Sql
from tests.conftest import write


def rows(columns, *values, sql="SELECT * FROM t", cut=False):
    return Rows(columns.split(), values, cut).evidence(sql)


def printed(text, code="print(work())"):
    return Evidence(kind="python", request=code, text=text)


SALES = rows("product revenue units", ("kettle", 31234, 12), ("toaster", 46812, 9), ("kettle pro", 420, 1))
MONTHS = rows("month total", ("2024-01-01", 150), ("2024-02-01", 270), ("2024-04-01", 380))
YEARS = rows("city year sold", ("Huế", 2023, 110), ("Huế", 2024, 230), ("北京", 2023, 340), ("北京", 2024, 450))
TWO = ["kettle", "toaster"]


def fault(evidence, labels, series, title="", conversation=""):
    evidence = evidence if isinstance(evidence, list) else [evidence]
    chart = DrawChart(kind="line", title=title, labels=labels, series=series)
    try:
        verify(chart, ToolContext(OPERATOR, evidence=evidence, conversation=conversation))
    except ToolError as error:
        return str(error)
    return ""


@pytest.mark.parametrize(
    ("evidence", "labels", "series"),
    [
        (SALES, ["Toasters", "Kettle"], [46812, 31234]),
        (SALES, TWO, {"Revenue": [31200, 46800], "Units": [12, 9]}),
        (SALES, [*TWO, "kettle pro"], {"Revenue (thousands)": [31.2, 46.8, 0.4]}),
        (SALES, TWO, [3.12, 4.68]),
        (SALES, [*TWO, "kettle pro"], {"Share": [39.8, 59.7, 0.5]}),
        (MONTHS, ["Jan", "February 2024", "Mar", "2024-04"], [150, 270, None, 380]),
        (MONTHS, ["Tháng 1", "2024年2月", "Q2"], [150, 270, 380]),
        (rows("quarter n", (1, 50), (2, 70), sql="SELECT * FROM t WHERE y = 2024"), ["Q1 2024", "Q2 2024"], [50, 70]),
        (YEARS, ["Hue", "北京"], {"2023": [110, 340], "2024": [230, 450]}),
        (YEARS, [2023, 2024], {"Huế": [110, 230], "北京": [340, 450]}),
        (YEARS, ["Huế 2023", "Huế 2024"], [110, 230]),
        (rows("income cost", (900, -700)), ["Income", "Cost"], [900, -700]),
        (rows("sum", (42,), sql="SELECT sum(a) FROM t WHERE city = 'Huế'"), ["Huế"], [42]),
        (
            rows("a n", (None, 1), ("b", 2), sql="SELECT a, count(*) FROM t GROUP BY 1 LIMIT 2"),
            ["Unknown", "b"],
            [1, 2],
        ),
        (rows("a rate", ("x", 0.125), ("y", 0.3)), ["x", "y"], [12.5, 30]),
    ],
)
def test_true_values_may_be_rounded_rescaled_and_relabelled(evidence, labels, series):
    assert fault(evidence, labels, series) == ""


@pytest.mark.parametrize(
    ("evidence", "labels", "series", "message"),
    [
        (SALES, TWO, [31234, 99900], "“toaster” has 46812, 9 in the results, not 99,900"),
        (SALES, TWO, [46812, 31234], "“kettle” has 31234"),
        (SALES, TWO, [420, 46812], "“kettle” has 31234"),
        (SALES, TWO, [31234, 46.812], "not 46.812"),
        (SALES, TWO, [30000, 50000], "not 30,000"),
        (SALES, TWO, [31234, -46812], "not -46,812"),
        (SALES, TWO, [31234, 9], "mixes values"),
        (SALES, TWO, {"revenue": [12, 9]}, "not 12"),
        (SALES, ["kettle", "blender"], [31234, 46812], "No result has a value for “blender”"),
        (SALES, ["kettle", "toaster deluxe"], [31234, 46812], "toaster deluxe"),
        (SALES, ["kettle", "blender"], [31234, None], "blender"),
        (MONTHS, ["Jan", "Feb"], [270, 150], "“Jan” has 150"),
        (MONTHS, ["Jan 2025"], [150], "Jan 2025"),
        (MONTHS, ["Jan", "Mar"], [150, 0], "null"),
        (YEARS, ["Huế", "北京"], {"2024": [110, 340], "2023": [230, 450]}, "not 110"),
        ([], TWO, [1, 2], "No result"),
        (rows("a n", ("x", 999), sql="SELECT 'x' AS a, 999 AS n"), ["x"], [999], "999 was typed"),
        (printed("x 3\ny 4", "print('x', 3)\nprint('y', 4)"), ["x", "y"], [3, 4], "3 was typed"),
    ],
)
def test_an_invented_or_misplaced_value_is_named(evidence, labels, series, message):
    assert message in fault(evidence, labels, series)


@pytest.mark.parametrize(
    "text",
    [
        "kettle 31200\ntoaster 46800",
        "Totals\n- kettle: $31,200.00\n- toaster: $46,800.00",
        "kettle 31200 12\ntoaster 46800 9",
        "kettle 31200 units, 12 left\ntoaster 46800 units, 9 left",
        "kettle: units 12, revenue 31200\ntoaster: units 9, revenue 46800",
        "kettle=31200, toaster=46800",
        "{'kettle': 31200, 'toaster': Decimal('46800')}",
        "[('kettle', 31200), ('toaster', 46800)]",
        "('kettle', 31200)\n('toaster', 46800)",
        "['kettle', 'toaster']\n[31200, 46800]",
        "Totals: {'kettle': 31200, 'toaster': 46800}",
        json.dumps({"rows": [{"name": "kettle", "sold": 31200}, {"name": "toaster", "sold": 46800}]}, indent=1),
        json.dumps({"kettle": {"sold": 31200}, "toaster": {"sold": 46800}}),
        json.dumps({"name": TWO, "sold": [31200, 46800]}),
        "We sold 31,200 kettles and 46,800 toasters.",
        "Doanh thu kettle là 31.200 đồng, toaster là 46.800 đồng.",
        "kettle售出31200台，toaster售出46800台。",
        "| Item | Sold |\n|---|---|\n| kettle | 31,200 USD |\n| toaster | 46,800 USD |",
    ],
)
def test_each_way_of_writing_a_result_ties_values_to_their_labels(text):
    assert fault(printed(text), TWO, [31200, 46800]) == ""
    assert "not 46,800" in fault(printed(text), TWO, [46800, 31200])


def test_a_label_is_named_by_its_row_or_its_query_and_not_by_the_question():
    years = [rows("total", (n,), sql=f"SELECT sum(a) FROM t WHERE y = {y}") for y, n in ((2023, 500), (2024, 700))]
    assert fault(years, [2023, 2024], [500, 700], conversation="Compare 2023 with 2024") == ""
    assert "not 700" in fault(years, [2023, 2024], [700, 500], conversation="Compare 2023 with 2024")
    assert "North East" in fault(rows("c n", ("North", 500)), ["North East"], [500], conversation="The north east?")


def test_the_user_s_own_figures_may_be_charted_but_do_not_replace_a_result_s():
    assert fault([], ["rent", "food"], [700, 250], conversation="Chart this: rent 700, food 250") == ""
    assert fault(SALES, TWO, {"Target": [40000, 50000]}, conversation="Targets: kettle 40000; toaster 50000") == ""
    assert "not 99,900" in fault(SALES, TWO, [31234, 99900], conversation="Did toasters make 99900?")
    growth = printed("Year 0: 1000\nYear 1: 1050", "total = 1000\ngrow(total)")
    assert fault(growth, ["Year 0", "Year 1"], [1000, 1050], conversation="Grow 1,000 by 5%") == ""
    assert "1,000 was typed" in fault(growth, ["Year 0", "Year 1"], [1000, 1050])


@pytest.mark.parametrize(
    ("title", "true"),
    [("Top 2 in 2024 (in 1,000 USD)", True), ("Toasters lead with 46.8k", True), ("Up 37%", False), ("2019", False)],
)
def test_a_figure_in_the_title_needs_a_source(title, true):
    sales = SALES.model_copy(update={"request": "SELECT * FROM t WHERE year = 2024"})
    assert ("title" not in fault(sales, TWO, [31.2, 46.8], title)) == true


TABLES = st.dictionaries(st.text("abcdé北|\\", min_size=1, max_size=6), st.integers(-(10**9), 10**9), min_size=2)


@given(TABLES, st.randoms())
def test_a_result_s_rows_pass_in_any_order_and_fail_with_a_value_changed(table, random):
    evidence, points = rows("label_ value_", *table.items()), list(table.items())
    random.shuffle(points)
    labels, values = map(list, zip(*points, strict=True))
    assert fault(evidence, labels, values) == ""
    values[0] = 10 * (abs(values[0]) + 10**9) + 1
    values[1] += 1 if values[1] % 10 != 9 else 2
    assert "is not shown" in fault(evidence, labels, values)


@given(st.text("[]{}(),:'\"|-\n 1.a%", max_size=60))
def test_no_result_breaks_the_check(text):
    assert "is not shown" in fault(printed(text, text), ["zebra"], [7])


async def by_reference(*evidence, **arguments):
    context = ToolContext(OPERATOR, evidence=evidence, results=evidence)
    [tool] = await Charts().tools(context)
    [chart] = (await tool.run({"kind": "bar", **arguments}, context)).charts
    return ElementTree.fromstring(chart.svg).findtext("{*}desc")


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("evidence", "arguments", "drawn"),
    [
        (
            [SALES, MONTHS],
            {"evidence": 1, "label_column": "Product", "value_columns": "units", "labels": None},
            "kettle, units: 12; toaster, units: 9; kettle pro, units: 1",
        ),
        ([SALES, rows("year n", (2023, 5), (2024, None), (2025, 1.25))], {}, "2023, n: 5; 2025, n: 1.25"),
        (
            [YEARS],
            {"label_column": "year", "series_column": "city"},
            "2023, Huế: 110; 2024, Huế: 230; 2023, 北京: 340; 2024, 北京: 450",
        ),
        ([rows("income cost", (900, 700))], {}, "income: 900; cost: 700"),
        ([printed("a: 1,500\nb: 2")], {}, "a: 1,500; b: 2"),
    ],
)
async def test_a_chart_is_drawn_from_a_result_by_reference(evidence, arguments, drawn):
    assert await by_reference(*evidence, **arguments) == drawn


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("evidence", "arguments", "message"),
    [
        (SALES, {"evidence": 3}, "no evidence 3"),
        (SALES, {"label_column": "name"}, "Its columns are: product, revenue, units"),
        (SALES, {"value_columns": ["product"]}, "not a plain number"),
        (SALES, {"title": "Up 37%"}, "says 37%"),
        (rows("a n"), {}, "no rows"),
        (rows("a n", ("x", 1), cut=True), {}, "cut short"),
        (SALES.clipped(90), {}, "cut short"),
        (rows("a n", ("x", 999), sql="SELECT * FROM (VALUES ('x', 999)) t(a, n)"), {}, "999 was typed"),
    ],
)
async def test_a_reference_that_cannot_be_drawn_says_why(evidence, arguments, message):
    with pytest.raises(ToolError, match=message):
        await by_reference(MONTHS, evidence, **arguments)


@pytest.mark.anyio
@pytest.mark.slow
async def test_a_program_may_chart_what_it_computes_but_not_what_it_makes_up(tmp_path):
    sql = Sql(SqlOptions(source=str(write(tmp_path / "s.csv", "name,sold\nkettle,312\ntoaster,468\n"))), tmp_path)
    context = ToolContext(OPERATOR, conversation="Start from 1000.")
    [tool] = await Python(sql).tools(context)
    start = "rows = run_sql('SELECT * FROM s'); names = [r['name'] for r in rows]; sold = [r['sold'] for r in rows]\n"
    try:
        for arguments, said in {
            "'T', names, sold": "is shown",
            "'T', names, [312, 468]": "is shown",
            "'T', names, [each * 1.1 for each in sold]": "is shown",
            "'T', [0, 1, 2], [1000] + [1000 * 1.05**n for n in (1, 2)]": "is shown",
            "'T', names, [312, 999]": "not 999",
            "'T', names, [sold[0], 999]": "999 was typed",
            "'T', names, sorted(sold, reverse=True)": "not 468",
            "'T', ['kettle', 'blender'], sold": "blender",
            "'Up 37%', names, sold": "says 37%",
        }.items():
            result = await tool.run({"code": f"{start}draw_chart('bar', {arguments})"}, context)
            assert said in result.note and bool(result.charts) == (said == "is shown"), arguments
    finally:
        await sql.close()


FILINGS = [
    Evidence(kind="document", location=location, text=text)
    for location, text in {
        "ACME_2021_10K.pdf, page 9": "(in millions)\nRevenue | 2021: $79,474 | 2020: $70,372\n"
        "Net income | 2021: $7,618 | 2020: $7,120",
        "BOLT_2021_10K.pdf, page 3": "Revenues rose 19% to $44.5 billion. Net income was $5,727 million.",
    }.items()
]


@pytest.mark.parametrize(
    ("title", "labels", "name", "values", "is_shown"),
    [
        ("Net income in 2021", ["Acme", "Bolt"], "", [7618, 5727], True),
        ("2021, in billions", ["Acme", "Bolt"], "Revenue", [79.5, 44.5], True),
        ("Acme", ["2020", "2021"], "Revenue", [70372, 79474], True),
        ("Net income in 2021", ["Acme", "Bolt"], "", [5727, 7618], False),
        ("Net income in 2021", ["Acme", "Bolt"], "", [7120, 5727], False),
        ("Net income in 2021", ["Acme", "Bolt"], "", [79474, 5727], False),
        ("Acme", ["2020", "2021"], "Revenue", [79474, 70372], False),
        ("Acme", ["2020", "2021"], "Revenue", [7120, 7618], False),
    ],
)
def test_figures_of_documents_are_charted_under_their_document_row_and_column(title, labels, name, values, is_shown):
    chart = DrawChart(kind="bar", title=title, labels=labels, series=[{"name": name, "values": values}])
    with nullcontext() if is_shown else pytest.raises(ToolError):
        verify(chart, ToolContext(OPERATOR, evidence=FILINGS))
