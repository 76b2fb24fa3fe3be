"""What a request may hold, what the probes say, and what a proxy changes."""

import asyncio
import json
import threading
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.knowledge.index.search import Searcher
from deskhand.server import body
from tests.conftest import specialists
from tests.loopback import eventually
from tests.runs.teller import team
from tests.scripted import Reply, hand_to, use

TEXT = st.text('a,[{"\\é')
JSON = st.recursive(
    TEXT | st.none(), lambda inner: st.lists(inner, min_size=1) | st.dictionaries(TEXT, inner, min_size=1)
)


def values_in(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return sum(1 + values_in(one) for one in inner)


@given(JSON, st.booleans())
def test_values_are_counted_and_signs_inside_strings_are_not(value, escaped):
    text = json.dumps(value, ensure_ascii=escaped).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(body, "MOST_VALUES", 3)
        assert body.has_too_many_values(text) == (values_in(value) > 3)


@pytest.mark.slow
def test_every_route_refuses_too_many_bytes_or_values(serve):
    http, headers = serve(), {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    many = json.dumps({"question": "Hi", "groups": [1] * body.MOST_VALUES})
    for path in ("/agent", "/v1/chat/completions", "/search/vector", "/approvals/1", "/mcp"):
        for content, limit in (many, "JSON values"), (many.encode("utf-16"), "JSON values"), (" " * 2**22, "bytes"):
            reply = http.post(path, content=content, headers=headers)
            assert reply.status_code == 413 and limit in reply.text, path
    assert len(http.post("/agent", json={"question": "Hi", "groups": [1] * 99}).json()["detail"]) == 1


@pytest.mark.slow
def test_ready_waits_for_the_index_fails_on_a_full_disk_and_names_nothing_restricted(serve, monkeypatch):
    refresh, loaded = Searcher.refresh, threading.Event()

    async def slowly(searcher):
        await asyncio.to_thread(loaded.wait)
        return await refresh(searcher)

    monkeypatch.setattr(Searcher, "refresh", slowly)
    monkeypatch.setattr("deskhand.server.lifespan.FIRST_SYNC_SECONDS", 0)
    monkeypatch.setattr("deskhand.server.routes.health.FRESH_SECONDS", 0)
    try:
        http = serve(specialists=specialists(layoffs={"documents": True, "python": True, "groups": ["board"]}))
        starting = http.get("/ready")
    finally:
        loaded.set()
    assert starting.status_code == 503 and "index" in starting.text and "layoffs" not in starting.text
    eventually(lambda: http.get("/ready").is_success)
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=4096))
    assert http.get("/ready").status_code == 503 and http.get("/health").is_success


@pytest.mark.slow
def test_links_keep_a_proxy_s_prefix_and_scheme(serve, model, monkeypatch):
    monkeypatch.setenv("DESKHAND_AUTH", "off")
    model.supervisor, model.specialist = hand_to("teller"), use("pay", to="an")
    http = serve(**team())
    http.headers.update({"X-Forwarded-Prefix": "/desk/", "X-Forwarded-Proto": "https"})
    outside = f"https://{http.base_url.netloc.decode()}/desk/"
    assert outside in http.post("/v1/chat/completions", json={"messages": [{"role": "user", "content": "Pay."}]}).text
    assert "/desk/api/openapi.json" in http.get("/api/docs").text
    assert http.post("/mcp/").headers["Location"] == f"{outside}mcp"
    assert "evil" not in http.get("/api/docs", headers={"X-Forwarded-Prefix": "//evil.test"}).text


@pytest.mark.slow
def test_v1_keeps_an_opening_greeting_and_says_when_a_reply_was_cut_off(serve, model):
    model.supervisor = Reply("It began well and", ending="length")
    messages = [{"role": "assistant", "content": "Welcome! Fees or cards?"}, {"role": "user", "content": "The first."}]
    [choice] = serve().post("/v1/chat/completions", json={"messages": messages}).json()["choices"]
    assert choice["finish_reason"] == "length" and "Fees or cards?" in model.prompts[0].text
