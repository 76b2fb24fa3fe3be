"""The tables in a piece of evidence: in Markdown, as SQL results are, or as rows of `label: value | label: value`."""

import re
from collections import defaultdict
from typing import NamedTuple

from deskhand.text.figures.digits import readings_of

CELL = "(cell)"
"""In place of a noun, for a figure whose unit is its column's."""

_RULE = re.compile(r"^ ?\|[ :|]*-[ :|-]*$", re.MULTILINE)
_BAR = re.compile(r"(?<!\\)\|")
_NUMBER = re.compile(r"([-(]?)[$€£¥]? ?([0-9][0-9.,]{0,30}) ?[^\s0-9]{0,4}")
_LABEL = re.compile(r"([^|\n:]{1,80}): [^|\n:0-9]{0,4}\Z")


class Column(NamedTuple):
    name: str
    rows: int
    values: list[float]
    """Empty unless it holds numbers."""


def columns(text: str, *, comma: bool) -> list[Column]:
    cells: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
    table, heads, previous = 0, [], ""
    for line in text.splitlines():
        if _RULE.match(line):
            table, heads = table + 1, _cells(previous)
        elif heads and line.startswith("|"):
            for head, cell in zip(heads, _cells(line), strict=False):
                cells[table, head].append(cell)
        else:
            heads = []
            for head, _, cell in (part.partition(": ") for part in line.split(" | ") if " | " in line):
                cells[0, head].append(cell)
        previous = line
    return [Column(head, len(column), _numbers(column, comma)) for (_, head), column in cells.items()]


def heading_at(text: str, place: int) -> str:
    """The heading of the column that this place is in, if it is in one."""
    line_start = text.rfind("\n", max(0, place - 2000), place) + 1
    if not text.startswith("|", line_start):
        return label[1] if (label := _LABEL.search(text, max(line_start, place - 90), place)) else ""
    rule = max(text.rfind(f"\n{start}", 0, line_start) for start in ("|-", "| -", "|:-"))
    if rule < 0:
        return ""
    heads, column = _cells(text[text.rfind("\n", 0, rule) + 1 : rule]), len(_BAR.findall(text, line_start, place)) - 1
    return heads[column] if column < len(heads) else ""


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in _BAR.split(line.strip().strip("|"))]


def _numbers(column: list[str], comma: bool) -> list[float]:
    numbers = []
    for cell in column:
        if (number := _NUMBER.fullmatch(cell)) and (readings := readings_of(number[2], comma=comma)):
            numbers.append(float(readings[0]) * (-1 if number[1] else 1))
        elif cell not in ("", "NULL", "-"):
            return []
    return numbers
