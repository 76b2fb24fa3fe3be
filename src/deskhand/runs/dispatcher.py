"""Start and stop the queue, the worker and the background jobs, and see that each stored attempt is worked on."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

import sqlalchemy as sa

from deskhand.agents.agent import Agents
from deskhand.agents.state import SUPERVISOR
from deskhand.config.settings import Settings
from deskhand.core.errors import DeskhandError
from deskhand.core.events import Run
from deskhand.jobs.heartbeat import Heartbeat
from deskhand.jobs.queue import Queue
from deskhand.knowledge.library import Library
from deskhand.knowledge.sync.background import BackgroundSyncs
from deskhand.runs.approvals import Approvals
from deskhand.runs.followers import Followers
from deskhand.runs.intake import Intake
from deskhand.runs.maintenance import Maintenance
from deskhand.runs.webhook import announce
from deskhand.runs.worker import Worker
from deskhand.store.database import Database
from deskhand.store.tables.runs import runs

POLL_SECONDS = 0.15
"""How soon a process sees what another has done to a run that it follows or works on."""
PRUNE_SECONDS, SCRUB_SECONDS = 600, 2

_PROGRESS = sa.select(*runs.c["id", "attempt", "last_event"]).where(runs.c.id.in_(sa.bindparam("ids", expanding=True)))

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(
        self, database: Database, agents: Agents, library: Library, settings: Settings, *, serving: bool
    ) -> None:
        self._database, self._settings = database, settings
        self._concurrency = concurrency = _concurrency(agents, settings)
        self._busy = asyncio.Event()
        """There may be runs to follow or work on, and so to poll for."""
        self.syncs = BackgroundSyncs(library, agents.team.sources)
        sync = self.syncs.work if any(agents.team.sources.values()) else None
        self.queue = Queue(database, agents.team.name, self._work, sync, concurrency=concurrency if serving else None)
        self.followers = Followers(database, self._busy.set)
        self.worker: Worker = Worker(self.queue, agents, self.followers, concurrency)
        self.worker.on_started.append(self._busy.set)
        self.approvals = Approvals(database, self.queue)
        self._heartbeat = Heartbeat(self.queue, settings.deskhand_takeover_seconds, lambda: bool(self.worker.working))
        self._maintenance = Maintenance(
            self.queue, self._heartbeat, self.worker, self.approvals, library.attachments, settings
        )
        self._tasks: set[asyncio.Task[None]] = set()
        self._last_in_thread: dict[object, asyncio.Task[None]] = {}
        self._accepting = 0
        self._draining: asyncio.Task[None] | None = None

    @property
    def draining(self) -> bool:
        return self._draining is not None

    async def start(self) -> None:
        await self._heartbeat.start()
        self._repeat(self.worker.writer.write, 0)
        self._repeat(self._poll, POLL_SECONDS)
        if not self._database.postgres:
            self._repeat(self._database.scrub, SCRUB_SECONDS)
        if self._settings.deskhand_approval_webhook:
            self._repeat(partial(announce, self._database, self.queue.team, self._settings), 1)
        if self.queue.serving:
            await self.queue.start()
            self._repeat(self.queue.attend, 0)
            self._repeat(self._maintenance.look, 0)
            self._repeat(self._maintenance.prune, PRUNE_SECONDS)
            self.syncs.start(self.queue)

    async def accept(self, intake: Intake) -> Run:
        """Store a run. A server that has room starts it at once, without the queue.

        Half its room is left to the queue, so that under load people take turns, and replicas share the work.
        """
        has_room = self._accepting + len(self.worker.working) < self._concurrency // 2
        here = has_room and self.queue.serving and not self.draining

        async def store_and_start() -> Run:
            try:
                run = await self._database.write(
                    partial(intake.store, self.queue, self._settings.deskhand_queue_limit, here=here)
                )
            finally:
                self._accepting -= here
            if claim := intake.claim:
                self.worker.start(run.run_id, 0, claim)
            else:
                await self.dispatch(run.run_id)
            return run

        self._accepting += here
        return await asyncio.shield(store_and_start())  # A caller who leaves must not leave a stored run unstarted.

    async def dispatch(self, run_id: str) -> None:
        """Wake the queue for a stored attempt; or, if it is ours to run, run it after its thread's earlier ones."""
        if self.queue.serving:
            return self.queue.wake()
        ours = sa.select(*runs.c["attempt", "realm", "user_id", "thread_id"]).where(runs.c.worker == self.queue.worker)
        if row := await self._database.read(
            lambda connection: connection.execute(ours.where(runs.c.id == run_id)).first()
        ):
            thread = row[1:]
            self._last_in_thread[thread] = self._spawn(
                self._run_here(run_id, row.attempt, thread, self._last_in_thread.get(thread))
            )
        return None

    def drain(self) -> asyncio.Task[None]:
        """Take no more work, let what is under way finish for a while, and leave the rest to another process."""
        self._draining = self._draining or asyncio.create_task(self._drain())
        return self._draining

    async def stop(self) -> None:
        await self.drain()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._heartbeat.stop()

    async def _work(self, run_id: str, attempt: int) -> None:
        await self.worker.work(run_id, attempt)
        # Its slot is free once DBOS has recorded the end. Whoever is next need not wait for a poll.
        asyncio.get_running_loop().call_later(0.02, self.queue.wake)

    async def _drain(self) -> None:
        seconds = self._settings.deskhand_drain_seconds if self.queue.serving and self.worker.working else 0
        await self.syncs.stop()
        await asyncio.gather(self.queue.stop(seconds), self.worker.finish(seconds))
        await self.worker.stop()
        self.followers.close()

    async def _run_here(self, run_id: str, attempt: int, thread: object, earlier: asyncio.Task[None] | None) -> None:
        try:
            if earlier:
                await asyncio.wait([earlier])
            await self.worker.work(run_id, attempt)
        finally:
            if self._last_in_thread[thread] is asyncio.current_task():
                del self._last_in_thread[thread]

    async def _poll(self) -> None:
        followed, worked_on = self.followers.run_ids, {run_id for run_id, _ in self.worker.working}
        if not (followed or worked_on):
            self._busy.clear()
            await self._busy.wait()
            return
        ids = {"ids": list({*followed, *worked_on})}
        rows = {row.id: row for row in await self._database.read(lambda c: c.execute(_PROGRESS, ids).all())}
        for run_id in worked_on:
            self.worker.interrupt(run_id, rows[run_id].attempt if run_id in rows else None)
        await self.followers.catch_up({id: rows[id].last_event if id in rows else None for id in followed})

    def _repeat(self, job: Callable[[], Awaitable[None]], pause: float) -> None:
        async def repeat() -> None:
            while True:
                try:
                    await job()
                    await asyncio.sleep(pause)
                except Exception as error:
                    if isinstance(error, DeskhandError):
                        log.warning("%s", error)
                    elif not self.draining:
                        log.exception("A background job failed, and will run again")
                    await asyncio.sleep(max(pause, POLL_SECONDS))

        self._spawn(repeat())

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task


def _concurrency(agents: Agents, settings: Settings) -> int:
    """Unless it is set, no more runs are at work than the team's model takes requests. More would all end late."""
    is_set = "deskhand_concurrency" in settings.model_fields_set
    return settings.deskhand_concurrency if is_set else agents.models[SUPERVISOR].slots or settings.deskhand_concurrency
