"""The tools of one MCP server."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, urlsplit

from mcp import types

from deskhand.errors import ConfigError, ServiceError
from deskhand.evidence import Evidence
from deskhand.team import McpServer
from deskhand.text import conceal
from deskhand.tools.base import CallContext, Offer, Result, Tool, ToolError, Toolset
from deskhand.tools.functions import as_text
from deskhand.tools.mcp_connection import OPENING_SECONDS, Connection, Forgotten, Unreachable
from deskhand.user import OPERATOR, User

MOST_CONNECTIONS = 64
HTTP_PATIENCE = 3.0
STDIO_PATIENCE = 15.0
"""How long a turn waits for the list of tools. A process has to start first."""

_FIELD = re.compile(r"\{user\.(\w*)\}")
_SECRET_NAME = re.compile("auth|key|token|secret|pass|cookie", re.IGNORECASE)
T = TypeVar("T")


class Mcp(Toolset):
    def __init__(self, server: McpServer) -> None:
        self._server = server
        # Keys travel in a URL's path and query, and in a command's arguments.
        self._name = urlsplit(server.url).netloc.rpartition("@")[2] if server.url else Path(server.command or "").name
        self._personal = any(_FIELD.search(value) for value in server.headers.values())
        self._kept: dict[Hashable, Connection] = {}
        self._open: set[Connection] = set()
        _check(server)
        for name, value in (server.headers | server.env).items():
            if _SECRET_NAME.search(name) and not _FIELD.search(value):
                conceal(value.removeprefix("Bearer "))

    async def offer(self, user: User, *, brief: bool = False) -> Offer:
        patience = HTTP_PATIENCE if self._server.url else STDIO_PATIENCE
        try:
            listed = await self._with_connection(user, lambda connection: connection.tools(patience))
        except Unreachable as error:
            return Offer(briefing=f"The MCP server {self._name} is down ({error}), so its tools are not available.")
        allowed = self._server.tools
        return Offer([self._tool(tool) for tool in listed if allowed is None or tool.name in allowed])

    async def check(self) -> None:
        patience = HTTP_PATIENCE if self._server.url else OPENING_SECONDS
        try:
            listed = await self._with_connection(OPERATOR, lambda connection: connection.tools(patience))
        except Unreachable as error:
            if self._personal and str(error) in ("HTTP 401", "HTTP 403"):
                return  # It is up, and wants to know who is asking.
            keys = "`url` and `headers`" if self._server.url else "`command`, `args` and `cwd`"
            raise ServiceError(f"The MCP server {self._name} is down ({error}). Check it, and its {keys}.") from error
        names = [tool.name for tool in listed]
        if not self._personal and (missing := [name for name in self._server.tools or () if name not in names]):
            raise ConfigError(f"The MCP server {self._name} has no tool `{missing[0]}`. It has: {', '.join(names)}.")

    async def close(self) -> None:
        self._kept.clear()
        for connection in self._open:
            connection.close()
        await asyncio.gather(*(connection.holder for connection in self._open))

    def _tool(self, listed: types.Tool) -> Tool:
        name = re.sub(r"[^A-Za-z0-9_-]", "_", listed.name)  # MCP allows dots, and model providers do not.

        async def call(arguments: dict[str, Any], ctx: CallContext) -> Result:
            try:
                reply = await self._with_connection(ctx.user, lambda kept: kept.call(listed.name, arguments, ctx.key))
            except Unreachable as error:
                raise ToolError(f"The MCP server {self._name} is down ({error}). The call was not made.") from error
            if reply.is_error:
                raise ToolError(_text(reply))
            found = Evidence(text=_text(reply), title=name, location=name, kind="mcp", request=as_text(arguments))
            return Result([found])

        return Tool(name, listed.description or "", listed.input_schema, call)

    async def _with_connection(self, user: User, use: Callable[[Connection], Awaitable[T]]) -> T:
        try:
            return await use(self._connection(user))
        except Forgotten:
            return await use(self._connection(user))

    def _connection(self, user: User) -> Connection:
        owner = user if self._personal else None
        connection = self._kept.pop(owner, None)
        if connection and not connection.usable:
            connection.retire()
        if not (connection and connection.usable):
            connection = new = Connection(self._server, headers_for(user, self._server.headers))
            self._open.add(new)
            new.holder.add_done_callback(lambda _: self._open.discard(new))
        self._kept[owner] = connection  # Last, as the most recently used.
        if len(self._kept) > MOST_CONNECTIONS:
            self._kept.pop(next(iter(self._kept))).retire()
        return connection


def headers_for(user: User, templates: dict[str, str]) -> dict[str, str]:
    """Percent-encoding keeps any id inside its header, and distinct from every other id."""
    fields = {"id": [user.id], "realm": [user.realm], "groups": user.groups}

    def fill(field: re.Match[str]) -> str:
        return ",".join(quote(value, safe="@", errors="surrogatepass") for value in fields[field[1]])

    return {name: _FIELD.sub(fill, template).strip() for name, template in templates.items()}


def _check(server: McpServer) -> None:
    if server.command and (server.headers or _FIELD.search(" ".join([*server.args, *server.env.values()]))):
        raise ConfigError("An MCP `command` is one process for all users, with no headers. Use `bind` to say who asks.")
    for name, value in server.headers.items():
        if unknown := set(_FIELD.findall(value)) - {"id", "realm", "groups"}:
            raise ConfigError(f"The MCP header {name} asks for user.{min(unknown)}. Use user.id, .realm or .groups.")
        if not (re.fullmatch(r"[\w-]+", name, re.ASCII) and re.fullmatch(r"[ -~]*", value.strip())):
            raise ConfigError(f"The MCP header {name!r} must be one line of ASCII, with no space or colon in its name.")


def _text(reply: types.CallToolResult) -> str:
    parts = [_part(block) for block in reply.content]
    if reply.structured_content and not any(isinstance(block, types.TextContent) for block in reply.content):
        parts.append(as_text(reply.structured_content))
    return "\n".join(parts) or "The call finished and returned nothing."


def _part(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text) | types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink():
            return f"{block.name}: {block.uri}"
        case _:
            return f"({block.type} content, which cannot be shown)"
