"""Each document's dates and language, and an admin's marks on it. The first two come when it is read or synced next."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    for column in (
        sa.Column("own_date", sa.Text, nullable=False, server_default=""),
        sa.Column("changed_on", sa.Text),
        sa.Column("language", sa.Text, nullable=False, server_default=""),
        sa.Column("excluded", sa.Boolean, nullable=False, server_default=sa.false()),
        sa.Column("superseded_by", sa.Text),
    ):
        op.add_column("deskhand_documents", column)
    op.create_table(
        "deskhand_kept_marks",
        sa.Column("place", sa.Text, primary_key=True),
        sa.Column("excluded", sa.Boolean, nullable=False),
        sa.Column("superseded_by", sa.Text),
    )
