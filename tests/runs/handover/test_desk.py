import json
import threading

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from deskhand.core.text.intents import asks_for_person
from deskhand.runs.handover import desk as module
from tests.conftest import specialists, write
from tests.loopback import eventually, on_show, serving
from tests.runs import teller
from tests.scripted import hand_to, use

SUPPORT = {"groups": ("support",)}


def ask_for_person(http, thread_id="t"):
    return http.post("/handovers", json={"thread_id": thread_id}).raise_for_status().json()


def test_a_person_takes_a_conversation_replies_and_hands_it_back(each_database, serve, model, sign_in):
    write("docs/gate.md", "The gate is green.")
    http = serve(specialists=specialists(a={"documents": "docs"}), handover={"by": "support"})
    an, mai, root = sign_in(http, "an"), sign_in(http, "mai", **SUPPORT), sign_in(http, "root", "admin")
    model.supervisor, model.specialist = hand_to("a", "gate"), "It is green [1]."
    assert "offers_handover" not in an.ask("What colour is the gate?", thread_id="t")
    model.specialist, model.validator = "I could not find that.", lambda prompt: prompt.grade(outcome="not_found")
    assert an.ask("Cổng mở cửa lúc mấy giờ?", thread_id="t")["offers_handover"]

    asked = ask_for_person(an)
    assert (asked["handover"]["unattended"], asked["answer"][:27]) == (True, "Hiện chưa có nhân viên nào ")
    [waiting] = mai.put("/handovers/presence").json()["handovers"]
    assert not an.ask("Can I talk to a human?", thread_id="t")["handover"]["unattended"]
    assert (waiting["question"], mai.get("/handovers").json()["handovers"]) == ("Cổng mở cửa lúc mấy giờ?", [waiting])
    route = f"/handovers/{waiting['id']}"
    assert mai.get(route).json()["runs"][0]["sources"][0]["excerpt"] == "The gate is green."
    assert {an.get(route).status_code, an.post(f"{route}/take").status_code, an.get("/handovers").status_code} == {403}
    assert mai.post(f"{route}/replies", json={"text": "Hello"}).status_code == 409

    mai.post(f"{route}/take").raise_for_status()
    before = len(model.prompts)
    events = an.ask_streaming("When does it open?", thread_id="t")
    assert (events[-1]["status"], events[-1]["handover"]["kind"], on_show(events)) == ("completed", "message", "")
    for _ in "ab":
        mai.post(f"{route}/replies", json={"text": "At 8."}, headers={"Idempotency-Key": "once"}).raise_for_status()
    reply = an.get("/runs?thread_id=t").json()["runs"][0]
    assert (reply["answer"], reply["verdict"], reply["handover"]["name"]) == ("At 8.", None, "mai")
    assert an.put(f"/runs/{reply['run_id']}/feedback", json={"vote": "down"}).status_code == 400
    mai.delete(route).raise_for_status()
    assert (len(model.prompts), mai.get(route).status_code) == (before, 404)

    model.supervisor = "You are welcome."
    an.ask("Thanks!", thread_id="t")
    history = model.of("supervisor")[-1].text
    places = [history.index(words) for words in ("When does it open?", "At 8.", "staff wrote this", "back with you")]
    assert places == sorted(places)
    steps = [message.get("handover") for message in an.get("/threads/t").json()["messages"]]
    assert steps[4:-2] == ["asked", "asked", "asked", "taken", "message", "reply", "returned"]
    assert len(root.get("/team/runs").json()["runs"]) == root.get("/team/usage").json()["rows"][0]["runs"] == 3


def test_the_team_falls_silent_even_in_mid_run(serve, model, sign_in):
    http = serve(**teller.team(), handover="support")
    an, mai = sign_in(http, "an"), sign_in(http, "mai", **SUPPORT)
    id = ask_for_person(an)["run_id"]
    model.supervisor, model.specialist = hand_to("teller"), use("pay", to="binh")
    [approval] = an.ask("Pay Binh.", thread_id="t")["approvals"]
    model.supervisor, model.pause_after = "One two three four five.", (3, go_on := threading.Event())
    run_id, queued = an.start(thread_id="t"), an.start(thread_id="t")
    eventually(lambda: len(model.of("supervisor")) == 2)
    mai.post(f"/handovers/{id}/take").raise_for_status()
    go_on.set()
    assert [an.settled(each)["status"] for each in (run_id, queued)] == ["cancelled"] * 2
    assert (on_show(an.events(run_id)), an.decide(approval).status_code, teller.ledger()) == ("", 409, [])
    model.supervisor = "Hello."
    assert an.ask(thread_id="another")["answer"] == "Hello."


def test_one_member_has_it_until_they_are_away_or_the_person_leaves(serve, sign_in, monkeypatch):
    http = serve(handover="support")
    an, mai, lan = sign_in(http, "an"), sign_in(http, "mai", **SUPPORT), sign_in(http, "lan", **SUPPORT)
    route = f"/handovers/{ask_for_person(an)['run_id']}"
    assert [each.post(f"{route}/take").status_code for each in (mai, mai, lan)] == [200, 200, 409]
    assert lan.delete(route).status_code == an.post("/handovers", json={"thread_id": "t"}).status_code == 409
    monkeypatch.setattr(module, "PRESENT_SECONDS", 0)
    assert lan.post(f"{route}/take").json()["taken_by"]["id"] == "lan"
    assert mai.post(f"{route}/replies", json={"text": "Hello"}).status_code == 409
    assert an.delete("/handovers?thread_id=t").json()["handover"]["kind"] == "returned"
    assert an.ask(thread_id="t")["answer"] == "Hello."
    ask_for_person(an)
    an.delete("/threads/t")
    assert mai.get("/handovers").json() == {"handovers": []}


def test_a_member_sees_attachments_but_nothing_that_is_closed_to_them(serve, model, sign_in):
    write("pay/pay.md", "The bonus is generous.")
    http = serve(specialists=specialists(a={"documents": [{"path": "pay", "groups": "hr"}]}), handover="support")
    an, mai = sign_in(http, "an", groups=("hr",)), sign_in(http, "mai", **SUPPORT)
    file = an.post("/attachments", files={"file": ("note.txt", b"A note.")}).json()["id"]
    model.supervisor, model.specialist = hand_to("a", "bonus"), lambda p: f"It is generous {p.marker('generous')}."
    an.ask("The bonus?", thread_id="t", attachments=[file])
    assert mai.get(f"/documents/{file}/file").status_code == 404
    seen = mai.get(f"/handovers/{ask_for_person(an)['run_id']}").text
    assert ("generous" in seen, "pay.md" in seen, "The bonus?" in seen) == (False, False, True)
    assert mai.get(f"/documents/{file}/file").text == "A note."


def test_a_client_that_only_asks_hears_replies_with_its_next_answer(serve, model, sign_in):
    def chat(text, **headers):
        body = {"messages": [{"role": "user", "content": text}]}
        reply = webui.post("/v1/chat/completions", json=body, headers={"X-OpenWebUI-User-Id": "an", **headers})
        return reply.json()["choices"][0]["message"]["content"]

    http, in_a_chat = serve(handover="support"), {"X-OpenWebUI-Chat-Id": "c1"}
    webui, mai = sign_in(http, "webui", "service"), sign_in(http, "mai", **SUPPORT)
    assert chat("human") == "Hello.", "with no chat, a reply would have nowhere to go"
    assert chat("human", **in_a_chat).startswith("Nobody is there")
    route = f"/handovers/{mai.get('/handovers').json()['handovers'][0]['id']}"
    mai.post(f"{route}/take")
    assert chat("Well?", **in_a_chat).split("\n\n") == [
        "mai has joined the conversation.",
        "mai has your message. Write again to see the reply.",
    ]
    mai.post(f"{route}/replies", json={"text": "At 8."})
    mai.delete(route)
    assert chat("Thanks", **in_a_chat).split("\n\n") == [
        "mai (a person; not checked):",
        "At 8.",
        "You are talking to the assistant again.",
        "Hello.",
    ]


def test_the_webhook_announces_it_though_the_budget_is_spent(serve, monkeypatch):
    async def hook(request):
        heard.append(json.loads(await request.body()))
        return Response()

    heard = []
    with serving(uvicorn.Config(Starlette(routes=[Route("/", hook, methods=["POST"])]), log_level="critical")) as url:
        monkeypatch.setenv("DESKHAND_APPROVAL_WEBHOOK", url)
        serve(handover="support", budget={"per_day": 0}).ask("转人工", user_id="li")
        [event] = eventually(lambda: heard)
    assert (event["type"], event["handover"]["user_id"]) == ("handover.requested", "li")


def test_without_handover_the_words_go_to_the_team(serve):
    http = serve()
    assert (http.ask("human")["answer"], http.post("/handovers", json={}).status_code) == ("Hello.", 404)


@pytest.mark.parametrize(
    ("wanted", "texts"),
    [
        (True, "Human!|Can I speak to a real person, please?|I’d like to talk with someone|live agent|I need an agent"),
        (True, "Cho tôi gặp nhân viên|toi muon noi chuyen voi nguoi that|转人工|我要找人工客服。|請轉真人"),
        (False, "agent|Nhân viên|Who is the person in charge?|Can I talk to someone about my loan's rate of 5%?"),
        (False, "Are you human?|I don't want to talk to a human|Nhân viên được nghỉ mấy ngày?|人工智能是什么？"),
    ],
)
def test_words_that_ask_for_a_person(wanted, texts):
    assert [text for text in texts.split("|") if asks_for_person(text) != wanted] == []
