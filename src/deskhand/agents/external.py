"""A task for a workflow or an external agent. What it did is unknown to us, so it is never run twice."""

import asyncio
from dataclasses import replace
from uuid import uuid4

from pydantic_ai.messages import ModelRequest

from deskhand.agents import prompts
from deskhand.agents.agent import Agent
from deskhand.agents.context import BudgetSpent, Paused, Turn
from deskhand.agents.state import Call
from deskhand.agents.tool_call import RESULT_CHARACTERS, approval_for, storable
from deskhand.errors import describe
from deskhand.events import HUMAN_INPUT
from deskhand.evidence import Evidence
from deskhand.team import Gate
from deskhand.text import clean, clip, paragraphs
from deskhand.tools.external.assignment import Assignment, Finding, Question, Reply


async def delegate(turn: Turn, agent: Agent, call: Call, *, answering: bool) -> None:
    if call.approval and call.approval.status == "open":
        raise Paused
    outcome = await _run(turn, agent, call)
    if isinstance(outcome, Question):
        gate = agent.gate(HUMAN_INPUT) or Gate(tool=HUMAN_INPUT)
        call.approval = approval_for(turn.state, agent.name, uuid4().hex, outcome.details, gate)
        call.saved, call.started = outcome.saved, False
        raise Paused
    call.saved = None
    if isinstance(outcome, str):
        call.result, call.failed, turn.state.cause = outcome, True, "tool_failed"
        return
    call.result = clean(clip(outcome.text, RESULT_CHARACTERS)).strip()
    if not call.result:
        call.result, call.failed = f"{agent.name} finished, and said nothing.", True
    elif not (answering or call.evidence):  # The supervisor will write from it, and needs something to cite.
        call.evidence.append(turn.state.cite(Evidence(text=call.result, title=agent.name, location=agent.name)))
        call.result = ""


async def _run(turn: Turn, agent: Agent, call: Call) -> Finding | Question | str:
    """A string says what went wrong."""
    assert agent.external
    if call.started:
        return f"{agent.name} was cut off, so the outcome of its work is unknown. Say so, and do not hand off again."
    assignment = _assignment(turn, agent, call)
    if call.approval:
        status = call.approval.status
        reply = Reply(call.saved, status == "approved", call.approval.note, expired=status == "expired")
        assignment = replace(assignment, reply=reply)
    call.started = True
    await turn.save()
    try:
        async with turn.in_time(), asyncio.timeout(agent.config.timeout):
            return await agent.external.run(assignment)
    except BudgetSpent:
        raise
    except TimeoutError:
        return f"{agent.name} did not finish in time."
    except Exception as error:
        return f"{agent.name} failed. {describe(error)}"


def _assignment(turn: Turn, agent: Agent, call: Call) -> Assignment:
    assert call.work
    running: dict[str, list[Call]] = {}

    async def complete(prompt: str) -> str:
        system = paragraphs(turn.agents.instructions(agent.name), prompts.asker(turn.state))
        response = await turn.ask(
            agent.name, prompts.instructed(system, [ModelRequest.user_text_prompt(clean(prompt))])
        )
        return response.text or ""

    def cite(evidence: Evidence) -> str:
        if (number := turn.state.cite(storable(evidence))) not in call.evidence:
            call.evidence.append(number)
        return f"[{number}]"

    def report(name: str, ended: bool) -> None:
        copies = running.setdefault(name, [])
        step = copies.pop(0) if ended and copies else Call(tool=clean(name), arguments={})
        if not ended:
            copies.append(step)
        turn.step("tool_end" if ended else "tool_start", agent.name, call=step)

    return Assignment(call.work.task, turn.state.user, complete, cite, report, rules=turn.agents.team.rules.strip())
