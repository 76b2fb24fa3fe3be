"""Index each number in the evidence by the words that describe it, so that a chart's label can be looked up."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from deskhand.core.evidence import Evidence
from deskhand.core.text.figures import figures_in, scales_in
from deskhand.core.text.figures.prose import plain
from deskhand.tools.charts import label_words, tables
from deskhand.tools.charts.arguments import xml_safe

Words = frozenset[str]

_LABELLED_ROW = re.compile(r"[^|]+ \| [^|]+: ")
_scales_in = lru_cache(maxsize=64)(scales_in)


@dataclass(frozen=True, eq=False)
class LabelledCell:
    text: str
    values: set[float]
    source: Evidence
    words: Words
    """The words of the row's other cells and the column's heading, or of the sentence that holds the number."""
    names: Sequence[str] = ()
    """The whole text of each of the row's other cells, and of the column's heading."""
    place: tuple[int, int, int] | None = None
    """The number's table, row and column, if it is in a table."""
    total: float = 0
    """The sum of the number's column."""


class LabelledCells:
    def __init__(self, evidence: Sequence[Evidence], asked: str = "") -> None:
        """Index the numbers in `evidence`.

        A result that is a single bare number is described by its query. If it is the only evidence, it is also
        described by the question that was `asked`.
        """
        cells: list[LabelledCell] = []
        self._words_in, self._asked = (
            cache(label_words.in_cell),
            label_words.in_label(asked if len(evidence) == 1 else ""),
        )
        self.named = cache(self._named)
        self._around: dict[Evidence, Words] = {}
        for source in evidence:
            found, prose = tables.read(source.text)
            headings = " ".join(column for table in found for column in table.columns)
            named = source.location if source.searched else ""
            self._around[source] = label_words.in_label(f"{named} {source.title} {source.request} {headings}")
            for table in (table for table in found if len(table.columns) <= tables.MAX_NUMBERS_IN_LINE):
                cells += list(self._in_table(source, table, len(cells)))
            rows = [line for line in prose if source.searched and _LABELLED_ROW.match(line)]
            cells += _in_prose(source, [line for line in prose if line not in rows], self._around[source] | self._asked)
            cells += (cell for line in rows for cell in _in_labelled_row(source, line))
        self._cells = cells
        self._by_name: defaultdict[str, list[LabelledCell]] = defaultdict(list)
        self._by_word: defaultdict[str, list[LabelledCell]] = defaultdict(list)
        for cell in cells:
            for name in cell.names:
                self._by_name[name].append(cell)
            for word in cell.words:
                self._by_word[word].append(cell)

    def _named(self, label: str) -> list[LabelledCell]:
        """Return the cells that best match the label in each piece of evidence: exactly, or else by the most words."""
        exact = self._by_name.get(label.casefold(), [])
        settled = {id(cell.source) for cell in exact}
        words = label_words.in_label(label)
        fitting: defaultdict[int, list[LabelledCell]] = defaultdict(list)
        if len(settled) < len(self._around):
            for cell in dict.fromkeys(cell for word in words for cell in self._by_word.get(word, ())):
                if id(cell.source) not in settled and words - cell.words <= self._around[cell.source]:
                    fitting[id(cell.source)].append(cell)
        best = {source: max(len(words & cell.words) for cell in cells) for source, cells in fitting.items()}
        return exact + [cell for at, cells in fitting.items() for cell in cells if len(words & cell.words) == best[at]]

    def of_document(self, label: str, subject: str) -> list[LabelledCell]:
        """For a label that names a document, as "Nike" does, return its cells that say most of the chart's subject."""
        words, wanted = label_words.in_label(label), label_words.in_label(subject)
        named = {id(one) for one in self._around if one.searched and words <= _in_name(one)} if words else ()
        shared = {cell: wanted & cell.words for cell in self._cells if id(cell.source) in named}
        shared = {cell: both for cell, both in shared.items() if not label_words.is_period(both)}
        best = {source: max((len(shared[c]) for c in shared if id(c.source) == source), default=0) for source in named}
        return [cell for cell, both in shared.items() if len(both) == best[id(cell.source)]]

    def _in_table(self, source: Evidence, table: tables.ResultTable, key: int) -> Iterator[LabelledCell]:
        numbers = [[tables.numbers_in(cell) for cell in row] for row in table.rows]
        totals = [sum(max(values) for values in column if values) for column in zip(*numbers, strict=True)]
        for at, row in enumerate(table.rows):
            wholes = [xml_safe(cell).casefold() for cell in row]
            words = [self._words_in(cell) for cell in row]
            for column, values in enumerate(numbers[at]):
                if values:
                    heading = table.columns[column]
                    around = self._around[source] | self._asked if len(table.rows) == len(row) == 1 else frozenset()
                    said = around.union(self._words_in(heading), *words[:column], *words[column + 1 :])
                    called = [*wholes[:column], *wholes[column + 1 :], xml_safe(heading).casefold()]
                    yield LabelledCell(row[column], values, source, said, called, (key, at, column), totals[column])


def _in_prose(source: Evidence, lines: list[str], around: Words) -> Iterator[LabelledCell]:
    for line in lines:
        for statement, numbers in tables.statements(line):
            words = label_words.in_label(statement) | (around if lines == numbers else frozenset())
            for number in numbers:
                values = tables.numbers_in(number)
                # A document says "fell by 5%" where a chart has -5.
                values |= {-value for value in values if source.searched}
                yield LabelledCell(number, values | _in_full(values, source, number, statement), source, words)


def _in_labelled_row(source: Evidence, line: str) -> Iterator[LabelledCell]:
    """Yield the cells of a document's table row, which is written as `Revenue | 2021: 80 | 2020: 70`."""
    parts = [part.rpartition(": ") for part in line.split(" | ")][: tables.MAX_NUMBERS_IN_LINE]
    texts = [text for head, _, text in parts if not head or not tables.numbers_in(text)] or [parts[0][2]]
    for head, _, text in parts:
        if head and (values := tables.numbers_in(text)):
            names = [*texts, parts[0][2], head]
            words = frozenset().union(*map(label_words.in_cell, names))
            values |= {-value for value in values} | _in_full(values, source, text, text)
            yield LabelledCell(text, values, source, words, [xml_safe(name).casefold() for name in names])


def _in_full(values: set[float], source: Evidence, number: str, statement: str) -> set[float]:
    """Return a document's values with their scale applied, so that 44.5 billion can stand beside 79,474 million."""
    if not source.searched:
        return set()
    own = {one.power for one in figures_in(plain(statement)) if one.power and one.digits in number}
    return {value * 10.0**power for value in values for power in own or _scales_in(source.text)}


def _in_name(source: Evidence) -> Words:
    return label_words.in_label(source.location.partition(", ")[0])
