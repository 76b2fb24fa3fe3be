"""The tables of documents, their passages and the passages' vectors."""

import json

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

metadata = sa.MetaData()

UNOWNED, DISPUTED = "", "(several teams)"
"""In place of a team, for documents from the first release: no team's runs had used them, or more than one's."""


class Groups(sa.TypeDecorator[tuple[str, ...]]):
    """A set of names as one canonical string, which either database can compare."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: tuple[str, ...] | None, dialect: sa.Dialect) -> str:
        return json.dumps(sorted(set(value or ())))

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> tuple[str, ...]:
        return tuple(json.loads(value or "[]"))


def _of_document() -> sa.ForeignKey:
    return sa.ForeignKey("deskhand_documents.id", ondelete="CASCADE")


PassageId = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

documents = sa.Table(
    "deskhand_documents",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("team", sa.Text, nullable=False),
    sa.Column("collection", sa.Text, nullable=False),
    sa.Column("folder", sa.Text, nullable=False),  # The id of its source. Empty for an upload.
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("url", sa.Text),
    sa.Column("format", sa.Text, nullable=False),  # The suffix by which it was read. If empty, that of its name.
    sa.Column("groups", Groups, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("detail", sa.Text, nullable=False),
    sa.Column("stamp", sa.Text, nullable=False),  # Of the file last tried. The rest is of the version in the index.
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("size", sa.BigInteger, nullable=False),
    sa.Column("passages", sa.Integer, nullable=False),
    sa.Column("reader", sa.Integer, nullable=False),  # The READER_VERSION that made the passages.
    sa.Column("indexed_at", sa.Double),  # Null if that was before this column.
    sa.Column("folded_name", sa.Text),  # Its file's name, as knowledge/names.py folds it.
    sa.UniqueConstraint("team", "collection", "folder", "name", name="deskhand_documents_place"),
    sa.Index("deskhand_documents_folded_name", "folded_name"),
)

SEARCHED = ""
"""In place of an upload's ticket, for the version of a file that is in the index."""

originals = sa.Table(
    "deskhand_originals",
    metadata,
    sa.Column("document_id", sa.Text, _of_document(), primary_key=True),
    sa.Column("ticket", sa.Text, primary_key=True),
    sa.Column("part", sa.Integer, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)

# Accepted, and not yet read. The groups wait here too: they were meant for this content, not for the old one.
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
    sa.Column("position", sa.Integer, nullable=False),  # Reading order. The first release's are all 0, so ids decide.
    sa.Column("text", sa.Text, nullable=False),
    sqlite_autoincrement=True,  # A late vector must not land on another passage that took the id.
)

# Arrays, which pgvector can index through a cast: the tables then need no extension, and no fixed dimension.
vectors = sa.Table(
    "deskhand_vectors",
    metadata,
    sa.Column("passage_id", PassageId, sa.ForeignKey("deskhand_passages.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("model", sa.Text, nullable=False),
    sa.Column("dimensions", sa.Integer, nullable=False),
    sa.Column("vector", sa.LargeBinary().with_variant(postgresql.ARRAY(sa.REAL), "postgresql"), nullable=False),
)

# Each run of SEGMENT passage ids has a revision, by which every replica knows what to load again.
SEGMENT = 1024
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
    sa.Column("queued_at", sa.Double),
    sa.Column("started_at", sa.Double),
    sa.Column("seen_at", sa.Double),  # The last sign of life of a sync that has not finished.
    sa.Column("finished_at", sa.Double),
    sa.Column("report", sa.Text),  # A knowledge.sync.SyncReport, of the last sync that finished.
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
"""An attachment is a document in a collection of its own: this, and then its id. No specialist can have such a name."""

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
