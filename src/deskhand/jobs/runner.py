"""Have a process's background work done: through DBOS's queues in a server, and by direct calls in a command."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from uuid import uuid4

from deskhand.jobs.engine import ATTEMPT, Engine, Entry, Queue
from deskhand.jobs.kinds import Chore, Job
from deskhand.jobs.loops import Loops, log_failure, wait_for_event
from deskhand.store.database import Connection, Database, after_commit

SHORT_SECONDS = 2
"""A job that asks to be called again within this time keeps its place. After a longer wait it is queued again."""
FAILURE_SECONDS = 5
"""The wait before a job that raised an error is called again."""
RECORDING_SECONDS = (0.005, 0.03, 0.3)
"""DBOS frees an entry's place only once it has recorded its end, so the queue is woken at these times after it."""
REST_SECONDS_A_KEY = 0.001
"""The least time between two looks, for each key that was owed. It keeps the looks at a long backlog few."""
RECOVER_SECONDS, BATCH = 15, 50


class Runner:
    """The background work of one process. A server shares its team's queues with the other replicas."""

    def __init__(self, database: Database, team: str, *, serving: bool) -> None:
        self.database, self.team, self.serving = database, team, serving
        self.worker_id = uuid4().hex
        """The id of this process among the workers."""
        self._engine, self._loops = Engine(database, team, self.worker_id), Loops()
        self._stopping = asyncio.Event()
        self._under_way: dict[asyncio.Task[None], float] = {}
        """The tasks that are doing a job or a chore, each with the seconds that it gets to finish at a stop."""
        self._due_at: dict[tuple[Job, str], float] = {}
        """In a command, the `time.monotonic()` at which each key that asked for a long wait is due again."""

    async def start(
        self, work: Sequence[Job | Chore], attempt: Callable[[str, int], Awaitable[None]], concurrency: int
    ) -> None:
        """Begin on this work. A server also calls `attempt` with each run id and number that `enqueue_attempt` adds."""
        jobs, chores = [one for one in work if isinstance(one, Job)], [one for one in work if isinstance(one, Chore)]
        if not self.serving:
            for job in jobs:
                self._loops.repeat(partial(self._look, job, self._do_owed))
            for chore in chores:
                self._loops.spawn(self._do_chore(chore))
            return
        await self._engine.start(
            [
                Queue(ATTEMPT, partial(self._take_attempt, attempt), concurrency),
                *(Queue(job.name, partial(self._take_job, job), job.at_once) for job in jobs),
                *(Queue(chore.name, partial(self._do_chore, chore), 1, chore.cron) for chore in chores),
            ]
        )
        self.wake_attempts()
        for job in jobs:
            self._loops.repeat(partial(self._look, job, self._enqueue_owed))
        for chore in chores:
            await self._engine.enqueue_once(chore.name, [Entry("start")])
        self._loops.repeat(self.recover, RECOVER_SECONDS)

    async def stop(self, seconds: float) -> None:
        """Take no more work, and give queued attempts up to `seconds` to finish. A job that is cut off stays owed."""
        self._stopping.set()
        await asyncio.gather(self._engine.stop(seconds), *map(self._finish, list(self._under_way)))
        await self._loops.stop()

    def enqueue_attempt(self, connection: Connection, team: str, run_id: str, number: int, priority: int) -> None:
        """Queue an attempt in the caller's transaction, so that no stored run is missed. Priority 1 goes first."""
        self._engine.enqueue(
            connection, ATTEMPT, team, run_id, number, workflow_id=f"{run_id}:{number}", priority=priority
        )
        after_commit(connection, self.wake_attempts)

    def wake_attempts(self) -> None:
        self._engine.wake(ATTEMPT)

    async def recover(self) -> None:
        """Queue again what a server had taken, once it is gone from the workers' table."""
        if not self._stopping.is_set():
            await self._engine.recover()

    async def tidy(self) -> None:
        await self._engine.tidy()

    async def _look(self, job: Job, handle: Callable[[Job, Sequence[str]], Awaitable[None]]) -> None:
        """Handle the keys that are owed, and then wait until it is time for the next look."""
        job.woken.clear()
        try:
            if (owed := await job.owed()) and not self._stopping.is_set():
                await handle(job, owed)
                await asyncio.sleep(len(owed) * REST_SECONDS_A_KEY)
        except Exception as error:
            log_failure(f"The {job.name} job", error)
        await wait_for_event(job.woken, job.look_seconds)

    async def _enqueue_owed(self, job: Job, owed: Sequence[str]) -> None:
        queued = await self._engine.holders(job.name)
        new = [Entry(key, is_urgent=job.is_urgent(key)) for key in owed if key not in queued]
        for start in range(0, len(new), BATCH):
            if not await self._engine.enqueue_once(job.name, new[start : start + BATCH]):
                job.wake()  # Another replica has just queued some of them.
        self._engine.wake(job.name)

    async def _do_owed(self, job: Job, owed: Sequence[str]) -> None:
        for key in owed:
            if time.monotonic() >= self._due_at.get((job, key), 0):
                self._due_at.pop((job, key), None)
                if (wait := await asyncio.create_task(self._step(job, key))) is not None:
                    self._due_at[job, key] = time.monotonic() + wait

    async def _take_attempt(self, attempt: Callable[[str, int], Awaitable[None]], run_id: str, number: int) -> None:
        await attempt(run_id, number)
        _after_recording(self.wake_attempts)

    async def _take_job(self, job: Job, key: str, slot: int = 0) -> None:
        """Work on a key from the queue until it is done, or asks for a long wait.

        The retry is queued before this entry ends, so that no other replica finds the key free in between.
        """
        while not self._stopping.is_set() and (wait := await asyncio.create_task(self._step(job, key))) is not None:
            if wait > SHORT_SECONDS:
                await self._engine.enqueue_once(job.name, [Entry(key, 1 - slot, wait, job.is_urgent(key))])
                break
            await wait_for_event(self._stopping, wait)
            if self._stopping.is_set() or (await self._engine.holders(job.name)).get(key) != self.worker_id:
                break  # If this server was frozen, another may have taken the key over.
        _after_recording(partial(self._engine.wake, job.name))
        _after_recording(job.wake)  # More may have come for this key, and could not be queued while it was taken.

    async def _step(self, job: Job, key: str) -> float | None:
        self._track(job.stop_seconds)
        try:
            return await job.work(key)
        except Exception as error:
            log_failure(f"The {job.name} job", error)
            return FAILURE_SECONDS

    async def _do_chore(self, chore: Chore, *_: object) -> None:
        self._track(0)
        try:
            if not self._stopping.is_set():
                await chore.work()
        except Exception as error:
            log_failure(f"The {chore.name} chore", error)

    def _track(self, stop_seconds: float) -> None:
        if task := asyncio.current_task():
            self._under_way[task] = stop_seconds
            task.add_done_callback(self._under_way.pop)

    async def _finish(self, task: asyncio.Task[None]) -> None:
        await asyncio.wait([task], timeout=self._under_way.get(task, 0))
        task.cancel()
        await asyncio.wait([task])


def _after_recording(wake: Callable[[], None]) -> None:
    for seconds in RECORDING_SECONDS:
        asyncio.get_running_loop().call_later(seconds, wake)
