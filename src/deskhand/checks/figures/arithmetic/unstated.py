"""Guess the usual arithmetic step, such as a total or a growth rate, that gives a figure when nobody stated one.

Such a step is not a proof. It keeps the figure from failing, and the validator is asked about it. With enough steps,
almost any number can be derived by chance, so a step counts only if a chance fit is unlikely.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, combinations, islice, pairwise, permutations, product

from deskhand.checks.figures.matching import within
from deskhand.checks.figures.proof import Claim
from deskhand.checks.figures.sources import FigureSource
from deskhand.checks.figures.wording import periods_in, subject_of, terms
from deskhand.core.text.figures import Figure, shown
from deskhand.core.text.figures.figure import ROUGHLY, Range
from deskhand.core.text.figures.units import agree

MOST_CHANCE = 0.1
"""The highest allowed probability that a wrong figure of the same size and precision would also have fitted."""
LONGEST_RUN, MOST_CELLS = 12, 3000
_AVERAGES = re.compile(r"averag|\bmean\b|\bavg|trung bình|bình quân|均", re.IGNORECASE)
_CHANGES = re.compile(
    r"\b(?:rose|fell|grew|up|down|increas|decreas|declin|growth|chang|drop|more|less|fewer|higher|lower"
    r"|tăng|giảm|hơn)|[增减降涨跌多少]",
    re.IGNORECASE,
)
_CALCULATES = re.compile(
    r"\b(?:total|together|so\b|would|will|left|remain|comes|each|interest|cost|pay|tổng|cộng|còn|sẽ|lãi)|[总共合剩]|利息",
    re.IGNORECASE,
)
_A_YEAR = {"day": 365, "month": 12, "year": 1}

Step = tuple[float, str, tuple[object, ...]]
"""A step's result, with a format string and the operands for writing its sum."""


def from_draft(claim: Claim, operands: Sequence[Figure], scales: Collection[int]) -> str:
    """Describe a step that gives the claim's figure from figures of the draft or the question, or return ""."""
    steps = _steps_to(claim.figure, list(filter(_is_operand, operands)), averages=bool(_AVERAGES.search(claim.words)))
    return _first_fit(claim.figure, steps, scales)


def from_evidence(claim: Claim, source: FigureSource, asked: Sequence[Figure]) -> str:
    """Describe a step that gives the claim's figure from this source, or return "".

    The step is a column's total, average or share; a change in what the sentence names; or a step from one figure of
    the question and one of the source.
    """
    amounts = [
        one
        for one in source.figures_if_few
        if one.is_quantity and (one.units or one.kind == "count") and not one.in_words
    ]
    calculates = _CHANGES.search(claim.words) or _CALCULATES.search(claim.words)
    pairs = product((one for one in asked if one.is_quantity and calculates), amounts)
    tries = _column_steps(claim, source), _changes(claim, source), _steps_from(claim.figure, pairs)
    return next(filter(None, (_first_fit(claim.figure, steps, source.scales) for steps in tries)), "")


def rounding_range(figure: Figure) -> Range:
    """Return the range of results that round to this figure.

    For a whole number it is at most 10% each way, since 0.5 to 1.5 would let too many results fit a 1.
    """
    low, high = figure.range(rounded=True)
    if not figure.value.is_integer():
        return low, high
    return max(low, figure.value * (1 - ROUGHLY - 1e-9)), min(high, figure.value * (1 + ROUGHLY + 1e-9))


def _first_fit(figure: Figure, steps: Iterable[Step], scales: Collection[int]) -> str:
    """Return the first step that gives this figure, or "".

    The step is rejected if so many other results lie near the figure that one could have fitted by chance.
    """
    sizes = [1, *(10.0**power for power in scales if not figure.is_percent)]
    low, high = rounding_range(figure)
    ranges = [(low / size, high / size) for size in sizes]
    around = [(low / 1.5, high * 1.5) for low, high in ranges]
    fitting, neighbours = "", set()
    for value, template, operands in steps:
        if not within(value := abs(value), around):
            continue
        if not within(value, ranges):
            neighbours.add(value)
        elif not (fitting or any(isinstance(one, Figure) and within(one.value, ranges) for one in operands)):
            fitting = template.format(*(shown(one) if isinstance(one, Figure) else one for one in operands))
    return fitting if len(neighbours) * (high - low) <= MOST_CHANCE * (high * 1.5 - low / 1.5) else ""


def _is_operand(figure: Figure) -> bool:
    return bool(figure.units) or figure.kind == "count" or not figure.in_words


def _steps_to(figure: Figure, operands: Sequence[Figure], *, averages: bool) -> Iterator[Step]:
    """Yield the steps from any two of the operands, and the totals and averages of consecutive ones."""
    yield from _steps_from(figure, combinations(operands, 2))
    alike = [one for one in operands if one.is_quantity and _alike(one, figure)]
    for start, end in combinations(range(len(alike) + 1), 2):
        if 1 < end - start <= LONGEST_RUN:
            run, sum_of = tuple(alike[start:end]), " + ".join(["{}"] * (end - start))
            if len(run) > 2:
                yield sum(map(_signed, run)), sum_of, run
            if averages:
                yield sum(map(_signed, run)) / len(run), f"({sum_of}) / {len(run)}", run
    if figure.is_percent:
        yield from ((100 - one.value, "100% - {}", (one,)) for one in operands if one.is_percent)
    else:
        yield from _interest(figure, operands)


def _steps_from(figure: Figure, pairs: Iterable[tuple[Figure, Figure]]) -> Iterator[Step]:
    for pair in pairs:
        yield from _pair_steps(figure, *pair)


def _pair_steps(figure: Figure, first: Figure, second: Figure) -> Iterator[Step]:
    """Yield the steps from two figures that suit their units and those of the wanted `figure`."""
    years = [one.value if one.kind == "year" else one.dates[0].year if one.dates else None for one in (first, second)]
    if years[0] and years[1] and figure.kind in ("number", "amount") and agree(figure.units, frozenset({"year"})):
        yield years[0] - years[1], "{} - {}", (second, first) if years[1] > years[0] else (first, second)
    if not (first.is_quantity and second.is_quantity):
        return
    if _alike(first, second) and _alike(first, figure) and _alike(second, figure) and _of_a_size(first, second):
        larger, smaller = sorted((first, second), key=_signed, reverse=True)
        yield first.value + second.value, "{} + {}", (first, second)
        yield larger.value - smaller.value, "{} - {}", (larger, smaller)
    for one, other in permutations((first, second)):
        if one.value and other.value:
            yield from _ordered_steps(figure, one, other)


def _ordered_steps(figure: Figure, one: Figure, other: Figure) -> Iterator[Step]:
    """Yield the products, ratios and percentages in which `one` comes first."""
    pair, a, b = (one, other), one.value, other.value
    if figure.is_percent and _alike(one, other) and not one.is_percent:
        yield 100 * a / b, "{} / {}", pair
        yield 100 * (a - b) / b, "({0} - {1}) / {1}", pair
    elif other.is_percent and not one.is_percent and _alike(one, figure):
        yield a * b / 100, "{} × {}", pair
        yield a * (1 + b / 100), "{} × (1 + {})", pair
        yield a * (1 - b / 100), "{} × (1 - {})", pair
    elif not (one.is_percent or other.is_percent):
        keeps_unit = _alike(one, figure) and (one.units or not figure.units or not other.units)
        if keeps_unit and (not other.units or (one.is_money and not other.is_money) or one.per or figure.per):
            yield a * b, "{} × {}", pair
            yield a / b, "{} / {}", pair
        elif _alike(one, other) and not figure.is_money and (one.per or other.per or not figure.units):
            yield a / b, "{} / {}", pair
    elif one.is_percent and figure.is_percent and not other.is_percent:
        yield a * b, "{} × {}", pair


def _column_steps(claim: Claim, source: FigureSource) -> Iterator[Step]:
    """Yield each column's average and total, or for a percentage the share of each row that the sentence names."""
    for rows in source.layout.tables.values():
        columns: dict[str, list[tuple[float, bool]]] = {}
        for row, cell in islice(((one, cell) for one in rows if one.has_heads for cell in one.cells), MOST_CELLS):
            if cell.head and cell.is_number and (found := source.between(cell.start, cell.end)):
                is_named = bool(row.terms & claim.wording.near - terms(cell.head))
                columns.setdefault(cell.head, []).append((_signed(found[0]), is_named))
        for head, cells in columns.items():
            if len(cells) > 1 and (total := sum(value for value, _ in cells)):
                yield total / len(cells), "the average of {}", (head,)
                shares = (
                    (100 * value / total, "{:.12g} / the sum of {}", (value, head)) for value, named in cells if named
                )
                yield from shares if claim.figure.is_percent else [(total, "the sum of {}", (head,))]


def _changes(claim: Claim, source: FigureSource) -> Iterator[Step]:
    """Yield the differences, or growth rates, between figures for the thing that the sentence says has changed."""
    for old, new in islice(_before_and_after(claim, source), MOST_CELLS) if _CHANGES.search(claim.words) else ():
        if claim.figure.is_percent and not old.is_percent:
            yield from (
                (100 * (a.value - b.value) / b.value, "({0} - {1}) / {1}", (a, b))
                for a, b in permutations((old, new))
                if b.value
            )
        elif _alike(old, claim.figure):
            yield _signed(new) - _signed(old), "{} - {}", (new, old)


def _before_and_after(claim: Claim, source: FigureSource) -> Iterator[tuple[Figure, Figure]]:
    """Yield pairs of figures that may be the old and new values of what the sentence is about.

    In a table, they are adjacent cells of a row that the sentence names, or cells of one column in two such rows, or in
    one such row and the period before it. In prose, they are amounts whose sentences have most of this one's words.
    """
    for rows in source.layout.tables.values():
        named = [at for at, row in enumerate(rows) if any(name <= claim.wording.wide for name in row.names)]
        compared = [*pairwise(named), *((at - 1, at) for at in named if at and periods_in(rows[at].terms))]
        across = (cells for at in named for cells in pairwise(rows[at].cells))
        down = (cells for one, other in compared for cells in zip(rows[one].cells, rows[other].cells, strict=False))
        for cells in chain(across, down):
            old, new = (source.between(cell.start, cell.end) if cell.is_number else [] for cell in cells)
            yield from zip(old, new, strict=False)
    said = subject_of(claim.wording.wide)
    in_prose = (one for one in source.figures_if_few if one.is_money and not source.layout.spot(one))
    yield from pairwise(one for one in in_prose if 2 * len(said & source.layout.wording(one).wide) > len(said))


def _interest(figure: Figure, operands: Sequence[Figure]) -> Iterator[Step]:
    """Yield the simple interest on an amount at a yearly rate for a term, and the amount plus that interest."""
    amounts = [one for one in operands if one.is_quantity and _alike(one, figure)]
    for rate, term in permutations(operands, 2):
        if rate.is_percent and (parts := next((_A_YEAR[unit] for unit in _A_YEAR.keys() & term.units), 0)):
            for amount in amounts:
                earned = amount.value * rate.value / 100 * term.value / parts
                yield earned, f"{{0}} × {{1}} × {{2}} / {parts}", (amount, rate, term)
                yield amount.value + earned, f"{{0}} + {{0}} × {{1}} × {{2}} / {parts}", (amount, rate, term)


def _of_a_size(one: Figure, other: Figure) -> bool:
    """Return whether two figures may be added. Without a shared unit, 3 and 190,000 are too far apart in size."""
    return bool(one.units & other.units) or max(one.value, other.value) <= 1000 * min(one.value, other.value)


def _alike(one: Figure, other: Figure) -> bool:
    """Return whether two figures may measure the same thing: nights and days may, but members and years may not."""
    if "count" in (one.kind, other.kind) and not one.units | other.units <= {"day"}:
        return False
    return one.is_percent == other.is_percent and agree(one.units, other.units)


def _signed(figure: Figure) -> float:
    return -figure.value if figure.sign == "-" else figure.value
