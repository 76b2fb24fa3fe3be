"""The router, with the real embedding model."""

import pytest

from tests.conftest import specialists
from tests.scripted import hand_to

pytestmark = pytest.mark.slow

CARDS = ["I lost my credit card", "My card was stolen", "How do I replace a lost card?"]
WEATHER = ["Will it rain tomorrow?", "What is the weather tomorrow?", "Is it going to be sunny tomorrow?"]


@pytest.fixture
def http(serve):
    return serve(router=True, specialists=specialists(cards={"examples": CARDS}, weather={"examples": WEATHER}))


def test_only_a_clear_first_question_skips_the_supervisor(http, model):
    for question, thread_id, routed in [
        ("Someone stole my card", "t", ["cards"]),
        ("Ngày mai trời có mưa không?", None, ["weather"]),
        ("Someone stole my card", "t", []),
        ("Who wrote The Tale of Kieu?", None, []),
        ("I lost my card, and will it rain tomorrow?", None, []),
    ]:
        model.prompts.clear()
        assert http.ask(question, thread_id=thread_id)["specialists"] == routed, question
        assert model.roles == (["specialist", "validator"] if routed else ["supervisor"])


def test_a_routed_draft_that_fails_goes_to_the_supervisor(http, model):
    model.validator, model.supervisor = ["FAIL", "PASS"], hand_to("weather")
    run = http.ask("Someone stole my card")
    assert model.roles == ["specialist", "validator", "supervisor", "specialist", "validator"]
    assert (run["verdict"], run["specialists"]) == ("PASS", ["weather"])
