"""Exports as people save them give the right values, or name what is in doubt."""

import re
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deskhand.core.user import OPERATOR
from deskhand.tools.base import ToolContext
from deskhand.tools.sql.loading import pipeline
from deskhand.tools.sql.options import SqlOptions


def read(path, **options):
    """Return the only table of a file, and its values by column."""
    with TemporaryDirectory() as folder:
        [table] = pipeline.load(path, Path(folder), SqlOptions(source=path, **options))
        if table.problem:
            return table, {}
        with duckdb.connect(Path(folder, table.store)) as db:
            rows = db.execute("FROM data").fetchall()
    return table, {column.name: [row[at] for row in rows] for at, column in enumerate(table.columns)}


def export(text, **options):
    Path("export.csv").write_bytes(text.encode())
    return read(Path("export.csv"), **options)


def columns(cells, **options):
    """Load several columns at once, each given as its cells joined by `|`."""
    lists = [each.split("|") for each in cells]
    rows = [[f"c{at}" for at in range(len(lists))]]
    rows += [[each[at] if at < len(each) else "" for each in lists] for at in range(max(map(len, lists)))]
    table, values = export("".join(";".join(["name", *row]) + "\n" for row in rows), **options)
    return table.columns[1:], [values[f"c{at}"][: len(each)] for at, each in enumerate(lists)]


def test_values_as_people_write_them():
    march = date(2024, 3, 5)
    expected = {
        "1.200,50|300,25|7": [1200.5, 300.25, 7],
        "1,200.50|1,234,567|.5": [1200.5, 1234567, 0.5],
        "1\xa0234,5|1\u202f000": [1234.5, 1000],
        "1'234.50|12,34,567.25": [1234.5, 1234567.25],
        "$1,200|-$5|$(30)|($ 4)|$-2": [1200, -5, -30, -4, -2],
        "120.000 ₫|5.000đ|90.000 VND": [120000, 5000, 90000],
        "12,50 €|(3,00) €|0": [12.5, -3, 0],
        "(45.00)|45.00-|−45|+45": [-45, -45, -45, 45],
        "12.5%|7 %|-0.7%": [0.125, 0.07, -0.007],
        "1.5E+03|2e-2|4": [1500, 0.02, 4],
        "3|n/a|-|#DIV/0!|\\N": [3, None, None, None, None],
        "0.10|0.20": [Decimal("0.1"), Decimal("0.2")],
        "9007199254740993|1": [9007199254740993, 1],
        "007|120": ["007", "120"],
        '="0012"|="0345"': ["0012", "0345"],
        "+84901234567|+8613800138000": ["+84901234567", "+8613800138000"],
        "12345678901234567890123|1": ["12345678901234567890123", "1"],
        "12E34|1E5": ["12E34", "1E5"],
        "NA|VN|-": ["NA", "VN", "-"],
        "TRUE|false": [True, False],
        "05/03/2024|25/3/24": [march, date(2024, 3, 25)],
        "3/5/2024|3/25/2024": [march, date(2024, 3, 25)],
        "05.03.2024|2024/3/5|2024年3月5日|2024-03-05": [march] * 4,
        "5 Mar 2024|05-MAR-24|March 5, 2024": [march] * 3,
        "25/3/2024 1:05 PM|2024-03-05T10:00:01.5": [
            datetime(2024, 3, 25, 13, 5),
            datetime(2024, 3, 5, 10, 0, 1, 500000),
        ],
        "2024-03-05T10:00:00+07:00|2024-03-05T10:00:00Z": [datetime(2024, 3, 5, 3), datetime(2024, 3, 5, 10)],
        "Hue\u0302\u0301|Hà\xa0Nội ": ["Huế", "Hà Nội"],
    }
    described, values = columns(expected)
    assert dict(zip(expected, values, strict=True)) == expected
    assert not any(column.ambiguity or column.warning for column in described)
    assert [described[5].remark, described[8].remark[:10]] == ["in ₫", "a fraction"]


@pytest.mark.parametrize(
    ("cells", "doubt", "options", "settled"),
    [
        ("7|1.234", "line 3: '1.234' in column 'c0'.*decimal:", {"decimal": ","}, [7, 1234]),
        ("1,250|2,500", "line 2: '1,250'.*decimal:", {"decimal": ","}, [1.25, 2.5]),
        (
            "1/1/2024|01/02/2024",
            "line 3: '01/02/2024'.*dates:",
            {"dates": "month_first"},
            [date(2024, 1, 1), date(2024, 1, 2)],
        ),
        ("25/01/2024|01/25/2024", "line 3: '01/25/2024'.*line 2", None, None),
        ("1.5|2,5", "line 3: '2,5'.*another decimal mark.*line 2", None, None),
        ("5%|€5", "line 3: '€5'.*another unit", None, None),
        ("5%|0.05", "line 3: '0.05'.*another unit", None, None),
    ],
)
def test_an_ambiguity_is_named_with_its_line_value_and_fix(cells, doubt, options, settled):
    [column], [values] = columns([cells])
    assert re.search(doubt, column.ambiguity) and values == cells.split("|")
    if options:
        assert columns([cells], **options)[1] == [settled]


def test_other_columns_settle_a_doubt_and_the_last_row_counts_like_the_first():
    assert columns(["1.234", "0,5", "01/02/2024", "25/02/2024"])[1][::2] == [[1234], [date(2024, 2, 1)]]
    _, values = export("day;n\n" + "01/02/2024;1.200\n" * 3000 + "02/13/2024;0.5\n")
    assert (values["day"][0], values["n"][0]) == (date(2024, 1, 2), Decimal("1.2"))
    assert columns(["|".join(["776", *(f"1,{n}0" for n in range(10, 20))])])[1][0][:2] == [776, 1100]


def test_a_stray_cell_is_kept_and_pointed_out():
    described, values = columns(["1|about 2|3", "2024-01-01|2024-02-30"])
    assert values == [["1", "about 2", "3"], ["2024-01-01", "2024-02-30"]]
    assert "line 3: 'about 2'" in described[0].warning and "line 3: '2024-02-30'" in described[1].warning
    assert "count of days" in export("paid date,n\n45306,1\n45325,2\n")[0].columns[0].warning


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffSales report\r\n\r\nregion;amount\r\nA;1.200,50\r\nB;300,25\r\nC;10\r\n",
        "sep=;\nregion;amount;\nA;1200.5;\n;;\nB;300.25;\nregion;amount;\nC;10;\n;;\n",
        "region,amount\nA,1200.5\nB,300.25\nC,10\nTotal,1510.75\nSource: our ledger\n",
        "region,amount\nA,1200.5\nB,300.25\nNorth total,1500.75\nC,10\nSubtotal,10\nTổng cộng,1510.75\n",
        "region,amount\n合计,1510.75\nA,1200.5\nB,300.25\nC,10\n\nPrinted on Monday,\n",
        "region,amount\nA,1200.5\nB,300.25\nC,10\n,1510.75\n",
    ],
)
def test_titles_totals_and_footnotes_are_not_data(text):
    assert export(text)[1] == {"region": ["A", "B", "C"], "amount": [1200.5, 300.25, 10]}


def test_a_last_row_with_gaps_is_no_footnote():
    assert export("name,amount\nTotal Energies,5\nShell,\n")[1]["name"] == ["Total Energies", "Shell"]


def test_a_stray_word_below_a_wide_table_is_no_row():
    assert export("a,b,c,d,e\nx,y,z,1,2\n,,w,,\nx,y,z,3,4\n,,xxx,,\n")[1]["c"] == ["z", "w", "z"]


def test_a_row_of_units_is_not_data():
    table, values = export("city,units,amount\n,-,$\nHuế,3,1.5\nOslo,4,2\n")
    assert values["amount"] == [1.5, 2] and [column.remark for column in table.columns] == ["", "", "in $"]


def test_a_total_in_a_column_of_dates_leaves_them_dates():
    table, values = export("day,amount,rate\n2024-01-01,1,5%\n2024-01-02,2,7%\nTotal,3,6%\n")
    assert values["day"] == [date(2024, 1, 1), date(2024, 1, 2)] and "line 4" in table.remarks[0]


def test_rows_that_only_look_like_totals_are_data():
    table, values = export("firm,fuel,tanks,paid\nShell,gas,1,50\nTotal,oil,1,70\nTotal Energies,gas,2,9\n,,,1.5\n")
    assert values["paid"] == [50, 70, 9, 1.5] and "perhaps totals" in table.warnings[0]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('name,amount\n"A\na",1\nB,2\nC,3\nSmith, John,4\n', "line 6: '4' is beyond the header's 2 columns"),
        ('name,amount\nA,1\n"B,2\nC,3\n', "line 3 is never closed"),
        ("", "no table"),
    ],
)
def test_a_malformed_file_is_refused(text, problem):
    assert problem in export(text)[0].problem


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(pipeline, "MAX_BYTES", 5)
    assert "Parquet" in export("a,b\n1,2\n")[0].problem


def test_any_label_is_a_name():
    assert export('"a""); DROP",select,A,a\nx,y,1,2\n')[1] == {
        'a"); DROP': ["x"],
        "select": ["y"],
        "A": [1],
        "a 4": [2],
    }


@pytest.mark.anyio
async def test_a_workbook_is_a_table_a_sheet_and_its_own_numbers_are_never_in_doubt(opened):
    book = openpyxl.Workbook()
    sales, costs = book.create_sheet("Q1 sales"), book.create_sheet("Chi phí")
    for row in (["Report"], [], ["day", "code", "kg"], [date(2024, 1, 2), "007", 1.234], [date(2024, 1, 3), "010", 2]):
        sales.append(row)
    sales.append(["Total", None, 3.234])
    costs.append(["what", "cost"])
    costs.append(["rent", "1.200,50"])
    book.save("book.xlsx")
    sql = opened("book.xlsx", decimal=",")
    assert (await sql.query("FROM q1_sales")).values == [["2024-01-02", "007", 1.234], ["2024-01-03", "010", 2]]
    assert (await sql.query("SELECT cost FROM chi_phí")).values == [[1200.5]]
    assert "book_q1_sales(" in await opened(".").instructions(ToolContext(OPERATOR))


@settings(max_examples=10)
@given(
    st.lists(st.decimals(-(10**12), 10**12, places=2), min_size=1, max_size=20),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from(["{}", "${}", "{} €"]),
    st.sampled_from(["-{}", "({})"]),
)
def test_any_amount_survives_any_format(amounts, marks, currency, negative):
    def written(amount):
        text = currency.format(f"{abs(amount):,.2f}".translate(str.maketrans(",.", marks)))
        return negative.format(text) if amount < 0 else text

    assert columns(["|".join(map(written, amounts))])[1] == [amounts]


def test_full_width_figures_and_dates_are_read_and_other_text_is_left_as_typed():
    cells = [
        "１２５０．５０|89.50|－３",
        "￥１，２００|￥5",
        "２０２４／３／２５|２０２４年３月２６日",
        "１２．５％",
        "００７",
        "Ａ座（１）",
    ]
    _, values = columns(cells)
    assert values == [
        [Decimal("1250.50"), Decimal("89.50"), -3],
        [1200, 5],
        [date(2024, 3, 25), date(2024, 3, 26)],
        [0.125],
        ["007"],
        ["Ａ座（１）"],
    ]


def test_a_row_of_dashes_unseen_characters_and_dates_that_lost_their_format():
    table, values = export("Shop,Paid date,Sales\n,,-\n\x1b[32mElm\x1b[0m,45376,45000\nAsh\0,45377,1\u200b2\n")
    assert values == {"Shop": ["Elm", "Ash"], "Paid date": [45376, 45377], "Sales": [45000, 12]}
    assert ["1899-12-30" in column.remark for column in table.columns] == [False, True, False]
