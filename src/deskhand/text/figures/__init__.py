"""Figures in English, Vietnamese and Chinese text, read as values: 2,5 tỷ, 25亿 and 2.5 billion are one number."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cache

from deskhand.text.figures.context import SCALES
from deskhand.text.figures.digits import DIGITS, SPACED, figures_at
from deskhand.text.figures.figure import Figure
from deskhand.text.figures.prose import has_decimal_comma, plain, prose
from deskhand.text.figures.words import spelled_out

__all__ = ["Figure", "claimed", "figures_in", "listed", "scales_in", "spaced_in", "values", "written"]

_TABLE_SCALES = {word: power for word, power in SCALES.items() if word not in "百千"}
_TABLE_SCALES |= {"百万": 6, "千元": 3, "'000": 3, "(000s": 3}


def claimed(answer: str) -> list[Figure]:
    """The figures that an answer asserts in digits, once each."""
    return list({figure.text: figure for figure in written(answer)}.values())


def written(answer: str) -> list[Figure]:
    """The answer's figures in digits, in order."""
    return list(_in_digits(prose(answer)))


def figures_in(text: str) -> list[Figure]:
    """In digits or words, in order. The text must be `plain` or `prose`."""
    in_digits = list(_in_digits(text))
    return sorted([*in_digits, *spelled_out(text)], key=lambda figure: figure.start)


def spaced_in(text: str) -> Iterator[Figure]:
    """A source's 2 000, read as one number."""
    for found in SPACED.finditer(text):
        start = max(0, found.start() - 30)
        near = text[start : found.start()] + found[0].replace(" ", "\u202f") + text[found.end() : found.end() + 40]
        if digits := DIGITS.match(near, found.start() - start):
            for figure in figures_at(near, digits, comma=False):
                yield replace(figure, start=figure.start + start, end=figure.end + start)


def scales_in(text: str) -> set[int]:
    """The powers of ten that a text gives for its tables, as in "(in millions)"."""
    lower = text.lower()
    return {power for word, power in _TABLE_SCALES.items() if word in lower and _alone(word).search(lower)}


@cache
def _alone(word: str) -> re.Pattern[str]:
    return re.compile(rf"{word}(?<![0-9]{word})(?<![0-9]\s{word})(?! lệ)")


def values(source: str) -> set[Decimal]:
    """Every value that a source can be quoted for, whatever its unit."""
    text = plain(source)
    found = {value for figure in (*figures_in(text), *spaced_in(text)) for value in figure.values}
    return found | {value.scaleb(power) for power in scales_in(text) for value in found}


def listed(figures: Iterable[Figure]) -> str:
    return "; ".join(dict.fromkeys(" ".join(figure.text.split()) for figure in figures))


def _in_digits(text: str) -> Iterator[Figure]:
    comma, reached = has_decimal_comma(text), 0
    for digits in DIGITS.finditer(text):
        if digits.end() > reached:  # Not the 2 of km2, or the second part of 1亿2000万.
            for figure in figures_at(text, digits, comma=comma):
                reached = figure.end
                yield figure
