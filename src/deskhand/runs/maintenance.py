"""Show that this process is alive, take over from those that are not, and prune what is old."""

import asyncio
import logging
import time
from collections.abc import Sequence
from functools import partial

import sqlalchemy as sa

from deskhand.runs import transitions
from deskhand.runs.queue import Queue
from deskhand.settings import Settings
from deskhand.store.database import Database
from deskhand.store.runs import rates, runs, workers

log = logging.getLogger(__name__)


class Maintenance:
    def __init__(self, database: Database, queue: Queue, settings: Settings) -> None:
        self._database, self._queue, self._settings = database, queue, settings
        self._timeout = settings.deskhand_takeover_seconds
        self.interval = self._timeout / 8
        self._last_beat = self._no_takeovers_until = time.monotonic()

    async def heartbeat(self) -> None:
        await self._database.write(lambda connection: self._mark(connection, self._database.now()))
        now = time.monotonic()
        if now - self._last_beat > self._timeout / 2:
            # We missed heartbeats. The cause, such as a database restart, may have made live replicas miss theirs.
            self._no_takeovers_until = now + self._timeout / 2
        self._last_beat = now

    async def leave(self) -> None:
        """Mark this process as dead, so that another takes over its unfinished runs without waiting."""
        await self._database.write(lambda connection: self._mark(connection, self._database.now() - self._timeout - 1))

    async def take_over(self) -> None:
        now = time.monotonic()
        if now < self._no_takeovers_until or now - self._last_beat > self._timeout / 2:
            return
        orphans, dead = await self._database.read(self._find_orphans)
        for run in orphans:
            await self._database.write(partial(self._adopt, run.id, run.attempt))
        if orphans:
            log.warning("Took over %d runs from a process that has stopped.", len(orphans))
        if dead:
            await asyncio.to_thread(self._queue.recover, [worker.id for worker in dead if worker.serving])
            self._queue.wake()
            # A process that was only frozen writes its row again when it wakes.
            forget = workers.delete().where(workers.c.id.in_([worker.id for worker in dead]), ~self._alive())
            await self._database.write(lambda connection: connection.execute(forget))

    async def prune(self) -> None:
        await asyncio.to_thread(self._queue.tidy)
        idle = rates.delete().where(rates.c.since < time.time() - 3600)
        await self._database.write(lambda connection: connection.execute(idle))
        if days := self._settings.deskhand_retention_days:
            old = sa.select(runs.c.id).where(
                runs.c.team == self._queue.team, runs.c.created_at < time.time() - days * 86400
            )
            some = runs.delete().where(
                runs.c.id.in_(old.where(runs.c.status.not_in(transitions.UNFINISHED)).limit(200))
            )
            while await self._database.write(lambda connection: connection.execute(some).rowcount):
                await self._database.scrub()

    def _mark(self, connection: sa.Connection, seen_at: sa.ColumnElement[float]) -> None:
        row = self._database.insert(workers).values(
            id=self._queue.worker, team=self._queue.team, serving=self._queue.serving, seen_at=seen_at
        )
        connection.execute(row.on_conflict_do_update(index_elements=["id"], set_={"seen_at": row.excluded.seen_at}))

    def _alive(self) -> sa.ColumnElement[bool]:
        return workers.c.seen_at > self._database.now() - self._timeout

    def _find_orphans(self, connection: sa.Connection) -> tuple[Sequence[transitions.Row], Sequence[transitions.Row]]:
        held = sa.select(runs.c.id, runs.c.attempt).where(runs.c.status == "running", runs.c.worker.is_not(None))
        orphans = held.where(runs.c.worker.not_in(sa.select(workers.c.id).where(self._alive()))).order_by(
            runs.c.created_at
        )
        dead = sa.select(workers.c.id, workers.c.serving).where(~self._alive())
        return connection.execute(orphans).all(), connection.execute(dead).all()

    def _adopt(self, run_id: str, attempt: int, connection: sa.Connection) -> None:
        still = runs.select().where(runs.c.id == run_id, runs.c.attempt == attempt).with_for_update()
        if row := connection.execute(still).first():
            transitions.take_over(connection, self._queue, row)
