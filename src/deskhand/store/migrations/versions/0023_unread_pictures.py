"""Which pages of each document have unread pictures, and whether it has any text. A reread fills in the pages."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("deskhand_documents", sa.Column("unread_pictures", sa.Text, nullable=False, server_default=""))
    op.add_column("deskhand_documents", sa.Column("has_text", sa.Boolean, nullable=False, server_default=sa.true()))
