"""Figures in English, Vietnamese and Chinese text, read as values: 2,5 tỷ, 25亿 and 2.5 billion are one number."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from deskhand.text import markers
from deskhand.text.code import without_blocks
from deskhand.text.number_words import SCALES, spelled_out

_SHORT_SCALES = {"k": 3, "m": 6, "mn": 6, "tr": 6, "b": 9, "bn": 9}
_SCALE = r"""(?: (?:thousand|million|billion|trillion)s?\b | (?:nghìn|ngàn|triệu|t[ỷỉ](?!\ lệ))\b
               | [万萬亿億] | 千(?![米克瓦卡]) | 百(?!分) )"""
_FIGURE = re.compile(
    rf"""(?P<digits> [0-9]{{1,30}} (?:[.,\u202f][0-9]{{1,30}}){{0,9}} | (?<![\w.)\]%])\.[0-9]{{1,30}} )
         (?: \ ?(?P<percent> % | percent\b | per\ cent\b | phần\ trăm\b )
           | (?P<scales> (?:[ -]?{_SCALE}){{1,2}} )
           | (?P<short> {"|".join(_SHORT_SCALES)} )(?![a-z0-9À-ỹ])
           | (?P<afternoon> (?= (?::[0-5][0-9])? \ ?(?: p\.?m\b | giờ\ (?:chiều|tối) ) ) )
         )?""",
    re.VERBOSE | re.IGNORECASE,
)
_LONE_SCALE = re.compile(rf"(?<![0-9])(?<![0-9]\ ){_SCALE}", re.VERBOSE | re.IGNORECASE)
_ITEM = re.compile(
    r"^[ \t>#*_•-]*\(?([0-9]{1,2})(?:(?:\.[0-9]{1,2})*[.)](?![0-9])|、)(?=.*\w)",
    re.MULTILINE,
)
_STEP = re.compile(
    r"""\b(?:step|option|question|method|tip|bước|cách(?=\ [0-9]:)|phương\ án)\ [0-9]{1,2}\b(?![.,][0-9]|\ ?%)
      | (?:步骤|方案|方法)\ ?[0-9]{1,2}(?![0-9]) | 第\ ?[0-9]{1,2}\ ?步
      | (?<=[:;]\ )\(?[0-9]\) | (?<=\ )\([0-9]\)(?=\ ) | (?<=:\ )1\.(?=\ )""",
    re.VERBOSE | re.IGNORECASE,
)
_RANGE = re.compile(r" ?(?:[-–—~至到]|to|and|or|đến|tới|và|hoặc) ?\$?")


@dataclass(frozen=True)
class Figure:
    text: str
    readings: frozenset[Decimal]
    """More than one where the spelling is ambiguous: 1.234 is a fraction in English, a thousand in Vietnamese."""

    def among(self, values: Iterable[Decimal]) -> bool:
        """Whether it is one of these values, or one of them rounded to its own two or more digits."""
        return any(_stands_for(reading, value) for value in values for reading in self.readings)


def _stands_for(reading: Decimal, value: Decimal) -> bool:
    if reading == value:
        return True
    _, digits, exponent = reading.as_tuple()
    return len(digits) >= 2 and abs(reading - value) <= Decimal(5).scaleb(int(exponent) - 1)


def listed(figures: Iterable[Figure]) -> str:
    return "; ".join(figure.text for figure in figures)


def claimed(answer: str) -> list[Figure]:
    """The figures that an answer asserts, once each."""
    return list(dict.fromkeys(written(answer)))


def written(answer: str) -> list[Figure]:
    """The answer's figures, in order, without markers, list numbers, blocks of code and the zeros of 9:00."""
    prose = re.sub(r"(?<=[0-9]):00(?![0-9])", " ", without_blocks(markers.strip(answer)))
    return list(_figures(_unnumbered(_normal(prose))))


def values(source: str) -> set[Decimal]:
    """Every value that a source can be quoted for. It is generous: words, months, and tables "in millions" count."""
    text = _normal(source)
    found = {reading for figure in _figures(text) for reading in figure.readings}
    units = {_power(word) for word in _LONE_SCALE.findall(text)}
    found |= {value.scaleb(power) for value in found for power in units}
    for spaced in re.findall(r"(?<![0-9])[0-9]{1,3}(?: [0-9]{3}){1,6}(?![0-9])", text):
        found.add(Decimal(spaced.replace(" ", "")))
    for hour in re.findall(r"(?<![0-9])(1[3-9]|2[0-3])(?::[0-5][0-9]|h| giờ|[点时])", text):
        found.add(Decimal(hour) - 12)
    for hour in re.findall(r"(?:下午|晚上) ?([0-9]{1,2})", text):
        found.add(Decimal(hour) + 12)
    for century, year in re.findall(r"(?<![0-9])([12][0-9])[0-9]{2}[-–/]([0-9]{2})(?![0-9/-])", text):
        found.add(Decimal(century + year))
    return found | spelled_out(text)


def _unnumbered(text: str) -> str:
    """Lists count up from one, so the answer "42. That is all." is no list."""
    reached = 1 if re.search(r": 1\. ", text) else 0

    def drop(item: re.Match[str]) -> str:
        nonlocal reached
        if int(item[1]) > reached + 1:
            return item[0]
        reached = max(reached, int(item[1]))
        return " "

    return _STEP.sub(" ", _ITEM.sub(drop, text))


def _normal(text: str) -> str:
    """Full-width digits become plain ones. The full-width comma ends a clause, so it must not join two numbers."""
    text = re.sub(r"(?<=[0-9])[\u00a0\u2009\u202f](?=[0-9]{3}(?![0-9]))", "\0", text.replace("，", ", "))
    text = re.sub("[²³¹⁰⁴-⁹¼-¾]", r" \g<0>", text)
    return unicodedata.normalize("NFKC", text).replace("\0", "\u202f")


def _figures(text: str) -> Iterator[Figure]:
    matches = list(_FIGURE.finditer(text))
    carried, start = Decimal(0), 0
    for match, following in pairwise([*matches, None]):
        assert match
        plain = _readings(match["digits"], fraction=bool(match["percent"]))
        if not plain:  # A date, a version or a list, such as 25.12.2026 or 1,2,3.
            yield from (Figure(part, frozenset({Decimal(part)})) for part in re.findall("[0-9]+", match["digits"]))
            continue
        power = _power(match["scales"] or "")
        readings = {value.scaleb(power) for value in plain}
        gap = text[match.end() : following.start()] if following else "."
        next_power = _power(following["scales"] or "") if following else 0
        start = start if carried else match.start()
        if 0 < next_power < power and not gap.strip(" "):  # 1亿2000万, 2 tỷ 500 triệu
            carried += max(readings)
            continue
        if carried:
            readings, carried = {carried + reading for reading in readings}, Decimal(0)
        elif next_power and not power and _RANGE.fullmatch(gap):  # 2 to 3 million
            readings |= {value.scaleb(next_power) for value in plain}
        elif match["percent"]:
            readings |= {value.scaleb(-2) for value in plain}
        elif match["short"]:  # 5m may be five metres.
            readings |= {value.scaleb(_SHORT_SCALES[match["short"].lower()]) for value in plain}
        elif match["afternoon"] is not None:
            readings |= {value + 12 for value in plain}
        yield Figure(text[start : match.end()], frozenset(readings))


def _power(scales: str) -> int:
    return sum(SCALES[word] for word in re.findall("|".join(SCALES), scales.lower()))


def _readings(digits: str, *, fraction: bool) -> set[Decimal]:
    """Try each mark as the thousands separator, with the other as the decimal one."""
    found = set()
    for group, point in ((",", "."), (".", ","), ("\u202f", "."), ("\u202f", ",")):
        grouped = rf"[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+"
        if re.fullmatch(rf"(?:{grouped}|[0-9]*)(?:[{point}][0-9]+)?", digits):
            found.add(Decimal(digits.replace(group, "").replace(point, ".")))
    if len(found) == 2 and fraction:
        return {min(found)}
    if len(found) == 2 and digits.endswith("0" if "," in digits else "00"):  # Nobody means 50 by 50.000.
        return {max(found)}
    return found
