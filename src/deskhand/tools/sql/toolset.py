"""The tools of the `sql` key, and what a model is told about the tables."""

import asyncio
import logging
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from deskhand.errors import ConfigError, ServiceError
from deskhand.evidence import Evidence
from deskhand.team import SqlSource
from deskhand.text import clean, count_tokens
from deskhand.tools.base import CallContext, Offer, Result, Tool, ToolError, Toolset
from deskhand.tools.sql.catalog import DataSource, Table, describe, relevant
from deskhand.tools.sql.databases import SqliteFile, at_url
from deskhand.tools.sql.files import SUFFIXES, Files
from deskhand.tools.sql.rows import Rows, heading
from deskhand.tools.sql.workers import Workers
from deskhand.user import User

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
    def __init__(self, source: SqlSource, home: Path) -> None:
        self._settings, self._source, self._workers = source, _open(source, home), Workers()
        # One thread, so that a file is loaded once however many runs wait for it, and even if they give up.
        self._loader = ThreadPoolExecutor(1, "sql-tables")
        self._logged: set[str] = set()

    async def offer(self, user: User, *, brief: bool = False) -> Offer:
        run = Tool.typed("run_sql", RunSql, self._run)
        try:
            tables = await self._tables()
        except ToolError as error:
            return Offer([run], str(error))
        title, budget = f"{self._source.product} tables", BRIEF_TOKENS if brief else TOKENS
        if len(tables) <= MAX_BRIEFED:
            await self._sample(tables)
            for terse in dict.fromkeys((brief, True)):
                lines = "\n".join(describe(table, brief=terse) for table in tables)
                if count_tokens(lines) <= budget or (terse and len(tables) == 1):
                    return Offer([run], clean(f"{title}:\n{lines or 'There are none.'}"))
        # A small model loses its way in tool loops, so the tables for its task are looked up for it.
        find = Tool.typed("find_tables", FindTables, self._find, opening="query" if brief else None)
        names = _within([table.sql for table in tables], budget // 4)
        more = f" and {len(tables) - len(names)} more" if len(names) < len(tables) else ""
        return Offer([run, find], clean(f"{title}: {', '.join(names)}{more}. find_tables shows their columns."))

    async def query(self, sql: str) -> Rows:
        """Vet a query and run it. Any failure is a `ToolError`."""
        from deskhand.tools.sql.guard import vet

        sql = re.sub(r"\A```(?:sql)?|```\Z", "", clean(sql).strip()).strip()
        read, warnings = await asyncio.to_thread(vet, sql, self._source.dialect, await self._tables())
        try:
            rows = await self._read(sql, read, self._settings.max_rows, SECONDS)
        except ToolError as error:
            hints = [*warnings]
            if re.search("column|binder", str(error), re.IGNORECASE):
                hints += [f"{table.sql} has: {', '.join(each.sql for each in table.columns)}" for table in read]
            raise ToolError("\n".join([str(error), *hints])) from None
        names = {column.name for table in read for column in table.columns}
        return replace(rows, warnings=warnings, headings=[heading(each, sql, names) for each in rows.columns])

    async def check(self) -> None:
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
        await self._workers.close()

    async def _run(self, arguments: RunSql, context: CallContext) -> Result:
        rows = await self.query(arguments.sql)
        text, request = await asyncio.to_thread(rows.markdown), clean(arguments.sql)
        return Result([Evidence(kind="sql", title="Query result", location="run_sql", request=request, text=text)])

    async def _find(self, arguments: FindTables, context: CallContext) -> Result:
        tables = (await asyncio.to_thread(relevant, await self._tables(), arguments.query))[:8]
        await self._sample(tables)
        lines = [describe(table, brief=context.brief) for table in tables]
        found = "\n".join(_within(lines, BRIEF_TOKENS if context.brief else TOKENS // 2))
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
            for name in self._settings.tables or ()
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
        return await self._workers.read({**self._source.request(sql, tables, seconds), "max_rows": max_rows}, seconds)


def _open(source: SqlSource, home: Path) -> DataSource:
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
