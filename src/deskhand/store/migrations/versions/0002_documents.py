"""Documents."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0002"
down_revision = "0001"


def _of_document() -> sa.ForeignKey:
    return sa.ForeignKey("deskhand_documents.id", ondelete="CASCADE")


def upgrade() -> None:
    passage_id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "deskhand_documents",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("collection", sa.Text, nullable=False),
        sa.Column("folder", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("groups", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("detail", sa.Text, nullable=False),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("size", sa.BigInteger, nullable=False),
        sa.Column("passages", sa.Integer, nullable=False),
        sa.UniqueConstraint("collection", "folder", "name"),
    )
    op.create_table(
        "deskhand_originals",
        sa.Column("document_id", sa.Text, _of_document(), primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "deskhand_uploads",
        sa.Column("document_id", sa.Text, _of_document(), primary_key=True),
        sa.Column("ticket", sa.Text, nullable=False),
        sa.Column("groups", sa.Text, nullable=False),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "deskhand_passages",
        sa.Column("id", passage_id, primary_key=True),
        sa.Column("document_id", sa.Text, _of_document(), nullable=False, index=True),
        sa.Column("terms", sa.LargeBinary, nullable=False),
        sa.Column("heading", sa.Text, nullable=False),
        sa.Column("place", sa.Text, nullable=False),
        sa.Column("page", sa.Integer),
        sa.Column("text", sa.Text, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "deskhand_vectors",
        sa.Column(
            "passage_id", passage_id, sa.ForeignKey("deskhand_passages.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("model", sa.Text, nullable=False),
        sa.Column("dimensions", sa.Integer, nullable=False),
        sa.Column("vector", sa.LargeBinary().with_variant(postgresql.ARRAY(sa.REAL), "postgresql"), nullable=False),
    )
    op.create_table(
        "deskhand_segments",
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("revision", sa.Text, nullable=False),
    )
