"""Judge the asker's rights again whenever work on a run goes on, since keys, groups and the team may have changed."""

from collections.abc import Collection

from deskhand.access import reading
from deskhand.agents.binding import has_personal_result
from deskhand.agents.state import State
from deskhand.config.team import TeamConfig
from deskhand.core.user import OPERATOR, User
from deskhand.store import documents, keys
from deskhand.store.database import Connection


def renew(connection: Connection, team: TeamConfig, state: State) -> str | None:
    """Bring the asker's role and groups up to date. Return why the run cannot go on, if it cannot."""
    if state.by_key:
        if not (live := keys.speaking_for(connection, team.name, state.user)):
            return "The key that asked this has been revoked, or has expired."
        state.user = _as_the_keys_allow(live, state.user)
    elif state.user.realm == OPERATOR.realm and state.user.role == "admin":
        state.user = state.user.model_copy(update={"role": team.named_user(state.user.id).role})
    for name in state.specialists:
        if name not in team.specialists:
            return f"The specialist {name} is no longer in the team."
        if name not in reading.specialists_for(team, state.user):
            return f"The asker may no longer use the specialist {name}."
    if state.shared_thread and has_personal_result(team, state):
        return "This run has read the asker's own data, and others can read the conversation. Ask in a direct message."
    if closed_to(connection, state.user, {item.document_id for item in state.evidence}):
        return "The asker may no longer read a document that this run had found."
    return None


def narrowed(asker: User, now: User) -> User:
    """Return the asker without the rights that they lack in a later request. A service need not repeat their groups."""
    if now.role == "admin" or (now.role == "service" and not now.groups):
        return asker
    role = "user" if now.role == "user" else asker.role
    return asker.model_copy(update={"role": role, "groups": _among(asker.groups, now.groups)})


def closed_to(connection: Connection, user: User, document_ids: set[str | None]) -> set[str]:
    """Return the ids of those of these documents that the user may not read."""
    ids = [id for id in document_ids if id]
    return (
        {one.id for one in documents.find(connection, id=ids) if not reading.in_groups(user, one.groups)}
        if ids
        else set()
    )


def _as_the_keys_allow(live: list[keys.Key], user: User) -> User:
    if user.role == "service":
        return user.model_copy(update={"groups": _among(user.groups, {group for key in live for group in key.groups})})
    return user.model_copy(update=live[0].model_dump(include={"role", "groups", "email"}))


def _among(groups: tuple[str, ...], allowed: Collection[str]) -> tuple[str, ...]:
    return tuple(group for group in groups if group in allowed)
