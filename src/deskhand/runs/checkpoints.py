"""Store the events and state of runs in progress. Many runs share each transaction."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import partial

from deskhand.agents.state import State
from deskhand.core.events import Event, Token
from deskhand.runs.followers import Followers
from deskhand.store import events, runs
from deskhand.store.database import Connection, Database

BATCH_SECONDS = 0.1
"""The time for which events are held, so that several share one write. A draft's first token is written at once."""
MOST_WRITES = 400
"""The most checkpoints a second, over all runs. If more runs are streaming, their events are held for longer."""


class AttemptEnded(BaseException):
    """The run was cancelled or taken over, or cannot be saved. No tool's `except Exception` may swallow this."""


@dataclass(eq=False)
class Attempt:
    """Collects the events and the state of one attempt at a run, until the writer stores them."""

    writer: "CheckpointWriter"
    run_id: str
    number: int
    last_event: int
    pending: list[Event] = field(default_factory=list)
    state: str | None = None
    waiting: list[asyncio.Future[None]] = field(default_factory=list)
    ended: bool = False
    first_token_at: float | None = None
    writing: bool = False
    _in_text: bool = False

    def emit(self, event: Event) -> None:
        if isinstance(event, Token) and not self.first_token_at:
            self.first_token_at = time.time()
        last = self.pending[-1] if self.pending else None
        if isinstance(event, Token) and isinstance(last, Token):
            last.content += event.content
        else:
            self.pending.append(event)
        self.writer.schedule(self, now=isinstance(event, Token) and not self._in_text)
        self._in_text = isinstance(event, Token)

    def save_soon(self, state: State) -> None:
        self.state = state.model_dump_json()
        self.writer.schedule(self, now=False)

    async def save(self, state: State | None) -> None:
        self.state = state.model_dump_json() if state else self.state
        await self._stored()

    async def finish(self) -> list[Event]:
        """Return the events that are not stored yet, which are then stored in one transaction with the run's result."""
        self.state = None
        if self.writing or self.ended:
            await self._stored()
        unstored, self.pending = self.pending, []
        return unstored

    async def _stored(self) -> None:
        self.waiting.append(stored := asyncio.get_running_loop().create_future())
        self.writer.schedule(self, now=True)
        await stored
        if self.ended:
            raise AttemptEnded


@dataclass
class _Write:
    attempt: Attempt
    after: int
    events: list[Event]
    state: str | None
    waiting: list[asyncio.Future[None]]

    @property
    def checkpoint(self) -> runs.Checkpoint:
        run_id, last = self.attempt.run_id, self.after + len(self.events)
        return runs.Checkpoint(
            run_id, self.attempt.number, last, self.state, events.rows(run_id, self.after, self.events)
        )


class CheckpointWriter:
    def __init__(self, database: Database, followers: Followers) -> None:
        self._database, self._followers = database, followers
        self._ready: set[Attempt] = set()
        self._held: set[Attempt] = set()
        self._due, self._hold_seconds = asyncio.Event(), BATCH_SECONDS

    def schedule(self, attempt: Attempt, *, now: bool) -> None:
        if now:
            self._ready.add(attempt)
            self._due.set()
        else:
            if not self._held:
                asyncio.get_running_loop().call_later(self._hold_seconds, self._release)
            self._held.add(attempt)

    def _release(self) -> None:
        self._hold_seconds = min(max(BATCH_SECONDS, len(self._held) / MOST_WRITES), 1)
        self._ready |= self._held
        self._held = set()
        self._due.set()

    async def write(self) -> None:
        """Wait until some attempts must be stored, and store those. Events that others are holding stay held."""
        await self._due.wait()
        self._due.clear()
        attempts, self._ready = [one for one in self._ready if one.pending or one.waiting or one.state], set()
        if not (batch := [_Write(one, one.last_event, one.pending, one.state, one.waiting) for one in attempts]):
            return
        for attempt in attempts:
            attempt.pending, attempt.state, attempt.waiting, attempt.writing = [], None, [], True
        live, current = [write for write in batch if not write.attempt.ended], set[tuple[str, int]]()
        try:
            current = await self._database.write(partial(_store, live), begin=False)
        finally:
            for write in batch:
                write.attempt.writing = False
                if (write.attempt.run_id, write.attempt.number) in current:
                    write.attempt.last_event += len(write.events)
                    entries = list(enumerate(write.events, write.after + 1))
                    self._followers.publish(write.attempt.run_id, write.after, entries)
                else:
                    write.attempt.ended = True
                for future in write.waiting:
                    if not future.done():
                        future.set_result(None)


def _store(batch: list[_Write], connection: Connection) -> set[tuple[str, int]]:
    return runs.save_checkpoints(connection, [write.checkpoint for write in batch])
