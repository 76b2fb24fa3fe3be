"""The repository of attachments: who attached each, and to which thread. An attachment has its document's id."""

from collections.abc import Collection

import sqlalchemy as sa

from deskhand.core.user import User
from deskhand.store.database import Connection, now_in
from deskhand.store.documents import StoredDocument, from_rows
from deskhand.store.tables.channels import handovers
from deskhand.store.tables.documents import ATTACHED as ATTACHED
from deskhand.store.tables.documents import attachments, documents
from deskhand.store.tables.runs import runs

_THREAD = "realm", "user_id", "thread_id"


def add(connection: Connection, id: str, user: User, thread_id: str | None) -> None:
    owner = {"realm": user.realm, "user_id": user.id, "thread_id": thread_id}
    connection.execute(attachments.insert().values(id=id, created_at=now_in(connection), **owner))


def give(connection: Connection, team: str, user: User, thread_id: str, ids: Collection[str]) -> int:
    """Give the thread those of these that are the person's and in no other thread. Return how many of them it has."""
    theirs = sa.select(attachments.c.id).where(_of_person(team, user), attachments.c.id.in_(ids)).correlate(None)
    free = sa.or_(attachments.c.thread_id.is_(None), attachments.c.thread_id == thread_id)
    giving = attachments.update().where(attachments.c.id.in_(theirs), free).values(thread_id=thread_id)
    return connection.execute(giving).rowcount


def of_thread(connection: Connection, team: str, user: User, thread_id: str | None) -> list[StoredDocument]:
    """Return the thread's attachments, oldest first. With no thread, return those that no question has used yet."""
    return _select(connection, _of_person(team, user), attachments.c.thread_id == thread_id)


def of_person(connection: Connection, team: str, user: User) -> list[StoredDocument]:
    """Return all the person's attachments, oldest first."""
    return _select(connection, _of_person(team, user))


def expired(connection: Connection, team: str, seconds: float) -> list[StoredDocument]:
    """Return the attachments older than `seconds` that were never used, or whose thread has no runs left."""
    same = (runs.c[name] == attachments.c[name] for name in _THREAD)
    asked = sa.exists().where(runs.c.team == team, *same).correlate(attachments)
    old = attachments.c.created_at < now_in(connection) - seconds
    return _select(connection, attachments.c.id == documents.c.id, documents.c.team == team, old, ~asked)


def sizes(connection: Connection, team: str, user: User) -> list[int]:
    """Return the size in bytes of each of the person's attachments."""
    return list(connection.scalars(sa.select(documents.c.size).where(_of_person(team, user))))


def digests_by_thread(connection: Connection, team: str, user: User, prefix: str) -> dict[str, set[str]]:
    """Return the digests of the files in each of the person's threads whose id begins with `prefix`."""
    which = _of_person(team, user), attachments.c.thread_id.startswith(prefix, autoescape=True)
    found: dict[str, set[str]] = {}
    for thread_id, digest in connection.execute(sa.select(attachments.c.thread_id, documents.c.digest).where(*which)):
        found.setdefault(thread_id, set()).add(digest)
    return found


def is_owned(connection: Connection, team: str, user: User, id: str) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where(_of_person(team, user), attachments.c.id == id))))


def is_in_handover(connection: Connection, team: str, id: str) -> bool:
    """Return whether the attachment belongs to a thread that is now handed over to a person."""
    same = (handovers.c[name] == attachments.c[name] for name in _THREAD)
    return bool(
        connection.scalar(sa.select(sa.exists().where(attachments.c.id == id, handovers.c.team == team, *same)))
    )


def _of_person(team: str, user: User) -> sa.ColumnElement[bool]:
    """Return the condition that joins `attachments` to `documents`, and selects one person's in one team."""
    theirs = attachments.c.realm == user.realm, attachments.c.user_id == user.id
    return sa.and_(attachments.c.id == documents.c.id, documents.c.team == team, *theirs)


def _select(connection: Connection, *conditions: sa.ColumnElement[bool]) -> list[StoredDocument]:
    query = sa.select(documents).where(*conditions).order_by(attachments.c.created_at)
    return from_rows(connection, connection.execute(query).mappings().all())
