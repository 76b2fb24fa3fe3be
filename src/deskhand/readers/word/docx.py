"""Reads DOCX files. See `conversion` for why their XML is rewritten before it is parsed."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePosixPath
from zipfile import ZipFile

from lxml import etree

from deskhand.core.errors import InputError
from deskhand.readers.blocks import Block, Caveat, Heading, Paragraph, Place
from deskhand.readers.caveats import COMMENTS, OBJECTS, PICTURES
from deskhand.readers.front_matter import front_matter
from deskhand.readers.members import file_blocks
from deskhand.readers.office import drawingml
from deskhand.readers.office.archive import (
    Element,
    attribute,
    open_office_file,
    parse_part,
    related_parts,
    reporting_corruption,
    tag,
)
from deskhand.readers.office.chart import chart
from deskhand.readers.word import conversion
from deskhand.readers.word.docx_runs import OFF, RunRewriter, new_run, qualified, value

_FIRST_NUMERALS = {
    **dict.fromkeys(("chineseCounting", "chineseCountingThousand", "japaneseCounting", "ideographDigital"), "一"),
    **dict.fromkeys(("taiwaneseCounting", "taiwaneseCountingThousand"), "一"),
    **dict.fromkeys(("decimalEnclosedCircle", "decimalEnclosedCircleChinese"), "①"),
    "ideographTraditional": "甲",
    "decimalZero": "01",
}
_INSERTED_SUFFIXES = {".mht": ".eml", ".mhtml": ".eml", ".xhtml": ".html", ".dat": ".html"}


def blocks(content: bytes) -> Iterator[Block]:
    archive = open_office_file(content)
    conversion.check_xml_size(archive)
    with reporting_corruption("docx"):
        yield from _Document(archive).blocks()


class _Document:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._main = next(iter(related_parts(archive, "", "officeDocument").values()), "word/document.xml")
        self._root = parse_part(archive, self._main)
        styles = [style for part in self._parts("styles").values() for style in part.iter("{*}style")]
        drawn = [self._root, *self._parts("header").values()]
        is_bare = not any(True for root in drawn for _ in root.iter("{*}background", "{*}anchor", "{*}pict"))
        self._runs = RunRewriter(styles, is_paper_bare=is_bare)
        self._insertions = conversion.Insertions()

    def blocks(self) -> Iterator[Block]:
        parts = {self._main: self._root, **self._parts("footnotes"), **self._parts("endnotes")}
        for root in parts.values():
            self._runs.rewrite(root)
        yield from front_matter(self._take_title(), {})
        yield from conversion.margin_paragraphs(self._margins())
        self._insert_objects()
        _mark_cells(self._root)
        _unwrap_rows(self._root)
        parts |= {name: _with_styled_numbers(root) for name, root in self._parts("numbering").items()}
        content = conversion.repacked(self._archive, {name: etree.tostring(root) for name, root in parts.items()})
        yield from self._insertions.fill(conversion.document_blocks(conversion.parse(content, "docx")))
        yield from self._runs.caveats
        if related_parts(self._archive, self._main, "image"):  # Anydoc does not report a picture in every shape.
            yield PICTURES
        if any(len(comments) for comments in self._parts("comments").values()):
            yield COMMENTS

    def _parts(self, kind: str) -> dict[str, Element]:
        names = related_parts(self._archive, self._main, kind).values()
        return {name: parse_part(self._archive, name) for name in names}

    def _take_title(self) -> str:
        """Remove the opening text in the Title style from the body, and return it.

        The title in the file's properties is not used, because it is so often the template's.
        """
        lines: list[str] = []
        for paragraph in self._root.findall("{*}body/{*}p")[: conversion.TITLE_WITHIN]:
            if self._runs.style_name(paragraph) == "title":
                lines.append(_text(paragraph))
                for words in paragraph.findall(".//{*}t"):
                    words.text = ""
                for style in paragraph.findall("{*}pPr/{*}pStyle"):
                    style.clear()
            elif any(lines) and _text(paragraph):
                break
        return " ".join(lines)

    def _margins(self) -> Iterator[tuple[str, str]]:
        for kind in ("header", "footer"):
            for root in self._parts(kind).values():
                self._runs.rewrite(root)
                _remove_page_numbers(root)
                lines = [_text(each) for each in root.iter("{*}p") if next(each.iterancestors("{*}p"), None) is None]
                lines += [attribute(watermark, "string") for watermark in root.iter("{*}textpath")]
                yield kind, " | ".join(filter(None, lines))

    def _insert_objects(self) -> None:
        """Read the charts, SmartArt and inserted files, and place each after the paragraph or table that it is in."""
        targets = {kind: related_parts(self._archive, self._main, kind) for kind in ("chart", "diagramData", "aFChunk")}
        for element in reversed(list(self._root.iter("{*}chart", "{*}relIds", "{*}altChunk", "{*}OLEObject"))):
            found: list[Block] = [OBJECTS]
            if tag(element) == "chart" and (part := targets["chart"].get(attribute(element, "id"))):
                found = list(chart(parse_part(self._archive, part)))
            elif tag(element) == "relIds" and (part := targets["diagramData"].get(attribute(element, "dm"))):
                found = list(drawingml.smart_art(parse_part(self._archive, part)))
            elif tag(element) == "altChunk" and (part := targets["aFChunk"].pop(attribute(element, "id"), None)):
                found = self._inserted_file(part)
            line = [element, *element.iterancestors()]
            paragraph = etree.Element(qualified(self._root, "p"))
            paragraph.append(new_run(self._root, self._insertions.placeholder(found)))
            line[-3].addnext(paragraph)  # The last two ancestors are the body and the document.
            dropped = next((each for each in line if tag(each) == "graphicData"), element)
            dropped.clear()

    def _inserted_file(self, part: str) -> list[Block]:
        path = PurePosixPath(part)
        name = path.with_suffix(_INSERTED_SUFFIXES.get(path.suffix, path.suffix)).name
        content = self._archive.read(part)
        try:
            if content.startswith(b"PK") and related_parts(open_office_file(content), "word/document.xml", "aFChunk"):
                raise InputError("It has inserted parts of its own. Open the file in Word and save it again.")
            found = [block for block in file_blocks(name, content) if not isinstance(block, Place)]
        except InputError as error:
            return [Caveat(f"An inserted part could not be read. {error}")]
        return [Paragraph(block.text) if isinstance(block, Heading) and not block.level else block for block in found]


def _mark_cells(root: Element) -> None:
    """Mark the cells of the rows that repeat as a table's header, those with a form field, and their lines."""
    for cell in root.iter("{*}tc"):
        row = next(cell.iterancestors("{*}tr"), cell)
        is_header = row.find("{*}trPr/{*}tblHeader") is not None and value(row, "trPr/{*}tblHeader") not in OFF
        is_field = tag(next(cell.iterancestors())) == "sdtContent" or any(
            True for _ in cell.iter("{*}sdt", "{*}ffData")
        )
        mark = conversion.HEADER_MARK if is_header else conversion.FIELD_MARK if is_field else ""
        paragraphs = cell.findall("{*}p") or cell.findall("{*}sdt/{*}sdtContent/{*}p")
        for paragraph in paragraphs if mark or paragraphs[1:] else ():
            paragraph.append(new_run(root, mark or conversion.LINE_MARK))


def _unwrap_rows(root: Element) -> None:
    """Move a table's rows out of the content controls that hold them, where anydoc would skip them."""
    for row in list(root.iter("{*}tr")):
        wrappers = list(takewhile(lambda outer: tag(outer) in ("sdt", "sdtContent", "customXml"), row.iterancestors()))
        if wrappers:
            wrappers[-1].addprevious(row)


def _with_styled_numbers(numbering: Element) -> Element:
    for definition in numbering:
        levels = list(definition.iter("{*}lvl"))
        firsts = {attribute(level, "ilvl"): _FIRST_NUMERALS.get(value(level, "numFmt")) for level in levels}
        for level in levels:
            label = level.find("{*}lvlText")
            if label is None or level.find("{*}isLgl") is not None:
                continue
            text = attribute(label, "val")
            for at, first in firsts.items():
                if first:
                    text = text.replace(f"%{int(at) + 1}", conversion.styled_number(f"%{int(at) + 1}", first))
            label.set(qualified(numbering, "val"), text)
    return numbering


def _remove_page_numbers(root: Element) -> None:
    is_page_field = re.compile(r"\s*(?:PAGE|NUMPAGES|SECTIONPAGES)\b", re.IGNORECASE).match
    inside = False
    for element in root.iter("{*}instrText", "{*}fldChar", "{*}t"):
        if tag(element) == "instrText":
            inside = inside or bool(is_page_field(element.text or ""))
        elif tag(element) == "fldChar":
            inside = inside and attribute(element, "fldCharType") != "end"
        elif inside or any(is_page_field(attribute(field, "instr")) for field in element.iterancestors("{*}fldSimple")):
            element.text = ""


def _text(paragraph: Element) -> str:
    parts = (each.text or "" if tag(each) == "t" else " " for each in paragraph.iter("{*}t", "{*}tab", "{*}br", "{*}p"))
    return " ".join("".join(parts).split())
