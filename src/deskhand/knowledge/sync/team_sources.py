"""Decide which of a team's sources are due, report their state, and sync each on one replica at a time."""

import asyncio
import json
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal, Unpack

from pydantic import BaseModel, Field

from deskhand.knowledge.guest_teams import forget_idle_guests
from deskhand.knowledge.ingest.parser import Parser, installation
from deskhand.knowledge.ingest.progress import Report, unreported
from deskhand.knowledge.restrictions import SpecialistGroups, narrowed, sorted_groups
from deskhand.knowledge.sharing import NOBODY
from deskhand.knowledge.sources.base import DocumentSource, SyncContext
from deskhand.knowledge.sync.entries import SourceEntry, Sources, entries_of
from deskhand.knowledge.sync.notes import StoredNotes
from deskhand.knowledge.sync.one_pass import SyncPass, SyncReport
from deskhand.knowledge.sync.outage import PATIENCE_SECONDS
from deskhand.store import documents, reader_lists, sources
from deskhand.store.database import Connection, Database, time_now
from deskhand.store.documents import DocumentFilter, StoredDocument
from deskhand.store.locks import exclusive
from deskhand.store.sources import StoredSource

RETRY_SECONDS = 300
"""A source that failed is tried again after this long, if its `every` is longer."""
_MIRRORS = ":mirrors"
"""The end of the stored settings of a source with `permissions: mirror`."""


class SourceStatus(BaseModel):
    key: str
    collection: str
    kind: str
    id: str = Field(description="Its path or address, as in its documents' `folder`.")
    groups: list[str]
    mirrors: bool = Field(description="Whether each document gets its readers from the service.")
    every: float = Field(description="Seconds between syncs.")
    state: Literal["waiting", "syncing", "idle"]
    documents: int
    finished_at: datetime | None
    report: SyncReport | None = Field(description="The report of the last sync that finished.")


class TeamSources:
    def __init__(
        self, database: Database, parser: Parser, team: str, cache: Path, specialists: SpecialistGroups
    ) -> None:
        self._database, self._parser, self._team = database, parser, team
        self._cache, self._specialists = cache, specialists

    def entries(self, given: Sources) -> list[SourceEntry]:
        return entries_of(self._team, given, self._specialists)

    async def prepare(self, given: Sources) -> list[StoredDocument]:
        """Apply the team file, so that its restrictions hold at once. Delete and return the documents it leaves out."""
        entries = self.entries(given)
        deleted = await documents.change(self._database, partial(self._register, given, entries))
        await forget_idle_guests(self._database, self._team)
        await self._remove_unused_caches(entries)
        for collection, siblings in given.items():
            listed = ["", *(one.id for one in siblings)]  # Uploads have an empty folder.
            orphans = await self._stored(team=self._team, collection=collection, except_folders=listed)
            for entry in entries:
                if orphans and entry.collection == collection and entry.source.fetch_later:  # They may have moved here.
                    async with exclusive(self._database, f"sync-{entry.key}", self._team, wait=True):
                        sync = self._sync(entry, StoredNotes(self._database, entry.key))
                        await sync.compare(await self._stored(**self._documents_of(entry)), orphans, unreported)
                        deleted += [document for document in sync.done if document.status == "deleted"]
            for orphan in orphans:
                deleted.append(await documents.change(self._database, partial(documents.delete, document=orphan)))
        await documents.change(self._database, reader_lists.delete_unused)
        return deleted

    async def sync_all(
        self, given: Sources, report: Report, *, force: bool, confirm: bool, collection: str | None
    ) -> list[StoredDocument]:
        """Apply the team file, and sync the sources one after another. `Library.sync` explains the options."""
        done = await self.prepare(given)
        entries = [entry for entry in self.entries(given) if collection in (None, entry.collection)]
        keys = [entry.key for entry in entries]
        failing = [one.key for one in await self.statuses(given) if one.report and one.report.problems]
        await self.request(keys if force else failing)
        if confirm:
            await self.confirm(keys)
        syncs = [(entry, sync) for entry in entries if (sync := await self.run(entry, report))]
        for number, (entry, sync) in enumerate(syncs):
            if sync.missing and any(later.report.indexed for _, later in syncs[number + 1 :]):
                done += [document for document in sync.done if document.id and document.status != "failed"]
                await self.request([entry.key])  # What it lacks may have moved to one of the later sources.
                sync = await self.run(entry, report) or sync
            remark = partial(StoredDocument, id="", name=entry.source.id, status="unchanged")
            done += [*sync.done, *(remark(detail=text) for text in sync.report.remarks)]
        return done

    async def request(self, keys: Sequence[str]) -> None:
        """Make these sources due. A running sync may have missed the change, so another will follow it."""
        await self._database.write(partial(sources.request_sync, keys=keys))

    async def confirm(self, keys: Sequence[str]) -> None:
        """Have the next sync of each source delete the documents that it lacks, however many they are."""
        await self._database.write(partial(sources.confirm_missing, keys=keys))

    async def due(self, entries: Iterable[SourceEntry]) -> list[SourceEntry]:
        """Return the entries that need a sync, or are being synced."""
        rows, now = await self._database.read(self._rows)
        return [entry for entry in entries if entry.key in rows and _is_due(rows[entry.key], entry.source, now)]

    async def run(self, entry: SourceEntry, report: Report = unreported) -> SyncPass | None:
        """Sync one source, if it is still due. The lock is needed because a command may sync beside the servers."""
        async with exclusive(self._database, f"sync-{entry.key}", self._team, wait=True):
            rows, now = await self._database.read(self._rows)
            if not ((row := rows.get(entry.key)) and _is_due(row, entry.source, now)):
                return None
            await self._database.write(partial(sources.start_sync, key=entry.key, started_at=now))
            # A replica that still runs with an older team file must not undo the limits of the newer one.
            newest = {"groups": list(row.groups), **({"permissions": "mirror"} if _MIRRORS in row.settings else {})}
            entry = replace(entry, source=entry.source.model_copy(update=newest))
            is_in_outage = row.missing_since is not None
            sync = self._sync(entry, notes := StoredNotes(self._database, entry.key), is_in_outage=is_in_outage)
            await sync.compare(await self._stored(**self._documents_of(entry)), [], report)
            if row.missing_since is not None and now - row.missing_since >= PATIENCE_SECONDS:
                await sync.believe()
            else:
                await sync.wait_out(await self._moved_to_restricted(entry, sync.missing))
            await sync.read(report)
            await sync.tidy()
            if sync.is_whole:
                await notes.drop_unused()
            summary, missing_since = sync.report.model_dump_json(), now if sync.report.missing else None
            await self._database.write(lambda c: sources.finish_sync(c, entry.key, summary, missing_since))
            return sync

    async def statuses(self, given: Sources) -> list[SourceStatus]:
        (rows, now), counts = await self._database.read(lambda c: (self._rows(c), documents.counts(c, [self._team])))

        def status(entry: SourceEntry, row: StoredSource) -> SourceStatus:
            source = entry.source
            return SourceStatus(
                key=entry.key,
                collection=entry.collection,
                kind=source.kind,
                id=source.id,
                groups=source.groups,
                mirrors=source.mirrors,
                every=source.every.total_seconds(),
                state="syncing" if row.is_unfinished else "waiting" if _is_due(row, source, now) else "idle",
                documents=counts.get((self._team, entry.collection, source.id), 0),
                finished_at=row.finished_at,
                report=SyncReport.model_validate_json(row.report) if row.report else None,
            )

        return [status(entry, rows[entry.key]) for entry in self.entries(given) if entry.key in rows]

    def _register(self, given: Sources, entries: Sequence[SourceEntry], connection: Connection) -> list[StoredDocument]:
        """Store the team file's sources, and return the documents that their changed entries no longer allow.

        A source becomes due at once if its entry has changed, if it has no documents, or if it is cheap to list.
        """
        rows, deleted = sources.of_team(connection, self._team), []
        for entry in entries:
            row, groups, its = rows.get(entry.key), sorted_groups(entry.source.groups), self._documents_of(entry)
            settings = f"{entry.settings}:{installation()}{_MIRRORS if entry.source.mirrors else ''}"
            is_changed = not row or row.settings != settings
            if entry.source.local or is_changed or not documents.exists(connection, **its):
                sources.save(connection, entry.key, self._team, entry.collection, groups, settings)
            with_other_groups: DocumentFilter = {**its, "except_groups": groups}
            if is_changed or (not entry.source.own_groups and documents.exists(connection, **with_other_groups)):
                deleted += self._restrict(connection, entry, row)
        ours = {key for key, row in rows.items() if row.collection is None or row.collection in given}
        sources.delete(connection, ours - {entry.key for entry in entries})
        return deleted

    def _restrict(
        self, connection: Connection, entry: SourceEntry, before: StoredSource | None
    ) -> list[StoredDocument]:
        """Apply a changed entry to its stored documents without reaching the source. Return those that are deleted."""
        source, groups, deleted = entry.source, sorted_groups(entry.source.groups), []
        groups_before, is_new = before.groups if before else (), not (before and entry.settings in before.settings)
        is_in_doubt = is_new and entry.restrictions.may_hide_closed_places(entry.collection, source.id)
        for document in documents.find(connection, **self._documents_of(entry)):
            allowed = groups
            if source.own_groups:  # The groups may be the document's own, so only a listing may widen them.
                allowed = narrowed(document.groups, groups if document.groups in ((), groups_before) else ())
            # If only a listing can say who may read it, as when its source begins to mirror, it is closed until then.
            readers = NOBODY if is_in_doubt or (source.mirrors and not document.readers) else document.readers
            if entry.is_closed(source.place_of(document.name)) or not source.selects(document.name):
                deleted.append(documents.delete(connection, document))
            elif (allowed, readers) != document.audience:
                documents.save(connection, document.with_(groups=allowed, readers=readers))
        return deleted

    async def _moved_to_restricted(self, entry: SourceEntry, missing: Sequence[StoredDocument]) -> list[StoredDocument]:
        """Return the missing documents whose content has since been indexed from another place, which is restricted."""
        if not missing:
            return []
        restricted = [collection for collection, groups in self._specialists.by_collection.items() if groups]
        others = await self._database.read(lambda c: documents.find_restricted(c, restricted, team=self._team))
        newest_last = sorted(others, key=lambda other: other.indexed_at.timestamp() if other.indexed_at else 0)
        missing_ids = {document.id for document in missing}
        copies = {other.digest: other for other in newest_last if other.id not in missing_ids}

        def has_moved(document: StoredDocument) -> bool:
            if not ((copy := copies.get(document.digest)) and copy.indexed_at and document.indexed_at):
                return False
            place = entry.restrictions.place_of(copy.collection, copy.folder, copy.name)
            return copy.indexed_at > document.indexed_at and place != entry.source.place_of(document.name)

        return list(filter(has_moved, missing))

    async def _remove_unused_caches(self, entries: Sequence[SourceEntry]) -> None:
        """Delete the cache folders that belong to no team's source and are not in use. Each is named by a key."""
        others = await self._database.read(partial(sources.keys_of_other_teams, team=self._team))
        kept = others | {entry.key for entry in entries}
        for cache in await asyncio.to_thread(lambda: list(self._cache.glob("[0-9a-f]" * 16))):
            if cache.name not in kept:
                async with exclusive(self._database, f"sync-{cache.name}", self._team, wait=False) as is_free:
                    if is_free:
                        await asyncio.to_thread(shutil.rmtree, cache, ignore_errors=True)

    def _documents_of(self, entry: SourceEntry) -> DocumentFilter:
        return {"team": self._team, "collection": entry.collection, "folder": entry.source.id}

    def _sync(self, entry: SourceEntry, notes: StoredNotes, *, is_in_outage: bool = False) -> SyncPass:
        like = StoredDocument(name="", team=self._team, collection=entry.collection, folder=entry.source.id)
        context = SyncContext(entry.siblings, notes, self._cache / entry.key, entry.is_closed, is_in_outage)
        return SyncPass(self._database, self._parser, entry.source, context, like)

    def _rows(self, connection: Connection) -> tuple[dict[str, StoredSource], float]:
        """Return the team's stored sources by key, and the time on the database's clock."""
        return sources.of_team(connection, self._team), time_now(connection)

    async def _stored(self, **which: Unpack[DocumentFilter]) -> list[StoredDocument]:
        return await self._database.read(lambda connection: documents.find(connection, **which))


def _is_due(row: StoredSource, source: DocumentSource, now: float) -> bool:
    if row.finished_at is None or row.is_unfinished or (row.requested_at or 0) >= (row.started_at or 0):
        return True
    every, failed = source.every.total_seconds(), row.report and json.loads(row.report)["problems"]
    return now >= row.finished_at + (min(every, RETRY_SECONDS) if failed else every)
