"""Find the rows that head or close a group without saying "total": a name alone, or a row with its group's sums."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from deskhand.tools.sql.loading.column_types.numbers import is_number
from deskhand.tools.sql.loading.reports.keywords import NUMBERING, group_name
from deskhand.tools.sql.loading.reports.table_body import Figures, Indexes, SummaryRow, TableBody, equal
from deskhand.tools.sql.loading.reports.totals import Suspect

MAX_LEVELS = 3
MAX_STYLES = 12
MAX_PIVOT_ROWS = 5000
ROUNDING = 0.01
"""The share by which a group's row may differ from the sum of its rows. Several such rows must agree."""

Spans = dict[int, range]
"""Maps a summary's row to the rows of its group."""


def find_headings(body: TableBody, suspects: Sequence[Suspect]) -> list[SummaryRow]:
    """Find the rows that hold only a name and head a group. Such a row may instead be data whose values are missing."""
    totals = [suspect.row for suspect in suspects if suspect.is_plain or suspect.names_a_group]
    is_heading = body.lone & ~body.hidden
    is_heading[totals] = False
    is_other = ~body.lone
    is_other[totals] = False
    others = np.flatnonzero(is_other)
    rows = np.flatnonzero(is_heading[: others[-1] if len(others) else 0]).tolist()
    runs = [[row for _, row in run] for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0])]
    if not runs or rows[0] > others[0] or not max(map(len, runs)) == len(runs[0]) <= MAX_LEVELS:
        return []
    if body.numeric and body.figures[others].any(axis=1).mean() < 0.8:
        return []  # Where many rows have no figures, a name alone is just another such row.
    is_repeated = sum(len(run) == len(runs[0]) for run in runs) > 1
    has_members = body.width > 2 or (bool(body.numeric) and len(others) >= 1.5 * len(runs))
    if not ((is_repeated and has_members) or (totals and (body.width > 2 or not body.lone[totals].all()))):
        return []
    # Among consecutive headings, the last is the innermost.
    levels = {row: len(run) - at for run in runs for at, row in enumerate(run)}
    spans, ends = {}, dict.fromkeys(range(1, MAX_LEVELS + 1), len(body.lines))
    for row in reversed(rows):
        spans[row] = range(row + 1, ends[levels[row]])
        ends |= dict.fromkeys(range(1, levels[row] + 1), row)
    return _named(body, spans)


def find_summing_rows(body: TableBody, suspects: Sequence[Suspect]) -> list[SummaryRow]:
    """Find the rows that are not labelled as totals, but add up the rows below or above them."""
    if not body.numeric or (body.filled.all() and len(body.lines) > MAX_PIVOT_ROWS):
        return []
    likely = [suspect.row for suspect in suspects if suspect.is_likely and suspect.label]
    rows = np.setdiff1d(np.flatnonzero(body.is_data), likely)
    spans: Spans = {}
    for _ in range(MAX_LEVELS):
        if not (level := _by_style(body, rows)):
            break
        spans |= level
        rows = np.setdiff1d(rows, list(level))
    has_subtotals = any(0 < row < len(body.lines) - 1 for row in likely)
    return _named(body, spans if spans or has_subtotals else _by_figures(body, rows, body.figures[likely]))


def _by_style(body: TableBody, rows: Indexes) -> Spans:
    """Find a set of rows that look alike, differ from the rest, and nearly all add up their neighbours."""
    styles, counts = np.unique(body.styles[rows], return_counts=True)
    for style in styles[np.argsort(-counts)][:MAX_STYLES] if len(styles) > 1 else ():
        if spans := _summing(body, rows, style) or _summing(body, rows[::-1], style):
            return spans
    return {}


def _summing(body: TableBody, rows: Indexes, style: int) -> Spans:
    styles, figures = body.styles[rows], body.figures[rows]
    running = np.cumsum(figures, axis=0)
    ends = np.flatnonzero(np.r_[styles[1:] != styles[:-1], True])  # A group ends where the style changes.
    spans, misses, longest = {}, 0, 0
    for at, following in pairwise([*np.flatnonzero(styles == style), len(rows)]):
        lasts = ends[np.searchsorted(ends, at + 1) : np.searchsorted(ends, following)]
        if not len(lasts) or not figures[at].any():
            continue
        is_sum = equal(figures[at], running[lasts] - running[at], lasts - at, ROUNDING)
        fits = is_sum[:, np.argmax(abs(figures[at]))] & (2 * is_sum.sum(axis=1) >= np.count_nonzero(figures[at]))
        if fits.any():
            last = lasts[fits.argmax()]
            spans[int(rows[at])], longest = _span(rows[at + 1], rows[last]), max(longest, last - at)
        elif (misses := misses + 1) > 3 + len(spans):
            return {}
    is_whole = longest == len(rows) - 1 and abs(figures).max() >= 10
    if longest < 2 or not (is_whole or len(spans) >= max(2, 3 * misses)):
        return {}
    # Small numbers add up by chance, so with them the groups must take in nearly the whole table.
    covered = sum(len(span) + 1 for span in spans.values())
    return spans if covered >= 0.8 * len(rows) or abs(body.figures[list(spans)]).max() >= 100 else {}


def _by_figures(body: TableBody, rows: Indexes, totals: Figures) -> Spans:
    """Find a pivot table's group rows, which look like its other rows. They must divide the whole table exactly."""
    if not 4 <= len(rows) <= MAX_PIVOT_ROWS or body.filled.any(axis=0).sum() - len(body.numeric) > 1:
        return {}
    figures = body.figures[rows]

    def is_a_total(sums: Figures) -> bool:
        return bool(np.isclose(totals, sums).all(axis=1).any())

    if is_a_total(figures.sum(axis=0)):
        return {}
    for depth in range(1, MAX_LEVELS + 1):
        if groups := _divide(figures, range(len(rows)), depth):
            several = sum(len(span) > depth for span in groups.values())
            is_rich = several > 1 and len(np.unique(figures)) > 4
            if len(groups) > 1 and (is_rich or is_a_total(figures.sum(axis=0) / (depth + 1))):
                return {int(rows[at]): _span(rows[span[0]], rows[span[-1]]) for at, span in groups.items()}
    return {}


def _divide(figures: Figures, rows: range, depth: int) -> Spans:
    """Divide `rows` into groups that are nested `depth` levels deep, or return {} if that is not possible.

    Each level beneath a group's row adds up to that row, so all the rows of the group sum to `depth` times its figures.
    """
    groups, at = {}, rows.start
    while at < rows.stop:
        sums = np.cumsum(figures[at + 1 : rows.stop], axis=0)
        fits = np.isclose(sums, depth * figures[at], rtol=0, atol=0.011).all(axis=1)
        if not fits.any():  # The figures may have been rounded.
            is_sum = equal(depth * figures[at], sums, np.arange(len(sums)) + 1, ROUNDING)
            fits = (is_sum | ((sums == 0) & (figures[at] == 0))).all(axis=1)
        if not (fits.any() and figures[at].any()):
            return {}
        length = int(fits.argmax())
        length += int(np.r_[fits[length:], False].argmin())  # Rows of zeros belong to the group too.
        groups[at] = span = range(at + 1, at + 1 + length)
        if depth > 1:
            if not (inner := _divide(figures, span, depth - 1)):
                return {}
            groups |= inner
        at = span.stop
    return groups


def _span(one: int, other: int) -> range:
    return range(min(one, other), max(one, other) + 1)


def _named(body: TableBody, spans: Spans) -> list[SummaryRow]:
    """Return a named summary for each row in `spans`, and clear those rows' flags in `is_data`."""
    body.is_data[list(spans)] = False
    summaries = []
    for row, cells in body.cells(spans).items():
        texts = [at for at, cell in enumerate(cells) if cell and (at == 0 or not is_number(cell))]
        names = [at for at in texts if at or not (NUMBERING.fullmatch(cells[0]) or is_number(cells[0]))] or texts
        column = names[0] if names else 0
        is_below = row >= spans[row].stop  # A row below its group may be labelled as in "Subtotal North".
        summaries.append(SummaryRow(row, spans[row], group_name(cells[column]) if is_below else cells[column], column))
    return summaries
