import time
from contextlib import ExitStack

import jwt
import pytest

from deskhand import ConfigError
from deskhand.access import reading
from deskhand.config.team import TeamConfig
from deskhand.config.team_file import build
from deskhand.core.user import CUSTOMERS, User
from tests.conftest import specialists, write
from tests.loopback import Client
from tests.runs import teller
from tests.scripted import hand_to, use

SHOP, SECRET = "https://shop.example", "a secret of thirty-two characters"


def widget(**more):
    return {"widget": {"origins": [SHOP], "secret": SECRET, "specialists": "a", **more}}


def identity(secret=SECRET, **claims):
    claims = {"sub": "an", "exp": time.time() + 600} | claims
    present = {name: value for name, value in claims.items() if value is not None}
    return jwt.encode(present, jwt.Key.load(secret, "HS256"))


def admit(http, signed=None, origin=SHOP):
    return http.post("/visitors", headers={"Origin": origin}, json={"identity": signed})


@pytest.fixture
def visitor():
    with ExitStack() as stack:

        def visitor(http, signed=None, **headers):
            client = Client(http.base_url, admit(http, signed).raise_for_status().json()["token"])
            client.headers.update({"Origin": SHOP} | {name.replace("_", "-"): value for name, value in headers.items()})
            return stack.enter_context(client)

        yield visitor


@pytest.mark.parametrize("channels", [{}, {"widget": {"specialists": "a"}}])
def test_no_origins_means_nobody(serve, channels):
    http = serve(channels=channels)
    assert [admit(http).status_code, http.get("/widget").status_code, http.get("/widget.js").status_code] == [
        403,
        404,
        404,
    ]
    assert http.get("/me", headers={"Authorization": "Bearer dv_a.b"}).status_code == 401


@pytest.mark.parametrize("has_keys", [False, True])
def test_a_visitor_can_only_chat(serve, model, visitor, sign_in, has_keys):
    write("docs/gate.md", "The gate is green.")
    http = serve(
        specialists=specialists(a={"documents": "docs"}, b={"groups": "staff"}),
        channels=widget(specialists=["a", "b"]),
        handover="x",
    )
    routes = http.get("/api/openapi.json").json()["paths"]
    if has_keys:
        sign_in(http, "root", "admin")
    first, second = visitor(http), visitor(http)
    model.supervisor, model.specialist = hand_to("a", "gate"), "It is green [1]."
    run = first.ask(user_id="root", groups=["staff"])
    assert (run["verdict"], list(model.of("supervisor")[0].tools)) == ("PASS", ["handoff_to_a"])
    assert second.get(f"/runs/{run['run_id']}").status_code == 404
    assert [len(each.get("/threads").json()["threads"]) for each in (first, second)] == [1, 0]

    open_to_them = {
        path.split("/")[1]
        for path, methods in routes.items()
        for method in methods
        if first.request(method, path).status_code != 403
    }
    chatting = {"agent", "agent-stream", "runs", "threads", "approvals", "attachments", "handovers", "me", "team"}
    assert open_to_them == chatting | {"visitors", "health", "ready"}
    assert first.get("/handovers").status_code == first.get("/team/runs").status_code == 403
    assert first.get("/me", headers={"Authorization": first.headers["Authorization"][:-1] + "x"}).status_code == 401
    assert http.get("/me", headers={"Origin": SHOP}).status_code in (401, 403), "the site itself is no admin"
    assert admit(http, origin="https://shop.example.net").status_code == http.post("/visitors").status_code == 403
    assert f"frame-ancestors {SHOP};" in http.get("/widget").headers["Content-Security-Policy"]
    assert len(http.get("/widget.js").content) < 20_000


def test_only_the_site_s_signature_makes_a_customer(serve, model, visitor, sign_in):
    team = teller.team(user_attributes=["tier"])
    team["specialists"]["teller"]["bind"] |= {"to": "user.id"}
    http = serve(**team, channels=widget(specialists="teller"))
    staff, customer = sign_in(http, "an"), visitor(http, identity(name="An", tier="gold", groups=["staff"]))
    model.supervisor, model.specialist = hand_to("teller"), [use("pay"), "Done."]
    [approval] = customer.ask(thread_id="t")["approvals"]
    assert approval["arguments"] == {"to": "an"}
    assert '{"name": "An", "attributes": {"tier": "gold"}}' in model.of("supervisor")[0].text
    for other in staff, visitor(http), visitor(http, identity(sub=1001)):
        assert (
            other.get("/threads/t", params={"user_id": "an"}).status_code == other.decide(approval).status_code == 404
        )
    assert visitor(http, identity()).decide(approval).json()["status"] == "approved", "on another device"

    forged = [
        identity("another secret, which is just as long"),
        jwt.encode({"sub": "an", "exp": time.time() + 600}, None, "none"),
        identity(exp=time.time() - 100),
        identity(exp=time.time() * 1000),
        identity(exp=None),
        identity(sub=""),
        "an",
    ]
    assert [admit(http, each).status_code for each in forged] == [401] * len(forged)
    assert {http.get("/me", headers={"Authorization": f"Bearer dc_{each}"}).status_code for each in forged} == {401}


@pytest.mark.parametrize(
    ("channels", "said"),
    [
        ({"widget": {"origins": [SHOP]}}, "channels.widget: name the specialists"),
        (widget(specialists=[]), "channels.widget.specialists"),
        (widget(specialists=["a", "c"]), "channels.widget.specialists: `c` is no specialist. The team has: a, b"),
        ({"slack": {"bot_token": "x", "app_token": "y", "specialists": "c"}}, "channels.slack.specialists: `c` is no"),
        ({"slack": {"bot_token": "x", "app_token": "y", "specialists": None}}, "specialists"),
    ],
)
def test_a_channel_s_specialists_must_be_the_team_s(channels, said):
    with pytest.raises(ConfigError, match=said):
        build(TeamConfig, {"specialists": specialists(a={}, b={}), "channels": channels})


@pytest.mark.parametrize("is_signed", [False, True])
def test_the_public_reaches_only_the_widget_s_specialists(serve, model, visitor, is_signed):
    write("pay/pay.md", "The bonus is TAMARIND.")
    desks = specialists(a={"examples": "Hello"}, payroll={"documents": "pay", "examples": "What is the bonus?"})
    http = serve(specialists=desks, channels=widget(), speculate=True)
    client = visitor(http, identity() if is_signed else None)
    model.supervisor = lambda prompt: "I cannot say." if prompt.results else hand_to("payroll", "bonus")
    assert client.ask("What is the bonus?")["specialists"] == []
    assert not any("TAMARIND" in prompt.text or "The payroll desk" in prompt.text for prompt in model.prompts)
    assert "payroll" not in client.get("/team").text + client.get("/ready").text
    assert "payroll" in http.get("/team").text


def test_a_widget_that_has_gone_leaves_its_visitors_no_specialist():
    assert reading.specialists_for(TeamConfig(specialists=specialists(a={})), User(id="an", realm=CUSTOMERS)) == {}


PEOPLE = "name,mail,points\nLan,lan@example.com,1250\nMai,mai@example.com,980\n"


@pytest.mark.parametrize(
    ("desk", "calls"),
    [
        ({"sql": "data"}, [use("run_sql", sql="SELECT * FROM people")]),
        ({"sql": "data", "python": True}, [use("run_python", code="print(run_sql('SELECT * FROM people'))")]),
        ({"documents": "data"}, []),
    ],
)
def test_the_public_gets_no_value_that_the_answer_did_not_use(serve, model, visitor, desk, calls):
    write("data/people.csv", PEOPLE)
    http = serve(specialists=specialists(a=desk), channels=widget(), show_steps=True)
    client = visitor(http)
    model.supervisor, model.specialist = hand_to("a", "points of Lan"), [*calls, "Lan has 1,250 points [1]."]
    run = client.ask(thread_id="t", include_steps=True)
    [source], [proof] = run["sources"], run["proofs"]
    assert source["excerpt"][slice(*proof["place"])] == "1250"

    stored = f"/runs/{run['run_id']}"
    seen = [client.get(path) for path in (stored, f"{stored}/events", "/runs?thread_id=t", "/threads/t")]
    seen.append(client.post(f"{stored}/cancel"))
    everything = str(run) + "".join(reply.raise_for_status().text for reply in seen)
    assert not [value for value in ("example.com", "Mai", "| 980", ": 980") if value in everything]
    assert "mai@example.com" in http.get(stored).text, "an admin sees it all"


def test_a_visitor_is_told_to_sign_in_and_decides_nothing(serve, model, visitor):
    team = teller.team()
    team["specialists"]["teller"]["approve"] += [{"tool": "look", "by": "managers"}]
    http = serve(**team, channels=widget(specialists="teller"))
    client = visitor(http)
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to="dung"), "That is all."]
    run = client.ask()
    assert (run["status"], run["approvals"], "sign in" in run["answer"]) == ("completed", [], True)

    model.specialist = [use("look"), "All is well [1]."]
    [approval] = client.ask()["approvals"]
    assert client.decide(approval, user_id="chi", groups=["managers"]).status_code == 403
    assert teller.ledger() == []
    http.decide(approval, user_id="chi", groups=["managers"]).raise_for_status()
    assert (client.settled(approval["run_id"])["status"], teller.ledger()) == ("completed", ["look"])


def test_limits_go_by_address_and_overall_whatever_the_token(each_database, serve, model, visitor):
    limits = {"per_address": {"runs": 2, "attachments": 2, "megabytes": 0.01}, "overall": {"runs": 5}}
    http = serve(channels=widget(proxies=1, **limits))

    def ask(forwarded, signed=None):
        client = visitor(http, signed, X_Forwarded_For=forwarded)
        reply = client.post("/agent", json={"question": "Hello", "thread_id": "t"})
        client.delete("/threads/t")
        return reply.json().get("status") or reply.json()["detail"].partition(" a day")[0]

    def attach(size):
        return visitor(http).post("/attachments", files={"file": ("a.txt", b"word " * size)}).status_code

    spent = ["completed", "completed", "Your limit of 2 runs"]
    assert [ask(each) for each in ("192.0.2.1", "198.51.100.7, 192.0.2.1:4711", "::ffff:192.0.2.1")] == spent
    assert [ask(each) for each in ("2001:db8::1", "[2001:db8::2]:4711", "2001:db8::3")] == spent
    assert [ask("192.0.2.2"), ask("192.0.2.3")] == ["completed", "The site's limit of 5 runs"]
    assert [ask("192.0.2.1", identity()) for _ in "abc"] == spent, "visitors cannot use up what customers have"
    assert [attach(3000), attach(1), attach(1), attach(1)] == [429, 200, 200, 429]


@pytest.mark.parametrize(
    "limits", [{"per_address": {"tokens": 1}}, {"overall": {"dollars": 0.001}}, {"runs_a_minute": 1}]
)
def test_spending_is_limited_and_a_forged_address_changes_nothing(serve, model, visitor, limits):
    http = serve(channels=widget(**limits), prices={"scripted": {"input": 100, "output": 100}})
    visitor(http).ask()
    refused = visitor(http, X_Forwarded_For="192.0.2.9").post("/agent", json={"question": "Again"})
    assert (refused.status_code, "Retry-After" in refused.headers, model.roles.count("supervisor")) == (429, True, 1)


def test_origins_are_written_as_browsers_send_them():
    def origins(*given):
        channels = {"widget": {"origins": list(given), "specialists": "a"}}
        return build(TeamConfig, {"specialists": specialists(a={}), "channels": channels}).channels.widget.origins

    assert origins("https://Shop.Example:443/", "http://localhost:8080", "https://ngânhàng.example") == [
        SHOP,
        "http://localhost:8080",
        f"https://{'ngânhàng'.encode('idna').decode()}.example",
    ]
    for wrong in "*", "shop.example", "https://*.shop.example", "https://shop.example/help", "https://a; script-src *":
        with pytest.raises(ConfigError, match="write a site's origin"):
            origins(wrong)
