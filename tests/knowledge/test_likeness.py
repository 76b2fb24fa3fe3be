"""The thresholds for gaps and approved answers, with the real embedding model."""

import pytest

from deskhand.knowledge.answers import LEAST_LIKENESS
from deskhand.knowledge.likeness import Likeness, Questions, grouped
from deskhand.models.embedded.embedder import LocalEmbedder

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

APPROVED = ["How do I reset my password?", "What time does the shop open?", "存款利率是多少？"]


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("I forgot my password", [0]),
        ("Cửa hàng mở cửa lúc mấy giờ?", [1]),
        ("What is the interest rate on deposits?", [2]),
        ("How do I return a kettle?", []),
        ("Phí giao hàng là bao nhiêu?", []),
        ("透支费是多少？", []),
    ],
)
async def test_an_approved_answer_reaches_paraphrases_and_translations_only(question, shown):
    asked, *approved = await Likeness(LocalEmbedder()).describe([question, *APPROVED])
    assert Questions(approved).like(asked, LEAST_LIKENESS) == shown


async def test_a_gap_holds_one_question_in_any_language():
    asked = [
        *APPROVED,
        "如何重置我的密码？",
        "When does the store open?",
        "phi thau chi la bao nhieu",
        "lai suat la bao nhieu",
    ]
    assert grouped(await Likeness(LocalEmbedder()).describe(asked)) == [[0, 3], [1, 4], [2], [5], [6]]
