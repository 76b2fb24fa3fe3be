import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.text.language import language_of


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
