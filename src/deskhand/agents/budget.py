"""The limits on the time and tokens that one turn may spend."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from deskhand.agents.clock import Clock
from deskhand.config.team import Limits


class BudgetSpent(Exception):
    """The turn has reached one of its limits, so it must end with what it has."""


@dataclass(frozen=True)
class TurnBudget:
    limits: Limits
    clock: Clock

    @property
    def seconds_left(self) -> float:
        return self.limits.seconds - self.clock.seconds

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
