import asyncio

import pytest

from deskhand.knowledge import parser as parser_module
from deskhand.knowledge.parser import Failure, Parser, parse
from tests.conftest import write

pytestmark = pytest.mark.anyio

PAGE = b"<h1>Fees</h1><p>None at all.</p>"


@pytest.fixture
def workers(monkeypatch):
    start, started = parser_module._start, []
    monkeypatch.setattr(parser_module, "_start", lambda: started.append(start()) or started[-1])
    return started


@pytest.fixture
def parser(workers):
    parser = Parser()
    yield parser
    parser.rest()
    assert all(worker.poll() is not None for worker in workers)


async def test_one_process_reads_file_after_file_and_a_crash_costs_one(parser, workers):
    write("pickle.py", "raise SystemExit('The working folder is not for imports.')")
    assert await parser.parse("a.html", PAGE) == parse("a.html", PAGE)
    assert "empty" in (await parser.parse("b.html", b"")).cause
    [worker] = workers
    worker.kill()
    assert "crashed" in (await parser.parse("a.html", PAGE)).cause
    assert not isinstance(await parser.parse("a.html", PAGE), Failure)


async def test_reading_ends_at_the_time_limit(parser, monkeypatch):
    monkeypatch.setattr(parser_module, "TIME_LIMIT", 0)
    assert "took over" in (await parser.parse("a.html", PAGE)).cause


async def test_a_cancelled_reading_leaves_no_process(parser, workers):
    task = asyncio.create_task(parser.parse("a.html", PAGE))
    await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert [worker.poll() is None for worker in workers] == [False]
