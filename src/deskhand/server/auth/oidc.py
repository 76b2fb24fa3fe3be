"""Verify bearer tokens from an OpenID Connect issuer."""

import asyncio
import logging
import math
import time
from collections.abc import Sequence
from typing import Any

import httpx2
import jwt

from deskhand.config.settings import Settings
from deskhand.core.email import plain_address
from deskhand.core.errors import ConfigError, Forbidden, ServiceError, Unauthenticated
from deskhand.core.text import clean
from deskhand.core.user import User

ALGORITHMS = [f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)] + ["EdDSA"]
GOOGLE = "https://accounts.google.com"
KEEP_SECONDS, RETRY_SECONDS = 3600, 10
LEEWAY_SECONDS = 30
"""How far our clock may differ from the issuer's."""

TOO_MANY_GROUPS = (
    "The token leaves out its groups, because there are too many. In the identity provider, have it send only the "
    "groups that are assigned to this application, or use app roles with DESKHAND_OIDC_GROUPS_CLAIM=roles."
)

log = logging.getLogger(__name__)


class Issuer:
    def __init__(self, url: str, settings: Settings, attributes: Sequence[str], *, needs_groups: bool) -> None:
        self.url, self._settings, self._attributes = url, settings, attributes
        self._needs_groups = needs_groups or bool(settings.deskhand_oidc_admin_group)
        self._warned = False
        self._audience = settings.deskhand_oidc_audience or settings.deskhand_oidc_client_id
        if not self._audience:
            raise ConfigError(
                "Set DESKHAND_OIDC_AUDIENCE too, or tokens made for any other application would be let in."
            )
        self._discovered: dict[str, Any] = {}
        self._keys: list[jwt.PyJWK] = []
        self._fetched_at, self._fetching = -math.inf, asyncio.Lock()

    async def discover(self, within: float = KEEP_SECONDS) -> dict[str, Any]:
        """Return the issuer's discovery document, fetching it and the keys again if older than `within` seconds.

        While the issuer is down, the keys that were fetched earlier go on working.
        """
        async with self._fetching:
            if time.monotonic() - self._fetched_at > (within if self._keys else RETRY_SECONDS):
                self._fetched_at = time.monotonic()
                try:
                    await self._fetch()
                except (httpx2.HTTPError, jwt.PyJWTError, ValueError, KeyError) as error:
                    log.warning("Cannot read the keys of DESKHAND_OIDC_ISSUER: %r", error)
        if not self._keys:
            raise ServiceError(f"Cannot read the signing keys of {self.url}. Check DESKHAND_OIDC_ISSUER.")
        return self._discovered

    async def identify(self, token: str) -> User:
        try:
            header = jwt.get_unverified_header(token)
            key_id = header.get("kid")
            await self.discover(KEEP_SECONDS if self._key(key_id) else RETRY_SECONDS)  # An unknown key may be new.
            if not (key := self._key(key_id)):
                raise jwt.InvalidTokenError("its signing key is not the issuer's")
            checks = {"audience": self._audience, "issuer": self._discovered["issuer"], "leeway": LEEWAY_SECONDS}
            claims = jwt.decode(token, key, ALGORITHMS, {"require": ["exp", "sub"]}, **checks)
        except (jwt.PyJWTError, TypeError) as error:
            raise Unauthenticated(f"The token is not valid: {clean(str(error))}") from None
        settings, groups = self._settings, _groups(claims, self._settings.deskhand_oidc_groups_claim)
        self._notice_missing_groups(claims)
        role = "admin" if settings.deskhand_oidc_admin_group in groups else "user"
        realm = settings.deskhand_oidc_realm or self.url.rstrip("/")
        person = {"id": clean(claims["sub"]), "realm": realm, "email": verified_email(claims)}
        user = User.model_validate({**person, "groups": groups, "role": role})
        name = claims.get("name") or claims.get("preferred_username")
        return user.described(name, {attribute: _claim(claims, attribute) for attribute in self._attributes})

    def _notice_missing_groups(self, claims: dict[str, Any]) -> None:
        """Warn if the token's groups were left out, and refuse the token if groups are needed.

        Entra leaves out the groups of somebody who has over 200, and marks the token instead.
        """
        name = self._settings.deskhand_oidc_groups_claim
        if name in claims or not (name in (claims.get("_claim_names") or ()) or claims.get(f"has{name}")):
            return
        if not self._warned:
            log.warning("%s", TOO_MANY_GROUPS)
        self._warned = True
        if self._needs_groups:
            raise Forbidden(TOO_MANY_GROUPS)

    def _key(self, key_id: object) -> jwt.PyJWK | None:
        return next((key for key in self._keys if key_id in (key.key_id, None)), None)

    async def _fetch(self) -> None:
        async with httpx2.AsyncClient(timeout=5) as client:
            address = f"{self.url.rstrip('/')}/.well-known/openid-configuration"
            discovered = (await client.get(address)).raise_for_status().json()
            if discovered["issuer"].rstrip("/") != self.url.rstrip("/"):
                raise ValueError(f"it calls itself {discovered['issuer']}")
            keys = jwt.PyJWKSet.from_dict((await client.get(discovered["jwks_uri"])).raise_for_status().json()).keys
        self._discovered, self._keys = discovered, [key for key in keys if key.public_key_use in ("sig", None)]


def verified_email(claims: dict[str, Any]) -> str:
    """Return the token's e-mail address if its issuer says that it is verified, or else "".

    Entra says so with `xms_edov`, and some providers send the flag as text. Google sets it on a private account that
    was once opened with a company's address, so there the account must also be Gmail's or a Workspace's (`hd`).
    """
    email = plain_address(claims.get("email"))
    if claims.get("iss") == GOOGLE and not (claims.get("hd") or email.endswith("@gmail.com")):
        return ""
    flag = claims.get("email_verified", claims.get("xms_edov"))
    return email if str(flag).lower() in ("true", "1") else ""


def _claim(claims: dict[str, Any], name: str) -> Any:
    """Return the claim with exactly this name, or else follow a path such as Keycloak's `realm_access.roles`."""
    found: Any = claims
    for part in [name] if name in claims else name.split("."):
        found = found.get(part) if isinstance(found, dict) else None
    return found


def _groups(claims: dict[str, Any], name: str) -> list[str]:
    found = _claim(claims, name)
    return [group for group in (found if isinstance(found, list) else [found]) if isinstance(group, str)]
