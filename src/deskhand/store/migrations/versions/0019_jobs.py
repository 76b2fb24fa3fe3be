"""DBOS decides which server syncs a source, or posts to a room or the webhook, so the columns for that go."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.drop_column("deskhand_sources", "queued_at")
    op.drop_column("deskhand_sources", "seen_at")

    op.drop_index("deskhand_deliveries_held")
    op.drop_column("deskhand_deliveries", "held_until")
    op.drop_column("deskhand_deliveries", "worker")

    op.drop_index("deskhand_approvals_announce")
    for table in "deskhand_approvals", "deskhand_handovers":
        op.add_column(table, sa.Column("announced", sa.Boolean, nullable=False, server_default=sa.true()))
        op.execute(f"UPDATE {table} SET announced = false WHERE announce_at IS NOT NULL")
        op.drop_column(table, "announce_at")
    op.create_index("deskhand_approvals_announced", "deskhand_approvals", ["announced"])
