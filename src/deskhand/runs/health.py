"""The state of each thing that a runtime depends on, for `/ready` and `deskhand doctor`."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import sqlalchemy as sa

from deskhand.errors import describe
from deskhand.knowledge.remote import RemoteRetriever
from deskhand.runs.rename import stranded
from deskhand.runs.runtime import Runtime
from deskhand.store.documents import documents

Probe = Callable[[], Awaitable[object]]


def dependencies(runtime: Runtime) -> dict[str, Probe]:
    """Each probe raises if its dependency is down. None of them costs money."""
    probes: dict[str, Probe] = {
        "database": runtime.database.check,
        "retrieval": runtime.retriever.check
        if isinstance(runtime.retriever, RemoteRetriever)
        else runtime.library.check,
    }
    return probes | {
        f"tools of {name}": specialist.check_health
        for name, specialist in runtime.agents.specialists.items()
        if specialist.toolsets
    }


async def fault_of(probe: Probe, seconds: float | None) -> str | None:
    try:
        await asyncio.wait_for(probe(), seconds)
    except TimeoutError:
        return f"No reply within {seconds} s."
    except Exception as error:
        return describe(error)
    return None


async def unenforced_groups(runtime: Runtime) -> str:
    """A warning for where callers need no key, or "" if it does not apply."""
    team = runtime.team
    restricted = sa.select(sa.exists().where(documents.c.team == team.name, documents.c.groups != ()))
    if team.enforce_groups:
        return ""
    if not (team.has_groups or await runtime.database.read(lambda connection: bool(connection.scalar(restricted)))):
        return ""
    return (
        "This team keeps some things to groups, but a user who is named without a key reaches them all. "
        "Put `enforce_groups: true` in the team file."
    )


async def warnings_for_serving(runtime: Runtime, *, is_open: bool = False) -> list[str]:
    return await runtime.database.read(partial(stranded, runtime.settings, runtime.team.name))
