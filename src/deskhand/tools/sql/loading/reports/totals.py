"""Find the rows that are labelled as totals of other rows. If they stayed in the table, they would double every sum.

A label is seldom enough, since there are firms called Total: the figures must be the sums of other rows too.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from deskhand.readers.tables.header import is_missing
from deskhand.tools.sql.loading.column_types.numbers import is_number
from deskhand.tools.sql.loading.reports.keywords import (
    MEAN,
    NUMBERING,
    PART,
    PLAIN_TOTAL,
    SURE_TOTAL,
    SUSPECT,
    group_name,
)
from deskhand.tools.sql.loading.reports.table_body import Figures, Flags, Indexes, SummaryRow, TableBody, equal

MAX_SUSPECTS = 20_000
"""The most suspect rows that are checked. If there are more, the first and last are checked, and the model is told."""
MAX_CATEGORIES = 50
_WORK = 20_000_000
"""The most figures that one search adds up."""


@dataclass(frozen=True)
class Suspect:
    """A row that may be a total, judging by its label or its empty cells."""

    row: int
    column: int
    label: str
    """The text that suggests a total, in lower case."""
    name: str
    """The rest of the label, such as "North" in "North Total"."""
    names_a_group: bool
    """Whether `name` is the whole text of a cell near the start of some row."""
    has_own_text: bool
    """Whether the row has text that its neighbours lack, as a row of data does."""
    has_gaps: bool
    """Whether the row lacks a cell that the rows of data have."""
    is_empty: bool
    """Whether the row has no figures."""

    @property
    def is_plain(self) -> bool:
        return PLAIN_TOTAL.fullmatch(self.label) is not None

    @property
    def is_part(self) -> bool:
        return PART.match(self.label) is not None

    @property
    def is_sure(self) -> bool:
        return SURE_TOTAL.fullmatch(self.label) is not None and not self.has_own_text

    @property
    def is_likely(self) -> bool:
        return not self.has_own_text and (self.is_plain or self.has_gaps or self.names_a_group)

    def as_total(self, span: range, *, is_exact: bool) -> SummaryRow:
        total = SummaryRow(self.row, span, self.name, self.column)
        return replace(total, doubt="differs" if not is_exact else "has_own_text" if self.has_own_text else "")


def find_suspects(body: TableBody) -> list[Suspect]:
    rows = np.flatnonzero(body.suspect).tolist()
    rows = sorted({*rows[: MAX_SUSPECTS // 2], *rows[-MAX_SUSPECTS // 2 :]})
    cells = body.cells(row + step for row in rows for step in (-1, 0, 1))
    ordinary = body.filled[~body.suspect]
    usual = np.flatnonzero(ordinary.sum(axis=0) > 0.75 * len(ordinary))
    columns = {
        row: next((at for at, cell in enumerate(cells[row]) if SUSPECT.search(cell.lower())), -1) for row in rows
    }
    labels = {row: cells[row][at] if at >= 0 else "" for row, at in columns.items() if at >= 0 or not body.lone[row]}
    names = {row: group_name(label) for row, label in labels.items()}
    known = body.among_names(name.lower() for name in names.values()) if names else set()
    suspects = []
    for row, label in labels.items():
        own, neighbours = cells[row], [cells.get(row + step) for step in (-1, 1)]
        has_own_text = any(
            not (is_missing(cell) or is_number(cell) or (NUMBERING.fullmatch(cell) and not at) or cell == label)
            and not any(other and other[at] == cell for other in neighbours)
            for at, cell in enumerate(own)
        )
        has_gaps = any(is_missing(own[at]) or own[at] == label for at in usual if at != columns[row])
        is_empty = not any(is_number(cell) for cell in own)
        name = names[row] if names[row] != label else ""
        names_a_group = bool(name) and name.lower() in known
        suspects.append(
            Suspect(row, max(columns[row], 0), label.lower(), name, names_a_group, has_own_text, has_gaps, is_empty)
        )
    return suspects


def find_totals(body: TableBody, suspects: Sequence[Suspect]) -> list[SummaryRow]:
    """Return the suspects that are totals, and clear their flags in `is_data`."""
    totals = _of_categories(body, suspects)
    body.is_data[[suspect.row for suspect in totals]] = False
    for is_lenient in False, True:
        # Subtotals may lead their rows while the grand total follows them, so there are several rounds.
        for _ in range(3):
            if not (left := [suspect for suspect in suspects if body.is_data[suspect.row]]):
                break
            steps = (-1, 1) if left[0].row == 0 else (1, -1)
            tries = (_convincing(body, left, _adding_up(body, left, step, is_lenient=is_lenient)) for step in steps)
            if not (found := max(tries, key=len)):
                break
            totals |= found
            body.is_data[[suspect.row for suspect in found]] = False
    has_named_totals = any(suspect.names_a_group for suspect in totals)
    labels = Counter(suspect.label for suspect in suspects)
    for suspect in suspects:
        if body.is_data[suspect.row] and _looks_like_total(body, suspect, labels[suspect.label] > 1, has_named_totals):
            totals[suspect] = suspect.as_total(range(0), is_exact=not body.figures[suspect.row].any())
    body.is_data[[suspect.row for suspect in totals]] = False
    return list(totals.values())


def is_doubtful(suspect: Suspect) -> bool:
    """Return whether a suspect that was kept as data still looks enough like a total to warn about."""
    is_labelled = suspect.is_plain or (suspect.name and suspect.has_gaps and not suspect.has_own_text)
    return not suspect.is_empty and bool(is_labelled)


def _of_categories(body: TableBody, suspects: Sequence[Suspect]) -> dict[Suspect, SummaryRow]:
    """Find totals at the foot of a table, one for each currency or region, whose rows may be anywhere above."""
    end = np.flatnonzero(~body.suspect).max(initial=0)
    foot = [suspect for suspect in suspects if suspect.row > end and suspect.label and not suspect.is_empty]
    if not 2 <= len(foot) <= MAX_CATEGORIES:
        return {}
    rows, names = np.flatnonzero(body.is_data & ~body.suspect), [body.category(suspect.name) for suspect in foot]
    for categories in body.categories.T:
        found, proofs = {}, 0
        for suspect, name in zip(foot, names, strict=True):
            own = rows[(categories[rows] == categories[suspect.row]) | (categories[rows] == name)]
            sums, counts = body.figures[own].sum(axis=0, keepdims=True), np.array([len(own)])
            figures, [is_sum] = body.figures[suspect.row], _nearly(body, suspect, sums, counts)
            adds_up = is_sum[np.argmax(abs(figures))]
            if 0 < len(own) < len(rows) and (adds_up or suspect.is_plain or suspect.is_likely):
                is_exact, proofs = adds_up and _is_exact(figures, sums[0], is_sum), proofs + adds_up * len(own)
                found[suspect] = SummaryRow(suspect.row, range(0), doubt="" if is_exact else "differs")
        # If one total adds up, the others are accepted too, since their rows may lack a figure.
        if len(found) > 1 and proofs > 1:
            return found
    return {}


def _adding_up(
    body: TableBody, suspects: Sequence[Suspect], step: int, *, is_lenient: bool
) -> dict[Suspect, SummaryRow]:
    """Find the suspects whose figures are the sums of the rows above them, or below them if `step` is -1."""
    size, found = len(body.lines), {}
    reach = _WORK // (len(suspects) * body.figures.shape[1])
    is_data, figures = body.is_data[::step].copy(), body.figures[::step]
    # A spreadsheet's SUM counts every row. Its SUBTOTAL may leave out those that are hidden or filtered.
    unseen = [flags for flags in (body.hidden, body.folded) if flags.any()]
    unseen += [body.hidden | body.folded] if len(unseen) > 1 else []
    unseen += [body.parts] if body.parts.any() else []
    ways = [np.ones(size, bool), *(~flags[::step] for flags in unseen)]
    # A group begins after a summary, a suspect or an empty line.
    begins = np.r_[
        True, (~is_data | (body.suspect & ~body.parts)[::step])[:-1] | (abs(np.diff(body.lines[::step])) > 1)
    ]
    for suspect in (ordered := suspects[::step]):
        at = suspect.row if step == 1 else size - 1 - suspect.row
        rows = np.arange(at - 1, -1 if suspect is ordered[-1] else max(at - reach, 0) - 1, -1)
        if not len(rows) or suspect.is_part:
            continue
        for is_strict, way in product([True, False] if is_lenient else [True], ways):
            counted = is_data[rows] & way[rows]
            sums, counts = np.cumsum(figures[rows] * counted[:, None], axis=0), np.cumsum(counted, dtype=np.int64)
            is_sum = equal(figures[at], sums, counts) if is_strict else _nearly(body, suspect, sums, counts)
            fits = _agrees(suspect, figures[at], figures[at - 1], is_sum, sums, counts) & (counts > 0)
            fits &= begins[rows] | (is_strict and (suspect.names_a_group or suspect.is_sure))
            if fits.any():
                length = int(fits.argmax()) + 1
                first = suspect.row - length if step == 1 else suspect.row + 1
                is_exact = _is_exact(figures[at], sums[length - 1], is_sum[length - 1])
                found[suspect], is_data[at] = suspect.as_total(range(first, first + length), is_exact=is_exact), False
                break
    return found


def _is_exact(own: Figures, sums: Figures, is_sum: Flags) -> bool:
    return bool((abs(own - sums)[is_sum] <= 0.011).all())


def _nearly(body: TableBody, suspect: Suspect, sums: Figures, counts: Indexes) -> Flags:
    """Compare as `equal` does, but allow for a rounded or outdated total. A plainer label gets a wider tolerance."""
    own = body.figures[suspect.row]
    # A lone row among the others, with all the cells that they have, may well be a firm called Total.
    stands_out = suspect.row in (0, body.last) or suspect.has_gaps or (body.suspect & ~body.parts).sum() > 1
    share, of_small = (0.02, 0.12) if suspect.is_likely and suspect.label and stands_out else (0.005, 0.03)
    allowed = np.maximum(abs(own) * share, np.minimum((counts[:, None] + 1) / 2, abs(own) * of_small))
    if suspect.is_plain and suspect.is_likely and stands_out:
        allowed = np.maximum(allowed, abs(own) > 2)  # However small the counts are, their total may be off by one.
    return np.asarray(equal(own, sums, counts) | ((abs(sums - own) <= allowed) & (own != 0) & (counts[:, None] > 1)))


def _agrees(
    suspect: Suspect, own: Figures, neighbours: Figures, is_sum: Flags, sums: Figures, counts: Indexes
) -> Flags:
    """Return, for each row of `sums`, whether the suspect's figures match it.

    Some, such as rates and years, need not.
    """
    given = own != 0
    is_mean = np.isclose(sums / np.maximum(counts, 1)[:, None], own, rtol=0.005) & given & (counts > 1)[:, None]
    if MEAN.fullmatch(suspect.label):
        return np.asarray(is_mean.any(axis=1) & (is_mean | ~given).all(axis=1))
    wholly = is_sum.any(axis=1) & (is_sum | is_mean | ~given).all(axis=1)
    if suspect.has_own_text:
        return np.asarray(wholly & (counts > 1))
    largest = is_sum[:, np.argmax(abs(own) * (own != neighbours))] & (counts > 1)
    half = is_sum.any(axis=1) & (2 * is_sum.sum(axis=1) >= given.sum())
    return np.asarray(wholly | largest | (half & (suspect.is_sure or suspect.names_a_group)))


def _convincing(
    body: TableBody, suspects: Sequence[Suspect], found: dict[Suspect, SummaryRow]
) -> dict[Suspect, SummaryRow]:
    """Drop matches that may be chance: a few among many rows of one label, or a lone small or one-row sum."""

    def kind(suspect: Suspect) -> object:
        return suspect.column, suspect.label, suspect.has_own_text, suspect.has_gaps

    spans = {suspect: total.span for suspect, total in found.items()}
    tried, matched = Counter(map(kind, suspects)), Counter(map(kind, spans))
    is_data = body.is_data.copy()
    is_data[[suspect.row for suspect in spans]] = False
    sizes = {suspect: int(is_data[span.start : span.stop].sum()) for suspect, span in spans.items()}
    usual = [
        suspect
        for suspect in spans
        if 2 * matched[kind(suspect)] > tried[kind(suspect)] or sizes[suspect] == is_data.sum() > 1
    ]
    is_report = sum(sizes[suspect] > 1 or suspect.names_a_group for suspect in usual) > 1
    return {
        suspect: found[suspect]
        for suspect in usual
        if (sizes[suspect] > 1 and (suspect.is_plain or not suspect.name or abs(body.figures[suspect.row]).max() >= 10))
        or suspect.is_sure
        or (suspect.has_gaps and (suspect.is_plain or suspect.names_a_group))
        or (is_report and suspect.label)
        or (suspect.is_plain and matched[kind(suspect)] > 1)
    }


def _looks_like_total(body: TableBody, suspect: Suspect, is_repeated: bool, has_named_totals: bool) -> bool:
    """Return whether a row is a total although it does not add up.

    That happens if its formula was saved without a result, or if rows have changed since it was typed.
    """
    if suspect.has_own_text or not body.numeric:
        return False
    if suspect.names_a_group:
        return suspect.has_gaps and (suspect.is_empty or has_named_totals)
    is_unsaved = suspect.is_empty and is_repeated
    if suspect.is_sure or (suspect.is_plain and suspect.has_gaps and (suspect.row == body.last or is_unsaved)):
        return True
    return suspect.is_plain and suspect.row == body.last and _makes_up_for_gaps(body, suspect)


def _makes_up_for_gaps(body: TableBody, suspect: Suspect) -> bool:
    """Return whether the suspect exceeds the sum of the other rows while some of those lack their figure."""
    column = body.figures[:, np.argmax(abs(body.figures[suspect.row]))]
    others = column[body.is_data & ~body.suspect]
    return bool(1 < np.count_nonzero(others) < len(others) and column[suspect.row] > others.sum())
