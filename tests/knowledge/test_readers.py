"""`Document(readers=…)`, from the source to every way of reading."""

import asyncio
import random
from unittest.mock import Mock

import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from deskhand import Document
from deskhand.access import reading
from deskhand.core.errors import NotFound, ServiceError
from deskhand.core.labels import ADMINS, Audience
from deskhand.core.user import OPERATOR, User
from deskhand.knowledge.index import loader, search
from deskhand.knowledge.index.audiences import Audiences, pack_list
from deskhand.knowledge.index.parts import Owner
from deskhand.knowledge.phrase import Phrase
from deskhand.knowledge.sources.base import Remark
from deskhand.knowledge.sources.function import FunctionSource
from deskhand.knowledge.sync.one_pass import MOST_OUTAGES
from deskhand.store import documents, segments
from deskhand.store.tables.documents import reader_lists
from tests.knowledge.helpers import Concepts, add, found, opened

pytestmark = pytest.mark.anyio

AN, BINH = User(email="an@corp.example"), User(email="binh@corp.example")
FOR_AN, FOR_BINH = [[AN.email]], [[BINH.email]]
EMAILS, GROUPS = [AN.email, BINH.email, "an@sub.corp.example"], ["hr", "HR", "board"]
ENTRIES = [*EMAILS, "@corp.example", *GROUPS]


@pytest.fixture
async def library(database):
    async with opened(database) as library:
        yield library


async def sync(library, *items, **keys):
    """An item that is a function is called while the source is listed."""

    def pages():
        for item in items:
            yield item() if callable(item) else item

    done = await library.sync({"main": [FunctionSource(source=pages, **keys)]})
    return {document.name: document.detail or document.status for document in done}


async def who_finds(library, query):
    return [user for user in (AN, BINH) if await found(library, query, user)]


def test_readers_are_stored_in_one_form():
    readers = Document("a", "", readers=[{" An@Corp.example", "HR", "an@corp.example"}, ["@CORP.example"], []]).readers
    assert readers == ((), ("@corp.example",), ("HR", "an@corp.example"))


@pytest.mark.parametrize("readers", [["an@x"], "an@x", "", None, [None], [[None]], [[["a"]]], [{"a": 1}], {}])
def test_readers_of_another_shape_are_refused(readers):
    with pytest.raises(ValidationError, match="give a list of lists"):
        Document("a", "", readers=readers)


@pytest.mark.parametrize(("entry", "said"), [(" ", "an entry is blank"), ("an@", "has no domain"), ("@", "no domain")])
def test_an_entry_that_names_nobody_is_refused(entry, said):
    with pytest.raises(ValidationError, match=said):
        Document("a", "", readers=[["hr", entry]])


def test_a_misspelt_field_is_refused():
    with pytest.raises(ValidationError, match="reader"):
        Document("a", "", reader=FOR_AN)


def some(values, most=3):
    return st.lists(values, max_size=most, unique=True).map(tuple)


AUDIENCES = st.builds(Audience, some(st.sampled_from(GROUPS), 2), some(some(st.sampled_from(ENTRIES), 4)))
USERS = st.builds(
    User,
    email=st.sampled_from(["", "AN@corp.example", *EMAILS]),
    groups=some(st.sampled_from(ENTRIES)),
    role=st.sampled_from(["user", "service", "admin"]),
)


@given(st.lists(st.tuples(st.sampled_from("ab"), AUDIENCES)), USERS, st.sets(st.sampled_from("ab")))
def test_the_index_admits_whom_the_policy_admits(placed, user, collections):
    owners = [Owner("", b"", place, one.groups, tuple(map(repr, one.readers))) for place, one in placed]
    lists = {repr(entries): pack_list(entries) for _, one in placed for entries in one.readers}
    expected = [place in collections and reading.in_audience(user, one) for place, one in placed]
    assert Audiences(owners, lists).readable(user, collections).tolist() == expected


@pytest.mark.slow
@pytest.mark.parametrize("is_exact", [True, False])
async def test_every_way_of_reading_agrees_with_brute_force_as_sharing_changes(database, monkeypatch, is_exact):
    for module, name, value in (segments, "SEGMENT", 4), (loader, "SHARD", 4), (loader, "UNTIDY", 1):
        monkeypatch.setattr(module, name, value)
    for name in () if is_exact else ("EXACT", "ALL_RANKED", "SAMPLE"):
        monkeypatch.setattr(search, name, 1)
    draw = random.Random(is_exact)
    async with opened(database, embedder := Concepts()) as library:
        for _ in range(4):
            given = {
                f"{number}.md": Audience(
                    draw.sample(GROUPS, draw.choice([0, 0, 2])),
                    [draw.sample(ENTRIES, draw.randrange(5)) for _ in range(draw.randrange(3))],
                )
                for number in range(20)
            }
            await sync(library, *(Document(name, f"A dog of {name}", **one._asdict()) for name, one in given.items()))
            stored = await library.documents()
            for email in "", *EMAILS:
                user = User(email=email, groups=draw.sample(ENTRIES, 2))
                expected = {name for name, one in given.items() if reading.in_audience(user, one)}
                ids, asking = (
                    {one.id for one in stored if one.name in expected},
                    {"user": user, "collections": ["main"]},
                )
                visible = library.visible_to(**asking)
                for query in "dog", "chó":
                    assert set(await found(library, query, user, limit=100)) == expected
                assert await library.count(**asking) == (len(ids), len(ids))
                assert {one.id for one in await visible.all()} == ids
                assert set(await visible.titles(stored)) == set(await visible.containing(Phrase("dog"))) == ids
                for one in stored:
                    reads = visible.contents(one), library.original(one.id, **asking)
                    reads += (library.preview(one.id, one.name, "A dog", **asking),)
                    results = await asyncio.gather(*reads, return_exceptions=True)
                    assert {isinstance(result, NotFound) for result in results} == {one.id not in ids}
        assert len(embedder.seen) == 20


async def test_a_passage_carries_its_audience_and_never_dumps_it(library, database):
    await sync(library, Document("a.md", "Apples.", readers=FOR_AN), groups="hr")
    member, audience = AN.model_copy(update={"groups": ("hr",)}), Audience(("hr",), ((AN.email,),))
    [passage] = await library.search("apples", user=member, collections=["main"], limit=5)
    [listed] = await library.visible_to(member, ["main"]).all()
    assert passage.audience == listed.audience == audience and AN.email not in passage.model_dump_json()
    ids = [listed.id, *map(str, range(70_000))]
    assert await database.read(lambda c: documents.listed(c, ids)) == [listed]
    assert await who_finds(library, "apples") == []


@pytest.mark.slow
async def test_a_change_of_readers_needs_nothing_to_be_read(library):
    content, broken = Mock(return_value="Apples."), Mock(side_effect=ServiceError("It is down."))
    await sync(library, Document("a.md", content, version=1, readers=FOR_AN))
    await sync(library, Document("a.md", content, version=1, readers=FOR_BINH))
    assert await who_finds(library, "apples") == [BINH] and content.call_count == 1
    await sync(library, Document("a.md", content, version=1, readers=FOR_AN), Remark("This fails the listing."))
    assert await who_finds(library, "apples") == [AN]
    down = [Document(f"{number}.md", broken) for number in range(MOST_OUTAGES + 5)]
    broken.reset_mock()
    await sync(library, *down, Document("a.md", broken, version=2, readers=[[]]))
    assert await who_finds(library, "apples") == [] and broken.call_count == MOST_OUTAGES
    assert await found(library, "apples", OPERATOR) == ["a.md"]


@pytest.mark.slow
@pytest.mark.parametrize("version", [None, 2])
@pytest.mark.parametrize("restriction", [{"readers": FOR_AN}, {"groups": ["hr"]}], ids=str)
async def test_new_readers_never_get_the_text_that_was_replaced_to_share_it(library, version, restriction):
    finders = []

    async def cleaned():
        await asyncio.sleep(0.2)  # The listing's change of sharing is stored meanwhile.
        finders.extend(await who_finds(library, "salary"))
        return "Apples are sold here, and nothing else is."

    await sync(library, Document("a.md", "Apples are sold here, and a salary.", version=1, **restriction))
    for unusable in Mock(side_effect=ServiceError("It is down.")), b"\0\1\2" * 99:
        for _ in range(2):
            await sync(library, Document("a.md", unusable, version=version))
            assert BINH not in await who_finds(library, "salary") and await found(library, "salary", OPERATOR)
    await sync(library, Document("a.md", cleaned, version=version and 3))
    assert BINH not in finders and await who_finds(library, "apples") == [AN, BINH]


@pytest.mark.slow
async def test_a_change_of_readers_does_not_wait_for_the_end_of_the_listing(library):
    async def pages():
        yield Document("a.md", "Apples.", readers=readers)
        async with asyncio.timeout(10):
            while BINH in await who_finds(library, "apples") and readers == FOR_AN:
                await asyncio.sleep(0.01)

    for readers in FOR_BINH, FOR_AN:  # noqa: B007
        assert not any(one.detail for one in await library.sync({"main": [FunctionSource(source=pages)]}))


@pytest.mark.slow
async def test_a_misspelt_readers_closes_the_stored_document(library):
    await sync(library, Document("p.md", "Pears."))
    await sync(library, lambda: Document("p.md", "Pears.", reader=FOR_AN))
    assert await who_finds(library, "pears") == []


@pytest.mark.slow
async def test_an_open_copy_does_not_wait_out_an_outage_once_it_has_moved_to_readers(library):
    await sync(library, *(Document(f"{number}.md", f"Pears {number}.") for number in range(4)))
    await sync(library, Document("hr/0.md", "Pears 0.", readers=FOR_AN))
    assert sorted(await found(library, "pears", BINH)) == ["1.md", "2.md", "3.md"]


@pytest.mark.slow
async def test_readers_that_cannot_be_understood_close_what_was_not_reached(library):
    content = Mock(return_value="Pears.")
    apples, pears = Document("a.md", "Apples."), Document("p.md", content, version=1)
    await sync(library, apples, pears)
    [said] = (await sync(library, apples, lambda: Document("p.md", content, version=1, readers=[AN.email]))).values()
    assert "readers: " in said and "give a list of lists" in said and "only admins" in said
    assert [await who_finds(library, query) for query in ("apples", "pears")] == [[AN, BINH], []]
    await sync(library, apples, pears)
    assert await who_finds(library, "pears") == [AN, BINH] and content.call_count == 1


@pytest.mark.slow
async def test_a_list_is_stored_once_and_goes_with_its_last_document(library, database):
    async def stored():
        return sorted(await database.read(lambda c: c.scalars(sa.select(reader_lists.c.entries)).all()))

    await sync(library, *(Document(name, name, readers=[["hr", AN.email], [name]]) for name in "ab"))
    assert await stored() == ['["a"]', '["an@corp.example", "hr"]', '["b"]']
    assert await database.read(lambda c: documents.groups_in_use(c, "deskhand")) == {"a", "b", "hr"}
    await sync(library, *(Document(name, name, readers=FOR_BINH) for name in "ab"))
    assert await stored() == ['["binh@corp.example"]']
    one, other = await library.documents()
    assert one.readers[0] is other.readers[0]
    await library.sync({"main": []})
    assert await stored() == []


@pytest.mark.slow
async def test_an_upload_with_the_name_of_a_document_that_has_readers_is_left_to_admins(library):
    await sync(library, Document("Pay.md", "Apples.", groups="hr", readers=FOR_AN))
    assert (await add(library, "pay.md", "Apples.")).groups == (ADMINS,)


@pytest.mark.slow
async def test_a_document_that_is_refused_and_then_read_again_keeps_its_readers(library):
    await sync(library, Document("a.md", "Apples.", version=1, readers=FOR_AN))
    await sync(library, Document("a.md", Mock(side_effect=PermissionError()), version=2, readers=FOR_AN))
    assert [one.readers for one in await library.documents()] == [((AN.email,),)]
    await sync(library, Document("a.md", "Apples.", version=2, readers=FOR_AN))
    assert await who_finds(library, "apples") == [AN]
