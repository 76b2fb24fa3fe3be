"""Loops for what each process must do for itself, and so cannot leave to a queue that all replicas share."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from deskhand.core.errors import DeskhandError

LEAST_PAUSE_AFTER_FAILURE = 0.15

log = logging.getLogger(__name__)


class Loops:
    """A set of tasks that are stopped together."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    def repeat(self, step: Callable[[], Awaitable[object]], pause: float = 0) -> None:
        """Call `step` again and again, even if it fails, with `pause` seconds between the calls."""

        async def repeat() -> None:
            while True:
                try:
                    await step()
                    await asyncio.sleep(pause)
                except Exception as error:
                    log_failure("A background task", error)
                    await asyncio.sleep(max(pause, LEAST_PAUSE_AFTER_FAILURE))

        self.spawn(repeat())

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


async def wait_for_event(event: asyncio.Event, seconds: float) -> None:
    """Wait until the event is set, or for at most `seconds`."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


def log_failure(what: str, error: Exception) -> None:
    """Log an error of background work, with a traceback unless it is one that we raise on purpose."""
    log.warning("%s failed, and will be tried again. %s", what, error, exc_info=not isinstance(error, DeskhandError))
