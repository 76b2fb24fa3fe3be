"""Reads Rich Text Format. See `conversion` for why its control words are rewritten before it is parsed."""

import re
from collections.abc import Iterator
from itertools import islice

from deskhand.core.errors import InputError
from deskhand.readers.blocks import Block, Caveat, Heading, Paragraph
from deskhand.readers.caveats import COMMENTS, HIDDEN, OBJECTS, STRUCK
from deskhand.readers.front_matter import front_matter
from deskhand.readers.superscripts import lowered
from deskhand.readers.symbols import from_symbol_font
from deskhand.readers.word import conversion

_CONTROL_WORD = re.compile(rb"\\[\\{}]|\\([a-z]+)(-?\d+)? ?")
_MARGIN = re.compile(rb"\{\\(header|footer)[lrf]?(?![a-z]) ?")
_HEADING_STYLE = re.compile(rb" [Hh]eading ([1-9]);(?=\})")
_TITLE_STYLE = re.compile(rb"(?<=[\\\da-z]) Title;(?=\})(?<!Book Title;)")
_TITLE_LEVEL = 9  # The deepest level of heading, which documents do not use, stands for the Title style.
_LOWERED_DIGITS = re.compile(rb"(\\sub(?![a-z])(?:\s*\\[a-z]++-?\d*+){0,20}\s+)(\d+)")
_LIST_LABEL = re.compile(rb"\{\\(?:listtext|pntext)(?![a-z]) ?((?:\\[\\{}]|[^{}]|\{[^{}]*\})*+)\}")
_FIELD = re.compile(
    rb"\{\\field(?:(?!\\field|\\fldrslt).){0,400}?FORM(CHECKBOX|DROPDOWN)(?:(?!\\fldrslt).)*", re.DOTALL
)
_SYMBOL_FIELD = re.compile(rb'\{\\field(?:(?!\\field).){0,200}?SYMBOL (\d{2,3}) \\\\f "([^"]+)"', re.DOTALL)
_WINGDINGS_BOXES = (0xF06F, 0xF0A8, 0xF0FB, 0xF0FC, 0xF0FD, 0xF0FE)
_USE_DEFAULT = 25
_ROW_END = re.compile(rb"(?<=[^\\]\\row)(?![a-z])")
_LINE_END = re.compile(rb"(?<!\\)(?=\\par(?![a-z]))")
_CELL_END = re.compile(rb"(?<!\\)(?=\\cell(?![a-z]))")


def blocks(content: bytes) -> Iterator[Block]:
    if not content.lstrip().startswith(b"{\\rtf"):
        raise InputError("The file is corrupt, or is not in RTF format. Open it and save it again.")
    used = {found[1] for found in _CONTROL_WORD.finditer(content) if found[2] != b"0"}
    caveats = [
        caveat for word, caveat in {b"v": HIDDEN, b"annotation": COMMENTS, b"objdata": OBJECTS}.items() if word in used
    ]
    if any(b"\\formfield" not in field[0] for field in _FIELD.finditer(content)):
        caveats.append(Caveat("The file does not say which of its tick boxes are ticked. Use the original document."))
    content = b"".join(map(_with_marked_cells, _ROW_END.split(content)))
    content = _FIELD.sub(lambda field: _form_value(field) + field[0], content.lstrip())
    content = _SYMBOL_FIELD.sub(lambda field: _symbol(int(field[1]), field[2].decode("latin-1")) + field[0], content)
    content = _LIST_LABEL.sub(_label, _MARGIN.sub(rb"{Page \1: ", content))
    content = _HEADING_STYLE.sub(lambda style: b"\\outlinelevel%d%s" % (int(style[1]) - 1, style[0]), content)
    content = _TITLE_STYLE.sub(rb"\\outlinelevel%d Title;" % (_TITLE_LEVEL - 1), content)
    content = _LOWERED_DIGITS.sub(lambda run: run[1] + b"".join(map(_escaped, lowered(run[2].decode()))), content)
    document = conversion.parse(_CONTROL_WORD.sub(_translated, content), "rtf")
    titles = (block for block in document.blocks[: conversion.TITLE_WITHIN] if block.level == _TITLE_LEVEL)
    title = " ".join(
        "".join(inline.text or "" for block in islice(titles, 1) for inline in block.content or []).split()
    )
    yield from front_matter(title, {})
    margins: set[str] = set()
    for block in conversion.document_blocks(document, italic_is_raised=True):
        if isinstance(block, Paragraph | Heading) and block.text.startswith(("Page header:", "Page footer:")):
            if block.text not in margins and conversion.says_more_than_a_page_number(block.text.partition(":")[2]):
                yield Paragraph(block.text)
            margins.add(block.text)
        elif isinstance(block, Heading) and block.text == title:
            continue
        elif block != STRUCK or used & {b"strike", b"striked", b"deleted"}:
            yield block
    yield from caveats


def _translated(found: re.Match[bytes]) -> bytes:
    """Replace a control word with one that anydoc reports.

    Hidden and deleted text becomes struck-out text. Real italics are dropped, so that italics can stand for raised
    text.
    """
    word, is_off = found[1], found[2] == b"0"
    if word in (b"v", b"deleted"):
        return rb"\strike0 " if is_off else rb"\strike "
    if word == b"super" or (word == b"up" and int(found[2] or 6) >= 5):
        return rb"\i0 " if is_off else rb"\i "
    if word == b"u" and (code := int(found[2] or 0) % 2**16) in _WINGDINGS_BOXES:
        return b"\\u%d " % ord(from_symbol_font(chr(code), "Wingdings"))
    if word in (b"nosupersub", b"sub", b"up"):
        return rb"\i0 "
    return rb"\noproof " if word in (b"i", b"ls", b"ilvl") else found[0]


def _with_marked_cells(row: bytes) -> bytes:
    """Mark the cells of a row that repeats as a table's header, those with a form field, and their lines."""
    *cells, rest = _CELL_END.split(row)
    is_header = re.search(rb"\\trhdr(?![a-z0])", row)
    marked = []
    for cell in cells:
        before, start, own = cell.partition(b"\\intbl")  # The text above a table comes before its first cell.
        mark = conversion.HEADER_MARK if is_header else conversion.FIELD_MARK * (b"\\formfield" in (own or before))
        marked += [before, start, _escaped(conversion.LINE_MARK).join(_LINE_END.split(own)), *map(_escaped, mark)]
    return b"".join([*marked, rest])


def _label(found: re.Match[bytes]) -> bytes:
    """Turn the copy of a list item's number that the file holds into ordinary text.

    Anydoc's own numbering garbles labels that are not in ASCII.
    """
    text = re.sub(rb"\\(?:pard|plain)(?![a-z]) ?", rb"\\noproof ", found[1])
    is_bullet = re.search(rb"\\'(?:b7|a7|95|d8|fc)\s*\}?\s*\\tab|\\u(?:-3\d{3}|61\d{3}|8226)|\\bullet", text) and not (
        re.search(rb"(?:\\'[89a-f]\w){2}", text)
    )
    return b"{- }" if is_bullet else b"{" + text + b"}"


def _form_value(field: re.Match[bytes]) -> bytes:
    settings = {name: int(number) for name, number in re.findall(rb"\\(ffres|ffdefres)(\d+)", field[0])}
    chosen = settings.get(b"ffres", _USE_DEFAULT)
    chosen = settings.get(b"ffdefres", 0) if chosen == _USE_DEFAULT else chosen
    if field[1] == b"CHECKBOX":
        return b"" if b"\\formfield" not in field[0] else _escaped("☒" if chosen else "☐")
    return b"{" + b"".join(re.findall(rb"\\ffl(?![a-z]) ?([^{}]*)", field[0])[chosen : chosen + 1]) + b"}"


def _symbol(code: int, font: str) -> bytes:
    return _escaped(from_symbol_font(chr(code), font))


def _escaped(character: str) -> bytes:
    return b"{\\uc1\\u%d?}" % ord(character)
