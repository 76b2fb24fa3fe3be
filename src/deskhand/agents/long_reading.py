"""Let a tool have a model read many documents: outside the turn's time and tokens, at a cost that is agreed."""

import asyncio
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from pydantic_ai.messages import ModelRequest

from deskhand.agents import prompts
from deskhand.agents.journal import Journal
from deskhand.agents.kept_tables import KeptTables
from deskhand.agents.metered_model import MeteredModel
from deskhand.agents.notices import notice
from deskhand.agents.state import Call, State
from deskhand.config.team import Limits, TeamConfig
from deskhand.core.tables import WholeTable
from deskhand.models.replies import structured
from deskhand.store import usage
from deskhand.store.database import Connection, Database
from deskhand.tools.base import Estimate, ToolError

PROGRESS_SECONDS = 0.5
TOO_COSTLY = "Reading so many documents would cost more than is allowed. Narrow it down, or tell the user."


@dataclass
class TurnReader:
    """The `Reader` of one call."""

    _model: MeteredModel
    _state: State
    _journal: Journal
    _tables: KeptTables
    _database: Database | None
    _call: Call
    limits: Limits
    _unreported: tuple[int, int] | None = field(default=None, init=False)
    _is_resting: bool = field(default=False, init=False)

    @property
    def context_tokens(self) -> int:
        return self._model.context_tokens

    @property
    def at_once(self) -> int:
        return self.limits.readers

    async def ask(self, instructions: str, prompt: str, schema: dict[str, Any], tokens: int) -> dict[str, Any]:
        messages = prompts.instructed(instructions, [ModelRequest.user_text_prompt(prompt)])
        return structured(await self._model.read(messages, schema=schema, expected_tokens=tokens, exact=True))

    def report(self, done: int, total: int) -> None:
        self._unreported = done, total
        if done == total or not self._is_resting:
            self._send_report()

    def _send_report(self) -> None:
        """Send the latest count, if there is a new one, and hold the next back for a moment."""
        progress, self._unreported = self._unreported, None
        self._is_resting = bool(progress)
        if progress and self._call.result is None:
            self._journal.progress(self._model.agent, self._call, *progress)
            asyncio.get_running_loop().call_later(PROGRESS_SECONDS, self._send_report)

    async def keep(self, table: WholeTable) -> str:
        await self._tables.keep(self._call.key, table)
        return self._call.key

    async def cost_to_approve(self, size: Estimate, team: TeamConfig) -> str:
        """Return the call's cost in words if it takes the turn past its limit, or else an empty string.

        Raise `ToolError` if nobody may approve it: a day's budget is the owner's, and so is the limit for the public.
        """
        state, call = self._state, self._call
        call.estimate = max(call.estimate, size.tokens)  # After a crash, only the rest is estimated.
        planned = [one for one in state.tool_calls if not one.failed]  # Calls that are made together count together.
        total = max(sum(one.estimate for one in planned), state.reading_tokens + size.tokens)
        is_past = size.tokens and total > self.limits.reading_tokens
        unread = sum(one.estimate for one in planned if one.result is None)
        if (is_past and state.user.public) or (size.tokens and not await self._is_affordable(unread, team)):
            raise ToolError(TOO_COSTLY)
        if not is_past:
            return ""
        dollars = self._model.dollars(size.tokens)
        tokens = prompts.roughly(size.tokens) + (f" (${dollars:,.2f})" if dollars else "")
        return notice("cost", state.language, f"{size.documents:,}", tokens)

    async def _is_affordable(self, tokens: int, team: TeamConfig) -> bool:
        state, day = self._state, datetime.now(UTC).date().isoformat()
        given = (team.budget.per_day, None), (team.budget.per_user_per_day, state.user.person)
        limits = [(limit, person) for limit, person in given if limit is not None]
        wanted = (self._model.dollars(tokens) or 0) + (state.usage.cost or 0)

        def fits(connection: Connection) -> bool:
            return all(usage.cost_on(connection, team.name, day, who) + wanted <= limit for limit, who in limits)

        return not (limits and self._database) or await self._database.read(fits)
