import asyncio
import gc
import os
from builtins import eval as evaluate

import pytest

from deskhand.core.processes import Crashed, ProcessPool
from tests.loopback import eventually

pytestmark = pytest.mark.anyio

PID = "__import__('os').getpid()"


@pytest.fixture
async def pool():
    yield (pool := ProcessPool(evaluate, size=1))
    await pool.close()


def is_gone(pid):
    """Return whether the process has ended and has been waited for."""
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


async def test_a_process_is_kept_and_what_it_prints_is_no_reply(pool):
    first = await pool.run(60, PID)
    assert await pool.run(60, f"print('noise', flush=True) or {PID}") == first != os.getpid()


@pytest.mark.parametrize(
    ("seconds", "code", "error"),
    [(60, "__import__('os')._exit(1)", Crashed), (0.05, "sum(range(10**12))", TimeoutError)],
)
async def test_a_crash_or_a_timeout_costs_one_call(pool, seconds, code, error):
    with pytest.raises(error):
        await pool.run(seconds, code)
    assert await pool.run(60, "1 + 1") == 2


async def test_a_cancelled_call_leaves_no_process(pool):
    pid = await pool.run(60, PID)
    task = asyncio.create_task(pool.run(600, "sum(range(10**12))"))
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert eventually(lambda: is_gone(pid))


async def test_a_cancelled_close_leaves_no_process():
    pool = ProcessPool(evaluate, size=2)
    pids = await asyncio.gather(pool.run(60, PID), pool.run(60, PID))
    closing = asyncio.create_task(pool.close())
    await asyncio.sleep(0)
    closing.cancel()
    await asyncio.wait([closing])
    assert eventually(lambda: all(map(is_gone, pids)))


async def test_the_process_of_a_call_that_outlasts_close_ends_with_its_pool():
    pool = ProcessPool(evaluate, size=1)
    pid, _ = await asyncio.gather(pool.run(60, PID), pool.close())
    assert not is_gone(pid)
    del pool
    gc.collect()
    assert is_gone(pid)
