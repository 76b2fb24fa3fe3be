"""Read the figures in English, Vietnamese and Chinese text as values: 2,5 tỷ, 25亿 and 2.5 billion are one number.

A figure is a number or a date, with its unit, scale and sign. This package only reads figures; `checks/figures`
compares them with evidence. Start with `figure.py`, then `figures_in` below, which calls `digits.py` and `words.py`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cache

from deskhand.core.text.figures.context import SCALES
from deskhand.core.text.figures.digits import DIGITS, SPACED, figures_at
from deskhand.core.text.figures.figure import Figure
from deskhand.core.text.figures.notation import Notation, notation_of
from deskhand.core.text.figures.prose import plain, prose
from deskhand.core.text.figures.words import spelled_out

__all__ = ["Figure", "claimed", "figures_in", "in_digits", "listed", "scales_in", "shown", "spaced_in", "values"]

_TABLE_SCALES = {word: power for word, power in SCALES.items() if word not in "百千"}
_TABLE_SCALES |= {"百万": 6, "千元": 3, "'000": 3, "(000s": 3}


def claimed(answer: str) -> list[Figure]:
    """Return the figures that an answer writes in digits, without repeats."""
    return list({figure.text: figure for figure in in_digits(answer)}.values())


def in_digits(answer: str) -> list[Figure]:
    """Return the figures that an answer writes in digits, in order and with repeats."""
    text = prose(answer)
    return list(_read_digits(text, notation_of(text)))


def figures_in(text: str, notation: Notation | None = None) -> list[Figure]:
    """Return the figures in digits or words, in order. The text must have been through `plain` or `prose`."""
    found: list[Figure] = []
    for figure in sorted([*_read_digits(text, notation or notation_of(text)), *spelled_out(text)], key=_position):
        if not found or figure.start >= found[-1].end:
            found.append(figure)
    return found


def spaced_in(text: str, notation: Notation) -> Iterator[Figure]:
    """Yield each number that is grouped with spaces, such as 2 000, as one figure."""
    for found in SPACED.finditer(text):
        start = max(0, found.start() - 30)
        near = text[start : found.start()] + found[0].replace(" ", "\u202f") + text[found.end() : found.end() + 40]
        if digits := DIGITS.match(near, found.start() - start):
            for figure in figures_at(near, digits, notation):
                yield replace(figure, start=figure.start + start, end=figure.end + start)


def scales_in(text: str) -> set[int]:
    """Return the powers of ten that a text gives for its tables, such as 6 for "(in millions)"."""
    lower = text.lower()
    return {power for word, power in _TABLE_SCALES.items() if word in lower and _alone(word).search(lower)}


@cache
def _alone(word: str) -> re.Pattern[str]:
    """Return a pattern for a scale word that follows no number and begins no other word, as tỷ begins "tỷ lệ"."""
    return re.compile(rf"{word}(?<![0-9百]{word})(?<![0-9]\s{word})(?! lệ| số| suất| trọng| giá)")


def values(source: str) -> set[Decimal]:
    """Return every value that a source can be quoted for, whatever its unit."""
    text = plain(source)
    notation = notation_of(text)
    found = {value for figure in (*figures_in(text, notation), *spaced_in(text, notation)) for value in figure.values}
    return found | {value.scaleb(power) for power in scales_in(text) for value in found}


def shown(figure: Figure) -> str:
    """Return the figure's text on one line, for use in a message."""
    return " ".join(figure.text.split())


def listed(figures: Iterable[Figure]) -> str:
    """Return the figures' texts without repeats, joined by semicolons."""
    return "; ".join(dict.fromkeys(map(shown, figures)))


def _position(figure: Figure) -> tuple[int, int]:
    return figure.start, -figure.end


def _read_digits(text: str, notation: Notation) -> Iterator[Figure]:
    reached = 0
    for digits in DIGITS.finditer(text):
        # Digits may belong to the previous figure, as the 2 of km2 or the year of a date does.
        for figure in figures_at(text, digits, notation) if digits.end() > reached else ():
            if figure.end > reached:
                first, reached = max(figure.start, reached), figure.end  # In 5$6, the $ belongs to the 5.
                yield figure if first == figure.start else replace(figure, start=first, text=text[first:reached])
