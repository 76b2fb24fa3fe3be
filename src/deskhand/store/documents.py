"""The repository of documents."""

from collections.abc import Collection

import sqlalchemy as sa

from deskhand.store.tables.documents import answers, documents


def groups_by_id(connection: sa.Connection, ids: Collection[str]) -> dict[str, tuple[str, ...]]:
    """Return the groups that may read each of these documents. A deleted document is left out."""
    query = sa.select(documents.c.id, documents.c.groups).where(documents.c.id.in_(ids))
    return {row.id: row.groups for row in connection.execute(query)}


def digests(connection: sa.Connection, ids: Collection[str]) -> set[str]:
    return set(connection.scalars(sa.select(documents.c.digest).where(documents.c.id.in_(ids))))


def groups_in_use(connection: sa.Connection, team: str) -> set[str]:
    """Return the groups that the team's documents and approved answers are restricted to."""
    queries = (sa.select(table.c.groups).where(table.c.team == team).distinct() for table in (documents, answers))
    return {group for query in queries for groups in connection.scalars(query) for group in groups}


def teams(connection: sa.Connection) -> set[str]:
    return set(connection.scalars(sa.select(documents.c.team).distinct()))
