"""Parses word-processor documents with the anydoc library, and converts the result to blocks by way of HTML.

Anydoc resolves numbering, fields, equations and notes. It does not report hidden or raised text, and skips page headers
and form fields, so each format's module first rewrites the file to have those as ordinary text.

Only `anydoc.to_document` is called. Its other functions have an option that sends the file to a web service.
"""

import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import assert_never
from zipfile import ZipFile

import anydoc

from deskhand.core.errors import InputError, TooLarge
from deskhand.readers import html
from deskhand.readers.blocks import Block, Paragraph
from deskhand.readers.caveats import PICTURES
from deskhand.readers.html.cleanup import FIELD, footnote
from deskhand.readers.numerals import numeral
from deskhand.readers.office.archive import ENCRYPTED, corrupt

TITLE_WITHIN = 20
"""A paragraph in the Title style is the document's title only if it is within this many paragraphs of the start."""
MAX_XML = 50_000_000  # The XML is parsed into a tree that takes many times as much memory.

_FIRST_NUMERALS = {"lower_alpha": "a", "upper_alpha": "A", "lower_roman": "i", "upper_roman": "I"}
# Characters of the private use area, which no document gives a meaning, mark what must pass through anydoc unchanged.
HEADER_MARK = "\ue004"
"""This stands in each cell of a row that repeats as a table's header."""
FIELD_MARK = "\ue005"
"""This stands in a cell that has a form field."""
LINE_MARK = "\ue006"
"""This keeps a cell's empty paragraph, which may set a figure level with its name in the next cell."""
_MARKS = re.compile(f"[{HEADER_MARK}{FIELD_MARK}{LINE_MARK}]")
_STYLED_NUMBER = re.compile("\ue000(01|.)(\\d+)\ue001")
_GUESSED_ALT = re.compile(r"automatically generated|AI-generated|自动生成|được tạo tự động", re.IGNORECASE)


@dataclass
class Insertions:
    """Blocks that anydoc cannot make, such as a chart's. A paragraph of placeholder text keeps their place."""

    _blocks: dict[str, list[Block]] = field(default_factory=dict)

    def placeholder(self, blocks: list[Block]) -> str:
        text = f"\ue002{len(self._blocks)}\ue003"
        self._blocks[text] = blocks
        return text

    def fill(self, blocks: Iterator[Block]) -> Iterator[Block]:
        for block in blocks:
            yield from self._blocks.get(block.text, [block]) if isinstance(block, Paragraph) else [block]


def styled_number(placeholder: str, first: str) -> str:
    """Wrap a list label's number in marks for a style that anydoc would write in Arabic digits, such as 一, 二, 三."""
    return f"\ue000{first}{placeholder}\ue001"


def _with_numerals(text: str) -> str:
    """Write each number that `styled_number` marked in its own style."""
    return _STYLED_NUMBER.sub(lambda found: numeral(int(found[2]), found[1]), text)


def margin_paragraphs(margins: Iterable[tuple[str, str]]) -> Iterator[Block]:
    """Return a paragraph for each distinct page header or footer. Each margin is "header" or "footer", and its text."""
    texts = (f"Page {kind}: {text}" for kind, text in margins if says_more_than_a_page_number(text))
    return map(Paragraph, dict.fromkeys(texts))


def says_more_than_a_page_number(margin: str) -> bool:
    return bool(re.sub(r"(?i)\b(?:page|of|trang|\d{1,3})\b|[第共页\W]", "", margin))


def check_xml_size(archive: ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist() if member.filename.endswith(".xml")) > MAX_XML:
        raise TooLarge(f"The document's text unzips to over {MAX_XML // 10**6} MB. Split it into smaller files.")


def repacked(archive: ZipFile, changed: Mapping[str, bytes]) -> bytes:
    """Return a copy of the archive with the `changed` parts replaced, and its pictures and other binary parts empty."""
    file = io.BytesIO()
    with ZipFile(file, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            is_text = name.endswith((".xml", ".rels", "mimetype"))
            copy.writestr(name, changed.get(name) or (archive.read(name) if is_text else b""))
    return file.getvalue()


def parse(content: bytes, kind: anydoc.Format) -> anydoc.Document:
    try:
        return anydoc.to_document(content, kind)
    except anydoc.EncryptedError as error:
        raise InputError(ENCRYPTED) from error
    except anydoc.ResourceLimitError as error:
        raise TooLarge(f"The document is too large to read ({error}). Split it into smaller files.") from error
    except anydoc.ConvertError as error:
        raise corrupt(kind, error) from error


def document_blocks(document: anydoc.Document, *, italic_is_raised: bool = False) -> Iterator[Block]:
    writer = _HtmlWriter({note.id: note.blocks for note in document.notes}, italic_is_raised)
    yield from html.fragment(_MARKS.sub("", writer.blocks(document.blocks)))
    if writer.saw_picture:
        yield PICTURES


def list_labels(items: anydoc.List) -> Iterator[tuple[str, list[anydoc.Block]]]:
    """Yield each list item's number as the document shows it, or "-" for a bullet, with the item's blocks."""
    for count, item in enumerate(items.items, items.start):
        label = item.marker_label or f"{numeral(count, _FIRST_NUMERALS.get(items.marker, '1'))}."
        label = _with_numerals(label)
        yield "-" if items.marker == "bullet" and not re.search(r"\w", item.marker_label or "") else label, item.blocks


@dataclass
class _HtmlWriter:
    notes: dict[str, list[anydoc.Block]]
    italic_is_raised: bool
    saw_picture: bool = False
    in_note: bool = False

    def blocks(self, blocks: list[anydoc.Block], label: str = "") -> str:
        """Return the blocks as HTML. `label` is a list item's number or bullet, and goes before the first block."""
        return "".join(self._block(block, "" if at else label) for at, block in enumerate(blocks))

    def _block(self, block: anydoc.Block, label: str) -> str:
        match block.kind:
            case "heading":
                # A note would make a heading too long to repeat, so it follows as a paragraph.
                inlines = block.content or []
                words = self._inlines([inline for inline in inlines if inline.kind != "note_ref"])
                notes = self._inlines([inline for inline in inlines if inline.kind == "note_ref"])
                name = "p" if self.in_note else f"h{min(block.level or 1, 6)}"
                return f"<{name}>{escape(label)} {words}</{name}><p>{notes}</p>"
            case "paragraph":
                words = self._inlines(block.content or [])
                if label == "-":
                    return f"<ul><li>{words}</li></ul>"
                return f"<p><b>{escape(label)}</b> {words}</p>" if _MARKS.sub("", words).strip() else f"<p>{words}</p>"
            case "list":
                return "".join(
                    self.blocks(inner, own) for own, inner in (list_labels(block.list) if block.list else ())
                )
            case "table":
                return self._table(block.table) if block.table else ""
            case "block_quote":
                return self.blocks(block.blocks or [], label)
            case "code_block" | "math":
                return f"<pre>{escape(block.text or '')}</pre>"
            case "rule":
                return ""
            case _:
                assert_never(block.kind)

    def _table(self, table: anydoc.Table) -> str:
        """Return a table as HTML. Only a header that the file marks is kept, since anydoc's guess takes in forms."""
        rows = []
        for slots in table.grid:
            cells = [(cell, self.blocks(cell.blocks)) for slot in slots if (cell := slot.cell)]
            name = "th" if any(HEADER_MARK in markup for _, markup in cells) else "td"
            rows.append(
                "".join(
                    f"<{name} colspan={cell.col_span} rowspan={cell.row_span} {FIELD * (FIELD_MARK in markup)}>"
                    f"{markup}</{name}>"
                    for cell, markup in cells
                )
            )
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"

    def _inlines(self, inlines: list[anydoc.Inline]) -> str:
        return "".join(map(self._inline, inlines))

    def _inline(self, inline: anydoc.Inline) -> str:
        match inline.kind:
            case "text":
                text = escape(_with_numerals(inline.text or ""))
                if style := inline.style:
                    tags = {"sup": style.italic and self.italic_is_raised, "b": style.bold, "del": style.strike}
                    for name in filter(tags.get, tags):
                        text = f"<{name}>{text}</{name}>"
                return text
            case "link":
                address = inline.target.value if inline.target and inline.target.kind == "external" else ""
                return f'<a href="{escape(address)}">{self._inlines(inline.content or [])}</a>'
            case "image":
                self.saw_picture = True
                return "" if _GUESSED_ALT.search(inline.alt or "") else f'<img alt="{escape(inline.alt or "")}">'
            case "note_ref":
                return self._note(inline.note_id or "")
            case "line_break":
                return "<br>"
            case "math":
                return escape(inline.text or "")
            case "checkbox":
                return "☒ " if inline.checked else "☐ "
            case "anchor":
                return ""
            case _:
                assert_never(inline.kind)

    def _note(self, name: str) -> str:
        if self.in_note or name not in self.notes:
            return ""
        self.in_note = True
        markup = self.blocks(self.notes[name])
        self.in_note = False
        return footnote(re.sub(r"</?(?:p|pre|ul|li|table|tr|td|th)\b[^>]*>|<b></b>", " ", markup))
