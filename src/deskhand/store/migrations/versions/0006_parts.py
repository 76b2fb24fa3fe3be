"""A file is stored in parts, and an upload that waits is stored beside the version that it will replace."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    key = "deskhand_originals_pkey"
    with op.batch_alter_table("deskhand_originals", naming_convention={"pk": key}) as table:
        table.add_column(sa.Column("ticket", sa.Text, nullable=False, server_default=""))
        table.add_column(sa.Column("part", sa.Integer, nullable=False, server_default="0"))
        table.drop_constraint(key, type_="primary")
        table.create_primary_key(key, ["document_id", "ticket", "part"])
    op.execute(
        "INSERT INTO deskhand_originals (document_id, ticket, content) "
        "SELECT document_id, ticket, content FROM deskhand_uploads"
    )
    with op.batch_alter_table("deskhand_uploads") as table:
        table.drop_column("content")
