"""The widget's visitors: who they are, and whose limits they count against."""

import hmac
import logging
import re
import time
from collections.abc import Sequence
from functools import cache
from ipaddress import IPv6Address, IPv6Network, ip_address
from secrets import token_hex
from typing import Annotated, Self

import jwt
from pydantic import BaseModel, Field, ValidationError

from deskhand.config.channels import WidgetOptions
from deskhand.config.team import TeamConfig
from deskhand.core.errors import Forbidden, Unauthenticated
from deskhand.core.events import Id
from deskhand.core.user import CUSTOMERS, VISITORS, User
from deskhand.runs.intake import Origin
from deskhand.runs.limits import allowance
from deskhand.store import secrets
from deskhand.store.database import Database

VISITOR, CUSTOMER = "dv_", "dc_"
"""The prefixes of the tokens of anonymous visitors and of signed customers."""
LONGEST_IDENTITY_SECONDS, CLOCK_SECONDS = 86400, 60
_WITH_PORT = re.compile(r"([\d.]+):\d+|\[(.+)\](?::\d+)?")
"""An address with a port, as some proxies write it."""

log = logging.getLogger(__name__)


class _Identity(BaseModel):
    sub: Annotated[Id, Field(min_length=1)]
    exp: float


class Widget:
    def __init__(self, database: Database, team: TeamConfig, options: WidgetOptions, key: str) -> None:
        self._database, self._team, self.options, self._key = database, team, options, key.encode()

    @classmethod
    async def open(cls, database: Database, team: TeamConfig) -> Self | None:
        """Return the team's widget, or None if it has none."""
        if not ((options := team.channels.widget) and options.origins):
            return None
        return cls(database, team, options, await database.write(lambda c: secrets.get_or_create(c, "visitors")))

    def token_for(self, origin: str | None, identity: str | None) -> str:
        """Return a token for a visitor of this site. Nothing is stored, so asking for many costs us nothing."""
        if origin not in self.options.origins:
            raise Forbidden("This site is not among the team file's channels.widget.origins.")
        if identity:
            self._customer(identity)
            return CUSTOMER + identity
        return f"{VISITOR}{(id := token_hex(12))}.{self._sign(id)}"

    def identify(self, token: str, peer: str, forwarded_for: Sequence[str]) -> tuple[User, Origin]:
        if token.startswith(CUSTOMER):
            user = self._customer(token.removeprefix(CUSTOMER))
            counted = f"customer {user.id}"
        else:
            id, _, signature = token.removeprefix(VISITOR).partition(".")
            if not (token.isascii() and hmac.compare_digest(signature, self._sign(id))):
                raise Unauthenticated("This visitor's token is not valid. Get one from POST /visitors.")
            user, counted = User(id=id, realm=VISITORS), f"address {self._address(peer, forwarded_for)}"
        return user, Origin(None, self.options.runs_a_minute, visitor=self._sign(counted, purpose="limits"))

    async def allow_upload(self, user: User, visitor: str, size: int) -> None:
        amounts = {"attachments": 1, "megabytes": size / 2**20}
        await self._database.write(
            lambda connection: allowance.take(connection, self._team.name, self.options, user.realm, visitor, **amounts)
        )

    def _customer(self, identity: str) -> User:
        """Return the customer that the host site's signed identity names, or raise if it is not valid."""
        if not self.options.secret:
            raise Unauthenticated("A signed identity needs `secret` under channels.widget.")
        try:
            checks = jwt.types.Options(verify_sub=False, verify_aud=False)  # A customer's id may be a number.
            key = jwt.Key.load(self.options.secret, "HS256")
            claims = jwt.decode(identity, key, options=checks, leeway=CLOCK_SECONDS)
            known = _Identity.model_validate(claims)
        except jwt.PyJWTError as error:
            raise Unauthenticated(f"The identity was refused: {error}.") from None
        except ValidationError:
            raise Unauthenticated("The identity needs `sub`, of 1 to 200 characters, and `exp`.") from None
        if known.exp > time.time() + LONGEST_IDENTITY_SECONDS + CLOCK_SECONDS:
            raise Unauthenticated("The identity's `exp` must be in seconds, and at most a day ahead.")
        attributes = {name: claims.get(name) for name in self._team.user_attributes}
        return User(id=known.sub, realm=CUSTOMERS).described(claims.get("name"), attributes)

    def _address(self, peer: str, forwarded_for: Sequence[str]) -> str:
        """Return the visitor's address. Each proxy appends the address that called it; earlier ones may be forged."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        if hops and not self.options.proxies:
            _warn_of_proxy()
        given = [*hops, peer][-min(self.options.proxies, len(hops)) - 1]
        try:
            address = ip_address(with_port[1] or with_port[2] if (with_port := _WITH_PORT.fullmatch(given)) else given)
        except ValueError:
            return "unknown"
        if isinstance(address, IPv6Address):  # One subscriber has a whole network.
            return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
        return str(address)

    def _sign(self, text: str, purpose: str = "token") -> str:
        return hmac.new(self._key, f"{purpose} {text}".encode(), "sha256").hexdigest()[:32]


@cache
def _warn_of_proxy() -> None:
    log.warning("Visitors seem to come through a proxy, and so share one limit. Set channels.widget.proxies.")
