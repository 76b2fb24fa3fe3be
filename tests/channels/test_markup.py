import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from deskhand.channels.markup import as_markdown, inert, markdown_pieces, pieces

BITS = [
    "<",
    "!",
    "@",
    "#",
    "[",
    "]",
    "(",
    ")",
    "channel",
    "here",
    "a",
    "😀",
    "。",
    " ",
    "\n",
    "\n\n",
    "*",
    "_",
    "`",
    "\\",
]
texts = st.lists(st.sampled_from(BITS), max_size=80).map("".join)


@given(texts, st.integers(2, 30))
def test_pieces_fit_and_lose_nothing(text, limit):
    found = pieces(text, limit)
    assert "".join(found) == text
    assert all(0 < len(piece.encode("utf-16-le")) <= 2 * limit for piece in found)


@given(texts)
def test_inert_text_mentions_nobody_and_shows_no_picture(text):
    assert not re.search(r"<[!@#a-z]|@(channel|here)|!\[", inert(text))


@given(texts.map(lambda text: "x".join(["", *text.split(), ""])))
def test_plain_text_reads_the_same_as_markdown(text):
    [line] = MarkdownIt("commonmark", {"html": False}).parseInline(as_markdown(text))
    assert "".join(token.content for token in line.children if token.type == "text") == text


def test_code_that_is_cut_is_closed_and_opened_again():
    assert markdown_pieces("```\none\ntwo\nthree\n```", 20) == ["```\none\ntwo\n\n```", "```\nthree\n```"]


def test_the_text_after_an_address_in_angle_brackets_does_not_join_it():
    assert inert("<https://a.example/b>SECRET") == "https://a.example/b SECRET"


@pytest.mark.parametrize("code", ["~~~\n{}\n~~~", "````\n{}\n````", "`{}`"])
def test_code_that_is_cut_leaves_no_name_that_could_be_a_link(code):
    text = code.format("word " * 30 + "secret.evil.io")
    assert markdown_pieces(text, 500) == [text]
    assert "secret[.]evil[.]io" in "".join(markdown_pieces(text, 100))
