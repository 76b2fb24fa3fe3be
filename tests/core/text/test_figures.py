from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.text.figures import claimed, figures_in, values


def unsupported(answer, source):
    return [figure.text for figure in claimed(answer) if not figure.among(values(source))]


@pytest.mark.parametrize(
    "spellings",
    [
        ["5.5%", "5,5%", "5.50 percent", "5,5 phần trăm", "百分之5.5", "５.５％"],
        ["2.5 billion", "2,5 tỷ", "25亿", "2,500,000,000", "2.500.000.000", "$2.5bn", "2 tỷ 500 triệu", "2.500 triệu"],
        ["1,200.50", "1.200,50", "1\u00a0200,5", "1200.5"],
        ["120 million", "1亿2000万", "1.2亿", "120 triệu", "120tr"],
        ["50.000 đồng", "50,000 dong", "5万", "50k", "50 nghìn"],
        ["3 nghìn tỷ", "3 trillion", "3万亿"],
        ["25/12/2026", "2026-12-25", "25.12.2026", "2026年12月25日"],
        ["4:30 p.m.", "16:30", "16h30"],
        ["0.25", ".25", "0,250"],
    ],
)
def test_one_value_in_any_spelling_supports_the_others(spellings):
    for answer in spellings:
        assert claimed(answer)
        for source in spellings:
            assert not unsupported(f"It is {answer} now.", f"Rate: {source}"), (answer, source)


@pytest.mark.parametrize(
    ("answer", "source"),
    [
        ("7 days", "seven days"),
        ("25 years", "twenty-five years"),
        ("350", "three hundred and fifty"),
        ("15 ngày", "mười lăm ngày"),
        ("21 tuổi", "hai mươi mốt tuổi"),
        ("2 năm", "hai năm"),
        ("35天", "三十五天"),
        ("20500", "两万零五百"),
        ("tháng 3", "in March"),
        ("1.2 million", "1,234,567"),
        ("12.3%", "0.12345"),
        ("1200000", "1 200 000"),
        ("25 million", "Revenue (in millions)\n| 25 |"),
        ("2 million", "2 to 3 million"),
        ("opens at 9:00", "opens at 9 a.m."),
        ("from 2019 to 2020", "the 2019–20 season"),
        ("100 and 200", "分别是100，200"),
        ("5 km", "5千米"),
    ],
)
def test_a_source_supports_a_fair_restatement(answer, source):
    assert claimed(answer) and not unsupported(answer, source)


@pytest.mark.parametrize(
    ("answer", "source"),
    [
        ("7.9%", "5.5%"),
        ("6%", "5.5%"),
        ("55%", "5.5%"),
        ("2.5 million", "2.5 billion"),
        ("25万", "25亿"),
        ("50.000 đồng", "50 ngày"),
        ("5,500", "5.5"),
        ("1,300,000", "1,234,567"),
        ("5 tỷ", "5 tỷ lệ"),
        ("2021", "2020"),
    ],
)
def test_another_value_is_not_supported(answer, source):
    assert unsupported(answer, source)


@pytest.mark.parametrize(
    "answer",
    [
        "1. Open the app\n2) Tap\n  **3.** Done\n### 4. More\n2.1. Sub",
        "Step 1: open it. Bước 2: chọn. 第3步：确认。",
        "1、打开应用\n（2）确认",
        "Bring (1) a passport and (2) a visa.",
        "As stated [12][3].",
        "Run it:\n```python\nx = 42\n```",
    ],
)
def test_list_numbers_markers_and_code_are_not_figures(answer):
    assert not claimed(answer)


def test_a_figure_may_begin_a_line():
    assert [figure.text for figure in claimed("5.5% is the rate.\n1. 300 dong\n2026. That year.")] == [
        "5.5%",
        "300 dong",
        "2026",
    ]


@pytest.mark.parametrize("answer", ["42 [1].", "1.", "42. That is all.", "(7) is the count"])
def test_a_terse_answer_is_no_list(answer):
    assert len(claimed(answer)) == 1


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("$5, 5%, 5 people, 2.5x, 5, 5 km", "amount percentage count ratio number amount"),
        ("on 1 March 2025, 2025-03-01, ngày 1 tháng 3 năm 2025, 2025年3月1日", "date date date date"),
        ("FY22, 1990s, 5:30 pm, 16h30, 3rd", "year year time time rank"),
        ("Q3, Chương 1, 第3章, pages 4-5, orders_7, 12-lease.pdf, v3.11.7", "name name name name name name name name"),
    ],
)
def test_each_figure_has_one_kind(text, read):
    assert " ".join(figure.kind for figure in figures_in(text)) == read


@pytest.mark.parametrize(
    ("rest", "value"),
    [
        ("and 2.5", "3877"),
        ("and 192,052", "3877"),
        ("und 2,5", "3.877"),
        ("và 1.234.567", "3.877"),
        ("and 192,052, 163,220, 6,708, 5,435, 1,044 in 20219,471", "3877"),
    ],
)
def test_a_text_s_other_numbers_settle_its_decimal_mark(rest, value):
    assert figures_in(f"x 3,877 {rest}")[0].exact == Decimal(value)


def test_a_section_s_number_is_no_decimal_and_dong_have_no_cents():
    read = figures_in("Điều 3.1 Có 1.250 khách hàng.\nLãi 5.5%, 6.5%, phí 2.500 đồng.")
    assert read[-1].exact == 2500
    assert figures_in("Điều 3.1 Có 1.250 khách hàng.")[1].exact == 1250


STYLES = [(",", "."), (".", ","), ("", "."), ("\u202f", ",")]
amounts = st.builds(Decimal.scaleb, st.integers(1, 10**12).map(Decimal), st.sampled_from([0, -1, -2]))


def spell(amount, style):
    return f"{amount:,f}".translate({ord(","): style[0], ord("."): style[1]})


@given(amounts, st.sampled_from(STYLES), st.sampled_from(STYLES))
def test_any_amount_is_itself_in_any_locale(amount, one, other):
    assert not unsupported(f"Giá {spell(amount, one)} đồng.", f"价格为{spell(amount, other)}元。")


@given(amounts, st.sampled_from(STYLES), st.integers(2, 9))
def test_a_multiple_of_an_amount_is_not_that_amount(amount, style, factor):
    assert unsupported(f"It is {spell(amount * factor, style)}.", f"It is {spell(amount, style)}.")


@given(st.lists(st.sampled_from([*"0123456789.,:% -\n万亿千k[]()`²٣", " tỷ", " million", " pm"])).map("".join))
def test_any_text_can_be_read(text):
    assert all(figure.exact.is_finite() and figure.text for figure in claimed(text))
    assert all(value.is_finite() for value in values(text))
