"""Chat models: one way to ask any provider, with one layer of retries."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from functools import partial
from typing import Any

from anyio import to_thread
from pydantic_ai.exceptions import AgentRunError, ModelConnectionError
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import Model
from pydantic_ai.tools import ToolDefinition

from deskhand.config.settings import Settings
from deskhand.core.errors import ModelError
from deskhand.core.retries import LONGEST_PAUSE, with_retries
from deskhand.models import failures, ollama, providers, sdks, vision
from deskhand.models.replies import Unusable, blank_reply
from deskhand.models.request import REQUEST_STYLES, ModelCall, Tuning
from deskhand.models.thinking import ShownText

Waiting = Callable[[], AbstractContextManager[object]]

log = logging.getLogger(__name__)


class ChatModel:
    """One chat model, with its retries, its fallback and its limit on concurrent requests."""

    def __init__(
        self,
        provider: str,
        name: str,
        load: Callable[[], Model],
        context_tokens: int | None,
        settings: Settings,
        slots: int | None = None,
    ) -> None:
        self.name, self.bare_name = f"{provider}:{name}", name
        self.profile_name = settings.llm_profile or ("small" if provider == providers.LOCAL else "standard")
        """The key of this model's profile in `agents/profiles/`, and of its request style."""
        self._given_tokens = settings.llm_context_tokens or context_tokens
        self.context_tokens = self._given_tokens or providers.CONTEXT_TOKENS
        """The size of its context. Unless that is given, it is known only once the model has been prepared."""
        self.sees = vision.can_see(provider, name, settings)
        """Whether it is sent pictures."""
        self.fallback: ChatModel | None = None
        self.warning = ""
        self.slots = slots
        """How many requests the model works on at once, if that is known. Further requests queue in this object."""
        self._free_slots = asyncio.Semaphore(slots) if slots else None
        self.blank_reply: ModelResponse | None = None
        """An empty reply of this model, by which its price is looked up. It is set once the model has been prepared."""
        self._provider, self._load, self._settings = provider, load, settings
        self._tuning: Tuning | None = None
        self._loading = asyncio.Lock()
        self._connections = AsyncExitStack()

    @property
    def is_embedded(self) -> bool:
        return self._provider == providers.LOCAL

    async def prepare(self) -> Tuning:
        """Import the SDK, or download and start the embedded model, off the loop. No provider is contacted."""
        async with self._loading:
            if self._tuning is None:
                model = await to_thread.run_sync(self._load, abandon_on_cancel=True)
                await self._connections.enter_async_context(model)
                self.context_tokens = self._given_tokens or model.context_window or self.context_tokens
                self._tuning = Tuning.of(model, self._settings, self.context_tokens, REQUEST_STYLES[self.profile_name])
                self.blank_reply = blank_reply(model)
            return self._tuning

    async def request(
        self,
        messages: Sequence[ModelMessage],
        *,
        tools: Sequence[ToolDefinition] = (),
        may_call: bool = True,
        schema: dict[str, Any] | None = None,
        max_tokens: int | None = None,
        expected_tokens: int | None = None,
        exact: bool = False,
        odds: bool = False,
        on_text: Callable[[str], None] | None = None,
        on_restart: Callable[[], None] | None = None,
        on_reply: Callable[["ChatModel", ModelResponse], None] = lambda model, reply: None,
        on_unseen: Callable[[], None] = lambda: None,
        waiting: Waiting = nullcontext,
        seconds: float = LONGEST_PAUSE,
    ) -> ModelResponse:
        """Return a usable reply from this model or else from its fallback. Raise `ModelError` if neither gives one.

        With `may_call=False` the reply is text; pass `tools` all the same, since Bedrock needs those that the
        transcript names. With `on_text` the reply streams; a call of `on_restart` withdraws the text so far.
        `exact` asks for the likeliest reply, whatever LLM_TEMPERATURE is, and `odds` for what `first_words` reads.
        A reply is cut at `max_tokens`. One that outgrows `expected_tokens`, or the default, is asked for again.
        A provider that asks us to wait is waited for if that fits in `seconds`, or briefly if there is a fallback.
        `on_reply` is told what each of the two has used, even if the request fails or is cancelled.
        `on_unseen` is called if the reply was written without the pictures in `messages`.
        `waiting` is a context manager that is entered while the request queues for one of the model's `slots`.
        """
        shown = ShownText(on_text, on_restart) if on_text else None
        request = ModelCall(messages, tools, may_call, schema, max_tokens, expected_tokens, exact, odds, shown)
        began, had_pictures = time.monotonic(), bool(vision.pictures_in(messages))

        async def send(model: ChatModel, patience: float) -> ModelResponse:
            if not model.sees:
                request.drop_pictures()
            try:
                async with model._slot(waiting):
                    reply = await model._send(request, patience)
                if had_pictures and not vision.pictures_in(request.messages):
                    on_unseen()
                return reply
            finally:
                if spent := request.take_spent():
                    on_reply(model, spent)

        try:
            return await send(self, min(seconds, LONGEST_PAUSE) if self.fallback else seconds)
        except ModelError as first:
            if self.fallback is None:
                raise
            log.warning("%s Trying %s.", first, self.fallback.name)
            try:
                return await send(self.fallback, seconds - (time.monotonic() - began))
            except ModelError as second:
                raise ModelError(f"{first} The fallback failed too: {second}").because(second.cause) from None

    async def close(self) -> None:
        self._tuning = None
        await self._connections.aclose()

    @asynccontextmanager
    async def _slot(self, waiting: Waiting) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            if self._free_slots:
                with waiting():
                    await stack.enter_async_context(self._free_slots)
            yield

    async def _send(self, request: ModelCall, patience: float) -> ModelResponse:
        tuning = await self.prepare()

        async def send_once() -> ModelResponse:
            nonlocal tuning
            tuning = await self.prepare()
            try:
                return await request.send(tuning)
            except ModelConnectionError:
                if self.is_embedded:
                    self._tuning = None  # Its process may have died; loading starts another.
                raise

        try:
            pause = partial(failures.pause, patience=patience)
            response = await with_retries(send_once, self._settings.llm_max_retries, pause)
        except (AgentRunError, Unusable) as error:
            key = providers.key_advice(self._provider, self._settings)
            message = failures.explain(error, model=self.name, url=tuning.model.base_url, key=key)
            raise ModelError(message).because(failures.cause_of(error)) from None
        await self._keep_within_ollama(tuning, request, response)
        return response

    async def _keep_within_ollama(self, tuning: Tuning, request: ModelCall, reply: ModelResponse) -> None:
        """Adopt Ollama's context size if it is smaller than ours, and raise if this prompt did not fit in it.

        Ollama silently cuts a prompt that is too long. It may be restarted with another size, so every reply is
        checked.
        """
        if not (served := await ollama.context_tokens(tuning.model, reply)):
            return
        fix = "Start Ollama with OLLAMA_CONTEXT_LENGTH=16384 or more."
        if served < self.context_tokens:
            self.context_tokens = tuning.context_tokens = served
            self.warning = f"Ollama gives {self.name} only {served:,} tokens, so it is shown less evidence. {fix}"
            log.warning("%s", self.warning)
        if request.least_tokens > served:
            raise ModelError(f"{self.name} read only {served:,} tokens of a longer prompt. {fix}")


class Models:
    """The chat models of one process. Their connections belong to the event loop that first uses them."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._models: dict[str | int, ChatModel] = {}

    def get(self, choice: str | Model | None) -> ChatModel:
        """Return the model for `provider:model`, a bare model name, or None for the default. Nothing is contacted."""
        model = self._find(choice)
        fallback = self._find(self._settings.llm_fallback_model) if self._settings.llm_fallback_model else None
        model.fallback = None if fallback is model else fallback
        return model

    @property
    def warning(self) -> str:
        """A warning if the settings give an address or a model's name that none of the models in use has."""
        models, seeing = self._models.values(), self._settings.llm_vision
        names = {name for model in models for name in (model.name, model.bare_name)}
        if isinstance(seeing, tuple) and (others := set(seeing) - names):
            return f"LLM_VISION names {min(others)}, which this team does not use. Give true, false or models' names."
        return providers.unused_address({model.name.partition(":")[0] for model in models}, self._settings)

    async def close(self) -> None:
        for model in self._models.values():
            await model.close()

    def _find(self, choice: str | Model | None) -> ChatModel:
        if isinstance(choice, Model):
            return self._models.setdefault(id(choice), self._given(choice))
        provider, name = providers.resolve(choice, self._settings)
        made = self._hosted(provider, name) if name and provider != providers.LOCAL else self._embedded(name)
        return self._models.setdefault(made.name, made)

    def _given(self, model: Model) -> ChatModel:
        return ChatModel(model.system, model.model_name, lambda: model, model.context_window, self._settings)

    def _hosted(self, provider: str, name: str) -> ChatModel:
        def load() -> Model:
            return sdks.model(name, providers.build_provider(provider, self._settings))

        return ChatModel(provider, name, load, providers.PROVIDERS[provider].context_tokens, self._settings)

    def _embedded(self, name: str | None) -> ChatModel:
        from deskhand.models import embedded

        def load() -> Model:
            from deskhand.models.openai_api import CompatibleProvider

            endpoint = embedded.chat_endpoint(name, model.context_tokens)
            return CompatibleProvider(providers.LOCAL, endpoint.url, endpoint.key).model(providers.LOCAL)

        chosen = name or embedded.DEFAULT_CHAT_MODEL
        model = ChatModel(providers.LOCAL, chosen, load, embedded.CONTEXT_TOKENS, self._settings, embedded.SLOTS)
        return model
