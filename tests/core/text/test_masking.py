import re
import unicodedata
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum import luhn

from deskhand.core.text.masking import masked

ALL = ["card", "national_id", "email", "phone"]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("My card 4111 1111 1111 1111 failed for order 20260001.", "My card [card] failed for order 20260001."),
        ("4111-1111-1111-1111 12/28 123", "[card] 12/28 123"),
        ("4111111111111111, 5555555555554444", "[card], [card]"),
        ("Amex 3782 822463 10005.", "Amex [card]."),
        ("卡号４１１１\u3000１１１１\u3000１１１１\u3000１１１１丢了", "卡号[card]丢了"),
        ("4111\u00a01111\u200b1111–1111", "[card]"),
        ("card no.4111.1111.1111.1111", "card no.[card]"),
        ("visa4111111111111111", "visa[card]"),
        ("Thẻ 9704 0000 0000 0018 bị khóa", "Thẻ [card] bị khóa"),
        ("Order 20260001 4111 1111 1111 1111", "Order 20260001 [card]"),
        ("For my order: 4111 1111 1111 1111", "For my order: [card]"),
        ("CCCD của tôi là 079095012345.", "CCCD của tôi là [national id]."),
        ("Số 001 203 004 567 ạ", "Số [national id] ạ"),
        ("Chứng minh nhân dân 023456789", "Chứng minh nhân dân [national id]"),
        ("我是11010519491231002X，请查询", "我是[national id]，请查询"),
        ("I am 536-90-4399.", "I am [national id]."),
        ("SSN: 536904399", "SSN: [national id]"),
        ("Write to Lan.Tran+shop@Example.com.vn.", "Write to [email]."),
        ("邮箱是lan@example.cn谢谢", "邮箱是[email]谢谢"),
        ("nguyễn@example.vn, lan＠example．com", "[email], [email]"),
        ("Gọi 0912 345 678 hoặc 028.3822.1234 nhé", "Gọi [phone] hoặc [phone] nhé"),
        ("0912345678-0987654321", "[phone]-[phone]"),
        ("(+84) 91 234 5678, +44 20 7946 0958", "[phone], [phone]"),
        ("请打13812345678或010-65529988", "请打[phone]或[phone]"),
        ("(212) 555-0123, or call 2125550123", "[phone], or call [phone]"),
    ],
)
def test_what_is_hidden(typed, stored):
    assert masked(typed, ALL) == stored
    decomposed = unicodedata.normalize("NFD", typed)
    assert unicodedata.normalize("NFC", masked(decomposed, ALL)) == stored


@pytest.mark.parametrize(
    "typed",
    [
        "4111 1111 1111 1112 and 1234567812345670",
        "Where is order #4111111111111111?",
        "Mã đơn hàng 079095012345 và số tài khoản 0912345678",
        "订单号是13812345678，快递单号：4111111111111111",
        "It is 2026000123, or ORD-4111111111111111, or 536904399",
        "13812345678元, 13.812.345.678 đ, $4111111111111111",
        "From 2026-01-05 to 31/12/2026, at 10.30, on 192.168.100.200",
        "pi is 3.4111111111111111",
        "110105194912310021",
        "1.001.203.004.567 đ, USD 13812345678",
        "Buy 3@4.50 or ask @lan",
        "Doanh thu 15.000.000.000, chi phí 13 500 000 000",
        "Ngày 03-09-2026 15 người, 09.01.2027 10.30",
        "2026-09-09 12000000",
        "The ratio is 0.912345678.",
    ],
)
def test_other_numbers_stay(typed):
    assert masked(typed, ALL) == typed


def test_only_the_kinds_that_were_asked_for():
    assert masked("a@example.com 0912345678", ["phone"]) == "a@example.com [phone]"


@given(
    st.from_regex(r"[45][0-9]{14}", fullmatch=True), st.sampled_from(["", " ", "-"]), st.sampled_from(["", "A ", "卡"])
)
def test_a_card_is_known_by_its_checksum(start, between, before):
    def written(last):
        return before + between.join((start + last)[at : at + 4] for at in range(0, 16, 4))

    right = luhn.calc_check_digit(start)
    assert masked(written(right), ["card"]) == f"{before}[card]"
    assert masked(wrong := written(str((int(right) + 1) % 10)), ["card"]) == wrong


@given(st.text("0123456789 -+.@ax卡", max_size=60))
def test_what_is_not_hidden_is_kept_as_it_was(typed):
    kept = re.split(r"\[[a-z ]+\]", masked(typed, ALL))
    assert re.fullmatch(".+".join(map(re.escape, kept)), typed)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Charge 4111 1111 1111 1111, 500 USD.", "Charge [card], 500 USD."),
        ("Refund $50, 4111 1111 1111 1111 is the one.", "Refund $50, [card] is the one."),
        ("4111 1111 1111 1111 USD 500", "[card] USD 500"),
        ("My card is 4111111111111111 USD", "My card is [card] USD"),
        ("Chuyển 500.000đ 0912345678 nhé", "Chuyển 500.000đ [phone] nhé"),
        ("0912 345 678 500 000 đồng", "[phone] 500 000 đồng"),
        ("0912345678 2 triệu, 0912 345 678 5k", "[phone] 2 triệu, [phone] 5k"),
        ("0912 345 678 k nghe máy", "[phone] k nghe máy"),
        ("03-09-2026 0912345678 2026-09-03", "03-09-2026 [phone] 2026-09-03"),
        ("电话 13 812 345 678", "电话 [phone]"),
        ("给13812345678 100元", "给[phone] 100元"),
        ("充值¥100，13812345678", "充值¥100，[phone]"),
        ("①13812345678 2.13912345678", "①[phone] 2.[phone]"),
        ("1.4111111111111111,41元", "1.[card],41元"),
        ("119901194912310026", "[national id]"),
        ("(4111111111111111)", "([card])"),
        ("4111/1111/1111/1111", "[card]"),
        ("Lan-0912345678, 500k-0987654321", "Lan-[phone], 500k-[phone]"),
        ("About my order, 0912345678 is best", "About my order, [phone] is best"),
        ("an@example.com-binh@example.com", "[email][email]"),
    ],
)
def test_a_neighbour_protects_nothing(typed, stored):
    assert masked(typed, ALL) == stored


def _card(start, between):
    digits = start + luhn.calc_check_digit(start)
    return between.join(digits[at : at + 4] for at in range(0, 16, 4))


PRIVATE = st.one_of(
    st.builds(_card, st.from_regex(r"[45][0-9]{14}", fullmatch=True), st.sampled_from(["", " ", "-"])),
    st.from_regex(r"09[0-8][0-9]( ?)[0-9]{3}\1[0-9]{3}|\+84 91[0-9]{7}|13[5-9][0-9]{8}", fullmatch=True),
    st.sampled_from(["(212) 555-0123", "212-555-0123", "+44 20 7946 0958", "010-65529988", "138 1234 5678"]),
    st.sampled_from(["079095012345", "001 203 004 567", "11010519491231002X", "536-90-4399"]),
)
NEIGHBOURS = st.one_of(
    st.builds(
        str.format,
        st.sampled_from(
            ["${}", "{} USD", "USD {}", "{}đ", "{} đồng", "{}元", "¥{}", "{} €", "{}$", "{}k", "{}%", "{}"]
        ),
        st.sampled_from(["{}", "{:,}", "{:,.2f}"]).flatmap(lambda form: st.integers(1, 10**6).map(form.format)),
    ),
    st.builds(format, st.dates(date(1990, 1, 1), date(2040, 1, 1)), st.sampled_from(["%F", "%d/%m/%Y", "%m/%y"])),
    st.sampled_from(["10:30", "#12", "x2", "2026年3月5日"]),
)
BETWEEN = st.sampled_from(
    [" ", ", ", ",", "，", ". ", " - ", "-", "/", " / ", "; ", "\n", " (", ") ", ": ", "、", " + "]
)


@settings(max_examples=400)
@given(NEIGHBOURS, BETWEEN, PRIVATE, BETWEEN, NEIGHBOURS)
def test_a_number_is_hidden_whatever_stands_beside_it(left, before, private, after, right):
    stored = masked(f"{left}{before}{private}{after}{right}", ALL)
    kept_left, *_, kept_right = re.split(r"\[[a-z ]+\]", stored)
    assert "[" in stored and (left + before + "(").startswith(kept_left) and (after + right).endswith(kept_right)


@settings(max_examples=200)
@given(PRIVATE, st.sampled_from([" ", ", ", "，"]), st.integers(1, 10**7), st.sampled_from(["{} USD", "${:,}", "{}元"]))
def test_the_amount_beside_it_is_kept(private, between, number, form):
    amount = form.format(number)
    assert masked(private + between + amount, ALL).endswith(between + amount)
    assert masked(amount + between + private, ALL).startswith(amount + between)
