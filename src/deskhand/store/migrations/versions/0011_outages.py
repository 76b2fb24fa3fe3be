"""Each source's collection, groups and outage, and each document's file name as it is compared with others."""

import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("deskhand_sources", sa.Column("collection", sa.Text))
    op.add_column("deskhand_sources", sa.Column("groups", sa.Text))
    op.add_column("deskhand_sources", sa.Column("missing_since", sa.Double))
    op.add_column("deskhand_documents", sa.Column("folded_name", sa.Text))
    connection = op.get_bind()
    named = connection.execute(sa.text("SELECT id, name FROM deskhand_documents"))
    if rows := [{"id": id, "folded": _folded_file_name(name)} for id, name in named]:
        connection.execute(sa.text("UPDATE deskhand_documents SET folded_name = :folded WHERE id = :id"), rows)
    op.create_index("deskhand_documents_folded_name", "deskhand_documents", ["folded_name"])


def _folded_file_name(name: str) -> str:
    visible = "".join(character for character in name if unicodedata.category(character) != "Cf")
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return " ".join(plain.replace("\\", "/").rpartition("/")[2].split()).rstrip(". ")[:200]
