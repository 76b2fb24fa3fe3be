"""Text formats, and what all formats have in common."""

import json
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand import readers
from deskhand.core.errors import InputError, TooLarge
from deskhand.readers import SUFFIXES, read
from deskhand.readers.numerals import numeral


def passages(name, text):
    return [(piece.heading, piece.text) for piece in read(name, text.encode()).pieces]


@pytest.mark.parametrize("suffix", sorted(SUFFIXES))
@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (bytes(range(256)) * 9, "corrupt|not text")], ids=len)
def test_a_bad_file_is_refused_with_the_cause(suffix, content, cause):
    with pytest.raises(InputError, match=cause):
        read(f"file{suffix}", content)


def test_blank_unsupported_and_oversized_files_are_refused(monkeypatch):
    with pytest.raises(InputError, match="no text"):
        read("blank.md", b" \n\n")
    with pytest.raises(InputError, match=r"not supported.*\.docx"):
        read("old.wpd", b"text")
    with pytest.raises(TooLarge, match="128 MB"):
        read("big.txt", bytes(readers.MAX_BYTES + 1))
    monkeypatch.setattr(readers, "MAX_PIECES", 3)
    with pytest.raises(TooLarge, match="3 passages"):
        read("long.txt", b"word " * 1000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["a.TXT", "a.md"])
def test_text_reads_alike_however_it_was_saved(name, newline, encoding):
    saved = unicodedata.normalize("NFD", "Được đổi trả.  \n \nTrong bảy ngày.\n").replace("\n", newline)
    assert [piece.text for piece in read(name, saved.encode(encoding)).pieces] == ["Được đổi trả.\nTrong bảy ngày."]


MARKDOWN = """\
---
title: Bank
layout: page
---
Savings
=======
Apply **today** at [our site](https://bank.example/apply).
<!-- draft -->

## Rates
| Term | Rate |
|---|---|
| 6 months | 4.5% |

3. Sign
4. Wait

```sh
# not a heading
  ls
```

**常见问题**

我们的瓴
泊计划。
"""


def test_markdown():
    assert passages("a.md", MARKDOWN) == [
        ("Bank > Savings", "Apply today at our site (https://bank.example/apply)."),
        ("Bank > Savings > Rates", "Term: 6 months | Rate: 4.5%\n3. Sign\n4. Wait\n# not a heading\n  ls"),
        ("Bank > Savings > Rates > 常见问题", "我们的瓴泊计划。"),
    ]


def test_a_line_in_capitals_is_a_heading():
    assert passages("a.md", "A. OUR PURPOSE\n\nUSD 500\n\nVIP 客户享受免费维修") == [
        ("A. OUR PURPOSE", "USD 500\nVIP 客户享受免费维修")
    ]


def test_text_between_two_rules_is_not_front_matter():
    assert passages("a.md", "---\nKeep this.\n\n---\nAnd this.") == [("", "Keep this.\nAnd this.")]


def test_a_placeholder_in_angle_brackets_is_kept():
    assert passages("a.md", "Text BAL <account number> to <b>8149</b>.") == [("", "Text BAL <account number> to 8149.")]


def test_html_is_read_without_its_furniture():
    page = """<title>Bank</title><style>p {}</style><nav><a>Home</a></nav><script>track()</script>
    <h2>Fees</h2><div>A card costs <del>30</del> <b>2</b>5<sup>1</sup> &euro;.<br>Ask us.<p>Or call.</div>
    <footer>Cookies</footer>"""
    assert passages("a.html", page) == [("Bank > Fees", "A card costs 25¹ €.\nAsk us.\nOr call.")]


def test_html_tables_keep_their_labels_through_merged_cells():
    page = """<table><caption>Rates</caption>
    <tr><th rowspan=2>Plan<th colspan=2>Term<tr><th>Short<th>Long
    <tr><td rowspan=2>Gold<td>4%<td>5%<tr><td><td><p>6%<p>fixed</table>
    <table><tr><th>Owner<td>Ann<tr><th>City<td>Hue</table>"""
    assert passages("a.html", page) == [
        ("Rates", "Plan: Gold | Term Short: 4% | Term Long: 5%\nPlan: Gold | Term Long: 6% fixed"),
        ("", "Owner | Ann\nCity | Hue"),
    ]


def test_a_table_that_lays_out_the_page_is_not_data():
    page = "<table><tr><td><h1>Fees</h1><table><tr><th>Plan<th>Fee<tr><td>Gold<td>5</table></table>"
    assert passages("a.html", page) == [("Fees", "Plan: Gold | Fee: 5")]


@pytest.mark.parametrize(("name", "opening"), [("a.json", b"["), ("a.rst", b"a. ")])
def test_a_file_that_is_nested_too_deeply_says_so(name, opening):
    with pytest.raises(InputError, match="nested too deeply"):
        read(name, opening * 3000 + b"1")


def test_unclosed_tags_may_nest_deeply():
    assert sum(text.count("word") for _, text in passages("a.html", "<span>word " * 3000)) == 3000


def test_each_row_of_a_long_csv_file_keeps_its_labels():
    found = passages("a.csv", "Fees 2024;\n\nBranch;Fee\n" + "".join(f"B{n};{n},5\n" for n in range(200)))
    assert {heading for heading, _ in found} == {"Fees 2024"}
    assert "\n".join(text for _, text in found) == "\n".join(f"Branch: B{n} | Fee: {n},5" for n in range(200))


def test_a_second_table_has_its_own_labels():
    [(_, text)] = passages("a.csv", "Plan,Fee\nGold,5\n\nTin,n/a\nZinc,6\n\nCity,Staff\nHue,7\n")
    assert text == "Plan: Gold | Fee: 5\nPlan: Tin | Fee: n/a\nPlan: Zinc | Fee: 6\nCity: Hue | Staff: 7"


def test_a_form_s_first_line_is_not_a_header():
    assert passages("a.tsv", "Owner:\tAnn\nCity:\tHue\n") == [("", "Owner: | Ann\nCity: | Hue")]


@given(st.lists(st.lists(st.sampled_from(["", "ant", "bee", "cow:", "kg", "17", "2024"]), max_size=4), max_size=7))
def test_no_cell_of_a_table_is_lost(rows):
    found = str(passages("a.csv", "sep=,\n" + "\n".join(map(",".join, [*rows, ["end"]]))))
    assert all(cell.rstrip(":") in found for row in rows for cell in row)


def text_of(name, text):
    return "\n".join(text for _, text in passages(name, text))


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: Fees\ndate: 2021-03-01\nstatus: superseded\ntags: [card]\nlayout: page\n---",
        '+++\ntitle = "Fees"\ndate = 2021-03-01\nstatus = "superseded"\ntags = ["card"]\n+++',
    ],
)
def test_front_matter_says_whether_a_document_holds(front):
    assert passages("a.md", f"{front}\nA card is free.") == [
        ("Fees (status: superseded, date: 2021-03-01)", "tags: card\nA card is free.")
    ]


@pytest.mark.parametrize(
    ("name", "source", "heading"),
    [
        ("a.txt", "---\ntitle: Fees\nstatus: draft\n---\nText.", "Fees (status: draft)"),
        (
            "a.html",
            "<h1>Fees</h1><p>Date: 1 May<p>Status: Old<h2>Cards</h2>Free",
            "Fees (Status: Old, Date: 1 May) > Cards",
        ),
        ("a.md", "# Phí\n\n| | |\n|-|-|\n|Soạn|An|\n|Phiên bản|v2|\n\n## Thẻ\n\nCó.", "Phiên bản: v2 > Phí > Thẻ"),
        ("a.md", "# API\n\n- version: the one to use", "API"),
        ("a.md", "# Bugs\n\nStatus: open\n\nStatus: shut", "Bugs"),
        ("a.md", "# Bugs\n\n## One\n\nStatus: open\n\n## Two\n\nText.", "Bugs > Two"),
        ("a.csv", "Bug,Status\nOne,open\nTwo,", ""),
    ],
)
def test_a_status_in_the_opening_lines_reaches_every_passage_unless_it_is_an_entry_s(name, source, heading):
    assert passages(name, source)[-1][0] == heading


def test_a_long_title_leaves_room_for_the_status_and_is_not_lost():
    [(heading, text)] = passages("a.md", f"---\ntitle: {'Long words ' * 30}end\nstatus: draft\n---\nText.")
    assert heading.endswith("… (status: draft)") and len(heading) < 120 and "words end" in text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Fee: ~~25~~40 euros", "Fee: 40 euros"),
        ("价格~~25元~~40元", "价格40元"),
        ("Takes 3~5 or 7~9 days, ~10~ at most", "Takes 3~5 or 7~9 days, ~10~ at most"),
        ("| | |\n|-|-|\n|Name|Mira|\n|Manager|Ivo|", "Name | Mira\nManager | Ivo"),
        ("Type `~~a~~`", "Type ~~a~~"),
        ("- [x] Fire\n- [ ] Flood", "- ☒ Fire\n- ☐ Flood"),
        ("Free.[^a] Fast.\n\n[^a]: Not to islands.", "Free. [Footnote: Not to islands.] Fast."),
        ("See [the 10<sup>6</sup> rule](https://a.example).", "See the 10⁶ rule (https://a.example)."),
    ],
)
def test_markdown_keeps_its_meaning(source, text):
    assert text_of("a.md", source) == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<p hidden>550</p>800", "800"),
        ("<span style='DISPLAY: none'>550</span>800", "800"),
        ("<style>.a, .b {visibility:hidden}</style><p class=b>550</p>800", "800"),
        ("<style>@media print {.a {display:none}}</style><p class=a>800</p>", "800"),
        ("<style>.a {display:none} .a.on {display:block}</style><p class='a on'>800<p class=a>550", "800"),
        ("<b aria-controls=x>Fee?</b><div id=x hidden>800</div>", "Fee?\n800"),
        ("<span style='text-decoration:line-through'>25</span>40", "40"),
        ("<style>.c{text-decoration:line-through}</style><span class=c>25</span>40", "40"),
        ("25<span style='vertical-align:super'>1</span>, 2<sup>n</sup>, CO<sub>2</sub>", "25¹, 2^n, CO₂"),
        ("<p style='font-size:0'>550<b style='font-size:9px'>800</b>", "800"),
        ("<style>.a{color:transparent}</style><p class=a>550</p><p style='background-color:transparent'>800", "800"),
        ("<p style='left:-9999px'>550</p><p class=sr-only style='left:-9999px'>800", "800"),
        ("<svg><text>Sales</text><text>77</text></svg>", "Sales 77"),
        ("<table><tr><th>A<th>B<tr><td><i class='fa fa-check'></i><td><svg aria-label=No></svg>", "A: ✓ | B: No"),
        (
            "<table><thead><tr><td>Term<td>Rate</thead><tr><th colspan=2>Fixed<tr><td>6<td>4.5</table>",
            "Fixed | Term: 6 | Rate: 4.5",
        ),
        ("<style>.n{position:relative;top:-0.33em}</style>25<span class=n>1</span>", "25¹"),
        ("<sup>1<sup>2</sup></sup>", "¹²"),
        ("<input type=checkbox checked>Fire <input type=radio>Flood", "☒ Fire ☐ Flood"),
        ("Plan: <select><option>Tin<option selected>Gold</select> <input value=Ann>", "Plan: Gold Ann"),
        ("<table><tr><th>Feature<th>Plus<tr><td>Export<td><img alt=Yes></table>", "Feature: Export | Plus: Yes"),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>", "(1)/(2)"),
        ("<ol type=a start=2><li>Sign<li value=5>Wait</ol>", "b. Sign\ne. Wait"),
        ("Free<sup><a href=#n>1</a></sup><ol><li id=n>Not to islands.</ol>", "Free [Footnote: Not to islands.]"),
        ("<table><tr><td><b>Age</b><td>Old<tr><td><b>Floor</b><td>3</table>", "Age | Old\nFloor | 3"),
        ("<table><tr><td><b>Pest</b><td><b>Cure</b><tr><td>Ants<td>Salt</table>", "Pest: Ants | Cure: Salt"),
    ],
)
def test_html_says_what_a_reader_sees(source, text):
    assert text_of("a.html", source) == text


def test_what_html_hides_or_strikes_out_is_named():
    warning = read("a.html", b"<p hidden>a</p><s>b</s>c").warning
    assert "Hidden" in warning and "Struck" in warning
    assert read("a.html", b"<nav hidden>a</nav><p hidden> </p>c").warning == ""


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Employee,Mira Holt/Age,34/Manager,Ivo Brandt", "Employee | Mira Holt/Age | 34/Manager | Ivo Brandt"),
        ("Name:,Ann,Team:,Sales/Start:,May,Town:,Hue", "Name: Ann | Team: Sales/Start: May | Town: Hue"),
        ("姓名,张三,部门,财务/电话,1380,职务,经理", "姓名: 张三 | 部门: 财务/电话: 1380 | 职务: 经理"),
        ("Field,Type,Source,Notes/name,Text,email,Short", "Field: name | Type: Text | Source: email | Notes: Short"),
        ("Term,Rate/Fixed,Fixed/6,4.5", "Fixed | Term: 6 | Rate: 4.5"),
        ("Question,Answer/Why?,Because", "Question: Why? | Answer: Because"),
        ("Câu hỏi,Trả lời/Sao?,Vì thế", "Câu hỏi: Sao? | Trả lời: Vì thế"),
        ("Shop,Sales/North,/A,1/South,/B,2", "North | Shop: A | Sales: 1/South | Shop: B | Sales: 2"),
        (
            "Item,Sum/Assets:,/Cash,1/Total,1/Debt,2",
            "Assets: | Item: Cash | Sum: 1/Assets: | Item: Total | Sum: 1/Item: Debt | Sum: 2",
        ),
        ("Shop,Sales/A,1/B,/C,2", "Shop: A | Sales: 1/Shop: B/Shop: C | Sales: 2"),
        ("Shop,Sales/A,/B,1/C,2", "Shop: A/Shop: B | Sales: 1/Shop: C | Sales: 2"),
        ("Shop,Sales/A,1/Shop,Sales/B,2", "Shop: A | Sales: 1/Shop: B | Sales: 2"),
    ],
)
def test_rows_get_their_true_labels(source, text):
    assert text_of("a.csv", source.replace("/", "\n")) == text.replace("/", "\n")


def test_mdx_keeps_the_text_of_its_components():
    page = """import Tabs from '@theme/Tabs';
export const meta = {
  a: 1 }

{/* draft */}
<Tabs>
  <TabItem value="mac" label="macOS">
    Run **brew**.
  </TabItem>
</Tabs>

<Price amount={25} />

import duties are extra.

```js
import x from 'y'; <App />
```
"""
    assert (
        text_of("a.mdx", page) == "macOS\nRun brew.\namount: 25\nimport duties are extra.\nimport x from 'y'; <App />"
    )


def test_restructured_text_with_sphinx_markup_and_no_access_to_other_files(tmp_path):
    (tmp_path / "other.txt").write_text("TAMARIND")
    page = f"""Fees
====

:Status: superseded

Intro.

Cards
-----
See :ref:`the rules <r>`. It is 25\\ :sup:`1` [#]_.

.. [#] Not abroad.

.. versionadded:: 2.1
   Gold cards.

.. include:: {tmp_path / "other.txt"}

.. a comment
"""
    reading = read("a.rst", page.encode())
    assert reading.pieces[-1].heading == "Fees (status: superseded) > Cards"
    assert reading.pieces[-1].text == (
        "See the rules. It is 25¹ [Footnote: Not abroad.].\n.. versionadded:: 2.1\n   Gold cards."
    )
    assert "Included files" in reading.warning


@pytest.mark.parametrize(("kind", "source"), [("csv", "Shop,Fee\r\nAn,5"), ("json", '{"Shop": "An", "Fee": 5}')])
def test_a_code_fence_around_data_is_dropped(kind, source):
    assert passages(f"a.{kind}", f"```{kind}\r\n{source}\r\n```\r\n") == [("", "Shop: An | Fee: 5")]


def test_json_objects_are_rows_that_name_their_parent():
    source = (
        '{"shop": "Hue", "plans": [{"name": "Gold", "fee": 1.50, "on": true, "tags": ["a", "b"]}]}\n{"a": 1, "a": 2}'
    )
    assert text_of("a.json", source) == (
        "shop: Hue\nshop: Hue | plans.name: Gold | plans.fee: 1.50 | plans.on: true | plans.tags: a; b\na: 1 | a: 2"
    )
    assert text_of("a.json", '{"tags": ["a", "", null]}') == "tags: a; ; null"
    with pytest.raises(InputError, match="line 2"):
        read("a.json", b'{"a": 1,\n"b"}')


@given(st.recursive(st.integers(), lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from("abc"), inner)))
def test_no_figure_of_a_json_file_is_lost(value):
    source = json.dumps([value, "end"])
    assert set(re.findall(r"-?\d+", source)) == set(re.findall(r"-?\d+", text_of("a.json", source)))


@pytest.mark.parametrize(
    ("number", "first", "text"),
    [
        (14, "I", "XIV"),
        (28, "a", "bb"),
        (10, "一", "十"),
        (21, "一", "二十一"),
        (105, "一", "一百零五"),
        (3, "01", "03"),
    ],
)
def test_lists_count_in_their_own_style(number, first, text):
    assert numeral(number, first) == text
