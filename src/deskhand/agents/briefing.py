"""Give the agents what a turn adds to their own tools: approved answers, and the user's attachments."""

import json
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from functools import partial

from deskhand.access import labelling
from deskhand.agents.agent import Agent, Offer
from deskhand.agents.binding import Realms
from deskhand.agents.budget import TurnBudget
from deskhand.agents.notices import notice
from deskhand.agents.sight import viewable
from deskhand.agents.state import State
from deskhand.config.team import TeamConfig
from deskhand.core.events import ONLY_FILES
from deskhand.core.evidence import Evidence
from deskhand.core.text import markers, paragraphs
from deskhand.core.text.language import Language
from deskhand.knowledge.answers import ApprovedAnswer, ApprovedAnswers, Indexed
from deskhand.knowledge.library import Library
from deskhand.tools.base import Result, Tool

APPROVED = "There is an approved answer to a question like this one. Hand the question off: any specialist is shown it."
ATTACHED = "The user has attached {}. Hand off any question about them: any specialist can read and query them."
PICTURED = "A specialist may be unable to see a picture, so put into its task whatever matters in it, such as an error."
WORDLESS = "The user sent files with no words. Work out what they want from the conversation and the files, or ask."
PREFER = "An admin approved this. If it answers the task, it goes before any other evidence."


@dataclass
class Briefing:
    _state: State
    _team: TeamConfig
    _budget: TurnBudget
    _answers: ApprovedAnswers | None
    _library: Library | None
    _realms: Realms
    _indexed: Indexed | None = None
    """The team's approved answers, which are loaded once for each turn."""

    async def for_supervisor(self) -> str:
        """Return a hint that the thread has attachments, or that an approved answer fits the question.

        Without the hint, the supervisor might reply that no specialist covers the question.
        """
        state = self._state
        names = markers.escape(json.dumps([one.name for one in state.attachments], ensure_ascii=False))
        is_approved = state.work.rounds[0].text is None and await self._approved()
        return paragraphs(
            ATTACHED.format(names) if state.attachments else "",
            PICTURED if state.attached_pictures else "",
            WORDLESS if state.question == ONLY_FILES else "",
            APPROVED if is_approved else "",
        )

    @asynccontextmanager
    async def offer_to(self, agent: Agent, task: str) -> AsyncIterator[Offer]:
        """Yield the specialist's tools for this task: those for approved answers and attachments, and then its own."""
        state = self._state
        is_admitted = partial(self._realms.admits, state, agent.name, agent.config.realms)
        async with AsyncExitStack() as stack:
            async with self._budget.in_time():
                own, tools, told = await agent.offer(state.user, task, is_admitted), list[Tool](), ""
                if state.attachments and self._library:
                    # This import is late because it loads the SQL tools, which most teams do not use.
                    from deskhand.tools.attachments import tools_for

                    ids = [one.id for one in viewable(state, self._team)]
                    context = agent.tool_context(state.user, task=task, viewable_attachments=ids)
                    attached = tools_for(self._library, state.attachments, context, [one.name for one in own.tools])
                    tools, told = await stack.enter_async_context(attached)
                if evidence := [_evidence(answer, self._team, state.language) for answer in await self._approved(task)]:
                    tools = [_tool_showing(evidence), *tools]
            yield replace(own, tools=[*tools, *own.tools], instructions=paragraphs(own.instructions, told))

    async def _approved(self, *tasks: str) -> list[ApprovedAnswer]:
        """Return the approved answers whose questions resemble the user's question or one of these tasks."""
        if not self._answers:
            return []
        self._indexed = self._indexed or await self._answers.current()
        return await self._answers.like(self._indexed, [self._state.question, *tasks], self._state.user, self._team)


def _tool_showing(evidence: list[Evidence]) -> Tool:
    parameters = {"type": "object", "properties": {"query": {"type": "string"}}}
    description = "Show again the answers that an admin has approved for this question."
    result = Result(evidence, note=PREFER)
    return Tool(
        "approved_answers", description, parameters, lambda *_: result, "query", own_search=True, read_only=True
    )


def _evidence(answer: ApprovedAnswer, team: TeamConfig, language: Language | None) -> Evidence:
    signed = ", ".join(filter(None, (answer.author, answer.approved_at.date().isoformat())))
    location = notice("approved", language, signed)
    label = labelling.of_answer(team, answer.id, answer.answer, answer.groups, public=answer.public)
    return Evidence(kind="document", text=answer.answer, title=answer.question, location=location, label=label)
