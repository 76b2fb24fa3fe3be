"""The notes and the schedules that people ask the team to keep."""

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"


def upgrade() -> None:
    op.create_table(
        "deskhand_memories",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("team", "realm", "user_id", "fact")),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Index("deskhand_memories_person", "team", "realm", "user_id"),
    )
    op.create_table(
        "deskhand_schedules",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("team", "realm", "user_id", "thread_id", "question")),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("label", "cron", "timezone", "owner", "credential")),
        *(sa.Column(name, sa.Text) for name in ("platform", "room", "message", "last_run_id", "stopped_because")),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("seen_at", "created_at")),
        *(sa.Column(name, sa.Double) for name in ("next_at", "last_at", "stopped_at")),
        sa.Index("deskhand_schedules_person", "team", "realm", "user_id"),
        sa.Index("deskhand_schedules_due", "team", "next_at"),
    )
