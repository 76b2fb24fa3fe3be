"""The repository of handovers, and of the presence of the staff who take them. A handover's body is JSON."""

from collections.abc import Sequence

import sqlalchemy as sa

from deskhand.store.database import Connection, now_in, time_now, upsert
from deskhand.store.tables.channels import handovers, presence
from deskhand.store.threads import Person, ThreadKey, in_thread

_BODIES: sa.Select[str] = sa.select(handovers.c.body)


def add(connection: Connection, id: str, thread: ThreadKey, requested_at: float, body: str) -> None:
    values = {"id": id, "requested_at": requested_at, "announced": False, "body": body}
    connection.execute(handovers.insert(), values | thread._asdict())


def save_taken(connection: Connection, id: str, body: str) -> None:
    """Store a handover that a member has taken. The webhook need not be told of it any more."""
    connection.execute(handovers.update().where(handovers.c.id == id), {"body": body, "announced": True})


def delete(connection: Connection, id: str) -> None:
    connection.execute(handovers.delete().where(handovers.c.id == id))


def find(connection: Connection, team: str, id: str) -> str | None:
    return connection.scalar(_BODIES.where(handovers.c.team == team, handovers.c.id == id))


def of_thread(connection: Connection, thread: ThreadKey) -> str | None:
    return connection.scalar(_BODIES.where(in_thread(thread, handovers)))


def of_team(connection: Connection, team: str, limit: int) -> Sequence[str]:
    """Return the team's handovers, longest waiting first."""
    query = _BODIES.where(handovers.c.team == team).order_by(handovers.c.requested_at)
    return connection.scalars(query.limit(limit)).all()


def mark_present(connection: Connection, team: str, member: Person) -> None:
    row = {"team": team, "realm": member[0], "user_id": member[1], "seen_at": time_now(connection)}
    upsert(connection, presence, [row])


def is_present(connection: Connection, team: str, seconds: float, member: Person | None = None) -> bool:
    """Return whether this member has been present in the last `seconds`. If `member` is None, anybody counts."""
    lately = presence.c.team == team, presence.c.seen_at > now_in(connection) - seconds
    who = (presence.c.realm == member[0], presence.c.user_id == member[1]) if member else ()
    return bool(connection.scalar(sa.select(sa.exists().where(*lately, *who))))
