"""Finds the date that a document gives for itself, as in "Last reviewed in March 2022" or "本办法自2026年9月1日起施行".

A document is full of other dates: deadlines, events, and those of the laws and policies that it cites. So a date counts
only if it is near the start or the end, and either follows words that say it is the document's own or stands alone.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from deskhand.core.document_dates import DocumentDate
from deskhand.core.text.figures.dates import Date, date_at
from deskhand.core.text.figures.notation import notation_of
from deskhand.readers.split import Piece

REACH = 2500
"""How many characters at each end of a document are looked through."""
EDGE = 300
"""A date with no words to explain it must be within this many characters of the start, or in the last two lines."""
MOST_CELLS = 4
"""A row with more cells than this is a record in a table, and no field of a form."""

_THIS = r"(?:this|these) (?:(?!(?:the|an?|our) )[\w-]+ ){1,4}?(?:(?:is|are|was|were|shall|will|has been) (?:be )?)?"
_NAY = r"(?:\w+ ){1,5}?này (?:được |bắt đầu |sẽ )?"
_BEN = r"本\w{1,8}?"
_LEADS = {
    "effective": rf"""(?:{_THIS})?(?:effective(?: date)?|valid from|in (?:effect|force)|appl(?:y|ies) from|
        (?:takes?|took) effect|(?:comes?|came|enters?|becomes?) (?:into (?:effect|force)|effective))|
        (?:{_NAY})?(?:(?:ngày )?(?:có )?hiệu lực(?: thi hành)?|(?:ngày )?áp dụng)|
        (?:生效|施行|实施|實施|执行|執行)(?:日期|时间|時間|日)|{_BEN}(?:自|从|從|于|於)""",
    "updated": rf"""(?:{_THIS}|page )?(?:(?:date )?(?:last )?(?:updated|reviewed|revised|modified|edited|amended)|
        last (?:update|review|revision)|revision date|lastmod)|
        (?:ngày )?(?:cập nhật|sửa đổi|rà soát)(?: lần cuối| gần nhất)?|
        (?:最[后後近]|上次)?(?:更新|修订|修訂|修改)(?:日期|时间|時間|于|於)?""",
    "issued": rf"""(?:{_THIS})?(?:(?:date )?(?:issued|published|adopted|approved)|dated|
        (?:issue|publication|document|release) date|date of (?:issue|publication))|
        (?:ngày )?(?:ban hành|phát hành)|(?:发布|發布|發佈|颁布|頒布|印发|印發|成文)(?:日期|时间|時間|于|於)?""",
    "date": "date|ngày|日期",
}
"""The words that say a date is the document's own, by what they say of it. A line break in them stands for nothing."""
_LINKS = r"(?:[ :：*|]|\b(?:on|in|from|as|of|at|since|kể|từ|vào|ngày|(?:mon|tues?|wed|thu|fri|sat|sun)\w*)\b,?)*"
_OPENS = r"(?:^|(?P<aside>[,，(（–—]| - |^- )|[.。;；|·•])[ *#>]*"
_LED = {
    lead: re.compile(rf"{_OPENS}(?:{re.sub(chr(10) + ' +', '', words)}){_LINKS}\Z", re.IGNORECASE)
    for lead, words in _LEADS.items()
}
_CITES = re.compile(
    r"\b(?:supersedes|replac(?:es|ing)|amends|previous|former|see|thay thế|căn cứ|theo)\b"
    r"|[废廢]止|[替取]代|[根依][据據]",
    re.IGNORECASE,
)
"""Matches words that bring up another document, whose date may follow in an aside."""
_OPENS_A_LINE = re.compile(r"[ *#(（]*(?:(?:[^\W\d]+[ .]{0,2}){1,5}, ?)?(?:ngày )?", re.IGNORECASE)
"""Matches what may come before a date that stands alone: a weekday, or a place, as in "Hà Nội, ngày"."""
_ENDS_A_SENTENCE = re.compile(r"[ *)）]*(?:$|[.。])")
_SENTENCE_OR_CELL = re.compile(r"\. |[。|]")
_TAKES_EFFECT = re.compile("起?(?:正式|开始|開始)?(?:施行|生效|实施|實施|执行|執行|试行|試行)")
_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")
_CHINESE_YEAR = re.compile("[一二][〇○零九][〇○零一二三四五六七八九]{2}(?=年)")
_CHINESE_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")


def own_date(pieces: Sequence[Piece]) -> DocumentDate | None:
    """Return the latest date that the document gives for itself, or else a year in its title."""
    today = date.today().isoformat()
    if dates := [
        (value, lead == "effective") for value, lead in _stated(pieces) if lead == "effective" or value <= today
    ]:
        value, is_effective = max(dates)
        return DocumentDate(value=value, kind="effective" if is_effective else "stated")
    # A title may end in a note of fields, or be only that, as in "Expiry date: 3 May 2024".
    title, *others = {piece.heading.partition(" > ")[0].partition(" (")[0] for piece in pieces}
    return None if others or re.search("[:：]", title) else DocumentDate.in_name(title)


def _stated(pieces: Sequence[Piece]) -> list[tuple[str, str]]:
    """Return the dates that the text gives for the document, each with the key of its words in `_LEADS`, or ""."""
    opening, closing = _lines(pieces), _lines(pieces[::-1], backwards=True)
    lines, edges = dict.fromkeys([*opening, *closing]), {*_first(opening, EDGE), *closing[:2]}
    day_first = notation_of("\n".join(lines)).day_first
    found, inside, revisions = defaultdict[str, set[str]](set), set[str](), list[tuple[str, str]]()
    for line in lines:
        for lead, value in _dates_in(line, day_first, is_opening=line in opening):
            (inside if lead in ("", "date") and line not in edges else found[lead]).add(value)
            revisions += [(value, lead)] * (lead == "updated" and " | " not in line)
    # Words that come with several dates describe the entries of a list, such as prices or meetings.
    for lead in ("", "date"):
        found[lead] |= inside if found[lead] else set()
    stated = [(max(values), lead) for lead, values in found.items() if len(values) == 1] + revisions
    return [pair for pair in stated if pair[1]] or stated


def _lines(pieces: Sequence[Piece], *, backwards: bool = False) -> list[str]:
    """Return the lines and headings that are within `REACH` of the first piece's start, or `backwards` of its end."""

    def all_lines() -> Iterator[str]:
        seen: set[str] = set()
        for piece in pieces:
            headings = [heading for heading in piece.heading.split(" > ") if heading not in seen]
            seen.update(headings)
            for line in [*headings, *piece.text.splitlines()][:: -1 if backwards else 1]:
                if line.strip():
                    plain = unicodedata.normalize("NFC", " ".join(line.replace("_", " ").split()))
                    yield _CHINESE_YEAR.sub(lambda year: year[0].translate(_CHINESE_DIGITS), plain)

    return list(_first(all_lines(), REACH))


def _first(lines: Iterator[str] | Sequence[str], characters: int) -> Iterator[str]:
    for line in lines:
        yield line
        if (characters := characters - len(line)) <= 0:
            return


def _dates_in(line: str, day_first: bool | None, *, is_opening: bool) -> Iterator[tuple[str, str]]:
    """Yield each date that may be the document's own, with the key of its words in `_LEADS`, or "" if it is alone."""
    for year in _YEAR.finditer(line) if line.count(" | ") < MOST_CELLS else ():
        written = date_at(line, year.start(), day_first)
        start, end, dates = written or (*year.span(), ())
        before, after = line[:start], line[end:]
        lead = _lead(before, after)
        if before.endswith(tuple("自从從于於")) and lead == "effective" and not _TAKES_EFFECT.match(after):
            continue
        if lead and after.startswith(",") and not is_opening:  # "Effective 1 May 2019, we sold it" tells of an event.
            continue
        if lead and (written or _ENDS_A_SENTENCE.match(after)):
            yield lead, _value(year[0], dates)
        elif written and _OPENS_A_LINE.fullmatch(before) and _ENDS_A_SENTENCE.match(after):
            yield "", _value(year[0], dates)


def _lead(before: str, after: str) -> str | None:
    """Return the key in `_LEADS` of the words before a date.

    They must open a line, a cell or a sentence. After a comma or in brackets they count only in a title or a short
    note, since "the old policy, effective 1 May 2020, ends" gives the date of something else.
    """
    for lead, words in _LED.items():
        if found := words.search(before, max(0, len(before) - 120)):
            earlier = _SENTENCE_OR_CELL.split(before[: found.start()])[-1]
            is_note = len(earlier.split()) <= (3 if after.endswith((".", "。")) else 8)
            is_own = not found["aside"] or (is_note and not _CITES.search(earlier))
            return lead if is_own and not _CITES.search(found[0]) else None
    return None


def _value(year: str, readings: Sequence[Date]) -> str:
    """Return a date as `DocumentDate` holds it. Of one that can be read in two ways, only the year is certain."""
    parts = readings[0][1:] if len(readings) == 1 else ()
    return "-".join([year, *(f"{part:02}" for part in parts if part)])
