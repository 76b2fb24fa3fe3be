"""An agent's model as a turn uses it: each call is held to the budget, checkpointed, traced and counted."""

from asyncio import Event
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_ai.messages import ModelMessage, ModelResponse

from deskhand.agents.budget import BudgetSpent, TurnBudget
from deskhand.agents.journal import Journal
from deskhand.agents.sight import Shown, Sight
from deskhand.agents.state import SUPERVISOR, State, Work
from deskhand.config.telemetry import span
from deskhand.core.events import Usage
from deskhand.models.chat import ChatModel
from deskhand.models.prices import Prices
from deskhand.models.vision import pictures_in


@dataclass(frozen=True)
class MeteredModel:
    agent: str
    _model: ChatModel
    _prices: Prices
    _state: State
    _budget: TurnBudget
    _journal: Journal
    _sight: Sight
    _work: Work | None = None
    """The work that the calls are counted towards."""

    @property
    def context_tokens(self) -> int:
        return self._model.context_tokens

    async def pictures(self, numbers: Iterable[int]) -> Shown:
        """Return those of these pieces of evidence that are pictures, as this model can be shown them."""
        return await self._sight.show(numbers, self._model)

    async def ask(self, messages: Sequence[ModelMessage], *, first_word: bool = False, **options: Any) -> ModelResponse:
        """Call the model with the options of `ChatModel.request`. Raise `BudgetSpent` if the budget does not allow it.

        A reply that the token limit cuts off marks the turn as cut short, unless only its `first_word` was wanted.
        """
        state, budget = self._state, self._budget
        budget.require_tokens(self.agent)
        if self.agent != SUPERVISOR or state.usage.model_calls or state.work.calls or state.drafts:
            await self._journal.save()  # Before the first call there is only the question, which is already stored.
        left, unseen = budget.seconds_left, Event()
        options |= {"on_reply": self._count_work, "on_unseen": unseen.set, "waiting": budget.clock.waiting}
        try:
            async with budget.in_time():
                with budget.clock.model_call():
                    response = await self._traced(messages, seconds=left, **options)
        except BudgetSpent:
            if left > budget.limits.seconds / 2:  # This one call took most of the turn's time.
                state.cause = "model_silent"
            raise
        self._sight.record(self.agent, pictures_in(messages), were_seen=not unseen.is_set())
        state.cut_short |= response.finish_reason == "length" and not first_word
        return response

    async def read(self, messages: Sequence[ModelMessage], **options: Any) -> ModelResponse:
        """Make one of a tool's many calls. It is counted in the run's usage, and not against the turn's limits."""
        await self._journal.check_in()
        return await self._traced(messages, on_reply=self._count_reading, **options)

    def dollars(self, tokens: int) -> float | None:
        return self._prices.of_reading(self._model, tokens)

    async def _traced(self, messages: Sequence[ModelMessage], **options: Any) -> ModelResponse:
        name = self._model.name
        with span(f"chat {name}", {"gen_ai.agent.name": self.agent, "gen_ai.request.model": name}) as traced:
            response = await self._model.request(messages, **options)
            traced.set_attribute("gen_ai.usage.input_tokens", response.usage.input_tokens)
            traced.set_attribute("gen_ai.usage.output_tokens", response.usage.output_tokens)
        return response

    def _count_reading(self, model: ChatModel, reply: ModelResponse) -> None:
        self._state.reading_tokens += reply.usage.total_tokens
        self._count(model, reply)

    def _count_work(self, model: ChatModel, reply: ModelResponse) -> None:
        if self._work:
            self._work.tokens += reply.usage.total_tokens
            self._work.prompt_tokens = reply.usage.input_tokens
        self._count(model, reply)

    def _count(self, model: ChatModel, reply: ModelResponse) -> None:
        cost = self._prices.cost(model, reply)
        for usage in self._state.usage, self._state.usage_by_model.setdefault(model.bare_name, Usage()):
            usage.add_call(reply.usage.input_tokens, reply.usage.output_tokens, cost)
