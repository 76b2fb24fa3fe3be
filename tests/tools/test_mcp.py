import asyncio
import json
import os
import signal
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import unquote

import pytest
import uvicorn
from hypothesis import given
from hypothesis import strategies as st
from starlette.datastructures import Headers
from starlette.responses import Response

from deskhand.core.errors import ConfigError, ServiceError
from deskhand.core.text import redact
from deskhand.core.user import OPERATOR, User
from deskhand.tools import mcp, mcp_connection
from deskhand.tools.base import OutcomeUnknown, ToolContext, ToolError
from deskhand.tools.mcp import Mcp, headers_for
from deskhand.tools.mcp_connection import McpServer
from tests.tools import mcp_server

pytestmark = pytest.mark.anyio
STDIO = {"command": "python", "args": [mcp_server.__file__]}


class Host:
    """The server over HTTP. With `sessions`, it speaks only the protocol of 2025, as most servers do."""

    def __init__(self, sessions):
        self.sessions, self.port, self.requests, self.intercept = sessions, 0, [], None

    async def start(self):
        self.app = mcp_server.build().streamable_http_app()
        config = uvicorn.Config(self.serve, port=self.port, interface="asgi3", log_config=None, ws="none")
        self.server = uvicorn.Server(config)
        config.load()
        self.server.lifespan = config.lifespan_class(config)
        await self.server.startup()
        self.port = self.server.servers[0].sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/mcp"

    async def kill(self):
        self.server.servers[0].close()
        for connection in list(self.server.server_state.connections):
            connection.transport.abort()
        for task in self.server.server_state.tasks:
            task.cancel()
        await self.server.shutdown()

    async def serve(self, scope, receive, send):
        app = self.app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            self.requests.append(scope["method"])
            if self.sessions and headers.get("mcp-method") == "server/discover":
                app = Response(status_code=400)
            elif self.intercept:
                app = self.intercept(headers) or app
        await app(scope, receive, send)


@pytest.fixture(params=["sessions", "stateless"])
async def host(request):
    host = Host(request.param == "sessions")
    await host.start()
    yield host
    await host.kill()


@asynccontextmanager
async def connected(**keys):
    toolset = Mcp(McpServer(**keys))
    try:
        yield toolset
    finally:
        await toolset.close()


async def tools_of(toolset, user=OPERATOR):
    """Each tool as a function that returns its text."""

    def plain(tool):
        async def call(**arguments):
            found, *pictures = (await tool.run(arguments, ToolContext(user, "run-1/3"))).evidence
            assert (found.kind, found.location, json.loads(found.request)) == ("mcp", tool.name, arguments)
            return "\n".join([found.text, *(repr(one.picture.content) for one in pictures)])

        return call

    return {tool.name: plain(tool) for tool in await toolset.tools(ToolContext(user))}


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


async def paying(tools):
    """A payment that the server has begun."""
    ledger = Path("ledger").resolve()
    ledger.write_text("")
    task = asyncio.create_task(tools["pay"](ledger=str(ledger)))
    await until(ledger.read_text)
    return task, ledger


async def exercise(toolset):
    tools = await tools_of(toolset)
    assert await asyncio.gather(*(tools["echo"](text=f"số {n}") for n in range(20))) == [f"số {n}" for n in range(20)]
    assert len(await tools["echo"](text="words", times=400_000)) == 2_000_000
    assert await tools["cards_photo"]() == "The card:\nb'png'"
    assert json.loads(await tools["caller"]())["meta"]["deskhand/idempotency-key"] == "run-1/3"
    for name, arguments, message in [
        ("refuse", {}, "Not enough money"),
        ("echo", {}, "text"),
        ("echo", {"text": "\ud800"}, "not valid JSON"),
        ("echo", {"text": float("nan")}, "not valid JSON"),
    ]:
        with pytest.raises(ToolError, match=message) as raised:
            await tools[name](**arguments)
        assert not isinstance(raised.value, OutcomeUnknown)

    kept, _ = await paying(tools)
    cancelled, _ = await paying(tools)
    cancelled.cancel()
    await asyncio.wait([cancelled])
    Path("go").touch()
    assert await kept == "paid"
    Path("go").unlink()


async def test_tools_over_http(host):
    async with connected(url=host.url) as toolset:
        await exercise(toolset)


async def test_tools_over_stdio_and_a_process_that_dies(monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", "ours")
    monkeypatch.setattr(mcp, "STDIO_SECONDS", 60)
    (tmp_path / "home").mkdir()
    async with connected(**STDIO, env={"BRANCH": "Hue"}, cwd="home") as toolset:
        await exercise(toolset)
        tools = await tools_of(toolset)
        seen = json.loads(await tools["caller"]())
        assert (seen["cwd"], seen["env"]["BRANCH"]) == (str(tmp_path / "home"), "Hue")
        assert "OPENAI_API_KEY" not in seen["env"]

        payment, ledger = await paying(tools)
        os.kill(int(ledger.read_text()), signal.SIGKILL)
        with pytest.raises(OutcomeUnknown):
            await payment
        assert await tools["echo"](text="back") == "back"
        assert len(ledger.read_text().split()) == 1

        Path("go").touch()
        payment, ledger = await paying(tools)
        await payment
    with pytest.raises(ProcessLookupError):
        os.kill(int(ledger.read_text()), 0)


async def test_a_later_turn_costs_one_request_for_each_call(host):
    async with connected(url=host.url) as toolset:
        await tools_of(toolset, User(id="an"))
        host.requests.clear()
        await (await tools_of(toolset, User(id="binh")))["echo"](text="hi")
        assert host.requests.count("POST") == 1


async def test_the_allow_list_keeps_other_tools_out(host):
    async with connected(url=host.url, tools=["echo", "ecko"]) as toolset:
        [tool] = await toolset.tools(ToolContext(OPERATOR))
        assert (tool.name, tool.description, tool.parameters["required"]) == ("echo", "Say it back.", ["text"])
        with pytest.raises(ConfigError, match="no tool `ecko`"):
            await toolset.check_health()


async def test_after_a_restart_the_next_call_works(host):
    async with connected(url=host.url) as toolset:
        tools = await tools_of(toolset)
        await host.kill()
        await host.start()
        assert await tools["echo"](text="back") == "back"


async def test_after_a_restart_the_next_listing_works(host, monkeypatch):
    monkeypatch.setattr(mcp_connection, "LISTING_KEPT_SECONDS", 0)
    async with connected(url=host.url) as toolset:
        await tools_of(toolset)
        await host.kill()
        host.sessions = not host.sessions
        await host.start()
        assert "echo" in await tools_of(toolset)


@pytest.mark.parametrize("host", ["sessions"], indirect=True)
async def test_a_server_that_says_400_of_a_lost_session_is_connected_again(host):
    async with connected(url=host.url) as toolset:
        tools = await tools_of(toolset)
        lost = json.loads(await tools["caller"]())["headers"]["mcp-session-id"]
        host.intercept = lambda headers: headers.get("mcp-session-id") == lost and Response(status_code=400)
        assert await tools["echo"](text="back") == "back"


async def test_a_call_in_flight_is_never_sent_again(host):
    async with connected(url=host.url) as toolset:
        tools = await tools_of(toolset)
        payment, ledger = await paying(tools)
        await host.kill()
        await host.start()
        with pytest.raises(OutcomeUnknown):
            await payment
        assert await tools["echo"](text="back") == "back"
        assert len(ledger.read_text().split()) == 1


async def test_failing_to_resume_a_reply_is_not_mistaken_for_failing_to_send(host):
    async with connected(url=host.url) as toolset:
        tools = await tools_of(toolset)
        begun = Response("id: 1\nretry: 1\ndata:\n\n", media_type="text/event-stream")
        host.intercept = lambda headers: Response(status_code=401) if "last-event-id" in headers else begun
        with pytest.raises(OutcomeUnknown):
            await tools["echo"](text="hi")


@pytest.mark.parametrize(("status", "unknown"), [(401, False), (429, False), (500, True), (504, True)])
async def test_a_gateway_status_says_whether_the_call_may_have_run(host, status, unknown):
    async with connected(url=host.url) as toolset:
        tools = await tools_of(toolset)
        host.intercept = lambda headers: Response(status_code=status)
        host.requests.clear()
        with pytest.raises(ToolError) as raised:
            await tools["echo"](text="hi")
        assert isinstance(raised.value, OutcomeUnknown) == unknown
        assert host.requests.count("POST") == 1


async def test_tools_go_and_come_back_with_their_server(host):
    async with connected(url=host.url.replace("//", "//me:hunter2@") + "?key=sesame") as toolset:
        tools = await tools_of(toolset)
        await host.kill()
        with pytest.raises(ToolError, match="The call was not made"):
            await tools["echo"](text="hi")
        with pytest.raises(ServiceError, match=f"server 127.0.0.1:{host.port} is down") as listing:
            await tools_of(toolset)
        with pytest.raises(ServiceError, match="`url`") as raised:
            await toolset.check_health()
        assert not any(secret in f"{listing.value} {raised.value}" for secret in ("hunter2", "sesame"))
        await host.start()
        assert "echo" in await tools_of(toolset)


async def test_a_silent_server_is_not_waited_for(host, monkeypatch):
    wake = asyncio.Event()

    async def asleep(*request):
        await wake.wait()
        await host.app(*request)

    host.intercept = lambda headers: asleep
    async with connected(url=host.url) as toolset:
        with monkeypatch.context() as patch:
            patch.setattr(mcp, "HTTP_SECONDS", 0.05)
            with pytest.raises(ServiceError, match="no reply"):
                await tools_of(toolset)
        wake.set()
        assert "echo" in await tools_of(toolset)


async def test_a_wrong_key_is_named(host):
    host.intercept = lambda headers: Response(status_code=401)
    async with connected(url=host.url, headers={"Authorization": "Bearer wrong-key-1"}) as toolset:
        with pytest.raises(ServiceError, match="HTTP 401"):
            await toolset.check_health()
    assert redact("wrong-key-1") == "***"


@pytest.mark.parametrize("is_open", [False, True], ids=["when connecting", "when listing"])
async def test_a_server_that_wants_to_know_who_asks_is_healthy_if_it_refuses_the_operator(host, monkeypatch, is_open):
    monkeypatch.setattr(mcp_connection, "LISTING_KEPT_SECONDS", 0)
    async with connected(url=host.url, headers={"X-User": "{user.id}"}) as toolset:
        if is_open:
            await toolset.check_health()
        host.intercept = lambda headers: Response(status_code=403)
        await toolset.check_health()
        host.intercept = lambda headers: Response(status_code=500)
        with pytest.raises(ServiceError, match="HTTP 500"):
            await toolset.check_health()


async def test_a_header_is_concealed_by_the_same_names_as_a_setting(host):
    async with connected(url=host.url, headers={"X-Credentials": "open-sesame-2"}):
        assert redact("open-sesame-2") == "***"


@pytest.mark.parametrize("keys", [{"command": "./absent"}, {"command": "python", "args": ["-c", "pass"]}])
async def test_a_command_that_does_not_serve_is_down(keys):
    async with connected(**keys) as toolset:
        with pytest.raises(ServiceError, match="is down"):
            await tools_of(toolset)
        with pytest.raises(ServiceError, match="`command`"):
            await toolset.check_health()


async def test_each_user_has_a_connection_and_eviction_spares_calls_in_flight(host, monkeypatch):
    monkeypatch.setattr(mcp, "MOST_CONNECTIONS", 2)
    users = [User(id="an"), User(id="an", realm="shop"), User(id="Bình\r\nX-Admin: 1"), User(id="{user.realm}")]
    async with connected(url=host.url, headers={"X-User": "{user.id}"}) as toolset:
        payment, _ = await paying(await tools_of(toolset, User(id="first")))
        seen = [json.loads(await (await tools_of(toolset, user))["caller"]())["headers"] for user in users]
        assert [unquote(headers["x-user"]) for headers in seen] == [user.id for user in users]
        assert not any("x-admin" in headers for headers in seen)
        if host.sessions:
            assert len({headers["mcp-session-id"] for headers in seen}) == len(users)
        Path("go").touch()
        assert await payment == "paid"
        await until(lambda: len(toolset._open) == 2)


@given(st.text(), st.lists(st.text(min_size=1), min_size=1))
def test_a_header_is_printable_and_gives_back_exactly_the_user(id, groups):
    [value] = headers_for(User(id=id, groups=groups), {"X-User": "{user.id}:{user.groups}"}).values()
    assert value.isascii() and value.isprintable()
    sent_id, sent_groups = value.split(":")
    assert (unquote(sent_id), [unquote(group) for group in sent_groups.split(",")]) == (id, groups)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"url": "http://bank.test", "headers": {"X-User": "{user.email}"}}, "user.email"),
        ({"url": "http://bank.test", "headers": {"X-Branch": "Huế"}}, "ASCII"),
        ({"command": "bank", "env": {"WHO": "{user.id}"}}, "`bind`"),
        ({"command": "bank", "headers": {"X-User": "an"}}, "no headers"),
    ],
)
def test_mistakes_are_named_at_once(keys, message):
    with pytest.raises(ConfigError, match=message):
        Mcp(McpServer(**keys))
