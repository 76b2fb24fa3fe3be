"""A source that seems to have lost most of its documents, and a file that meets a fault of the machine."""

import errno
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

from deskhand import readers
from deskhand.core.errors import InputError
from deskhand.core.processes import Crashed, ProcessPool
from deskhand.core.user import User
from deskhand.knowledge.ingest import child_process
from deskhand.knowledge.ingest.content import Content
from deskhand.knowledge.sources.folder import Folder
from deskhand.knowledge.sync.outage import PATIENCE_SECONDS
from deskhand.store.tables.documents import sources
from tests.conftest import write
from tests.knowledge.helpers import add, found, opened

pytestmark = pytest.mark.anyio


@pytest.fixture
async def library(database):
    async with opened(database) as library:
        yield library


def share(count):
    return [write(f"share/{number}.md", f"Gate {number} is green.") for number in range(count)]


async def sync(library, *others, confirm=False, **keys):
    """How many documents the share has, and how many of them are missing."""
    given = {"main": [Folder(path="share", **keys), *others]}
    await library.sync(given, confirm=confirm)
    status = (await library.sources.statuses(given))[0]
    assert bool(status.report.problems) == bool(status.report.missing)
    return status.documents, status.report.missing


@pytest.mark.parametrize(
    ("count", "deleted", "expected"),
    [(1, 1, (0, 0)), (2, 1, (1, 0)), (2, 2, (2, 2)), (3, 2, (1, 0)), (3, 3, (3, 3)), (6, 3, (3, 0)), (6, 4, (6, 4))],
)
async def test_a_few_files_leave_at_once_and_most_of_a_source_does_not(library, count, deleted, expected):
    files = share(count)
    await sync(library)
    for file in files[:deleted]:
        file.unlink()
    assert await sync(library) == expected
    assert await sync(library, confirm=True) == (count - deleted, 0)


async def test_a_loss_is_believed_after_a_day_without_a_break(database, library):
    async def pass_time(days):
        earlier = sources.update().values(missing_since=sources.c.missing_since - days * PATIENCE_SECONDS)
        await database.write(lambda connection: connection.execute(earlier))

    for _ in range(2):
        files = share(4)
        assert await sync(library) == (4, 0)
        for file in files:
            file.unlink()
        assert await sync(library) == (4, 4)
        await pass_time(0.6)
        assert await sync(library) == (4, 4)
    await pass_time(0.6)
    assert await sync(library) == (0, 0)


async def test_files_that_were_replaced_by_others_are_no_outage(library):
    files = share(4)
    await sync(library)
    for file in files:
        file.unlink()
        write(f"share/new-{file.name}", f"New words of {file.name}.")
    assert await sync(library) == (4, 0)


async def test_an_outage_delays_no_restriction(library):
    files = share(4)
    await sync(library)
    for file in files:
        file.unlink()
    assert await sync(library, groups=["hr"], exclude="0.md") == (3, 3)
    assert await found(library, "gate", User()) == []


async def test_files_that_were_moved_to_a_restricted_folder_leave_at_once(library):
    files, pay = share(4), Folder(path="pay", groups=["hr"])
    write("pay/pay.md", "Pay.")
    await sync(library, pay)
    for file in files:
        shutil.move(file, "pay")
    assert await sync(library, pay) == (0, 0)


async def test_a_share_that_two_specialists_have_is_kept_for_both(library):
    files, given = share(4), {name: [Folder(path="share", groups=[name])] for name in "ab"}
    await library.sync(given)
    for file in files:
        file.unlink()
    await library.sync(given)
    assert len(await library.documents()) == 8


FAULTS = [(Content, "write_to", OSError(errno.ENOSPC, "No space left on device")), (ProcessPool, "run", Crashed)]


@pytest.mark.parametrize(("owner", "method", "fault"), FAULTS)
async def test_a_file_that_met_a_fault_of_the_machine_is_read_once_that_has_passed(
    library, monkeypatch, owner, method, fault
):
    share(1)
    with monkeypatch.context() as patch:
        patch.setattr(owner, method, Mock(side_effect=fault))
        await sync(library)
        upload = await add(library, "a.md", "The gate is red.", groups=["hr"])
        assert [document.status for document in await library.documents()] == ["failed", "failed"]
    await sync(library)
    [key] = await library.uploads.job.owed()
    assert key.startswith(upload.id) and await library.uploads.job.work(key) is None
    assert [(one.status, one.groups) for one in await library.documents()] == [("indexed", ()), ("indexed", ("hr",))]


async def test_a_file_that_always_crashes_the_reader_is_tried_ever_more_seldom(library, monkeypatch):
    async def crash(*_):
        tries.append(clock.monotonic.return_value)
        clock.monotonic.return_value += 60
        raise Crashed

    tries, clock = [], Mock(**{"monotonic.return_value": 0})
    monkeypatch.setattr("deskhand.knowledge.ingest.parser.time", clock)
    monkeypatch.setattr(ProcessPool, "run", crash)
    share(1)
    for _ in range(7):
        await sync(library)
        clock.monotonic.return_value += 30
    assert tries == [0, 90, 210]


@pytest.mark.parametrize(("cause", "may_pass"), [(MemoryError(), True), (OSError("Not a picture."), False)])
def test_a_reader_that_blames_the_file_hides_no_fault_of_the_machine(monkeypatch, cause, may_pass):
    (error := InputError("The file is damaged.")).__context__ = cause
    monkeypatch.setattr(readers, "read", Mock(side_effect=error))
    assert child_process.parse("a.md", Path(write("a.md", "Words."))).may_pass == may_pass
