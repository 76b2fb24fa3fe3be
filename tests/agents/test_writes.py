"""A tool that may write is never made to write twice, unless the asker says so."""

import asyncio
import sys

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from workflows import Workflow, step
from workflows.events import StartEvent, StopEvent

from deskhand import ConfigError, OutcomeUnknown, Team, ToolError
from deskhand.agents.gates import repeats
from deskhand.agents.notices import notice
from deskhand.agents.state import Call
from deskhand.events import Action
from tests.conftest import specialists, write
from tests.scripted import hand_to, use

UNKNOWN = notice("unknown", "English", "`refund`")


@pytest.fixture
def shop(serve, model):
    """Serves a team whose `refund` takes effect, and then meets the given fault the first time."""
    made = []

    def shop(fault="hang", team=None, **keys):
        async def refund(order: int, note: str = "") -> str:
            """Refund an order."""
            made.append(order)
            if len(made) == 1 and fault == "hang":
                await asyncio.Event().wait()
            if len(made) == 1 and fault:
                raise fault
            return "Refunded."

        model.supervisor = hand_to("a")
        return serve(specialists=specialists(a={"functions": [refund], "timeout": 0.3, **keys}), **team or {}), made

    return shop


def wrapped(cause):
    error = RuntimeError("The payment service failed.")
    error.__cause__ = cause
    return error


@pytest.mark.parametrize(
    "fault",
    [
        "hang",
        OutcomeUnknown(),
        httpx.ReadTimeout("slow"),
        httpx.RemoteProtocolError("gone"),
        wrapped(BrokenPipeError()),
    ],
    ids=repr,
)
def test_a_write_whose_end_was_not_seen_is_made_again_only_if_the_asker_approves(shop, model, fault):
    model.specialist = [
        use("refund", order=7, note="Late delivery"),
        use("refund", order="7", note="It came late"),
        "OK.",
    ]
    http, made = shop(fault)
    run = http.ask("Please refund my order.")
    [approval] = run["approvals"]
    assert made == [7] and approval["reason"] == notice("repeated", "English")
    assert run["actions"] == [
        {"tool": "refund", "arguments": {"order": 7, "note": "Late delivery"}, "outcome": "unknown"}
    ]
    http.decide(approval)
    run = http.settled(run["run_id"])
    assert made == [7, 7] and [action["outcome"] for action in run["actions"]] == ["unknown", "done"]
    assert UNKNOWN in run["answer"]


@pytest.mark.parametrize(
    "fault", [ToolError("Try again."), httpx.ConnectTimeout("down"), wrapped(ConnectionRefusedError())]
)
def test_a_write_that_is_known_to_have_failed_may_be_tried_again(shop, model, fault):
    model.specialist = [use("refund", order=7), use("refund", order=7), "OK."]
    http, made = shop(fault)
    run = http.ask()
    assert (run["status"], run["actions"], made) == ("completed", [], [7, 7])


def test_a_call_for_another_order_does_not_wait(shop, model):
    model.specialist = [use("refund", order=7), use("refund", order=8), "OK."]
    http, made = shop()
    assert http.ask()["status"] == "completed" and made == [7, 8]
    assert "says it did, or did not, fails" in model.of("validator")[0].text


def test_the_same_call_waits_in_a_later_turn_too(shop, model):
    model.specialist = [use("refund", order=7), "It did not go through.", use("refund", order=7)]
    http, made = shop()
    assert UNKNOWN in http.ask("Please refund my order.", thread_id="t")["answer"]
    assert http.ask("Try again.", thread_id="t")["status"] == "waiting" and made == [7]


@pytest.mark.parametrize("read_only", ["refund", "*"])
def test_a_read_only_tool_is_simply_called_again(shop, model, read_only):
    model.specialist = [use("refund", order=7), use("refund", order=7), "OK."]
    http, made = shop(read_only=read_only)
    run = http.ask()
    assert (run["status"], run["actions"], made) == ("completed", [], [7, 7])


def test_a_write_that_the_turn_s_time_limit_cuts_off_is_reported(shop, model):
    model.specialist = use("refund", order=7)
    http, made = shop(timeout=60, team={"limits": {"seconds": 3}})
    run = http.ask("Please refund my order.")
    assert made == [7] and run["actions"][0]["outcome"] == "unknown" and UNKNOWN in run["answer"]


def test_a_draft_that_is_sent_back_makes_no_second_write(shop, model):
    model.specialist, model.validator = [use("refund", order=7), "No.", use("refund", order=7), "OK."], ["FAIL", "PASS"]
    http, made = shop(fault=None)
    http.ask()
    assert made == [7] and not model.of("specialist")[-1].may_call


def test_a_workflow_that_timed_out_is_not_run_again(serve, model):
    began = []

    class Slow(Workflow):
        @step
        async def go(self, ev: StartEvent) -> StopEvent:
            began.append(ev.query)
            await asyncio.Event().wait()

    model.supervisor = [hand_to("a"), hand_to("a"), "Sorry."]
    run = serve(specialists=specialists(a={"workflow": Slow, "timeout": 1})).ask("Please refund my order.")
    assert len(began) == 1 and [(each["tool"], each["outcome"]) for each in run["actions"]] == [("a", "unknown")]
    assert notice("unknown", "English", "`a`") in run["answer"]


MCP_SERVER = """
import asyncio
from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

server = MCPServer("shop", log_level="CRITICAL")
for name, hints in {"look": {"read_only_hint": True}, "pay": {}}.items():
    async def hang() -> str:
        await asyncio.Event().wait()
    server.add_tool(hang, name, annotations=ToolAnnotations(**hints))
server.run()
"""


@pytest.mark.slow
def test_an_mcp_tool_may_write_unless_it_says_that_it_only_reads(serve, model):
    server = {"command": sys.executable, "args": [str(write("server.py", MCP_SERVER))]}
    model.supervisor, model.specialist = hand_to("a"), [use("look") + use("pay"), "Sorry."]
    run = serve(specialists=specialists(a={"mcp": server, "timeout": 0.5})).ask()
    assert [action["tool"] for action in run["actions"]] == ["pay"]


@pytest.mark.anyio
@pytest.mark.usefixtures("model")
async def test_a_misspelt_read_only_tool_stops_the_start():
    def balance() -> int:
        """The balance."""
        return 5

    with pytest.raises(ConfigError, match=r"read_only: `balanse` matches no tool. Did you mean `balance`"):
        await Team(specialists=specialists(a={"functions": [balance], "read_only": "balanse"})).ask("Hello")


@given(st.integers(0, 10**9), st.integers(1, 10**9), st.text(), st.text())
def test_a_call_is_another_one_if_a_number_differs_and_not_if_a_note_does(order, more, note, reworded):
    earlier = Action(tool="refund", arguments={"order": order, "note": f"Too late {note}"}, outcome="unknown")
    for written in order, float(order), f" {order} ":
        assert repeats(Call(tool="refund", arguments={"order": written, "note": reworded}), earlier)
    assert not repeats(Call(tool="refund", arguments=earlier.arguments | {"order": order + more}), earlier)
    assert not repeats(Call(tool="pay", arguments=earlier.arguments), earlier)
