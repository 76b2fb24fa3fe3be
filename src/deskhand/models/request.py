"""One request to a model, put in the terms that this model accepts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Self, cast

from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.exceptions import ContentFilterError, ModelConnectionError, ModelHTTPError, ModelInvalidResponseError
from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelResponse,
    PartDeltaEvent,
    PartStartEvent,
    TextPart,
    TextPartDelta,
)
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition
from pydantic_ai.usage import RequestUsage

from deskhand.models.providers import LOCAL
from deskhand.models.replies import OUTPUT_TOOL, MalformedCall, Unusable, usable
from deskhand.settings import Settings
from deskhand.text import clean

REASONING_TOKENS = 8192
"""Providers count reasoning against the limit on output, so a model that reasons gets this much more."""
FIRST_TOKENS = 1024
"""The limit that a reply gets at first. Some providers count the whole limit against a quota, or the context."""
LONGER_TOKENS, SMALL_LONGER_TOKENS = (16_384, 4096), (2048,)
"""The limits for a reply that was cut off: the first that the provider accepts. A small model may be in a loop."""

_A_DAY = 86_400


@dataclass
class Tuning:
    """How to address a model: first from its profile, then from its replies, since a deployment may have any name."""

    model: Model
    settings: Settings
    context_tokens: int
    small: bool
    reasons: bool
    takes_temperature: bool
    gives_odds: bool = True

    @classmethod
    def of(cls, model: Model, settings: Settings, context_tokens: int, *, small: bool) -> Self:
        has = model.profile.get
        by_default = has("thinking_enabled_by_default") or has("groq_supports_reasoning_disable")
        switched_off = (model.settings or {}).get("thinking") is False
        reasons = bool(has("thinking_always_enabled") or (by_default and not switched_off))
        refuses = (
            model.system == "anthropic"  # Its current API version takes a temperature for no model.
            or (reasons and has("openai_supports_reasoning"))
            or has("anthropic_disallows_sampling_settings")
            or has("bedrock_disallows_sampling_settings")
        )
        return cls(model, settings, context_tokens, small, reasons, takes_temperature=not refuses)


@dataclass
class ModelCall:
    """The arguments of `ChatModel.request`, and what its tries so far have left behind."""

    messages: Sequence[ModelMessage]
    tools: Sequence[ToolDefinition]
    may_call: bool
    schema: dict[str, Any] | None
    max_tokens: int | None
    expected_tokens: int | None
    exact: bool
    odds: bool
    on_text: Callable[[str], None] | None
    on_restart: Callable[[], None] | None
    _passed_text: bool = False
    _advice: list[ModelMessage] = field(default_factory=list)
    _spent: RequestUsage | None = None
    _prompt_tokens: int = 0

    async def send(self, tuning: Tuning) -> ModelResponse:
        """One try. The usage that it reports includes that of earlier replies, which were paid for too."""
        try:
            return usable(await self._whole(tuning), may_call=self.may_call, wants_object=self.schema is not None)
        except Unusable as fault:
            self._advice = [ModelRequest.user_text_prompt(fault.advice)]  # The same prompt would get the same reply.
            raise

    async def _whole(self, tuning: Tuning) -> ModelResponse:
        """Ask again with more room if a limit that nobody chose cut the reply off. The next request starts afresh."""
        chosen = tuning.settings.llm_max_tokens
        first = self.max_tokens or min(self.expected_tokens or chosen or FIRST_TOKENS, chosen or LONGER_TOKENS[0])
        response = await self._tuned(tuning, first)
        if response.finish_reason != "length" or self.max_tokens:
            return response
        room = tuning.context_tokens - self._prompt_tokens - tuning.reasons * REASONING_TOKENS
        longer = (chosen,) if chosen else SMALL_LONGER_TOKENS if tuning.small else LONGER_TOKENS
        for limit in dict.fromkeys(min(tokens, room) for tokens in longer):
            try:
                return await self._tuned(tuning, limit) if limit > first else response
            except ModelHTTPError as error:
                if error.status_code not in (400, 413, 422):  # Each provider words "too many tokens" in its own way.
                    raise
        return response

    async def _tuned(self, tuning: Tuning, limit: int) -> ModelResponse:
        """Ask, and ask again at once if the reply shows that the tuning was wrong."""
        settings, had_room = self._settings(tuning, limit), tuning.reasons
        try:
            response = await self._exchange(tuning.model, settings, self._parameters(tuning))
        except ModelHTTPError as error:
            if error.provider_error_code == "tool_use_failed":
                raise MalformedCall from error
            if error.status_code == 400 and "temperature" in settings and "temperature" in str(error.body).lower():
                tuning.takes_temperature, tuning.reasons = False, True
                return await self._tuned(tuning, limit)
            if error.status_code == 400 and "openai_logprobs" in settings and "logprob" in str(error.body).lower():
                tuning.gives_odds = False
                return await self._tuned(tuning, limit)
            raise
        self._prompt_tokens = response.usage.input_tokens
        response.usage = self._spent = self._spent + response.usage if self._spent else response.usage
        if response.finish_reason == "content_filter":
            raise ContentFilterError("The reply was filtered.")
        reasoned = response.thinking or response.usage.details.get("reasoning_tokens")
        if response.finish_reason == "length" and reasoned and not had_room:
            tuning.reasons = True
            return await self._tuned(tuning, limit)
        return response

    async def _exchange(
        self, model: Model, settings: ModelSettings, parameters: ModelRequestParameters
    ) -> ModelResponse:
        messages = [*self.messages, *self._advice]
        if self.on_text is None:
            try:
                return await model_request(
                    model, messages, model_settings=settings, model_request_parameters=parameters
                )
            except TypeError as error:  # Some SDKs take any JSON for a reply, and fail on reading it.
                raise ModelInvalidResponseError(model.model_name, repr(error)) from error
        if self._passed_text and self.on_restart:
            self.on_restart()
        self._passed_text = False
        async with model_request_stream(
            model, messages, model_settings=settings, model_request_parameters=parameters
        ) as stream:
            async for event in stream:
                if isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
                    text = event.delta.content_delta
                elif isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
                    text = event.part.content
                else:
                    continue
                if text := text if self._passed_text else text.lstrip():
                    self._passed_text = True
                    self.on_text(clean(text))
        response = stream.get()
        # The SDKs take a connection that closes early for the end of the reply.
        ended = "finish_reason" in (response.provider_details or {}) or response.finish_reason == "content_filter"
        if response.provider_url and not ended:
            raise ModelConnectionError(model.model_name, "the stream ended early", phase="read")
        return response

    def _settings(self, tuning: Tuning, limit: int) -> ModelSettings:
        given = tuning.settings
        settings = ModelSettings(max_tokens=limit + tuning.reasons * REASONING_TOKENS)
        if tuning.takes_temperature:
            settings["temperature"] = 0 if self.exact or (tuning.small and self.schema) else given.llm_temperature
        if tuning.model.system != "bedrock":  # Its timeout is set on its client.
            settings["timeout"] = _A_DAY if tuning.model.system == LOCAL else given.llm_timeout
        if self.tools and not self.may_call:
            settings["tool_choice"] = "none"
        if self.odds and tuning.gives_odds and tuning.model.system in (LOCAL, "openai-compatible"):
            settings.update(cast(ModelSettings, {"openai_logprobs": True, "openai_top_logprobs": 5}))
        return settings

    def _parameters(self, tuning: Tuning) -> ModelRequestParameters:
        if self.schema is None:
            return ModelRequestParameters(function_tools=list(self.tools))
        # `auto` is an output tool, except where forcing a tool conflicts with the model's thinking.
        native = tuning.small and tuning.model.profile.get("supports_json_schema_output")
        return ModelRequestParameters(
            function_tools=list(self.tools),
            output_mode="native" if native else "auto",
            output_object=OutputObjectDefinition(self.schema, name=OUTPUT_TOOL),
            output_tools=[
                ToolDefinition(
                    name=OUTPUT_TOOL, description="Give the result.", parameters_json_schema=self.schema, kind="output"
                )
            ],
            prompted_output_template=False if native else None,
        )
