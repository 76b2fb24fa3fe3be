"""Decide which of a table's cells are numbers. A cell that is a code, or that could mean two numbers, stays text."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from ipaddress import IPv4Address

from deskhand.core.text.figures.context import SCALE, power_of
from deskhand.core.text.figures.notation import Notation, readings_of
from deskhand.core.text.figures.prose import plain
from deskhand.core.text.figures.units import CURRENCIES, PERCENT, UNITS, any_of

MOST_DIGITS = 15
"""A spreadsheet keeps this many digits of a number, and turns the rest into zeros."""
_LONGEST = 60

_MARKERS = re.compile(r"(?: ?\[[0-9]{1,3}\])+$")
_SIGNS = any_of(
    name for name, units in UNITS.items() if units <= CURRENCIES and (name.upper() in units or not name.isalpha())
)
_WRITTEN = re.compile(
    rf"""(?P<sign>[-−+(])? (?P<before>(?:{_SIGNS})\ ?)? (?P<inner>[-−(])?
         (?P<digits> [0-9]{{1,3}}(?:[\ \u202f][0-9]{{3}})+(?:[.,][0-9]+)? | [0-9]+(?:[.,][0-9]+)* ) (?P<early>\))?
         (?P<scale>(?:\ ?{SCALE}){{0,2}}) (?P<after>\ ?[个個]?(?P<unit>{any_of(UNITS)}))? (?P<late>\))?""",
    re.VERBOSE | re.IGNORECASE,
)
_NOT_A_QUANTITY = re.compile(r"[0-9]+(?:[A-Za-z]|[月日])|(?:19|20)[0-9]{2} ?年")
"""Matches what only looks like a number with its unit: the names 5G and 5m, or a month, a day or a year in Chinese."""
_FROM_SQL = re.compile(r"-?[0-9]+(?:\.[0-9]*[1-9])?")
"""Matches a number as a query's result writes it, which is never with a zero at the end of its decimals."""
_CODE = re.compile(rf"0[0-9]+|\+[0-9]{{7,}}|[0-9]{{{MOST_DIGITS + 1},}}")
_LONG_DIGITS = re.compile(r"\+?[0-9 ]{7,}")
_CODE_HEADING = re.compile(
    r"""(?: \b(?:(?:tele|cell)?phone|tel|mobile|fax|id|code|sku|ean|upc|isbn|imei|barcode|number|no|account)s?
          | 电话|電話|手机|手機|号|號|码|碼 ) $
      | ^(?:mã|sđt|sdt|mst|cccd|cmnd|(?:số\ |so\ )?(?:điện\ thoại|dien\ thoai)|số\ (?:tài\ khoản|thẻ|hợp\ đồng))\b""",
    re.VERBOSE,
)
_WITHOUT_CENTS = {"VND", "JPY", "KRW"}


@dataclass(frozen=True, slots=True)
class NumberCell:
    """A cell's number, with how it was written, so that a spreadsheet can show it in the same way."""

    value: Decimal
    """The number with its sign and scale. For 12% it is 12."""
    before: str = ""
    after: str = ""
    """The currency or unit on each side of the digits, with any space between."""
    units: frozenset[str] = frozenset()
    is_grouped: bool = False
    in_brackets: bool = False
    markers: str = ""
    """The citation markers that followed the number."""

    @property
    def is_percent(self) -> bool:
        return self.after.strip() == "%"

    @property
    def is_measure(self) -> bool:
        """Whether the unit is one such as days or kilograms, and not a currency or a percentage."""
        return bool(self.units - CURRENCIES - {PERCENT})

    @property
    def decimals(self) -> int:
        return max(0, -int(self.value.as_tuple().exponent))


TypedCell = str | NumberCell
Settle = Callable[[int, str], Decimal | None]
"""Takes a row's index and digits with two readings, such as 1.250. It returns the right one, or None if unsure."""


def typed_column(heading: str, texts: Sequence[str], settle: Settle, *, from_sql: bool = False) -> list[TypedCell]:
    """Return a column's cells, with a number in place of each text that surely is one."""
    bare = [_MARKERS.sub("", plain(text)).strip() if len(text) <= _LONGEST else "" for text in texts]
    if _holds_codes(heading, bare):
        return list(texts)
    if from_sql and all(_FROM_SQL.fullmatch(text) for text in bare if _WRITTEN.fullmatch(text)):
        return [NumberCell(Decimal(text)) if _FROM_SQL.fullmatch(text) and _fits(text) else text for text in texts]
    numbers = [_number(text, partial(settle, at)) for at, text in enumerate(bare)]
    if len({number.units for number in numbers if number and number.is_measure}) > 1:
        numbers = [None if number and number.is_measure else number for number in numbers]  # 3 months exceed 60 days.
    return [_cited(number, text) if number else text for number, text in zip(numbers, texts, strict=True)]


def settled(digits: str, notation: Notation, known: Callable[[], Collection[Decimal]] = tuple) -> Decimal | None:
    """Return what ambiguous digits mean, if their text's notation is certain, or if only one reading is `known`."""
    readings = readings_of(digits, notation.point)
    meant = readings[:1] if notation.certain else [reading for reading in readings if reading in known()]
    return meant[0] if len(meant) == 1 else None


def _holds_codes(heading: str, texts: Sequence[str]) -> bool:
    """Return whether a column holds codes. One such as 007 shows that its neighbours, such as 120, are codes too."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", heading).strip().lower()
    is_named_so = bool(_CODE_HEADING.search(words))
    return any(_CODE.fullmatch(text) or (is_named_so and _LONG_DIGITS.fullmatch(text)) for text in texts)


def _number(text: str, settle: Callable[[str], Decimal | None]) -> NumberCell | None:
    found = _WRITTEN.fullmatch(text)
    if not found or _NOT_A_QUANTITY.fullmatch(text) or _is_address(text):
        return None
    signs = "".join(filter(None, found.group("sign", "inner", "early", "late")))
    digits, before, after = found["digits"].replace(" ", "\u202f"), found["before"] or "", found["after"] or ""
    if signs not in ("", "+", "-", "−", "()") or re.match("0[0-9\u202f]", digits):
        return None
    units, power = UNITS.get((before.strip() or found["unit"] or "").lower(), frozenset()), power_of(found["scale"])
    readings = readings_of(digits)
    if units and units <= _WITHOUT_CENTS and not power:
        readings = sorted(readings)[-1:]
    value = settle(digits) if len(readings) > 1 else next(iter(readings), None)
    if value is None or not _fits(f"{value:f}"):
        return None
    is_grouped = bool(power) or (value >= 1000 and not digits.startswith(str(int(value))))
    value = value.scaleb(power) if signs in ("", "+") else -value.scaleb(power)
    return NumberCell(value, before, after, units, is_grouped, in_brackets=signs == "()")


def _fits(digits: str) -> bool:
    """Return whether a spreadsheet can hold the number. It may round a long fraction, but never the cents."""
    whole, _, fraction = digits.lstrip("-").partition(".")
    return len(whole) + len(fraction[:2]) <= MOST_DIGITS


def _is_address(text: str) -> bool:
    """Return whether the text is an IP address, which may look like a number that is grouped with dots."""
    with suppress(ValueError):
        return text.count(".") == 3 and bool(IPv4Address(text))
    return False


def _cited(number: NumberCell, text: str) -> NumberCell:
    return replace(number, markers=found[0].replace(" ", "")) if (found := _MARKERS.search(text.strip())) else number
