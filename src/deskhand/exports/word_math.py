"""Write a formula's MathML as one of Word's own equations, which a reader can edit."""

from collections.abc import Sequence
from typing import Any

from deskhand.exports.nodes import Node, text_of
from deskhand.exports.word_xml import add, add_text

_PARTS = {
    "mfrac": ("f", "num", "den"),
    "msup": ("sSup", "e", "sup"),
    "msub": ("sSub", "e", "sub"),
    "msubsup": ("sSubSup", "e", "sub", "sup"),
    "munderover": ("sSubSup", "e", "sub", "sup"),
    "munder": ("limLow", "e", "lim"),
    "mover": ("limUpp", "e", "lim"),
}
"""For each MathML element, the name of Word's, and the name that Word gives to each of its children."""
_OPENING, _CLOSING = set("([{"), set(")]}")
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0305", "―": "\u0305", "˙": "\u0307", "→": "\u20d7"}


def add_equation(paragraph: Any, math: Node) -> None:
    _add_all(add(paragraph, "m:oMath"), math[2:])


def _add_all(parent: Any, nodes: Sequence[Node]) -> None:
    shown = [node for node in _bracketed(nodes) if text_of(node)]
    for at, node in enumerate(shown):
        lacks_operand = node[0] == "mo" and at in (0, len(shown) - 1)  # LibreOffice takes that for an error.
        _add(parent, ["mtext", *node[1:]] if lacks_operand else node)


def _bracketed(nodes: Sequence[Node]) -> list[Node]:
    """Gather each pair of brackets into one `mfenced` node. In MathML, the power in (1+r)^n is of the bracket alone."""
    done: list[Node] = []
    opened: list[int] = []
    for node in nodes:
        has_script = node[0] in ("msup", "msub", "msubsup") and len(node) > 2
        sign = text_of(node[2] if has_script else node) if has_script or node[0] in ("mo", "mi") else ""
        if sign in _CLOSING and opened:
            opening, *inside = done[(start := opened.pop()) :]
            pair = ["mfenced", {"open": text_of(opening), "close": sign}, *inside]
            done[start:] = [[*node[:2], pair, *node[3:]] if has_script else pair]
        else:
            opened += [len(done)] if sign in _OPENING and not has_script else []
            done.append(node)
    return done


def _add(parent: Any, node: Node) -> None:
    match node:
        case ["mi" | "mn" | "mo" | "mtext" | "ms" as tag, _, str(text)]:
            run = add(parent, "m:r")
            # Words are upright. LibreOffice shows an error for a lone bracket or bar, unless that is plain text too.
            if tag == "mtext" or (text[1:] and text.isalpha()) or text in {*_OPENING, *_CLOSING, *"|%*#&"}:
                add(run, "m:rPr/m:nor")
            add_text(run, text, "m:t")
        case ["mspace", *_]:
            _add(parent, ["mtext", {}, " "])
        case ["mfenced", {"open": opening, "close": closing}, *children]:
            signs = add(pair := add(parent, "m:d"), "m:dPr")
            add(signs, "m:begChr", val=opening)
            add(signs, "m:endChr", val=closing)
            _add_all(add(pair, "m:e"), children)
        case ["mover", _, base, mark] if text_of(mark) in _ACCENTS:
            accent = add(parent, "m:acc")
            add(accent, "m:accPr/m:chr", val=_ACCENTS[text_of(mark)])
            _add(add(accent, "m:e"), base)
        case ["mfrac", {"linethickness": "0"}, *rows]:
            _add_matrix(parent, [[row] for row in rows])
        case [str(tag), _, *children] if tag in _PARTS and len(children) == len(_PARTS[tag]) - 1:
            element = add(parent, f"m:{_PARTS[tag][0]}")
            for name, child in zip(_PARTS[tag][1:], children, strict=True):
                _add(add(element, f"m:{name}"), child)
        case ["msqrt", _, *children]:
            _add_root(parent, children, [])
        case ["mroot", _, base, degree]:
            _add_root(parent, [base], [degree])
        case ["mtable", _, *rows] if rows:
            _add_matrix(parent, [row[2:] for row in rows])
        case [_, _, *children]:
            _add_all(parent, children)


def _add_root(parent: Any, base: Sequence[Node], degree: Sequence[Node]) -> None:
    root = add(parent, "m:rad")
    add(root, "m:radPr/m:degHide", val=int(not degree))
    _add_all(add(root, "m:deg"), degree)
    _add_all(add(root, "m:e"), base)


def _add_matrix(parent: Any, rows: Sequence[Sequence[Node]]) -> None:
    matrix, width = add(parent, "m:m"), max(1, *map(len, rows))
    for cells in rows:
        row = add(matrix, "m:mr")
        for at in range(width):
            is_filled = at < len(cells) and text_of(cells[at])  # An empty cell would show as a placeholder.
            _add(add(row, "m:e"), cells[at] if is_filled else ["mspace", {}])
