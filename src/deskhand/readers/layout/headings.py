"""Decides which paragraphs are headings, and how they nest, from their type and wording. A PDF marks neither."""

import re
from typing import NamedTuple

from deskhand.readers.blocks import Heading
from deskhand.readers.captions import is_caption
from deskhand.readers.layout.paragraphs import LineGroup

_MAX_LENGTH = 160
_UNNUMBERED = -9
# A sentence, an amount, a list item, a signature or a date is no heading, however it is printed.
_STATEMENT = re.compile(r"[,;。，；]$|\d[.,]\d+$|\d%|[$€£¥₫] ?\d|^[-☐☑☒(]|^/s/|^\w+ \d\d?, \d{4}$")
_DIVISIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:note|thuyết minh) \d+\b",
        r"(?:item|article|điều) [\dIVX]+[a-c]?\b|第.{1,5}[条條]",
        r"(?:section|mục) [\dIVX]+\b(?![.(]\w)|第.{1,5}[节節]",
        r"(?:chapter|chương) [\dIVX]+\b|第.{1,5}章",
        r"(?:part|phần) [\dIVX]+\b|第.{1,5}(?:部分|[编編篇])"
        r"|(?:exhibit|appendix|annex|phụ lục) (?:[\d.]+|[A-Z]|[IVX]+)\b",
    )
]
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.?\s|[A-Z]\.\s|[IVX]+\.\s|[一二三四五六七八九十]+、")
_FILE_NAME = re.compile(r"\.\w{3,4}$|^microsoft |^untitled|^(?:document|slide|presentation) ?\d*$", re.IGNORECASE)


class BodyType(NamedTuple):
    """The font size and weight of most of a document's text."""

    size: float
    is_bold: bool


class Rank(NamedTuple):
    """How important a heading is.

    Ranks are compared field by field, in this order. A new heading ends the open headings that do not rank higher.
    """

    division: int
    """This is above 0 for a heading that names its own rank, such as "Chapter 2", and higher for a larger division."""
    size: float
    depth: int
    """The negated number of levels in the heading's number, such as -2 for "4.1"."""
    is_bold: bool
    is_capitals: bool
    is_centred: bool
    is_upright: bool

    @property
    def is_numbered(self) -> bool:
        return self.division > 0 or self.depth > _UNNUMBERED


def rank_of(group: LineGroup, body: BodyType, is_above_caption: bool = False) -> Rank | None:
    """Return the rank of the lines as a heading, or None if they are not a heading."""
    text, size = group.text, group.lines[0].size
    if len(text) > _MAX_LENGTH or len(group.lines) > 4 or size < 0.85 * body.size:
        return None
    division = next((rank for rank, pattern in enumerate(_DIVISIONS, 1) if pattern.match(text)), 0)
    numbered = _NUMBERED.match(text)
    spans = [span for line in group.lines for span in line.spans]
    is_bold = all(span.bold for span in spans) and not body.is_bold
    is_italic = all(span.italic for span in spans)
    is_large = size > 1.14 * body.size
    if sum(map(str.isalpha, text)) < 2 or text[0].islower() or (_STATEMENT.search(text) and not division):
        return None
    if (text.endswith(".") and not (division or numbered or text.isupper())) or (is_caption(text) and not is_large):
        return None
    is_short = len(group.lines) == 1 and len(text) < 70 and not text.endswith((".", ":", "。", "："))
    has_sign = (
        is_italic
        or (text.isupper() and text[0].isupper() and not re.search(r"\d|[\u3400-\u9fff]", text))
        or ((division or (numbered and not text.isascii() and "、" in numbered[0])) and len(text) < 50)
        or (is_above_caption and group.is_centred and not re.search(r"\d", text))
    )
    if not (is_bold or is_large or (is_short and has_sign)):
        return None
    depth = -len((numbered[1] or "").split(".")) if numbered else _UNNUMBERED
    return Rank(division, round(size * 2) / 2, depth, is_bold, text.isupper(), group.is_centred, not is_italic)


def is_only_a_number(text: str) -> bool:
    """Return whether the heading is just "Chapter 2" or the like, whose name is on the next line."""
    return any(pattern.fullmatch(text.rstrip(".:")) for pattern in _DIVISIONS)


class Outline:
    """The headings that are open at a point of the document."""

    def __init__(self) -> None:
        self._open: list[Rank] = []

    def heading(self, text: str, rank: Rank, *, follows_heading: bool, starts_afresh: bool) -> Heading:
        """Open a heading, and return it with its level.

        `starts_afresh` says that a new page was begun for the heading, which then ends every open section that does not
        clearly outrank it.
        """
        if rank.division:
            peers = (at for at, old in enumerate(self._open) if 0 < old.division <= rank.division)
            del self._open[next(peers, len(self._open)) :]
        while self._open and (old := self._open[-1]):
            is_subtitle = follows_heading and rank == old and not rank.is_numbered
            is_greater = old.is_numbered or old.size > 1.2 * rank.size
            if is_subtitle or (rank < old and (is_greater or not starts_afresh)):
                break
            self._open.pop()
        self._open.append(rank)
        return Heading(text, len(self._open))

    def close(self, ranks: set[Rank]) -> list[Heading]:
        """End the open headings of these ranks and all under them, and return the empty heading that marks the end."""
        level = next((level for level, rank in enumerate(self._open, 1) if rank in ranks and not rank.division), 0)
        if not level:
            return []
        del self._open[level - 1 :]
        return [Heading("", level)]


def is_trustworthy(title: str, first_page: str) -> bool:
    """Return whether the title in a file's properties is real, judging by whether the first page shows it.

    Such a title is often that of a template, or a file name.
    """
    words = re.findall(r"[^\W\d_]+", title.casefold())
    shown = "".join(first_page.casefold().split())
    is_shown = sum(len(word) for word in words if word in shown) >= 0.8 * sum(map(len, words))
    years_agree = all(year in shown for year in re.findall(r"(?<![\d/])(?:19|20)\d\d\b", title))
    is_name = len("".join(words)) >= 4 and len(title) <= _MAX_LENGTH and not _FILE_NAME.search(title)
    return is_shown and years_agree and is_name
