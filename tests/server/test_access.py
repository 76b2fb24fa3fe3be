import time
from contextlib import closing

import jwt
import pytest
import uvicorn
from cryptography.hazmat.primitives.asymmetric import rsa
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from deskhand.config.settings import Settings
from deskhand.store import keys
from deskhand.store.migrate import open_database
from tests.conftest import specialists, write
from tests.loopback import serving
from tests.runs.teller import ledger, team
from tests.scripted import hand_to, use


def test_an_open_server_refuses_foreign_hosts_and_origins(serve, monkeypatch):
    monkeypatch.setenv("DESKHAND_CORS_ORIGINS", "https://app.test/, https://other.test")
    http = serve()
    for headers, status in [
        ({"Host": "localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Origin": str(http.base_url)}, 200),
        ({"Origin": "https://app.test"}, 200),
        ({"Host": "127.0.0.1.evil.test"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
    ]:
        assert http.get("/threads", headers=headers).status_code == status, headers
    preflight = {"Origin": "https://app.test", "Access-Control-Request-Method": "POST"}
    assert http.options("/agent", headers=preflight).headers["Access-Control-Allow-Origin"] == "https://app.test"


@pytest.mark.usefixtures("each_database")
def test_the_first_key_closes_every_route_and_revoking_it_opens_none(serve, sign_in):
    http = serve()
    paths = http.get("/api/openapi.json").json()["paths"]
    an = sign_in(http, "an")
    for path, methods in paths.items():
        for method in methods:
            assert (http.request(method, path).status_code == 401) == (path not in ("/health", "/ready")), path
    assert an.get("/threads").status_code == 200
    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        assert an.headers["Authorization"][7:] not in repr(connection.execute(keys.keys.select()).all())
        keys.revoke(connection, "an")
    assert [client.get("/threads").status_code for client in (an, http)] == [401, 401]


def test_a_person_is_a_realm_and_an_id(serve, sign_in):
    http = serve()
    an, binh, admin = sign_in(http, "an"), sign_in(http, "binh"), sign_in(http, "root", "admin")
    shop, portal = sign_in(http, "shop", "service"), sign_in(http, "portal", "service", realm="users")
    run = an.ask(thread_id="t", user_id="binh")
    assert run["user_id"] == "an", "a user is its key's name, whatever the request says"
    for path in ("/threads/t", f"/runs/{run['run_id']}", f"/runs/{run['run_id']}/events"):
        statuses = [
            client.get(path, params={"user_id": "an"}).status_code for client in (an, binh, shop, portal, admin)
        ]
        assert statuses == [200, 404, 404, 200, 200], path
    assert binh.post(f"/runs/{run['run_id']}/cancel").status_code == binh.delete("/threads/t").status_code == 404
    assert shop.post("/agent", json={"question": "Hi"}).status_code == 400


def test_a_specialist_with_groups_does_not_exist_for_others(serve, model, sign_in):
    write("pay/bonus.md", "The bonus pool is TAMARIND.")
    model.supervisor = lambda prompt: "Sorry." if prompt.results else hand_to("pay", "bonus pool")
    http = serve(specialists=specialists(a={}, pay={"documents": "pay", "groups": ["staff"]}))
    shop = sign_in(http, "shop", "service", groups=("staff",))
    for outsider, fields in [(sign_in(http, "an"), {"groups": ["staff"]}), (shop, {"user_id": "an"})]:
        outsider.ask(**fields)
        assert outsider.post("/search/vector", json={"query": "bonus"}).json()["documents"] == [[]]
    assert not any("TAMARIND" in prompt.text or "handoff_to_pay" in prompt.tools for prompt in model.prompts)
    assert shop.post("/agent", json={"question": "Hi", "user_id": "an", "groups": ["board"]}).status_code == 403
    shop.ask(user_id="an", groups=["staff"])
    assert "TAMARIND" in model.prompts[-1].text


@pytest.mark.parametrize("show_steps", [False, True])
def test_a_user_sees_who_worked_but_tools_only_if_the_team_shows_steps(serve, model, sign_in, show_steps):
    def look_up(table: str) -> str:
        """Look something up."""
        return "RAW-RESULT"

    model.supervisor, model.specialist = hand_to("a"), [use("look_up", table="RAW-ARGUMENT"), "Fine [1]."]
    http = serve(specialists=specialists(a={"functions": [look_up]}), show_steps=show_steps)
    an, admin = sign_in(http, "an"), sign_in(http, "root", "admin")
    events = an.ask_streaming(include_steps=True)
    path = f"/runs/{events[0]['run_id']}"
    for seen in (repr(events), an.get(path).text):
        assert "look_up" in seen and ("RAW-ARGUMENT" in seen) == ("RAW-RESULT" in seen) == show_steps
    assert "RAW-ARGUMENT" in admin.get(path).text


@pytest.mark.parametrize(
    ("gate", "statuses", "inboxes"),
    [
        ("pay", {"other": 404, "manager": 404, "root": 403, "asker": 200}, {"asker", "root"}),
        ({"tool": "pay", "by": "managers"}, {"other": 404, "asker": 403, "manager": 200}, {"manager", "root"}),
    ],
)
def test_who_may_decide(serve, model, sign_in, gate, statuses, inboxes):
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to="an"), "Finished."]
    http = serve(**team(gate))
    people = {"other": sign_in(http, "other"), "root": sign_in(http, "root", "admin")}
    people |= {name: sign_in(http, name, groups=("managers",)) for name in ("asker", "manager")}
    run = people["asker"].ask()
    assert {name for name, client in people.items() if client.get("/approvals").json()["approvals"]} == inboxes
    assert {name: people[name].decide(run["approvals"][0]).status_code for name in statuses} == statuses
    people["asker"].settled(run["run_id"])
    assert ledger() == ["pay an"]


def test_an_admin_cannot_approve_its_own_request_by_naming_someone_else(serve, model, sign_in):
    model.supervisor, model.specialist = hand_to("teller"), use("pay", to="an")
    admin = sign_in(serve(**team({"tool": "pay", "by": "managers"})), "root", "admin", groups=("managers",))
    [approval] = admin.ask(user_id="an")["approvals"]
    assert [admin.decide(approval, user_id=user_id).status_code for user_id in (None, "binh")] == [403, 403]


@pytest.mark.usefixtures("each_database")
def test_a_key_s_rate_limit_counts_its_own_new_runs(serve, sign_in):
    http = serve()
    an, binh = sign_in(http, "an", rate_limit=2), sign_in(http, "binh", rate_limit=2)
    replies = [an.post("/agent", json={"question": "Hi"}, headers={"Idempotency-Key": key}) for key in "aabcb"]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429, 200]
    assert 0 < int(replies[3].headers["Retry-After"]) <= 60 and binh.ask()


class Issuer:
    def __init__(self):
        self.keys = {"first": rsa.generate_private_key(65537, 2048)}
        routes = [Route("/.well-known/openid-configuration", self.describe), Route("/keys", self.publish)]
        self.app = Starlette(routes=routes)

    def describe(self, request):
        return JSONResponse({"issuer": self.url, "jwks_uri": f"{self.url}/keys"})

    def publish(self, request):
        jwk = jwt.algorithms.RSAAlgorithm.to_jwk
        return JSONResponse({"keys": [jwk(key.public_key(), True) | {"kid": id} for id, key in self.keys.items()]})

    def token(self, kid="first", key=None, algorithm="RS256", **claims):
        claims = {"iss": self.url, "aud": "deskhand", "sub": "an", "exp": time.time() + 600, **claims}
        present = {name: value for name, value in claims.items() if value is not None}
        signing = None if algorithm == "none" else jwt.Key.load(key or self.keys[kid], algorithm)
        return jwt.encode(present, signing, algorithm, {"kid": kid})


def test_oidc_tokens(serve, model, monkeypatch):
    issuer = Issuer()
    with serving(uvicorn.Config(issuer.app, log_config=None)) as issuer.url:
        settings = {"ISSUER": issuer.url, "AUDIENCE": "deskhand", "GROUPS_CLAIM": "realm.roles", "ADMIN_GROUP": "it"}
        for name, value in settings.items():
            monkeypatch.setenv(f"DESKHAND_OIDC_{name}", value)
        monkeypatch.setattr("deskhand.server.auth.oidc.RETRY_SECONDS", 0)
        http = serve(user_attributes=["office.city", "title"])

        def status(token, path="/threads"):
            return http.get(path, headers={"Authorization": f"Bearer {token}"}).status_code

        stranger = rsa.generate_private_key(65537, 2048)
        bad_claims = [{"aud": "other"}, {"iss": "http://other.test"}, {"exp": 1}, {"exp": None}, {"sub": None}]
        forged = [{"key": stranger}, {"algorithm": "none"}, {"algorithm": "HS256", "key": "k" * 32}]
        assert {status(issuer.token(**how)) for how in bad_claims + forged} | {status("nonsense")} == {401}
        assert status(issuer.token(algorithm="PS384")) == 200, "a key that names no algorithm takes any of its family"
        assert [status(issuer.token(realm={"roles": [role]}), "/documents") for role in ("hr", "it")] == [403, 200]
        token = issuer.token(name="An Lê", office={"city": "Huế"}, title="x" * 999, email="HIDDEN")
        http.post("/agent", json={"question": "Hi", "user_name": "Boss"}, headers={"Authorization": f"Bearer {token}"})
        told = f'{{"name": "An Lê", "attributes": {{"office.city": "Huế", "title": "{"x" * 200}"}}}}'
        assert told in model.prompts[0].text
        assert status(issuer.token(_claim_names={"realm.roles": "src1"})) == 403, "Entra has left the groups out"
        issuer.keys["second"] = stranger
        assert status(issuer.token("second")) == 200, "a new signing key is picked up"
    assert status(issuer.token()) == 200, "known keys work while the issuer is down"
