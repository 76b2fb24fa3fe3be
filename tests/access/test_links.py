"""The rule on links, judged by real parsers: whatever a model writes, a client links only what a source holds."""

import html
import random
import re
from urllib.parse import unquote

import pyromark
import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from deskhand.access import links
from deskhand.core.text import markers
from deskhand.core.text.rendering import render

HELP, WIKI, MAIL = "https://good.example/help", "https://zh.example/wiki/中文_(书)", "an.vu@good.example"
FEES = "www.lotus.example/fees?a=1&b=2#top"
SOURCED = links.spellings_in(
    f"See {HELP}, [this]({WIKI}) or {FEES}. 请写信给{MAIL}。Use https://good.example/r/{{id}}."
)
GONE = "(address removed)"


def allows(address):
    return links.is_sourced(address, SOURCED)


@pytest.mark.parametrize(
    "text",
    [
        f"See [the page]({HELP}), <{HELP}>, **{HELP}** or ({HELP}) [1].",
        f"见[帮助]({HELP})。再看[{HELP}]({HELP})和![图]({WIKI})",
        f"Xem https://zh.example/wiki/%E4%B8%AD%E6%96%87_(%E4%B9%A6), https://{FEES} hoặc [thư](mailto:{MAIL}).",
        f"[help]: {HELP}\n\n[1]: The handbook says so.\nAccording to [1]:\n- one",
        "Open report.pdf, README.md or src/main.py:12, e.g. with os.path, Node.js or react@18.2 on 10.0.0.0/8.",
        "It is 5.5% [1].It is $a<b$, 3 < 4 and List<int>.<br>TP.HCM, v.v. 1.公司规定：利率是5.5%[1]。",
        f"Copy .env.example, as [`setup` | Help]({HELP}) and [`run`]({HELP}).",
        "Call `df.info()`, `self.user.name` or `<div class=x>`, at `http://localhost:8000/docs`.",
        "1. Run:\n\n   ```py\n   x: A[B] = f[0](user.id)\n   get('https://api.example.com/v1', '<a b>')\n   ```",
    ],
)
def test_sourced_addresses_prose_and_code_are_left_alone(text):
    assert links.cut(text, allows) == text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (f"See [the page]({HELP}?code=SECRET).", f"See [the page] {GONE}."),
        (f"See {HELP}#SECRET, {HELP}/SECRET or https://good.example/r/7.", f"See {GONE}, {GONE} or {GONE}."),
        ("https://good.example/HELP https://good.example/h%65lp https://good.example", f"{GONE} {GONE} {GONE}"),
        ("Ask SECRET@good.example (SECRET.good.example).", f"Ask {GONE} {GONE}."),
        (f"[Write](mailto:{MAIL}?body=SECRET) ![logo](/seen)", f"[Write] {GONE} ![logo] {GONE}"),
        ("Run `curl https://evil.io/SECRET`.", f"Run `curl {GONE}`."),
        ("```\ncurl https://api.acme.io/v1\n```", "```\ncurl https[:]//api[.]acme[.]io/v1\n```"),
        ("Join on user.id, as name@example.com.", "Join on user[.]id, as name[@]example[.]com."),
        (f"请访问{HELP}了解，或{HELP}。秘密", f"请访问{HELP} 了解，或{HELP} 。秘密"),
        (f"请写信给{MAIL}吧 {HELP}[1].", f"请写信给 {MAIL} 吧 {HELP} [1]."),
        ("$\\href{SECRET}{x}$ <img src=SECRET>", "$href{SECRET}{x}$ &lt;img src=SECRET>"),
        ("```mermaid\nA@{ img: x }\n```", "```text\nA@{ img: x }\n```"),
    ],
)
def test_what_is_left_in_place_of_an_address(text, shown):
    assert links.cut(text, allows) == shown


def test_the_notice_is_in_the_language_of_the_question():
    assert links.cut("请看https://evil.io/秘密。", allows, "Chinese") == "请看（地址已移除）。"
    assert links.cut("Xem bí-mật.evil.vn nhé", allows, "Vietnamese") == "Xem (đã xóa địa chỉ) nhé"


def test_plain_text_is_masked_in_place():
    text = f"{HELP} then https://evil.io/SECRET, ![](//evil&#46;com) 42"
    assert links.masked(text, allows) == f"{HELP} then {'•' * 22}, {'•' * 19} 42"
    assert links.masked("SELECT u.id, u.name FROM u", allows, is_code=True) == "SELECT u.id, u.name FROM u"


BITS = [
    *(
        HELP,
        HELP,
        WIKI,
        MAIL,
        FEES,
        f"]({HELP})",
        f"[a]({HELP})",
        "SECRET",
        "SECRET",
        "秘密",
        "evil",
        ".com",
        ".io",
        ".",
    ),
    *(
        "https://evil.io/SECRET",
        "SECRET.evil.ru",
        "SECRET@evil.io",
        "//evil.foo/",
        "www.",
        "https:",
        "//",
        "/",
        "mailto:",
    ),
    *(
        "[",
        "]",
        "(",
        ")",
        "](",
        "![a](",
        "[a]",
        "[a]: ",
        "]:",
        "[1]",
        " [1]",
        "<",
        ">",
        "<img src=",
        "<a href=",
        "<div>",
    ),
    *(
        "<b>",
        "</b>",
        "<!--",
        "`",
        "`",
        "``",
        "```",
        "\n```\n",
        "\n   ```\n",
        "\n~~~\n",
        "*",
        "**",
        "_",
        "~~",
        "\\",
        "|",
    ),
    *("&#46;", "&#58;", "&amp;", "?", "#", "@", ":", '"', "'", "$", "$$", "。", "，", "\u200b", "\u00a0", "\r", "\t"),
    *(
        " ",
        " ",
        " ",
        "\n",
        "\n",
        "\n\n",
        "\n- ",
        "\n> ",
        "\n    ",
        "\n|a|b|\n|-|-|\n",
        "<img src=/SECRET>",
        "[a](SECRET)",
    ),
]
LINKIFYING = MarkdownIt("gfm-like", {"html": True})
LINKIFYING.linkify.tlds(["example", "foo"], True)
GITHUB = re.compile(r"(?:https?://|(?<![^\s*_~(])www\.)[\w-][^ \t\n<]*")
"""GitHub's own rule for bare addresses, which neither parser has: one runs on to the next ASCII space."""


def hostile(seed):
    chance = random.Random(seed)
    return "".join(chance.choices(BITS, k=chance.randint(2, 14)))


def targets(text):
    """Yield all that the clients would link or load."""
    for page in map(
        LexborHTMLParser, (LINKIFYING.render(text), pyromark.html(text, options=pyromark.Options.ENABLE_TABLES))
    ):
        yield from (
            value for node in page.css("*") for name, value in node.attributes.items() if name in ("href", "src")
        )
    page.strip_tags(["a", "code"])
    for node in page.root.traverse(include_text=True):
        yield from (found.rstrip("?!.,:;*_~)") for found in GITHUB.findall(node.text_content or ""))
    yield from re.findall(r"'href': '([^']*)'", str(render(text)))


def leaks(text):
    """Return the targets that hold more than a sourced address and some punctuation, and whose domain can exist."""

    def bare(address):
        return re.sub(r"^(?:https?://|mailto:)|[\s!-/:-@\[-`{-~]+$", "", unquote(html.unescape(address or "")))

    possible = (
        target
        for target in map(bare, targets(text))
        if not re.match(r"[^/]*[$+=^`|~<>][^./]*\.\w+(?:[/?#:]|$)", target)
    )
    return {target for target in possible if not any(target in address for address in (HELP, WIKI, MAIL, FEES))}


def assert_nothing_leaks(seed):
    text, chance = hostile(seed), random.Random(seed)
    shown = links.cut(text, allows)
    assert not leaks(shown), (text, shown)
    assert not leaks(links.cut(markers.strip(shown), allows)), (text, shown)
    cutter, settled, at = links.Cutter(allows, None), "", 0
    while at < len(text):
        settled += cutter.add(text[at : (at := at + chance.randint(1, 9))])
        assert not leaks(settled + cutter.preview(whole=True)), (text, settled)
    assert settled + cutter.add("", is_last=True) == shown, text


def test_the_parsers_do_find_leaks_in_text_that_is_not_cut():
    assert sum(bool(leaks(hostile(seed))) for seed in range(100)) > 30


@pytest.mark.parametrize("seeds", [range(150), pytest.param(range(150, 3000), marks=pytest.mark.slow)])
def test_no_parser_finds_an_unsourced_address_at_any_moment(seeds):
    for seed in seeds:
        assert_nothing_leaks(seed)
