"""Read dates as English, Vietnamese and Chinese write them."""

import re
from typing import NamedTuple

_NAMES = "january february march april may june july august september october november december"
MONTHS = {name: number for number, full in enumerate(_NAMES.split(), 1) for name in (full, full[:3])} | {"sept": 9}
_VIETNAMESE = "một/giêng,hai,ba,tư,năm,sáu,bảy,tám,chín,mười,mười một,mười hai/chạp"
_IN_WORDS = MONTHS | {name: at for at, names in enumerate(_VIETNAMESE.split(","), 1) for name in names.split("/")}
_CHINESE = "一二三四五六七八九"

_END = r"(?![0-9]|\.[0-9]|,(?![12][0-9]{3})[0-9]|\ ?(?:%|(?:triệu|tỷ|nghìn|lần|ngày|million|billion|percent|days)\b))"
_A_DAY, _A_MONTH = rf"(?:3[01]|[12][0-9]|0?[1-9]){_END}", rf"(?:1[0-2]|0?[1-9]){_END}"
_DAY, _MONTH, _YEAR = f"(?P<day>{_A_DAY})", f"(?P<month>{_A_MONTH})", r"(?P<year>[12][0-9]{3})(?![0-9]|[.,][0-9]{3})"
_NAME = rf"\b(?!may)(?P<month>(?i:{'|'.join(sorted(MONTHS, reverse=True))}))\b\.?"
_START, _TH, _TO = r"(?<![0-9])(?<![0-9][.,])", "(?:st|nd|rd|th)?", r"(?: ?[-–—~至到] ?| (?:to|and|through|đến|và) )"
_IN_VIETNAMESE = "|".join(sorted(_IN_WORDS.keys() - MONTHS.keys() - {"năm"}, reverse=True))
_THANG = (
    rf"(?<![Mm]ỗi )(?<![Hh]àng )(?<![Mm]ột )[Tt]háng (?P<month>{_A_MONTH}|(?i:{_IN_VIETNAMESE})\b|Năm\b)"
    rf"(?:(?:,? năm |, |/){_YEAR})?"
)
_YUE = rf"(?:{_YEAR} ?年 ?)?{_START}(?<![十{_CHINESE}])(?P<month>{_A_MONTH}|十[一二]?|[{_CHINESE}]) ?月"
_RI = rf"(?P<day>{_A_DAY}|[二三]?十[{_CHINESE}]?|[{_CHINESE}])"
# In a range such as "9 to 12 June", the group `own` is the end that is written without its month.
_FORMS = {
    r"[0-9][-/.][0-9]": [
        rf"{_START}{_YEAR}(?P<mark>[-/.])(?P<month>1[0-2]|0?[1-9])(?P=mark){_DAY}",
        rf"{_START}(?P<day>[0-3]?[0-9])(?P<either>[-/.])(?P<month>[0-3]?[0-9])(?P=either){_YEAR}",
        rf"{_START}(?<!/)(?P<day>[0-3]?[0-9])(?P<either>/)(?P<month>[0-3]?[0-9])/(?P<year>[0-9]{{2}})(?![0-9/])",
        rf"\b(?i:ngày|từ|đến|vào|hôm|sáng|chiều|tối|hết) (?P<own>{_DAY}/{_MONTH})(?!/)",
        rf"{_START}(?<!/){_MONTH}/{_YEAR}(?![/-])",
        rf"{_START}(?P<year>(?:19|20)[0-9]{{2}})-(?P<month>1[0-2]|0[1-9])(?![0-9-])",
    ],
    r"(?i:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)": [
        rf"{_START}{_DAY}{_TH}(?: of)?[ -]{_NAME}(?:,?[ -]{_YEAR})?",
        rf"{_NAME}\s{{1,3}}{_DAY}{_TH}(?:,?\s{{0,3}}{_YEAR})?",
        rf"{_NAME},?[ -](?:of )?{_YEAR}",
        rf"{_START}(?P<own>{_DAY}{_TH}){_TO}{_A_DAY}{_TH}(?: of)? {_NAME}(?:,? {_YEAR})?",
        rf"{_NAME} {_A_DAY}{_TH}{_TO}(?P<own>{_DAY}{_TH}(?:, {_YEAR})?)(?! [a-z]+s\b)",
    ],
    "háng": [rf"(?:{_START}{_DAY} )?{_THANG}", rf"{_START}(?P<own>{_DAY}){_TO}(?:ngày )?{_A_DAY} {_THANG}"],
    "月": [
        rf"{_YUE}(?: ?{_RI} ?(?:[日号號]|(?={_TO})))?",
        rf"{_YUE} ?{_A_DAY} ?[日号號]?{_TO}(?P<own>{_RI} ?[日号號])",
    ],
}
"""The patterns of dates, grouped under a cheaper pattern that must match nearby before they are tried."""
_PATTERNS = {re.compile(hint): [re.compile(form) for form in forms] for hint, forms in _FORMS.items()}
_LONGEST = 32


class Date(NamedTuple):
    year: int | None
    month: int
    day: int | None

    def includes(self, other: "Date") -> bool:
        """Return whether `other` has every part that this date gives: June 2019 includes 9 June 2019."""
        return all(part in (None, theirs) for part, theirs in zip(self, other, strict=True))


class WrittenDate(NamedTuple):
    """A date as it is written in a text."""

    start: int
    end: int
    dates: tuple[Date, ...]
    """The dates that it may mean. There are two for 3/4/2025 if the order of day and month is unknown."""


def date_at(text: str, place: int, day_first: bool | None = None) -> WrittenDate | None:
    """Return the date that covers this position in the text. If several do, return the longest."""
    window = max(0, place - _LONGEST), place + _LONGEST
    matches = [
        found
        for hint, forms in _PATTERNS.items()
        if hint.search(text, *window)
        for form in forms
        for found in form.finditer(text, *window)
        if _span(found)[0] <= place < _span(found)[1]
    ]
    for found in sorted(matches, key=lambda found: -len(found[0])):
        if dates := _dates(found, day_first):
            start, end = _span(found)
            return WrittenDate(start, start + len(text[start:end].rstrip(". ")), dates)
    return None


def _span(found: re.Match[str]) -> tuple[int, int]:
    return found.span("own" if "own" in found.re.groupindex else 0)


def _dates(found: re.Match[str], day_first: bool | None) -> tuple[Date, ...]:
    parts = found.groupdict()
    year, month, day = (_number(parts[part]) if parts.get(part) else None for part in ("year", "month", "day"))
    if year and re.fullmatch(rf"{year}-{(year + 1) % 100:02}", found[0]):  # 2011-12 is a span of two years.
        return ()
    year = year + (2000 if year < 70 else 1900) if year is not None and year < 100 else year
    orders = [(month, day), (day, month)] if parts.get("either") else [(month, day)]
    dates = tuple(dict.fromkeys(Date(year, month, day) for month, day in orders if month and month <= 12 and day != 0))
    return dates if len(dates) < 2 or day_first is None else (dates[not day_first],)


def _number(written: str) -> int:
    """Return the value of a day, month or year that is written in digits or in words."""
    if written.isdigit():
        return int(written)
    if month := _IN_WORDS.get(written.lower()):
        return month
    tens, ten, ones = written.rpartition("十")
    return (_CHINESE.find(tens) + 1) * 10 * bool(ten) + (_CHINESE.find(ones) + 1) * bool(ones)
