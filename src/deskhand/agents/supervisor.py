"""The supervisor replies by itself, or hands tasks to specialists and writes from what they find."""

from collections.abc import Collection
from dataclasses import dataclass

from pydantic_ai.tools import ToolDefinition

from deskhand.access import labelling, reading
from deskhand.agents import prompts
from deskhand.agents.context import Turn
from deskhand.agents.external import ExternalCaller, assignment_for
from deskhand.agents.loop import make_calls, next_round
from deskhand.agents.router import Router
from deskhand.agents.specialist import as_the_model_sees, call_tools, work_on
from deskhand.agents.speculation import speculating
from deskhand.agents.state import HANDOFF, SUPERVISOR, Call, Round, State, Work
from deskhand.core.text import paragraphs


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
    tools = [
        ToolDefinition(name=HANDOFF + name, description=config.description, parameters_json_schema=prompts.TASK)
        for name, config in team.items()
    ]
    if turn.agents.router and turn.state.is_opening:
        await _route(turn.agents.router, turn.state, team)
    leader = turn.agents.supervisor
    own = await leader.tools_for(turn.state.user, turn.state.question)
    tools += [as_the_model_sees(tool, leader) for tool in own.tools]
    hint = paragraphs(own.instructions, await turn.briefing.for_supervisor())
    while True:
        async with speculating(turn) as speculation:
            round = await next_round(turn, work, tools, hint, limit=turn.budget.limits.hops, streamed=True)
            if speculation and _is_forwarded(round):
                await speculation.keep(round.calls[0])
        if not round.calls:
            return Writing(round.text or "", work)
        handoffs = [call for call in round.calls if call.is_handoff]
        await make_calls(handoffs, lambda call: _hand_off(turn, call), turn.journal)
        await call_tools(turn, leader, own, [call for call in round.calls if not call.is_handoff])
        first = round.calls[0]
        if _is_forwarded(round) and first.work and not first.failed:
            return Writing(first.result or "", first.work, first)
        work.rounds.append(Round())


async def _route(router: Router, state: State, team: Collection[str]) -> None:
    """Write the supervisor's first handoff for it, if the router is sure of the specialist."""
    first = state.work.rounds[0]
    if name := await router.route(state.question, team):
        first.calls = [Call(tool=HANDOFF + name, arguments={"task": state.question, "final": True})]
        first.text, state.routed = "", True


def _is_forwarded(round: Round) -> bool:
    """Return whether the round is a single `final` handoff, whose result goes to the user as it is."""
    return len(round.calls) == 1 and round.calls[0].arguments.get("final") in (True, "true")


async def _hand_off(turn: Turn, call: Call) -> None:
    name = call.tool.removeprefix(HANDOFF)
    if name not in reading.specialists_for(turn.agents.team, turn.state.user):
        call.result, call.failed = f"There is no tool named {call.tool}.", True
        return
    if not call.work:
        task = str(call.arguments.get("task") or "").strip() or turn.state.question
        call.work = Work(agent=name, rounds=[Round(prompt=task, query=task)], had_read=call.had_read)
        turn.state.label |= labelling.of_handoff(name)
    if call.work.rounds[-1].text is None and not call.approval:  # Otherwise the handoff is resuming.
        turn.journal.step("tool_start", SUPERVISOR, call.work.task, call)
    agent, answering = turn.agents.specialists[name], _is_forwarded(turn.state.work.rounds[-1])
    if agent.external:
        caller = ExternalCaller(agent, turn.state, turn.budget, turn.journal, turn.gates, turn.agents.realms)
        assignment = assignment_for(agent, call, turn.prompt_context(name), turn.journal)
        await caller.call(call, assignment, answering=answering)
    else:
        call.result = await work_on(turn, agent, call.work, streamed=answering)
    turn.journal.step("node_end", name)
    # A finding is hidden from the steps if the draft that repeats it may be withheld.
    is_hidden = turn.agents.may_withhold and not call.failed
    turn.journal.step("tool_end", SUPERVISOR, "" if is_hidden else call.result or "", call)
