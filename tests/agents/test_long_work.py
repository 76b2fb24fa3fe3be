import re
from itertools import pairwise

import pytest

from deskhand.agents.notices import notice
from deskhand.config.settings import Settings
from deskhand.core.text import count_tokens
from deskhand.models.chat import Models
from tests.conftest import specialists, write
from tests.scripted import hand_to, use

CONTEXT = 16_000


def lookup(part: int) -> str:
    """Look a part up."""
    return f"Part {part} costs {part + 10} dollars."


@pytest.fixture
def reports(serve, model):
    for at in range(8):
        risks = (f"Risk {n} of r{at} is that the supply of this part may fail." for n in range(220))
        write(f"docs/r{at}.md", "\n\n".join([f"The fine in r{at} is {500 + at} dollars.", *risks]))
    model.supervisor, model.noter = hand_to("a", "Qqq"), taking_notes
    return serve(specialists=specialists(a={"documents": "docs"}))


def taking_notes(prompt):
    found = re.findall(r"^(\[\d+\]) r\d.md.*\n(The fine in r\d is \d+ dollars)?", prompt.text, re.MULTILINE)
    return " ".join(f"{fine or 'Nothing'} {marker}." for marker, fine in found)


def from_notes(prompt):
    fines = re.findall(r"The fine in r\d is \d+ dollars \[\d+\]\.", prompt.text)
    return "\n".join(dict.fromkeys(fines))


@pytest.mark.parametrize("at_once", [1, pytest.param(8, marks=pytest.mark.slow)])
def test_results_leave_in_large_steps_and_only_after_notes(reports, model, at_once):
    reads = [use("read_document", document=f"r{at}.md") for at in range(8)]
    model.specialist = [*(sum(reads[at + 1 : at + at_once], reads[at]) for at in range(0, 8, at_once)), from_notes]
    run = reports.ask(include_steps=True)
    assert (run["verdict"], run["cut_short"]) == ("PASS", False) and "The fine in r0 is 500 dollars" in run["answer"]
    asked = [prompt for prompt in model.prompts if prompt.role in ("specialist", "noter")]
    assert all(count_tokens(prompt.text) < CONTEXT * 0.8 for prompt in model.prompts)
    assert all(any(f"Risk {n} of r{at} " in one.text for one in asked) for at in range(8) for n in range(220))
    assert 0 < len(model.of("noter")) == sum(step["tool"] == "take_notes" for step in run["steps"]) / 2 <= 7
    for before, after in pairwise(asked[1:]):
        if before.role != "noter" and at_once == 1:
            kept = len(before.messages) - (after.role == "noter")
            assert after.messages[:kept] == before.messages[:kept], "a provider's cache would miss"
    assert any("Risk 3 of r0 " in prompt.text for prompt in model.of("validator")), "the check reads the evidence"


@pytest.mark.slow
def test_a_run_whose_notes_keep_no_marker_is_cut_short(reports, model):
    model.specialist = [*(use("read_document", document=f"r{at}.md") for at in range(4)), "I could not find that."]
    model.noter = "Understood."
    run = reports.ask()
    assert (run["verdict"], run["cut_short"]) == ("AMBIGUOUS", True) and notice("cut_short", None) in run["answer"]


@pytest.fixture
def parts(serve, model):
    def specialist(prompt):
        first, done = int(re.search(r"From part (\d+)", prompt.text)[1]), len(prompt.results)
        found = " ".join(re.sub(r"(?s)(\[\d+\]).*\n(.*)\.", r"\2 \1.", result) for result in prompt.results)
        if first + done > 4:
            return found
        return f"{found} STILL TO DO: the rest." if "are left" in prompt.text else use("lookup", part=first + done)

    model.specialist = specialist
    tools = {"functions": [lookup], "read_only": "lookup"}
    return lambda own, **limits: serve(limits=limits, specialists=specialists(a={**tools, "limits": own}))


def test_a_specialist_that_runs_out_returns_what_it_has_and_the_supervisor_goes_on(parts, model):
    model.supervisor = [hand_to("a", "From part 1"), hand_to("a", "From part 4", False), "Part 4 costs 14 dollars [4]."]
    events = parts({"tool_calls": 3}, tool_calls=1).ask_streaming()
    assert (events[-1]["verdict"], events[-1]["cut_short"]) == ("PASS", False)
    assert not any(event["type"] == "reset" for event in events), "the unfinished finding was never shown"
    told = [re.findall(r"\((?:Left: )?(\w+) tool calls", prompt.text)[-1] for prompt in model.of("specialist")]
    assert told == ["3", "2", "1", "No", "3", "2"]
    first, second, _ = model.of("supervisor")
    assert "6 handoffs, and about 400,000 tokens" in first.text and "5 handoffs" in second.text
    assert "Part 3 costs 13 dollars [3]." in second.results[0] and "reached its limit" in second.results[0]
    assert "It can: call lookup; draw charts; save files. It has 3" in first.body["tools"][0]["function"]["description"]


def test_work_that_the_supervisor_does_not_finish_is_marked(parts, model):
    model.supervisor = [hand_to("a", "From part 1"), "Part 1 costs 99 dollars [1].", "Part 1 costs 11 dollars [1]."]
    run = parts({}, tool_calls=1).ask()
    assert run["cut_short"] and run["answer"].startswith("Part 1 costs 11"), "a wrong draft is still written again"


def test_a_specialist_that_finishes_with_its_last_call_is_not_cut_short(parts, model):
    model.supervisor = hand_to("a", "From part 4")
    run = parts({}, tool_calls=1).ask()
    assert (run["answer"], run["verdict"]) == ("Part 4 costs 14 dollars [1].", "PASS")


@pytest.mark.parametrize(("own", "calls"), [({}, 2), ({"tokens": 100_000}, 4), ({"tokens": 2500}, 1)])
def test_tokens_run_out_early_enough_to_write_and_check_an_answer(parts, model, own, calls):
    model.tokens_read = lambda prompt: 1000 if prompt.role == "specialist" else 10
    model.supervisor = [hand_to("a", "From part 1"), "Part 1 costs 11 dollars [1]."]
    run = parts(own, tokens=4500).ask()
    assert len(model.of("specialist")[-1].results) == calls and model.roles[-1] == "validator"
    assert run["cut_short"] == (calls < 4) and "Part 1 costs 11" in run["answer"]


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("choice", "settings", "least", "most"),
    [
        ("anthropic", {}, 200_000, 10**7),
        ("anthropic", {"LLM_CONTEXT_TOKENS": "9000"}, 9000, 9000),
        ("anthropic:unheard-of", {}, 32_000, 32_000),
        ("openai-compatible:gpt-6-luna", {}, 16_000, 16_000),
    ],
)
async def test_a_model_s_own_context_size_is_used_where_it_is_known(model, monkeypatch, choice, settings, least, most):
    for name, value in {"ANTHROPIC_API_KEY": "not-a-key", **settings}.items():
        monkeypatch.setenv(name, value)
    chat = (models := Models(Settings.load())).get(choice)
    await chat.prepare()
    await models.close()
    assert least <= chat.context_tokens <= most
