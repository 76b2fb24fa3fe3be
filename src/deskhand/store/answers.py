"""The repository of answers that an admin has approved."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from deskhand.store.database import Connection, lock_name, now_in
from deskhand.store.tables.documents import answers


class StoredAnswer(NamedTuple):
    id: str
    question: str
    answer: str
    groups: tuple[str, ...]
    public: bool
    author: str
    approved_at: float


_COLUMNS = answers.c[StoredAnswer._fields]
_VERSION = sa.select(sa.func.count(), sa.func.max(answers.c.approved_at)).where(answers.c.team == sa.bindparam("team"))


def lock(connection: Connection) -> None:
    lock_name(connection, "answers")


def of_team(connection: Connection, team: str) -> list[StoredAnswer]:
    """Return the team's answers, newest first."""
    query = sa.select(*_COLUMNS).where(answers.c.team == team).order_by(answers.c.approved_at.desc())
    return list(map(StoredAnswer._make, connection.execute(query)))


def version(connection: Connection, team: str) -> tuple[int, float | None]:
    """Return the number of the team's answers and the time of the latest. Any change moves one of the two."""
    count, latest = connection.execute(_VERSION, {"team": team}).one()
    return count, latest


def add(
    connection: Connection,
    team: str,
    *,
    id: str,
    question: str,
    answer: str,
    groups: Collection[str],
    public: bool,
    author: str,
) -> StoredAnswer:
    insert = answers.insert().values(team=team, id=id, question=question, answer=answer, groups=groups, public=public)
    insert = insert.values(author=author, approved_at=now_in(connection))
    return StoredAnswer._make(connection.execute(insert.returning(*_COLUMNS)).one())


def delete(connection: Connection, team: str, ids: Collection[str]) -> int:
    """Delete these of the team's answers, and return how many there were."""
    return connection.execute(answers.delete().where(answers.c.team == team, answers.c.id.in_(ids))).rowcount


def rename_team(connection: Connection, old: str, new: str) -> int:
    """Move a team's answers to its new name, and return how many there were."""
    return connection.execute(answers.update().where(answers.c.team == old), {"team": new}).rowcount
