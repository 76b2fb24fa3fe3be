"""Find a conversion that would give a figure: 50 miles is about 80 km, and $2,000 a quarter is $667 a month.

Like any step that nobody stated, a conversion is not a proof. It only sends the figure to the validator.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from deskhand.checks.figures.arithmetic.unstated import rounding_range
from deskhand.checks.figures.matching import within
from deskhand.checks.figures.sources import FoundFigure
from deskhand.core.text.figures import Figure, shown
from deskhand.core.text.figures.figure import Range
from deskhand.core.text.figures.units import MEASURE_OF, SIZES, agree, named_in

_CALENDAR = {("month", "day"): 30, ("quarter", "day"): 90, ("month", "week"): 4, ("year", "week"): 52}
"""The everyday factors between units of time, such as 30 days in a month. The exact ones are tried as well."""

Search = Callable[[list[Range]], Iterable[Figure]]


def fitting(figure: Figure, search: Search) -> str:
    """Describe the conversion that gives this figure, or return "" if there is none.

    `search` returns the known figures that may lie in the given ranges.
    """
    low, high = rounding_range(figure)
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
    """Return the figure, with its column's unit if it is a bare number under a heading such as `seconds`."""
    source, figure = found
    spot = None if figure.units else source.layout.spot(figure)
    return replace(figure, units=named_in(spot.cell.head)) if spot else figure


def _conversions(figure: Figure) -> Iterator[tuple[str, str, float, float]]:
    """Yield (unit, other unit, factor, offset) for each unit that converts to the figure's own."""
    for unit in sorted(figure.units & MEASURE_OF.keys()):
        if unit in ("°C", "°F"):
            yield (unit, "°F", 5 / 9, -160 / 9) if unit == "°C" else (unit, "°C", 9 / 5, 32)
        else:
            others = (other for other in SIZES[MEASURE_OF[unit]] if other != unit)
            yield from ((unit, other, factor, 0) for other in others for factor in _factors(other, unit))


def _factors(larger: str, smaller: str) -> list[float]:
    """Return how many of the `smaller` unit make one `larger`: the exact number, and any everyday one."""
    sizes = SIZES[MEASURE_OF[larger]]
    usual = _CALENDAR.get((larger, smaller)) or 1 / _CALENDAR.get((smaller, larger), 1)
    return [sizes[larger] / sizes[smaller], *([usual] if usual != 1 else [])]


def _has_value(figure: Figure, wanted: Range) -> bool:
    return within(figure.value, [(wanted[0] * (1 - 1e-12), wanted[1] * (1 + 1e-12))])


def _times(factor: float, offset: float) -> str:
    return (f"× {factor:.6g}" if factor >= 1 or offset else f"/ {1 / factor:.6g}") + (
        f" {offset:+.4g}" if offset else ""
    )
