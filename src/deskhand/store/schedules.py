"""The repository of schedules. A schedule is a question that is asked again for a person at set times."""

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from deskhand.store.database import Connection, Row, lock_name, now_in
from deskhand.store.tables.people import schedules
from deskhand.store.threads import Person, ThreadKey, in_thread

_IS_LIVE = schedules.c.next_at.is_not(None)


# One person's schedules.


def lock_person(connection: Connection, team: str, person: Person) -> None:
    """Make other transactions that lock this person's schedules wait until this one ends."""
    lock_name(connection, repr(["schedules", team, *person]))


def of_person(connection: Connection, team: str, person: Person) -> Sequence[Row]:
    """Return the person's schedules, oldest first."""
    return connection.execute(schedules.select().where(_theirs(team, person)).order_by(schedules.c.created_at)).all()


def add(connection: Connection, thread: ThreadKey, **values: Any) -> Row:
    return connection.execute(schedules.insert().values(**thread._asdict(), **values).returning(schedules)).one()


def delete(connection: Connection, team: str, person: Person, id: str) -> bool:
    return bool(connection.execute(schedules.delete().where(_theirs(team, person), schedules.c.id == id)).rowcount)


def delete_of_thread(connection: Connection, thread: ThreadKey) -> int:
    return connection.execute(schedules.delete().where(in_thread(thread, schedules))).rowcount


def mark_seen(connection: Connection, team: str, person: Person, credential: str, owner: str) -> None:
    """Store the person's present rights in those of their schedules that were made with this kind of credential."""
    made_so = schedules.update().where(_theirs(team, person), schedules.c.credential == credential, _IS_LIVE)
    connection.execute(made_so.values(owner=owner, seen_at=now_in(connection)))


# A team's schedules.


def owners(connection: Connection, team: str, credentials: Collection[str]) -> set[Person]:
    """Return the people who have a live schedule that was made with one of these kinds of credential."""
    query = sa.select(*schedules.c["realm", "user_id"]).distinct()
    found = query.where(schedules.c.team == team, _IS_LIVE, schedules.c.credential.in_(credentials))
    return {(realm, user_id) for realm, user_id in connection.execute(found)}


def due_ids(connection: Connection, team: str) -> Sequence[str]:
    """Return the schedules whose time has come, longest overdue first."""
    query = sa.select(schedules.c.id).where(_is_due(connection, team))
    return connection.scalars(query.order_by(schedules.c.next_at)).all()


def find_due(connection: Connection, team: str, id: str) -> Row | None:
    """Return the schedule if its time has come, with the database's time as `now`."""
    query = sa.select(schedules, now_in(connection).label("now"))
    return connection.execute(query.where(_is_due(connection, team), schedules.c.id == id)).first()


def move_on(connection: Connection, due: Row, **values: Any) -> bool:
    """Set these columns of a schedule that was due. Return False if it has been moved on or deleted since."""
    unchanged = schedules.update().where(schedules.c.id == due.id, schedules.c.next_at == due.next_at)
    return bool(connection.execute(unchanged.values(values)).rowcount)


def delete_stopped(connection: Connection, team: str, seconds: float) -> None:
    """Delete the schedules that stopped more than `seconds` ago."""
    old = schedules.c.stopped_at < now_in(connection) - seconds
    connection.execute(schedules.delete().where(schedules.c.team == team, old))


def _theirs(team: str, person: Person) -> sa.ColumnElement[bool]:
    return sa.and_(schedules.c.team == team, schedules.c.realm == person[0], schedules.c.user_id == person[1])


def _is_due(connection: Connection, team: str) -> sa.ColumnElement[bool]:
    return sa.and_(schedules.c.team == team, schedules.c.next_at <= now_in(connection))
