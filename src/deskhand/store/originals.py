"""The repository of original files. Each is stored in parts, so that a large one is never whole in memory.

A ticket tells a document's versions apart: `SEARCHED`, or the random id of an upload that waits to be read.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeVar

import sqlalchemy as sa

from deskhand.store.database import Connection
from deskhand.store.documents import StoredDocument, from_rows
from deskhand.store.tables.documents import documents, originals

SEARCHED = ""
"""The ticket of the version of a file that is in the search index."""

T = TypeVar("T")


def read(
    connection: Connection, document_id: str, ticket: str, collect: Callable[[Iterable[bytes]], T]
) -> tuple[StoredDocument, T] | None:
    """Return the document and what `collect` makes of this version's parts, both as of the same moment."""
    query = sa.select(documents, originals.c.content).join_from(documents, originals).order_by(originals.c.part)
    query = query.where(documents.c.id == document_id, originals.c.ticket == ticket)
    with connection.execute(query.execution_options(yield_per=1)) as rows:
        if not (first := rows.fetchone()):
            return None
        collected = collect(row.content for row in chain([first], rows))
    return from_rows(connection, [first._asdict()])[0], collected


def put(connection: Connection, document_id: str, ticket: str, parts: Iterable[bytes]) -> None:
    """Store a version in place of any with the same ticket. An empty file is stored as one empty part."""
    connection.execute(originals.delete().filter_by(document_id=document_id, ticket=ticket))
    rest = iter(parts)
    for number, part in enumerate(chain([next(rest, b"")], rest)):
        row = {"document_id": document_id, "ticket": ticket, "part": number, "content": part}
        connection.execute(originals.insert(), row)


def delete_waiting(connection: Connection, document_id: str) -> None:
    """Delete every version of the document but the one that is searched."""
    connection.execute(originals.delete().where(originals.c.document_id == document_id, originals.c.ticket != SEARCHED))
