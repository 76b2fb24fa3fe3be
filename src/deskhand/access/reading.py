"""Decide who may read a document, and which parts of a team each user may reach."""

from collections.abc import Collection

from deskhand.config.team import Specialist, TeamConfig
from deskhand.core.labels import Audience
from deskhand.core.user import User


def in_groups(user: User, groups: Collection[str]) -> bool:
    """Return whether the user may see something that is restricted to these groups. An admin may see everything."""
    return not groups or user.role == "admin" or not set(groups).isdisjoint(user.groups)


def names_of(user: User) -> frozenset[str]:
    """Return the entries of a document's `readers` that match this user.

    An entry with an `@` is an address or a domain, so no group can be named to pass for a person.
    """
    groups = (group for group in user.groups if "@" not in group)
    email = user.email.lower()
    return frozenset([*groups, *([email, email[email.rindex("@") :]] if "@" in email else [])])


def in_audience(user: User, audience: Audience) -> bool:
    """Return whether the user may read something that has this audience."""
    if user.role == "admin":
        return True
    return in_groups(user, audience.groups) and not any(map(names_of(user).isdisjoint, audience.readers))


def specialists_for(team: TeamConfig, user: User) -> dict[str, Specialist]:
    """Return the specialists that the user's groups and channel both allow. The others are hidden from them."""
    return {
        name: specialist
        for name, specialist in team.specialists.items()
        if in_groups(user, specialist.groups) and team.channels.offers(name, user)
    }


def collections_for(team: TeamConfig, user: User) -> list[str]:
    """Return the collections that the user may search. Each is named after the specialist that has it."""
    return [name for name, specialist in specialists_for(team, user).items() if "documents" in specialist.kinds]


def sees_steps(team: TeamConfig, user: User) -> bool:
    """Return whether the user may see tools' arguments, raw results and SQL. The widget's users never may."""
    return not user.public and (user.role != "user" or team.show_steps)


def takes_handovers(team: TeamConfig, user: User) -> bool:
    return team.handover is not None and in_groups(user, [team.handover.by])


def gets_answer(team: TeamConfig, user: User, groups: Collection[str], *, public: bool) -> bool:
    """Return whether the user may be answered from an approved answer that has these settings.

    Such an answer belongs to no specialist, so it may be about a subject that the team keeps from the public.
    """
    is_internal = team.has_internal_specialists and not (public or groups)
    return in_groups(user, groups) and not (user.public and is_internal)


def owns(user: User, person: tuple[str, str]) -> bool:
    """Return whether the user may open the runs of this person, who is given as a realm and an id."""
    return user.role == "admin" or user.person == person
