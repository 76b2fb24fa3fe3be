"""A model that follows a script, behind the OpenAI Chat Completions protocol on loopback."""

import asyncio
import base64
import inspect
import json
import math
import re
import threading
from dataclasses import dataclass
from uuid import uuid4

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse, StreamingResponse
from starlette.routing import Route

from tests.loopback import serving

_LEFT = re.compile(r"\n\n\((?:Left: |No [a-z ]+ are left).*\)\Z")


@dataclass
class Reply:
    text: str = ""
    calls: tuple = ()
    status: int = 200
    ending: str | None = None
    first_words: dict | None = None
    """With their probabilities, for a request that asks for those."""

    def __add__(self, other):
        return Reply(self.text + other.text, self.calls + other.calls)


def use(tool, **arguments):
    return Reply(calls=((tool, arguments),))


def hand_to(name, task="Find out.", final=True):
    return use(f"handoff_to_{name}", task=task, final=final)


def _text_of(message):
    content = message.get("content") or ""
    return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)


class Prompt:
    """One request, as a script sees it."""

    def __init__(self, body):
        self.body, self.messages = body, body["messages"]
        self.text = "\n".join(map(_text_of, self.messages))
        parts = (part for one in self.messages if isinstance(one.get("content"), list) for part in one["content"])
        urls = [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]
        self.pictures = [base64.b64decode(url.partition(",")[2]) for url in urls]
        self.results = [_LEFT.sub("", message["content"]) for message in self.messages if message["role"] == "tool"]
        """The tools' results, without the line after them that says what the agent has left."""
        self.tools = {tool["function"]["name"]: tool["function"]["parameters"] for tool in body.get("tools", [])}
        self.may_call = bool(self.tools) and body.get("tool_choice") != "none"
        self.schema = body.get("response_format", {}).get("json_schema", {}).get("schema")
        schemas = self.tools | {None: self.schema or {}}
        self._graders = [name for name, schema in schemas.items() if "grade" in schema.get("properties", {})]
        leads = any(name.startswith("handoff_to_") for name in self.tools)
        self._readers = [name for name, schema in schemas.items() if "cells" in schema.get("properties", {})]
        self.role = "validator" if self._graders else "supervisor" if leads else "specialist"
        self.role = "reader" if self._readers else "noter" if "Your context is full" in self.text else self.role
        self.finished = threading.Event()

    def grade(self, grade="PASS", **more):
        given = {"grade": grade, "outcome": "answered", **more}
        return use(self._graders[0], **given) if self._graders[0] else Reply(json.dumps(given))

    def cells(self, **cells):
        """A reader's reply. Each column is given its value and its quote."""
        given = {"cells": [{"column": name, "value": value, "quote": quote} for name, (value, quote) in cells.items()]}
        return use(self._readers[0], **given) if self._readers[0] else Reply(json.dumps(given))

    def marker(self, phrase):
        """The marker of the evidence in which this phrase first occurs."""
        return re.findall(r"^\[\d+\]", self.text[: self.text.index(phrase)], re.MULTILINE)[-1]

    def malformed(self):
        """What real providers answer with a 400."""
        asked = [call["id"] for message in self.messages for call in message.get("tool_calls") or []]
        if sorted(asked) != sorted(message["tool_call_id"] for message in self.messages if message["role"] == "tool"):
            return "a tool call has no result"
        if not all(_text_of(message).strip() or message.get("tool_calls") for message in self.messages):
            return "a message is blank"
        return None


class ScriptedModel:
    """Set `supervisor`, `specialist` and `validator`: each a reply, a list of replies to give in turn (the last one
    repeats), or a function of the Prompt, which may be async. A string is a text reply, or the validator's grade.
    `reader` answers a table's questions from one document, and `noter` takes notes when a context is full.
    """

    def __init__(self):
        self.supervisor, self.specialist, self.validator = "Hello.", "Done.", "PASS"
        self.reader, self.noter = (lambda prompt: prompt.cells()), "Nothing."
        self.prompts, self.faults = [], []
        self.first_token_seconds = self.token_seconds = self.seconds_taken = 0
        self.pause_after = None
        """(words, threading.Event): a reply stops after so many words until the event is set."""
        self.topics, self.embedded = [], []
        """Each topic is a pattern, and one dimension of the vectors. `embedded` holds every text that was sent."""
        routes = {"/v1/chat/completions": self._complete, "/v1/embeddings": self._embed}
        self.app = Starlette(routes=[Route(path, handler, methods=["POST"]) for path, handler in routes.items()])

    def __enter__(self):
        self._server = serving(uvicorn.Config(self.app, log_level="critical", timeout_graceful_shutdown=0.1))
        self.url = f"{self._server.__enter__()}/v1"
        self.settings = {"LLM_PROVIDER": "openai-compatible", "LLM_BASE_URL": self.url, "LLM_MODEL": "scripted"}
        return self

    def __exit__(self, *error):
        self._server.__exit__(*error)

    @property
    def roles(self):
        return [prompt.role for prompt in self.prompts]

    def of(self, role):
        return [prompt for prompt in self.prompts if prompt.role == role]

    async def reply(self, prompt):
        self.prompts.append(prompt)
        reply = getattr(self, prompt.role)
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        if callable(reply):
            reply = reply(prompt)
        if inspect.isawaitable(reply):
            reply = await reply
        if isinstance(reply, str):
            return prompt.grade(reply) if prompt.role == "validator" else Reply(reply)
        return reply

    async def _complete(self, request):
        prompt = Prompt(await request.json())
        try:
            assert not prompt.malformed(), prompt.malformed()
            reply = await self.reply(prompt)
        except Exception as error:
            self.faults.append(f"{prompt.role}: {error!r}")
            reply = Reply(self.faults[-1], status=400)
        if reply.status != 200:
            return JSONResponse({"error": {"message": reply.text or "refused"}}, reply.status)
        seconds = self.first_token_seconds + self.token_seconds * self.tokens_written(reply)
        self.seconds_taken += seconds
        if prompt.body.get("stream"):
            return StreamingResponse(self._chunks(prompt, reply), media_type="text/event-stream")
        await asyncio.sleep(seconds)
        prompt.finished.set()
        message = {"role": "assistant", "content": reply.text or None, "tool_calls": _calls(reply) or None}
        choice = {"message": message, "logprobs": _logprobs(reply) if prompt.body.get("logprobs") else None}
        return JSONResponse(self._frame("chat.completion", choice, prompt, reply))

    async def _embed(self, request):
        texts = (await request.json())["input"]
        self.embedded += texts
        rows = [[0.1, *(float(bool(re.search(topic, text))) for topic in self.topics)] for text in texts]
        data = [{"object": "embedding", "index": index, "embedding": row} for index, row in enumerate(rows)]
        usage = {"prompt_tokens": len(texts), "total_tokens": len(texts)}
        return JSONResponse({"object": "list", "model": "scripted", "data": data, "usage": usage})

    async def _chunks(self, prompt, reply):
        def chunk(delta, *ending):
            return f"data: {json.dumps(self._frame('chat.completion.chunk', {'delta': delta}, *ending))}\n\n"

        clock = asyncio.get_running_loop().time
        due, words = clock() + self.first_token_seconds, self.tokens(reply.text)
        for count, word in enumerate(words):
            await asyncio.sleep(due + count * self.token_seconds - clock())
            if self.pause_after and count == self.pause_after[0]:
                await until_set(self.pause_after[1])
            yield chunk({"content": word})
        await asyncio.sleep(due + self.tokens_written(reply) * self.token_seconds - clock())
        prompt.finished.set()
        if reply.calls:
            yield chunk({"tool_calls": _calls(reply)})
        yield chunk({}, prompt, reply) + "data: [DONE]\n\n"

    def tokens(self, text):
        return re.findall(r"\s*\S+|\s+", text)

    def tokens_read(self, prompt):
        return len(prompt.text) // 4

    def tokens_written(self, reply):
        return len(self.tokens(reply.text)) + 20 * len(reply.calls)

    def _frame(self, kind, choice, prompt=None, reply=None):
        frame = {"id": "reply", "object": kind, "created": 1, "model": "scripted", "choices": [{"index": 0, **choice}]}
        if reply:
            read, written = self.tokens_read(prompt), self.tokens_written(reply)
            frame["usage"] = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
            frame["choices"][0]["finish_reason"] = reply.ending or ("tool_calls" if reply.calls else "stop")
        return frame


async def until_set(event):
    """Wait in a script for a threading.Event, without holding up the model's other replies."""
    while not event.is_set():
        await asyncio.sleep(0.01)


def _logprobs(reply):
    ways = [{"token": word, "logprob": math.log(odds)} for word, odds in (reply.first_words or {}).items()]
    return {"content": [ways[0] | {"top_logprobs": ways}]} if ways else None


def _calls(reply):
    functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in reply.calls]
    return [{"index": n, "id": uuid4().hex[:9], "type": "function", "function": f} for n, f in enumerate(functions)]
