import subprocess
import sys
from contextlib import asynccontextmanager

import httpx2
import mcp
import pytest
from mcp.client.streamable_http import streamable_http_client

from tests.conftest import specialists, write
from tests.runs import teller
from tests.scripted import Reply, hand_to, use

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


@asynccontextmanager
async def connect(http, query="", mode="auto", **headers):
    headers |= {name: value for name, value in http.headers.items() if name == "authorization"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60, trust_env=False) as session,
        mcp.Client(streamable_http_client(f"{http.base_url}/mcp{query}", http_client=session), mode=mode) as client,
    ):
        yield client


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_ask_follow_up_and_search(serve, model, mode):
    write("docs/rates.md", "The savings rate is 5.5%.")
    model.supervisor, model.specialist = hand_to("a", "savings rate"), ["It is 9% [1].", "It is 5.5% [1]."]
    async with connect(serve(specialists=specialists(a={"documents": "docs"})), mode=mode) as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == [
            "ask",
            "search",
            "list_documents",
            "read_document",
        ]
        reply = await client.call_tool("ask", {"question": "MIMOSA rate?"})
        run, (answer, about) = reply.structured_content, (part.text for part in reply.content)
        assert (answer, run["verdict"], run["sources"][0]["location"]) == ("It is 5.5% [1].", "PASS", "rates.md")
        assert "rates.md" in about and run["thread_id"] in about
        await client.call_tool("ask", {"question": "Sure?", "thread_id": run["thread_id"]})
        assert "MIMOSA" in model.of("supervisor")[-1].text
        found = await client.call_tool("search", {"query": "savings"})
        assert "5.5%" in found.content[0].text and found.structured_content["passages"][0]["source"] == "rates.md"
        assert (await client.call_tool("search", {"query": "zebra"})).content[0].text == "No passage matches."


async def test_mistakes_and_failures_are_tool_errors(serve, model):
    model.supervisor = Reply("out of order", status=400)
    async with connect(serve()) as client:
        for tool, arguments, words in [
            ("ask", {}, "question: Field required"),
            ("ask", {"question": " "}, "blank"),
            ("ask", {"question": "x" * 32_001}, "limit"),
            ("ask", {"question": "Well?"}, "out of order"),
            ("search", {"query": ""}, "blank"),
        ]:
            reply = await client.call_tool(tool, arguments)
            assert reply.is_error and words in reply.content[0].text
        with pytest.raises(mcp.MCPError, match="no such tool"):
            await client.call_tool("shout", {})


async def test_a_waiting_run_says_where_to_decide(serve, model):
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to="Lan"), "Paid [1]."]
    http = serve(**teller.team())
    async with connect(http, **{"Idempotency-Key": "k"}) as client:
        reply = await client.call_tool("ask", {"question": "Pay Lan."})
        [approval], text = reply.structured_content["approvals"], reply.content[0].text
        assert text == f"Waiting for approval: `pay`.\n\nDecide at {http.base_url}/ (approval {approval['id']})."
        http.decide(approval)
        assert (await client.call_tool("ask", {"question": "Pay Lan."})).content[0].text == "Paid [1]."


@pytest.mark.parametrize(
    ("gate", "said"),
    [("pay", "your application can with POST /approvals/"), ({"tool": "pay", "by": "ops"}, "in the group ops decides")],
)
def test_an_asker_who_cannot_decide_in_the_console_is_told_who_can(serve, model, sign_in, gate, said):
    model.supervisor, model.specialist = hand_to("teller"), use("pay", to="Lan")
    shop = sign_in(serve(**teller.team(gate)), "shop", "service")
    asked = {"user": "an", "messages": [{"role": "user", "content": "Pay Lan."}]}
    assert said in shop.post("/v1/chat/completions", json=asked).json()["choices"][0]["message"]["content"]


async def test_access_rules_hold_under_a_real_host_name(serve, sign_in):
    write("docs/pay.md", "The bonus is secret.")
    http = serve(specialists=specialists(a={}, vault={"documents": "docs", "groups": "staff"}))
    assert http.post("/mcp", json={}, headers={"Host": "desk.test"}).status_code == 403
    service, lan = sign_in(http, "app", "service", groups=("staff",), rate_limit=1), sign_in(http, "lan")
    assert http.post("/mcp", json={}).status_code == 401
    for caller, allowed in [(service, True), (lan, False)]:
        async with connect(caller, "?user_id=an&groups=staff", Host="desk.test") as client:
            assert ("vault" in (await client.list_tools()).tools[0].description) == allowed
            assert ("secret" in (await client.call_tool("search", {"query": "bonus"})).content[0].text) == allowed
            run = (await client.call_tool("ask", {"question": "Hi."})).structured_content["run_id"]
            assert caller.get(f"/runs/{run}?user_id=an").json()["user_id"] == ("an" if allowed else "lan")
    for query, words in [("", "user_id"), ("?user_id=an", "runs a minute")]:
        async with connect(service, query) as client:
            reply = await client.call_tool("ask", {"question": "Hi."})
            assert reply.is_error and words in reply.content[0].text


def test_a_call_needs_no_session_and_no_redirect(serve):
    http = serve()
    call = {
        "jsonrpc": "2.0",
        "id": 1,
        "method": "tools/call",
        "params": {"name": "ask", "arguments": {"question": "Hi"}},
    }
    response = http.post("/mcp", json=call, headers={"Accept": "application/json, text/event-stream"})
    assert response.status_code == 200 and "Hello." in response.text and "mcp-session-id" not in response.headers
    assert http.get("/mcp").status_code == 405


@pytest.mark.slow
def test_the_server_starts_without_the_sdk():
    code = "import sys, deskhand.server.app; print('mcp.server.lowlevel' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


async def test_documents_are_listed_and_read_as_the_caller(serve, sign_in):
    write("open/rates.md", "# Savings\n\nThe rate is 5.5%.\n\n# Loans\n\nThe rate is 9%.")
    write("more/fees.md", "The rate of the fee is 1%.")
    write("vault/pay.md", "The rate of pay is secret.")
    keys = {"a": {"documents": "open"}, "b": {"documents": "more"}, "vault": {"documents": "vault", "groups": "staff"}}
    http = serve(specialists=specialists(**keys))
    http.headers.update(sign_in(http, "lan").headers)
    async with connect(http) as client:

        async def said(tool, **arguments):
            return "\n".join(part.text for part in (await client.call_tool(tool, arguments)).content)

        listed = await said("list_documents", containing="rate")
        assert "2 of the 2 documents" in listed and "fees.md" in listed and "pay" not in listed
        assert "9%" in await said("read_document", document="rates.md", section="loans")
        assert (await said("read_document", document="pay.md")).startswith("There is no document of that name.")
        assert "5.5%" not in await said("search", query="rate", document="fees.md")
