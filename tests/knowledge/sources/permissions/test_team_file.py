"""Turning `permissions: mirror` on and off, and other sources that lead to a mirrored place."""

import pytest

from deskhand import Specialist
from deskhand.cli import diagnosis
from deskhand.core.errors import ServiceError
from deskhand.core.user import User
from deskhand.knowledge.restrictions import Restrictions, SpecialistGroups
from tests.knowledge.helpers import found
from tests.knowledge.sources.permissions.services import SharedGoogle, SharedWiki

EVERYBODY = "an binh chi dung em stranger"
MIRROR = {"permissions": "mirror"}


def sources(**entries):
    return {name: Specialist(description="A.", documents=[entry]).documents for name, entry in entries.items()}


def unmirrored(entry, groups="everyone"):
    return {key: value for key, value in entry.items() if key != "permissions"} | {"groups": groups}


@pytest.fixture
def google(host):
    google = SharedGoogle(host)
    google.add("pay.txt", google.grant("user", "an"))
    return google


@pytest.mark.slow
@pytest.mark.anyio
@pytest.mark.parametrize("groups", ["everyone", "hr"])
async def test_a_source_is_closed_from_when_it_mirrors_until_its_permissions_are_read(
    google, sync, library, finders, groups
):
    await sync(unmirrored(google.entry, groups))
    await library.sources.prepare(sources(main=google.entry))
    assert await finders(("hr",)) == {"pay": ""}
    google.failing = {"/": 503}
    await sync(google.entry)
    assert await finders(("hr",)) == {"pay": ""}
    google.failing = {}
    await sync(google.entry)
    assert await finders() == {"pay": "an"}
    await sync(unmirrored(google.entry, groups))
    assert await finders(("hr",)) == {"pay": EVERYBODY} and google.downloads == ["pay"]


@pytest.mark.slow
@pytest.mark.anyio
async def test_a_restricted_page_is_not_opened_when_mirroring_ends(host, sync, library, finders):
    wiki = SharedWiki(host)
    wiki.add("1", "home", "Bonus.")
    wiki.add("2", "pay", "Bonus.", users=["an"])
    await sync(wiki.entry)
    await library.sources.prepare(sources(main=unmirrored(wiki.entry)))
    assert (await finders())["pay"] == "an"
    await sync(unmirrored(wiki.entry))
    assert await finders() == {"home": EVERYBODY}


@pytest.mark.slow
@pytest.mark.anyio
async def test_an_open_copy_goes_as_soon_as_another_specialist_mirrors_its_place(google, sync, library):
    await sync(unmirrored(google.entry))
    deleted = await library.sources.prepare(sources(main=unmirrored(google.entry), other=google.entry))
    assert [one.name for one in deleted] == ["pay.txt"]


@pytest.mark.parametrize(
    ("first", "second", "reading"),
    [
        (MIRROR, {"groups": "everyone"}, "first"),
        (MIRROR, {"groups": "staff"}, ""),
        (MIRROR, MIRROR, "first second"),
        (MIRROR | {"groups": "hr"}, {"groups": "hr"}, "first"),
        (MIRROR, {"groups": "everyone", "sharepoint": "https://a.test"}, "first"),
        (MIRROR | {"groups": "hr"}, {"groups": "hr", "sharepoint": "https://a.test"}, "first"),
        (MIRROR | {"libraries": "Other"}, {"groups": "everyone"}, "second"),
        ({"groups": "hr"}, MIRROR | {"sharepoint": "https://a.test"}, "first"),
    ],
)
def test_which_of_two_sources_reads_a_file_that_both_lead_to(first, second, reading):
    site = {"sharepoint": "https://a.test/sites/hr", "tenant_id": "t", "client_id": "c", "client_secret": "s"}
    given = sources(first=site | first, second=site | second)
    restrictions, place = Restrictions(given, SpecialistGroups()), "https://a.test/sites/hr/Documents/pay.txt"
    found = [
        name
        for name, [one] in given.items()
        if one.selects("Documents/pay.txt") and not restrictions.closes(name, one.id, place)
    ]
    assert " ".join(found) == reading


@pytest.mark.slow
@pytest.mark.anyio
async def test_doctor_fails_a_source_whose_grants_open_nothing(host):
    google = SharedGoogle(host)
    google.own["top"] = []
    google.add("a.txt", google.grant("group", "elsewhere"))
    [source] = sources(main=google.entry)["main"]
    with pytest.raises(ServiceError, match="1 grant opens nothing"):
        await diagnosis._try_source(source)
    google.add("b.txt", google.grant("user", "an"))
    await diagnosis._try_source(source)


@pytest.mark.slow
@pytest.mark.anyio
@pytest.mark.parametrize("keys", [MIRROR, {"groups": "hr"}], ids=str)
async def test_an_open_drive_folder_gives_up_a_restricted_one_inside_it_at_once(host, library, keys):
    google = SharedGoogle(host, shared_drive=False)
    google.add("guide.txt")
    google.add("pay")
    google.add("salary.txt", google.grant("user", "an"), parent="pay")
    answer, pay = google.answer, google.items["pay"]
    google.answer = lambda path, query: (
        google.described(pay, query["fields"]) if path.endswith("/files/pay") else answer(path, query)
    )
    outer = unmirrored(google.entry)
    inner = {key: value for key, value in outer.items() if key != "groups"} | {"drive": "pay", **keys}
    both = {"main": Specialist(description="A.", documents=[outer, inner]).documents}
    await library.sync(sources(main=outer))
    assert len(await found(library, "bonus", User())) > 0
    await library.sources.prepare(both)
    assert await found(library, "bonus", User()) == []
    for _ in range(2):
        await library.sync(both)
        assert await found(library, "bonus", User()) == ["guide.txt"]
        await library.sources.prepare(both)
