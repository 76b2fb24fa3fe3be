"""What every part of a turn shares: its state, its budget, and its way to the outside."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, Literal, Protocol

from pydantic_ai.messages import ModelMessage, ModelResponse

from deskhand.agents.crew import Crew
from deskhand.agents.state import Call, State
from deskhand.agents.voice import Voice
from deskhand.events import Event, Step, Verdict
from deskhand.logs import span
from deskhand.models.chat import cost
from deskhand.text import clean, clip, redact

STEP_CHARACTERS = 2000


class Journal(Protocol):
    def emit(self, event: Event) -> None: ...

    async def save(self, state: State) -> None:
        """Store the state and the events so far. Raises if the run was cancelled or taken over."""


class BudgetSpent(Exception):
    """No more model calls may be made."""


class Paused(Exception):
    """All that is left to do waits for a person."""


class Turn:
    def __init__(self, crew: Crew, state: State, journal: Journal, *, drafts: bool) -> None:
        self.crew, self.state, self.limits = crew, state, crew.team.limits
        self.voice = Voice(journal.emit, drafts=drafts and crew.team.on_fail != "withhold")
        self._journal = journal
        self._began = time.monotonic() - state.seconds

    def clock(self) -> float:
        """Bring the state's count of seconds up to date."""
        self.state.seconds = round(time.monotonic() - self._began, 3)
        return self.state.seconds

    async def save(self) -> None:
        """Comes before every model or tool call, so nothing finished is lost, and nothing starts after a cancel."""
        self.clock()
        await self._journal.save(self.state)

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
        self._journal.emit(step)

    @asynccontextmanager
    async def in_time(self) -> AsyncIterator[None]:
        if (left := self.limits.seconds - self.clock()) <= 0:
            raise BudgetSpent
        try:
            async with asyncio.timeout(left) as timer:
                yield
        except TimeoutError:
            if timer.expired():
                raise BudgetSpent from None
            raise

    async def ask(self, agent: str, messages: Sequence[ModelMessage], **options: Any) -> ModelResponse:
        """One call to this agent's model, if the budget allows it."""
        usage = self.state.usage
        if usage.input_tokens + usage.output_tokens >= self.limits.tokens:
            raise BudgetSpent
        await self.save()
        model = self.crew.models[agent]
        with span(f"chat {model.name}", {"gen_ai.agent.name": agent, "gen_ai.request.model": model.name}) as traced:
            async with self.in_time():
                response = await model.request(messages, **options)
            traced.set_attribute("gen_ai.usage.input_tokens", response.usage.input_tokens)
            traced.set_attribute("gen_ai.usage.output_tokens", response.usage.output_tokens)
        usage.model_calls += 1
        usage.input_tokens += response.usage.input_tokens
        usage.output_tokens += response.usage.output_tokens
        if (price := cost(response)) is not None:
            usage.cost = (usage.cost or 0) + price
        return response
