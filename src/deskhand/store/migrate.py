"""Open the database, and bring its tables up to date."""

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.util import CommandError

from deskhand.errors import ConfigError
from deskhand.settings import Settings
from deskhand.store.database import Database, cause, database_url

MIGRATION_LOCK = 0x6465736B


def open_database(settings: Settings) -> Database:
    database = Database(database_url(settings))
    try:
        if not database.postgres:
            settings.deskhand_home.expanduser().mkdir(mode=0o700, parents=True, exist_ok=True)
        migrate(database)
    except (sa.exc.DBAPIError, OSError) as error:
        database.close()
        fix = "Start it, or correct the DB_POSTGRES_ settings" if database.postgres else "Check DESKHAND_HOME"
        raise ConfigError(f"Cannot open the database {database.url}: {cause(error)}. {fix}.") from error
    except CommandError as error:
        database.close()
        raise ConfigError(f"A newer Deskhand has written to {database.url}. Upgrade this one.") from error
    return database


def migrate(database: Database) -> None:
    """In one transaction. Replicas that start together take turns here."""
    with database.engine.begin() as connection:
        if database.postgres:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        else:
            # SQLite alters a table by making it anew. With foreign keys on, that would delete its passages.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.detach()  # The pool must not hand this connection to anything else.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "deskhand.store:migrations")
        command.upgrade(config, "head")
