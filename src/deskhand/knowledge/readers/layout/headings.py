"""Which paragraphs are headings, how they nest, and which is the document's title. A PDF says none of this."""

import re
from typing import NamedTuple

from deskhand.knowledge.blocks import Heading
from deskhand.knowledge.captions import is_caption
from deskhand.knowledge.readers.layout.prose import Stretch

_MAX_LENGTH = 160
_UNNUMBERED = -9
_STATEMENT = re.compile(r"[,;。，；]$|\d[.,]\d+$|\d%|[$€£¥₫] ?\d|^[-☐☑☒(]|^/s/")
_DIVISIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:note|thuyết minh) \d+\b",
        r"(?:item|article|điều) [\dIVX]+[a-c]?\b|第.{1,5}[条條]",
        r"(?:section|mục) [\dIVX]+\b(?!\.\d)|第.{1,5}[节節]",
        r"(?:chapter|chương) [\dIVX]+\b|第.{1,5}章",
        r"(?:part|phần) [\dIVX]+\b|第.{1,5}(?:部分|[编編篇])|(?:exhibit|appendix|annex|phụ lục) (?:[\d.]+|[A-Z]|[IVX]+)\b",
    )
]
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.?\s")
_FILE_NAME = re.compile(r"\.\w{3,4}$|^microsoft |^untitled|^(?:document|slide|presentation) ?\d*$", re.IGNORECASE)


class Rank(NamedTuple):
    """A heading ends those before it that do not rank higher."""

    division: int
    """Above 0 for a heading that names its own rank, such as "Chapter 2"."""
    size: float
    depth: int
    """-2 for a heading numbered 4.1, and so on."""
    is_bold: bool
    is_capitals: bool
    is_centred: bool
    is_upright: bool

    @property
    def is_numbered(self) -> bool:
        return self.division > 0 or self.depth > _UNNUMBERED


def rank_of(stretch: Stretch, body_size: float, is_body_bold: bool) -> Rank | None:
    """None if the lines are no heading."""
    text, size = stretch.text, stretch.lines[0].size
    if len(text) > _MAX_LENGTH or len(stretch.lines) > 4 or size < 0.85 * body_size:
        return None
    spans = [span for line in stretch.lines for span in line.spans]
    division = next((rank for rank, pattern in enumerate(_DIVISIONS, 1) if pattern.match(text)), 0)
    if sum(map(str.isalpha, text)) < 2 or text[0].islower() or (_STATEMENT.search(text) and not division):
        return None
    is_bold = all(span.bold for span in spans) and not is_body_bold
    is_italic = all(span.italic for span in spans)
    is_large, is_capitals = size > 1.14 * body_size, text.isupper()
    is_short = len(stretch.lines) == 1 and len(text) < 70 and not text.endswith((".", ":"))
    if not (
        is_bold
        or is_large
        or (is_short and (is_italic or (is_capitals and not re.search(r"\d", text)) or (division and len(text) < 50)))
    ):
        return None
    numbered = _NUMBERED.match(text)
    if (text.endswith(".") and not (division or numbered or is_capitals)) or (
        is_caption(text) and not is_large and len(text) < 60 and not text.endswith(":")
    ):
        return None
    depth = -len(numbered[1].split(".")) if numbered else _UNNUMBERED
    return Rank(division, round(size * 2) / 2, depth, is_bold, is_capitals, stretch.is_centred, not is_italic)


class Outline:
    """The headings that are open at a point of the document."""

    def __init__(self) -> None:
        self._open: list[Rank] = []

    def heading(self, text: str, rank: Rank, follows_heading: bool) -> Heading:
        """A heading straight after another of its rank is taken to be under it."""
        while (
            self._open
            and _ends(rank, self._open[-1])
            and not (follows_heading and rank == self._open[-1] and not rank.is_numbered)
        ):
            self._open.pop()
        self._open.append(rank)
        return Heading(text, len(self._open))

    def close(self, ranks: set[Rank]) -> list[Heading]:
        """End the headings of these ranks, and all under them."""
        level = next((level for level, rank in enumerate(self._open, 1) if rank in ranks), 0)
        if not level:
            return []
        del self._open[level - 1 :]
        return [Heading("", level)]


def _ends(new: Rank, old: Rank) -> bool:
    if new.division and not old.division and new.size < 0.75 * old.size:
        return new.division > 1
    return new >= old


def is_trustworthy(title: str, first_page: str) -> bool:
    """A title in a file's properties is often that of its template, or a file name. A true one is on the first page."""
    words = re.findall(r"[^\W\d_]+", title.casefold())
    shown = "".join(first_page.casefold().split())
    is_shown = sum(len(word) for word in words if word in shown) >= 0.8 * sum(map(len, words))
    return is_shown and len("".join(words)) >= 4 and len(title) <= _MAX_LENGTH and not _FILE_NAME.search(title)
