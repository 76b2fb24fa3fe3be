import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.text import markers
from deskhand.core.text.markdown import parts_of
from deskhand.core.text.rendering import render


def as_html(nodes):
    def one(node):
        if isinstance(node, str):
            return html.escape(node, quote=False)
        tag, attributes, *children = node
        if tag == "cite":
            return f"({attributes['source']})"
        shown = "".join(f" {name}={value}" for name, value in attributes.items())
        return f"<{tag}>" if tag in ("br", "hr") else f"<{tag}{shown}>{as_html(children)}</{tag}>"

    return "".join(map(one, nodes))


def inline(text, **options):
    return as_html(render(text, **options)).removeprefix("<p>").removesuffix("</p>")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("a\r\nb<br>c", "a<br>b<br>c"),
        ("**a *b*** _c_ ~~d~~ `*e*`", "<strong>a <em>b</em></strong> <em>c</em> <s>d</s> <code>*e*</code>"),
        ("__bold__ &amp; &lt;b&gt; &#8364;5", "<strong>bold</strong> &amp; &lt;b&gt; €5"),
        ("利率是**5.5%**的，见**“附录”**。", "利率是<strong>5.5%</strong>的，见<strong>“附录”</strong>。"),
        ("**a**, **b** and `**c**`", "<strong>a</strong>, <strong>b</strong> and <code>**c**</code>"),
        (r"2 * 3 * 4, 2*3*4, (1+2)*(3)*4, 2**3**2, a_b_c, \*d\*", "2 * 3 * 4, 2*3*4, (1+2)*(3)*4, 2**3**2, a_b_c, *d*"),
        ("Yes [1][2](really), `rows[3]` in [2019]", "Yes(1)(2)(really), <code>rows[3]</code> in [2019]"),
        ("[guide][1] says so [1]\n\n[1]: https://a.test/g", "<a href=https://a.test/g>guide</a> says so(1)"),
        ("See https://a.test/Hà_Nội.", "See <a href=https://a.test/Hà_Nội>https://a.test/Hà_Nội</a>."),
        ("见https://a.test/北京。好", "见<a href=https://a.test/北京>https://a.test/北京</a>。好"),
        (
            "**https://a.test/x**的 https://a.test/y[1]",
            "<strong><a href=https://a.test/x>https://a.test/x</a></strong>的 <a href=https://a.test/y>https://a.test/y</a>(1)",
        ),
        ("见[图](https://a.test/一，二)。", "见<a href=https://a.test/一，二>图</a>。"),
        ("(https://a.test/b_(c)).", "(<a href=https://a.test/b_(c)>https://a.test/b_(c)</a>)."),
        ("![logo](https://a.test/x.png)", "<a href=https://a.test/x.png>logo</a>"),
        ("[a](javascript:b()) [c](/threads) <i>d</i>", "[a](javascript:b()) [c](/threads) &lt;i&gt;d&lt;/i&gt;"),
        ("It was $5, then $5-$10, or 5$ to 10$; US$3 = HK$23", "It was $5, then $5-$10, or 5$ to 10$; US$3 = HK$23"),
        ("$5 for a_b and ($7)", "$5 for a_b and ($7)"),
        ("## T\n> q\n\n---", "<h3>T</h3><blockquote><p>q</p></blockquote><hr>"),
        ("3. a\n5. b", "<ol><li value=3><p>a</p></li><li value=5><p>b</p></li></ol>"),
        ("```py\nif a[1] <b:\n\n  **c**", "<pre><code>if a[1] &lt;b:\n\n  **c**</code></pre>"),
        (
            "a | b\n--|--\nx\\|y | **1,200** [1]",
            "<table><thead><tr><th>a</th><th class=end>b</th></tr></thead>"
            "<tbody><tr><td>x|y</td><td class=end><strong>1,200</strong>(1)</td></tr></tbody></table>",
        ),
    ],
)
def test_what_models_write(text, shown):
    assert inline(text) == shown


@pytest.mark.parametrize(
    ("text", "display"),
    [(r"So \(\frac{6}{2}\).", "inline"), (r"So $\frac{6}{2}$.", "inline"), (r"So $$\frac{6}{2}$$", "block")]
    + [
        (f"So:\n{opening}\n\\frac{{6}}{{2}}\n- 1\n{closing}\nDone.", "block")
        for opening, closing in [("$$", "$$"), ("\\[", "\\]")]
    ],
)
def test_latex_becomes_mathml(text, display):
    shown = inline(text)
    assert f"<math display={display}>" in shown and "<li" not in shown
    assert re.search("<mfrac>.*<mn>6</mn>.*<mn>2</mn>.*</mfrac>", shown)


def test_a_formula_keeps_its_percent_signs_gets_no_link_and_stays_as_written_if_it_is_broken():
    assert re.sub("<.*?>", "", inline(r"\(5% \times 2\)")) == "5%×2"
    assert "<mn>1</mn><mtext>,</mtext><mn>200</mn>" in inline(r"\(1{,}200\)")
    assert "href" not in inline(r"\(\href{javascript:x()}{a} \style{color:red}{b}\)")
    assert inline(r"\(\left( a^\)") == r"<code>\left( a^</code>"


def test_values_from_rows_are_not_markup():
    text = "**Top**: __init__, A*B*C and _x_ at 5, but _this_ is stressed"
    shown = inline(text, spans=[(text.index("5"), text.index("5") + 1)], literals=["__init__", "A*B*C", "_x_"])
    assert (
        shown == "<strong>Top</strong>: __init__, A*B*C and _x_ at <span span=0>5</span>, but <em>this</em> is stressed"
    )


def test_spans_are_found_again_in_products_links_and_formulas():
    text = r"2*3*4 at https://a.test/7 is \(\frac{48}{2}\), or **$24**."
    spans = [found.span() for found in re.finditer(r"\$?\d+", text)]
    shown = inline(text, spans=spans)
    assert re.findall(r"span=(\d)>(.*?)<", shown) == [
        ("0", "2"),
        ("1", "3"),
        ("2", "4"),
        ("4", "48"),
        ("5", "2"),
        ("6", "$24"),
    ]
    assert "<a href=https://a.test/7>" in shown and "<em>" not in shown


SIGNS = [
    "*",
    "**",
    "_",
    "`",
    "$",
    "\\(",
    "\\)",
    "[",
    "]",
    "[1]",
    "(",
    ")",
    "|",
    "-",
    "\n",
    "> ",
    " ",
    "<b>",
    "é",
    "7",
    "x",
]


@given(st.lists(st.sampled_from([*SIGNS, "](javascript:x)", "https://a.test/", "\ufdd0"])), st.integers(0, 30))
def test_any_text_gives_only_safe_elements_and_none_of_our_own_signs(pieces, start):
    def check(node):
        if isinstance(node, str):
            assert not re.search("[\ufdd0-\ufdef]", node)
            return
        tag, attributes, *children = node
        assert re.fullmatch("p|br|hr|a|s|em|strong|code|pre|[uo]l|li|h[34]|blockquote|t[a-z]+|span|cite|m[a-z]+", tag)
        assert attributes.get("href", "https://").startswith("https://")
        for child in children:
            check(child)

    for node in render("".join(pieces), [(start, start + 2)]):
        check(node)


def test_the_route_renders_several_texts_and_refuses_too_much(serve):
    http = serve()
    reply = http.post("/markdown", json={"texts": [{"text": "*a*"}, {"text": "b"}]})
    assert reply.json() == [[["p", {}, ["em", {}, "a"]]], [["p", {}, "b"]]]
    assert http.post("/markdown", json={"texts": [{"text": "a" * 200_001}]}).status_code == 413


PIECES = [
    "[1]",
    "[2]",
    "a[0]",
    "`",
    "$$",
    "\\(",
    "\\)",
    "\\",
    " ",
    "a",
    "\n",
    "\r\n",
    "> ",
    "- ",
    "|",
    "|-|-|\n",
    "\t",
    "#",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_the_check_and_the_console_find_the_same_markers_and_code(text):
    def tags(nodes):
        for node in (node for node in nodes if not isinstance(node, str)):
            yield from [node[:2]] if node[0] in ("cite", "pre") else tags(node[2:])

    cited = [attributes["source"] for tag, attributes in tags(render(text)) if tag == "cite"]
    assert [marker.number for marker in markers.markers_in(text)] == cited
    assert all(text[part.start] + text[part.end - 1] == "``" for part in parts_of(text) if part.kind == "code")
