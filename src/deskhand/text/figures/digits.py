"""Figures that are written in digits."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from deskhand.text.figures import dates
from deskhand.text.figures.context import SCALE, context_of, power_of
from deskhand.text.figures.figure import Figure, Kind
from deskhand.text.figures.units import CLOCK, COUNT

DIGITS = re.compile(r"[0-9]{1,30}(?:[.,\u202f][0-9]{1,30}){0,9}")
SPACED = re.compile(r"[1-9](?<![0-9.,][1-9])[0-9]{0,2}(?: [0-9]{3}){1,6}(?![0-9])")
"""2 000 is one number in a sentence, but may be two in a table."""

_SMALLER = re.compile(rf"\ ?(?P<digits>[0-9]{{1,4}})\ ?(?P<scale>{SCALE})", re.VERBOSE | re.IGNORECASE)
_CENTURY = re.compile(r"(?:\b(?:FY|fy) ?'?|(?<![0-9])(?P<century>[12][0-9])[0-9]{2}[-–/])\Z")
_TIME = re.compile(r"(?:[:h][0-5][0-9](?![0-9])| ?[ap]\.?m\b)", re.IGNORECASE)
_AFTERNOON = re.compile(r"(?:[:h][0-5][0-9]|h)? {0,4}(?:p\.?m\b|(?:giờ )?(?:chiều|tối))", re.IGNORECASE)
_LETTERS_BEFORE = re.compile(r"(?:[A-Z][A-Za-z]{0,9}-?|[a-z]{1,10})\Z")
_LETTERS_AFTER = re.compile(r"\([a-z]\)|(?P<suffix>[A-Za-z]{1,10})|-[A-Z]\b")
_ORDINAL_BEFORE = re.compile(r"(?:#|\b(?:no\.|top|first|last|rank|ranked|ranks|thứ|hạng) |[第前] ?)\Z", re.IGNORECASE)


def figures_at(text: str, digits: re.Match[str], *, comma: bool) -> Iterator[Figure]:
    """One figure; or several for 25.12.2026 or 1,2,3. With `comma`, a comma is the likelier decimal mark."""
    start, end = digits.span()
    if re.fullmatch("[0-9][:h]00", text[max(0, start - 2) : end]):  # 9:00 is one figure.
        return
    if re.fullmatch(r"(?:[^\w.)\]%]|^)\.", text[max(0, start - 2) : start]) and digits[0].isdigit():
        start -= 1
    if readings := readings_of(text[start:end], comma=comma):
        yield _figure(text, start, end, readings)
    else:
        for part in re.compile("[0-9]+").finditer(text, start, end):
            yield _figure(text, *part.span(), [Decimal(part[0])])


def readings_of(digits: str, *, comma: bool = False) -> list[Decimal]:
    """Try each mark as the thousands separator, with the other as the decimal one."""
    if digits.isdigit():
        return [Decimal(digits)]
    found = []
    for group, point in (*((",", "."), (".", ","))[:: -1 if comma else 1], ("\u202f", "."), ("\u202f", ",")):
        grouped = rf"[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+"
        if re.fullmatch(rf"(?:{grouped}|[0-9]*)(?:[{point}][0-9]+)?", digits):
            found.append(Decimal(digits.replace(group, "").replace(point, ".")))
    found = list(dict.fromkeys(found))
    if len(found) == 2 and digits.endswith("0" if "," in digits else "00"):  # Nobody means 50 by 50.000.
        return [max(found), min(found)] if "." in digits and not comma and not digits.endswith("000") else [max(found)]
    return found


def _figure(text: str, start: int, end: int, plain: list[Decimal]) -> Figure:
    digits, around = text[start:end], context_of(text, start, end)
    whole = digits.isdigit()
    if whole and len(digits) in (1, 2, 4) and (part := dates.part_at(text, start)):
        units = frozenset() if part[0] == "year" else dates.units_of(part[0], int(digits), part[1])
        return Figure(digits, start, end, (plain[0],), "year" if part[0] == "year" else "date", 0, units, date=part[1])
    if "percent" in around.units and len(plain) == 2:
        plain = [min(plain)]
    readings, last = [value.scaleb(around.power) for value in plain], around.end
    readings += [value.scaleb(around.other_power) for value in plain if around.other_power]
    if around.power and (smaller := _SMALLER.match(text, last)) and power_of(smaller["scale"]) < around.power:
        rest = context_of(text, *smaller.span("digits"))  # 1亿2000万, 2 tỷ 500 triệu
        readings = [readings[0] + Decimal(smaller["digits"]).scaleb(rest.power)]
        around, last = around._replace(units=around.units or rest.units, per=rest.per), rest.end
    figure = Figure(
        text[around.start : last],
        around.start,
        last,
        tuple(readings),
        power=around.power,
        units=around.units,
        per=around.per,
        sign=around.sign,
        rough=around.rough,
        noun=around.noun,
    )
    return _of_its_kind(figure, text, start, end) if whole and not around.power else figure


def _of_its_kind(figure: Figure, text: str, start: int, end: int) -> Figure:
    """A whole number may be a year, a time of day, a rank or part of a name."""
    [value, *_], before = figure.readings, (max(0, start - 12), start)

    def plain(kind: Kind, *readings: Decimal, units: frozenset[str] = frozenset(), noun: str = "") -> Figure:
        return Figure(text[start:end], start, end, readings or (value,), kind, units=units, noun=noun)

    if end - start == 2 and (short := _CENTURY.search(text, *before)):
        return plain("year", int(short["century"] or 20) * 100 + value, value)
    yearly = figure.units <= {COUNT} or text.startswith(("年", " 年", " năm"), end)
    if end - start == 4 and 1000 < value < 2100 and yearly and figure.sign in ("", "brackets") and not figure.per:
        return plain("year")
    if re.match(r" ?年代" if end - start <= 2 else r"['’]?s\b", text[end : end + 3]):  # The 1990s, 90年代
        return plain("year")
    if value <= 24 and (CLOCK in figure.units or _TIME.match(text, end)):
        late = _AFTERNOON.match(text, end) or text.endswith(("下午", "晚上"), *before)
        other = (
            [value + 12] if late and value < 12 else [value - 12] if value > 12 and "hour" not in figure.units else []
        )
        return replace(figure, readings=(value, *other), units=figure.units | {CLOCK, "hour"})
    if re.fullmatch("[0-9][:h]", text[start - 2 : start]) and end - start == 2:
        return plain("amount", units=frozenset({CLOCK, "minute"}))
    if text.startswith(("st", "nd", "rd", "th", "世纪", "世紀", " 世纪"), end) or (
        figure.units <= {COUNT} and _ORDINAL_BEFORE.search(text, *before)
    ):
        return plain("ordinal")
    if figure.start == start and (letters := _LETTERS_BEFORE.search(text, *before)) and figure.units <= {COUNT}:
        return plain("name", noun=letters[0].rstrip("-").lower())
    if figure.end == end and not figure.units and (letters := _LETTERS_AFTER.match(text, end)):
        return plain("name", noun=f"#{letters['suffix'].lower()}" if letters["suffix"] else "")
    return figure
