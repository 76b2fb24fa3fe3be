"""Index the figures of one text by value. For speed, a figure is parsed in full only when a search comes near it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import floor, log10
from typing import NamedTuple

from deskhand.checks.figures.layout import Layout
from deskhand.checks.figures.rows import rows_in
from deskhand.checks.figures.wording import Terms, terms
from deskhand.core.evidence import Evidence
from deskhand.core.tables import PLACE, QUOTE
from deskhand.core.text import markers, spliced
from deskhand.core.text.figures import Figure, figures_in, scales_in, spaced_in
from deskhand.core.text.figures.digits import DIGITS, figures_at
from deskhand.core.text.figures.figure import Range, kind_with
from deskhand.core.text.figures.notation import Notation, notation_of
from deskhand.core.text.figures.prose import blank, plain
from deskhand.core.text.figures.units import CURRENCIES, PERCENT, named_in
from deskhand.core.text.figures.words import spelled_out

FEW = 120
"""The most numbers that a text may have for all of its figures to be tried as operands."""

_MARKS = str.maketrans("", "", ".,\u202f")
# Figures whose value does not begin with their digits: FY22, 2019–20, 1亿2000万, 25.12.2026, 1,2,3.
_IRREGULAR = re.compile(
    r"""[0-9] (?: (?<=FY[0-9]) | (?<=FY\ [0-9]) | (?<=[12][0-9]{3}[-–/][0-9]) | (?=,[12][0-9]{3})
                | (?=\ ?(?:[万萬亿億千]|tỷ|triệu|nghìn)\ ?[0-9]) | (?=\.[0-9]{1,2}\.[0-9]|,[0-9]{1,2},[0-9]) )""",
    re.VERBOSE,
)
_BEFORE_A_LIST_NUMBER = re.compile(r"(?:^[ #*>-]*|[a-z][.:;] )\(?\Z", re.MULTILINE)
_AFTER_A_LIST_NUMBER = re.compile(r"[.)] +[^\W\d]|、")
_JSON = re.compile(r"""\s*[\[{][\s\[{]*["'0-9]""")


class FoundFigure(NamedTuple):
    """A figure in a source, together with that source."""

    source: "FigureSource"
    figure: Figure


@dataclass(eq=False)
class FigureSource:
    """One text that figures may come from."""

    number: int | None
    """The number of the evidence. It is None for the question, the instructions and other inputs."""
    text: str
    title: str = ""
    location: str = ""
    is_a_result: bool = False
    """Whether the text is a tool's result, and not a passage of a document or a web page."""
    typed: bool = False
    """Whether a program wrote the numbers, so that they have a decimal point and no thousands separators."""
    passages: Sequence[str] = ()
    """The passages of the same document, which help to settle how this one writes its numbers."""
    quotes: str = ""
    """The quotes in a table of documents. They are left out of `text`, where their words would pass for rows' names."""
    _parsed: dict[int, list[Figure]] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, number: int, item: Evidence, evidence: Iterable[Evidence]) -> "FigureSource":
        text = markers.BRACKETED.sub(blank, item.text) if item.searched else item.text
        typed = item.kind in ("sql", "python") or (not item.searched and bool(_JSON.match(text)))
        same = [one.text for one in evidence if item.document_id and one.document_id == item.document_id]
        rows = rows_in(text) if item.table else []
        cells = [cell for row in rows for cell in row.cells if cell.head.endswith((QUOTE, PLACE))]
        text = spliced(text, ((cell.start, cell.end, " " * (cell.end - cell.start)) for cell in cells))
        names, quotes = (plain(item.title), plain(item.location)), "\n".join(cell.text for cell in cells)
        return cls(number, plain(text), *names, not item.searched, typed, same, quotes)

    @cached_property
    def notation(self) -> Notation:
        own = notation_of(self.text)
        if self.typed:
            return own._replace(point=".", certain=True)
        document = "" if own.certain else "\n".join(self.passages)[:20_000]
        return notation_of(plain(document)) if document else own

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.text)

    @cached_property
    def scales(self) -> set[int]:
        return scales_in(f"{self.text}\n{self.title}")

    @cached_property
    def topic(self) -> Terms:
        """The terms of the title and the location."""
        return terms(f"{self.title}, {self.location}")

    @cached_property
    def figures_if_few(self) -> list[Figure]:
        """All the text's figures in order, or none if it has more than `FEW` numbers."""
        many = len(self._digits) > FEW
        return [] if many else [self.in_context(figure) for figure in figures_in(self.text, self.notation)]

    @cached_property
    def in_its_name(self) -> list[Figure]:
        """The figures in the title and location. A file's name may give a date, but never a quantity."""
        heading = "" if self.title in self.location else self.title
        stated = [one for one in figures_in(heading, self.notation) if one.kind != "number"]
        return stated + [one for one in figures_in(f"{self.title}\n{self.location}") if not one.is_quantity]

    def between(self, start: int, end: int) -> list[Figure]:
        """Return the figures in digits in this part of the text."""
        first, last = (bisect_left(self._digits, place, key=re.Match.start) for place in (start, end))
        return [self.in_context(figure) for at in range(first, last) for figure in self._read(at)]

    def near(self, keys: Iterable[Range]) -> list[Figure]:
        """Return the figures with these keys (see `keys_for`), in order. Callers apply the slower `in_context`."""
        ordered, entries = self._index
        found: dict[tuple[int, int], Figure] = {}
        for low, high in keys:
            for entry in entries[bisect_left(ordered, low) : bisect_right(ordered, high)]:
                for figure in self._read(entry) if isinstance(entry, int) else [entry]:
                    found[figure.start, figure.end] = figure
        return [found[place] for place in sorted(found)] if found else []

    @cached_property
    def _digits(self) -> list[re.Match[str]]:
        return list(DIGITS.finditer(self.text))

    @cached_property
    def _index(self) -> tuple[list[float], list[int | Figure]]:
        """The keys in order, and the entry for each.

        A key is a value's significant digits, so 25, 2.5 billion and 0.25 all have the key 0.25. An entry is a figure,
        or the position in `_digits` of one that has not been parsed yet.
        """
        keys = [float("." + (digits[0].translate(_MARKS).lstrip("0") or "0")) for digits in self._digits]
        entries: list[int | Figure] = list(range(len(keys)))
        for figure in (*spelled_out(self.text), *self._irregular()):
            for value in figure.values:
                keys.append(_key(float(value)))
                entries.append(figure)
        order = sorted(range(len(keys)), key=keys.__getitem__)
        return [keys[at] for at in order], [entries[at] for at in order]

    def _irregular(self) -> Iterator[Figure]:
        yield from spaced_in(self.text, self.notation)
        places = (found.start() for found in _IRREGULAR.finditer(self.text))
        for at in dict.fromkeys(bisect_right(self._digits, place, key=re.Match.start) - 1 for place in places):
            yield from self._read(at)

    def _read(self, at: int) -> list[Figure]:
        if at not in self._parsed:
            self._parsed[at] = list(figures_at(self.text, self._digits[at], self.notation))
        return self._parsed[at]

    def in_context(self, figure: Figure) -> Figure:
        """Return a bare number as what its position makes it: a list's number, part of a name, or an amount.

        The 80 in a column `price_eur` becomes €80, for example.
        """
        if figure.kind not in ("number", "count") or figure.in_words:
            return figure
        opens = _BEFORE_A_LIST_NUMBER.search(self.text, max(0, figure.start - 8), figure.start)
        if opens and figure.value < 100 and _AFTER_A_LIST_NUMBER.match(self.text, figure.end):
            return replace(figure, kind="name", noun="")
        if not (spot := self.layout.spot(figure)):
            return figure
        row, cell = spot
        if not spot.holds(figure):
            is_a_name = self.typed and figure.kind == "number" and len(cell.text.split()) <= 5
            return replace(figure, kind="name", noun="") if is_a_name else figure
        in_brackets = " ".join(re.findall(r"\([^()]*\)|%", " ".join(label.text for label in row.labels)))
        units = next(
            filter(None, (named_in(label) & (CURRENCIES | {PERCENT}) for label in (cell.head, in_brackets))), None
        )
        return replace(figure, kind=kind_with(units), units=units) if units else figure


def keys_for(ranges: Iterable[Range]) -> list[Range]:
    """Return the ranges of index keys that cover these ranges of values, at every power of ten."""
    return [keys for low, high in ranges for keys in _key_ranges(low, high)]


def _key(value: float) -> float:
    return value / 10.0 ** (floor(log10(value)) + 1) if value > 0 else 0


def _key_ranges(low: float, high: float) -> list[Range]:
    if low <= 0:
        return [(0, 0)]
    first, last = _key(low * (1 - 1e-13)), _key(high * (1 + 1e-13))
    return [(first, last)] if first <= last else [(first, 1), (0.1, last)]
