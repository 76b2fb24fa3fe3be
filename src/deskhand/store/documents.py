"""The repository of documents: each one's name, place, audience and state. Passages and files are kept apart.

Every write to the documents, their passages, vectors or files is made inside `change`, or after `lock`.
"""

import uuid
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime
from typing import Any, Literal, NamedTuple, TypedDict, TypeVar, Unpack

import sqlalchemy as sa
from pydantic import BaseModel, Field, SkipValidation, computed_field

from deskhand.core.document_dates import DocumentDate, date_of
from deskhand.core.file_names import folded_file_name
from deskhand.core.labels import Audience, Readers
from deskhand.store import kept_marks, passages, reader_lists, segments
from deskhand.store.database import Connection, Database, in_batches, lock_name, upsert
from deskhand.store.kept_marks import MARKS
from deskhand.store.tables.documents import ATTACHED, answers, documents

UNOWNED, DISPUTED = "", "(several teams)"
"""The `team` of a document from the first release that no team's runs had used, and of one that several teams' had."""

T = TypeVar("T")


class ListSummary(BaseModel):
    """One of a document's lists of readers, in short."""

    count: int
    first: tuple[str, ...] = Field(description="Its first three entries, in alphabetical order.")


class StoredDocument(BaseModel, frozen=True):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex)
    name: str
    status: Literal["indexing", "indexed", "unchanged", "failed", "deleted"] = "indexing"
    detail: str = ""
    collection: str = ""
    folder: str = ""
    """The id of the folder or other source that the document comes from. It is empty for an upload."""
    url: str | None = None
    groups: tuple[str, ...] = ()
    readers: SkipValidation[Readers] = Field(default=(), exclude=True, repr=False)
    """They are not validated, since that would copy a long list for each of the documents that share it."""
    passages: int = 0
    size: int = 0
    digest: str = ""
    """The SHA-256 of the version that is searched."""
    indexed_at: datetime | None = None
    """When that version was read, if this is known."""
    language: str = ""
    """The language of most of its text, named in English, or "" if that is unclear."""
    excluded: bool = False
    """Whether an admin has excluded it. To everybody else it is then as if deleted, and no agent reads it."""
    superseded_by: str | None = None
    """The id of the document that an admin has put in its place. Only a search that names it then finds it."""
    own_date: str = Field(default="", exclude=True)
    """The date that its text gives for itself, as a packed `DocumentDate`."""
    changed_on: str | None = Field(default=None, exclude=True)
    """The day on which its source last changed its content. It is "" if the source cannot say, and None until asked."""
    unread_pictures: tuple[int, ...] = Field(default=(), exclude=True)
    """The pages with pictures that were not read. The page 0 stands for a format that has no pages."""
    has_text: bool = Field(default=True, exclude=True)
    """If this is false, it has only pictures, and its one passage says so."""
    team: str = Field(default="", exclude=True)
    stamp: str = Field(default="", exclude=True)
    """The `installation()` that last tried to read it. For a synced file it is `version:installation`."""
    format: str = Field(default="", exclude=True)
    """The suffix by which it was read. If this is empty, it was read by the suffix of its name."""
    reader: int = Field(default=0, exclude=True)
    """The `READER_VERSION` that made its passages."""

    @classmethod
    def failure(cls, name: str, detail: str) -> "StoredDocument":
        """Return a report of a failure that belongs to no stored document."""
        return cls(id="", name=name, status="failed", detail=detail)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sharing(self) -> list[ListSummary]:
        """A summary of each list of its `readers`. A reader must match an entry of every list."""
        return [ListSummary(count=len(entries), first=entries[:3]) for entries in self.readers]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def date(self) -> DocumentDate | None:
        """The date in its text, or else in its name, or else the one from its source."""
        return date_of(self.own_date, self.name, self.changed_on)

    @property
    def audience(self) -> Audience:
        return Audience(self.groups, self.readers)

    @property
    def place(self) -> dict[str, Any]:
        return {"team": self.team, "collection": self.collection, "folder": self.folder}

    @property
    def file_name(self) -> str:
        """Its name, made to end in the suffix of its format, since a source may give text under any name."""
        return self.name if self.name.lower().endswith(self.format) else self.name + self.format

    def with_(self, **changes: Any) -> "StoredDocument":
        return self.model_copy(update=changes)


class ListedDocument(NamedTuple):
    """A document as a listing shows it."""

    id: str
    name: str
    collection: str
    passages: int
    digest: str = ""
    own_date: str = ""
    changed_on: str | None = None
    superseded_by: str | None = None
    unread_pictures: tuple[int, ...] = ()
    audience: Audience = Audience()

    @property
    def date(self) -> DocumentDate | None:
        return date_of(self.own_date, self.name, self.changed_on)


_LISTED = sa.select(*documents.c[*ListedDocument._fields[:-1], "groups", "readers"]).where(~documents.c.excluded)
_INDEXED = ("team", "collection", "groups", "readers", "name", "format", "language")
"""The columns that the search index holds, apart from the marks."""


class DocumentFilter(TypedDict, total=False):
    """Keyword arguments that select documents. A column must equal a string, or any one of a list of strings."""

    id: str | Collection[str]
    team: str | Collection[str]
    collection: str | Collection[str]
    folder: str
    name: str
    folded_name: str
    except_folders: Collection[str]
    except_groups: tuple[str, ...]
    """Leave out the documents that have exactly these groups."""


def lock(connection: Connection) -> None:
    """Make other writers of documents wait until this transaction ends, on PostgreSQL as they do on SQLite."""
    lock_name(connection, "catalog")


async def change(database: Database, work: Callable[[Connection], T]) -> T:
    """Run `work` in one write transaction that holds the `lock`. A search sees all of its changes or none."""

    def locked(connection: Connection) -> T:
        lock(connection)
        return work(connection)

    return await database.write(locked)


def find(connection: Connection, **which: Unpack[DocumentFilter]) -> list[StoredDocument]:
    return _select(connection, *_conditions(which))


def find_one(connection: Connection, **which: Unpack[DocumentFilter]) -> StoredDocument | None:
    return next(iter(find(connection, **which)), None)


def exists(connection: Connection, **which: Unpack[DocumentFilter]) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where(*_conditions(which)))))


def find_restricted(
    connection: Connection, restricted_collections: Collection[str], **which: Unpack[DocumentFilter]
) -> list[StoredDocument]:
    """Return the documents with passages that have groups or readers, or are in one of these collections."""
    restricted = (documents.c.groups != ()) | (documents.c.readers != "")
    restricted |= documents.c.collection.in_(restricted_collections)
    return _select(connection, restricted, documents.c.passages > 0, *_conditions(which))


def find_outdated(
    connection: Connection, reader: int, installation: str, **which: Unpack[DocumentFilter]
) -> list[StoredDocument]:
    """Return the documents that an older reader read, and the uploads that drew a warning under another installation.

    Such an upload may be read better once OCR is installed. A synced file with a warning is retried by its sync.
    """
    warned = (documents.c.folder == "") & (documents.c.status == "indexed") & (documents.c.detail != "")
    older = (documents.c.reader < reader) | (warned & (documents.c.stamp != installation))
    return _select(connection, older, documents.c.passages > 0, documents.c.status != "indexing", *_conditions(which))


def listing(connection: Connection, team: str, collections: Collection[str]) -> list[ListedDocument]:
    """Return the documents that have passages and are not excluded, sorted by name."""
    query = _LISTED.where(documents.c.team == team, documents.c.collection.in_(collections), documents.c.passages > 0)
    rows = connection.execute(query.order_by(*documents.c["name", "id"])).all()
    return [ListedDocument._make(row) for row in reader_lists.with_audiences(connection, rows)]


def listed(connection: Connection, ids: Iterable[str]) -> list[ListedDocument]:
    """Return those of these documents that exist and are not excluded."""
    rows = [row for some in in_batches(ids) for row in connection.execute(_LISTED.where(documents.c.id.in_(some)))]
    return [ListedDocument._make(row) for row in reader_lists.with_audiences(connection, rows)]


def counts(connection: Connection, teams: Collection[str]) -> dict[tuple[str, str, str], int]:
    """Return how many documents these teams have, by team, collection and folder. Attachments are left out."""
    place = documents.c["team", "collection", "folder"]
    theirs = documents.c.team.in_(teams), ~documents.c.collection.startswith(ATTACHED)
    rows = connection.execute(sa.select(*place, sa.func.count()).where(*theirs).group_by(*place))
    return {(row.team, row.collection, row.folder): row[3] for row in rows}


def groups_in_use(connection: Connection, team: str) -> set[str]:
    """Return the groups that the team's documents and approved answers are restricted to."""
    queries = (sa.select(table.c.groups).where(table.c.team == team).distinct() for table in (documents, answers))
    named = {entry for entries in reader_lists.of_team(connection, team) for entry in entries if "@" not in entry}
    return named.union(group for query in queries for groups in connection.scalars(query) for group in groups)


def teams(connection: Connection) -> set[str]:
    return set(connection.scalars(sa.select(documents.c.team).distinct()))


def save(connection: Connection, document: StoredDocument) -> StoredDocument:
    """Insert or update the document's own row, and return the document. Its passages and its file are left alone.

    So are its marks, which an admin may have changed since the caller read the document.
    """
    stored = sa.select(*documents.c[*_INDEXED, *MARKS]).where(documents.c.id == document.id)
    old = connection.execute(stored).mappings().first()
    row = dict(
        document,
        indexed_at=document.indexed_at and document.indexed_at.timestamp(),
        folded_name=folded_file_name(document.name),
        readers=reader_lists.column_of(document.readers),
    )
    marks = {name: old[name] for name in MARKS} if old else kept_marks.take(connection, row)
    reader_lists.add(connection, document.readers)
    upsert(connection, documents, [row | marks])
    if old and any(old[name] != row[name] for name in _INDEXED):
        segments.touch(connection, passages.ids_of(connection, document.id))
    return document.with_(**marks)


def set_marks(connection: Connection, document: StoredDocument) -> None:
    """Store only whether the document is excluded, and what it is superseded by."""
    marks = {name: getattr(document, name) for name in MARKS}
    connection.execute(documents.update().where(documents.c.id == document.id).values(marks))
    segments.touch(connection, passages.ids_of(connection, document.id))


def reshare(connection: Connection, changed: Collection[StoredDocument]) -> None:
    """Store only the groups, readers, URL and `changed_on` of these documents. A deleted one stays deleted."""
    reader_lists.add(connection, (entries for one in changed for entries in one.readers))
    rows = [
        {"key": one.id, "groups": one.groups, "readers": reader_lists.column_of(one.readers), "url": one.url}
        | {"changed_on": one.changed_on}
        for one in changed
    ]
    connection.execute(documents.update().where(documents.c.id == sa.bindparam("key")), rows)
    segments.touch(connection, passages.ids_of(connection, *(one.id for one in changed)))


def rename(connection: Connection, id: str, name: str) -> None:
    """Change only the name that is shown for an attachment. The search index is not told, so this needs no lock."""
    connection.execute(documents.update().where(documents.c.id == id).values(name=name))


def delete(connection: Connection, document: StoredDocument) -> StoredDocument:
    """Delete the document with its passages, vectors and files, and return it marked as deleted."""
    held = passages.ids_of(connection, document.id)
    kept_marks.keep(connection, document.id)
    connection.execute(documents.delete().where(documents.c.id == document.id))
    segments.touch(connection, held)
    return document.with_(status="deleted", detail="")


def from_rows(connection: Connection, rows: Collection[Mapping[Any, Any]]) -> list[StoredDocument]:
    """Return the documents that these rows of their table describe."""
    readers = reader_lists.resolve(connection, (row["readers"] for row in rows))
    return [StoredDocument(**{**row, "readers": readers[row["readers"]]}) for row in rows]


def _select(connection: Connection, *conditions: sa.ColumnElement[bool]) -> list[StoredDocument]:
    return from_rows(connection, connection.execute(sa.select(documents).where(*conditions)).mappings().all())


def _conditions(which: DocumentFilter) -> list[sa.ColumnElement[bool]]:
    def condition(key: str, value: Any) -> sa.ColumnElement[bool]:
        if key == "except_folders":
            return documents.c.folder.not_in(value)
        if key == "except_groups":
            return documents.c.groups != tuple(value)
        return documents.c[key] == value if isinstance(value, str) else documents.c[key].in_(value)

    return [condition(key, value) for key, value in which.items()]
