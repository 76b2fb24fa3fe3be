"""Runs and threads within one server."""

import threading
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
import sqlalchemy as sa

from deskhand.config.settings import Settings
from deskhand.core.errors import ServiceError
from deskhand.runs import checkpoints
from deskhand.runs.intake import Intake
from deskhand.store.migrate import open_database
from tests.conftest import write
from tests.loopback import eventually, on_show, read_events
from tests.runs.teller import ledger, team
from tests.scripted import Reply, hand_to, until_set, use

pytestmark = pytest.mark.slow


def held(release, reply="Hello."):
    async def script(prompt):
        await until_set(release)
        return reply

    return script


@pytest.mark.usefixtures("each_database")
def test_a_lost_client_does_not_stop_the_run_which_replays_with_no_gap_or_repeat(serve, model):
    model.supervisor, model.specialist = hand_to("a"), "One two three four."
    model.pause_after = (2, go_on := threading.Event())
    http, seen = serve(), []
    with http.stream("POST", "/agent-stream", json={"question": "Count."}) as response:
        for event in read_events(response):
            seen.append(event)
            if on_show(seen):
                break
    assert not model.prompts[1].finished.is_set(), "tokens arrive while the model writes"
    go_on.set()
    seen += http.events(seen[0]["run_id"], after=seen[-1]["id"])
    assert on_show(seen) == seen[-1]["answer"] == "One two three four."
    assert seen == http.events(seen[0]["run_id"])
    assert http.events(seen[0]["run_id"], after=seen[-1]["id"]) == []


def test_a_quiet_stream_is_kept_alive(serve, model, monkeypatch):
    monkeypatch.setattr("deskhand.server.sse.KEEP_ALIVE_SECONDS", 0.01)
    model.supervisor = held(release := threading.Event())
    with serve().stream("POST", "/agent-stream", json={"question": "Hi"}) as response:
        lines = response.iter_lines()
        assert [next(line for line in lines if line.startswith(":")) for _ in range(3)]
        release.set()
        assert '"done"' in [line for line in lines if line.startswith("data")][-1]


def test_a_line_separator_in_an_answer_does_not_split_its_event(serve, model):
    model.supervisor = "One\u2028two\x85three\n\ndata: four"
    assert on_show(serve().ask_streaming()) == model.supervisor


@pytest.mark.usefixtures("each_database")
def test_runs_on_one_thread_take_turns_and_others_do_not_wait(serve, model):
    model.supervisor = [held(release := threading.Event(), "FIRST ANSWER"), "Next."]
    http = serve()
    http.start("First", thread_id="t")
    eventually(lambda: model.prompts)
    second = http.start("Second", thread_id="t")
    http.ask("Elsewhere", thread_id="u")
    assert len(model.of("supervisor")) == 2
    release.set()
    http.settled(second)
    assert "FIRST ANSWER" in model.of("supervisor")[2].text


def test_after_a_cancel_in_mid_tool_the_thread_s_next_turn_works(serve, model):
    write("hold", "")
    model.supervisor, model.specialist = [hand_to("teller"), "Hello."], use("audit")
    http = serve(**team())
    run_id = http.start(thread_id="t")
    eventually(ledger)
    assert [http.post(f"/runs/{run_id}/cancel").json()["status"] for _ in range(2)] == ["cancelled"] * 2
    assert http.ask(thread_id="t")["answer"] == "Hello."
    assert (http.events(run_id)[-1]["status"], len(model.of("specialist"))) == ("cancelled", 1)


def test_a_failed_turn_is_a_502_and_loses_no_history(serve, model, monkeypatch):
    monkeypatch.setenv("LLM_API_KEY", "sk-very-secret")
    model.supervisor = ["Nice cat.", Reply("Bad key sk-very-secret", status=401), "MIMOSA."]
    http = serve()
    http.ask("My cat is MIMOSA.", thread_id="t")
    failure = http.post("/agent", json={"question": "Lost?", "thread_id": "t"})
    assert failure.status_code == 502 and "LLM_API_KEY" in failure.json()["detail"]
    assert "sk-very-secret" not in failure.text and http.events(failure.json()["run_id"])[-1]["type"] == "error"
    http.ask("Her name?", thread_id="t")
    assert "Nice cat." in model.prompts[-1].text
    said = [message["content"] for message in http.get("/threads/t").json()["messages"]]
    assert said == ["My cat is MIMOSA.", "Nice cat.", "Lost?", "Her name?", "MIMOSA."]


@pytest.mark.usefixtures("each_database")
def test_an_idempotency_key_is_one_run_for_one_person(serve, model):
    http = serve()

    def post(path, **fields):
        return http.post(path, json={"question": "Hi", **fields}, headers={"Idempotency-Key": "k"})

    run_id = post("/runs").json()["run_id"]
    assert post("/agent").json()["run_id"] == run_id and run_id in post("/agent-stream").text
    assert len(model.prompts) == 1
    assert post("/agent", user_id="binh").json()["run_id"] != run_id
    assert post("/agent", question="Something else").status_code == 409


def test_past_the_queue_s_limit_a_run_is_refused_and_not_stored(serve, model, monkeypatch):
    monkeypatch.setenv("DESKHAND_CONCURRENCY", "1")
    monkeypatch.setenv("DESKHAND_QUEUE_LIMIT", "2")
    model.supervisor = held(release := threading.Event())
    http = serve()
    accepted = [http.start()]
    eventually(lambda: model.prompts)
    accepted += [http.start(), http.start()]
    refusal = http.post("/runs", json={"question": "More"})
    assert (refusal.status_code, int(refusal.headers["Retry-After"]) > 0, len(model.prompts)) == (429, True, 1)
    release.set()
    assert [http.settled(run_id)["status"] for run_id in accepted] == ["completed"] * 3
    assert len(http.get("/threads").json()["threads"]) == 3


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"question": " \n"}, 400),
        ({"question": "x" * 32_001}, 413),
        ({"question": "x" * 5_000_000}, 413),
        ({"question": "Hi", "thread_id": "t" * 201}, 422),
        ({}, 422),
    ],
)
def test_a_bad_request_is_refused_with_a_reason(serve, model, body, status):
    response = serve().post("/agent", json=body)
    assert (response.status_code, model.prompts) == (status, [])
    assert 10 < len(str(response.json()["detail"])) < 300


@pytest.mark.usefixtures("each_database")
def test_threads_are_listed_by_last_use_and_belong_to_their_user(serve):
    http = serve()
    for question, thread_id, user_id in [("One", "a/b", 7), ("Two", "c", 7), ("Three", "a/b", 7), ("Four", "c", 8)]:
        http.ask(question, thread_id=thread_id, user_id=user_id)
    listed = http.get("/threads?user_id=7").json()["threads"]
    assert [(thread["thread_id"], thread["title"], thread["turns"]) for thread in listed] == [
        ("a/b", "One", 2),
        ("c", "Two", 1),
    ]
    assert [http.get(f"/threads/a/b?user_id={user_id}").status_code for user_id in (7, 8)] == [200, 404]


def every_value(database):
    with database.transaction(write=False) as connection:
        inspector = sa.inspect(connection)
        schemas = ["public", "dbos"] if database.postgres else ["main"]
        tables = [f"{schema}.{name}" for schema in schemas for name in inspector.get_table_names(schema)]
        return repr([connection.exec_driver_sql(f"SELECT * FROM {table}").all() for table in tables])


def test_deleting_a_thread_stops_its_runs_and_erases_all_its_text(serve, model, database):
    model.supervisor = [hand_to("a", "TASK-QUINCE"), held(threading.Event())]
    model.specialist = "ANSWER-QUINCE"
    http = serve()
    http.ask("QUESTION-QUINCE", thread_id="THREAD-QUINCE")
    running = http.start("LATER-QUINCE", thread_id="THREAD-QUINCE")
    eventually(lambda: len(model.of("supervisor")) == 2)
    assert "QUINCE" in every_value(database)
    assert [http.delete("/threads/THREAD-QUINCE").status_code for _ in range(2)] == [200, 404]
    assert http.get(f"/runs/{running}").status_code == 404
    assert "QUINCE" not in every_value(database)
    assert not any(b"QUINCE" in file.read_bytes() for file in Path(".deskhand").glob("*.sqlite*"))


def test_retention_prunes_old_runs_but_not_one_that_waits(serve, model, constant_pruning, monkeypatch):
    monkeypatch.setenv("DESKHAND_RETENTION_DAYS", "30")
    model.supervisor, model.specialist = ["Hello.", hand_to("teller"), "Hello."], use("pay", to="an")
    http = serve(**team())
    old, waiting = http.ask()["run_id"], http.ask()["run_id"]
    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        connection.exec_driver_sql("UPDATE deskhand_runs SET created_at = created_at - 31 * 86400")
    recent = http.ask()["run_id"]
    eventually(lambda: http.get(f"/runs/{old}").status_code == 404)
    assert [http.get(f"/runs/{run_id}").status_code for run_id in (waiting, recent)] == [200, 200]


@pytest.mark.parametrize("failing", range(1, 5))
def test_a_run_goes_on_after_a_save_that_the_database_stayed_away_for(serve, model, monkeypatch, failing):
    saves, store = count(1), checkpoints._store

    def unreliable(*arguments):
        if next(saves) == failing:
            raise ServiceError("The database is not available.")
        return store(*arguments)

    monkeypatch.setattr(checkpoints, "_store", unreliable)
    model.supervisor, model.specialist = (
        hand_to("teller"),
        lambda prompt: "Fine. " * 20 if prompt.results else use("look"),
    )
    events = serve(**team()).ask_streaming()
    assert on_show(events) == events[-1]["answer"] == ("Fine. " * 20).strip() and next(saves) > failing


def test_a_run_that_was_stored_but_never_started_is_found(serve, monkeypatch):
    """The database can go away between its commit and its reply."""
    store = Intake.store

    def without_its_claim(intake, *given, **named):
        run, intake.claim = store(intake, *given, **named), None
        return run

    monkeypatch.setattr(Intake, "store", without_its_claim)
    monkeypatch.setattr("deskhand.runs.recovery.STRAY_SECONDS", 0)
    monkeypatch.setenv("DESKHAND_TAKEOVER_SECONDS", "2")
    assert serve().ask()["answer"] == "Hello."
