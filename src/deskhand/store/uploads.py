"""The repository of uploads that have been accepted and wait to be read. A document has at most one."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import uuid4

import sqlalchemy as sa

from deskhand.store import originals
from deskhand.store.database import Connection, upsert
from deskhand.store.tables.documents import documents, uploads


class WaitingUpload(NamedTuple):
    document_id: str
    ticket: str
    """The key of its file among the originals. A later upload of the same document gets another."""
    groups: tuple[str, ...]
    """The groups that the document gets once this version has been read."""


def get(connection: Connection, document_id: str) -> WaitingUpload | None:
    row = connection.execute(sa.select(uploads).where(uploads.c.document_id == document_id)).first()
    return WaitingUpload._make(row) if row else None


def of_team(connection: Connection, team: str) -> list[WaitingUpload]:
    query = sa.select(uploads).join(documents).where(documents.c.team == team)
    return list(map(WaitingUpload._make, connection.execute(query)))


def put(connection: Connection, document_id: str, groups: tuple[str, ...], parts: Iterable[bytes]) -> None:
    """Store an upload and its file, in place of any that the document has waiting."""
    originals.delete_waiting(connection, document_id)
    originals.put(connection, document_id, ticket := uuid4().hex, parts)
    upsert(connection, uploads, [{"document_id": document_id, "ticket": ticket, "groups": groups}])


def set_groups(connection: Connection, document_id: str, groups: tuple[str, ...]) -> None:
    connection.execute(uploads.update().where(uploads.c.document_id == document_id), {"groups": groups})


def delete(connection: Connection, document_id: str) -> None:
    """Delete the document's waiting upload and its file."""
    connection.execute(uploads.delete().where(uploads.c.document_id == document_id))
    originals.delete_waiting(connection, document_id)
