"""Runs, their events and approvals, workers, and API keys."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "deskhand_runs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("team", sa.Text, nullable=False),
        sa.Column("realm", sa.Text, nullable=False),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("thread_id", sa.Text, nullable=False),
        sa.Column("idempotency_key", sa.Text),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("include_steps", sa.Boolean, nullable=False),
        sa.Column("drafts", sa.Boolean, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("leg", sa.Integer, nullable=False),
        sa.Column("worker", sa.Text),
        sa.Column("takeovers", sa.Integer, nullable=False),
        sa.Column("last_event", sa.Integer, nullable=False),
        sa.Column("verdict", sa.Text),
        sa.Column("outcome", sa.Text),
        sa.Column("vote", sa.Text),
        sa.Column("comment", sa.Text),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.Column("charts", sa.JSON),
        sa.Column("state", sa.Text),
        sa.Index("deskhand_runs_thread", "realm", "user_id", "thread_id", "created_at"),
        sa.Index("deskhand_runs_idempotency", "realm", "user_id", "idempotency_key", unique=True),
        sa.Index("deskhand_runs_status", "status", "worker"),
        sa.Index("deskhand_runs_age", "created_at"),
    )
    op.create_table(
        "deskhand_events",
        sa.Column("run_id", sa.Text, sa.ForeignKey("deskhand_runs.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("body", sa.Text),
    )
    op.create_table(
        "deskhand_approvals",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("run_id", sa.Text, nullable=False),
        sa.Column("realm", sa.Text, nullable=False),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("deciders", sa.Text),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("requested_at", sa.Double, nullable=False),
        sa.Column("expires_at", sa.Double),
        sa.Column("announce_at", sa.Double),
        sa.Column("body", sa.Text, nullable=False),
        sa.Index("deskhand_approvals_run", "run_id"),
        sa.Index("deskhand_approvals_status", "status", "expires_at"),
        sa.Index("deskhand_approvals_announce", "announce_at"),
    )
    op.create_table(
        "deskhand_workers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("serving", sa.Boolean, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_table(
        "deskhand_keys",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("realm", sa.Text, nullable=False),
        sa.Column("groups", sa.JSON, nullable=False),
        sa.Column("rate_limit", sa.Integer),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("revoked_at", sa.Double),
    )
    op.create_table(
        "deskhand_rates",
        sa.Column("caller", sa.Text, primary_key=True),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("runs", sa.Integer, nullable=False),
    )
