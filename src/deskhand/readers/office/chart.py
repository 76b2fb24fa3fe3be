"""Reads the data that a chart shows. Word, Excel and PowerPoint store charts in the same way."""

from collections.abc import Iterator, Sequence

from deskhand.readers.blocks import Block, Heading, Row
from deskhand.readers.labelled_rows import TITLE
from deskhand.readers.office.archive import Element, attribute
from deskhand.readers.tables.number_format import number_format, serial_date

_POINTS_IN_A_ROW = 12


def chart(root: Element) -> Iterator[Block]:
    from_1904 = attribute(root.find("{*}date1904"), "val") in ("1", "true")
    axes = {attribute(axis.find("{*}axId"), "val"): axis for axis in root.iter("{*}catAx", "{*}dateAx", "{*}valAx")}
    rows: list[Row] = []
    for series in root.iter("{*}ser"):
        used = [axes.get(attribute(link, "val")) for link in series.itersiblings("{*}axId")]
        across, up, *_ = (*used, None, None)
        name = " ".join(filter(None, (value.text for value in series.iterfind("{*}tx//{*}v"))))
        if series.find("{*}yVal") is None:
            labels = _points(series.find("{*}cat"), across, from_1904)
            values = _points(series.find("{*}val"), up, from_1904)
            name = f"{name} ({_title(up)})" if _title(up) else name
            rows += series_rows(name, [(labels.get(index, ""), value) for index, value in values.items()])
            continue
        measures = [
            (_title(across) or "x", _points(series.find("{*}xVal"), across, from_1904)),
            (_title(up) or "y", _points(series.find("{*}yVal"), up, from_1904)),
            ("size", _points(series.find("{*}bubbleSize"), None, from_1904)),
        ]
        rows += [Row([("", name), *((label, at.get(index, "")) for label, at in measures)]) for index in measures[1][1]]
    return titled(_title(root.find("{*}chart")), rows)


def series_rows(name: str, points: Sequence[tuple[str, str]]) -> list[Row]:
    return [Row([("", name), *points[at : at + _POINTS_IN_A_ROW]]) for at in range(0, len(points), _POINTS_IN_A_ROW)]


def titled(title: str, rows: list[Row]) -> Iterator[Block]:
    blocks: list[Block] = [Heading(title, TITLE), *rows, Heading("", TITLE)] if title else [*rows]
    return iter(blocks)


def _title(owner: Element | None) -> str:
    title = None if owner is None else owner.find("{*}title")
    lines = [] if title is None else title.iter("{*}p", "{*}v")
    return " ".join("".join(each.text or "" for each in line.iter("{*}t", "{*}v")) for line in lines).strip()


def _points(data: Element | None, axis: Element | None, from_1904: bool) -> dict[int, str]:
    """Return each point's text by its index. Numbers take the format of their cells or, failing that, their axis."""
    if data is None:
        return {}
    if levels := data.findall(".//{*}lvl"):
        return _joined([_points(level, None, from_1904) for level in reversed(levels)])
    code = data.findtext(".//{*}formatCode") or "General"
    if code == "General" and axis is not None:
        own = axis.find("{*}numFmt")
        is_stacked_to_100 = "percentStacked" in (
            attribute(each, "val") for each in axis.getroottree().iter("{*}grouping")
        )
        code = "" if is_stacked_to_100 else attribute(own, "formatCode")
    are_numbers = next(data.iter("{*}numCache", "{*}numLit"), None) is not None
    points = {}
    for point in data.iter("{*}pt"):
        text = point.findtext("{*}v") or ""
        if are_numbers:
            text = _figure(text, point.get("formatCode") or code, from_1904)
        points[int(point.get("idx", "0"))] = text
    return points


def _figure(text: str, code: str, from_1904: bool) -> str:
    try:
        value, style = float(text), number_format(code)
        return str(serial_date(value, from_1904=from_1904)) if style.is_date else style.show(value)
    except (ValueError, ArithmeticError):  # The point holds text, such as "#N/A".
        return text


def _joined(levels: list[dict[int, str]]) -> dict[int, str]:
    """Join the levels of a chart's category labels, for each point.

    An outer label, such as a year above quarters, is stored only at the first point that it covers.
    """
    indexes = sorted({index for level in levels for index in level})
    joined, path = {}, [""] * len(levels)
    for index in indexes:
        own = [level.get(index, "").strip() for level in levels]
        changed = next((at for at, label in enumerate(own) if label), len(own) - 1)
        path[changed:] = own[changed:]
        joined[index] = " ".join(filter(None, path))
    return joined
