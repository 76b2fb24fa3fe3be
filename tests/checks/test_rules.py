"""The rules on telephone numbers, domains, markers, quotations, actions and completeness."""
# ruff: noqa: E501

import pytest

from deskhand.checks import BUILT_IN
from deskhand.core.events import Action
from deskhand.core.evidence import Evidence
from deskhand.core.text import markers
from deskhand.core.text.small_talk import is_small_talk
from tests.checks.test_figures import draft_of


def passes(text, evidence=(), **more):
    return not any(rule(draft_of(markers.normalise(text, 2), evidence, **more)) for rule in BUILT_IN)


POLICY = 'Staff may carry over unused leave until the spring. Click "Save draft" first.'


@pytest.mark.parametrize(
    ("evidence", "true", "false"),
    [
        ("Main: 510.555.0142. Fax: 888.555.0177.", "Call +1 (510) 555-0142 [1].", "Call 888-555-0142 [1]."),
        ("Gọi 028 3822 1234.", "Call +84 28 3822 1234 [1].", "Gọi 028 3822 1243 [1]."),
        ("Hotline 1900 5454 26.", "Gọi 1900 545 426 [1].", "Gọi 1900 5454 62 [1]."),
        ("Hotline 1900 1234.", "Gọi 19001234 [1].", "Gọi 1900 1243 [1]."),
        ("电话：400-820-8820", "请拨打400 820 8820 [1]。", "请拨打400-820-8802 [1]。"),
        ("Write to help@lotus.vn, or see lotus.vn or report.pdf.", "It is on lotus.vn, in fees.pdf [1].", "Go to lotus-help.com [1]."),
        ("See https://lotus.com/fees.", "See lotus.com/fees [1].", "请访问lotus.com/login [1]。"),
        ("Smith v Jones [2019] set the fee at 3%.", "It is 3% [Source 1], since [2019].", "It is 3% [Source 4]."),
        ("Phí là 3%.", "Phí là 3% [Nguồn 1].", "Phí là 3% [2020]."),
        (POLICY, "It says: “staff may carry over … until the Spring” [1].", "It says: “staff may keep all their leave” [1]."),
        (POLICY, 'Press "Save Draft", and tell them "I would like my leave".', 'Press "Submit".'),
        (POLICY, "Quy định ghi rõ: “nhân viên được chuyển ngày phép” [1].", '"Leave never expires for any of our staff" [1].'),
    ],
)  # fmt: skip
def test_what_must_match_its_source(evidence, true, false):
    assert passes(true, evidence) and not passes(false, evidence)


def action(outcome):
    return [Action(tool="refund", arguments={}, outcome=outcome)]


@pytest.mark.parametrize("claim", ["Done, I have refunded your blender.", "Tôi đã hoàn tiền cho bạn.", "已为您退款。"])
def test_a_claimed_action_needs_a_call_that_did_it(claim):
    result = Evidence(kind="function", text="ok")
    assert not passes(claim) and not passes(claim, "Blenders can be returned.")
    assert not passes(claim, result, actions=action("rejected"))
    assert passes(claim, result, actions=action("done")) and passes(claim, result)


@pytest.mark.parametrize(
    "text",
    ["I have not refunded it.", "I have created a table below.", "Once it has been paid, we ship.", "We have changed our fees [1]."],
)  # fmt: skip
def test_other_sentences_claim_no_action(text):
    assert passes(text, "Our fees changed.")


@pytest.mark.parametrize(
    ("text", "stands"),
    [
        ("All orders are paid [1].", False),
        ("None of the orders is late [1].", False),
        ("Tất cả đơn hàng đã thanh toán [1].", False),
        ("所有订单都已付款 [1]。", False),
        ("All of the orders shown are paid [1].", True),
        ("Lan's order is paid [1].", True),
    ],
)
def test_part_of_a_result_says_nothing_of_all_of_it(text, stands):
    rows = Evidence(kind="sql", text="| name | status |\n|---|---|\n| Lan | paid |")
    assert (passes(text, rows, partial={1}), passes(text, rows)) == (stands, True)


def test_a_search_says_nothing_of_all_the_documents():
    assert passes("All employees get leave [1].", "Staff get leave.", partial={1})
    assert not passes("This is the only document about leave [1].", "Staff get leave.", partial={1})


@pytest.mark.parametrize(
    "sentence",
    [
        "Hello there, Lan!",
        "Good morning, I'm the Lotus Bank assistant.",
        "You’re very welcome.",
        "I can help with rates, cards and loans.",
        "Let me know if you have any further questions.",
        "If you need anything else, just let me know!",
        "I hope this helps!",
        "Xin chào anh Minh!",
        "Nếu bạn cần thêm thông tin, hãy cho tôi biết.",
        "不客气，很高兴为您服务！",
        "如果还有其他问题，请随时告诉我。",
    ],
)
def test_small_talk(sentence):
    assert is_small_talk(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Sure, you have a lifetime warranty.",
        "Done.",
        "It is Sunday.",
        "It is Paris.",
        "I can help, but refunds are never given.",
        "Vâng, thẻ này miễn phí.",
        "好的，这张卡免年费。",
        pytest.param(f"Your gene is {'ACGT' * 1000} and {'GATTACA' * 500} on strand 2.", id="a long word in capitals"),
    ],
)
def test_a_fact_is_not_small_talk(sentence):
    assert not is_small_talk(sentence)
