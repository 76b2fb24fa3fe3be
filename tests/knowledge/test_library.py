import asyncio
import unicodedata

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from deskhand.core.errors import NotFound
from deskhand.core.user import OPERATOR, User
from deskhand.knowledge.ingest.parser import Parser
from deskhand.store.segments import SEGMENT
from deskhand.store.tables.documents import metadata, originals
from tests.jobs.test_runner import running
from tests.knowledge.helpers import Concepts, add, found, opened

pytestmark = pytest.mark.anyio


@pytest.fixture
async def library(database):
    async with opened(database) as library:
        yield library


@pytest.fixture
def held(monkeypatch):
    """Reading a file that says SLOW stops at `reached`, until `released`."""
    parse, reached, released = Parser.parse, asyncio.Event(), asyncio.Event()

    async def slowly(parser, name, content):
        if b"SLOW" in b"".join(content):
            reached.set()
            await released.wait()
        return await parse(parser, name, content)

    monkeypatch.setattr(Parser, "parse", slowly)
    return reached, released


def test_the_migration_makes_the_tables(database):
    ours = {"include_name": lambda name, kind, _: kind != "table" or name in metadata.tables}
    with database.transaction(write=False) as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=ours), metadata) == []


async def test_words_are_found_as_people_type_them(library):
    await add(library, "vi.md", unicodedata.normalize("NFD", "Khách hàng được đổi trả sản phẩm trong bảy ngày."))
    await add(library, "zh.md", "我们的瓴泊计划为VIP客户提供免费维修。")
    await add(library, "other.md", "泊车和高屋建瓴是两回事。")
    await add(library, "en.md", "Refunds take a week.")
    for query in ("đổi trả", unicodedata.normalize("NFD", "đổi trả"), "doi tra", "ĐỔI TRẢ"):
        assert await found(library, query) == ["vi.md"]
    for query in ("瓴泊", "vip客户", "ＶＩＰ"):
        assert (await found(library, query))[0] == "zh.md"
    for query in ("refunded", 'refund" OR (NEAR *', "refund\x00\ud800", "refund " * 50_000):
        assert await found(library, query) == ["en.md"]
    for query in ("", " ", "?!", "zebra"):
        assert await found(library, query) == []


async def test_a_passage_knows_where_it_is_from(library):
    document = await add(library, "fees.md", "# Cards\n\n## Gold\n\nThe fee\x00 is 20.")
    [passage] = await library.search("gold", user=OPERATOR, collections=["main"], limit=5)
    assert (passage.source, passage.heading, passage.document_id) == ("fees.md", "Cards > Gold", document.id)
    assert passage.text.endswith("is 20.") and 0 < passage.score < 1


async def test_an_update_replaces_and_a_failed_one_does_not(library):
    first = await add(library, "a.md", "Apples.")
    assert (first.status, (await add(library, "a.md", "Apples.")).status) == ("indexed", "unchanged")
    failed = await add(library, "a.md", "")
    assert (failed.id, failed.status) == (first.id, "failed") and "previous version" in failed.detail
    assert await found(library, "apples") == ["a.md"]
    name, content = await library.original(first.id, user=OPERATOR, collections=["main"])
    assert (name, list(content)) == ("a.md", [b"Apples."])
    await add(library, "a.md", "Pears.")
    assert (await found(library, "apples"), await found(library, "pears")) == ([], ["a.md"])


async def test_another_replica_sees_each_change_at_once(database, library):
    async with opened(database) as other:
        document = await add(library, "a.md", "Apples.")
        assert await found(other, "apples", User()) == ["a.md"]
        await add(library, "a.md", "Apples.", groups=["staff"])
        assert await found(other, "apples", User()) == []
        await add(library, "a.md", "Pears.", groups=[])
        assert (await found(other, "apples"), await found(other, "pears", User())) == ([], ["a.md"])
        await library.delete(document.id, {})
        assert await found(other, "pears") == []


async def test_a_deleted_document_leaves_nothing_behind(database):
    async with opened(database, Concepts()) as library:
        await library.delete((await add(library, "a.md", "A dog.")).id, {})
    with database.transaction(write=False) as connection:
        assert not any(connection.execute(sa.select(table)).first() for table in metadata.tables.values())


async def test_a_document_may_span_segments(library):
    await add(library, "long.md", "".join(f"# S{number}\n\nItem n{number}.\n\n" for number in range(SEGMENT + 50)))
    for number in (0, SEGMENT - 2, SEGMENT - 1, SEGMENT + 49):
        [passage] = await library.search(f"n{number}", user=OPERATOR, collections=["main"], limit=5)
        assert passage.text == f"Item n{number}."


async def test_restricted_text_changes_nothing_for_others(library):
    async def search():
        return await library.search("bonus tamarind", user=User(groups=("sales",)), collections=["main"], limit=1)

    await add(library, "open.md", "The bonus is paid in March, after the books are closed.")
    before = await search()
    secret = await add(library, "secret.md", "Bonus: TAMARIND.", groups=["finance", "board"])
    elsewhere = await add(library, "elsewhere.md", "Bonus: TAMARIND.", collection="other")
    assert await search() == before != []
    assert await found(library, "tamarind", User(groups=("board",))) == ["secret.md"]
    for document in (secret, elsewhere):
        with pytest.raises(NotFound):
            await library.original(document.id, user=User(), collections=["main"])


async def test_groups_go_with_the_content_that_they_were_given_for(library):
    await add(library, "a.md", "", groups=["finance"])
    await add(library, "a.md", "Secret one.")
    await add(library, "a.md", "Secret two.")
    await add(library, "a.md", "", groups=["finance", "staff"])
    assert await found(library, "secret", User(groups=("staff",))) == []
    assert await found(library, "two", User(groups=("finance",))) == ["a.md"]


async def test_an_accepted_upload_outlives_its_process(database, held):
    reached, released = held
    async with opened(database) as library, running(database, library.uploads.job):
        document = await library.uploads.accept("a.md", b"SLOW apples.", "main", None)
        await reached.wait()
        assert [now.status for now in await library.settle([document], 0)] == ["indexing"]
    released.set()
    async with opened(database) as library, running(database, library.uploads.job):
        assert [now.status for now in await library.settle([document], 60)] == ["indexed"]


@pytest.mark.parametrize("then", ["replaced", "deleted"])
async def test_a_slow_upload_does_not_undo_what_came_after(library, held, then):
    reached, released = held
    slow = asyncio.create_task(add(library, "a.md", "SLOW apples."))
    await reached.wait()
    if then == "replaced":
        await add(library, "a.md", "Pears.")
    else:
        await library.delete((await library.documents())[0].id, {})
    released.set()
    await slow
    assert await found(library, "apples") == []
    assert await found(library, "pears") == (["a.md"] if then == "replaced" else [])


async def test_uploads_of_one_name_at_once_make_one_document(library):
    await asyncio.gather(*(add(library, "a.md", f"Version {number}.") for number in range(6)))
    assert [(document.status, document.passages) for document in await library.documents()] == [("indexed", 1)]


@pytest.mark.parametrize("name", ["", "x" * 5000 + ".md", "song.mp3"], ids=["none", "long", "unsupported"])
async def test_a_bad_name_fails_with_a_cause(library, name):
    document = await add(library, name, "Words.")
    assert document.status == "failed" and document.detail


async def test_a_file_of_many_parts_is_stored_once_and_comes_back_whole(library, database, monkeypatch):
    monkeypatch.setattr("deskhand.knowledge.ingest.content.PART_BYTES", 7)
    for text in ("Táo và lê, 苹果和梨. " * 9, "Now only plums, and few."):
        document = await add(library, "a.md", text)
        _, content = await library.original(document.id, user=OPERATOR, collections=["main"])
        assert b"".join(content) == text.encode() and document.size == len(text.encode())
    assert await found(library, "plums") == ["a.md"]
    stored = await database.read(lambda connection: connection.scalars(sa.select(originals.c.content)).all())
    assert sorted(stored) == sorted(content)
