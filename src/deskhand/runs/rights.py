"""Judge the asker's rights again whenever work on a run goes on, since keys, groups and the team may have changed."""

from collections.abc import Collection

from deskhand.access import privacy, reading
from deskhand.access.clearance import Clearance
from deskhand.agents.binding import has_personal_result
from deskhand.agents.state import State
from deskhand.config.team import TeamConfig
from deskhand.core.email import address_within
from deskhand.core.labels import Label
from deskhand.core.user import OPERATOR, User
from deskhand.store import keys
from deskhand.store.database import Connection, Row


def renew(connection: Connection, team: TeamConfig, state: State) -> str | None:
    """Bring the asker's role, groups and address up to date. Return why the run cannot go on, if it cannot."""
    if state.by_key:
        if not (found := by_key(connection, team, state.user)):
            return "The key that asked this has been revoked, or has expired."
        state.user, _ = found
    elif state.user.realm == OPERATOR.realm and state.user.role == "admin":
        state.user = state.user.model_copy(update={"role": team.named_user(state.user.id).role})
    for name in state.specialists:
        if name not in team.specialists:
            return f"The specialist {name} is no longer in the team."
        if name not in reading.specialists_for(team, state.user):
            return f"The asker may no longer use the specialist {name}."
    if state.shared_thread and has_personal_result(team, state):
        return "This run has read the asker's own data, and others can read the conversation. Ask in a direct message."
    if not Clearance.of(connection, team, state.user, [state.label]).may_read(state.label):
        return "A document that this conversation had read is deleted, or closed to the asker. Ask again."
    [state.label] = privacy.as_of_today(connection, team, [state.label])
    decided = (call.approval for call in state.calls if call.approval and call.approval.by)
    state.label |= Label(outside=any(approval.note for approval in decided))  # The model is shown a decider's note.
    return None


def by_key(connection: Connection, team: TeamConfig, user: User) -> tuple[User, keys.Key] | None:
    """Return the user as the live keys have them now, with one of those keys, or None if no key speaks for them."""
    live = keys.speaking_for(connection, team.name, user)
    return (_as_the_keys_allow(live, user), live[0]) if live else None


def narrowed(asker: User, now: User) -> User:
    """Return the asker without the rights that they lack in a later request. A service need not repeat their groups."""
    if now.role == "admin" or (now.role == "service" and not now.groups):
        return asker
    role = "user" if now.role == "user" else asker.role
    email = "" if now.role == "user" and now.email != asker.email else asker.email
    return asker.model_copy(update={"role": role, "groups": _among(asker.groups, now.groups), "email": email})


def asker_in(row: Row) -> User:
    """Return the person who asked a run, with the groups and the address that they had then."""
    return User(id=row.user_id, realm=row.realm, groups=tuple(row.groups or ()), email=row.email or "")


def as_viewer(connection: Connection, team: TeamConfig, user: User, row: Row) -> User:
    """Return the rights with which the user looks at a run.

    A service need not repeat its user's groups. Those of the question then stand, as far as its keys still have them.
    """
    if user.role != "service" or user.groups or user.person != (row.realm, row.user_id):
        return user
    asker = asker_in(row)
    user = user.model_copy(update={"groups": asker.groups, "email": user.email or asker.email})
    live = keys.speaking_for(connection, team.name, user) if user.groups or user.email else []
    return _as_the_keys_allow(live, user) if live else user


def _as_the_keys_allow(live: list[keys.Key], user: User) -> User:
    if user.role == "service":
        groups = _among(user.groups, {group for key in live for group in key.groups})
        email = address_within(user.email, tuple(domain for key in live for domain in key.domains))
        return user.model_copy(update={"groups": groups, "email": email})
    return user.model_copy(update=live[0].model_dump(include={"role", "groups", "email"}))


def _among(groups: tuple[str, ...], allowed: Collection[str]) -> tuple[str, ...]:
    return tuple(group for group in groups if group in allowed)
