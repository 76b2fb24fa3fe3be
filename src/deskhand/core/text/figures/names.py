"""Recognise digits that are not quantities: years, times of day, ranks, and names such as Q3 or C20_Hull.md."""

import re
from decimal import Decimal

from deskhand.core.text.figures.figure import Figure, FigureKind
from deskhand.core.text.figures.units import CLOCK

_PARTS = {
    "chapter": "chapter|chương|章",
    "section": "section|part|mục|phần|节|節|部分",
    "article": "article|clause|rule|paragraph|điều|khoản|条|條|款",
    "page": "page|pages|p.|pp.|slide|trang|页|頁",
    "item": "item|step|steps|note|table|figure|fig.|appendix|annex|schedule|exhibit|bảng|hình|phụ lục|项|項",
    "q": "quarter|quý|季度|季",
}
PARTS = {spelling: part for part, spellings in _PARTS.items() for spelling in spellings.split("|")}
"""Maps each word that numbers a part of a document or a year to one name: "chương" and 章 are both "chapter"."""
_PART = "|".join(map(re.escape, sorted(PARTS, key=len, reverse=True)))
_NOT_AFTER = "".join(f"(?<!{word} )" for word in ("tài", "danh", "hạng", "thành", "cổ", "một", "mô", "loại"))
"""Rules out Vietnamese compounds that end in one of those words: "khoản" is a clause, but "tài khoản" is an account."""
_PART_BEFORE = re.compile(
    rf"(?<![a-zà-ỹ]){_NOT_AFTER}({_PART}) (?P<first>[0-9]{{1,4}} ?(?:[-–]|and|to) ?)?\Z", re.IGNORECASE
)
_PART_AFTER = re.compile(rf" ?({_PART})")

_CENTURY = re.compile(r"(?:\b(?:FY|fy) ?'?|(?<![0-9])(?P<century>[12][0-9])[0-9]{2}[-–/])\Z")
_TIME = re.compile(
    r"""(?P<hours>2[0-4]|[01]?[0-9])
        (?: (?: [:h] | \.(?=[0-9]{2}\ ?[ap]\.?m\b) | \ giờ\ | [点點时時] ) (?P<minutes>[0-5][0-9]) (?![0-9])
            (?::[0-5][0-9]|分|\ phút)?
          | [点點](?P<half>半) | (?<=[午上][0-9])[点點时時] | (?<=[午上]1[012])[点點时時] )?
        (?: \ {0,4} (?: (?P<morning> a\.m\b\.?|am\b|(?:h|giờ)?\ ?sáng\b(?!\ (?:kiến|chế|tác)) )
                      | (?P<late> p\.m\b\.?|pm\b|(?:h|giờ)?\ ?(?:chiều|tối)\b(?!\ (?:đa|thiểu|dài|cao)) ) ) )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LETTERS_BEFORE = re.compile(r"(?:[A-Z][A-Za-z]{0,9}-?|[a-z]{1,10})\Z")
_LETTERS_AFTER = re.compile(r"\([a-z]\)|(?P<suffix>[A-Za-z]{1,10})|-[A-Z]\b")
_RANK_BEFORE = re.compile(r"(?:#|\b(?:no\.|top|first|last|rank|ranked|ranks|thứ|hạng) |[第前] ?)\Z", re.IGNORECASE)
_RANK_AFTER = re.compile(r"(?:st|nd|rd|th)\b| ?世[纪紀]")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"[A-Za-z0-9_./:-]*\Z"), re.compile(r"[A-Za-z0-9_./-]*")
_FILE_OR_CODE = re.compile(r"[A-Za-z0-9]_[A-Za-z0-9]|://|\w\.(?:md|txt|pdf|[a-z]{3}x|doc|xls|csv|json|html?|png|jpg)\b")


def time_at(text: str, start: int) -> Figure | None:
    """Return the time of day that begins at `start`, if any. Its value is in hours, so 5:30 p.m. is 17.5."""
    found = _TIME.match(text, start)
    if not found or found.end() == found.end("hours"):
        return None
    hours, minutes = int(found["hours"]), 30 if found["half"] else int(found["minutes"] or 0)
    late = found["late"] or text.endswith(("下午", "晚上"), 0, start)
    early = found["morning"] or text.endswith(("上午", "早上"), 0, start)
    value = (hours % 12 + 12 * bool(late) if late or early else hours) + Decimal(minutes) / 60
    other = value + 12 if hours < 12 and not (late or early) else None
    end = start + len(found[0].rstrip())
    return Figure(text[start:end], start, end, value, "time", found["hours"], other, units=frozenset({CLOCK}))


def reclassified(figure: Figure, text: str, start: int, end: int) -> Figure:
    """Return the figure as a year, rank or name if the text around its digits makes it one, or else unchanged."""
    value, before, whole = figure.exact, (max(0, start - 12), start), figure.digits.isdigit()

    def make(kind: FigureKind, first: int = start, last: int = end, noun: str = "", value: Decimal = value) -> Figure:
        return Figure(text[first:last], first, last, value, kind, figure.digits, noun=noun)

    if figure.power or (figure.is_percent and not re.fullmatch("20[0-9]{2} %", figure.text)):
        return figure
    if whole and end - start == 2 and (short := _CENTURY.search(text, *before)):
        return make(
            "year", start if short["century"] else short.start(), value=int(short["century"] or 20) * 100 + value
        )
    yearly = not figure.units or text.startswith(("年", " 年", " năm", " year ", " %"), end)
    if whole and end - start == 4 and 1000 < value < 2100 and yearly and figure.sign in ("", "brackets"):
        return figure if figure.per else make("year", start - 2 * text.endswith("FY", 0, start))
    if whole and re.match(r" ?年代" if end - start <= 2 else r"['’]?s\b", text[end : end + 3]):  # The 1990s, 90年代
        return make("year")
    if _is_in_a_file_name(text, start, end):
        letters = re.search(r"([A-Za-z]+)[-_]?\Z", text[before[0] : start])
        return make("name", noun=letters[1].lower() if letters else "")
    if text.endswith(("第", "第 "), 0, start) and (part := _PART_AFTER.match(text, end)):
        return make("name", text.rindex("第", 0, start), part.end(), PARTS[part[1]])
    if whole and (rank := _RANK_AFTER.match(text, end)):
        return make("rank", last=rank.end())
    if figure.units or figure.kind == "ratio":
        return figure
    part = _PART_BEFORE.search(text, max(0, start - 20), start)
    if part and (figure.kind != "count" or part[1][0].isupper()):
        return make("name", start if part["first"] else part.start(), noun=PARTS.get(part[1].lower(), ""))
    if whole and _RANK_BEFORE.search(text, *before):
        return make("rank")
    if figure.start == start and (letters := _LETTERS_BEFORE.search(text, *before)):
        return make("name", letters.start(), noun=letters[0].rstrip("-").lower())
    if whole and (letters := _LETTERS_AFTER.match(text, end)):
        return make("name", last=letters.end(), noun=f"#{letters['suffix'].lower()}" if letters["suffix"] else "")
    return figure


def _is_in_a_file_name(text: str, start: int, end: int) -> bool:
    """Return whether the digits are part of a file name, a URL, or an identifier such as `orders_7`."""
    if not (text[start - 1 : start].strip() or text[end : end + 1].strip()):
        return False
    head, tail = _WORD_BEFORE.search(text, max(0, start - 60), start), _WORD_AFTER.match(text, end, end + 60)
    return bool(head and tail and _FILE_OR_CODE.search(text, head.start(), tail.end()))
