"""Read the database without making it or migrating it, for commands that only look."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError
from deskhand.store.database import OUTAGE_SECONDS, Database, database_url
from deskhand.store.migrate import Stage, locked, opening, stage_of, upgrade

_MAY_MIGRATE = sa.text(
    "SELECT has_schema_privilege(current_schema(), 'CREATE') AND current_setting('transaction_read_only') = 'off'"
)


@contextmanager
def as_it_is(settings: Settings) -> Iterator[tuple[Database, Stage]]:
    """Yield the database, for reading, with its stage. If that is `empty`, there may be no file to connect to."""
    with closing(Database(database_url(settings), prepare=False)) as database:
        stage: Stage = "empty"
        with opening(database):
            if not database.postgres:
                sa.event.listen(database.engine, "do_connect", lambda *_: _connect_to_read(_file(database)))
            if database.postgres or _file(database).exists():
                with database.transaction(write=False) as connection:
                    stage = stage_of(connection)
        yield database, stage


@contextmanager
def looking(settings: Settings) -> Iterator[sa.Connection]:
    """Yield a connection that sees this release's tables. Any migration that this takes is rolled back afterwards."""
    with as_it_is(settings) as (database, stage):
        if stage == "current":
            with database.transaction(write=False) as connection:
                yield connection
        elif stage == "empty":
            with sa.create_engine("sqlite://", poolclass=sa.NullPool).connect() as connection:
                upgrade(connection)
                yield connection
        else:
            with closing(Database(database.url, prepare=False)) as trial, opening(trial), locked(trial) as connection:
                upgrade(connection)
                yield connection
                connection.rollback()


def check_writable(database: Database, stage: Stage) -> None:
    """Raise if a start would fail for want of the right to write."""
    if not database.postgres:
        file = _file(database)
        folder = next(parent for parent in file.parents if parent.exists())
        if not (folder.is_dir() and all(os.access(path, os.W_OK) for path in (folder, file) if path.exists())):
            raise ConfigError(f"Cannot open the database {database.url}: it cannot be written. Check DESKHAND_HOME.")
    elif stage != "current" and not database.run(lambda connection: connection.scalar(_MAY_MIGRATE), write=False):
        raise ConfigError(f"Tables cannot be made in {database.url}. Grant this user CREATE on the schema.")


def _file(database: Database) -> Path:
    return Path(database.url.database or "")


def _connect_to_read(file: Path) -> sqlite3.Connection:
    """Connect so that no file changes.

    A writable connection would merge a write-ahead log that a crash left, and a read-only one would create a new log.
    """
    mode = "ro" if Path(f"{file}-wal").exists() else "rw"
    connection = sqlite3.connect(f"{file.as_uri()}?mode={mode}", OUTAGE_SECONDS, check_same_thread=False, uri=True)
    connection.execute("PRAGMA query_only = ON")
    return connection
