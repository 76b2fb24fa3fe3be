"""Start what a server needs before it takes requests, and stop it afterwards."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from fastapi import FastAPI

from deskhand.admin.rename import stranded
from deskhand.channels import opened
from deskhand.channels.courier import Courier
from deskhand.channels.widget import Widget
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.runs.runtime import Runtime
from deskhand.server.auth.access import Access
from deskhand.server.routes import (
    markdown,
)

FIRST_SYNC_SECONDS = 10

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
        maintaining = asyncio.create_task(runtime.library.maintain())
        try:
            async with runtime.working(serving=True), AsyncExitStack() as couriers:
                with suppress(TimeoutError):
                    await asyncio.wait_for(runtime.dispatcher.syncs.first_done.wait(), FIRST_SYNC_SECONDS)
                for courier in app.state.couriers.values():
                    await couriers.enter_async_context(courier.working())
                yield
        finally:
            maintaining.cancel()
            await asyncio.wait([maintaining])
            await app.state.renderer.processes.close()
