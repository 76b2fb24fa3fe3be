"""The `mcp` key: the tools of an MCP server."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Hashable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import quote, urlsplit

from mcp import types

from deskhand.config.sections import Listed, short_for
from deskhand.core.errors import ConfigError, ServiceError
from deskhand.core.evidence import Evidence
from deskhand.core.text import SECRET_NAME, conceal
from deskhand.core.user import OPERATOR, User
from deskhand.tools.base import Tool, ToolContext, ToolError, Toolset
from deskhand.tools.mcp_connection import OPENING_SECONDS, Connection, Forgotten, McpServer, Undelivered
from deskhand.tools.mcp_replies import evidence_in, text_of
from deskhand.tools.setup import Setup

MOST_CONNECTIONS = 64
HTTP_SECONDS = 10.0
STDIO_SECONDS = 15.0
"""How long a turn waits for the list of tools. The first listing takes four round trips, or must start a process."""

_FIELD = re.compile(r"\{user\.(\w*)\}")
_SECRET_NAME = re.compile(f"{SECRET_NAME.pattern}|COOKIE", re.IGNORECASE)
T = TypeVar("T")


class Mcp(Toolset):
    Options = Annotated[list[Annotated[McpServer, short_for("url")]], Listed]
    default = []
    remote = True
    ability = "call the tools of an outside system"

    def __init__(self, server: McpServer) -> None:
        self._server, self.tool_names = server, [_tool_name(name) for name in server.tools or ()]
        # The name omits the URL's path and query and the command's arguments, since those may hold keys.
        self._name = urlsplit(server.url).netloc.rpartition("@")[2] if server.url else Path(server.command or "").name
        fields = {field for value in server.headers.values() for field in _FIELD.findall(value)}
        self._personal, self.sends_bare_id = bool(fields), "id" in fields and "realm" not in fields
        self._kept: dict[Hashable, Connection] = {}
        self._open: set[Connection] = set()
        _check(server)
        for name, value in (*server.headers.items(), *server.env.items(), *_options_in(server.args)):
            if _SECRET_NAME.search(name) and not _FIELD.search(value):
                conceal(value.removeprefix("Bearer "))

    @classmethod
    def from_options(cls, options: list[McpServer], setup: Setup) -> list[Toolset]:
        return [cls(server) for server in options]

    async def tools(self, context: ToolContext) -> list[Tool]:
        timeout = HTTP_SECONDS if self._server.url else STDIO_SECONDS
        try:
            listed = await self._with_connection(context.user, lambda connection: connection.tools(timeout))
        except Undelivered as error:
            raise ServiceError(f"The MCP server {self._name} is down ({error}).") from error
        allowed = self._server.tools
        return [self._tool(tool) for tool in listed if allowed is None or tool.name in allowed]

    async def check_health(self) -> None:
        seconds = HTTP_SECONDS if self._server.url else OPENING_SECONDS
        try:
            listed = await self._with_connection(OPERATOR, lambda connection: connection.tools(seconds))
        except Undelivered as error:
            if self._personal and error.status in (401, 403):
                return  # The server is up, and only refuses a request that names no user.
            keys = "`url` and `headers`" if self._server.url else "`command`, `args` and `cwd`"
            raise ServiceError(f"The MCP server {self._name} is down ({error}). Check it, and its {keys}.") from error
        names = [tool.name for tool in listed]
        if not self._personal and (missing := [name for name in self._server.tools or () if name not in names]):
            raise ConfigError(f"The MCP server {self._name} has no tool `{missing[0]}`. It has: {', '.join(names)}.")

    async def problems(self) -> list[str]:
        left_out = self._connection(OPERATOR).left_out
        return [f"The tool {name} of {self._name} is left out: {why}." for name, why in left_out.items()]

    async def close(self) -> None:
        self._kept.clear()
        for connection in self._open:
            connection.close()
        await asyncio.gather(*(connection.holder for connection in self._open))

    def _tool(self, listed: types.Tool) -> Tool:
        async def call(arguments: dict[str, Any], context: ToolContext) -> list[Evidence]:
            try:
                reply = await self._with_connection(
                    context.user, lambda kept: kept.call(listed.name, arguments, context.call_key)
                )
            except Undelivered as error:
                raise ToolError(f"The MCP server {self._name} is down ({error}). The call was not made.") from error
            if reply.is_error:
                raise ToolError(text_of(reply))
            return await asyncio.to_thread(evidence_in, reply)

        hints = listed.annotations or types.ToolAnnotations()
        return Tool(
            _tool_name(listed.name),
            listed.description or "",
            listed.input_schema,
            call,
            read_only=bool(hints.read_only_hint),
            idempotent=bool(hints.idempotent_hint),
            personal=self._personal,
            open_world=bool(hints.open_world_hint),
        )

    async def _with_connection(self, user: User, use: Callable[[Connection], Awaitable[T]]) -> T:
        try:
            return await use(self._connection(user))
        except Forgotten:
            return await use(self._connection(user))

    def _connection(self, user: User) -> Connection:
        # No header holds the user's name or attributes, so they do not select a connection.
        owner = user.described("", {}) if self._personal else None
        connection = self._kept.pop(owner, None)
        if connection and not connection.usable:
            connection.retire()
        if not (connection and connection.usable):
            connection = new = Connection(self._server, headers_for(user, self._server.headers))
            self._open.add(new)
            new.holder.add_done_callback(lambda _: self._open.discard(new))
        self._kept[owner] = connection  # The most recently used connection comes last.
        if len(self._kept) > MOST_CONNECTIONS:
            self._kept.pop(next(iter(self._kept))).retire()
        return connection


def headers_for(user: User, templates: dict[str, str]) -> dict[str, str]:
    """Fill the user's details into the headers. Percent-encoding keeps any id inside its header, and distinct."""
    fields = {"id": [user.id], "realm": [user.realm], "groups": user.groups}

    def fill(field: re.Match[str]) -> str:
        return ",".join(quote(value, safe="@", errors="surrogatepass") for value in fields[field[1]])

    return {name: _FIELD.sub(fill, template).strip() for name, template in templates.items()}


def _options_in(arguments: list[str]) -> Iterator[tuple[str, str]]:
    """Yield the name and value of each `--name=value` and `--name value`."""
    for argument, following in zip_longest(arguments, arguments[1:], fillvalue=""):
        name, has_value, value = argument.partition("=")
        if name.startswith("-") and (has_value or not following.startswith("-")):
            yield name, value if has_value else following


def _tool_name(name: str) -> str:
    """Replace the characters, such as dots, that MCP allows in a tool's name and model providers do not."""
    return re.sub(r"[^A-Za-z0-9_-]", "_", name)


def _check(server: McpServer) -> None:
    if server.command and (server.headers or _FIELD.search(" ".join([*server.args, *server.env.values()]))):
        raise ConfigError("An MCP `command` is one process for all users, with no headers. Use `bind` to say who asks.")
    for name, value in server.headers.items():
        if unknown := set(_FIELD.findall(value)) - {"id", "realm", "groups"}:
            raise ConfigError(f"The MCP header {name} asks for user.{min(unknown)}. Use user.id, .realm or .groups.")
        if not (re.fullmatch(r"[\w-]+", name, re.ASCII) and re.fullmatch(r"[ -~]*", value.strip())):
            raise ConfigError(f"The MCP header {name!r} must be one line of ASCII, with no space or colon in its name.")
