"""The same amount in another unit, or the same rate for another period. Unless it is stated, that is no proof."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from deskhand.checks.figures.matching import within
from deskhand.checks.figures.sources import FoundFigure
from deskhand.checks.figures.steps import reach
from deskhand.core.text.figures import Figure, shown
from deskhand.core.text.figures.figure import Range
from deskhand.core.text.figures.units import MEASURE_OF, SIZES, agree, named_in

_CALENDAR = {("month", "day"): 30, ("quarter", "day"): 90, ("month", "week"): 4, ("year", "week"): 52}
"""As people count them, besides the exact sizes."""

Search = Callable[[list[Range]], Iterable[Figure]]


def fitting(figure: Figure, search: Search) -> str:
    """The conversion that gives this figure, or "". `search` gives the known figures that may be in some ranges."""
    low, high = reach(figure)
    for unit, other, factor, offset in _conversions(figure):
        wanted = ((low - offset) / factor, (high - offset) / factor)
        for theirs in search([wanted]):
            if other in theirs.units and theirs.is_quantity and _has_value(theirs, wanted):
                return f"{shown(theirs)} in {unit}: {_times(factor, offset)}"
    for period in sorted(SIZES["time"].keys() - {figure.per}) if figure.per else ():
        for factor in _factors(figure.per, period):
            wanted = (low / factor, high / factor)
            for theirs in search([wanted]):
                if theirs.per == period and agree(figure.units, theirs.units) and _has_value(theirs, wanted):
                    return f"{shown(theirs)} {_times(factor, 0)}"
    return ""


def with_unit(found: FoundFigure) -> Figure:
    """A bare number in a column such as `seconds` has that column's unit."""
    source, figure = found
    spot = None if figure.units else source.layout.spot(figure)
    return replace(figure, units=named_in(spot.cell.head)) if spot else figure


def _conversions(figure: Figure) -> Iterator[tuple[str, str, float, float]]:
    """The figure's unit, another, and the factor and offset that lead from the other to it."""
    for unit in sorted(figure.units & MEASURE_OF.keys()):
        if unit in ("°C", "°F"):
            yield (unit, "°F", 5 / 9, -160 / 9) if unit == "°C" else (unit, "°C", 9 / 5, 32)
        else:
            others = (other for other in SIZES[MEASURE_OF[unit]] if other != unit)
            yield from ((unit, other, factor, 0) for other in others for factor in _factors(other, unit))


def _factors(larger: str, smaller: str) -> list[float]:
    """How many of the second make the first."""
    sizes = SIZES[MEASURE_OF[larger]]
    usual = _CALENDAR.get((larger, smaller)) or 1 / _CALENDAR.get((smaller, larger), 1)
    return [sizes[larger] / sizes[smaller], *([usual] if usual != 1 else [])]


def _has_value(figure: Figure, wanted: Range) -> bool:
    return within(figure.value, [(wanted[0] * (1 - 1e-12), wanted[1] * (1 + 1e-12))])


def _times(factor: float, offset: float) -> str:
    return (f"× {factor:.6g}" if factor >= 1 or offset else f"/ {1 / factor:.6g}") + (
        f" {offset:+.4g}" if offset else ""
    )
