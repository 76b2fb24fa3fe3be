"""PowerPoint files: each slide's title, text, tables, chart data and speaker's notes."""

import io
from collections.abc import Iterable, Iterator

from pptx import Presentation
from pptx.chart.chart import Chart
from pptx.shapes.autoshape import Shape
from pptx.shapes.base import BaseShape
from pptx.shapes.graphfrm import GraphicFrame
from pptx.shapes.group import GroupShape
from pptx.slide import Slide
from pptx.table import Table

from deskhand.errors import InputError
from deskhand.knowledge.blocks import Block, Caveat, Heading, Paragraph, Place, Row
from deskhand.knowledge.readers.table import table
from deskhand.tables import open_office_file


def blocks(content: bytes) -> Iterator[Block]:
    open_office_file(content)
    try:
        slides = [list(_slide(slide)) for slide in Presentation(io.BytesIO(content)).slides]
    except Exception as error:  # python-pptx lets the errors of zipfile and lxml through.
        raise InputError(f"The file is corrupt, or is not a presentation ({error}). Save it again as PPTX.") from error
    for number, slide in enumerate(slides, 1):
        yield Place(f"slide {number}", number)
        yield from slide
    if blank := [number for number, slide in enumerate(slides, 1) if slide == [Heading("", 1)]]:
        yield Caveat.about("slide", blank, "No text was found on {}. To have OCR read pictures, save the file as PDF.")


def _slide(slide: Slide) -> Iterator[Block]:
    title = slide.shapes.title
    yield Heading(title.text.strip() if title else "", 1)
    yield from _shapes(shape for shape in slide.shapes if shape != title)
    if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) and notes.text.strip():
        yield Paragraph(f"Notes: {notes.text}")


def _shapes(shapes: Iterable[BaseShape]) -> Iterator[Block]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _shapes(shape.shapes)
        elif isinstance(shape, Shape) and shape.text.strip():
            yield Paragraph(shape.text.replace("\v", "\n"))
        elif isinstance(shape, GraphicFrame) and shape.has_table:
            yield from table(_grid(shape.table))
        elif isinstance(shape, GraphicFrame) and shape.has_chart:
            yield from _chart(shape.chart)


def _grid(source: Table) -> list[list[str]]:
    grid = [[cell.text for cell in row.cells] for row in source.rows]
    for top, row in enumerate(source.rows):
        for left, cell in enumerate(row.cells):
            if cell.is_merge_origin:
                for line in grid[top : top + cell.span_height]:
                    line[left : left + cell.span_width] = [cell.text] * len(line[left : left + cell.span_width])
    return grid


def _chart(chart: Chart) -> Iterator[Block]:
    """From the XML, because python-pptx knows only some types of chart."""
    if chart.has_title:
        yield Paragraph(chart.chart_title.text_frame.text)
    for series in chart.element.xpath(".//c:ser"):
        labels, values = (
            {point.get("idx"): point.findtext("{*}v", "") for point in series.xpath(f"c:{axis}//c:pt")}
            for axis in ("cat", "val")
        )
        name = "".join(series.xpath("c:tx//c:v/text()"))
        yield Row([("", name), *((labels.get(index, ""), value) for index, value in values.items())])
