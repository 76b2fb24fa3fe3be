"""Store the events and state of runs in progress. Many runs share each transaction."""

import asyncio
import json
import time
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import sqlalchemy as sa

from deskhand.agents.state import State
from deskhand.core.events import Event, Token
from deskhand.runs import transitions
from deskhand.runs.followers import Followers
from deskhand.store.database import Database, insert_in
from deskhand.store.tables.runs import events, runs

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
    writing: bool = False
    has_follower: bool = False
    """Its end has let the next run of its thread into the queue."""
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

    async def save(self, state: State) -> None:
        self.state = state.model_dump_json()
        await self._stored()

    async def finish(self) -> list[Event]:
        """The events that are not stored yet. They go with the run's result, in one transaction."""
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
    def change(self) -> dict[str, Any]:
        last = self.after + len(self.events)
        return {"run": self.attempt.run_id, "number": self.attempt.number, "last": last, "saved": self.state}

    @property
    def event_rows(self) -> list[dict[str, Any]]:
        return transitions.event_rows(self.attempt.run_id, self.after, self.events)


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
        stored: list[_Write] = []
        try:
            store = _store_in_one_statement if self._database.postgres else _store
            live = [write for write in batch if not write.attempt.ended]
            stored = await self._database.write(partial(store, live), begin=False)
        finally:
            current = {write.attempt for write in stored}
            for write in batch:
                write.attempt.writing = False
                if write.attempt in current:
                    write.attempt.last_event += len(write.events)
                    entries = list(enumerate(write.events, write.after + 1))
                    self._followers.publish(write.attempt.run_id, write.after, entries)
                else:
                    write.attempt.ended = True
                for future in write.waiting:
                    if not future.done():
                        future.set_result(None)


def _store(batch: list[_Write], connection: sa.Connection) -> list[_Write]:
    """Returns the writes whose attempt is still its run's current one. No other is stored."""
    batch = [write for write in batch if connection.execute(_ADVANCE, write.change).rowcount]
    if rows := [row for write in batch for row in write.event_rows]:
        connection.execute(_ADD_EVENTS, rows)
    return batch


def _store_in_one_statement(batch: list[_Write], connection: sa.Connection) -> list[_Write]:
    """The same for PostgreSQL, to which each statement is a round trip."""
    writes = json.dumps([write.change | {"events": write.event_rows} for write in batch], ensure_ascii=False)
    given = {"ids": [write.attempt.run_id for write in batch], "writes": writes}
    current = {tuple(row) for row in connection.execute(_STORE, given)}
    return [write for write in batch if (write.attempt.run_id, write.attempt.number) in current]


_ADD_EVENTS = insert_in("sqlite", events).on_conflict_do_nothing()
_ADVANCE = (
    runs.update()
    .where(runs.c.id == sa.bindparam("run"), runs.c.attempt == sa.bindparam("number"))
    .values(last_event=sa.bindparam("last"), state=sa.func.coalesce(sa.bindparam("saved", type_=sa.Text), runs.c.state))
)
_STORE = sa.text("""
    WITH advanced AS (
        UPDATE deskhand_runs AS runs SET last_event = given.last, state = coalesce(given.saved, runs.state)
        FROM json_to_recordset(:writes) AS given(run text, number int, last int, saved text, events json)
        WHERE runs.id = ANY(:ids) AND runs.id = given.run AND runs.attempt = given.number
        RETURNING runs.id, runs.attempt, given.events
    ), added AS (
        INSERT INTO deskhand_events (run_id, id, type, body)
        SELECT advanced.id, event.id, event.type, event.body
        FROM advanced, json_to_recordset(advanced.events) AS event(id int, type text, body text)
        ON CONFLICT DO NOTHING
    )
    SELECT id, attempt FROM advanced
""")
