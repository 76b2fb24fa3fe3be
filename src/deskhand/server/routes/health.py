"""Routes for health probes. They need no key, so they say what is down but not why: see `deskhand doctor`."""

import asyncio
import time
from typing import Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from deskhand.access import reading
from deskhand.admin.health import dependencies, fault_of
from deskhand.core.user import VISITORS, User
from deskhand.runs.runtime import Runtime
from deskhand.server.context import TheRuntime

FRESH_SECONDS, CHECK_SECONDS = 2, 2

router = APIRouter(tags=["health"])


class Readiness(BaseModel):
    status: Literal["UP", "DEGRADED", "DOWN"]
    dependencies: dict[str, Literal["UP", "DOWN"]]


@router.get("/health")
async def health() -> dict[str, str]:
    return {"status": "UP"}


@router.get("/ready", responses={503: {"model": Readiness}})
async def ready(runtime: TheRuntime, request: Request, response: Response) -> Readiness:
    """Report each dependency. The status is 503 if the database cannot store, the index is loading, or we are stopping.

    A tool that is down only degrades the team.
    """
    state = request.app.state
    # A recent probe's result is reused, so that frequent callers cannot make the server flood a dependency.
    if time.monotonic() >= getattr(state, "probe_after", 0):
        state.probe, state.probe_after = asyncio.create_task(_probe(runtime)), time.monotonic() + FRESH_SECONDS
    up: dict[str, bool] = await asyncio.shield(state.probe)
    starting = {"index": runtime.library.loaded, "first sync": state.syncs.first_done.is_set()}
    up = up | {name: False for name, done in starting.items() if not done}
    serving = up["database"] and runtime.library.loaded and not runtime.is_draining
    response.status_code = 200 if serving else 503
    return Readiness(
        status="DOWN" if not serving else "UP" if all(up.values()) else "DEGRADED",
        dependencies={name: "UP" if is_up else "DOWN" for name, is_up in up.items()},
    )


async def _probe(runtime: Runtime) -> dict[str, bool]:
    checks = dependencies(runtime)
    faults = await asyncio.gather(*(fault_of(check, CHECK_SECONDS) for check in checks.values()))
    anybody = User(realm=VISITORS) if runtime.team.channels.widget else User()
    restricted = {
        f"tools of {name}" for name in runtime.team.specialists.keys() - reading.specialists_for(runtime.team, anybody)
    }
    up: dict[str, bool] = {}
    for name, fault in zip(checks, faults, strict=True):
        shown = "other tools" if name in restricted else name
        up[shown] = up.get(shown, True) and not fault
    return up
