"""Identify a request's sender by API key or token, and decide whom that sender may speak for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from ipaddress import ip_address
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.core.email import address_within
from deskhand.core.errors import ConfigError, Forbidden, InputError, Unauthenticated
from deskhand.core.events import OptionalId, Text
from deskhand.core.text import clean
from deskhand.core.user import DETAIL_CHARACTERS, MOST_ATTRIBUTES, OPERATOR, User
from deskhand.runs.intake import Origin
from deskhand.store import keys
from deskhand.store.database import Database

HOW_TO_CLOSE = (
    "Make a key with `deskhand keys create NAME --role admin`, or set DESKHAND_OIDC_ISSUER. "
    "If a gateway of your own lets in only people who may be admins, set DESKHAND_AUTH=off."
)


def _as_text(value: object) -> object:
    return clean(str(value)) if isinstance(value, str | int | float) else value


Detail = Annotated[str, Field(max_length=DETAIL_CHARACTERS), BeforeValidator(_as_text)]
Details = Annotated[list[Detail], Field(fail_fast=True)]
Groups = Annotated[list[Text], Field(fail_fast=True)]


class Naming(BaseModel):
    """The fields with which a request's body says whom it is for."""

    user_id: OptionalId = None
    groups: Groups = Field(default=[], description="For a service: its user's groups, from among its key's.")


class UserDetails(BaseModel):
    user_name: Detail | None = Field(default=None, description="For a service: what its user is called.")
    user_attributes: dict[Detail, Detail | Details | None] | None = Field(
        default=None,
        fail_fast=True,
        max_length=MOST_ATTRIBUTES,
        description="For a service. Agents are told those that the team's `user_attributes` names.",
    )


@dataclass(frozen=True)
class Credential:
    """What a request's key or token proves: who holds it, and whose limits the request counts against."""

    holder: User
    origin: Origin
    enforce_groups: bool = False
    domains: tuple[str, ...] = ()
    """The domains at which the operator trusts this service to name its users' addresses."""

    @property
    def speaks_for_others(self) -> bool:
        return self.holder.role == "service" or self.holder == OPERATOR

    def speaking_for(self, user_id: str | None, groups: Sequence[str] = ()) -> User:
        """Return the user that the request acts as.

        A service key, or the caller of a server with no keys, may name a user and groups. Anybody else is who their key
        or token says, whatever they send. A user's id counts as their address only if it is at one of `domains`.
        """
        if not self.speaks_for_others:
            return self.holder
        if self.holder != OPERATOR and (foreign := set(groups) - set(self.holder.groups)):
            raise Forbidden(f"This key cannot speak for the group {min(foreign)}.")
        role = "service" if self.enforce_groups and (user_id or groups) else self.holder.role
        named = {"id": user_id or "", "email": address_within(user_id, self.domains), "groups": tuple(groups)}
        return self.holder.model_copy(update={**named, "role": role})

    def person(self, user_id: str | None, groups: Sequence[str] = ()) -> User:
        """Like `speaking_for`, but a service must name its user, because threads, runs and approvals have an owner."""
        if self.holder.role == "service" and not user_id:
            raise InputError("A service key must send `user_id`: the person that it speaks for.")
        return self.speaking_for(user_id, groups)

    def asker(self, user_id: str | None, groups: Sequence[str], details: UserDetails) -> User:
        """Like `person`, and add the user's name and attributes if the caller may speak for others."""
        user = self.person(user_id, groups)
        return user.described(details.user_name, details.user_attributes) if self.speaks_for_others else user


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Access:
    """Decides whether the server needs credentials, and checks the ones that requests present."""

    def __init__(self, database: Database, settings: Settings, team: TeamConfig | None) -> None:
        self._team, self._enforce_groups = team.name if team else None, bool(team and team.enforce_groups)
        self._has_widget = bool(team and team.channels.widget and team.channels.widget.origins)
        self._database, self._settings, self._rate = database, settings, settings.deskhand_rate_limit
        self._on = bool(settings.deskhand_oidc_issuer) or settings.deskhand_auth == "on"
        self.issuer = None
        if settings.deskhand_oidc_issuer:
            from deskhand.server.auth.oidc import Issuer

            claims, needs_groups = (team.user_attributes, team.has_groups) if team else ([], False)
            self.issuer = Issuer(settings.deskhand_oidc_issuer, settings, claims, needs_groups=needs_groups)

    async def is_on(self) -> bool:
        """Return whether credentials are needed. The first key turns that on for good, even in a running server."""
        self._on = self._on or await self._database.read(keys.any_made)
        return self._on

    async def check(self) -> None:
        """Refuse to start a server that would make admins of strangers."""
        host, is_off = self._settings.server_host, self._settings.deskhand_auth == "off"
        if await self.is_on():
            return
        if not (is_loopback(host) or is_off):
            raise ConfigError(f"SERVER_HOST={host} would let anyone in, as an admin. {HOW_TO_CLOSE}")
        if is_off and self._has_widget:
            raise ConfigError(
                "With DESKHAND_AUTH=off, a visitor of the widget would become an admin by leaving out their token. "
                "Make a key with `deskhand keys create NAME --role admin`, or set DESKHAND_OIDC_ISSUER."
            )

    async def identify(self, authorization: str) -> Credential:
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer" or not (token := token.strip()):
            raise Unauthenticated("Send `Authorization: Bearer` with an API key or a token.")
        if self.issuer and not token.startswith(keys.PREFIX):
            user = await self.issuer.identify(token)
            return Credential(user, Origin(None, self._rate))
        if not (key := await self._database.read(partial(keys.find, secret=token))):
            raise Unauthenticated("This key is unknown or revoked, or has expired. `deskhand keys create` makes one.")
        if not key.opens(self._team):
            raise Unauthenticated(
                "This key is for another team. `deskhand keys create --team FILE` makes one for this."
            )
        holder = User(id=key.name, realm=key.realm, groups=key.groups, role=key.role)
        if key.role != "service":
            holder = holder.model_copy(update={"email": key.email}).described(key.name, {})
        return Credential(holder, Origin(key.name, key.rate_limit or self._rate), domains=key.domains)

    def of_operator(self) -> Credential:
        """Return the credential that a server with no keys gives to its local caller."""
        return Credential(OPERATOR, Origin(None, self._rate), self._enforce_groups)
