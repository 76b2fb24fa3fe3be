"""The bytes of an event stream, and what ends it."""

import asyncio

import pytest
from sse_starlette.sse import AppStatus

from deskhand.core.errors import ServiceError
from deskhand.server import sse

pytestmark = pytest.mark.anyio


async def test_a_stream_outlasts_the_signal_to_stop_and_says_when_it_breaks(monkeypatch):
    monkeypatch.setattr(sse, "KEEP_ALIVE_SECONDS", 0.01)
    monkeypatch.setattr(AppStatus, "should_exit", True)
    sent, kept_alive = [], asyncio.Event()

    async def events():
        await kept_alive.wait()
        yield {"id": "1", "data": "{}"}
        raise ServiceError("The database is gone.")

    async def send(message):
        sent.append(message)
        if message.get("body") == b": working\n\n":
            kept_alive.set()

    await sse.EventStream(events())({"type": "http", "method": "GET"}, asyncio.Event().wait, send)
    body = b"".join(message["body"] for message in sent[1:]).replace(b": working\n\n", b"")
    assert body == b"id: 1\ndata: {}\n\n: reconnect with Last-Event-ID\n\n"
    assert dict(sent[0]["headers"]) == {
        b"cache-control": b"no-cache",
        b"content-type": b"text/event-stream; charset=utf-8",
        b"x-accel-buffering": b"no",
    }


async def test_a_quiet_stream_is_closed_as_soon_as_its_client_leaves():
    sent, closed = asyncio.Event(), asyncio.Event()

    async def events():
        try:
            yield {"id": "1", "data": "{}"}
            await asyncio.Event().wait()
        finally:
            closed.set()

    async def send(message):
        if message.get("body"):
            sent.set()

    async def receive():
        await sent.wait()
        return {"type": "http.disconnect"}

    async with asyncio.timeout(10):
        await sse.EventStream(events())({"type": "http", "method": "GET"}, receive, send)
    assert closed.is_set()
