"""What is deleted, by a person or by retention, is in no table and no file afterwards."""

import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from deskhand.config.settings import Settings
from deskhand.store.database import Database, database_url
from deskhand.store.migrate import open_database
from deskhand.store.scrubbing import MOST_A_SECOND
from deskhand.store.tables.runs import approvals, rates, runs
from tests.conftest import specialists
from tests.loopback import eventually
from tests.runs import teller
from tests.scripted import hand_to, use

SECRET = "TAMARIND"
DAY = 86400


def files_holding(word=SECRET):
    """Another process reads SQLite's files, since closing one of them here would drop the server's locks on it."""
    files = Path(".deskhand").glob("deskhand.sqlite*")
    return [path.name for path in files if subprocess.run(["grep", "-qsaF", word, path]).returncode == 0]


def places_holding(database, word=SECRET):
    def tables(connection):
        names = sa.inspect(connection).get_table_names()
        return [name for name in names if word in str(connection.exec_driver_sql(f"SELECT * FROM {name}").all())]

    return database.run(tables, write=False) + files_holding(word)


def attach(http, text=SECRET):
    return http.post("/attachments", files={"file": ("note.md", text)}).raise_for_status().json()["id"]


def grow_old(database, *, days):
    def shift(connection):
        seconds = days * DAY
        connection.execute(
            runs.update().values(created_at=runs.c.created_at - seconds, resumed_at=runs.c.resumed_at - seconds)
        )
        connection.exec_driver_sql(f"UPDATE deskhand_attachments SET created_at = created_at - {seconds}")

    database.run(shift, write=True)


def thread_ids(http):
    return {thread["thread_id"] for thread in http.get("/threads").json()["threads"]}


@pytest.fixture
def retention(constant_pruning, monkeypatch):
    """Runs are kept for twelve hours, and pruning goes on all the time."""
    monkeypatch.setenv("DESKHAND_RETENTION_DAYS", "0.5")


def test_each_kind_of_deletion_empties_the_log(serve):
    http = serve(specialists=specialists(a={"documents": True}))

    def gone_after(request):
        assert files_holding()
        request().raise_for_status()
        return eventually(lambda: not files_holding())

    attachment = attach(http)
    assert gone_after(lambda: http.delete(f"/attachments/{attachment}"))
    [document] = http.post("/documents", files={"file": ("a.md", SECRET)}).json()["documents"]
    assert gone_after(lambda: http.delete(f"/documents/{document['id']}"))
    http.post("/documents", files={"file": ("a.md", SECRET)})
    assert gone_after(lambda: http.post("/documents", files={"file": ("a.md", "Corrected.")}))
    answer = http.post("/team/answers", json={"question": "Which fruit?", "answer": SECRET}).json()
    assert gone_after(lambda: http.delete(f"/team/answers/{answer['id']}"))
    feedback = f"/runs/{http.ask(thread_id='t')['run_id']}/feedback"
    http.put(feedback, json={"vote": "down", "comment": SECRET})
    assert gone_after(lambda: http.put(feedback, json={"vote": None}))
    http.patch("/threads/t", json={"title": SECRET})
    assert gone_after(lambda: http.patch("/threads/t", json={"title": "Fruit"}))


def test_a_burst_of_deletions_has_left_the_log_when_its_process_ends():
    settings = Settings.load()
    with closing(open_database(settings)) as other:
        other.run(lambda connection: connection.execute(rates.select()).all(), write=False)  # It keeps the log alive.
        with closing(open_database(settings)) as database:
            for _ in range(3 * MOST_A_SECOND):
                with database.transaction(write=True) as connection:
                    connection.execute(rates.insert().values(caller=SECRET, since=0, runs=1))
                with database.transaction(write=True) as connection:
                    connection.execute(rates.delete())
        assert Path(".deskhand/deskhand.sqlite-wal").exists() and not files_holding()


@pytest.mark.anyio
async def test_another_process_empties_a_log_that_a_reader_held():
    keep = "INSERT INTO deskhand_secrets VALUES ('fruit', ?)"
    with closing(open_database(Settings.load())) as server, closing(open_database(Settings.load())) as command_line:
        await server.scrub()
        await command_line.write(lambda connection: connection.exec_driver_sql(keep, (SECRET,)))
        with closing(sqlite3.connect(server.url.database)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM deskhand_secrets").fetchall()
            await command_line.write(lambda connection: connection.execute(sa.table("deskhand_secrets").delete()))
            await server.scrub()
            assert files_holding()
        await server.scrub()
        assert files_holding() == []


@pytest.mark.parametrize("by", ["request", "retention"])
def test_an_approval_keeps_who_decided_what_and_when_and_nothing_else(database, retention, serve, model, by):
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to=SECRET), "Paid."]
    http = serve(**teller.team())
    run = http.ask(f"Pay {SECRET}.", thread_id="t", attachments=[attach(http)])
    http.decide(run["approvals"][0], note=f"{SECRET} is owed it.").raise_for_status()
    [decision] = http.settled(run["run_id"])["decisions"]
    if by == "request":
        http.delete("/threads/t").raise_for_status()
    else:
        grow_old(database, days=0.6)
    eventually(lambda: not places_holding(database))
    [record] = http.get("/approvals?closed=true").json()["approvals"]
    assert (record, record["outcome"]) == (decision | {"arguments": {}, "note": None}, "done")


def test_an_open_approval_is_cancelled_and_erased_with_its_thread(database, serve, model):
    model.supervisor, model.specialist = hand_to("teller"), use("pay", to=SECRET)
    http = serve(**teller.team())
    [approval] = http.ask(thread_id="t")["approvals"]
    http.delete("/threads/t").raise_for_status()
    assert (places_holding(database), http.decide(approval).status_code, teller.ledger()) == ([], 409, [])


def test_every_retry_of_a_gap_goes_with_its_first_thread_and_the_gap_stays_closed(database, serve, model):
    def ask_again():
        return http.settled(http.post(f"/team/gaps/{first}/runs").raise_for_status().json()["run_id"])

    model.supervisor, model.specialist = hand_to("a"), "I could not find that."
    model.validator = lambda prompt: prompt.grade(outcome="not_found")
    http, question = serve(), "How much does parking cost at the head office on weekdays and at night"
    first = http.ask(f"{question}, {SECRET}?", thread_id="t")["run_id"]
    other = http.ask(f"{question}?", thread_id="u")["run_id"]
    ask_again()
    model.specialist, model.validator = "It is free.", "PASS"
    ask_again()
    http.delete("/threads/t").raise_for_status()
    [gap] = http.get("/team/gaps?status=closed").json()["gaps"]
    assert (places_holding(database), gap["run_ids"], gap["retry_id"]) == ([], [other], None)
    assert http.get(f"/team/gaps/{other}/case").is_success


def test_retention_waits_until_a_handover_has_ended(database, retention, serve):
    http = serve(handover="support")
    http.ask(thread_id="idle")
    http.ask(thread_id="t", attachments=[attachment := attach(http)])
    route = f"/handovers/{http.post('/handovers', json={'thread_id': 't'}).json()['run_id']}"
    grow_old(database, days=2)
    eventually(lambda: thread_ids(http) == {"t"})
    http.post(f"{route}/take").raise_for_status()
    assert len(http.post(f"{route}/replies", json={"text": "Sorry for the wait."}).json()["runs"]) == 4
    assert http.get(f"/documents/{attachment}/file").text == SECRET
    http.delete(route).raise_for_status()
    left = ["taken", "reply", "returned"]
    eventually(lambda: [message.get("handover") for message in http.get("/threads/t").json()["messages"]] == left)


def test_a_run_that_waited_for_approval_is_kept_from_its_resumption(database, retention, serve, model):
    http = serve(**teller.team())
    http.ask(thread_id="idle")
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to="an"), "Paid."]
    run = http.ask(thread_id="t")
    grow_old(database, days=2)
    eventually(lambda: thread_ids(http) == {"t"})
    http.decide(run["approvals"][0]).raise_for_status()
    http.settled(run["run_id"])
    model.supervisor = "Hello."
    old = runs.update().where(runs.c.id == http.ask(thread_id="idle")["run_id"]).values(created_at=0, resumed_at=None)
    database.run(lambda connection: connection.execute(old), write=True)
    eventually(lambda: "idle" not in thread_ids(http))
    assert http.get(f"/runs/{run['run_id']}").json()["answer"] == "Paid."


def test_the_migration_erases_what_threads_that_are_gone_left_behind(each_database):
    def run(id, realm, question, at):
        numbers = dict.fromkeys(("attempt", "takeovers", "last_event"), 0)
        texts = dict.fromkeys(("team", "user_id", "thread_id", "status", "answer", "result"), "x")
        flags = {"include_steps": False, "drafts": False}
        return {"id": id, "realm": realm, "question": question, "created_at": at, **numbers, **texts, **flags}

    def approval(run_id, body):
        texts = dict.fromkeys(("team", "realm", "user_id"), "x")
        return {"id": run_id, "run_id": run_id, "status": "approved", "requested_at": 0, "body": body, **texts}

    body = {"arguments": {"to": SECRET}, "note": SECRET, "status": "approved", "decided_by": "an"}
    settings = Settings.load()
    settings.deskhand_home.mkdir()
    with closing(Database(database_url(settings))) as old, old.engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "deskhand.store:migrations")
        command.upgrade(config, "0012")
        asked = run("first", "users", "Kept?", 1), run("retry", "(gaps)", "Kept?", 2), run("lost", "(gaps)", SECRET, 3)
        connection.execute(runs.insert(), asked)
        records = approval("first", "kept"), approval("gone", json.dumps(body)), approval("damaged", SECRET)
        connection.execute(approvals.insert(), records)
    with closing(open_database(settings)) as database, database.transaction(write=False) as connection:
        assert dict(connection.execute(sa.select(runs.c.id, runs.c.thread_id)).all()) == {
            "first": "x",
            "retry": "first",
        }
        bodies = dict(connection.execute(sa.select(approvals.c.id, approvals.c.body)).all())
    assert json.loads(bodies.pop("gone")) == body | {"arguments": {}, "note": None}
    assert bodies == {"first": "kept", "damaged": ""}
