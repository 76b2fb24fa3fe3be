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
from deskhand.core.events import Action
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


def refusal(status):
    request = httpx.Request("POST", "https://pay.example")
    return httpx.HTTPStatusError(str(status), request=request, response=httpx.Response(status))


@pytest.mark.parametrize(
    "fault",
    [
        "hang",
        OutcomeUnknown(),
        httpx.ReadTimeout("slow"),
        httpx.RemoteProtocolError("gone"),
        wrapped(BrokenPipeError()),
        refusal(504),
        ExceptionGroup("Two requests failed.", [KeyError(), httpx.ReadError("gone")]),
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
    assert made == [7] and approval["reason"].startswith(notice("repeated", "English"))
    assert run["actions"] == [
        {"tool": "refund", "arguments": {"order": 7, "note": "Late delivery"}, "outcome": "unknown"}
    ]
    http.decide(approval)
    run = http.settled(run["run_id"])
    assert made == [7, 7] and [action["outcome"] for action in run["actions"]] == ["unknown", "done"]
    assert UNKNOWN in run["answer"]


@pytest.mark.parametrize(
    "fault", [ToolError("Try again."), httpx.ConnectTimeout("down"), wrapped(ConnectionRefusedError()), refusal(409)]
)
def test_a_write_that_is_known_to_have_failed_may_be_tried_again(shop, model, fault):
    model.specialist = [use("refund", order=7), use("refund", order=7), "OK."]
    http, made = shop(fault, unattended="refund")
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


def test_the_same_call_waits_when_its_turn_is_too_far_back_for_the_model_to_be_shown(shop, model):
    model.specialist = [use("refund", order=7), "It did not go through."]
    http, made = shop()
    http.ask("Please refund my order.", thread_id="t")
    model.specialist = "Noted."
    for _ in range(2):
        http.ask("Here is my story. " * 1700, thread_id="t")
    model.specialist = use("refund", order=7)
    assert http.ask("Refund order 7.", thread_id="t")["status"] == "waiting" and made == [7]
    assert "Please refund my order." not in model.of("supervisor")[-1].text


def test_the_same_call_waits_in_a_client_s_chat_whose_earlier_answer_was_not_final(each_database, shop, model):
    def reply_to(*texts):
        messages = [{"role": ("user", "assistant")[at % 2], "content": text} for at, text in enumerate(texts)]
        return http.post("/v1/chat/completions", json={"messages": messages}).json()

    model.specialist = use("refund", order=7)
    http, made = shop()
    waiting = reply_to("Please refund my order.")["choices"][0]["message"]["content"]
    assert reply_to("Please refund my order.", waiting, "Just do it.")["status"] == "waiting" and made == [7]


def test_a_gap_that_is_asked_again_puts_no_write_to_an_approver(shop, model):
    model.specialist, model.validator = "No.", "FAIL"
    http, made = shop(fault=None, approve={"tool": "refund", "by": "managers"}, team={"limits": {"retries": 0}})
    http.ask("Please refund my order.")
    model.specialist = [use("refund", order=7), "No."]
    [gap] = http.get("/team/gaps").json()["gaps"]
    run = http.settled(http.post(f"/team/gaps/{gap['id']}/runs").json()["run_id"])
    assert (run["status"], made) == ("completed", []) and notice("no_writes", "English", "`refund`") in run["answer"]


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


@pytest.mark.parametrize(("approve", "times", "outcome"), [(True, 2, "done"), (False, 1, "rejected")])
def test_a_workflow_that_was_cut_off_waits_for_the_asker_in_a_later_turn(serve, model, approve, times, outcome):
    began = []

    class SlowAtFirst(Workflow):
        @step
        async def go(self, ev: StartEvent) -> StopEvent:
            began.append(ev.query)
            if len(began) == 1:
                await asyncio.Event().wait()
            return StopEvent("Refunded.")

    http = serve(specialists=specialists(a={"workflow": SlowAtFirst, "timeout": 0.5}))
    model.supervisor = [hand_to("a"), "Sorry."]
    http.ask("Please refund my order.", thread_id="t")
    model.supervisor = [hand_to("a"), "Sorry."]
    run = http.ask("Please try that again.", thread_id="t")
    [approval] = run["approvals"]
    assert len(began) == 1 and (approval["tool"], approval["reason"]) == ("a", notice("repeated", "English"))
    http.decide(approval, approve=approve)
    run = http.settled(run["run_id"])
    assert len(began) == times and [(each["tool"], each["outcome"]) for each in run["actions"]] == [("a", outcome)]
    assert run["decisions"][0]["outcome"] == ("done" if approve else None)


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


@pytest.mark.parametrize(
    ("before", "now", "is_repeat"),
    [
        ({"order": 7, "reason": "damaged"}, {"order": 7, "reason": "retry"}, True),
        ({"order": 7, "coupon": None}, {"order": 7, "coupon": "A1"}, True),
        ({"order": {"id": 7, "note": "late"}}, {"order": {"id": "7.0", "note": "again"}}, True),
        ({"orders": [7, 8]}, {"orders": [9, 8]}, True),
        ({"to": "an"}, {"to": "binh"}, False),
        ({"reason_code": "A1"}, {"reason_code": "B2"}, False),
        ({"order": {"id": 7}}, {"order": {"id": 8}}, False),
        ({"lines": [{"item": 7}]}, {"lines": [{"item": 8}]}, False),
        ({"account": "9704000000000000018"}, {"account": "9704000000000000019"}, False),
    ],
)
def test_codes_are_compared_exactly_at_any_depth_and_notes_never(before, now, is_repeat):
    earlier = Action(tool="refund", arguments=before, outcome="unknown")
    assert repeats(Call(tool="refund", arguments=now), earlier) == is_repeat
