"""The words that both model profiles use, and how evidence and history are shown to a model."""

from collections.abc import Iterable, Sequence
from datetime import date

from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, SystemPromptPart, TextPart, UserPromptPart

from deskhand.agents.state import Call, Exchange, GradedDraft, State
from deskhand.text import clip, count_tokens, markers, paragraphs

HISTORY_TOKENS = 4000
HANDOFF = "handoff_to_"
TASK = {
    "type": "object",
    "properties": {"task": {"type": "string"}, "final": {"type": "boolean"}},
    "required": ["task", "final"],
}


def today() -> str:
    return f"Today is {date.today():%A, %Y-%m-%d}."


def language(state: State) -> str:
    return state.language or "the language of the question"


def evidence(state: State, numbers: Iterable[int], *, requests: bool = False) -> str:
    shown = []
    for number in numbers:
        item = state.evidence[number - 1]
        label = " | ".join(dict.fromkeys(filter(None, (item.location, item.title))))
        request = f"Written by a model: {item.request}\nResult:\n" if requests and item.request else ""
        shown.append(f"[{number}] " + markers.escape(f"{label}\n{request}{item.text}"))
    return paragraphs(*shown)


def observation(state: State, call: Call) -> str:
    extents = (markers.escape(extent.text) for extent in call.extents)
    return paragraphs(evidence(state, call.evidence), call.result or "", *extents) or "Done, with no output."


def recent(history: list[Exchange], tokens: int) -> list[Exchange]:
    """The latest exchanges that fit. Their markers are removed, since they named another run's evidence."""
    kept: list[Exchange] = []
    for exchange in reversed(history):
        room = tokens * 3 // 2 if not kept else len(exchange.question) + len(exchange.answer)
        question, answer = clip(exchange.question, room), clip(markers.strip(exchange.answer), room)
        tokens -= count_tokens(question + answer)
        if tokens < 0 and kept:
            break
        kept.append(exchange.model_copy(update={"question": question, "answer": answer}))
    return kept[::-1]


def dialogue(history: Iterable[Exchange]) -> list[ModelMessage]:
    messages: list[ModelMessage] = []
    for exchange in history:
        if exchange.question.strip():
            messages.append(ModelRequest([UserPromptPart(exchange.question)]))
            if exchange.answer.strip():
                messages.append(ModelResponse([TextPart(exchange.answer)]))
    return messages


def instructed(instructions: str, messages: Sequence[ModelMessage]) -> list[ModelMessage]:
    first, *rest = messages
    assert isinstance(first, ModelRequest)
    return [ModelRequest([SystemPromptPart(instructions), *first.parts]) if instructions else first, *rest]


def feedback(draft: GradedDraft) -> str:
    doubts = "".join(f"\n- {sentence}" for sentence in draft.unsupported)
    return paragraphs(
        f"That answer did not pass the check. {draft.reason}".strip(),
        doubts and f"Not supported:{doubts}",
        draft.query and f"A better search: {draft.query}",
        "Write the whole answer again, without mentioning this check. If the evidence lacks it, say so.",
    )


def remarks(state: State) -> str:
    """Errors, refusals and empty searches. They are not evidence, but an honest answer may report them."""
    calls = [*(call for call in state.handoffs if call.failed), *state.tool_calls]
    return "\n".join(dict.fromkeys(f"{call.tool}: {clip(call.result, 300)}" for call in calls if call.result))
