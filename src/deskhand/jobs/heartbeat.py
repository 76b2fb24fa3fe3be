"""Show the other processes that this one is alive.

The heartbeat has its own thread, so that neither a busy database pool nor a tool that blocks the event loop
makes the process look dead.
"""

import asyncio
import logging
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress

from deskhand.core.errors import DeskhandError
from deskhand.jobs.runner import Runner
from deskhand.store import runs, workers
from deskhand.store.database import Connection

LONGEST_STALL = 120
"""The seconds for which the event loop may stand still. After that the process counts as hung, and its runs move on."""

log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(self, runner: Runner, timeout: float, is_working: Callable[[], bool]) -> None:
        self._runner, self._database, self._loop = runner, runner.database, asyncio.get_running_loop()
        self.timeout, self._is_working = timeout, is_working
        self._last_beat = self._steady_from = time.monotonic()
        self._loop_thread = threading.get_ident()
        self._loop_asked_at: float | None = None
        self._warned = False
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._go_on, name="deskhand-heartbeat", daemon=True)

    @property
    def is_steady(self) -> bool:
        """Whether this process has missed no beat lately, and so can judge that others are dead.

        Whatever made it miss one, such as a restart of the database, may have made live replicas miss theirs.
        """
        return self._steady_from <= time.monotonic() <= self._last_beat + self.timeout / 2

    async def start(self) -> None:
        await asyncio.to_thread(self._beat)
        self._thread.start()

    async def stop(self) -> None:
        """Mark this process as gone, so that another can take over its unfinished work without waiting."""
        self._stopped.set()
        if self._thread.is_alive():
            await asyncio.to_thread(self._thread.join, 2)

    def _go_on(self) -> None:
        while not (self._stopped.wait(self.timeout / (8 if self._is_working() else 4)) or self._loop.is_closed()):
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
        self._database.run(self._record, write=True, begin=False)
        now = time.monotonic()
        if now - self._last_beat > self.timeout / 2:
            self._steady_from = now + self.timeout / 2
        self._last_beat = now

    def _stall(self) -> float:
        """Return the seconds for which the event loop has not answered, and log what is blocking it."""
        if (asked_at := self._loop_asked_at) is None:
            self._loop_asked_at, self._warned = time.monotonic(), False
            self._loop.call_soon_threadsafe(setattr, self, "_loop_asked_at", None)
            return 0
        seconds = time.monotonic() - asked_at
        if seconds > self.timeout / 2 and not self._warned:
            self._warned = True
            where = traceback.extract_stack(sys._current_frames().get(self._loop_thread))[-3:]
            places = ", then ".join(f"{frame.name} ({frame.filename}:{frame.lineno})" for frame in where)
            log.warning("All runs are held up by %s. A function that blocks must not be `async`.", places)
        return seconds

    def _leave(self, connection: Connection) -> None:
        runs.abandon_all(connection, self._runner.worker_id)  # An abandoned run is not suspected of a crash.
        self._record(connection, seconds_ago=self.timeout + 1)

    def _record(self, connection: Connection, seconds_ago: float = 0) -> None:
        runner = self._runner
        workers.beat(connection, runner.worker_id, runner.team, serving=runner.serving, seconds_ago=seconds_ago)
