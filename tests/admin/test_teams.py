"""Several teams on one database, and changes of name."""

import json
from contextlib import closing, contextmanager

import pytest
import uvicorn
from alembic import command
from alembic.config import Config

from deskhand import DeskhandError, Team
from deskhand.cli import app
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.server.app import create_app
from deskhand.store.database import Database, database_url
from tests.conftest import specialists, write
from tests.loopback import Client, serving
from tests.runs import teller
from tests.scripted import hand_to, use

pytestmark = [pytest.mark.usefixtures("each_database"), pytest.mark.slow]

KEY = {"Idempotency-Key": "once"}


@contextmanager
def server(name, specialist="a", documents=True):
    """One at a time, since a process can serve only one team. The commands then find this team."""
    write("pay.py", "def pay():\n    return 'Paid.'")
    keys = {"documents": documents, "functions": "pay.py:pay", "approve": "pay"}
    write("team.yaml", json.dumps(team := {"name": name, "specialists": specialists(**{specialist: keys})}))
    config = uvicorn.Config(create_app(TeamConfig(**team), Settings.load()), log_config=None)
    with serving(config) as url, Client(url) as http:
        yield http


@pytest.fixture
def cli(capsys, monkeypatch):
    monkeypatch.setattr("deskhand.config.telemetry.configure_logs", lambda *_, **__: None)

    def run(*arguments):
        app(arguments, standalone_mode=False)
        return capsys.readouterr().out.strip()

    return run


def upload(http, name, text):
    return http.post("/documents", files={"file": (name, text)}).json()["documents"][0]


def found(http):
    return sorted(http.post("/search/vector", json={"query": "gate"}).json()["documents"][0])


def waiting_run(http, model, **headers):
    model.supervisor, model.specialist = hand_to("a"), [use("pay"), "Done."]
    request = {"question": "Pay the keeper.", "thread_id": "t"}
    return http.settled(http.post("/runs", json=request, headers=headers).json()["run_id"])


def test_a_team_sees_nothing_of_another(model, cli):
    write("hr/a.md", "The gate is secret.")
    with server("hr", documents="hr") as http:
        document, run = upload(http, "b.md", "The gate keeper earns plenty."), waiting_run(http, model, **KEY)
    with server("shop") as http:
        upload(http, "b.md", "The gate is green.")
        assert found(http) == ["The gate is green."] and len(http.get("/documents").json()["documents"]) == 1
        for path in (
            f"documents/{document['id']}",
            f"documents/{document['id']}/file",
            f"runs/{run['run_id']}",
            "threads/t",
        ):
            assert http.get(path).status_code == 404, path
        assert http.delete(f"/documents/{document['id']}").status_code == http.delete("/threads/t").status_code == 404
        assert http.get("/threads").json()["threads"] == http.get("/approvals").json()["approvals"] == []
        assert (
            http.get("/runs?thread_id=t").json()["runs"] == [] and http.decide(run["approvals"][0]).status_code == 404
        )
        assert waiting_run(http, model, **KEY)["run_id"] != run["run_id"]
        assert "Waiting for approval" not in model.of("supervisor")[-1].text
        key = cli("keys", "create", "root", "--role", "admin", "--team", "team.yaml")
        assert http.get("/me", headers={"Authorization": f"Bearer {key}"}).status_code == 200
    with server("hr", documents="hr") as http:
        assert http.get("/me", headers={"Authorization": f"Bearer {key}"}).status_code == 401
        http.headers["Authorization"] = f"Bearer {cli('keys', 'create', 'all', '--role', 'admin', '--all-teams')}"
        assert found(http) == ["The gate is secret.", "The gate keeper earns plenty."]


@pytest.mark.anyio
async def test_a_renamed_specialist_s_runs_stay_open_to_their_asker(model, cli):
    def team(name):
        return Team(specialists=specialists(**{name: {"functions": [teller.pay], "approve": "pay"}}))

    model.supervisor, model.specialist = hand_to("a"), ["It is TAMARIND.", use("pay", to="Lan"), "Paid."]
    await team("a").ask("Well?", thread_id="t", user_id="an")
    run = await team("a").ask("Pay.", thread_id="t", user_id="an")
    write("team.yaml", json.dumps({"specialists": specialists(b={})}))
    cli("rename", "specialist", "a", "b")
    assert (await team("b").decide(run.approvals[0].id, approve=True, user_id="an")).status == "completed"
    model.supervisor = "Hello."
    await team("b").ask("Hi.", thread_id="t", user_id="an")
    assert "TAMARIND" in model.of("supervisor")[-1].text


def test_a_renamed_team_and_specialist_keep_their_documents_and_waiting_runs(model, cli, caplog):
    write("docs/a.md", "The gate is green.")
    with server("old", documents="docs") as http:
        upload(http, "b.md", "The gate is wide.")
        run = waiting_run(http, model, **KEY)
    with server("new", "b", "docs") as http:  # It was started before anybody thought of the rename.
        clash = upload(http, "b.md", "The gate is narrow.")
        model.supervisor = "Hello."
        http.post("/agent", json={"question": "Hi"}, headers=KEY).raise_for_status()
    assert cli("rename", "team", "old", "new") == "Moved 2 documents, 1 runs, 1 approvals and 0 keys."
    with pytest.raises(DeskhandError, match=r"already has another upload named b\.md"):
        cli("rename", "specialist", "a", "b")
    with server("new", "b", "docs") as http:
        assert "deskhand rename specialist a" in caplog.text
        with pytest.raises(DeskhandError, match="Stop its servers"):
            cli("rename", "specialist", "a", "b")
        http.delete(f"/documents/{clash['id']}")
    assert cli("rename", "specialist", "a", "b") == "Moved 2 documents and 1 unfinished runs."
    with server("new", "b", "docs") as http:
        assert found(http) == ["The gate is green.", "The gate is wide."]
        http.decide(run["approvals"][0]).raise_for_status()
        run = http.settled(run["run_id"])
        assert (run["answer"], run["specialists"], run["actions"][0]["outcome"]) == ("Done.", ["b"], "done")
    with pytest.raises(DeskhandError, match="Nothing is stored"):
        cli("rename", "team", "old", "new")


def first_release_database(*teams, folder=""):
    """Its collection `a` holds two uploads and a synced file, and each of these teams has used that specialist."""
    write(".deskhand/.keep", "")
    with closing(Database(database_url(Settings.load()))) as database, database.transaction(write=True) as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "deskhand.store:migrations")
        command.upgrade(config, "0002")
        for name, place in (("a.md", ""), ("b.md", ""), ("c.md", folder)):
            values = f"'{name}', 'a', '{place}', '{name}', '[]', 'indexed', '', '', '', 0, 0"
            connection.exec_driver_sql(f"INSERT INTO deskhand_documents VALUES ({values})")
        for team, used in (*((team, "a") for team in teams), ("bystander", "aa")):
            connection.exec_driver_sql(
                "INSERT INTO deskhand_runs (id, team, realm, user_id, thread_id, created_at, include_steps, drafts,"
                f" status, leg, takeovers, last_event, question, answer, result) VALUES ('{team}', '{team}', 'local',"
                f""" '', '', 0, false, false, 'completed', 0, 0, 0, '', '', '{{"specialists":["x","{used}"]}}')"""
            )


def names(http):
    return [document["name"] for document in http.get("/documents").json()["documents"]]


@pytest.mark.parametrize(("users", "owner"), [((), "shop"), (("hr",), "hr"), (("deskhand", "hr"), "hr")])
def test_the_first_release_s_documents_go_to_the_team_that_used_them(model, users, owner):
    first_release_database(*users)
    for team in ("shop", "hr"):
        with server(team) as http:
            assert names(http) == (["a.md", "b.md", "c.md"] if team == owner else [])


def test_uploads_that_several_teams_shared_wait_to_be_claimed(model, cli, caplog, tmp_path):
    first_release_database("shop", "hr", folder=str(tmp_path / "absent"))
    with server("hr", documents="absent") as http:
        assert names(http) == ["c.md"] and "deskhand claim a" in caplog.text
        assert cli("claim", "a") == "a.md\nb.md"
        assert cli("claim", "a", "b.md") == "Gave 1 of 2 to the team hr."
        assert names(http) == ["b.md", "c.md"]
    with server("shop") as http:
        cli("claim", "a", "--all")
        assert names(http) == ["a.md"]
