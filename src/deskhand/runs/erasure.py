"""Erase runs, with every copy of their text. Events, deliveries and handovers go with their run, by a foreign key."""

from collections.abc import Sequence

import sqlalchemy as sa

from deskhand.agents.state import GAPS_REALM
from deskhand.core.events import Approval
from deskhand.runs import stored, transitions
from deskhand.store.tables.runs import approvals, runs

BATCH = 500


def cancel_unfinished(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    unfinished = runs.select().where(which, runs.c.status.in_(transitions.UNFINISHED)).order_by(runs.c.id)
    for row in connection.execute(unfinished.with_for_update()).all():
        transitions.cancel(connection, row)


def erase(connection: sa.Connection, which: sa.ColumnElement[bool]) -> int:
    """Stop and delete these runs, and those that asked their questions again as gaps. Returns how many these were."""
    cancel_unfinished(connection, which)
    ids = connection.scalars(runs.delete().where(which).returning(runs.c.id)).all()
    for start in range(0, len(ids), BATCH):
        _erase_approvals(connection, some := ids[start : start + BATCH])
        erase(connection, sa.and_(runs.c.realm == GAPS_REALM, runs.c.thread_id.in_(some)))
    return len(ids)


def _erase_approvals(connection: sa.Connection, run_ids: Sequence[str]) -> None:
    """The record keeps who asked for which tool, who decided what and when, and what became of the call."""
    records = sa.select(approvals.c.id, approvals.c.body).where(approvals.c.run_id.in_(run_ids))
    for id, body in connection.execute(records).all():
        approval = stored.parsed(Approval, body)
        kept = approval.model_copy(update={"arguments": {}, "note": None}).model_dump_json() if approval else ""
        connection.execute(approvals.update().where(approvals.c.id == id), {"body": kept})
