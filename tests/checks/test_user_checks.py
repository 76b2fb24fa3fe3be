"""A team's own checks."""

import asyncio
import json
import sys

import pytest

from deskhand import ConfigError, Specialist, Team
from deskhand.agents.notices import notice
from tests.conftest import specialists, write
from tests.scripted import hand_to


@pytest.fixture
def checked_by(serve, model):
    write("docs/rates.md", "The rate is 5.5%.")
    model.supervisor, model.specialist = hand_to("a", "rate"), "It is 5.5% [1]."
    return lambda *checks, **keys: serve(specialists=specialists(a={"documents": "docs"}), checks=checks, **keys)


def test_a_check_sees_the_draft_and_its_reason_reaches_the_author(checked_by, model):
    seen = []

    async def polite(draft):
        seen.append((draft.text, draft.question, [item.text for item in draft.evidence], draft.user.id))
        return None if draft.text.startswith("Dear") else "Begin with a greeting."

    model.specialist = ["It is 5.5% [1].", "Dear An, it is 5.5% [1]."]
    run = checked_by(lambda draft: "", polite).ask("Rate?", user_id="an")
    assert (run["verdict"], run["answer"]) == ("PASS", "Dear An, it is 5.5% [1].")
    assert seen[0] == ("It is 5.5% [1].", "Rate?", ["The rate is 5.5%."], "an")
    assert "Begin with a greeting." in model.of("specialist")[-1].text


def test_small_talk_is_checked_and_can_be_withheld(checked_by, model):
    http = checked_by(lambda draft: "No refunds." if "refund" in draft.text else None, on_fail="withhold")
    model.supervisor = "Hello!"
    assert http.ask()["verdict"] == "UNCHECKED"
    model.supervisor = "Hello! You get a refund."
    run = http.ask("Hello, how are you?")
    assert (run["verdict"], run["answer"]) == ("FAIL", notice("withheld", "English"))


def no_refunds(draft):
    return "Promise nothing." if "refund" in draft.text else None


def breaks_on_refunds(draft):
    assert "refund" not in draft.text


@pytest.mark.parametrize("check", [no_refunds, breaks_on_refunds])
@pytest.mark.parametrize("final", [True, False])
def test_text_that_a_check_does_not_accept_is_in_no_event(checked_by, model, check, final):
    promise = "It is 5.5% [1]. " + "You will certainly get a refund. " * 20
    model.supervisor = lambda prompt: promise if prompt.results else hand_to("a", "rate", final)
    model.specialist = promise
    model.validator = lambda prompt: prompt.grade("FAIL", reason="It speaks of a refund.")
    events = checked_by(check, fallback="Please call us.").ask_streaming(include_steps=True)
    assert events[-1]["answer"] == "Please call us." and "a refund" not in json.dumps(events)


def test_a_draft_that_only_the_validator_failed_goes_before_a_refused_one(checked_by, model):
    model.specialist, model.validator = ["It is 9% [1].", "It is 5.5%, with a refund [1]."], "FAIL"
    run = checked_by(no_refunds).ask()
    assert run["verdict"] == "FAIL" and run["answer"].startswith("It is 9% [1].")


def test_findings_that_no_check_has_seen_are_not_shown_when_the_budget_ends(checked_by, model):
    model.supervisor, model.specialist = hand_to("a", "rate", final=False), "You get a refund. " * 2000
    run = checked_by(no_refunds, limits={"tokens": 2000}).ask()
    assert model.roles == ["supervisor", "specialist"] and "refund" not in json.dumps(run)


def test_a_check_fails_a_draft_though_the_validator_is_down(checked_by, model):
    model.validator = "nonsense"
    assert checked_by(lambda draft: "No.", limits={"retries": 0}).ask()["verdict"] == "FAIL"


async def hangs(draft):
    await asyncio.Event().wait()


@pytest.mark.parametrize(
    ("check", "error"),
    [
        (lambda draft: {}["key"], "KeyError"),
        (lambda draft: False, "TypeError"),
        (lambda draft: sys.exit(), "RuntimeError"),
        (hangs, "TimeoutError"),
    ],
)
def test_a_broken_check_passes_nothing_and_is_named(checked_by, model, monkeypatch, caplog, check, error):
    if check is hangs:
        monkeypatch.setattr("deskhand.checks.CHECK_SECONDS", 0.3)
    http = checked_by(check)
    run = http.ask()
    assert run["verdict"] == "AMBIGUOUS" and f"`{check.__name__}` failed with {error}" in run["detail"]
    assert len(model.of("specialist")) == 1 and error in caplog.text
    model.supervisor = "Hello!"
    assert http.ask()["verdict"] == "AMBIGUOUS"


@pytest.mark.anyio
@pytest.mark.parametrize(("name", "message"), [("absent", "Cannot load"), ("LIMIT", "must be a function")])
async def test_a_check_that_cannot_be_loaded_stops_the_start(model, name, message):
    write("rules.py", "LIMIT = 3")
    with pytest.raises(ConfigError, match=message):
        await Team(specialists={"a": Specialist(description="A.")}, checks=f"rules.py:{name}").ask("Well?")
