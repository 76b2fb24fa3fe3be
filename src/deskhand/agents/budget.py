"""The limits on the calls, time and tokens that one turn may spend, and each agent's share of them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from deskhand.agents.clock import Clock
from deskhand.agents.state import SUPERVISOR, Call, Left, State, Work
from deskhand.config.team import Limits, SpecialistLimits, TeamConfig

RESERVE = 0.2
"""The share of a turn's time and tokens that is kept for writing the answer and checking it."""


class BudgetSpent(Exception):
    """The turn has reached one of its limits, so it must end with what it has."""


@dataclass(frozen=True)
class TurnBudget:
    _team: TeamConfig
    _state: State
    clock: Clock

    @property
    def limits(self) -> Limits:
        return self._team.limits

    def limits_of(self, agent: str) -> Limits:
        """Return the team's limits, with the agent's own in their place."""
        own = self._own(agent).model_dump(exclude_none=True)
        return self.limits.model_copy(update=own) if own else self.limits

    @property
    def seconds_left(self) -> float:
        """The time until the turn must end. A specialist with `seconds` of its own can put that off."""
        reserve = self.limits.seconds * RESERVE
        ends = (work.began + own + reserve for work in self._state.works if (own := self._own(work.agent).seconds))
        return max([self.limits.seconds, *ends]) - self.clock.seconds

    @property
    def tokens_left(self) -> int:
        """What is left of the team's `tokens`. Tokens that were spent under another limit do not count."""
        apart = sum(work.tokens for work in self._state.works if self._own(work.agent).tokens)
        return self.limits.tokens - (self._state.usage.tokens - self._state.reading_tokens - apart)

    def left_for(self, work: Work) -> Left:
        """Return what this work may yet spend. It has no calls left once its time or tokens would not cover one."""
        limits, own, is_leading = self.limits_of(work.agent), self._own(work.agent), work.agent == SUPERVISOR
        made = sum(call.is_handoff or not is_leading for round in work.rounds for call in round.calls)
        calls = (limits.hops if is_leading else limits.tool_calls) - made
        sharing = max(1, sum(call.result is None for call in self._state.handoffs))
        shared = int(self.tokens_left - self.limits.tokens * RESERVE) // sharing
        tokens = own.tokens - work.tokens if own.tokens else shared
        in_time = self.seconds_left > self.limits.seconds * RESERVE
        in_time = self.clock.seconds - work.began < own.seconds if own.seconds else in_time
        # One prompt is needed to ask for a call, and another to read its result.
        may_call = in_time and tokens >= 2 * work.prompt_tokens
        return Left(calls=max(calls, 0) if may_call else 0, tokens=max(tokens, 0))

    def beyond_limit(self, work: Work, left: Left) -> list[Call]:
        """Return the calls of the work's last round that are not allowed. The supervisor's own tools count apart."""
        calls = work.rounds[-1].calls
        if work.agent != SUPERVISOR:
            return calls[left.calls :]
        own = [call for call in work.calls if not call.is_handoff][self.limits.tool_calls :]
        return [call for call in calls if call.is_handoff][left.calls :] + [one for one in own if one.result is None]

    def require_tokens(self, agent: str) -> None:
        """Raise `BudgetSpent` if the turn has no tokens left for this agent."""
        if self.tokens_left <= 0 and not self._own(agent).tokens:
            raise BudgetSpent

    def require_time(self) -> None:
        """Raise `BudgetSpent` if the turn has no time left."""
        if self.seconds_left <= 0:
            raise BudgetSpent

    @asynccontextmanager
    async def in_time(self) -> AsyncIterator[None]:
        """Cancel the block and raise `BudgetSpent` when the turn's time runs out."""
        self.require_time()
        try:
            async with self.clock.timeout(self.seconds_left) as timer:
                yield
        except TimeoutError:
            if timer.expired():
                raise BudgetSpent from None
            raise

    def _own(self, agent: str) -> SpecialistLimits:
        return specialist.limits if (specialist := self._team.specialists.get(agent)) else _NONE


_NONE = SpecialistLimits()
