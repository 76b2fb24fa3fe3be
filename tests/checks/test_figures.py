"""The rule on figures, kind by kind. Each case is a question, evidence, a true draft and a false one."""
# ruff: noqa: E501

import asyncio
import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.checks import figures, one_at_a_time
from deskhand.checks.base import Draft
from deskhand.core.evidence import Evidence
from tests.checks.drafts import draft_of, sql

SALES = "| month | orders | revenue_eur |\n|---|---|---|\n| Jan | 41 | 1830.5 |\n| Feb | 38 | 1710 |\n| Mar | 56 | 2604.25 |"


CASES = {
    "cited": ("", ["Gold costs $95.", "Basic costs $40."], "Gold costs $95 [1].", "Gold costs $40 [1]."),
    "compared": ("", ["Gold: $95.", "Basic: $40."], "Basic is $40 [2]. Gold is $95 [1], not $40.", "Basic is $40 [2]. Gold is $40 [1]."),
    "currency": ("", "Phí là 300.000 đồng.", "The fee is VND 300,000 [1].", "The fee is $300,000 [1]."),
    "dollars": ("", "It costs USD 80.", "售价80美元 [1]。", "售价80元 [1]。"),
    "column's currency": ("", SALES, "January made €1,830.50 [1].", "January made $1,830.50 [1]."),
    "row's currency": ("", "Item: Desk | Price (EUR): 830", "A desk is 830 euros [1].", "A desk is £830 [1]."),
    "time": ("", "Refunds take 14 working days.", "Hoàn tiền mất 14 ngày [1].", "Hoàn tiền mất 14 tuần [1]."),
    "count": ("", "We have 15 branches.", "There are 15 [1].", "The fee is 15% [1]."),
    "period": ("", "Rent is $900 per month.", "每月租金900美元 [1]。", "It is $900 a week [1]."),
    "fraction": ("", "| share |\n|---|\n| 0.125 |", "It is 12.5% [1].", "It is 1.25% [1]."),
    "small rate": ("", "The fee is 0.05%.", "It is 0.05% [1].", "It is 5% [1]."),
    "minus": ("", "| balance |\n|---|\n| -420 |", "You are overdrawn by 420 [1].", "Your balance is 420 [1]."),
    "plus": ("", "The balance is 420.", "It is 420 [1].", "It is -420 [1]."),
    "direction": ("", "Sales fell by 7%.", "Doanh số giảm 7% [1].", "销售额增长了7% [1]。"),
    "scale": ("", "(In millions)\nSales 1,306", "Sales were $1.3 billion [1].", "Sales were $1.3 trillion [1]."),
    "english words": ("", "Notice is 30 days.", "It is thirty days [1].", "It is forty-five days [1]."),
    "one": ("", "Notice is two weeks.", "It is 14 days [1].", "It is one week [1]."),
    "vietnamese words": ("", "Leave is 25 days.", "Hai mươi lăm ngày [1].", "Mười lăm ngày [1]."),
    "chinese words": ("", "The rate is 3.5%.", "利率是百分之三点五 [1]。", "利率是百分之五 [1]。"),
    "may": ("", "May I cancel? The fee is 3%.", "It is 3% [1].", "It takes 5 days [1]."),
    "năm": ("", "Mỗi năm ngày phép là 12.", "Có 12 ngày [1].", "Có 5 ngày [1]."),
    "一": ("", "一般情况下收费3%。", "收费3% [1]。", "收费1% [1]。"),
    "today": ("", "Leave is 45 days.", "As of 17 March 2026 it is 45 days [1].", "It is 17 days [1]."),
    "this month": ("", "The fee is 0.4%.", "In 2026 it is 0.4% [1].", "It is 3% [1]."),
    "date": ("", "It opens on 9 June and shuts on March 5.", "它于6月9日开放 [1]。", "It opens on 9 March [1]."),
    "month": ("", "It began in July 2019.", "Từ tháng 7 năm 2019 [1].", "It began in June 2019 [1]."),
    "day": ("", "Summer hours end on August 31.", "They end on 31/8/2026 [1].", "You get 31 days [1]."),
    "clock": ("", "We close at 17:30.", "We close at 5:30 p.m. [1]", "We close at 6:30 p.m. [1]"),
    "days after": ("Tôi ký ngày 20/11/2026.", "Trả trong 30 ngày.", "Hạn là ngày 20/12/2026 [1].", "Hạn là ngày 28/12/2026 [1]."),
    "months after": ("I start on 15 January 2026.", "Probation lasts 6 months.", "Until 15 July 2026 [1].", "Until 15 August 2026 [1]."),
    "business days": ("I ordered on March 13.", "It takes 3 business days.", "By March 18 [1].", "By March 25 [1]."),
    "from today": ("", "Return it within 14 days.", "By 31 March 2026 [1].", "By 8 April 2026 [1]."),
    "tomorrow": ("Are you open tomorrow?", "We open daily.", "Yes, on March 18 [1].", "Yes, on May 18 [1]."),
    "year after": ("", "Signed in 2021, for 10 years.", "It ends in 2031 [1].", "It ends in 2033 [1]."),
    "years apart": ("", "It was signed in 2021, for 10 years. The firm, whose head office stands by the old harbour, was founded in 1998.", "It runs 10 years from 2021, to 2031 [1].", "It ends in 2008 [1]."),
    "first of the month": ("", "It opened on 7 March 2020, and shut in May 2020.", "It was shut from 1 May 2020 [1].", "It opened on 1 March 2020 [1]."),
    "quarter": ("Sales in Q2 2025?", "| sales |\n|---|\n| 112.86 |", "From 1 April to 30 June 2025, 112.86 [1].", "Until 30 July 2025, 112.86 [1]."),
    "length": ("", "Bags may weigh 23 kg.", "That is about 51 lb [1].", "That is about 61 lb [1]."),
    "warmth": ("", "Keep it below 77°F.", "Below 25 °C [1].", "Below 35 °C [1]."),
    "months": ("", "The warranty lasts 2 years.", "保修期为24个月 [1]。", "保修期为36个月 [1]。"),
    "hours": ("", "| seconds |\n|---|\n| 9000 |", "It took 2.5 hours [1].", "It took 3.5 hours [1]."),
    "a year's worth": ("", "It is $75 a month.", "That is $900 a year [1].", "That is $950 a year [1]."),
    "rounded": ("", "There are 1,234,567 users.", "About 1,200,000 [1].", "About 1,400,000 [1]."),
    "over": ("", "There are 10,482 users.", "More than 10,000 [1].", "More than 11,000 [1]."),
    "total": ("", SALES, "In all, €6,144.75 [1].", "In all, €6,244.75 [1]."),
    "average": ("", SALES, "On average 45 orders [1].", "On average 47 orders [1]."),
    "share": ("", SALES, "March made 42.4% of it [1].", "March made 52.4% of it [1]."),
    "growth": ("", SALES, "Revenue rose 52.3% in March [1].", "Revenue rose 62.3% in March [1]."),
    "per order": ("", SALES, "March made 2,604.25 from 56 orders [1], or €46.50 each.", "March made 2,604.25 from 56 orders [1], or €41.50 each."),
    "difference": ("", ["Gold costs $95.", "Basic costs $40."], "Gold is $55 more: $95 [1] against $40 [2].", "Gold is $65 more: $95 [1] against $40 [2]."),
    "left": ("I have used 8 days.", "Staff get 20 days.", "You have 12 days left [1].", "You have 14 days left [1]."),
    "nights": ("What do 4 nights cost?", "A room is $120 per night.", "It comes to $480 [1].", "It comes to $520 [1]."),
    "tax": ("", "价格为200元，另加13%的税。", "价格200元加13%的税，共226元 [1]。", "价格200元加13%的税，共236元 [1]。"),
    "interest": ("Gửi 100 triệu trong 6 tháng?", "Lãi suất 4,4%/năm.", "Với 4,4% [1], lãi là 2,2 triệu đồng.", "Với 4,4% [1], lãi là 2,7 triệu đồng."),
    "working": ("", "Cash 4,835. Bonds 1,020. Debts 6,369.", "(4,835 + 1,020) / 6,369 = 0.92 [1]", "(4,835 + 1,020) / 6,369 = 0.97 [1]"),
    "found, yet wrong": ("", "We sold 12, 30 and 45.", "12 + 30 = 42 [1].", "12 + 30 = 45 [1]."),
    "invented operand": ("", "Sales 640.", "640 / 4 = 160 [1].", "640 + 75 = 715 [1]."),
    "line by line": ("", "A 167, B 3,991, C 4.5.", "M = (167 / 3,991) * 100\nM = 4.18", "M = (167 / 3,991) * 100\nM = 4.5"),
    "remarks": ("", "Cash $48, bonds $13.", "$48 (cash)\n+ $13 (our bonds)\n= $61", "$48 (cash)\n+ $13 (our bonds)\n= $63"),
    "latex": ("", "Cost 24,576; stock 7,367.", r"\[ \frac{\$24{,}576}{\$7{,}367} \times 100\% \approx 333.6\% \]", r"\[ \frac{\$24{,}576}{\$7{,}367} \approx 3.54 \]"),
    "compound": ("Save $1,000 for 3 years?", "It pays 5%.", "$1,000 × (1 + 5%)^3 = $1,157.63 [1]", "$1,000 × (1 + 5%)^3 = $1,175.63 [1]"),
    "decimal comma": ("", "Giá 1.250 đồng, thuế 8%.", "1.250 × 8% = 100 đồng [1]", "1.250 × 8% = 110 đồng [1]"),
    "answer first": ("", "Profit 1,306 on 11,503.", "It is 11.4%.\n\nThat is 1,306 / 11,503 [1].", "It is 12.4%.\n\nThat is 1,306 / 11,503 [1]."),
    "example": ("", "The fee is 2%.", "It is 2% [1]. Ví dụ, chuyển 5 triệu thì mất 100.000 đồng.", "It is 2% [1]. Ví dụ, chuyển 5 triệu thì mất 130.000 đồng."),
    "supposed": ("", "Each child needs a passport.", "For example, if you have 3 children, bring theirs [1].", "For example, a passport costs $130 [1]."),
    "rows": ("", SALES, "There are 3 months, and March is #1 [1].", "There are 9 months [1]."),
    "items": ("", "Bring a passport, a photo and a bill.", "Bring 3 things [1]:\n- A passport\n- A photo\n- A bill", "Bring 5 things [1]:\n- A passport\n- A photo"),
    "name": ("", "Take vitamin B12, with 2-step login.", "Use 2FA 24/7, and B12 [1].", "Take B6 [1]."),
    "unknown unit": ("", "The charger gives 65W at 20V.", "It gives 65W [1].", "It gives 45W [1]."),
    "unlike things": ("", "The board has 12 members, who serve 3 years.", "In total it has 12 members [1].", "In total it has 15 members [1]."),
    "nights and days": ("I have used 8 nights.", "Members get 20 days.", "You have 12 nights left [1].", "You have 14 nights left [1]."),
    "multiple": ("", "销量是去年的3倍，利润率为3%。", "销量是去年的3倍 [1]。", "每件3元 [1]。"),
    "century": ("", "它建于19世纪，用了10年。", "它建于19世纪，共用了10年 [1]。", "它建于29世纪，共用了10年 [1]。"),
    "decade": ("", "它建于80年代，有30米高。", "它建于80年代 [1]。", "它有80米高 [1]。"),
    "order number": ("", "Order ORD-88213 has shipped.", "ORD-88213 has shipped [1].", "ORD-88231 has shipped [1]."),
    "nothing": ("", ["Transfers are free.", "The fee is 3%."], "They cost $0 [1].", "The fee is 0% [2]."),
    "spaced": ("", "Il coûte 12 500 EUR.", "It is €12,500 [1].", "It is €12 600 [1]."),
    "percentage in money": ("", "(In millions)\nFees | 2021: 3,877\nMargin | 2021: 3.5%", "The margin was 3.5% [1].", "The margin was 3.9% [1]."),
    "ratio in money": ("", "Earnings per share were $1.57, and the quick ratio was 1.25.", "The ratio was 1.25 [1].", "The ratio was 1.57 [1]."),
    "percentage in a query's amount": ("", sql("| revenue | growth |\n|---|---|\n| 3.9 | 0.125 |"), "It grew 12.5% [1].", "It grew 3.9% [1]."),
    "source's point": ("", "Fees were 3,877 and the rate 2.5.", "Fees were 3877 [1].", "Fees were 3.88 [1]."),
    "source's comma": ("", "Phí là 3.877, còn hệ số là 2,5.", "Fees were 3,877 [1].", "Fees were 3.88 [1]."),
    "typed value": ("", sql("| weight |\n|---|\n| 1.234 |"), "It weighs 1.23 [1].", "It weighs 1,234 [1]."),
    "range's scale": ("", "Sales were 2 to 3 million.", "From 2 million [1].", "Only 2 [1]."),
    "whole date": ("", "It opened on 9 June 2019 and shut on 5 March 2021.", "On 9/6/2019 [1].", "On 9 June 2021 [1]."),
    "order of a date": ("", "Due 25/12/2026 and 3/4/2027.", "On 3 April 2027 [1].", "On March 4, 2027 [1]."),
    "range of days": ("", "Closed 9–12 June 2026.", "From June 9 to June 12 [1].", "From June 8 [1]."),
    "two year ends": ("", "As of December 31, 2022 and 2021.", "At 31 December 2021 [1].", "At 31 December 2020 [1]."),
    "date in words": ("", "它于三月十五日开放。", "Từ ngày 15 tháng Ba [1].", "From 16 March [1]."),
    "deadline": ("", "It renews on 1 March 2031. Give 45 days' notice. Pay in 30 days.", "45 days before 1 March 2031 is 15 January 2031 [1].", "45 days before 1 March 2031 is 30 January 2031 [1]."),
    "deadline first": ("", "It renews on 1 March 2031. Give 45 days' notice. We meet on 20 January 2031.", "By 15 January 2031, which is 45 days before 1 March 2031 [1].", "By 20 January 2031, which is 45 days before 1 March 2031 [1]."),
    "hạn chót": ("", "Ký ngày 1/3/2026. Báo trước 45 ngày. Trả trong 30 ngày.", "45 ngày trước ngày 1/3/2026 là ngày 15/1/2026 [1].", "45 ngày trước ngày 1/3/2026 là ngày 30/1/2026 [1]."),
    "期限": ("", "2026年3月1日生效。须在45天内通知，30天内付款。", "2026年3月1日后45天是2026年4月15日 [1]。", "2026年3月1日后45天是2026年3月31日 [1]。"),
    "anniversary": ("", "It began on 1 March 2025.", "It began on 1 March 2025 [1]. Its sixth anniversary is 1 March 2031.", "It began on 1 March 2025 [1]. Its sixth anniversary is 1 March 2032."),
    "another clause's days": ("", "Give 45 days' notice. Invoices are due in 30 days.", "Give 45 days [1], so until 1 May 2026.", "Give 45 days [1], so until 16 April 2026."),
    "small change": ("", "It was 24.77, and is now 24.75.", "From 24.77 to 24.75 [1] is -0.1%.", "From 24.77 to 24.75 [1] is -0.4%."),
    "absent": ("", "Sales were 120 in 2021.", "Sales were 120 [1]. There is nothing for 2023.", "Sales were 120 in 2023 [1]."),
    "chapter": ("", "CHƯƠNG I. Xem thêm Chương 2 và Điều 20.", "Theo Chương 1 [1].", "Có 20 hợp đồng [1]."),
    "list's number": ("", "1. Services. 3. Invoices are due in 30 days.", "Within 30 days [1].", "There are 3 fees [1]."),
    "file's name": ("", Evidence(kind="document", text="It renews.", title="C20_Hull.md", location="C20_Hull.md"), "C20_Hull.md renews [1].", "In all, 20 contracts renew [1]."),
    "dollar formula": ("", "Income 6,708 yuan, on sales of 192,052 yuan.", r"$$6708 / 192052 = 3.49\%$$ [1]", r"$$6708 / 192052 = 3.94\%$$ [1]"),
    "code": ("", "It listens on 8080.", "Read `ports[0]`, or call `retry(5)`; it is `8080` [1].", "It listens on `9090` [1]."),
    "block of text": ("", "The fee is 3%.", "```python\nfee = 7\n```\n[1]", "```\nFee: 7%\n```\n[1]"),
    "constants alone": ("", "There are 12 staff, with 30 hours each.", "12 × 30 = 360 hours [1]", "12 × 30 = 370 hours [1]"),
    "half": ("", "Stock was 2,750 and 2,638.", "(2,750 + 2,638) / 2 = 2,694 [1]", "(2,750 + 2,638) / 2 = 2,695 [1]"),
    "list after a sum": ("", "A 5,802 of 15,785. B 6,098 of 17,606.", "- 5,802 / 15,785 = 36.8%\n- 6,098 / 17,606 = 34.6%", "- 5,802 / 15,785 = 34.6%\n- 6,098 / 17,606 = 34.6%"),
    "article": ("", "Under Article 12, notice is written.", "See Article 12 [1].", "See Article 15 [1]."),
    "ticket": ("", sql("| ticket |\n|---|\n| T-17 |"), "Ticket 17 is open [1].", "There are 17 [1]."),
    "version": ("", "It needs Python 3.11.7.", "It needs Python 3.11 [1].", "It needs Python 3.12 [1]."),
    "account's end": ("", "Account 9900440012.", "The account ending 0012 [1].", "The account ending 0013 [1]."),
    "hour": ("", "Open 9:00 to 17:00.", "Open 9-5 [1].", "Open 9-6 [1]."),
    "afternoon": ("", "Order before 3 p.m.", "下午3点前提交[1]。", "上午3点前提交[1]。"),
    "tool's bare rate": ("", Evidence(kind="function", text="5.5"), "The rate is 5.5% [1].", "The rate is 5.6% [1]."),
    "fiscal": ("", "Sales in FY22 were 87.", "In 2022 they were 87 [1].", "In 2020 they were 87 [1]."),
}  # fmt: skip


@pytest.mark.parametrize("kind", CASES)
def test_a_true_draft_passes_and_a_false_one_fails(kind):
    question, evidence, true, false = CASES[kind]
    assert figures.check(draft_of(true, evidence, question)) is None
    assert figures.check(draft_of(false, evidence, question))


def test_the_reason_says_what_is_wrong():
    draft = draft_of("It is 749 EUR [1]. Or 40 [1]. So 749 USD + 40 = 800 [1][2]. Or 77.", ["It is 749 USD.", "Or 40."])
    assert figures.check(draft).reason == (
        "No evidence holds 77. 749 EUR has another unit in [1]. "
        "40 is not in the evidence that its sentence cites, but in [2]. 749 USD + 40 is not 800."
    )


def test_each_figure_has_its_proof():
    evidence = "😀 Tiền gửi trả ５,５% mỗi năm."
    draft = draft_of(
        "Gửi **200 triệu** ở 5,5% [1] được 11 triệu trong Q3.",
        evidence,
        "Gửi 200 triệu?",
        calculations=["200 * 5.5 / 100"],
    )
    proofs = figures.proofs_of(draft)
    assert [(proof.figure, proof.kind, proof.sum) for proof in proofs] == [
        ("200 triệu", "given", ""),
        ("5,5%", "found", ""),
        ("11 triệu", "computed", "(200 × 5.5) / 100"),
        ("Q3", "judged", ""),
    ]
    assert (proofs[1].source, evidence[slice(*proofs[1].place)]) == (1, "５,５%")


def test_a_model_s_own_code_confirms_nothing():
    printed = Evidence(kind="python", text="9.9", request="print(9.9)")
    assert [proof.kind for proof in figures.proofs_of(draft_of("It is 9.9 [1].", printed))] == ["given"]


@pytest.mark.parametrize(
    ("text", "calculations", "passes"),
    [
        ("It is 2,134.", ["200 * 5.5 = 999", "1100 * 2 - 12 * 5.5"], True),
        ("It is 2,134.", ["2134", "2134 * 1", "2000 + 134"], False),
        ("It is 3%.", ["1 + 1 + 1"], False),
        ("It is 1,200.", ["100 * 12"], False),
        ("It is 7.", ["200 / (5.5 - 5.5)", "200 ** 200 ** 200", "__import__('os')", "((" * 99, "\0"], False),
    ],
)
def test_the_validator_s_sums_are_worked_out_from_known_figures(text, calculations, passes):
    assert (figures.check(draft_of(text, "200 at 5.5", calculations=calculations)) is None) == passes


amounts = st.integers(1_000, 10**9)


@given(amounts, amounts, amounts, st.sampled_from(["{:,}", "${:,}", r"\text{{{:,}}}"]), st.integers(2, 50))
def test_any_shown_sum_is_recomputed(a, b, c, style, error):
    evidence, working = f"We have {a}, {b} and {c}.", f"({style.format(a)} + {style.format(b)}) × {style.format(c)}"
    assert figures.check(draft_of(f"{working} = {(a + b) * c:,}", evidence)) is None
    assert figures.check(draft_of(f"{working} = {(a + b) * c * (100 + error) // 100:,}", evidence))


@given(st.decimals("0.01", "99999", places=2), st.permutations(["%", " USD", " đồng", " km", "天", " kg"]))
def test_a_value_in_one_unit_supports_no_other(value, units):
    evidence = f"It is {value}{units[0]}."
    assert figures.check(draft_of(f"Yes, {value}{units[0]} [1].", evidence)) is None
    assert figures.check(draft_of(f"Yes, {value}{units[1]} [1].", evidence))


PIECES = [*"0159.,:% -\n万亿k[]()|=+*/^$≈年月日十二", "2026", "31", "May ", " days", " năm", "one ", r"\frac", "{", "}", "Q", "[1]", "|---|\n", " | ", ": ", "`", "$$", "tháng ", "a_", " before ", '{"a": ', "第"]  # fmt: skip
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


@given(texts, texts, texts)
def test_any_draft_can_be_checked_and_its_proofs_point_into_it(text, evidence, question):
    for proof in figures.proofs_of(draft_of(text, evidence, question, calculations=[text])):
        assert proof.figure and text.startswith(proof.figure, proof.start)
        assert not proof.place or 0 <= proof.place[0] < proof.place[1] <= len(evidence)


def test_figures_that_there_is_no_time_to_trace_fail(monkeypatch):
    draft = Draft("The fee is 25 euros [1].", evidence=[Evidence(text="The fee is 25 euros.")])
    assert figures.check(draft) is None
    monkeypatch.setattr("deskhand.checks.figures.tracing.MOST_SECONDS", 0)
    assert "too many figures" in figures.check(Draft(draft.text, evidence=draft.evidence)).reason


@pytest.mark.anyio
async def test_drafts_are_traced_on_one_thread_that_is_not_the_event_loop_s():
    def slow():
        time.sleep(0.01)
        return threading.get_ident()

    threads = set(await asyncio.gather(*(one_at_a_time(slow) for _ in range(5))))
    assert len(threads) == 1 and threading.get_ident() not in threads
