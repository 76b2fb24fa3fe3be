"""What every format says: the verdict, its caveats, and how much of each source's rows there is."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deskhand.core.events import Proof
from deskhand.core.text import clip
from deskhand.exports.contents import contents_of
from deskhand.exports.formats import FORMATS, Material
from tests.exports.samples import answered, contracts, file_of, passage, query, text_in

each_format = pytest.mark.parametrize("format", FORMATS)


@each_format
def test_a_file_says_all_that_the_check_held_against_the_answer(format):
    seen = Proof(figure="507", start=0, kind="seen", source=1)
    doubts = {"unverified": ["99%"], "unsupported": ["It **rose** [1]."], "proofs": [seen], "cut_short": True}
    text = text_in(file_of(answered("It **rose** [1].", query(), verdict="FAIL", **doubts), format), format)
    for said in "Did not pass", "evidence: 99%", "doubts this: It rose", "picture: 507", "may be incomplete":
        assert said in text
    assert "Checked" not in text


@pytest.mark.parametrize(
    ("fields", "verdict"),
    [
        ({}, "Checked against its sources"),
        ({"outcome": "not_found"}, "Not found in the sources"),
        ({"verdict": None}, "Not checked"),
        ({"verdict": "FAIL", "question": "Thành phố nào bán được nhiều nhất?"}, "Không qua bước kiểm tra"),
        ({"verdict": "AMBIGUOUS", "question": "哪个城市卖得最多？"}, "未经确认"),
    ],
)
def test_the_verdict_is_in_the_question_s_language(fields, verdict):
    contents = contents_of(Material(answered("So [1].", passage(), **fields)))
    assert (contents.verdict, contents.is_sound) == (verdict, not fields)


@each_format
def test_a_result_keeps_its_notices_and_says_that_it_was_cut(format):
    source = query(cut=True, warnings=["The amounts are in 2 currencies"])
    text = text_in(file_of(answered("So [1].", source), format, only_rows=True), format)
    assert all(said in text for said in ("in 2 currencies", "There are more.", "This is partial", "1250.5"))
    assert "So" not in text.split()


def test_half_a_row_is_not_exported():
    source = query(rows=[["Hue", 1], ["Vinh " * 20, 2]])
    source = source.model_copy(update={"excerpt": clip(source.excerpt, 90), "cut": True})
    [table] = contents_of(Material(answered("So [1].", source))).source_tables
    assert table.rows == [["Hue", "1"]] and table.notes == ["This is partial: the result went on beyond what is shown."]


@each_format
def test_a_whole_table_replaces_its_excerpt_and_comes_once(format):
    table, source = contracts(30)
    run = answered("So [1][2][3].", source, query(id=2, table="t"), query(id=3, table="t"))
    text = text_in(file_of(run, format, tables={"t": table}), format)
    assert (text.count("c29.md"), text.count("c0.md"), text.count("1250.5")) == (1, 1, 2)
    assert "It covers 30 documents." in text and "partial" not in text


def test_a_query_over_a_table_brings_that_table_unless_only_its_rows_are_wanted():
    run, tables = answered("So [1].", query(table="t")), {"t": contracts(3)[0]}
    names = [[one.name for one in contents_of(Material(run, [], tables, alone)).source_tables] for alone in (0, 1)]
    assert names == [["Source 1", "Documents 1"], ["Source 1"]]


def test_a_table_that_is_gone_is_said_to_be_partial():
    [table] = contents_of(Material(answered("So [1].", contracts(30)[1]))).source_tables
    assert len(table.rows) == 1 and table.notes[0] == "It covers 30 documents." and "no longer stored" in table.notes[1]


def test_a_tool_s_records_are_a_table_but_a_passage_is_not():
    records = passage('[{"sku": "007", "stock": 4}]', kind="function")
    [table] = contents_of(Material(answered("So [1][2].", records, passage(id=2)))).source_tables
    assert (table.columns, table.rows) == (["sku", "stock"], [["007", "4"]])


def test_a_value_from_the_rows_is_not_taken_for_markup():
    run = answered("The part is a*b*c [1].", query(rows=[["a*b*c", 1]]))
    assert "The part is a*b*c" in text_in(file_of(run, "docx"), "docx")


PIECES = [
    *("\n", "\n\n", "# ", "- ", "1. ", "  ", "> ", "```", "`", "**", "~~", "[1]", "[9]", "|a|b|\n|-|-|\n", "|", "---"),
    *("$$", r"\(", r"\)", r"\frac", "{", "}", "^", "_", "(", ")", r"\sqrt", r"\begin{matrix}", r"\end{matrix}", "&"),
    *("[x](https://a.example/é )", "<r>", "</r>", "\x01", "\x0b", "\uffff", "=", "1,250", "Huế", "上海", "x"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@pytest.mark.slow
@each_format
@settings(max_examples=150)
@given(texts, texts, texts)
def test_any_text_gives_a_file_that_opens(format, question, answer, cell):
    sources = query([cell, "n"], [[cell, 1]]), passage(cell, id=2, title=cell)
    run = answered(answer, *sources, question=question, verdict="FAIL", unsupported=[answer])
    assert contents_of(Material(run)).verdict in text_in(file_of(run, format), format)
