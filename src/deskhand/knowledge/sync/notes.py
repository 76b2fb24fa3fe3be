"""What a source remembers between syncs, such as a page's ETag. It is kept in the database, for all replicas."""

import json
from hashlib import sha256
from typing import Any

from pydantic import JsonValue

from deskhand.store import sources
from deskhand.store.database import Database


class StoredNotes:
    def __init__(self, database: Database, source: str) -> None:
        self._database, self._source, self._used = database, source, set[str]()

    async def get(self, key: str) -> Any:
        digest = self._use(key)
        stored = await self._database.read(lambda connection: sources.get_note(connection, self._source, digest))
        return json.loads(stored or "null")

    async def put(self, key: str, value: JsonValue) -> None:
        digest, text = self._use(key), json.dumps(value)
        await self._database.write(lambda connection: sources.put_note(connection, self._source, digest, text))

    async def drop_unused(self) -> None:
        """Delete the notes that this sync has neither read nor written."""
        stored = await self._database.read(lambda connection: sources.note_keys(connection, self._source))
        if unused := list(stored - self._used):
            await self._database.write(lambda connection: sources.delete_notes(connection, self._source, unused))

    def _use(self, key: str) -> str:
        """Mark the note as used, and return its stored key. That is a digest, since a URL may be too long to index."""
        self._used.add(digest := sha256(key.encode()).hexdigest()[:32])
        return digest


class NoNotes:
    """Notes that store nothing, for a trial of a source that must leave nothing behind."""

    async def get(self, key: str) -> Any:
        return None

    async def put(self, key: str, value: JsonValue) -> None:
        return None
