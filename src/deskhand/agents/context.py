"""What every part of a turn shares: its state, its budget, its models, and where its events go."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, Literal, Protocol

from pydantic_ai.messages import ModelMessage, ModelResponse

from deskhand.agents.agent import Agents
from deskhand.agents.clock import Clock
from deskhand.agents.state import SUPERVISOR, SUSPECT_CRASHES, Call, Exchange, State, Work
from deskhand.agents.streaming import AnswerStream
from deskhand.config.logs import span
from deskhand.core.events import Event, Step, Usage, Verdict
from deskhand.core.text import clean, clip, paragraphs, redact
from deskhand.knowledge.answers import Indexed
from deskhand.models.chat import ChatModel

STEP_CHARACTERS = 2000


class Checkpointer(Protocol):
    def emit(self, event: Event) -> None: ...

    async def save(self, state: State) -> None:
        """Store the state and the events so far. Raises if the run was cancelled or taken over."""

    def save_soon(self, state: State) -> None:
        """Store it with the next events, unless a `save` comes first."""


class BudgetSpent(Exception):
    """No more model calls may be made."""


class Paused(Exception):
    """All that is left to do waits for a person."""


class Turn:
    def __init__(self, agents: Agents, state: State, checkpointer: Checkpointer, *, drafts: bool) -> None:
        self.agents, self.state, self.limits = agents, state, agents.team.limits
        self.stream = AnswerStream(checkpointer.emit, drafts=drafts and not self.withholds)
        self.approved: Indexed | None = None
        """The approved answers, once they have been looked up."""
        self._checkpointer, self.emit = checkpointer, checkpointer.emit
        self.time = Clock(state.seconds)

    @property
    def withholds(self) -> bool:
        """Whether a draft may yet be kept from the user, and so must not be shown before it is checked."""
        return self.agents.team.on_fail == "withhold" or bool(self.agents.checks)

    def clock(self) -> float:
        """Bring the state's count of seconds up to date."""
        self.state.seconds = round(self.time.seconds, 3)
        return self.state.seconds

    def instructions_behind(self, work: Work) -> str:
        """The instructions of every agent whose words may be in what this work wrote, and the team's rules."""
        authors = [work.agent, *(self.state.specialists if work.agent == SUPERVISOR else [])]
        team = self.agents.team.specialists_for(self.state.user) if work.agent == SUPERVISOR and not work.calls else {}
        covers = "".join(f"\n- {specialist.description}" for specialist in team.values())
        return paragraphs(self.agents.instructions(*authors), covers and f"The team can help with:{covers}")

    @property
    def history(self) -> list[Exchange]:
        """As the supervisor and the validator see it. They may repeat it, so it has no SQL hidden from the user."""
        if self.agents.team.shows_steps_to(self.state.user):
            return self.state.history
        return [exchange.without_code() for exchange in self.state.history]

    async def save(self) -> None:
        """Checkpoint before each model or tool call: then a crash loses no work, and nothing starts after a cancel."""
        self.clock()
        await self._checkpointer.save(self.state)

    def save_soon(self) -> None:
        """Before a step that is brief, and harmless to repeat."""
        self.clock()
        self._checkpointer.save_soon(self.state)

    @asynccontextmanager
    async def calling(self) -> AsyncIterator[None]:
        """Goes around a checkpoint and a call of code that might crash the process.

        Suspects make such calls one at a time, so that the next crash shows which of them is to blame.
        """
        async with AsyncExitStack() as stack:
            if suspect := self.state.crashes >= SUSPECT_CRASHES:
                with self.time.waiting():
                    await stack.enter_async_context(self.agents.one_suspect)
            self.state.calls_under_way += 1
            try:
                yield
            finally:
                self.state.calls_under_way -= 1
            if suspect:
                await self.save()

    def step(
        self,
        status: Literal["tool_start", "tool_end", "node_end"],
        agent: str,
        content: str = "",
        call: Call | None = None,
        grade: Verdict | None = None,
    ) -> None:
        content = redact(clean(clip(content, STEP_CHARACTERS)))
        step = Step(status=status, agent=agent, content=content, at=self.clock(), grade=grade)
        if call:
            step.tool, step.call, step.failed = clean(call.tool), call.key[:12], call.failed
        self.emit(step)

    def seconds_left(self) -> float:
        """Raises `BudgetSpent` if there are none."""
        if (left := self.limits.seconds - self.clock()) <= 0:
            raise BudgetSpent
        return left

    @asynccontextmanager
    async def in_time(self) -> AsyncIterator[None]:
        try:
            async with self.time.timeout(self.seconds_left()) as timer:
                yield
        except TimeoutError:
            if timer.expired():
                raise BudgetSpent from None
            raise

    async def ask(
        self, agent: str, messages: Sequence[ModelMessage], *, first_word: bool = False, **options: Any
    ) -> ModelResponse:
        """One call to this agent's model, if the budget allows it.

        A reply that the token limit cuts off marks the turn as cut short, unless only its `first_word` was wanted.
        """
        if self.state.usage.tokens >= self.limits.tokens:
            raise BudgetSpent
        if agent != SUPERVISOR or self.state.usage.model_calls or self.state.work.calls or self.state.drafts:
            await self.save()  # Before the first call there is only the question, which is stored.
        model, left = self.agents.models[agent], self.limits.seconds - self.clock()
        with span(f"chat {model.name}", {"gen_ai.agent.name": agent, "gen_ai.request.model": model.name}) as traced:
            try:
                async with self.in_time():
                    with self.time.model_call():
                        response = await model.request(
                            messages, seconds=left, on_reply=self._count, waiting=self.time.waiting, **options
                        )
            except BudgetSpent:
                if left > self.limits.seconds / 2:  # This one call took most of the turn.
                    self.state.cause = "model_silent"
                raise
            traced.set_attribute("gen_ai.usage.input_tokens", response.usage.input_tokens)
            traced.set_attribute("gen_ai.usage.output_tokens", response.usage.output_tokens)
        self.state.cut_short |= response.finish_reason == "length" and not first_word
        return response

    def _count(self, model: ChatModel, reply: ModelResponse) -> None:
        cost = self.agents.prices.cost(model, reply)
        for usage in self.state.usage, self.state.usage_by_model.setdefault(model.bare_name, Usage()):
            usage.add_call(reply.usage.input_tokens, reply.usage.output_tokens, cost)
