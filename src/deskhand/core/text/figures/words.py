"""Read figures that are spelled out: "seven days", "bảy ngày" and "七天" are each 7 days."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import groupby
from operator import itemgetter

from deskhand.core.text.figures import dates
from deskhand.core.text.figures.context import SCALES, context_of
from deskhand.core.text.figures.digits import date_figure
from deskhand.core.text.figures.figure import Figure, kind_with
from deskhand.core.text.figures.units import CLOCK, PERCENT


def _counting(words: str, start: int, step: int = 1) -> dict[str, int]:
    """Number the words from `start`. Spellings that are joined by a slash get the same number."""
    return {word: start + step * place for place, group in enumerate(words.split()) for word in group.split("/")}


_ONES = _counting("one two three four five six seven eight nine", 1)
_TEENS = _counting("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
_TENS = _counting("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_VIETNAMESE = _counting("một hai ba bốn năm sáu bảy tám chín", 1)
_CHINESE = _counting("零/〇 一 二/两/兩 三 四 五 六 七 八 九", 0)
_DIGITS = _ONES | _TEENS | _TENS | _VIETNAMESE | _CHINESE | {"zero": 0, "mốt": 1, "tư": 4, "lăm": 5, "mười": 10}
_POWERS = {**SCALES, "hundred": 2, "mươi": 1, "chục": 1, "trăm": 2, "十": 1}
_ORDINALS = _counting("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1)
_ORDINALS |= _counting("thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth", 13)
_OTHERS = {
    **{"once": ("1", ""), "twice": ("2", ""), "double": ("2", ""), "dozen": ("12", "")},
    **{"noon": ("12", CLOCK), "midnight": ("12", CLOCK), "fortnight": ("2", "week")},
    **dict.fromkeys(("half", "nửa", "半"), ("50", PERCENT)),
}

_ENGLISH_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_ONES)})\b)?|{'|'.join(_TEENS | _ONES)}|zero)\b"
_ENGLISH_BELOW_1000 = rf"(?:(?:a|{_ENGLISH_BELOW_100}) hundred(?: (?:and )?{_ENGLISH_BELOW_100})?|{_ENGLISH_BELOW_100})"
_ONE = f"(?:{'|'.join(_VIETNAMESE)})"
_VIETNAMESE_TENS = rf"(?:{_ONE} (?:mươi|chục)|mười)(?: (?:mốt|tư|lăm|(?!năm){_ONE})\b)?"  # Mười năm is ten years.
_VIETNAMESE_BELOW_1000 = rf"(?:{_ONE} trăm(?: (?:linh|lẻ) {_ONE}| {_VIETNAMESE_TENS})?|{_VIETNAMESE_TENS}|{_ONE})\b"
_NUMBER = re.compile(
    rf"""(?:{_ENGLISH_BELOW_1000}|a(?= (?:thou|[mb]illion)))"""
    rf"""(?: (?:thousand|million|billion)(?:(?: and)? {_ENGLISH_BELOW_1000})?){{0,3}}"""
    rf"""|{_VIETNAMESE_BELOW_1000}"""
    rf"""(?: (?:nghìn|ngàn|triệu|tỷ)(?: (?!năm\b(?! (?:trăm|mươi))){_VIETNAMESE_BELOW_1000})?){{0,3}}"""
    rf"""|(?:[{"".join(_CHINESE)}十][百千万萬亿億]{{0,2}}(?<!千(?=[米克]))){{1,12}}"""
)
_FRACTION = re.compile(
    rf"(?P<half> and a half| rưỡi)|(?:点| point | phẩy )(?P<digit>{'|'.join(_ONES | _VIETNAMESE | _CHINESE)})"
)
_FIRST_WORDS = {*_DIGITS, *_ORDINALS, *_OTHERS, *dates.MONTHS} - {"mốt", "tư", "lăm"}
_ARTICLE = re.compile(
    r"(?:an?|half an?|nửa|半)(?= ?(?:full |whole |个)?(?:hour|day|week|month|year|giờ|ngày|tháng|năm|小时|天|月|年))"
)
_BEFORE_A_PERIOD = re.compile(r"\b(?:for|within|after|in|of|least|than|to|over|about|takes|lasts|is) \Z")
"""Matches the words after which "a year" is a figure, as in "for a year". In "$5 a year" the only figure is the $5."""
_NEAR_A_MONTH = re.compile("tháng |月")
_TOKEN = re.compile(r"[a-zà-ỹ]+|[\u3007\u3400-\u9fff]")
_NOT_ENGLISH = re.compile("[à-ỹ\u3007\u3400-\u9fff]")


def _starts(words: Iterable[str]) -> str:
    """Return a pattern for the first word of a figure. Grouping by first letter makes it several times quicker."""
    groups = groupby(sorted(words), itemgetter(0))
    rests = "|".join(f"{first}(?:{'|'.join(word[1:] for word in some)})" for first, some in groups)
    return rf"\b(?:{rests})\b|\ban?(?= (?:hundred|thou|[mb]illion|full|whole|hour|day|week|month|year))"


_ENGLISH_START = re.compile(_starts(filter(str.isascii, _FIRST_WORDS)), re.ASCII)
_START = re.compile(rf"{_starts(word for word in _FIRST_WORDS if word < '〇')}|[{''.join(_CHINESE)}十半]")


def spelled_out(text: str) -> Iterator[Figure]:
    """Yield the figures that are written in words, in order."""
    # `lower` would turn İ into two characters, and move every later position.
    lower, reached = text.replace("İ", "I").lower(), 0
    for start in (_START if _NOT_ENGLISH.search(lower) else _ENGLISH_START).finditer(lower):
        if start.start() >= reached and (figure := _figure(text, lower, start)):
            reached = figure.end
            yield figure


def _figure(text: str, lower: str, first: re.Match[str]) -> Figure | None:
    word, (start, end) = first[0], first.span()
    may_be_a_date = word in dates.MONTHS or _NEAR_A_MONTH.search(lower, max(0, start - 6), end + 4)
    if may_be_a_date and (written := dates.date_at(text, start)):
        return date_figure(text, written)
    if month := dates.MONTHS.get(word):
        alone = dates.WrittenDate(start, end, (dates.Date(None, month, None),))
        return date_figure(text, alone) if text[start].isupper() else None
    if word in _ORDINALS:
        return Figure(text[start:end], start, end, Decimal(_ORDINALS[word]), "rank")
    if article := _ARTICLE.match(lower, start):
        if word in ("a", "an") and not _BEFORE_A_PERIOD.search(lower, max(0, start - 10), start):
            return None
        return _with_context(text, start, article.end(), Decimal("1" if article[0] in ("a", "an") else "0.5"))
    if word in _OTHERS:
        digits, unit = _OTHERS[word]
        units = frozenset({unit} - {""})
        return Figure(text[start:end], start, end, Decimal(digits), kind_with(units, counted=True), units=units)
    if not (number := _NUMBER.match(lower, start)) or re.search(r"[0-9] ?\Z", lower[max(0, start - 2) : start]):
        return None
    value, end = _value(number[0]), number.end()
    if fraction := _FRACTION.match(lower, end):
        scale = max((_POWERS.get(last, 0) for last in number[0].split()[-1:]), default=0) if fraction["half"] else 0
        value, end = (
            value + Decimal(5 if fraction["half"] else _DIGITS[fraction["digit"]]).scaleb(scale - 1),
            fraction.end(),
        )
    figure = _with_context(text, start, end, value)
    is_year = number[0] == "năm" and (not figure.units or lower.endswith(("mỗi ", "hàng ", "hằng ", "/"), 0, start))
    return None if is_year else figure


def _with_context(text: str, start: int, end: int, value: Decimal) -> Figure:
    around = context_of(text, start, end)
    is_year = 1000 < value < 2100 and text.startswith("年", end)
    is_rank = text.endswith(("第", "thứ "), 0, start)
    return Figure(
        text[around.start : around.end],
        around.start,
        around.end,
        value.scaleb(around.power),
        "year" if is_year else "rank" if is_rank else kind_with(around.units, counted=around.counted),
        units=frozenset() if is_year else around.units,
        per=around.per,
        sign=around.sign,
        rough=around.rough,
        noun=around.noun,
    )


def _value(number: str) -> Decimal:
    """Return the value of a number in words, such as "two hundred and five" or 三万五."""
    words = _TOKEN.findall(number)
    if len(words) > 2 and all(word in _CHINESE for word in words):  # 二〇二四
        return Decimal("".join(str(_CHINESE[word]) for word in words))
    parts: list[int] = []
    for word in words:
        if word in _DIGITS:
            parts.append(_DIGITS[word])
        elif word in _POWERS:
            scale = 10 ** _POWERS[word]
            parts = [
                *(part for part in parts if part > scale),
                (sum(part for part in parts if part < scale) or 1) * scale,
            ]
    if len(words) > 2 and words[-1] in _CHINESE and _POWERS.get(words[-2], 0) > 1:  # 三万五 is 35,000.
        parts[-1] *= 10 ** (_POWERS[words[-2]] - 1)
    power = _POWERS.get(words[-1], 0) if _POWERS.get(words[-1], 0) > 2 else 0  # "Twelve million" may be rounded.
    return Decimal(sum(parts) // 10**power).scaleb(power)
