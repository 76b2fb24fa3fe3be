"""The repository of secrets that Deskhand makes for itself, so that all replicas sign with the same ones."""

from secrets import token_hex

import sqlalchemy as sa

from deskhand.store.database import Connection, insert_in
from deskhand.store.tables.channels import secrets


def get_or_create(connection: Connection, name: str) -> str:
    new = insert_in(connection.dialect.name, secrets).values(name=name, value=token_hex(32))
    connection.execute(new.on_conflict_do_nothing())
    return str(connection.scalar(sa.select(secrets.c.value).where(secrets.c.name == name)))
