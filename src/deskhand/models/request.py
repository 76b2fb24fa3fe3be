"""Send one request to a model, adapting it to what that model accepts."""

import asyncio
import logging
import re
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Self, cast

from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.exceptions import ContentFilterError, ModelConnectionError, ModelHTTPError, ModelInvalidResponseError
from pydantic_ai.messages import (
    BinaryContent,
    ModelMessage,
    ModelRequest,
    ModelResponse,
    PartDeltaEvent,
    PartStartEvent,
    TextPart,
    TextPartDelta,
)
from pydantic_ai.models import Model, ModelRequestParameters, StreamedResponse
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from deskhand.config.settings import Settings
from deskhand.core.text import count_tokens
from deskhand.models import vision
from deskhand.models.providers import LOCAL
from deskhand.models.replies import OUTPUT_TOOL, MalformedCall, Unusable, blank_reply, usable
from deskhand.models.thinking import ShownText, after_thinking, without_thinking

FIRST_TOKENS = 1024
"""The limit that a reply gets at first. Some providers count the whole limit against a quota, or the context."""
MOST_TOKENS = 16_384
"""The highest limit that a reply gets, unless LLM_MAX_TOKENS is set."""

_A_DAY = 86_400
_STALE_THINKING = re.compile(r"thinking|signature|bound to a different")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RequestStyle:
    """The settings of a request that depend on the model's profile. A fallback model has its own."""

    longer_tokens: tuple[int, ...]
    """The limits with which a reply that was cut off is asked for again. The first that is accepted is used."""
    constrains_json: bool
    """Whether structured replies use temperature 0, and the server's own enforcement of the schema if it has that."""


REQUEST_STYLES = {
    "standard": RequestStyle(longer_tokens=(MOST_TOKENS, 4096), constrains_json=False),
    "small": RequestStyle(longer_tokens=(2048,), constrains_json=True),  # Its long reply may be an endless loop.
}


@dataclass
class Tuning:
    """What is known of a model's quirks: first from Pydantic AI's profile of it, and then from its replies.

    The profile alone is not enough, since a deployment may have any name.
    """

    model: Model
    settings: Settings
    context_tokens: int
    style: RequestStyle
    reasons: bool
    takes_temperature: bool
    reasoning_tokens: int
    """Providers count reasoning against the limit on output, so a model that reasons gets this much more."""
    gives_odds: bool = True
    takes_tool_choice: bool = True
    thinks_aloud: bool = False
    """Whether the model's text begins with its reasoning, whose end only a closing tag marks."""

    @classmethod
    def of(cls, model: Model, settings: Settings, context_tokens: int, style: RequestStyle) -> Self:
        has = model.profile.get
        by_default = has("thinking_enabled_by_default") or has("groq_supports_reasoning_disable")
        switched_off = (model.settings or {}).get("thinking") is False
        reasons = bool(has("thinking_always_enabled") or (by_default and not switched_off))
        refuses = (
            model.system == "anthropic"  # Anthropic's current API version accepts no temperature.
            or (reasons and has("openai_supports_reasoning"))
            or has("anthropic_disallows_sampling_settings")
            or has("bedrock_disallows_sampling_settings")
        )
        return cls(model, settings, context_tokens, style, reasons, not refuses, settings.llm_reasoning_tokens)


@dataclass
class ModelCall:
    """The arguments of `ChatModel.request`, and the state that is carried from one try to the next."""

    messages: Sequence[ModelMessage]
    tools: Sequence[ToolDefinition]
    may_call: bool
    schema: dict[str, Any] | None
    max_tokens: int | None
    expected_tokens: int | None
    exact: bool
    odds: bool
    _shown: ShownText | None
    """The text that has been streamed so far, or None if the reply does not stream."""
    _advice: list[ModelMessage] = field(default_factory=list)
    _spent: ModelResponse | None = None
    """The latest try's reply, with the usage of all the tries that `take_spent` has not yet reported."""
    _prompt_tokens: int = 0

    @property
    def least_tokens(self) -> int:
        """A lower bound on the number of tokens in the prompt, in any language."""
        return sum(len(item.encode()) for item in vision.contents_of(self.messages) if isinstance(item, str)) // 6

    def drop_pictures(self) -> bool:
        """Send no more pictures in this request, and return whether it had any."""
        if had_any := bool(vision.pictures_in(self.messages)):
            self.messages = vision.without_pictures(self.messages)
        return had_any

    def take_spent(self) -> ModelResponse | None:
        """Return a reply with the usage since this was last called, even of failed tries, or None if there is none."""
        spent, self._spent = self._spent, None
        return spent

    async def send(self, tuning: Tuning) -> ModelResponse:
        """Make one try. The reply's usage includes that of earlier tries, which were paid for too."""
        try:
            return usable(await self._whole(tuning), may_call=self.may_call, wants_object=self.schema is not None)
        except Unusable as fault:
            self._advice = [ModelRequest.user_text_prompt(fault.advice)]  # The same prompt would get the same reply.
            raise

    async def _whole(self, tuning: Tuning) -> ModelResponse:
        """Get a reply, and ask again with a higher limit if a default limit cut it off.

        The next request starts again from the default limit.
        """
        chosen = tuning.settings.llm_max_tokens
        first = self.max_tokens or min(self.expected_tokens or chosen or FIRST_TOKENS, chosen or MOST_TOKENS)
        response = await self._within_limits(tuning, first)
        if response.finish_reason != "length" or self.max_tokens:
            return response
        room = tuning.context_tokens - self._prompt_tokens - tuning.reasons * tuning.reasoning_tokens
        longer = (chosen,) if chosen else tuning.style.longer_tokens
        for limit in dict.fromkeys(min(tokens, room) for tokens in longer):
            try:
                return await self._tuned(tuning, limit, tuning.reasoning_tokens) if limit > first else response
            except ModelHTTPError as error:
                if error.status_code not in (400, 413, 422):  # Each provider words "too many tokens" in its own way.
                    raise
        return response

    async def _within_limits(self, tuning: Tuning, limit: int) -> ModelResponse:
        """Get a reply, lowering the allowance for reasoning until the request fits the quota and the context.

        Later requests to this model start from the lowered allowance.
        """
        allowance = tuning.reasoning_tokens
        while True:
            try:
                response = await self._tuned(tuning, limit, allowance)
            except ModelHTTPError as error:
                if not (tuning.reasons and allowance and _is_too_many_tokens(error)):
                    raise
                allowance = allowance // 4 if allowance >= FIRST_TOKENS else 0
            else:
                tuning.reasoning_tokens = min(allowance, tuning.reasoning_tokens)
                return response

    async def _tuned(self, tuning: Tuning, limit: int, allowance: int) -> ModelResponse:
        """Ask, and ask again at once if the reply shows that the tuning was wrong."""
        had_room, parameters = tuning.reasons, self._parameters(tuning)
        settings = self._settings(tuning, limit + had_room * allowance)
        try:
            response = await self._exchange(tuning, settings, parameters)
        except ModelHTTPError as error:
            if error.provider_error_code == "tool_use_failed":
                raise MalformedCall from error
            if error.status_code == 400 and self._adapt(tuning, settings, parameters, str(error.body).lower()):
                return await self._tuned(tuning, limit, allowance)
            # The refusal is not remembered for the model, since it may be about one person's picture alone.
            if vision.refuses_pictures(error) and self.drop_pictures():
                log.warning("%s refused a picture. If it cannot see, set LLM_VISION.", tuning.model.model_name)
                return await self._tuned(tuning, limit, allowance)
            raise
        if response.finish_reason == "content_filter":
            raise ContentFilterError("The reply was filtered.")
        reasoned = tuning.thinks_aloud or response.thinking or response.usage.details.get("reasoning_tokens")
        if response.finish_reason == "length" and reasoned and not had_room:
            tuning.reasons = True
            return await self._tuned(tuning, limit, allowance)
        return response

    def _adapt(self, tuning: Tuning, sent: ModelSettings, parameters: ModelRequestParameters, said: str) -> bool:
        """Drop the part of the request that the provider refused.

        Return False if there is nothing that can be dropped.
        """
        chose_tool = "tool_choice" in sent or (self.schema is not None and not parameters.allow_text_output)
        if "temperature" in sent and "temperature" in said:
            tuning.takes_temperature, tuning.reasons = False, True
        elif "openai_logprobs" in sent and "logprob" in said:
            tuning.gives_odds = False
        elif chose_tool and "tool_choice" in said:  # DeepSeek accepts no `tool_choice` while it thinks.
            tuning.takes_tool_choice, tuning.reasons = False, tuning.reasons or "thinking" in said
        elif _STALE_THINKING.search(said) and (bare := without_thinking(self.messages)) != list(self.messages):
            # Claude rejects its earlier thinking once anything before it changes, such as the date.
            self.messages = bare
        else:
            return False
        return True

    async def _exchange(
        self, tuning: Tuning, settings: ModelSettings, parameters: ModelRequestParameters
    ) -> ModelResponse:
        messages = [*self.messages, *self._advice]
        if self.schema is not None and parameters.allow_text_output:
            messages.append(ModelRequest.user_text_prompt(f"Give the result by calling {OUTPUT_TOOL}."))
        response = await self._receive(tuning, messages, settings, parameters)
        if (answer := after_thinking(response.text or "")) is not None:
            tuning.thinks_aloud = True
        elif tuning.thinks_aloud and response.finish_reason == "length" and not self.max_tokens:
            answer = ""  # The reply was cut off during its reasoning.
        else:
            return response
        others = [part for part in response.parts if not isinstance(part, TextPart)]
        return replace(response, parts=[TextPart(answer), *others])

    async def _receive(
        self, tuning: Tuning, messages: list[ModelMessage], settings: ModelSettings, parameters: ModelRequestParameters
    ) -> ModelResponse:
        model, stream = tuning.model, None
        try:
            if self._shown:
                self._shown.begin(thinks_aloud=tuning.thinks_aloud)
                async with model_request_stream(
                    model, messages, model_settings=settings, model_request_parameters=parameters
                ) as stream:
                    await _show(stream, self._shown)
                response = _ended(stream.get(), model)
            else:
                response = await _unstreamed(model, messages, settings, parameters)
        except BaseException as error:
            if stream or _may_be_charged(error):
                self._charge(stream.get() if stream else blank_reply(model), messages, is_whole=False)
            raise
        self._charge(response, messages, is_whole=True)
        return response

    def _charge(self, reply: ModelResponse, messages: Sequence[ModelMessage], *, is_whole: bool) -> None:
        """Add this try to what is spent. Estimate what the provider did not report, since it charges all the same."""
        used = copy(reply.usage)
        self._prompt_tokens = used.input_tokens
        if not (is_whole and used.input_tokens):
            used.input_tokens = used.input_tokens or self._tokens_read(messages)
            used.output_tokens, used.unmeasured_requests = max(used.output_tokens, _tokens_in([reply])), 0
        reply.usage = self._spent.usage + used if self._spent else used
        self._spent = reply

    def _tokens_read(self, messages: Sequence[ModelMessage]) -> int:
        tools = [(tool.description, tool.parameters_json_schema) for tool in self.tools]
        return _tokens_in(messages) + count_tokens(str([tools, self.schema]))

    def _settings(self, tuning: Tuning, limit: int) -> ModelSettings:
        given = tuning.settings
        settings = ModelSettings(max_tokens=limit)
        if tuning.takes_temperature:
            is_exact = self.exact or (tuning.style.constrains_json and self.schema)
            settings["temperature"] = 0 if is_exact else given.llm_temperature
        if tuning.model.system != "bedrock":  # Bedrock's timeout is set on its client.
            settings["timeout"] = _A_DAY if tuning.model.system == LOCAL else given.llm_timeout
        if self.tools and not self.may_call and tuning.takes_tool_choice:
            settings["tool_choice"] = "none"
        if self.odds and tuning.gives_odds and tuning.model.system in (LOCAL, "openai-compatible"):
            settings.update(cast(ModelSettings, {"openai_logprobs": True, "openai_top_logprobs": 5}))
        return settings

    def _parameters(self, tuning: Tuning) -> ModelRequestParameters:
        if self.schema is None:
            return ModelRequestParameters(function_tools=list(self.tools))
        # `auto` is an output tool, except where forcing a tool conflicts with the model's thinking.
        native = tuning.style.constrains_json and tuning.model.profile.get("supports_json_schema_output")
        return ModelRequestParameters(
            function_tools=list(self.tools),
            output_mode="native" if native else "auto" if tuning.takes_tool_choice else "tool",
            allow_text_output=not tuning.takes_tool_choice,
            output_object=OutputObjectDefinition(self.schema, name=OUTPUT_TOOL),
            output_tools=[
                ToolDefinition(
                    name=OUTPUT_TOOL, description="Give the result.", parameters_json_schema=self.schema, kind="output"
                )
            ],
            prompted_output_template=False if native else None,
        )


async def _unstreamed(
    model: Model, messages: list[ModelMessage], settings: ModelSettings, parameters: ModelRequestParameters
) -> ModelResponse:
    try:
        return await model_request(model, messages, model_settings=settings, model_request_parameters=parameters)
    except TypeError as error:  # Some SDKs take any JSON for a reply, and fail on reading it.
        raise ModelInvalidResponseError(model.model_name, repr(error)) from error


async def _show(stream: StreamedResponse, shown: ShownText) -> None:
    async for event in stream:
        if isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
            shown.add(event.delta.content_delta)
        elif isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
            shown.add(event.part.content)


def _ended(response: ModelResponse, model: Model) -> ModelResponse:
    """Return the response, or raise if its stream ended early. The SDKs take a closed connection for a normal end."""
    ended = "finish_reason" in (response.provider_details or {}) or response.finish_reason == "content_filter"
    if response.provider_url and not ended:
        raise ModelConnectionError(model.model_name, "the stream ended early", phase="read")
    return response


def _may_be_charged(error: BaseException) -> bool:
    """Return whether the model may have worked on the request. A refusal or a failure to connect costs nothing."""
    if isinstance(error, ModelConnectionError):
        return error.phase not in ("pool", "connect")
    return isinstance(error, asyncio.CancelledError | ContentFilterError)


def _tokens_in(messages: Sequence[ModelMessage]) -> int:
    said = vision.contents_of(messages)
    return sum(vision.PICTURE_TOKENS if isinstance(item, BinaryContent) else count_tokens(str(item)) for item in said)


def _is_too_many_tokens(error: ModelHTTPError) -> bool:
    """Return whether the request was refused as too large, in any provider's words.

    A temporary rate limit does not count, since the same request may succeed later.
    """
    said = str(error.body).lower()
    return error.status_code == 413 or "too large" in said or (error.status_code in (400, 422) and "token" in said)
