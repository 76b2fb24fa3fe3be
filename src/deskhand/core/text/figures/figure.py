"""A number or a date in a text, with all that the words around it say of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from deskhand.core.text.figures.dates import Date
from deskhand.core.text.figures.units import CURRENCIES, PERCENT

Kind = Literal["amount", "percentage", "ratio", "count", "number", "date", "year", "time", "rank", "name"]
"""An amount is money or a measure. A `number` is bare: nothing says which of the first four kinds it is.

A `name` is a word with digits in it, such as Q3, B12 or Chapter 1.
"""
Sign = Literal["", "-", "+", "down", "up", "brackets"]
"""`down` and `up` come from words, as in "fell by 5%". Accounts put a negative amount in brackets."""
Range = tuple[float, float]

QUANTITIES: frozenset[Kind] = frozenset({"amount", "percentage", "ratio", "count", "number"})
ROUGHLY = 0.1
"""However round a figure is, "about" stretches it by no more than this share."""


@dataclass(frozen=True, slots=True)
class Figure:
    text: str
    start: int
    end: int
    exact: Decimal
    """Its value, without sign. For a date this is its day, or its month if it has no day; for a time, its hours."""
    kind: Kind = "number"
    digits: str = ""
    """The digits as they are written. It is empty for a figure that is spelled out."""
    other: Decimal | None = None
    """What else it may mean, where its text does not settle that: 1.234 may be over a thousand, and 5m a million."""
    power: int = 0
    """The power of ten of its word of scale: 6 for "million". The value includes it."""
    units: frozenset[str] = frozenset()
    """Each unit that it may have: ¥ is yuan or yen. It is empty if none is written."""
    per: str = ""
    """The period of a rate, as in "$5 a month"."""
    sign: Sign = ""
    rough: bool = False
    noun: str = ""
    """The word after it, if that is no unit. For a name, the letters before it, or # and the letters after it."""
    dates: tuple[Date, ...] = ()
    """The date that it means. There are two for 3/4/2025 in a text that does not show which comes first."""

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
        """How many significant digits it has, leaving out zeros at the end."""
        return len(self.exact.normalize().as_tuple().digits)

    @property
    def values(self) -> set[Decimal]:
        """All that it can be quoted for: a percentage is also a fraction, and a date has each of its parts."""
        readings = {self.exact} if self.other is None else {self.exact, self.other}
        parts = {Decimal(part) for date in self.dates for part in date if part}
        return readings | parts | {reading.scaleb(-2) for reading in readings if self.is_percent}

    def range(self, *, rounded: bool = False) -> Range:
        """The values that round to it. A figure of one digit is exact, unless it is rough or known to be `rounded`."""
        value, (_, digits, exponent), margin = self.value, self.exact.as_tuple(), 0.0
        if self.is_quantity and (len(digits) > 1 or rounded):
            margin = 10.0 ** int(exponent) / 2
        if self.is_quantity and self.rough:
            margin = max(margin, min(10.0 ** int(self.exact.normalize().as_tuple().exponent) / 2, value * ROUGHLY))
        margin += value * 1e-15  # Floats are not exact.
        return value - margin, value + margin

    def among(self, values: Iterable[Decimal]) -> bool:
        """Whether these values hold it, whatever its kind and unit."""
        known = set(values)
        if self.dates:
            return self.values <= known
        low, high = self.range()
        sizes = (1, 100) if self.is_percent else (1,)
        return self.other in known or any(low <= float(value) * size <= high for value in known for size in sizes)


def kind_with(units: frozenset[str], *, counted: bool = False) -> Kind:
    """The kind of a quantity that has these units. A `counted` one is followed by the things that it counts."""
    return "percentage" if PERCENT in units else "amount" if units else "count" if counted else "number"
