"""Take over from processes that have died, and prune what is old."""

import asyncio
import logging
import time
from collections.abc import Sequence
from functools import partial
from itertools import compress

import sqlalchemy as sa

from deskhand.config.settings import Settings
from deskhand.jobs.heartbeat import Heartbeat
from deskhand.jobs.queue import Queue
from deskhand.knowledge.ingest.attachments import UNUSED_SECONDS, Attachments
from deskhand.runs import admission, retention, transitions
from deskhand.runs.approvals import Approvals
from deskhand.runs.limits.spending import DAY_SECONDS, day_of
from deskhand.runs.worker import Worker
from deskhand.store import safety_copy
from deskhand.store.tables.channels import allowances, deliveries
from deskhand.store.tables.documents import sources
from deskhand.store.tables.runs import BEHIND, rates, runs, worker_is_alive, workers

BUSY_SECONDS, IDLE_TIMES = 0.5, 6
"""Between two looks while any run is at work; and how many times that while none is."""
STRAY_SECONDS = 10

log = logging.getLogger(__name__)


class Maintenance:
    def __init__(
        self,
        queue: Queue,
        heartbeat: Heartbeat,
        worker: Worker,
        waiting: Approvals,
        attachments: Attachments,
        settings: Settings,
    ) -> None:
        self._database, self._queue, self._heartbeat, self._settings = queue.database, queue, heartbeat, settings
        self._worker, self._attachments = worker, attachments
        running, behind = runs.c.status == "running", runs.c.worker == BEHIND
        orphaned = runs.c.worker.not_in(sa.select(workers.c.id).where(self._alive()))
        self._orphans = sa.select(runs.c.id, runs.c.attempt).where(running, ~behind, orphaned)
        self._dead = sa.select(workers.c.id, workers.c.serving).where(~self._alive())
        old = runs.c.created_at < self._database.now() - STRAY_SECONDS
        self._own = sa.select(runs.c.id, runs.c.attempt).where(running, runs.c.worker == queue.worker, old)
        queued = sa.exists().where(running, runs.c.team == queue.team, runs.c.worker.is_(None))
        jobs = {
            self._take_over: self._orphans.exists() | self._dead.exists(),
            self._start_stalled: sa.exists().where(running, behind),
            self._start_strays: self._own.exists(),
            self._wake_queue: queued
            | sa.exists().where(sources.c.team == queue.team, sources.c.queued_at.is_not(None)),
            waiting.expire: waiting.overdue.exists(),
        }
        self._jobs, self._needed = list(jobs), sa.select(sa.exists().where(running), *jobs.values())

    async def look(self) -> None:
        """Do what is due, and wait for the next look. One query says what that is, since it is mostly nothing."""
        is_busy, *needed = await self._database.read(lambda connection: connection.execute(self._needed).one())
        for job in compress(self._jobs, needed):
            await job()
        seconds = min(self._heartbeat.timeout / 16, BUSY_SECONDS)
        await asyncio.sleep(seconds if is_busy or any(needed) else IDLE_TIMES * seconds)

    async def _wake_queue(self) -> None:
        """Another replica may have queued the work."""
        self._queue.wake()

    async def _start_strays(self) -> None:
        """Runs that we stored as ours and never started, since the database went away as it answered."""
        for run_id, attempt in await self._database.read(lambda connection: connection.execute(self._own).all()):
            self._worker.start(run_id, attempt)

    async def _take_over(self) -> None:
        if not self._heartbeat.steady:
            return
        orphans, dead = await self._database.read(self._find_orphans)
        await asyncio.gather(*(self._database.write(partial(self._adopt, run.id, run.attempt)) for run in orphans))
        if orphans:
            self._queue.wake()
            log.warning("Took over %d runs from a process that has stopped.", len(orphans))
        if dead:
            if servers := [worker.id for worker in dead if worker.serving]:
                await self._queue.recover(servers)
            # A process that was only frozen writes its row again when it wakes.
            forget = workers.delete().where(workers.c.id.in_([worker.id for worker in dead]), ~self._alive())
            await self._database.write(lambda connection: connection.execute(forget))

    async def _start_stalled(self) -> None:
        """The threads whose head has gone."""
        for thread in await self._database.read(partial(admission.stalled_threads, self._queue.team)):
            await self._database.write(partial(admission.admit, queue=self._queue, run=thread))
            self._queue.wake()

    async def prune(self) -> None:
        await self._queue.tidy()
        await asyncio.to_thread(safety_copy.delete_old, self._settings.deskhand_home)
        idle = rates.delete().where(rates.c.since < self._database.now() - 3600)
        past = allowances.delete().where(allowances.c.day < day_of(time.time() - DAY_SECONDS))
        refused = deliveries.delete().where(
            deliveries.c.run_id.is_(None), deliveries.c.created_at < self._database.now() - DAY_SECONDS
        )
        await self._database.write(lambda connection: [connection.execute(each) for each in (idle, past, refused)])
        if kept := (self._settings.deskhand_retention_days or 0) * DAY_SECONDS:
            while await self._database.write(partial(retention.erase_some, self._database, self._queue.team, kept)):
                pass
        await self._attachments.expire(min(kept or UNUSED_SECONDS, UNUSED_SECONDS))

    def _alive(self) -> sa.ColumnElement[bool]:
        return worker_is_alive(self._database.now(), self._heartbeat.timeout)

    def _find_orphans(self, connection: sa.Connection) -> tuple[Sequence[transitions.Row], Sequence[transitions.Row]]:
        return connection.execute(self._orphans.order_by(runs.c.created_at)).all(), connection.execute(self._dead).all()

    def _adopt(self, run_id: str, attempt: int, connection: sa.Connection) -> None:
        still = runs.select().where(runs.c.id == run_id, runs.c.attempt == attempt).with_for_update()
        if row := connection.execute(still).first():
            transitions.take_over(connection, self._queue, row)
