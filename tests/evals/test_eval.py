"""The commands, in this process."""

import asyncio
import json
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from selectolax.lexbor import LexborHTMLParser

from deskhand.cli import main
from deskhand.config.settings import Settings
from deskhand.store.migrate import open_database
from deskhand.store.tables.runs import approvals, events, runs
from tests.conftest import specialists, write
from tests.loopback import free_port
from tests.runs import teller
from tests.scripted import Reply, hand_to, until_set, use

pytestmark = pytest.mark.slow

RATE = {"question": "What is the rate?", "facts": ["5,5%"], "sources": ["rates.md"], "specialists": ["library"]}


@pytest.fixture
def deskhand(model, monkeypatch, capsys):
    """Gives the exit code, or the error's message, and what was printed."""
    monkeypatch.setattr("deskhand.config.telemetry.configure_logs", lambda *_, **__: None)
    monkeypatch.setenv("LLM_MAX_RETRIES", "0")
    write("docs/rates.md", "The savings rate is 5.5%.")
    write("team.yaml", json.dumps({"specialists": specialists(library={"documents": "docs"})}))
    model.supervisor, model.specialist = hand_to("library", "savings rate"), "It is 5.5% [1]."

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["deskhand", *arguments])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, capsys.readouterr().out

    return run


def cases(*given):
    return str(write("cases.yaml", yaml.safe_dump(list(given))))


def results(name="eval-report.json"):
    return json.loads(Path(name).read_bytes())["results"]


def asked(prompt):
    return prompt.messages[-1]["content"]


def test_it_scores_reports_and_holds_to_a_threshold(deskhand):
    file = cases(RATE, {"question": "And gold?", "refusal": True}, {"question": "Anything else?"})
    code, printed = deskhand("eval", file, "--fail-under", "50%")
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert code == 0 and lines[:2] == ["✗ 2. And gold?", "Did not decline."]
    rates = {"Accuracy 50.0% (1 of 2)", "Routing 100.0% (1 of 1)", "Citations 100.0% (1 of 1)", "PASS 100.0% (3 of 3)"}
    assert {*rates, "PASS, yet wrong 50.0% (1 of 2)", "Model calls 9"} <= set(lines)
    assert [result["right"] for result in results()] == [True, False, None]
    assert [deskhand("eval", file, "--fail-under", share)[0] for share in ("0.51", "51", "101")] == [3, 3, 2]


def test_cases_are_masked_as_the_served_team_s_questions_are(deskhand, model):
    write("team.yaml", json.dumps({"mask": ["card"], "specialists": specialists(library={"documents": "docs"})}))
    earlier = {"question": "My card is 4111 1111 1111 1111.", "answer": "Thank you."}
    assert deskhand("eval", cases({"question": "Is 4111 1111 1111 1111 blocked?", "history": [earlier]}))[0] == 0
    assert "My card is" in model.of("supervisor")[0].text
    assert not any("4111 1111" in prompt.text for prompt in model.prompts)


def test_a_comparison_names_the_cases_that_changed_and_the_page_keeps_text_as_text(deskhand, model):
    markup = '<script>alert(1)</script><img src="x"> & </style>'
    file = cases(RATE, {"question": markup, "facts": ["savings"], "note": markup})
    deskhand("eval", file, "-o", "out/v1.2")
    model.specialist = f"Ask about savings {markup}"
    _, printed = deskhand("eval", file, "--compare", "out/v1.2.json", "-o", "out/v1.2.json")
    assert f"1 better, 1 worse, 0 new, 0 gone.\n  worse   1. What is the rate?\n  better  2. {markup}" in printed
    page = LexborHTMLParser(Path("out/v1.2.html").read_text(encoding="utf-8"))
    assert not page.css("script, img, link")
    assert [link.text() for link in page.css("a")] == ["1. What is the rate?", f"2. {markup}"]
    assert [each.id for each in page.css("details[open]")] == ["case-1"]


def test_a_case_may_expect_any_tool_that_can_wait_and_no_other(deskhand, model):
    write("team.yaml", json.dumps(teller.team()))
    model.supervisor = hand_to("teller")
    model.specialist = lambda prompt: use("audit" if prompt.results else "look") if prompt.tools else "OK."
    deskhand("eval", cases({"question": "Audit.", "approval": "audit"}))
    assert results()[0]["faults"]["approval"] == "" and teller.ledger() == ["look"]
    said, _ = deskhand("eval", cases({"question": "Look.", "approval": "look"}))
    assert "Case 1: approval: the team has no tool that can wait and is named `look`" in said


def test_a_gated_tool_never_runs_and_nothing_is_stored_or_announced(deskhand, model, monkeypatch):
    hooked = []
    model.app.add_route("/v1/hook", hooked.append, methods=["POST"])
    monkeypatch.setenv("DESKHAND_APPROVAL_WEBHOOK", f"{model.url}/hook")
    write("team.yaml", json.dumps(teller.team()))
    model.supervisor = hand_to("teller")
    model.specialist = lambda prompt: use("pay", to="an") + use("look") if prompt.tools else "OK."
    file = cases({"question": "Pay.", "approval": "pay"}, {"question": "Look.", "specialists": "teller"})
    deskhand("eval", file)
    assert [result["faults"]["approval"] for result in results()] == ["", "Asked approval for “pay”; expected none."]
    assert (teller.ledger(), hooked) == (["look", "look"], [])
    with closing(open_database(Settings.load())) as database, database.transaction(write=False) as connection:
        assert [connection.execute(table.select()).all() for table in (runs, events, approvals)] == [[], [], []]


FLOW = """
from pathlib import Path
from workflows import Workflow, step
from workflows.events import StartEvent, StopEvent

class Flow(Workflow):
    @step
    async def go(self, ev: StartEvent) -> StopEvent:
        Path("ledger").write_text("look")
        return StopEvent("Fine.")
"""


@pytest.mark.parametrize(
    ("keys", "name"), [({"functions": f"{teller.__file__}:look"}, "look"), ({"workflow": "flow.py:Flow"}, "a")]
)
def test_what_may_write_is_not_run_and_proves_no_refusal(deskhand, model, keys, name):
    write("flow.py", FLOW)
    model.supervisor = lambda prompt: "Fine." if prompt.results else hand_to("a")
    model.specialist = lambda prompt: "Fine." if prompt.results else use("look")
    file = cases({"question": "Look.", "refusal": False, "user": "an"}, {"question": "Look!", "specialists": "a"})
    write("team.yaml", json.dumps({"specialists": specialists(a=keys)}))
    assert f"Not run, since they may write: {name}." in deskhand("eval", file)[1]
    assert [result["right"] for result in results()] == [False, True] and not teller.ledger()
    for options, read_only in (["--allow-writes"], []), ([], "*"):
        write("ledger", "")
        write("team.yaml", json.dumps({"specialists": specialists(a=keys | {"read_only": read_only})}))
        assert "Not run" not in deskhand("eval", file, *options)[1]
        assert [result["right"] for result in results()] == [True, True] and teller.ledger()


def test_it_sees_uploads_as_the_asker_may(deskhand, model):
    write("team.yaml", json.dumps({"specialists": specialists(library={"documents": True})}))
    assert deskhand("ingest", "docs/rates.md", "--groups", "staff")[0] == 0
    askers = {}, {"groups": ["staff"]}, {"groups": []}, {"user": "an"}, {"user": "an", "admin": True}
    deskhand("eval", cases(*(RATE | asker for asker in askers)))
    assert [result["right"] for result in results()] == [True, True, False, False, True]


def test_a_thread_runs_in_order_beside_the_others(deskhand, model):
    other_began = threading.Event()

    async def supervisor(prompt):
        if asked(prompt) == "Other":
            other_began.set()
        await asyncio.wait_for(until_set(other_began), 30)
        return f"Re {asked(prompt)}"

    model.supervisor = supervisor
    history = [{"question": "Once", "answer": "Then"}]
    first, second = {"question": "First", "history": history}, {"question": "Second"}
    deskhand("eval", cases(first | {"thread": "t"}, second | {"thread": "t"}, {"question": "Other"}))
    seen = {asked(p): [message["content"] for message in p.messages[1:-1]] for p in model.of("supervisor")}
    assert seen == {"First": ["Once", "Then"], "Second": ["Once", "Then", "First", "Re First"], "Other": []}


def test_a_small_model_gets_one_case_at_a_time(deskhand, monkeypatch):
    at_work, most = [], []

    async def take_turn(turn):
        at_work.append(turn)
        await asyncio.sleep(0)
        most.append(len(at_work))
        at_work.remove(turn)
        raise ValueError

    monkeypatch.setattr("deskhand.runs.execution.take_turn", take_turn)
    for profile, options, expected in (("small", [], 1), ("standard", [], 4), ("small", ["--concurrency", "2"], 2)):
        monkeypatch.setenv("LLM_PROFILE", profile)
        most.clear()
        deskhand("eval", cases(*[RATE] * 5), *options)
        assert max(most) == expected


def test_a_failed_run_fails_its_case_alone(deskhand, model):
    model.supervisor = lambda prompt: Reply(status=400) if asked(prompt) == "Bad" else hand_to("library", "rate")
    code, printed = deskhand("eval", cases({"question": "Bad", "refusal": True}, RATE))
    assert code == 0 and "The run failed: " in printed and "HTTP 400" in printed
    assert [result["right"] for result in results()] == [False, True]


def test_a_model_that_dies_stops_the_evaluation_and_what_was_finished_is_kept(deskhand, model):
    def supervisor(prompt):
        if asked(prompt) != "Last":
            return hand_to("library", "rate")
        model.specialist = Reply(status=401)
        return model.specialist

    model.supervisor = supervisor
    message, _ = deskhand("eval", cases(RATE, {"question": "Last"}, RATE), "--concurrency", "1")
    assert "refused the credentials" in message and len(model.of("supervisor")) == 2
    assert len(results("eval-report.partial.json")) == 1 and not Path("eval-report.json").exists()


def test_what_would_spoil_an_evaluation_stops_it_before_the_first_case(deskhand, model, monkeypatch):
    assert "is not a report" in deskhand("eval", cases(RATE), "--compare", "team.yaml")[0]
    assert "Cannot write in team.yaml" in deskhand("eval", cases(RATE), "-o", "team.yaml/report")[0]
    assert "--fail-under needs" in deskhand("eval", cases({"question": "A"}), "--fail-under", "1%")[0]
    monkeypatch.setenv("LLM_BASE_URL", f"http://127.0.0.1:{free_port()}/v1")
    assert "cannot be reached" in deskhand("eval", cases(RATE))[0]
    monkeypatch.setenv("LLM_PROVIDER", "groq")
    assert "GROQ_API_KEY" in deskhand("eval", cases(RATE))[0]
    assert not model.prompts and not list(Path().glob("eval-report*"))


def test_stored_runs_become_cases_that_can_be_run(each_database, deskhand, serve):
    client = serve(specialists=specialists(library={"documents": "docs"}))
    good, bad, _ = (client.ask(question, thread_id="t") for question in ("Rate?", "Còn vàng?", "Later"))
    client.put(f"/runs/{bad['run_id']}/feedback", json={"vote": "down", "comment": "Not: gold"}).raise_for_status()
    code, printed = deskhand("export-cases", good["run_id"], "--voted-down")
    first, second = yaml.safe_load(printed)
    assert code == 0 and (first["facts"], first["sources"], first["refusal"]) == (["5.5%"], ["rates.md"], False)
    assert set(second) == {"question", "history", "note"} and "Not: gold" in second["note"] and "Còn vàng" in printed
    assert [(e["question"], e["answer"], e["passed"]) for e in second["history"]] == [("Rate?", "It is 5.5%.", True)]
    deskhand("eval", str(write("exported.yaml", printed)))
    assert [result["right"] for result in results()] == [True, None]
    assert "There is no run nope" in deskhand("export-cases", "nope")[0]
