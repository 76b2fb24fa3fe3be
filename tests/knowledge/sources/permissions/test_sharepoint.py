import pytest
from pydantic import ValidationError

from deskhand import Specialist
from deskhand.core.errors import ConfigError
from tests.conftest import write
from tests.knowledge.sources.permissions.services import FUTURE, PAST, SharedGraph, status

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


@pytest.fixture
def graph(host):
    return SharedGraph(host)


async def test_only_grants_that_let_a_person_find_and_download_a_file_count(graph, sync, finders):
    grant, user, link = graph.grant, graph.user, graph.link
    graph.groups, graph.owners = {"hr": ["an", "payroll", "dung"], "payroll": ["binh"]}, {"hr": ["chi"]}
    graph.hire("dung", accountEnabled=False)
    graph.hire("em", userType="Guest", userPrincipalName="em_corp.example#EXT#@login.example")
    graph.add("nested.txt", grant(graph.group("hr")))
    graph.add("security.txt", grant({"siteUser": {"loginName": "c:0t.c|tenant|payroll"}}))
    graph.add("owners.txt", grant(graph.group("hr", "_o"), ["owner"]))
    graph.add("everyone.txt", grant({"siteUser": {"loginName": "c:0-.f|rolemanager|spo-grid-all-users/t"}}))
    graph.add("links.txt", link("anonymous"), link("organization", "an"), link("existingAccess", "binh"))
    graph.add("people.txt", link("users", "an", "em"), link("users", "binh", preventsDownload=True))
    graph.add("limited.txt", grant(user("an"), []), grant(user("binh"), ["SP.Limited Access"]))
    ends = {"an": PAST, "binh": FUTURE, "chi": "0001-01-01T00:00:00Z"}
    graph.add("timed.txt", *(grant(user(person), expirationDateTime=end) for person, end in ends.items()))
    graph.add("invited.txt", {"id": "i", "roles": ["read"], "invitation": {"email": "an@corp.example"}})
    graph.add("namesake.txt", grant(user("an") | {"user": {"id": "deleted"}}))
    report, _ = await sync(graph.entry)
    assert await finders() == {
        "nested": "an binh",
        "security": "binh",
        "owners": "chi",
        "everyone": "an binh chi",
        "links": "",
        "people": "an em",
        "limited": "",
        "timed": "binh chi",
        "invited": "",
        "namesake": "",
    }
    assert sorted(remark[:8] for remark in report.remarks) == ["2 grants", "3 grants"]


async def test_a_site_s_own_group_needs_a_certificate(graph, sync, finders):
    graph.groups["hr"] = ["binh"]
    graph.site_groups["5"] = [
        {"LoginName": "i:0#.f|membership|an@login.example"},
        {"LoginName": "SHAREPOINT\\system"},
        {"LoginName": "c:0o.c|federateddirectoryclaimprovider|hr", "AadObjectId": {"NameId": "hr"}},
        {"LoginName": "i:0#.f|membership|chi@login.example", "Expiration": PAST},
        {"LoginName": "i:0#.f|membership|dung@login.example", "AadObjectId": {"NameId": "deleted"}},
    ]
    graph.own["root"] = [graph.grant({"siteGroup": {"id": "5"}}), graph.grant(graph.user("em"))]
    graph.add("pay.txt")
    await sync(graph.entry)
    assert await finders() == {"pay": "an binh em"}
    report, _ = await sync(graph.entry | {"certificate": None})
    assert await finders() == {"pay": "em"} and "Set `certificate`" in report.remarks[0]


@pytest.mark.parametrize(("has_full_control", "requests"), [(True, 3), (False, 12)])
async def test_permissions_are_asked_for_only_where_they_differ(graph, sync, finders, has_full_control, requests):
    graph.scopes -= set() if has_full_control else {"Sites.FullControl.All"}
    graph.own["root"] = [graph.grant(graph.user("an"))]
    graph.add("Pay", graph.grant(graph.user("binh")))
    graph.add("Deep", parent="Pay")
    graph.add("closed.txt", parent="Deep", unique=True)
    for number in range(5):
        graph.add(f"a{number}.txt")
        graph.add(f"b{number}.txt", parent="Deep")
    await sync(graph.entry)
    inherited = {f"{letter}{number}": who for number in range(5) for letter, who in (("a", "an"), ("b", "binh"))}
    assert await finders() == inherited | {"closed": ""} and graph.asked(r"/items/\w+/permissions") == requests


ROOT, INHERITS = {"id": "01ROOT", "root": {}}, {"id": "pay", "parentReference": {"id": "01ROOT"}}


@pytest.mark.parametrize(
    "scan",
    [
        [ROOT | {"shared": {}}],
        [ROOT, INHERITS],
        [ROOT | {"shared": {}}, INHERITS, INHERITS | {"shared": {}}],
        [ROOT | {"shared": {}}, INHERITS | {"parentReference": {"id": "elsewhere"}}],
    ],
    ids=["new", "facets withheld", "listed again", "moved"],
)
async def test_a_file_inherits_only_if_the_scan_shows_that_it_does(graph, sync, finders, scan):
    graph.own["root"] = [graph.grant(graph.user("an"))]
    graph.add("pay.txt", graph.grant(graph.user("binh")))
    graph.delta = lambda: scan
    await sync(graph.entry)
    assert await finders() == {"pay": "binh"}


async def test_a_scan_that_graph_drops_is_started_again(graph, sync, finders):
    graph.add("pay.txt", graph.grant(graph.user("binh")))
    answer = graph.answer
    graph.answer = lambda path, query: (
        status(410) if "delta" in path and graph.asked("delta") == 1 else answer(path, query)
    )
    report, _ = await sync(graph.entry)
    assert (await finders(), report.problems, graph.asked("delta")) == ({"pay": "binh"}, [], 2)


async def test_a_missing_permission_is_named(graph, sync, finders):
    graph.groups["hr"] = ["an"]
    graph.publish("pay", "hr")
    graph.scopes.remove("GroupMember.Read.All")
    assert "GroupMember.Read.All" in (await sync(graph.entry))[0].remarks[0] and await finders() == {"pay": ""}
    graph.scopes.remove("User.Read.All")
    assert "User.Read.All" in (await sync(graph.entry))[0].problems[0].detail


async def test_a_certificate_or_a_secret_is_required_and_a_bad_file_is_explained(graph):
    with pytest.raises(ValidationError, match="give `client_secret` or `certificate`"):
        Specialist(description="A.", documents=[graph.entry | {"certificate": None, "client_secret": None}])
    [source] = Specialist(description="A.", documents=[graph.entry]).documents
    source.check()
    write("app.pem", "Not a key.")
    with pytest.raises(ConfigError, match="must hold an RSA key"):
        source.check()
