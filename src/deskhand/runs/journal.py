"""Write legs' events and state. One transaction serves every leg that has something to say."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import partial

import sqlalchemy as sa

from deskhand.agents.state import State
from deskhand.events import Event, Token
from deskhand.runs import ledger
from deskhand.runs.followers import Followers
from deskhand.store.database import Database
from deskhand.store.runs import events, runs

LINGER, MOST_WRITES = 0.1, 400
"""Seconds for which events may wait for company, or longer when that would mean more writes a second than this.
The first token of a draft does not wait."""


class LegOver(BaseException):
    """The run was cancelled or taken over, or cannot be saved. No tool's `except Exception` may swallow this."""


@dataclass(eq=False)
class Leg:
    """The journal of one leg."""

    writer: "Writer"
    run_id: str
    number: int
    last_event: int
    pending: list[Event] = field(default_factory=list)
    state: str | None = None
    waiting: list[asyncio.Future[None]] = field(default_factory=list)
    broken: bool = False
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
        if self.broken:
            raise LegOver


@dataclass
class _Write:
    leg: Leg
    after: int
    events: list[Event]
    state: str | None
    waiting: list[asyncio.Future[None]]


class Writer:
    def __init__(self, database: Database, followers: Followers) -> None:
        self._database, self._followers = database, followers
        self._ready: set[Leg] = set()
        self._lingering: set[Leg] = set()
        self._due, self._linger = asyncio.Event(), LINGER

    def schedule(self, leg: Leg, *, now: bool) -> None:
        if now:
            self._ready.add(leg)
            self._due.set()
        else:
            if not self._lingering:
                asyncio.get_running_loop().call_later(self._linger, self._release)
            self._lingering.add(leg)

    def _release(self) -> None:
        self._linger = min(max(LINGER, len(self._lingering) / MOST_WRITES), 1)
        self._ready |= self._lingering
        self._lingering = set()
        self._due.set()

    async def write(self) -> None:
        """Wait until something is due, and store it. One leg's hurry does not hurry the others."""
        await self._due.wait()
        self._due.clear()
        legs, self._ready = [leg for leg in self._ready if leg.pending or leg.waiting], set()
        if not (batch := [_Write(leg, leg.last_event, leg.pending, leg.state, leg.waiting) for leg in legs]):
            return
        for leg in legs:
            leg.pending, leg.state, leg.waiting = [], None, []
        stored: list[_Write] = []
        try:
            stored = await self._database.write(partial(self._store, batch))
        finally:
            current = {write.leg for write in stored}
            for write in batch:
                if write.leg in current:
                    write.leg.last_event += len(write.events)
                    entries = list(enumerate(write.events, write.after + 1))
                    self._followers.publish(write.leg.run_id, write.after, entries)
                else:
                    write.leg.broken = True
                for future in write.waiting:
                    if not future.done():
                        future.set_result(None)

    def _store(self, batch: list[_Write], connection: sa.Connection) -> list[_Write]:
        held = connection.execute(_HELD, {"ids": [write.leg.run_id for write in batch]})
        current = {(run_id, leg) for run_id, leg in held}
        batch = [write for write in batch if (write.leg.run_id, write.leg.number) in current and not write.leg.broken]
        if rows := [row for write in batch for row in ledger.event_rows(write.leg.run_id, write.after, write.events)]:
            connection.execute(self._database.insert(events).on_conflict_do_nothing(), rows)
        changes = [
            {"run": write.leg.run_id, "last": write.after + len(write.events), "saved": write.state}
            for write in batch
            if write.events or write.state
        ]
        if changes:
            connection.execute(_ADVANCE, changes)
        return batch


_HELD = (
    sa.select(runs.c.id, runs.c.leg)
    .where(runs.c.id.in_(sa.bindparam("ids", expanding=True)))
    .order_by(runs.c.id)
    .with_for_update()
)
_ADVANCE = (
    runs.update()
    .where(runs.c.id == sa.bindparam("run"))
    .values(last_event=sa.bindparam("last"), state=sa.func.coalesce(sa.bindparam("saved", type_=sa.Text), runs.c.state))
)
