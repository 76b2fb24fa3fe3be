"""Keep the index in step with the database, whichever replica made the change.

A shard is a run of `SHARD` segments, which are merged into one part that is kept in a file. A segment that has changed
since then is loose: it is a small part of its own, in memory, until its shard is merged again.
"""

import asyncio
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial

from deskhand.core.errors import ServiceError
from deskhand.knowledge.index.audiences import load_lists
from deskhand.knowledge.index.combined import Index
from deskhand.knowledge.index.part_files import PartFiles
from deskhand.knowledge.index.parts import Part, Revisions
from deskhand.store import segments
from deskhand.store.database import Connection, Database

SHARD = 32
"""How many segments a shard has."""
UNTIDY = 8
"""A shard with this many loose segments is merged in the background.

With twice as many, a search waits for the merge.
"""
STALE_SECONDS = 300
"""How long a file may go on holding what was changed or deleted."""


class Loader:
    def __init__(self, database: Database, files: PartFiles, model: str, team: str) -> None:
        self._database, self._files, self._read = database, files, partial(Part.read, model=model, team=team)
        self._revisions: Revisions = {}
        self._index = Index([])
        self._merged: dict[int, Part] = {}
        self._loose: dict[int, Part] = {}
        self._stale_since: dict[int, float] = {}
        self._loading = asyncio.Lock()

    async def refresh(self) -> Index:
        if await self._database.read(self._is_outdated):
            async with self._loading:
                await self._load()
        return self._index

    async def tidy(self) -> None:
        """Merge the shards that have many loose segments or a stale file, and delete unused files.

        Searches go on meanwhile.
        """
        shards, now = _by_shard(self._revisions), time.monotonic()
        stale = [number for number, part in self._merged.items() if part.revisions != shards.get(number)]
        self._stale_since = {number: self._stale_since.get(number, now) for number in stale}
        for number, revisions in shards.items():
            if (
                len(revisions.keys() & self._loose) >= UNTIDY
                or now - self._stale_since.get(number, now) > STALE_SECONDS
            ):
                part = await self._database.search(partial(self._merge, number, revisions))
                async with self._loading:
                    self._merged = self._merged | {number: part}
                    await self._load(force=True)
        async with self._loading:
            await asyncio.to_thread(self._files.drop_all_but, self._merged)

    async def close(self) -> None:
        """Delete the files that hold anything changed or deleted, since no server may come to merge them again."""
        if held := await asyncio.to_thread(self._files.revisions):
            with suppress(ServiceError):
                now = await self._database.read(segments.revisions)
                current = [number for number, its in held.items() if its and its.items() <= now.items()]
                await asyncio.to_thread(self._files.drop_all_but, current)

    def _is_outdated(self, connection: Connection) -> bool:
        has_changed = segments.revisions(connection) != self._revisions
        return has_changed or any(part.is_altered() for part in self._merged.values())

    async def _load(self, *, force: bool = False) -> None:
        """Load what has changed. Nothing is modified in place, so a cancelled load leaves the index as it was."""
        if loaded := await self._database.search(partial(self._parts, force)):
            self._revisions, self._merged, self._loose, self._index = loaded

    def _parts(
        self, force: bool, connection: Connection
    ) -> tuple[Revisions, dict[int, Part], dict[int, Part], Index] | None:
        if not (force or self._is_outdated(connection)):
            return None
        current, merged, loose, pieces = segments.revisions(connection), {}, {}, []
        sound = {number: part for number, part in self._merged.items() if not part.is_altered()}
        for number, revisions in _by_shard(current).items():
            shard = sound.get(number) or self._files.open(number)
            if sum(not _holds(shard, *each) for each in revisions.items()) >= 2 * UNTIDY:
                shard = self._merge(number, revisions, connection)
            if shard:
                merged[number] = shard
            for segment, revision in revisions.items():
                held = (part for part in (shard, self._loose.get(segment)) if _holds(part, segment, revision))
                part = next(held, None) or self._read(connection, {segment: revision})
                if part is not shard:
                    loose[segment] = part
                pieces.append((part, part.rows_of(segment)))
        owners = (owner for part in {part for part, _ in pieces} for owner in part.owners)
        return current, merged, loose, Index(pieces, load_lists(connection, owners, self._index.reader_lists))

    def _merge(self, number: int, revisions: Revisions, connection: Connection) -> Part:
        """Read a shard into its file.

        Rows that are newer than `revisions` are simply read again by the next refresh.
        """
        return self._files.keep(number, self._read(connection, revisions))


def _holds(part: Part | None, segment: int, revision: str) -> bool:
    return part is not None and part.revisions.get(segment) == revision


def _by_shard(revisions: Revisions) -> dict[int, dict[int, str]]:
    shards: dict[int, dict[int, str]] = defaultdict(dict)
    for segment, revision in revisions.items():
        shards[segment // SHARD][segment] = revision
    return shards
