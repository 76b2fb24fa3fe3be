"""Find the rights that a schedule's owner has on the day.

Keys and chat platforms can be asked again. An identity provider cannot, and nor can a service about its user. For
those, a schedule has the rights of its owner's latest request, and stops once there has been none for too long.
"""

import time
from dataclasses import dataclass
from typing import Literal, Protocol

from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.core.errors import Forbidden
from deskhand.core.user import OPERATOR, User
from deskhand.runs import rights
from deskhand.runs.intake import Origin
from deskhand.runs.limits.spending import DAY_SECONDS
from deskhand.store import keys, schedules
from deskhand.store.database import Connection, Database, Row
from deskhand.store.threads import Person

CredentialKind = Literal["key", "service", "token", "chat", "operator", "named"]
"""How a person proved who they are. On a server with no keys, they are the `operator`, or are `named` by them."""
REMEMBERED: tuple[CredentialKind, ...] = ("service", "token", "named")
"""The kinds of credential whose rights cannot be looked up again."""
ABSENT_DAYS = 35
"""Remembered rights last this long. It is over a month, so that reading a monthly answer keeps its schedule going."""
NOTING_SECONDS = 60
"""A person who is seen again within this time, and with the same rights, is not recorded again."""


@dataclass(frozen=True)
class Standing:
    """Who asks a scheduled question, and whose limits it counts against."""

    user: User
    origin: Origin


class ChatRooms(Protocol):
    """A chat platform, as a schedule needs it."""

    async def standing_of(self, message: str) -> Standing:
        """Look up the writer of a stored message again. Raise `Forbidden` if they can no longer be answered there."""


def credential_of(user: User, *, by_key: bool) -> CredentialKind:
    """Return the kind of credential of somebody who did not come through a chat platform."""
    if by_key:
        return "service" if user.role == "service" else "key"
    if user.realm != OPERATOR.realm:
        return "token"
    return "named" if user.id else "operator"


class Owners:
    def __init__(self, database: Database, team: TeamConfig, settings: Settings) -> None:
        self._database, self._team, self._settings = database, team, settings
        self.chats: dict[str, ChatRooms] = {}
        """The chat platforms that this server is connected to, by name."""
        self._watched: dict[Person, tuple[User, float] | None] = {}
        """The owners whose rights are remembered, each with how and when this process last recorded them."""

    async def refresh(self) -> None:
        """Learn whose requests must be recorded, so that nobody else's cost a query."""
        people = await self._database.read(lambda c: schedules.owners(c, self._team.name, REMEMBERED))
        self._watched = {person: self._watched.get(person) for person in people}

    async def note(self, user: User, origin: Origin) -> None:
        """Record that a request came from this person, with these rights, if a schedule of theirs depends on that."""
        if user.person not in self._watched:
            return
        last, now = self._watched[user.person], time.monotonic()
        if last and last[0] == user and now - last[1] < NOTING_SECONDS:
            return
        seen = credential_of(user, by_key=origin.key is not None), self.as_stored(user)
        await self._database.write(lambda c: schedules.mark_seen(c, self._team.name, user.person, *seen))
        self._watched[user.person] = user, now

    def as_stored(self, user: User) -> str:
        """Return the user as JSON, with only the attributes that the team's `user_attributes` names."""
        passed = {name: user.attributes.get(name) for name in self._team.user_attributes}
        return user.described(user.name, passed).model_dump_json()

    async def in_chat(self, platform: str, message: str) -> Standing:
        if platform not in self.chats:
            raise Forbidden(f"The team no longer has channels.{platform}.")
        return await self.chats[platform].standing_of(message)

    async def today(self, schedule: Row) -> Standing:
        """Return the standing of a due schedule's owner, or raise `Forbidden` with the reason why it must stop."""
        if schedule.platform:
            return await self.in_chat(schedule.platform, schedule.message)
        if schedule.credential in REMEMBERED and schedule.now - schedule.seen_at > ABSENT_DAYS * DAY_SECONDS:
            raise Forbidden(f"Its owner was not seen for {ABSENT_DAYS} days, so their rights are no longer known.")
        return await self._database.read(lambda connection: self._by_credential(connection, schedule))

    def _by_credential(self, connection: Connection, schedule: Row) -> Standing:
        user, settings = User.model_validate_json(schedule.owner), self._settings
        if schedule.credential in ("key", "service"):
            if not (found := rights.by_key(connection, self._team, user)):
                raise Forbidden("The key that made it has been revoked, or has expired.")
            user, key = found
            return Standing(user, Origin(key.name, key.rate_limit or settings.deskhand_rate_limit))
        if schedule.credential == "token":
            if not settings.deskhand_oidc_issuer:
                raise Forbidden("It was made with single sign-on, which the server no longer has.")
        elif settings.deskhand_oidc_issuer or settings.deskhand_auth == "on" or keys.any_made(connection):
            raise Forbidden("It was made without signing in, which the server no longer allows.")
        elif user.role == "admin":  # The team may have turned `enforce_groups` on since.
            user = user.model_copy(update={"role": self._team.named_user(user.id).role})
        return Standing(user, Origin(None, settings.deskhand_rate_limit))
