from functools import partial
from pathlib import PurePosixPath

import pytest

from deskhand.core.user import User
from tests.knowledge.helpers import found
from tests.knowledge.sources.permissions.services import SharedGoogle, SharedGraph, SharedWiki, address

SERVICES = {
    "sharepoint": SharedGraph,
    "shared drive": SharedGoogle,
    "my drive": partial(SharedGoogle, shared_drive=False),
    "cloud": SharedWiki,
    "data center": partial(SharedWiki, cloud=False),
}


@pytest.fixture(params=SERVICES)
def service(request, host):
    """Each service in turn, with the document `pay`, which the group `hr` may read. Its only member is An."""
    service = SERVICES[request.param](host)
    service.groups["hr"] = ["an"]
    service.publish("pay", "hr")
    return service


@pytest.fixture
def finders(library):
    """For each stored document, by its name alone, the people whose search finds it. `stranger` has no address."""

    async def finders(groups=()):
        people = {one: User(email=address(one), groups=groups) for one in ("an", "binh", "chi", "dung", "em")}
        hits = {
            name: await found(library, "bonus", user, limit=100)
            for name, user in (people | {"stranger": User(groups=groups)}).items()
        }
        return {
            PurePosixPath(one.name).stem: " ".join(name for name in hits if one.name in hits[name])
            for one in await library.documents()
        }

    return finders
