"""Parses DOC and PPT files with the office-oxide library, and converts the parsed elements to HTML."""

import json
import re
from collections.abc import Callable, Iterator
from html import escape
from typing import Any, Literal

import office_oxide

from deskhand.core.errors import InputError
from deskhand.readers.office.archive import ENCRYPTED, corrupt

Node = dict[str, Any]
Decorate = Callable[[str], tuple[str, str]]
"""A function that is given a paragraph's text, and returns the HTML to put before it and after it."""

_TAGS = {"superscript": "sup", "subscript": "sub"}
# This matches the start of a record that lists a stored picture.
_PICTURE = re.compile(rb"[\x22\x32\x42\x52\x62\x72]\x00\x07\xf0...\x00[\x02-\x07]{2}", re.DOTALL)


def sections(content: bytes, kind: Literal["doc", "ppt"]) -> list[Node]:
    """Return the sections of a document, or the slides of a presentation."""
    try:
        found: list[Node] = json.loads(office_oxide.Document.from_bytes(content, kind).to_ir_json())["sections"]
    except office_oxide.OfficeOxideError as error:
        raise (InputError(ENCRYPTED) if "encrypted" in str(error).lower() else corrupt(kind, error)) from error
    return found


def has_picture(content: bytes) -> bool:
    return _PICTURE.search(content) is not None


def descendants(value: object) -> Iterator[Node]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from descendants(inner)


def markup(nodes: list[Node], decorate: Decorate = lambda text: ("", "")) -> str:
    return "".join(_markup(node, decorate) for node in nodes)


def _markup(node: Node, decorate: Decorate) -> str:
    kind, inner = node.get("type"), node.get("content") or []
    if kind == "text":
        text = escape(node["text"])
        names = [
            _TAGS.get(node.get("vertical_align") or ""),
            node.get("bold") and "b",
            node.get("strikethrough") and "del",
        ]
        for name in filter(None, names):
            text = f"<{name}>{text}</{name}>"
        return f'<a href="{escape(node["hyperlink"])}">{text}</a>' if node.get("hyperlink") else text
    if kind in ("heading", "paragraph"):
        name = f"h{min(node['level'], 6)}" if kind == "heading" else "p"
        before, after = decorate("".join(part.get("text", "") for part in inner))
        return f"<{name}><b>{before}</b> {markup(inner)}{after}</{name}>"
    if kind == "table":
        return f"<table>{''.join(_row(row, decorate) for row in node['rows'])}</table>"
    if "items" in node:
        return "".join(markup([*item["content"], item.get("nested") or {}], decorate) for item in node["items"])
    if kind in ("footnote", "endnote"):
        return ""
    return "<br>" if kind == "line_break" else markup(inner, decorate) if isinstance(inner, list) else escape(inner)


def _row(row: Node, decorate: Decorate) -> str:
    cells = (
        f"<td colspan={cell['col_span']} rowspan={cell['row_span']}>{markup(cell['content'], decorate)}</td>"
        for cell in row["cells"]
    )
    return f"<tr>{''.join(cells)}</tr>"
