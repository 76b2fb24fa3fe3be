"""Read an answer as the console does: as a tree, whose nodes are strings or `[tag, attributes, *children]`."""

import re
from collections.abc import Iterator, Sequence

from deskhand.core.text import spliced
from deskhand.core.text.markdown import parts_of
from deskhand.core.text.rendering import Node, render

__all__ = ["Node", "parsed", "rows_in", "tables_in", "text_of"]

_MOST_LITERALS = 200
_MARKUP, _LETTER = re.compile(r"[*_~`\\$&]"), re.compile(r"[^\W_]")
_LINEAR = {
    "mfrac": "({}/{})",
    "msup": "{}^{} ",
    "msub": "{}_{} ",
    "munder": "{}_{} ",
    "msubsup": "{}_{}^{} ",
    "munderover": "{}_{}^{} ",
    "mroot": "{}^(1/{})",
}
"""How each part of a formula is written on one line."""
_ONE_TERM = re.compile(r"[\w.,]+|\([^()]*\)|.")
_BETWEEN = {"mtable": "; ", "mtr": " "}


def parsed(text: str, excerpts: Sequence[str] = ()) -> list[Node]:
    """Return a text's blocks. A value that it copies from a row in `excerpts`, such as `a*b*c`, is not markup."""
    cells = (cell.strip() for excerpt in excerpts for cell in re.split(r"[|\n]", excerpt))
    literals = dict.fromkeys(cell for cell in cells if _MARKUP.search(cell) and _LETTER.search(cell) and cell in text)
    formulas = ((start, end) for kind, start, end, _ in parts_of(text) if kind == "formula")
    # The converter of formulas knows `align*`, but not `aligned`, which models write more often.
    text = spliced(text, ((start, end, text[start:end].replace("{aligned}", "{align*}")) for start, end in formulas))
    return render(text, literals=list(literals)[:_MOST_LITERALS])


def text_of(node: Node) -> str:
    """Return what a node says, as plain text. A link is followed by its address, and a formula is on one line."""
    if isinstance(node, str):
        return node
    tag, attributes, *children = node
    parts = [text_of(child) for child in children]
    if tag in _LINEAR and len(parts) == _LINEAR[tag].count("{}"):
        return _LINEAR[tag].format(*(part if _ONE_TERM.fullmatch(part) else f"({part.strip()})" for part in parts))
    text = _BETWEEN.get(tag, "").join(parts)
    match tag:
        case "br":
            return "\n"
        case "cite":
            return f" [{attributes['source']}]"
        case "a" if text != attributes["href"]:
            return f"{text} ({attributes['href']})"
        case "mspace":
            return " "
        case "msqrt":
            return f"√({text})"
        case "s":
            return f"~~{text}~~"  # Without the signs, what the answer struck out would read as if it stood.
    return text


def tables_in(nodes: Sequence[Node]) -> Iterator[Node]:
    """Yield the tables among these nodes in order, at any depth."""
    for node in nodes:
        if not isinstance(node, str):
            yield from [node] if node[0] == "table" else tables_in(node[2:])


def rows_in(table: Node) -> list[list[Node]]:
    """Return the cells of each of a table's rows. The first row has the headings."""
    return [list(row[2:]) for part in table[2:] for row in part[2:]]
