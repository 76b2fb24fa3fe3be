import pytest

from deskhand.config.team import TeamConfig
from deskhand.evals.case_files import read_cases
from tests.conftest import specialists, write
from tests.scripted import Reply, hand_to, use

pytestmark = pytest.mark.slow

PARKING = "How much does parking cost at the office?"


def answering(model):
    """It answers from evidence that holds a price, and otherwise says that it found nothing."""
    model.supervisor = lambda prompt: hand_to("a", prompt.messages[-1]["content"])
    model.specialist = lambda prompt: (
        f"It costs $4 {prompt.marker('$4')}." if "$4" in prompt.text else "I could not find that."
    )
    model.validator = lambda prompt: prompt.grade(
        outcome="not_found" if "could not find" in prompt.text else "answered"
    )


@pytest.fixture
def http(serve, model):
    answering(model)
    return serve(enforce_groups=True, specialists=specialists(a={"documents": True}))


def gaps(http, status="open"):
    return http.get("/team/gaps", params={"status": status}).raise_for_status().json()["gaps"]


def ask_again(http, gap):
    http.settled(http.post(f"/team/gaps/{gap['id']}/runs").raise_for_status().json()["run_id"])
    return http.get(f"/team/gaps/{gap['id']}").json()["status"]


def case_of(http, gap):
    [case] = read_cases(
        write("cases.yaml", http.get(f"/team/gaps/{gap['id']}/case").content), TeamConfig(specialists=specialists(a={}))
    )
    return case


def test_like_questions_are_one_gap_and_small_talk_is_none(each_database, http):
    alike = [
        [PARKING, "office parking cost", PARKING],
        ["Phí gửi xe là bao nhiêu?", "phi gui xe"],
        ["停车费是多少", "请问停車費？"],
    ]
    apart = ["What is the 6-month rate?", "What is the 12-month rate?", "Is there a Gold Card?"]
    chat = ["Hello, how are you?", "Cảm ơn bạn nhé!", "你好，在吗？", "👍"]
    for number, question in enumerate([*(one for some in alike for one in some), *apart, *chat]):
        http.ask(question, user_id=f"u{number % 2}")
    found = {gap["question"]: (gap["count"], gap["people"]) for gap in gaps(http)}
    assert found == {some[0]: (len(some), 2) for some in alike} | dict.fromkeys(apart, (1, 1))
    assert next(iter(found)) == PARKING


def test_an_outage_is_no_gap(serve, model):
    def look(kind: str) -> str:
        """Look it up."""
        raise ConnectionError("down")

    answering(model)
    model.specialist = [
        use("look", kind="a"),
        "I could not find that.",
        use("look"),
        "I could not find that.",
        "It is so.",
    ]
    http = serve(specialists=specialists(a={"functions": [look]}))
    causes = [http.ask(question)["cause"] for question in ("Tool down?", "Wrong arguments?")]
    model.validator = Reply("No.", status=400)
    assert [*causes, http.ask("Validator down?")["cause"]] == ["tool_failed", None, "check_failed"]
    assert [gap["question"] for gap in gaps(http)] == ["Wrong arguments?"]


def test_a_document_closes_a_gap_only_if_the_asker_may_read_it(each_database, http):
    http.ask(PARKING, user_id="an", groups=["staff"])
    [gap] = gaps(http)
    assert (ask_again(http, gap), case_of(http, gap).refusal) == ("open", False)
    uploaded = http.post("/documents", files={"file": ("parking.md", "Parking costs $4.")}, data={"groups": "hr"})
    assert ask_again(http, gap) == "open" and [each["count"] for each in gaps(http)] == [1]
    http.patch(f"/documents/{uploaded.json()['documents'][0]['id']}", json={"groups": ["staff"]})
    assert ask_again(http, gap) == "closed" and http.get("/threads").json() == {"threads": []}
    case = case_of(http, gap)
    assert (case.question, case.groups, case.facts, case.sources) == (PARKING, ["staff"], ["$4"], ["parking.md"])
    http.ask(PARKING, user_id="binh")
    assert [[each["count"] for each in gaps(http, status)] for status in ("open", "closed")] == [[1], [1]]


def test_a_voted_down_answer_is_not_closed_by_repeating_it_and_can_be_dismissed(http):
    http.post("/documents", files={"file": ("parking.md", "Parking costs $4.")})
    http.put(f"/runs/{http.ask(PARKING)['run_id']}/feedback", json={"vote": "down"})
    [gap] = gaps(http)
    assert (gap["reasons"], ask_again(http, gap)) == (["voted_down"], "open")
    for status in "dismissed", "open":
        assert http.patch(f"/team/gaps/{gap['id']}", json={"status": status}).json()["status"] == status
        assert len(gaps(http)) == (status == "open")
    http.post("/team/answers", json={"question": PARKING, "answer": "From June it is $4, paid at the gate."})
    assert ask_again(http, gap) == "closed"


@pytest.mark.parametrize("profile", ["standard", "small"])
def test_an_approved_answer_is_signed_evidence_for_its_groups(
    each_database, serve, model, sign_in, monkeypatch, profile
):
    answering(model)
    if profile == "small":
        monkeypatch.setenv("LLM_PROFILE", "small")
        model.specialist = lambda p: (
            "request" if "Label" in p.text else "yes" if "yes or no" in p.text else "It costs $4 [1]."
        )
    http = serve()
    lan, an, binh = sign_in(http, "lan", "admin"), sign_in(http, "an", groups=("staff",)), sign_in(http, "binh")
    answer = {"question": PARKING, "answer": "It is $5.", "groups": ["staff"]}
    assert an.post("/team/answers", json=answer).status_code == 403
    lan.post("/team/answers", json=answer)
    made = lan.post("/team/answers", json=answer | {"question": PARKING.upper(), "answer": "It costs $4."}).json()
    assert lan.get("/team/answers").json() == {"answers": [made]}
    run = an.ask("What does office parking cost?")
    cited = [(source["location"], source["excerpt"]) for source in run["sources"]]
    assert (run["verdict"], cited) == ("PASS", [(f"Approved answer, lan, {made['approved_at'][:10]}", "It costs $4.")])
    assert profile == "small" or "approved answer" in model.of("supervisor")[0].text
    assert binh.ask(PARKING)["sources"] == an.ask("What does lunch cost?")["sources"] == []
    lan.put(f"/team/answers/{made['id']}", json={"question": PARKING, "answer": "It costs $4."}).raise_for_status()
    assert binh.ask(PARKING)["sources"]
    lan.delete(f"/team/answers/{made['id']}").raise_for_status()
    assert binh.ask(PARKING)["sources"] == []
