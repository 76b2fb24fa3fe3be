"""A team's sources: which are due, how each stands, and one sync at a time of each, on whichever replica."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from deskhand.errors import ServiceError
from deskhand.knowledge.catalog import Catalog, StoredDocument, change, select, sorted_groups
from deskhand.knowledge.locks import exclusive
from deskhand.knowledge.notes import StoredNotes
from deskhand.knowledge.parser import Parser, installation
from deskhand.knowledge.progress import Report, unreported
from deskhand.knowledge.sources.base import DocumentSource, SyncContext
from deskhand.knowledge.sync import Sync, SyncReport
from deskhand.store.database import Database
from deskhand.store.documents import documents, sources

Sources = Mapping[str, Sequence[DocumentSource]]
"""By collection. One that is listed with no source loses its synced documents. One that is not listed is left alone."""

BEAT_SECONDS, SILENT_SECONDS = 2, 10
"""A running sync writes a heartbeat every BEAT_SECONDS, and counts as dead after SILENT_SECONDS without one."""
RETRY_SECONDS = 300
"""A source that failed is tried again after this long, if its `every` is longer."""
QUEUED_SECONDS = 600
"""A sync that has not begun after this long is queued again. If both come to run, the second does nothing."""


@dataclass(frozen=True)
class Entry:
    """One source of one collection."""

    key: str
    collection: str
    source: DocumentSource
    siblings: Sequence[DocumentSource]


class SourceStatus(BaseModel):
    key: str
    collection: str
    kind: str
    id: str = Field(description="Its path or address, as in its documents' `folder`.")
    groups: list[str]
    every: float = Field(description="Seconds between syncs.")
    state: Literal["waiting", "syncing", "idle"]
    documents: int
    finished_at: datetime | None
    report: SyncReport | None = Field(description="Of the last sync that finished.")


class Syncer:
    def __init__(self, database: Database, parser: Parser, team: str, cache: Path) -> None:
        self._database, self._parser, self._team, self._cache = database, parser, team, cache

    def entries(self, given: Sources) -> list[Entry]:
        return [
            Entry(_digest(self._team, collection, id), collection, source, siblings)
            for collection, siblings in given.items()
            for id, source in {source.id: source for source in siblings}.items()
        ]

    async def prepare(self, given: Sources) -> list[StoredDocument]:
        """Apply the team file: its groups hold at once, and other sources' documents are deleted, and returned."""
        entries = self.entries(given)
        await change(self._database, partial(self._register, entries))
        deleted = []
        for collection, siblings in given.items():
            left = documents.c.collection == collection, documents.c.folder.not_in(["", *(one.id for one in siblings)])
            orphans = await self._stored(*left)
            for entry in entries:
                if orphans and entry.collection == collection and entry.source.fetch_later:  # It may only have moved.
                    async with exclusive(self._database, f"sync-{entry.key}", self._team, wait=True):
                        sync = self._sync(entry, StoredNotes(self._database, entry.key))
                        await sync.compare(await self._stored(*_of(entry)), orphans, unreported)
                        deleted += [document for document in sync.done if document.status == "deleted"]
            deleted += [await change(self._database, partial(Catalog.delete, document=one)) for one in orphans]
        return deleted

    async def request(self, keys: Sequence[str]) -> None:
        """A sync that is under way may have passed the change already, so another will follow it."""
        await self._set(keys, requested_at=self._database.now())

    def due(self, entries: Sequence[Entry], connection: sa.Connection) -> list[Entry]:
        """Those that are neither being synced nor queued, and should be."""
        rows, now = self._rows(connection)
        return [
            entry
            for entry in entries
            if (row := rows.get(entry.key))
            and _is_due(row, entry.source, now)
            and (row.seen_at or 0) < now - SILENT_SECONDS
            and (row.queued_at or 0) < now - QUEUED_SECONDS
        ]

    def mark_queued(self, entry: Entry, connection: sa.Connection) -> None:
        connection.execute(sources.update().where(sources.c.key == entry.key).values(queued_at=self._database.now()))

    async def run(self, entry: Entry, report: Report = unreported) -> Sync | None:
        """Sync it, if it is still due once any other process has finished with it."""
        async with exclusive(self._database, f"sync-{entry.key}", self._team, wait=True):
            rows, now = await self._database.read(self._rows)
            if not _is_due(rows[entry.key], entry.source, now):
                await self._set([entry.key], queued_at=None)
                return None
            await self._set([entry.key], queued_at=None, started_at=now, seen_at=now)
            sync = self._sync(entry, notes := StoredNotes(self._database, entry.key))
            beating = asyncio.create_task(self._beat(entry))
            try:
                await sync.compare(await self._stored(*_of(entry)), [], report)
                await sync.read(report)
                if sync.is_whole:
                    await notes.drop_unused()
            finally:
                beating.cancel()
            await self._set(
                [entry.key], seen_at=None, finished_at=self._database.now(), report=sync.report.model_dump_json()
            )
            return sync

    async def statuses(self, given: Sources) -> list[SourceStatus]:
        place = documents.c["collection", "folder"]
        counted = sa.select(*place, sa.func.count()).where(documents.c.team == self._team).group_by(*place)
        (rows, now), found = await self._database.read(lambda c: (self._rows(c), c.execute(counted).all()))
        counts = {tuple(row[:2]): row[2] for row in found}

        def status(entry: Entry, row: Any) -> SourceStatus:
            source, is_alive = entry.source, (row.seen_at or 0) >= now - SILENT_SECONDS
            return SourceStatus(
                key=entry.key,
                collection=entry.collection,
                kind=source.kind,
                id=source.id,
                groups=source.groups,
                every=source.every.total_seconds(),
                state="syncing" if is_alive else "waiting" if _is_due(row, source, now) else "idle",
                documents=counts.get((entry.collection, source.id), 0),
                finished_at=row.finished_at,
                report=row.report and SyncReport.model_validate_json(row.report),
            )

        return [status(entry, rows[entry.key]) for entry in self.entries(given) if entry.key in rows]

    def _register(self, entries: Sequence[Entry], catalog: Catalog) -> None:
        """A source is due at once if its entry has changed, or if it costs little to look."""
        rows, now = self._rows(catalog.connection)
        for entry in entries:
            source = entry.source
            settings = _digest(installation(), source.model_dump(exclude={"every", "groups", *_secrets(source)}))
            if not (row := rows.get(entry.key)):
                catalog.connection.execute(
                    sources.insert(), {"key": entry.key, "team": self._team, "settings": settings}
                )
            elif source.local or row.settings != settings or not catalog.connection.scalar(self._has_documents(entry)):
                changed = {"settings": settings, "requested_at": now, "queued_at": None}
                catalog.connection.execute(sources.update().where(sources.c.key == entry.key), changed)
            if not source.own_groups:
                other = documents.c.groups != (groups := sorted_groups(source.groups))
                for document in select(catalog.connection, documents.c.team == self._team, *_of(entry), other):
                    catalog.save(document.with_(groups=groups))

    def _has_documents(self, entry: Entry) -> sa.Select[bool]:
        return sa.select(sa.exists().where(documents.c.team == self._team, *_of(entry)))

    def _sync(self, entry: Entry, notes: StoredNotes) -> Sync:
        like = StoredDocument(name="", team=self._team, collection=entry.collection, folder=entry.source.id)
        context = SyncContext(entry.siblings, notes, self._cache / entry.key)
        return Sync(self._database, self._parser, entry.source, context, like)

    def _rows(self, connection: sa.Connection) -> tuple[dict[str, Any], float]:
        rows = connection.execute(sa.select(sources).where(sources.c.team == self._team))
        return {row.key: row for row in rows}, connection.execute(sa.select(self._database.now())).scalar_one()

    async def _stored(self, *conditions: sa.ColumnElement[bool]) -> list[StoredDocument]:
        return await self._database.read(
            lambda connection: select(connection, documents.c.team == self._team, *conditions)
        )

    async def _set(self, keys: Sequence[str], *conditions: sa.ColumnElement[bool], **values: object) -> None:
        update = sources.update().where(sources.c.key.in_(keys), *conditions).values(**values)
        await self._database.write(lambda connection: connection.execute(update))

    async def _beat(self, entry: Entry) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            with suppress(ServiceError):
                await self._set([entry.key], sources.c.seen_at.is_not(None), seen_at=self._database.now())


def _is_due(row: Any, source: DocumentSource, now: float) -> bool:
    if row.finished_at is None or row.seen_at is not None or (row.requested_at or 0) >= row.started_at:
        return True
    every, failed = source.every.total_seconds(), json.loads(row.report)["problems"]
    return bool(now >= row.finished_at + (min(every, RETRY_SECONDS) if failed else every))


def _of(entry: Entry) -> tuple[sa.ColumnElement[bool], ...]:
    return documents.c.collection == entry.collection, documents.c.folder == entry.source.id


def _secrets(source: DocumentSource) -> list[str]:
    return [name for name, field in type(source).model_fields.items() if not field.repr]


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode(errors="replace")).hexdigest()[:16]
