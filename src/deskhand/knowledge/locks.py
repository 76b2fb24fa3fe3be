"""Locks that every replica respects, and that die with their holder."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager

import sqlalchemy as sa
from filelock import FileLock, Timeout

from deskhand.errors import ServiceError
from deskhand.store.database import Database, cause


def lock_key(name: str) -> int:
    return zlib.crc32(f"deskhand.{name}".encode())


@asynccontextmanager
async def exclusive(database: Database, job: str, team: str, *, wait: bool) -> AsyncIterator[bool]:
    """Yields whether we hold this team's lock on the job, which is always so after waiting."""
    name = f"{job}-{lock_key(team):x}"  # Part of a file's name, which a team's name may not be fit for.
    with ExitStack() as stack:
        try:
            lock = _advisory_lock(database, name) if database.postgres else _file_lock(database, name)
            attempt = await asyncio.to_thread(stack.enter_context, lock)
            while not (held := await asyncio.to_thread(attempt)) and wait:
                await asyncio.sleep(0.25)
        except sa.exc.DBAPIError as error:
            raise ServiceError(f"The database is not available: {cause(error)}") from error
        yield held


@contextmanager
def _advisory_lock(database: Database, name: str) -> Iterator[Callable[[], bool]]:
    # The pool must not get this connection back: closing it is what releases the lock.
    with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        try:
            yield lambda: bool(connection.scalar(sa.select(sa.func.pg_try_advisory_lock(lock_key(name)))))
        finally:
            connection.invalidate()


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
