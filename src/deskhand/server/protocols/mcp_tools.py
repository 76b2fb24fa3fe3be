"""Offer the team as MCP tools to the caller of one request."""

from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from fastapi import Response
from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from pydantic import BaseModel, Field, ValidationError
from starlette.types import Message, Receive, Scope, Send

from deskhand.access import reading
from deskhand.core.errors import DeskhandError, InputError, describe
from deskhand.core.events import OptionalId, Request, Text
from deskhand.core.user import User
from deskhand.knowledge.visible_documents import VisibleDocuments
from deskhand.runs.handover.views import with_unread
from deskhand.runs.runtime import Runtime
from deskhand.server.auth.access import Credential
from deskhand.server.protocols.plain_text import DETAILS, text_of
from deskhand.tools.base import Result, Tool, ToolContext
from deskhand.tools.documents import reading_tools
from deskhand.tools.documents.search import PASSAGES, SearchWithin, evidence_of, find

VERSION = version("deskhand")
READ_ONLY = types.ToolAnnotations(read_only_hint=True)


class Ask(BaseModel):
    question: Text
    thread_id: OptionalId = Field(default=None, description="From an earlier answer, to ask a follow-up.")


class SearchArguments(BaseModel):
    query: Text
    document: Text | None = Field(default=None, description="A file's name, to search only that.")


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
        specialists = reading.specialists_for(team, self._user).values()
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
            annotations=READ_ONLY,
        )
        others = [
            types.Tool(name=name, description=tool.description, input_schema=tool.parameters, annotations=READ_ONLY)
            for name, tool in self._reading_tools().items()
        ]
        return types.ListToolsResult(tools=[ask, search, *others])

    async def call(self, _: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            if call.name == "ask":
                return await self._ask(Ask.model_validate(call.arguments or {}))
            if call.name == "search":
                return await self._search(SearchArguments.model_validate(call.arguments or {}))
            if tool := self._reading_tools().get(call.name):
                return _as_text(await tool.run(call.arguments or {}, ToolContext(self._user)))
        except (DeskhandError, ValidationError) as error:
            return types.CallToolResult(content=[types.TextContent(text=describe(error))], is_error=True)
        names = ", ".join(f"`{name}`" for name in ("ask", "search", *self._reading_tools()))
        raise MCPError(types.INVALID_PARAMS, f"There is no such tool. The tools are {names}.")

    async def _ask(self, ask: Ask) -> types.CallToolResult:
        user = self.credential.person(self.user_id, self.groups)
        request = Request(question=ask.question, thread_id=ask.thread_id, drafts=False)
        run = await self.runtime.start(
            request, user, idempotency_key=self.idempotency_key, origin=self.credential.origin
        )
        run = await with_unread(self.runtime, user, await self.runtime.wait(run.run_id, user))
        answer = text_of(run, user, self.console)
        sources = [f"[{source.id}] {source.title} ({source.location})" for source in run.sources]
        about = "\n".join([*sources, f"verdict: {run.verdict or 'none yet'}", f"thread_id: {run.thread_id}"])
        return _result([answer, about], {"answer": answer, **run.model_dump(mode="json", include=DETAILS)})

    async def _search(self, search: SearchArguments) -> types.CallToolResult:
        if not search.query.strip():
            raise InputError("The query is blank.")
        search = search.model_copy(update={"query": await self.runtime.mask(search.query)})
        if visible := self._visible:
            found, extents = await find(visible, SearchWithin(**dict(search)), ToolContext(self._user))
        elif search.document:
            raise InputError("The remote retrieval service cannot keep to one document. Leave `document` out.")
        else:
            retriever, collections = self.runtime.retriever, reading.collections_for(self.runtime.team, self._user)
            found = await retriever.search(search.query, user=self._user, collections=collections, limit=PASSAGES)
            extents = []
        texts = [f"{evidence_of(one).caption}\n{one.text}" for one in found]
        texts += [extent.text for extent in extents]
        return _result(texts or ["No passage matches."], {"passages": [one.model_dump() for one in found]})

    @property
    def _user(self) -> User:
        return self.credential.speaking_for(self.user_id, self.groups)

    @property
    def _visible(self) -> VisibleDocuments | None:
        """The documents that the caller may read, or None with a remote retrieval service, which can only search."""
        library, user = self.runtime.library, self._user
        local = self.runtime.retriever is library
        return library.visible_to(user, reading.collections_for(self.runtime.team, user)) if local else None

    def _reading_tools(self) -> dict[str, Tool]:
        return {tool.name: tool for tool in reading_tools(self._visible)} if self._visible else {}


def _as_text(result: Result) -> types.CallToolResult:
    texts = [f"{item.caption}\n{item.text}" for item in result.evidence]
    texts += filter(None, [result.note, *(extent.text for extent in result.extents)])
    return types.CallToolResult(content=[types.TextContent(text=text) for text in texts])


def _result(texts: list[str], structured: dict[str, Any]) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text) for text in texts], structured_content=structured)


class McpReply(Response):
    """A response that lets the MCP SDK handle the request. `Guard` has checked the key, or else Host and Origin."""

    def __init__(self, tools: Tools, request_body: bytes) -> None:
        super().__init__()
        self._unread = [{"type": "http.request", "body": request_body}]
        self._server = Server(
            tools.runtime.team.name, version=VERSION, on_list_tools=tools.offer, on_call_tool=tools.call
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def replay() -> Message:
            return self._unread.pop() if self._unread else await receive()

        transport = StreamableHTTPSessionManager(self._server, stateless=True)
        async with transport.run():
            await transport.handle_request(scope, replay, send)
