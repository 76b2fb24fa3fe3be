"""Web pages, without their navigation and scripts. Markdown and Word files are read through here too."""

import re
from collections.abc import Iterator
from itertools import takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from deskhand.errors import TooLarge
from deskhand.knowledge.blocks import Block, Heading, Paragraph, unwrap
from deskhand.knowledge.readers.table import table
from deskhand.tables import MAX_CELLS, decode

# Struck-out text has been withdrawn, and without its line it would read as valid.
_NOT_TEXT = "script, style, template, noscript, svg, iframe, select, del, s, strike"
_NOT_CONTENT = (
    "nav, header ul, body > footer, [role=navigation], [role=search], [role=contentinfo], .breadcrumb, .breadcrumbs, "
    ".headerlink, sup.reference, .mw-editsection, .catlinks"  # What Sphinx and MediaWiki add to the text.
)
_HEADINGS = {f"h{level}": level for level in range(7)}  # Our own h0 is a Word file's title.
_UNMARKED = 7
_CAPTION = 8
_BLOCKS = {
    *_HEADINGS,
    *("address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "div", "dl", "dt"),
    *("fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "legend", "li", "main", "ol", "p"),
    *("pre", "section", "summary", "table", "td", "th", "tr", "ul"),
}
_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def blocks(content: bytes) -> Iterator[Block]:
    page = LexborHTMLParser(decode(content))
    _remove(page, f"{_NOT_TEXT}, {_NOT_CONTENT}")
    root = page.css_first("main:not([hidden]), [role=main]") or page.body
    if root is None:
        return
    if not root.css_first("h1") and (title := page.css_first("body h1") or page.css_first("title")):
        yield Heading(title.text(), 0)
    yield from _walk(root)


def fragment(markup: str) -> Iterator[Block]:
    """HTML that was made from a document, so all of it is content, and so are the addresses of its links."""
    page = LexborHTMLParser(markup)
    _remove(page, _NOT_TEXT)
    for link in page.css('a[href^="http"]'):
        if (address := link.attrs.sget("href")) != link.text():
            link.insert_after(f" ({address})")
    for body in page.css("body"):
        yield from _walk(body)


def _remove(page: LexborHTMLParser, selector: str) -> None:
    for node in page.css(selector):
        node.decompose(recursive=False)


def _walk(root: LexborNode, flat: bool = False) -> Iterator[Block]:
    """Keeps its own stack, because unclosed tags nest deeper than Python recurses. `flat` yields paragraphs only."""
    line: list[str] = []
    bullet = ""
    stack: list[tuple[LexborNode, Iterator[LexborNode]]] = [(root, root.iter(include_text=True))]
    numbers: dict[int, int] = {}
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
        elif tag == "sup" and re.fullmatch(r"[-+−]?\d+", power := node.text()):
            line.append(power.translate(_SUPERSCRIPTS))  # Or a price of 25 with footnote 1 would be 251.
        elif tag == "pre":
            yield Paragraph(node.text())
        elif not flat and tag in _HEADINGS:
            yield Heading(_text(node), _HEADINGS[tag])
        elif not flat and tag == "p" and parent.tag != "li" and _looks_like_heading(node):
            yield Heading(_text(node), _UNMARKED)
        elif not flat and tag == "table" and not node.css_first("table table table, h1, h2, h3"):
            yield from _table(node)
        else:
            if tag == "li" and parent.tag == "ol":
                number = numbers.get(parent.mem_id) or _number(parent, "start")
                numbers[parent.mem_id] = number + 1
                bullet = f"{number}. "
            elif tag == "li":
                bullet = "- "
            stack.append((node, node.iter(include_text=True)))


def _text(node: LexborNode) -> str:
    return " ".join(block.text for block in _walk(node, flat=True) if isinstance(block, Paragraph))


def _looks_like_heading(node: LexborNode) -> bool:
    """Many writers make a heading with Bold or Caps Lock."""
    text = node.text().strip()
    if not 0 < len(text) < 80 or text[-1] in ".!。！":
        return False
    letters = [letter for letter in text if letter.isalpha()]
    in_capitals = len(letters) >= 8 and " " in text and all(map(str.isupper, letters))
    return in_capitals or all(
        part.tag in ("b", "strong") for part in node.iter(include_text=True) if part.text().strip()
    )


def _table(node: LexborNode) -> Iterator[Block]:
    lines = [row for part in node.iter() for row in part.iter() if row.tag == "tr"]
    cells = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in lines]
    caption = "".join(_text(part) for part in node.iter() if part.tag == "caption")
    if caption:
        yield Heading(caption, _CAPTION)
    yield from table(_grid(cells), _header_rows(cells))
    if caption:
        yield Heading("", _CAPTION)


def _header_rows(rows: list[list[LexborNode]]) -> int | None:
    """How many rows the markup gives to the header, or None if it does not say."""
    if next(([cell.tag for cell in row] for row in rows if len(row) > 1), None) == ["th", "td"]:
        return 0  # Each row is a name and its value.
    marked = list(takewhile(lambda row: len(row) > 1 and all(cell.tag == "th" for cell in row), rows))
    return len(marked) if 0 < len(marked) < min(4, len(rows)) else None


def _grid(rows: list[list[LexborNode]]) -> list[list[str]]:
    """Fill every slot that a merged cell spans with its text."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    slots = 0
    for top, row in enumerate(rows):
        left = 0
        for cell in row:
            while left in grid[top]:
                left += 1
            columns = range(left, left + min(_number(cell, "colspan"), 100))
            spanned = dict.fromkeys(columns, _text(cell))
            for below in grid[top : top + _number(cell, "rowspan")]:
                below.update(spanned)
                slots += len(spanned)
            if slots > MAX_CELLS:
                raise TooLarge(f"A table spans over {MAX_CELLS:,} cells. Split it.")
    return [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in grid]


def _number(node: LexborNode, attribute: str) -> int:
    value = node.attrs.sget(attribute).strip()
    return max(1, int(value[:9])) if value.isdecimal() else 1
