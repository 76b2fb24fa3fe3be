"""Finds struck-out text in a PPT file's binary records, since the libraries that read its text do not report it.

The format has no strike-out style. PowerPoint keeps it in a DrawingML copy of the shape, and some programs use a spare
bit of the text's style. LibreOffice drops it, and only the breaks between runs show where it may have been.
"""

import io
import re
import struct
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import olefile  # type: ignore[import-untyped]
from lxml import etree

from deskhand.readers.office import drawingml
from deskhand.readers.office.archive import Element, parse_part, tag

MARK = "\x7f"
"""The character that takes the place of each struck-out character."""

_STREAM = "PowerPoint Document"
_WIDE_TEXT, _NARROW_TEXT, _STYLES = 0x0FA0, 0x0FA8, 0x0FA1
_GROUP, _SHAPE, _MORE_OPTIONS = 0xF003, 0xF004, 0xF122
_STRUCK = 0x100
_TAB_STOPS = 1 << 20
_PARAGRAPH_FIELDS = {0xF: 2, 1 << 5: 4, **{1 << bit: 2 for bit in (4, 6, 7, 8, 10, 11, 12, 13, 14, 15)}}
_FIELDS_AFTER_TABS = {1 << 16: 2, 0x7 << 17: 2, 1 << 21: 2}
_CHARACTER_FIELDS = {0xFFFF: 2, 1 << 18: 4, **{1 << bit: 2 for bit in (16, 17, 19, 21, 22, 23)}}
"""These three tables map bits of a style's mask to the size in bytes of the field that any of those bits adds."""
_MAX_COPY = 10**7
_CHINESE = re.compile("[\u3400-\u9fff]")


class _Run(NamedTuple):
    places: range
    style: bytes
    is_struck: bool


class _Record(NamedTuple):
    kind: int
    body: memoryview
    children: list["_Record"]

    def walk(self) -> Iterator["_Record"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def width(self) -> int:
        """The number of bytes in each character, or 0 if the record is not text."""
        return {_WIDE_TEXT: 2, _NARROW_TEXT: 1}.get(self.kind, 0)

    @property
    def length(self) -> int:
        return len(self.body) // self.width

    def text(self, places: range) -> str:
        part = bytes(self.body[places.start * self.width : places.stop * self.width])
        return part.decode("utf-16-le" if self.width == 2 else "latin-1", "replace")


@dataclass
class Marked:
    content: bytes
    """The file, with `MARK` in place of its struck-out characters."""
    is_exact: bool = True
    """Whether every struck-out character could be told from the text around it."""
    doubts: dict[str, list[str]] = field(default_factory=dict)
    """The parts of each paragraph that may have been struck out before the file lost that style, by paragraph text."""


def mark_struck(content: bytes) -> Marked:
    file, marked = io.BytesIO(content), Marked(content)
    # If the file cannot be opened here, the library that reads its text will report what is wrong.
    with suppress(OSError, ValueError), olefile.OleFileIO(file, write_mode=True) as compound:
        stream = bytearray(before := compound.openstream(_STREAM).read())
        records = [record for top in _records(memoryview(stream)) for record in top.walk()]
        marked.is_exact = all(list(map(_mark_by_copy, records)))
        for text, styles in (pair for record in records for pair in pairwise(record.children)):
            if text.width and styles.kind == _STYLES:
                runs = list(_runs(styles.body, text.length))
                _mark(text, (at for run in runs if run.is_struck for at in run.places))
                marked.doubts.update(_doubts(text, runs))
        if stream != before:
            compound.write_stream(_STREAM, bytes(stream))
            marked.content = file.getvalue()
    return marked


def _records(data: memoryview) -> Iterator[_Record]:
    while len(data) >= 8:
        version, kind, size = struct.unpack_from("<HHI", data)
        body, data = data[8 : 8 + size], data[8 + size :]
        yield _Record(kind, body, list(_records(body)) if version & 0xF == 0xF else [])


def _runs(styles: memoryview, length: int) -> Iterator[_Run]:
    """Yield the character runs from a text's style record.

    The record lists the paragraphs' styles first, and then the characters' styles, each with the number of characters
    that it covers.
    """
    at = covered = 0
    with suppress(struct.error):  # Some programs write styles for only a part of the text.
        while covered <= length:
            count, _, mask = struct.unpack_from("<IHI", styles, at)
            at, covered = at + 10 + _size(mask, _PARAGRAPH_FIELDS), covered + count
            if mask & _TAB_STOPS:
                at += 2 + 4 * struct.unpack_from("<H", styles, at)[0]
            at += _size(mask, _FIELDS_AFTER_TABS)
        covered = 0
        while covered < length:
            count, mask = struct.unpack_from("<II", styles, at)
            is_struck = bool(mask & _STRUCK and struct.unpack_from("<H", styles, at + 8)[0] & _STRUCK)
            end = at + 8 + _size(mask, _CHARACTER_FIELDS)
            yield _Run(range(covered, min(covered + count, length)), bytes(styles[at + 4 : end]), is_struck)
            at, covered = end, covered + count


def _doubts(text: _Record, runs: list[_Run]) -> Iterator[tuple[str, list[str]]]:
    """Yield the text of each paragraph that may have lost a strike-out, and its doubtful parts.

    Neighbouring runs with identical styles must have differed in something that was lost, unless only one of them is
    Chinese.
    """
    paragraphs: list[list[tuple[bytes, str]]] = [[]]
    for run in runs:
        first, *others = text.text(run.places).split("\r")
        paragraphs[-1].append((run.style, first))
        paragraphs += [[(run.style, other)] for other in others]
    for paragraph in paragraphs:
        for _, alike in groupby(paragraph, lambda run: (run[0], bool(_CHINESE.search(run[1])))):
            if (parts := [words.strip() for _, words in alike if re.search(r"\w", words)])[1:]:
                yield "".join(words for _, words in paragraph).strip(), parts[1:-1] or parts


def _size(mask: int, fields: dict[int, int]) -> int:
    return sum(size for bits, size in fields.items() if mask & bits)


def _mark_by_copy(record: _Record) -> bool:
    """Mark the text that a shape's DrawingML copy shows as struck out, and return whether it was located exactly.

    A table is a group, whose first shape holds the copy of all its cells. The copy's texts are matched by length.
    """
    shape = record.children[0] if record.kind == _GROUP and record.children else record
    bodies = _copied_bodies(shape) if shape.kind == _SHAPE else ()
    own = (body for body in bodies if (next(body.iterancestors("{*}tc"), None) is None) == (shape is record))
    copies = list(filter(None, map(_struck_flags, own)))
    if not any(map(any, copies)):
        return True
    texts = [one for one in record.walk() if one.width and len(one.body)]
    if [text.length for text in texts] != list(map(len, copies)):
        for text in texts:  # Which part was withdrawn is not known, so none of it is read as valid.
            _mark(text, range(text.length))
        return False
    for text, flags in zip(texts, copies, strict=True):
        _mark(text, [at for at, is_struck in enumerate(flags) if is_struck])
    return True


def _copied_bodies(shape: _Record) -> Iterator[Element]:
    for options in shape.children:
        if options.kind == _MORE_OPTIONS:
            with suppress(BadZipFile, etree.XMLSyntaxError), ZipFile(io.BytesIO(options.body)) as archive:
                for part in archive.infolist():
                    if part.filename.endswith(".xml") and part.file_size < _MAX_COPY:
                        yield from parse_part(archive, part.filename).iter("{*}txBody")


def _struck_flags(body: Element) -> list[bool]:
    """Return whether each UTF-16 unit of the text is struck out. A line or paragraph break counts as one unit."""
    flags: list[bool] = []
    for paragraph in body.iterfind("{*}p"):
        for run in paragraph:
            text = "\v" if tag(run) == "br" else run.findtext("{*}t") or ""
            flags += [drawingml.is_struck(run)] * (len(text.encode("utf-16-le")) // 2)
        flags.append(False)
    return flags[:-1]


def _mark(text: _Record, places: Iterable[int]) -> None:
    for start in (at * text.width for at in places):
        if int.from_bytes(text.body[start : start + text.width], "little") not in map(ord, "\r\v"):
            text.body[start : start + text.width] = ord(MARK).to_bytes(text.width, "little")
