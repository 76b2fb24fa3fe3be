"""When a run was last resumed, and a digest of its request. What deleted threads have left behind is erased."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

GAPS_REALM = "(gaps)"
runs = sa.table("deskhand_runs", *map(sa.column, ("id", "team", "realm", "thread_id", "question", "created_at", "gap")))
events = sa.table("deskhand_events", sa.column("run_id"))
approvals = sa.table("deskhand_approvals", *map(sa.column, ("id", "run_id", "status", "announce_at", "body")))


def upgrade() -> None:
    op.add_column("deskhand_runs", sa.Column("resumed_at", sa.Double))
    op.add_column("deskhand_runs", sa.Column("request_digest", sa.Text))
    _link_retries(op.get_bind())
    _erase_approvals(op.get_bind())


def _link_retries(connection: sa.Connection) -> None:
    """A run that asked a gap again gets the id of the run that it repeats as its thread, or goes if that has gone."""
    for retry in connection.execute(sa.select(runs).where(runs.c.realm == GAPS_REALM)).all():
        same = runs.c.team == retry.team, runs.c.realm != GAPS_REALM, runs.c.question == retry.question
        query = sa.select(runs.c.id).where(*same, runs.c.created_at <= retry.created_at)
        likeliest = query.order_by(sa.case((runs.c.gap == retry.id, 0), else_=1), runs.c.created_at).limit(1)
        if first := connection.scalar(likeliest):
            connection.execute(runs.update().where(runs.c.id == retry.id).values(thread_id=first))
        else:  # SQLite's foreign keys are off during a migration.
            connection.execute(events.delete().where(events.c.run_id == retry.id))
            connection.execute(runs.delete().where(runs.c.id == retry.id))


def _erase_approvals(connection: sa.Connection) -> None:
    orphaned = ~sa.exists().where(runs.c.id == approvals.c.run_id)
    for row in connection.execute(sa.select(approvals).where(orphaned)).all():
        status = "cancelled" if row.status == "open" else row.status
        try:
            body = json.dumps(json.loads(row.body) | {"arguments": {}, "note": None, "status": status})
        except (ValueError, TypeError):
            body = ""
        erased = {"body": body, "status": status, "announce_at": None}
        connection.execute(approvals.update().where(approvals.c.id == row.id).values(erased))
