"""Follow a run's log from any process.

The events of a run that this process works on are handed over as they are stored. Those of other runs are polled for.
"""

import asyncio
from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from deskhand.core.errors import DeskhandError, NotFound, ServiceError
from deskhand.core.events import Done, Failed
from deskhand.store import events
from deskhand.store.database import Database
from deskhand.store.events import LogEntry


@dataclass(eq=False)
class _Follower:
    last: int
    inbox: asyncio.Queue[LogEntry | DeskhandError] = field(default_factory=asyncio.Queue)


class Followers:
    def __init__(self, database: Database, on_followed: Callable[[], None]) -> None:
        self._database, self._on_followed = database, on_followed
        self._by_run: dict[str, set[_Follower]] = {}

    @property
    def run_ids(self) -> list[str]:
        return list(self._by_run)

    async def follow(self, run_id: str, after: int, *, is_new: bool = False) -> AsyncGenerator[LogEntry]:
        """Yield the events after this id, up to the one that ends the run or says that it waits.

        If the run `is_new`, the database is not asked at first. The next poll brings any events that it has.
        """
        follower = _Follower(after)
        self._by_run.setdefault(run_id, set()).add(follower)
        self._on_followed()
        try:
            if not is_new:
                await self._fetch({run_id: after})
            while True:
                entry = await follower.inbox.get()
                if isinstance(entry, DeskhandError):
                    raise entry
                yield entry
                if isinstance(entry[1], Done | Failed):
                    return
        finally:
            self._by_run[run_id].discard(follower)
            if not self._by_run[run_id]:
                del self._by_run[run_id]

    def publish(self, run_id: str, after: int, entries: Sequence[LogEntry]) -> None:
        """Hand over all the events that follow the id `after`. A follower who is further behind waits for a poll."""
        for follower in self._by_run.get(run_id, ()):
            if follower.last >= after:
                for entry in entries:
                    if entry[0] > follower.last:
                        follower.last = entry[0]
                        follower.inbox.put_nowait(entry)

    async def catch_up(self, last_events: Mapping[str, int | None]) -> None:
        """Given each run's last event, or None if the run is gone, fetch what its followers lack."""
        behind = {}
        for run_id, last_event in last_events.items():
            if last_event is None:
                self._dismiss(run_id, NotFound("The run was deleted."))
            elif (after := min((each.last for each in self._by_run.get(run_id, ())), default=last_event)) < last_event:
                behind[run_id] = after
        wanted = list(behind.items())
        for start in range(0, len(wanted), 200):
            await self._fetch(dict(wanted[start : start + 200]))

    def close(self) -> None:
        for run_id in self._by_run:
            self._dismiss(run_id, ServiceError(f"This server is stopping. Run {run_id} goes on: ask for it again."))

    def _dismiss(self, run_id: str, why: DeskhandError) -> None:
        for follower in self._by_run.get(run_id, ()):
            follower.inbox.put_nowait(why)

    async def _fetch(self, after: dict[str, int]) -> None:
        for run_id, entries in (await self._database.read(partial(events.since, after=after))).items():
            self.publish(run_id, after[run_id], entries)
