"""Copy a table's rows into DuckDB as text, leaving out titles, empty rows, repeated headers and footnotes."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from duckdb import DuckDBPyConnection

from deskhand.core.errors import InputError
from deskhand.readers import tables
from deskhand.readers.tables.header import distinct_labels
from deskhand.tools.sql.loading.column_types.numbers import CURRENCY, is_number
from deskhand.tools.sql.loading.reports.keywords import NUMBERING, PLAIN_TOTAL, SUSPECT
from deskhand.tools.sql.loading.splitting import Line, TableLines, bare

MAX_COLUMNS = 1000
MAX_FOOTNOTES = 10

_UNIT = re.compile(rf"{CURRENCY}|%|k?g|[kcm]?m|pcs|kWh|\(\D+\)|\[\D+\]")


@dataclass
class Staged:
    """What is known about the temporary table `staged(line, suspect, c0, c1, …)`.

    The column `suspect` marks a row that may be a total or the heading of a group.
    """

    labels: list[str]
    title: str = ""
    footnotes: list[int] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)
    """Each column's unit, by the column's label, if there is a row of units beneath the header."""
    lone: list[int] = field(default_factory=list)
    """The numbers of the lines that hold a name and nothing else."""
    hidden: list[int] = field(default_factory=list)
    folded: list[int] = field(default_factory=list)
    has_only_data: bool = False
    """Whether the workbook says that no row is a total or a heading, so that none need be looked for."""

    @property
    def cells(self) -> list[str]:
        return [f"c{at}" for at in range(len(self.labels))]

    def unused_label(self, label: str) -> str:
        """Return `label`, with underscores appended until it differs from every column's label."""
        while label.lower() in map(str.lower, self.labels):
            label += "_"
        return label


def stage(db: DuckDBPyConnection, part: TableLines, scratch: Path, place: str) -> Staged:
    top = list(islice(part.lines, tables.HEADER_ROWS))
    if part.stated:
        staged, start, above = Staged(distinct_labels(part.stated.labels or [])), 0, [part.stated.labels or []]
        staged.title, staged.has_only_data = (
            _title(part.stated.titles),
            part.stated.has_every_total,
        )
    else:
        staged, start, above = _with_found_header(top, place)
    if len(staged.labels) > MAX_COLUMNS:
        line = part.stated.rows.start if part.stated else top[start - 1][0]
        raise InputError(f"{place} {line}: there are over {MAX_COLUMNS} columns. Split the table.")
    if above and start + 1 < len(top) and _is_units(top[start][1], top[start + 1][1]):
        staged.units = {label: unit.strip("-–") for label, unit in zip(staged.labels, top[start][1], strict=False)}
        above.append(top[start][1])
        start += 1
    hidden = [(number, row) for number, row in part.hidden if not start or number > top[start - 1][0]]
    staged.hidden, staged.folded = [number for number, _ in hidden], part.folded
    with scratch.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerows(_data_rows(chain(top[start:], part.lines), above, staged, place))
        writer.writerows([number, *row] for number, row in hidden)
    db.execute(
        f"""CREATE TEMP TABLE staged AS
            SELECT line, line IN (SELECT unnest(?::BIGINT[]))
                    OR regexp_matches(lower(concat_ws(';', {", ".join(staged.cells)})), ?) AS suspect, * EXCLUDE (line)
            FROM read_csv(?, columns = {dict(line="BIGINT", **dict.fromkeys(staged.cells, "VARCHAR"))},
                auto_detect = false, header = false, delim = ',', quote = '"', escape = '"', new_line = '\\r\\n')""",
        [staged.lone, SUSPECT.pattern, str(scratch)],
    )
    scratch.unlink()
    for line, _, *last in db.execute("FROM staged ORDER BY line DESC LIMIT 1").fetchall():
        # A total at the very end may have gaps in place of a label.
        if None in last and all(cell is None or is_number(cell) or len(cell) < 4 for cell in last):
            db.execute(f"UPDATE staged SET suspect = true WHERE line = {line}")
    return staged


def _with_found_header(top: list[Line], place: str) -> tuple[Staged, int, list[list[str]]]:
    """Find the header among a table's first lines. Return also the index of the line below it, and the rows above."""
    if not any(any(row) for _, row in top):
        raise InputError(f"{place} 1: there is no table here. The first {tables.HEADER_ROWS} rows are empty.")
    labels, start = tables.find_header([bare(row) for _, row in top])
    header = top[start - 1][1] if start and not _all_unnamed(labels) else []
    above = [row for _, row in top[:start] if any(row)]
    gap = max((at for at, (_, row) in enumerate(top[:start]) if not any(row)), default=0)
    texts = [
        (at, list(dict.fromkeys(filter(None, bare(row))))) for at, (_, row) in enumerate(top[:start]) if row != header
    ]
    # A pair above a gap is a setting, such as a pivot table's filter.
    titles = [" ".join(own) for at, own in texts if len(own) == 1 or (len(own) == 2 and at < gap)]
    return Staged(labels[: len(header)] if header else labels, _title(titles)), start, above if header else []


def _title(lines: list[str]) -> str:
    return " ".join("; ".join(lines).split())[:200]


def _is_units(row: list[str], below: list[str]) -> bool:
    """Return whether the row has only units above figures, and dashes for the columns that have none."""
    filled = [(cell, under) for cell, under in zip(row, below, strict=False) if cell.strip("-–")]
    is_dashes = not any(cell.strip("-–") for cell in row) and any(row) and len(row) > 1
    return (bool(filled) or is_dashes) and all(
        _UNIT.fullmatch(cell) and re.search(r"\d", under) for cell, under in filled
    )


def _all_unnamed(labels: list[str]) -> bool:
    return labels == [f"column {at + 1}" for at in range(len(labels))]


def _data_rows(lines: Iterable[Line], above: list[list[str]], staged: Staged, place: str) -> Iterator[list[object]]:
    """Yield the rows of data, and record lone names and footnotes in `staged`.

    `above` holds the header and its titles. A printed report repeats them on each page, and those repeats are skipped.
    """
    width = len(staged.labels)
    before = staged.labels
    held: list[Line] = []  # These rows have a single text. They are footnotes if no data follows them.
    for number, written in lines:
        previous, before = before, written
        if not any(written) or written in above:
            continue
        row = written if len(written) == width else _fitted(written, width, f"{place} {number}")
        if width > 1 and row[-1] in ("", row[-2]) and _is_lone(row):
            staged.lone.append(number)
        is_note = width > 1 and row[1] in ("", row[0]) and set(row) <= {"", row[0]} and len(held) < MAX_FOOTNOTES
        is_stray = width > 4 and not row[0] and row.count("") == width - 1 and not is_number("".join(row))
        if (is_note and (held or len(written) < width or _ends_data(previous))) or (is_stray and not held):
            held.append((number, row))
            continue
        if held:
            yield from ([line, *cells] for line, cells in held)
            held = []
        yield [number, *row]
    staged.footnotes = [line for line, _ in held]


def _is_lone(row: list[str]) -> bool:
    """Return whether the row holds only a name or a year, in its first columns.

    The text may be merged across the other columns, or follow a heading's number such as "II".
    """
    cells = row[1:] if row[1] and NUMBERING.fullmatch(row[0]) else row
    if len(texts := set(cells) - {""}) != 1 or not any(row[:2]):
        return False
    return not is_number(text := texts.pop()) or (text == row[0] and re.fullmatch(r"(19|20)\d\d", text) is not None)


def _ends_data(row: list[str]) -> bool:
    return not any(row) or any(PLAIN_TOTAL.fullmatch(cell.lower()) for cell in row)


def _fitted(row: list[str], width: int, where: str) -> list[str]:
    if extra := next(filter(None, row[width:]), None):
        raise InputError(
            f"{where}: {extra[:40]!r} is beyond the header's {width} columns. "
            "Put quotes around any value that holds the delimiter, or add the missing label."
        )
    return row[:width] + [""] * (width - len(row))
