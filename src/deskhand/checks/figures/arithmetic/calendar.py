"""Work out dates that follow from others: some days after a date, an anniversary, or the end of a month."""

import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise, product

import numpy as np

from deskhand.checks.figures.sources import FigureSource
from deskhand.core.text.figures import Figure, shown
from deskhand.core.text.figures.dates import Date

_DAYS, _MONTHS = {"day": 1, "week": 7}, {"month": 1, "quarter": 3, "year": 12}
_FLAGS = re.VERBOSE | re.IGNORECASE
_LENGTH_THEN_DATE = re.compile(
    r"""\ *(?:làm\ việc\ )? (?: (?P<back>before|prior\ to|ahead\ of|trước) | after|from|following|sau|(?:kể|tính)\ từ )
        (?:\ +[^\W\d]+){0,5}\ *""",
    _FLAGS,
)
_DATE_THEN_LENGTH = re.compile(
    r"""\ *(?: (?P<back>[-−]|minus|less|trừ(?:\ đi)?|减去?|之?前的?|往前推?)
          | \+|plus|cộng(?:\ thêm)?|加上?|起算?|之?后的?|往后推? )\ *""",
    _FLAGS,
)
_EQUALS = re.compile(
    r"""[\ ,，)]* (?:which\ )? (?:is|was|=|→|gives|falls\ on|w(?:ould|ill)\ be|(?:tức\ |sẽ\ )?là|即|就?是|为)
        \ *(?:ngày\ *)?""",
    _FLAGS,
)
_ANNIVERSARY = re.compile(r" anniversary\b| ?个?周年", re.IGNORECASE)
_EVERY_YEAR = re.compile(
    r"anniversar|\brenew|(?:each|every) year|(?:hằng|hàng|mỗi) năm|gia hạn|周年|每年|续[约期]", re.I
)
_FROM_TODAY = re.compile(
    r"""\b(?:today|tonight|tomorrow|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:this|next|last)
          \ (?:week|month|quarter|year)
      | hôm\ (?:nay|qua)|ngày\ mai|thứ\ (?:hai|ba|tư|năm|sáu|bảy)|chủ\ nhật|(?:tuần|tháng|quý|năm)\ (?:này|nay|sau
          |tới|trước|ngoái))\b
      | [今明昨后去][天日年] | (?:周|星期)[一二三四五六日天] | [本上下这]个?(?:周|月|季度)""",
    _FLAGS,
)


@dataclass(frozen=True)
class DateStep:
    """A date plus or minus a length of time, such as "45 days before 1 March"."""

    start: Figure
    length: Figure
    sign: int
    result: Figure | None = None
    """The date that the text gives as the result, if it gives one."""
    this_year: int = 2001
    """The year to assume for a date that is written without one."""

    @property
    def operands(self) -> list[Figure]:
        return [self.start, self.length]

    def __str__(self) -> str:
        length = f"{self.length.value:g} years" if self.length.kind == "rank" else shown(self.length)
        return f"{shown(self.start)} {'+' if self.sign > 0 else '-'} {length}"

    def ends(self) -> Iterator[date]:
        """Yield each date that the step may lead to. There are several if its start or its unit is ambiguous."""
        count = self.sign * int(self.length.value)
        for start in _days(self.start, self.this_year):
            with suppress(ValueError, OverflowError):
                if is_in_working_days(self.length):
                    yield date.fromisoformat(str(np.busday_offset(start, count, roll="backward")))
                else:
                    yield from (start + timedelta(count * _DAYS[unit]) for unit in _DAYS.keys() & self.length.units)
                yield from (_add_months(start, count * _MONTHS[unit]) for unit in _MONTHS.keys() & self.length.units)

    def gives(self, figure: Figure, slack: int = 0) -> bool:
        """Return whether the step leads to this date, give or take `slack` days.

        A slack of 1 allows for a year from 1 March that is said to end on 28 February.
        """
        near = (
            end + timedelta(days) for end in self.ends() if 1 < end.year < 9999 for days in range(-slack, slack + 1)
        )
        return bool(figure.dates) and any(_is(figure, day) for day in near)


def is_in_working_days(length: Figure) -> bool:
    return bool(re.search("business|working|工作日", length.text))


def is_a_length(figure: Figure) -> bool:
    return bool(figure.units & {*_DAYS, *_MONTHS}) and figure.value.is_integer() and 0 < figure.value < 1000


def date_steps_in(text: str, figures: Sequence[Figure], this_year: int = 2001) -> Iterator[DateStep]:
    """Yield the date steps that a text states: "45 days before 1 March", "1 March + 45 days", "sixth anniversary"."""
    last_date = None
    for at, (one, other) in enumerate(pairwise(figures)):
        between, step, last = text[one.end : other.start], None, at + 1
        if is_a_length(one) and other.dates and (found := _LENGTH_THEN_DATE.fullmatch(between)):
            length = replace(one, text=f"{one.value:g} working days") if "làm việc" in between else one
            step = DateStep(other, length, -1 if found["back"] else 1)
        elif one.dates and is_a_length(other) and (found := _DATE_THEN_LENGTH.fullmatch(between)):
            step = DateStep(one, other, -1 if found["back"] else 1)
        elif last_date and one.kind == "rank" and _ANNIVERSARY.match(between):
            step, last = DateStep(last_date, replace(one, units=frozenset({"year"})), 1), at
        last_date = one if one.dates else last_date
        if step:
            yield replace(step, result=_result(text, figures, at, last), this_year=this_year)


def _result(text: str, figures: Sequence[Figure], first: int, last: int) -> Figure | None:
    """Return the date that the text equates with the step from figure `first` to `last`. It may come on either side."""
    for date_at, left in ((last + 1, last), (first - 1, first - 1)):
        if 0 <= date_at < len(figures) and figures[date_at].dates:
            between = _ANNIVERSARY.sub("", text[figures[left].end : figures[left + 1].start])
            if _EQUALS.fullmatch(between):
                return figures[date_at]
    return None


def fitting(figure: Figure, known: Sequence[Figure], sources: Sequence[FigureSource], today: date, words: str) -> str:
    """Describe an unstated step that leads from known figures to this date or year, or return "" if there is none.

    `words` are the question and the figure's sentence. A step starts from today only if they have a word such as
    "tomorrow", or if no other date is known.
    """
    from_today = bool(_FROM_TODAY.search(words))
    usable = [*known, *_only_ones(sources, figure)]
    lengths, dates = list(filter(is_a_length, usable)), [one for one in usable if one.dates]
    if figure.kind == "year":
        if abs(figure.value - today.year) <= from_today:
            return f"today's date, {today}"
        steps = product(
            _years(usable) or [today.year], (one for one in lengths if "year" in one.units and one.value > 1)
        )
        return next((f"{year} ± {shown(span)}" for year, span in steps if abs(figure.value - year) == span.value), "")
    if (figure.dates[0].day and _is(figure, today)) or (from_today and any(_is(figure, one) for one in _around(today))):
        return f"today's date, {today}"
    for start, length, sign in product(
        [*dates, as_figure(today)] if from_today or not dates else dates, lengths, (1, -1)
    ):
        if (step := DateStep(start, length, sign, this_year=today.year)).gives(figure, slack=1):
            return str(step)
    if any(_EVERY_YEAR.search(text) for text in (words, *(source.text for source in sources))):
        same_day = (one for one in dates if figure.dates[0].day and one.dates[0][1:] == figure.dates[0][1:])
        if first := next(same_day, None):
            return f"an anniversary of {shown(first)}"
    without_a_year = (one for source in sources for one in source.figures_if_few if one.dates and not all(one.dates[0]))
    for one, year in product((*known, *without_a_year), {*_years(known), today.year, today.year + 1}):
        if any(_is(figure, day) for day in _days_named_by(one, year)):
            return f"{shown(one)} in {year}"
    return ""


def _days_named_by(figure: Figure, year: int) -> Iterator[date]:
    """Yield the days that a date or a quarter may stand for in this year.

    "9 June" gives 9 June and 30 June. "June" gives its first and last days, and Q2 gives those of each of its months.
    """
    if figure.kind == "name" and figure.noun == "q" and 1 <= figure.value <= 4:
        yield from (end for back in range(3) for end in _month_ends(date(year, int(figure.value) * 3 - back, 1)))
    for one in figure.dates:
        with suppress(ValueError):
            first, last = _month_ends(date(one.year or year, one.month, 1))
            yield from (date(year, one.month, one.day), last) if one.day else (first, last)


def _years(figures: Sequence[Figure]) -> list[int]:
    years = [int(one.value) for one in figures if one.kind == "year" and one.value > 1000]
    return years + [year for one in figures for year, _, _ in one.dates if year]


def _only_ones(sources: Sequence[FigureSource], figure: Figure) -> list[Figure]:
    """Return the sources' date if they have only one, and their length of time if they have only one.

    With more, such as all of a contract's dates and notice periods, almost any date could be reached by chance.
    """
    figures = [one for source in sources for one in source.figures_if_few]
    starts = {(one.value, one.dates): one for one in figures if one.dates or one.kind == figure.kind == "year"}
    lengths = {(one.value, one.units): one for one in figures if is_a_length(one)}
    return [one for some in (starts, lengths) if len(some) == 1 for one in some.values()]


def as_figure(day: date) -> Figure:
    return Figure(str(day), 0, 0, Decimal(day.day), "date", str(day), dates=(Date(day.year, day.month, day.day),))


def _around(today: date) -> Iterator[date]:
    """Yield the days that words such as "next Friday" or "last quarter" may mean."""
    yield from (today + timedelta(days) for days in range(-13, 14))
    yield from (day for months in (-12, -3, -1, 0, 1, 3, 12) for day in _month_ends(_add_months(today, months)))


def _days(figure: Figure, this_year: int) -> Iterator[date]:
    for year, month, day in figure.dates:
        with suppress(ValueError):
            yield date(year or this_year, month, day or 1)


def _add_months(start: date, months: int) -> date:
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return date(year, month + 1, min(start.day, monthrange(year, month + 1)[1]))


def _month_ends(day: date) -> tuple[date, date]:
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def _is(figure: Figure, day: date) -> bool:
    return any(one.includes(Date(day.year, day.month, day.day)) for one in figure.dates)
