"""The repository of cells: what a model read from one version of a document, in answer to one question.

A cell is read in one prompt with the other columns of its table, and their words can steer the model. So it is reused
only for the same asker, or for somebody who asks all of those columns too. Questions, columns and askers are stored
as digests.
"""

from collections.abc import Collection, Iterable, Sequence

import sqlalchemy as sa

from deskhand.store.database import Connection, Row, in_batches, upsert
from deskhand.store.tables.documents import cells, documents


def find(connection: Connection, document_ids: Iterable[str], questions: Collection[str]) -> list[Row]:
    """Return the cells that answer these questions, of whichever version each document has now."""
    query = sa.select(cells).join(documents).where(cells.c.version == documents.c.digest)
    query = query.where(cells.c.question.in_(questions))
    batches = in_batches(document_ids)
    return [row for some in batches for row in connection.execute(query.where(cells.c.document_id.in_(some)))]


def save(connection: Connection, document_id: str, version: str, rows: Sequence[dict[str, str]]) -> None:
    """Store a document's cells, unless it has been changed or deleted since it was read."""
    current = sa.select(documents.c.digest).where(documents.c.id == document_id).with_for_update(read=True)
    if connection.scalar(current) == version:
        upsert(connection, cells, [{"document_id": document_id, "version": version, **row} for row in rows])


def delete(connection: Connection, document_id: str) -> None:
    connection.execute(cells.delete().where(cells.c.document_id == document_id))
