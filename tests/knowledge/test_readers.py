"""Text, Markdown, HTML and CSV, and what all formats have in common."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.errors import InputError, TooLarge
from deskhand.knowledge import readers
from deskhand.knowledge.readers import SUFFIXES, read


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
        read("old.doc", b"text")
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
    assert all(cell in found for row in rows for cell in row)
