"""The two kinds of background work that a feature can declare.

A name is stored with what DBOS has queued, so changing one needs a migration.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field


@dataclass(eq=False)
class Job:
    """Work that a table records as owed, such as the uploads that are still to be read.

    The table is the truth, and the queue only decides who does the work and when. So whatever a command, an earlier
    release or a dead process left undone is found again. One key is worked on by one server at a time.
    """

    name: str
    owed: Callable[[], Awaitable[Sequence[str]]]
    """Returns the keys that need work, oldest first. A key is an id, and never text that a person wrote."""
    work: Callable[[str], Awaitable[float | None]]
    """Works on one key, and returns None, or the seconds after which to be called again. It may find nothing to do."""
    at_once: int
    """The most keys that one server works on at a time."""
    look_seconds: float
    """The time between two calls of `owed`, unless `wake` is called."""
    stop_seconds: float = 0
    """The time that a call of `work` gets to finish when the process stops."""
    is_urgent: Callable[[str], bool] = lambda _: False
    """Returns whether a key goes before the others that are waiting."""
    woken: asyncio.Event = field(default_factory=asyncio.Event, init=False)

    def wake(self) -> None:
        """Have `owed` called now. Call this after storing new work."""
        self.woken.set()


@dataclass(frozen=True)
class Chore:
    """Work that is done whenever a process starts, by one server at a time."""

    name: str
    work: Callable[[], Awaitable[None]]
    cron: str | None = None
    """A schedule on which one of the team's servers does it again. A sixth field, at the front, is for seconds."""
