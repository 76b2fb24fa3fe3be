"""What a team keeps from the widget does not reach the public by a side door."""

import pytest

from deskhand import ConfigError, Team
from tests.channels.test_widget import SHOP, visitor  # noqa: F401
from tests.conftest import specialists
from tests.scripted import hand_to

pytestmark = pytest.mark.slow

QUESTION = "What is the code of the staff door?"


def widget(*offered):
    return {"widget": {"origins": [SHOP], "specialists": offered}}


@pytest.mark.parametrize(
    ("offered", "public", "is_shown"), [("a", False, False), ("a", True, True), ("ab", False, True)]
)
def test_an_approved_answer_is_for_staff_if_some_specialist_is(serve, model, visitor, offered, public, is_shown):  # noqa: F811
    model.supervisor = hand_to("a", QUESTION)
    http = serve(specialists=specialists(a={}, b={}), channels=widget(*offered))
    http.post("/team/answers", json={"question": QUESTION, "answer": "TAMARIND", "public": public}).raise_for_status()
    visitor(http).ask(QUESTION)
    http.ask(QUESTION, user_id="an")
    assert ["TAMARIND" in prompt.text for prompt in model.of("specialist")] == [is_shown, True]


def test_a_visitor_s_gap_is_asked_again_within_the_widget_s_specialists(serve, model, visitor):  # noqa: F811
    model.supervisor, model.validator = hand_to("a"), lambda prompt: prompt.grade(outcome="not_found")
    http = serve(specialists=specialists(a={}, b={}), channels=widget("a"))
    visitor(http).ask(QUESTION)
    [gap] = http.get("/team/gaps").json()["gaps"]
    http.settled(http.post(f"/team/gaps/{gap['id']}/runs").json()["run_id"])
    assert gap["public"] and [list(prompt.tools) for prompt in model.of("supervisor")] == [["handoff_to_a"]] * 2


@pytest.mark.anyio
@pytest.mark.usefixtures("model")
@pytest.mark.parametrize(("keys", "channels"), [({"groups": "hr"}, {}), ({}, widget("a"))])
async def test_a_remote_service_cannot_be_kept_from_some_people_by_a_second_specialist(monkeypatch, keys, channels):
    monkeypatch.setenv("RAG_CLIENT_SERVICE_URL", "http://127.0.0.1:9")
    team = Team(specialists=specialists(a={"documents": True}, b={"documents": True, **keys}), channels=channels)
    with pytest.raises(ConfigError, match="a and b search the same documents"):
        await team.ask("Hello")
