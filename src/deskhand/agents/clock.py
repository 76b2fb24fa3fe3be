"""Measure the time that a turn has spent. The clock stops while it queues, or reads documents for a table."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager


class Clock:
    def __init__(self, seconds: float, reading_seconds: float = 0) -> None:
        self._began = time.monotonic() - seconds
        self._stopped_at: float | None = None
        self._calls = self._waits = self._readings = 0
        self._read = reading_seconds
        self._deadlines: dict[asyncio.Timeout, float] = {}

    @property
    def seconds(self) -> float:
        return (self._stopped_at or time.monotonic()) - self._began

    @property
    def reading_seconds(self) -> float:
        """The time for which `reading` has stopped the clock."""
        return self._read + (time.monotonic() - self._stopped_at if self._stopped_at and self._readings else 0)

    @asynccontextmanager
    async def timeout(self, seconds: float | None) -> AsyncIterator[asyncio.Timeout]:
        """Work like `asyncio.timeout`, but measure the time by this clock."""
        async with asyncio.timeout(None) as timer:
            if seconds is not None:
                self._deadlines[timer] = self.seconds + seconds
                self._update()
            try:
                yield timer
            finally:
                self._deadlines.pop(timer, None)

    @contextmanager
    def model_call(self) -> Iterator[None]:
        """Count the block as one model call in progress, including any time that it spends queueing."""
        self._update(calls=1)
        try:
            yield
        finally:
            self._update(calls=-1)

    @contextmanager
    def waiting(self) -> Iterator[None]:
        """Stop the clock during the block, unless another model call is running: that may hang, and must time out."""
        self._update(waits=1)
        try:
            yield
        finally:
            self._update(waits=-1)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Stop the clock as `waiting` does, and count the time in `reading_seconds`."""
        self._update(waits=1, readings=1)
        try:
            yield
        finally:
            self._update(waits=-1, readings=-1)

    def _update(self, calls: int = 0, waits: int = 0, readings: int = 0) -> None:
        self._read, self._readings = self.reading_seconds, self._readings + readings
        self._calls, self._waits = self._calls + calls, self._waits + waits
        seconds, now, is_stopped = self.seconds, time.monotonic(), self._waits >= max(self._calls, 1)
        self._began, self._stopped_at = now - seconds, now if is_stopped else None
        for timer, deadline in self._deadlines.items():
            if not timer.expired():
                timer.reschedule(None if is_stopped else asyncio.get_running_loop().time() + deadline - seconds)
