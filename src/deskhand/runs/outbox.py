"""Mark a run's posts on a chat platform as out of date, in the transaction that changes the run."""

from typing import Any

import sqlalchemy as sa

from deskhand.core.events import Run
from deskhand.runs.admission import thread_of
from deskhand.store.tables.channels import deliveries
from deskhand.store.tables.runs import runs

UNPOSTED = {"posted": [], "changes": 1, "failures": 0, "held_until": 0, "worker": None}


def changed(connection: sa.Connection, run: Run) -> None:
    if run.channel:
        theirs = deliveries.update().where(deliveries.c.run_id == run.run_id)
        connection.execute(theirs.values(changes=deliveries.c.changes + 1))


def add(connection: sa.Connection, row: Any) -> None:
    """For a run that no message of the platform began. It is posted where its thread's latest was."""
    latest = sa.select(deliveries).join(runs).where(thread_of(row)).order_by(runs.c.created_at.desc()).limit(1)
    if found := connection.execute(latest).mappings().first():
        ours = {"id": row.id, "run_id": row.id, "created_at": row.created_at}
        connection.execute(deliveries.insert(), {**found, **UNPOSTED, **ours})
