"""The worker process, which runs model-written SQL on connections that cannot write, whatever they are sent.

A separate process can be stopped at any moment and held to a memory limit, with any driver. This module imports nothing
else from Deskhand, so that the process starts quickly.
"""

import json
import math
import os
import re
import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime, time
from decimal import Decimal
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

MEMORY = 2 * 2**30
MAX_CELL = 10_000
MAX_RESULT = 5_000_000
OFFLINE = {"autoinstall_known_extensions": "false", "autoload_known_extensions": "false"}
"""The settings that keep DuckDB from downloading or loading extensions."""

Value = bool | int | float | Decimal | str | None
Cursor = Iterator[tuple[Sequence[str], Iterable[Sequence[object]]]]


class Nested(str):
    """A list or a record as JSON text. Python code that asks for the rows gets its `value` instead."""

    value: object


SESSIONS = {
    "postgresql": [
        "SET TRANSACTION READ ONLY",
        "SET LOCAL statement_timeout = {milliseconds}",
        "SET LOCAL cursor_tuple_fraction = 1",
        "SET LOCAL standard_conforming_strings = on",
        # Have the server notice that this process was stopped.
        "SELECT set_config(name, '250', true) FROM pg_settings"
        " WHERE name = 'client_connection_check_interval' AND version() ILIKE '%linux%'",
        # A superuser reads the server's files even in a read-only transaction, so step down. With `row_security` off,
        # a policy that would now hide rows gives an error instead of a wrong count.
        "SELECT set_config('row_security', 'off', true), set_config('role', rolname, true) FROM pg_roles"
        " WHERE rolname = 'pg_read_all_data' AND current_setting('is_superuser') = 'on'",
    ],
    "mysql": ["SET SESSION max_execution_time = {milliseconds}", "SET SESSION TRANSACTION READ ONLY"],
    "mariadb": ["SET SESSION max_statement_time = {milliseconds} / 1000", "SET SESSION TRANSACTION READ ONLY"],
    "oracle": ["SET TRANSACTION READ ONLY"],
}
"""The statements that are run before a query, for each kind of server. The transaction is always rolled back."""


@contextmanager
def _sqlite(
    sql: str,
    path: str,
    unlisted: set[str],
    hidden: set[tuple[str, str]],
    views: set[str],
    stores: set[str],
    limited: dict[str, str],
    guarded: set[str],
) -> Cursor:
    """Run a query on a SQLite file, under an authorizer that permits only reading.

    `views` has the names of views and of their WITH clauses. `stores` has the shadow tables behind virtual tables.
    `limited` maps a table to the SELECT of the asker's rows, which becomes a temporary view of the same name. Only
    `views` may read a table that is `guarded`. Both of those sets are in lower case.
    """
    import sqlite3

    def may_read(table: str, column: str, database: str | None, view: str) -> bool:
        # Counting rows shows as reading no column, of a table that is named as the query wrote it.
        is_own = database == "temp" or (not (column or database) and table.lower() in views)
        if table.lower() in guarded and not (is_own or view in views):
            return False
        if table in limited and view == table.lower() and view in views:  # It may be limited by a hidden column.
            return True
        is_open = table not in unlisted or table in stores or view in views or not column
        return is_open and (table, column) not in hidden

    def authorize(action: int, table: str | None, column: str | None, database: str | None, view: str | None) -> int:
        view = (view or "").lower()
        if view in guarded and view not in views:
            allowed = False
        elif action == sqlite3.SQLITE_READ:
            allowed = may_read(table or "", column or "", database, view)
        elif action == sqlite3.SQLITE_PRAGMA:
            allowed = table in ("data_version", "page_size") and not column  # A full-text index reads these.
        else:
            # Table functions and virtual tables prepare writes to the schema and to shadow tables, but never run them.
            allowed = action in reading or (action in writing and (table == "sqlite_master" or table in stores))
        return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY

    reading = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
    writing = (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE)
    with closing(sqlite3.connect(f"{Path(path).as_uri()}?mode=ro", uri=True)) as connection:
        connection.text_factory = lambda text: text.decode(errors="replace")
        for table, rows in limited.items():
            connection.execute(f"CREATE TEMP VIEW {_quoted(table)} AS {rows}")
        connection.set_authorizer(authorize)
        cursor = connection.execute(sql)
        yield [column[0] for column in cursor.description], cursor


@contextmanager
def _duckdb(sql: str, stores: dict[str, tuple[str, str, str]]) -> Cursor:
    """Run a query in DuckDB.

    `stores` maps each table's name to its file, the columns that may be read, and any condition on its rows.
    """
    import duckdb

    limits = {"memory_limit": f"{MEMORY // 2}B", "temp_directory": "", "threads": str(min(4, os.cpu_count() or 1))}
    with duckdb.connect(config={**limits, **OFFLINE, "python_enable_replacements": "false"}) as connection:
        for number, (table, (path, columns, condition)) in enumerate(stores.items()):
            escaped = path.replace("'", "''")
            connection.execute(f"ATTACH '{escaped}' AS store{number} (READ_ONLY)")
            stored = f"SELECT {columns} FROM store{number}.data AS {_quoted(table)} WHERE {condition or 'true'}"
            rows_of = f"{_quoted(table)} AS SELECT {_widened(connection.sql(stored))} FROM ({stored})"
            # The asker's rows are copied, so that no error or statistic can tell of the others.
            connection.execute(
                f"CREATE TABLE {rows_of}; DETACH store{number}" if condition else f"CREATE VIEW {rows_of}"
            )
        connection.execute("SET TimeZone = 'UTC'; SET enable_external_access = false; SET lock_configuration = true")
        # A PIVOT counts as several statements, since it first looks up its columns.
        if [statement.type.name for statement in connection.extract_statements(sql)] not in (["SELECT"], ["MULTI"]):
            raise PermissionError("Only a single SELECT can be run.")
        connection.execute("BEGIN TRANSACTION READ ONLY").execute(sql)
        narrow = [str(column[1]) == "FLOAT" for column in connection.description]
        rows = (
            [_shortest(value) if is_narrow else value for value, is_narrow in zip(row, narrow, strict=True)]
            for row in iter(connection.fetchone, None)
        )
        yield [column[0] for column in connection.description], rows


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def _widened(table: Any) -> str:
    """Return a table's select list, with 4-byte floats widened through text.

    A cast would turn 19.99 into 19.98999977.
    """
    columns = []
    for name, kind in zip(table.columns, map(str, table.types), strict=True):
        quoted, wide = _quoted(name), re.sub(r"\bFLOAT\b(?! )", "DOUBLE", kind)
        columns.append(quoted if wide == kind else f"{quoted}::VARCHAR::{wide} AS {quoted}")
    return ", ".join(columns)


def _shortest(value: float | None) -> float | None:
    """Return the number with the fewest digits that rounds to the same 4-byte float."""
    if value is None or not math.isfinite(value):
        return value
    with suppress(OverflowError):
        for digits in range(1, 10):
            if struct.pack("f", short := float(f"{value:.{digits}g}")) == struct.pack("f", value):
                return short
    return value


@cache
def _engine(url: str) -> Any:
    from sqlalchemy import NullPool, create_engine

    return create_engine(url, poolclass=NullPool)


@contextmanager
def _server(sql: str, url: str, seconds: float) -> Cursor:
    with _engine(url).connect().execution_options(no_parameters=True) as connection:
        name = "mariadb" if getattr(connection.dialect, "is_mariadb", False) else connection.dialect.name
        for statement in SESSIONS.get(name, ()):
            connection.exec_driver_sql(statement.format(milliseconds=int(seconds * 1000)))
        # A server-side cursor keeps a huge result on the server. PostgreSQL's takes one SELECT and nothing else.
        with connection.execution_options(stream_results=True).exec_driver_sql(sql) as result:
            yield list(result.keys()), result


def _plain(value: object) -> Value:
    if value is None or isinstance(value, int | float | Decimal):
        return value
    if isinstance(value, bytes | memoryview):
        return f"({len(value)} bytes)"
    if isinstance(value, datetime) and value.timetz() == time():
        value = value.date()
    if isinstance(value, list | tuple | dict) and len(text := _written(value)) <= MAX_CELL:
        nested = Nested(text)
        nested.value = _plain_within(value)
        return nested
    text = str(value)
    return text if len(text) <= MAX_CELL else f"{text[:MAX_CELL]}… (cut)"


def _plain_within(value: object) -> object:
    if isinstance(value, dict):
        return {str(key): _plain_within(item) for key, item in value.items()}
    return list(map(_plain_within, value)) if isinstance(value, list | tuple) else _plain(value)


def _written(value: object) -> str:
    """Write a value as JSON, keeping every digit of a decimal."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_written(str(key))}: {_written(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_written, value)) + "]"
    return str(value) if isinstance(value, Decimal) else json.dumps(_plain(value), ensure_ascii=False)


def _read(engine: str, max_rows: int, **target: Any) -> tuple[Sequence[str], list[list[Value]], bool]:
    """Run a query, and return its columns, its first rows, and whether there were more."""
    engines: dict[str, Any] = {"sqlite": _sqlite, "duckdb": _duckdb, "server": _server}
    rows: list[list[Value]] = []
    size = 0
    with engines[engine](**target) as (columns, cursor):
        for row in islice(cursor, max_rows + 1):
            if len(rows) == max_rows or size > MAX_RESULT:
                return columns, rows, True
            rows.append([_plain(value) for value in row])
            size += sum(len(str(value)) for value in rows[-1])
    return columns, rows, False


def run_query(**request: Any) -> tuple[Sequence[str], list[list[Value]], bool] | str:
    """Return a query's columns, its first rows and whether there were more, or else the text of its error."""
    try:
        return _read(**request)
    except MemoryError:
        return "Out of memory."
    except Exception as error:
        # DuckDB goes on to suggest settings, which a query cannot change.
        return str(getattr(error, "orig", None) or error).partition("\n\nPossible solutions")[0][:MAX_CELL]
