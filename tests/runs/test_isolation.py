"""One person's backlog, a damaged record or a long reader must cost nobody else anything."""

import sqlite3
import threading
from contextlib import closing

import pytest
import sqlalchemy as sa

from deskhand.config.settings import Settings
from deskhand.runs.stored import UNREADABLE
from deskhand.store.database import database_url
from deskhand.store.tables.runs import approvals, runs
from tests.loopback import eventually
from tests.runs.teller import ledger, team
from tests.scripted import hand_to, until_set, use

pytestmark = pytest.mark.slow


def asked(model):
    return [prompt.messages[-1]["content"] for prompt in model.prompts]


@pytest.fixture
def release(model):
    """The supervisor says nothing until this is set."""

    async def held(prompt):
        await until_set(event)
        return "Hello."

    event, model.supervisor = threading.Event(), held
    yield event
    event.set()


@pytest.mark.usefixtures("each_database")
def test_people_take_turns_and_a_full_queue_refuses_only_whoever_filled_it(serve, model, release, monkeypatch):
    monkeypatch.setenv("DESKHAND_CONCURRENCY", "1")
    monkeypatch.setenv("DESKHAND_QUEUE_LIMIT", "4")
    http = serve()
    http.start("an 0", user_id="an")
    eventually(lambda: model.prompts)
    replies = [http.post("/runs", json={"question": f"an {number}", "user_id": "an"}) for number in range(1, 6)]
    assert [reply.status_code for reply in replies] == [202] * 4 + [429]
    http.start("binh", user_id="binh")
    release.set()
    eventually(lambda: len(model.prompts) == 6)
    assert asked(model)[:2] == ["an 0", "binh"]


@pytest.mark.usefixtures("each_database")
def test_a_thread_s_questions_keep_their_order_past_one_that_is_cancelled(serve, model, release):
    http = serve()
    ids = [http.start(f"Question {number}", thread_id="t") for number in range(12)]
    http.post(f"/runs/{ids[3]}/cancel").raise_for_status()
    release.set()
    http.settled(ids[-1])
    assert asked(model) == [f"Question {number}" for number in range(12) if number != 3]


@pytest.mark.parametrize(("table", "column"), [(runs, "state"), (runs, "result"), (approvals, "body")])
def test_a_damaged_run_spoils_no_list_and_can_be_ended_and_deleted(serve, model, database, table, column):
    model.supervisor = hand_to("teller")
    model.specialist = lambda prompt: "Finished." if prompt.results else use("pay", to="an")
    http = serve(**team())
    damaged, sound = http.ask(thread_id="damaged"), http.ask()
    its = table.c.id.in_([damaged["run_id"], damaged["approvals"][0]["id"]])
    with database.transaction(write=True) as connection:
        connection.execute(table.update().where(its), {column: '{"from": "elsewhere"'})

    assert sound["approvals"][0] in http.get("/approvals").json()["approvals"]
    assert len(http.get("/team/runs").json()["runs"]) == 2
    decided = http.decide(damaged["approvals"][0])
    ended = http.settled(damaged["run_id"])
    if column == "result":  # All that it needs to go on is in its state.
        assert (decided.status_code, ended["status"], ledger()) == (200, "completed", ["pay an"])
    else:
        assert (decided.status_code, ended["status"], ledger()) == (409, "failed", [])
        assert ended["detail"].startswith(UNREADABLE)
    assert http.delete("/threads/damaged").is_success and http.decide(sound["approvals"][0]).is_success
    assert http.settled(sound["run_id"])["status"] == "completed"


def test_a_damaged_run_does_not_stop_others_from_expiring(serve, model, database):
    model.supervisor = hand_to("teller")
    model.specialist = lambda prompt: "Finished." if prompt.results else use("pay", to="an")
    http = serve(**team())
    damaged, sound = http.ask()["run_id"], http.ask()["run_id"]
    with database.transaction(write=True) as connection:
        connection.execute(runs.update().where(runs.c.id == damaged), {"state": "[]"})
        connection.execute(sa.update(approvals), {"expires_at": 1})
    assert eventually(lambda: http.get(f"/runs/{sound}").json()["actions"])[0]["outcome"] == "expired"
    eventually(lambda: http.get(f"/runs/{damaged}").json()["status"] == "failed")


def test_deleting_a_thread_does_not_wait_for_a_reader_and_is_erased_after_it(serve):
    http, path = serve(), database_url(Settings.load()).database
    http.ask("The word is TAMARIND.", thread_id="t")

    def on_disk():
        return any(b"TAMARIND" in file.read_bytes() for file in Settings.load().deskhand_home.glob("*.sqlite*"))

    with closing(sqlite3.connect(path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM deskhand_runs").fetchall()
        assert http.delete("/threads/t", timeout=20).is_success and http.ask()["status"] == "completed"
    eventually(lambda: not on_disk())
