"""Define `Figure`: a number or a date in a text, with the unit, scale and sign that the words around it give."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from deskhand.core.text.figures.dates import Date
from deskhand.core.text.figures.units import CURRENCIES, PERCENT

FigureKind = Literal["amount", "percentage", "ratio", "count", "number", "date", "year", "time", "rank", "name"]
"""The kinds of figure.

An `amount` is money or a measure. A `number` is bare: nothing says which of the first four kinds it is. A `name` is a
word with digits in it, such as Q3, B12 or Chapter 1.
"""
Sign = Literal["", "-", "+", "down", "up", "brackets"]
"""A figure's sign. `down` and `up` come from words, as in "fell by 5%". Accounts put negative amounts in `brackets`."""
Range = tuple[float, float]
"""The lowest and highest of some values."""

QUANTITIES: frozenset[FigureKind] = frozenset({"amount", "percentage", "ratio", "count", "number"})
ROUGHLY = 0.1
"""The largest share of its value by which a figure after "about" may be out: "about 100" covers 90 to 110."""


@dataclass(frozen=True, slots=True)
class Figure:
    """A number or a date, with its position in the text that it was read from."""

    text: str
    start: int
    end: int
    exact: Decimal
    """The value, without its sign. For a date this is the day, or else the month; for a time it is the hours."""
    kind: FigureKind = "number"
    digits: str = ""
    """The digits as they are written. This is empty for a figure that is spelled out."""
    other: Decimal | None = None
    """A second, less likely value, if the text is ambiguous: 1.234 may mean 1234, and 5m may mean five million."""
    power: int = 0
    """The power of ten of the scale word, such as 6 for "million". `exact` already includes it."""
    units: frozenset[str] = frozenset()
    """The units that the figure may have: ¥ is yuan or yen. This is empty if no unit is written."""
    per: str = ""
    """The period of a rate, such as "month" for "$5 a month"."""
    sign: Sign = ""
    rough: bool = False
    """Whether a word such as "about" marks the figure as approximate."""
    noun: str = ""
    """The next word, unless that is a unit. For a name it is the letters: "b" for B12, and "#w" for 65W."""
    dates: tuple[Date, ...] = ()
    """The dates that the figure may mean. There are two for 3/4/2025 if the order of day and month is unknown."""

    @property
    def value(self) -> float:
        return float(self.exact)

    @property
    def in_words(self) -> bool:
        return not self.digits

    @property
    def is_quantity(self) -> bool:
        return self.kind in QUANTITIES

    @property
    def is_percent(self) -> bool:
        return self.kind == "percentage"

    @property
    def is_money(self) -> bool:
        return bool(self.units & CURRENCIES)

    @property
    def precision(self) -> int:
        """The number of significant digits, not counting zeros at the end."""
        return len(self.exact.normalize().as_tuple().digits)

    @property
    def values(self) -> set[Decimal]:
        """Every value that the figure can be quoted for: 5% also gives 0.05, and a date gives each of its parts."""
        readings = {self.exact} if self.other is None else {self.exact, self.other}
        parts = {Decimal(part) for date in self.dates for part in date if part}
        return readings | parts | {reading.scaleb(-2) for reading in readings if self.is_percent}

    def range(self, *, rounded: bool = False) -> Range:
        """Return the range of values that round to this figure, such as 1.15 to 1.25 for 1.2.

        A figure of one digit is taken as exact, unless it is `rough` or the caller knows it to be `rounded`.
        """
        value, (_, digits, exponent), margin = self.value, self.exact.as_tuple(), 0.0
        if self.is_quantity and (len(digits) > 1 or rounded):
            margin = 10.0 ** int(exponent) / 2
        if self.is_quantity and self.rough:
            margin = max(margin, min(10.0 ** int(self.exact.normalize().as_tuple().exponent) / 2, value * ROUGHLY))
        margin += value * 1e-15  # Floats are not exact.
        return value - margin, value + margin

    def among(self, values: Iterable[Decimal]) -> bool:
        """Return whether one of these values rounds to this figure, whatever its kind and unit.

        A date needs all of its parts to be among the values.
        """
        known = set(values)
        if self.dates:
            return self.values <= known
        low, high = self.range()
        sizes = (1, 100) if self.is_percent else (1,)
        return self.other in known or any(low <= float(value) * size <= high for value in known for size in sizes)


def kind_with(units: frozenset[str], *, counted: bool = False) -> FigureKind:
    """Return the kind of a quantity with these units. `counted` says that a plural noun follows, as in "5 rooms"."""
    return "percentage" if PERCENT in units else "amount" if units else "count" if counted else "number"
