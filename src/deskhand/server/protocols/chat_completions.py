"""Serve the team as an OpenAI model. The protocol cannot take text back, so only the checked answer is sent."""

import json
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any, Literal
from uuid import uuid4

from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel, BeforeValidator, Field
from starlette.exceptions import HTTPException

from deskhand.agents.state import Exchange
from deskhand.core import events
from deskhand.core.errors import Busy, Conflict, DeskhandError, InputError, ModelError, TooLarge
from deskhand.core.events import ONLY_FILES, OptionalId, Run, Source, Text
from deskhand.core.labels import Label
from deskhand.core.text import clean, markers, redact, split_names
from deskhand.runs.handover.views import with_unread
from deskhand.runs.runtime import Runtime
from deskhand.server import problems
from deskhand.server.auth.access import UserDetails
from deskhand.server.context import GroupNames, IdempotencyKey, Presented, TheRuntime, UserId
from deskhand.server.protocols import open_webui
from deskhand.server.protocols.file_parts import FilePart, ImagePart, attach_all
from deskhand.server.protocols.plain_text import DETAILS, listed_sources, text_of, without_listed_sources
from deskhand.server.sse import EventFields, EventStream

Json = dict[str, Any]

MOST_MESSAGES, MOST_PARTS = 200, 100
WITH_SOURCES = "+sources"
"""A suffix of the model's name that asks for a list of sources. Some clients let people set nothing but that name."""
_DONE = {"data": "[DONE]"}


def _latest(messages: object) -> object:
    """Keep only the latest messages. Earlier ones would not reach a model, so they are not validated either."""
    return messages[-MOST_MESSAGES:] if isinstance(messages, list) else messages


class ContentPart(BaseModel):
    type: str
    text: Text = ""
    file: FilePart | None = None
    image_url: ImagePart | None = None

    @cached_property
    def attached(self) -> FilePart | None:
        return self.image_url.as_file() if self.image_url else self.file


class ChatMessage(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: Text | Annotated[list[ContentPart], Field(max_length=MOST_PARTS)] | None = None

    @cached_property
    def parts(self) -> list[ContentPart]:
        return self.content if isinstance(self.content, list) else [ContentPart(type="text", text=self.content or "")]

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.parts if part.type == "text")

    @property
    def files(self) -> list[FilePart]:
        return [part.attached for part in self.parts if part.attached]


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class Chat(UserDetails):
    """A chat completion request. The team file decides `temperature`, `tools` and the like, so those are ignored."""

    messages: Annotated[list[ChatMessage], BeforeValidator(_latest)]
    model: Any = None
    user: OptionalId = None
    stream: bool | None = None
    stream_options: StreamOptions | None = None


def problem(error: DeskhandError) -> JSONResponse:
    """Return the reply for an error, with our usual status and headers and OpenAI's body."""
    usual = problems.problem(error)
    headers = {name: usual.headers[name] for name in ("retry-after", "www-authenticate") if name in usual.headers}
    # Without the header, OpenAI's clients would start the whole run again, twice.
    if isinstance(error, ModelError | Conflict):
        headers["x-should-retry"] = "false"
    return JSONResponse(_error(error), usual.status_code, headers)


class _Route(APIRoute):
    """A route that reports its errors in OpenAI's format."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_as_openai(request: Request) -> Response:
            try:
                return await handle(request)
            except RequestValidationError as error:
                faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5])
                return problem(InputError("; ".join(faults)))
            except HTTPException as error:  # The body could not be read.
                return problem((TooLarge if error.status_code == 413 else InputError)(error.detail))
            except DeskhandError as error:
                return problem(error)

        return handle_as_openai


router = APIRouter(prefix="/v1", tags=["OpenAI"], route_class=_Route)


@router.get("/models")
async def list_models(runtime: TheRuntime) -> Json:
    """List the models in OpenAI's format. There is only one, which is the team."""
    return {
        "object": "list",
        "data": [{"id": runtime.team.name, "object": "model", "created": 0, "owned_by": "deskhand"}],
    }


@router.post("/chat/completions")
async def complete_chat(
    chat: Chat,
    request: Request,
    runtime: TheRuntime,
    credential: Presented,
    user_id: UserId = None,
    groups: GroupNames = "",
    idempotency_key: IdempotencyKey = None,
) -> Response:
    """Ask the team a question in OpenAI's format. The last message is the question, and the rest are its history."""
    question, history = _conversation(chat.messages)
    if open_webui.is_chore(request.headers, question):
        return _without_a_run(chat, _head(uuid4().hex, time.time(), runtime), open_webui.NOTHING_TO_ADD)
    named, secret = user_id or chat.user, runtime.settings.deskhand_openwebui_secret
    forwarded = None if named else open_webui.asker(request.headers, credential, secret)
    user = forwarded or credential.asker(named, split_names(groups), chat)
    chat_id = open_webui.chat_id(request.headers) if runtime.team.handover else ""
    files = [message.files for message in chat.messages if message.role == "user"]
    thread_id, attached = await attach_all(runtime, user, files, f"open-webui-{chat_id}" if chat_id else None)
    asked = events.Request(question=question, drafts=False, thread_id=thread_id, attachments=attached)
    asked.channel_id = chat_id or None
    run = await runtime.start(asked, user, idempotency_key=idempotency_key, history=history, origin=credential.origin)
    head = _head(run.run_id, run.created_at.timestamp(), runtime)

    async def ending() -> _ChatAnswer:
        ended, for_webui = await runtime.wait(run.run_id, user), open_webui.is_calling(request.headers)
        ended = await with_unread(runtime, user, ended) if asked.channel_id else ended
        shown = open_webui.renumbered(ended) if for_webui else ended
        listed = listed_sources(shown) if str(chat.model).endswith(WITH_SOURCES) else ""
        return _ChatAnswer(shown, text_of(shown, user, str(request.base_url)) + listed, for_webui)

    if chat.stream:
        usage_apart = bool(chat.stream_options and chat.stream_options.include_usage)
        return EventStream(_chunks(head, ending, usage_apart=usage_apart))
    reply = await ending()
    whole = _completion(head, reply.message, _finish_reason(reply.run))
    return JSONResponse({**whole, "usage": _usage(reply.run), **_extra(reply.run)})


@dataclass(frozen=True)
class _ChatAnswer:
    run: Run
    text: str
    for_webui: bool

    @property
    def message(self) -> Json:
        """The assistant's message. Only sources with a URL are annotated, but Open WebUI is told of them all."""
        numbered = {source.id: source for source in self.run.sources if source.url or self.for_webui}
        annotations = [{"type": "url_citation", "url_citation": self._citation(one)} for one in numbered.values()]
        return {"content": self.text} | ({"annotations": annotations} if annotations else {})

    def _citation(self, source: Source) -> Json:
        start, end = markers.place(self.run.answer, source.id)
        return {"url": open_webui.place_of(source), "title": source.label, "start_index": start, "end_index": end}


def _head(id: str, created: float, runtime: Runtime) -> Json:
    return {"id": f"chatcmpl-{id}", "created": int(created), "model": runtime.team.name}


def _completion(head: Json, message: Json, finish: str) -> Json:
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}
    return {**head, "object": "chat.completion", "choices": [choice]}


def _chunk(head: Json, delta: Json | None, finish: str | None = None, **more: Any) -> EventFields:
    choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
    return {"data": json.dumps({**head, "object": "chat.completion.chunk", "choices": choices, **more})}


def _without_a_run(chat: Chat, head: Json, text: str) -> Response:
    async def chunks() -> AsyncGenerator[EventFields]:
        yield _chunk(head, {"role": "assistant", "content": text}, "stop")
        yield _DONE

    return EventStream(chunks()) if chat.stream else JSONResponse(_completion(head, {"content": text}, "stop"))


def _conversation(messages: list[ChatMessage]) -> tuple[str, list[Exchange]]:
    """Return the question and the earlier exchanges.

    A client's system messages are ignored. An earlier answer that it sends back is trusted only if we gave that answer.
    """
    said = [message for message in messages if message.role in ("user", "assistant")]
    if not said or said[-1].role != "user":
        raise InputError("`messages` must end with a message from the user.")
    for part in (part for part in said[-1].parts if part.type != "text" and not part.attached):
        if part.image_url:
            raise InputError("The team fetches no picture from an address. Send it as a `data:image/…;base64,` URL.")
        raise InputError("The team reads text, pictures and files. Send the question with nothing else, such as audio.")
    history: list[Exchange] = []
    for message in said[:-1]:
        if message.role == "user":
            question = ONLY_FILES if message.files and not message.text.strip() else message.text
            history.append(Exchange(question=question, answer=""))
        elif message.text:
            if not history or history[-1].answer:  # A greeting, or a second message in a row.
                history.append(Exchange(question="", answer=""))
            history[-1].answer, history[-1].label = without_listed_sources(message.text), Label(outside=True)
    return said[-1].text, history


async def _chunks(
    head: Json, ending: Callable[[], Awaitable[_ChatAnswer]], *, usage_apart: bool
) -> AsyncGenerator[EventFields]:
    chunk = partial(_chunk, head)
    yield chunk({"role": "assistant", "content": ""})
    try:
        run = (reply := await ending()).run
    except DeskhandError as error:
        yield {"data": json.dumps(_error(error))}
        return
    yield chunk(reply.message)
    for source in run.sources if reply.for_webui else []:
        yield chunk(None, event=open_webui.excerpt_event(source))
    yield chunk({}, _finish_reason(run), usage=None if usage_apart else _usage(run), **_extra(run))
    if usage_apart:
        yield chunk(None, usage=_usage(run))
    yield _DONE


def _finish_reason(run: Run) -> str:
    return "length" if run.cut_short else "stop"


def _usage(run: Run) -> Json:
    read, written = run.usage.input_tokens, run.usage.output_tokens
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": run.usage.tokens}


def _extra(run: Run) -> Json:
    return run.model_dump(mode="json", include=DETAILS)


def _error(error: DeskhandError) -> Json:
    kind = "invalid_request_error" if isinstance(error, InputError) else "server_error"
    kind = "rate_limit_error" if isinstance(error, Busy) else kind
    return {"error": {"message": clean(redact(str(error))), "type": kind, "param": None, "code": None}}
