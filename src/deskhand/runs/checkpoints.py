"""Store the events and state of runs in progress. Many runs share each transaction."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import partial

import sqlalchemy as sa

from deskhand.agents.state import State
from deskhand.events import Event, Token
from deskhand.runs import transitions
from deskhand.runs.followers import Followers
from deskhand.store.database import Database
from deskhand.store.runs import events, runs

BATCH_SECONDS = 0.1
"""Events are held this long, so that several share one write. A draft's first token is written at once."""
MOST_WRITES = 400
"""A second, over all runs. With more runs streaming than that allows, events are held for longer."""


class AttemptEnded(BaseException):
    """The run was cancelled or taken over, or cannot be saved. No tool's `except Exception` may swallow this."""


@dataclass(eq=False)
class Attempt:
    """The checkpointer of one attempt at a run."""

    writer: "CheckpointWriter"
    run_id: str
    number: int
    last_event: int
    pending: list[Event] = field(default_factory=list)
    state: str | None = None
    waiting: list[asyncio.Future[None]] = field(default_factory=list)
    ended: bool = False
    first_token_at: float | None = None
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

    async def save(self, state: State | None) -> None:
        self.state = state.model_dump_json() if state else self.state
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
        attempts, self._ready = [one for one in self._ready if one.pending or one.waiting], set()
        if not (batch := [_Write(one, one.last_event, one.pending, one.state, one.waiting) for one in attempts]):
            return
        for attempt in attempts:
            attempt.pending, attempt.state, attempt.waiting = [], None, []
        stored: list[_Write] = []
        try:
            stored = await self._database.write(partial(self._store, batch))
        finally:
            current = {write.attempt for write in stored}
            for write in batch:
                if write.attempt in current:
                    write.attempt.last_event += len(write.events)
                    entries = list(enumerate(write.events, write.after + 1))
                    self._followers.publish(write.attempt.run_id, write.after, entries)
                else:
                    write.attempt.ended = True
                for future in write.waiting:
                    if not future.done():
                        future.set_result(None)

    def _store(self, batch: list[_Write], connection: sa.Connection) -> list[_Write]:
        locked = connection.execute(_LOCK_RUNS, {"ids": [write.attempt.run_id for write in batch]})
        current = {(run_id, attempt) for run_id, attempt in locked}
        batch = [
            write
            for write in batch
            if (write.attempt.run_id, write.attempt.number) in current and not write.attempt.ended
        ]
        if rows := [
            row for write in batch for row in transitions.event_rows(write.attempt.run_id, write.after, write.events)
        ]:
            connection.execute(self._database.insert(events).on_conflict_do_nothing(), rows)
        changes = [
            {"run": write.attempt.run_id, "last": write.after + len(write.events), "saved": write.state}
            for write in batch
            if write.events or write.state
        ]
        if changes:
            connection.execute(_ADVANCE, changes)
        return batch


_LOCK_RUNS = (
    sa.select(runs.c.id, runs.c.attempt)
    .where(runs.c.id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(runs.c.id)
    .with_for_update()
)
_ADVANCE = (
    runs.update()
    .where(runs.c.id == sa.bindparam("run"))
    .values(last_event=sa.bindparam("last"), state=sa.func.coalesce(sa.bindparam("saved", type_=sa.Text), runs.c.state))
)
