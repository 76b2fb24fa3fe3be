"""Which cells become numbers."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.tables import WholeTable
from deskhand.exports.cells import NumberCell
from deskhand.exports.contents import contents_of
from deskhand.exports.formats import Material
from tests.exports.samples import answered, contracts, query


def values(table, column=0):
    return [cell.value if isinstance(cell, NumberCell) else cell for cell in table.typed_columns[column]]


def in_answer(*cells, heading="Value", prose="The figures are these.", sources=()):
    rows = "".join(f"| {cell} |\n" for cell in cells)
    run = answered(f"{prose}\n\n| {heading} |\n|---|\n{rows}", *sources)
    return values(contents_of(Material(run)).answer_tables[0])


def in_query(*cells, heading="value"):
    run = answered("So [1].", query([heading, "other"], [[cell, "x"] for cell in cells]))
    return values(contents_of(Material(run)).source_tables[0])


@pytest.mark.parametrize(
    ("written", "value"),
    [
        *(("1,250.5", "1250.5"), ("1.250,5", "1250.5"), ("1 250,5", "1250.5"), ("$1,200", "1200"), ("12%", "12")),
        *(("(300)", "-300"), ("($300)", "-300"), ("$(300)", "-300"), ("-$5", "-5"), ("−3.5", "-3.5"), ("+5%", "5")),
        *(("**40** [1][2]", "40"), ("1.250 ₫", "1250"), ("USD 300", "300"), ("90 days", "90"), ("3个月", "3")),
        *(("$1.2 million", "1200000"), ("2,5 tỷ đồng", "2500000000"), ("3.2万元", "32000"), ("１２", "12"), ("0", "0")),
    ],
)
def test_a_number_is_read_however_it_is_written(written, value):
    assert in_answer(written) == [Decimal(value)]


@pytest.mark.parametrize(
    "written",
    [
        *("007", "0901234567", "+84901234567", "4111111111111111", "415-555-0123", "090 123 456", "192.168.100.200"),
        *("1.250", "1,2,3", "3.11.7", "1e5", "5G", "5m", "2024年", "5月", "10-20", "about 5", "(5", "--5", "NaN", "=1"),
    ],
)
def test_a_code_or_a_doubtful_number_stays_text(written):
    assert in_answer(written) == [written]


def test_a_column_of_codes_stays_text_throughout():
    assert in_answer("007", "120") == in_query("007", "120") == ["007", "120"]
    assert in_query(1234567890123456, 5) == ["1234567890123456", "5"]


@pytest.mark.parametrize("heading", ["phone", "customerPhone", "Account no.", "order_id", "Số điện thoại", "手机号"])
def test_a_heading_shows_that_long_digits_are_a_code(heading):
    assert in_query(13800138000, heading=heading) == ["13800138000"]


@pytest.mark.parametrize("heading", ["phone_sales", "paid", "Doanh số điện thoại", "销售额"])
def test_a_long_amount_is_still_a_number(heading):
    assert in_query(13800138000, heading=heading) == [13800138000]


def test_an_ambiguous_number_is_settled_by_the_answer_s_other_numbers_or_by_the_evidence():
    prose = "Đây là số liệu của các cửa hàng."
    assert in_answer("1.250", prose=prose) == ["1.250"]
    assert in_answer("1.250", "3,5", "1.000.000", prose=prose)[0] == 1250
    assert in_answer("1.250", "3.5") == [Decimal("1.25"), Decimal("3.5")]
    assert in_answer("1.250", prose=prose, sources=[query(rows=[["Huế", 1250]])]) == [1250]


def test_each_document_s_number_is_read_as_its_own_quote_writes_numbers():
    quotes = {
        "1,250": "The fee is 1,250 a year.",
        "1.250": "Phí là 1.250, tăng 2,5% và 3,5%.",
        "2.125": "Phí là 2.125.",
    }
    table = WholeTable(columns=["fee", "fee_quote"], rows=list(map(list, quotes.items())))
    contents = contents_of(Material(answered("So [1].", contracts(1)[1]), tables={"t": table}))
    assert values(contents.source_tables[0]) == [1250, 1250, "2.125"]


def test_a_query_s_point_is_a_decimal_point_unless_the_column_is_stored_text():
    assert in_query(1.255, None, -2) == [Decimal("1.255"), "", -2]
    assert in_query("1.255", "2.000.000") == [1255, 2000000]


def test_measures_in_different_units_stay_text():
    assert in_answer("90 days", "3 months", "$5") == ["90 days", "3 months", 5]


@given(st.decimals(-(10**12), 10**12, places=2), st.booleans(), st.sampled_from(["{}", "{} €", "{}%", "{} [1]"]))
def test_an_amount_with_cents_comes_back_in_either_notation(amount, is_swapped, form):
    digits = f"{amount:,.2f}".translate(str.maketrans(",.", ".,") if is_swapped else {})
    assert in_answer(form.format(digits)) == [amount]
