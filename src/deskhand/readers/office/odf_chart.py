"""Reads the data of a chart inside an OpenDocument text or presentation."""

import posixpath
from collections.abc import Iterator
from zipfile import ZipFile

from deskhand.readers.blocks import Block
from deskhand.readers.office.archive import Element, attribute, parse_part
from deskhand.readers.office.chart import series_rows, titled
from deskhand.readers.office.opendocument import Styles
from deskhand.readers.tables.number_format import NumberFormat, serial_date


def embedded(archive: ZipFile, reference: Element) -> Element | None:
    """Return the XML root of a `draw:object` that is itself in OpenDocument format, such as a chart, or else None."""
    part = posixpath.normpath(f"{attribute(reference, 'href')}/content.xml")
    if part == "content.xml":
        return next(iter(reference), None)
    return parse_part(archive, part) if part in archive.namelist() else None


def is_chart(root: Element) -> bool:
    return root.find(".//{*}plot-area") is not None


def odf_chart(root: Element) -> Iterator[Block]:
    """Return a chart's blocks, from the table that it stores.

    That table has the series across the top and the categories down the side, or the reverse.
    """
    cells = [list(line) for line in root.iter("{*}table-row")]
    grid = [[_cell_text(cell) for cell in line] for line in cells]
    axes = {attribute(axis, "dimension"): axis for axis in root.iter("{*}axis")}
    has_dates = attribute(axes.get("x"), "axis-type") == "date"
    is_percent = root.find(".//{*}percentage-style") is not None and not any(
        attribute(style, "percentage") == "true" or attribute(style, "data-label-number").endswith("percentage")
        for style in root.iter("{*}chart-properties")
    )
    for line, texts in zip(cells[1:], grid[1:], strict=True):
        for at, cell in enumerate(line):
            value = attribute(cell, "value")
            if value.lower() == "nan":
                texts[at] = ""
            elif value and at == 0 and has_dates:
                texts[at] = str(serial_date(float(value)))
            elif value and at and is_percent:
                texts[at] = NumberFormat(suffix="%", power=2).show(float(value))
    labels, *series = list(zip(*grid, strict=False)) or [()]
    rows = [row for name, *values in series for row in series_rows(name, list(zip(labels[1:], values, strict=True)))]
    title = " ".join(Styles().text(each, {}).strip() for each in root.iterfind(".//{*}chart/{*}title"))
    return titled(title, rows)


def _cell_text(cell: Element) -> str:
    """Return a cell's own paragraphs. A category with several levels has them joined there, and again in a list."""
    return " ".join(word for paragraph in cell.iterfind("{*}p") for word in Styles().text(paragraph, {}).split())
