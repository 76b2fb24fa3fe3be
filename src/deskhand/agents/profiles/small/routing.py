"""A small model as the supervisor. It can label and choose, but not rewrite a follow-up, so code writes the tasks."""

from collections.abc import Sequence

from pydantic_ai.tools import ToolDefinition

from deskhand.access import reading
from deskhand.agents import prompts
from deskhand.agents.metered_model import MeteredModel
from deskhand.agents.notices import notice
from deskhand.agents.profiles.base import PromptContext
from deskhand.agents.profiles.small.asking import Asking, conversation
from deskhand.agents.profiles.small.working import answer
from deskhand.agents.state import HANDOFF, SUPERVISOR, Call, Exchange, State
from deskhand.agents.streaming import AnswerStream
from deskhand.core.text import clip, paragraphs
from deskhand.core.text.intents import asks_for_source
from deskhand.core.text.language import is_question, requests_in

LABELLING = "Label each message: `chat` for small talk, or `request` if it asks for information, advice or an action."
LABELLED = [
    Exchange(question="Good morning!", answer="chat"),
    Exchange(question="Còn phí thì sao?", answer="request"),
    Exchange(question="谢谢，再见", answer="chat"),
    Exchange(question="Hey, I'm cold. Coat or scarf?", answer="request"),
]


async def lead(
    context: PromptContext, tools: Sequence[ToolDefinition], stream: AnswerStream | None
) -> str | list[Call]:
    """Return the supervisor's text or its next handoff.

    The plan is made once. Several specialists work one after another, each told what the earlier ones found.
    """
    state, work = context.state, context.state.work
    if len(work.rounds) == 1:
        if sources := _sources_asked_for(state):
            return notice("sources", state.language, sources)
        handoffs = (tool for tool in tools if tool.name.startswith(HANDOFF))
        team = {tool.name.removeprefix(HANDOFF): tool.description or "" for tool in handoffs}
        work.plan = await _plan(context.model, state, team)
        if not work.plan:
            return await _chat(context, stream)
    elif work.calls and not state.handoffs:  # The model picked a specialist that does not exist.
        return notice("unavailable", state.language)
    elif work.rounds[-1].prompt or any(call.failed for call in work.calls):
        return await answer(context, work, stream)
    findings = [call.result or prompts.observation(state, call) for call in work.calls]
    if work.closed or len(findings) >= len(work.plan):
        return paragraphs(*findings)
    name, question = work.plan[len(findings)]
    searches = name in reading.collections_for(context.team, state.user)
    topic = state.history[-1].topic if state.history and searches else ""
    task = f"{topic}: {question}" if topic else question + _previous_question(state)
    known = f"Known so far: {' '.join(findings)}" if findings else ""
    return [Call(tool=HANDOFF + name, arguments={"task": paragraphs(task, known), "final": len(work.plan) == 1})]


def _sources_asked_for(state: State) -> str:
    """Return the last answer's sources if the user asks for them. A specialist would only search for those words."""
    if not (state.history and asks_for_source(state.question)):
        return ""
    return "; ".join(dict.fromkeys(cited.location for cited in state.history[-1].sources))


def _previous_question(state: State) -> str:
    if not state.history:
        return ""
    last = state.history[-1]
    asked_back = f' You asked: "{clip(last.answer, 200)}"' if _asked_back(state) else ""
    return f'\n(It may follow on from: "{clip(last.question, 300)}"{asked_back})'


def _asked_back(state: State) -> bool:
    return any(last.passed and is_question(last.answer) for last in state.history[-1:])


async def _plan(model: MeteredModel, state: State, team: dict[str, str]) -> list[tuple[str, str]]:
    question = state.question
    labelling = Asking(model, LABELLING, "", LABELLED)
    one_word = {"first_word": True, "max_tokens": 1, "exact": True}
    is_request = _asked_back(state) or state.newly_attached  # A file may come with no words, or with a greeting.
    if not team or (not is_request and await labelling.text(question, **one_word) == "chat"):
        return []
    if len(team) == 1:
        return [(name, question) for name in team]
    desks = "\n".join(f"- {name}: {description}" for name, description in team.items())
    asking = Asking(model, "", f"Desks:\n{desks}")
    plan: dict[str, list[str]] = {}
    for part in requests_in(question):  # Asked about the whole message, the model would name only one specialist.
        request = f"Message: {part}{_previous_question(state)}\n\nWhich desk should handle this message?"
        plan.setdefault(await asking.choose(request, "desk", team), []).append(part)
    return [(name, question if len(plan) == 1 else " ".join(parts)) for name, parts in plan.items()]


async def _chat(context: PromptContext, stream: AnswerStream | None) -> str:
    state = context.state
    prefix = paragraphs(prompts.asker(state), conversation(state), f"User: {state.question}")
    asking = Asking(context.model, prompts.instructions(context.team, SUPERVISOR), prefix)
    request = f"Reply to the user briefly, in {prompts.language(state)}."
    return await asking.text(request, expected_tokens=200, **(stream.draft(SUPERVISOR) if stream else {}))
