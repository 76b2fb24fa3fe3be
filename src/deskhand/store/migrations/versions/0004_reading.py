"""Passages have an order within their document, and a document records which version of the readers read it."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("deskhand_passages", sa.Column("position", sa.Integer, nullable=False, server_default="0"))
    op.add_column("deskhand_documents", sa.Column("reader", sa.Integer, nullable=False, server_default="0"))
