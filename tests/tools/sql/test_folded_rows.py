"""Rows that a filter or an outline keeps out of view are data, in tables and in passages."""

from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from deskhand.readers import read
from deskhand.readers.tables import Sheet
from deskhand.readers.tables.folding import expand_outline

pytestmark = pytest.mark.anyio

SAVED = Path(__file__).parents[2] / "readers/files"
SALES = [("Region", "Amount"), ("North", 110), ("South", 200), ("North", 300), ("South", 400)]
FOLDED = [("Shop", "Amount"), ("Elm", 9), ("Ash", 10), ("Total East", 19), ("Bay", 25), ("CANARY", 7), ("Oak", 3)]


def workbook(*, condition="x == North", total="=SUBTOTAL(9,B2:B5)"):
    """The saved XLS and ODS files are this one, as LibreOffice converted it."""
    with xlsxwriter.Workbook("filtered.xlsx") as book:
        sheet = book.add_worksheet("Sales")
        for at, row in enumerate([*SALES, ("Total", total), (), ("CANARY", 7)]):
            sheet.write_row(at, 0, row)
            sheet.set_row(at, options={"hidden": at in (2, 4, 7)})
        if isinstance(total, str):
            sheet.write_formula(5, 1, total, None, 410)
        sheet.autofilter(0, 0, 4, 1)
        if condition:
            sheet.filter_column(0, condition)
        sheet = book.add_worksheet("Folded")
        for at, row in enumerate([*FOLDED, ("Total West", 35)]):
            sheet.write_row(at, 0, row)
            sheet.set_row(at, options={"level": int(at in (1, 2, 4, 5, 6)), "hidden": at in (1, 2, 5)})
    return Path("filtered.xlsx")


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
async def test_filtered_and_collapsed_rows_are_read_and_those_hidden_by_hand_are_not(opened, kind):
    path = workbook() if kind == "xlsx" else SAVED / f"filtered.{kind}"
    sql = opened(path)
    assert (await sql.query("SELECT sum(Amount), count(*) FROM sales")).values == [[1010, 4]]
    shops = (await sql.query("SELECT Shop, Amount FROM folded")).values
    assert shops == [["Elm", 9], ["Ash", 10], ["Bay", 25], [None, 7], ["Oak", 3]]
    reading = read(path.name, path.read_bytes())
    text = "\n".join(piece.text for piece in reading.pieces)
    assert "Region: South | Amount: 400" in text and "Shop: Ash" in text
    assert "CANARY" not in text and "410" not in text and "(B6)" in reading.warning


@pytest.mark.parametrize("total", [410, 1010])
async def test_a_typed_total_of_the_shown_rows_or_of_all_is_no_data(opened, total):
    assert (await opened(workbook(total=total)).query("SELECT sum(Amount) FROM sales")).values == [[1010]]


async def test_a_filter_with_no_condition_hides_nothing(opened):
    found = await opened(workbook(condition="")).query("SELECT sum(Amount) FROM sales")
    assert found.values == [[410]] and "Hidden rows were left out" in found.warnings[0]


def test_the_filter_of_an_excel_table():
    with xlsxwriter.Workbook("plain.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.add_table(0, 0, 4, 1, {"data": SALES[1:], "columns": [{"header": name} for name in SALES[0]]})
        sheet.set_row(2, options={"hidden": True})
    book = openpyxl.load_workbook("plain.xlsx")
    book.active.tables["Table1"].autoFilter.add_filter_column(1, ["110", "300", "400"])
    book.save("filtered.xlsx")
    texts = [read(name, Path(name).read_bytes()).pieces[0].text for name in ("plain.xlsx", "filtered.xlsx")]
    assert ["200" in text for text in texts] == [False, True]


@given(st.lists(st.tuples(st.integers(0, 2), st.booleans()), max_size=8))
def test_only_rows_in_groups_are_unfolded_and_no_visible_row_is(rows):
    hidden = {at for at, (_, is_hidden) in enumerate(rows) if is_hidden}
    levels = {at: level for at, (level, _) in enumerate(rows) if level}
    expand_outline(sheet := Sheet("", hidden_rows=set(hidden)), levels)
    assert sheet.folded_rows <= hidden & set(levels) and sheet.hidden_rows == hidden - sheet.folded_rows
    assert sheet.folded_rows == set(levels) or not set(levels) <= hidden
