"""Dates, as English, Vietnamese and Chinese write them."""

import re
from typing import NamedTuple

_NAMES = "january february march april may june july august september october november december"
MONTHS = {name: number for number, full in enumerate(_NAMES.split(), 1) for name in (full, full[:3])} | {"sept": 9}
MONTH = "month of the year"
"""The unit of the 3 in "tháng 3", and of "March"."""

MONTH_NAME = (
    rf"\b(?:{'|'.join(sorted((form for name in MONTHS for form in (name.title(), name.upper())), reverse=True))})\b"
)
_END = r"(?![0-9]|[.,][0-9]|\ ?(?:%|(?:triệu|tỷ|nghìn|lần|ngày|million|billion|percent|days)\b))"
_DAY, _MONTH = rf"(?P<day>3[01]|[12][0-9]|0?[1-9]){_END}", rf"(?P<month>1[0-2]|0?[1-9]){_END}"
_YEAR, _NAME, _START = r"(?P<year>[12][0-9]{3})(?![0-9])", rf"(?P<month>{MONTH_NAME})\.?", r"(?<![0-9])(?<![0-9][.,])"
_FORMS = [
    re.compile(form)
    for form in (
        rf"{_START}{_YEAR}[-/.](?P<month>1[0-2]|0?[1-9])[-/.]{_DAY}",
        rf"{_START}(?P<day>[0-3]?[0-9])(?P<either>[-/.])(?P<month>[0-3]?[0-9])(?P=either){_YEAR}",
        rf"{_START}{_DAY}(?:st|nd|rd|th)?(?: of)?[ -]{_NAME}(?:,?[ -]{_YEAR})?",
        rf"{_NAME}\s{{1,3}}{_DAY}(?:st|nd|rd|th)?(?:,?\s{{1,3}}{_YEAR})?",
        rf"{_NAME},? (?:of )?{_YEAR}",
        rf"(?:{_START}{_DAY} )?(?<!mỗi )(?<!hàng )[Tt]háng {_MONTH}(?:(?:,? năm |, |/){_YEAR})?",
        rf"[Nn]gày {_DAY}/{_MONTH}",
        rf"(?:{_YEAR} ?年 ?)?{_START}{_MONTH} ?月(?: ?{_DAY} ?[日号號])?",
    )
]
_HINT = re.compile(r"[0-9][-/.][0-9]|háng|月|Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec|[A-Z]{3}")
_LONGEST = 28


class Date(NamedTuple):
    year: int | None
    options: tuple[tuple[int, int | None], ...]
    """Each (month, day) that it may mean. 3/4/2025 has two."""


def part_at(text: str, start: int) -> tuple[str, Date] | None:
    """If a date has its "day", "month" or "year" here, which it is, and the date."""
    window = max(0, start - _LONGEST), start + _LONGEST
    if _HINT.search(text, *window):
        for found in (found for form in _FORMS for found in form.finditer(text, *window)):
            for part in ("day", "month", "year"):
                if found.groupdict().get(part) and found.start(part) == start and (date := _date(found)).options:
                    return "either" if found.groupdict().get("either") and part != "year" else part, date
    return None


def units_of(part: str, value: int, date: Date) -> frozenset[str]:
    """A day's unit names its month, so that 9 March is not 9 June, and not 9 days."""
    days = {f"day of month {month}" for month, day in date.options if day == value and part != "month"}
    return frozenset(days | {MONTH for month, _ in date.options if month == value and part != "day"})


def _date(found: re.Match[str]) -> Date:
    parts = found.groupdict()
    month = MONTHS.get(parts["month"].lower()) or int(parts["month"])
    day, year = (int(parts[part]) if parts.get(part) else None for part in ("day", "year"))
    options = [(month, day), *([(day, month)] if day and parts.get("either") else [])]
    return Date(year, tuple(option for option in options if 1 <= option[0] <= 12 and option[1] != 0))
