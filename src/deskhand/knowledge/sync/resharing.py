"""Store the changes of sharing that a listing shows, in the background, while the listing goes on.

A change waits for no file to be read. Changes that come faster than they can be written share a transaction, since
one new member of a group may change the readers of every document.
"""

import asyncio
from functools import partial

from deskhand.store import documents
from deskhand.store.database import Database
from deskhand.store.documents import StoredDocument

BATCH = 1000
"""The most documents that wait to be written. The listing pauses when there are so many."""


class Resharing:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[StoredDocument] = []
        self._writing: asyncio.Task[None] | None = None
        self.count = 0

    async def add(self, document: StoredDocument) -> None:
        """Have this document's groups, readers and URL stored."""
        if len(self._waiting) >= BATCH or (self._writing and self._writing.done()):
            await self.finish()
        self._waiting.append(document)
        self.count += 1
        self._writing = self._writing or asyncio.create_task(self._write())

    async def finish(self) -> None:
        """Wait until every change is stored, and raise if one could not be."""
        writing, self._writing = self._writing, None
        if writing:
            await writing

    async def _write(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            await documents.change(self._database, partial(documents.reshare, changed=batch))
