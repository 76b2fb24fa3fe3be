"""Parse the rows out of a tool's result, which may be a Markdown table, printed data, JSON or plain sentences."""

import ast
import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from deskhand.core.text.figures.notation import readings_of

_RULE = re.compile(r"\|(?: ?:?-+:? ?\|)+")
_CELL = re.compile(r"((?:\\.?|[^\\|])*+)(\||$)")
_NUMBER = r"(?<![\w.,/-])[-−]?[$€£¥]?[0-9](?:[0-9.,]*[0-9])?(?![0-9/]|-[0-9])"
_IN_PROSE = re.compile(_NUMBER, re.ASCII)
_ALONE = re.compile(rf"(?P<open>\()?[^\w-]{{0,2}}(?P<number>{_NUMBER})(?: ?[^\s\d()]{{1,10}}){{0,2}}\)?", re.ASCII)
_NAME_THEN_NUMBER = re.compile(r"[-*• ]*(.*?[^\s:=,])[\s:=,]+([-−]?[$€£¥]?[0-9][0-9.,]*%?)")
_SENTENCE_END = re.compile(r"[;；。]|[.!?] ")
_CLAUSE_END = re.compile(r", |[，、]| (?:and|và) ")
_SUBJECT = re.compile(r"([^:]{1,100}): [^\W\d][^:]*")
MAX_NUMBERS_IN_LINE = 100
"""The most numbers in one row or sentence that are indexed. The work grows with the square of this."""
LONGEST_LINE = 300
"""The longest line that is read as a name followed by its number."""


@dataclass(frozen=True)
class ResultTable:
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


def numbers_in(cell: str) -> set[float]:
    """Return the numbers that a cell may mean: 1,234 has two readings, and (5) is negative in accounts."""
    with suppress(ValueError):
        if math.isfinite(plain := float(cell)) and not re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{2}0", cell):
            return {plain}
    if not (found := _ALONE.fullmatch(cell)):
        return set()
    signs = (1, -1) if found["open"] else (-1,) if found["number"][0] in "-−" else (1,)
    readings = sorted(readings_of(found["number"].lstrip("-−$€£¥")))
    if re.search(r",[0-9]{2}0$|\.000$", found["number"]):  # Nobody means 50 by 50.000.
        readings = readings[-1:]
    return {sign * float(value) for value in readings for sign in signs}


def read(text: str) -> tuple[list[ResultTable], list[str]]:
    """Return the tables in a text, and its other lines."""
    if (data := _parsed(text)) is not None:
        return list(_tables_of(data)), []
    tables: list[ResultTable] = []
    prose: list[str] = []
    for kind, group in groupby(map(str.strip, text.splitlines()), _kind):
        lines = list(group)
        if kind == "table":
            tables.append(_markdown(lines))
        elif kind == "data":
            data = [_parsed(line) for line in lines]
            tables += _tables_of(data) if len(data) > 1 else _tables_of(data[0])
        elif kind == "pair":
            tables.append(ResultTable(("", ""), pairs := [found.groups() for line in lines if (found := _pair(line))]))
            prose += [name for name, _ in pairs]  # In "kettle 12 31200", the 12 is a value too.
        else:
            prose += lines
    return tables, prose


def statements(line: str) -> Iterator[tuple[str, list[str]]]:
    """Yield each sentence with its numbers. If every clause has a number of its own, yield each clause instead."""
    for sentence in _SENTENCE_END.split(line):
        clauses = _CLAUSE_END.split(sentence)
        apart = all(_IN_PROSE.search(clause) and any(map(str.isalpha, clause)) for clause in clauses[1:])
        # In "Year 2: interest 50, balance 1,050", each clause is about year 2.
        subject = found[1] if (found := _SUBJECT.fullmatch(sentence)) else ""
        for part in clauses if apart and _IN_PROSE.search(clauses[0]) else [sentence]:
            if len(numbers := _IN_PROSE.findall(part)) <= MAX_NUMBERS_IN_LINE:
                yield f"{subject} {part}", numbers


def _kind(line: str) -> str:
    if line.startswith("|"):
        return "table"
    return "data" if _parsed(line) is not None else "pair" if _pair(line) else "prose"


def _pair(line: str) -> re.Match[str] | None:
    """Match a name followed by a number, as in "kettle: 31,200" or "Year 2 1,050.00", but not "rent 700, food 250"."""
    found = _NAME_THEN_NUMBER.fullmatch(line) if len(line) <= LONGEST_LINE else None
    return found if found and not re.search(r"[0-9][^0-9]*[,;:=，；] |[0-9]{5}|[0-9][.,]", found[1]) else None


def _markdown(lines: list[str]) -> ResultTable:
    """Parse a Markdown table. A row that was cut off has too few cells, and is left out."""
    cells = ([cell for cell, end in _CELL.findall(line[1:]) if end] for line in lines if not _RULE.fullmatch(line))
    rows = [[re.sub(r"\\(.)", r"\1", cell).strip() for cell in row] for row in cells] or [[]]
    headed = len(lines) > 1 and _RULE.fullmatch(lines[1])
    columns = rows.pop(0) if headed else [""] * len(rows[0])
    return ResultTable(columns, [row for row in rows if len(row) == len(columns)])


def _parsed(text: str) -> object:
    if text.lstrip().startswith(("[", "{", "(")):
        for parse in json.loads, ast.literal_eval:
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                if isinstance(data := parse(re.sub(r"Decimal\('([^']*)'\)", r"\1", text.strip())), dict | list | tuple):
                    return data
    return None


def _tables_of(data: object) -> Iterator[ResultTable]:
    """Yield a table for each list of records, rows or columns, and each mapping of names to values, at any depth."""
    if isinstance(data, dict):
        columns = [value for value in data.values() if _is_flat(value) and not isinstance(value, dict)]
        if len(columns) == len(data) > 1 and len({len(column) for column in columns}) == 1:
            yield _table(list(data), zip(*columns, strict=True))
        if data and all(isinstance(value, dict) and _is_flat(value) for value in data.values()):
            yield from _tables_of([{"": key} | value for key, value in data.items()])
            return
        if pairs := [(key, value) for key, value in data.items() if not isinstance(value, dict | list | tuple)]:
            yield _table(("", ""), pairs)
        inside = list(data.values())
    elif isinstance(data, list | tuple):
        inside = [item for item in data if not _is_flat(item)]
        records = [item for item in data if isinstance(item, dict) and _is_flat(item)]
        rows = [item for item in data if _is_flat(item) and not isinstance(item, dict)]
        if records:
            names = list(dict.fromkeys(name for record in records for name in record))
            yield _table(names, ([record.get(name) for name in names] for record in records))
        if rows and len({len(row) for row in rows}) == 1:
            # A list of names, and then lists of numbers, are columns.
            upright = len(rows) > 1 and all(isinstance(cell, str) for cell in rows[0])
            rows = list(zip(*rows, strict=True)) if upright else rows
            yield _table([""] * len(rows[0]) if rows else [], rows)
        if data and _is_flat(data):
            yield _table([""] * len(data), [data])
    else:
        return
    for value in inside:
        yield from _tables_of(value)


def _is_flat(data: object) -> bool:
    items = data.values() if isinstance(data, dict) else data if isinstance(data, list | tuple) else None
    return items is not None and not any(isinstance(item, dict | list | tuple) for item in items)


def _table(columns: Iterable[object], rows: Iterable[Iterable[object]]) -> ResultTable:
    return ResultTable([*map(str, columns)], [["NULL" if cell is None else str(cell) for cell in row] for row in rows])
