"""Find the table rows in a text, with the position and the labels of each cell.

A table may be in Markdown, as query results are; in lines of `label: value | label: value`, as passages are; in JSON;
or in bare lines of a label and its numbers, as text that was copied from a PDF is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from deskhand.checks.figures.wording import Terms, terms

LONGEST_LABEL = 120
"""The most characters in a label. A longer line is prose, and ends the table above it."""

_LINE = re.compile(r"[^\n]+")
_RULE = re.compile(r" ?\|[ :|]*-[ :|-]*")
_CELL = re.compile(r"(?:\\.|[^|\\])+")
_HEAD = re.compile(r" ?([^:]{1,240}): ")
_PAIR = re.compile(r"([^:]{1,80}): *(?=[^0-9:]{0,5}[0-9][0-9.,]*[^0-9:,]{0,24}\Z)")
_NUMBER = re.compile(r"[-−+△▲($€£¥₫ ]*[0-9][0-9.,\u202f]*[) ]*(?:[^\s0-9]{1,7})?(?: ?[^\s0-9]{1,7})?[) ]*")
_TOKEN = re.compile(r"[-−△▲($€£¥₫]*(?P<digits>[0-9][0-9.,]*(?<![.,]))?[)%万亿元]*|[—–]")
_YEAR = re.compile(r"(?<![0-9.,$])(?:19|20)[0-9]{2}(?![0-9]|[.,][0-9])")
_PERIOD = re.compile(r"^$|year|\byr|\bfy|period|năm|\bnam\b|年", re.IGNORECASE)
_DAY = re.compile(r"\b(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? [0-9]{1,2}\b|\b5[23] [Ww]eeks")
_STRING = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+')"""
_JSON = re.compile(rf"(?P<key>{_STRING}):\s*(?P<value>{_STRING}|[^\s,{{}}\[\]]+)?|{_STRING}|[{{}}]")


class Cell(NamedTuple):
    start: int
    end: int
    text: str
    head: str = ""
    """The heading of the cell's column."""

    @property
    def is_number(self) -> bool:
        is_a_year = _YEAR.fullmatch(self.text.strip()) and _PERIOD.search(self.head)
        return bool(_NUMBER.fullmatch(self.text)) and not is_a_year


@dataclass(eq=False)
class TextRow:
    table: int
    cells: list[Cell] = field(default_factory=list)
    """A number that the rows of one table share."""
    has_heads: bool = True
    """Whether the cells' headings were written beside or above them. Otherwise the headings are a guess."""

    @cached_property
    def labels(self) -> list[Cell]:
        """The cells that say which row this is: those with words or a year, or the first if all are numbers."""
        first = self.cells[0] if len(self.cells) > 1 and all(cell.is_number for cell in self.cells) else None
        return [cell for cell in self.cells if not cell.is_number or cell is first or _is_key(cell, self.cells[0])]

    @cached_property
    def names(self) -> list[Terms]:
        """The terms of each label."""
        return [name for cell in self.labels if (name := terms(cell.text))]

    @cached_property
    def terms(self) -> Terms:
        return frozenset().union(*self.names)


def _is_key(cell: Cell, first: Cell) -> bool:
    """Return whether this is a first cell with a word, such as the "12 months" that names a row of rates."""
    return cell is first and bool(re.search(r"[^\W\d]", cell.text))


def rows_in(text: str) -> list[TextRow]:
    if re.match(r"""\s*[\[{][\s\[{]*["']""", text):
        return [row for row in _records(text) if row.cells]
    reader = _LineReader()
    for line in _LINE.finditer(text):
        reader.read(line[0], line.start())
    return reader.finish()


def _records(text: str) -> Iterator[TextRow]:
    """Yield a row for each object in JSON or in printed Python. The key that an object is under is its label."""
    open_rows, key = [TextRow(0)], None
    for found in _JSON.finditer(text):
        if found[0] == "{":
            open_rows.append(TextRow(len(open_rows), [key] if key else []))
        elif found[0] == "}" and len(open_rows) > 1:
            yield open_rows.pop()
        elif found["value"]:
            open_rows[-1].cells.append(Cell(*found.span("value"), found["value"].strip("\"'"), found["key"][1:-1]))
        key = Cell(*found.span("key"), found["key"][1:-1]) if found["key"] and not found["value"] else None
    yield from open_rows


class _LineReader:
    """Builds rows from a text that is given to it one line at a time."""

    def __init__(self) -> None:
        self._rows: list[TextRow] = []
        self._table = 0
        self._heads: list[str] = []
        """The column headings of the Markdown table that is being read."""
        self._label: Cell | None = None
        """The last line of text, which labels any bare numbers below it."""
        self._bare: TextRow | None = None
        """The row that those bare numbers are added to."""
        self._years: list[str] = []
        """The years on lines of their own since the last bare row. They are the column headings of the next rows."""
        self._years_above: dict[TextRow, list[str]] = {}

    def read(self, line: str, start: int) -> None:
        if _RULE.fullmatch(line) and self._rows:
            self._table, self._heads = self._table + 1, [cell.text for cell in self._rows.pop().cells]
        elif line.startswith("|") or " | " in line:
            self._add(list(self._between_bars(line, start)))
        elif line.strip(" \xa0$"):
            self._table, self._heads = self._table + bool(self._heads), []
            self._read_bare(line.rstrip(), start)

    def finish(self) -> list[TextRow]:
        years: list[str] = []
        for row in (row for row in self._rows if not row.has_heads):
            years = self._years_above.get(row, years)
            if len(row.cells) == len(years) + 1:
                row.cells[1:] = [cell._replace(head=year) for cell, year in zip(row.cells[1:], years, strict=True)]
        return self._rows

    def _add(self, cells: list[Cell]) -> None:
        self._label = self._bare = None
        if cells:
            self._rows.append(TextRow(self._table, cells))

    def _between_bars(self, line: str, start: int) -> Iterator[Cell]:
        for index, cell in enumerate(_CELL.finditer(line)):
            head = None if line.startswith("|") else _HEAD.match(cell[0])
            skipped = head.end() if head else 0
            above = self._heads[index] if index < len(self._heads) else ""
            first, last = start + cell.start() + skipped, start + cell.end()
            yield Cell(first, last, cell[0][skipped:].strip(), head[1] if head else above)

    def _read_bare(self, line: str, start: int) -> None:
        end = start + len(line)
        if len(line) > LONGEST_LABEL or (line.endswith((".", "。")) and not _PAIR.match(line)):
            self._table, self._label, self._bare, self._years = self._table + 1, None, None, []
        elif pair := _PAIR.match(line):
            value = line[pair.end() :].rstrip(".。")
            self._add([Cell(start, start + pair.end(1), pair[1]), Cell(start + pair.end(), end, value)])
        elif (_YEAR.search(line) or _DAY.search(line)) and not re.search("[0-9]", _DAY.sub("", _YEAR.sub("", line))):
            self._years += _YEAR.findall(line)
            self._label, self._bare = Cell(start, end, line) if len(line) > 40 else None, None
        else:
            label, numbers = _label_and_numbers(line, start)
            if label.text:
                self._label, self._bare = label, None
            if numbers and self._label:
                self._add_bare(self._label, numbers)

    def _add_bare(self, label: Cell, numbers: list[Cell]) -> None:
        if not self._bare:
            self._bare = TextRow(self._table, [label], has_heads=False)
            self._rows.append(self._bare)
            if len(self._years) > 1:
                self._years_above[self._bare] = self._years
            self._years = []
        self._bare.cells += numbers


def _label_and_numbers(line: str, start: int) -> tuple[Cell, list[Cell]]:
    """Split a line into its label and the numbers that end it.

    A wrapped sentence that ends in a number is all label.
    """
    numbers, end = [], len(line)
    for word in reversed(line.split()):
        if not (token := _TOKEN.fullmatch(word)):
            break
        end = line.rindex(word, 0, end)
        if token["digits"] or word in "—–":  # A dash holds a column's place.
            numbers.append(Cell(start + end, start + end + len(word), word if token["digits"] else "0"))
    label = line[:end].strip()
    if len(numbers) == 1 and label and (label[0].islower() or len(label.split()) > 5):
        return Cell(start, start + len(line), line), []
    return Cell(start, start + end, label), numbers[::-1]
