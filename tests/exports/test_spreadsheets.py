"""Excel and CSV."""

import csv
import io
import zipfile
from datetime import datetime

import openpyxl
from hypothesis import example, given, settings
from hypothesis import strategies as st

from deskhand.core.tables import WholeTable
from tests.exports.samples import answered, chart, contracts, file_of, passage, query, records_in, sheets_in

FEES = """The fees are these.

| Supplier | Fee | Change | Code |
|---|---|---|---|
| Acme [2] | $1,200.50 [1] | 12% | 007 |
| Birch | ($300) | -2.5% | 120 |
"""
tricks = st.lists(
    st.sampled_from([*"=+-@\t\r\n ;,\"'{}＝", "SUM(A1)", "1+1", "<r>", "</r>", "http://a.example"]), max_size=6
)


def holding(text):
    """A run and its whole table, with this text in every place that a model or a document can fill."""
    table = WholeTable(columns=[text, "b"], rows=[[text, text]], note=text)
    sources = contracts(1)[1].model_copy(update={"title": text}), passage(text, id=2, location=text, request=text)
    return answered(text, *sources, question=text, verdict="FAIL", notice=text), {"t": table}


def test_a_workbook_has_the_answer_each_table_and_the_sources():
    rows = [["Hà Nội", 1250.5, "2026-01-31"], ["=1+1", None, "2026-02-31"]]
    run = answered(FEES, query(["city", "amount", "day"], rows), passage(id=2))
    sheets = sheets_in(content := file_of(run, "xlsx", charts=[chart("Hà Nội")]))
    assert list(sheets) == ["Answer", "Table 1", "Source 1", "Sources"]
    assert ["The fees are these."] in sheets["Answer"] and ["→ Table 1"] in sheets["Answer"]
    assert sheets["Table 1"] == [
        ["Supplier", "Fee", "Change", "Code", "Sources"],
        ["Acme [2]", 1200.5, 0.12, "007", "[1]"],
        ["Birch", -300, -0.025, "120", None],
    ]
    assert sheets["Source 1"][1:] == [["Hà Nội", 1250.5, datetime(2026, 1, 31)], ["=1+1", None, "2026-02-31"]]
    assert sheets["Sources"][2][:3] == ["[2]", "report.md", "It sold well."]
    workbook = openpyxl.load_workbook(io.BytesIO(content))
    formats = [workbook["Table 1"][place].number_format for place in ("B2", "C2", "B3")]
    assert formats == ['"$"#,##0.00', "0%", '"$"0;("$"0)'] and len(workbook["Answer"]._images) == 1


def test_a_table_s_own_sheet_says_that_the_answer_failed():
    assert sheets_in(file_of(answered(FEES, verdict="FAIL"), "xlsx"))["Table 1"][0][0] == "Did not pass the check"


def test_long_text_is_spread_over_rows_or_is_said_to_be_cut():
    answer = " ".join(f"word{at}" for at in range(3000))
    sheets = sheets_in(file_of(answered(answer, passage("long " * 9000)), "xlsx"))
    assert " ".join(text for [text] in sheets["Answer"][4:]) == answer
    assert sheets["Sources"][1][2].endswith("too long to show)")


@settings(max_examples=40)
@given(tricks.map("".join))
@example("=1+1")
@example("{=SUM(A1)}")
@example("<r><t>x</r>")
def test_no_text_becomes_a_formula_in_a_workbook(text):
    run, tables = holding(text)
    content = file_of(run, "xlsx", tables=tables)
    with zipfile.ZipFile(io.BytesIO(content)) as parts:
        assert not any(b"<f" in parts.read(name) for name in parts.namelist() if "worksheets/sheet" in name)
    if text.strip() and "\r" not in text:
        assert sheets_in(content)["Source 1"][-1][:2] == [text, text]


@given(tricks.map("".join), st.sampled_from(",;\t"))
def test_no_text_becomes_a_formula_in_csv_whatever_it_is_split_at(text, delimiter):
    run, tables = holding(text)
    records = records_in(file_of(run, "csv", tables=tables), delimiter=delimiter, quoting=csv.QUOTE_MINIMAL)
    assert not [field for record in records for field in record if field.startswith(("=", "+", "@", "-S", "-1"))]


def test_one_table_of_a_sound_answer_is_plain_csv_that_excel_reads_as_utf_8():
    content = file_of(answered("So [1].", query(rows=[["Hà Nội", 1250.5], ["=1+1", -40], ["007", 1e-7]])), "csv")
    assert content.decode() == '\ufeff"city","amount"\r\n"Hà Nội",1250.5\r\n"\'=1+1",-40\r\n"\'007",0.0000001\r\n'


def test_several_tables_follow_each_other_and_units_move_to_the_headings():
    assert records_in(file_of(answered(FEES, query(), passage(id=2)), "csv")) == [
        ["Table 1"],
        ["Supplier", "Fee ($)", "Change (%)", "Code", "Sources"],
        ["Acme [2]", 1200.5, 12, "'007", "[1]"],
        ["Birch", -300, -2.5, "120", ""],
        *([], ["[1] Query result"], ["city", "amount"], ["Hue", 1250.5]),
        *([], ["Checked against its sources · 2026-03-09"], ["[1] Query result"], ["[2] report.md"]),
    ]


def test_a_column_of_several_currencies_keeps_them_in_csv():
    records = records_in(file_of(answered("| Fee |\n|-|\n| $1,200 |\n| 1,300.5 € |"), "csv"))
    assert records[:3] == [["Fee"], ["$1200"], ["1300.5 €"]]


def test_without_a_table_csv_has_a_row_for_each_paragraph():
    records = records_in(file_of(answered("It sold [1]:\n\n- tea\n- rice", passage()), "csv"))
    assert records[:4] == [["Which city sold the most?"], ["It sold [1]:"], ["• tea"], ["• rice"]]
    assert records[-1] == ["[1] report.md"]
