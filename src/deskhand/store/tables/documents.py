"""The tables of documents and what belongs to them, of their sources, and of approved answers."""

import json

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

metadata = sa.MetaData()


class Groups(sa.TypeDecorator[tuple[str, ...]]):
    """A column that holds a set of group names as sorted JSON, so that both databases can compare two sets."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: tuple[str, ...] | None, dialect: sa.Dialect) -> str:
        return json.dumps(sorted(set(value or ())))

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> tuple[str, ...]:
        return tuple(json.loads(value or "[]"))


class PageNumbers(sa.TypeDecorator[tuple[int, ...]]):
    """A column that holds numbers with spaces between them."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: tuple[int, ...] | None, dialect: sa.Dialect) -> str:
        return " ".join(map(str, value or ()))

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> tuple[int, ...]:
        return tuple(map(int, value.split())) if value else ()


def _of_document() -> sa.ForeignKey:
    return sa.ForeignKey("deskhand_documents.id", ondelete="CASCADE")


PassageId = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

# `StoredDocument` in store/documents.py explains these columns.
documents = sa.Table(
    "deskhand_documents",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("team", sa.Text, nullable=False),
    sa.Column("collection", sa.Text, nullable=False),
    sa.Column("folder", sa.Text, nullable=False),  # The id of its source, or empty for an upload.
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("url", sa.Text),
    sa.Column("format", sa.Text, nullable=False),
    sa.Column("groups", Groups, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("detail", sa.Text, nullable=False),
    sa.Column("stamp", sa.Text, nullable=False),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("size", sa.BigInteger, nullable=False),
    sa.Column("passages", sa.Integer, nullable=False),
    sa.Column("reader", sa.Integer, nullable=False),
    sa.Column("indexed_at", sa.Double),  # Null if an early release read the document.
    sa.Column("folded_name", sa.Text),  # Its file's name, as core/file_names.py folds it.
    sa.Column("readers", sa.Text, nullable=False, server_default=""),  # See store/reader_lists.py.
    sa.Column("own_date", sa.Text, nullable=False, server_default=""),
    sa.Column("changed_on", sa.Text),
    sa.Column("language", sa.Text, nullable=False, server_default=""),
    sa.Column("excluded", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("superseded_by", sa.Text),  # No foreign key: a document stays superseded if that one is deleted.
    sa.Column("unread_pictures", PageNumbers, nullable=False, server_default=""),
    sa.Column("has_text", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.UniqueConstraint("team", "collection", "folder", "name", name="deskhand_documents_place"),
    sa.Index("deskhand_documents_folded_name", "folded_name"),
)

kept_marks = sa.Table(
    "deskhand_kept_marks",
    metadata,
    sa.Column("place", sa.Text, primary_key=True),  # A digest of the document's team, collection, folder and name.
    sa.Column("excluded", sa.Boolean, nullable=False),
    sa.Column("superseded_by", sa.Text),
)

reader_lists = sa.Table(
    "deskhand_reader_lists",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("entries", sa.Text, nullable=False),  # A JSON list.
)

originals = sa.Table(
    "deskhand_originals",
    metadata,
    sa.Column("document_id", sa.Text, _of_document(), primary_key=True),
    sa.Column("ticket", sa.Text, primary_key=True),
    sa.Column("part", sa.Integer, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)

# Uploads that wait to be read. Their groups wait here too, since they were meant for the new content only.
uploads = sa.Table(
    "deskhand_uploads",
    metadata,
    sa.Column("document_id", sa.Text, _of_document(), primary_key=True),
    sa.Column("ticket", sa.Text, nullable=False),
    sa.Column("groups", Groups, nullable=False),
)

passages = sa.Table(
    "deskhand_passages",
    metadata,
    sa.Column("id", PassageId, primary_key=True),
    sa.Column("document_id", sa.Text, _of_document(), nullable=False, index=True),
    sa.Column("terms", sa.LargeBinary, nullable=False),
    sa.Column("heading", sa.Text, nullable=False),
    sa.Column("place", sa.Text, nullable=False),
    sa.Column("page", sa.Integer),
    sa.Column("position", sa.Integer, nullable=False),  # Reading order. The first release left 0, so ids break ties.
    sa.Column("text", sa.Text, nullable=False),
    sqlite_autoincrement=True,  # Ids are never reused, or a late vector could be stored for the wrong passage.
)

# Vectors are plain arrays, which pgvector indexes through a cast. So the table needs no extension and no fixed size.
vectors = sa.Table(
    "deskhand_vectors",
    metadata,
    sa.Column("passage_id", PassageId, sa.ForeignKey("deskhand_passages.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("model", sa.Text, nullable=False),
    sa.Column("dimensions", sa.Integer, nullable=False),
    sa.Column("vector", sa.LargeBinary().with_variant(postgresql.ARRAY(sa.REAL), "postgresql"), nullable=False),
)

# What a model read from a document in answer to one question. `store/cells.py` explains these columns.
cells = sa.Table(
    "deskhand_cells",
    metadata,
    sa.Column("document_id", sa.Text, _of_document(), primary_key=True),
    sa.Column("question", sa.Text, primary_key=True),
    sa.Column("columns", sa.Text, primary_key=True),
    sa.Column("asker", sa.Text, nullable=False),
    sa.Column("version", sa.Text, nullable=False),
    sa.Column("body", sa.Text, nullable=False),
)

segments = sa.Table(
    "deskhand_segments",
    metadata,
    sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("revision", sa.Text, nullable=False),
)

answers = sa.Table(
    "deskhand_answers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("team", sa.Text, nullable=False, index=True),
    sa.Column("question", sa.Text, nullable=False),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("groups", Groups, nullable=False),
    sa.Column("public", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("author", sa.Text, nullable=False),
    sa.Column("approved_at", sa.Double, nullable=False),
)

sources = sa.Table(
    "deskhand_sources",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),  # A digest of its team, collection and id.
    sa.Column("team", sa.Text, nullable=False),
    sa.Column("settings", sa.Text, nullable=False),  # A digest of its entry in the team file.
    sa.Column("requested_at", sa.Double),
    sa.Column("started_at", sa.Double),
    sa.Column("finished_at", sa.Double),
    sa.Column("report", sa.Text),  # The `SyncReport` of the last sync that finished, as JSON.
    sa.Column("collection", sa.Text),  # This and `groups` are null until a team file that has the source is applied.
    sa.Column("groups", Groups),
    sa.Column("missing_since", sa.Double),  # When its listing lost most of its documents; 0 once an admin confirms it.
)

source_notes = sa.Table(
    "deskhand_source_notes",
    metadata,
    sa.Column("source", sa.Text, sa.ForeignKey("deskhand_sources.key", ondelete="CASCADE"), primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

ATTACHED = "attachment:"
"""An attachment is a document in its own collection, named by this prefix and its id. No specialist has such a name."""

attachments = sa.Table(
    "deskhand_attachments",
    metadata,
    sa.Column("id", sa.Text, _of_document(), primary_key=True),
    sa.Column("realm", sa.Text, nullable=False),
    sa.Column("user_id", sa.Text, nullable=False),
    sa.Column("thread_id", sa.Text),  # Null until a question uses it.
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Index("deskhand_attachments_thread", "realm", "user_id", "thread_id"),
)
