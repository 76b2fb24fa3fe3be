"""The repository of answers that an admin has approved."""

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from deskhand.store.database import Connection, Row, in_batches, lock_name, now_in
from deskhand.store.tables.documents import answers

_VERSION = sa.select(sa.func.count(), sa.func.max(answers.c.approved_at)).where(answers.c.team == sa.bindparam("team"))


def lock(connection: Connection) -> None:
    lock_name(connection, "answers")


def of_team(connection: Connection, team: str) -> Sequence[Row]:
    """Return the team's answers, newest first."""
    query = answers.select().where(answers.c.team == team).order_by(answers.c.approved_at.desc())
    return connection.execute(query).all()


def among(connection: Connection, team: str, ids: Collection[str]) -> list[Row]:
    """Return those of the team's answers that have these ids."""
    theirs = answers.select().where(answers.c.team == team)
    return [row for some in in_batches(ids) for row in connection.execute(theirs.where(answers.c.id.in_(some)))]


def version(connection: Connection, team: str) -> tuple[int, float | None]:
    """Return the number of the team's answers and the time of the latest. Any change moves one of the two."""
    count, latest = connection.execute(_VERSION, {"team": team}).one()
    return count, latest


def add(connection: Connection, team: str, **values: Any) -> Row:
    """Insert an answer with these columns, and return its row."""
    insert = answers.insert().values(team=team, approved_at=now_in(connection), **values)
    return connection.execute(insert.returning(answers)).one()


def delete(connection: Connection, team: str, ids: Collection[str]) -> int:
    """Delete these of the team's answers, and return how many there were."""
    return connection.execute(answers.delete().where(answers.c.team == team, answers.c.id.in_(ids))).rowcount
