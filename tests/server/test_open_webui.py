import json
import time
from urllib.parse import quote

import jwt
import pytest

from deskhand.core.events import Run, Source
from deskhand.server.protocols import open_webui
from deskhand.server.protocols.plain_text import listed_sources, without_listed_sources
from tests.conftest import specialists, write
from tests.scripted import hand_to

SECRET = "a secret of at least thirty-two bytes"
AN = {"X-OpenWebUI-User-Id": "u1", "X-OpenWebUI-User-Name": quote("Nguyễn An")}


def post(http, *said, headers=AN, **more):
    messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(said or ["Hello"])]
    return http.post("/v1/chat/completions", json={"messages": messages, **more}, headers=headers)


def token(secret=SECRET, **claims):
    claims = {"sub": "u2", "name": "Bình", "role": "admin", "iss": "open-webui", "exp": time.time() + 300} | claims
    return {"X-OpenWebUI-User-Jwt": jwt.encode(claims, jwt.Key.load(secret, "HS256"))}


def source(id, location, url=None):
    return Source(id=id, kind="document", title="", location=location, excerpt="", url=url)


def test_its_headers_name_the_person_and_their_groups_for_a_service_but_not_for_a_user(serve, model, sign_in):
    write("docs/pay.md", "Pay day is the 25th.")
    http = serve(specialists=specialists(a={"documents": {"path": "docs", "groups": "nhân sự"}}))
    service, lan = sign_in(http, "webui", "service", groups=("nhân sự",)), sign_in(http, "lan")

    def sources(client, groups):
        model.supervisor, model.specialist = hand_to("a", "pay day"), ["It is the 25th [1]."] * 3
        return post(client, headers=AN | {"X-OpenWebUI-User-Groups": quote(groups)}).json()["sources"]

    assert [len(sources(*each)) for each in [(service, "all,nhân sự"), (service, "all"), (lan, "nhân sự")]] == [1, 0, 0]
    assert len(service.get("/threads", params={"user_id": "u1"}).json()["threads"]) == 2
    run = f"/runs/{post(service, user='an').json()['run_id']}"
    assert [service.get(run, params={"user_id": who}).status_code for who in ("an", "u1")] == [200, 404]
    assert post(service, headers={"X-OpenWebUI-User-Id": "u" * 201}).status_code == 400
    assert "DESKHAND_OPENWEBUI_SECRET" in post(service, headers=token()).json()["error"]["message"]


def test_its_token_is_verified(serve, sign_in, monkeypatch):
    monkeypatch.setenv("DESKHAND_OPENWEBUI_SECRET", SECRET)
    service = sign_in(serve(), "webui", "service")
    run = post(service, headers=AN | token()).json()["run_id"]
    assert service.get(f"/runs/{run}", params={"user_id": "u2"}).status_code == 200
    for bad in token(SECRET.upper()), token(exp=time.time() - 60), token(iss="other"):
        assert post(service, headers=AN | bad).status_code == 401


@pytest.mark.parametrize(
    ("prompt", "task", "runs"),
    [
        ("Name this chat.", "title_generation", 0),
        ("### Task:\nGive it tags.\n<chat_history>\nUSER: Hello\n</chat_history>", None, 0),
        ("### Task:\nGive it tags.\n<chat_history>\nUSER: Hello\n</chat_history>", "", 2),
        ("### Task:\nAnswer from this.\n<context>Tea.</context>\nWhat is it?", None, 2),
    ],
)
def test_its_chores_start_no_run(serve, prompt, task, runs):
    http, headers = serve(), {} if task is None else {"X-OpenWebUI-Task": task}
    content = post(http, prompt, headers=headers).json()["choices"][0]["message"]["content"]
    assert post(http, prompt, headers=headers, stream=True).text.endswith("data: [DONE]\n\n")
    assert (len(http.get("/threads").json()["threads"]), content == open_webui.NOTHING_TO_ADD) == (runs, not runs)


def test_sources_become_citations_or_text_and_either_answer_is_known_again(serve, model):
    write("docs/a.md", "The savings rate is not for firms. Savings rate.")
    write("docs/b.md", "At this bank, and for a whole year, the rate is 5.5%.")
    http = serve(specialists=specialists(a={"documents": "docs"}))

    def ask(question, **more):
        model.supervisor, model.specialist = hand_to("a", "savings rate"), ["It is 5.5% [2]."]
        return post(http, question, **more)

    chunks = [json.loads(line[6:]) for line in ask("Rate?", stream=True).text.splitlines() if line[6:7] == "{"]
    citation = {"url": "b.md", "title": "b.md", "start_index": 11, "end_index": 14}
    annotations = [{"type": "url_citation", "url_citation": citation}]
    assert chunks[1]["choices"][0]["delta"] == {"content": "It is 5.5% [1].", "annotations": annotations}
    assert "the rate is 5.5%" in chunks[2]["event"]["data"]["document"][0]
    listed = "It is 5.5% [2].\n\n---\n\n[2] b.md"
    message = ask("The rate?", headers={}, model="bank+sources").json()["choices"][0]["message"]
    assert message == {"role": "assistant", "content": listed}
    for question, answer, known in ("Rate?", "It is 5.5% [1].", 1), ("The rate?", listed, 1), ("Rate?", "It is 6%.", 0):
        model.supervisor = ["Hello."]
        post(http, question, answer, "Thanks", headers={} if answer == listed else AN)
        assert ('Sources: "b.md"' in model.of("supervisor")[-1].text) == bool(known)


def test_passages_of_one_place_share_a_number():
    sources = [
        source(4, "a.md · One", "https://example.com/a"),
        source(2, "b.md"),
        source(7, "", "https://example.com/a"),
    ]
    run = Run.model_construct(answer="One [4], two [2], `x[2]`, three [7].", sources=sources)
    assert open_webui.renumbered(run).answer == "One [1], two [2], `x[2]`, three [1]."


def test_a_listed_name_stays_text_and_only_the_list_is_taken_off_again():
    listed = listed_sources(Run.model_construct(sources=[source(1, "![a](b)\n\n<i>.md"), source(2, "c.md")]))
    assert listed == "\n\n---\n\n[1] !\\[a\\](b) \\<i>.md\n\n[2] c.md"
    assert without_listed_sources(ruled := "One.\n\n---\n\nTwo [1].") == without_listed_sources(ruled + listed) == ruled
