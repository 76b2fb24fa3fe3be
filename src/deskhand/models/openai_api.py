"""Adapters for the servers that speak OpenAI's API: OpenAI, Azure, compatible servers and the embedded model."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from openai.types.chat import ChatCompletion, ChatCompletionChunk
from openai.types.chat.chat_completion_chunk import Choice, ChoiceDelta
from pydantic_ai.exceptions import ModelAuthenticationError
from pydantic_ai.models import Model
from pydantic_ai.models.openai import (
    OpenAIChatModel,
    OpenAIResponsesModel,
    OpenAIResponsesModelSettings,
    OpenAIStreamedResponse,
)
from pydantic_ai.profiles import ModelProfile
from pydantic_ai.profiles.openai import OpenAIModelProfile
from pydantic_ai.providers.azure import AzureProvider
from pydantic_ai.providers.openai import OpenAIProvider

from deskhand.models.joined_chunks import JoinedChunks
from deskhand.models.streamed_calls import StreamedCalls

Token = Callable[[], Awaitable[str]]


class _Stream(OpenAIStreamedResponse):
    async def validate_chunks(self) -> AsyncIterator[ChatCompletionChunk]:
        """Yield the chunks, but hold back the pieces of tool calls and yield the whole calls at the end."""
        calls, last = StreamedCalls(), None
        async for chunk in super().validate_chunks():
            if chunk.system_fingerprint:
                self.provider_details = {
                    **(self.provider_details or {}),
                    "system_fingerprint": chunk.system_fingerprint,
                }
            if chunk.choices and (delta := chunk.choices[0].delta) and delta.tool_calls:
                for piece in delta.tool_calls:
                    calls.add(piece)
                delta.tool_calls, last = None, chunk
            yield chunk
        if last:
            choice = Choice(index=0, delta=ChoiceDelta.model_construct(tool_calls=calls.whole()))
            yield last.model_copy(update={"choices": [choice], "usage": None})


class _Chat(OpenAIChatModel):
    @property
    def streamed_response_cls(self) -> type[OpenAIStreamedResponse]:
        return _Stream

    async def _process_streamed_response(self, response: Any, *given: Any, **named: Any) -> OpenAIStreamedResponse:
        if "content-encoding" not in (reply := response.response).headers:
            reply.stream = JoinedChunks(reply.stream)
        return await super()._process_streamed_response(response, *given, **named)

    def _process_provider_details(self, response: ChatCompletion) -> dict[str, Any] | None:
        fingerprint = {"system_fingerprint": response.system_fingerprint} if response.system_fingerprint else {}
        return (super()._process_provider_details(response) or {}) | fingerprint or None

    def validate_completion(self, response: ChatCompletion) -> Any:
        """Close a `<think>` block that was cut short, which would otherwise pass for answer text."""
        valid = super().validate_completion(response)
        for message in (choice.message for choice in valid.choices):
            text = message.content
            if isinstance(text, str) and text.lstrip().startswith("<think>") and "</think>" not in text:
                message.content = f"{text}</think>"
        return valid


class CompatibleProvider(OpenAIProvider):
    """A provider for any server with OpenAI's API.

    It has its own name, so that another server's models get neither OpenAI's prices nor its reasoning items.
    """

    def __init__(self, name: str, url: str | None, key: str | Token | None, *, responses: bool = False) -> None:
        self._name, self._responses = name, responses
        # Given no key, the SDK would send OPENAI_API_KEY to whichever server this is.
        super().__init__(base_url=url and url.rstrip("/").removesuffix("/chat/completions"), api_key=key or "none")
        self.client.max_retries = 0

    @property
    def name(self) -> str:
        return self._name

    def model(self, name: str) -> Model:
        if self._responses:
            return OpenAIResponsesModel(name, provider=self, settings=OpenAIResponsesModelSettings(openai_store=False))
        known = self.model_profile(name) or {}
        # OpenAI's reasoning models refuse `max_tokens`; many other servers know nothing else.
        profile = OpenAIModelProfile(
            openai_chat_supports_max_completion_tokens=bool(known.get("openai_supports_reasoning")),
            # If usage is reported more than once, it is a running total.
            openai_chat_streaming_repeats_usage_totals=True,
        )
        no_reasoning = known.get("openai_chat_function_tools_require_reasoning_off")
        return _Chat(name, provider=self, profile=profile, settings={"thinking": False} if no_reasoning else None)


class Azure(CompatibleProvider):
    """Azure's v1 API, which needs no `api-version`."""

    def __init__(self, endpoint: str, key: str | None) -> None:
        # The portal shows the endpoint bare, or with the path of one API or deployment.
        resource = f"{endpoint.rstrip('/')}/".partition("/openai/")[0].rstrip("/")
        super().__init__("azure", f"{resource}/openai/v1", key or _entra(), responses=True)

    @staticmethod
    def model_profile(model_name: str) -> ModelProfile | None:
        return AzureProvider.model_profile(model_name)


def _entra() -> Token:
    from azure.core.exceptions import AzureError
    from azure.identity import DefaultAzureCredential, get_bearer_token_provider

    cached = get_bearer_token_provider(DefaultAzureCredential(), "https://cognitiveservices.azure.com/.default")

    async def token() -> str:
        try:
            return await asyncio.to_thread(cached)
        except AzureError as error:
            raise ModelAuthenticationError("azure", f"Entra ID gave no token: {error}") from error

    return token
