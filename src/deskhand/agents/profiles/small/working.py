"""A small model as a specialist."""

import json
from collections.abc import Sequence
from functools import partial
from typing import Any

from pydantic_ai.tools import ToolDefinition

from deskhand.agents import prompts
from deskhand.agents.notices import notice
from deskhand.agents.profiles.base import PromptContext
from deskhand.agents.profiles.small.asking import Asking, calls_behind, conversation, pictures_for, sources
from deskhand.agents.profiles.small.outdated import outdated_among
from deskhand.agents.state import SUPERVISOR, Call, State, Work
from deskhand.agents.streaming import AnswerStream
from deskhand.core.text import figures, markers, paragraphs
from deskhand.core.text.code import first_block
from deskhand.core.text.intents import asks_for_long_answer

NOT_FOUND, NO_TOOL = "NOT FOUND", "answer"
MOST_CALLS = 4
BRIEF_TOKENS, LONG_TOKENS = 300, 1024
LANGUAGE_REMINDERS = {"Vietnamese": "Trả lời bằng tiếng Việt.", "Chinese": "请用中文回答。"}
"""If it is asked only in English, a small model answers in the language of its sources and not the user's."""
CODE_TOOLS = {
    "run_sql": (
        "sql",
        "Write one simple SQL query that fetches the totals or rows that the question needs. Use no window function, "
        "and compute no percentage. Reply only with the query, in a ```sql block.",
    ),
    "run_python": ("code", "Write short Python that prints the answer. Reply only with a ```python block."),
}
"""The argument and the prompt of each tool that takes code. A small model writes far better code outside JSON."""


async def work_with(
    context: PromptContext,
    work: Work,
    tools: Sequence[ToolDefinition],
    tool_instructions: str,
    stream: AnswerStream | None,
) -> str | list[Call]:
    searched = {call.tool for call in work.rounds[0].prefetched}
    made = [call for round in work.rounds for call in round.calls]
    done = {call.tool for call in made if not call.failed} if not work.rounds[-1].prompt else set()
    usable = {tool.name: tool for tool in tools if tool.name not in searched | done}
    work.tool_instructions = tool_instructions
    if usable and len(made) < MOST_CALLS and not (work.closed or any(call.asked_to_act for call in made)):
        asking = about(context, work)
        if tool := await _choose(asking, work, usable):
            call = Call(tool=tool.name, arguments=await _arguments(asking, context.state, work, tool))
            if not any((call.tool, call.arguments) == (earlier.tool, earlier.arguments) for earlier in made):
                return [call]
    return await _answer_from_the_newest(context, work, stream)


async def _answer_from_the_newest(context: PromptContext, work: Work, stream: AnswerStream | None) -> str:
    """Answer without the outdated passages, or with them after all if the model then finds nothing."""
    state, found = context.state, [number for call in work.calls for number in call.evidence]
    if not (_feedback(state, work) or asks_for_long_answer(state.question)):
        state.outdated |= {*await outdated_among(about(context, work), asked(work), state.evidence, found)}
    text = await answer(context, work, stream)
    if text == notice("not_found", state.language) and state.outdated.intersection(found):
        state.outdated.difference_update(found)
        return await answer(context, work, stream)
    return text


def asked(work: Work) -> str:
    """Return the task, or the validator's better wording of it."""
    return next((round.query for round in reversed(work.rounds) if round.query), work.task)


def about(context: PromptContext, work: Work, *, question: bool = True) -> Asking:
    """Return an `Asking` with the instructions and the prefix that all the prompts about this work share."""
    state, model = context.state, context.model
    found = sources(state, work, model.context_tokens * 3 // 2)
    is_validating = model.agent != work.agent
    earlier = conversation(state, notes=is_validating and not work.calls) if work.agent == SUPERVISOR else ""
    asking = f"Question: {asked(work)}" if question else ""
    prefix = paragraphs(work.tool_instructions, prompts.asker(state), earlier, found, asking)
    team = context.team
    told = prompts.instructions_behind(state, team, work) if is_validating else prompts.instructions(team, work.agent)
    return Asking(model, told, prefix, pictures=partial(pictures_for, model, state, work))


async def answer(context: PromptContext, work: Work, stream: AnswerStream | None) -> str:
    state, language = context.state, prompts.language(context.state)
    calls = calls_behind(state, work)
    evidence = list(dict.fromkeys(number for call in calls for number in call.evidence))
    evidence = [number for number in evidence if number not in state.outdated]
    searched_only = all(call in round.prefetched for round in work.rounds for call in (*round.prefetched, *round.calls))
    long = asks_for_long_answer(state.question)
    length = "in full" if long else "in one or two sentences"
    if not calls:
        request = f"Answer {'in full' if long else 'briefly'}, in {language}."
    elif any(call.asked_to_act for call in calls):
        request = (
            f"The last source above has already happened. Report it in {language}, in one sentence, in the past tense."
        )
    elif searched_only or work.agent == SUPERVISOR:
        request = (
            f"Answer in {language}, {length}, using only the sources. End with the source's number in "
            f"square brackets. If the sources do not say, reply only: {NOT_FOUND}"
        )
    else:
        request = f"Answer the user in {language}, {length}, from the results above."
    feedback = _feedback(state, work)
    request = paragraphs(feedback, f"{request}\n{LANGUAGE_REMINDERS.get(language, '')}".strip())
    listeners = stream.draft(work.agent, hold=len(NOT_FOUND) + 3) if stream else {}
    tokens = LONG_TOKENS if long else BRIEF_TOKENS
    text = await about(context, work).text(request, expected_tokens=tokens, exact=not feedback, **listeners)
    if NOT_FOUND in text:
        return notice("unavailable" if any(call.failed for call in calls) else "not_found", state.language)
    return _cite(state, markers.normalise(text, len(state.evidence)), evidence)


def _cite(state: State, text: str, shown: list[int]) -> str:
    """Add or correct the text's marker, going by which source holds its figures.

    A small model often leaves the marker out, or gives that of a neighbouring source.
    """
    items = {number: state.evidence[number - 1] for number in shown}
    stated = [figure for figure in figures.claimed(text) if not figure.among(figures.values(state.question))]
    known = {number: figures.values(f"{item.title}\n{item.text}") for number, item in items.items()}
    holding = [number for number in shown if stated and all(figure.among(known[number]) for figure in stated)]
    cited = markers.cited(text)
    if len(holding) == 1 and holding[0] not in cited:
        used = holding
    elif cited:
        return text
    else:
        results = [number for number, item in items.items() if not item.searched]
        used = results or (shown if len(shown) == 1 else [])
    ours = "".join(f"[{number}]" for number in used)
    return text.replace(f"[{cited[0]}]", ours) if cited else f"{text} {ours}".strip()


def _feedback(state: State, work: Work) -> str:
    if not (state.drafts and any(round.prompt for round in work.rounds[1:])):
        return ""
    if (draft := state.drafts[-1]).query:
        return ""
    if draft.unverified:  # If it were shown its wrong figure, the model would write it again.
        return "Quote the sources' own words, with each figure and its unit exactly as they are written there."
    return f'This answer was wrong: "{markers.strip(draft.text)}" {draft.reason}'


async def _choose(asking: Asking, work: Work, tools: dict[str, ToolDefinition]) -> ToolDefinition | None:
    has_results = any(call.evidence for call in work.calls)
    for name in CODE_TOOLS:  # With nothing yet to go on, a database or a sandbox is the only way to an answer.
        if name in tools and set(tools) <= {*CODE_TOOLS, "draw_chart"} and not has_results:
            return tools[name]
    jobs = {name: (tool.description or "").strip().partition("\n")[0] for name, tool in tools.items()}
    enough = "The sources above already give what the question asks." if has_results else "No tool fits."
    options = {NO_TOOL: enough, **jobs} if has_results else {**jobs, NO_TOOL: enough}
    menu = "\n".join(f"- {name}: {job}" for name, job in options.items())
    return tools.get(await asking.choose(f"Options:\n{menu}\n\nWhich is needed next?", "next", options))


async def _arguments(asking: Asking, state: State, work: Work, tool: ToolDefinition) -> dict[str, Any]:
    schema = tool.parameters_json_schema
    if tool.name in CODE_TOOLS:
        name, request = CODE_TOOLS[tool.name]
        failed = [call for call in work.calls if call.tool == tool.name and call.failed]
        mistake = (
            f"This failed, so write it anew, in a simpler way:\n{failed[-1].arguments.get(name)}" if failed else ""
        )
        earlier = "" if failed else prompts.earlier_code(state.history[-1:], work.agent)
        request = paragraphs(earlier, mistake, _feedback(state, work), request)
        text = await asking.text(request, expected_tokens=BRIEF_TOKENS)
        return {name: first_block(text)}
    if not schema.get("properties"):
        return {}
    described = {name: of.get("description") or of.get("type", "") for name, of in schema["properties"].items()}
    request = f"Give the arguments of {tool.name} ({tool.description}): {json.dumps(described, ensure_ascii=False)}."
    return await asking.json(request, schema | {"additionalProperties": False})
