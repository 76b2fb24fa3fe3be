"""One query that tells a server whether any run needs its attention. It is asked often, and mostly finds nothing."""

from functools import lru_cache
from typing import NamedTuple

import sqlalchemy as sa

from deskhand.store.approvals import is_overdue
from deskhand.store.database import Connection, now_in
from deskhand.store.runs import is_held_by, is_orphan
from deskhand.store.tables.runs import BEHIND, runs, worker_is_alive, workers


class Attention(NamedTuple):
    any_running: bool
    dead_worker: bool
    """Whether a process has died, or a running run has no live worker."""
    run_in_line: bool
    """Whether a run waits for its turn in its thread."""
    old_own_run: bool
    """Whether this worker has a running run that was asked more than `stray_seconds` ago."""
    queued_run: bool
    overdue_approval: bool


def look(connection: Connection, team: str, worker: str, takeover_seconds: float, stray_seconds: float) -> Attention:
    query = _query(now_in(connection), team, worker, takeover_seconds, stray_seconds)
    return Attention(*connection.execute(query).one())


@lru_cache(maxsize=1)
def _query(
    now: sa.ColumnElement[float], team: str, worker: str, takeover_seconds: float, stray_seconds: float
) -> sa.Executable:
    running, exists = runs.c.status == "running", sa.exists().where
    dead = sa.select(workers.c.id).where(~worker_is_alive(now, takeover_seconds)).exists()
    return sa.select(
        exists(running),
        sa.select(runs.c.id).where(is_orphan(now, takeover_seconds)).exists() | dead,
        exists(running, runs.c.worker == BEHIND),
        exists(is_held_by(now, worker, stray_seconds)),
        exists(running, runs.c.team == team, runs.c.worker.is_(None)),
        exists(is_overdue(now, team)),
    )
