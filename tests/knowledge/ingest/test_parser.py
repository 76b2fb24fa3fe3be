import sys
from unittest.mock import Mock

import pytest

from deskhand import readers
from deskhand.core.processes import Crashed, ProcessPool
from deskhand.knowledge.ingest.content import Content
from deskhand.knowledge.ingest.parser import Parser
from tests.conftest import write

pytestmark = pytest.mark.anyio

PAGE = b"<h1>Fees</h1><p>None at all.</p>"


@pytest.fixture
async def parser():
    yield (parser := Parser())
    await parser.close()


async def test_another_process_reads_file_after_file(parser):
    write("pickle.py", "raise SystemExit('The working folder is not for imports.')")
    parsed = await parser.parse("a.html", Content([PAGE]))
    assert [(one.text, one.heading, one.place, one.page) for one in parsed.passages()] == [
        (one.text, one.heading, one.place, one.page) for one in readers.read("a.html", PAGE).pieces
    ]
    assert "empty" in (await parser.parse("b.html", Content([]))).cause


@pytest.mark.parametrize(("error", "cause"), [(TimeoutError, "took over"), (Crashed, "crashed")])
async def test_a_reader_that_is_stopped_or_crashes_fails_its_file(parser, monkeypatch, error, cause):
    monkeypatch.setattr(ProcessPool, "run", Mock(side_effect=error))
    assert cause in (await parser.parse("a.html", Content([PAGE]))).cause


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on memory")
async def test_a_file_that_needs_too_much_memory_fails_alone(monkeypatch):
    monkeypatch.setattr("deskhand.knowledge.ingest.parser.MEMORY", 300 * 2**20)
    parser = Parser()
    try:
        assert "memory" in (await parser.parse("a.md", Content([b"- a\n" * 3_000_000]))).cause
        assert (await parser.parse("b.md", Content([b"Words."]))).about.passages == 1
    finally:
        await parser.close()
