"""Connections and transactions, which work alike on SQLite and PostgreSQL."""

import asyncio
import shutil
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from tenacity import RetryError, Retrying, retry_if_exception, stop_after_delay, wait_fixed

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError, ServiceError
from deskhand.core.text import conceal, redact
from deskhand.store.scrubbing import Scrubber

T = TypeVar("T")
Connection = sa.Connection
"""What a transaction hands to its work. Code outside `store/` only passes it on to the repositories."""
Row = sa.Row[*tuple[Any, ...]]
"""A row that a repository returns. Its columns are attributes."""
OUTAGE_SECONDS = 30
"""The seconds for which a transaction waits for a lock, or for a PostgreSQL that is restarting."""
LEAST_FREE_BYTES = 16 * 2**20
REFUSAL_SECONDS = 5
"""The seconds for which the database counts as unable to store, after it has refused a write."""
POSTGRES_ARGUMENTS = {"connect_timeout": 5, "prepare_threshold": None}
"""Prepared statements are off, since behind a pooler the next transaction may get a session that lacks them."""

_POSTGRES_NOW = sa.cast(sa.func.extract("epoch", sa.func.clock_timestamp()), sa.Double)
_SQLITE_NOW = sa.bindparam("now", callable_=time.time, type_=sa.Double)
_LOCK = sa.select(sa.func.pg_advisory_xact_lock(sa.bindparam("key", type_=sa.BigInteger)))
_AFTER_COMMIT = "deskhand.after_commit"
_CANNOT_STORE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "53100", "25006")
"""The errors that mean a full disk or a read-only database: SQLite's names, then PostgreSQL's codes."""


def database_url(settings: Settings) -> sa.URL:
    if settings.db_postgres_url:
        if not settings.db_postgres_url.startswith("postgres"):
            raise ConfigError("DB_POSTGRES_URL must start with postgresql://. Unset it to use SQLite.")
        try:
            url = sa.make_url(settings.db_postgres_url)
        except (sa.exc.ArgumentError, ValueError):
            raise ConfigError("DB_POSTGRES_URL must look like postgresql://user:password@host:5432/database.") from None
        conceal(url.password or "")
        return url.set(drivername="postgresql+psycopg")
    if settings.db_postgres_host:
        return sa.URL.create(
            "postgresql+psycopg",
            settings.db_postgres_username,
            settings.db_postgres_password,
            settings.db_postgres_host,
            settings.db_postgres_port,
            settings.db_postgres_database,
        )
    if settings.db_postgres_database:
        raise ConfigError("DB_POSTGRES_DATABASE is set but DB_POSTGRES_HOST is not. Set both, or neither for SQLite.")
    return sa.URL.create("sqlite", database=str(settings.deskhand_home.expanduser().resolve() / "deskhand.sqlite"))


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `Database.transaction` sends BEGIN itself.
    for pragma in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


class Database:
    def __init__(self, url: sa.URL, *, prepare: bool = True) -> None:
        """Pass `prepare=False` to only read: setting SQLite's pragmas may write to the file."""
        self.url = url
        self.postgres = url.get_backend_name() == "postgresql"
        self._writer = threading.Lock()
        # Separate pools keep slow tools, long searches and waiting writes from using up the threads for reads.
        self._read_threads = ThreadPoolExecutor(8, "deskhand-database")
        self._write_threads = self._read_threads if self.postgres else ThreadPoolExecutor(1, "deskhand-write")
        self._search_threads = ThreadPoolExecutor(3, "deskhand-search")
        connect = POSTGRES_ARGUMENTS if self.postgres else {"timeout": OUTAGE_SECONDS}
        self.engine = sa.create_engine(url, connect_args=connect, pool_size=12, max_overflow=4, hide_parameters=True)
        self._scrubber: Scrubber | None = None
        self._refusal, self._refused_until = "", 0.0
        stop = stop_after_delay(OUTAGE_SECONDS if self.postgres else 0)
        self._retrying = Retrying(retry=retry_if_exception(_is_outage), wait=wait_fixed(0.25), stop=stop)
        if prepare and not self.postgres:
            sa.event.listen(self.engine, "connect", _prepare_sqlite)
            self._scrubber = Scrubber(self.engine)

    def close(self) -> None:
        for threads in self._read_threads, self._write_threads, self._search_threads:
            threads.shutdown(cancel_futures=True)
        if self._scrubber:
            self._scrubber.close()
        self.engine.dispose()

    @contextmanager
    def transaction(self, *, write: bool, begin: bool = True) -> Iterator[sa.Connection]:
        """Yield a connection. Without `begin`, each statement commits alone, sparing PostgreSQL two round trips."""
        if self.postgres and (write or not begin):
            with self.engine.connect() as connection, _sending_no_begin(connection), connection.begin():
                if begin:  # A frozen replica must not keep its locks. A pooler would refuse this as a startup option.
                    connection.exec_driver_sql("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'")
                yield connection
        elif not write:
            with self.engine.begin() as connection:
                yield connection
        else:
            # SQLite has one writer. Threads queue on our lock, which wakes them sooner than its polling would.
            with self._writer:
                with self.engine.begin() as connection:
                    connection.exec_driver_sql("BEGIN IMMEDIATE")
                    yield connection
                    has_erased = self._scrubber and self._scrubber.mark(connection)
                if self._scrubber and has_erased:
                    self._scrubber.after_erasure()

    async def read(self, work: Callable[[sa.Connection], T]) -> T:
        return await asyncio.wrap_future(self._read_threads.submit(self.run, work, write=False, begin=False))

    async def search(self, work: Callable[[sa.Connection], T], *, begin: bool = True) -> T:
        """Run a read that may take long. It needs `begin` if it streams its rows or changes a setting."""
        return await asyncio.wrap_future(self._search_threads.submit(self.run, work, write=False, begin=begin))

    async def write(self, work: Callable[[sa.Connection], T], *, begin: bool = True) -> T:
        """Run `work` in one transaction. A lost connection runs it again, so it must be safe to repeat."""
        return await asyncio.wrap_future(self._write_threads.submit(self.run, work, write=True, begin=begin))

    def run(self, work: Callable[[sa.Connection], T], *, write: bool, begin: bool = True) -> T:
        """Run `work` on the calling thread, and again if PostgreSQL was away."""

        def run_once() -> T:
            try:
                with self.transaction(write=write, begin=begin) as connection:
                    connection.info[_AFTER_COMMIT] = callbacks = list[Callable[[], None]]()
                    result = work(connection)
                for callback in callbacks:
                    callback()
                return result
            except sa.exc.DBAPIError as error:
                if not _code(error).startswith(_CANNOT_STORE):
                    raise
                self._refusal = f"The database cannot store anything: {cause(error)}"
                self._refused_until = time.monotonic() + REFUSAL_SECONDS
                raise ServiceError(self._refusal) from error

        try:
            return self._retrying(run_once)
        except RetryError as error:
            last = error.last_attempt.exception()
            raise ServiceError(f"The database is not available: {cause(last)}") from last

    async def check(self) -> None:
        """Raise unless the database can be read and has room. It also raises if a write was refused just now."""
        await self.read(lambda connection: connection.scalar(sa.select(1)))
        if time.monotonic() < self._refused_until:
            raise ServiceError(self._refusal)
        if not self.postgres and shutil.disk_usage(Path(self.url.database or "").parent).free < LEAST_FREE_BYTES:
            raise ServiceError("The disk that holds DESKHAND_HOME is full. Make room on it.")

    async def scrub(self) -> None:
        """Empty SQLite's log if it may still hold what was deleted. If a reader holds the log, a later call does it."""
        if self._scrubber is None:
            return
        if await self.read(self._scrubber.is_due):
            for _ in range(10):
                if await asyncio.wrap_future(self._write_threads.submit(self._scrubber.empty_log)):
                    return
                await asyncio.sleep(0.02)


@contextmanager
def _sending_no_begin(connection: sa.Connection) -> Iterator[None]:
    """Keep psycopg from sending its own BEGIN. It still sends COMMIT or ROLLBACK if we have sent one."""
    driver: Any = connection.connection.driver_connection
    driver.autocommit = True
    try:
        yield
    finally:
        if not (connection.invalidated or driver.closed):
            driver.autocommit = False


def insert_in(dialect: str, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """Return an INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)


@cache
def insert_if_new(dialect: str, table: sa.Table) -> sa.Insert:
    """Return an INSERT that skips a row whose key is taken."""
    return insert_in(dialect, table).on_conflict_do_nothing()


def upsert(connection: Connection, table: sa.Table, rows: Sequence[dict[str, Any]]) -> None:
    """Insert these rows. Where a row's primary key is taken, set the given columns of the stored row instead."""
    insert = insert_in(connection.dialect.name, table)
    given = {name: insert.excluded[name] for name in rows[0] if not table.c[name].primary_key}
    connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=given), rows)


def in_batches(values: Iterable[T], size: int = 1000) -> Iterator[list[T]]:
    """Yield the values in lists that are short enough for one statement to name."""
    rest = iter(values)
    while batch := list(islice(rest, size)):
        yield batch


def now_in(connection: Connection) -> sa.ColumnElement[float]:
    """Return SQL for the seconds since 1970 on the database's clock, which all replicas share."""
    return _POSTGRES_NOW if connection.dialect.name == "postgresql" else _SQLITE_NOW


def after_commit(connection: Connection, callback: Callable[[], None]) -> None:
    """Have `Database.run` call this, on the transaction's thread, once the transaction is committed."""
    connection.info[_AFTER_COMMIT].append(callback)


def time_now(connection: Connection) -> float:
    return connection.execute(sa.select(now_in(connection))).scalar_one()


def lock_name(connection: Connection, name: str) -> None:
    """Make other writes that lock this name wait until this one ends. On SQLite, all writes wait for each other."""
    if connection.dialect.name == "postgresql":
        connection.execute(_LOCK, {"key": lock_key(name)})


def lock_key(name: str) -> int:
    return zlib.crc32(f"deskhand.{name}".encode())


def _code(error: sa.exc.DBAPIError) -> str:
    return getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None) or ""


def _is_outage(error: BaseException) -> bool:
    lost = isinstance(error, sa.exc.DBAPIError) and error.connection_invalidated
    return lost or isinstance(error, sa.exc.OperationalError)


def cause(error: BaseException | None) -> str:
    """Return the first line of the driver's own message, without secrets."""
    return redact(str(getattr(error, "orig", error)).strip().partition("\n")[0])
