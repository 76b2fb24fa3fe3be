"""Titles, finding runs, decisions, outages in plain words, and masking."""

import asyncio
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from deskhand.agents.notices import notice
from tests.conftest import specialists
from tests.runs.teller import team
from tests.scripted import Reply, hand_to, use
from tests.tools.flows import Interview

pytestmark = pytest.mark.slow

CARD = "4111 1111 1111 1111"


def test_a_title_is_its_owner_s_and_outlasts_later_turns(each_database, serve):
    http = serve()
    http.ask("First", thread_id="a/b", user_id="an")
    rename = lambda title, user_id: http.patch("/threads/a/b", params={"user_id": user_id}, json={"title": title})  # noqa: E731
    assert [rename(*given).status_code for given in [("Mine", "binh"), (" ", "an"), ("x" * 201, "an")]] == [
        404,
        422,
        422,
    ]
    assert rename(" Tiền\ngửi ", "an").json()["title"] == "Tiền gửi"
    http.ask("Second", thread_id="a/b", user_id="an")
    [thread] = http.get("/threads", params={"user_id": "an"}).json()["threads"]
    assert (thread["title"], thread["turns"]) == ("Tiền gửi", 2)


def test_runs_are_found_and_paged_while_more_are_asked(each_database, serve, model):
    def questions(**query):
        return [run["question"] for run in http.get("/team/runs", params=query).raise_for_status().json()["runs"]]

    http = serve()
    asked = ["Phí ĐỖ XE 100%?", "停車費是多少", "Parking at night"]
    for question in asked:
        http.ask(question, user_id="an")
    model.supervisor = [Reply("No.", status=400), "Hello."]
    http.post("/agent", json={"question": "Broken", "user_id": "binh"})
    assert [questions(q=words) for words in ("xe do", "停车", "%", "_")] == [asked[:1], asked[1:2], asked[:1], []]
    assert questions(status="failed") == questions(user_id="binh") == ["Broken"]
    assert questions(verdict="UNCHECKED", q="hello", offset=1, limit=1) == asked[1:2]
    soon = datetime.now(UTC) + timedelta(minutes=5)
    assert (questions(since=soon.isoformat()), len(questions(until=soon.replace(tzinfo=None).isoformat()))) == ([], 4)
    first = http.get("/team/runs", params={"limit": 2}).json()
    http.ask("Newer")
    assert questions(after=first["next"]) == asked[1::-1]


def test_both_sides_learn_who_decided_and_what_came_of_it(each_database, serve, model, sign_in):
    model.supervisor = hand_to("teller")
    model.specialist = [use("pay", to="binh") + use("pay", to="nobody") + use("pay", to="chi"), "That is all."]
    http = serve(**team({"tool": "pay", "by": "managers"}))
    an, chi, dung = sign_in(http, "an"), sign_in(http, "chi", groups=("managers",)), sign_in(http, "dung")
    run = an.ask()
    page = chi.get("/approvals", params={"limit": 2}).json()
    rest = chi.get("/approvals", params={"after": page["next"]}).json()
    assert (page["to_decide"], len({each["id"] for each in page["approvals"] + rest["approvals"]})) == (3, 3)
    for approval, approve in zip(run["approvals"], (True, True, False), strict=True):
        chi.decide(approval, approve, note="Seen.").raise_for_status()
    decisions = an.settled(run["run_id"])["decisions"]
    told = [(each["user_name"], each["decided_by_name"], each["note"], each["outcome"]) for each in decisions]
    assert told == [("an", "chi", "Seen.", outcome) for outcome in ("done", "failed", None)]
    an.delete(f"/threads/{run['thread_id']}")
    kept = [each | {"arguments": {}, "note": None} for each in decisions]
    for person in an, chi:
        assert sorted(person.get("/approvals?closed=true").json()["approvals"], key=str) == sorted(kept, key=str)
    assert [each.get(f"/approvals/{decisions[0]['id']}").status_code for each in (an, chi, dung)] == [200, 200, 404]


def test_a_cancelled_request_is_not_said_to_have_lapsed(serve, model):
    model.supervisor, model.specialist = hand_to("teller"), use("pay", to="binh")
    http = serve(**team())
    run = http.post(f"/runs/{http.ask()['run_id']}/cancel").json()
    assert (run["answer"], run["decisions"][0]["status"]) == (notice("cancelled", None, "`pay`"), "cancelled")


def test_a_blank_answer_to_a_workflow_is_refused(serve, model):
    model.supervisor = hand_to("a")
    http = serve(specialists=specialists(a={"workflow": Interview}))
    run = http.ask()
    assert [http.decide(run["approvals"][0], note=note).status_code for note in ("", " \n", "Lan")] == [400, 400, 200]
    assert http.settled(run["run_id"])["answer"] == "Hello, Lan"


@pytest.mark.parametrize(("status", "cause"), [(404, "model_failed"), (429, "model_busy")])
def test_a_user_is_told_of_an_outage_plainly_and_an_admin_in_full(serve, model, sign_in, monkeypatch, status, cause):
    monkeypatch.setenv("LLM_MAX_RETRIES", "0")
    model.supervisor = Reply("gpu-7.internal is down", status=status)
    http = serve(show_steps=True)
    an, root = sign_in(http, "an"), sign_in(http, "root", "admin")
    run = an.ask_streaming("Lãi suất là bao nhiêu?")[-1]
    assert (run["cause"], run["detail"]) == (cause, notice(cause, "Vietnamese"))
    chat = an.post("/v1/chat/completions", json={"messages": [{"role": "user", "content": "Well?"}]})
    for reply in chat, an.get(f"/runs/{run['run_id']}"), an.get("/runs", params={"thread_id": run["thread_id"]}):
        assert "gpu-7" not in reply.text and "127.0.0.1" not in reply.text
    assert "gpu-7" in root.get(f"/runs/{run['run_id']}").json()["detail"]


def test_a_model_that_says_nothing_for_the_whole_turn_is_named_as_the_cause(serve, model):
    model.supervisor = lambda _: asyncio.sleep(100)
    run = serve(limits={"seconds": 2}).ask("利率是多少？")
    assert (run["cause"], run["answer"]) == ("model_silent", notice("model_silent", "Chinese"))


def test_what_is_masked_is_neither_stored_nor_sent_on_whichever_way_it_came(serve, model, monkeypatch):
    monkeypatch.setenv("EMBEDDING_MODEL", "openai-compatible:scripted")
    model.supervisor = [hand_to("b"), "Hello."]
    http = serve(mask="card", specialists=specialists(a={"documents": True}, b={"workflow": Interview}))
    http.post("/documents", files={"file": ("a.md", "Cards are replaced.")})
    run = http.ask(f"Block {CARD}", thread_id="t")
    http.decide(run["approvals"][0], note=CARD)
    assert (run["question"], http.settled(run["run_id"])["answer"]) == ("Block [card]", "Hello, [card]")
    http.patch("/threads/t", json={"title": CARD}).raise_for_status()
    http.put(f"/runs/{run['run_id']}/feedback", json={"vote": "down", "comment": CARD}).raise_for_status()
    http.post("/search/vector", json={"query": f"card {CARD}"}).raise_for_status()
    said = [("user", f"It is {CARD}"), ("assistant", "Noted."), ("user", "Well?")]
    messages = [{"role": role, "content": content} for role, content in said]
    http.post("/v1/chat/completions", json={"messages": messages}).raise_for_status()
    sent = "".join([*(prompt.text for prompt in model.prompts), *model.embedded])
    assert "It is [card]" in sent and "card [card]" in sent and "4111" not in sent
    assert not any(CARD.encode() in path.read_bytes() for path in Path(".deskhand").rglob("*") if path.is_file())
