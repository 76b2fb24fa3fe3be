from contextlib import ExitStack, closing

import pytest

from deskhand.config.settings import Settings
from deskhand.server.routes.console import STATIC
from deskhand.store import keys
from deskhand.store.migrate import open_database
from tests.conftest import specialists
from tests.loopback import Client, free_port
from tests.scripted import hand_to, use

pytestmark = pytest.mark.slow


@pytest.fixture
def people():
    """Clients of this server for two users and an admin."""
    with ExitStack() as stack:

        def sign_in(http):
            roles = {"an": "user", "binh": "user", "root": "admin"}
            with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
                made = [keys.create(connection, keys.Key(name=name, role=roles[name], realm="users")) for name in roles]
            return [stack.enter_context(Client(http.base_url, secret)) for secret in made]

        yield sign_in


def test_the_team_is_described_as_the_caller_knows_it(serve, people):
    members = specialists(
        a={"examples": ["Rates?"], "documents": True}, pay={"groups": ["hr"], "instructions": "PRIVY"}
    )
    an, _, root = people(serve(name="bank", specialists=members))
    assert an.get("/me").json() == {
        "id": "an",
        "realm": "users",
        "groups": [],
        "role": "user",
        "name": "an",
        "attributes": {},
    }
    known = {"name": "a", "description": "The a desk.", "examples": ["Rates?"], "kinds": ["documents"]}
    assert an.get("/team").json()["specialists"] == [known]
    assert "The pay desk." in root.get("/team").text and "PRIVY" not in root.get("/team").text
    assert "The pay desk." in root.get("/team/diagram").text
    assert an.get("/team/diagram").status_code == an.get("/team/runs").status_code == 403


@pytest.mark.usefixtures("each_database")
def test_feedback_is_the_asker_s_to_give_and_admins_see_the_gaps(serve, model, people):
    an, binh, root = people(serve(limits={"retries": 0}))
    model.supervisor = hand_to("a")
    model.validator = ["PASS", "FAIL", lambda prompt: prompt.grade(outcome="not_found")]
    good, *_ = [an.ask(question, thread_id="t") for question in ("good", "failed", "unknown")]

    def listed(client, path, **filters):
        return [(run["question"], run["feedback"]["vote"]) for run in client.get(path, params=filters).json()["runs"]]

    path = f"/runs/{good['run_id']}/feedback"
    assert an.get(path).json() == {"vote": None, "comment": None}
    feedback = {"vote": "down", "comment": "Sai\0 rồi"}
    assert [client.put(path, json=feedback).status_code for client in (an, binh, root)] == [200, 404, 403]
    for bad in ({}, {"vote": "sideways"}, {"vote": "up", "comment": "x" * 4001}):
        assert an.put(path, json=bad).status_code == 422
    assert an.get(path).json() == root.get(path).json() == {"vote": "down", "comment": "Sai\ufffd rồi"}
    assert binh.get(path).status_code == 404

    everything = [("unknown", None), ("failed", None), ("good", "down")]
    assert listed(root, "/team/runs") == listed(an, "/runs", thread_id="t") == everything
    assert listed(root, "/team/runs", limit=1, offset=1) == everything[1:2]
    assert listed(root, "/team/runs", only="unanswered") == everything[:2]
    assert listed(root, "/team/runs", only="voted_down") == everything[2:]
    assert listed(binh, "/runs", thread_id="t") == []
    an.put(path, json={"vote": None})
    assert listed(root, "/team/runs", only="voted_down") == []


def test_a_thread_s_runs_hide_from_a_user_what_each_run_hides(serve, model, people):
    def look_up(table: str) -> str:
        """Look something up."""
        return "RAW-RESULT"

    model.supervisor, model.specialist = hand_to("a"), [use("look_up", table="RAW-ARGUMENT"), "Fine [1]."]
    an, _, root = people(serve(specialists=specialists(a={"functions": [look_up]})))
    an.ask(thread_id="t")
    seen = an.get("/runs?thread_id=t").text
    assert "look_up" in seen and "RAW" not in seen and "RAW-RESULT" in root.get("/team/runs").text


def test_the_console_s_files_need_no_key_and_say_nothing_of_the_team(serve, people):
    people(http := serve(name="TAMARIND"))
    page = http.get("/")
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "TAMARIND" not in page.text
    assert http.get("/console/sign-in").json() == {"required": True, "memory": False, "oidc": None, "problem": None}
    script = http.get("/console/main.js")
    assert script.content == (STATIC / "main.js").read_bytes() and "javascript" in script.headers["Content-Type"]
    assert http.get("/console/main.js", headers={"If-None-Match": script.headers["ETag"]}).status_code == 304
    for missing in ("nothing.js", "lib", "%2e%2e/console.py", "%00"):
        assert http.get(f"/console/{missing}").status_code == 404, missing


def test_the_console_opens_while_the_issuer_is_down(serve, monkeypatch):
    monkeypatch.setenv("DESKHAND_OIDC_ISSUER", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("DESKHAND_OIDC_CLIENT_ID", "console")
    http = serve()
    assert http.get("/").status_code == 200
    assert "Check DESKHAND_OIDC_ISSUER" in http.get("/console/sign-in").json()["problem"]
