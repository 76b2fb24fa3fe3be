"""Whose word for a person's e-mail address counts, and who is shown a document's readers."""

from contextlib import closing

import pytest
import uvicorn

from deskhand import Document, InputError, Team
from deskhand.config.settings import Settings
from deskhand.core.email import plain_address
from deskhand.evals.cases import Case
from deskhand.server.auth.oidc import GOOGLE, verified_email
from deskhand.store import keys
from deskhand.store.migrate import open_database
from tests.conftest import specialists
from tests.loopback import eventually, serving
from tests.scripted import hand_to
from tests.server.test_access import Issuer
from tests.server.test_open_webui import SECRET, post, token

AN = "an@corp.example"
MANY = [f"person{number:04}@corp.example" for number in range(2000)]


def pages():
    yield Document("pay.md", "Pay day is the 25th.", readers=[[AN, *MANY], ["@corp.example"]])


DESKS = specialists(a={"documents": [{"source": pages}]})


def indexed(admin):
    [document] = eventually(lambda: admin.get("/documents").json()["documents"])
    return document


def finds(client, headers=None, **named):
    reply = client.post("/search/vector", json={"query": "pay day", **named}, headers=headers).raise_for_status()
    assert "person0" not in reply.text
    return bool(reply.json()["documents"][0])


@pytest.mark.parametrize("given", ["an", "@corp.example", "a@b@c", "a@b,c@d", "a@b\n", "\u212aim@b", "a\0@b", ["a@b"]])
def test_what_is_not_plainly_one_address_is_none(given):
    assert plain_address(given) == ""


@pytest.mark.parametrize(
    ("claims", "counts"),
    [
        ({"email_verified": True}, True),
        ({"email_verified": "true"}, True),
        ({"xms_edov": True}, True),
        ({"xms_edov": "1"}, True),
        ({"iss": GOOGLE, "email_verified": True, "hd": "corp.example"}, True),
        ({"iss": GOOGLE, "email_verified": True}, False),
        ({"email_verified": "false"}, False),
        ({"email_verified": False, "xms_edov": True}, False),
        ({"xms_edov": "0"}, False),
        ({"preferred_username": AN, "upn": AN}, False),
    ],
)
def test_a_token_s_address_counts_only_if_it_is_verified(claims, counts):
    assert verified_email({"email": "An@Corp.example", **claims}) == (AN if counts else "")


@pytest.mark.slow
def test_a_person_who_signs_in_is_joined_by_their_verified_address(serve, sign_in, monkeypatch):
    issuer = Issuer()
    with serving(uvicorn.Config(issuer.app, log_config=None)) as issuer.url:
        monkeypatch.setenv("DESKHAND_OIDC_ISSUER", issuer.url)
        monkeypatch.setenv("DESKHAND_OIDC_AUDIENCE", "deskhand")
        indexed(sign_in(http := serve(specialists=DESKS), "root", "admin"))
        tokens = [issuer.token(sub=AN, email=AN, email_verified=flag) for flag in (True, False, None)]
        assert [finds(http, {"Authorization": f"Bearer {one}"}) for one in tokens] == [True, False, False]


@pytest.mark.slow
def test_a_service_s_stored_run_loses_an_address_that_its_key_no_longer_vouches_for(serve, model, sign_in):
    indexed(http := serve(specialists=DESKS))
    model.supervisor, model.specialist = hand_to("a", "pay day"), "It is the 25th [1]."
    portal = sign_in(http, "portal", "service", email="@corp.example")
    route = f"/runs/{portal.ask(user_id=AN)['run_id']}?user_id={AN}"
    assert portal.get(route).json()["sources"]
    with closing(open_database(Settings.load())) as database:
        database.run(lambda connection: keys.revoke(connection, "portal"), write=True)
    assert sign_in(http, "portal", "service").get(route).json()["sources"] == []


def test_a_claimed_address_counts_only_from_a_service_whose_key_has_its_domain(serve, sign_in):
    indexed(http := serve(specialists=DESKS, enforce_groups=True))
    assert not finds(http, user_id=AN, groups=[AN, "@corp.example"])
    trusted = sign_in(http, "portal", "service", email="@corp.vn, @corp.example")
    assert finds(trusted, user_id="An@corp.example")
    assert not any(finds(trusted, user_id=id) for id in (None, "an", "@corp.example", "chi@corp.example"))
    others = [sign_in(http, "plain", "service"), sign_in(http, "near", "service", email="@orp.example")]
    assert not any(finds(client, user_id=AN) for client in [*others, sign_in(http, AN)])
    for email in AN, "corp.example", "@", "@*":
        with pytest.raises(InputError, match="domains of its users"):
            sign_in(http, "bad", "service", email=email)


@pytest.mark.slow
def test_open_webui_s_address_counts_only_if_its_key_has_the_domain(serve, model, sign_in, monkeypatch):
    monkeypatch.setenv("DESKHAND_OPENWEBUI_SECRET", SECRET)
    indexed(http := serve(specialists=DESKS))
    clients = sign_in(http, "trusted", "service", email="@corp.example"), sign_in(http, "plain", "service")

    def is_told(client, headers):
        model.supervisor, model.specialist = hand_to("a", "pay day"), ["It is the 25th [1]."] * 3
        return bool(post(client, headers=headers).json()["sources"])

    plain = {"X-OpenWebUI-User-Id": "u1", "X-OpenWebUI-User-Email": AN}
    for headers in plain, token(email=AN):
        assert [is_told(client, headers) for client in clients] == [True, False]
    assert not is_told(clients[0], plain | token(sub=AN))


@pytest.mark.slow
def test_admins_alone_see_readers_and_a_list_shows_only_a_summary(serve, sign_in):
    document = indexed(admin := sign_in(http := serve(specialists=DESKS), "root", "admin", email=AN))
    assert document["sharing"] == [{"count": 1, "first": ["@corp.example"]}, {"count": 2001, "first": [AN, *MANY[:2]]}]
    assert len(admin.get("/documents").text) < 1000 and admin.get("/team/groups").json()["groups"] == []
    route = f"/documents/{document['id']}/readers"
    assert admin.get(route).json()["readers"] == [["@corp.example"], [AN, *MANY]]
    assert sign_in(http, "an", email=AN).get(route).status_code == 403
    trials = [admin.post("/team/search", json={"query": "pay", **who}) for who in ({}, {"email": AN}, {"groups": []})]
    assert [len(trial.json()["passages"]) for trial in trials] == [1, 1, 0]


@pytest.mark.slow
@pytest.mark.anyio
async def test_a_program_can_ask_as_the_person_with_an_address(model):
    async with Team(specialists=DESKS) as team:
        for email, count in (AN, 1), ("chi@corp.example", 0), ("", 0):
            model.supervisor, model.specialist = hand_to("a", "pay day"), ["It is the 25th [1]."] * 3
            assert len((await team.ask("When is pay day?", email=email)).sources) == count


def test_a_case_with_an_address_is_not_asked_by_an_admin():
    asker = Case(question="When?", email="An@corp.example").asker
    assert (asker.role, asker.email) == ("user", AN)
    with pytest.raises(ValueError, match="one e-mail address"):
        Case(question="When?", email="an")
