"""Find where a figure is in its text: in which table cell or sentence, and under which heading."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from deskhand.checks.figures.rows import Cell, TextRow, rows_in
from deskhand.checks.figures.wording import HERE, Terms, Wording, subject_of, wording_in
from deskhand.core.text.figures import Figure
from deskhand.core.text.sentences import SENTENCE_END

REACH = 240
"""The most characters between a figure and a word that can say something about it."""
NEIGHBOURS = 4

_WORD_OR_SIGN = re.compile(r"[a-zà-ỹ0-9]+|\S")
_BREAK = re.compile(rf"{SENTENCE_END.pattern} | \n(?![a-z0-9$(]) | (?<=[.:])\n", re.VERBOSE)
"""Matches the end of a sentence or line. A line that starts in lower case or with a number continues a wrapped one."""
_HEADING = re.compile(r"^(?:#{1,6} [^\n]{1,120}|[^\n]{1,120}: *)$", re.MULTILINE)


class Spot(NamedTuple):
    """A cell of a table, with its row."""

    row: TextRow
    cell: Cell

    def holds(self, figure: Figure) -> bool:
        """Return whether the figure is the cell's value, and not part of its heading or of some text in it."""
        return self.cell.is_number and figure.end > self.cell.start


class Layout:
    """The tables, sentences and headings of a draft, or of one piece of evidence."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._wordings: dict[int, Wording] = {}

    @cached_property
    def tables(self) -> dict[int, list[TextRow]]:
        tables = defaultdict(list)
        for row in rows_in(self._text):
            tables[row.table].append(row)
        return tables

    @cached_property
    def understood(self) -> dict[int, Terms]:
        """For each table, the numbers and periods that label all of its rows, such as the 2024 of a table of months.

        Writers leave these out, so a sentence can name a row without them.
        """
        common = {table: frozenset.intersection(*(row.terms for row in rows)) for table, rows in self.tables.items()}
        return {table: terms - subject_of(terms) for table, terms in common.items()}

    def rows_named(self, table: int, said: Terms) -> list[TextRow]:
        """Return the rows of this table that have a label whose terms are all in `said` or `understood`."""
        by_term, understood = self._by_rarest_term[table], self.understood[table]
        rows = {row for term in said for name, row in by_term.get(term, ()) if name - understood <= said}
        return sorted(rows, key=lambda row: row.cells[0].start)

    def spot(self, figure: Figure) -> Spot | None:
        """Return the cell that has the figure in its value or in its heading, if any."""
        starts, spots = self._spots
        at = bisect_right(starts, figure.end - 1) - 1
        for spot in spots[max(0, at) : at + 2]:
            start, end, _, head = spot.cell
            head_is_beside = head and self._text.endswith(head, 0, start - 2)
            if start - (len(head) + 2 if head_is_beside else 0) < figure.end and figure.start < end:
                return spot
        return None

    def sentence(self, figure: Figure) -> tuple[int, int]:
        """Return the start and end of the figure's sentence, going no further than `REACH` on either side."""
        at = bisect_right(self._breaks, figure.start)
        return max(self._breaks[at - 1], figure.start - REACH), min(self._breaks[at], figure.end + REACH)

    def neighbours(self, figure: Figure) -> tuple[list[str], list[str]]:
        """Return the few words and signs before the figure and after it, each with the nearest first."""
        before = _WORD_OR_SIGN.findall(self._text[max(0, figure.start - 40) : figure.start].lower())
        after = _WORD_OR_SIGN.findall(self._text[figure.end : figure.end + 40].lower())
        return before[::-1][:NEIGHBOURS], after[:NEIGHBOURS]

    def line(self, figure: Figure) -> str:
        start = self._text.rfind("\n", max(0, figure.start - REACH), figure.start) + 1 or max(0, figure.start - REACH)
        return self._text[start : figure.end + REACH].partition("\n")[0].strip()

    def joins(self, figure: Figure, place: int) -> bool:
        """Return whether the position `place` is in the same row or sentence as the figure."""
        spot = self.spot(figure)
        start, end = (spot.row.cells[0].start, spot.row.cells[-1].end) if spot else self.sentence(figure)
        return start <= place < end

    def is_a_head(self, figure: Figure) -> bool:
        """Return whether the figure seems to head a column, as a year does: it is in no row, on a short line or in
        bars.
        """
        return not self.spot(figure) and (len(line := self.line(figure)) < 50 or "|" in line)

    def is_in_a_table(self, place: int) -> bool:
        starts, spots = self._spots
        return bool(at := bisect_right(starts, place)) and place < spots[at - 1].cell.end

    def wording(self, figure: Figure) -> Wording:
        """Return the words that say what the figure is about."""
        if figure.start not in self._wordings:
            self._wordings[figure.start] = self._read_wording(figure)
        return self._wordings[figure.start]

    def _read_wording(self, figure: Figure) -> Wording:
        (start, end), labels, around = self.sentence(figure), "", self._heading(figure.start)
        if spot := self.spot(figure):
            row, cell = spot
            start, end = max(start, cell.start), min(end, cell.end)
            labels = ", ".join([*(label.text[:REACH] for label in row.labels if label is not cell), cell.head])
            around = ", ".join([around, *(one.text[:REACH] for one in row.cells[:30] if one is not cell)])
            if figure.end <= cell.start:  # The figure is in the cell's heading, so it is about the cell's value.
                return wording_in(HERE, f"{labels}, {cell.text}", around)
        sentence = self._text[start : figure.start].replace(HERE, " ") + f" {HERE} " + self._text[figure.end : end]
        return wording_in(sentence, labels, around)

    def _heading(self, place: int) -> str:
        starts, headings = self._headings
        return headings[at - 1] if (at := bisect_right(starts, place)) else ""

    @cached_property
    def _spots(self) -> tuple[list[int], list[Spot]]:
        spots = [Spot(row, cell) for rows in self.tables.values() for row in rows for cell in row.cells]
        spots.sort(key=lambda spot: spot.cell.start)
        return [spot.cell.start for spot in spots], spots

    @cached_property
    def _by_rarest_term(self) -> dict[int, dict[str, list[tuple[Terms, TextRow]]]]:
        """Each table's labels, indexed by their rarest term, so that a long table is not scanned for every figure."""
        index: dict[int, dict[str, list[tuple[Terms, TextRow]]]] = {table: {} for table in self.tables}
        for table, rows in self.tables.items():
            counts = Counter(term for row in rows for term in row.terms)
            for row, name in ((one, name) for one in rows for name in one.names):
                index[table].setdefault(min(sorted(name), key=counts.__getitem__), []).append((name, row))
        return index

    @cached_property
    def _breaks(self) -> list[int]:
        return [0, *(found.end() for found in _BREAK.finditer(self._text)), len(self._text)]

    @cached_property
    def _headings(self) -> tuple[list[int], list[str]]:
        found = list(_HEADING.finditer(self._text))
        return [heading.end() for heading in found], [heading[0] for heading in found]
