"""A team's sources: which are due, how each stands, and one sync at a time of each, on whichever replica."""

import asyncio
import json
import shutil
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from deskhand.core.errors import ServiceError
from deskhand.knowledge.catalog import Catalog, StoredDocument, change, select, sorted_groups
from deskhand.knowledge.guests import forget_idle_guests
from deskhand.knowledge.ingest.parser import Parser, installation
from deskhand.knowledge.ingest.progress import Report, unreported
from deskhand.knowledge.restrictions import Tables, narrowed
from deskhand.knowledge.sources.base import DocumentSource, SyncContext
from deskhand.knowledge.sync.entries import SourceEntry, Sources, entries_of
from deskhand.knowledge.sync.notes import StoredNotes
from deskhand.knowledge.sync.one_pass import SyncPass, SyncReport
from deskhand.knowledge.sync.outage import PATIENCE_SECONDS
from deskhand.store.database import Database
from deskhand.store.locks import exclusive
from deskhand.store.tables.documents import documents, sources

BEAT_SECONDS, SILENT_SECONDS = 2, 10
"""A running sync writes a heartbeat every BEAT_SECONDS, and counts as dead after SILENT_SECONDS without one."""
RETRY_SECONDS = 300
"""A source that failed is tried again after this long, if its `every` is longer."""
QUEUED_SECONDS = 600
"""A sync that has not begun after this long is queued again. If both come to run, the second does nothing."""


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


class TeamSources:
    def __init__(
        self,
        database: Database,
        parser: Parser,
        team: str,
        cache: Path,
        groups: Mapping[str, Collection[str]],
        tables: Tables,
    ) -> None:
        """`groups` are those of each collection's specialist."""
        self._database, self._parser, self._team, self._cache, self._groups = database, parser, team, cache, groups
        self._tables = tables

    def entries(self, given: Sources) -> list[SourceEntry]:
        return entries_of(self._team, given, self._groups, self._tables)

    async def prepare(self, given: Sources) -> list[StoredDocument]:
        """Apply the team file: its restrictions hold at once, and what it leaves out is deleted, and returned."""
        entries = self.entries(given)
        deleted = await change(self._database, partial(self._register, given, entries))
        await forget_idle_guests(self._database, self._team)
        await self._remove_unused_caches(entries)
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

    async def confirm(self, keys: Sequence[str]) -> None:
        """Have the next sync of each believe its listing, however much that has lost."""
        await self._set(keys, missing_since=0)

    def due(self, entries: Sequence[SourceEntry], connection: sa.Connection) -> list[SourceEntry]:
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

    def mark_queued(self, entry: SourceEntry, connection: sa.Connection) -> None:
        connection.execute(sources.update().where(sources.c.key == entry.key).values(queued_at=self._database.now()))

    async def run(self, entry: SourceEntry, report: Report = unreported) -> SyncPass | None:
        """Sync it, if it is still due once any other process has finished with it."""
        async with exclusive(self._database, f"sync-{entry.key}", self._team, wait=True):
            rows, now = await self._database.read(self._rows)
            if not ((row := rows.get(entry.key)) and _is_due(row, entry.source, now)):
                await self._set([entry.key], queued_at=None)
                return None
            await self._set([entry.key], queued_at=None, started_at=now, seen_at=now)
            # A replica that still runs with an older team file must not undo the groups of the newer one.
            entry = replace(entry, source=entry.source.model_copy(update={"groups": list(row.groups)}))
            is_in_outage = row.missing_since is not None
            sync = self._sync(entry, notes := StoredNotes(self._database, entry.key), is_in_outage=is_in_outage)
            beating = asyncio.create_task(self._beat(entry))
            try:
                await sync.compare(await self._stored(*_of(entry)), [], report)
                if is_in_outage and now - row.missing_since >= PATIENCE_SECONDS:
                    await sync.believe()
                else:
                    await sync.wait_out(await self._moved_to_restricted(entry, sync.missing))
                await sync.read(report)
                if sync.is_whole:
                    await notes.drop_unused()
            finally:
                beating.cancel()
            await self._set(
                [entry.key],
                seen_at=None,
                finished_at=self._database.now(),
                report=sync.report.model_dump_json(),
                missing_since=sa.func.coalesce(sources.c.missing_since, now) if sync.report.missing else None,
            )
            return sync

    async def statuses(self, given: Sources) -> list[SourceStatus]:
        place = documents.c["collection", "folder"]
        counted = sa.select(*place, sa.func.count()).where(documents.c.team == self._team).group_by(*place)
        (rows, now), found = await self._database.read(lambda c: (self._rows(c), c.execute(counted).all()))
        counts = {tuple(row[:2]): row[2] for row in found}

        def status(entry: SourceEntry, row: Any) -> SourceStatus:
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

    def _register(self, given: Sources, entries: Sequence[SourceEntry], catalog: Catalog) -> list[StoredDocument]:
        """A source is due at once if its entry has changed, or if it costs little to look. Returns what it deletes."""
        (rows, now), deleted = self._rows(catalog.connection), []
        for entry in entries:
            row, groups = rows.get(entry.key), sorted_groups(entry.source.groups)
            settings = f"{entry.settings}:{installation()}"
            applied = {"collection": entry.collection, "groups": groups, "settings": settings}
            is_changed = not row or row.settings != settings
            if not row:
                catalog.connection.execute(sources.insert(), {"key": entry.key, "team": self._team, **applied})
            elif entry.source.local or is_changed or not catalog.connection.scalar(self._has_documents(entry)):
                due = {"requested_at": now, "queued_at": None}
                catalog.connection.execute(sources.update().where(sources.c.key == entry.key), applied | due)
            others = self._has_documents(entry, documents.c.groups != groups)
            if is_changed or (not entry.source.own_groups and catalog.connection.scalar(others)):
                deleted += self._restrict(entry, row.groups if row else (), catalog)
        ours = sources.c.team == self._team, sources.c.collection.in_(given) | sources.c.collection.is_(None)
        catalog.connection.execute(sources.delete().where(*ours, sources.c.key.not_in([one.key for one in entries])))
        return deleted

    def _restrict(self, entry: SourceEntry, groups_before: tuple[str, ...], catalog: Catalog) -> list[StoredDocument]:
        """Apply a changed entry to its stored documents, whether or not the source can be reached."""
        source, groups, deleted = entry.source, sorted_groups(entry.source.groups), []
        for document in select(catalog.connection, documents.c.team == self._team, *_of(entry)):
            allowed = groups
            if source.own_groups:  # Until it is listed, its groups may be its own, so they are never widened.
                allowed = narrowed(document.groups, groups if document.groups in ((), groups_before) else ())
            if entry.is_closed(source.place_of(document.name)) or not source.selects(document.name):
                deleted.append(catalog.delete(document))
            elif allowed != document.groups:
                catalog.save(document.with_(groups=allowed))
        return deleted

    async def _moved_to_restricted(self, entry: SourceEntry, missing: Sequence[StoredDocument]) -> list[StoredDocument]:
        """The missing documents whose content has since been indexed from another place, which is restricted."""
        if not missing:
            return []
        gated = [collection for collection, groups in self._groups.items() if groups]
        restricted = (documents.c.groups != ()) | documents.c.collection.in_(gated)
        others = await self._stored(restricted, documents.c.folder != entry.source.id, documents.c.passages > 0)
        copies = {other.digest: other for other in others if other.indexed_at}

        def has_moved(document: StoredDocument) -> bool:
            if not ((copy := copies.get(document.digest)) and copy.indexed_at and document.indexed_at):
                return False
            place = entry.restrictions.place_of(copy.collection, copy.folder, copy.name)
            return copy.indexed_at > document.indexed_at and place != entry.source.place_of(document.name)

        return list(filter(has_moved, missing))

    async def _remove_unused_caches(self, entries: Sequence[SourceEntry]) -> None:
        """A cache is named by its source's key. Those of other teams' sources, and any that is in use, are left."""
        others = sa.select(sources.c.key).where(sources.c.team != self._team)
        kept = {*await self._database.read(lambda c: c.scalars(others).all()), *(entry.key for entry in entries)}
        for cache in await asyncio.to_thread(lambda: list(self._cache.glob("[0-9a-f]" * 16))):
            if cache.name not in kept:
                async with exclusive(self._database, f"sync-{cache.name}", self._team, wait=False) as is_free:
                    if is_free:
                        await asyncio.to_thread(shutil.rmtree, cache, ignore_errors=True)

    def _has_documents(self, entry: SourceEntry, *conditions: sa.ColumnElement[bool]) -> sa.Select[bool]:
        return sa.select(sa.exists().where(documents.c.team == self._team, *_of(entry), *conditions))

    def _sync(self, entry: SourceEntry, notes: StoredNotes, *, is_in_outage: bool = False) -> SyncPass:
        like = StoredDocument(name="", team=self._team, collection=entry.collection, folder=entry.source.id)
        context = SyncContext(entry.siblings, notes, self._cache / entry.key, entry.is_closed, is_in_outage)
        return SyncPass(self._database, self._parser, entry.source, context, like)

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

    async def _beat(self, entry: SourceEntry) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            with suppress(ServiceError):
                await self._set([entry.key], sources.c.seen_at.is_not(None), seen_at=self._database.now())


def _is_due(row: Any, source: DocumentSource, now: float) -> bool:
    if row.finished_at is None or row.seen_at is not None or (row.requested_at or 0) >= row.started_at:
        return True
    every, failed = source.every.total_seconds(), json.loads(row.report)["problems"]
    return bool(now >= row.finished_at + (min(every, RETRY_SECONDS) if failed else every))


def _of(entry: SourceEntry) -> tuple[sa.ColumnElement[bool], ...]:
    return documents.c.collection == entry.collection, documents.c.folder == entry.source.id
