from unittest.mock import Mock

import pytest

from deskhand.knowledge import readers
from deskhand.knowledge.content import Content
from deskhand.knowledge.parser import Parser
from deskhand.processes import Crashed, ProcessPool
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
    assert [piece for piece, _ in parsed.passages()] == readers.read("a.html", PAGE).pieces
    assert "empty" in (await parser.parse("b.html", Content([]))).cause


@pytest.mark.parametrize(("error", "cause"), [(TimeoutError, "took over"), (Crashed, "crashed")])
async def test_a_reader_that_is_stopped_or_crashes_fails_its_file(parser, monkeypatch, error, cause):
    monkeypatch.setattr(ProcessPool, "run", Mock(side_effect=error))
    assert cause in (await parser.parse("a.html", Content([PAGE]))).cause
