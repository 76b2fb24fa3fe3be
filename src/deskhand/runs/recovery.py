"""Find the runs that nobody is working on, and set them going again. Every server does this, all the time."""

import asyncio
import logging
from functools import partial

from deskhand.jobs.heartbeat import Heartbeat
from deskhand.jobs.runner import Runner
from deskhand.runs import admission, transitions
from deskhand.runs.approvals import Approvals
from deskhand.runs.worker import Worker
from deskhand.store import attention, runs, threads, workers
from deskhand.store.database import Connection, Row

BUSY_SECONDS, IDLE_TIMES = 0.5, 6
"""The time between two looks while any run is at work, and how many times longer it is while none is."""
STRAY_SECONDS = 10
"""A run that this server stored as its own should have been started within this time."""

log = logging.getLogger(__name__)


class Recovery:
    def __init__(self, runner: Runner, heartbeat: Heartbeat, worker: Worker, approvals: Approvals) -> None:
        self._runner, self._heartbeat, self._worker, self._approvals = runner, heartbeat, worker, approvals
        self._database, self._timeout = runner.database, heartbeat.timeout

    async def look(self) -> None:
        """Do whatever is needed, and then wait until it is time for the next look."""
        team, worker_id = self._runner.team, self._runner.worker_id
        found = await self._database.read(lambda c: attention.look(c, team, worker_id, self._timeout, STRAY_SECONDS))
        if found.dead_worker and self._heartbeat.is_steady:
            await self._take_over()
        if found.run_in_line:
            for thread in await self._database.read(partial(threads.stalled, team=team)):
                await self._database.write(partial(admission.admit, runner=self._runner, thread=thread))
        if found.old_own_run:  # We may have stored a run, lost the reply to the commit, and so never started it.
            for run in await self._database.read(lambda c: runs.held_by(c, worker_id, STRAY_SECONDS)):
                self._worker.start(run.id, run.attempt)
        if found.queued_run:  # Another replica may have queued it, and be full.
            self._runner.wake_attempts()
        if found.overdue_approval:
            await self._approvals.expire()
        seconds = min(self._timeout / 16, BUSY_SECONDS)
        await asyncio.sleep(seconds if any(found) else IDLE_TIMES * seconds)

    async def _take_over(self) -> None:
        orphans, dead = await self._database.read(
            lambda connection: (runs.orphans(connection, self._timeout), workers.dead(connection, self._timeout))
        )
        await asyncio.gather(*(self._database.write(partial(self._adopt, orphan)) for orphan in orphans))
        if orphans:
            log.warning("Took over %d runs from a process that has stopped.", len(orphans))
        if ids := [worker.id for worker in dead]:
            await self._database.write(lambda connection: workers.forget(connection, ids, self._timeout))
            await self._runner.recover()

    def _adopt(self, orphan: Row, connection: Connection) -> None:
        if (row := runs.lock(connection, orphan.id)) and row.attempt == orphan.attempt:
            transitions.take_over(connection, self._runner, row)
