"""Splitting a draft into sentences, the sentences that stray, and the rules on copies and addresses."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.checks import addresses, copies, statements
from deskhand.core.text.sentences import Sentence, sentences_in
from tests.checks.drafts import draft_of


@pytest.mark.parametrize(
    ("draft", "sentences"),
    [
        ("It pays 5.5% [1]. Fees apply [2].", ["It pays 5.5% [1].", "Fees apply [2]."]),
        ("Tea costs 12. [1] Milk is free. [2][3]", ["Tea costs 12. [1]", "Milk is free. [2][3]"]),
        ("Bring ID, e.g. a passport. U.S. cards work.", ["Bring ID, e.g. a passport.", "U.S. cards work."]),
        ("See Art. 12 and No. 5 on p. 3. 12 apply.", ["See Art. 12 and No. 5 on p. 3.", "12 apply."]),
        ("Steps:\n1. Open it.\n- **Sign** it\n\n---", ["Steps:", "Open it.", "**Sign** it"]),
        ("利率是5.5%[1]。手续费另计。[2]", ["利率是5.5%[1]。", "手续费另计。[2]"]),
        ("Phí là 3.300 đồng. Được chứ?", ["Phí là 3.300 đồng.", "Được chứ?"]),
        ("Run this.\n```\nx = 1. Y = 2\n```", ["Run this."]),
    ],
)
def test_a_draft_is_cut_into_sentences_that_keep_their_markers(draft, sentences):
    assert [claim.text for claim in sentences_in(draft)] == sentences


@given(st.lists(st.sampled_from([*"aB .!。\n-*1", "[1]", "[2]", "Word", "字"])).map("".join))
def test_each_sentence_is_part_of_the_draft_and_no_word_is_lost(draft):
    sentences = [claim.text for claim in sentences_in(draft)]
    assert all(sentence in draft for sentence in sentences)
    assert all((word in draft) == any(word in sentence for sentence in sentences) for word in ("Word", "字"))


SOURCES = [
    "Lost cards are replaced within five working days at any branch.",
    "Thẻ bị mất được cấp lại trong năm ngày làm việc tại chi nhánh.",
    "丢失的银行卡可在五个工作日内到任何网点补办。",
]


@pytest.mark.parametrize(
    ("sentence", "strays"),
    [
        ("According to the documents, any branch will replace your lost card [1].", False),
        ("Travel insurance also covers stolen luggage abroad [1].", True),
        ("The bank does not provide travel insurance for students.", True),
        ("The documents do not mention travel insurance for students.", False),
        ("It appears that the main point, as the text highlights, is replacing lost cards.", False),
        ("Without the card's history, it is difficult to provide a fuller explanation.", False),
        ("An accurate answer cannot be given based solely on these.", False),
        ("The leaflet covers courier delivery abroad, and does not mention postage.", True),
        ("The documents do not mention postage, but couriers deliver abroad overnight.", True),
        ("The documents do not mention postage, couriers, and overnight delivery abroad.", False),
        ("Any branch replaces a lost card, but the documents do not mention overnight courier postage.", False),
        ("资料没有提到邮费，但旅游保险还赔偿被盗的行李。", True),
        ("[1] is not relevant to travel insurance for students.", False),
        ("Courier refunds cannot be given abroad.", True),
        ("Would you prefer courier delivery or express postage?", False),
        ("Here are several handy reminders:", False),
        ("Theo tài liệu, thẻ bị mất sẽ được cấp lại tại chi nhánh.", False),
        ("Bảo hiểm du lịch cũng bồi thường hành lý.", True),
        ("Tôi không tìm thấy thông tin về bảo hiểm du lịch.", False),
        ("您可以到任何网点补办银行卡。", False),
        ("旅游保险还赔偿被盗的行李。", True),
    ],
)
def test_a_sentence_strays_when_it_asserts_in_words_of_its_own(sentence, strays):
    assert bool(statements.strays(Sentence(sentence), " ".join(SOURCES))) == strays


TABLE = (
    "A deposit that is kept for 6 months earns 4.4% a year at maturity. "
    "A deposit that is kept for 12 months earns 5.5% a year at maturity. "
    "Money that is withdrawn before maturity earns only 0.1% a year, and 24 months earn 5.9%. The fee is 3%."
)


@pytest.mark.parametrize(
    ("sentence", "changed"),
    [
        ("A deposit that is kept for 12 months earns 5.5% a year at maturity [1].", None),
        ("a deposit that is kept for 12 months earns **5,50%** a year at maturity", None),
        ("A deposit that is kept for 12 months earns 5.9% a year at maturity [1].", "5.9%"),
        ("A deposit that is kept for 24 months earns 5.9% a year at maturity [1].", None),
        ("Money that is withdrawn before maturity earns only 3% a year.", None),
        ("The fee is 4.4%.", None),
    ],
)
def test_only_a_whole_sentence_with_one_other_figure_is_a_misquotation(sentence, changed):
    found = copies.miscopied(Sentence(sentence), [TABLE])
    assert (found and found.text) == changed


PAGE = "See https://www.lotus.example/fees/2026?lang=vi, write to Help@lotus.example, or open shop.example/a%20b. "
PAGE += "Link each order as https://lotus.example/orders/{id}."


@pytest.mark.parametrize(
    ("answer", "is_sourced"),
    [
        ("See [the fees](http://WWW.lotus.example/fees/2026?lang=vi).", True),
        ("请访问https://shop.example/a%20b。或写信给help@lotus.example。", True),
        ("See https://lotus.example/.", False),
        ("See <https://shop.example/a%20b#top>.", False),
        ("See https://lotus.example/orders/7.", False),
        ("See https://lotus.example/fee.", False),
        ("See www.lotus.example/orders-old!", False),
        ("See https://tus.example", False),
        ("See https://lotus.example.net", False),
        ("Type it as name@example.com.", True),
        ("Not https://example.com.lotus.example", False),
        ("Write to sales@lotus.example.", False),
        ("Write to (address removed).", False),
        ("```\ncurl https://api.example\n```", True),
    ],
)
def test_that_very_address_must_be_in_the_source(answer, is_sourced):
    assert (addresses.check(draft_of(answer, PAGE)) is None) == is_sourced
