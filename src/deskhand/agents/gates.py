"""Decide which calls need a person's approval, and ask for it."""

import asyncio
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Context, Decimal, DecimalException
from typing import Any, NamedTuple
from uuid import uuid4

from deskhand.access import calls
from deskhand.access.origins import origins_of
from deskhand.agents.agent import Agent
from deskhand.agents.notices import notice
from deskhand.agents.state import Call, State
from deskhand.config.team import Gate
from deskhand.core.events import Action, Approval, ArgumentOrigin, Why
from deskhand.core.text import paragraphs
from deskhand.store.restores import Restores
from deskhand.tools.base import Tool

_IDENTIFIER = re.compile(r"[!-~]+")
"""Matches a number, a code or a single ASCII word, as opposed to prose."""
_NOTE = re.compile(r"(?:reason|note|comment|memo|remark|description)s?$", re.IGNORECASE)
"""Matches the name of an argument that holds prose, even when its value is a single word."""


class Paused(Exception):
    """The turn can do nothing more until a person decides on an approval or answers a question."""


class Hold(NamedTuple):
    """Who must approve a call, and why."""

    gate: Gate
    why: Why
    cost: str = ""
    """What the call would cost, in words, if that is past the team's limit."""


@dataclass(frozen=True)
class Gates:
    """Asks for the approvals of one turn, and sees to it that none is acted on twice."""

    _state: State
    _restores: Restores | None

    def hold_for(self, agent: Agent, call: Call, tool: Tool) -> Hold | None:
        """Return who must approve the call and why, or None if nobody need."""
        gate = agent.gate(tool.name)
        if not tool.read_only and any(repeats(call, action) for action in self._state.unknown_actions):
            return Hold(gate or Gate(tool=tool.name), "repeated")
        if gate:
            return Hold(gate, "listed")
        risk = calls.risk_of(tool, self._state.read_before(call))
        return Hold(Gate(tool=tool.name), risk) if risk else None

    async def ask(
        self, agent: Agent, call: Call, hold: Hold, arguments: dict[str, Any], origins: dict[str, ArgumentOrigin]
    ) -> None:
        """Attach an open approval to the call."""
        state, gate, now = self._state, hold.gate, datetime.now(UTC)
        call.fingerprint = await self._restores.fingerprint() if self._restores else ""
        call.approval = Approval(
            id=uuid4().hex if call.approval or call.work else call.key,
            run_id=state.run_id,
            agent=agent.name,
            tool=gate.tool,
            arguments=arguments,
            origins=origins,
            why=hold.why,
            reason=_reason(state, call, hold, origins),
            user_id=state.user.id,
            user_name=state.user.name,
            by=gate.by,
            requested_at=now,
            expires_at=now + gate.expires if gate.expires else None,
        )

    async def origins(
        self, tool: Tool, arguments: dict[str, Any], written: dict[str, Any], also_read: Iterable[str] = ()
    ) -> dict[str, ArgumentOrigin]:
        """Return where each of the arguments came from. `written` has those that a model gave."""
        state = self._state
        earlier = [exchange.question for exchange in state.history]
        found = [item.text for item in state.evidence] + [call.result or "" for call in state.tool_calls]
        read = paragraphs(*found, *also_read, *earlier, *(exchange.answer for exchange in state.history))
        return await asyncio.to_thread(origins_of, arguments, written, tool.parameters, state.asked, read)

    async def ask_again_if_restored(self, agent: Agent, call: Call) -> None:
        """Ask again if the database was restored after the approval was asked for: the call may have been made."""
        approval, restores = call.approval, self._restores
        if not (approval and approval.status == "approved" and restores and call.fingerprint and not call.started):
            return
        if call.fingerprint != await restores.fingerprint():
            gate = agent.gate(approval.tool) or Gate(tool=approval.tool, by=approval.by)
            await self.ask(agent, call, Hold(gate, "restored"), approval.arguments, approval.origins)

    def is_used_up(self, call: Call) -> bool:
        """Record that the call's approval is being acted on, and return whether this machine has done that before."""
        return bool(call.approval and self._restores and not self._restores.use(call.approval.id))


def _reason(state: State, call: Call, hold: Hold, origins: dict[str, ArgumentOrigin]) -> str:
    """Say why a call waits and, if it was written after outside text, which arguments are not the asker's words."""
    if hold.why == "cost":
        return hold.cost
    said = [hold.cost] if hold.why == "listed" else [notice(hold.why, state.language), hold.cost]
    for origin in ("source", "model") if state.read_before(call).outside else ():
        if names := [name for name in origins if origins[name] == origin]:
            said.append(notice(f"from_{origin}", state.language, ", ".join(names)))
    return " ".join(filter(None, said))


def repeats(call: Call, earlier: Action) -> bool:
    """Return whether the call repeats an earlier action.

    Only a different number or code makes it a new call, because a model that tries again often rewords a note.
    """
    return call.tool == earlier.tool and not _differs(call.arguments, earlier.arguments)


def _differs(now: Any, before: Any) -> bool:
    """Return whether two values have different numbers or codes in the same place, at any depth."""
    if isinstance(now, dict) and isinstance(before, dict):
        shared = (name for name in now.keys() & before.keys() if not _NOTE.search(name))
        return any(_differs(now[name], before[name]) for name in shared)
    if isinstance(now, list) and isinstance(before, list):  # Lists differ only if they have no item in common.
        return bool(now and before) and all(_differs(one, other) for one in now for other in before)
    return bool(_plain(now) and _plain(before)) and _plain(now) != _plain(before)


def _plain(value: Any) -> str:
    """Return a number or code in the form in which it is compared, or an empty string for any other value."""
    if isinstance(value, dict | list | None) or not _IDENTIFIER.fullmatch(text := str(value).strip()):
        return ""
    try:
        return str(Decimal(text).normalize(Context(prec=len(text))))  # A float would round a long account number.
    except DecimalException:
        return text.casefold()
