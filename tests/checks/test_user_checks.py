"""A team's own checks."""

import asyncio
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
