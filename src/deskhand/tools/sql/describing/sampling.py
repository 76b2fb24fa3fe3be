"""Sample the tables' values for their descriptions. Samples are optional, so a slow view is described without them."""

import time
from collections.abc import Callable, Sequence

from deskhand.tools.sql.catalog import MAX_LISTED, SAMPLE_ROWS, Column, Coverage, DataSource, Read, Table
from deskhand.tools.sql.describing import coverage
from deskhand.tools.sql.queries.rows import Rows

REUSE = 1000
"""What a scan found is cached for this many times as long as it took, so a large table is seldom scanned."""


class Sampler:
    def __init__(self, source: DataSource, reader: Callable[[float], Read]) -> None:
        """`reader(seconds)` returns a function that runs queries until that time is up."""
        self._source, self._reader = source, reader
        self._lists: dict[tuple[str, str, str], tuple[float, Rows | None]] = {}
        self._coverages: dict[tuple[str, str, str], tuple[float, Coverage | None]] = {}

    async def sample(self, tables: Sequence[Table], seconds: float) -> None:
        """Fill in the values of the tables' columns.

        Work that is not begun within `seconds` is left for a later call.
        """
        deadline = (now := time.monotonic()) + seconds
        self._lists = {key: kept for key, kept in self._lists.items() if kept[0] > now}
        for table in tables:
            if not table.is_sampled and table.columns and time.monotonic() < deadline:
                if rows := await self._reader(seconds)(self._source.sample_query(table), table, SAMPLE_ROWS):
                    _take_sample(table, rows)
                table.is_sampled = True
        for table in tables:
            for column in table.columns:
                if column.may_be_whole and time.monotonic() < deadline:
                    await self._complete(table, column, seconds)
                    column.may_be_whole = False

    async def measure(self, tables: Sequence[Table], seconds: float) -> None:
        """Fill in the coverage of the sampled tables that everybody sees alike, as far as `seconds` allows."""
        deadline = (now := time.monotonic()) + seconds
        self._coverages = {key: kept for key, kept in self._coverages.items() if kept[0] > now}
        for table in tables:
            if table.coverage or table.is_guarded or not table.is_sampled:
                continue
            key, started = (table.store, table.sql, table.selection), time.monotonic()
            if key not in self._coverages and started < deadline:
                found = await coverage.measure(table, coverage.date_columns(table), self._source, self._reader(seconds))
                self._coverages[key] = started + REUSE * (time.monotonic() - started), found
            table.coverage = self._coverages.get(key, (0, None))[1]

    async def _complete(self, table: Table, column: Column, seconds: float) -> None:
        """Read all the distinct values of a column whose sample had few, since a sample misses rare values."""
        source, started = self._source, time.monotonic()
        rows = source.first_rows(f"{column.sql} AS v FROM {table.sql}", source.scan_rows + 1)
        query = f"v, count(*) AS n FROM ({rows}) stored_values GROUP BY v ORDER BY 2 DESC, 1"
        if (key := (table.store, table.condition, query)) not in self._lists:
            found = await self._reader(seconds)(source.first_rows(query, MAX_LISTED + 2), table, MAX_LISTED + 1)
            self._lists[key] = started + REUSE * (time.monotonic() - started), found
        if found := self._lists[key][1]:
            counts = {value: int(str(count)) for value, count in found.values}
            column.is_whole = not found.cut and sum(counts.values()) <= source.scan_rows
            counts.pop(None, None)
            column.values, column.rows = list(counts), sum(counts.values())


def _take_sample(table: Table, rows: Rows) -> None:
    for at, column in enumerate(table.columns):
        sampled = [row[at] for row in rows.values if row[at] is not None]
        column.values, column.rows = list(dict.fromkeys(sampled)), len(sampled)
        column.is_whole = len(rows.values) < SAMPLE_ROWS and not rows.cut
        is_code = column.is_text or (column.is_integer and not column.is_key and not column.references)
        column.may_be_whole = is_code and not column.is_whole and len(column.values) <= MAX_LISTED
    if len(rows.values) < SAMPLE_ROWS and not rows.cut:
        table.coverage = coverage.of_whole_sample(table, len(rows.values))
