"""Finds the pictures and the drawn charts on a page that are large enough to matter, unlike logos and ornaments."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile
from math import isclose

from deskhand.readers.layout.page import Box, Span, around
from deskhand.readers.pdf.geometry import upright
from deskhand.readers.pdf.graphics import Fill, Graphics

_LEAST_SHARE = 0.025  # A picture that fills less of the page is taken for a logo.
_LEAST_SIDE = 60  # So is one that is narrower or lower than this many points.
_MOST_TEXT = 0.12  # If text covers more of a picture than this share, the picture is its background.
_WHOLE_PAGE = 0.85  # A picture that fills this share of the page is a scan or a background.
_MAX_GROUPS = 200
_ZERO = re.compile(r"[$€£¥]?0(?:\.0+)?%?")
_TICK = re.compile(r"[$€£¥]?\d[\d, ]{0,15}(?:\.\d+)?%?")


def has_pictures(graphics: Graphics, page: Box, turns: int, spans: list[Span], text_layer: list[Span]) -> bool:
    """Return whether the page has a large picture that is neither a background nor a scan with a text layer.

    A picture may be stored as many strips or tiles, so those that touch count as one.
    """
    boxes = [upright(picture.rect, turns) for picture in graphics.pictures]
    boxes = [box for box in boxes if box.area < _WHOLE_PAGE * page.area]
    return any(_matters(box, page, spans) and not _text_share(box, text_layer) for box in _groups(boxes, 1))


def charts_of(graphics: Graphics, page: Box, turns: int, spans: list[Span]) -> list[Box]:
    """Return the area of each chart or diagram that is drawn with curves, slanted lines, bars or a scale."""
    fills = [fill for fill in graphics.fills if min(fill.colour[:3]) < 250]
    marks = [*(upright(rect, turns) for rect in graphics.curves), *_bar_charts(fills, turns, spans)]
    marks = [box for box in marks if box.area < _WHOLE_PAGE * page.area]
    scales = list(_scales(spans))
    if not marks and not scales:
        return []
    lines = [upright(rect, turns) for rect in graphics.lines]
    for scale in scales:
        foot = Box(scale.right, scale.bottom, scale.right + 20, scale.bottom).padded(0, 3)
        marks += [
            around([scale, line])
            for line in lines
            if line.width > _LEAST_SIDE and line.meets(foot) and line.left > scale.right
        ][:1]
    plots = [_with_axes(box, lines) for box in _groups(marks, 10) if max(box.width, box.height) > _LEAST_SIDE]
    return [box for box in _groups(plots, 0) if _matters(box, page, spans, _LEAST_SHARE / 2)]


def _matters(box: Box, page: Box, spans: list[Span], least_share: float = _LEAST_SHARE) -> bool:
    is_large = min(box.width, box.height) >= _LEAST_SIDE and box.area >= least_share * page.area
    return is_large and _text_share(box, spans) < _MOST_TEXT


def _text_share(box: Box, spans: list[Span]) -> float:
    return sum(span.width * span.size for span in spans if box.holds(*span.middle)) / (box.area or 1)


def _groups(boxes: list[Box], gap: float) -> list[Box]:
    """Return a box around each group of boxes that are no more than `gap` apart."""
    groups: list[Box] = []
    for box in sorted(boxes, key=lambda box: box.top):
        reach = box.padded(gap, gap)
        if near := [group for group in groups if group.meets(reach)]:
            groups = [group for group in groups if group not in near]
        groups = [*groups[-_MAX_GROUPS:], around([box, *near])]
    return groups


def _bar_charts(fills: list[Fill], turns: int, spans: list[Span]) -> Iterator[Box]:
    """Yield a box around each set of bars, which are equally thick, start from one line and differ in length.

    A table's shaded cells may be so too, but the next cell of a row goes on in the same colour, or each holds text.
    """
    sets: dict[tuple[bool, int, int], set[Box]] = defaultdict(set)
    starts_of: set[tuple[float, float, tuple[int, ...]]] = set()
    for box, colour in sorted([(upright(rect, turns), colour) for rect, colour, _ in fills], reverse=True):
        left, top, right, bottom = box
        row, end = top // 1, right // 1
        starts_of.add((left // 1, row, colour))
        if (
            (end, row, colour) not in starts_of
            and (end + 1, row, colour) not in starts_of
            and (end - 1, row, colour) not in starts_of
        ):
            sets[False, round(left), round(bottom - top)].add(box)
        sets[True, round(bottom), round(right - left)].add(box)
    for (is_upright, _, thickness), bars in sets.items():
        if len(bars) < 3:
            continue
        lengths = {round(bar.height if is_upright else bar.width) for bar in bars}
        if len(lengths) < 3 or 2 * len(lengths) <= min(len(bars), 12):
            continue
        starts = sorted(bar.left if is_upright else bar.top for bar in bars)
        is_spaced = all(after - before < 8 * thickness for before, after in pairwise(starts))
        if is_spaced and 2 * sum(_text_share(bar, spans) > 2 * _MOST_TEXT for bar in bars) < len(bars):
            yield around(bars)


def _scales(spans: list[Span]) -> Iterator[Box]:
    """Yield the box of each column of numbers that rise from zero in equal steps, as on a chart's upright axis."""
    for zero in [span for span in spans if len(span.text) < 7 and _ZERO.fullmatch(span.text)][:_MAX_GROUPS]:
        above = [span for span in spans if abs(span.right - zero.right) < 1.5 and span.baseline < zero.baseline]
        above.sort(key=lambda span: -span.baseline)
        numbers = [
            float(re.sub(r"[^\d.]", "", span.text))
            for span in takewhile(lambda span: _TICK.fullmatch(span.text), above)
        ]
        count = next(
            (at for at, number in enumerate(numbers) if not isclose(number, (at + 1) * numbers[0])), len(numbers)
        )
        if count > 2 and numbers[0]:
            yield Box(zero.right, above[count - 1].middle[1], zero.right, zero.middle[1])


def _with_axes(marks: Box, lines: list[Box]) -> Box:
    """Widen the box around a chart's marks to its axes and grid lines. A far longer line belongs to the page."""
    longest = 2 * max(marks.width, marks.height)
    near = [line for line in lines if max(line.width, line.height) < longest and line.meets(marks.padded(6, 6))]
    plot = around([marks, *near])
    across = [line for line in lines if line.height < line.width and abs(line.width - plot.width) < 8]
    for line in sorted(across, key=lambda line: abs(line.top - marks.top)):
        if abs(line.left - plot.left) < 8 and line.meets(plot.padded(0, 30)):
            plot = around([plot, line])
    return plot
