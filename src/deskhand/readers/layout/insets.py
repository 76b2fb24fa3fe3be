"""Takes charts, and tables whose cells the file states, out of a page's text, and finds their places in its order.

What stands beside one of them is then read by itself, and does not become a part of its rows.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from deskhand.readers.captions import is_caption
from deskhand.readers.layout.page import Box, Frame, Line, Span, around, lines_of
from deskhand.readers.layout.tables.cells import is_amount
from deskhand.readers.layout.tables.grids import FilledGrid, filled, is_whole
from deskhand.readers.layout.tables.ruled import ruled_grids

_LONGEST_LABEL = 45  # A longer text near a chart is its caption, or prose.


@dataclass
class Inset:
    box: Box
    content: FilledGrid | list[Line]
    """A table's cells, or the lines of a chart's labels."""
    caption: list[Line] = field(default_factory=list)


def take_insets(frame: Frame) -> tuple[list[Inset], list[Span]]:
    """Return the frame's insets from top to bottom, and the rest of its text."""
    insets = [Inset(grid.box, grid) for grid in _grids(frame)]
    rest = _without(
        frame.spans, [span for inset in insets if isinstance(inset.content, FilledGrid) for span in inset.content.taken]
    )
    for chart in frame.charts:
        if labels := _chart_labels(chart, rest, frame):
            insets.append(Inset(around([chart, *(span.box for span in labels)]), lines_of(labels)))
            rest = _without(rest, labels)
    for inset in insets:
        if any(_is_beside(span.box, inset.box) for span in rest) or any(
            _is_beside(other.box, inset.box) for other in insets
        ):
            inset.caption = _caption(inset.box, rest)
            rest = _without(rest, [span for line in inset.caption for span in line.spans])
    return sorted(insets, key=lambda inset: (round(inset.box.top / 20), inset.box.left)), rest


def in_order(regions: list[list[Line]], insets: list[Inset]) -> Iterator[tuple[list[Line], list[Line]] | Inset]:
    """Yield the insets among the text in reading order. Each stretch of lines comes with its whole region."""
    order = [(line, region) for region in regions for line in region]
    after: dict[int, list[Inset]] = {}
    for inset in insets:
        after.setdefault(_place(inset.box, order), []).append(inset)
    yield from after.get(-1, ())
    stretch: list[Line] = []
    for at, (line, region) in enumerate(order):
        stretch.append(line)
        if at in after or line is region[-1]:
            yield stretch, region
            yield from after.get(at, ())
            stretch = []


def _place(box: Box, order: list[tuple[Line, list[Line]]]) -> int:
    """Return the index of the line that an inset follows: the last that is above it, or beside it on the left."""
    place = -1
    for at, (line, region) in enumerate(order):
        is_left = line.right <= box.left
        if (line.baseline < (box.bottom if is_left else box.top + line.size / 2) and line.left < box.right) or (
            place == at - 1 >= 0 and is_left and order[place][1] is region and _goes_on(order[place][0], line, box)
        ):
            place = at
    return place


def _goes_on(above: Line, line: Line, box: Box) -> bool:
    return above.baseline > box.top and line.baseline - above.baseline < 2.5 * line.size


def _grids(frame: Frame) -> list[FilledGrid]:
    """Return the tables that tags state, and then the ruled ones. Some programs tag no merged cell, but draw it."""
    tagged = [grid for cells in frame.tagged if (grid := filled(cells, frame, is_ruled=False))]
    ruled = [grid for cells in ruled_grids(frame) if (grid := filled(cells, frame, is_ruled=True))]
    ruled = [grid for grid in ruled if not _is_chart(grid, frame)]
    tagged = [
        grid
        for grid in tagged
        if grid.is_merged or not any(each.is_merged and each.box.meets(grid.box) for each in ruled)
    ]
    grids: list[FilledGrid] = []
    outside = _without(frame.spans, [span for grid in tagged + ruled for span in grid.taken])
    outside = _without(outside, [span for chart in frame.charts for span in _chart_labels(chart, outside, frame)])
    for grid in tagged + sorted(ruled, key=lambda grid: grid.box.area):
        if not any(grid.box.meets(other.box) for other in grids) and is_whole(grid, outside):
            grids.append(grid)
    return grids


def _is_chart(grid: FilledGrid, frame: Frame) -> bool:
    """Return whether the lines are a chart's. Its few labels leave most of the spaces between them empty."""
    return any(map(grid.box.meets, frame.charts)) and len(grid.cells) < 0.7 * grid.width * len(grid.rows)


def _chart_labels(chart: Box, spans: list[Span], frame: Frame) -> list[Span]:
    """Return the text in a chart, and the short texts close around it: its scales, legend and title."""
    left = max(
        (rule.right for rule in frame.verticals if rule.right < chart.left - 8 and _is_beside(rule, chart)),
        default=-1e6,
    )
    right = min(
        (rule.left for rule in frame.verticals if rule.left > chart.right + 8 and _is_beside(rule, chart)), default=1e6
    )
    short = [span for span in spans if len(span.text) <= _LONGEST_LABEL and left < span.centre < right]
    labels = [span for span in short if span.box.meets(chart.padded(1.5 * span.size, 1.5 * span.size))]
    rows = [line for line in lines_of(labels) if sum(is_amount(span.text) for span in line.spans) > 1]
    names = {round(span.baseline) for span in _without(spans, labels) if left < span.right < chart.left}
    if sum(round(line.baseline) in names for line in rows) > max(2, len(rows) / 2):
        return []  # The marks are drawn in the rows of a table.
    if labels:
        box = around([chart, *(span.box for span in labels)])
        below = [span for span in _without(short, labels) if box.left < span.left and span.right < box.right]
        labels += [span for span in below if 0 < span.baseline - box.bottom < 2.5 * span.size and len(span.text) < 25]
    return labels


def _caption(box: Box, spans: list[Span]) -> list[Line]:
    """Return the lines that stand just above an inset and are no wider."""
    over = lines_of(
        span for span in spans if span.baseline < box.top and span.left < box.right and box.left < span.right
    )
    lines: list[Line] = []
    for line in reversed(over[-6:]):
        is_within = box.left - 2 * line.size < line.left and line.right < box.right + 2 * line.size
        is_close = (
            lines[0].baseline - line.baseline < 2.6 * line.size if lines else box.top - line.baseline < 2 * line.size
        )
        if not (is_within and is_close):
            return lines
        lines.insert(0, line)
        if is_caption(line.text):
            return lines
    return lines if len(lines) < 6 else []


def _is_beside(one: Box, other: Box) -> bool:
    return (one.right <= other.left or other.right <= one.left) and one.top < other.bottom and other.top < one.bottom


def _without(spans: list[Span], taken: list[Span]) -> list[Span]:
    gone = set(map(id, taken))
    return [span for span in spans if id(span) not in gone]
