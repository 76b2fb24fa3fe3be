"""Markers, languages, and the text on show."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.agents.streaming import AnswerStream
from deskhand.text import markers
from deskhand.text.language import language_of
from tests.loopback import on_show


def test_markers_are_respelled_but_code_and_lists_of_figures_are_not():
    text = "A [1, 2]. B【3】. C[^1]. Primes [2, 3, 5]. `rows[1,2]`"
    assert markers.normalise(text, 3) == "A [1][2]. B[3]. C[1]. Primes [2, 3, 5]. `rows[1,2]`"
    assert markers.cited("x [2] `a[7]` y[1][2]\n```\nb[8]\n```") == [2, 1]


@given(st.text("[]0123 a`\n"))
def test_no_unwanted_marker_survives(text):
    assert set(markers.cited(markers.keep(text, lambda number: number == 1))) <= {1}


@given(st.text("[]0123 a"))
def test_a_document_s_own_brackets_are_never_markers(text):
    assert not markers.cited(markers.escape(text))


@pytest.mark.parametrize(
    ("question", "language"),
    [
        ("What is the rate?", "English"),
        ("Is there a branch in Hà Nội?", "English"),
        ("What does 保管箱 mean in your terms?", "English"),
        ("Lãi suất là bao nhiêu?", "Vietnamese"),
        (unicodedata.normalize("NFD", "Đổi trả sản phẩm"), "Vietnamese"),
        ("lai suat tiet kiem bao nhieu", "Vietnamese"),
        ("Platinum card 的年费是多少？", "Chinese"),
        ("Quel est le taux ?", None),
        ("金利はいくらですか", None),
        ("12?", None),
    ],
)
def test_the_language_of_a_question(question, language):
    assert language_of(question) == language


@given(st.lists(st.lists(st.text("ab \n", max_size=4))), st.text("ab "), st.integers(0, 5), st.booleans())
def test_tokens_since_the_last_reset_join_to_the_answer(drafts, answer, hold, shown):
    events = []
    voice = AnswerStream(events.append, drafts=shown)
    for draft in drafts:
        listeners = voice.draft("a", hold)
        for text in draft if listeners else ():
            listeners["on_text"](text)
    voice.show(answer)
    assert on_show(events) == answer
    assert shown or all(event.type == "token" for event in events)
