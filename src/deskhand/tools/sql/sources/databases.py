"""The data sources for a SQLite file and a database server."""

import re
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import URL, Connection, Engine, Inspector, NullPool, create_engine, inspect, make_url
from sqlalchemy.engine.interfaces import ReflectedIndex
from sqlalchemy.engine.reflection import ObjectKind
from sqlalchemy.exc import ArgumentError, DBAPIError, NoSuchModuleError, SQLAlchemyError

from deskhand.core.errors import ConfigError, ServiceError
from deskhand.core.text import conceal, redact
from deskhand.tools.sql.catalog import SAMPLE_ROWS, Column, Table, is_listed
from deskhand.tools.sql.limiting.conditions import own_rows

SCHEMA_SECONDS = 60
"""How long the schema is trusted before it is read again."""

_DIALECTS = {
    "sqlite": ("sqlite", "SQLite"),
    "postgresql": ("postgres", "PostgreSQL"),
    "mysql": ("mysql", "MySQL"),
    "mariadb": ("mysql", "MariaDB"),
    "mssql": ("tsql", "SQL Server"),
}


_COMMENTED = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND (instr(sql, '--') OR instr(sql, '/*'))"
_SHADOW_SUFFIXES = (
    "config",
    "content",
    "data",
    "docsize",
    "idx",
    "segdir",
    "segments",
    "stat",
    "node",
    "parent",
    "rowid",
)
"""The suffixes of the shadow tables in which SQLite keeps a full-text or R*Tree index."""
_INHERITING = """SELECT below.nspname, child.relname, above.nspname, parent.relname FROM pg_inherits
    JOIN pg_class child ON child.oid = inhrelid JOIN pg_namespace below ON below.oid = child.relnamespace
    JOIN pg_class parent ON parent.oid = inhparent JOIN pg_namespace above ON above.oid = parent.relnamespace"""
_VIRTUAL = "SELECT name, sql FROM sqlite_master WHERE type = 'table' AND rootpage = 0"
_ROUTINES = {
    "postgres": """SELECT proname FROM pg_proc JOIN pg_namespace ON pg_namespace.oid = pronamespace
        WHERE nspname NOT IN ('pg_catalog', 'information_schema') AND prorettype <> 'trigger'::regtype
        AND pg_proc.oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e' AND classid = 'pg_proc'::regclass)""",
    "mysql": "SELECT routine_name FROM information_schema.routines WHERE routine_type = 'FUNCTION'",
    "tsql": "SELECT ROUTINE_NAME FROM INFORMATION_SCHEMA.ROUTINES WHERE ROUTINE_TYPE = 'FUNCTION'",
    "oracle": """SELECT object_name FROM all_objects WHERE object_type IN ('FUNCTION', 'PACKAGE')
        AND oracle_maintained = 'N'""",
}


class LiveDatabase:
    scan_rows = 1_000_000

    def __init__(self, engine: Engine, allowed: list[str] | None) -> None:
        from sqlglot import Dialect

        self._engine, self._allowed, name = engine, allowed, engine.dialect.name
        self.dialect, self.product = _DIALECTS.get(name, (name if Dialect.get(name) else "", name))
        self._tables: list[Table] = []
        self._unlisted: set[str] = set()
        self._fresh_until = 0.0

    def tables(self) -> list[Table]:
        if time.monotonic() >= self._fresh_until:
            with self._connected() as connection:
                self._tables = self._reflect(inspect(connection))
            self._fresh_until = time.monotonic() + SCHEMA_SECONDS
        return self._tables

    def all_tables(self) -> list[Table]:
        if self._allowed is None:
            return self.tables()
        whole = copy(self)
        whole._allowed, whole._fresh_until = None, 0
        return list({table.name: table for table in (*self.tables(), *whole.tables())}.values())

    def unlisted(self) -> set[str]:
        return {name.lower() for name in self._unlisted}

    def definitions(self) -> dict[str, str]:
        """Return the SQL of each view. A partition of a PostgreSQL table counts as a view of that table."""
        with self._connected() as connection:
            inspector, found = inspect(connection), {}
            for schema in (None, *self._schemas(inspector, everything=self.dialect == "postgres")):
                for view in self._views(inspector, schema):
                    found[_dotted(schema, view)] = inspector.get_view_definition(view, schema) or ""
        for child, parent in self.parents():
            found[child] = f"{found.get(child, '')} SELECT * FROM {parent}"
        return found

    def parents(self) -> list[tuple[str, str]]:
        if self.dialect != "postgres":
            return []
        with self._connected() as connection:
            default = inspect(connection).default_schema_name

            def named(schema: str, name: str) -> str:
                return _dotted(None if schema == default else schema, name)

            return [(named(*row[:2]), named(*row[2:])) for row in connection.exec_driver_sql(_INHERITING)]

    def routines(self) -> set[str]:
        if self.dialect not in _ROUTINES:
            return set()
        with self._connected() as connection:
            return set(connection.exec_driver_sql(_ROUTINES[self.dialect]).scalars())

    def request(self, sql: str, read: Sequence[Table], known: Sequence[Table], seconds: float) -> dict[str, Any]:
        url = self._engine.url.render_as_string(hide_password=False)
        return {"engine": "server", "sql": sql, "url": url, "seconds": seconds}

    def first_rows(self, query: str, count: int) -> str:
        if self.dialect == "tsql":
            return re.sub(r"^(DISTINCT )?", rf"SELECT \1TOP {count} ", query)
        return f"SELECT {query} {f'FETCH FIRST {count} ROWS ONLY' if self.dialect == 'oracle' else f'LIMIT {count}'}"

    def sample_query(self, table: Table) -> str:
        return self.first_rows(f"{table.selection} FROM {table.sql}", SAMPLE_ROWS)

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except SQLAlchemyError as error:
            cause = " ".join(str(getattr(error, "orig", error)).split())
            raise ServiceError(redact(f"The {self.product} database of `sql` cannot be read: {cause}")) from None

    def _reflect(self, inspector: Inspector) -> list[Table]:
        schemas = self._schemas(inspector, everything=self.dialect == "postgres" and self._allowed is None)
        return [table for schema in (None, *schemas) for table in self._schema(inspector, schema)]

    def _schemas(self, inspector: Inspector, *, everything: bool) -> list[str]:
        """Return the schemas other than the default: all of them if `everything`, or else those that `tables` names."""
        named = {name.rpartition(".")[0].lower() for name in self._allowed or ()}
        return [
            schema
            for schema in inspector.get_schema_names()
            if (everything or schema.lower() in named)
            and schema not in (inspector.default_schema_name, "information_schema")
        ]

    def _views(self, inspector: Inspector, schema: str | None) -> list[str]:
        stored = inspector.get_materialized_view_names(schema) if self.dialect == "postgres" else []
        return [*inspector.get_view_names(schema), *stored]

    def _schema(self, inspector: Inspector, schema: str | None) -> list[Table]:
        names = [*inspector.get_table_names(schema), *self._views(inspector, schema)]
        shown = sorted(name for name in names if self._is_allowed(inspector, schema, name))
        if schema is None:
            self._unlisted = {*names} - {*shown}
        if not shown:
            return []
        try:
            return self._details(inspector, schema, shown)
        except DBAPIError:
            # One broken view must not make the other tables unreadable.
            return [self._details_or_problem(inspector, schema, name) for name in shown]

    def _details_or_problem(self, inspector: Inspector, schema: str | None, name: str) -> Table:
        try:
            return self._details(inspector, schema, [name])[0]
        except DBAPIError as error:
            return Table(_dotted(schema, name), self._quote(schema, name), problem=redact(str(error.orig)))

    def _details(self, inspector: Inspector, schema: str | None, names: list[str]) -> list[Table]:
        which: dict[str, Any] = {"schema": schema, "filter_names": names, "kind": ObjectKind.ANY}
        keys, links = inspector.get_multi_pk_constraint(**which), inspector.get_multi_foreign_keys(**which)
        comments = inspector.get_multi_table_comment(**which) if self._engine.dialect.supports_comments else {}
        indexes = inspector.get_multi_indexes(**which) if self.dialect in ("postgres", "mysql") else {}
        tables = []
        for table, reflected in sorted(inspector.get_multi_columns(**which).items()):
            targets = {
                source: self._quote(
                    link["referred_schema"], link["referred_table"], None if target == source else target
                )
                for link in links.get(table, ())
                if self._is_allowed(inspector, link["referred_schema"], link["referred_table"])
                for source, target in zip(link["constrained_columns"], link["referred_columns"], strict=False)
            }
            orders = [index["column_names"] for index in indexes.get(table, ()) if _is_ordered(index)]
            orders += [[*keys[table]["constrained_columns"]]] if table in keys else []
            columns = [
                Column(
                    name=column["name"],
                    sql=self._quote(column["name"]),
                    type=type(column["type"]).__name__.lower().removesuffix("nulltype"),
                    is_key=table in keys and column["name"] in keys[table]["constrained_columns"],
                    is_indexed=any(order[:1] == [column["name"]] for order in orders),
                    references=targets.get(column["name"], ""),
                    remark=column.get("comment") or "",
                )
                for column in reflected
            ]
            comment = comments[table]["text"] if table in comments else ""
            in_full = _dotted(table[0] or inspector.default_schema_name, table[1])
            tables.append(Table(_dotted(*table), self._quote(*table), columns, comment or "", alias=in_full))
        return tables

    def _is_allowed(self, inspector: Inspector, schema: str | None, name: str) -> bool:
        spellings = (_dotted(schema, name), _dotted(schema or inspector.default_schema_name, name))
        return any(is_listed(spelling, self._allowed) for spelling in spellings)

    def _quote(self, *parts: str | None) -> str:
        preparer = self._engine.dialect.identifier_preparer

        def quoted(name: str) -> str:
            """Quote a name only if it must be. Quotes cost tokens, and capitals need none where case is ignored."""
            probe = name.lower() if self.dialect in ("sqlite", "mysql", "tsql") else name
            return name if preparer.quote(probe) == probe else preparer.quote_identifier(name).replace("%%", "%")

        return ".".join(quoted(part) for part in parts if part)


class SqliteFile(LiveDatabase):
    def __init__(self, path: Path, allowed: list[str] | None) -> None:
        try:
            with path.open("rb") as file:
                start = file.read(16)
        except OSError as error:
            raise ConfigError(f"`sql` names {path}, which cannot be read: {error.strerror}.") from None
        if start != b"SQLite format 3\0":
            raise ConfigError(
                f"`sql` names {path}, which is not a SQLite database, a workbook, or a CSV or Parquet file."
            )
        self._path, uri = path, f"{path.as_uri()}?mode=ro"
        engine = create_engine("sqlite://", creator=lambda: sqlite3.connect(uri, uri=True), poolclass=NullPool)
        self._stores: set[str] = set()
        self._view_names: set[str] = set()
        super().__init__(engine, allowed)

    def definitions(self) -> dict[str, str]:
        """Return the SQL of each view, and of each virtual table, since a full-text index may read another table."""
        with self._connected() as connection:
            virtual = {row.name: row.sql for row in connection.exec_driver_sql(_VIRTUAL)}
        return super().definitions() | virtual

    def request(self, sql: str, read: Sequence[Table], known: Sequence[Table], seconds: float) -> dict[str, Any]:
        hidden = {(table.name, column) for table in known for column in table.hidden}
        limited = {table.name: own_rows(table, self.dialect, "main.") for table in read if table.condition}
        guarded = {table.name.lower() for table in known if table.is_guarded}
        views = self._view_names if any(table.name in self._view_names for table in read) else set()
        # A WITH clause in the query must not get a view's access by taking its name.
        views = {name.lower() for name in (*views, *limited)} - {name.lower() for name in _with_names(sql)}
        access = {"unlisted": self._unlisted, "hidden": hidden, "views": views, "stores": self._stores}
        return {
            "engine": "sqlite",
            "sql": sql,
            "path": str(self._path),
            "limited": limited,
            "guarded": guarded,
            **access,
        }

    def _is_allowed(self, inspector: Inspector, schema: str | None, name: str) -> bool:
        return name not in self._stores and super()._is_allowed(inspector, schema, name)

    def _reflect(self, inspector: Inspector) -> list[Table]:
        """Read the tables, with the comments written inside CREATE TABLE, since SQLite has no COMMENT statement."""
        with self._connected() as connection:
            statements = {row.name: row.sql for row in connection.exec_driver_sql(_COMMENTED)}
            defined = connection.exec_driver_sql("SELECT type, name, rootpage, sql FROM sqlite_master").all()
        virtual = [row.name for row in defined if row.type == "table" and not row.rootpage]
        shadows = {row.name for row in defined if (row.sql or "").startswith(("CREATE TABLE '", 'CREATE TABLE "'))}
        self._stores = {f"{name}_{suffix}" for name in virtual for suffix in _SHADOW_SUFFIXES} & shadows
        self._view_names = {name for row in defined if row.type == "view" for name in (row.name, *_with_names(row.sql))}
        tables = super()._reflect(inspector)
        for table in tables:
            _add_comments(table, statements.get(table.name, ""))
        return tables


def _is_ordered(index: ReflectedIndex) -> bool:
    """Return whether an index has every row, in order. A partial index, or one such as a hash, does not."""
    options = index.get("dialect_options", {})
    return not any(name.endswith(("_where", "_using")) and value is not None for name, value in options.items())


def _with_names(statement: str) -> list[str]:
    """Return the names of a statement's WITH clauses.

    When a view's WITH clause reads a table, SQLite's authorizer is given the clause's name, and not the view's.
    """
    from sqlglot import exp, parse_one
    from sqlglot.errors import SqlglotError

    try:
        return [clause.alias for clause in parse_one(statement, dialect="sqlite").find_all(exp.CTE)]
    except SqlglotError:
        return []


def _add_comments(table: Table, statement: str) -> None:
    """Copy the comments in a CREATE TABLE statement to the table and its columns.

    A comment belongs to the column defined on its line, or else on the next. One on the first line belongs to the
    table.
    """
    from sqlglot import tokenize
    from sqlglot.errors import TokenError

    try:
        tokens = tokenize(statement, "sqlite")
    except TokenError:
        return
    columns = {column.name: column for column in table.columns}
    column, depth, before = None, 0, ""
    for token in tokens:
        if depth == 1 and before in ("(", ","):
            column = columns.get(token.text)
        before = statement[token.start : token.end + 1]
        depth += (before == "(") - (before == ")")
        text = " ".join(token.comments).strip()
        if text and column:
            column.remark = f"{column.remark} {text}".strip()
        elif text:
            table.comment = f"{table.comment} {text}".strip()


def at_url(address: str, allowed: list[str] | None) -> LiveDatabase:
    try:
        url = _with_defaults(make_url(address))
        conceal(url.password or "")
        conceal(quote(url.password or "", safe=""))
        if url.get_backend_name() == "sqlite":
            return SqliteFile(Path(url.database or "").resolve(), allowed)
        return LiveDatabase(create_engine(url, poolclass=NullPool), allowed)
    except (NoSuchModuleError, ImportError) as error:
        scheme = address.partition("://")[0]
        raise ConfigError(f"`sql` needs a driver for {scheme}:// ({error}). Install it with pip.") from None
    except (ArgumentError, ValueError):
        raise ConfigError("`sql` is not a valid URL. Write dialect://user:password@host:port/database.") from None


def location(source: str) -> str:
    """Return where a source's data is, in a form that is the same whichever driver or role is used to reach it."""
    if "://" not in source:
        return Path(source).as_posix()
    try:
        url = _with_defaults(make_url(source))
    except (ArgumentError, ValueError):
        return source
    if (backend := url.get_backend_name()) == "sqlite":
        return Path(url.database or "").resolve().as_posix()
    dialect = _DIALECTS.get(backend, (backend,))[0]
    port = url.port or url.query.get("port") or {"postgres": 5432, "mysql": 3306, "tsql": 1433}.get(dialect)
    return f"{dialect}://{url.host or url.query.get('host')}:{port}/{url.database}".lower()


def _with_defaults(url: URL) -> URL:
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg", query={"connect_timeout": "5", **url.query})
    return url


def _dotted(schema: str | None, name: str) -> str:
    return f"{schema}.{name}" if schema else name
