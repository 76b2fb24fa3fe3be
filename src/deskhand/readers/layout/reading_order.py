"""Puts a page in reading order: columns of prose follow one another, while a table's columns stay side by side."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from deskhand.readers.layout.page import Box, Line, Span, lines_of

_PROSE_WIDTH = 9  # The least width of a line of prose, in font sizes. Most table cells are narrower.
_MAX_DEPTH = 8


def regions(spans: list[Span], horizontals: list[Box], depth: int = 0) -> Iterator[list[Line]]:
    """Yield the regions of a page in reading order, each as its lines from top to bottom."""
    for edge in _left_edges(spans) if depth < _MAX_DEPTH else ():
        parts: list[list[Span]] = [[]]
        for band in _bands(spans, horizontals, edge):
            left = [span for span in band if span.right <= edge]
            right = [span for span in band if span.left >= edge]
            if len(left) + len(right) == len(band) and _are_columns(left, right):
                parts += [left, right, []]
            else:
                parts[-1] += band
        if len(parts) > 1:
            for part in filter(None, parts):
                yield from regions(part, horizontals, depth + 1)
            return
    if spans:
        yield _lines(spans)


def _lines(spans: list[Span]) -> list[Line]:
    """Group spans into lines, and rejoin each line of justified prose that wide spaces had split."""
    lines = lines_of(spans)
    for at, line in enumerate(lines):
        if len(line.spans) > 1 and _is_justified(line, lines[max(at - 2, 0) : at] + lines[at + 1 : at + 3]):
            line.spans = [replace(line.spans[0], text=line.text, right=line.right, bold=line.is_bold)]
    return lines


def _is_justified(line: Line, neighbours: list[Line]) -> bool:
    """Return whether a line is justified prose: it is as wide as a nearby line, and nearby text covers its gaps."""
    gaps = [(before.right, after.left) for before, after in pairwise(line.spans)]
    if any(end - start > 2.5 * line.size for start, end in gaps):
        return False
    near = [other for other in neighbours if abs(other.baseline - line.baseline) < 3.2 * line.size]
    return (
        sum(map(str.isalpha, line.text)) > 0.55 * len(line.text)
        and any(abs(other.right - line.right) < 3 and abs(other.left - line.left) < 4 * line.size for other in near)
        and all(
            any(each.left < start and end < each.right for other in near for each in other.spans) for start, end in gaps
        )
    )


def _is_prose(span: Span) -> bool:
    return span.width > _PROSE_WIDTH * span.size and sum(map(str.isalpha, span.text[:30])) > min(len(span.text), 30) / 2


def _left_edges(spans: list[Span]) -> list[float]:
    """Return the likely left edges of columns: places where several wide lines begin, with another to their left."""
    wide = [span for span in spans if span.width > _PROSE_WIDTH * span.size]
    first_end = min((span.right for span in wide), default=0)
    starts = Counter(round(span.left / 3) for span in wide if span.left > first_end)
    return [3 * at - 5.0 for at in sorted(starts) if starts[at] + starts[at + 1] + starts[at + 2] >= 3][:12]


def _bands(spans: list[Span], horizontals: list[Box], edge: float) -> list[list[Span]]:
    """Cut the page into horizontal bands, at every rule and above and below every span that crosses `edge`."""
    cuts = [rule.top for rule in horizontals if rule.left < edge - 4 and edge < rule.right]
    for span in spans:
        if span.left < edge < span.right:
            cuts += [span.baseline - span.size / 2, span.baseline + span.size / 2]
    # A tall empty strip is a cut too, since it separates the columns from a table or a title above or below them.
    ordered = sorted(spans, key=lambda span: span.baseline)
    cuts += [a.baseline + 1 for a, b in pairwise(ordered) if b.baseline - a.baseline > 3.2 * max(a.size, b.size)]
    cuts.sort()
    bands: list[list[Span]] = [[] for _ in range(len(cuts) + 1)]
    for span in spans:
        bands[bisect_right(cuts, span.baseline)].append(span)
    return [band for band in bands if band]


def _are_columns(left: list[Span], right: list[Span]) -> bool:
    if not left or not right:
        return False
    sides = _lines(left), _lines(right)
    widths = _prose_width([line.spans[-1] for line in sides[0]]), _prose_width([line.spans[0] for line in sides[1]])
    if not all(widths):
        # A column may hold a table, or end after a few lines. Its lines then do not pair up with those beside it.
        has_prose = all(any(map(_is_prose, side)) for side in (left, right))
        longest = max(map(len, sides))
        return any(widths) and has_prose and longest >= 8 and _paired(*sides) < 0.5 * min(map(len, sides))
    if min(widths) < 0.6 * max(widths) and min(map(len, sides)) < 6:
        return False
    starts = [_paragraph_starts(side) for side in sides]
    return _paired(*starts) < max(3, 0.75 * max(map(len, starts)))  # In a table, each row starts on both sides at once.


def _prose_width(spans: list[Span]) -> float:
    """Return the column's width if the spans are wrapped prose, most lines of which fill it. Otherwise return 0."""
    prose = [span for span in spans if _is_prose(span)]
    if len(prose) < 2 or len(prose) < 0.45 * len(spans):
        return 0
    width = sorted(span.width for span in prose)[int(0.8 * len(prose))]
    full = [span for span in prose if span.width > 0.8 * width]
    is_list = len(spans) > 2 and all(span.text[0].isupper() or span.text[0].isdigit() for span in prose)
    return width if len(full) >= max(2, 0.5 * len(prose)) and not is_list else 0


def _paragraph_starts(lines: list[Line]) -> list[Line]:
    steps = [below.baseline - above.baseline for above, below in pairwise(lines)]
    usual = min(median(steps), 1.6 * lines[0].size) if steps else 0
    return [lines[0], *(line for line, step in zip(lines[1:], steps, strict=True) if step > 1.15 * usual)]


def _paired(left: list[Line], right: list[Line]) -> int:
    heights = {round(line.baseline) + slack for line in right for slack in (-1, 0, 1)}
    return sum(round(line.baseline) in heights for line in left)
