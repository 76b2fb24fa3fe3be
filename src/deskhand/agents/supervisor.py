"""The supervisor replies by itself, or hands tasks to specialists and writes from what they find."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from pydantic_ai.tools import ToolDefinition

from deskhand.access import labelling, reading
from deskhand.agents import earlier, prompts, reports
from deskhand.agents.context import Turn
from deskhand.agents.external import ExternalCaller, assignment_for
from deskhand.agents.loop import make_calls, next_round
from deskhand.agents.router import Router
from deskhand.agents.specialist import call_tools, definitions, work_on
from deskhand.agents.speculation import speculating
from deskhand.agents.state import HANDOFF, SUPERVISOR, Call, Round, State, Work
from deskhand.core.text import markers, paragraphs


@dataclass
class Writing:
    """Text for the user, with the work that produced it and, if a specialist wrote it, that specialist's handoff."""

    text: str
    work: Work
    handoff: Call | None = None


async def supervise(turn: Turn) -> Writing:
    """Run the supervisor until it has a draft: its own text, or the answer of a lone `final` handoff."""
    work = turn.state.work
    team = reading.specialists_for(turn.agents.team, turn.state.user)
    leader, handoffs = turn.agents.supervisor, [_handoff_to(turn, name) for name in team]
    if turn.agents.router and turn.state.is_opening:
        await _route(turn.agents.router, turn.state, team)
    own = await leader.tools_for(turn.state.user, turn.state.question)
    hint = paragraphs(own.instructions, await turn.briefing.for_supervisor())
    while True:
        async with speculating(turn) as speculation:
            round = await next_round(turn, work, handoffs + definitions(turn, leader, own, work), hint, streamed=True)
            if speculation and _is_forwarded(work):
                await speculation.keep(round.calls[0])
        if not round.calls:
            return Writing(await _whole(turn.state, work, round.text or ""), work)
        await make_calls((call for call in round.calls if call.is_handoff), partial(_hand_off, turn), turn.journal)
        await call_tools(turn, leader, own, work, [call for call in round.calls if not call.is_handoff])
        first = round.calls[0]
        if _is_forwarded(work) and first.work and not (first.failed or first.work.is_unfinished):
            return Writing(first.result or "", first.work, first)
        work.rounds.append(Round())


def _handoff_to(turn: Turn, name: str) -> ToolDefinition:
    """Describe a specialist. A small model picks one by its owner's words alone, which more words would drown."""
    agent, can_plan = turn.agents.specialists[name], turn.agents.supervisor.profile.calls_tools
    description = agent.description if can_plan else agent.config.description
    return ToolDefinition(name=HANDOFF + name, description=description, parameters_json_schema=prompts.TASK)


async def _route(router: Router, state: State, team: Collection[str]) -> None:
    """Write the supervisor's first handoff for it, if the router is sure of the specialist."""
    first = state.work.rounds[0]
    if name := await router.route(state.question, team):
        first.calls = [Call(tool=HANDOFF + name, arguments={"task": state.question, "final": True})]
        first.text, state.routed = "", True


def _is_forwarded(work: Work) -> bool:
    """Return whether the supervisor's last round is a single `final` handoff, whose result goes to the user as it is.

    One that is made to mend a section of a report must not take the place of the whole report.
    """
    calls = work.rounds[-1].calls
    return len(calls) == 1 and calls[0].arguments.get("final") in (True, "true") and not work.rewriting


async def _whole(state: State, work: Work, reply: str) -> str:
    """Return an agent's reply with this turn's own markers. Rewritten sections are put back into their report."""
    reply = earlier.adopted(state, reply)
    if not work.rewriting:
        return reply
    return await asyncio.to_thread(reports.mended, state.drafts[-1].text, work.rewriting, reply)


def _begin(turn: Turn, name: str, call: Call) -> Work:
    """Return a specialist's new work. It opens with the earlier evidence that the task cites, or else with a search."""
    state, agent = turn.state, turn.agents.specialists[name]
    given = str(call.arguments.get("task") or "").strip() or state.question
    first = Round(prompt=(task := earlier.adopted(state, given)), query=task)
    if task != given and agent.profile.calls_tools and not agent.external:
        cited = list(filter(state.has_evidence, markers.cited(task)))
        first.prefetched = [Call(tool=earlier.SHOWING, arguments={}, result="", evidence=cited)]
    return Work(agent=name, rounds=[first], had_read=call.had_read, began=turn.budget.clock.seconds)


async def _hand_off(turn: Turn, call: Call) -> None:
    name = call.tool.removeprefix(HANDOFF)
    if name not in reading.specialists_for(turn.agents.team, turn.state.user):
        call.result, call.failed = f"There is no tool named {call.tool}.", True
        return
    if not call.work:
        call.work = _begin(turn, name, call)
        turn.state.label |= labelling.of_handoff(name)
    if call.work.rounds[-1].text is None and not call.approval:  # Otherwise the handoff is resuming.
        title = "" if turn.agents.may_withhold else str(call.arguments.get("title") or "")
        turn.journal.step("tool_start", SUPERVISOR, call.work.task, call, title=title)
    agent, answering = turn.agents.specialists[name], _is_forwarded(turn.state.work)
    if agent.external:
        caller = ExternalCaller(agent, turn.state, turn.budget, turn.journal, turn.gates, turn.agents.realms)
        assignment = assignment_for(agent, call, turn.prompt_context(name), turn.journal)
        await caller.call(call, assignment, answering=answering)
    else:
        finding = await _whole(turn.state, call.work, await work_on(turn, agent, call.work, streamed=answering))
        may_go_on = call.work.is_unfinished and turn.agents.supervisor.profile.calls_tools
        call.result = paragraphs(finding, prompts.RAN_OUT if may_go_on else "")
    turn.journal.step("node_end", name)
    # A finding is hidden from the steps if the draft that repeats it may be withheld.
    is_hidden = turn.agents.may_withhold and not call.failed
    turn.journal.step("tool_end", SUPERVISOR, "" if is_hidden else call.result or "", call)
