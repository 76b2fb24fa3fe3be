"""The repository of workers: the processes that work on runs, each with the time of its last heartbeat."""

from collections.abc import Collection, Sequence
from functools import cache

import sqlalchemy as sa

from deskhand.store.database import Connection, Row, insert_in, now_in
from deskhand.store.tables.runs import worker_is_alive, workers


def beat(connection: Connection, id: str, team: str, *, serving: bool, seconds_ago: float = 0) -> None:
    """Record that a process was alive `seconds_ago`."""
    values = {"id": id, "team": team, "serving": serving, "ago": seconds_ago}
    connection.execute(_beat(connection.dialect.name, now_in(connection)), values)


def is_running(connection: Connection, team: str, takeover_seconds: float) -> bool:
    """Return whether any process of this team is alive."""
    alive = worker_is_alive(now_in(connection), takeover_seconds)
    return bool(connection.scalar(sa.select(sa.exists().where(workers.c.team == team, alive))))


def ids(connection: Connection) -> set[str]:
    return set(connection.scalars(sa.select(workers.c.id)))


def dead(connection: Connection, takeover_seconds: float) -> Sequence[Row]:
    return connection.execute(workers.select().where(~worker_is_alive(now_in(connection), takeover_seconds))).all()


def forget(connection: Connection, ids: Collection[str], takeover_seconds: float) -> None:
    """Delete those of these workers that are still silent. One that was only frozen writes its row again."""
    silent = ~worker_is_alive(now_in(connection), takeover_seconds)
    connection.execute(workers.delete().where(workers.c.id.in_(ids), silent))


@cache
def _beat(dialect: str, now: sa.ColumnElement[float]) -> sa.Executable:
    row = insert_in(dialect, workers).values(seen_at=now - sa.bindparam("ago", type_=sa.Double))
    return row.on_conflict_do_update(index_elements=["id"], set_={"seen_at": row.excluded.seen_at})
