"""The application: its routes, and the runtime that lives as long as it does."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from deskhand.channels import opened
from deskhand.channels.courier import Courier
from deskhand.channels.widget import Widget
from deskhand.runs.rename import stranded
from deskhand.runs.runtime import Runtime
from deskhand.server.auth.access import Access
from deskhand.server.auth.guard import Guard
from deskhand.server.problems import handle_errors
from deskhand.server.protocols import chat_completions, mcp, metrics
from deskhand.server.proxy import Proxied
from deskhand.server.routes import (
    approvals,
    attachments,
    channels,
    console,
    documents,
    gaps,
    handovers,
    health,
    markdown,
    review,
    runs,
    search,
    sources,
    threads,
    usage,
    web,
)
from deskhand.settings import Settings
from deskhand.team import TeamConfig

FIRST_SYNC_SECONDS = 10

log = logging.getLogger(__name__)


def create_app(team: TeamConfig, settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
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
            await runtime.library.syncer.prepare(team.sources)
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

    prefix = settings.server_context_path
    app: FastAPI = FastAPIOffline(  # Its API pages load no script from a CDN.
        title=f"Deskhand: {team.name}",
        version=version("deskhand"),
        lifespan=lifespan,
        openapi_url=f"{prefix}/openapi.json",
        docs_url=f"{prefix}/docs",
        redoc_url=f"{prefix}/redoc",
        static_url=f"{prefix}/assets",
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},  # See logs.py.
    )
    native = (runs, threads, attachments, approvals, documents, sources, search, web, review, gaps, usage, health)
    for routes in (*native, handovers, channels, chat_completions, mcp, metrics, markdown, console):
        app.include_router(routes.router)
    handle_errors(app)
    app.add_middleware(Guard, settings=settings)
    app.add_middleware(Proxied)
    if origins := [*settings.cors_origins, *(team.channels.widget.origins if team.channels.widget else ())]:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
        )
    return app
