"""The text and lines on a page, and how fragments of text are joined into spans and lines.

Positions are in points, from the top left corner of the upright page.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deskhand.readers.superscripts import lowered, raised

_UNSPACED = re.compile(r"[\u3001-\u9fff\uff01-\uff1f]{2}")
_NUMBER = re.compile(r"[-+−(△▲]?[$€£¥₫]?\(?\d[\d.,]*[%)]*")


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def meets(self, other: "Box") -> bool:
        return (
            self.left <= other.right
            and other.left <= self.right
            and self.top <= other.bottom
            and other.top <= self.bottom
        )

    def padded(self, across: float, down: float) -> "Box":
        return Box(self.left - across, self.top - down, self.right + across, self.bottom + down)


def around(boxes: Iterable[Box]) -> Box:
    """Return the smallest box that holds all of these."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


@dataclass(slots=True)
class Span:
    """Words on one baseline with no wide gap among them, such as a line of a paragraph or of a table's cell."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool = False
    italic: bool = False

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def part(self, text: str, left: float, right: float) -> "Span":
        """Return a span in the same type and on the same baseline."""
        return Span(text, left, right, self.baseline, self.size, self.bold, self.italic)

    @property
    def middle(self) -> tuple[float, float]:
        """The point in the middle of the letters."""
        return (self.left + self.right) / 2, self.baseline - 0.3 * self.size

    @property
    def box(self) -> Box:
        return Box(self.left, self.baseline - 0.8 * self.size, self.right, self.baseline + 0.2 * self.size)


@dataclass(slots=True)
class Line:
    """The spans at one height, from left to right."""

    spans: list[Span]
    baseline: float
    size: float

    @property
    def text(self) -> str:
        return self.spans[0].text if len(self.spans) == 1 else " ".join([span.text for span in self.spans])

    @property
    def left(self) -> float:
        return self.spans[0].left

    @property
    def right(self) -> float:
        return self.spans[-1].right

    @property
    def is_bold(self) -> bool:
        return all(span.bold for span in self.spans)


class Stroke(NamedTuple):
    """A horizontal or a vertical line. `at` is its height, or its distance from the left."""

    at: float
    start: float
    end: float


def walls_between(walls: list[Stroke], left: float, right: float, height: float) -> list[float]:
    """Return the places from `left` to `right` where one of the sorted vertical lines passes this height."""
    near = walls[bisect_left(walls, (left,)) : bisect_left(walls, (right,))]
    return [at for at, top, bottom in near if top < height < bottom]


class GridCell(NamedTuple):
    """A table's cell, as the file's tags or ruled lines state it."""

    box: Box
    rows: range
    columns: range
    is_head: bool = False


@dataclass
class Frame:
    """All the text of a page that runs in one direction, turned upright, with the straight lines drawn around it."""

    spans: list[Span]
    height: float
    horizontals: list[Box] = field(default_factory=list)
    verticals: list[Box] = field(default_factory=list)
    charts: list[Box] = field(default_factory=list)
    tagged: list[list[GridCell]] = field(default_factory=list)
    """The cells of each table that the file's tags state."""
    sideways: list[Span] = field(default_factory=list)
    """The spans of the page's other frames, each as a point in this one. A table's heads may be turned."""
    word_edges: NDArray[np.float32] = field(default_factory=lambda: np.zeros((3, 0), np.float32))
    """The left edges, right edges and baselines of the words, if they are known."""

    def words_of(self, span: Span) -> list[Span]:
        """Return the span's words. Where their places are not known, all letters are taken to be equally wide."""
        texts = span.text.split()
        lefts, rights, baselines = self.word_edges
        own = (abs(baselines - span.baseline) < 0.55 * span.size) & (span.left - 1 < lefts) & (lefts < span.right)
        edges = sorted(zip(lefts[own].tolist(), rights[own].tolist(), strict=True))
        if len(edges) != len(texts):
            step = span.width / len(span.text)
            edges = [
                (span.left + step * word.start(), span.left + step * word.end())
                for word in re.finditer(r"\S+", span.text)
            ]
        return [span.part(text, left, right) for text, (left, right) in zip(texts, edges, strict=True)]


@dataclass
class Page:
    number: int
    frames: list[Frame]
    """The frame with the most text comes first."""
    watermarks: list[str] = field(default_factory=list)
    """Text that lies over the page and is no part of its layout."""


def joined_words(words: list[Span]) -> Span:
    return words[0].part(" ".join([word.text for word in words]), words[0].left, words[-1].right)


def lines_of(spans: Iterable[Span]) -> list[Line]:
    lines: list[Line] = []
    for span in sorted(spans, key=attrgetter("baseline")):
        if lines and span.baseline - lines[-1].baseline < 0.45 * min(span.size, lines[-1].size):
            lines[-1].spans.append(span)
        else:
            lines.append(Line([span], span.baseline, span.size))
    for line in lines:
        if len(line.spans) > 1:
            line.spans.sort(key=attrgetter("left"))
            longest = max(line.spans, key=lambda span: len(span.text))
            line.baseline, line.size = longest.baseline, longest.size
    return lines


def join(pieces: Iterable[Span], walls: list[Stroke]) -> list[Span]:
    """Join the pieces that follow one another on a line. Raised text stays raised, so that 25¹ is not read as 251."""
    drawn = _with_marks(_join_neighbours(pieces, walls))
    # A page may draw the pieces of a line in any order.
    return [span for line in lines_of(drawn) for span in _join_neighbours(_once(line.spans), walls)]


def _with_marks(spans: list[Span]) -> list[Span]:
    """Join each superscript that was drawn separately to the text that ends just before it."""
    ending: dict[int, list[Span]] = defaultdict(list)
    for span in spans:
        ending[round(span.right / 3)].append(span)
    kept = []
    for span in spans:
        at = round(span.left / 3)
        near = ending[at] + ending[at - 1] + ending[at + 1] if len(span.text) < 12 else ()
        hosts = (
            each
            for each in near
            if span.size < 0.9 * each.size and 0.15 < (each.baseline - span.baseline) / each.size < 0.65
        )
        if host := next(hosts, None):
            _append(host, span)
        else:
            kept.append(span)
    return kept


def _once(spans: list[Span]) -> list[Span]:
    """Drop text that is drawn a second time in nearly the same place, for a shadow or a bold look."""
    return [
        span
        for before, span in zip([None, *spans], spans, strict=False)
        if not (before and before.text == span.text and span.left - before.left < span.width / 3)
    ]


def _join_neighbours(pieces: Iterable[Span], walls: list[Stroke]) -> list[Span]:
    spans: list[Span] = []
    for piece in pieces:
        if spans and _adjoins(spans[-1], piece, walls):
            _append(spans[-1], piece)
        else:
            spans.append(piece)
    return spans


def _adjoins(span: Span, piece: Span, walls: list[Stroke]) -> bool:
    size = max(span.size, piece.size)
    gap = piece.left - span.right
    if not -0.5 * size < gap < 0.75 * size or abs(piece.baseline - span.baseline) > 0.65 * size:
        return False
    if gap > 0.05 * size and walls and walls_between(walls, span.right - 0.5, piece.left + 1, span.middle[1]):
        return False
    if gap < 0.3 * size:
        return True
    if abs(piece.baseline - span.baseline) > 0.2 * size and span.size == piece.size:
        return False
    return not (gap > 0.4 * size and _NUMBER.fullmatch(piece.text) and _NUMBER.fullmatch(span.text))


def _append(span: Span, piece: Span) -> None:
    size = max(span.size, piece.size)
    gap = piece.left - span.right
    rise = (span.baseline - piece.baseline) / size
    text, is_mark = piece.text, False
    if rise > 0.15 and piece.size <= span.size and len(text) < 20 and len(span.text) + 3 * (piece.size < span.size) > 1:
        text, is_mark = raised(text), True
    elif rise < -0.15 and span.size < piece.size and len(span.text) < 8:
        span.text, span.baseline, span.size = raised(span.text), piece.baseline, piece.size
    elif rise < -0.1 and piece.size < span.size:
        text, is_mark = lowered(text) if len(text) < 4 else text, True
    if not is_mark:
        if len(text) > len(span.text):
            span.baseline, span.size = piece.baseline, piece.size
        if any(map(str.isalpha, text)):
            has_words = any(map(str.isalpha, span.text))
            span.bold = piece.bold and (span.bold or not has_words)
            span.italic = piece.italic and (span.italic or not has_words)
    is_spaced = gap > 0.12 * size and not (gap < 0.4 * size and _UNSPACED.match(span.text[-1] + text[0]))
    span.text += f" {text}" if is_spaced else text
    span.right = max(span.right, piece.right)
