"""The same amount in another unit, or the same rate for another period."""

from collections.abc import Callable, Iterable, Iterator

from deskhand.checks.figures import tables
from deskhand.checks.figures.matching import within
from deskhand.checks.figures.proof import Proof, shown
from deskhand.checks.figures.sources import Found
from deskhand.text.figures import Figure
from deskhand.text.figures.figure import Range
from deskhand.text.figures.units import MEASURE_OF, SIZES, agree, named_in

_CALENDAR = {("month", "day"): 30, ("quarter", "day"): 90, ("month", "week"): 4, ("year", "week"): 52}
"""As people count them, besides the exact sizes."""

Search = Callable[[list[Range]], Iterable[Found]]


def converted(figure: Figure, search: Search) -> Proof | None:
    """`search` gives the figures that may be in some ranges."""
    ranges = figure.ranges(computed=True)
    for unit, other, factor, offset in _conversions(figure):
        wanted = [((low - offset) / factor, (high - offset) / factor) for low, high in ranges]
        for source, theirs in search(wanted):
            units = theirs.units or named_in(tables.heading_at(source.text, theirs.start))
            if other in units and theirs.kind == "amount" and _has_value(theirs, wanted):
                return Proof("computed", source.number, detail=f"{shown(theirs)} in {unit}: {_times(factor, offset)}")
    for period in SIZES["time"].keys() - {figure.per} if figure.per else ():
        for factor in _factors(figure.per, period):
            wanted = [(low / factor, high / factor) for low, high in ranges]
            for source, theirs in search(wanted):
                if theirs.per == period and agree(figure.units, theirs.units) and _has_value(theirs, wanted):
                    return Proof("computed", source.number, detail=f"{shown(theirs)} {_times(factor, 0)}")
    return None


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


def _has_value(figure: Figure, ranges: list[Range]) -> bool:
    return any(
        within(float(value), [(low * (1 - 1e-12), high * (1 + 1e-12)) for low, high in ranges])
        for value in figure.readings
    )


def _times(factor: float, offset: float) -> str:
    return (f"× {factor:.6g}" if factor >= 1 or offset else f"/ {1 / factor:.6g}") + (
        f" {offset:+.4g}" if offset else ""
    )
