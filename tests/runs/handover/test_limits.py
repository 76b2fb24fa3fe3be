"""No limit on runs keeps anybody from a person, and no reply is lost or stored twice."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.loopback import Client, eventually
from tests.scripted import until_set

SHOP = "https://shop.example"


def team(widget=None, **more):
    channels = {"widget": {"origins": [SHOP], "specialists": ["a"], "proxies": 1, **(widget or {})}}
    return {"handover": "support", "channels": channels, **more}


@contextmanager
def visiting(http, address="192.0.2.1"):
    headers = {"Origin": SHOP, "X-Forwarded-For": address}
    with Client(http.base_url, http.post("/visitors", headers=headers).json()["token"]) as visitor:
        visitor.headers.update(headers)
        yield visitor


def ask_for_person(http, thread_id="t", **headers):
    return http.post("/handovers", json={"thread_id": thread_id}, headers=headers)


def say(http, text, thread_id="t"):
    return http.post("/agent", json={"question": text, "thread_id": thread_id})


def taken(member, asked):
    member.post(f"{(route := '/handovers/' + asked.raise_for_status().json()['run_id'])}/take").raise_for_status()
    return route


@pytest.mark.parametrize(
    "limits",
    [
        {"widget": {"per_address": {"runs": 1}}},
        {"widget": {"overall": {"runs": 1}}},
        {"widget": {"per_address": {"tokens": 1}}},
        {"widget": {"runs_a_minute": 1}},
        {"budget": {"per_day": 1}, "prices": {"scripted": {"input": 1e6, "output": 1e6}}},
    ],
)
def test_a_visitor_whose_limit_is_reached_can_ask_for_a_person_and_write_to_one(serve, model, sign_in, limits):
    http = serve(**team(**limits))
    mai = sign_in(http, "mai", groups=("support",))
    with visiting(http) as visitor:
        assert [say(visitor, "Hello").status_code for _ in "ab"] == [200, 429]
        assert say(visitor, "Gặp nhân viên", "u").json()["handover"]["kind"] == "asked"
        asked = ask_for_person(visitor)
        assert say(visitor, "My order is 17.").json()["answer"].startswith("Nobody is there")
        route = taken(mai, asked)
        assert say(visitor, "It is late.").json()["handover"]["kind"] == "message"
        heard = [run["question"] for run in mai.get(route).json()["runs"] if run["question"]]
        assert heard == ["Hello", "My order is 17.", "It is late."]
        visitor.delete("/handovers?thread_id=t").raise_for_status()
        assert (say(visitor, "Hello").status_code, model.roles.count("supervisor")) == (429, 1)


def test_a_handover_uses_up_no_runs(each_database, serve, sign_in):
    http = serve(handover="support")
    an, mai = sign_in(http, "an", rate_limit=1), sign_in(http, "mai", groups=("support",))
    taken(mai, ask_for_person(an))
    assert [say(an, "Well?", thread).status_code for thread in "ttuut"] == [200, 200, 200, 429, 200]


def test_a_full_queue_keeps_nobody_from_a_person(serve, model, monkeypatch):
    async def slowly(_):
        await until_set(gate)
        return "Hello."

    monkeypatch.setenv("DESKHAND_QUEUE_LIMIT", "1")
    http, gate, model.supervisor = serve(handover="support"), threading.Event(), slowly
    asked = {"question": "Well?", "thread_id": "t"}
    eventually(lambda: http.post("/runs", json=asked).status_code == 429)
    assert ask_for_person(http).is_success
    assert http.post("/runs", json=asked).json()["handover"]["kind"] == "asked"
    gate.set()


def test_a_flood_of_requests_is_refused_by_address_and_overall(each_database, serve, sign_in, monkeypatch):
    monkeypatch.setattr("deskhand.runs.handover.limits.REQUESTS_A_DAY", 2)
    monkeypatch.setattr("deskhand.runs.handover.limits.ALL_REQUESTS_A_DAY", 3)
    http = serve(**team({"per_address": {"runs": 0}, "overall": {"runs": 0}}))
    with visiting(http) as one, visiting(http, "192.0.2.2") as other:
        assert [ask_for_person(one, thread).status_code for thread in "abca"] == [200, 200, 429, 200]
        assert say(one, "Can I talk to a human?", "d").json()["detail"].startswith("Your limit of 2 requests")
        assert [ask_for_person(other, thread).status_code for thread in "ab"] == [200, 429]
    assert len(sign_in(http, "root", "admin").get("/handovers").json()["handovers"]) == 3


@pytest.mark.parametrize("limit", ["MESSAGES_A_MINUTE", "MESSAGES_A_DAY"])
def test_a_flood_of_messages_is_refused_and_staff_can_still_reply(serve, sign_in, monkeypatch, limit):
    monkeypatch.setattr("deskhand.runs.handover.limits." + limit, 3)
    http = serve(**team({"per_address": {"runs": 0}, "runs_a_minute": 1}))
    mai = sign_in(http, "mai", groups=("support",))
    with visiting(http) as visitor:
        route = taken(mai, ask_for_person(visitor))
        assert [say(visitor, "Hello?").status_code for _ in "abc"] == [200, 200, 429]
    assert len(mai.post(f"{route}/replies", json={"text": "Yes."}).json()["runs"]) == 5


def test_a_reply_s_key_is_its_member_s_own_and_fits_one_text(each_database, serve, sign_in):
    def reply(member, route, text):
        return member.post(f"{route}/replies", json={"text": text}, headers={"Idempotency-Key": "k"}).status_code

    http = serve(handover="support")
    an, mai, root = sign_in(http, "an"), sign_in(http, "mai", groups=("support",)), sign_in(http, "root", "admin")
    route = taken(mai, ask_for_person(an, **{"Idempotency-Key": "k"}))
    assert [reply(mai, route, text) for text in ("Hello.", "Hello.", "It is refunded.")] == [200, 200, 409]
    root.post(f"{route}/take").raise_for_status()
    assert reply(root, route, "Hello.") == reply(mai, taken(mai, ask_for_person(an, "u")), "Goodbye.") == 200
    replies = [one["content"] for one in an.get("/threads/t").json()["messages"] if one["handover"] == "reply"]
    assert replies == ["Hello.", "Hello."]


def test_a_button_with_a_fixed_key_asks_again_after_a_handover_has_ended(serve):
    http, key = serve(handover="support"), {"Idempotency-Key": "k"}
    first, repeated = (ask_for_person(http, **key).json()["run_id"] for _ in "ab")
    http.delete("/handovers?thread_id=t").raise_for_status()
    again = ask_for_person(http, **key).json()["run_id"]
    assert first == repeated != again == http.get("/handovers").json()["handovers"][0]["id"]


def test_a_key_fits_only_the_same_files_and_history(each_database, serve):
    def with_file(text):
        file = http.post("/attachments", files={"file": ("note.md", text)}).json()["id"]
        return http.post("/runs", json={"question": "Total?", "attachments": [file]}, headers={"Idempotency-Key": "a"})

    def after(said):
        turns = ("user", said), ("assistant", "Shall I?"), ("user", "Yes.")
        body = {"messages": [{"role": role, "content": text} for role, text in turns]}
        return http.post("/v1/chat/completions", json=body, headers={"Idempotency-Key": "b"})

    http = serve()
    assert [with_file(text).status_code for text in ("One.", "One.", "Two.")] == [202, 202, 409]
    assert [after(text).status_code for text in ("Pay An.", "Pay An.", "Pay Binh.")] == [200, 200, 409]


def test_replies_that_race_a_deletion_do_not_bring_the_thread_back(each_database, serve):
    http = serve(handover="support")
    with ThreadPoolExecutor(5) as threads:
        for _ in range(6):
            route = taken(http, ask_for_person(http))
            replies = [threads.submit(http.post, f"{route}/replies", json={"text": "Hello."}) for _ in range(4)]
            http.delete("/threads/t").raise_for_status()
            assert {reply.result().status_code for reply in replies} <= {200, 404}
            assert http.get("/threads/t").status_code == 404
