import asyncio

import pytest
import sqlalchemy as sa

from deskhand import Document
from deskhand.core.user import User
from deskhand.knowledge.ingest import parser, pipeline, reread
from deskhand.knowledge.ingest.child_process import Failure
from deskhand.knowledge.ingest.parser import Parser
from deskhand.knowledge.sources.function import FunctionSource
from deskhand.knowledge.sync import one_pass
from deskhand.store.tables.documents import documents, originals, passages
from tests.knowledge.helpers import Concepts, add, found, opened

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


def as_an_earlier_release_left_it(database, **content):
    """The stored files hold more than was read from them, and no passage has its place in the order."""
    with database.transaction(write=True) as connection:
        connection.execute(sa.update(documents).values(reader=0))
        connection.execute(sa.update(passages).values(position=0))
        for name, text in content.items():
            its = sa.select(documents.c.id).where(documents.c.name == f"{name}.md").scalar_subquery()
            connection.execute(sa.update(originals).where(originals.c.document_id == its).values(content=text.encode()))


def instead_of_reading(monkeypatch, step):
    parse = Parser.parse

    async def patched(self, name, content):
        monkeypatch.setattr(Parser, "parse", parse)
        return await step() or await parse(self, name, content)

    monkeypatch.setattr(Parser, "parse", patched)


async def test_files_are_read_again_once_and_searched_meanwhile(database, monkeypatch):
    async with opened(database, embedder := Concepts()) as library:
        before = await add(library, "pets.md", "# Two\n\nA dog.", groups=["staff"])
        as_an_earlier_release_left_it(database, pets="# One\n\nA cat.\n\n# Two\n\nA dog.")
        embedder.seen.clear()
        meanwhile = []

        async def search():
            meanwhile.extend(await found(library, "狗"))

        instead_of_reading(monkeypatch, search)
        await library.reread()
        assert meanwhile == await found(library, "猫", limit=1) == ["pets.md"]
        assert await found(library, "cat", User()) == [] and set(embedder.seen) == {"One", "A cat."}
        assert await library.document(before.id) == before.with_(passages=2)
        visible = library.visible_to(User(groups=("staff",)), ["main"])
        assert [entry.heading for entry in await visible.contents((await visible.all())[0])] == ["One", "Two"]
        steps = []
        await library.reread(steps.append)
        assert steps == []


async def test_a_file_that_can_no_longer_be_read_is_kept_as_it_was(database, monkeypatch, caplog):
    async with opened(database) as library:
        before = await add(library, "pets.md", "A dog.")
        as_an_earlier_release_left_it(database, pets=" ")
        await library.reread()
        assert await library.document(before.id) == before and await found(library, "dog") == ["pets.md"]
        assert "pets.md could not be read again" in caplog.text


async def test_an_upload_that_comes_meanwhile_wins(database, monkeypatch):
    async with opened(database) as library:
        await add(library, "pets.md", "A dog.")
        as_an_earlier_release_left_it(database)

        async def replace():
            await add(library, "pets.md", "A cat.")

        instead_of_reading(monkeypatch, replace)
        await library.reread()
        assert (await found(library, "dog"), await found(library, "cat")) == ([], ["pets.md"])


async def test_a_scan_waits_for_ocr_to_be_installed_again(database, monkeypatch):
    async with opened(database) as library:
        await add(library, "pets.md", "A dog.")
        as_an_earlier_release_left_it(database, pets="A cat.")
        instead_of_reading(monkeypatch, lambda: asyncio.sleep(0, Failure("It needs OCR.")))
        with monkeypatch.context() as patch:
            patch.setattr(reread, "installation", lambda: "deskhand=9,ocr=False")
            await library.reread()
        assert await found(library, "dog") == ["pets.md"]
        await library.reread()
        assert await found(library, "cat") == ["pets.md"]


async def test_an_upgrade_fetches_nothing_from_a_source(database, monkeypatch):
    fetched = []

    def pages():
        yield Document("pets.md", lambda: fetched.append(1) or "A dog.", version="12:30")

    async with opened(database) as library:
        await library.sync(sources := {"main": [FunctionSource(source=pages)]})
        for module in (pipeline, one_pass, parser):
            monkeypatch.setattr(module, "installation", lambda: "deskhand=9,ocr=True")
        await library.sync(sources)
    assert fetched == [1]
