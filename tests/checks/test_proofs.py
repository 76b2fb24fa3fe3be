"""Each proof must show the true place or sum of its figure, or show none."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.checks import figures
from deskhand.checks.base import Draft
from deskhand.core.evidence import Evidence
from tests.checks.drafts import draft_of, sql

STATES = sql(
    "| state | students | staff |\n|---|---|---|\n| Texas | 5700 | 2000 |\n| Ohio | 6100 | 310 |\n"
    "| Virginia | 5700 | 95 |\n| West Virginia | 812 | 40 |"
)
SALES = "(In millions)\nNet sales | 2021: 192,052 | 2020: 163,220\nMembership fees | 2021: 3,877 | 2020: 3,877"
PRINTED = "Years ended\n2021\n2020\nNet sales\n$\n9,052\n$\n8,220\nFees\n877\n877\nRent 877 640"
RATES = "Term: 6 months | Rate: 4.4%\nTerm: 12 months | Rate: 5.5%\nTerm: 24 months | Rate: 5.5%"
MONTHS = sql("| month | revenue |\n|---|---|\n| 2025-01 | 100.5 |\n| 2025-02 | 230 |\n| 2025-03 | 100.5 |")
HIRED = sql("| name | hired |\n|---|---|\n| Alice | 2021-03-01 |\n| Bob | 2022-07-15 |")
CARDS = "The Basic card costs $40 a year, and the Gold card $95. A lost card costs $40 to replace."
COSTCO = Evidence(kind="document", title="Costco", text="Net sales | 2021: 192,052\nOperating income | 2021: 6,708")
NIKE = Evidence(kind="document", title="Nike", text="Revenues | 2021: 44,538\nOperating income | 2021: 1,559")


def last_proof(figure, *given, **more):
    return [proof for proof in figures.proofs_of(draft_of(*given, **more)) if proof.figure == figure][-1]


@pytest.mark.parametrize(
    ("evidence", "text", "figure", "before"),
    [
        (STATES, "Texas has 5,700 students, and Virginia 5,700 [1].", "5,700", "| Virginia | "),
        (STATES, "Virginia has 5,700 students, and Texas 5,700 [1].", "5,700", "Texas | "),
        (
            STATES,
            "| State | Students |\n|---|---|\n| Ohio | 6,100 |\n| Virginia | 5,700 |\n\n[1]",
            "5,700",
            "Virginia | ",
        ),
        (STATES, "- **Virginia**: 5.700 sinh viên [1]", "5.700", "Virginia | "),
        (STATES, "Virginia有5700名学生[1]。", "5700", "Virginia | "),
        (STATES, "Ohio and Virginia have 6,100 and 5,700 respectively [1].", "6,100", "Ohio | "),
        (STATES, "The highest is 6,100 [1].", "6,100", "Ohio | "),
        (SALES, "Fees were $3,877 million in 2020 [1].", "$3,877 million", "2020: "),
        (SALES, "Membership fees were $3,877 million in 2020 [1].", "2020", "3,877 | "),
        (PRINTED, "Fees were 877 in 2020 [1].", "877", "877\n"),
        (PRINTED, "Rent was 877 [1].", "877", "Rent "),
        (RATES, "Kỳ hạn 24 tháng có lãi suất 5,5% [1].", "5,5%", "24 months | Rate: "),
        (MONTHS, "3月的收入是100.5[1]。", "100.5", "2025-03 | "),
        (CARDS, "Replacing a lost card is $40 [1].", "$40", "lost card costs "),
        (HIRED, "Bob was hired on 15 July 2022 [1].", "15 July 2022", "Bob | "),
    ],
)
def test_a_proof_marks_the_place_that_its_sentence_is_about(evidence, text, figure, before):
    start, _ = last_proof(figure, text, evidence).place
    assert getattr(evidence, "text", evidence)[:start].endswith(before)


def test_a_bare_answer_is_about_what_was_asked():
    start, _ = last_proof("5,700", "It is 5,700 [1].", STATES, "How many study in Virginia?").place
    assert STATES.text[:start].endswith("Virginia | ")


@pytest.mark.parametrize(
    ("evidence", "text", "reason"),
    [
        (STATES, "Texas has 6,100 students [1].", "[1] gives 5700 for “Texas”, not 6,100."),
        (STATES, "Texas has 5,700 students [1]. Ohio has 5,700 [1].", "6100 for “Ohio”"),
        (STATES, "Texas has 6,100 and Ohio has 5,700 [1].", "6100 for “Ohio”"),
        (STATES, "West Virginia has 5,700 [1].", "812 for “West Virginia”"),
        (STATES, "Virginia has 812 [1].", "5700 for “Virginia”"),
        (STATES, "In all, Texas enrolled 6,100 young people [1].", "5700 for “Texas”"),
        (STATES, "| State | Pupils | Note |\n|---|---|---|\n| Texas | 6,100 | Growing |\n\n[1]", "5700 for “Texas”"),
        (STATES, "Ohio has 2,000 staff [1].", "310 for “Ohio”"),
        (SALES, "Net sales were $163,220 million in 2021 [1].", "192,052 for “2021”"),
        (PRINTED, "Net sales were 877 [1].", "for “Net sales”"),
        (RATES, "Kỳ hạn 12 tháng có lãi suất 4,4% [1].", "5.5% for “12 months”"),
        (MONTHS, "Doanh thu tháng 1 là 230 [1].", "100.5 for “2025-01”"),
        (HIRED, "Alice was hired on 15 July 2022 [1].", "2021-03-01 for “Alice”"),
        ("Gold: $95\nBasic: $40", "Gold costs $40 [1].", "$95 for “Gold”"),
        (
            "营业收入 | 2023年: 38,770\n营业成本 | 2023年: 21,000",
            "2023年营业收入为21,000[1]。",
            "38,770 for “营业收入”",
        ),
    ],
)
def test_a_figure_from_another_row_than_the_one_named_fails(evidence, text, reason):
    assert reason in figures.check(draft_of(text, evidence)).reason


@pytest.mark.parametrize(
    ("evidence", "text", "figure"),
    [
        (STATES, "Two states have 5,700 students [1].", "5,700"),
        (STATES, "The state just ahead of Texas has 6,100 [1].", "6,100"),
        (STATES, "Texas has 5,700 students [1]. Guam has 5,700 students [1].", "5,700"),
        (STATES, "Ohio's biggest rival has 812 students [1].", "812"),
        (STATES, "Compared with Ohio, it has only 812 [1].", "812"),
        (STATES, "The smallest state and Ohio have 812 and 6,100 [1].", "812"),
        (STATES, "Ohio would have to shrink to 812 [1].", "812"),
        (STATES, "So với Ohio, bang nhỏ nhất có 812 [1].", "812"),
        (STATES, "Ohio远多于西弗吉尼亚的812[1]。", "812"),
        (STATES, "Ohio has 400 more students than Texas [1].", "400"),
        ("Basic: $9\nPro: $29", "Upgrading from Basic costs $29 [1].", "$29"),
        (SALES, "Advertising cost $163,220 million [1].", "$163,220 million"),
        (SALES, "The company owes $3.9 billion [1].", "$3.9 billion"),
        (CARDS, "The Gold card costs $40 a year [1].", "$40"),
        ("Deposits pay 4.4% for 6 months and 5.5% for 12 months.", "A 12-month deposit pays 4.4% [1].", "4.4%"),
        ("Doanh thu đạt 1.234,5 tỷ, lợi nhuận 3.877 tỷ.", "Profit was 3.877 billion [1].", "3.877 billion"),
    ],
)
def test_where_code_cannot_tell_it_shows_no_place_and_asks_the_validator(evidence, text, figure):
    asked = figures.unconfirmed(draft_of(text, evidence))
    assert last_proof(figure, text, evidence).place is None
    assert figure in asked["doubtful"] + asked["unplaced"] and not asked["wrong"]


def test_a_step_that_nobody_stated_is_no_proof_until_the_validator_states_it():
    text = "Sales were 192,052 and income 6,708 [1], a margin of 3.49%."
    unstated = last_proof("3.49%", text, COSTCO)
    stated = last_proof("3.49%", text, COSTCO, calculations=["6708 / 192052"])
    assert (unstated.kind, unstated.sum) == ("judged", "")
    assert (stated.kind, stated.sum, stated.source) == ("computed", "6708 / 192052", 1)


@pytest.mark.parametrize("markers", [("[1]", "[2]"), ("", "")])
def test_a_sum_about_one_company_proves_nothing_about_another(markers):
    text = "Costco's margin is 6,708 / 192,052 = 3.5%{}. Nike's margin is 3.5%{}.".format(*markers)
    assert last_proof("3.5%", text, [COSTCO, NIKE]).sum == ""


def test_the_validator_s_operands_must_be_in_the_evidence_that_the_sentence_cites():
    sums = ["6708 / 192052", "1559 / 44538"]
    assert last_proof("3.5%", "Nike's margin is 3.5% [2].", [COSTCO, NIKE], calculations=sums).sum == sums[1]
    assert figures.check(draft_of("Nike's margin is 3.49% [2].", [COSTCO, NIKE], calculations=sums[:1]))


def test_a_result_that_is_said_again_keeps_its_sum():
    text = "6,708 / 192,052 = 3.493% [1].\n\nRounded, the margin is 3.5%."
    assert last_proof("3.5%", text, COSTCO).sum == "6,708 / 192,052"


def test_a_date_is_one_figure_and_its_proof_is_the_step_that_was_stated():
    contract = "It renews on 1 March 2031. Give 45 days' notice. Invoices are due in 30 days."
    shown = figures.proofs_of(draft_of("45 days before 1 March 2031 is 15 January 2031 [1].", contract))
    assert [(proof.figure, proof.sum) for proof in shown] == [
        ("45 days", ""),
        ("1 March 2031", ""),
        ("15 January 2031", "1 March 2031 - 45 days"),
    ]
    unshown = "Cancel by 15 January 2031 [1]."
    assert figures.check(draft_of(unshown, contract))
    assert last_proof("15 January 2031", unshown, contract, calculations=["2031-03-01 - 45 days"]).kind == "computed"


@pytest.mark.parametrize(
    ("query", "kind"),
    [("SELECT count(*) AS n FROM orders_1 GROUP BY 1 LIMIT 1", "found"), ("SELECT 1 AS n FROM orders", "given")],
)
def test_a_query_s_result_is_its_own_unless_the_model_typed_it(query, kind):
    assert last_proof("1", "There is 1 [1].", sql("| n |\n|---|\n| 1 |", query)).kind == kind


NAMES = ["Hanoi", "Da Nang", "Hue", "Can Tho", "Hai Phong", "Vinh"]
LAYOUTS = {
    "markdown": lambda rows: "| city | sales |\n|---|---|\n" + "".join(f"| {name} | {n} |\n" for name, n in rows),
    "labelled": lambda rows: "".join(f"City: {name} | Sales: {n:,}\n" for name, n in rows),
    "pairs": lambda rows: "".join(f"- {name}: {n:,}\n" for name, n in rows),
    "printed": lambda rows: "".join(f"{name}   {n:,}\n" for name, n in rows),
    "json": lambda rows: json.dumps([{"city": name, "sales": n} for name, n in rows]),
}


@given(st.lists(st.sampled_from([57, 570, 5700, 6100, 81_250]), min_size=6, max_size=6), st.data())
def test_in_any_layout_a_row_has_its_own_figure_and_no_other(values, data):
    rows = list(zip(data.draw(st.permutations(NAMES)), values, strict=True))
    text = LAYOUTS[data.draw(st.sampled_from(list(LAYOUTS)))](rows)
    (name, value), other = data.draw(st.sampled_from(rows)), data.draw(st.sampled_from(values))
    start, _ = last_proof(f"{value:,}", f"Sales in {name} were {value:,} [1].", text).place
    assert max(NAMES, key=text[:start].rfind) == name
    assert bool(figures.check(draft_of(f"Sales in {name} were {other:,} [1].", text))) == (other != value)


@pytest.mark.parametrize(
    ("table", "has_place"),
    [("City | Rent | Tax\nLeeds | 5,500 | 300\nYork | 4,100 | 250", False), ("Leeds | 5,500\nYork | 4,100", True)],
)
def test_the_column_of_a_figure_in_a_row_without_labels_is_left_to_the_validator(table, has_place):
    draft = Draft("The tax of Leeds is 5,500 [1].", "", [Evidence(kind="document", text=table)])
    assert bool(figures.proofs_of(draft)[0].place) == has_place
    assert figures.unconfirmed(draft)["unplaced"] == ("" if has_place else "5,500")


def test_a_figure_with_a_triangle_for_its_minus_is_held_to_its_column():
    row = [Evidence(kind="document", text="Losses | 2023: △525 | 2024: △1,040")]
    assert not figures.check(Draft("Losses in 2023 were -525 [1].", "", row))
    assert "△1,040" in figures.check(Draft("Losses in 2024 were -525 [1].", "", row)).reason


def test_a_cited_row_without_its_scale_is_left_to_the_validator_though_another_source_has_the_scale():
    row = "Net income | 2021: $7,618 | 2020: $7,120"
    [claim] = figures.claims_of(draft_of("Net income was $7,618 million [1].", [row, f"(in millions)\n{row}"]))
    assert (claim.proof.status, claim.proof.source) == ("doubtful", 1)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("alder.md needs 30 days of notice [1].", "found"),
        ("alder.md needs 60 days of notice [1].", "wrong"),
        ("| Contract | Notice [1] |\n|---|---|\n| birch.md | 30 |", "wrong"),
        ("birch.md renews for 24 months [1].", "doubtful"),
        ("birch.md renews for 36 months [1].", "wrong"),
    ],
)
def test_the_quotes_in_a_table_of_documents_prove_no_figure_of_another_row(answer, status):
    rows = "| alder.md | 30 | It needs 30 days of notice. |\n"
    rows += "| birch.md | 60 | It needs 60 days of notice, or renews for 24 months. |"
    table = Evidence(kind="table", table="id", text=f"| document | notice | notice_quote |\n|---|---|---|\n{rows}")
    assert [claim.proof.status for claim in figures.claims_of(draft_of(answer, table))] == [status]
