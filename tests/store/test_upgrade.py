import json
import sqlite3
from contextlib import closing

import psycopg
import pytest
import yaml
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from deskhand import ConfigError
from deskhand.settings import Settings
from deskhand.store import runs
from deskhand.store.migrate import open_database
from tests.conftest import write
from tests.loopback import deskhand, on_show
from tests.runs import teller
from tests.store import bank
from tests.store.snapshot import FOLDER, acting_as, placeholders

FORMATS = sorted({"format-1", *(folder.name for folder in FOLDER.glob("format-*"))})


def restore_sqlite(dump):
    with closing(sqlite3.connect(write(".deskhand/deskhand.sqlite", b""))) as database:
        database.executescript(dump)


@pytest.fixture
def upgraded(request, serve, monkeypatch):
    """Restores a snapshot and its team's files, and gives its facts and a client of a server that has opened it."""

    def read(name):
        text = (FOLDER / name).read_text(encoding="utf-8")
        for placeholder, value in placeholders().items():
            text = text.replace(placeholder, value)
        return text

    def start(name):
        dump, facts = read(f"{name}.sql"), json.loads(read(f"{name}.json"))
        if name.endswith("postgresql"):
            monkeypatch.setenv("DB_POSTGRES_URL", url := request.getfixturevalue("postgres").new_database())
            with psycopg.connect(url) as connection:
                connection.execute(dump)
        else:
            restore_sqlite(dump)
        for path, text in facts["files"].items():
            write(path, text)
        for setting, value in bank.SETTINGS.items():
            monkeypatch.setenv(setting, value)
        return facts, serve(**yaml.safe_load(facts["files"]["team.yaml"]))

    return start


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
@pytest.mark.parametrize("format", FORMATS)
def test_a_release_s_snapshot_opens_whole_and_its_runs_finish(format, kind, upgraded, model):
    bank.Script(model)
    facts, http = upgraded(f"{format}/{kind}")
    check_keys(facts, http)
    check_search(facts, http, model)
    check_killed_runs(facts, http, model)
    check_waiting_runs(facts, http)

    [audit] = [call for call in facts["calls"] if call.startswith("audit")]
    # The audit was cut off, and so is made again with the same idempotency key. Nothing that had finished is.
    assert bank.calls() == [audit, "pay binh", "send refund to chi: Go on."]
    assert [prompt.messages[-1]["content"] for prompt in model.of("supervisor")] == ["Thanks!"]

    acting_as(http, facts["keys"]["an"]).ask("Thanks!", thread_id="rates")
    assert "5,5%" in model.of("supervisor")[-1].text, "an old thread goes on with its history"


def check_keys(facts, http):
    statuses = {name: acting_as(http, key).get("/documents").status_code for name, key in facts["keys"].items()}
    assert statuses == {"root": 200, "an": 403, "chi": 403, "mai": 403, "shop": 403, "former": 401}
    assert acting_as(http, "dh_unknown").get("/me").status_code == 401

    listed = deskhand("keys", "list", check=True).stdout.splitlines()
    for now, then in zip(listed, facts["key list"].splitlines(), strict=True):
        undated = [word for word in then.split() if not word.startswith("20")]  # Dates are shown in local time.
        assert set(undated) <= set(now.split())

    request = {"question": "房贷利率是多少？", "user_id": "李", "thread_id": "rates"}
    again = acting_as(http, facts["keys"]["shop"]).post("/runs", json=request, headers={"Idempotency-Key": "once"})
    assert again.json()["run_id"] == facts["runs"]["idempotent"]


def check_search(facts, http, model):
    def found(key, query, **parameters):
        reply = acting_as(http, facts["keys"][key]).post("/search/vector", json={"query": query}, params=parameters)
        return [metadata["source"].rpartition("/")[2] for metadata in reply.raise_for_status().json()["metadatas"][0]]

    for name, word in bank.TOPICS.items():
        assert found("an", word)[0] == name, "found by its vector"
    keywords = {"tiết kiệm.md": "lai suat", "房贷.md": "利率", "bonus.md": "yearly", "vault.md": "door"}
    for name, words in keywords.items():
        assert found("an", words)[0] == name, "found by its words"
    for name in ("bonus.md", "vault.md"):
        for query in (bank.TOPICS[name], keywords[name]):
            assert name in found("shop", query, groups="staff")
            assert name not in found("chi", query) + found("shop", query, groups="vip")
    assert set(model.embedded) == {*bank.TOPICS.values(), *keywords.values()}, "no passage is embedded again"


def check_killed_runs(facts, http, model):
    acting_as(http, facts["keys"]["chi"])
    answers = {
        "killed in its answer": f"{bank.PREAMBLE}The balance is 420 dong [1].",
        "killed after a failed draft": "The balance is 420 dong [1].",
        "killed in a tool": "The audit is clean [1].",
    }
    for name, answer in answers.items():
        events = http.events(facts["runs"][name])
        assert (on_show(events), events[-1]["answer"], events[-1]["verdict"]) == (answer, answer, "PASS"), name
    [rewrite] = [prompt for prompt in model.of("specialist") if "joint" in prompt.text]
    assert "999" in rewrite.text, "the author is still told what was wrong with its draft"

    cut_off = http.settled(facts["runs"]["killed in a gated tool"])
    assert (cut_off["status"], [action["outcome"] for action in cut_off["actions"]]) == ("completed", ["unknown"])

    assert http.settled(facts["runs"]["queued"])["status"] == "completed"
    said = [message["content"] for message in http.get("/threads/balance").json()["messages"]]
    assert said[2:] == ["What is my balance?", answers["killed in its answer"], "Thanks!", "You are welcome."]


def check_waiting_runs(facts, http):
    answers = {
        "waiting for approval": "The payment is made [2].",
        "waiting for input": "We will refund you 75 dong [1].",
    }
    for name, answer in answers.items():
        [approval] = acting_as(http, facts["keys"]["chi"]).settled(facts["runs"][name])["approvals"]
        assert acting_as(http, facts["keys"]["an"]).decide(approval).status_code == 404
        acting_as(http, facts["keys"]["chi"]).decide(approval, note="Go on.").raise_for_status()
        run = http.settled(facts["runs"][name])
        assert (run["answer"], run["verdict"]) == (answer, "PASS"), name
    assert [action["outcome"] for action in http.settled(facts["runs"]["waiting for approval"])["actions"]] == ["done"]


@pytest.mark.slow
@pytest.mark.parametrize("format", FORMATS)
def test_a_run_that_a_release_began_in_the_small_profile_finishes(format, upgraded, model, monkeypatch):
    monkeypatch.setenv("LLM_PROFILE", "small")
    bank.Script(model, small=True)
    facts, http = upgraded(f"{format}/small-sqlite")
    run = acting_as(http, facts["keys"]["an"]).settled(facts["runs"]["killed"])
    assert (run["verdict"], run["specialists"]) == ("PASS", ["teller", "library"])
    assert "420 dong [1]" in run["answer"] and "opens at 8 [2]" in run["answer"]
    assert (facts["calls"], bank.calls()) == (["balance own"], [])
    assert not any("desk" in str(prompt.schema) for prompt in model.prompts), "the plan is not made again"


@pytest.mark.slow
def test_what_version_0_1_stored_opens_whole_and_its_runs_finish(serve, model):
    dump = (FOLDER / "0.1.sql").read_text(encoding="utf-8")
    facts = json.loads(dump.partition("\n")[0].removeprefix("-- "))
    restore_sqlite(dump)
    team = teller.team()
    team["specialists"]["library"] = {"description": "Documents.", "documents": True}
    http, run_ids = serve(**team), facts["runs"]
    http.headers["Authorization"] = f"Bearer {facts['key']}"

    completed = http.events(run_ids["completed"])
    spent = http.get("/team/usage", params={"until": completed[-1]["created_at"][:10]}).json()["rows"][0]
    assert spent["passed"] >= 1 and spent["input_tokens"] >= completed[-1]["usage"]["input_tokens"] > 0
    assert on_show(completed) == completed[-1]["answer"] == "Lãi suất là 5,5% [1]."
    [source] = completed[-1]["sources"]
    assert "5,5%" in http.get(f"/documents/{source['document_id']}/file").text
    assert http.post("/search/vector", json={"query": "lai suat"}).json()["documents"] == [[source["excerpt"]]]

    assert on_show(http.events(run_ids["killed"])) == "Done."
    assert http.settled(run_ids["queued"])["answer"] == "Hello."
    said = [message["content"] for message in http.get("/threads/rates").json()["messages"]]
    assert said == ["Lãi suất?", "Lãi suất là 5,5% [1].", "Is all well?", "Done.", "And then?", "Hello."]

    http.decide(http.settled(run_ids["waiting"])["approvals"][0])
    assert http.settled(run_ids["waiting"])["actions"][0]["outcome"] == "done"
    assert (teller.ledger(), len(model.of("supervisor"))) == (["pay binh"], 1), "nothing that had finished is repeated"


def test_the_migrations_make_the_tables_that_the_code_declares(database):
    def ours(name, kind, parents):
        return kind != "table" or name in runs.metadata.tables

    with database.transaction(write=False) as connection:
        assert (
            compare_metadata(MigrationContext.configure(connection, opts={"include_name": ours}), runs.metadata) == []
        )


def test_a_database_from_a_newer_version_is_refused(database):
    with database.transaction(write=True) as connection:
        connection.exec_driver_sql("UPDATE deskhand_version SET version_num = '9999'")
    with pytest.raises(ConfigError, match="A newer Deskhand"):
        open_database(Settings.load())
