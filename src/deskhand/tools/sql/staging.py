"""The data rows of an export, copied as text into DuckDB: no titles, empty rows, repeated headers or footnotes."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from duckdb import DuckDBPyConnection

from deskhand import tables
from deskhand.errors import InputError
from deskhand.tools.sql.numbers import CURRENCY, NATIVE
from deskhand.tools.sql.totals import LABEL, PLAINLY

MAX_COLUMNS = 1000
MAX_FOOTNOTES = 10

Line = tuple[int, list[str]]

_UNIT = re.compile(rf"{CURRENCY}|%|k?g|[kcm]?m|pcs|kWh|\(\D+\)|\[\D+\]")


@dataclass
class Staged:
    """About the table `staged(line, suspect, c0, c1, …)`. A suspect row may be a total."""

    labels: list[str]
    suspects: int = 0
    last_line: int = 0
    footnotes: list[int] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)
    """By label, from a row of units beneath the header."""


def csv_lines(text: str) -> Iterator[Line]:
    number = 2 if text[:5].lstrip('"').lower().startswith("sep=") else 1
    for row in tables.csv_rows(_as_typed(text)):
        yield number, list(map(str.strip, row))
        number += 1 + "".join(row).count("\n")


def sheet_lines(rows: Iterable[list[tables.Cell]]) -> Iterator[Line]:
    def text(cell: tables.Cell) -> str:
        return f"{cell:.15g}{NATIVE}" if isinstance(cell, float) else _as_typed(str(cell).strip())

    return enumerate((list(map(text, row)) for row in rows), 1)


def _as_typed(text: str) -> str:
    """The characters that a query will have for this text."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ")


def stage(db: DuckDBPyConnection, lines: Iterator[Line], scratch: Path, place: str) -> Staged:
    top = list(islice(lines, tables.HEADER_ROWS))
    if not any(any(row) for _, row in top):
        raise InputError(f"{place} 1: there is no table here. The first {tables.HEADER_ROWS} rows are empty.")
    labels, start = tables.find_header([[cell.removesuffix(NATIVE) for cell in row] for _, row in top])
    header = top[start - 1][1] if start and not _all_unnamed(labels) else []
    staged = Staged(labels[: len(header)] if header else labels)
    if len(staged.labels) > MAX_COLUMNS:
        raise InputError(f"{place} {top[start - 1][0]}: there are over {MAX_COLUMNS} columns. Split the table.")
    if header and start + 1 < len(top) and _is_units(top[start][1], top[start + 1][1]):
        staged.units = {label: unit.strip("-–") for label, unit in zip(labels, top[start][1], strict=False)}
        start += 1
    with scratch.open("w", encoding="utf-8", errors="replace", newline="") as file:
        csv.writer(file).writerows(_data_rows(chain(top[start:], lines), header, staged, place))
    cells = {f"c{at}": "VARCHAR" for at in range(len(staged.labels))}
    db.execute(
        f"""CREATE TEMP TABLE staged AS
            SELECT line, regexp_matches(lower(concat_ws(';', {", ".join(cells)})), ?) AS suspect, * EXCLUDE (line)
            FROM read_csv(?, columns = {dict(line="BIGINT", **cells)}, auto_detect = false, header = false,
                delim = ',', quote = '"', escape = '"', new_line = '\\r\\n')""",
        [LABEL.pattern, str(scratch)],
    )
    scratch.unlink()
    for line, _, *last in db.execute("FROM staged ORDER BY line DESC LIMIT 1").fetchall():
        staged.last_line = line
        # A total at the very end may have gaps in place of a label.
        if None in last and not any(re.search(r"[^\W\d]{4}", cell or "") for cell in last):
            db.execute(f"UPDATE staged SET suspect = true WHERE line = {line}")
    [(staged.suspects,)] = db.execute("SELECT count(*) FROM staged WHERE suspect").fetchall()
    return staged


def _is_units(row: list[str], below: list[str]) -> bool:
    filled = [(cell, under) for cell, under in zip(row, below, strict=False) if cell.strip("-–")]
    return bool(filled) and all(_UNIT.fullmatch(cell) and re.search(r"\d", under) for cell, under in filled)


def _all_unnamed(labels: list[str]) -> bool:
    return labels == [f"column {at + 1}" for at in range(len(labels))]


def _data_rows(lines: Iterable[Line], header: list[str], staged: Staged, place: str) -> Iterator[list[object]]:
    width = len(staged.labels)
    before = staged.labels
    held: list[Line] = []  # Rows of one lone text, set apart. They are footnotes if no data follows them.
    for number, written in lines:
        above, before = before, written
        if not any(written) or written == header:
            continue
        row = written if len(written) == width else _fitted(written, width, f"{place} {number}")
        is_lone = width > 1 and row[1] in ("", row[0]) and set(row) <= {"", row[0]} and len(held) < MAX_FOOTNOTES
        if is_lone and (held or len(written) < width or _ends_data(above)):
            held.append((number, row))
            continue
        if held:
            yield from ([line, *cells] for line, cells in held)
            held = []
        yield [number, *row]
    staged.footnotes = [line for line, _ in held]


def _ends_data(row: list[str]) -> bool:
    return not any(row) or any(PLAINLY.fullmatch(cell.lower()) for cell in row)


def _fitted(row: list[str], width: int, where: str) -> list[str]:
    if extra := next(filter(None, row[width:]), None):
        raise InputError(
            f"{where}: {extra[:40]!r} is beyond the header's {width} columns. "
            "Put quotes around any value that holds the delimiter, or add the missing label."
        )
    return row[:width] + [""] * (width - len(row))
