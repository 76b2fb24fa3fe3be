"""The tools of the `sql` key, and what a model is told about the tables."""

import asyncio
import logging
import operator
import re
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel

from deskhand.access.places import TABLE_SUFFIXES
from deskhand.config.sections import short_for
from deskhand.core.errors import ConfigError, ServiceError
from deskhand.core.processes import Crashed, ProcessPool
from deskhand.core.text import clean, count_tokens, paragraphs, redact
from deskhand.core.text.code import unfenced
from deskhand.core.user import User
from deskhand.knowledge.restrictions import Restrictions
from deskhand.knowledge.sync.entries import specialist_groups
from deskhand.tools.base import Result, Tool, ToolContext, ToolError, Toolset
from deskhand.tools.charts import Charts
from deskhand.tools.limits import ToolLimits
from deskhand.tools.setup import Setup
from deskhand.tools.sql.catalog import DataSource, Read, Table, describe, mentions
from deskhand.tools.sql.describing import coverage, glossary
from deskhand.tools.sql.describing.ranking import relevant
from deskhand.tools.sql.describing.sampling import Sampler
from deskhand.tools.sql.limiting import conditions
from deskhand.tools.sql.limiting.elsewhere import OtherLimits, other_limits
from deskhand.tools.sql.limiting.tables import plan_rows
from deskhand.tools.sql.options import ATTRIBUTE, SqlOptions
from deskhand.tools.sql.queries.rows import Rows, heading
from deskhand.tools.sql.queries.worker import MEMORY, run_query
from deskhand.tools.sql.sources.databases import SqliteFile, at_url
from deskhand.tools.sql.sources.files import Files
from deskhand.tools.sql.sources.hiding import hide

if TYPE_CHECKING:  # These import sqlglot, which would slow the start of a team that has no `sql`.
    from deskhand.tools.sql.queries.guard import Vetted
    from deskhand.tools.sql.queries.nearest_values import Miss

SECONDS = 10.0
SAMPLE_SECONDS = 3.0
"""The time allowed for sampling the tables, and again for finding the stored values nearest to a filter's."""
COVERAGE_SECONDS = 1.5
"""The time allowed for counting the tables' rows and finding their ranges of dates."""
MAX_BRIEFED = 40
REMEMBERED_USERS = 256
"""The number of users whose samples of limited tables are kept."""
NOBODY = User()
NOT_EVIDENCE = "Row counts and ranges of dates are not evidence. Query one before you state it."

logger = logging.getLogger(__name__)


class RunSql(BaseModel):
    """Run one read-only SELECT. Count, sum and sort in the query."""

    sql: str


class FindTables(BaseModel):
    """Show the columns of the tables that match some names or words."""

    query: str


@dataclass(frozen=True)
class _Schema:
    read: list[Table]
    """The tables as the source gave them."""
    tables: list[Table]
    """The tables as a model may see them, after `hide` and `rows`. A limited table has no rows or samples here."""
    glossary: list[glossary.GlossaryEntry]
    problems: list[str]
    routines: Collection[str] | None
    """The functions that a query may not call, or None if no rows are limited."""
    own_tables: Callable[[tuple[tuple[str, ...], ...]], list[Table]]
    """Returns `tables` as they are for one user, given their values for each of the options' `facts`."""


class Sql(Toolset):
    Options = Annotated[SqlOptions, short_for("source")]
    samples = "run_sql"
    ability = "query its tables with SQL"

    def __init__(
        self,
        source: SqlOptions,
        home: Path,
        is_closed: Callable[[Path], bool] = lambda file: False,
        others: OtherLimits | None = None,
    ) -> None:
        self._options, self._source, self._others = source, _open(source, home, is_closed), others or OtherLimits()
        if source.limits and self._source.dialect not in conditions.DIALECTS:
            raise ConfigError(f"`rows` cannot limit the tables of a {self._source.product} database.")
        self.is_personal = bool(source.limits)
        facts = [limit.values() for limit in source.limits.values()]
        self.sends_bare_id = any("user.id" in own and "user.realm" not in own for own in facts)
        self._processes = ProcessPool(run_query, size=8, memory=MEMORY)
        # There is one thread, so that a file is loaded once however many runs wait for it, even if they give up.
        self._loader = ThreadPoolExecutor(1, "sql-tables")
        self._sampler = Sampler(self._source, self._reader)
        self._known: _Schema | None = None
        self._logged: set[str] = set()
        glossary.check_syntax(source, self._source.dialect)

    @classmethod
    def from_options(cls, options: SqlOptions, setup: Setup) -> list[Toolset]:
        team, home = setup.team, setup.settings.deskhand_home.expanduser().resolve()
        passed = [ATTRIBUTE + name for name in team.user_attributes] if team else []
        if unlisted := [fact for fact in options.facts if fact.startswith(ATTRIBUTE) and fact not in passed]:
            name = unlisted[0].removeprefix(ATTRIBUTE)
            raise ConfigError(f"`rows` names {unlisted[0]}, so add {name} to the team's `user_attributes`.")
        if team:
            restrictions = Restrictions(team.sources, specialist_groups(team))
            is_closed = partial(restrictions.closes_table, Path(options.source), setup.specialist.groups)
            sql = cls(options, home, is_closed, other_limits(options, team))
        else:
            sql = cls(options, home)
        return [sql] if "python" in setup.specialist.kinds else [sql, Charts()]  # `python` brings charts too.

    async def tools(self, context: ToolContext) -> list[Tool]:
        run = replace(Tool.typed("run_sql", RunSql, self._run), personal=self.is_personal)
        try:
            schema = await self._schema()
        except ToolError:
            return [run]
        has_glossary = _whole_glossary(schema, context.limits) is not None
        if has_glossary and await self._whole_schema(schema.tables, context.limits):
            return [run]
        # The search is made up front for a small model, which gets lost in tool loops, and for a glossary that does not
        # fit, since no model knows to ask about a term.
        prefetch = "query" if context.limits.simple_tools or not has_glossary else None
        return [run, replace(Tool.typed("find_tables", FindTables, self._find, prefetch), personal=self.is_personal)]

    async def instructions(self, context: ToolContext) -> str:
        try:
            schema = await self._schema()
        except ToolError as error:
            return str(error)
        title, tables = f"{self._source.product} tables", schema.tables
        if described := await self._whole_schema(tables, context.limits):
            described = f"{title}:\n{described}"
        else:
            names = _within([table.sql for table in tables], context.limits.schema_tokens // 4)
            more = f" and {len(tables) - len(names)} more" if len(names) < len(tables) else ""
            described = f"{title}: {', '.join(names)}{more}. find_tables shows their columns."
        return clean(
            paragraphs(described, _about_limits(tables, context.user), _whole_glossary(schema, context.limits) or "")
        )

    async def _whole_schema(self, tables: list[Table], limits: ToolLimits) -> str | None:
        """Return a description of every table, or None if there is no room for one."""
        if len(tables) <= MAX_BRIEFED:
            await self._sampler.sample(tables, SAMPLE_SECONDS)
            await self._sampler.measure(tables, COVERAGE_SECONDS)
            for terse, with_coverage in dict.fromkeys([(limits.terse, True), (True, True), (True, False)]):
                lines = [describe(table, brief=terse, with_coverage=with_coverage) for table in tables]
                lines += [NOT_EVIDENCE] * (with_coverage and any(table.coverage for table in tables))
                if count_tokens("\n".join(lines)) <= limits.schema_tokens or (terse and len(tables) == 1):
                    return "\n".join(lines) or "There are none."
        return None

    async def query(self, sql: str, user: User = NOBODY) -> Rows:
        """Check a query, and run it on the rows that this user may see. Any failure raises a `ToolError`."""
        from deskhand.tools.sql.queries.guard import check_length
        from deskhand.tools.sql.queries.provenance import is_composed

        sql, schema = unfenced(clean(sql)).strip(), await self._schema()
        check_length(sql)
        known = schema.own_tables(tuple(conditions.values_of(user, fact) for fact in self._options.facts))
        vetted = await self._vet(sql, known)
        try:
            rows = await self._read(vetted.sql, vetted.tables, self._options.max_rows, SECONDS)
        except ToolError as error:
            hints = [*vetted.warnings]
            if re.search("column|binder", str(error), re.IGNORECASE):
                hints += [f"{table.sql} has: {table.selection}" for table in vetted.tables]
            raise ToolError("\n".join([str(error), *hints])) from None
        currencies, misses = await self._vet_currencies(vetted, known), await self._misses(vetted, rows)
        dates = await self._dates_covered(sql, vetted.tables) if rows.is_empty else []
        names = {column.name for table in vetted.tables for column in table.columns}
        rows = replace(rows, headings=[heading(each, sql, names) for each in rows.columns])
        return replace(
            rows,
            warnings=list(dict.fromkeys([*(miss.notice for miss in misses), *vetted.warnings, *currencies, *dates])),
            remarks=[remark for table in vetted.tables for remark in table.remarks],
            is_composed=await asyncio.to_thread(is_composed, vetted.query, vetted.tables, self._source.dialect, rows),
            is_misspelt=any(miss.is_spelling for miss in misses),
        )

    async def check_health(self) -> None:
        """Raise unless at least one table can be read. `problems` reports the others."""
        try:
            schema = await self._schema()
            await self._read("SELECT 1" + " FROM dual" * (self._source.dialect == "oracle"), [], 1, SECONDS)
        except ToolError as error:
            raise ServiceError(str(error)) from None
        if all(table.problem for table in schema.tables):
            raise ConfigError(" ".join(["`sql` has no table that can be read.", *schema.problems]))

    async def problems(self) -> list[str]:
        """Describe unreadable files and columns, missing tables, and faulty terms and examples."""
        problems = list((await self._schema()).problems)
        for example in self._options.examples:
            try:
                if (rows := await self.query(example.sql)).is_misspelt:
                    raise ToolError(" ".join(rows.warnings))
            except ToolError as error:
                problems.append(glossary.example_problem(example.question, error))
        return list(dict.fromkeys(problems))

    def after_loading(self, job: Callable[[], object]) -> None:
        """Call `job` once the files that are being loaded have been written. A load cannot be stopped halfway."""
        self._loader.submit(job)

    async def close(self) -> None:
        await self._processes.close()

    async def _run(self, arguments: RunSql, context: ToolContext) -> Result:
        rows = await self.query(arguments.sql, context.user)
        # A small model writes another query only after an error.
        if rows.is_misspelt and rows.is_empty and context.limits.simple_tools:
            raise ToolError(f"{rows.warnings[0]} Write the value as it is stored.")
        found = await asyncio.to_thread(rows.evidence, clean(arguments.sql))
        return Result([found], note=clean(" ".join(rows.remarks)))

    async def _find(self, arguments: FindTables, context: ToolContext) -> Result:
        schema, limits = await self._schema(), context.limits
        entries = [
            entry.text for entry in await asyncio.to_thread(glossary.bearing_on, arguments.query, schema.glossary)
        ]
        lines = [] if _whole_glossary(schema, limits) is not None else _within(entries, limits.schema_tokens // 3)
        if not await self._whole_schema(schema.tables, limits):
            # A term's meaning names the tables that the question does not.
            tables = (await asyncio.to_thread(relevant, schema.tables, " ".join([arguments.query, *entries[:2]])))[:8]
            await self._sampler.sample(tables, SAMPLE_SECONDS)
            await self._sampler.measure(tables, COVERAGE_SECONDS)
            lines += _within([describe(table, brief=limits.terse) for table in tables], limits.found_tables_tokens)
            lines += [NOT_EVIDENCE] * any(table.coverage for table in tables)
            return Result(note=clean("\n".join(lines)) or "No table matches. Try a table's name, or other words.")
        return Result(note=clean("\n".join(lines)) or "No term or example matches.")

    async def _schema(self) -> _Schema:
        try:
            return await asyncio.wrap_future(self._loader.submit(self._load_schema))
        except (ServiceError, ConfigError) as error:
            self._log([str(error)])
            raise ToolError(str(error)) from None

    def _load_schema(self) -> _Schema:
        read, known = self._source.tables(), self._known
        if known and len(read) == len(known.read) and all(map(operator.is_, read, known.read)):
            return known
        names = {name.lower() for table in read for name in table.names}
        problems = [
            f"`tables` lists {name}, but there is no such table."
            for name in self._options.tables or ()
            if names.isdisjoint((name.lower(), name.lower().partition(".")[2]))
        ]
        problems += [table.problem for table in read if table.problem]
        self._log(problems)
        tables = hide(read, self._options.hide, self._source.definitions() if self._options.hide else {})
        problems += [table.problem for table, before in zip(tables, read, strict=True) if not before.problem]
        problems += [column.ambiguity for table in tables for column in table.columns]
        routines = None
        if self._options.rows or self._others:
            plan = plan_rows(read, self._options, self._others, self._source)
            tables, routines = list(map(plan.apply, tables)), plan.routines
            limited = [table for table in read if table.name in plan.owners]
            problems += [*plan.problems, *(column.warning for table in limited for column in table.columns)]
        entries = glossary.entries(self._options, self._source.dialect, tables)
        problems = list(filter(None, [*problems, *(entry.problem for entry in entries)]))
        self._log(problems)
        own_tables = lru_cache(REMEMBERED_USERS)(partial(self._own_tables, tables))
        self._known = _Schema(read, tables, [one for one in entries if not one.problem], problems, routines, own_tables)
        return self._known

    def _own_tables(self, tables: list[Table], values: tuple[tuple[str, ...], ...]) -> list[Table]:
        facts = dict(zip(self._options.facts, values, strict=True))
        return [conditions.own_copy(table, facts, self._source.dialect) if table.owners else table for table in tables]

    async def _vet(self, sql: str, tables: list[Table]) -> "Vetted":
        from deskhand.tools.sql.limiting.syntax import plain_query
        from deskhand.tools.sql.queries.guard import vet

        dialect = self._source.dialect
        if self._known and (routines := self._known.routines) is not None:
            sql = await asyncio.to_thread(plain_query, sql, dialect, routines)
        return await asyncio.to_thread(vet, sql, dialect, tables, self._source.unlisted())

    def _log(self, problems: list[str]) -> None:
        for problem in problems:
            if problem not in self._logged:
                self._logged.add(problem)
                logger.warning("%s", problem)

    async def _vet_currencies(self, vetted: "Vetted", known: list[Table]) -> list[str]:
        from deskhand.tools.sql.currencies.mixing import vet_currencies

        async def finds(sql: str) -> bool:
            probe = await self._vet(sql, known)
            return bool((await self._read(probe.sql, probe.tables, 1, SECONDS)).values)

        await self._sampler.sample(vetted.tables, SAMPLE_SECONDS)  # A column of currencies may be known by its values.
        return await vet_currencies(vetted.query, vetted.tables, known, self._source.dialect, finds)

    async def _misses(self, vetted: "Vetted", rows: Rows) -> list["Miss"]:
        from deskhand.tools.sql.queries import nearest_values

        misses, read = [], self._reader(SAMPLE_SECONDS)
        for wanted in await asyncio.to_thread(
            nearest_values.filters, vetted.query, vetted.tables, self._source.dialect, rows
        ):
            if await nearest_values.is_missed(wanted, self._source, read):
                values = await nearest_values.candidates(wanted, self._source, read)
                misses.append(await asyncio.to_thread(nearest_values.miss, wanted, values))
        return sorted(misses, key=lambda miss: not miss.is_spelling)

    async def _dates_covered(self, sql: str, tables: list[Table]) -> list[str]:
        """Give the range of each column of dates that a query names, so that an answer can say why it found nothing.

        This becomes evidence, so it is read afresh, and only from the asker's rows.
        """
        notices, read = [], self._reader(COVERAGE_SECONDS)
        for table in tables:
            columns = [column for column in coverage.date_columns(table) if mentions(sql, column.name)]
            if columns and (found := await coverage.measure(table, columns, self._source, read)):
                notices += [
                    f"Before any filter, {table.name}.{name} runs from {first} to {last}."
                    for name, (first, last) in found.dates.items()
                ]
        return notices

    def _reader(self, seconds: float) -> Read:
        """Return a function that runs queries, all within one limit of `seconds`.

        It returns None for one that fails.
        """
        deadline = time.monotonic() + seconds

        async def read(sql: str, table: Table, max_rows: int) -> Rows | None:
            left = deadline - time.monotonic()
            with suppress(ToolError):
                if table.condition and self._source.dialect not in ("duckdb", "sqlite"):
                    sql = (await self._vet(sql, [table])).sql  # On a server, the limit is part of the query.
                return await self._read(sql, [table], max_rows, left) if left > 0.01 else None
            return None

        return read

    async def _read(self, sql: str, tables: list[Table], max_rows: int, seconds: float) -> Rows:
        request = self._source.request(sql, tables, self._known.tables if self._known else tables, seconds)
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


def _open(source: SqlOptions, home: Path, is_closed: Callable[[Path], bool]) -> DataSource:
    if "://" in source.source:
        return at_url(source.source, source.tables)
    path = Path(source.source)
    if not path.exists():
        raise ConfigError(f"`sql` names {path}, which does not exist. Paths are relative to the team file.")
    if path.is_file() and is_closed(path):
        raise ConfigError(
            f"`sql` names {path}, which `documents` restricts to some groups. Give this specialist `groups` too."
        )
    if path.is_dir() or path.suffix.lower() in TABLE_SUFFIXES:
        return Files(source, home, is_closed)
    return SqliteFile(path, source.tables)


def _about_limits(tables: list[Table], user: User) -> str:
    """Tell the model which tables are limited. This has none of the user's values, since others may read the answer."""
    if not (limited := [table for table in tables if table.owners]):
        return ""
    names = ", ".join(table.sql for table in limited)
    lacking = [(table, fact) for table in limited for _, fact in table.owners if not conditions.values_of(user, fact)]
    told = f"A query sees only the user's own rows of {names}, so do not filter by who the user is."
    return " ".join([told, *(conditions.lack_notice(*each) for each in lacking[:3])])


def _whole_glossary(schema: _Schema, limits: ToolLimits) -> str | None:
    """Return every term and example as text, or None if there is no room for them."""
    text = "\n".join(entry.text for entry in schema.glossary)
    return text if count_tokens(text) <= limits.schema_tokens // 3 else None


def _within(texts: list[str], tokens: int) -> list[str]:
    """Return as many of the texts as fit in `tokens`, and at least one."""
    for count, text in enumerate(texts):
        tokens -= count_tokens(text)
        if tokens < 0:
            return texts[: count or 1]
    return texts
