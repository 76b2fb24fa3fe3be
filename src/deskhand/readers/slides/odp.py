"""Reads OpenDocument presentations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from zipfile import ZipFile

from deskhand.readers.blocks import Block, Paragraph
from deskhand.readers.caveats import COMMENTS, HIDDEN, OBJECTS, PICTURES
from deskhand.readers.labelled_rows import table
from deskhand.readers.numerals import numeral
from deskhand.readers.office.archive import Element, attribute, open_office_file, parse_part, reporting_corruption, tag
from deskhand.readers.office.odf_chart import embedded, is_chart, odf_chart
from deskhand.readers.office.opendocument import Styles
from deskhand.readers.slides import SlideContent, SlideShape, in_reading_order, presentation

_MILLIMETRES = {"cm": 10, "in": 25.4, "pt": 25.4 / 72}


def blocks(content: bytes) -> Iterator[Block]:
    archive = open_office_file(content)
    with reporting_corruption("odp"):
        root = parse_part(archive, "content.xml")
        lists = {attribute(style, "name"): style for style in root.iter("{*}list-style")}
        deck = _Deck(archive, Styles.of(archive, root), lists)
        slides = [deck.slide(page) for page in root.iterfind("{*}body/{*}presentation/{*}page")]
    yield from presentation(slides)
    yield from deck.styles.caveats()


@dataclass(frozen=True)
class _Deck:
    archive: ZipFile
    styles: Styles
    lists: dict[str, Element]

    def slide(self, page: Element) -> SlideContent:
        if self.styles.own(page).get("visibility") == "hidden":
            return SlideContent("", [], hidden=True)
        roles = [(attribute(shape, "class"), shape) for shape in page if tag(shape) != "notes"]
        title = " ".join(word for role, shape in roles if role == "title" for word in self._text(shape).split())
        found = in_reading_order(self._box(shape) for role, shape in roles if role not in ("title", "page-number"))
        notes = [self._text(frame) for frame in page.iterfind("{*}notes/*") if attribute(frame, "class") == "notes"]
        is_cover = any(role == "subtitle" for role, _ in roles)
        return SlideContent(title, found, "\n".join(notes), is_cover=is_cover)

    def _box(self, shape: Element) -> SlideShape:
        if tag(shape) == "g" and len(shape):
            boxes = [self._box(part) for part in shape if tag(part) not in ("title", "desc")] or [
                SlideShape(0, 0, 0, 0, [])
            ]
            left, top = min(box.left for box in boxes), min(box.top for box in boxes)
            right, bottom = max(box.left + box.width for box in boxes), max(box.top + box.height for box in boxes)
            return SlideShape(left, top, right - left, bottom - top, in_reading_order(boxes))
        left, top, width, height = (_length(attribute(shape, name)) for name in ("x", "y", "width", "height"))
        return SlideShape(left, top, width, height, list(self._shape(shape)))

    def _shape(self, shape: Element) -> Iterator[Block]:
        if tag(shape) == "annotation":
            yield COMMENTS
        elif attribute(shape, "display", "always") in ("none", "printer"):
            yield HIDDEN
        elif (grid := shape.find("{*}table")) is not None:
            yield from table(self._grid(grid))
        elif (reference := next(shape.iterchildren("{*}object", "{*}object-ole"), None)) is not None:
            root = embedded(self.archive, reference)
            formula = "" if root is None else root.findtext(".//{*}semantics/{*}annotation") or ""
            yield from (
                odf_chart(root) if root is not None and is_chart(root) else [Paragraph(formula) if formula else OBJECTS]
            )
        elif words := self._text(shape):
            yield Paragraph(words)
        if shape.find("{*}image") is not None and next(shape.iterchildren("{*}table", "{*}object"), None) is None:
            yield PICTURES

    def _text(self, shape: Element) -> str:
        return "\n".join(self._lines(shape, None, 0, self.styles.own(shape)))

    def _lines(self, parent: Element, style: Element | None, level: int, inherited: dict[str, str]) -> Iterator[str]:
        for element in parent:
            if tag(element) in ("p", "h"):
                yield from filter(None, [self.styles.text(element, inherited).strip()])
            elif tag(element) == "list":
                own = self.lists.get(attribute(element, "style-name"), style)
                numbering = own[level] if own is not None and level < len(own) else None
                count = int(attribute(numbering, "start-value", "1"))
                for item in element:
                    lines = list(self._lines(item, own, level + 1, inherited))
                    if lines and tag(item[0]) != "list" and (first := attribute(numbering, "num-format")):
                        prefix, suffix = attribute(numbering, "num-prefix"), attribute(numbering, "num-suffix")
                        lines[0] = f"{prefix}{numeral(count, first[0])}{suffix} {lines[0]}"
                        count += 1
                    yield from lines
            elif tag(element) == "text-box":
                yield from self._lines(element, style, level, inherited)

    def _cell_text(self, cell: Element) -> str:
        """Return a cell's text with its empty lines, which set a figure level with its name in the next cell."""
        if cell.find("{*}list") is not None:
            return self._text(cell)
        return "\n".join(self.styles.text(paragraph, self.styles.own(cell)) for paragraph in cell.iterfind("{*}p"))

    def _grid(self, source: Element) -> list[list[str]]:
        cells = [list(line) for line in source.iter("{*}table-row")]
        grid = [[self._cell_text(cell) for cell in line] for line in cells]
        for top, line in enumerate(cells):
            for left, cell in enumerate(line):
                right = left + int(attribute(cell, "number-columns-spanned", "1"))
                for row in grid[top : top + int(attribute(cell, "number-rows-spanned", "1"))]:
                    row[left:right] = [grid[top][left]] * len(row[left:right])
        return grid


def _length(text: str) -> float:
    found = re.fullmatch(r"(-?[\d.]+)([a-z]*)", text)
    return float(found[1]) * _MILLIMETRES.get(found[2], 1) if found else 0
