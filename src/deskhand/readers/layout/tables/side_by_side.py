"""Separates tables or lists that stand side by side, whose rows have nothing to do with each other."""

from itertools import pairwise

from deskhand.readers.layout.page import Frame, Line, Span, lines_of
from deskhand.readers.layout.tables.cells import is_amount
from deskhand.readers.layout.tables.columns import column_of, columns_of
from deskhand.readers.layout.tables.rules import across


def sides_of(lines: list[Line], frame: Frame) -> list[list[Line]]:
    """Return the lines to the left and to the right of a gap between two tables, or nothing if they are one table."""
    if len(lines) < 3 or max(len(line.spans) for line in lines) < 4:
        return []
    spans = [span for line in lines for span in line.spans]
    top, bottom = lines[0].baseline - 2 * lines[0].size, lines[-1].baseline + lines[-1].size
    rules = [
        (start, end) for _, start, end in across([rule for rule in frame.horizontals if top < rule.top < bottom], 1)
    ]
    edge = _between_rules(lines, rules) or _before_names(lines, rules)
    if edge is None or any(span.left < edge < span.right for span in spans):
        return []
    sides = [[span for span in spans if span.left < edge], [span for span in spans if span.left >= edge]]
    return list(map(lines_of, sides)) if all(sides) else []


def _between_rules(lines: list[Line], rules: list[tuple[float, float]]) -> float | None:
    """Return a wide gap that no rule crosses, with rules over several columns on each side of it."""
    left = min(line.left for line in lines)
    end = max((right for start, right in rules if start < left + 10), default=None)
    if end is None or any(start < end + 12 < right for start, right in rules):
        return None
    start, right = min(((start, -right) for start, right in rules if start > end), default=(0, 0))

    def has_columns(low: float, high: float) -> bool:
        return sum(sum(low < span.centre < high for span in line.spans) > 1 for line in lines) > 1

    # One table may have a rule over each group of its columns, but only the first group has names for the rows.
    has_names = (
        sum(
            any(start - 5 < span.left < start + 10 and not is_amount(span.text) for span in line.spans)
            for line in lines
        )
        > 1
    )
    return end + 6 if has_columns(left - 1, end) and has_columns(start, -right) and has_names else None


def _before_names(lines: list[Line], rules: list[tuple[float, float]]) -> float | None:
    """Return the place where a column of figures is followed by a new column of names, with figures of its own.

    One table may have such a column too. So the two sides must also have the same heads over their figures, or else
    differ in their rows and share no rule.
    """
    if not any(is_amount(a.text) and b.text[0].isalpha() for line in lines for a, b in pairwise(line.spans[1:-1])):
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
        heads = [[own[0].text for own in side if own] for side in (cells[1:at], cells[at + 1 :])]
        is_repeated = heads[0] == heads[1][: len(heads[0])] and not any(map(is_amount, heads[0]))
        is_shared = any(left < columns[at - 1].centre and columns[at].centre < right for left, right in rules)
        if is_repeated or (not is_shared and _are_unpaired(lines, edge)):
            return edge
    return None


def _are_unpaired(lines: list[Line], edge: float) -> bool:
    """Return whether figures on the right stand in rows with nothing on the left, or the right side ends early."""
    rows = [line for line in lines if any(is_amount(span.text) for span in line.spans)]
    sides = [(line.left < edge, line.right > edge) for line in rows]
    if any(not has_left for has_left, _ in sides):
        return sum(has_left != has_right for has_left, has_right in sides) > 1
    return sides[-2:] == [(True, False)] * 2 and sides == sorted(sides, reverse=True)
