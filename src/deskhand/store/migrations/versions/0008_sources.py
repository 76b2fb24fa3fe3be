"""The state of each source of documents, what a source remembers between syncs, and attachments."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "deskhand_sources",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("team", sa.Text, nullable=False),
        sa.Column("settings", sa.Text, nullable=False),
        *(sa.Column(f"{name}_at", sa.Double) for name in ("requested", "queued", "started", "seen", "finished")),
        sa.Column("report", sa.Text),
    )
    op.create_table(
        "deskhand_source_notes",
        sa.Column("source", sa.Text, sa.ForeignKey("deskhand_sources.key", ondelete="CASCADE"), primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "deskhand_attachments",
        sa.Column("id", sa.Text, sa.ForeignKey("deskhand_documents.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("realm", sa.Text, nullable=False),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("thread_id", sa.Text),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Index("deskhand_attachments_thread", "realm", "user_id", "thread_id"),
    )
