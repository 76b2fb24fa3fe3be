"""Separates tables or lists that stand side by side, whose rows have nothing to do with each other."""

from collections.abc import Iterator
from itertools import pairwise

from deskhand.readers.layout.page import Frame, Line, Span, lines_of
from deskhand.readers.layout.tables.cells import is_amount
from deskhand.readers.layout.tables.columns import ColumnExtent, column_of, columns_of
from deskhand.readers.layout.tables.rules import Rules


def tables_apart(lines: list[Line], frame: Frame) -> Iterator[list[Line]]:
    """Yield the lines of each table, from left to right."""
    if len(lines) < 3 or max(len(line.spans) for line in lines) < 4 or (edge := _gutter(lines, frame)) is None:
        yield lines
        return
    spans = [span for line in lines for span in line.spans]
    yield lines_of(span for span in spans if span.left < edge)
    yield from tables_apart(lines_of(span for span in spans if span.left >= edge), frame)


def _gutter(lines: list[Line], frame: Frame) -> float | None:
    """Return the place between two tables, where a column of figures is followed by a new column of names.

    One table may have such a column too. So the two sides must also differ in their rows, have rules of their own, or
    have the same head over their figures.
    """
    named = sum(any(is_amount(a.text) and b.text[0].isalpha() for a, b in pairwise(line.spans[1:-1])) for line in lines)
    if named < 1:
        return None
    columns = columns_of([line for line in lines if len(line.spans) > 1])
    cells: list[list[Span]] = [[] for _ in columns]
    for span in (span for line in lines for span in line.spans):
        cells[column_of(span, columns)].append(span)
    are_figures = [2 * sum(is_amount(span.text) for span in own) > len(own) for own in cells]
    for at in range(2, len(columns) - 1):
        is_names = len(cells[at]) > 2 and all(any(map(str.isalpha, span.text)) for span in cells[at])
        if are_figures[0] or not (are_figures[at - 1] and is_names and any(are_figures[at + 1 :])):
            continue
        edge = columns[at].left - 1
        if any(span.left < edge < span.right for own in cells for span in own):
            continue
        heads = [[own[0].text for own in side if own] for side in (cells[1:at], cells[at + 1 :])]
        is_repeated = heads[0] == heads[1][: len(heads[0])] and not any(map(is_amount, heads[0]))
        rules = Rules(frame, lines)
        is_shared = _is_ruled(rules, columns[at - 1], columns[at])
        has_own_rules = _is_ruled(rules, columns[0], columns[at - 1]) and _is_ruled(rules, columns[at], columns[at + 1])
        if is_repeated or (not is_shared and (has_own_rules or _are_unpaired(lines, edge))):
            return edge
    return None


def _are_unpaired(lines: list[Line], edge: float) -> bool:
    """Return whether figures on the right stand in rows with nothing on the left, or the right side ends early."""
    sides = [
        (line.left < edge, line.right > edge) for line in lines if any(is_amount(span.text) for span in line.spans)
    ]
    if any(not has_left for has_left, _ in sides):
        return sum(has_left != has_right for has_left, has_right in sides) > 1
    return sides[-2:] == [(True, False)] * 2 and sides == sorted(sides, reverse=True)


def _is_ruled(rules: Rules, first: ColumnExtent, last: ColumnExtent) -> bool:
    """Return whether a rule runs unbroken from the one column to the other."""
    return any(rule.start < first.centre and last.centre < rule.end for rule in rules.horizontals)
