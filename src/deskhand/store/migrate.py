"""Open the database, and bring its tables up to date."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Literal

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError
from deskhand.store import safety_copy
from deskhand.store.database import Database, cause, database_url

MIGRATION_LOCK = 0x6465736B

Stage = Literal["empty", "behind", "current"]
"""Whether a database has none of our tables, those of an earlier release, or those of this one."""


def open_database(settings: Settings) -> Database:
    database = Database(database_url(settings))
    with opening(database):
        if not database.postgres:
            settings.deskhand_home.expanduser().mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):  # A home folder that somebody else made may be open to all.
                Path(database.url.database or "").touch(mode=0o600, exist_ok=False)
            safety_copy.delete_old(settings.deskhand_home)
        migrate(database)
    return database


@contextmanager
def opening(database: Database) -> Iterator[None]:
    """If the database cannot be used, close it, and raise an error that names the fix."""
    try:
        yield
    except (sa.exc.DBAPIError, OSError) as error:
        database.close()
        fix = "Start it, or correct the DB_POSTGRES_ settings" if database.postgres else "Check DESKHAND_HOME"
        raise ConfigError(f"Cannot open the database {database.url}: {cause(error)}. {fix}.") from error
    except ConfigError:
        database.close()
        raise


def migrate(database: Database) -> None:
    """Apply all missing migrations in one transaction. A SQLite database that holds anything is copied first."""
    with ExitStack() as until_committed, locked(database) as connection:
        if (stage := stage_of(connection)) == "behind" and not database.postgres:
            until_committed.enter_context(safety_copy.kept(Path(database.url.database or ""), _revision(connection)))
        if stage != "current":
            upgrade(connection)


@contextmanager
def locked(database: Database) -> Iterator[sa.Connection]:
    """Yield a transaction in which tables may be changed. Replicas that start together take turns here."""
    with database.engine.begin() as connection:
        if database.postgres:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        else:
            # SQLite alters a table by making it anew. With foreign keys on, that would delete its passages.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.detach()  # The pool must not hand this connection to anything else.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


def upgrade(connection: sa.Connection, revision: str = "head") -> None:
    command.upgrade(_config(connection), revision)


def stage_of(connection: sa.Connection) -> Stage:
    if not (revision := _revision(connection)):
        return "empty"
    if revision not in _revisions():
        raise ConfigError(f"A newer Deskhand has written to {connection.engine.url}. Upgrade this one.")
    return "current" if revision == _revisions()[0] else "behind"


def _revision(connection: sa.Connection) -> str:
    return (
        MigrationContext.configure(connection, opts={"version_table": "deskhand_version"}).get_current_revision() or ""
    )


@cache
def _revisions() -> list[str]:
    """Return the revisions of all migrations, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def _config(connection: sa.Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "deskhand.store:migrations")
    return config
