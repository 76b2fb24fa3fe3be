"""A server's syncs. Each is queued when it is due, and whichever replica has room takes it.

A folder is looked through often, and cheaply. So a server that has room does that itself, and lets the queue rest.
"""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from watchfiles import awatch

from deskhand.core.errors import DeskhandError
from deskhand.jobs.queue import SYNCS_AT_ONCE, Queue
from deskhand.knowledge.library import Library
from deskhand.knowledge.sources.folder import Folder
from deskhand.knowledge.sync.entries import SourceEntry, Sources
from deskhand.readers.formats import is_clutter

QUICK_SECONDS, SLOW_SECONDS = 1, 10
"""Between two looks at what is due: at first, or if a source's `every` is that short; and otherwise."""
WATCH_AGAIN_SECONDS = 30

log = logging.getLogger(__name__)


class BackgroundSyncs:
    def __init__(self, library: Library, sources: Sources) -> None:
        self._library, self._syncer, self._sources = library, library.sources, sources
        self._entries = {entry.key: entry for entry in library.sources.entries(sources)}
        self._tasks: set[asyncio.Task[object]] = set()
        self._under_way: dict[asyncio.Task[None], str] = {}
        self._logged: dict[str, set[tuple[str, str]]] = {}
        self._nudged, self._stopping = asyncio.Event(), asyncio.Event()
        self.first_done = asyncio.Event()
        """Set once each source that was due at the start has been synced. Vectors may still be on their way."""

    def start(self, queue: Queue) -> None:
        folders = [
            (entry.key, entry.source.path) for entry in self._entries.values() if isinstance(entry.source, Folder)
        ]
        self._tasks |= {
            asyncio.create_task(job) for job in (self._schedule(queue), *(self._watch(*one) for one in folders))
        }

    async def stop(self) -> None:
        """A sync that is cut off stays due."""
        self._stopping.set()
        for task in (tasks := list(self._tasks)):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def request(self, key: str) -> None:
        await self._syncer.request([key])
        self._nudged.set()

    async def work(self, key: str) -> None:
        """The queue calls this. A replica with another team file may not know the source."""
        if (entry := self._entries.get(key)) and not self._stopping.is_set():
            await asyncio.wait([self._begin(entry)])

    def _begin(self, entry: SourceEntry) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(self._sync(entry)))
        self._under_way[task] = entry.key
        for forget in self._tasks.discard, self._under_way.pop:
            task.add_done_callback(forget)
        return task

    async def _sync(self, entry: SourceEntry) -> None:
        try:
            sync = await self._library.sync_one(entry)
        except Exception as error:
            log.warning(
                "%s is not being synced: %s", entry.source.id, error, exc_info=not isinstance(error, DeskhandError)
            )
            await asyncio.sleep(QUICK_SECONDS)  # It is still due.
            return
        finally:
            self._nudged.set()
        if sync:
            told = {(one.name, one.detail) for one in sync.done if one.detail}
            told |= {(entry.source.id, remark) for remark in sync.report.remarks}
            for name, detail in sorted(told - self._logged.get(entry.key, set())):
                log.warning("%s: %s", name, detail)
            self._logged[entry.key] = told

    async def _schedule(self, queue: Queue) -> None:
        def enqueue(others: list[SourceEntry], connection: sa.Connection) -> None:
            queue.database.lock(connection, "syncs")
            for entry in self._syncer.due(others, connection):
                self._syncer.mark_queued(entry, connection)
                queue.enqueue_sync(connection, entry.key, priority=1 if entry.source.local else 2)

        entries = list(self._entries.values())
        waiting = set(self._entries)
        tick = max(QUICK_SECONDS, min([SLOW_SECONDS, *(entry.source.every.total_seconds() / 2 for entry in entries)]))
        while entries:
            self._nudged.clear()
            try:
                due = await queue.database.read(lambda connection: self._syncer.due(entries, connection))
                if others := [entry for entry in due if not self._takes(entry)]:
                    await queue.database.write(partial(enqueue, others))
                    queue.wake()
                if waiting:
                    waiting -= {one.key for one in await self._syncer.statuses(self._sources) if one.state == "idle"}
            except Exception as error:
                log.warning("Documents are not being synced: %s", error, exc_info=not isinstance(error, DeskhandError))
            if not waiting:
                self.first_done.set()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._nudged.wait(), QUICK_SECONDS if waiting else tick)
        self.first_done.set()

    def _takes(self, entry: SourceEntry) -> bool:
        """Whether this server is syncing it, or begins to now."""
        if entry.key not in self._under_way.values() and entry.source.local and len(self._under_way) < SYNCS_AT_ONCE:
            self._begin(entry)
        return entry.key in self._under_way.values()

    async def _watch(self, key: str, folder: Path) -> None:
        """The system tells of a change at once. Where it cannot, as on a network drive, `every` still holds."""

        def matters(_: object, path: str) -> bool:
            return not is_clutter(Path(path).relative_to(folder).as_posix())

        while True:
            with suppress(OSError, RuntimeError, ValueError, DeskhandError):
                async for _ in awatch(folder, watch_filter=matters, debounce=1000, step=250, stop_event=self._stopping):
                    await self.request(key)
            await asyncio.sleep(WATCH_AGAIN_SECONDS)
