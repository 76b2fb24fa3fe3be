"""The straight lines that are drawn on a page, and those among them that belong to one table."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import groupby, pairwise

from deskhand.readers.layout.page import Box, Frame, Line, Stroke, joined_words

_TYPED = re.compile(r"[+|]?[-=─━═]{4,}(?:[ +|][-=─━═]{2,})*[+|]?")


def across(boxes: Iterable[Box], gap: float) -> list[Stroke]:
    """Return the horizontal lines, with their pieces joined where they are no more than `gap` apart."""
    return joined([Stroke((top + bottom) / 2, left, right) for left, top, right, bottom in boxes], gap)


def down(boxes: Iterable[Box], gap: float) -> list[Stroke]:
    """Return the vertical lines, with their pieces joined where they are no more than `gap` apart."""
    return joined([Stroke((left + right) / 2, top, bottom) for left, top, right, bottom in boxes], gap)


def joined(strokes: list[Stroke], gap: float) -> list[Stroke]:
    level, levelled = float("-inf"), []
    for at, start, end in sorted(strokes):
        level = at if at - level > 1.2 else level
        levelled.append((level, start, end))
    whole: list[Stroke] = []
    for at, start, end in sorted(levelled):
        if whole and whole[-1].at == at and start <= whole[-1].end + gap:
            whole[-1] = Stroke(at, whole[-1].start, max(end, whole[-1].end))
        else:
            whole.append(Stroke(at, start, end))
    return whole


def take_typed_rules(frame: Frame) -> None:
    """Turn the rows of hyphens in a typed report into the rules that they stand for, and cut its lines at bars."""
    typed = [span for span in frame.spans if span.text[0] in "-=─━═+|" and _TYPED.fullmatch(span.text)]
    for span in typed:
        frame.spans.remove(span)
        frame.horizontals += (
            Box(word.left, word.middle[1], word.right, word.middle[1]) for word in frame.words_of(span)
        )
    for span in [span for span in frame.spans if "|" in span.text.split()] if typed else ():
        frame.spans.remove(span)
        runs = groupby(frame.words_of(span), lambda word: word.text == "|")
        frame.spans += (joined_words(list(words)) for is_bar, words in runs if not is_bar)


class Rules:
    """The lines that are drawn in and just around a table."""

    def __init__(self, frame: Frame, lines: list[Line]) -> None:
        left, right = min(line.left for line in lines), max(line.right for line in lines)
        top, bottom = lines[0].baseline, lines[-1].baseline
        area = Box(left, top, right, bottom).padded(0, 2 * lines[0].size)
        high, low = area.top, area.bottom
        self.horizontals = across([rule for rule in frame.horizontals if high < rule.top < low and rule.meets(area)], 1)
        self.walls = down((rule for rule in frame.verticals if rule.meets(area.padded(20, 0))), 4)
        self._width = right - left
        self._heights = [rule.at for rule in self.horizontals if rule.start < left + 20]
        inner = sum(self.between(above, below) for above, below in pairwise(lines))
        has_walls = any(left < wall.at < right and wall.start < bottom and top < wall.end for wall in self.walls)
        self.separate_rows = inner >= 2 or (inner == 1 and has_walls and len(lines) < 8)

    def between(self, above: Line, below: Line) -> bool:
        """Return whether a rule that starts at the table's left edge lies between the two lines."""
        return bisect_left(self._heights, above.baseline) < bisect_left(self._heights, below.baseline - below.size / 2)

    def cross(self, above: Line, below: Line) -> bool:
        """Return whether rules between the two lines cross most of the table, whole or in pieces."""
        rules = [rule for rule in self.horizontals if above.baseline < rule.at < below.baseline - below.size / 2]
        return sum(rule.end - rule.start for rule in rules) > 0.75 * self._width
