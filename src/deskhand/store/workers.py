"""The repository of workers: the processes that work on runs, each with the time of its last heartbeat."""

import sqlalchemy as sa

from deskhand.store.database import Connection, now_in
from deskhand.store.tables.runs import worker_is_alive, workers


def is_running(connection: Connection, team: str, takeover_seconds: float) -> bool:
    """Return whether any process of this team is alive."""
    alive = worker_is_alive(now_in(connection), takeover_seconds)
    return bool(connection.scalar(sa.select(sa.exists().where(workers.c.team == team, alive))))
