"""The job with which a server syncs each source when it is due, and the watch that makes a changed folder due."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from watchfiles import awatch

from deskhand.core.errors import DeskhandError
from deskhand.jobs.kinds import Job
from deskhand.jobs.loops import Loops
from deskhand.knowledge.library import Library
from deskhand.knowledge.sources.folder import Folder
from deskhand.knowledge.sync.entries import Sources
from deskhand.readers.formats import is_clutter

AT_ONCE = 2
QUICK_SECONDS, SLOW_SECONDS = 1, 10
"""The least and the most time between two looks at what is due. Within these, it is half the shortest `every`."""
WATCH_AGAIN_SECONDS = 30

log = logging.getLogger(__name__)


class BackgroundSyncs:
    def __init__(self, library: Library, sources: Sources) -> None:
        self._library = library
        self._entries = entries = {entry.key: entry for entry in library.sources.entries(sources)}
        self._unsynced = set(self._entries)
        self._logged: dict[str, set[tuple[str, str]]] = {}
        self.first_done = asyncio.Event()
        """This is set once each source that was due at the start has been synced. Vectors may still be on their way."""
        self._look_seconds = max(
            QUICK_SECONDS, min([SLOW_SECONDS, *(one.source.every.total_seconds() / 2 for one in entries.values())])
        )
        self.job = Job(
            "sync",
            self._due,
            self._sync,
            AT_ONCE,
            QUICK_SECONDS,
            is_urgent=lambda key: key in entries and entries[key].source.local,
        )

    async def request(self, key: str) -> None:
        await self._library.sources.request([key])
        self.job.wake()

    @asynccontextmanager
    async def watching_folders(self) -> AsyncIterator[None]:
        """Request a folder's sync when the system reports a change. On a network drive it may not, so `every` holds."""
        loops, stopped = Loops(), asyncio.Event()
        for entry in self._entries.values():
            if isinstance(entry.source, Folder):
                loops.repeat(partial(self._watch, entry.key, entry.source.path, stopped), WATCH_AGAIN_SECONDS)
        try:
            yield
        finally:
            stopped.set()  # Each watch has a thread, which cancelling its task does not stop.
            await loops.stop()

    async def _watch(self, key: str, folder: Path, stopped: asyncio.Event) -> None:
        def matters(_: object, path: str) -> bool:
            return not is_clutter(Path(path).relative_to(folder).as_posix())

        with suppress(OSError, RuntimeError, ValueError, DeskhandError):
            async for _ in awatch(folder, watch_filter=matters, debounce=1000, step=250, stop_event=stopped):
                await self.request(key)

    async def _due(self) -> list[str]:
        due = [entry.key for entry in await self._library.sources.due(self._entries.values())]
        self._unsynced.intersection_update(due)
        if not self._unsynced:
            self.first_done.set()
            self.job.look_seconds = self._look_seconds
        return due

    async def _sync(self, key: str) -> None:
        """Sync the source, and log its new problems. A replica with another team file may not know the source."""
        if (entry := self._entries.get(key)) and (sync := await self._library.sync_one(entry)):
            told = {(one.name, one.detail) for one in sync.done if one.detail}
            told |= {(entry.source.id, remark) for remark in sync.report.remarks}
            for name, detail in sorted(told - self._logged.get(key, set())):
                log.warning("%s: %s", name, detail)
            self._logged[key] = told
