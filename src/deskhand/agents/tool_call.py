"""Make a tool call, and turn whatever happens into a result that the model can read.

An interrupted call that may have changed something is repeated only if the tool is idempotent or a person approves.
"""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from deskhand.agents import binding, earlier, prompts
from deskhand.agents.agent import Agent
from deskhand.agents.budget import BudgetSpent, TurnBudget
from deskhand.agents.gates import Gates, Hold, Paused
from deskhand.agents.journal import Journal
from deskhand.agents.long_reading import TurnReader
from deskhand.agents.result_tools import results_for
from deskhand.agents.sight import viewable
from deskhand.agents.state import Call, HeldBack, State, Work
from deskhand.config.team import Gate
from deskhand.config.telemetry import span
from deskhand.core import user_code
from deskhand.core.errors import DeskhandError, InputError, ServiceError, describe
from deskhand.core.events import ActionOutcome
from deskhand.core.evidence import Evidence
from deskhand.core.labels import Label
from deskhand.core.text import CUT, as_stored, clean, clip, paragraphs, web_address
from deskhand.tools.base import OutcomeUnknown, Result, Tool, ToolContext, ToolError
from deskhand.tools.limits import ToolLimits
from deskhand.tools.table_queries import QUERY_TABLE

TOOL_SECONDS = 60
RESULT_CHARACTERS = ToolLimits.result_characters
"""The most text that is stored of a tool's request, and of what an external agent returns."""
UNKNOWN = "The call was cut off, so its outcome is unknown: it may have taken effect. Say so, and do not repeat it."
HELD_BACK: dict[HeldBack, str] = {
    "sign_in": "Not run: the user must approve it, and they are not signed in. Tell them to sign in first.",
    "ask_privately": "Not run: others can read this conversation. Tell the user to ask in a direct message.",
    "no_writes": "Not run: this is a trial, in which nothing may be changed. Say so.",
    "nobody_to_ask": "Not run: this is a trial, so nobody can approve it. Say so.",
}
BESIDE_A_FAILURE = "Not run: a call that was made beside it failed, so it might use the wrong result."
GATEWAY_FAULTS = (502, 504)
"""With these statuses, a proxy says that it passed the request on and got no proper reply."""
BROKEN_REPLIES = ("ReadError", "RemoteProtocolError", "ServerDisconnectedError", "IncompleteRead")

_in_flight: set[asyncio.Future[Any]] = set()


@dataclass(frozen=True)
class ToolCaller:
    """Makes one agent's tool calls in one turn."""

    _agent: Agent
    _work: Work
    _state: State
    _budget: TurnBudget
    _journal: Journal
    _gates: Gates
    _offered: frozenset[str]
    """The names of all the tools that the agent has."""
    _reader_for: Callable[[Call], TurnReader]

    async def call(self, call: Call, tool: Tool | None) -> None:
        """Make or refuse the call, and store its result in it. Raise `Paused` if it must wait for an approval."""
        agent, state, refusal = self._agent, self._state, ""
        if tool and state.shared_thread and binding.is_personal(agent.config, tool) and not call.started:
            refusal = hold_back(call, "ask_privately")
        elif call.approval:
            await self._gates.ask_again_if_restored(agent, call)
        elif tool:
            binding.bind(state, agent.config, call, tool)
            refusal = "" if call.started else await self._prepare(call, tool)
        status = call.approval.status if call.approval else "approved"
        if status == "open":
            raise Paused
        arguments = json.dumps(call.arguments, ensure_ascii=False)
        self._journal.step("tool_start", agent.name, arguments, call, work=self._work)
        if refusal:
            _fail(call, refusal)
        elif call.started and not (tool and _may_be_made_again(agent, call, tool)):
            _fail(call, UNKNOWN, "unknown")
        elif status != "approved":
            fail_unapproved(call)
        elif not tool:
            call.hindrance = f"There is no tool named {call.tool} just now."
            _fail(call, f"Not run: there is no tool named {call.tool} just now.")
        else:
            async with self._journal.risking_crash():
                await self._run(call, tool)
        self._journal.step("tool_end", agent.name, prompts.observation(state, call), call)

    async def _prepare(self, call: Call, tool: Tool) -> str:
        """Ask for approval if the call needs it. Return the reason for refusing the call, or an empty string."""
        agent, state = self._agent, self._state
        hold = self._gates.hold_for(agent, call, tool)
        beside = (one for one in self._work.rounds[-1].calls if one.tool != call.tool or one.tool == QUERY_TABLE)
        if tool.uses_results and any(one.failed for one in beside):
            return BESIDE_A_FAILURE
        if tool.estimate:
            try:
                size = await tool.estimate(call.arguments | call.bound, self._context(call, tool))
                cost = await self._reader_for(call).cost_to_approve(size, agent.team)
            except (DeskhandError, ValidationError) as error:
                state.label |= error.label if isinstance(error, ToolError) else Label()
                return f"Not run. {describe(error)}"
            if cost and (hold or not tool.unattended):
                hold = (hold or Hold(Gate(tool=tool.name), "cost"))._replace(cost=cost)
        # An evaluation may expect a call to wait for approval, and that is safe because nobody can approve it there.
        # When a gap's question is asked again, the approval would be a real one.
        if not (tool.read_only or state.may_write or (hold and state.is_eval)):
            return hold_back(call, "no_writes")
        if not hold:
            return ""
        if reason := nobody_decides(state, hold.gate):
            return hold_back(call, reason)
        try:
            arguments = await user_code.call(tool.as_received, call.arguments, call.bound)
        except Exception as error:
            return f"Not run: the arguments are not valid. {describe(error)}"
        origins = await self._gates.origins(tool, arguments, call.arguments)
        await self._gates.ask(agent, call, hold, arguments, origins)
        return ""

    def _context(self, call: Call, tool: Tool) -> ToolContext:
        agent, state = self._agent, self._state
        results = results_for(state, self._work, call) if tool.uses_results else []
        return agent.tool_context(
            state.user,
            results=[state.evidence[number - 1] for number in results],
            reader=self._reader_for(call) if tool.estimate else None,
            call_key=call.key,
            evidence=tuple(state.evidence),
            conversation=state.conversation,
            run_id=state.run_id,
            asked=state.asked,
            offered=self._offered,
            viewable_attachments=[one.id for one in viewable(state, agent.team)],
        )

    async def _run(self, call: Call, tool: Tool) -> None:
        agent, state = self._agent, self._state
        seconds = None if tool.estimate else agent.config.timeout or TOOL_SECONDS
        if tool.uses_results and str(number := call.arguments.get("evidence")).isdecimal():
            call.arguments["evidence"] = earlier.adopt(state, int(str(number)))
        context = self._context(call, tool)

        async def run_traced() -> Result:
            with span(f"execute_tool {tool.name}", {"gen_ai.agent.name": agent.name, "gen_ai.tool.name": tool.name}):
                return await tool.run(call.arguments, context, call.bound)

        if not call.approval:
            self._budget.require_time()  # A call for which no time is left must not be recorded as started.
        call.started = bool(agent.gate(call.tool)) or not tool.read_only
        if tool.own_search and not call.started:
            self._journal.save_soon()
        else:
            await self._journal.save()
        if not _may_be_made_again(agent, call, tool) and self._gates.is_used_up(call):
            _fail(call, UNKNOWN, "unknown")
            return
        try:
            async with asyncio.timeout(seconds):
                if tool.estimate:
                    with self._budget.clock.reading():
                        result = await run_traced()
                elif call.approval:  # Neither a cancel nor the turn's time limit interrupts an approved call.
                    _in_flight.add(task := asyncio.create_task(run_traced()))
                    task.add_done_callback(_in_flight.discard)
                    result = await asyncio.shield(task)
                else:
                    async with self._budget.in_time():
                        result = await run_traced()
        except BudgetSpent:
            raise
        except TimeoutError:
            state.cause = "tool_failed"
            _lose(call, f"The tool gave no result within {seconds or TOOL_SECONDS:g} s.")
        except asyncio.CancelledError:
            if (current := asyncio.current_task()) and current.cancelling():
                raise
            _lose(call, "The call was cut off.")  # Only something that the tool awaited was cancelled, not the run.
        except OutcomeUnknown:
            _lose(call, "The call was cut off.")
        except Exception as error:
            state.cause = "tool_failed" if _is_outage(error) else state.cause
            (_lose if lost_its_reply(error) else _fail)(call, f"The tool failed. {describe(error)}")
            # An error can quote whatever a result can.
            state.label |= agent.label_of(tool, [describe(error)])
            state.label |= error.label if isinstance(error, ToolError) else Label()
        else:
            texts = [] if result.is_blank else [result.note, *(_all_text(item, tool) for item in result.evidence)]
            _store_result(state, call, result, agent.label_of(tool, texts), context.limits.result_characters)
        if call.approval:
            await self._journal.save()


def nobody_decides(state: State, gate: Gate) -> HeldBack | None:
    """Return why the asker cannot approve a call, if the gate leaves it to them and they cannot."""
    if gate.by:
        return None
    return "nobody_to_ask" if state.is_gap else "sign_in" if state.user.anonymous else None


def hold_back(call: Call, reason: HeldBack) -> str:
    """Record why the call is not made, and return what the model is told."""
    call.held_back = reason
    return HELD_BACK[reason]


def fail_unapproved(call: Call) -> None:
    """End a call whose approval was declined or has expired."""
    if call.approval and call.approval.status == "rejected":
        _fail(call, f"Not run: the person declined it. {call.approval.note or ''}".strip(), "rejected")
    else:
        _fail(call, "Not run: nobody approved it in time.", "expired")


def _may_be_made_again(agent: Agent, call: Call, tool: Tool) -> bool:
    """Return whether a call that a crash interrupted may be repeated. A tool given the call's key can spot a repeat."""
    is_harmless = tool.read_only or tool.idempotent or "call.key" in binding.facts_for(agent.config, tool).values()
    return is_harmless and not (agent.gate(call.tool) or (call.approval and call.approval.why == "listed"))


def lost_its_reply(error: BaseException | None) -> bool:
    """Return whether a request that the tool sent timed out or lost its connection, and so may have been served.

    HTTP clients and database drivers share no base class for these faults, so the names of errors are compared too.
    """
    if error is None or isinstance(error, ToolError):
        return False
    if isinstance(error, BaseExceptionGroup):
        return any(map(lost_its_reply, error.exceptions))
    if getattr(getattr(error, "response", None), "status_code", None) in GATEWAY_FAULTS:
        return True
    name = type(error).__name__
    if isinstance(error, ConnectionRefusedError) or name in ("ConnectError", "ConnectTimeout", "PoolTimeout"):
        return False
    is_lost = isinstance(error, ConnectionError) or "Timeout" in name or name in BROKEN_REPLIES
    return is_lost or lost_its_reply(error.__cause__ or error.__context__)


def _lose(call: Call, observation: str) -> None:
    """Fail a call whose result never arrived. Its outcome is unknown only if it may have changed something."""
    if call.started:
        _fail(call, UNKNOWN, "unknown")
    else:
        _fail(call, observation)


def _is_outage(error: Exception) -> bool:
    """Return whether the error means that the tool is broken, and not that it refused bad input such as wrong SQL."""
    refusal = isinstance(error, ToolError | InputError | ValidationError)
    return not refusal or isinstance(error.__cause__, ServiceError | OSError)


def _all_text(item: Evidence, tool: Tool) -> str:
    """Return what a model is shown of the evidence, apart from the tool's own name."""
    return paragraphs(item.text, *(name for name in (item.title, item.location) if name != tool.name))


def _store_result(state: State, call: Call, result: Result, label: Label, room: int) -> None:
    state.label |= label
    notes = [clean(clip(result.note, room))]
    for place, evidence in enumerate(result.evidence):
        if room <= 0:
            notes.append(f"(cut: {len(result.evidence) - place} more results are too long to show)")
            break
        call.evidence.append(state.cite(storable(evidence, room).labelled(label)))
        room -= len(evidence.text) + 50
    for chart in result.charts:  # A chart replaces an earlier one that is identical or has the same title.
        others = (drawn for drawn in state.charts if drawn != chart and (chart.untitled or drawn.title != chart.title))
        state.charts = [*others, chart][-10:]
    call.extents = list(result.extents)
    call.result, call.outcome = "\n".join(filter(None, notes)), "done"


def _fail(call: Call, observation: str, outcome: ActionOutcome = "failed") -> None:
    call.result, call.failed, call.outcome = observation, True, outcome


def storable(evidence: Evidence, room: int = RESULT_CHARACTERS) -> Evidence:
    """Return the evidence cut to size, with secrets hidden, and without characters that a database would refuse."""
    limits = {"text": room, "title": 300, "location": 2000, "request": RESULT_CHARACTERS}
    texts = {name: clip(getattr(evidence, name), limit) for name, limit in limits.items()}
    update = {name: as_stored(text) for name, text in texts.items()}
    cut = evidence.cut or is_clipped(texts["text"])
    return evidence.model_copy(update={**update, "cut": cut, "url": web_address(evidence.url)})


def is_clipped(text: str) -> bool:
    """Return whether `clip` has cut this text, here or before a user's code passed it on.

    The public `run_python` returns a plain string, so the note at its end is the only sign that it was cut.
    """
    return text.endswith(CUT)
