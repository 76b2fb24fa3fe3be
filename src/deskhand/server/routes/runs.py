"""Routes that ask a question, and follow, read, export or cancel its run."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Path, Query, Response
from fastapi.responses import JSONResponse

from deskhand.core.errors import NotFound
from deskhand.core.events import FileFormat, Request, Run
from deskhand.core.user import User
from deskhand.exports.exporter import export
from deskhand.server.auth.access import Naming, UserDetails
from deskhand.server.context import IdempotencyKey, NamedInQuery, Person, Presented, TheRuntime
from deskhand.server.downloads import attachment
from deskhand.server.sse import EventFields, EventStream
from deskhand.store.events import LogEntry

router = APIRouter(tags=["runs"])
INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; sandbox"}


class AskRequest(Request, Naming, UserDetails):
    pass


async def _start(
    runtime: TheRuntime,
    credential: Presented,
    question: AskRequest,
    named: NamedInQuery,
    idempotency_key: IdempotencyKey = None,
) -> tuple[Run, User]:
    user = credential.asker(*named.or_body(question), question)
    return await runtime.start(question, user, idempotency_key=idempotency_key, origin=credential.origin), user


Begun = Annotated[tuple[Run, User], Depends(_start)]


@router.post("/agent", response_model=Run, responses={502: {"model": Run, "description": "The run failed."}})
async def ask(runtime: TheRuntime, begun: Begun) -> Run | Response:
    """Ask a question, and get the run once it ends or waits for approval."""
    run = await runtime.wait(begun[0].run_id, begun[1])
    return JSONResponse(run.model_dump(mode="json"), 502) if run.status == "failed" else run


@router.post("/agent-stream", response_class=EventStream)
async def ask_and_stream(runtime: TheRuntime, begun: Begun) -> EventStream:
    """Ask a question, and get the run's events as they happen, as server-sent events."""
    return EventStream(_events(await runtime.follow(begun[0].run_id, begun[1])))


@router.post("/runs", status_code=202)
async def start_run(begun: Begun) -> Run:
    """Ask a question, and get the run at once, while it goes on in the background."""
    return begun[0]


@router.get("/runs/{run_id}")
async def read_run(runtime: TheRuntime, user: Person, run_id: str, include_steps: bool | None = None) -> Run:
    """Get a run as it stands. `include_steps` overrides what its request asked for."""
    return await runtime.get(run_id, user, steps=include_steps)


@router.get("/runs/{run_id}/events", response_class=EventStream)
async def follow_run(
    runtime: TheRuntime,
    user: Person,
    run_id: str,
    include_steps: bool | None = None,
    last_event_id: Annotated[int, Header(ge=0)] = 0,
) -> EventStream:
    """Stream a run's events after `Last-Event-ID`, until the run ends or waits for approval."""
    return EventStream(_events(await runtime.follow(run_id, user, after=last_event_id, steps=include_steps)))


@router.post("/runs/{run_id}/cancel")
async def cancel_run(runtime: TheRuntime, user: Person, run_id: str) -> Run:
    """Cancel a run. Once this returns, no new model or tool call starts. A run that has ended stays as it is."""
    return await runtime.cancel(run_id, user)


@router.get("/runs/{run_id}/charts/{number}", response_class=Response)
async def read_chart(runtime: TheRuntime, user: Person, run_id: str, number: Annotated[int, Path(ge=1)]) -> Response:
    """Get one of a run's charts as SVG. They are numbered from 1."""
    charts = await runtime.charts(run_id, user)
    if number > len(charts):
        raise NotFound("There is no such chart.")
    return Response(charts[number - 1], media_type="image/svg+xml", headers=INERT)


@router.get("/runs/{run_id}/export", response_class=Response)
async def export_run(
    runtime: TheRuntime,
    user: Person,
    run_id: str,
    format: FileFormat,
    source: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    """Get a run's answer as a file, with its tables, charts and sources. With `source`, get only that source's rows."""
    file = await export(runtime, run_id, user, format, source)
    return Response(file.content, media_type=file.media_type, headers=attachment(file.name))


async def _events(entries: AsyncGenerator[LogEntry]) -> AsyncGenerator[EventFields]:
    async with aclosing(entries):
        async for id, event in entries:
            yield {"id": str(id), "data": event.model_dump_json().translate(_LINE_BREAKS)}


_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
"""Escapes for Unicode's other line breaks. JSON allows them raw, but some clients would split the event there."""
