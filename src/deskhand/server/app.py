"""Build the FastAPI application from its routes and middleware."""

from functools import partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.server.auth.guard import Guard
from deskhand.server.lifespan import lifespan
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
    memories,
    review,
    runs,
    schedules,
    search,
    sources,
    threads,
    usage,
    web,
)


def create_app(team: TeamConfig, settings: Settings) -> FastAPI:
    prefix = settings.server_context_path
    app: FastAPI = FastAPIOffline(  # Its API pages load no script from a CDN.
        title=f"Deskhand: {team.name}",
        version=version("deskhand"),
        lifespan=partial(lifespan, team, settings),
        openapi_url=f"{prefix}/openapi.json",
        docs_url=f"{prefix}/docs",
        redoc_url=f"{prefix}/redoc",
        static_url=f"{prefix}/assets",
        # FastAPI's own telemetry is off, because `config/telemetry.py` sets up the traces and logs.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    native = (runs, threads, attachments, approvals, documents, sources, search, web, review, gaps, usage, health)
    for routes in (
        *native,
        handovers,
        memories,
        schedules,
        channels,
        chat_completions,
        mcp,
        metrics,
        markdown,
        console,
    ):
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
