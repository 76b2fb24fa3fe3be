"""Read a number's scale, unit, period and sign from the words before and after it."""

import re
from typing import NamedTuple

from deskhand.core.text.figures.figure import Sign
from deskhand.core.text.figures.notation import readings_of
from deskhand.core.text.figures.units import CURRENCIES, PERCENT, SIZES, TIME_UNIT, UNITS, any_of

SCALES = {
    **{"thousand": 3, "million": 6, "billion": 9, "trillion": 12},
    **{"nghìn": 3, "ngàn": 3, "triệu": 6, "tỷ": 9, "tỉ": 9},
    **{"百": 2, "千": 3, "万": 4, "萬": 4, "亿": 8, "億": 8},
}
"""The power of ten that each scale word stands for."""
SCALE = r"""(?: (?:thousand|million|billion|trillion)s?\b | (?:nghìn|ngàn|triệu|t[ỷỉ](?!\ lệ))\b
              | [万萬亿億] | 千(?![米克瓦卡]) | 百(?!分) )"""
_SHORT_SCALES = {"k": 3, "m": 6, "mm": 6, "mn": 6, "tr": 6, "b": 9, "bn": 9}
_FLAGS = re.VERBOSE | re.IGNORECASE
_CURRENCY = any_of(
    spelling
    for spelling, units in UNITS.items()
    if units <= CURRENCIES and (spelling.upper() in (*units, "RMB", "VNĐ", "人民币") or not spelling.isalpha())
)
_ADVERBS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "quarterly": "quarter"}
_ADVERBS |= {"yearly": "year", "annually": "year", "per annum": "year", "p.a.": "year"}

_AFTER = re.compile(
    rf"""(?: (?P<scales> (?:[\s-]{{0,9}}[多余]?{SCALE}){{1,2}} ) | (?P<short> {any_of(_SHORT_SCALES)} )(?![0-9²]) )?
         (?: (?:\ {{0,9}}|-|\s(?=%)) [多余]?[个個]?
             (?:(?:business|working|calendar|consecutive|full|whole|paid|more|extra|additional)\ )?
             (?P<unit> {any_of(UNITS)} ) (?! 代 | (?:(?<=[$€£¥])|(?<=usd|eur|vnd))\s{{0,2}}\(?[0-9] ) )?
         (?P<end>)
         (?: \ {{0,3}} (?: (?:/\ ?|(?:per|an?|each|every|mỗi|một|hàng)\ |[每一]个?) (?P<period>{TIME_UNIT})
                         | (?P<adverb>{any_of(_ADVERBS)}) ) )?""",
    _FLAGS,
)
_BEFORE = re.compile(
    rf"(?P<sign>[-−+△])? (?P<bracket>\()? (?:(?<![a-z])(?P<currency>{_CURRENCY})\s{{0,2}} | (?P<share>百分之))?"
    r"(?P<inner>[-−(])? \Z",
    _FLAGS,
)
_ROUGH = tuple(
    " about| around| roughly| approximately| approx.| nearly| almost| khoảng| gần| xấp xỉ|~|≈|约|約|近|大概".split("|")  # noqa: SIM905
)
_DOWN = tuple(
    " fell| falls| down| dropped| drop| decline| declined| decrease| decreased| giảm|下降|减少|下跌|降低".split("|")  # noqa: SIM905
)
_UP = (" rose", " rises", " up", " grew", " growth", " increase", " increased", " tăng", "增长", "增加", "上升", "上涨")
_RANGE = re.compile(r" ?(?:[-–—~至到]|to|and|or|đến|tới|và|hoặc) ?\$?(?P<last>[0-9]+(?:[.,][0-9]+)*)")
_PERIOD_BEFORE = re.compile(rf"(?:每个?|\bmỗi\ )(?P<period>{TIME_UNIT})[^0-9,.;，。；]{{0,8}}\Z", _FLAGS)
_NOUN = re.compile(r" ?([个個名位次件家种種项項条條人份张台倍])|\ ([a-zà-ỹ]+)")
_COUNTED = re.compile(
    r"(?!(?:plus|less|thus|versus|across|always|unless|towards|does|covers|applies|includes|means|remains|vs)$)"
    r"[a-z]{2,}[^isu']s|people|staff|children|người|lần|chiếc|cái|[^a-zà-ỹ]"
)
_REACH = 24


class Context(NamedTuple):
    """What the surrounding words say about a number. Most of the fields become those of its `Figure`."""

    start: int
    end: int
    power: int
    other_power: int
    """The power of ten of a scale that the number may or may not have: 5m is five metres or five million."""
    units: frozenset[str]
    per: str
    sign: Sign
    rough: bool
    noun: str
    counted: bool
    """Whether the next word names things that can be counted, as in "5 rooms"."""


def context_of(text: str, start: int, end: int) -> Context:
    """Return the context of the number at `text[start:end]`."""
    before = _BEFORE.search(text, max(0, start - 7), start)
    assert before
    after = _AFTER.match(text, end + (before["inner"] == "(" and text.startswith(")", end)))  # $(962) million
    assert after
    power, other_power, units = power_of(after["scales"] or ""), 0, _units(before["currency"]) or _units(after["unit"])
    if before["currency"] and _units(after["unit"]) & units:  # $5 USD
        units &= _units(after["unit"])
    if short := (after["short"] or "").lower():
        is_scale = units & CURRENCIES or short not in ("m", "mm", "b")
        power, other_power = (_SHORT_SCALES[short], 0) if is_scale else (0, _SHORT_SCALES[short])
    elif after.end() == end and (rest := _range(text, start, end)) and (last := _AFTER.match(text, rest.end())):
        # The 2 of "2 to 3 million" is two million, and the 800 of "800 to 1.2 million" is not.
        first, second = (readings_of(digits) for digits in (text[start:end], rest["last"]))
        power = power_of(last["scales"] or "") if first[:1] <= second[:1] else 0
        units = units or (_units(last["unit"]) if not re.search("and|và", rest[0]) else units)
    units = frozenset({PERCENT}) if before["share"] else units
    noun = found[1] or found[2] if not after["unit"] and (found := _NOUN.match(text, after.end("end"))) else ""
    words = f" {text[max(0, before.start() - 2 * _REACH) : before.start()].lower()}".replace("(", " ").rstrip(" ")
    sign = _sign(text, before, after.end("end")) or _direction(words)
    opening = before.start() if sign in ("-", "+") else before.start("currency") if before["currency"] else start
    opening = before.start("share") if before["share"] else opening
    rough = words.endswith(_ROUGH) or text.startswith("左右", after.end("end"))
    per, counted = _period(text, start, after), bool(_COUNTED.fullmatch(noun))
    return Context(opening, after.end("end"), power, other_power, units, per, sign, rough, noun, counted)


def _range(text: str, start: int, end: int) -> re.Match[str] | None:
    """Match the rest of a range that begins with this number, such as the " to 3" of "2 to 3 million".

    A year begins no range, so the 2021 of "5% in 2021 to 6%" does not become a percentage.
    """
    return None if re.fullmatch("(?:19|20)[0-9]{2}", text[start:end]) else _RANGE.match(text, end)


def power_of(scales: str) -> int:
    """Return the power of ten of one or more scale words, such as 12 for "nghìn tỷ"."""
    return sum(SCALES[word] for word in re.findall("|".join(SCALES), scales.lower())) if scales else 0


def _units(spelling: str | None) -> frozenset[str]:
    return UNITS.get(spelling.lower(), frozenset()) if spelling else frozenset()


def _period(text: str, start: int, after: re.Match[str]) -> str:
    """Return the period of a rate, such as "month" for "$5 a month" or "每月5元", or "" if there is none."""
    if after["adverb"]:
        return _ADVERBS.get(after["adverb"].lower(), "")
    found = (
        after
        if after["period"] or text[max(0, start - _REACH) : start].isascii()
        else _PERIOD_BEFORE.search(text, max(0, start - _REACH), start)
    )
    return min(_units(found["period"]) & SIZES["time"].keys(), default="") if found else ""


def _sign(text: str, before: re.Match[str], end: int) -> Sign:
    """Return the sign that is written as a symbol or as brackets.

    A hyphen is a minus in "was -5" and "(-5)", but not in the range 3-5 or as a list's bullet.
    """
    start = before.start()
    earlier = text[max(0, start - _REACH) : start]
    if before["sign"] == "△":  # East Asian accounts write a minus so.
        return "-"
    if before["sign"] and re.search(r"(?:(?:[^\W\d]|,)\ +|[(|=:≈{\u3400-\u9fff]\ *)\Z", earlier):
        return "+" if before["sign"] == "+" else "-"
    if before["currency"] and before["inner"] in ("-", "−"):
        return "-"
    if (before["bracket"] or before["inner"] == "(") and ")" in text[before.end() : end + 1]:
        return "brackets"
    return ""


def _direction(words: str) -> Sign:
    """Return "down" or "up" if the words end as "fell by about" does. "Fell to" gives a level, so it has no sign."""
    for ending in (*(_ROUGH if words.endswith(_ROUGH) else ()), " by", " of", "了"):
        words = words.removesuffix(ending)
    return "down" if words.endswith(_DOWN) else "up" if words.endswith(_UP) else ""
