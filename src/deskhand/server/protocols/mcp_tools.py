"""The team as MCP tools, for the caller of one request."""

from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from fastapi import Response
from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import BaseModel, Field, ValidationError
from starlette.types import Receive, Scope, Send

from deskhand.errors import DeskhandError, InputError, describe
from deskhand.events import OptionalId, Request, Text
from deskhand.runs.runtime import Runtime
from deskhand.server.auth.access import Credential
from deskhand.server.protocols.plain_text import DETAILS, text_of

PASSAGES = 5
VERSION = version("deskhand")


class Ask(BaseModel):
    question: Text
    thread_id: OptionalId = Field(default=None, description="From an earlier answer, to ask a follow-up.")


class SearchArguments(BaseModel):
    query: Text


@dataclass
class Tools:
    runtime: Runtime
    credential: Credential
    user_id: str | None
    groups: tuple[str, ...]
    idempotency_key: str | None
    console: str

    async def offer(self, *_: object) -> types.ListToolsResult:
        team = self.runtime.team
        specialists = team.specialists_for(self.credential.speaking_for(self.user_id, self.groups)).values()
        covers = "".join(f"\n- {specialist.description}" for specialist in specialists)
        ask = types.Tool(
            name="ask",
            description=f"Ask {team.name}, and get an answer that was checked against its sources. It covers:{covers}",
            input_schema=Ask.model_json_schema(),
        )
        search = types.Tool(
            name="search",
            description=f"Find passages in the documents of {team.name}, with no answer written.",
            input_schema=SearchArguments.model_json_schema(),
            annotations=types.ToolAnnotations(read_only_hint=True),
        )
        return types.ListToolsResult(tools=[ask, search])

    async def call(self, _: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            if call.name == "ask":
                return await self._ask(Ask.model_validate(call.arguments or {}))
            if call.name == "search":
                return await self._search(SearchArguments.model_validate(call.arguments or {}))
        except (DeskhandError, ValidationError) as error:
            return types.CallToolResult(content=[types.TextContent(text=describe(error))], is_error=True)
        raise MCPError(types.INVALID_PARAMS, "There is no such tool. The tools are `ask` and `search`.")

    async def _ask(self, ask: Ask) -> types.CallToolResult:
        user = self.credential.person(self.user_id, self.groups)
        request = Request(question=ask.question, thread_id=ask.thread_id, drafts=False)
        run = await self.runtime.start(request, user, idempotency_key=self.idempotency_key, quota=self.credential.quota)
        run = await self.runtime.wait(run.run_id, user)
        answer = text_of(run, self.console)
        sources = [f"[{source.id}] {source.title} ({source.location})" for source in run.sources]
        about = "\n".join([*sources, f"verdict: {run.verdict or 'none yet'}", f"thread_id: {run.thread_id}"])
        return _result([answer, about], {"answer": answer, **run.model_dump(mode="json", include=DETAILS)})

    async def _search(self, search: SearchArguments) -> types.CallToolResult:
        if not search.query.strip():
            raise InputError("The query is blank.")
        user = self.credential.speaking_for(self.user_id, self.groups)
        collections = self.runtime.team.collections_for(user)
        found = await self.runtime.retriever.search(search.query, user=user, collections=collections, limit=PASSAGES)
        texts = [f"{', '.join(filter(None, (one.source, one.place, one.heading)))}\n{one.text}" for one in found]
        return _result(texts or ["No passage matches."], {"passages": [one.model_dump() for one in found]})


def _result(texts: list[str], structured: dict[str, Any]) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text) for text in texts], structured_content=structured)


class McpReply(Response):
    """Lets the SDK read the request and reply to it. Our guard has checked the key, or else Host and Origin."""

    def __init__(self, tools: Tools) -> None:
        super().__init__()
        self._server = Server(
            tools.runtime.team.name, version=VERSION, on_list_tools=tools.offer, on_call_tool=tools.call
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        transport = StreamableHTTPSessionManager(self._server, stateless=True)
        async with transport.run():
            await transport.handle_request(scope, receive, send)
