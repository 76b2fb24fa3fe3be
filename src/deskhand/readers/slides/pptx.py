"""Reads PPTX files: each slide's title, text, tables, charts, SmartArt and speaker's notes."""

import io
from collections.abc import Iterable, Iterator

from lxml import etree
from pptx import Presentation
from pptx.shapes.base import BaseShape
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.slide import Slide
from pptx.table import Table

from deskhand.core.errors import InputError
from deskhand.readers.blocks import Block
from deskhand.readers.caveats import COMMENTS, HIDDEN, OBJECTS, PICTURES, STRUCK
from deskhand.readers.labelled_rows import table
from deskhand.readers.office import drawingml
from deskhand.readers.office.archive import Element, attribute, open_office_file
from deskhand.readers.office.chart import chart
from deskhand.readers.slides import SlideContent, SlideShape, in_reading_order, presentation


def blocks(content: bytes) -> Iterator[Block]:
    open_office_file(content)
    try:
        deck = Presentation(io.BytesIO(content))
        slides = [_slide(slide, deck.slide_width or 2**31, deck.slide_height or 2**31) for slide in deck.slides]
    except Exception as error:  # python-pptx lets the errors of zipfile and lxml through.
        raise InputError(f"The file is corrupt, or is not a presentation ({error}). Save it again as PPTX.") from error
    return presentation(slides)


def _slide(slide: Slide, width: int, height: int) -> SlideContent:
    if slide.element.get("show") in ("0", "false"):
        return SlideContent("", [], hidden=True)
    _unwrap_alternatives(slide.element)
    title = slide.shapes.title
    boxes = list(_boxes(shape for shape in slide.shapes if shape != title))
    # Authors park drafts beside the slide, where no audience sees them.
    shown = [box for box in boxes if -box.width <= box.left < width and -box.height <= box.top < height]
    found = in_reading_order(shown)
    if any(box.blocks for box in boxes if box not in shown):
        found.append(HIDDEN)
    if slide.element.find(".//{*}blip") is not None:  # A picture may also fill a shape, a cell or the background.
        found.append(PICTURES)
    if drawingml.has_struck_text(slide.element):
        found.append(STRUCK)
    if any(link.reltype.endswith("/comments") for link in slide.part.rels.values()):
        found.append(COMMENTS)
    notes = slide.notes_slide.notes_placeholder if slide.has_notes_slide else None
    is_cover = title is not None and _placeholder(title) == "ctrTitle"
    return SlideContent(" ".join(_text(title).split()), found, _text(notes), is_cover=is_cover)


def _unwrap_alternatives(root: Element) -> None:
    """Move each shape out of its `AlternateContent` element, where python-pptx would not see it.

    PowerPoint stores a shape with an equation or a newer chart there, beside a picture of it.
    """
    for alternatives in list(root.iter("{*}AlternateContent")):
        for element in alternatives.findall("{*}Choice[1]/*"):
            alternatives.addprevious(element)


def _boxes(shapes: Iterable[BaseShape]) -> Iterator[SlideShape]:
    for shape in shapes:
        if _placeholder(shape) != "sldNum":
            yield SlideShape(shape.left or 0, shape.top or 0, shape.width or 0, shape.height or 0, list(_shape(shape)))


def _shape(shape: BaseShape) -> Iterator[Block]:
    element = shape.element
    if attribute(element.find("*/{*}cNvPr"), "hidden") in ("1", "true"):
        yield HIDDEN
    elif isinstance(shape, GroupShape):
        yield from in_reading_order(_boxes(shape.shapes))
    elif isinstance(shape, GraphicFrame) and shape.has_table:
        yield from table(_grid(shape.table))
    elif isinstance(shape, GraphicFrame) and shape.has_chart:
        yield from chart(shape.chart.element)
    elif (diagram := element.find(".//{*}relIds")) is not None:
        data = shape.part.related_part(attribute(diagram, "dm")).blob
        yield from drawingml.smart_art(etree.fromstring(data, etree.XMLParser(resolve_entities=False)))
    elif isinstance(shape, GraphicFrame):
        yield OBJECTS
    else:
        for body in element.iterfind("{*}txBody"):
            yield from drawingml.text_blocks(body)


def _placeholder(shape: BaseShape) -> str:
    return attribute(shape.element.find("*/{*}nvPr/{*}ph"), "type")


def _text(shape: BaseShape | None) -> str:
    return "" if shape is None else "".join(map(drawingml.text, shape.element.iterfind("{*}txBody")))


def _grid(source: Table) -> list[list[str]]:
    grid = [
        [
            "".join(drawingml.text(body, with_empty_lines=True) for body in cell._tc.iterfind("{*}txBody"))
            for cell in row.cells
        ]
        for row in source.rows
    ]
    for top, row in enumerate(source.rows):
        for left, cell in enumerate(row.cells):
            if cell.is_merge_origin:
                for line in grid[top : top + cell.span_height]:
                    line[left : left + cell.span_width] = [grid[top][left]] * len(line[left : left + cell.span_width])
    return grid
