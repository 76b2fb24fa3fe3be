"""The small-model profile, against a script that answers its short questions."""

import json

import pytest

from deskhand.agents.notices import notice
from tests.agents.test_external import Cite
from tests.conftest import specialists, write
from tests.loopback import on_show
from tests.scripted import Reply

pytestmark = pytest.mark.slow


@pytest.fixture
def says(model, monkeypatch):
    """Replies by a phrase of the request. A list is given in turn, and its last item repeats."""
    monkeypatch.setenv("LLM_PROFILE", "small")
    replies = {"Label each message": "request", "Is this answer correct": "Yes", "Do the sources give": "No"}
    replies["name exactly the thing"] = "Yes"

    def reply(prompt):
        assert not prompt.tools
        [given] = [given for phrase, given in replies.items() if phrase in prompt.text]
        given = (given.pop(0) if len(given) > 1 else given[0]) if isinstance(given, list) else given
        return given if isinstance(given, str | Reply) else json.dumps(given)

    model.specialist = reply
    return replies


@pytest.fixture
def bank(serve, says):
    write("docs/savings.md", "# Savings\n\nThe yearly rate is 5.5%.")
    write("docs/cards.md", "# Cards\n\nThe yearly fee is 300 dong.")
    return serve(specialists=specialists(docs={"documents": "docs"}))


def test_small_talk_goes_to_no_specialist(bank, says):
    says |= {"Label each message": "chat", "Reply to the user": "Hello!"}
    run = bank.ask("Hi")
    assert (run["answer"], run["verdict"], run["specialists"]) == ("Hello!", "UNCHECKED", [])


@pytest.mark.parametrize("written", ["It is 5.5% [1]", "It is 5.5% [2]", "It is 5.5%"])
def test_the_marker_leads_to_the_figure_and_the_grade_reuses_the_answer_s_prefix(bank, says, model, written):
    says["using only the sources"] = written
    events = bank.ask_streaming("What is the yearly rate?")
    run = events[-1]
    assert (run["verdict"], [source["location"] for source in run["sources"]]) == ("PASS", ["savings.md"])
    _, answering, _, grading = model.prompts
    assert grading.text.startswith(answering.text.partition("Answer in")[0]) and on_show(events) == run["answer"]


def test_not_found_is_said_in_the_user_s_language_unless_the_validator_finds_it(bank, says):
    says["using only the sources"] = "NOT FOUND"
    events = bank.ask_streaming("Phí yearly là bao nhiêu?")
    assert [event["content"] for event in events if event["type"] == "token"] == [notice("not_found", "Vietnamese")]
    assert (events[-1]["verdict"], events[-1]["outcome"]) == ("PASS", "not_found")
    says["Do the sources give"] = "Yes"
    assert bank.ask("yearly rate?")["verdict"] == "FAIL"


def test_a_follow_up_gets_the_last_topic_and_drops_it_if_that_finds_nothing(bank, says):
    says["using only the sources"] = ["It is 5.5%.", "NOT FOUND", "It is 300 dong."]
    bank.ask("What is the rate?", thread_id="t")
    run = bank.ask("And the fee?", thread_id="t", include_steps=True)
    searches = [step for step in run["steps"] if (step["tool"], step["status"]) == ("search_vectordb", "tool_start")]
    assert [json.loads(step["content"])["query"] for step in searches] == ["Savings: And the fee?", "And the fee?"]
    assert (run["verdict"], run["sources"][0]["location"]) == ("PASS", "cards.md")


@pytest.mark.parametrize(("word", "verdict"), [("No", "FAIL"), ("Perhaps", "AMBIGUOUS")])
def test_only_a_yes_passes(bank, says, word, verdict):
    says |= {"using only the sources": "It is 5.5%.", "Is this answer correct": word}
    assert bank.ask("rate?")["verdict"] == verdict


def test_tools_are_called_through_choices_and_code_is_repaired(serve, says, model):
    def price(item: str) -> str:
        """The price of an item."""
        return f"The {item} costs 12."

    says |= {
        "Which desk": [{"desk": "shop"}, {"desk": "coder"}],
        "Which is needed next": {"next": "price"},
        "Give the arguments": {"item": "tea"},
        "Write short Python": ["```python\nprint(x)\n```", "Here:\n```python\nprint(12 ** 2)\n```"],
        "from the results above": ["Tea costs 12.", "The square is 144."],
    }
    run = serve(specialists=specialists(shop={"functions": [price]}, coder={"python": True})).ask(
        "Price the tea, then square it."
    )
    assert (run["answer"], run["verdict"]) == ("Tea costs 12. [1]\n\nThe square is 144. [2]", "PASS")
    first, repair = (prompt.text for prompt in model.prompts if "Write short Python" in prompt.text)
    assert "Tea costs 12." in first and "NameError" in repair


def test_a_workflow_s_draft_is_graded_against_the_evidence_that_it_gave(serve, says, model):
    says["Count it."] = "There are 12"
    assert serve(specialists=specialists(a={"workflow": Cite})).ask()["verdict"] == "PASS"
    assert "The stock is 12." in model.prompts[-1].text


def test_a_sentence_that_strays_from_its_source_is_asked_about_alone(bank, says, model):
    says |= {"using only the sources": "It is 5.5% [1]. Pensioners get extra bonuses [1].", "sentence supported": "No"}
    run = bank.ask("What is the yearly rate?")
    assert (run["verdict"], run["unsupported"]) == ("FAIL", ["Pensioners get extra bonuses [1]."])
    says["sentence supported"] = "Yes"
    assert bank.ask("What is the yearly rate?")["verdict"] == "PASS"


@pytest.mark.parametrize(
    ("sentence", "verdict"),
    [("The yearly savings rate stays fixed throughout.", "PASS"), ("Pensioners get extra bonuses.", "FAIL")],
)
def test_the_further_a_sentence_strays_the_surer_the_model_must_be(bank, says, sentence, verdict):
    says["using only the sources"] = f"It is 5.5% [1]. {sentence}"
    says["sentence supported"] = Reply("Yes", first_words={"Yes": 0.6, " yes": 0.2, "No": 0.18, "The": 0.02})
    assert bank.ask("What is the yearly rate?")["verdict"] == verdict


def test_a_translation_is_not_held_to_its_source_s_words(bank, says):
    says["using only the sources"] = "Lãi suất tiết kiệm hằng năm là 5,5% [1]."
    assert bank.ask("Lãi suất yearly rate là bao nhiêu?")["verdict"] == "PASS"


@pytest.mark.parametrize(("words", "unsupported"), [(["No"], []), (["No", "Yes"] * 9, ["It is a fee [1]."])])
def test_a_long_answer_fails_only_for_a_sentence_that_is_named(bank, says, words, unsupported):
    says |= {"using only the sources": "Here it is:\nIt is 5.5% [1]. It is a fee [1].", "Is this answer correct": "No"}
    says["sources contradict"] = words
    run = bank.ask("What is the yearly rate?")
    assert (run["verdict"], run["unsupported"]) == ("FAIL" if unsupported else "PASS", unsupported)


@pytest.mark.parametrize(
    ("written", "outcome"),
    [
        ("The sources do not mention loans.", "not_found"),
        ("The sources do not say, but it is free.", "answered"),
        ("I could not find a rate, so it is free.", "answered"),
    ],
)
def test_declining_in_its_own_words_is_not_found(bank, says, written, outcome):
    says["using only the sources"] = written
    assert bank.ask("What is the yearly loan rate?")["outcome"] == outcome


def test_an_answer_that_the_token_limit_cut_off_does_not_pass(bank, says):
    says |= {"using only the sources": Reply("It is 5.5% [1], except", ending="length")}
    run = bank.ask("What is the yearly rate?")
    assert run["verdict"] == "AMBIGUOUS" and notice("cut_short", "English") in run["answer"]


def test_a_one_word_reply_is_not_cut_off(bank, says):
    says |= {"Label each message": Reply("request", ending="length"), "using only the sources": "It is 5.5% [1]."}
    says["Is this answer correct"] = Reply("Yes", ending="length")
    assert bank.ask("What is the yearly rate?")["verdict"] == "PASS"


@pytest.mark.parametrize("wrong", [{"desk": "nobody"}, {"desk": ["a"]}, {}])
@pytest.mark.parametrize(("then", "worked"), [({"desk": "b"}, ["b"]), ({"desk": "nobody"}, [])])
@pytest.mark.slow
def test_a_pick_that_is_not_on_the_list_is_asked_for_again(serve, says, wrong, then, worked):
    says |= {
        "Which desk": [wrong, then],
        "Answer briefly": "Fine.",
        "using only the sources": "NOT FOUND",
        "a fitting reply": "Yes",
    }
    run = serve(specialists=specialists(a={}, b={})).ask("What is it?")
    assert (run["status"], run["specialists"]) == ("completed", worked)
    assert run["answer"] == ("Fine." if worked else notice("unavailable", "English"))


def test_an_empty_result_of_its_own_query_does_not_pass(serve, says):
    write("sales.csv", "city,amount\nHuế,30\n")
    queries = ["SELECT sum(amount) FROM sales WHERE amount > 99", "SELECT city FROM sales WHERE amount > 99"]
    says |= {
        "Write one simple SQL": queries,
        "Which is needed next": [{"next": "answer"}, {"next": "run_sql"}, {"next": "answer"}],
    }
    says["from the results above"] = "There is no data."
    run = serve(specialists=specialists(a={"sql": "sales.csv"}), limits={"retries": 1}).ask("What was sold?")
    assert (run["verdict"], len(run["sources"])) == ("AMBIGUOUS", 2)


def test_a_neighbouring_figure_is_sent_back_and_becomes_not_found(bank, says):
    says |= {"using only the sources": ["It is 300 dong [1].", "NOT FOUND"], "name exactly the thing": "No"}
    run = bank.ask("What is the yearly fee of the Gold card?")
    assert (run["answer"], run["outcome"], run["verdict"]) == (notice("not_found", "English"), "not_found", "PASS")


def test_a_figure_that_is_no_price_is_not_taken_for_a_neighbour_s(serve, says):
    write("docs/moving.md", "# Moving\n\nTell a branch your new address within 30 days.")
    says |= {"using only the sources": "Tell a branch within 30 days [1].", "name exactly the thing": "No"}
    run = serve(specialists=specialists(docs={"documents": "docs"})).ask("How do I change my address?")
    assert (run["outcome"], run["verdict"]) == ("answered", "PASS")


def test_a_message_that_comes_with_a_file_is_never_small_talk(bank, says):
    says |= {"Label each message": "chat", "using only the sources": "It is an offer [1]."}
    file = bank.post("/attachments", files={"file": ("offer.md", b"An offer.")}).json()
    assert bank.ask("Hi", attachments=[file["id"]])["specialists"] == ["docs"]
