"""Real processes that are killed, frozen and stopped, on SQLite and on a real PostgreSQL."""

import json
import signal
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest

from benchmarks import faults
from tests import postgres as pg
from tests.conftest import lacking, write
from tests.loopback import Replica, eventually, on_show
from tests.runs.teller import ledger, team
from tests.scripted import Reply, hand_to, until_set, use

pytestmark = pytest.mark.slow

ANSWER = " ".join(["Steady"] * 40)


@pytest.fixture
def replica(model):
    """Makes replicas, which take over after two silent seconds."""
    write("team.yaml", json.dumps(team()))
    model.supervisor = hand_to("teller")
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(Replica(**{"DESKHAND_TAKEOVER_SECONDS": "2", **settings})).start()


@pytest.fixture
def shared(postgres, monkeypatch):
    monkeypatch.setenv("DB_POSTGRES_URL", postgres.new_database())
    return postgres


def tool_then(call, answer="Finished."):
    return lambda prompt: answer if prompt.results else call


def text_so_far(http, run_id):
    with http.stream("GET", f"/runs/{run_id}/events") as response:
        return next(line for line in response.iter_lines() if '"token"' in line)


def test_a_kill_at_each_stage_repeats_nothing_that_had_finished(replica, model):
    """One restart finds a run in mid-answer, one in a tool, one in a gated call, and one that waits."""
    calls = {"write": use("look"), "audit": use("audit"), "pay": use("pay", to="cut"), "wait": use("pay", to="later")}
    model.supervisor = lambda prompt: hand_to("teller", prompt.messages[-1]["content"])
    model.specialist = lambda prompt: ANSWER if prompt.results else calls[prompt.messages[1]["content"]]
    model.pause_after, hold = (20, go_on := threading.Event()), write("hold", "")
    http = (server := replica()).http
    runs = {name: http.start(name) for name in calls}
    http.decide(http.settled(runs["pay"])["approvals"][0])
    [approval] = http.settled(runs["wait"])["approvals"]
    text_so_far(http, runs["write"])
    eventually(lambda: len(ledger()) == 3)

    server.kill()
    hold.unlink()
    go_on.set()
    server.start()
    assert "pay later" not in ledger()
    http.decide(approval)
    logs = {name: http.events(run_id) for name, run_id in runs.items()}

    assert all(on_show(log) == log[-1]["answer"] and log[-1]["verdict"] == "PASS" for log in logs.values())
    assert "reset" in [event["type"] for event in logs["write"]]
    audit, again, *others = ledger()
    assert audit == again, "an ungated call that was cut off runs again, with the same idempotency key"
    assert others == ["look", "pay cut", "pay later"]
    assert [logs[name][-1]["actions"][0]["outcome"] for name in ("pay", "wait")] == ["unknown", "done"]
    assert "outcome is unknown" in logs["pay"][-1]["answer"]
    assert any("outcome is unknown" in result for prompt in model.prompts for result in prompt.results)
    assert (len(model.of("supervisor")), sum(not prompt.results for prompt in model.of("specialist"))) == (4, 4)


SLOW_TOOLS = """
from deskhand import Tool, Toolset
from tests.runs.teller import pay

class Slow(Toolset):
    async def tools(self, context):
        hints = {"plain": {}, "listed": {}, "idempotent": {"idempotent": True}}
        return [Tool(name, "Pay.", {"type": "object"}, lambda *_, to=name: pay(to), **hints[name]) for name in hints]
"""


def test_a_call_that_a_kill_cut_off_is_made_again_only_if_that_is_harmless(replica, model):
    write("slow.py", SLOW_TOOLS)
    write("team.yaml", "specialists: {teller: {description: Money., toolsets: 'slow.py:Slow', read_only: listed}}")
    model.specialist, hold = tool_then(use("plain") + use("listed") + use("idempotent")), write("hold", "")
    run_id = (server := replica(PYTHONPATH=str(Path(__file__).parents[2]))).http.start()
    eventually(lambda: len(ledger()) == 3)
    server.kill()
    hold.unlink()
    run = server.start().http.settled(run_id)
    assert ledger() == ["pay idempotent", "pay idempotent", "pay listed", "pay listed", "pay plain"]
    assert run["actions"] == [{"tool": "plain", "arguments": {}, "outcome": "unknown"}]


def test_a_call_with_a_key_that_waited_only_for_outside_text_is_made_again_with_that_key(replica, model):
    model.specialist, hold = [use("look"), use("audit"), "Audited."], write("hold", "")
    run = (server := replica()).http.ask()
    server.http.decide(run["approvals"][0])
    eventually(lambda: len(ledger()) == 2)
    server.kill()
    hold.unlink()
    [action] = server.start().http.settled(run["run_id"])["actions"]
    first, second, _ = ledger()
    assert first == second and action["outcome"] == "done"


def test_a_workflow_that_was_cut_off_is_not_run_again(replica, model):
    write(
        "flow.py",
        """
import asyncio
from workflows import Workflow, step
from workflows.events import StartEvent, StopEvent

class Slow(Workflow):
    @step
    async def go(self, ev: StartEvent) -> StopEvent:
        with open("ledger", "a") as ledger:
            print("began", file=ledger)
        await asyncio.sleep(100)
""",
    )
    write("team.yaml", "specialists: {slow: {description: Slow., workflow: 'flow.py:Slow'}}")
    model.supervisor = [hand_to("slow"), "It was interrupted."]
    run_id = (server := replica()).http.start()
    eventually(ledger)
    assert server.kill().start().http.settled(run_id)["actions"][0]["outcome"] == "unknown"
    assert ledger() == ["began"] and "unknown" in model.of("supervisor")[1].results[0]


@pytest.mark.usefixtures("shared")
def test_any_replica_streams_approves_cancels_and_takes_over(replica, model):
    one = replica(DESKHAND_TAKEOVER_SECONDS="3")
    model.specialist = tool_then(use("pay", to="an"))
    waiting = one.http.ask()

    model.specialist, hold = tool_then(use("audit")), write("hold", "")
    doomed = one.http.start()
    eventually(ledger)
    model.specialist, model.pause_after = tool_then(use("look"), ANSWER), (20, go_on := threading.Event())
    frozen = one.http.start(thread_id="t")
    text_so_far(one.http, frozen)

    other = replica(DESKHAND_TAKEOVER_SECONDS="3")
    assert "Steady" in text_so_far(other.http, frozen)
    assert other.http.post(f"/runs/{doomed}/cancel").json()["status"] == "cancelled"
    asked = len(model.prompts)
    hold.unlink()

    one.signal(signal.SIGSTOP)
    later = other.http.start("And then?", thread_id="t")
    go_on.set()
    log = other.http.events(frozen)
    assert on_show(log) == log[-1]["answer"] == ANSWER
    assert other.http.settled(later)["status"] == "completed" and ANSWER in model.of("supervisor")[-1].text

    one.signal(signal.SIGCONT)
    other.http.decide(waiting["approvals"][0])
    assert one.http.settled(waiting["run_id"])["actions"][0]["outcome"] == "done"
    assert one.http.events(frozen) == log, "a replica that wakes can write nothing"
    assert not any("Audited" in prompt.text for prompt in model.prompts[asked:])
    assert len(model.of("validator")) == 3


def test_a_run_outlives_a_restart_of_the_database(shared, replica, model):
    model.specialist, model.pause_after = tool_then(use("look"), ANSWER), (20, go_on := threading.Event())
    http = replica().http
    run_id = http.start()
    text_so_far(http, run_id)
    shared.restart()
    go_on.set()
    log = http.events(run_id)
    assert (on_show(log), log[-1]["verdict"], ledger()) == (ANSWER, "PASS", ["look"])
    assert http.ask()["status"] == "completed"


def test_sigterm_lets_a_run_finish_and_hands_on_one_that_cannot(replica, model):
    soon, late = threading.Event(), threading.Event()

    async def supervisor(prompt):
        await until_set(soon if "soon" in prompt.text else late)
        return Reply("Finished.")

    model.supervisor = supervisor
    server = replica(DESKHAND_DRAIN_SECONDS="4", DESKHAND_TAKEOVER_SECONDS="600")
    slow = server.http.start("late")
    with server.http.stream("POST", "/agent-stream", json={"question": "soon"}) as response:
        eventually(lambda: len(model.prompts) == 2)
        server.signal(signal.SIGTERM)
        eventually(lambda: "Shutting down" in server.log.read_text())
        soon.set()
        assert '"completed"' in response.read().decode()
    assert server.process.wait(60) == 0
    lines = [json.loads(line) for line in server.log.read_text().splitlines()]
    assert {line["level"] for line in lines} == {"info"} and any(line["run_id"] for line in lines)
    late.set()
    assert replica(DESKHAND_TAKEOVER_SECONDS="8").http.settled(slow)["answer"] == "Finished."


@pytest.mark.usefixtures("shared")
def test_a_fast_clock_expires_no_approval_early_and_takes_over_nothing(replica, model, fast_clock):
    write("team.yaml", json.dumps(team({"tool": "pay", "expires": 600})))
    true, fast = replica(), replica(**fast_clock)
    model.specialist = tool_then(use("pay", to="an"))
    waiting = [one.http.ask() for one in (true, fast)]
    model.supervisor = "Hello."
    assert faults.keeps_order([true, fast])
    for run in waiting:
        assert fast.http.decide(run["approvals"][0]).json()["status"] == "approved"
        assert true.http.settled(run["run_id"])["actions"][0]["outcome"] == "done"
    assert "Took over" not in true.log.read_text() + fast.log.read_text()


@pytest.mark.parametrize("mode", ["session", "transaction"])
def test_two_replicas_behind_pgbouncer(replica, model, postgres, monkeypatch, mode):
    if not pg.bouncer_program():
        lacking("PgBouncer")
    write("docs/fees.md", "The fee is 25 euros.")
    keys = team()
    keys["specialists"]["teller"]["documents"] = "docs"
    write("team.yaml", json.dumps(keys))
    model.topics, model.specialist = ["fee"], tool_then(use("pay", to="an"))
    with pg.bouncer(postgres, postgres.new_database(), mode) as url:
        monkeypatch.setenv("DB_POSTGRES_URL", url)
        one, other = (replica(EMBEDDING_MODEL="openai-compatible:scripted") for _ in range(2))
        for _ in range(8):  # The driver would prepare a statement at its fifth use.
            model.specialist = [use("pay", to="an"), "Finished."]
            run = one.http.ask()
            other.http.decide(run["approvals"][0])
            assert other.http.settled(run["run_id"])["actions"][0]["outcome"] == "done"
        eventually(lambda: other.http.get("/api/v1/stats").json()["embedded_count"])
        assert other.http.post("/search/vector", json={"query": "fee"}).json()["documents"] == [
            ["The fee is 25 euros."]
        ]
        [document] = one.http.get("/documents").json()["documents"]
        assert one.http.get(f"/documents/{document['id']}/file").text == "The fee is 25 euros."
        lines = [json.loads(line) for each in (one, other) for line in each.kill().log.read_text().splitlines()]
    assert [line for line in lines if line["level"] != "info"] == []


@pytest.mark.usefixtures("postgres", "fast_clock")
def test_the_fault_benchmark_in_short():
    figures = faults.measure(runs=40, kills=2, freezes=1, restarts=1, seed=1, takeover=3)
    assert not {name: figure for name, figure in figures.items() if name.startswith("FAULT") and figure}
    assert figures["runs stored"] == 40 and figures["gated calls run"]
    assert figures["crashes before the crashing tool's run was given up"] == 4
