"""Fills a grid that tags or ruled lines state with the page's text, and rejects a grid that the text contradicts.

Lines may be drawn between only some of a table's rows or columns, around a part of it, or for a page's layout.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from deskhand.readers.captions import is_caption
from deskhand.readers.layout.page import Box, Frame, GridCell, Line, Span, around, joined_words, lines_of
from deskhand.readers.layout.tables.cells import MARKER, has_amounts, is_amount, is_sign, text_of, with_cells


@dataclass(eq=False)
class FilledCell:
    rows: range
    columns: range
    lines: list[Line]
    is_head: bool = False

    @cached_property
    def spans(self) -> list[Span]:
        return [span for line in self.lines for span in line.spans]

    @cached_property
    def parts(self) -> list[Span]:
        """One span for each of the cell's lines."""
        lines = map(with_cells, self.lines)
        return [
            line.spans[0] if len(line.spans) == 1 else replace(joined_words(line.spans), bold=line.is_bold)
            for line in lines
        ]

    @cached_property
    def text(self) -> str:
        return text_of(self.parts)


@dataclass
class FilledGrid:
    cells: list[FilledCell]
    """The cells that have text, row by row. Rows and columns that have none are not counted."""
    box: Box
    taken: list[Span]
    """The page's spans that the cells hold."""

    @cached_property
    def width(self) -> int:
        return max(cell.columns.stop for cell in self.cells)

    @property
    def is_merged(self) -> bool:
        return any(len(cell.rows) * len(cell.columns) > 1 for cell in self.cells)

    @cached_property
    def rows(self) -> list[list[FilledCell]]:
        """The cells of each row from left to right. A cell that is merged down is in each of its rows."""
        rows: dict[int, list[FilledCell]] = defaultdict(list)
        for cell in sorted(self.cells, key=lambda cell: cell.columns.start):
            for row in cell.rows:
                rows[row].append(cell)
        return [rows[at] for at in sorted(rows)]


def filled(grid: list[GridCell], frame: Frame, *, is_ruled: bool) -> FilledGrid | None:
    """Return the grid with its text, or None if it is no table. A title or a note across it stays on the page."""
    box = around(cell.box for cell in grid)
    inside = sorted((*_anchor(span), at, span) for at, span in enumerate(frame.spans) if box.holds(*span.middle))
    if len(inside) < 3:
        return None
    cells: list[FilledCell] = []
    used: set[int] = set()
    crossing = 0
    for cell in grid:
        left, top, right, bottom = cell.box
        level = inside[bisect_left(inside, (top,)) : bisect_left(inside, (bottom,))]
        own = {at: span for _, x, at, span in level if left <= x < right and at not in used}
        used.update(own)
        crossing += sum([span.right > right + span.size for span in own.values()])
        lines = list(map(_line, own.values())) if len(own) < 2 else lines_of(own.values())
        lines += [_line(span) for span in frame.sideways if cell.box.holds(*span.middle)]
        if lines:
            cells.append(FilledCell(cell.rows, cell.columns, lines, cell.is_head))
    if is_ruled:
        if crossing > max(2, len(inside) / 5):
            return None
        cells = _unmerged(cells, grid)
    cells = _without_notes(cells)
    if not cells or len(used) < len(inside):
        return None
    taken = [span for cell in cells for span in cell.spans]
    found = FilledGrid(
        _renumbered(cells),
        box._replace(
            top=min(span.baseline - 0.8 * span.size for span in taken),
            bottom=max(span.baseline + 0.2 * span.size for span in taken),
        ),
        taken,
    )
    return found if _is_table(found) and not (is_ruled and _hides_columns(found)) else None


def is_whole(grid: FilledGrid, outside: list[Span]) -> bool:
    """Return whether the grid is all of its table, and no header, rows or columns go on beyond its lines."""
    box, rows = grid.box, grid.rows
    size = grid.taken[0].size
    near = [span for span in outside if box.top - 2.2 * size < span.baseline < box.bottom + 2.2 * size]
    over = lines_of(span for span in near if box.left < span.centre < box.right)
    for line in map(with_cells, over):
        if len(line.spans) > max(1, grid.width / 2) and (has_amounts(line) or line.baseline < box.top):
            is_short = all(span.width < box.width / 2 for span in line.spans[1:])
            is_headed = all(cell.is_head or cell.spans[0].bold for cell in rows[0])
            if is_short and not (line.baseline < box.top and is_headed):
                return False
    baselines = {round(span.baseline) + slack for span in grid.taken for slack in (-1, 0, 1)}
    beside = [span for span in near if box.top < span.baseline < box.bottom and span.width < 25 * size]
    for side in (
        [span for span in beside if span.right <= box.left],
        [span for span in beside if span.left >= box.right],
    ):
        level = {round(span.baseline) for span in side} & baselines
        if len(level) >= max(2, 0.6 * len(rows), 0.9 * len(lines_of(side))):
            return False
    return True


def _anchor(span: Span) -> tuple[float, float]:
    """Return the height and the place of a point near the span's start, since long text may overflow its cell."""
    x, y = span.middle
    return y, min(x, span.left + span.size)


def _line(span: Span) -> Line:
    return Line([span], span.baseline, span.size)


def _unmerged(cells: list[FilledCell], grid: list[GridCell]) -> list[FilledCell]:
    """Divide each cell that only looks merged because a line was left out, as its text shows."""
    lefts = {cell.columns.start: cell.box.left for cell in grid}
    tops = {cell.rows.start: cell.box.top for cell in grid}
    cells = [part for cell in cells for part in _divided_across(cell, lefts)]
    baselines: dict[int, list[float]] = defaultdict(list)
    for cell in cells:
        if len(cell.rows) == 1:
            baselines[cell.rows.start] += (line.baseline for line in cell.lines)
    return [part for cell in cells for part in _divided_down(cell, tops, baselines)]


def _divided_across(cell: FilledCell, lefts: dict[int, float]) -> list[FilledCell]:
    if len(cell.columns) == 1 or all(len(with_cells(line).spans) == 1 for line in cell.lines):
        return [cell]
    starts = [at for at in cell.columns if at in lefts]
    edges = [lefts[at] for at in starts[1:]]
    parts: dict[int, list[Span]] = defaultdict(list)
    for span in cell.spans:
        parts[starts[bisect_right(edges, _anchor(span)[1])]].append(span)
    crossing = sum(span.left + span.size < edge < span.right - span.size for span in cell.spans for edge in edges)
    if 4 * crossing <= len(cell.spans):
        return [FilledCell(cell.rows, range(at, at + 1), lines_of(spans)) for at, spans in parts.items()]
    if len(cell.lines) > 1:
        return [cell]
    # The line holds the heads of several groups, each of which reaches half way to the next.
    cuts = [cell.columns.start]
    for span, after in pairwise(cell.spans):
        between = {
            at: abs(2 * lefts[at] - span.centre - after.centre) for at in starts if span.right < lefts[at] < after.left
        }
        if not between:
            return [cell]
        cuts.append(min(between, key=between.__getitem__))
    columns = pairwise([*cuts, cell.columns.stop])
    return [FilledCell(cell.rows, range(*own), [_line(span)]) for span, own in zip(cell.spans, columns, strict=True)]


def _divided_down(cell: FilledCell, tops: dict[int, float], baselines: dict[int, list[float]]) -> list[FilledCell]:
    if len(cell.rows) == 1 or len(cell.lines) == 1:
        return [cell]
    starts = [at for at in cell.rows if at in tops]
    edges = [tops[at] for at in starts[1:]]
    parts: dict[int, list[Line]] = defaultdict(list)
    for line in cell.lines:
        parts[starts[bisect_right(edges, line.spans[0].middle[1])]].append(line)
    are_level = all(
        any(abs(line.baseline - other) < 1 for line in lines for other in baselines[at]) or not baselines[at]
        for at, lines in parts.items()
    )
    firsts = [lines[0].text for lines in parts.values()]
    are_names = len(parts) > max(2, 0.7 * len(starts)) and not any(text[0].islower() for text in firsts)
    if sum(map(is_amount, firsts)) < 2 and not (are_level and are_names and (cell.rows.start or len(parts) > 4)):
        return [cell]
    return [FilledCell(range(at, at + 1), cell.columns, lines) for at, lines in parts.items()]


def _without_notes(cells: list[FilledCell]) -> list[FilledCell]:
    """Leave out the first and last rows that are one cell across the whole table."""
    if not cells:
        return []
    first, last = min(cell.columns.stop for cell in cells), max(cell.columns.start for cell in cells)
    own = {cell.rows for cell in cells if cell.columns.start >= first or cell.columns.stop <= last}
    rows = range(min((each.start for each in own), default=0), max((each.stop for each in own), default=0))
    if any(cell.rows.start in rows and cell.rows not in own for cell in cells):
        # Later rows across the table name its sections, so a short one just above it is taken to name the first.
        titles = [cell for cell in cells if cell.rows.stop == rows.start and len(cell.lines) == 1]
        if titles and not is_caption(titles[0].lines[0].text):
            rows = range(titles[0].rows.start, rows.stop)
    return [cell for cell in cells if cell.rows.start in rows]


def _renumbered(cells: list[FilledCell]) -> list[FilledCell]:
    """Number the rows and columns anew, without those that only pad others or come of lines that are out of line."""
    rows, columns = _needed(cell.rows for cell in cells), _needed(cell.columns for cell in cells)

    def among(needed: list[int], own: range) -> range:
        return range(bisect_left(needed, own.start), bisect_left(needed, own.stop))

    for cell in cells:
        cell.rows, cell.columns = among(rows, cell.rows), among(columns, cell.columns)
    return sorted(cells, key=lambda cell: (cell.rows.start, cell.columns.start))


def _needed(ranges: Iterable[range]) -> list[int]:
    """Return the fewest numbers such that each range holds one of them."""
    needed: list[int] = []
    for each in sorted(set(ranges), key=lambda each: each.stop):
        if not needed or needed[-1] < each.start:
            needed.append(each[-1])
    return needed


def _is_table(grid: FilledGrid) -> bool:
    """Return whether the cells are a table's, and not boxes that lay out a list, a page or the parts of a figure."""
    rows = [row for row in grid.rows if len(row) > 1]
    is_list = grid.width == 2 and all(MARKER.fullmatch(row[0].lines[0].text) for row in rows)
    return len(rows) > 1 and not is_list and not any(is_sign(cell.spans[-1].text) for row in rows[2:] for cell in row)


def _hides_columns(grid: FilledGrid) -> bool:
    """Return whether a ruled column holds several columns of text, with no line between them."""
    starts: Counter[tuple[range, int]] = Counter()
    figures: Counter[range] = Counter()
    lines: Counter[range] = Counter(cell.columns for cell in grid.cells for _ in cell.lines)
    for cell in grid.cells:
        for line in (with_cells(line) for line in cell.lines if len(line.spans) > 1):
            for before, span in pairwise(line.spans):
                if len(cell.columns) > 1 and cell.columns.start and span.left - before.right > 2 * span.size:
                    return True
                if not span.text.startswith(("(", "±", "[")) and not before.text.endswith((":", "：")):
                    starts[cell.columns, round(span.left / 2)] += not is_amount(before.text)
                    figures[cell.columns] += is_amount(span.text) and len(line.text) < 200
    return any(count >= max(2, lines[columns] / 4) for columns, count in figures.items()) or any(
        count >= max(3, lines[columns] / 3) for (columns, _), count in starts.items()
    )
