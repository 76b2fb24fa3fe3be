"""Reads web pages, without their navigation and scripts, and the formats that are first converted to HTML.

Start with `blocks` (for a web page) and `fragment` (for converted HTML), below. Both have `cleanup.py` rewrite the
parsed page, and then walk through it.
"""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from deskhand.readers.blocks import Block, Heading, Paragraph, unwrap
from deskhand.readers.encoding import decode_markup
from deskhand.readers.front_matter import front_matter
from deskhand.readers.html.cleanup import clean
from deskhand.readers.html.tables import holds_data, is_bold, number, table_blocks
from deskhand.readers.numerals import numeral

_FURNITURE = (
    "nav, header ul, body > footer, [role=navigation], [role=search], [role=contentinfo], .breadcrumb, .breadcrumbs, "
    ".headerlink, sup.reference, .mw-editsection, .catlinks"  # Sphinx and MediaWiki add these to the text.
)
_DATES = {
    "date": 'meta[name=date], meta[property="article:published_time"]',
    "updated": 'meta[name=last-modified], meta[property="article:modified_time"]',
}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
UNMARKED = 7
"""The heading level of a paragraph that only looks like a heading, because it is bold or in capitals."""
_CAPTION = 8
_BLOCKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "li", "main", "ol", "p"),
    *("pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}


def blocks(content: bytes) -> Iterator[Block]:
    page = LexborHTMLParser(decode_markup(content))
    caveats = list(clean(page, _FURNITURE))
    root = page.css_first("main, [role=main]") or page.body
    if root is None:
        return
    title = page.css_first("body h1") or page.css_first("title")
    dates = {name: meta.attrs.sget("content")[:10] for name, where in _DATES.items() for meta in page.css(where)}
    if len(page.css("h1")) > 1:
        title = page.css_first("title")
    yield from front_matter(_text(title) if title else "", dates)
    yield from _walk(root)
    yield from caveats


def fragment(markup: str) -> Iterator[Block]:
    """Yield the blocks of HTML that was converted from a document.

    Nothing is dropped as navigation, and each web link's address is added to its text.
    """
    page = LexborHTMLParser(markup)
    for link in page.css('a[href^="http"]'):
        if link.text().strip() not in ("", address := link.attrs.sget("href")):
            link.insert_child(f" ({address})")
    caveats = list(clean(page))
    for body in page.css("body"):
        yield from _walk(body)
    yield from caveats


def _walk(root: LexborNode, flat: bool = False) -> Iterator[Block]:
    """Yield the blocks inside an element, or only paragraphs if `flat` is set.

    The walk keeps its own stack, because unclosed tags can nest deeper than Python's recursion limit.
    """
    line: list[str] = []
    bullet = ""
    stack: list[tuple[LexborNode, Iterator[LexborNode]]] = [(root, root.iter(include_text=True))]
    counts: dict[int, int] = {}
    while stack:
        parent, children = stack[-1]
        node = next(children, None)
        tag = (node or parent).tag
        if line and (tag in _BLOCKS or (node is None and len(stack) == 1)):
            if text := "\n".join(filter(None, (" ".join(part.split()) for part in "".join(line).split("\n")))):
                yield Paragraph(bullet + text)
                bullet = ""
            line.clear()
        if node is None:
            stack.pop()
            bullet = "" if tag == "li" else bullet
        elif node.is_text_node:
            line.append(unwrap(node.text_content or ""))
        elif tag == "br":
            line.append("\n")
        elif tag == "pre":
            yield Paragraph(node.text())
        elif not flat and tag in _HEADINGS:
            yield Heading(_text(node), _HEADINGS[tag])
        elif not flat and tag == "p" and parent.tag != "li" and _looks_like_heading(node):
            yield Heading(_text(node), UNMARKED)
        elif not flat and tag == "table" and holds_data(node):
            yield from _table(node)
        else:
            if tag == "li":
                bullet = _bullet(node, parent, counts)
            stack.append((node, node.iter(include_text=True)))


def _text(node: LexborNode, between: str = " ") -> str:
    return between.join(block.text for block in _walk(node, flat=True) if isinstance(block, Paragraph))


def _bullet(item: LexborNode, parent: LexborNode, counts: dict[int, int]) -> str:
    """Return a list item's bullet or number. `counts` holds the next number of each list, and is updated."""
    if parent.tag != "ol":
        return "- "
    count = number(item, "value", counts.get(parent.mem_id) or number(parent, "start"))
    counts[parent.mem_id] = count + 1
    named = re.search(r"(lower|upper)-?(alpha|latin|roman)", parent.attrs.sget("style") + parent.attrs.sget("class"))
    first = ("i" if named[2] == "roman" else "a") if named else parent.attrs.sget("type")
    return f"{numeral(count, first.upper() if named and named[1] == 'upper' else first)}. "


def _looks_like_heading(node: LexborNode) -> bool:
    """Return whether a paragraph is a short line in bold or capitals, which many writers use as a heading."""
    text = node.text().strip()
    if not 0 < len(text) < 80 or text[-1] in ".!。！":
        return False
    letters = [letter for letter in text if letter.isalpha()]
    return (len(letters) >= 8 and " " in text and all(map(str.isupper, letters))) or is_bold(node)


def _table(node: LexborNode) -> Iterator[Block]:
    caption = "".join(_text(part) for part in node.iter() if part.tag == "caption")
    if caption:
        yield Heading(caption, _CAPTION)
    yield from table_blocks(node, lambda cell: _text(cell, "\n"))
    if caption:
        yield Heading("", _CAPTION)
