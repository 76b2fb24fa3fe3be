"""Figures in English, Vietnamese and Chinese text, read as values: 2,5 tỷ, 25亿 and 2.5 billion are one number."""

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

__all__ = ["Figure", "claimed", "figures_in", "listed", "scales_in", "shown", "spaced_in", "values", "written"]

_TABLE_SCALES = {word: power for word, power in SCALES.items() if word not in "百千"}
_TABLE_SCALES |= {"百万": 6, "千元": 3, "'000": 3, "(000s": 3}


def claimed(answer: str) -> list[Figure]:
    """The figures that an answer asserts in digits, once each."""
    return list({figure.text: figure for figure in written(answer)}.values())


def written(answer: str) -> list[Figure]:
    """The answer's figures in digits, in order."""
    text = prose(answer)
    return list(_in_digits(text, notation_of(text)))


def figures_in(text: str, notation: Notation | None = None) -> list[Figure]:
    """The figures in digits or words, in order. The text must have been through `plain` or `prose`."""
    found: list[Figure] = []
    for figure in sorted([*_in_digits(text, notation or notation_of(text)), *spelled_out(text)], key=_position):
        if not found or figure.start >= found[-1].end:
            found.append(figure)
    return found


def spaced_in(text: str, notation: Notation) -> Iterator[Figure]:
    """Each number such as 2 000 in a source, read as one number."""
    for found in SPACED.finditer(text):
        start = max(0, found.start() - 30)
        near = text[start : found.start()] + found[0].replace(" ", "\u202f") + text[found.end() : found.end() + 40]
        if digits := DIGITS.match(near, found.start() - start):
            for figure in figures_at(near, digits, notation):
                yield replace(figure, start=figure.start + start, end=figure.end + start)


def scales_in(text: str) -> set[int]:
    """The powers of ten that a text gives for its tables, as in "(in millions)"."""
    lower = text.lower()
    return {power for word, power in _TABLE_SCALES.items() if word in lower and _alone(word).search(lower)}


@cache
def _alone(word: str) -> re.Pattern[str]:
    return re.compile(rf"{word}(?<![0-9百]{word})(?<![0-9]\s{word})(?! lệ| số| suất| trọng| giá)")


def values(source: str) -> set[Decimal]:
    """Every value that a source can be quoted for, whatever its unit."""
    text = plain(source)
    notation = notation_of(text)
    found = {value for figure in (*figures_in(text, notation), *spaced_in(text, notation)) for value in figure.values}
    return found | {value.scaleb(power) for power in scales_in(text) for value in found}


def shown(figure: Figure) -> str:
    return " ".join(figure.text.split())


def listed(figures: Iterable[Figure]) -> str:
    return "; ".join(dict.fromkeys(map(shown, figures)))


def _position(figure: Figure) -> tuple[int, int]:
    return figure.start, -figure.end


def _in_digits(text: str, notation: Notation) -> Iterator[Figure]:
    reached = 0
    for digits in DIGITS.finditer(text):
        # Digits may belong to the last figure, as the 2 of km2 or the year of a date does.
        for figure in figures_at(text, digits, notation) if digits.end() > reached else ():
            if figure.end > reached:
                first, reached = max(figure.start, reached), figure.end  # In 5$6, the sign is the first figure's.
                yield figure if first == figure.start else replace(figure, start=first, text=text[first:reached])
