"""A small model as the supervisor."""

from collections.abc import Sequence

from pydantic_ai.tools import ToolDefinition

from deskhand.agents import prompts
from deskhand.agents.context import Turn
from deskhand.agents.prompts import HANDOFF, paragraphs
from deskhand.agents.small.asking import Asking, conversation
from deskhand.agents.small.working import answer
from deskhand.agents.state import SUPERVISOR, Call, State

NOBODY = "small_talk"


async def lead(turn: Turn, tools: Sequence[ToolDefinition]) -> str | list[Call]:
    """Plan once. Several specialists work one after another, each told what the earlier ones found."""
    state, work = turn.state, turn.state.work
    if work.rounds[-1].prompt and len(work.rounds) > 1:
        return await answer(turn, work, aloud=True)
    if len(work.rounds) == 1:
        work.plan = await _plan(turn, {tool.name.removeprefix(HANDOFF): tool.description or "" for tool in tools})
        if not work.plan:
            return await _chat(turn)
    findings = [prompts.observation(state, call) if not call.result else call.result for call in work.calls]
    if work.closed or len(findings) >= len(work.plan):
        return await answer(turn, work, aloud=True) if any(c.failed for c in work.calls) else paragraphs(*findings)
    name, task = work.plan[len(findings)]
    known = f"Known so far: {' '.join(findings)}" if findings else ""
    return [Call(tool=HANDOFF + name, arguments={"task": paragraphs(task, known), "final": len(work.plan) == 1})]


async def _plan(turn: Turn, team: dict[str, str]) -> list[tuple[str, str]]:
    if not team:
        return []
    question = await _standalone(turn)
    desks = "\n".join(f"- {name}: {description}" for name, description in team.items())
    opening = f"Desks:\n{desks}\n- {NOBODY}: Greetings, thanks and goodbyes.\n\nMessage: {question}"
    asking = Asking(turn, SUPERVISOR, turn.crew.team.instructions, opening)
    choice = {"type": "array", "items": {"enum": [*team, NOBODY]}, "minItems": 1, "maxItems": min(len(team), 3)}
    request = "Which desk should handle this message? Name more than one only if it has parts for different desks."
    chosen = [name for name in dict.fromkeys((await asking.fields(request, desks=choice))["desks"]) if name in team]
    if len(chosen) < 2:
        return [(name, question) for name in chosen]
    request = "Split the message: for each desk, write the question that is its part."
    tasks = await asking.fields(request, **{name: {"type": "string"} for name in chosen})
    return [(name, str(tasks.get(name) or question)) for name in chosen]


async def _standalone(turn: Turn) -> str:
    state = turn.state
    if not state.history:
        return state.question
    asking = Asking(turn, SUPERVISOR, "", f"Conversation:\n{conversation(state)}\n\nLast message: {state.question}")
    request = (
        "Rewrite the last message so that it can be understood without the conversation: name what it refers to. "
        f"If it needs no change, repeat it. Do not answer it. Write in {prompts.language(state)}."
    )
    return str((await asking.fields(request, message={"type": "string"})).get("message") or state.question)


async def _chat(turn: Turn) -> str:
    state: State = turn.state
    opening = paragraphs(conversation(state), f"User: {state.question}")
    asking = Asking(turn, SUPERVISOR, turn.crew.team.instructions, opening)
    request = f"Reply to the user briefly, in {prompts.language(state)}."
    return await asking.text(request, max_tokens=200, **turn.voice.draft(SUPERVISOR))
