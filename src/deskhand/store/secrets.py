"""The repository of secrets that Deskhand makes for itself, so that all replicas sign with the same ones."""

from secrets import token_hex

import sqlalchemy as sa

from deskhand.store.database import Connection, insert_if_new
from deskhand.store.tables.channels import secrets


def get_or_create(connection: Connection, name: str) -> str:
    connection.execute(insert_if_new(connection.dialect.name, secrets), {"name": name, "value": token_hex(32)})
    return str(connection.scalar(sa.select(secrets.c.value).where(secrets.c.name == name)))
