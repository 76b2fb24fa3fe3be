"""Which calls wait for a person, and the approval that is then put to them."""

import re
from datetime import UTC, datetime
from decimal import Context, Decimal, DecimalException
from typing import Any
from uuid import uuid4

from deskhand.agents.agent import Agent
from deskhand.agents.context import Turn
from deskhand.agents.notices import notice
from deskhand.agents.state import Call, State
from deskhand.config.team import Gate
from deskhand.core.events import Action, Approval

_IDENTIFIER = re.compile(r"[!-~]+")
"""A number, a code or a single ASCII word, as opposed to prose."""
_NOTE = re.compile(r"(?:reason|note|comment|memo|remark|description)s?$", re.IGNORECASE)
"""The name of an argument that holds prose, even when that is a single word."""


def gate_for(state: State, agent: Agent, call: Call, *, may_write: bool) -> tuple[Gate | None, str]:
    """Who must approve the call, if anybody must, and what they should know first."""
    gate = agent.gate(call.tool)
    if may_write and any(repeats(call, action) for action in state.unknown_actions):
        return gate or Gate(tool=call.tool), notice("repeated", state.language)
    return gate, ""


def repeats(call: Call, earlier: Action) -> bool:
    """Only a different number or code makes it another call. A model that tries again often rewords a note."""
    return call.tool == earlier.tool and not _differs(call.arguments, earlier.arguments)


def _differs(now: Any, before: Any) -> bool:
    """Whether two values have different numbers or codes in the same place, at any depth."""
    if isinstance(now, dict) and isinstance(before, dict):
        shared = (name for name in now.keys() & before.keys() if not _NOTE.search(name))
        return any(_differs(now[name], before[name]) for name in shared)
    if isinstance(now, list) and isinstance(before, list):  # A list that repeats any one item is not another.
        return bool(now and before) and all(_differs(one, other) for one in now for other in before)
    return bool(_plain(now) and _plain(before)) and _plain(now) != _plain(before)


def _plain(value: Any) -> str:
    """A number or code in the form in which it is compared. Anything else is empty."""
    if isinstance(value, dict | list | None) or not _IDENTIFIER.fullmatch(text := str(value).strip()):
        return ""
    try:
        return str(Decimal(text).normalize(Context(prec=len(text))))  # A float would round a long account number.
    except DecimalException:
        return text.casefold()


async def ask(turn: Turn, agent: Agent, call: Call, gate: Gate, arguments: dict[str, Any], reason: str = "") -> None:
    """Give the call an open approval."""
    state, now, restores = turn.state, datetime.now(UTC), turn.agents.restores
    call.fingerprint = await restores.fingerprint() if restores else ""
    call.approval = Approval(
        id=uuid4().hex if call.approval or call.work else call.key,
        run_id=state.run_id,
        agent=agent.name,
        tool=gate.tool,
        arguments=arguments,
        reason=reason,
        user_id=state.user.id,
        user_name=state.user.name,
        by=gate.by,
        requested_at=now,
        expires_at=now + gate.expires if gate.expires else None,
    )


async def ask_again_if_restored(turn: Turn, agent: Agent, call: Call) -> None:
    """An approval that was asked for before the database was restored may have been acted on already."""
    approval, restores = call.approval, turn.agents.restores
    if not (approval and approval.status == "approved" and restores and call.fingerprint and not call.started):
        return
    if call.fingerprint != await restores.fingerprint():
        gate = agent.gate(approval.tool) or Gate(tool=approval.tool, by=approval.by)
        await ask(turn, agent, call, gate, approval.arguments, notice("restored", turn.state.language))


def is_used_up(turn: Turn, call: Call) -> bool:
    """Record that the call's approval is being acted on, and say whether this machine has done that before."""
    return bool(call.approval and turn.agents.restores and not turn.agents.restores.use(call.approval.id))
