"""Connections and transactions, alike on SQLite and PostgreSQL."""

import asyncio
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite
from tenacity import RetryError, Retrying, retry_if_exception, stop_after_delay, wait_fixed

from deskhand.errors import ConfigError, ServiceError
from deskhand.settings import Settings
from deskhand.text import conceal, redact

T = TypeVar("T")
OUTAGE_SECONDS = 30
"""How long a transaction waits for a lock, or for a PostgreSQL that is restarting."""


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
    connection.isolation_level = None  # `Database.transaction` says BEGIN.
    for pragma in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


class Database:
    def __init__(self, url: sa.URL) -> None:
        self.url = url
        self.postgres = url.get_backend_name() == "postgresql"
        self._writer = threading.Lock()
        self._threads = ThreadPoolExecutor(8, "deskhand-database")  # Our own, so that slow tools cannot use them up.
        # A frozen replica must not keep its row locks: PostgreSQL ends its open transactions for it.
        frozen = "-c idle_in_transaction_session_timeout=10s"
        options = f"{url.query.get('options', '')} {frozen}"
        connect = {"connect_timeout": 5, "options": options} if self.postgres else {"timeout": OUTAGE_SECONDS}
        self.engine = sa.create_engine(url, connect_args=connect, pool_size=8, max_overflow=4, hide_parameters=True)
        stop = stop_after_delay(OUTAGE_SECONDS if self.postgres else 0)
        self._retrying = Retrying(retry=retry_if_exception(_is_outage), wait=wait_fixed(0.25), stop=stop)
        if not self.postgres:
            sa.event.listen(self.engine, "connect", _prepare_sqlite)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self.engine.dispose()

    def insert(self, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return postgresql.insert(table) if self.postgres else sqlite.insert(table)

    def now(self) -> sa.ColumnElement[float]:
        """Seconds since 1970 on the one clock that all replicas share."""
        if self.postgres:
            return sa.cast(sa.func.extract("epoch", sa.func.clock_timestamp()), sa.Double)
        return sa.literal(time.time())

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[sa.Connection]:
        if self.postgres or not write:
            with self.engine.begin() as connection:
                yield connection
        else:
            # SQLite has one writer. Threads queue on our lock, which wakes them sooner than its polling would.
            with self._writer, self.engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection

    async def read(self, work: Callable[[sa.Connection], T]) -> T:
        return await asyncio.wrap_future(self._threads.submit(self._run, work, write=False))

    async def write(self, work: Callable[[sa.Connection], T]) -> T:
        """Run `work` in one transaction. A lost connection runs it again, so it must be safe to repeat."""
        return await asyncio.wrap_future(self._threads.submit(self._run, work, write=True))

    async def scrub(self) -> None:
        """Make SQLite overwrite what was deleted in its write-ahead log too."""
        if not self.postgres:
            await self.read(lambda connection: connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all())

    def _run(self, work: Callable[[sa.Connection], T], *, write: bool) -> T:
        def run_once() -> T:
            with self.transaction(write=write) as connection:
                return work(connection)

        try:
            return self._retrying(run_once)
        except RetryError as error:
            last = error.last_attempt.exception()
            raise ServiceError(f"The database is not available: {cause(last)}") from last


def _is_outage(error: BaseException) -> bool:
    lost = isinstance(error, sa.exc.DBAPIError) and error.connection_invalidated
    return lost or isinstance(error, sa.exc.OperationalError)


def cause(error: BaseException | None) -> str:
    """The driver's own words, on one line."""
    return redact(str(getattr(error, "orig", error)).strip().partition("\n")[0])
