import asyncio
import os
import shutil
from dataclasses import replace

import pytest

from deskhand import readers
from deskhand.core.errors import Conflict
from deskhand.core.user import User
from deskhand.knowledge.ingest import pipeline
from deskhand.knowledge.library import Library
from deskhand.knowledge.sources.folder import File, Folder
from deskhand.knowledge.sync import one_pass as sync_module
from deskhand.store.locks import exclusive
from tests.conftest import write
from tests.knowledge.helpers import Concepts, add, found, opened

pytestmark = pytest.mark.anyio


@pytest.fixture
async def library(database):
    async with opened(database) as library:
        yield library


async def sync(library, *sources, report=None):
    main = [source if isinstance(source, Folder) else Folder(path=source) for source in sources]
    return {(document.name, document.status) for document in await library.sync({"main": main}, report)}


async def test_a_folder_is_followed_through_additions_edits_and_deletions(library):
    write("docs/a.md", "Apples are red.")
    old = write("docs/deep/b.txt", "Bananas are long.")
    progress = []
    assert await sync(library, "docs", report=progress.append) == {("a.md", "indexed"), ("deep/b.txt", "indexed")}
    assert [(step.done, step.total) for step in (progress[0], progress[-1])] == [(0, 2), (2, 2)]
    assert await found(library, "banana") == ["deep/b.txt"]
    assert await sync(library, "docs") == set()
    old.unlink()
    write("docs/a.md", "Cherries are red.")
    assert await sync(library, "docs") == {("a.md", "indexed"), ("deep/b.txt", "deleted")}
    assert await found(library, "apples bananas") == []
    assert await found(library, "cherry") == ["a.md"]


async def test_an_edit_that_keeps_size_and_modification_time_is_noticed(library):
    path = write("docs/a.md", "Rate 5")
    before = path.stat()
    await sync(library, "docs")
    path.write_text("Rate 7")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert await sync(library, "docs") == {("a.md", "indexed")}


async def test_clutter_is_skipped_and_a_bad_file_fails_alone(library):
    for name in (".hidden.md", ".git/notes.md", "~$draft.docx", "Thumbs.db", "good.md", "song.mp3"):
        write(f"docs/{name}", "Words.")
    write("docs/empty.md", "")
    os.mkfifo("docs/pipe.md")
    assert await sync(library, "docs") == {("good.md", "indexed"), ("empty.md", "failed")}
    progress = []
    assert await sync(library, "docs", report=progress.append) == {("empty.md", "failed")} and not progress


async def test_a_warning_is_reported_and_its_file_read_again_when_the_installation_changes(library, monkeypatch):
    def read(name, content):
        reading = real(name, content)
        return replace(reading, warning="No text on page 2.") if name == "scan.md" else reading

    real = readers.read
    monkeypatch.setattr(readers, "read", read)
    monkeypatch.setattr(readers, "SUFFIXES", ())  # So that they are read in this process.
    write("docs/plain.md", "Words.")
    scan = write("docs/scan.md", "Words.")
    await sync(library, "docs")
    assert (await add(library, "scan.md", "Words.")).detail == "No text on page 2."
    scan.touch()
    assert await sync(library, "docs") == set()
    assert (await add(library, "scan.md", "Words.")).status == "unchanged"
    for module in (pipeline, sync_module):
        monkeypatch.setattr(module, "installation", lambda: "another")
    assert await sync(library, "docs") == {("scan.md", "indexed")}
    assert (await add(library, "scan.md", "Words.")).status == "indexed"


async def test_a_failed_edit_leaves_the_old_version(library):
    write("docs/a.md", "Apples.")
    await sync(library, "docs")
    write("docs/a.md", "")
    assert await sync(library, "docs") == {("a.md", "failed")}
    assert await found(library, "apples") == ["a.md"]
    write("docs/a.md", "Apples.")
    assert await sync(library, "docs") == {("a.md", "indexed")}


async def test_a_file_that_cannot_be_opened_is_tried_again(library, monkeypatch):
    def refuse(_):
        raise PermissionError(13, "Permission denied")

    write("docs/a.md", "Apples.")
    with monkeypatch.context() as patch:
        patch.setattr(File, "read", refuse)
        assert await sync(library, "docs") == {("a.md", "failed")}
    assert await sync(library, "docs") == {("a.md", "indexed")}


async def test_another_folder_takes_over_and_uploads_stay(library):
    write("a/same.md", "Fruit: apples.")
    write("b/same.md", "Fruit: quince.")
    await add(library, "same.md", "Fruit: uploaded.")
    await sync(library, "a")
    await sync(library, "b")
    assert [bool(await found(library, word)) for word in ("apples", "quince", "uploaded")] == [False, True, True]
    await sync(library)
    assert [document.folder for document in await library.documents()] == [""]


@pytest.mark.parametrize("source", ["docs", "docs/a.md"])
async def test_what_is_missing_is_reported_and_deletes_nothing(library, source, tmp_path):
    write("docs/a.md", "Apples.")
    assert await sync(library, source) == {("a.md", "indexed")}
    shutil.rmtree("docs")
    assert await sync(library, source) == {(str(tmp_path / source), "failed")}
    assert await found(library, "apples") == ["a.md"]
    await sync(library, Folder(path=source, groups=["staff"]))
    assert await found(library, "apples", User()) == []


async def test_moving_renaming_and_editing_embed_only_what_is_new(database):
    write("old/a.md", "# One\n\nA dog.\n\n# Two\n\nA cat.")
    embedder = Concepts()
    async with opened(database, embedder) as library:
        await sync(library, "old")
        [before] = await library.documents()
        shutil.copytree("old", "new")
        shutil.move("new/a.md", "new/b.md")
        await sync(library, "new")
        assert [(document.id, document.name) for document in await library.documents()] == [(before.id, "b.md")]
        write("new/b.md", "# One\n\nA dog.\n\n# Two\n\nA car.")
        await sync(library, "new")
        assert sorted(embedder.seen) == ["A car.", "A cat.", "A dog.", "One", "Two", "Two"]


async def test_a_restricted_folder_inside_an_open_one_stays_restricted(library):
    write("docs/open.md", "Bonus rules.")
    write("docs/hr/pay.md", "Bonus sums.")
    await sync(library, "docs")
    await sync(library, "docs", Folder(path="docs/hr", groups=["hr"]))
    assert await found(library, "bonus", User()) == ["open.md"]
    assert set(await found(library, "bonus", User(groups=("hr",)))) == {"open.md", "pay.md"}


async def test_a_synced_document_is_deleted_in_its_folder_while_that_is_synced(library):
    write("docs/a.md", "Apples.")
    await sync(library, "docs")
    [document] = await library.documents()
    with pytest.raises(Conflict, match="Remove it there"):
        await library.delete(document.id, {"main": [Folder(path="docs")]})
    assert (await library.delete(document.id, {"renamed": [Folder(path="docs")]})).status == "deleted"


async def test_an_interrupted_sync_goes_on_where_it_stopped(library):
    def interrupt(progress):
        if progress.done == 2:
            task.cancel()

    for number in range(5):
        write(f"docs/{number}.md", f"Note {number}.")
    task = asyncio.create_task(sync(library, "docs", report=interrupt))
    await asyncio.wait([task])
    assert await sync(library, "docs") == {(f"{number}.md", "indexed") for number in (2, 3, 4)}


async def test_one_replica_syncs_at_a_time(database, library):
    async with (
        exclusive(database, "sync", "a", wait=False) as first,
        exclusive(database, "sync", "a", wait=False) as second,
    ):
        assert (first, second) == (True, False)
    for number in range(5):
        write(f"docs/{number}.md", f"Note {number}.")
    both = await asyncio.gather(sync(library, "docs"), sync(Library(database, None), "docs"))
    assert sorted(map(len, both)) == [0, 5]


async def test_include_and_exclude_choose_files_and_the_rest_are_counted(library):
    for name in "a.md", "deep/b.md", "deep/c.txt", "drafts/d.md", "deep/drafts/e.md", "song.mp3":
        write(f"docs/{name}", f"Words of {name}.")
    await sync(library, "docs")
    folder = Folder(path="docs", include=["*.md", "*.mp3"], exclude="drafts/**")
    assert await sync(library, folder) == {("deep/c.txt", "deleted"), ("drafts/d.md", "deleted")}
    [status] = await library.sources.statuses({"main": [folder]})
    assert (status.documents, status.report.skipped) == (3, {"excluded": 2, "unreadable": 1})


async def test_a_picture_with_no_text_is_skipped_and_not_read_again(library):
    write("docs/logo.png", b"\x89PNG\r\n\x1a\n")
    assert await sync(library, "docs") == set()
    progress = []
    assert await sync(library, "docs", report=progress.append) == set() and not progress
    assert (await library.sources.statuses({"main": [Folder(path="docs")]}))[0].report.skipped == {"unreadable": 1}
