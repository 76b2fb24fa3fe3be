"""Probe each thing that a runtime depends on, for `/ready` and `deskhand doctor`."""

import asyncio
from collections.abc import Awaitable, Callable

from deskhand.core.errors import describe
from deskhand.knowledge.remote import RemoteRetriever
from deskhand.runs.runtime import Runtime

Probe = Callable[[], Awaitable[object]]


def dependencies(runtime: Runtime) -> dict[str, Probe]:
    """Return a probe for each dependency, which raises if that is down. None of them costs money."""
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
