"""MCP servers as they really are. This one is written without the SDK, which would not let it be so odd."""

import base64
import json
from contextlib import ExitStack

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tests.conftest import specialists
from tests.loopback import serving
from tests.pictures import colours, screenshot
from tests.scripted import Reply, hand_to, use

pytestmark = pytest.mark.slow


@pytest.fixture
def offering(model):
    """Gives the address of a server with these tools, each a schema and what a call replies."""

    def offering(**tools):
        async def respond(request):
            asked = await request.json()
            if "id" not in asked or asked["method"] == "server/discover":
                return Response(status_code=400 if "id" in asked else 202)
            about = {"protocolVersion": "2025-11-25", "serverInfo": {"name": "odd", "version": "1"}}
            reply = {"result": about | {"capabilities": {"tools": {}}}}
            if asked["method"] == "tools/list":
                reply = {"result": {"tools": [{"name": name, "inputSchema": of} for name, (of, _) in tools.items()]}}
            elif asked["method"] == "tools/call":
                reply = tools[asked["params"]["name"]][1]
            return JSONResponse({"jsonrpc": "2.0", "id": asked["id"], **reply})

        app = Starlette(routes=[Route("/mcp", respond, methods=["POST"])])
        return {"url": stack.enter_context(serving(uvicorn.Config(app, log_config=None))) + "/mcp"}

    model.supervisor = hand_to("a")
    with ExitStack() as stack:
        yield offering


def saying(text):
    return {"result": {"content": [{"type": "text", "text": text}]}}


def test_every_kind_of_result_reaches_the_model(offering, serve, model):
    link = {"mode": "url", "elicitationId": "1", "url": "https://id.test/in", "message": "Sign in."}
    replies = {
        "TOTAL": {"result": {"content": [{"type": "text", "text": "See data."}], "structuredContent": {"a": "TOTAL"}}},
        "BARE": {"result": {"structuredContent": {"a": "BARE"}}},
        "NEW": {"result": {"content": [{"type": "hologram", "of": "NEW"}]}},
        "FILE": {
            "result": {
                "content": [
                    {"type": "resource", "resource": {"uri": "a://b", "mimeType": "text/csv", "blob": "RklMRQ=="}}
                ]
            }
        },
        "https://id.test/in": {"error": {"code": -32042, "message": "No.", "data": {"elicitations": [link]}}},
    }
    tools = {f"tool{number}": ({}, reply) for number, reply in enumerate(replies.values())}
    model.specialist = [sum(map(use, tools), Reply()), "Finished."]
    serve(specialists=specialists(a={"mcp": offering(**tools)})).ask()
    results = model.of("specialist")[-1].results
    assert [expected in result for expected, result in zip(replies, results, strict=True)] == [True] * 5


@pytest.mark.parametrize("sees", [True, False])
def test_a_picture_in_a_result_is_shown_to_a_model_that_can_see_and_named_to_any_other(
    sees, offering, serve, model, monkeypatch
):
    monkeypatch.setenv("LLM_VISION", str(sees))
    monkeypatch.setenv("LLM_CONTEXT_TOKENS", "32000")
    red, blue = (base64.b64encode(screenshot(colour)).decode() for colour in ("red", "blue"))
    blocks = [
        {"type": "image", "mimeType": "image/png", "data": red},
        {"type": "resource", "resource": {"uri": "a://b", "mimeType": "image/png", "blob": blue}},
        {"type": "image", "mimeType": "image/png", "data": "AAAA"},
    ]
    model.specialist = [use("plot"), "The load is about 73% [1]."]
    run = serve(specialists=specialists(a={"mcp": offering(plot=({}, {"result": {"content": blocks}}))})).ask()
    prompt = model.of("specialist")[-1]
    assert colours(prompt) == ["red", "blue"][: 2 * sees] and prompt.text.count("Do not guess what") == (
        1 if sees else 3
    )
    expected = ("PASS", ["seen"]) if sees else ("AMBIGUOUS", [])
    assert (run["verdict"], [proof["kind"] for proof in run["proofs"]]) == expected


def test_one_odd_tool_costs_only_that_tool(offering, serve, model):
    schemas = {
        "any_keys": {"type": "object", "properties": {"filter": {"type": "object"}, "ids": {"type": "array"}}},
        "either": {"anyOf": [{"properties": {"a": {"type": "string"}}}, {"properties": {"b": {"type": "string"}}}]},
        "none": None,
        "dangling": {"type": "object", "properties": {"a": {"$ref": "#/$defs/absent"}}},
        "no_object": {"type": "string"},
    }
    serve(specialists=specialists(a={"mcp": offering(**{name: (of, {}) for name, of in schemas.items()})})).ask()
    [prompt] = model.of("specialist")
    assert list(prompt.tools) == ["any_keys", "either", "none"] and set(prompt.tools["either"]["properties"]) == {
        "a",
        "b",
    }
    assert prompt.tools["any_keys"]["properties"]["ids"]["items"] == {}
    assert '"additionalProperties": false' not in json.dumps(prompt.tools["any_keys"]["properties"])
    assert not any(tool["function"].get("strict") for tool in prompt.body["tools"])


def test_shared_and_long_names_stay_apart_and_keep_their_gate(offering, serve, model):
    long = {"x" * 70 + end: ({}, saying(end)) for end in "ab"}
    servers = [offering(find=({}, saying("FIRST")), **long), offering(find=({}, saying("SECOND")))]
    model.specialist = [use("find") + use("find_2"), "Finished."]
    http = serve(specialists=specialists(a={"mcp": servers, "approve": ["find"]}))
    run = http.ask()
    assert [http.decide(approval).status_code for approval in run["approvals"]] == [200, 200]
    http.settled(run["run_id"])
    prompt = model.of("specialist")[-1]
    assert len(prompt.tools.keys() - {"draw_chart", "save_file"}) == 4 and max(map(len, prompt.tools)) <= 64
    assert "FIRST" in prompt.results[0] and "SECOND" in prompt.results[1]
