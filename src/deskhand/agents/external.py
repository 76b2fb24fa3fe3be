"""Hand a task to a workflow or other external agent. Deskhand cannot see all it does, so assumes it writes."""

from dataclasses import dataclass, replace

from pydantic_ai.messages import ModelRequest

from deskhand.access import calls
from deskhand.agents import prompts
from deskhand.agents.agent import Agent
from deskhand.agents.binding import Realms
from deskhand.agents.budget import BudgetSpent, TurnBudget
from deskhand.agents.gates import Gates, Hold, Paused
from deskhand.agents.inner_calls import InnerCalls
from deskhand.agents.journal import Journal
from deskhand.agents.profiles.base import PromptContext
from deskhand.agents.state import Call, State
from deskhand.agents.tool_call import (
    RESULT_CHARACTERS,
    fail_unapproved,
    hold_back,
    is_clipped,
    lost_its_reply,
    storable,
)
from deskhand.config.team import Gate
from deskhand.core.errors import describe
from deskhand.core.events import HUMAN_INPUT, Why
from deskhand.core.evidence import Evidence
from deskhand.core.labels import Label
from deskhand.core.text import clean, clip, paragraphs
from deskhand.tools.base import as_text
from deskhand.tools.external.assignment import Assignment, Finding, Held, Question, Reply


@dataclass(frozen=True)
class ExternalCaller:
    """Runs one external agent's tasks in one turn."""

    _agent: Agent
    _state: State
    _budget: TurnBudget
    _journal: Journal
    _gates: Gates
    _realms: Realms

    async def call(self, call: Call, assignment: Assignment, *, answering: bool) -> None:
        """Run the agent, and store its finding in the handoff. Raise `Paused` if it must wait for a person.

        With `answering`, the finding goes to the user as it is, and the supervisor does not rewrite it.
        """
        agent, state = self._agent, self._state
        if not (state.may_write or agent.as_one_tool.read_only):
            call.result, call.failed = hold_back(call, "no_writes"), True
            return
        inner = InnerCalls(agent, state, self._gates, call)
        is_new = not (call.approval or call.started or inner.is_resuming)
        if call.work and is_new and (why := _why_it_waits(state, agent, call)):
            if state.user.anonymous:
                call.result, call.failed = hold_back(call, "sign_in"), True
                return
            await self._ask(call, Hold(Gate(tool=agent.name), why), {"task": call.work.task})
        await self._gates.ask_again_if_restored(agent, call)
        if (call.approval and call.approval.status == "open") or await inner.are_undecided():
            raise Paused
        if call.gate_approval and call.gate_approval.status != "approved":
            fail_unapproved(call)
            return
        outcome = await self._run(call, replace(assignment, guard=inner if inner.is_needed else None), inner)
        if isinstance(outcome, Held):
            await inner.ask(outcome.saved)
            raise Paused
        if isinstance(outcome, Question):
            self._record_reading(as_text(outcome.details))
            gate = agent.gate(HUMAN_INPUT) or Gate(tool=HUMAN_INPUT)
            # The user's reply might let the agent write.
            if state.user.anonymous and not (gate.by or agent.as_one_tool.read_only):
                call.result, call.failed = hold_back(call, "sign_in"), True
                return
            await self._gates.ask(agent, call, Hold(gate, "listed"), outcome.details, {})
            call.saved, call.started = outcome.saved, False
            raise Paused
        call.saved, call.outcome = None, call.outcome or ("failed" if isinstance(outcome, str) else "done")
        if isinstance(outcome, str):
            call.result, call.failed, state.cause = outcome, True, "tool_failed"
            return
        label = self._record_reading(outcome.text)
        call.result = clean(clip(outcome.text, RESULT_CHARACTERS)).strip()
        if not call.result:
            call.result, call.failed = f"{agent.name} finished, and said nothing.", True
        elif not (answering or call.evidence):  # The supervisor will write from this, and must cite it.
            named, cut = agent.name, is_clipped(call.result)
            finding = Evidence(text=call.result, title=named, location=named, cut=cut, computed=True)
            call.evidence.append(state.cite(finding.labelled(label)))
            call.result = ""

    def _record_reading(self, text: str) -> Label:
        """Add the label of a text that the agent gave to the turn's, and return it."""
        label = self._agent.label_of(self._agent.as_one_tool, [text])
        self._state.label |= label
        return label

    async def _ask(self, call: Call, hold: Hold, arguments: dict[str, str]) -> None:
        origins = await self._gates.origins(self._agent.as_one_tool, arguments, arguments)
        await self._gates.ask(self._agent, call, hold, arguments, origins)

    async def _run(self, call: Call, assignment: Assignment, inner: InnerCalls) -> Finding | Question | Held | str:
        """Return what the agent ended or stopped with, or a string that says what went wrong."""
        agent, state = self._agent, self._state
        assert agent.external
        if call.started:
            return _cut_off(agent, call, "was cut off")
        if any(earlier.name == agent.name and earlier.outcome == "unknown" for earlier in state.handoffs):
            return f"Not run: the earlier work of {agent.name} may have taken effect. Say so."
        if agent.external.sends_bare_id and not await self._realms.admits(state, agent.name, agent.config.realms):
            assignment = replace(assignment, is_of_other_realm=True)
        if call.approval and call.approval.is_question:
            status = call.approval.status
            reply = Reply(call.saved, status == "approved", call.approval.note, expired=status == "expired")
            assignment = replace(assignment, reply=reply)
        self._budget.require_time()  # Work for which no time is left must not be recorded as started.
        call.started = bool(call.approval) or inner.is_resuming or not agent.as_one_tool.read_only
        approved = inner.start_approved()
        await self._journal.save()
        if any(map(self._gates.is_used_up, [call, *approved])):
            return _cut_off(agent, call, "was given this reply before")
        try:
            async with self._budget.in_time(), self._budget.clock.timeout(agent.config.timeout):
                return await agent.external.run(assignment)
        except BudgetSpent:
            raise
        except TimeoutError:
            return _cut_off(agent, call, "did not finish in time")
        except Exception as error:
            if call.started and lost_its_reply(error):
                return _cut_off(agent, call, "lost its connection")
            self._record_reading(describe(error))
            return f"{agent.name} failed. {describe(error)}"
        finally:
            inner.settle()


def _why_it_waits(state: State, agent: Agent, call: Call) -> Why | None:
    """Return why the asker must approve the agent's task, if they must.

    Tasks are free text and cannot be compared, so after one was cut off in an earlier turn, any new one may repeat it.
    """
    cut_off = (action.tool for exchange in state.history for action in exchange.unknown_actions)
    if not agent.as_one_tool.read_only and agent.name in cut_off:
        return "repeated"
    return calls.risk_of(agent.as_one_tool, state.read_before(call))


def _cut_off(agent: Agent, call: Call, how: str) -> str:
    if not call.started:
        return f"{agent.name} {how}."
    call.outcome = "unknown"
    return f"{agent.name} {how}, so the outcome of its work is unknown. Say so, and do not hand off again."


def assignment_for(agent: Agent, call: Call, context: PromptContext, journal: Journal) -> Assignment:
    """Return a handoff's task, with the callbacks by which an external agent uses the model, evidence and events."""
    assert call.work
    state, team = context.state, context.team
    running: dict[str, list[Call]] = {}

    async def complete(prompt: str) -> str:
        system = paragraphs(prompts.instructions(team, agent.name), prompts.asker(state))
        response = await context.model.ask(prompts.instructed(system, [ModelRequest.user_text_prompt(clean(prompt))]))
        return response.text or ""

    def cite(evidence: Evidence) -> str:
        label = agent.label_of(agent.as_one_tool, [evidence.text, evidence.title, evidence.location])
        if (number := state.cite(storable(evidence).labelled(label))) not in call.evidence:
            call.evidence.append(number)
        return f"[{number}]"

    def report(name: str, ended: bool) -> None:
        copies = running.setdefault(name, [])
        step = copies.pop(0) if ended and copies else Call(tool=clean(name), arguments={})
        if not ended:
            copies.append(step)
        journal.step("tool_end" if ended else "tool_start", agent.name, call=step)

    return Assignment(
        call.work.task,
        state.user,
        complete,
        cite,
        report,
        rules=team.rules.strip(),
        has_read_outside_text=lambda: state.label.outside,
    )
