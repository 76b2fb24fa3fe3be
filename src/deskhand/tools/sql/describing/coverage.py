"""Find how many rows a table has, and the range of its dates, without scanning much of a large database."""

import re
from collections.abc import Sequence

from deskhand.tools.sql.catalog import Column, Coverage, DataSource, Read, Table
from deskhand.tools.sql.queries.worker import Value

MAX_DATE_COLUMNS = 8
_DATE_TYPE = re.compile(r"(?:small)?date(?:time\w*)?|timestamp.*")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def date_columns(table: Table) -> list[Column]:
    """Return the columns of a sampled table that hold dates. Text counts only in ISO form, which sorts by time."""
    return [
        column
        for column in table.columns
        if (_DATE_TYPE.fullmatch(column.type) or (column.is_text and any(column.values)))
        and all(_is_date(value) for value in column.values if value != "")
        and not column.ambiguity
    ][:MAX_DATE_COLUMNS]


def of_whole_sample(table: Table, rows: int) -> Coverage:
    """Return the coverage of a table whose sample has all its rows."""
    dates = {column.name: [str(value) for value in column.values if value] for column in date_columns(table)}
    return Coverage(rows, dates={name: (min(own), max(own)) for name, own in dates.items() if own})


async def measure(table: Table, columns: Sequence[Column], source: DataSource, read: Read) -> Coverage | None:
    """Return the table's number of rows and the ranges of these columns, or None if they cannot be read in time.

    In a table of over `scan_rows` rows, a server is asked only about the columns that have an index, which takes no
    scan. A SQLite file is asked about all of them, since that burdens no server.
    """
    # In SQLite, a column of any type may hold an empty text in place of a date.
    cells = [f"NULLIF({one.sql}, '')" if one.is_text or source.dialect == "sqlite" else one.sql for one in columns]
    named = ", ".join(["1 AS n", *(f"{cell} AS d{at}" for at, cell in enumerate(cells))])
    scanned = source.first_rows(f"{named} FROM {table.sql}", source.scan_rows + 1)
    ends = "".join(f", min(d{at}) AS first_{at}, max(d{at}) AS last_{at}" for at in range(len(columns)))
    if not (found := await read(f"SELECT count(*) AS n{ends} FROM ({scanned}) scanned_rows", table, 1)):
        return None
    count, *values = found.values[0]
    if (rows := int(str(count))) <= source.scan_rows:
        return Coverage(rows, dates=_ranges(columns, values))
    dates: dict[str, tuple[str, str]] = {}
    for column in columns if not table.condition else ():
        if not (column.is_indexed or source.dialect == "sqlite"):
            continue
        # SQLite uses an index for only one extreme in each SELECT.
        extremes = " UNION ALL ".join(f"SELECT {end}({column.sql}) AS d FROM {table.sql}" for end in ("min", "max"))
        if found := await read(extremes, table, 2):
            dates |= _ranges([column], sorted((value for [value] in found.values), key=str))
    return Coverage(source.scan_rows, has_more=True, dates=dates)


def _ranges(columns: Sequence[Column], ends: Sequence[Value]) -> dict[str, tuple[str, str]]:
    return {
        column.name: (str(first), str(last))
        for column, first, last in zip(columns, ends[::2], ends[1::2], strict=True)
        if _is_date(first) and _is_date(last)
    }


def _is_date(value: Value) -> bool:
    return isinstance(value, str) and len(value) <= 35 and _ISO_DATE.match(value) is not None
