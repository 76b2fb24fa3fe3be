"""What holds for `permissions: mirror` in every service."""

import pytest
from pydantic import ValidationError
from starlette.responses import Response

from deskhand import Specialist
from deskhand.knowledge.sources.permissions.mirror import MOST_FAILURES, Mirror, has_expired
from tests.conftest import specialists
from tests.knowledge.sources.permissions.services import FUTURE, PAST, SharedGoogle, address
from tests.loopback import eventually

GROUP_CALLS = "/members", "/transitiveMembers", "/hr/member"


@pytest.mark.slow
def test_a_change_of_sharing_reaches_people_s_searches_with_nothing_fetched_again(service, serve, sign_in):
    http = serve(specialists=specialists(a={"documents": [service.entry]}))
    admin = sign_in(http, "root", "admin")
    people = {name: sign_in(http, name, email=address(name)) for name in ("an", "binh")}

    def source():
        return admin.get("/team/sources").json()["sources"][0]

    def finders():
        before = eventually(lambda: (now := source())["state"] == "idle" and now)
        admin.post(f"/team/sources/{before['key']}/sync").raise_for_status()
        eventually(lambda: source()["finished_at"] != before["finished_at"])
        replies = {name: one.post("/search/vector", json={"query": "bonus"}).json() for name, one in people.items()}
        return [name for name, reply in replies.items() if reply["documents"][0]]

    assert finders() == ["an"] and len(service.downloads) == 1
    service.groups["hr"].append("binh")
    assert finders() == ["an", "binh"]
    service.share("pay", "binh")
    assert finders() == ["binh"] and len(service.downloads) == 1


@pytest.mark.slow
@pytest.mark.anyio
@pytest.mark.parametrize("status", [429, 503])
async def test_a_group_that_cannot_be_read_for_now_opens_nothing_and_loses_nothing(service, sync, finders, status):
    await sync(service.entry)
    service.failing = dict.fromkeys(GROUP_CALLS, status)
    report, texts = await sync(service.entry)
    assert await finders() == {"pay": ""} and list(texts.values()) == ["Bonus."]
    assert f"HTTP {status}" in report.problems[0].detail
    service.failing = {}
    report, _ = await sync(service.entry)
    assert (await finders(), len(service.downloads), report.problems) == ({"pay": "an"}, 1, [])


@pytest.mark.slow
@pytest.mark.anyio
async def test_a_group_is_read_once_and_one_that_is_gone_is_counted(service, sync, finders):
    service.publish("leave", "hr")
    service.publish("old", "gone")
    service.publish("older", "lost")
    report, _ = await sync(service.entry)
    assert await finders() == {"pay": "an", "leave": "an", "old": "", "older": ""}
    [remark] = report.remarks
    assert remark.startswith("2 grants open nothing (gone") and not report.problems
    assert service.asked(r"/groups?/hr\b") == 1


@pytest.mark.slow
@pytest.mark.anyio
async def test_with_groups_too_a_reader_must_pass_both(service, sync, finders):
    await sync(service.entry | {"groups": "board"})
    assert (await finders(), await finders(("board",))) == ({"pay": ""}, {"pay": "an"})
    await sync(service.entry | {"groups": "everyone"})
    assert await finders() == {"pay": "an"}


@pytest.mark.slow
@pytest.mark.anyio
@pytest.mark.parametrize(("wait", "requests"), [("300", 1), ("0", 4 * MOST_FAILURES)])
async def test_a_service_that_throttles_is_not_asked_about_every_file(host, sync, wait, requests):
    google = SharedGoogle(host)
    for number in range(30):
        google.add(f"f{number}.txt", google.grant("user", "an"))
    await sync(google.entry)
    google.requests, google.failing = [], {"/files/f": Response(status_code=429, headers={"Retry-After": wait})}
    report, texts = await sync(google.entry)
    assert (google.asked("/files/f"), len(texts), report.deleted) == (requests, 30, 0)
    assert "stopped giving permissions" in report.problems[0].detail


@pytest.mark.parametrize("value", [None, "", " ", "miror", "Mirror", True, False, [], ["mirror"]])
@pytest.mark.parametrize("groups", [{}, {"groups": "everyone"}])
def test_a_blank_or_misspelt_value_is_an_error(value, groups):
    entry = {"drive": "top", "credentials": "a.json", "permissions": value}
    with pytest.raises(ValidationError, match="permissions"):
        Specialist(description="A.", documents=[entry | groups])


def test_a_source_with_no_permissions_of_its_own_cannot_mirror():
    with pytest.raises(ValidationError, match="unknown key `permissions`"):
        Specialist(description="A.", documents=[{"path": ".", "permissions": "mirror"}])


@pytest.mark.parametrize("given", [None, "", "hr", "@corp.example", "an@", "an@a@corp.example", "an @corp.example"])
def test_what_a_service_calls_an_address_never_becomes_a_group_or_a_domain(given):
    mirror = Mirror()
    assert mirror.address(given, "an", "Mend it.") == []
    assert [remark.text for remark in mirror.report("")] == ["1 grant opens nothing (an). Mend it."]


def test_a_time_that_cannot_be_understood_has_expired():
    assert all(map(has_expired, [PAST, "2020-01-01T00:00:00", "soon"]))
    assert not any(map(has_expired, [FUTURE, None, "", "0001-01-01T00:00:00Z"]))
