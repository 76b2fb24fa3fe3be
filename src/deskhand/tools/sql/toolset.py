"""The tools of the `sql` key, and what a model is told about the tables."""

import asyncio
import logging
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel

from deskhand.errors import ConfigError, ServiceError
from deskhand.evidence import Evidence
from deskhand.options import short_for
from deskhand.processes import Crashed, ProcessPool
from deskhand.text import clean, count_tokens, redact
from deskhand.text.code import unfenced
from deskhand.tools.base import Result, Tool, ToolContext, ToolError, Toolset
from deskhand.tools.charts import Charts
from deskhand.tools.setup import Setup
from deskhand.tools.sql.catalog import DataSource, Table, describe, relevant
from deskhand.tools.sql.databases import SqliteFile, at_url
from deskhand.tools.sql.files import SUFFIXES, Files
from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.rows import Rows, heading
from deskhand.tools.sql.worker import MEMORY, run_query

SECONDS = 10.0
SAMPLE_SECONDS = 3.0
MAX_BRIEFED = 40
TOKENS, BRIEF_TOKENS = 6000, 600
"""The most that the tables' descriptions may take."""

logger = logging.getLogger(__name__)


class RunSql(BaseModel):
    """Run one read-only SELECT. Count, sum and sort in the query."""

    sql: str


class FindTables(BaseModel):
    """Show the columns of the tables that match some names or words."""

    query: str


class Sql(Toolset):
    Options = Annotated[SqlOptions, short_for("source")]

    def __init__(self, source: SqlOptions, home: Path) -> None:
        self._options, self._source = source, _open(source, home)
        self._processes = ProcessPool(run_query, size=8, memory=MEMORY)
        # One thread, so that a file is loaded once however many runs wait for it, and even if they give up.
        self._loader = ThreadPoolExecutor(1, "sql-tables")
        self._logged: set[str] = set()

    @classmethod
    def from_options(cls, options: SqlOptions, setup: Setup) -> list[Toolset]:
        sql = cls(options, setup.settings.deskhand_home.expanduser().resolve())
        return [sql] if "python" in setup.specialist.kinds else [sql, Charts()]  # `python` brings charts too.

    async def tools(self, context: ToolContext) -> list[Tool]:
        run = Tool.typed("run_sql", RunSql, self._run)
        # A small model loses its way in tool loops, so the tables for its task are looked up for it.
        find = Tool.typed("find_tables", FindTables, self._find, prefetch="query" if context.small_model else None)
        try:
            return [run] if await self._whole_schema(await self._tables(), context.small_model) else [run, find]
        except ToolError:
            return [run]

    async def instructions(self, context: ToolContext) -> str:
        try:
            tables = await self._tables()
        except ToolError as error:
            return str(error)
        title = f"{self._source.product} tables"
        if schema := await self._whole_schema(tables, context.small_model):
            return clean(f"{title}:\n{schema}")
        names = _within([table.sql for table in tables], (BRIEF_TOKENS if context.small_model else TOKENS) // 4)
        more = f" and {len(tables) - len(names)} more" if len(names) < len(tables) else ""
        return clean(f"{title}: {', '.join(names)}{more}. find_tables shows their columns.")

    async def _whole_schema(self, tables: list[Table], brief: bool) -> str | None:
        """A description of every table, if there is room for one."""
        if len(tables) <= MAX_BRIEFED:
            await self._sample(tables)
            for terse in dict.fromkeys((brief, True)):
                lines = "\n".join(describe(table, brief=terse) for table in tables)
                if count_tokens(lines) <= (BRIEF_TOKENS if brief else TOKENS) or (terse and len(tables) == 1):
                    return lines or "There are none."
        return None

    async def query(self, sql: str) -> Rows:
        """Vet a query and run it. Any failure is a `ToolError`."""
        from deskhand.tools.sql.guard import vet

        sql = unfenced(clean(sql)).strip()
        read, warnings = await asyncio.to_thread(vet, sql, self._source.dialect, await self._tables())
        try:
            rows = await self._read(sql, read, self._options.max_rows, SECONDS)
        except ToolError as error:
            hints = [*warnings]
            if re.search("column|binder", str(error), re.IGNORECASE):
                hints += [f"{table.sql} has: {', '.join(each.sql for each in table.columns)}" for table in read]
            raise ToolError("\n".join([str(error), *hints])) from None
        names = {column.name for table in read for column in table.columns}
        return replace(rows, warnings=warnings, headings=[heading(each, sql, names) for each in rows.columns])

    async def check_health(self) -> None:
        """One table that can be read is enough. `problems` has the rest."""
        try:
            tables = await self._tables()
            await self._read("SELECT 1" + " FROM dual" * (self._source.dialect == "oracle"), [], 1, SECONDS)
        except ToolError as error:
            raise ServiceError(str(error)) from None
        if all(table.problem for table in tables):
            raise ConfigError(" ".join(["`sql` has no table that can be read.", *self._problems(tables)]))

    async def problems(self) -> list[str]:
        """What the operator should correct: unreadable files and columns, and listed tables that are absent."""
        return self._problems(await self._tables())

    async def close(self) -> None:
        await self._processes.close()

    async def _run(self, arguments: RunSql, context: ToolContext) -> Result:
        rows = await self.query(arguments.sql)
        text, request = await asyncio.to_thread(rows.markdown), clean(arguments.sql)
        return Result([Evidence(kind="sql", title="Query result", location="run_sql", request=request, text=text)])

    async def _find(self, arguments: FindTables, context: ToolContext) -> Result:
        tables = (await asyncio.to_thread(relevant, await self._tables(), arguments.query))[:8]
        await self._sample(tables)
        lines = [describe(table, brief=context.small_model) for table in tables]
        found = "\n".join(_within(lines, BRIEF_TOKENS if context.small_model else TOKENS // 2))
        return Result(note=clean(found) or "No table matches. Try a table's name, or other words.")

    async def _tables(self) -> list[Table]:
        try:
            tables = await asyncio.wrap_future(self._loader.submit(self._source.tables))
        except ServiceError as error:
            raise ToolError(str(error)) from None
        for problem in self._problems(tables):
            if problem not in self._logged:
                self._logged.add(problem)
                logger.warning("%s", problem)
        return tables

    def _problems(self, tables: list[Table]) -> list[str]:
        names = {table.name.lower() for table in tables}
        absent = [
            f"`tables` lists {name}, but there is no such table."
            for name in self._options.tables or ()
            if names.isdisjoint((name.lower(), name.lower().partition(".")[2]))
        ]
        ambiguities = [column.ambiguity for table in tables for column in table.columns]
        return [*absent, *filter(None, [*(table.problem for table in tables), *ambiguities])]

    async def _sample(self, tables: list[Table]) -> None:
        """Samples are a help, not a need: a slow view or a refused table goes without."""
        deadline = time.monotonic() + SAMPLE_SECONDS
        for table in tables:
            if table.sample is None and table.columns and time.monotonic() < deadline:
                try:
                    table.sample = await self._read(self._source.sample_query(table), [table], 200, SAMPLE_SECONDS)
                except ToolError:
                    table.sample = Rows((), (), cut=False)

    async def _read(self, sql: str, tables: list[Table], max_rows: int, seconds: float) -> Rows:
        request = self._source.request(sql, tables, seconds)
        try:
            reply = await self._processes.run(seconds, **request, max_rows=max_rows)
        except (TimeoutError, Crashed) as error:
            cause = "ran out of memory" if isinstance(error, Crashed) else f"was stopped after {seconds:g} s"
            raise ToolError(
                f"The query {cause}. Filter or aggregate earlier, and give each join a condition."
            ) from None
        if isinstance(reply, str):
            raise ToolError(redact(reply))
        return Rows(*reply)


def _open(source: SqlOptions, home: Path) -> DataSource:
    if "://" in source.source:
        return at_url(source.source, source.tables)
    path = Path(source.source)
    if not path.exists():
        raise ConfigError(f"`sql` names {path}, which does not exist. Paths are relative to the team file.")
    return Files(source, home) if path.is_dir() or path.suffix.lower() in SUFFIXES else SqliteFile(path, source.tables)


def _within(texts: list[str], tokens: int) -> list[str]:
    """As many of the texts as fit, and at least one."""
    for count, text in enumerate(texts):
        tokens -= count_tokens(text)
        if tokens < 0:
            return texts[: count or 1]
    return texts
