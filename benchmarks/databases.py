"""An empty database of either kind, for as long as a benchmark needs it."""

import tempfile
import uuid
from contextlib import ExitStack, closing, contextmanager

import psycopg
import sqlalchemy as sa

from deskhand.config.settings import Settings
from deskhand.store.migrate import open_database
from tests.postgres import Postgres, programs


@contextmanager
def empty_database(kind, server_url=None):
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(_scratch_postgres(server_url)) if kind == "postgres" else None
        yield stack.enter_context(closing(open_database(Settings(deskhand_home=home, db_postgres_url=url))))


@contextmanager
def _scratch_postgres(server_url):
    if not server_url:
        if not programs():
            raise SystemExit("Give --postgres URL, put initdb's folder in POSTGRES_BIN, or pass --databases sqlite.")
        with Postgres() as server:
            yield server.new_database()
        return
    name = f"benchmark_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield sa.make_url(server_url).set(database=name).render_as_string(hide_password=False)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
