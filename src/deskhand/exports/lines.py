"""Flatten an answer into lines of plain text, for a spreadsheet, which has no lists or paragraphs."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from deskhand.exports.nodes import Node, text_of


class AnswerLine(NamedTuple):
    kind: Literal["text", "heading", "code", "table"]
    """A `table` line has no text, and stands where the answer's next table does."""
    text: str = ""
    depth: int = 0
    """The number of lists and quotations that the line is in."""


def lines_of(nodes: Sequence[Node], depth: int = 0) -> Iterator[AnswerLine]:
    for node in nodes:
        match node:
            case ["h3" | "h4", *_]:
                yield AnswerLine("heading", text_of(node), depth)
            case ["pre", *_]:
                yield AnswerLine("code", text_of(node), depth)
            case ["table", *_]:
                yield AnswerLine("table", "", depth)
            case ["ul" | "ol" | "blockquote", _, *children]:
                yield from lines_of(children, depth + 1)
            case ["li", attributes, *children]:
                bullet = f"{attributes['value']}." if attributes else "•"
                for at, line in enumerate(lines_of(children, depth)):
                    yield line if at else line._replace(text=f"{bullet} {line.text}")
            case _ if text := text_of(node):
                yield AnswerLine("text", text, depth)
