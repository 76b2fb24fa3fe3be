"""Every change to the documents' tables. Each is one transaction, so a search sees the old version or the new."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from itertools import chain, islice
from typing import Any, Literal, TypeVar

import sqlalchemy as sa
from pydantic import BaseModel, Field

from deskhand.core.errors import NotFound
from deskhand.core.file_names import folded_file_name
from deskhand.core.text import clean
from deskhand.knowledge.ingest.child import Failure
from deskhand.knowledge.ingest.content import Content, store
from deskhand.knowledge.ingest.parser import READER_VERSION, Parsed, installation
from deskhand.store.database import Database
from deskhand.store.tables.documents import SEARCHED, SEGMENT, documents, originals, passages, segments, uploads

T = TypeVar("T")


class StoredDocument(BaseModel, frozen=True):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex)
    name: str
    status: Literal["indexing", "indexed", "unchanged", "failed", "deleted"] = "indexing"
    detail: str = ""
    collection: str = ""
    folder: str = ""
    """The folder or other source that it comes from; empty for an upload."""
    url: str | None = None
    groups: tuple[str, ...] = ()
    passages: int = 0
    size: int = 0
    digest: str = ""
    """SHA-256 of the version that is searched."""
    indexed_at: datetime | None = None
    """When that version was read, if this is known."""
    team: str = Field(default="", exclude=True)
    stamp: str = Field(default="", exclude=True)
    format: str = Field(default="", exclude=True)
    reader: int = Field(default=0, exclude=True)

    @classmethod
    def failure(cls, name: str, detail: str) -> "StoredDocument":
        """A report on something that is not stored."""
        return cls(id="", name=name, status="failed", detail=detail)

    @property
    def place(self) -> dict[str, Any]:
        return {"team": self.team, "collection": self.collection, "folder": self.folder}

    def with_(self, **changes: Any) -> "StoredDocument":
        return self.model_copy(update=changes)

    def is_settled_on(self, digest: str) -> bool:
        """Whether reading that content again could change nothing."""
        read_as_well_as_can_be = not self.detail or self.stamp.endswith(installation())
        return self.digest == digest and self.status == "indexed" and read_as_well_as_can_be

    def is_at(self, version: str) -> bool:
        """Whether fetching this version from its source again could change nothing."""
        stored_version, _, read_with = self.stamp.rpartition(":")
        return stored_version == version and (read_with == installation() or self.is_settled_on(self.digest))


def file_name(name: str, format: str) -> str:
    """A name that ends in the suffix of the document's format. A source may give text under any name."""
    return name if name.lower().endswith(format) else name + format


def select(connection: sa.Connection, *conditions: sa.ColumnElement[bool]) -> list[StoredDocument]:
    return [StoredDocument(**row) for row in connection.execute(sa.select(documents).where(*conditions)).mappings()]


def sorted_groups(groups: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(map(clean, groups))))


async def change(database: Database, work: Callable[["Catalog"], T]) -> T:
    return await database.write(lambda connection: work(Catalog(database, connection)))


class Catalog:
    """One write transaction. Writers take turns on PostgreSQL as they do on SQLite, so they cannot race."""

    def __init__(self, database: Database, connection: sa.Connection) -> None:
        self._database, self.connection = database, connection
        database.lock(connection, "catalog")

    def find(self, like: StoredDocument) -> StoredDocument | None:
        """The document that has this one's name and place."""
        same = (documents.c[key] == getattr(like, key) for key in ("team", "collection", "folder", "name"))
        return next(iter(select(self.connection, *same)), None)

    def save(self, document: StoredDocument) -> StoredDocument:
        """Store the description, and leave the content as it is."""
        indexed = sa.select(*documents.c["team", "collection", "groups", "name"]).where(documents.c.id == document.id)
        old = self.connection.execute(indexed).first()
        indexed_at = document.indexed_at and document.indexed_at.timestamp()
        self.put(documents, [dict(document, indexed_at=indexed_at, folded_name=folded_file_name(document.name))])
        if old and tuple(old) != (document.team, document.collection, document.groups, document.name):
            self.touch(self._passage_ids(document.id))
        return document

    def publish(self, document: StoredDocument, content: Content, result: Parsed | Failure) -> StoredDocument:
        """Make this content the version that is searched, unless it could not be read."""
        if isinstance(result, Failure):
            kept = " The previous version is still searched." if document.passages else ""
            stamp = "" if result.may_pass else document.stamp  # With no stamp, a sync does not count it as tried.
            return self.save(document.with_(status="failed", detail=result.cause + kept, stamp=stamp))
        document = document.with_(status="indexed", detail=result.warning, digest=content.digest, size=content.size)
        document = self.save_with_passages(document.with_(indexed_at=datetime.now(UTC)), result)
        self.connection.execute(originals.delete().filter_by(document_id=document.id, ticket=SEARCHED))
        store(self.connection, document.id, SEARCHED, content)
        return document

    def save_with_passages(self, document: StoredDocument, parsed: Parsed) -> StoredDocument:
        document = self.save(document.with_(passages=parsed.count, reader=READER_VERSION))
        self._replace_passages(document.id, parsed)
        return document

    def restrict(self, document_id: str, groups: tuple[str, ...]) -> StoredDocument:
        """A new version that waits to be read gets these groups too."""
        if not (found := select(self.connection, documents.c.id == document_id)):
            raise NotFound("There is no such document.")
        self.connection.execute(uploads.update().where(uploads.c.document_id == document_id), {"groups": groups})
        return self.save(found[0].with_(groups=groups))

    def delete(self, document: StoredDocument) -> StoredDocument:
        held = self._passage_ids(document.id)
        self.connection.execute(sa.delete(documents).where(documents.c.id == document.id))
        self.touch(held)
        return document.with_(status="deleted", detail="")

    def touch(self, passage_ids: Iterable[int]) -> None:
        """Tell every replica that these passages have come, gone or changed."""
        revision = uuid.uuid4().hex
        for number in {passage_id // SEGMENT for passage_id in passage_ids}:
            if self.connection.scalar(sa.select(sa.exists().where(in_segment(number)))):
                self.put(segments, [{"number": number, "revision": revision}])
            else:
                self.connection.execute(sa.delete(segments).where(segments.c.number == number))

    def put(self, table: sa.Table, rows: Sequence[dict[str, Any]]) -> None:
        insert = self._database.insert(table)
        rest = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
        self.connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=rest), rows)

    def _passage_ids(self, document_id: str) -> set[int]:
        return set(self.connection.scalars(sa.select(passages.c.id).where(passages.c.document_id == document_id)))

    def _replace_passages(self, document_id: str, parsed: Parsed) -> None:
        """A passage that the edit left alone keeps its row, and so its vector. Hashes stand in for the old rows."""
        old: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        stored = sa.select(passages).where(passages.c.document_id == document_id).order_by(passages.c.id.desc())
        for row in self.connection.execute(stored.execution_options(yield_per=SEGMENT)):
            old[hash((row.heading, row.text))].append((row.id, hash((row.position, row.place, row.page, row.terms))))
        by_key, numbered, untouched = passages.c.id == sa.bindparam("key"), enumerate(parsed.passages()), set()
        while batch := list(islice(numbered, SEGMENT)):
            added, moved = [], []
            for position, (piece, terms) in batch:
                where = {"position": position, "place": piece.place, "page": piece.page, "terms": terms}
                if not (same := old.get(hash((piece.heading, piece.text)))):
                    added.append({"document_id": document_id, "heading": piece.heading, "text": piece.text, **where})
                    continue
                key, was = same.pop()
                if was == hash(tuple(where.values())):
                    untouched.add(key)
                else:
                    moved.append({"key": key, **where})
            for statement, rows in (sa.update(passages).where(by_key), moved), (sa.insert(passages), added):
                if rows:
                    self.connection.execute(statement, rows)
        gone = [key for rows in old.values() for key, _ in rows]
        for start in range(0, len(gone), SEGMENT):
            self.connection.execute(sa.delete(passages).where(passages.c.id.in_(gone[start : start + SEGMENT])))
        self.touch(chain(self._passage_ids(document_id) - untouched, gone))


def in_segment(number: int) -> sa.ColumnElement[bool]:
    return passages.c.id.between(number * SEGMENT, (number + 1) * SEGMENT - 1)
