"""Dates that follow from others: so many days after one, the end of a month, or a day named from today."""

import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

import numpy as np

from deskhand.checks.figures.proof import shown
from deskhand.text.figures import Figure
from deskhand.text.figures.dates import Date

TOGETHER = 60
"""Characters between a year and a length of time that belong together."""

_DAYS, _MONTHS = {"day": 1, "week": 7}, {"month": 1, "quarter": 3, "year": 12}
_FROM_TODAY = re.compile(
    r"""\b(?:today|tonight|tomorrow|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:this|next|last)
          \ (?:week|month|quarter|year)
      | hôm\ (?:nay|qua)|ngày\ mai|thứ\ (?:hai|ba|tư|năm|sáu|bảy)|chủ\ nhật|(?:tuần|tháng|quý|năm)\ (?:này|nay|sau
          |tới|trước|ngoái))\b
      | [今明昨后去][天日年] | (?:周|星期)[一二三四五六日天] | [本上下这]个?(?:周|月|季度)""",
    re.VERBOSE | re.IGNORECASE,
)


def stepped(figure: Figure, known: Sequence[Figure], today: date, words: str) -> str:
    """How the figure's date follows from known ones, or "". `words` are the question and the figure's sentence."""
    if figure.kind == "year" and not figure.date:
        return _year(figure, known, today, words)
    if not figure.date:
        return ""
    if figure.date.options[0][1] and _is(figure.date, today):
        return "today"
    return next((how for day, how in _reachable(known, today, words) if _is(figure.date, day)), "")


def steps_in(figures: Sequence[Figure], for_a_year: bool) -> list[Figure]:
    """Of a source's figures, those that a date may follow from.

    Any of a passage's years, plus any of its lengths of time, would reach most years. So they must stand together.
    """
    steps = list(filter(_is_a_step, figures))
    years, spans = [one for one in steps if one.kind == "year"], [one for one in steps if "year" in one.units]
    if not for_a_year or len(years) <= 1:
        return steps
    together = [(year, span) for year in years for span in spans if abs(year.start - span.start) <= TOGETHER]
    return [one for pair in together for one in pair]


def _is_a_step(figure: Figure) -> bool:
    """A date to start from, or a length of time."""
    return bool(figure.date or figure.kind == "year" or figure.units & {*_DAYS, *_MONTHS})


def _year(figure: Figure, known: Sequence[Figure], today: date, words: str) -> str:
    years = [int(one.value) for one in known if one.kind == "year"]
    if abs(figure.value - today.year) <= bool(_FROM_TODAY.search(words)):
        return f"today is {today}"
    for year in years or [today.year]:
        for span in (
            one for one in known if "year" in one.units and one.value > 1 and abs(figure.value - year) == one.value
        ):
            return f"{year} {'+' if figure.value > year else '-'} {shown(span)}"
    return ""


def _reachable(known: Sequence[Figure], today: date, words: str) -> Iterator[tuple[date, str]]:
    if _FROM_TODAY.search(words):
        yield from ((today + timedelta(days), f"{today} {days:+} days") for days in range(-13, 14))
        for months in (-12, -3, -1, 0, 1, 3, 12):
            yield from ((day, f"{today} {months:+} months") for day in _month_ends(_add_months(today, months)))
    for start in dict.fromkeys([*(day for one in known if one.date for day in _days(one.date, today)), today]):
        ends = _month_ends(start)[start.day > 1 :]  # "March" begins on the 1st, and "7 March" does not.
        yield from ((day, f"the month of {start}") for day in ends if start != today)
        for span in known:
            for end, sign in _steps(start, span):  # A period's last day is the day before the next one's first.
                yield from ((end + timedelta(days), f"{start} {sign} {shown(span)}") for days in (0, -1, 1))
    for quarter in (one for one in known if one.kind == "name" and one.noun == "q" and 1 <= one.value <= 4):
        for year in {today.year, *(int(one.value) for one in known if one.kind == "year" and one.value > 1000)}:
            firsts = (date(year, int(quarter.value) * 3 - back, 1) for back in range(3))
            yield from ((day, f"Q{quarter.text}") for first in firsts for day in _month_ends(first))


def _steps(start: date, span: Figure) -> Iterator[tuple[date, str]]:
    if span.kind != "amount" or not span.value.is_integer() or not 0 < span.value < 1000:
        return
    for sign, count in (("+", int(span.value)), ("-", -int(span.value))):
        with suppress(ValueError, OverflowError):
            yield from ((start + timedelta(count * _DAYS[unit]), sign) for unit in _DAYS.keys() & span.units)
            yield from ((_add_months(start, count * _MONTHS[unit]), sign) for unit in _MONTHS.keys() & span.units)
            if "day" in span.units and re.search("business|working|工作日", span.text):
                yield date.fromisoformat(str(np.busday_offset(start, count, roll="backward"))), sign


def _days(written: Date, today: date) -> Iterator[date]:
    for month, day in written.options:
        with suppress(ValueError):
            yield date(written.year or today.year, month, day or 1)


def _add_months(start: date, months: int) -> date:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))


def _month_ends(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def _is(written: Date, day: date) -> bool:
    return written.year in (None, day.year) and any(
        option in ((day.month, day.day), (day.month, None)) for option in written.options
    )
