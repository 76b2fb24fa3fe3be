"""Turn texts into vectors, with the embedded model or a provider's."""

from __future__ import annotations

import asyncio
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from anyio import to_thread
from numpy.typing import NDArray

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError, ServiceError
from deskhand.core.retries import with_retries
from deskhand.core.text import clean, redact
from deskhand.models import providers

if TYPE_CHECKING:
    from pydantic_ai.embeddings import EmbeddingModel
    from pydantic_ai.providers import Provider

_HOSTED = ("openai", "openai-compatible", "azure", "gemini", "bedrock")
# The tightest limits among the providers: Cohere's 2,048 characters a text, and OpenAI's 300,000 tokens a request.
_CHARACTERS = 2000
_BATCH = 32


class Embedder(Protocol):
    name: str
    """The name of the vector space. Vectors that were made under different names cannot be compared."""

    async def embed(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float32]:
        """Return one unit-length row for each text. A text that is too long for the model is cut."""


def load_embedder(settings: Settings) -> Embedder | None:
    """Return the embedder that EMBEDDING_MODEL names, if any. Nothing is downloaded or contacted until it is used."""
    choice = settings.embedding_model
    if choice.lower() == "none":
        return None
    if choice.lower() == providers.LOCAL:
        from deskhand.models.embedded.embedder import LocalEmbedder

        return LocalEmbedder()
    alias, _, model = (part.strip() for part in choice.partition(":"))
    try:
        if not model or (provider := providers.canonical(alias)) not in _HOSTED:
            raise ConfigError(f"Set it to local, none, or provider:model with one of {', '.join(_HOSTED)}.")
        providers.credentials(provider, settings)
    except ConfigError as error:
        raise ConfigError(f"EMBEDDING_MODEL={choice} cannot be used. {error}") from None
    return _HostedEmbedder(provider, model, settings)


class _HostedEmbedder:
    def __init__(self, provider: str, model: str, settings: Settings) -> None:
        self.name = f"{provider}:{model}"
        self._provider, self._model, self._settings = provider, model, settings
        self._loaded: tuple[Provider[Any], EmbeddingModel] | None = None

    async def embed(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float32]:
        if not texts:
            return np.empty((0, 0), np.float32)
        self._loaded = connection, model = self._loaded or await to_thread.run_sync(self._load, abandon_on_cancel=True)
        inputs = [clean(text[:_CHARACTERS]).strip() or "." for text in texts]  # Providers refuse a blank text.
        rows: list[Sequence[float]] = []
        async with connection:
            for start in range(0, len(inputs), _BATCH):
                rows += await self._request(model, inputs[start : start + _BATCH], query)
        return self._unit_rows(rows, len(texts))

    def _load(self) -> tuple[Provider[Any], EmbeddingModel]:
        from pydantic_ai.exceptions import UserError

        provider = providers.build_provider(self._provider, self._settings)
        if self._provider == "gemini":
            from pydantic_ai.embeddings.google import GoogleEmbeddingModel

            return provider, GoogleEmbeddingModel(self._model, provider=provider)
        if self._provider == "bedrock":
            from pydantic_ai.embeddings.bedrock import BedrockEmbeddingModel

            try:
                return provider, BedrockEmbeddingModel(self._model, provider=provider, settings={"truncate": True})
            except UserError as error:
                raise ConfigError(f"Correct EMBEDDING_MODEL. {error}") from None
        from pydantic_ai.embeddings.openai import OpenAIEmbeddingModel

        return provider, OpenAIEmbeddingModel(self._model, provider=provider)

    async def _request(self, model: EmbeddingModel, inputs: list[str], query: bool) -> Sequence[Sequence[float]]:
        from pydantic_ai.exceptions import AgentRunError

        from deskhand.models import failures

        async def send_once() -> Sequence[Sequence[float]]:
            async with asyncio.timeout(self._settings.llm_timeout):
                return (await model.embed(inputs, input_type="query" if query else "document")).embeddings

        try:
            return await with_retries(send_once, self._settings.llm_max_retries, failures.pause)
        except TimeoutError:
            raise ServiceError(f"{self.name} did not answer in time. Try again, or raise LLM_TIMEOUT.") from None
        except AgentRunError as error:
            raise self._failure(str(error)) from None
        # The SDKs do not validate a reply's shape.
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise self._failure(f"its reply cannot be read: {error}") from None

    def _unit_rows(self, rows: Sequence[Sequence[float]], expected: int) -> NDArray[np.float32]:
        if len(rows) != expected or not all(rows) or len(set(map(len, rows))) != 1:
            raise self._failure("it did not give one vector of one size for each text")
        vectors = np.array(rows, np.float32)
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        if not (np.isfinite(lengths).all() and lengths.all()):
            raise self._failure("it gave a vector of zeros or of no numbers")
        vectors /= lengths
        return vectors

    def _failure(self, cause: str) -> ServiceError:
        said = textwrap.shorten(clean(redact(cause))[:1000], 300, placeholder=" …").rstrip(".")
        key = providers.key_advice(self._provider, self._settings)
        return ServiceError(f"{self.name} gave no embeddings ({said}). Check EMBEDDING_MODEL, its address and {key}.")
