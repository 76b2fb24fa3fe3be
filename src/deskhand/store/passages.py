"""The repository of passages: the pieces of a document's text that a search returns."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import sqlalchemy as sa

from deskhand.core.labels import Audience
from deskhand.store import cells, reader_lists, segments
from deskhand.store.database import Connection, Row, in_batches
from deskhand.store.tables.documents import documents, passages, vectors

BATCH = 1024
"""How many passages one statement writes or deletes."""
OPENING = 200
"""How many characters at the start of a passage are compared with an excerpt."""


class NewPassage(NamedTuple):
    text: str
    heading: str
    place: str
    page: int | None
    terms: bytes
    """Its search terms, packed by `knowledge/index/terms.py`."""


class StoredPassage(NamedTuple):
    """A passage, with the facts of its document that say where it is from and who may read it."""

    id: int
    text: str
    heading: str
    place: str
    page: int | None
    document_id: str
    source: str
    """The document's name."""
    url: str | None
    team: str
    collection: str
    digest: str
    own_date: str
    changed_on: str | None
    superseded_by: str | None
    audience: Audience


class PassageHead(NamedTuple):
    """A passage without its text."""

    id: int
    heading: str
    place: str
    page: int | None
    characters: int


class IndexRow(NamedTuple):
    """What the search index needs to know about one passage."""

    id: int
    terms: bytes
    document_id: str
    heading: str
    place: str
    dimensions: int | None
    """The size of its vector, or None if the model has not made one."""
    vector: bytes | None
    """The vector as little-endian 32-bit floats. It is None on PostgreSQL, which compares vectors itself."""
    document_name: str
    collection: str
    groups_json: str
    """The document's groups, left as JSON so that they need not be decoded for each of its passages."""
    reader_keys: str
    """The keys of the document's lists of readers, with spaces between them."""
    format: str
    language: str
    superseded_by: str | None


_READING_ORDER = passages.c["position", "id"]
_STORED = (
    sa.select(*passages.c["id", "text", "heading", "place", "page", "document_id"])
    .add_columns(*documents.c["name", "url", "team", "collection", "digest", "own_date", "changed_on", "superseded_by"])
    .add_columns(*documents.c["groups", "readers"])
    .join_from(passages, documents)
    .order_by(*_READING_ORDER)
)
_BY_IDS = _STORED.where(passages.c.id.in_(sa.bindparam("ids", expanding=True)), ~documents.c.excluded)


def by_ids(connection: Connection, ids: Collection[int]) -> list[StoredPassage]:
    """Return those of these passages that still exist and are not excluded, in reading order."""
    return _stored(connection, connection.execute(_BY_IDS, {"ids": list(ids)}).all())


def of_document(connection: Connection, document_id: str, limit: int, offset: int = 0) -> list[StoredPassage]:
    """Return some of a document's passages, in reading order."""
    query = _STORED.where(passages.c.document_id == document_id).limit(limit).offset(offset)
    return _stored(connection, connection.execute(query).all())


def ids_of(connection: Connection, *document_ids: str) -> set[int]:
    return set(connection.scalars(sa.select(passages.c.id).where(passages.c.document_id.in_(document_ids))))


def sizes(connection: Connection, document_ids: Iterable[str]) -> list[tuple[int, int]]:
    """Return the length of each of these documents' text, in characters and in UTF-8 bytes."""
    text, is_sqlite = passages.c.text, connection.dialect.name == "sqlite"
    size = sa.func.length(sa.cast(text, sa.LargeBinary)) if is_sqlite else sa.func.octet_length(text)
    query = sa.select(sa.func.sum(sa.func.length(text)), sa.func.sum(size)).group_by(passages.c.document_id)
    batches = (query.where(passages.c.document_id.in_(some)) for some in in_batches(document_ids))
    return [(characters, total) for batch in batches for characters, total in connection.execute(batch)]


def heads(
    connection: Connection, team: str, collections: Collection[str], document_id: str
) -> list[tuple[PassageHead, Audience]]:
    """Return a document's passages in reading order, without their text, each with the document's audience."""
    query = sa.select(*passages.c["id", "heading", "place", "page"], sa.func.length(passages.c.text))
    query = query.add_columns(*documents.c["groups", "readers"]).join_from(passages, documents)
    query = query.where(documents.c.id == document_id, _is_searchable(team, collections)).order_by(*_READING_ORDER)
    rows = reader_lists.with_audiences(connection, connection.execute(query).all())
    return [(PassageHead._make(row[:-1]), row[-1]) for row in rows]


def first_headings(
    connection: Connection, team: str, collections: Collection[str], document_ids: Collection[str]
) -> list[tuple[str, str, Audience]]:
    """Return each document's id, the heading of its first passage, and its audience."""
    first = sa.select(passages.c.heading).where(passages.c.document_id == documents.c.id).order_by(*_READING_ORDER)
    query = sa.select(documents.c.id, first.limit(1).scalar_subquery(), *documents.c["groups", "readers"])
    rows = connection.execute(query.where(documents.c.id.in_(document_ids), _is_searchable(team, collections)))
    return reader_lists.with_audiences(connection, rows.all())


def pages_of_excerpt(connection: Connection, document_id: str, place: str, excerpt: str) -> list[int | None]:
    """Return the page of each passage in this place of the document that starts as the excerpt does."""
    expected = sa.func.substr(sa.literal(excerpt[:OPENING], sa.Text), 1, sa.func.length(passages.c.text))
    query = sa.select(passages.c.page).where(passages.c.document_id == document_id, passages.c.place == place)
    return list(connection.scalars(query.where(sa.func.substr(passages.c.text, 1, OPENING) == expected)))


def for_index(connection: Connection, team: str, model: str, segment_numbers: Collection[int]) -> Iterator[IndexRow]:
    """Return the team's passages from the lowest of these segments to the highest, in the order of their ids.

    Those of excluded documents are left out.
    """
    first, last = segments.id_range(min(segment_numbers))[0], segments.id_range(max(segment_numbers))[-1]
    packed = vectors.c.vector if connection.dialect.name == "sqlite" else sa.null().label("vector")
    query = (
        sa.select(*passages.c["id", "terms", "document_id", "heading", "place"], vectors.c.dimensions, packed)
        .add_columns(*documents.c["name", "collection"], sa.cast(documents.c.groups, sa.Text).label("groups"))
        .add_columns(*documents.c["readers", "format", "language", "superseded_by"])
        .join_from(passages, documents)
        .outerjoin(vectors, (vectors.c.passage_id == passages.c.id) & (vectors.c.model == model))
        # Appending "" keeps SQLite from using its index on the team, and so from visiting all the team's documents.
        .where(passages.c.id.between(first, last), documents.c.team.concat("") == team, ~documents.c.excluded)
        .order_by(passages.c.id)
    )
    return map(IndexRow._make, connection.execute(query))


def replace(connection: Connection, document_id: str, new: Iterable[NewPassage]) -> None:
    """Make `new` the document's passages. One whose heading and text are unchanged keeps its row, and so its vector."""
    old: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)  # Only hashes are kept, to save memory.
    stored = sa.select(passages).where(passages.c.document_id == document_id).order_by(passages.c.id.desc())
    for row in connection.execute(stored.execution_options(yield_per=BATCH)):
        old[hash((row.heading, row.text))].append((row.id, hash((row.position, row.place, row.page, row.terms))))
    by_key, numbered, untouched = passages.c.id == sa.bindparam("key"), enumerate(new), set()
    while batch := list(islice(numbered, BATCH)):
        added, moved = [], []
        for position, passage in batch:
            where = {"position": position, "place": passage.place, "page": passage.page, "terms": passage.terms}
            if not (same := old.get(hash((passage.heading, passage.text)))):
                added.append({"document_id": document_id, "heading": passage.heading, "text": passage.text, **where})
                continue
            key, was = same.pop()
            if was == hash(tuple(where.values())):
                untouched.add(key)
            else:
                moved.append({"key": key, **where})
        for statement, rows in (passages.update().where(by_key), moved), (passages.insert(), added):
            if rows:
                connection.execute(statement, rows)
    gone = [key for rows in old.values() for key, _ in rows]
    for start in range(0, len(gone), BATCH):
        connection.execute(passages.delete().where(passages.c.id.in_(gone[start : start + BATCH])))
    segments.touch(connection, chain(ids_of(connection, document_id) - untouched, gone))
    if old:  # The cells quote the text that is being replaced.
        cells.delete(connection, document_id)


def _stored(connection: Connection, rows: Collection[Row]) -> list[StoredPassage]:
    return list(map(StoredPassage._make, reader_lists.with_audiences(connection, rows)))


def _is_searchable(team: str, collections: Collection[str]) -> sa.ColumnElement[bool]:
    is_ours = (documents.c.team == team) & documents.c.collection.in_(collections)
    return is_ours & (documents.c.passages > 0) & ~documents.c.excluded
