"""The repository of the lists in documents' `readers`.

One list of thousands of addresses may belong to thousands of documents. So it is stored once, under a digest of its
entries, and a document's `readers` column holds only the keys of its lists, with spaces between them.
"""

import json
import sys
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import sqlalchemy as sa

from deskhand.core.labels import Audience, Readers
from deskhand.store.database import Connection, Row, in_batches
from deskhand.store.tables.documents import documents, reader_lists

_IS_WANTED = reader_lists.c.key.in_(sa.bindparam("keys", expanding=True))
_LISTS, _KEYS = sa.select(reader_lists).where(_IS_WANTED), sa.select(reader_lists.c.key).where(_IS_WANTED)


def column_of(readers: Readers) -> str:
    """Return the value of the `readers` column for a document with these readers."""
    return " ".join(map(_key_of, readers))


def resolve(connection: Connection, columns: Iterable[str]) -> dict[str, Readers]:
    """Return the readers that each of these values of the `readers` column stands for.

    A list may have been deleted since the column was read, if the sharing has just changed. It then admits nobody.
    """
    keys = {column: column.split() for column in set(columns)}
    lists = dict(by_keys(connection, {key for some in keys.values() for key in some}))
    return {column: tuple(lists.get(key, ()) for key in some) for column, some in keys.items()}


def with_audiences(connection: Connection, rows: Collection[Row]) -> list[tuple[Any, ...]]:
    """Return these rows with their last two columns, a document's `groups` and `readers`, made into its audience."""
    readers = resolve(connection, (row[-1] for row in rows))
    return [(*row[:-2], Audience(row[-2], readers[row[-1]])) for row in rows]


def by_keys(connection: Connection, keys: Collection[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield the key and the entries of each of these lists that exists."""
    for batch in in_batches(keys):
        for key, entries in connection.execute(_LISTS, {"keys": batch}).all():
            yield key, _decoded(entries)


def add(connection: Connection, lists: Iterable[tuple[str, ...]]) -> None:
    """Store those of these lists that are new. The caller holds `documents.lock`."""
    by_key = {_key_of(entries): entries for entries in lists}
    for batch in in_batches(by_key):
        if new := set(batch).difference(connection.scalars(_KEYS, {"keys": batch})):
            connection.execute(reader_lists.insert(), [{"key": key, "entries": json.dumps(by_key[key])} for key in new])


def of_team(connection: Connection, team: str) -> Iterator[tuple[str, ...]]:
    """Yield each list that one of the team's documents has."""
    return (entries for _, entries in by_keys(connection, _keys_in_use(connection, documents.c.team == team)))


def delete_unused(connection: Connection) -> None:
    """Delete the lists that no document has. The caller holds `documents.lock`."""
    if stored := set(connection.scalars(sa.select(reader_lists.c.key))):
        for batch in in_batches(stored - _keys_in_use(connection)):
            connection.execute(reader_lists.delete().where(_IS_WANTED), {"keys": batch})


def _keys_in_use(connection: Connection, *conditions: sa.ColumnElement[bool]) -> set[str]:
    query = sa.select(documents.c.readers).where(documents.c.readers != "", *conditions)
    return {key for column in connection.scalars(query) for key in column.split()}


@lru_cache(maxsize=128)
def _key_of(entries: tuple[str, ...]) -> str:
    return blake2b(json.dumps(entries).encode(), digest_size=16).hexdigest()


@lru_cache(maxsize=128)
def _decoded(entries: str) -> tuple[str, ...]:
    """Return a list's entries. They are interned, so an address takes memory once however many lists have it."""
    return tuple(map(sys.intern, json.loads(entries)))
