"""Show the other processes that this one is alive.

It has a thread of its own, so that neither a busy database pool nor a tool that blocks the event loop looks like death.
"""

import asyncio
import logging
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa

from deskhand.core.errors import DeskhandError
from deskhand.jobs.queue import Queue
from deskhand.store.tables.runs import ABANDONED, runs, workers

LONGEST_STALL = 120
"""Seconds for which the event loop may stand still. After that the process counts as hung, and its runs move on."""

log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, queue: Queue, timeout: float, is_working: Callable[[], bool]) -> None:
        self._queue, self._database = queue, queue.database
        self.timeout, self._is_working = timeout, is_working
        self._last_beat = self._steady_from = time.monotonic()
        self._loop_thread = threading.get_ident()
        self._loop_asked_at: float | None = None
        self._warned, self._seen_now = False, self._seen(self._database.now())
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._go_on, name="deskhand-heartbeat", daemon=True)

    @property
    def steady(self) -> bool:
        """If we have missed beats, the cause, such as a database restart, may have made live replicas miss theirs."""
        return self._steady_from <= time.monotonic() <= self._last_beat + self.timeout / 2

    async def start(self) -> None:
        await asyncio.to_thread(self._beat)
        self._thread.start()

    async def stop(self) -> None:
        """Another process can then take over what is unfinished, without waiting."""
        self._stopped.set()
        if self._thread.is_alive():
            await asyncio.to_thread(self._thread.join, 2)

    def _go_on(self) -> None:
        while not (self._stopped.wait(self.timeout / (8 if self._is_working() else 4)) or self._queue.loop.is_closed()):
            try:
                if self._stall() < LONGEST_STALL:
                    self._beat()
            except DeskhandError as error:
                log.warning("%s", error)
            except Exception:
                log.exception("A heartbeat failed")
        with suppress(DeskhandError):
            self._database.run(self._leave, write=True)

    def _beat(self) -> None:
        self._database.run(lambda connection: connection.execute(self._seen_now), write=True, begin=False)
        now = time.monotonic()
        if now - self._last_beat > self.timeout / 2:
            self._steady_from = now + self.timeout / 2
        self._last_beat = now

    def _stall(self) -> float:
        """For how long the event loop has not answered."""
        if (asked_at := self._loop_asked_at) is None:
            self._loop_asked_at, self._warned = time.monotonic(), False
            self._queue.loop.call_soon_threadsafe(setattr, self, "_loop_asked_at", None)
            return 0
        seconds = time.monotonic() - asked_at
        if seconds > self.timeout / 2 and not self._warned:
            self._warned = True
            where = traceback.extract_stack(sys._current_frames().get(self._loop_thread))[-3:]
            places = ", then ".join(f"{frame.name} ({frame.filename}:{frame.lineno})" for frame in where)
            log.warning("All runs are held up by %s. A function that blocks must not be `async`.", places)
        return seconds

    def _leave(self, connection: sa.Connection) -> None:
        ours = runs.update().where(runs.c.status == "running", runs.c.worker == self._queue.worker)
        connection.execute(ours, {"worker": ABANDONED})  # So that they are not suspected of a crash.
        connection.execute(self._seen(self._database.now() - self.timeout - 1))

    def _seen(self, seen_at: sa.ColumnElement[float]) -> sa.Executable:
        row = self._database.insert(workers).values(
            id=self._queue.worker, team=self._queue.team, serving=self._queue.serving, seen_at=seen_at
        )
        return row.on_conflict_do_update(index_elements=["id"], set_={"seen_at": row.excluded.seen_at})
