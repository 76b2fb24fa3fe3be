"""Write a Word document: the verdict, the answer, its charts, its sources, and then their rows."""

import io
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from docx.enum.section import WD_ORIENT
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Mm

from deskhand.exports.contents import FileContents
from deskhand.exports.nodes import Node, rows_in, text_of
from deskhand.exports.pictures import picture_of
from deskhand.exports.tables import FileTable
from deskhand.exports.widths import column_width
from deskhand.exports.word_math import add_equation
from deskhand.exports.word_styles import INDENT, new_document, new_list
from deskhand.exports.word_xml import add, add_text, writable

LONGEST_TITLE, WIDEST_COLUMN, UPRIGHT_WIDTH = 120, 45, 110
"""In letters: the longest question that is set large, the widest column, and the widest table on an upright page."""
MOST_COLUMNS = 63
"""Word refuses a table with more columns, so a wider one continues below."""
_DEEPEST_LEVEL, _PIXEL = 8, 9525
_SIDES = {"end": "right", "centre": "center"}
_EMPHASES = {"strong": "w:b", "em": "w:i", "s": "w:strike"}
_CHARACTER_STYLES = {"code": "InlineCode", "a": "Hyperlink", "cite": "Marker"}


def write(contents: FileContents) -> bytes:
    writer = _WordWriter(contents)
    if not contents.only_rows:
        writer.add_answer()
        writer.add_sources()
    writer.add_data()
    writer.document.save(file := io.BytesIO())
    return file.getvalue()


class _WordWriter:
    def __init__(self, contents: FileContents) -> None:
        self._contents, self.document = contents, new_document(contents.say.locale)
        self._end = self.document.element.body.sectPr
        self._cited = {listed.source.id for listed in contents.sources}
        about = self.document.core_properties
        about.title, about.author, about.comments = writable(contents.title[:255]), "Deskhand", ""
        about.created = about.modified = contents.run.created_at

    def add_answer(self) -> None:
        contents = self._contents
        self._paragraph("Title" if len(contents.title) <= LONGEST_TITLE else "Subtitle", [contents.title])
        caveats = "".join(f"\n{caveat}" for caveat in contents.caveats)
        self._paragraph("Verdict" if contents.is_sound else "Caveat", [["strong", {}, contents.byline], caveats])
        self._blocks(contents.blocks)
        for svg in contents.charts:
            self._chart(svg)

    def add_sources(self) -> None:
        if self._contents.sources:
            self._paragraph("Heading1", [self._contents.say("sources")])
        for source, name, url in self._contents.sources:
            paragraph = self._paragraph("Source", [f"[{source.id}]"])
            add(paragraph, "w:bookmarkStart", id=source.id, name=f"source_{source.id}")
            add(paragraph, "w:bookmarkEnd", id=source.id)
            add(paragraph, "w:r/w:tab")
            self._inline(paragraph, [name, " " * bool(name), ["a", {"href": url}, url]] if url else [name])

    def add_data(self) -> None:
        """Add the sources' rows. If a table is wide, they go on pages that are turned on their side."""
        contents, tables = self._contents, self._contents.source_tables
        if any(sum(_widths(table.columns, table.rows)) > UPRIGHT_WIDTH for table in tables):
            page = self.document.sections[0] if contents.only_rows else self.document.add_section()
            page.orientation, page.page_width, page.page_height = WD_ORIENT.LANDSCAPE, Mm(297), Mm(210)
        if tables and not contents.only_rows:
            self._paragraph("Heading1", [contents.say("data")])
        for table in tables:
            self._source_table(table)

    def _source_table(self, table: FileTable) -> None:
        self._paragraph("Heading2", [table.title])
        if table.notes:
            self._paragraph("Caveat", ["\n".join(table.notes)]).pPr.keepNext_val = True
        sides = ["right" if is_numeric else "" for is_numeric in table.numeric]
        self._table([table.columns, *table.rows], sides)

    def _blocks(self, nodes: Sequence[Node], style: str = "Normal", depth: int = 0) -> None:
        for node in nodes:
            match node:
                case ["h3" | "h4" as tag, _, *children]:
                    self._paragraph("Heading1" if tag == "h3" else "Heading2", children)
                case ["ul" | "ol", _, *items]:
                    self._list(items, depth)
                case ["blockquote", _, *children]:
                    self._blocks(children, "Quote", depth + 1)
                case ["pre", *_]:
                    self._paragraph("Code", [text_of(node)], depth)
                case ["table", *_]:
                    rows = rows_in(node)
                    self._table(rows, [_SIDES.get(cell[1].get("class"), "") for cell in rows[0]])  # type: ignore[union-attr]
                case ["hr", *_]:
                    add(self._paragraph("Normal", []).pPr, "w:pBdr/w:bottom", val="single", sz=4, color="C9D1D9")
                case ["p", _, *children]:
                    self._paragraph(style, children, depth)
                case ["math", *_]:
                    add_equation(add(self._paragraph(style, [], depth), "m:oMathPara"), node)
                case _:
                    self._paragraph(style, [node], depth)

    def _list(self, items: Sequence[Any], depth: int) -> None:
        """Add a list. It keeps the answer's own numbers, so a new list begins wherever they skip."""
        level, id, expected = min(depth, _DEEPEST_LEVEL), 0, None
        for _, attributes, *blocks in items:
            number = int(attributes["value"]) if attributes else None
            if not id or number != expected:
                id = new_list(self.document, level, number)
            expected = None if number is None else number + 1
            first = blocks.pop(0)[2:] if blocks and blocks[0][0] == "p" else []
            numbering = add(self._paragraph("ListParagraph", first).pPr, "w:numPr")
            add(numbering, "w:ilvl", val=level)
            add(numbering, "w:numId", val=id)
            self._blocks(blocks, depth=depth + 1)

    def _table(self, rows: Sequence[Sequence[Node]], sides: Sequence[str]) -> None:
        for start in range(0, len(sides), MOST_COLUMNS):
            part = slice(start, start + MOST_COLUMNS)
            self._grid([row[part] for row in rows], sides[part])
            add(self._paragraph("Normal", []).pPr, "w:spacing", after=0, line=160, lineRule="exact")

    def _grid(self, rows: Sequence[Sequence[Node]], sides: Sequence[str]) -> None:
        table, widths = self._block("w:tbl"), self._fitted(_widths(rows[0], rows[1:]))
        add(properties := add(table, "w:tblPr"), "w:tblStyle", val="Rows")
        add(properties, "w:tblW", w=sum(widths), type="dxa")
        add(properties, "w:tblLayout", type="fixed")
        add(properties, "w:tblLook", val="0420", firstRow=1)
        grid = add(table, "w:tblGrid")
        for width in widths:
            add(grid, "w:gridCol", w=width)
        for at, cells in enumerate(rows):
            add(whole := add(row := add(table, "w:tr"), "w:trPr"), "w:cantSplit", val=int(_is_short(cells)))
            if not at:
                add(whole, "w:tblHeader")
            for node, side, width in zip(cells, sides, widths, strict=True):
                add(cell := add(row, "w:tc"), "w:tcPr/w:tcW", w=width, type="dxa")
                look = add(paragraph := add(cell, "w:p"), "w:pPr")
                add(look, "w:pStyle", val="TableText" if at else "TableHeading")
                if side:
                    add(look, "w:jc", val=side)
                self._inline(paragraph, [node])

    def _fitted(self, widths: list[int]) -> list[int]:
        """Return columns' widths in twentieths of a point. If the page is too narrow, the widest give way first."""
        page: Any = self.document.sections[-1]
        room, wanted = Emu(page.page_width - page.left_margin - page.right_margin).twips, [100 * w for w in widths]
        limit = max(wanted)
        while sum(min(width, limit) for width in wanted) > room:
            limit -= 10
        return [min(width, limit) for width in wanted]

    def _chart(self, svg: str) -> None:
        picture = picture_of(svg, self._contents.say)
        scale = min(1, 900 / picture.height)  # A chart of many bars must still fit on one page.
        shape = self.document.add_picture(io.BytesIO(picture.png), Emu(int(picture.width * scale * _PIXEL)))
        shape._inline.docPr.attrib.update({"title": picture.title, "descr": picture.values})
        shape._inline.attrib.update({"distL": "0", "distR": "0"})
        if picture.warning or scale < 0.6:
            self._paragraph("Caveat" if picture.warning else "Source", [picture.warning or picture.values])

    def _block(self, tag: str) -> Any:
        self._end.addprevious(element := OxmlElement(tag))
        return element

    def _paragraph(self, style: str, nodes: Sequence[Node], depth: int = 0) -> Any:
        add(look := add(paragraph := self._block("w:p"), "w:pPr"), "w:pStyle", val=style)
        if depth:
            add(look, "w:ind", left=INDENT * min(depth, _DEEPEST_LEVEL))
        self._inline(paragraph, nodes)
        return paragraph

    def _inline(self, parent: Any, nodes: Sequence[Node], within: tuple[str, ...] = ()) -> None:
        """Append text, links and formulas to a paragraph. `within` has the tags around them, such as `strong`."""
        for node in nodes:
            match node:
                case str():
                    _add_run(parent, node, within)
                case ["br", *_]:
                    add(parent, "w:r/w:br")
                case ["math", *_]:
                    add_equation(parent, node)
                case ["cite", {"source": id}]:
                    link = add(parent, "w:hyperlink", anchor=f"source_{id}") if id in self._cited else parent
                    _add_run(link, f"\u00a0[{id}]", ("cite",))
                case ["a", {"href": address}, *children] if "a" not in within:
                    id = self.document.part.relate_to(_as_uri(address), RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
                    (link := add(parent, "w:hyperlink")).set(qn("r:id"), id)
                    self._inline(link, children, (*within, "a"))
                case [tag, _, *children]:
                    self._inline(parent, children, (*within, tag))


def _add_run(parent: Any, text: str, within: tuple[str, ...]) -> None:
    run = add(parent, "w:r")
    if within:
        look = add(run, "w:rPr")
        if style := next((_CHARACTER_STYLES[tag] for tag in within if tag in _CHARACTER_STYLES), None):
            add(look, "w:rStyle", val=style)
        for emphasis in (emphasis for tag, emphasis in _EMPHASES.items() if tag in within):
            add(look, emphasis)
    add_text(run, text)


def _widths(headings: Sequence[Node], rows: Sequence[Sequence[Node]]) -> list[int]:
    return [
        column_width(text_of(heading), [text_of(row[at]) for row in rows], WIDEST_COLUMN) + 4
        for at, heading in enumerate(headings)
    ]


def _is_short(cells: Sequence[Node]) -> bool:
    """Return whether a row surely fits on one page. Word would hide the end of a taller one that may not be split."""
    return all(len(text_of(cell)) < 300 for cell in cells)


def _as_uri(address: str) -> str:
    """Escape what an address may not hold, such as a space, for which Word would refuse the whole file."""
    return quote(address, safe="%/:?#[]@!$&'()*+,;=")
