"""What a source remembers between syncs, such as a page's ETag. It is in the database, so any replica can go on."""

import json
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from pydantic import JsonValue

from deskhand.store.database import Database
from deskhand.store.tables.documents import source_notes

BATCH = 500


class StoredNotes:
    def __init__(self, database: Database, source: str) -> None:
        self._database, self._source, self._used = database, source, set[str]()
        self._ours = source_notes.c.source == source

    async def get(self, key: str) -> Any:
        query = sa.select(source_notes.c.value).where(self._ours, source_notes.c.key == self._use(key))
        return json.loads(await self._database.read(lambda connection: connection.scalar(query)) or "null")

    async def put(self, key: str, value: JsonValue) -> None:
        insert = self._database.insert(source_notes).values(
            source=self._source, key=self._use(key), value=json.dumps(value)
        )
        upsert = insert.on_conflict_do_update(index_elements=["source", "key"], set_={"value": insert.excluded.value})
        await self._database.write(lambda connection: connection.execute(upsert))

    async def drop_unused(self) -> None:
        def drop(connection: sa.Connection) -> None:
            for start in range(0, len(unused), BATCH):
                connection.execute(
                    source_notes.delete().where(self._ours, source_notes.c.key.in_(unused[start : start + BATCH]))
                )

        keys = sa.select(source_notes.c.key).where(self._ours)
        if unused := list(
            set(await self._database.read(lambda connection: connection.scalars(keys).all())) - self._used
        ):
            await self._database.write(drop)

    def _use(self, key: str) -> str:
        """An address may be too long for an index."""
        self._used.add(digest := sha256(key.encode()).hexdigest()[:32])
        return digest


class NoNotes:
    """For a trial of a source, which must leave nothing behind."""

    async def get(self, key: str) -> Any:
        return None

    async def put(self, key: str, value: JsonValue) -> None:
        return None
