"""Read figures that are written in digits."""

import re
from collections.abc import Iterator
from decimal import Decimal

from deskhand.core.text.figures import names
from deskhand.core.text.figures.context import SCALE, Context, context_of, power_of
from deskhand.core.text.figures.dates import WrittenDate, date_at
from deskhand.core.text.figures.figure import Figure, kind_with
from deskhand.core.text.figures.notation import Notation, readings_of
from deskhand.core.text.figures.units import PERCENT

DIGITS = re.compile(r"[0-9]{1,30}(?:[.,\u202f][0-9]{1,30}){0,9}")
SPACED = re.compile(r"[1-9](?<![0-9.,][1-9])[0-9]{0,2}(?: [0-9]{3}){1,6}(?![0-9])")
"""Matches a number such as 2 000, which is one number in a sentence but may be two in a table."""

_SMALLER = re.compile(rf"\ ?(?P<digits>[0-9]{{1,4}})\ ?(?P<scale>{SCALE})", re.VERBOSE | re.IGNORECASE)
_MAY_BE_A_DATE = re.compile(r"[0-9]{1,2}|[0-9]{4}|[0-9]{1,2},[0-9]{4}|[0-9]{1,4}\.[0-9]{1,2}\.[0-9]{1,4}")
_WITHOUT_CENTS = frozenset({"VND", "JPY", "KRW"})
_RATIO_BEFORE = re.compile(
    r"""(?: \b(?:ratio|turnover|coverage|multiple|hệ\ số|tỷ\ số|vòng\ quay)\b | 比率|比值|周转率|倍数 )
        [^,;=，；\n]{0,50}? (?: \b(?:is|was|of|at|là|đạt|bằng) | [:=≈为是] ) [\ a-zà-ỹ约]{0,16} \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_TIMES = re.compile(r"(?:x\b|×(?! ?[0-9(])| ?倍)| (?P<word>times|lần)\b")


def figures_at(text: str, digits: re.Match[str], notation: Notation) -> Iterator[Figure]:
    """Yield the figure that these digits belong to. A list such as 1,2,3 yields several."""
    start, end = digits.span()
    if _MAY_BE_A_DATE.fullmatch(digits[0]) and (written := date_at(text, start, notation.day_first)):
        yield date_figure(text, written)
        return
    if re.fullmatch("[0-9][:h][0-5][0-9]", text[max(0, start - 2) : end]) and len(digits[0]) == 2:
        if names.time_at(text, start - 2 - text[max(0, start - 3) : start - 2].isdigit()):
            return  # These digits are the minutes of a time, which is read from its hours.
    elif len(digits[0]) <= 5 and (time := names.time_at(text, start)):
        yield time
        return
    if re.fullmatch(r"(?:[^\w.)\]%]|^)\.", text[max(0, start - 2) : start]) and digits[0].isdigit():
        start -= 1
    if readings := readings_of(text[start:end], notation.point):
        yield _figure(text, start, end, readings, notation)
    elif "," not in digits[0]:  # Version 3.11.7
        yield Figure(digits[0], start, end, Decimal(re.sub("[^0-9]", "", digits[0])), "name", digits[0])
    else:
        for part in re.compile("[0-9]+").finditer(text, start, end):
            yield _figure(text, *part.span(), [Decimal(part[0])], notation)


def date_figure(text: str, written: WrittenDate) -> Figure:
    start, end, dates = written
    digits = re.sub("[^0-9]", "", text[start:end])
    return Figure(text[start:end], start, end, Decimal(dates[0].day or dates[0].month), "date", digits, dates=dates)


def _figure(text: str, start: int, end: int, readings: list[Decimal], notation: Notation) -> Figure:
    digits, around = text[start:end], context_of(text, start, end)
    value, *others = (reading.scaleb(around.power) for reading in _meant(digits, readings, around, notation))
    other = value.scaleb(around.other_power) if around.other_power else next(iter(others), None)
    if around.power and (smaller := _SMALLER.match(text, around.end)) and power_of(smaller["scale"]) < around.power:
        rest = context_of(text, *smaller.span("digits"))  # 1亿2000万, 2 tỷ 500 triệu
        value, other = value + Decimal(smaller["digits"]).scaleb(rest.power), None
        around = around._replace(end=rest.end, units=around.units or rest.units, per=rest.per)
    is_ratio = not (around.units or around.power) and _is_ratio(text, start, end, value)
    figure = Figure(
        text[around.start : around.end],
        around.start,
        around.end,
        value,
        "ratio" if is_ratio else kind_with(around.units, counted=around.counted),
        digits,
        other,
        around.power,
        around.units,
        around.per,
        around.sign,
        around.rough,
        around.noun,
    )
    return names.reclassified(figure, text, start, end)


def _meant(digits: str, readings: list[Decimal], around: Context, notation: Notation) -> list[Decimal]:
    """Return the reading that the writer meant, or both readings if neither the notation nor the unit settles it."""
    if len(readings) == 1:
        return readings
    if around.units and around.units <= _WITHOUT_CENTS and not around.power:
        return [max(readings)]
    if notation.certain:
        return readings[:1]
    if PERCENT in around.units:
        return [min(readings)]
    return [max(readings)] if digits.endswith("000") else readings


def _is_ratio(text: str, start: int, end: int, value: Decimal) -> bool:
    """Return whether the number is a ratio, as in 2.5x or "the ratio was 2.5".

    "5 times" is a count, and the 9.5 of "the ratio is 9.5 / 2" is only an operand.
    """
    is_whole = text[start:end].isdigit()
    if times := _TIMES.match(text, end):
        return not (times["word"] and is_whole)
    if is_whole or value >= 100 or re.match(r"\)? ?[-+×*/÷]", text[end : end + 3]):
        return False
    return bool(_RATIO_BEFORE.search(text, max(0, start - 80), start))
