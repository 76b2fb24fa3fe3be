"""Figures that follow from others by one usual step, though the draft does not show it.

Enough steps from enough figures reach any number. So a step counts only if it is unlikely to have fitted by chance.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, chain, combinations, pairwise, permutations, product

from deskhand.checks.figures.matching import within
from deskhand.checks.figures.proof import Proof, shown
from deskhand.checks.figures.sources import Source
from deskhand.checks.figures.tables import Column
from deskhand.text.figures import Figure
from deskhand.text.figures.units import COUNT, CURRENCIES, agree

MOST_CHANCE = 0.1
"""How likely it may be that a wrong figure of the same size and precision would also have fitted."""
LONGEST_RUN, MOST_COLUMNS = 12, 30
_CALCULATES = re.compile(
    r"""\b(?:total|together|combined|sum|altogether|difference|more|less|fewer|higher|lower|cheaper|longer|shorter|save
          | rose|fell|grew|up|down|increase|decrease|decline|growth|change|drop|average|ratio|margin|share|times|so
          |would|will
          | left|remain|comes|each|interest|tổng|cộng|chênh|hơn|tăng|giảm|trung\ bình|tỷ\ lệ|gấp|chiếm|còn|sẽ|lãi)
      | [总共合差多少增减降占倍剩]|平均|利息""",
    re.VERBOSE | re.IGNORECASE,
)
_AVERAGES = re.compile(r"averag|\bmean\b|\bavg|trung bình|bình quân|均", re.IGNORECASE)
_A_YEAR = {"day": 365, "month": 12, "year": 1}

Step = tuple[float, str, tuple[object, ...]]
"""A result, and a template and operands to write the sum with."""


def from_draft(figure: Figure, words: str, operands: Sequence[Figure], scales: Collection[int]) -> Proof | None:
    steps = _steps_to(figure, list(filter(_is_operand, operands)), averages=bool(_AVERAGES.search(words)))
    sum = _best(figure, steps, scales, MOST_CHANCE)
    return Proof("computed", detail=sum) if sum else None


def from_evidence(figure: Figure, words: str, sources: Sequence[Source], asked: Sequence[Figure]) -> Proof | None:
    """From a column; or, if the words around it speak of a calculation, from figures that the draft does not repeat."""
    for source in sources:
        tries: list[tuple[Iterable[Step], float]] = [
            (chain.from_iterable(_column_steps(figure, one) for one in source.columns[:MOST_COLUMNS]), MOST_CHANCE)
        ]
        if _CALCULATES.search(words):
            amounts = [one for one in source.few if one.kind == "amount" and _is_operand(one)]
            neighbours = chain(pairwise(amounts), zip(amounts, amounts[2:], strict=False))
            tries.append((_steps_from(figure, product(asked, amounts)), MOST_CHANCE))
            tries.append((_steps_from(figure, neighbours), MOST_CHANCE / 5))
            tries.append(
                (chain.from_iterable(_changes(figure, one) for one in source.columns[:MOST_COLUMNS]), MOST_CHANCE / 5)
            )
        for steps, chance in tries:
            if sum := _best(figure, steps, source.scales, chance):
                return Proof("computed", source.number, detail=sum)
    return None


def _best(figure: Figure, steps: Iterable[Step], scales: Collection[int], chance: float) -> str:
    """The sum that gives this figure, or "". The chance of a fit is judged by how many other results lie near it."""
    sizes = [1, *(10.0**power for power in scales if not figure.is_percent)]
    ranges = [(low / size, high / size) for low, high in figure.ranges(computed=True) for size in sizes]
    around = [(low / 1.5, high * 1.5) for low, high in ranges]
    fitting, neighbours = "", set()
    for value, template, operands in steps:
        if not within(value := abs(value), around):
            continue
        if not within(value, ranges):
            neighbours.add(value)
        elif not (fitting or any(isinstance(one, Figure) and within(one.value, ranges) for one in operands)):
            fitting = template.format(*(shown(one) if isinstance(one, Figure) else one for one in operands))
    (low, high), (least, most) = ranges[0], around[0]
    return fitting if len(neighbours) * (high - low) <= chance * (most - least) else ""


def _is_operand(figure: Figure) -> bool:
    return bool(figure.units) or not figure.in_words


def _steps_to(figure: Figure, operands: Sequence[Figure], *, averages: bool) -> Iterator[Step]:
    """From any two of the operands, or from a run of them."""
    yield from _steps_from(figure, combinations(operands, 2))
    alike = [one for one in operands if one.kind == "amount" and _alike(one, figure)]
    for start, end in combinations(range(len(alike) + 1), 2):
        if 1 < end - start <= LONGEST_RUN:
            run, terms = tuple(alike[start:end]), " + ".join(["{}"] * (end - start))
            if len(run) > 2:
                yield sum(map(_signed, run)), terms, run
            if averages:
                yield sum(map(_signed, run)) / len(run), f"({terms}) / {len(run)}", run
    if figure.is_percent:
        yield from ((100 - one.value, "100% - {}", (one,)) for one in operands if one.is_percent)
    else:
        yield from _interest(figure, operands)


def _steps_from(figure: Figure, pairs: Iterable[tuple[Figure, Figure]]) -> Iterator[Step]:
    for pair in pairs:
        yield from _pair_steps(figure, *pair)


def _pair_steps(figure: Figure, first: Figure, second: Figure) -> Iterator[Step]:
    if first.kind == second.kind == "year" and agree(figure.units, frozenset({"year"})):
        yield first.value - second.value, "{} - {}", (second, first) if second.value > first.value else (first, second)
    if not first.kind == second.kind == "amount":
        return
    if _alike(first, second) and _alike(first, figure) and _alike(second, figure) and _of_a_size(first, second):
        larger, smaller = sorted((first, second), key=_signed, reverse=True)
        yield first.value + second.value, "{} + {}", (first, second)
        yield larger.value - smaller.value, "{} - {}", (larger, smaller)
    for one, other in permutations((first, second)):
        if one.value and other.value:
            yield from _ordered_steps(figure, one, other)


def _ordered_steps(figure: Figure, one: Figure, other: Figure) -> Iterator[Step]:
    pair, a, b = (one, other), one.value, other.value
    if figure.is_percent and _alike(one, other) and not one.is_percent:
        yield 100 * a / b, "{} / {}", pair
        yield 100 * (a - b) / b, "({0} - {1}) / {1}", pair
    elif other.is_percent and _alike(one, figure):
        yield a * b / 100, "{} × {}", pair
        yield a * (1 + b / 100), "{} × (1 + {})", pair
        yield a * (1 - b / 100), "{} × (1 - {})", pair
    elif not (one.is_percent or other.is_percent):
        keeps_unit = _alike(one, figure) and (one.units or not figure.units or not other.units - {COUNT})
        if keeps_unit and (
            other.units <= {COUNT} or (one.units & CURRENCIES and not other.units & CURRENCIES) or one.per or figure.per
        ):
            yield a * b, "{} × {}", pair
            yield a / b, "{} / {}", pair
        elif _alike(one, other) and not figure.units & CURRENCIES and (one.per or other.per or figure.units <= {COUNT}):
            yield a / b, "{} / {}", pair
    elif one.is_percent and figure.is_percent and not other.is_percent:
        yield a * b, "{} × {}", pair


def _column_steps(figure: Figure, column: Column) -> Iterator[Step]:
    if len(values := column.values) > 1:
        name, total = column.name, sum(values)
        yield total, "sum of {}", (name,)
        yield total / len(values), "average of {}", (name,)
        if figure.is_percent and total:
            yield from ((100 * value / total, "{:.12g} / sum of {}", (value, name)) for value in values[:LONGEST_RUN])
        running = list(accumulate(values[:LONGEST_RUN]))[1:]
        for count, value in enumerate(running, 2):
            template = f"sum of the first {count} of {{0}}" + (" / sum of {0}" if figure.is_percent else "")
            yield (100 * value / (total or 1) if figure.is_percent else value), template, (name,)


def _changes(figure: Figure, column: Column) -> Iterator[Step]:
    """From one row to the next, and from the first to the last."""
    values = column.values if len(column.values) <= 3 * LONGEST_RUN else []
    for old, new in [*pairwise(values), *zip(values[:1], values[-1:], strict=True)]:
        if not figure.is_percent:
            yield new - old, "{:.12g} - {:.12g}", (new, old)
        elif old:
            yield 100 * (new - old) / old, "({0:.12g} - {1:.12g}) / {1:.12g}", (new, old)


def _interest(figure: Figure, operands: Sequence[Figure]) -> Iterator[Step]:
    """An amount at a yearly rate for a term, and that with the amount."""
    amounts = [one for one in operands if one.kind == "amount" and _alike(one, figure)]
    for rate, term in permutations(operands, 2):
        if rate.is_percent and (parts := next((_A_YEAR[unit] for unit in _A_YEAR.keys() & term.units), 0)):
            for amount in amounts:
                earned = amount.value * rate.value / 100 * term.value / parts
                yield earned, f"{{0}} × {{1}} × {{2}} / {parts}", (amount, rate, term)
                yield amount.value + earned, f"{{0}} + {{0}} × {{1}} × {{2}} / {parts}", (amount, rate, term)


def _of_a_size(one: Figure, other: Figure) -> bool:
    """Nobody adds a 3 from elsewhere in the sentence to 190,000, unless the units say so."""
    return bool(one.units & other.units) or max(one.value, other.value) <= 1000 * min(one.value, other.value)


def _alike(one: Figure, other: Figure) -> bool:
    """Nights may be added to days, but not members to years, or rooms to metres."""
    both = one.units | other.units
    if COUNT in both and not both <= {COUNT, "day"}:
        return False
    return one.is_percent == other.is_percent and agree(one.units, other.units)


def _signed(figure: Figure) -> float:
    return -figure.value if figure.sign == "-" else figure.value
