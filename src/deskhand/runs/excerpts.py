"""Cut a run's sources down to what its answer uses, for a viewer who may not read the data behind it.

A query often fetches more rows and columns than the answer needs. A value is kept only if the answer repeats it, or
if the proof of one of the answer's figures points at it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from deskhand.core.events import Proof, Run, Source
from deskhand.core.text import markers

LEFT_OUT = "…"
MOST_WORDS = 3
"""A value of up to this many words, such as a figure with its unit, is kept whole if a proof points into it."""

Span = tuple[int, int]

_SPREADSHEET = re.compile(r"\.(?:[ct]sv|xls\w?|ods)\b", re.IGNORECASE)
_RULE = re.compile(r"\|(?: ?:?-+:? ?\|)+")
_CELL = re.compile(r"(?:\\.|[^|])+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_GROUPING = re.compile(r"(?<=\d)[.,](?=\d{3}(?!\d))")
_WORD = re.compile(rf"{_NUMBER.pattern}|[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+")
"""Chinese has no spaces, so each of its characters counts as a word."""


@dataclass(frozen=True)
class _Cell:
    """The parts of one value that are shown, as spans of the excerpt."""

    whole: Span
    shown: list[Span]
    is_proven: bool
    words: str


@dataclass
class _Cutter:
    """Rewrites one excerpt, and records in `moved` where each place that a proof points at ends up."""

    excerpt: str
    answer: str
    """The run's answer, as `_words` returns it."""
    places: list[Span]
    text: str = ""
    moved: dict[Span, Span] = field(default_factory=dict)

    def table(self) -> None:
        """Keep the used cells of a query's result under their headings. Drop its notices, which may quote rows."""
        lines = [line for line in self._lines() if line[0].startswith("|") and not _RULE.fullmatch(line[0])]
        rows = _used([self._cells(line) for line in lines[1:]])
        if rows:
            headings = [heading.strip() for heading in _CELL.findall(lines[0][0])]
            columns = [at for at in range(len(headings)) if any(row[at:] and row[at].shown for row in rows)]
            self.text = f"| {' | '.join(headings[at] for at in columns)} |\n|{'---|' * len(columns)}\n"
            for row in rows:
                self._write([row[at] for at in columns if row[at:]], "| ", " |\n")

    def output(self) -> None:
        """Keep the used parts of what a program printed."""
        for row in _used([self._cells(line) for line in self._lines()]):
            self._write([cell for cell in row if cell.shown])

    def passage(self, *, only_rows: bool) -> None:
        """Keep a passage's prose, and the used cells of its rows. Such a cell is written as `label: value`."""
        for are_rows, lines in groupby(self._lines(), lambda line: only_rows or " | " in line[0]):
            if are_rows:
                for row in _used([self._cells(line, labelled=True) for line in lines]):
                    self._write([cell for cell in row if cell.shown])
            else:
                prose = list(lines)
                self._copy((prose[0].start(), prose[-1].end()))
                self.text += "\n"

    def _lines(self) -> Iterator[re.Match[str]]:
        return re.finditer(".+", self.excerpt)

    def _cells(self, line: re.Match[str], *, labelled: bool = False) -> list[_Cell]:
        return [self._cell(found, labelled) for found in _CELL.finditer(self.excerpt, *line.span())]

    def _cell(self, found: re.Match[str], labelled: bool) -> _Cell:
        text, start = found[0].strip(), found.end() - len(found[0].lstrip())
        whole, words = (start, start + len(text)), _words(text.split(": ", 1)[-1] if labelled else text)
        proven = [place for place in self.places if _is_within(place, whole)]
        is_repeated = bool(words.strip()) and words in self.answer
        is_whole = is_repeated or (proven and len(words.split()) <= MOST_WORDS)
        return _Cell(whole, [whole] if is_whole else proven, bool(proven), words)

    def _write(self, cells: list[_Cell], start: str = "", end: str = "\n") -> None:
        for at, cell in enumerate(cells):
            self.text += " | " if at else start
            written = cell.whole[0]
            for span in cell.shown:
                self.text += f"{LEFT_OUT} " * (span[0] > written)
                self._copy(span)
                written = span[1]
                self.text += " " * (written < cell.whole[1])
            self.text += LEFT_OUT * (written < cell.whole[1])
        self.text += end

    def _copy(self, span: Span) -> None:
        shift = len(self.text) - span[0]
        self.moved |= {place: (place[0] + shift, place[1] + shift) for place in self.places if _is_within(place, span)}
        self.text += self.excerpt[span[0] : span[1]]


def with_only_what_is_used(run: Run) -> Run:
    """Return the run with its sources cut down. A proof keeps its sum only if the operands can be read anyway."""
    answer = _words(markers.strip(run.answer))
    cutters = {source.id: _cut(source, answer, run.proofs) for source in run.sources}
    sources = [source.model_copy(update={"excerpt": cutters[source.id].text.rstrip()}) for source in run.sources]
    readable = set(_words(" ".join([run.question, answer, *(source.excerpt for source in sources)])).split())

    def moved(proof: Proof) -> Proof:
        cutter = cutters.get(proof.source or 0)
        place = cutter.moved.get(proof.place) if cutter and proof.place else None
        is_uncut = cutter and cutter.text.split() == cutter.excerpt.split()
        is_safe = is_uncut or readable.issuperset(_NUMBER.findall(_words(proof.sum)))
        return proof.model_copy(update={"place": place, "sum": proof.sum if is_safe else ""})

    return run.model_copy(update={"sources": sources, "proofs": list(map(moved, run.proofs))})


def _cut(source: Source, answer: str, proofs: list[Proof]) -> _Cutter:
    places = sorted({proof.place for proof in proofs if proof.source == source.id and proof.place})
    cutter = _Cutter(source.excerpt, answer, places)
    if source.kind in ("sql", "table"):
        cutter.table()
    elif source.kind == "python":
        cutter.output()
    else:
        cutter.passage(only_rows=bool(_SPREADSHEET.search(source.location)))
    return cutter


def _used(rows: list[list[_Cell]]) -> list[list[_Cell]]:
    """Return the rows that a proof points into, and those that show a value which no kept row shows.

    Without the second condition, all the rows that share one value of the answer, such as a city, would be kept.
    """
    values = [frozenset(cell.words for cell in row if cell.shown) for row in rows]
    kept = {at for at, row in enumerate(rows) if any(cell.is_proven for cell in row)}
    for at in sorted(range(len(rows)), key=lambda at: -len(values[at])):
        if values[at] and not any(values[at] <= values[other] for other in kept):
            kept.add(at)
    return [rows[at] for at in sorted(kept)]


def _is_within(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _words(text: str) -> str:
    """Return the text's words, in lower case and each between spaces, so that `in` finds only whole ones."""
    return f" {' '.join(_WORD.findall(_GROUPING.sub('', text.casefold())))} "
