"""Locks that hold across replicas, and are released when the process that holds them dies."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager

import sqlalchemy as sa
from filelock import FileLock, Timeout

from deskhand.core.errors import ServiceError
from deskhand.store.database import Database, cause, lock_key

RETRY_SECONDS = 0.25


@asynccontextmanager
async def exclusive(database: Database, job: str, team: str, *, wait: bool) -> AsyncIterator[bool]:
    """Take this team's lock on the job, and yield whether it was taken. With `wait`, it always is."""
    name = f"{job}-{lock_key(team):x}"  # The team is hashed, since this becomes part of a file's name.
    with ExitStack() as stack:
        try:
            lock = _advisory_lock(database, name) if database.postgres else _file_lock(database, name)
            attempt = await asyncio.to_thread(stack.enter_context, lock)
            while not (held := await asyncio.to_thread(attempt)) and wait:
                await asyncio.sleep(RETRY_SECONDS)
        except sa.exc.DBAPIError as error:
            raise ServiceError(f"The database is not available: {cause(error)}") from error
        yield held


@contextmanager
def _advisory_lock(database: Database, name: str) -> Iterator[Callable[[], bool]]:
    """Yield a function that tries to take a PostgreSQL lock.

    The lock belongs to a transaction that stays open, since behind a pooler a session's lock would outlive its holder.
    """

    def attempt() -> bool:
        if held := bool(connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock(lock_key(name))))):
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        else:
            connection.rollback()
        return held

    with database.engine.connect() as connection:
        try:
            yield attempt
        finally:
            connection.invalidate()  # Closing it releases the lock, and cannot fail or wait as a rollback can.


@contextmanager
def _file_lock(database: Database, name: str) -> Iterator[Callable[[], bool]]:
    lock = FileLock(f"{database.url.database}.{name}.lock", thread_local=False)

    def attempt() -> bool:
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        return True

    try:
        yield attempt
    finally:
        lock.release()
