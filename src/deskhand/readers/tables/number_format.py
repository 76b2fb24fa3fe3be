"""Applies Excel's number formats, which add a currency, percent sign, unit or leading zeros, or mark a date."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache

BUILT_IN = {
    **{2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%"},
    **dict.fromkeys((5, 6, 42), "$#,##0"),
    **dict.fromkeys((7, 8, 44), "$#,##0.00"),
    **dict.fromkeys((37, 38, 41), "#,##0"),
    **dict.fromkeys((39, 40, 43), "#,##0.00"),
    **dict.fromkeys((*range(14, 23), *range(27, 37), *range(50, 59)), "yyyy-mm-dd"),
}
"""Excel's built-in formats, which a workbook refers to by number alone."""

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*!].|(?i:general)|.', re.DOTALL)
CURRENCY = re.compile(
    r"[A-Z]{0,2}[$¢£¥￥\u20a0-\u20bf฿]|[万亿]?[美欧日港]?[元円]|(?<![^\W\d])(?:đồng|đ|VNĐ|kr|zł|Kč|Rp|RM|RMB"
    r"|AED|AUD|BRL|CAD|CHF|CNY|CZK|DKK|EUR|GBP|HKD|IDR|INR|JPY|KRW|MXN|MYR|NOK|NZD|PHP|PLN|RUB|SAR|SEK|SGD|THB|TWD"
    r"|USD|VND|ZAR)(?![^\W\d])"
)
# Several currencies share a sign, and only the locale in a format such as [$$-C09] tells them apart.
_COUNTRIES = {"$-C09": "A", "$-1009": "CA", "$-1409": "NZ", "$-1004": "S", "$-4809": "S", "¥-411": "JP"}


@dataclass(frozen=True)
class NumberFormat:
    prefix: str = ""
    suffix: str = ""
    digits: str = ""
    """The placeholders and whatever stands between them, such as "#,##0.00" or "000-0000"."""
    power: int = 0
    """The number is shown multiplied by ten to this power: 2 for a percentage, -3 for thousands."""
    is_date: bool = False
    is_blank: bool = False
    """Whether the format hides the cell, as ";;;" does."""

    def show(self, number: float) -> str:
        """Return the number in this format. Typed digits are all kept; only a calculation's long tail is rounded."""
        if self.is_blank:
            return ""
        if self.is_date:
            return str(serial_date(number))
        if self == PLAIN:
            return str(number) if isinstance(number, int) else f"{number:.15g}"
        size = abs(Decimal(f"{number:.15g}")).scaleb(self.power)
        return f"{'-' * (number < 0)}{self.prefix}{self._figure(size)}{self.suffix}".strip()

    def _figure(self, size: Decimal) -> str:
        if re.search(r"[^0#?,.]", self.digits) and size == int(size):
            return _masked(self.digits, int(size))
        whole, _, fraction = self.digits.partition(".")
        places = len(f"{size.normalize():f}".partition(".")[2])
        if places > 6 and size >= Decimal("0.01"):
            places = max(len(fraction), 2)
        text = f"{size:{',' * (',' in whole)}.{max(places, fraction.count('0'))}f}"
        return "0" * (whole.count("0") - len(text.partition(".")[0])) + text


PLAIN = NumberFormat()


@lru_cache(1024)
def number_format(code: str) -> NumberFormat:
    """Parse a format code. Only its section for positive numbers is used, so a negative one always has a minus sign."""
    tokens = _TOKEN.findall(code)
    if tokens[:1] == [";"]:
        return NumberFormat(is_blank=set(tokens) == {";"})
    tokens = tokens[: [*tokens, ";"].index(";")]
    places = [at for at, token in enumerate(tokens) if token in ("0", "#", "?") or token.lower() == "general"]
    if not places:
        return NumberFormat(is_date=any(token.lower() in ("y", "m", "d") for token in tokens))
    first, last = places[0] - (tokens[: places[0]][-1:] == ["."]), places[-1] + 1
    prefix, digits, suffix = (
        "".join(map(_literal, part)) for part in (tokens[:first], tokens[first:last], tokens[last:])
    )
    thousands = len(suffix) - len(suffix := suffix.lstrip(","))
    is_odd = re.search(r"[Ee][+-]|/|\..*[^0#?]", digits) or any(
        token.startswith(("[<", "[>", "[=")) or token in ("\\.", "!.", '"."') for token in tokens
    )
    if is_odd:  # Conditions, fractions and exponents are not applied, so a unit such as "M" might be untrue.
        sign = "%" if "%" in tokens else currency_in(suffix).lstrip("万亿")
        return NumberFormat(currency_in(prefix), sign, power=2 * (sign == "%"))
    digits = "" if digits.lower() == "general" else digits
    return NumberFormat(prefix.lstrip(), suffix.rstrip(), digits, 2 * ("%" in tokens) - 3 * thousands)


def currency_in(text: str) -> str:
    """Return the currency sign or code in the text as it is written, or ""."""
    found = CURRENCY.search(text)
    return found[0] if found else ""


def serial_date(days: float, *, from_1904: bool = False) -> date | datetime | time | float:
    """Convert Excel's count of days to a date or a time. A count that is out of range is returned as it is."""
    if not 0 <= days < 2_900_000:
        return days
    moment = datetime(*((1904, 1, 1) if from_1904 else (1899, 12, 30))) + timedelta(seconds=round(days * 86400))
    if days < 1:
        return moment.time()
    return moment.date() if moment.time() == time() else moment


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return _COUNTRIES.get(token[2:-1].upper(), "") + token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in "[_*":  # These give a colour, a condition or padding.
        return ""
    return token[1:] if len(token) == 2 and token[0] in "\\!" else token.strip('"')


def _masked(mask: str, number: int) -> str:
    """Fill a mask such as 000-0000 from the right."""
    digits = list(str(number))
    shown = [(digits.pop() if digits else mark.strip("#?")) if mark in "0#?" else mark for mark in reversed(mask)]
    return "".join([*digits, *reversed(shown)]).strip(" ,")
