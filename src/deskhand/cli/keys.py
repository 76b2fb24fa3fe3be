"""`deskhand keys`."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from deskhand.cli.options import TeamFile, load
from deskhand.core.errors import InputError

if TYPE_CHECKING:
    from deskhand.store.database import Connection

app = typer.Typer(help="Make, list and revoke API keys. The first key turns access control on.", no_args_is_help=True)


class RoleChoice(StrEnum):
    user = "user"
    service = "service"
    admin = "admin"


@app.command()
def create(
    name: Annotated[str, typer.Argument(help="The key's name. For a user or an admin, it is also that person's id.")],
    role: Annotated[RoleChoice, typer.Option(help="A service speaks for many users; an admin sees everything.")],
    groups: Annotated[
        str,
        typer.Option(
            metavar="A,B", help="The key's groups. For a service, these are the groups that it may give its users."
        ),
    ] = "",
    realm: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Keys of one realm share their people. [default: users; a service has its own]"
        ),
    ] = None,
    rate_limit: Annotated[
        int | None,
        typer.Option(min=1, max=10**9, metavar="N", help="The most runs that one person may start in a minute."),
    ] = None,
    email: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS",
            help="Its holder's e-mail address. For a service, each `@domain` at which it may name its users.",
        ),
    ] = "",
    expires: Annotated[
        str | None, typer.Option(metavar="WHEN", help="When the key stops working, as 90d, 12h or a date.")
    ] = None,
    team: TeamFile = None,
    all_teams: Annotated[bool, typer.Option("--all-teams", help="Let every team on the database accept it.")] = False,
) -> None:
    """Print a new key for the current team. Only its hash is stored."""
    from deskhand.core.text import split_names
    from deskhand.store import keys

    if team and all_teams:
        raise InputError("Give --team or --all-teams, not both.")
    key = keys.Key(
        name=name,
        role=role.value,
        realm=realm or (f"service:{name}" if role == RoleChoice.service else "users"),
        team=None if all_teams else load(team)[0].name,
        groups=split_names(groups),
        email=email.strip().lower(),
        rate_limit=rate_limit,
        expires_at=None if expires is None else _expiry(expires),
    )
    with _database() as connection:
        secret = keys.create(connection, key)
    print(secret)
    print(f"It opens {f'only the team {key.team}' if key.team else 'every team on the database'}.", file=sys.stderr)
    print("Keep it now: it cannot be shown again. Send it as `Authorization: Bearer <key>`.", file=sys.stderr)


@app.command("list")
def list_keys() -> None:
    """Show every key that has been made."""
    from deskhand.config.settings import Settings
    from deskhand.store import keys
    from deskhand.store.looking import looking

    rows = [("NAME", "ROLE", "REALM", "GROUPS", "EMAIL", "RUNS/MIN", "CREATED", "EXPIRES", "REVOKED", "TEAM")]
    with looking(Settings.load()) as connection:
        for key in keys.every(connection):
            times = key.created_at, key.expires_at, key.revoked_at
            created, expires, revoked = (f"{datetime.fromtimestamp(at):%F}" if at else "" for at in times)
            groups, rate, team = ",".join(key.groups), str(key.rate_limit or ""), key.team or "(all)"
            rows.append((key.name, key.role, key.realm, groups, key.email, rate, created, expires, revoked, team))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


@app.command()
def revoke(name: Annotated[str, typer.Argument(help="The key's name.")], team: TeamFile = None) -> None:
    """Stop a key from working, at once and on every replica.

    If several teams have a key of that name, the current team's is revoked.
    """
    from deskhand.store import keys

    with _database() as connection:
        must_choose = team or len(keys.teams_with(connection, name)) > 1
        keys.revoke(connection, name, load(team)[0].name if must_choose else None)


def _expiry(when: str) -> float:
    """Return `--expires` as a Unix time. A duration counts from now, and a date or time with no zone is local."""
    from pydantic import TypeAdapter

    from deskhand.config.sections import Duration

    try:
        is_duration = when.endswith(tuple("smhd"))
        end = (
            datetime.now() + TypeAdapter(Duration).validate_python(when)
            if is_duration
            else datetime.fromisoformat(when)
        )
        seconds = end.timestamp()
    except (ValueError, OverflowError):
        raise InputError(
            f"--expires takes a duration such as 90d or 12h, or a date such as 2030-12-31; not {when!r}."
        ) from None
    if seconds <= time.time():
        raise InputError(f"--expires {when} has passed. Give a time in the future.")
    return seconds


@contextmanager
def _database() -> "Iterator[Connection]":
    from deskhand.config.settings import Settings
    from deskhand.store.migrate import open_database

    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        yield connection
