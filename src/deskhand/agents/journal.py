"""The record of a turn in progress: its step events, and checkpoints of its state."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Literal, Protocol

from deskhand.agents.clock import Clock
from deskhand.agents.sourced import SourcedAddresses
from deskhand.agents.state import SUSPECT_CRASHES, Call, State, Work
from deskhand.core.events import Event, Step, Verdict
from deskhand.core.text import clean, clip, redact

STEP_CHARACTERS, TITLE_CHARACTERS = 2000, 100
CHECK_IN_SECONDS = 1


class Checkpointer(Protocol):
    """The destination of a turn's events and state. Whoever starts the turn provides it."""

    def emit(self, event: Event) -> None: ...

    async def save(self, state: State | None) -> None:
        """Store any state and the events so far. Raise if the run was cancelled, or taken over by another process."""

    def save_soon(self, state: State) -> None:
        """Store the state along with the next events, without waiting. A later `save` supersedes this."""


class Journal:
    def __init__(
        self,
        state: State,
        checkpointer: Checkpointer,
        clock: Clock,
        suspects_lock: asyncio.Lock,
        addresses: SourcedAddresses,
    ) -> None:
        self._state, self._checkpointer, self._clock, self._suspects_lock = state, checkpointer, clock, suspects_lock
        self.emit, self._addresses = checkpointer.emit, addresses
        self._saved_at = 0.0

    def record_time(self) -> float:
        """Write the seconds that the turn has spent into its state, and return them."""
        self._state.reading_seconds = self._clock.reading_seconds
        self._state.seconds = round(self._clock.seconds + self._state.reading_seconds, 3)
        return self._state.seconds

    def step(
        self,
        status: Literal["tool_start", "tool_end", "node_end"],
        agent: str,
        content: str = "",
        call: Call | None = None,
        grade: Verdict | None = None,
        title: str = "",
        work: Work | None = None,
    ) -> None:
        is_arguments = status == "tool_start" and not (call and call.work)
        content = self._addresses.masked(redact(clean(clip(content, STEP_CHARACTERS))), is_code=is_arguments)
        step = Step(status=status, agent=agent, content=content, at=self.record_time(), grade=grade)
        step.title = title and self._addresses.masked(redact(clean(" ".join(title.split())[:TITLE_CHARACTERS])))
        if work and (handoffs := [one for one in self._state.handoffs if one.name == agent])[1:]:
            step.handoff = next((one.key[:12] for one in handoffs if one.work is work), None)
        if call:
            step.tool, step.call, step.failed = self._addresses.masked(clean(call.tool)), call.key[:12], call.failed
        self.emit(step)

    def progress(self, agent: str, call: Call, done: int, total: int) -> None:
        at, id = self.record_time(), call.key[:12]
        self.emit(Step(status="progress", agent=agent, tool=call.tool, call=id, at=at, progress=(done, total)))

    async def check_in(self) -> None:
        """Make sure that the run has not been cancelled. Unlike `save`, this seldom stores the whole state."""
        if is_due := time.monotonic() - self._saved_at >= CHECK_IN_SECONDS:
            self._saved_at = time.monotonic()
        await self._checkpointer.save(self._state if is_due else None)

    async def save(self) -> None:
        """Store a checkpoint, and wait until it is written.

        This is done before each model or tool call, so that a crash loses no work and nothing starts after a cancel.
        """
        self.record_time()
        await self._checkpointer.save(self._state)

    def save_soon(self) -> None:
        """Store a checkpoint without waiting for it. That is enough before a step that is brief and safe to repeat."""
        self.record_time()
        self._checkpointer.save_soon(self._state)

    @asynccontextmanager
    async def risking_crash(self) -> AsyncIterator[None]:
        """Mark the state while the block saves a checkpoint and then calls code that might crash the process.

        Runs that are suspected of earlier crashes enter such blocks one at a time, so that the next crash shows which
        of them is to blame.
        """
        async with AsyncExitStack() as stack:
            if is_suspect := self._state.crashes >= SUSPECT_CRASHES:
                with self._clock.waiting():
                    await stack.enter_async_context(self._suspects_lock)
            self._state.calls_under_way += 1
            try:
                yield
            finally:
                self._state.calls_under_way -= 1
            if is_suspect:
                await self.save()
