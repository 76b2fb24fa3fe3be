"""The repository of deliveries. A delivery is a message from a chat platform, with what has been posted in reply."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from deskhand.store.database import Connection, Row, insert_if_new, now_in
from deskhand.store.tables.channels import deliveries
from deskhand.store.tables.runs import runs
from deskhand.store.threads import ThreadKey, in_thread

_UNPOSTED = {"posted": [], "changes": 1, "failures": 0}


def add(
    connection: Connection, id: str, team: str, platform: str, room: str, message: str, run_id: str | None = None
) -> None:
    """Insert a delivery, unless the platform has sent this message before."""
    values = {"id": id, "team": team, "platform": platform, "room": room, "message": message, **_UNPOSTED}
    insert = insert_if_new(connection.dialect.name, deliveries)
    connection.execute(insert.values(**values, run_id=run_id, created_at=now_in(connection)))


def add_for_run(connection: Connection, run: Any) -> None:
    """Insert a delivery for a run that no message began, such as a reply from the staff, in its thread's last room."""
    latest = sa.select(deliveries).join(runs).where(in_thread(ThreadKey.of(run))).order_by(runs.c.created_at.desc())
    if found := connection.execute(latest.limit(1)).mappings().first():
        ours = {"id": run.id, "run_id": run.id, "created_at": run.created_at}
        connection.execute(deliveries.insert(), {**found, **_UNPOSTED, **ours})


def place_of(connection: Connection, run_id: str) -> dict[str, str]:
    """Return the `platform`, `room` and `message` that a run answers, or nothing if it came from no chat platform."""
    query = sa.select(*deliveries.c["platform", "room", "message"]).where(deliveries.c.run_id == run_id)
    return dict(connection.execute(query).mappings().first() or {})


def mark_changed(connection: Connection, run_id: str) -> None:
    """Mark a run's posts as out of date. Call this in the transaction that changes the run."""
    theirs = deliveries.update().where(deliveries.c.run_id == run_id)
    connection.execute(theirs.values(changes=deliveries.c.changes + 1))


def update(connection: Connection, id: str, *, changes_posted: int = 0, **values: Any) -> None:
    """Set these columns, and take `changes_posted` off the count of changes, which may have grown meanwhile."""
    values["changes"] = deliveries.c.changes - changes_posted
    connection.execute(deliveries.update().where(deliveries.c.id == id).values(values))


def rooms_out_of_date(connection: Connection, team: str, platform: str) -> Sequence[str]:
    """Return the rooms that are owed a post, longest waiting first."""
    query = sa.select(deliveries.c.room).where(_is_out_of_date(team, platform)).group_by(deliveries.c.room)
    return connection.scalars(query.order_by(sa.func.min(deliveries.c.created_at))).all()


def oldest_out_of_date(connection: Connection, team: str, platform: str, room: str) -> Row | None:
    query = deliveries.select().where(_is_out_of_date(team, platform), deliveries.c.room == room)
    return connection.execute(query.order_by(deliveries.c.created_at).limit(1)).first()


def delete_refused(connection: Connection, seconds: float) -> None:
    """Delete the deliveries older than `seconds` that never got a run. The others go with their runs."""
    old = deliveries.c.created_at < now_in(connection) - seconds
    connection.execute(deliveries.delete().where(deliveries.c.run_id.is_(None), old))


def _is_out_of_date(team: str, platform: str) -> sa.ColumnElement[bool]:
    return sa.and_(deliveries.c.team == team, deliveries.c.platform == platform, deliveries.c.changes > 0)
