"""Jobs and chores, on a real DBOS."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from deskhand.core.errors import ServiceError
from deskhand.jobs import runner as module
from deskhand.jobs.kinds import Chore, Job
from deskhand.jobs.runner import Runner
from deskhand.store import workers

pytestmark = pytest.mark.anyio
BOTH_WAYS = pytest.mark.parametrize("serving", [True, False], ids=["server", "command"])


@asynccontextmanager
async def running(database, *work, serving=True):
    runner = Runner(database, "team", serving=serving)
    try:
        await runner.start(work, None, 1)
        async with asyncio.timeout(60):
            yield runner
    finally:
        await runner.stop(0)


def job_of(owed, work, **options):
    """A job whose table is the list `owed`."""

    async def list_owed():
        return list(owed)

    return Job("test", list_owed, work, **{"at_once": 2, "look_seconds": 0.02, **options})


@BOTH_WAYS
async def test_a_key_is_worked_on_once_at_a_time_however_often_it_is_found(database, serving):
    owed, at_work, most, calls, done = list("abcde"), set(), [], [], asyncio.Event()

    async def work(key):
        assert key not in at_work
        if key in owed:
            at_work.add(key)
            most.append(len(at_work))
            calls.append(key)
            await asyncio.sleep(0.2)  # Several looks find it meanwhile.
            at_work.remove(key)
            owed.remove(key)
        if not owed:
            done.set()

    async with running(database, job_of(owed, work), serving=serving):
        await done.wait()
    assert (sorted(calls), max(most)) == (list("abcde"), 2 if serving else 1)


@BOTH_WAYS
async def test_a_long_wait_is_kept_and_holds_up_no_other_key(database, serving, monkeypatch):
    monkeypatch.setattr(module, "SHORT_SECONDS", 0)
    monkeypatch.setattr(module, "FAILURE_SECONDS", 1)
    owed, calls, done = ["failing", "other"], [], asyncio.Event()

    async def work(key):
        if key not in owed:  # A look that began before the key was done may queue it again.
            return
        calls.append((key, time.monotonic()))
        if len(calls) == 1:
            raise ServiceError("It is down.")
        owed.remove(key)
        if not owed:
            done.set()

    async with running(database, job_of(owed, work, at_once=1, is_urgent="failing".__eq__), serving=serving):
        await done.wait()
    assert [key for key, _ in calls] == ["failing", "other", "failing"]
    assert calls[2][1] - calls[0][1] >= 0.99


async def test_a_restart_ends_a_long_wait(database):
    waits, tried = [3600, None], asyncio.Queue()

    async def work(key):
        tried.put_nowait(key)
        return waits.pop(0) if waits else None

    async with running(database, job_of(["a"], work)) as runner:
        await tried.get()
        while await runner._engine.holders("test") != {"a": None}:
            await asyncio.sleep(0.02)
    async with running(database, job_of(["a"], work)):
        assert await tried.get() == "a"


async def test_work_that_came_as_a_job_ended_does_not_wait_for_the_next_look(database):
    owed, calls = ["room"], asyncio.Queue()

    async def work(key):
        job.wake()  # More has come, and cannot be queued while this call lasts.
        await asyncio.sleep(0.1)
        calls.put_nowait(key)

    async with running(database, job := job_of(owed, work, look_seconds=3600)):
        assert [await calls.get(), await calls.get()] == ["room", "room"]


async def test_a_stop_lets_a_job_finish_its_step_if_it_asks_for_that(database):
    begun, finished = asyncio.Event(), []

    async def work(key):
        begun.set()
        await asyncio.sleep(0.3)
        finished.append(key)
        return 0

    async with running(database, job_of(["a"], work, stop_seconds=30)):
        await begun.wait()
    assert finished == ["a"]


async def test_a_chore_that_a_stop_cut_off_is_left_for_another_server(database):
    starts = asyncio.Queue()

    async def endless():
        starts.put_nowait("start")
        await asyncio.Event().wait()

    async with running(database, Chore("test", endless)) as first:
        await starts.get()
    await database.write(lambda connection: workers.beat(connection, first.worker_id, "team", serving=True))
    async with running(database, Chore("test", endless)) as second:
        await asyncio.sleep(0.2)
        assert starts.empty(), "it counts as under way while its server is among the workers"
        await database.write(lambda connection: workers.forget(connection, [first.worker_id], -1))
        await second.recover()
        await starts.get()


async def test_a_chore_is_done_at_the_start_and_then_on_its_schedule(database, monkeypatch):
    monkeypatch.setattr("deskhand.jobs.engine.POLL_SECONDS", 0.1)
    times = asyncio.Queue()

    async with running(database, Chore("test", lambda: times.put(time.monotonic()), "* * * * * *")):
        assert len({await times.get() for _ in range(3)}) == 3


@pytest.mark.parametrize("each_database", ["sqlite"])
async def test_a_key_is_worked_on_again_although_its_end_could_not_be_recorded(database, monkeypatch):
    """DBOS does not retry a write that a full disk refuses. A trigger stands in for that."""
    monkeypatch.setattr(module, "RECOVER_SECONDS", 0.1)
    calls, refused = asyncio.Queue(), []

    async def sql(statement):
        await database.write(lambda connection: connection.exec_driver_sql(statement))

    async def work(key):
        if not refused:
            refused.append(key)
            await sql("CREATE TRIGGER refuse BEFORE UPDATE ON workflow_status BEGIN SELECT RAISE(FAIL, 'full'); END")
        calls.put_nowait(key)

    async with running(database, job_of(["a"], work)):
        await calls.get()
        await asyncio.sleep(0.5)
        await sql("DROP TRIGGER refuse")
        assert await calls.get() == "a"


async def test_a_long_wait_holds_although_another_replica_looks(database):
    calls = []

    async def work(key):
        calls.append(key)
        return 3600

    async with running(database, job := job_of(["a"], work, look_seconds=3600)):
        other = Runner(database, "team", serving=True)
        while not calls:
            await asyncio.sleep(0.001)
        for _ in range(100):
            await other._enqueue_owed(job, ["a"])
    assert calls == ["a"]


async def test_a_server_that_has_lost_a_key_to_another_takes_no_more_steps(database):
    calls, taken_over = [], asyncio.Event()

    async def work(key):
        calls.append(key)
        table = "dbos.workflow_status" if database.postgres else "workflow_status"
        await database.write(
            lambda c: c.exec_driver_sql(f"UPDATE {table} SET executor_id = 'other', owner_xid = 'other'")
        )
        taken_over.set()
        return 0

    await database.write(lambda connection: workers.beat(connection, "other", "team", serving=True))
    async with running(database, job_of(["a"], work)):
        await taken_over.wait()
        await asyncio.sleep(0.3)
    assert calls == ["a"]
