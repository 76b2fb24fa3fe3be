"""The turn, through the HTTP API, against a scripted model."""

import asyncio
import json
import threading

import pytest

from deskhand.agents import streaming
from deskhand.agents.notices import notice
from deskhand.store.tables.runs import runs
from tests.conftest import specialists, write
from tests.loopback import on_show, read_events
from tests.scripted import Reply, hand_to, use

RATE = "The savings rate is 5.5% a year."


@pytest.fixture
def bank(serve, model):
    write("docs/rates.md", f"# Savings\n\n{RATE}")
    write("docs/cards.md", "# Cards\n\nA lost card is replaced for 100,000 dong [7].")
    model.supervisor = hand_to("docs", "What is the savings rate?")
    model.specialist = "It is 5.5% [1]."
    return lambda **team: serve(specialists=specialists(docs={"documents": "docs"}), **team)


def tokens(events):
    return "".join(event["content"] for event in events if event["type"] == "token")


def test_a_finding_reaches_the_user_once_and_unchanged_in_three_calls(bank, model):
    events = bank().ask_streaming("Rate?", include_steps=True)
    run = events[-1]
    assert model.roles == ["supervisor", "specialist", "validator"]
    assert tokens(events) == run["answer"] == "It is 5.5% [1]."
    assert {(event["agent"], event["author"]) for event in events if event["type"] == "token"} == {
        ("supervisor", "docs")
    }
    assert (run["verdict"], run["outcome"], run["specialists"]) == ("PASS", "answered", ["docs"])
    assert [(s["id"], s["location"], s["excerpt"]) for s in run["sources"]] == [(1, "rates.md", RATE)]
    assert [(step["agent"], step["tool"]) for step in run["steps"] if step["status"] == "tool_end"] == [
        ("docs", "search_vectordb"),
        ("supervisor", "handoff_to_docs"),
        ("validator", "check"),
    ]
    assert run["usage"]["model_calls"] == 3 and run["usage"]["input_tokens"] and run["usage"]["cost"] is None


def test_each_agent_sees_only_its_own_instructions_and_a_specialist_not_the_thread(serve, model):
    http = serve(instructions="LEAD", specialists=specialists(a={"instructions": "OWN"}, b={"instructions": "OTHER"}))
    http.ask("My cat is MIMOSA.", thread_id="t")
    model.supervisor = hand_to("a", "Say something.")
    http.ask("Go on.", thread_id="t")
    seen = [
        [word for word in ("LEAD", "OWN", "OTHER", "MIMOSA") if word in prompt.text] for prompt in model.prompts[1:]
    ]
    assert seen == [["LEAD", "MIMOSA"], ["OWN"], ["OWN", "MIMOSA"]]


def test_two_handoffs_overlap_and_each_marker_opens_its_own_passage(serve, model):
    write("a/apples.md", "Fruit: apples cost 3 dong.")
    write("b/pears.md", "Fruit: pears cost 8 dong.")
    both = asyncio.Barrier(2)

    async def specialist(prompt):
        await both.wait()
        fact = "apples cost 3" if "apples" in prompt.text else "pears cost 8"
        return f"FINDING {fact} {prompt.marker(fact)}"

    model.specialist = specialist
    model.supervisor = [
        hand_to("a", "fruit") + hand_to("b", "fruit"),
        lambda prompt: " and ".join(prompt.results).replace("FINDING ", ""),
    ]
    events = serve(specialists=specialists(a={"documents": "a"}, b={"documents": "b"})).ask_streaming()
    run = events[-1]
    assert run["verdict"] == "PASS" and "FINDING" not in tokens(events)
    cited = {source["location"]: source["id"] for source in run["sources"]}
    assert run["answer"] == f"apples cost 3 [{cited['apples.md']}] and pears cost 8 [{cited['pears.md']}]"


def test_a_retry_goes_to_the_author_with_the_reason_and_a_new_search(bank, model):
    model.specialist = ["No idea.", lambda prompt: f"100,000 dong {prompt.marker('A lost card')}."]
    model.validator = [lambda prompt: prompt.grade("FAIL", reason="It is about cards.", query="lost card"), "PASS"]
    events = bank().ask_streaming()
    assert model.roles == ["supervisor", "specialist", "validator", "specialist", "validator"]
    assert "It is about cards." in model.prompts[3].text and "[7]" not in model.prompts[3].text
    assert on_show(events) == events[-1]["answer"] == "100,000 dong [2]."
    assert [source["location"] for source in events[-1]["sources"]] == ["cards.md"]


@pytest.mark.parametrize(("draft", "outcome"), [("Which term?", "needs_input"), ("I cannot find it.", "not_found")])
def test_a_question_back_or_an_honest_miss_costs_no_retry(bank, model, draft, outcome):
    model.specialist, model.validator = draft, lambda prompt: prompt.grade(outcome=outcome)
    run = bank().ask()
    assert (run["answer"], run["verdict"], run["outcome"], len(model.prompts)) == (draft, "PASS", outcome, 3)


def test_the_best_of_three_failed_drafts_is_given_and_marked(bank, model):
    model.specialist = ["It is 7% [1].", "It is about 5.5% [1] [9].", "It is 8% or 9% [1]."]
    run = bank().ask("What is the rate?")
    assert run["answer"] == f"It is about 5.5% [1].\n\n{notice('unconfirmed', 'English')}"
    assert (run["verdict"], len(model.of("validator"))) == ("FAIL", 3)


def test_an_invented_figure_is_named(bank, model):
    model.specialist = "It is 7.9% [1]."
    run = bank(limits={"retries": 1}).ask()
    assert (run["verdict"], run["unverified"]) == ("FAIL", ["7.9%"])
    assert "No evidence holds 7.9%" in model.of("specialist")[1].text


@pytest.mark.parametrize(
    ("calculation", "verdict"), [("200 * 5.5 / 100 / 4", "PASS"), ("200 * 5.5 / 50 = 2.75", "FAIL")]
)
def test_a_derived_figure_passes_only_if_code_gets_the_same(bank, model, calculation, verdict):
    model.specialist = "At 5.5% [1], 200 earns 2.75 by spring."
    model.validator = lambda prompt: prompt.grade(calculations=[calculation])
    assert bank().ask("What does 200 earn?")["verdict"] == verdict


def test_the_validator_is_told_of_figures_that_are_only_inputs(serve, model):
    def echo(number: float) -> float:
        """Give the number back."""
        return number

    model.supervisor, model.specialist = hand_to("a"), [use("echo", number=4.25), "Yes, 9.9%, and 4.25 [1]."]
    serve(specialists=specialists(a={"functions": [echo]})).ask("It is 9.9%, right?")
    assert "a model's own code: 9.9%; 4.25." in model.prompts[-1].text


def test_the_supervisor_s_own_words_are_checked_once_they_hold_a_figure(bank, model):
    http = bank(limits={"retries": 0})
    http.ask(thread_id="t")
    verdicts = {}
    for reply in ("You are welcome.", "As I said, 5.5%.", "As I said, 6.5%.", "Again, 6.5%.", "See [1]."):
        model.supervisor = reply
        verdicts[reply] = http.ask(thread_id="t")["verdict"]
    assert list(verdicts.values()) == ["UNCHECKED", "PASS", "FAIL", "FAIL", "FAIL"]
    assert "It is 5.5% [901]." in model.of("supervisor")[-1].text, "an old marker is never one of this turn's"


@pytest.mark.parametrize("broken", [Reply(status=400), lambda prompt: prompt.grade("SPLENDID")])
def test_a_broken_validator_passes_nothing_and_fails_no_run(bank, model, broken):
    model.validator = broken
    run = bank().ask()
    assert (run["status"], run["verdict"], len(model.of("specialist"))) == ("completed", "AMBIGUOUS", 1)


@pytest.mark.parametrize("fallback", [None, "Please call us."])
def test_withhold_shows_no_draft_and_no_failed_answer(bank, model, fallback):
    model.specialist = "It is 7.9% [1]."
    events = bank(on_fail="withhold", fallback=fallback).ask_streaming("Lãi suất là bao nhiêu?")
    assert tokens(events) == events[-1]["answer"] == (fallback or notice("withheld", "Vietnamese"))
    assert "7.9" not in json.dumps([{**event, "created_at": 0, "time_response": 0} for event in events])


@pytest.mark.parametrize(
    ("question", "language"),
    [("What is the rate?", "English"), ("lai suat la bao nhieu", "Vietnamese"), ("利率是多少？", "Chinese")],
)
def test_answers_and_notices_follow_the_question_s_language_not_the_documents(bank, model, question, language):
    model.validator = "FAIL"
    assert bank().ask(question)["answer"].endswith(notice("unconfirmed", language))
    assert all(f"in {language}" in prompt.text for prompt in model.prompts if prompt.role != "validator")


def test_a_supervisor_that_delegates_for_ever_ends_with_what_was_found(bank, model):
    model.supervisor = lambda prompt: hand_to("docs", "savings", final=False) if prompt.may_call else "So, 5.5% [1]."
    run = bank(limits={"hops": 2}).ask()
    assert run["answer"] == f"So, 5.5% [1].\n\n{notice('cut_short', None)}"
    assert (run["verdict"], len(model.of("specialist"))) == ("AMBIGUOUS", 2)


def test_a_specialist_s_tool_calls_are_bounded(bank, model):
    model.specialist = lambda prompt: use("search_vectordb", query="savings") if prompt.may_call else "It is 5.5% [1]."
    model.supervisor = [hand_to("docs"), "It is 5.5% [1]."]
    run = bank(limits={"tool_calls": 2}).ask(include_steps=True)
    assert sum(step["tool"] == "search_vectordb" and step["status"] == "tool_end" for step in run["steps"]) == 1 + 2
    assert run["answer"] == f"It is 5.5% [1].\n\n{notice('cut_short', None)}"


def test_spent_tokens_end_the_turn_with_the_draft_that_there_is(bank, model):
    model.tokens_read = lambda prompt: 1000
    run = bank(limits={"tokens": 1500}).ask()
    assert run["answer"] == f"It is 5.5% [1].\n\n{notice('cut_short', None)}"
    assert (run["verdict"], model.roles) == ("AMBIGUOUS", ["supervisor", "specialist"])


def test_a_reply_that_the_model_could_not_finish_is_marked(bank, model):
    model.specialist = Reply("It is 5.5% [1], unless", ending="length")
    assert bank().ask()["answer"] == f"It is 5.5% [1], unless\n\n{notice('cut_short', None)}"


@pytest.mark.slow
def test_spent_time_ends_the_turn_with_the_findings_that_there_are(serve, model):
    async def specialist(prompt):
        await asyncio.sleep(100 if "slow" in prompt.text else 0)
        return "The quick finding."

    model.supervisor, model.specialist = hand_to("a", "slow") + hand_to("a", "quick"), specialist
    run = serve(limits={"seconds": 4}).ask()
    assert run["answer"] == f"The quick finding.\n\n{notice('cut_short', None)}"


def test_a_budget_spent_before_any_finding_still_gives_a_readable_answer(serve, model):
    model.supervisor = hand_to("a")
    run = serve(limits={"tokens": 1}).ask("利率是多少？")
    assert (run["status"], run["answer"]) == ("completed", notice("no_answer", "Chinese"))


def test_talk_that_comes_before_a_tool_call_is_never_sent_as_the_answer(bank, model):
    model.supervisor = Reply("Good question! " * 10) + model.supervisor
    model.specialist = [Reply("Let me search once more.") + use("search_vectordb", query="rate"), "It is 5.5% [1]."]
    assert tokens(bank().ask_streaming()) == "It is 5.5% [1]."


@pytest.mark.parametrize("talk", ["Let me search once more.", "Checking the cards too.", "Để tôi tìm thêm đã nhé."])
@pytest.mark.slow
def test_an_announcement_is_held_back_however_slowly_it_comes(bank, model, monkeypatch, talk):
    monkeypatch.setattr(streaming, "EAGER_SECONDS", 0)
    model.specialist = [Reply(talk) + use("search_vectordb", query="rate"), "It is 5.5% [1]."]
    assert tokens(bank().ask_streaming()) == "It is 5.5% [1]."


def test_an_answer_shows_from_its_first_words(bank, model, monkeypatch):
    monkeypatch.setattr(streaming, "EAGER_SECONDS", 0)
    model.pause_after = (6, go_on := threading.Event())
    model.specialist = "It is 5.5% a year, and no less [1]."
    with bank().stream("POST", "/agent-stream", json={"question": "Rate?"}) as response:
        first = next(event for event in read_events(response) if event["type"] == "token")
        go_on.set()
    assert "It is 5.5% a year, and".startswith(first["content"])


def test_long_talk_before_a_tool_call_is_withdrawn(bank, model):
    model.specialist = [Reply("Let me think. " * 20) + use("search_vectordb", query="rate"), "It is 5.5% [1]."]
    assert on_show(bank().ask_streaming()) == "It is 5.5% [1]."


def test_a_handoff_to_nobody_is_an_observation(serve, model):
    model.supervisor = [hand_to("ghost"), "Nobody here can help."]
    assert serve().ask()["answer"] == "Nobody here can help."
    assert model.prompts[1].results == ["There is no tool named handoff_to_ghost."]


def test_a_long_thread_still_fits_the_model(serve, model, monkeypatch, database):
    monkeypatch.setenv("LLM_CONTEXT_TOKENS", "4000")
    http, model.supervisor = serve(), "Noted. " * 30
    http.ask("The latest. " + "Blah. " * 5000, thread_id="t")
    with database.transaction(write=True) as connection:
        latest = connection.execute(runs.select()).one()._asdict()
        earlier = [
            latest | {"id": str(n), "created_at": n, "question": f"Turn {n}. " + "Blah. " * 30} for n in range(499)
        ]
        connection.execute(runs.insert(), earlier)
    for _ in range(2):
        http.ask("And now?", thread_id="t")
        assert "The latest." in model.prompts[1].text and len(model.prompts[-1].text) < 4000 * 3 / 2
    assert len(http.get("/threads/t").json()["messages"]) == 2 * 502
