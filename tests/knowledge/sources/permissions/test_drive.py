import pytest

from tests.knowledge.sources.permissions.services import FUTURE, PAST, SharedGoogle, address

pytestmark = [pytest.mark.anyio, pytest.mark.slow]
STAFF = "an binh chi dung em"


@pytest.fixture(params=[True, False], ids=["shared drive", "my drive"])
def google(request, host):
    return SharedGoogle(host, request.param)


async def test_only_grants_that_let_a_person_find_and_download_a_file_count(google, sync, finders):
    grant = google.grant
    google.groups = {"hr": ["an", "payroll", "dung"], "payroll": ["binh", {"type": "CUSTOMER"}]}
    google.suspended = ["dung"]
    google.add("nested.txt", grant("group", "hr"))
    google.add("links.txt", grant("anyone"), grant("domain", "corp.example", allowFileDiscovery=False))
    google.add("domain.txt", grant("domain", "corp.example", allowFileDiscovery=True))
    google.add("audience.txt", grant("domain", "x.audience.googledomains.com", allowFileDiscovery=True))
    google.add("public.txt", grant("anyone", allowFileDiscovery=True))
    google.add("timed.txt", grant("user", "an", expirationTime=PAST), grant("user", "binh", expirationTime=FUTURE))
    google.add("gone.txt", grant("user", "an", deleted=True), grant("user", "binh", view="published"))
    both = grant("user", "an"), grant("user", "binh", "writer")
    google.add("nocopy.txt", *both, copyRequiresWriterPermission=True)
    for whom in "Readers", "Writers":
        blocked = {"effectiveDownloadRestrictionWithContext": {f"restrictedFor{whom}": True}}
        google.add(f"{whom}.txt", *both, downloadRestrictions=blocked)
    report, _ = await sync(google.entry)
    assert await finders() == {
        "nested": "an binh",
        "links": "",
        "domain": STAFF,
        "audience": "",
        "public": f"{STAFF} stranger",
        "timed": "binh",
        "gone": "",
        "nocopy": "binh",
        "Readers": "binh",
        "Writers": "",
    }
    assert sorted(remark[:8] for remark in report.remarks) == ["2 grants", "3 grants"]


async def test_files_take_their_folder_s_permissions_with_no_request_of_their_own(google, sync, finders):
    google.own["top"].append(google.grant("user", "an"))
    google.add("Limited", google.grant("user", "binh"), inheritedPermissionsDisabled=True)
    google.add("Deep", parent="Limited")
    google.add("extra.txt", google.grant("user", "chi"), parent="Deep")
    google.add("song.mp3", google.grant("user", "chi"))
    for number in range(5):
        google.add(f"a{number}.txt")
        google.add(f"b{number}.txt", parent="Deep")
    await sync(google.entry)
    inherited = {f"{letter}{number}": who for number in range(5) for letter, who in (("a", "an"), ("b", "binh"))}
    assert await finders() == inherited | {"extra": "binh chi"}
    assert google.asked("/permissions(?!.*pageToken)") == (3 if google.shared_drive else 0)


async def test_an_admin_shows_which_accounts_are_suspended(google, sync, finders):
    google.add("pay.txt", google.grant("user", "an"), google.grant("user", "binh"))
    google.suspended = ["binh"]
    report, _ = await sync(google.entry | {"admin": address("em")})
    assert "admin.directory.user.readonly" in report.problems[0].detail
    await sync(google.entry | {"admin": address("root")})
    assert await finders() == {"pay": "an"}


async def test_a_refusal_names_its_fix(host, sync, finders):
    google = SharedGoogle(host)
    google.groups["hr"], google.may_read_groups = ["an"], False
    google.add("pay.txt", google.grant("group", "hr"), google.grant("user", "binh"))
    google.add("viewed.txt", google.grant("user", "binh"))
    google.failing = {"/viewed/permissions": 403}
    report, _ = await sync(google.entry)
    assert await finders() == {"pay": "binh", "viewed": ""}
    assert "Groups Reader" in report.remarks[0] and "an editor" in report.remarks[1]
    google.failing = {"/permissions": 403}
    assert "an editor" in (await sync(google.entry))[0].problems[0].detail
