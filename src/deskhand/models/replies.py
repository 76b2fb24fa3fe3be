"""Clean a model's reply so that it is safe to store and to send back, or reject it as unusable."""

import json
import math
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import uuid4

from pydantic_ai.messages import ModelResponse, ModelResponsePart, TextPart, ThinkingPart, ToolCallPart
from pydantic_ai.models import Model

from deskhand.core.errors import ModelError
from deskhand.core.text import clean

OUTPUT_TOOL = "final_result"
DEEPEST = 50
"""The deepest nesting allowed in a call's arguments. At about 200 levels, a stored run could not be read back."""


class Unusable(Exception):
    """A reply could not be used, but a retry may do better. `advice` tells the model how."""

    def __init__(self, fault: str, advice: str) -> None:
        super().__init__(fault)
        self.advice = advice


class MalformedCall(Unusable):
    def __init__(self) -> None:
        super().__init__("a malformed tool call", "Call only the tools on offer, with one JSON object as arguments.")


def usable(response: ModelResponse, *, may_call: bool, wants_object: bool) -> ModelResponse:
    """Return the reply with clean text, parsed arguments and distinct call ids, or raise `Unusable`.

    A provider's opaque fields, such as signatures, are left as they came.
    """
    if response.finish_reason == "error":  # This is how Groq and Gemini report a malformed tool call.
        raise MalformedCall
    parts: list[ModelResponsePart] = []
    ids: set[str] = set()
    for part in response.parts:
        if isinstance(part, TextPart):
            if part.content.strip():
                first = not any(isinstance(earlier, TextPart) for earlier in parts)
                parts.append(replace(part, content=clean(part.content.lstrip() if first else part.content)))
        elif isinstance(part, ToolCallPart):
            if may_call or part.tool_name == OUTPUT_TOOL:
                parts.append(_call(part, ids))
        else:
            parts.append(replace(part, content=clean(part.content)) if isinstance(part, ThinkingPart) else part)
    response = replace(response, parts=parts)
    if wants_object and _object(response) is None:
        raise Unusable("no structured output", "Give the result as the JSON object that was asked for.")
    if not (response.text or response.tool_calls):
        raise Unusable("an empty reply", "Write your reply now." if may_call else "Call no tool. Write your reply now.")
    return response


def structured(response: ModelResponse) -> dict[str, Any]:
    """Return the object that a request with a `schema` asked for. It is not checked against the schema."""
    if (found := _object(response)) is None:
        raise ModelError(f"{response.model_name} gave no structured output.")
    return found


def first_words(response: ModelResponse) -> list[tuple[str, float]]:
    """Return the likeliest first tokens of the reply, with their probabilities, if the server reports them."""
    tokens = (response.provider_details or {}).get("logprobs") or [{}]
    return [(each["token"], math.exp(each["logprob"])) for each in tokens[0].get("top_logprobs", [])]


def cost(response: ModelResponse) -> float | None:
    """Return the reply's cost in US dollars by the installed price list, or None if the list has no price for it."""
    try:
        return float(response.cost().total_price)
    except (LookupError, ValueError):
        return None


def blank_reply(model: Model) -> ModelResponse:
    """Return an empty reply that has only the fields by which the price list identifies this model."""
    return ModelResponse([], model_name=model.model_name, provider_name=model.system, provider_url=model.base_url)


def _call(part: ToolCallPart, ids: set[str]) -> ToolCallPart:
    arguments: Any = part.args or {}
    if isinstance(arguments, str):
        with suppress(ValueError, RecursionError):
            arguments = json.loads(arguments.strip() or "{}")
    if not isinstance(arguments, dict):
        raise MalformedCall
    call_id = clean(part.tool_call_id)
    if not call_id or call_id in ids:
        call_id = f"call_{uuid4().hex[:24]}"
    ids.add(call_id)
    return replace(part, tool_name=clean(part.tool_name), args=_cleaned(arguments), tool_call_id=call_id)


def _object(response: ModelResponse) -> dict[str, Any] | None:
    for call in response.tool_calls:
        if call.tool_name == OUTPUT_TOOL:
            return call.args_as_dict()
    # Only the first object counts: in one that was cut short, a later brace opens a mere fragment.
    if start := re.search(r'\{\s*["}]', text := response.text or ""):
        with suppress(ValueError, RecursionError):
            found: dict[str, Any] = _cleaned(json.JSONDecoder(strict=False).raw_decode(text, start.start())[0])
            return found
    return None


def _cleaned(value: Any, depth: int = 0) -> Any:
    if depth > DEEPEST:
        raise Unusable("arguments that are nested too deeply", f"Nest the arguments at most {DEEPEST} levels deep.")
    match value:
        case str():
            return clean(value)
        case list():
            return [_cleaned(item, depth + 1) for item in value]
        case dict():
            return {clean(key): _cleaned(item, depth + 1) for key, item in value.items()}
    return value
