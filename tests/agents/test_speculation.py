"""`speculate: true`, and the check of a draft while it is written."""

import asyncio
import threading

import pytest

from deskhand.agents.guess import Guesser
from deskhand.config.team import TeamConfig
from deskhand.core.user import User
from deskhand.knowledge.likeness import Likeness
from tests.conftest import specialists, write
from tests.loopback import eventually, on_show
from tests.runs import teller
from tests.scripted import Reply, hand_to, until_set, use

pytestmark = pytest.mark.slow
QUESTION = "What colour is the gate?"


@pytest.fixture
def http(serve):
    write("docs/gate.md", "The gate is green.")
    write("other/sky.md", "The sky is blue.")
    desks = specialists(sky={"documents": "other"}, gate={"documents": "docs"}) | teller.team()["specialists"]
    desks["teller"]["examples"] = ["Look at my account."]
    return serve(specialists=desks, speculate=True)


def once_the_guess_has(model, reply, *, finished):
    """A supervisor that replies only after a specialist has been asked, or has finished."""

    async def supervisor(prompt):
        while not model.of("specialist"):
            await asyncio.sleep(0.01)
        if finished:
            await until_set(model.of("specialist")[0].finished)
            await asyncio.sleep(0.1)
        return reply

    return supervisor


@pytest.mark.parametrize("finished", [True, False])
def test_a_right_guess_is_kept_and_streams_on(http, model, finished):
    model.supervisor = once_the_guess_has(model, hand_to("gate", "The gate's colour?"), finished=finished)
    model.specialist = "The gate is green [1]. " + "It is green, you see [1]. " * 4
    go_on = threading.Event()
    model.pause_after = None if finished else (20, go_on)
    run_id = http.start(QUESTION, include_steps=True)
    with http.stream("GET", f"/runs/{run_id}/events") as stream:
        next(line for line in stream.iter_lines() if '"token"' in line)
    go_on.set()
    *events, done = http.events(run_id)
    assert (done["verdict"], done["sources"][0]["location"], on_show(events)) == ("PASS", "gate.md", done["answer"])
    assert (sorted(model.roles), done["usage"]["model_calls"]) == (["specialist", "supervisor", "validator"], 3)
    assert [step["tool"] for step in done["steps"][:3]] == ["handoff_to_gate", "search_vectordb", "search_vectordb"]
    model.supervisor = "You are welcome."
    http.ask("And the gate's hinges?", thread_id=done["thread_id"])
    assert len(model.of("specialist")) == 1, "only a thread's first question is guessed at"


@pytest.mark.parametrize("decision", [hand_to("sky", "sky"), hand_to("gate", "sky", final=False), "Hello."])
@pytest.mark.parametrize("finished", [True, False])
def test_nobody_sees_a_wrong_guess_but_its_tokens_count(http, model, decision, finished):
    model.supervisor = [once_the_guess_has(model, decision, finished=finished), "Hello."]
    model.specialist = ["SECRET " * 20, "It is blue."]
    model.pause_after = None if finished else (10, threading.Event())
    events = http.ask_streaming(QUESTION, include_steps=True)
    assert ("SECRET" in str(events), "is green" in str(events), events[-1]["status"]) == (False, False, "completed")
    assert events[-1]["usage"]["model_calls"] == len(model.prompts)
    assert events[-1]["usage"]["input_tokens"] >= sum(map(model.tokens_read, model.prompts))


@pytest.mark.parametrize(("decision", "calls"), [(hand_to("teller"), ["look"]), ("Hello.", [])])
def test_a_guess_calls_no_tool_until_it_is_kept(http, model, decision, calls):
    decide = once_the_guess_has(model, decision, finished=True)

    async def supervisor(prompt):
        reply = await decide(prompt)
        assert teller.ledger() == []
        return reply

    model.supervisor, model.specialist = supervisor, [use("look"), "All is well [1]."]
    http.ask("Please look at my account")
    assert (teller.ledger(), len(model.of("specialist"))) == (calls, 1 + len(calls))


def test_a_guess_that_fails_costs_the_answer_nothing(http, model):
    async def supervisor(prompt):
        await asyncio.to_thread(eventually, lambda: model.of("specialist"))
        await asyncio.sleep(0.3)
        return hand_to("gate", "gate")

    model.supervisor, model.specialist = supervisor, [Reply("No.", status=404), "It is green [1]."]
    assert http.ask(QUESTION)["verdict"] == "PASS"


@pytest.mark.parametrize("case", ["small", "web", "closed"])
def test_some_specialists_are_never_started_on_a_guess(serve, model, monkeypatch, case):
    monkeypatch.setenv("WEB_SEARCH_PROVIDER", "searxng")
    monkeypatch.setenv("WEB_SEARCH_BASE_URL", model.url)
    monkeypatch.setenv("LLM_PROFILE", "small" if case == "small" else "standard")
    desk = {"small": {}, "web": {"web": True}, "closed": {"groups": "staff"}}[case]
    http = serve(specialists=specialists(gate=desk | {"instructions": "MINE"}), speculate=True, enforce_groups=True)
    model.first_token_seconds = 0.3
    run = http.post("/runs", json={"question": QUESTION, "user_id": "an"}).json()
    eventually(lambda: model.prompts and model.prompts[0].finished.is_set())
    assert not any("MINE" in prompt.text for prompt in model.prompts[:1] + model.prompts[1:] * (case != "small"))
    http.post(f"/runs/{run['run_id']}/cancel")


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("question", "guess"),
    [
        ("What were last quarter's sales?", "analyst"),
        ("Chuyển 200.000 đồng cho Bình", "teller"),
        ("我的余额是多少？", "teller"),
        ("How long is parental leave?", "library"),
        ("Thanks, bye!", None),
    ],
)
async def test_a_guess_goes_by_descriptions_and_examples_and_else_for_the_documents(question, guess):
    desks = {
        "analyst": {"description": "Sales figures, by quarter and region."},
        "teller": {"description": "The customer's account.", "examples": ["Chuyển 500.000 đồng", "查询余额"]},
        "library": {"description": "Our handbook.", "documents": True},
    }
    team = TeamConfig(specialists=desks).specialists
    await (guesser := Guesser(team, None, Likeness(None))).prepare()
    assert await guesser.guess(question, User(), team) == guess


@pytest.mark.parametrize("fault", ["See https://invented.example/gate.", "It is old [7].", "Call 1800 5555 12."])
def test_a_draft_that_is_sure_to_fail_is_stopped_and_written_again(serve, model, fault):
    write("docs/gate.md", "The gate is green.")
    http = serve(specialists=specialists(a={"documents": "docs"}))
    model.supervisor = hand_to("a", "gate")
    model.specialist = [f"It is green [1]. {fault} Then " + "more " * 30, "It is green [1]."]
    model.pause_after = 20, threading.Event()
    events = http.ask_streaming(QUESTION)
    assert (on_show(events), events[-1]["verdict"]) == ("It is green [1].", "PASS")
    assert (model.roles, events[-1]["usage"]["model_calls"]) == (["supervisor", *["specialist"] * 2, "validator"], 4)
    assert "did not pass the check" in model.of("specialist")[1].text


@pytest.mark.parametrize(("fault", "retries"), [("It is old [7].", 0), ("It cost 900 dong.", 2), ("`a[7]`. `b`.", 2)])
def test_the_last_draft_and_one_that_may_yet_pass_are_written_out(serve, model, fault, retries):
    write("docs/gate.md", "The gate is green.")
    http = serve(specialists=specialists(a={"documents": "docs"}), limits={"retries": retries})
    model.supervisor, model.specialist = hand_to("a", "gate"), [f"It is green [1]. {fault} So " + "more " * 30, "No."]
    model.pause_after = 20, (go_on := threading.Event())
    run_id = http.start(QUESTION)
    eventually(lambda: model.of("specialist"))
    threading.Timer(0.8, go_on.set).start()
    http.settled(run_id)
    assert model.of("validator")[0].text.count("more") >= 30


@pytest.mark.parametrize(
    ("draft", "outcome"),
    [("It is green [1].", "answered"), ("I could not find that.", "not_found"), ("Which gate?", "needs_input")],
)
def test_a_validator_may_give_its_grade_alone_and_its_prompts_begin_alike(serve, model, draft, outcome):
    write("docs/gate.md", "The gate is green.")
    http = serve(specialists=specialists(a={"documents": "docs", "instructions": "Be brief."}))
    model.supervisor, model.specialist = hand_to("a", "gate"), draft
    model.validator = lambda prompt: prompt.grade(outcome=None)
    assert {http.ask(QUESTION, user_id=name, user_name=name)["outcome"] for name in ("An", "Binh")} == {outcome}
    [before_the_date] = {prompt.text.partition("Today is")[0] for prompt in model.of("validator")}
    assert "Be brief." in before_the_date
