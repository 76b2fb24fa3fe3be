"""Reads the documents of Word 2003 and earlier.

The text comes from office-oxide, which reports hidden, deleted and raised text. That library knows neither a clause's
number nor where a footnote belongs, so those come from anydoc's reading of the same paragraph.
"""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from html import escape

import anydoc

from deskhand.readers import html
from deskhand.readers.blocks import Block, Caveat, Heading, Paragraph, Row
from deskhand.readers.caveats import COMMENTS, OBJECTS, PICTURES
from deskhand.readers.front_matter import front_matter
from deskhand.readers.html.cleanup import footnote
from deskhand.readers.office.office_2003 import Node, descendants, has_picture, markup, sections
from deskhand.readers.word import conversion

_KEY_LETTERS = 16
_UNREAD_FIELDS = {
    "FORMCHECKBOX": Caveat("The state of tick boxes was not read. Save the file as DOCX."),
    "FORMDROPDOWN": Caveat("The choices in drop-down fields were not read. Save the file as DOCX."),
    " EMBED ": OBJECTS,
}


def blocks(content: bytes) -> Iterator[Block]:
    document = conversion.parse(content, "doc")
    parts = sections(content, "doc")
    nodes = list(descendants(parts))
    notes = [node for node in nodes if node.get("type") in ("footnote", "endnote") and node.get("marker") != "comment"]
    extras = _NumbersAndNotes(document, {_key(_text(note)): escape(_shown(note)) for note in notes})
    shown = _letters(_text(parts))
    yield from front_matter(_take_title(parts, document), {})
    yield from _margins(parts)
    body = "".join(markup(section["elements"], extras.take) for section in parts)
    yield from html.fragment(body + "".join(f"<p>{footnote(note)}</p>" for note in extras.unplaced.values()))
    if any(_letters(text) not in shown for text in extras.texts):
        yield Caveat("Hidden or deleted text was left out.")
    if any(node.get("marker") == "comment" for node in nodes):
        yield COMMENTS
    if any(node.get("type") == "image" for node in nodes) or has_picture(content):
        yield PICTURES
    for field, caveat in _UNREAD_FIELDS.items():
        if field.encode() in content or field.encode("utf-16-le") in content:
            yield caveat


class _NumbersAndNotes:
    """The list number and the footnotes of each paragraph, looked up by the paragraph's first letters."""

    def __init__(self, document: anydoc.Document, notes: dict[str, str]) -> None:
        self.texts: list[str] = []
        self.unplaced = dict(notes)
        self._note_keys = {
            note.id: _key("".join(_plain(block.content or []) for block in note.blocks)) for note in document.notes
        }
        self._queues: defaultdict[str, deque[tuple[str, list[str]]]] = defaultdict(deque)
        self._collect(document.blocks, "")

    def take(self, text: str) -> tuple[str, str]:
        queue = self._queues[_key(text)]
        label, keys = queue.popleft() if queue and text.strip() else ("", [])
        return escape(label), "".join(footnote(self.unplaced.pop(key)) for key in keys if key in self.unplaced)

    def _collect(self, blocks: list[anydoc.Block], label: str) -> None:
        for block in blocks:
            if block.content:
                text = _plain(block.content)
                if block.kind == "heading" and not label and (number := re.match(r"(\S+ ){0,1}\S*[\d.)]\S* ", text)):
                    # Anydoc puts a heading's number in its text, where it cannot be told from a typed one.
                    self._queues[_key(text[number.end() :])].append((number[0].strip(), []))
                    self.texts.append(text[number.end() :])
                else:
                    self.texts.append(text)
                notes = [self._note_keys.get(each.note_id or "", "") for each in block.content if each.note_id]
                self._queues[_key(text)].append((label, notes))
            for own, inner in conversion.list_labels(block.list) if block.list else ():
                self._collect(inner, own)
            for slot in (slot for row in (block.table.grid if block.table else ()) for slot in row):
                self._collect(slot.cell.blocks if slot.cell else [], "")
            self._collect(block.blocks or [], "")
            label = ""


def _take_title(parts: list[Node], document: anydoc.Document) -> str:
    """Remove the document's title from `parts` and return it, or return "".

    A line in the Title style is recognised by being a top heading to office-oxide and a plain paragraph to anydoc.
    """
    elements = parts[0]["elements"] if parts else []
    plain = {_key(_plain(block.content or [])) for block in document.blocks[:5] if block.kind == "paragraph"}
    for at, element in enumerate(elements[:5]):
        if element["type"] == "heading" and element["level"] == 1 and _key(_text(element)) in plain:
            return _shown(elements.pop(at))
    return ""


def _margins(parts: list[Node]) -> Iterator[Block]:
    return conversion.margin_paragraphs(
        (name.rpartition("_")[2], _shown(margin))
        for section in parts
        for name, margin in section.items()
        if name.endswith(("header", "footer")) and isinstance(margin, dict)
    )


def _shown(node: Node) -> str:
    found = html.fragment(markup(node["content"]))
    return " | ".join(
        " ".join(value for _, value in block.cells) if isinstance(block, Row) else block.text
        for block in found
        if isinstance(block, Row | Paragraph | Heading)
    )


def _text(value: object) -> str:
    return "".join(node["text"] for node in descendants(value) if node.get("type") == "text")


def _plain(inlines: list[anydoc.Inline]) -> str:
    return "".join((inline.text or "") + _plain(inline.content or []) for inline in inlines)


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def _key(text: str) -> str:
    return _letters(text)[:_KEY_LETTERS]
