"""The repository of memories: the notes that each person has asked a team to keep."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from deskhand.store.database import Connection, Row, lock_name, now_in
from deskhand.store.tables.people import memories
from deskhand.store.threads import Person

_THEIRS = sa.and_(*(memories.c[name] == sa.bindparam(name) for name in ("team", "realm", "user_id")))
_OF_PERSON = sa.select(*memories.c["id", "fact"]).where(_THEIRS).order_by(memories.c.created_at)


def lock(connection: Connection, team: str, person: Person) -> None:
    """Make other transactions that lock this person's notes wait until this one ends."""
    lock_name(connection, repr(["memories", team, *person]))


def of_person(connection: Connection, team: str, person: Person) -> Sequence[Row]:
    """Return the `id` and `fact` of each of the person's notes, oldest first."""
    return connection.execute(_OF_PERSON, _columns(team, person)).all()


def add(connection: Connection, team: str, person: Person, id: str, fact: str) -> None:
    note = {"id": id, "fact": fact, "created_at": now_in(connection)}
    connection.execute(memories.insert().values(**note, **_columns(team, person)))


def delete(connection: Connection, team: str, person: Person, ids: Collection[str]) -> int:
    """Delete those of these notes that are the person's, and return how many there were."""
    return connection.execute(memories.delete().where(_THEIRS, memories.c.id.in_(ids)), _columns(team, person)).rowcount


def _columns(team: str, person: Person) -> dict[str, str]:
    return {"team": team, "realm": person[0], "user_id": person[1]}
