"""The figures of the evidence, looked up by value. Only those near a value are ever read in full, so this is quick."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor, log10
from typing import NamedTuple

from deskhand.checks.figures import tables
from deskhand.evidence import Evidence
from deskhand.text.figures import Figure, figures_in, scales_in, spaced_in
from deskhand.text.figures.digits import DIGITS, figures_at
from deskhand.text.figures.figure import Range
from deskhand.text.figures.prose import has_decimal_comma, plain
from deskhand.text.figures.units import CURRENCIES, PERCENT, named_in
from deskhand.text.figures.words import spelled_out

FEW = 120
"""A text with up to so many numbers is short enough to try them all as operands."""

_FOOTNOTE = re.compile(r"\[[0-9]{1,3}\]")
_MARKS = str.maketrans("", "", ".,\u202f")
# Figures whose value does not begin with their digits: FY22, 2019–20, 1亿2000万, 25.12.2026, 1,2,3.
_IRREGULAR = re.compile(
    r"""[0-9] (?: (?<=FY[0-9]) | (?<=FY\ [0-9]) | (?<=[12][0-9]{3}[-–/][0-9])
                | (?=\ ?(?:[万萬亿億千]|tỷ|triệu|nghìn)\ ?[0-9]) | (?=\.[0-9]{1,2}\.[0-9]|,[0-9]{1,2},[0-9]) )""",
    re.VERBOSE,
)


class Found(NamedTuple):
    source: "Source"
    figure: Figure


@dataclass(eq=False)
class Source:
    """One text that figures may come from."""

    number: int | None
    """Of its evidence. None for the question, the instructions and the like."""
    text: str
    body: int = 0
    """How much of the text is the evidence's own. Its title and location follow."""

    @classmethod
    def of(cls, number: int, item: Evidence) -> "Source":
        text = _FOOTNOTE.sub(lambda mark: " " * len(mark[0]), item.text) if item.searched else item.text
        return cls(number, plain(f"{text}\n\n{item.title}\n\n{item.location}"), len(text))

    @cached_property
    def scales(self) -> set[int]:
        return scales_in(self.text)

    @cached_property
    def digits(self) -> list[re.Match[str]]:
        return list(DIGITS.finditer(self.text))

    @cached_property
    def in_words(self) -> list[Figure]:
        return list(spelled_out(self.text))

    @cached_property
    def columns(self) -> list[tables.Column]:
        return tables.columns(self.text[: self.body], comma=has_decimal_comma(self.text)) if "|" in self.text else []

    @cached_property
    def few(self) -> list[Figure]:
        """All of its figures, in order; none if there are many."""
        return list(map(self.with_heading, figures_in(self.text))) if len(self.digits) <= FEW else []

    def read(self, digits: re.Match[str]) -> list[Figure]:
        return list(map(self.with_heading, figures_at(self.text, digits, comma=False)))

    def with_heading(self, figure: Figure) -> Figure:
        """A cell takes the currency or percent sign of its column."""
        if figure.units or figure.kind != "amount":
            return figure
        units = named_in(tables.heading_at(self.text, figure.start)) & (CURRENCIES | {PERCENT})
        return replace(figure, units=units, noun=tables.CELL) if units else figure


class Index:
    """Keyed by significant digits, so that 25, 2.5 billion and 0.25 are neighbours, whatever their scale."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = sources
        self._places = [(source, digits) for source in sources for digits in source.digits]
        keys = [float("." + (digits[0].translate(_MARKS).lstrip("0") or "0")) for _, digits in self._places]
        self._order = sorted(range(len(keys)), key=keys.__getitem__)
        self._keys = [keys[at] for at in self._order]
        self._read: dict[int, list[Found]] = {}

    def near(
        self, ranges: Iterable[Range], among: Iterable[Source] | None, *, thorough: bool = True
    ) -> Iterator[Found]:
        """Every figure that some power of ten brings into a range, and perhaps others.

        Only a `thorough` search finds those that are in words or irregular, which takes another pass over the text.
        """
        wanted = None if among is None else set(among)
        key_ranges = [keys for low, high in ranges for keys in _key_ranges(low, high)]
        for low, high in key_ranges:
            for at in self._order[bisect_left(self._keys, low) : bisect_right(self._keys, high)]:
                source, digits = self._places[at]
                if wanted is None or source in wanted:
                    if at not in self._read:
                        self._read[at] = [Found(source, figure) for figure in source.read(digits)]
                    yield from self._read[at]
        keys, others = self._others if thorough else ([], [])
        for low, high in key_ranges:
            found = others[bisect_left(keys, low) : bisect_right(keys, high)]
            yield from (one for one in found if wanted is None or one.source in wanted)

    @cached_property
    def _others(self) -> tuple[list[float], list[Found]]:
        """Those in words, and the irregular ones."""
        found = [Found(source, figure) for source in self.sources for figure in (*source.in_words, *_irregular(source))]
        keyed = sorted(
            ((_key(float(value)), one) for one in found for value in one.figure.readings), key=lambda it: it[0]
        )
        return [key for key, _ in keyed], [one for _, one in keyed]


def _irregular(source: Source) -> Iterator[Figure]:
    yield from spaced_in(source.text)
    if places := [found.start() for found in _IRREGULAR.finditer(source.text)]:
        starts = [digits.start() for digits in source.digits]
        for at in dict.fromkeys(bisect_right(starts, place) - 1 for place in places):
            yield from source.read(source.digits[at])


def _key(value: float) -> float:
    return value / 10.0 ** (floor(log10(value)) + 1) if value > 0 else 0


def _key_ranges(low: float, high: float) -> list[Range]:
    if low <= 0:
        return [(0, 0)]
    first, last = _key(low * (1 - 1e-13)), _key(high * (1 + 1e-13))
    return [(first, last)] if first <= last else [(first, 1), (0.1, last)]
