"""A number in a text, with all that the words around it say of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from deskhand.text.figures.dates import Date
from deskhand.text.figures.units import CURRENCIES, PERCENT

Kind = Literal["amount", "year", "date", "ordinal", "name"]
"""`date` is a day or a month. `name` is the digits in a name such as Q3, B12 or 401(k)."""
Sign = Literal["", "-", "+", "down", "up", "brackets"]
"""`down` and `up` come from words, as in "fell by 5%". Accounts put a negative amount in brackets."""
Range = tuple[float, float]

ROUGHLY = 0.1
"""However round a figure is, "about" stretches it by no more than this share."""


@dataclass(frozen=True, slots=True)
class Figure:
    text: str
    start: int
    end: int
    readings: tuple[Decimal, ...]
    """The likeliest first, without sign. 1.234 is a fraction in English, and over a thousand in Vietnamese."""
    kind: Kind = "amount"
    power: int = 0
    """Of its word of scale: 6 for "million". The readings include it."""
    units: frozenset[str] = frozenset()
    """Each that it may have: ¥ is yuan or yen. Empty if none is written."""
    per: str = ""
    """The period of a rate, as in "$5 a month"."""
    sign: Sign = ""
    rough: bool = False
    in_words: bool = False
    noun: str = ""
    """The word after it, if that is no unit. For a name, the letters before it, or # and the letters after it."""
    date: Date | None = None

    @property
    def value(self) -> float:
        return float(self.readings[0])

    @property
    def is_percent(self) -> bool:
        return PERCENT in self.units

    @property
    def is_price_or_rate(self) -> bool:
        return self.is_percent or bool(self.units & CURRENCIES)

    @property
    def values(self) -> set[Decimal]:
        """Its readings, and for a percentage the same as fractions."""
        return {*self.readings, *(reading.scaleb(-2) for reading in self.readings if self.is_percent)}

    def ranges(self, *, computed: bool = False) -> list[Range]:
        """The values that round to each reading. A figure of one digit is exact, unless it is rough or computed."""
        return [self._range(reading, computed) for reading in self.readings]

    def among(self, values: Iterable[Decimal]) -> bool:
        """By value alone, whatever its unit."""
        ranges = self.ranges()
        ranges += [(low / 100, high / 100) for low, high in ranges if self.is_percent]
        return any(low <= float(value) <= high for value in values for low, high in ranges)

    def _range(self, reading: Decimal, computed: bool) -> Range:
        value, (_, digits, exponent) = float(reading), reading.as_tuple()
        margin = 0.0
        if self.kind == "amount" and (len(digits) > 1 or computed):
            margin = 10.0 ** int(exponent) / 2
            margin = margin if len(digits) > 1 else min(margin, value * ROUGHLY)
        if self.kind == "amount" and self.rough:
            margin = max(margin, min(10.0 ** int(reading.normalize().as_tuple().exponent) / 2, value * ROUGHLY))
        margin += value * 1e-15  # Floats are not exact.
        return value - margin, value + margin
