"""One tool call. Whatever happens to it becomes an observation, and a gated one runs at most once."""

import asyncio
import json
from datetime import UTC, datetime
from typing import Any
from unicodedata import normalize

from pydantic import ValidationError

from deskhand import user_code
from deskhand.agents import prompts
from deskhand.agents.agent import Agent
from deskhand.agents.context import BudgetSpent, Paused, Turn
from deskhand.agents.state import Call, State
from deskhand.errors import InputError, ServiceError, describe
from deskhand.events import ActionOutcome, Approval
from deskhand.evidence import Evidence
from deskhand.logs import span
from deskhand.team import Gate
from deskhand.text import clean, clip, redact, web_address
from deskhand.tools.base import OutcomeUnknown, Result, Tool, ToolContext, ToolError

TOOL_SECONDS = 60
RESULT_CHARACTERS, SMALL_RESULT_CHARACTERS = 20_000, 3_000
UNKNOWN = "The call was cut off, so its outcome is unknown: it may have taken effect. Say so, and do not repeat it."

_in_flight: set[asyncio.Future[Any]] = set()


async def call_tool(turn: Turn, agent: Agent, call: Call, tool: Tool | None) -> None:
    gate, refusal = agent.gate(call.tool), ""
    if tool and not call.approval:
        _bind(turn.state, agent, call, tool)
        if gate:
            try:
                arguments = await user_code.call(tool.as_received, call.arguments, call.bound)
                call.approval = approval_for(turn.state, agent.name, call.key, arguments, gate)
            except Exception as error:
                refusal = f"Not run: the arguments are not valid. {describe(error)}"
    status = call.approval.status if call.approval else "approved"
    if status == "open":
        raise Paused
    turn.step("tool_start", agent.name, json.dumps(call.arguments, ensure_ascii=False), call)
    if refusal:
        _fail(call, refusal)
    elif call.started:
        _fail(call, UNKNOWN, "unknown")
    elif call.approval and status == "rejected":
        _fail(call, f"Not run: the person declined it. {call.approval.note or ''}".strip(), "rejected")
    elif status != "approved":
        _fail(call, "Not run: nobody approved it in time.", "expired")
    elif not tool:
        call.hindrance = f"There is no tool named {call.tool} just now."
        _fail(call, f"Not run: there is no tool named {call.tool} just now.")
    else:
        async with turn.calling():
            await _run(turn, agent, call, tool)
    turn.step("tool_end", agent.name, prompts.observation(turn.state, call), call)


def approval_for(state: State, agent: str, id: str, arguments: dict[str, Any], gate: Gate) -> Approval:
    now = datetime.now(UTC)
    return Approval(
        id=id,
        run_id=state.run_id,
        agent=agent,
        tool=gate.tool,
        arguments=arguments,
        user_id=state.user.id,
        user_name=state.user.name,
        by=gate.by,
        requested_at=now,
        expires_at=now + gate.expires if gate.expires else None,
    )


def _bind(state: State, agent: Agent, call: Call, tool: Tool) -> None:
    """Fill in who is asking, over whatever the model sent."""
    user = state.user
    facts = {"user.id": user.id, "user.realm": user.realm, "user.groups": list(user.groups)}
    facts |= {"thread.id": state.thread_id, "run.id": state.run_id, "call.key": call.key}
    takes = tool.parameters.get("properties", {})
    call.arguments = {name: value for name, value in call.arguments.items() if name not in agent.config.bind}
    call.bound = {name: facts[source] for name, source in agent.config.bind.items() if name in takes}


async def _run(turn: Turn, agent: Agent, call: Call, tool: Tool) -> None:
    seconds = agent.config.timeout or TOOL_SECONDS
    state = turn.state
    context = ToolContext(
        state.user, call.key, agent.model.small, evidence=tuple(state.evidence), conversation=state.conversation
    )

    async def run_traced() -> Result:
        with span(f"execute_tool {tool.name}", {"gen_ai.agent.name": agent.name, "gen_ai.tool.name": tool.name}):
            return await tool.run(call.arguments, context, call.bound)

    call.started = bool(call.approval)
    if tool.own_search and not call.approval:
        turn.save_soon()
    else:
        await turn.save()
    try:
        async with asyncio.timeout(seconds):
            if call.approval:  # An approved call is not interrupted halfway, by a cancel or by the turn's time limit.
                _in_flight.add(task := asyncio.create_task(run_traced()))
                task.add_done_callback(_in_flight.discard)
                result = await asyncio.shield(task)
            else:
                async with turn.in_time():
                    result = await run_traced()
    except BudgetSpent:
        raise
    except TimeoutError:
        state.cause = "tool_failed"
        _fail(call, UNKNOWN if call.approval else f"The tool gave no result within {seconds:g} s.", "unknown")
    except asyncio.CancelledError:
        if (current := asyncio.current_task()) and current.cancelling():
            raise
        _fail(call, UNKNOWN, "unknown")  # The run goes on: only something that the tool awaited was cancelled.
    except OutcomeUnknown:
        _fail(call, UNKNOWN, "unknown")
    except Exception as error:
        state.cause = "tool_failed" if _is_outage(error) else state.cause
        _fail(call, f"The tool failed. {describe(error)}")
    else:
        _store_result(turn.state, call, result, SMALL_RESULT_CHARACTERS if agent.model.small else RESULT_CHARACTERS)
    if call.approval:
        await turn.save()


def _is_outage(error: Exception) -> bool:
    """And not a refusal of what the model asked for, such as bad SQL."""
    refusal = isinstance(error, ToolError | InputError | ValidationError)
    return not refusal or isinstance(error.__cause__, ServiceError | OSError)


def _store_result(state: State, call: Call, result: Result, room: int) -> None:
    notes = [clean(clip(result.note, room))]
    for place, evidence in enumerate(result.evidence):
        if room <= 0:
            notes.append(f"(cut: {len(result.evidence) - place} more results are too long to show)")
            break
        call.evidence.append(state.cite(storable(evidence, room)))
        room -= len(evidence.text) + 50
    for chart in result.charts:  # A chart that is drawn again, under the same title or alike, replaces the earlier one.
        others = (drawn for drawn in state.charts if drawn != chart and (chart.untitled or drawn.title != chart.title))
        state.charts = [*others, chart][-10:]
    call.extents = list(result.extents)
    call.result, call.outcome = "\n".join(filter(None, notes)), "done"


def _fail(call: Call, observation: str, outcome: ActionOutcome = "failed") -> None:
    call.result, call.failed, call.outcome = observation, True, outcome


def storable(evidence: Evidence, room: int = RESULT_CHARACTERS) -> Evidence:
    limits = {"text": room, "title": 300, "location": 2000, "request": RESULT_CHARACTERS}
    update = {
        name: normalize("NFC", redact(clean(clip(getattr(evidence, name), limit)))) for name, limit in limits.items()
    }
    return evidence.model_copy(update={**update, "url": web_address(evidence.url)})
