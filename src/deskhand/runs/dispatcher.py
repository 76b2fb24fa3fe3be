"""Start and stop all that a process does in the background, and see that each attempt it stores is worked on."""

import asyncio
from collections.abc import Sequence
from functools import partial

from deskhand.agents.agent import Agents
from deskhand.agents.state import SUPERVISOR
from deskhand.config.settings import Settings
from deskhand.core.events import Run
from deskhand.jobs.heartbeat import Heartbeat
from deskhand.jobs.kinds import Chore, Job
from deskhand.jobs.loops import Loops
from deskhand.jobs.runner import Runner
from deskhand.runs.approvals import Approvals
from deskhand.runs.followers import Followers
from deskhand.runs.intake import Intake
from deskhand.runs.recovery import Recovery
from deskhand.runs.worker import Activity, Worker
from deskhand.store import runs
from deskhand.store.threads import ThreadKey

POLL_SECONDS = 0.15
"""The time within which a process sees what another has done to a run that it follows or works on."""
SCRUB_SECONDS = 2


class Dispatcher:
    def __init__(self, runner: Runner, agents: Agents, activity: Activity, settings: Settings) -> None:
        self._runner, self._database, self._settings, self._team = runner, runner.database, settings, agents.team
        self._concurrency = _concurrency(agents, settings)
        self._busy = asyncio.Event()
        """This is set while there may be runs to follow or work on, and so to poll for."""
        self.followers = Followers(self._database, self._busy.set)
        self.worker = Worker(runner, agents, self.followers, activity, self._concurrency, on_started=self._busy.set)
        self._heartbeat = Heartbeat(runner, settings.deskhand_takeover_seconds, lambda: bool(activity.attempts))
        self._attempts, self._loops = activity.attempts, Loops()
        self._last_in_thread: dict[ThreadKey, asyncio.Task[None]] = {}
        self._accepting = 0
        """The number of runs that are being stored, to be started here at once."""
        self.draining: asyncio.Task[None] | None = None

    async def start(self, work: Sequence[Job | Chore]) -> None:
        await self._heartbeat.start()
        self._loops.repeat(self.worker.writer.write)
        self._loops.repeat(self._poll, POLL_SECONDS)
        if not self._database.postgres:
            self._loops.repeat(self._database.scrub, SCRUB_SECONDS)
        await self._runner.start(work, self.worker.work, self._concurrency)
        if self._runner.serving:
            approvals = Approvals(self._team, self._runner)
            self._loops.repeat(Recovery(self._runner, self._heartbeat, self.worker, approvals).look)

    async def accept(self, intake: Intake) -> Run:
        """Store a run. A server that has room starts it at once, without the queue.

        Half its room is left to the queue, so that under load people take turns, and replicas share the work.
        """
        has_room = self._accepting + len(self._attempts) < self._concurrency // 2
        here = has_room and self._runner.serving and not self.draining

        async def store_and_start() -> Run:
            try:
                run = await self._database.write(
                    partial(intake.store, self._runner, self._settings.deskhand_queue_limit, here=here)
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
        """In a command, work on a stored attempt after its thread's earlier ones. A server's queue needs no help."""
        if self._runner.serving:
            return
        row = await self._database.read(lambda c: runs.find(c, run_id, "worker", "attempt", *ThreadKey._fields))
        if row and row.worker == self._runner.worker_id:
            earlier = self._last_in_thread.get(thread := ThreadKey.of(row))
            self._last_in_thread[thread] = self._loops.spawn(self._work_after(earlier, run_id, row.attempt, thread))

    def drain(self) -> asyncio.Task[None]:
        """Take no more work, let what is under way finish for a while, and leave the rest to another process."""
        self.draining = self.draining or asyncio.create_task(self._drain())
        return self.draining

    async def stop(self) -> None:
        await self.drain()
        await self._loops.stop()
        await self._heartbeat.stop()

    async def _drain(self) -> None:
        seconds = self._settings.deskhand_drain_seconds if self._runner.serving and self._attempts else 0
        await asyncio.gather(self._runner.stop(seconds), self.worker.finish(seconds))
        await self.worker.stop()
        self.followers.close()

    async def _work_after(
        self, earlier: asyncio.Task[None] | None, run_id: str, attempt: int, thread: ThreadKey
    ) -> None:
        try:
            if earlier:
                await asyncio.wait([earlier])
            await self.worker.work(run_id, attempt)
        finally:
            if self._last_in_thread[thread] is asyncio.current_task():
                del self._last_in_thread[thread]

    async def _poll(self) -> None:
        """Stop the attempts that another process has ended, and fetch the events that another process has stored."""
        followed, worked_on = self.followers.run_ids, {run_id for run_id, _ in self._attempts}
        if not (followed or worked_on):
            self._busy.clear()
            await self._busy.wait()
            return
        rows = await self._database.read(lambda c: runs.by_id(c, {*followed, *worked_on}, "attempt", "last_event"))
        for run_id in worked_on:
            self.worker.interrupt(run_id, rows[run_id].attempt if run_id in rows else None)
        await self.followers.catch_up({id: rows[id].last_event if id in rows else None for id in followed})


def _concurrency(agents: Agents, settings: Settings) -> int:
    """Return how many runs may be at work. By default that is no more than the team's model takes requests."""
    is_set = "deskhand_concurrency" in settings.model_fields_set
    return settings.deskhand_concurrency if is_set else agents.models[SUPERVISOR].slots or settings.deskhand_concurrency
