"""Take over from processes that have died, and prune what is old."""

import asyncio
import logging
import time
from collections.abc import Sequence
from functools import partial

import sqlalchemy as sa

from deskhand.runs import admission, transitions
from deskhand.runs.heartbeat import Heartbeat
from deskhand.runs.queue import Queue
from deskhand.runs.spending import DAY_SECONDS, day_of
from deskhand.settings import Settings
from deskhand.store.channels import allowances, deliveries
from deskhand.store.runs import BEHIND, rates, runs, workers

log = logging.getLogger(__name__)


class Maintenance:
    def __init__(self, queue: Queue, heartbeat: Heartbeat, settings: Settings) -> None:
        self._database, self._queue, self._heartbeat, self._settings = queue.database, queue, heartbeat, settings

    async def take_over(self) -> None:
        if not self._heartbeat.steady:
            return
        orphans, dead = await self._database.read(self._find_orphans)
        await asyncio.gather(*(self._database.write(partial(self._adopt, run.id, run.attempt)) for run in orphans))
        if orphans:
            self._queue.wake()
            log.warning("Took over %d runs from a process that has stopped.", len(orphans))
        if dead:
            await asyncio.to_thread(self._queue.recover, [worker.id for worker in dead if worker.serving])
            self._queue.wake()
            # A process that was only frozen writes its row again when it wakes.
            forget = workers.delete().where(workers.c.id.in_([worker.id for worker in dead]), ~self._alive())
            await self._database.write(lambda connection: connection.execute(forget))

    async def catch_up(self) -> None:
        """Do what had to be left: start the threads whose head has gone, and empty SQLite's log."""
        for thread in await self._database.read(partial(admission.stalled_threads, self._queue.team)):
            await self._database.write(partial(admission.admit, queue=self._queue, run=thread))
        if self._database.unscrubbed:
            await self._database.scrub()

    async def prune(self) -> None:
        await asyncio.to_thread(self._queue.tidy)
        idle = rates.delete().where(rates.c.since < self._database.now() - 3600)
        past = allowances.delete().where(allowances.c.day < day_of(time.time() - DAY_SECONDS))
        refused = deliveries.delete().where(
            deliveries.c.run_id.is_(None), deliveries.c.created_at < self._database.now() - DAY_SECONDS
        )
        await self._database.write(lambda connection: [connection.execute(each) for each in (idle, past, refused)])
        if days := self._settings.deskhand_retention_days:
            old = sa.select(runs.c.id).where(
                runs.c.team == self._queue.team, runs.c.created_at < self._database.now() - days * DAY_SECONDS
            )
            some = runs.delete().where(
                runs.c.id.in_(old.where(runs.c.status.not_in(transitions.UNFINISHED)).limit(200))
            )
            while await self._database.write(lambda connection: connection.execute(some).rowcount):
                await self._database.scrub()

    def _alive(self) -> sa.ColumnElement[bool]:
        return workers.c.seen_at > self._database.now() - self._heartbeat.timeout

    def _find_orphans(self, connection: sa.Connection) -> tuple[Sequence[transitions.Row], Sequence[transitions.Row]]:
        held = sa.select(runs.c.id, runs.c.attempt).where(runs.c.status == "running", runs.c.worker != BEHIND)
        orphans = held.where(runs.c.worker.not_in(sa.select(workers.c.id).where(self._alive()))).order_by(
            runs.c.created_at
        )
        dead = sa.select(workers.c.id, workers.c.serving).where(~self._alive())
        return connection.execute(orphans).all(), connection.execute(dead).all()

    def _adopt(self, run_id: str, attempt: int, connection: sa.Connection) -> None:
        still = runs.select().where(runs.c.id == run_id, runs.c.attempt == attempt).with_for_update()
        if row := connection.execute(still).first():
            transitions.take_over(connection, self._queue, row)
