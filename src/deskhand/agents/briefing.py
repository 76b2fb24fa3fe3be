"""What a turn brings to whichever specialist gets its task: approved answers, and the user's attachments."""

import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial

from deskhand.agents.agent import Agent, Offer
from deskhand.agents.context import Turn
from deskhand.agents.notices import notice
from deskhand.core.evidence import Evidence
from deskhand.core.text import markers, paragraphs
from deskhand.knowledge.answers import ApprovedAnswer
from deskhand.tools.base import Result, Tool, ToolContext

APPROVED = "There is an approved answer to a question like this one. Hand the question off: any specialist is shown it."
ATTACHED = "The user has attached {}. Hand off any question about them: any specialist can read and query them."
PREFER = "An admin approved this. If it answers the task, it goes before any other evidence."


async def for_supervisor(turn: Turn) -> str:
    """It might otherwise say that no specialist covers the subject."""
    names = markers.escape(json.dumps([one.name for one in turn.state.attachments], ensure_ascii=False))
    is_approved = turn.state.work.rounds[0].text is None and await _approved(turn)
    return paragraphs(ATTACHED.format(names) if turn.state.attachments else "", APPROVED if is_approved else "")


@asynccontextmanager
async def offer_to(turn: Turn, agent: Agent, task: str) -> AsyncIterator[Offer]:
    """The specialist's own tools, after those that the turn brings."""
    state, library = turn.state, turn.agents.library
    is_admitted = partial(turn.agents.realms.admits, state, agent.name, agent.config.realms)
    async with AsyncExitStack() as stack:
        async with turn.in_time():
            own, tools, told = await agent.offer(state.user, task, is_admitted), list[Tool](), ""
            if state.attachments and library:
                from deskhand.tools.attachments import tools_for  # It loads the SQL tools, which most teams lack.

                context, taken = (
                    ToolContext(state.user, small_model=agent.model.small, task=task),
                    [one.name for one in own.tools],
                )
                tools, told = await stack.enter_async_context(tools_for(library, state.attachments, context, taken))
            if evidence := [_evidence(turn, answer) for answer in await _approved(turn, task)]:
                tools = [_showing(evidence), *tools]
        yield replace(own, tools=[*tools, *own.tools], instructions=paragraphs(own.instructions, told))


async def _approved(turn: Turn, *tasks: str) -> list[ApprovedAnswer]:
    if not (answers := turn.agents.answers):
        return []
    turn.approved = turn.approved or await answers.current()
    return await answers.like(turn.approved, [turn.state.question, *tasks], turn.state.user, turn.agents.team)


def _showing(evidence: list[Evidence]) -> Tool:
    parameters = {"type": "object", "properties": {"query": {"type": "string"}}}
    description = "Show again the answers that an admin has approved for this question."
    result = Result(evidence, note=PREFER)
    return Tool(
        "approved_answers", description, parameters, lambda *_: result, "query", own_search=True, read_only=True
    )


def _evidence(turn: Turn, answer: ApprovedAnswer) -> Evidence:
    signed = ", ".join(filter(None, (answer.author, answer.approved_at.date().isoformat())))
    location = notice("approved", turn.state.language, signed)
    return Evidence(kind="document", text=answer.answer, title=answer.question, location=location)
