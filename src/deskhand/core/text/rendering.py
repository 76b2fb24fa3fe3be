"""Render a model's Markdown as a tree of elements. The console builds it with DOM calls, so no HTML is parsed.

A node is a string, or `[tag, attributes, *children]`. This runs in a process of its own, since some texts parse slowly.
"""

import html
import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from deskhand.core.text.markdown import MARKER, SPAN, new_parser, take

Node = str | list[Any]

# These are Unicode noncharacters, which no text uses. While it is parsed, a span is written as OPEN, its index in the
# noncharacters of _DIGITS, its text, and CLOSE.
OPEN, CLOSE, PAD = SPAN, "\ufdd1", "\ufdd2"
_DIGITS = str.maketrans("0123456789", "".join(map(chr, range(0xFDE0, 0xFDEA))))
_SPAN = re.compile(f"{OPEN}([\ufde0-\ufde9]+)([^{OPEN}{CLOSE}]*){CLOSE}?")
STOP = "\x01"
"""A control character that is put after a bare URL, so that the parser ends the link there."""
_OURS = re.compile(f"[{STOP}\ufdd0-\ufdef]")

_BOLD = re.compile(r"(?<![*0-9])\*\*(?![\s*])([^*\n]{1,500})(?<![\s\\])\*\*(?!\*)")
_ADDRESS = re.compile(
    r"(?<!\]\()(?<!<)https?://\S{1,2000}?(?=[，。；：！？、（）【】《》“”*]|\[[0-9]{1,3}\]|(?P<end>\s|$))"
)
_PRODUCT = re.compile(rf"(?<=[0-9)%{CLOSE}])\*{{1,2}}(?=[0-9({OPEN}])")
_THOUSANDS = re.compile(r"(?<=[0-9])(?:\{,\}|,)(?=[0-9]{3}(?![0-9]))")
_FIGURE = re.compile(r"\(?[-+−]?[$€£¥₫]? ?\d[\d.,\s]*(?:%|[$€£¥₫]|[^\W\d]{1,7})?\)?")
_MATH_ATTRIBUTES = set(
    """accent accentunder columnalign columnspan depth display displaystyle fence form height largeop linethickness
    lspace mathvariant maxsize minsize movablelimits rowspan rspace scriptlevel separator stretchy width
    """.split()  # noqa: SIM905
)
_TAGS = {"h1": "h3", "h2": "h3", "h5": "h4", "h6": "h4"}


def render(text: str, spans: Sequence[tuple[int, int]] = (), literals: Sequence[str] = ()) -> list[Node]:
    """Return the nodes of a Markdown text.

    Each of `spans` is a start and an end in the text, and becomes a `span` element with its index. `literals` are
    values from the evidence, whose characters are never taken for markup.
    """
    signs = list(_OURS.sub("\ufffd", text))
    for index, (start, end) in enumerate(spans):
        if start < end <= len(signs):
            signs[start] = OPEN + str(index).translate(_DIGITS) + signs[start]
            signs[end - 1] += CLOSE
    # CommonMark does not end bold between punctuation and a letter, as in 利率是**5.5%**的. Chinese has no space there.
    source = _BOLD.sub(rf"**{PAD}\1{PAD}**", "".join(signs))
    source = _ADDRESS.sub(lambda found: found[0] + (STOP if found["end"] is None else ""), source)
    return _children(SyntaxTreeNode(_parser().parse(source, {"literals": literals})))


def render_all(texts: Sequence[dict[str, Any]]) -> str:
    return json.dumps([render(**text) for text in texts])


@cache
def _parser() -> MarkdownIt:
    parser = new_parser()
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]
    parser.normalizeLink = parser.normalizeLinkText = _bare  # type: ignore[method-assign,assignment]
    for rule in _literal, _line_break:
        parser.inline.ruler.before("_formula", rule.__name__, rule)
    return parser


def _literal(state: StateInline, silent: bool) -> bool:
    """The inline rule that keeps a character as text if it is part of a literal, or of a product such as 2*3*4."""
    sign, at = state.src[state.pos], state.pos
    if product := _PRODUCT.match(state.src, at):
        return take(state, silent, product.end(), "text", product[0])
    if sign in "*_~`\\$&":
        before, after = _bare(state.src[max(0, at - 400) : at]), _bare(state.src[at : at + 400])
        for value in state.env["literals"]:
            places = (place for place, each in enumerate(value) if each == sign)
            if any(before.endswith(value[:place]) and after.startswith(value[place:]) for place in places):
                return take(state, silent, at + 1, "text", sign)
    return False


def _line_break(state: StateInline, silent: bool) -> bool:
    """The inline rule for `<br>`. It is the only HTML allowed, since a table's cell has no other line break."""
    found = re.compile("<br ?/?>").match(state.src, state.pos, state.posMax)
    return bool(found and take(state, silent, found.end(), "hardbreak", ""))


def _children(node: SyntaxTreeNode) -> list[Node]:
    return [each for child in node.children for each in _nodes(child)]


def _nodes(node: SyntaxTreeNode) -> list[Node]:
    match node.type:
        case "text" | "text_special":
            return list(_text(node.content))
        case "inline":
            return _children(node)
        case "softbreak" | "hardbreak":
            return [["br", {}]]
        case "code_inline":
            return [["code", {}, *_text(node.content)]]
        case "fence":
            return [["pre", {}, ["code", {}, *_text(node.content.removesuffix("\n"))]]]
        case "marker":
            return [["cite", {"source": int(node.content)}]]
        case "math":
            return [_math(node.content, node.markup)]
        case "link" | "image":  # Loading an image would tell its host what was asked.
            address = str(node.attrs.get("href") or node.attrs["src"])
            return [["a", {"href": address}, *(_children(node) or [address])]]
        case "list_item":  # A model's own numbers are kept: an answer may refer to them.
            return [["li", {"value": node.info} if node.info else {}, *_children(node)]]
        case "table":
            return [_table(node)]
    return [[_TAGS.get(node.tag, node.tag), {}, *_children(node)]]


def _text(content: str) -> Iterator[Node]:
    """Yield text nodes and `span` elements. If markup splits a span, only its first part becomes the element."""
    at = 0
    for span in _SPAN.finditer(content):
        yield from filter(None, [_bare(content[at : span.start()])])
        yield ["span", {"span": _index(span)}, _bare(span[2])]
        at = span.end()
    yield from filter(None, [_bare(content[at:])])


def _index(span: re.Match[str]) -> int:
    return int("".join(str(ord(digit) - 0xFDE0) for digit in span[1]))


def _bare(text: str) -> str:
    return _OURS.sub("", text)


def _table(node: SyntaxTreeNode) -> Node:
    """Return a table's node. A column of figures is right-aligned, unless it is the first or has its own alignment."""
    head, *rows = [row.children for part in node.children for row in part.children]
    alignments = []
    for column, cell in enumerate(head):
        texts = [MARKER.sub("", _bare(row[column].children[0].content)).strip("* ") for row in rows]
        figures = column and any(texts) and all(_FIGURE.fullmatch(text) for text in texts if text)
        style = str(cell.attrs.get("style", "right" if figures else ""))
        alignments.append({"class": "end"} if "right" in style else {"class": "centre"} if "center" in style else {})

    def line(cells: list[SyntaxTreeNode]) -> Node:
        return ["tr", {}, *([cell.tag, given, *_children(cell)] for cell, given in zip(cells, alignments, strict=True))]

    return ["table", {}, ["thead", {}, line(head)], ["tbody", {}, *map(line, rows)]]


def _math(latex: str, display: str) -> Node:
    """Return a formula as MathML, or as code if that fails. Each span moves to the next number that matches it."""
    spans = [(_index(span), re.search("[0-9][0-9.,]*", span[2])) for span in _SPAN.finditer(latex)]
    numbers = [(index, found[0]) for index, found in spans if found]

    def converted(element: Element) -> Node:
        attributes: dict[str, Any] = {name: value for name, value in element.items() if name in _MATH_ATTRIBUTES}
        if (text := html.unescape(element.text or "")) == PAD:
            return ["mtext", {}, ","]
        if element.tag == "mn" and (span := next((one for one in numbers if one[1].startswith(text)), None)):
            attributes["span"] = span[0]
            del numbers[: numbers.index(span) + 1]
        return [element.tag, attributes, *filter(None, [text]), *map(converted, element)]

    # LaTeX takes % for the start of a comment, and would put a space after the comma of 1,200.
    tidied = _THOUSANDS.sub(PAD, re.sub(r"(?<!\\)%", r"\\%", _bare(latex)))
    try:
        return converted(convert_to_element(tidied, display=display))
    except Exception:
        return ["code", {}, *_text(latex)]
