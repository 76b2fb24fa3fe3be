"""Measure the rule on figures with sentences about one known cell of a real table, from a PDF or a query."""

import csv
import random
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import share
from deskhand import readers
from deskhand.checks import figures
from deskhand.checks.base import Draft
from deskhand.core.evidence import Evidence
from deskhand.tools.sql.queries.rows import Rows

COUNT, REPORTS = 500, 4
SENTENCES = [
    "{row} was {value} in {head} [1].",
    "In {head}, the figure for {row} came to {value} [1].",
    "- {row} ({head}): {value} [1]",
]
_CELL = re.compile(r"\| (?P<head>[^|:\n]{4,40}): \$? ?(?P<value>[1-9][0-9,.]*[0-9]%?)(?= \||$)")

Cell = tuple[str, str, str, int]
"""A cell's row label, its column heading, its value, and the position where the value ends in the text."""


def passages(folder: Path, chance: random.Random) -> Iterator[tuple[Evidence, list[Cell]]]:
    for file in chance.sample(sorted(folder.glob("*10K.pdf")), REPORTS):
        for piece in readers.read(file.name, file.read_bytes()).pieces:
            rows = re.finditer(r"^(?P<row>[A-Z][^|:0-9\n]{3,60}) \|.*", piece.text, re.MULTILINE)
            cells = [
                (row["row"], cell["head"], cell["value"], row.start() + cell.end())
                for row in rows
                for cell in _CELL.finditer(row[0])
            ]
            yield Evidence(kind="document", text=piece.text), cells


def query_results(file: Path, chance: random.Random) -> Iterator[tuple[Evidence, list[Cell]]]:
    """Yield tables of twelve states each, with the figures rounded to hundreds so that many are equal."""
    heads, *states = [row[:1] + row[3:7] for row in csv.reader(file.open(encoding="utf-8")) if row[0]]
    for _ in range(40):
        some = chance.sample([state for state in states if all(state)], 12)
        rows = [[name.title(), *(round(int(one.replace(",", "")), -2) for one in rest)] for name, *rest in some]
        text, cells = Rows(heads, rows, cut=False).markdown(), []
        for name, *values in rows:
            end = text.index(f"| {name} |") + len(name) + 2
            for head, value in zip(heads[1:], values, strict=True):
                end += len(f" | {value}")
                cells.append((name, re.sub("[0-9/]+ ?", "", head), f"{value:,}", end))
        yield Evidence(kind="sql", text=text), cells


def measure(tables: Iterator[tuple[Evidence, list[Cell]]], chance: random.Random) -> None:
    usable = [(item, cells) for item, cells in tables if len({cell[0] for cell in cells}) > 1]
    failed, right, misplaced, caught, proved = [], [], [], [], []
    while len(failed) < COUNT:
        item, cells = chance.choice(usable)
        (row, head, value, end), sentence = chance.choice(cells), chance.choice(SENTENCES)
        own = {cell[2] for cell in cells if cell[0] == row}
        if not (others := [cell[2] for cell in cells if cell[1] == head and cell[2] not in own]):
            continue
        same_fact = {cell[3] for cell in cells if cell[:3] == (row, head, value)}
        fails, place = judged(sentence.format(row=row, head=head, value="\0"), value, item)
        failed.append(fails)
        right.append(place in same_fact or place == end)
        misplaced.append(place is not None and not right[-1])
        fails, place = judged(sentence.format(row=row, head=head, value="\0"), chance.choice(others), item)
        caught.append(fails)
        proved.append(place is not None)
    share("true sentences that fail", failed)
    share("whose proof marks the right cell", right)
    share("whose proof marks another place", misplaced)
    share("sentences with another row's figure that fail", caught)
    share("whose proof marks a place", proved)


def judged(sentence: str, value: str, item: Evidence) -> tuple[bool, int | None]:
    """Return whether the sentence fails with this value in it, and the end of the place that its proof marks."""
    draft = Draft(sentence.replace("\0", value), evidence=[item])
    places = (proof.place for proof in figures.proofs_of(draft) if proof.start == sentence.index("\0"))
    return bool(figures.check(draft)), next((place[1] for place in places if place), None)
