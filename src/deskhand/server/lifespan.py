"""Start what a server needs before it takes requests, and stop it afterwards."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from fastapi import FastAPI

from deskhand.admin.rename import stranded
from deskhand.channels import opened
from deskhand.channels.courier import Courier
from deskhand.channels.widget import Widget
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.core.scratch import sweep
from deskhand.jobs.loops import Loops, wait_for_event
from deskhand.knowledge.sync.background import BackgroundSyncs
from deskhand.runs.runtime import Runtime
from deskhand.server.auth.access import Access
from deskhand.server.routes import markdown

FIRST_SYNC_SECONDS = 10
"""A server waits up to this long for its first syncs before it takes requests."""
MAINTAIN_SECONDS, SWEEP_SECONDS = 10, 600

log = logging.getLogger(__name__)


@asynccontextmanager
async def lifespan(team: TeamConfig, settings: Settings, app: FastAPI) -> AsyncIterator[None]:
    async with Runtime.open(team, settings) as runtime, AsyncExitStack() as platforms:
        app.state.runtime = runtime
        app.state.access = Access(runtime.database, settings, team)
        app.state.renderer = markdown.Renderer()
        app.state.widget = await Widget.open(runtime.database, team)
        app.state.couriers = {
            name: Courier(runtime, await platforms.enter_async_context(opened(team, name)))
            for name in team.channels.chats
        }
        await app.state.access.check()
        for warning in await runtime.database.read(partial(stranded, settings, team.name)):
            log.warning("%s", warning)
        await runtime.library.sources.prepare(team.sources)
        syncs = app.state.syncs = BackgroundSyncs(runtime.library, team.sources)
        couriers, loops = list(app.state.couriers.values()), Loops()
        jobs = [syncs.job, runtime.library.uploads.job, *(courier.job for courier in couriers)]
        try:
            loops.repeat(runtime.library.maintain, MAINTAIN_SECONDS)
            loops.repeat(partial(asyncio.to_thread, sweep), SWEEP_SECONDS)  # Each machine has its own temporary folder.
            async with syncs.watching_folders(), runtime.working(*jobs, serving=True):
                await wait_for_event(syncs.first_done, FIRST_SYNC_SECONDS)
                for courier in couriers:
                    loops.spawn(courier.platform.listen(courier.inbox))
                yield
        finally:
            await loops.stop()
            await app.state.renderer.processes.close()
