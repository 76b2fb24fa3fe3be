"""`deskhand keys`."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deskhand.cli.options import load

if TYPE_CHECKING:
    from sqlalchemy import Connection

app = typer.Typer(help="Make, list and revoke API keys. The first key turns access control on.", no_args_is_help=True)


class Role(StrEnum):
    user = "user"
    service = "service"
    admin = "admin"


@app.command()
def create(
    name: str,
    role: Annotated[Role, typer.Option(help="A service speaks for many users; an admin sees everything.")],
    groups: Annotated[str, typer.Option(metavar="A,B", help="Its groups; for a service, those it may speak for.")] = "",
    realm: Annotated[str | None, typer.Option(help="Keys that share a realm share their people.")] = None,
    rate_limit: Annotated[int | None, typer.Option(min=1, max=10**9, help="Runs a minute.")] = None,
    team: Annotated[Path | None, typer.Option(metavar="FILE", help="Only this team accepts it. [default: all]")] = None,
) -> None:
    """Print a new key. Only its hash is kept."""
    from deskhand.store import keys
    from deskhand.text import split_names

    realm = realm or (f"service:{name}" if role == Role.service else "users")
    key = keys.Key(name=name, role=role.value, realm=realm, groups=split_names(groups), rate_limit=rate_limit)
    key.team = load(team)[0].name if team else None
    with _database() as connection:
        secret = keys.create(connection, key)
    print(secret)
    print("Keep it now: it cannot be shown again. Send it as `Authorization: Bearer <key>`.", file=sys.stderr)


@app.command("list")
def list_keys() -> None:
    """Show every key that has been made."""
    from deskhand.store import keys

    rows = [("NAME", "ROLE", "REALM", "GROUPS", "RUNS/MIN", "CREATED", "REVOKED", "TEAM")]
    with _database() as connection:
        for key in keys.every(connection):
            created, revoked = (
                f"{datetime.fromtimestamp(t):%F}" if t else "" for t in (key.created_at, key.revoked_at)
            )
            rate, team = str(key.rate_limit or ""), key.team or ""
            rows.append((key.name, key.role, key.realm, ",".join(key.groups), rate, created, revoked, team))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


@app.command()
def revoke(name: str) -> None:
    """Stop a key from working, at once and on every replica."""
    from deskhand.store import keys

    with _database() as connection:
        keys.revoke(connection, name)


@contextmanager
def _database() -> "Iterator[Connection]":
    from deskhand.settings import Settings
    from deskhand.store.migrate import open_database

    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        yield connection
