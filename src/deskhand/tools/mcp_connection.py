"""One connection to an MCP server, which knows whether a request that failed may have reached it."""

import asyncio
import json
import logging
import math
import os
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from contextvars import Context
from pathlib import Path
from threading import Thread
from time import monotonic
from typing import Annotated, Any, Self, TextIO, cast

import anyio
import httpx2
from mcp import Client, MCPError, StdioServerParameters, stdio_client, types
from mcp.client.streamable_http import MCP_SESSION_ID, streamable_http_client
from mcp.shared.exceptions import SessionNotFoundError, UrlElicitationRequiredError
from pydantic import Field, model_validator

from deskhand.config.sections import Listed, RelativePath, Section
from deskhand.core.text import redact
from deskhand.tools.base import OutcomeUnknown, ToolError
from deskhand.tools.mcp_replies import Json, mended_listing, mended_result

OPENING_SECONDS = 60
LISTING_KEPT_SECONDS = 30
LARGEST_REPLY = 32 * 2**20
LONGEST_LINE = 2**20
_REJECTIONS = (types.INVALID_REQUEST, types.INVALID_PARAMS, types.METHOD_NOT_FOUND, types.URL_ELICITATION_REQUIRED)

log = logging.getLogger(__name__)


class McpServer(Section):
    """An MCP server, reached either at a `url` or by running a `command`."""

    url: str | None = None
    """The address of a streamable HTTP server. Give either this or `command`."""
    headers: dict[str, str] = Field(default={}, repr=False)
    """HTTP headers to send with each request. A value may hold `{user.id}`, `{user.realm}` and `{user.groups}`."""
    command: str | None = None
    """The program to run as a stdio server, one process for all users. `python` means Deskhand's own interpreter."""
    args: list[str] = []
    """The arguments of `command`."""
    env: dict[str, str] = Field(default={}, repr=False)
    """Environment variables for `command`. It inherits only `HOME`, `LOGNAME`, `PATH`, `SHELL`, `TERM` and `USER`."""
    cwd: RelativePath = Field(default=Path(), validate_default=True)
    """The folder in which `command` runs. The default is the team file's folder."""
    tools: Annotated[list[str], Listed] | None = None
    """The names of the server's tools that the specialist is offered. The default is all of them."""

    @model_validator(mode="after")
    def _one_transport(self) -> Self:
        if bool(self.url) == bool(self.command):
            raise ValueError("give either `url` or `command`")
        if self.url and not self.url.startswith(("http://", "https://")):
            raise ValueError("`url` must start with http:// or https://")
        return self


class Undelivered(ToolError):
    """The request was not delivered."""

    def __init__(self, reason: str, status: int | None = None) -> None:
        super().__init__(reason)
        self.status = status
        """The HTTP status with which the server refused to connect or to list its tools, if it did."""


class Forgotten(Undelivered):
    """The server has forgotten this connection, and did nothing. The request may succeed on a new connection."""


class _TurnedAway(httpx2.RequestError):
    """The server replied with an HTTP status which means that it did not act on the request."""

    def __init__(self, response: httpx2.Response) -> None:
        super().__init__(f"HTTP {response.status_code}", request=response.request)
        self.status = response.status_code


class Connection:
    """A connection that opens in the background.

    It has a task of its own, so that cancelling a caller cannot break it.
    """

    def __init__(self, server: McpServer, headers: dict[str, str]) -> None:
        self._server, self._headers = server, headers
        self._opened: asyncio.Future[Client | str] = asyncio.Future()
        self._scope = anyio.CancelScope(deadline=anyio.current_time() + OPENING_SECONDS)
        self._output: Any = None
        self._error_status: int | None = None
        self.left_out: dict[str, str] = {}
        """The tools that cannot be offered, each with the reason."""
        self._requests = 0
        self._retired = False
        self._listing: asyncio.Task[list[types.Tool]] | None = None
        self._listed_at = -math.inf
        self.holder = asyncio.create_task(self._hold(), context=Context())

    @property
    def usable(self) -> bool:
        exited = self._output is not None and not self._output.statistics().open_send_streams
        return not (self._retired or exited or self.holder.done())

    def retire(self) -> None:
        """Close once the requests in flight have ended."""
        self._retired = True
        if not self._requests:
            self.close()

    def close(self) -> None:
        self._scope.cancel()

    async def tools(self, seconds: float) -> list[types.Tool]:
        """List the tools.

        Callers share one request and one deadline, so a silent server does not make each one wait.
        """
        if not self._listing or (self._listing.done() and monotonic() > self._listed_at + LISTING_KEPT_SECONDS):
            self._listing, self._listed_at = asyncio.create_task(self._list()), monotonic()
            # This retrieves the exception, in case no caller is still waiting for it.
            self._listing.add_done_callback(lambda task: task.cancelled() or task.exception())
        listing = self._listing
        if not listing.done():
            await asyncio.wait([listing], timeout=max(0, self._listed_at + seconds - monotonic()))
        if not listing.done():
            raise Undelivered(f"no reply in {seconds:g} s")
        return listing.result()

    async def call(self, name: str, arguments: dict[str, Any], key: str) -> types.CallToolResult:
        try:  # The transport would fail on invalid JSON, and break every other call on this connection.
            json.dumps(arguments, ensure_ascii=False, allow_nan=False).encode()
        except ValueError as error:
            raise ToolError(f"The arguments are not valid JSON: {error}") from error
        async with self._request() as client:
            try:
                return await client.call_tool(name, arguments, meta=cast(Any, {"deskhand/idempotency-key": key}))
            except (MCPError, ValueError) as error:
                self._listing = None  # The next turn asks whether the server is still there.
                if isinstance(error, SessionNotFoundError):
                    self.retire()
                raise _as_tool_error(error) from error

    async def _list(self) -> list[types.Tool]:
        async with self._request() as client:
            try:
                async with asyncio.timeout(OPENING_SECONDS):
                    page = await client.list_tools()
                    tools = list(page.tools)
                    while page.next_cursor:
                        page = await client.list_tools(cursor=page.next_cursor)
                        tools += page.tools
                    return tools
            except (MCPError, ValueError, TimeoutError) as error:
                self.retire()
                status = error.__cause__.status if isinstance(error.__cause__, _TurnedAway) else None
                raise Forgotten(_reason(error), status) from error

    @asynccontextmanager
    async def _request(self) -> AsyncIterator[Client]:
        self._requests += 1
        try:
            opened = await asyncio.shield(self._opened)
            if isinstance(opened, str):
                raise Undelivered(opened, self._error_status)
            yield opened
        finally:
            self._requests -= 1
            if self._retired:
                self.retire()

    async def _hold(self) -> None:
        fault = "no reply"
        try:
            with self._scope:
                transport = self._over_http(self._server.url) if self._server.url else self._over_stdio()
                # A reply that breaks its own schema is still the reply: the tool has run.
                async with Client(
                    transport, cache=None, validate_tool_results=False, middleware=[self._mend]
                ) as client:
                    self._scope.deadline = math.inf
                    self._opened.set_result(client)
                    await anyio.sleep_forever()
        except Exception as error:
            fault = f"HTTP {self._error_status}" if self._error_status else _reason(error)
        finally:
            if not self._opened.done():
                self._opened.set_result(fault)

    async def _mend(self, message: Any, call_next: Callable[[Any], Awaitable[Json]]) -> Json:
        """Repair a reply before the SDK validates it, since the SDK would refuse all of it for one odd part."""
        reply = await call_next(message)
        if message.method == "tools/list":
            known = set(self.left_out)
            reply = mended_listing(reply, self.left_out)
            for name in self.left_out.keys() - known:
                log.warning("The MCP tool %s is left out: %s.", name, self.left_out[name])
        return mended_result(reply) if message.method == "tools/call" else reply

    @asynccontextmanager
    async def _over_stdio(self) -> AsyncIterator[Any]:
        server = self._server
        command = sys.executable if server.command == "python" else str(server.command)
        process = StdioServerParameters(command=command, args=server.args, env=server.env, cwd=server.cwd)
        with _logged_pipe(Path(command).name) as errors:
            async with stdio_client(process, errors) as streams:
                self._output = streams[0]
                yield streams

    @asynccontextmanager
    async def _over_http(self, url: str) -> AsyncIterator[Any]:
        async with (
            httpx2.AsyncClient(
                headers=self._headers,
                timeout=httpx2.Timeout(10, read=None),  # The turn decides how long a call may take.
                limits=httpx2.Limits(max_connections=None, max_keepalive_connections=20, keepalive_expiry=2),
                event_hooks={"response": [self._read_status]},
            ) as http,
            streamable_http_client(
                url, http_client=http, max_sse_event_size=LARGEST_REPLY, keep_open_on_network_error=True
            ) as streams,
        ):
            yield streams

    async def _read_status(self, response: httpx2.Response) -> None:
        """Record the HTTP status, since the MCP library reports most statuses as one and the same error."""
        self._error_status = response.status_code if response.is_error else None
        if response.status_code == 400 and MCP_SESSION_ID in response.request.headers:
            response.status_code = 404  # Older servers reply 400 for a session that they do not know.
        elif response.status_code in (401, 403, 429) and self._opened.done():
            raise _TurnedAway(response)


def _logged_pipe(name: str) -> TextIO:
    """Return a file for a process's standard error. Each line goes to our log, with secrets hidden."""
    reading, writing = os.pipe()

    def relay() -> None:
        with os.fdopen(reading, encoding="utf-8", errors="replace") as pipe:
            for line in iter(lambda: pipe.readline(LONGEST_LINE), ""):
                log.warning("The MCP server %s says: %s", name, redact(line.rstrip()))

    Thread(target=relay, daemon=True).start()
    return os.fdopen(writing, "w", encoding="utf-8")


def _as_tool_error(error: Exception) -> ToolError:
    """Translate the error of a call. The outcome is unknown unless the error proves that the tool did not run."""
    cause = error.__cause__
    if isinstance(error, SessionNotFoundError):
        return Forgotten("the session has ended")
    # A GET that fails was trying to pick up the reply to a call already made.
    if isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout | _TurnedAway) and cause.request.method == "POST":
        return Undelivered(_reason(error))
    if isinstance(error, MCPError) and error.code == types.URL_ELICITATION_REQUIRED:
        with suppress(ValueError):
            asked = UrlElicitationRequiredError.from_error(error.error).elicitations
            steps = " ".join(f"{each.message} {each.url}" for each in asked)
            return ToolError(f"Not run: the user must first open this link, so give it to them. {steps}")
    if isinstance(error, MCPError) and error.code in _REJECTIONS:
        return ToolError(_reason(error))
    return OutcomeUnknown(f"The call was sent but no result came back ({_reason(error)}). Its outcome is unknown.")


def _reason(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error.__cause__, httpx2.ConnectError | _TurnedAway):
        error = error.__cause__
    return redact(str(error) or type(error).__name__)
