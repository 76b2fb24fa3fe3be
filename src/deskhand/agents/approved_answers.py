"""Bring approved answers into a turn. Whichever specialist gets the task is shown them, before its own results."""

from deskhand.agents.context import Turn
from deskhand.agents.notices import notice
from deskhand.evidence import Evidence
from deskhand.knowledge.answers import ApprovedAnswer
from deskhand.tools.base import Result, Tool

HINT = "There is an approved answer to a question like this one. Hand the question off: any specialist is shown it."
NOTE = "An admin approved this. If it answers the task, it goes before any other evidence."


async def hint(turn: Turn) -> str:
    """For the supervisor, which might otherwise say that no specialist covers the subject."""
    return HINT if turn.state.work.rounds[0].text is None and await _like(turn) else ""


async def tools_for(turn: Turn, task: str) -> list[Tool]:
    """A tool to prefetch, if there is anything to show. No model is offered it."""
    if not (evidence := [_evidence(turn, answer) for answer in await _like(turn, task)]):
        return []
    parameters = {"type": "object", "properties": {"query": {"type": "string"}}}
    return [Tool("approved_answers", "", parameters, lambda *_: Result(evidence, note=NOTE), prefetch="query")]


async def _like(turn: Turn, *tasks: str) -> list[ApprovedAnswer]:
    answers = turn.agents.answers
    return await answers.like([turn.state.question, *tasks], turn.state.user) if answers else []


def _evidence(turn: Turn, answer: ApprovedAnswer) -> Evidence:
    signed = ", ".join(filter(None, (answer.author, answer.approved_at.date().isoformat())))
    location = notice("approved", turn.state.language, signed)
    return Evidence(kind="document", text=answer.answer, title=answer.question, location=location)
