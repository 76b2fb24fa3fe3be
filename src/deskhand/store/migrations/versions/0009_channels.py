"""Handovers, the replies that chat platforms are owed, and what the widget's visitors have used."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("deskhand_runs", sa.Column("handover", sa.Text))
    op.create_table(
        "deskhand_handovers",
        sa.Column("id", sa.Text, sa.ForeignKey("deskhand_runs.id", ondelete="CASCADE"), primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("team", "realm", "user_id", "thread_id", "body")),
        sa.Column("requested_at", sa.Double, nullable=False),
        sa.Column("announce_at", sa.Double),
        sa.Index("deskhand_handovers_thread", "team", "realm", "user_id", "thread_id"),
    )
    op.create_table(
        "deskhand_presence",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("team", "realm", "user_id")),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_table(
        "deskhand_deliveries",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("team", "platform", "room", "message")),
        sa.Column("run_id", sa.Text, sa.ForeignKey("deskhand_runs.id", ondelete="CASCADE")),
        sa.Column("posted", sa.JSON, nullable=False),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("created_at", "held_until")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("changes", "failures")),
        sa.Column("worker", sa.Text),
        sa.Index("deskhand_deliveries_run", "run_id"),
        sa.Index("deskhand_deliveries_due", "changes"),
        sa.Index("deskhand_deliveries_held", "held_until"),
    )
    amounts = "runs", "attachments", "megabytes", "tokens", "dollars"
    op.create_table(
        "deskhand_allowances",
        *(sa.Column(name, sa.Text, primary_key=True) for name in ("team", "day", "who")),
        *(sa.Column(name, sa.Double, nullable=False) for name in amounts),
    )
    op.create_table(
        "deskhand_secrets", sa.Column("name", sa.Text, primary_key=True), sa.Column("value", sa.Text, nullable=False)
    )
