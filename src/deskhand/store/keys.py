"""The repository of API keys. Only their hashes are stored; a key is random enough that SHA-256 needs no salt."""

import re
import secrets
import time
from hashlib import sha256

import sqlalchemy as sa
from pydantic import BaseModel

from deskhand.core.email import plain_address
from deskhand.core.errors import Conflict, InputError, NotFound
from deskhand.core.text import split_names
from deskhand.core.user import Role, User
from deskhand.store.tables.runs import keys

PREFIX = "dh_"


_ANY = sa.select(keys.c.digest).limit(1)
_BY_DIGEST = keys.select().where(keys.c.digest == sa.bindparam("digest"))


class Key(BaseModel):
    name: str
    role: Role
    realm: str
    team: str | None = None
    """The only team that accepts it. With none, every team on the database does."""
    groups: tuple[str, ...] = ()
    email: str = ""
    """Its holder's address. For a service, the `@domain`s at which it may name people, with commas between them."""
    rate_limit: int | None = None
    created_at: float = 0
    expires_at: float | None = None
    revoked_at: float | None = None

    @property
    def is_live(self) -> bool:
        return self.revoked_at is None and (self.expires_at is None or time.time() < self.expires_at)

    @property
    def domains(self) -> tuple[str, ...]:
        """The domains whose addresses a service may give to its users."""
        return split_names(self.email) if self.role == "service" else ()

    def opens(self, team: str | None) -> bool:
        return self.team in (None, team)


def create(connection: sa.Connection, key: Key) -> str:
    """Store a key and return its secret, which is never seen again. An ended key's name can be used again."""
    if not re.fullmatch(r"[\w.@+-]{1,200}", key.name):
        raise InputError("A key's name is 1 to 200 letters, digits and the marks . @ + - _")
    if not all(re.fullmatch(r"@[^@\s*]+", domain) for domain in key.domains):
        raise InputError("A service has no e-mail address. Give the domains of its users, as in @corp.example.")
    if key.email and key.role != "service" and not plain_address(key.email):
        raise InputError("Give one e-mail address, as in an@corp.example.")
    if any(key.opens(other.team) or other.opens(key.team) for other in _live(connection, keys.c.name == key.name)):
        raise Conflict(f"There is a key named {key.name}. Revoke it first, or choose another name.")
    secret = PREFIX + secrets.token_urlsafe(32)
    connection.execute(keys.insert(), key.model_dump() | {"digest": _digest(secret), "created_at": time.time()})
    return secret


def teams_with(connection: sa.Connection, name: str) -> list[str | None]:
    """Return the team of each live key that has this name."""
    return [key.team for key in _live(connection, keys.c.name == name)]


def revoke(connection: sa.Connection, name: str, team: str | None = None) -> None:
    """Revoke the key of this name that opens this team or, with no team, every key of this name.

    The row stays, so that revoking the last key does not open the server.
    """
    theirs = sa.func.coalesce(keys.c.team, team) == team if team else sa.true()
    live = keys.update().where(keys.c.name == name, theirs, keys.c.revoked_at.is_(None))
    if not connection.execute(live, {"revoked_at": time.time()}).rowcount:
        raise NotFound(f"There is no live key named {name}. `deskhand keys list` shows them.")


def find(connection: sa.Connection, secret: str) -> Key | None:
    row = connection.execute(_BY_DIGEST, {"digest": _digest(secret)}).first()
    return key if row and (key := Key(**row._asdict())).is_live else None


def speaking_for(connection: sa.Connection, team: str, user: User) -> list[Key]:
    """Return the live keys with which this person could ask now: their own, or those of their service."""
    is_service = keys.c.role == "service"
    theirs = is_service if user.role == "service" else sa.and_(~is_service, keys.c.name == user.id)
    return [key for key in _live(connection, keys.c.realm == user.realm, theirs) if key.opens(team)]


def every(connection: sa.Connection) -> list[Key]:
    return [Key(**row._asdict()) for row in connection.execute(keys.select().order_by(keys.c.created_at))]


def groups_in_use(connection: sa.Connection, team: str) -> set[str]:
    return {group for key in every(connection) if key.opens(team) for group in key.groups}


def any_made(connection: sa.Connection) -> bool:
    return connection.execute(_ANY).first() is not None


def _live(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> list[Key]:
    found = (Key(**row._asdict()) for row in connection.execute(keys.select().where(*which)))
    return [key for key in found if key.is_live]


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
