"""The team as an OpenAI model. The protocol cannot take text back, so only the checked answer is sent."""

import json
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import BaseModel, BeforeValidator, Field
from starlette.exceptions import HTTPException

from deskhand import events
from deskhand.agents.state import Exchange
from deskhand.errors import Busy, Conflict, DeskhandError, InputError, ModelError, TooLarge
from deskhand.events import OptionalId, Run, Text
from deskhand.server import problems
from deskhand.server.auth.access import UserDetails
from deskhand.server.context import GroupNames, Presented, TheRuntime, UserId
from deskhand.server.protocols.file_parts import File, attach_all
from deskhand.server.protocols.plain_text import DETAILS, text_of
from deskhand.server.sse import EventStream
from deskhand.text import clean, redact, split_names

Json = dict[str, Any]

MOST_MESSAGES, MOST_PARTS = 200, 100


def _latest(messages: object) -> object:
    """Earlier ones would not reach a model, so they are not read."""
    return messages[-MOST_MESSAGES:] if isinstance(messages, list) else messages


class Part(BaseModel):
    type: str
    text: Text = ""
    file: File | None = None


class ChatMessage(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    content: Text | Annotated[list[Part], Field(max_length=MOST_PARTS)] | None = None

    @property
    def parts(self) -> list[Part]:
        return self.content if isinstance(self.content, list) else [Part(type="text", text=self.content or "")]

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in self.parts if part.type == "text")


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class Chat(UserDetails):
    """Other fields, such as `model`, `temperature` and `tools`, are ignored: the team file decides those."""

    messages: Annotated[list[ChatMessage], BeforeValidator(_latest)]
    user: OptionalId = None
    stream: bool | None = None
    stream_options: StreamOptions | None = None


def problem(error: DeskhandError) -> JSONResponse:
    """Our usual status and headers, with OpenAI's body."""
    usual = problems.problem(error)
    headers = {name: usual.headers[name] for name in ("retry-after", "www-authenticate") if name in usual.headers}
    if isinstance(error, ModelError | Conflict):  # Or OpenAI's clients would start the whole run again, twice.
        headers["x-should-retry"] = "false"
    return JSONResponse(_error(error), usual.status_code, headers)


class _Route(APIRoute):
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
    """The one model is the team."""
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
    idempotency_key: Annotated[OptionalId, Header()] = None,
) -> Response:
    """Ask the last message, with the earlier ones as the history."""
    user = credential.asker(user_id or chat.user, split_names(groups), chat)
    question, history = _conversation(chat.messages)
    files = [part.file for message in chat.messages if message.role == "user" for part in message.parts if part.file]
    thread_id, attached = await attach_all(runtime, user, files)
    asked = events.Request(question=question, drafts=False, thread_id=thread_id, attachments=attached)
    run = await runtime.start(asked, user, idempotency_key=idempotency_key, history=history, origin=credential.origin)
    head = {"id": f"chatcmpl-{run.run_id}", "created": int(run.created_at.timestamp()), "model": runtime.team.name}
    ending, console = partial(runtime.wait, run.run_id, user), str(request.base_url)
    if chat.stream:
        usage_apart = bool(chat.stream_options and chat.stream_options.include_usage)
        return EventStream(_chunks(head, ending, console, usage_apart=usage_apart))
    run = await ending()
    message = {"role": "assistant", "content": text_of(run, console)}
    choice = {"index": 0, "message": message, "finish_reason": _finish_reason(run)}
    return JSONResponse({**head, "object": "chat.completion", "choices": [choice], "usage": _usage(run), **_extra(run)})


def _conversation(messages: list[ChatMessage]) -> tuple[str, list[Exchange]]:
    """A client's system messages are no instructions to us. An answer that it sends back counts only if we gave it."""
    said = [message for message in messages if message.role in ("user", "assistant")]
    if not said or said[-1].role != "user":
        raise InputError("`messages` must end with a message from the user.")
    if any(part.type != "text" and not part.file for part in said[-1].parts):
        raise InputError("The team reads text and files. Send the question with no image or audio.")
    history: list[Exchange] = []
    for message in said[:-1]:
        if message.role == "user":
            history.append(Exchange(question=message.text, answer=""))
        elif message.text:
            if not history or history[-1].answer:  # A greeting, or a second message in a row.
                history.append(Exchange(question="", answer=""))
            history[-1].answer = message.text
    return said[-1].text, history


async def _chunks(
    head: Json, ending: Callable[[], Awaitable[Run]], console: str, *, usage_apart: bool
) -> AsyncGenerator[str]:
    def chunk(delta: Json | None, finish: str | None = None, **more: Any) -> str:
        choices = [] if delta is None else [{"index": 0, "delta": delta, "finish_reason": finish}]
        return f"data: {json.dumps({**head, 'object': 'chat.completion.chunk', 'choices': choices, **more})}\n\n"

    yield chunk({"role": "assistant", "content": ""})
    try:
        text = text_of(run := await ending(), console)
    except DeskhandError as error:
        yield f"data: {json.dumps(_error(error))}\n\n"
        return
    yield chunk({"content": text})
    yield chunk({}, _finish_reason(run), usage=None if usage_apart else _usage(run), **_extra(run))
    if usage_apart:
        yield chunk(None, usage=_usage(run))
    yield "data: [DONE]\n\n"


def _finish_reason(run: Run) -> str:
    return "length" if run.cut_short else "stop"


def _usage(run: Run) -> Json:
    read, written = run.usage.input_tokens, run.usage.output_tokens
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}


def _extra(run: Run) -> Json:
    return run.model_dump(mode="json", include=DETAILS)


def _error(error: DeskhandError) -> Json:
    kind = "invalid_request_error" if isinstance(error, InputError) else "server_error"
    kind = "rate_limit_error" if isinstance(error, Busy) else kind
    return {"error": {"message": clean(redact(str(error))), "type": kind, "param": None, "code": None}}
