"""API keys. Only their hashes are stored; a key is random enough that SHA-256 needs no salt."""

import re
import secrets
import time
from hashlib import sha256

import sqlalchemy as sa
from pydantic import BaseModel

from deskhand.errors import Conflict, InputError, NotFound
from deskhand.store.runs import keys
from deskhand.user import Role, User

PREFIX = "dh_"

_ANY = sa.select(keys.c.digest).limit(1)
_LIVE = keys.select().where(keys.c.digest == sa.bindparam("digest"), keys.c.revoked_at.is_(None))


class Key(BaseModel):
    name: str
    role: Role
    realm: str
    team: str | None = None
    """The only team that accepts it. With none, every team on the database does."""
    groups: tuple[str, ...] = ()
    rate_limit: int | None = None
    created_at: float = 0
    revoked_at: float | None = None


def create(connection: sa.Connection, key: Key) -> str:
    """Return the secret, which is never seen again. A revoked key's name can be used anew, as the same person."""
    if not re.fullmatch(r"[\w.@+-]{1,200}", key.name):
        raise InputError("A key's name is 1 to 200 letters, digits and the marks . @ + - _")
    if connection.execute(keys.select().where(keys.c.name == key.name, keys.c.revoked_at.is_(None))).first():
        raise Conflict(f"There is a key named {key.name}. Revoke it first, or choose another name.")
    secret = PREFIX + secrets.token_urlsafe(32)
    connection.execute(keys.insert(), key.model_dump() | {"digest": _digest(secret), "created_at": time.time()})
    return secret


def revoke(connection: sa.Connection, name: str) -> None:
    """The row stays, so that revoking the last key does not open the server."""
    live = keys.update().where(keys.c.name == name, keys.c.revoked_at.is_(None))
    if not connection.execute(live, {"revoked_at": time.time()}).rowcount:
        raise NotFound(f"There is no live key named {name}. `deskhand keys list` shows them.")


def find(connection: sa.Connection, secret: str) -> Key | None:
    row = connection.execute(_LIVE, {"digest": _digest(secret)}).first()
    return Key(**row._asdict()) if row else None


def speaking_for(connection: sa.Connection, team: str, user: User) -> list[Key]:
    """The live keys with which this person could ask now: their own, or those of their service."""
    is_service = keys.c.role == "service"
    theirs = is_service if user.role == "service" else sa.and_(~is_service, keys.c.name == user.id)
    live = keys.select().where(keys.c.realm == user.realm, theirs, keys.c.revoked_at.is_(None))
    return [Key(**row._asdict()) for row in connection.execute(live) if row.team in (None, team)]


def every(connection: sa.Connection) -> list[Key]:
    return [Key(**row._asdict()) for row in connection.execute(keys.select().order_by(keys.c.created_at))]


def any_made(connection: sa.Connection) -> bool:
    return connection.execute(_ANY).first() is not None


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
