import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.readers.blocks import Caveat, Heading, Paragraph, Place, Row
from deskhand.readers.split import LABEL_LIMIT, LIMIT, Piece, split


def texts(*blocks):
    return [piece.text for piece in split(blocks)]


def test_pieces_carry_their_heading_path_and_place():
    blocks = [Place("page 1", 1), Heading("Savings", 1), Heading("Rates", 2), Paragraph("a"), Paragraph("b")]
    blocks += [Place("page 2", 2), Paragraph("c"), Heading("Fees", 2), Paragraph("d"), Heading("", 1), Paragraph("e")]
    assert list(split(blocks)) == [
        Piece("a\nb", "Savings > Rates", "page 1", 1),
        Piece("c", "Savings > Rates", "page 2", 2),
        Piece("d", "Savings > Fees", "page 2", 2),
        Piece("e", "", "page 2", 2),
    ]


def test_a_heading_with_nothing_under_it_is_text():
    pieces = split([Heading("News", 1), Heading("Closed on Monday", 2), Heading("Open on Sunday", 1)])
    assert [(piece.heading, piece.text) for piece in pieces] == [("News", "Closed on Monday"), ("", "Open on Sunday")]


def test_a_long_path_drops_outer_headings_but_loses_none():
    outer, inner = "outer " * 30 + "end", "inner " * 30 + "end"
    pieces = list(split([Heading(outer, 1), Heading(inner, 2), Paragraph("a")]))
    assert [(piece.heading, piece.text) for piece in pieces] == [("", outer), (inner, "a")]


def test_paragraphs_of_a_natural_size_stay_whole_and_apart():
    first, second = "One thing. " * 45 + "End.", "Another. " * 50 + "End."
    assert texts(Paragraph(first), Paragraph(second)) == [first, second]
    assert texts(Paragraph(first), Paragraph("A short end.")) == [f"{first}\nA short end."]


@pytest.mark.parametrize(
    "sentence",
    [
        "See No. 5, e.g. the rate of 5.5% on 1,000.50 dollars. ",
        "Ông ấy gửi 1.000.000 đồng với lãi suất 5,5% mỗi năm. ",
        "他说：“年利率为5.5%，最低存款1,000元。”",
    ],
)
def test_long_text_is_cut_at_sentence_ends(sentence):
    parts = texts(Paragraph(sentence * 60))
    assert len(parts) > 2
    assert all(not part.replace(sentence.strip(), "").strip() for part in parts)


@pytest.mark.parametrize("unit", ["nghiêng ", "pay 1 234 567,89 ", "存款1,234.5元", "存款三千五百万元"])
def test_without_sentences_words_and_figures_stay_whole(unit):
    whole = re.compile(r"nghiêng|1 234 567,89|1,234\.5|三千五百万")
    assert sum(len(whole.findall(part)) for part in texts(Paragraph(unit * 500))) == 500


def test_every_part_of_a_long_row_is_labelled_and_named():
    parts = texts(Row([("Plan", "Gold"), ("Terms", "A rule applies. " * 150), ("Empty", ""), ("Fee", "5")]))
    assert len(parts) > 2
    assert all(part.startswith("Plan: Gold | Terms: A rule") for part in parts)
    assert parts[-1].endswith("applies. | Fee: 5")


def test_text_is_fit_to_store_and_to_search():
    text = unicodedata.normalize("NFD", "đổi trả") + " re\xadfund\x00 \x1b[32mnow\x1b[0m \ud800"
    assert texts(Paragraph(text)) == ["đổi trả refund now \ufffd"]


def test_a_caveat_lists_pages_as_ranges():
    assert Caveat.about("page", [2, 5, 6, 7], "See {}.").text == "See pages 2, 5-7."
    assert Caveat.about("slide", [3], "See {}.").text == "See slide 3."


long_text = st.builds(str.__mul__, st.text("aZ9ệ字😀.。, \n", max_size=12), st.integers(1, 300))


@given(st.lists(long_text, max_size=4))
def test_paragraphs_lose_nothing_and_fit_the_limit(paragraphs):
    parts = texts(*map(Paragraph, paragraphs))
    assert "".join("".join(parts).split()) == "".join("".join(paragraphs).split())
    assert all(0 < len(part.encode()) <= LIMIT for part in parts)


@given(
    st.lists(
        st.builds(Heading, long_text, st.integers(0, 3))
        | st.builds(Row, st.lists(st.tuples(long_text, long_text), max_size=3), st.lists(long_text, max_size=3))
    )
)
def test_rows_and_headings_fit_the_limits(blocks):
    for piece in split(blocks):
        assert 0 < len(piece.text.encode()) <= LIMIT
        assert len(piece.heading.encode()) <= 2 * LABEL_LIMIT + len(" > ")


def test_the_title_leads_every_path_however_long():
    title, outer, inner = "Travel (status: superseded)", "outer " * 30 + "end", "inner " * 30 + "end"
    *_, piece = split([Heading(title, 0), Heading(outer, 1), Heading(inner, 2), Paragraph("a")])
    assert piece.heading == f"{title} > {inner}"
    long = f"Travel {'rules ' * 60}(status: superseded)"
    first, second = split([Heading(long, 0), Heading("Hotels", 1), Paragraph("a")])
    assert first.text == long
    assert re.fullmatch(r"Travel rules .* … .*\(status: superseded\) > Hotels", second.heading)


def rows(count, label="2025", context=()):
    return [Row([("", f"Item {n}"), (label, "1,200")], context) for n in range(count)]


@pytest.mark.parametrize(
    ("above", "carried"),
    [
        (["Table 3: Sales", "(In millions)"], "Table 3: Sales\n(In millions)"),
        (["Sales rose. They were as follows (in thousands):"], "They were as follows (in thousands):"),
        (["Years ended June 30", "$ in millions"], "Years ended June 30\n$ in millions"),
        (["Bảng 2. Doanh thu", "Đơn vị tính: triệu đồng"], "Bảng 2. Doanh thu\nĐơn vị tính: triệu đồng"),
        (["表1 收入", "单位：万元"], "表1 收入\n单位：万元"),
    ],
)
def test_every_passage_of_a_table_has_its_caption_and_units_once(above, carried):
    parts = texts(*map(Paragraph, above), *rows(40), Place("page 2", 2), *rows(40))
    assert len(parts) > 3
    assert all(part.count(f"{carried}\nItem") == part.count(carried.splitlines()[-1]) == 1 for part in parts)


@pytest.mark.parametrize("between", [[Heading("Staff", 1)], [Paragraph("We also count staff.")]])
def test_units_do_not_pass_to_the_next_table(between):
    parts = texts(Paragraph("(In millions)"), *rows(3), *between, *rows(60, "Staff"))
    assert parts[-1].startswith("Item")


def test_ordinary_prose_is_no_caption():
    assert texts(Paragraph("Sales rose in every region."), *rows(60))[-1].startswith("Item")


def test_a_section_row_is_written_where_it_starts_and_in_each_passage():
    first, second = texts(*rows(2, context=["USD", "North"]), *rows(25, context=["USD", "South"]))
    assert first.startswith("USD\nNorth\nItem 0 | 2025: 1,200\nItem 1 | 2025: 1,200\nSouth\nItem 0")
    assert second.startswith("USD\nSouth\nItem")


def test_full_width_figures_are_read_as_figures():
    [piece] = split([Heading("第３章", 1), Paragraph("费用１，２００．５元，即５％。２０２４，２０２５年。ﬁne, 10⁶")])
    assert (piece.heading, piece.text) == ("第3章", "费用1,200.5元，即5%。2024，2025年。fine, 10⁶")
