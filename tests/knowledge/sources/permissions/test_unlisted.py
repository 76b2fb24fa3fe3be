"""A mirrored document whose sharing is not known is closed."""

import pytest

from deskhand import Specialist
from tests.knowledge.sources.permissions.services import SharedGoogle

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


def sources_of(entry):
    return {"main": Specialist(description="A.", documents=[entry]).documents}


def with_groups(entry):
    return {key: value for key, value in entry.items() if key != "permissions"} | {"groups": "board"}


async def test_what_a_failed_listing_keeps_is_closed_until_it_is_listed_again(service, sync, finders):
    await sync(service.entry)
    service.failing = {"/": 503}
    await sync(service.entry)
    assert await finders() == {"pay": ""}
    service.failing = {}
    await sync(service.entry)
    assert (await finders(), len(service.downloads)) == ({"pay": "an"}, 1)


async def test_changing_from_groups_to_mirror_opens_nothing_even_beside_an_older_replica(
    service, library, sync, finders
):
    await sync(older := with_groups(service.entry))
    await library.sources.prepare(sources_of(service.entry))
    assert not any((await finders()).values())
    [entry] = library.sources.entries(sources_of(older))
    await library.sync_one(entry)
    assert (await finders(), len(service.downloads)) == ({"pay": "an"}, 1)


async def test_files_that_vanish_as_in_an_outage_are_kept_but_closed(host, sync, finders):
    google = SharedGoogle(host)
    for name in "abc":
        google.add(f"{name}.txt", google.grant("user", "an"))
    await sync(google.entry)
    google.children["top"] = []
    report, _ = await sync(google.entry)
    assert (report.missing, await finders()) == (3, dict.fromkeys("abc", ""))
