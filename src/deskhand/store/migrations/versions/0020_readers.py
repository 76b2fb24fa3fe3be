"""Each document's readers. A list of readers is stored once, however many documents have it."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("deskhand_documents", sa.Column("readers", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "deskhand_reader_lists",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("entries", sa.Text, nullable=False),
    )
