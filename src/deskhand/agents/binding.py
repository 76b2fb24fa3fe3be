"""Tell a tool who is asking.

An id names a person only within its realm, so a tool that is given ids alone must get them from one realm, or from
realms that the team file says share their ids.
"""

import logging
from collections.abc import Collection, Iterable
from functools import partial

from deskhand.agents.state import Call, State
from deskhand.config.team import Specialist, TeamConfig
from deskhand.store import realms
from deskhand.store.database import Database
from deskhand.tools.base import Tool

log = logging.getLogger(__name__)


def bind(state: State, specialist: Specialist, call: Call, tool: Tool) -> None:
    """Fill in the call's bound arguments, discarding any values that the model sent for them."""
    user = state.user
    facts = {"user.id": user.id, "user.realm": user.realm, "user.groups": list(user.groups)}
    facts |= {"thread.id": state.thread_id, "run.id": state.run_id, "call.key": call.key}
    call.arguments = {name: value for name, value in call.arguments.items() if name not in specialist.bind}
    call.bound = {name: facts[fact] for name, fact in facts_for(specialist, tool).items()}


def facts_for(specialist: Specialist, tool: Tool) -> dict[str, str]:
    """Return the entries of the specialist's `bind` that name an argument of this tool."""
    return {name: fact for name, fact in specialist.bind.items() if name in tool.parameters.get("properties", {})}


def is_personal(specialist: Specialist, tool: Tool) -> bool:
    """Return whether the tool is told who is asking, so that its result may be private to them."""
    return tool.personal or _binds_user(specialist, tool.parameters.get("properties", {}))


def has_personal_result(team: TeamConfig, state: State) -> bool:
    """Return whether the turn has evidence from a call that `bind` told who is asking."""
    return any(
        call.evidence and _binds_user(team.specialists[handoff.work.agent], call.bound)
        for handoff in state.handoffs
        if handoff.work
        for call in handoff.work.calls
    )


def _binds_user(specialist: Specialist, arguments: Iterable[str]) -> bool:
    """Return whether `bind` fills any of these arguments with a fact about the user."""
    return any(specialist.bind.get(name, "").startswith("user.") for name in arguments)


def takes_bare_id(specialist: Specialist, tool: Tool) -> bool:
    """Return whether the tool is given the asker's id without their realm."""
    facts = facts_for(specialist, tool).values()
    return "user.id" in facts and "user.realm" not in facts


class Realms:
    """Decides whose ids may go to a tool without their realm."""

    def __init__(self, database: Database | None, team: str) -> None:
        self._database, self._team = database, team
        self._first: str | None = None

    async def admits(self, state: State, specialist: str, listed: Collection[str]) -> bool:
        """Return whether the asker's realm is among `listed` or, if none is listed, was the first to ask the team."""
        user = state.user
        if state.is_eval or not user.id or user.realm in listed or not self._database:
            return True
        if user.anonymous or state.is_gap:  # These askers have no accounts, so theirs must not become the first realm.
            return False
        if not listed:
            self._first = self._first or await self._database.write(partial(realms.claim, self._team, user.realm))
            if user.realm == self._first:
                return True
        log.warning(
            "The tools of specialists.%s that take `user.id` serve the realm %s, and not the realm %s. "
            "List under `realms` those whose ids they should get, or give them `user.realm` too.",
            specialist,
            ", ".join(listed) or self._first,
            user.realm,
        )
        return False
