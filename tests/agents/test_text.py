"""Markers, languages, and the text on show."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.agents.streaming import AnswerStream
from deskhand.core.text import markers, redact
from deskhand.core.text.language import language_of
from tests.loopback import on_show


def test_markers_are_respelled_but_code_and_lists_of_figures_are_not():
    text = "A [1, 2]. B【3】. C[^1]. Primes [2, 3, 5]. `rows[1,2]`"
    assert markers.normalise(text, 3) == "A [1][2]. B[3]. C[1]. Primes [2, 3, 5]. `rows[1,2]`"
    assert markers.cited("x [2] `a[7]` y[1][2]\n```\nb[8]\n```") == [2, 1]


@pytest.mark.parametrize(
    ("text", "respelled"),
    [
        ("A [1-3]. B [1, 2–3]. Pages [2-9].", "A [1][2][3]. B [1][2][3]. Pages [2-9]."),
        ("`[1-3]` and $$x[1, 2]$$", "`[1-3]` and $$x[1, 2]$$"),
        ("A [2](https://a.test/b).", "A [2]."),
        ("| a |\n|---|\n| 5 | [1]", "| a |\n|---|\n| 5 [1] |"),
    ],
)
def test_ranges_links_and_markers_after_a_row_are_respelled(text, respelled):
    assert markers.normalise(text, 3) == respelled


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
        ("Leave balance for Nguyễn Thị Hương, please", "English"),
        ("Is Trần Minh Thắng on leave this week?", "English"),
        ("what is the address of công ty cổ phần sữa việt nam?", "English"),
        ("What is the status of invoices for 上海浦东发展银行?", "English"),
        ('What does "lãi suất là bao nhiêu" mean?', "English"),
        ("WHAT IS THE RATE?", "English"),
        ("What Is The Savings Rate?", "English"),
        ("Số dư của John Smith là bao nhiêu?", "Vietnamese"),
        ("Hóa đơn của 上海浦东发展银行 đã trả chưa?", "Vietnamese"),
        ("phi the tin dung la bao nhieu", "Vietnamese"),
        ("Bank of the West 的地址是什么？", "Chinese"),
        ("Nguyễn Thị Hương 还有几天假？", "Chinese"),
        ("信用卡年费", "Chinese"),
        ("Wie hoch ist der Zins für zwölf Monate?", "German"),
        ("Quel est le taux de ce livret ?", "French"),
        ("¿Cuánto cuesta la tarjeta de Nguyễn Thị Hương?", "Spanish"),
        ("Сколько стоит карта?", "Russian"),
        ("金利はいくらですか", "Japanese"),
        ("금리가 얼마예요?", "Korean"),
        ("อัตราดอกเบี้ยเท่าไหร่", "Thai"),
        ("Nguyễn Thị Hương", None),
        ("12?", None),
    ],
)
def test_the_language_of_a_question(question, language):
    assert language_of(question) == language


@pytest.mark.parametrize(
    ("question", "language"),
    [
        ("Leave balance for Nguyễn Thị Hương?", "English"),
        ("leave balance for nguyễn thị hương", "English"),
        ("Hương's leave balance?", "English"),
        ("Status of invoices for 上海浦东发展银行?", "English"),
        ("上海浦东发展银行 invoice status", "English"),
        ("Was kostet die Kreditkarte?", "German"),
        ("Wat is de rente of de prijs?", "Dutch"),
        ("Czy to jest karta i konto?", "Polish"),
        ("Est-ce que ma carte est là ?", "French"),
    ],
)
def test_a_doubtful_question_is_never_given_another_language(question, language):
    assert language_of(question) in (language, None)


@given(st.text())
def test_any_text_has_a_language_or_none(text):
    assert (language_of(text) or "None").istitle()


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


def test_a_secret_that_is_an_ordinary_word_is_hidden_only_where_it_is_given_as_one(monkeypatch):
    monkeypatch.setattr("deskhand.core.text._secrets", {"password", "k3y-0123456789"})
    assert redact("Reset your password at the desk.") == "Reset your password at the desk."
    assert redact("password=password, a://me:password@db, k3y-0123456789") == "password=***, a://me:***@db, ***"


@given(st.integers(1, 3000))
def test_no_marker_is_left_however_deeply_they_are_nested(depth):
    assert markers.cited(markers.strip("[1" * depth + "]" * depth)) == []
