"""Run the application until a signal says to stop, then drain."""

import asyncio
import gc
import logging
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from types import FrameType

import uvicorn
from fastapi import FastAPI

from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.config.telemetry import configure_logs, configure_traces
from deskhand.core.errors import ConfigError
from deskhand.jobs.loops import wait_for_event
from deskhand.server.app import create_app

SWITCH_SECONDS = 0.0005
"""How long a busy thread, such as the check's, may keep the GIL from the event loop. Python's default is 5 ms."""

log = logging.getLogger(__name__)


def serve(team: TeamConfig, settings: Settings) -> None:
    configure_logs(settings, serving=True)
    configure_traces(settings)
    sys.setswitchinterval(SWITCH_SECONDS)
    with bind(settings) as listener:
        asyncio.run(DrainingServer(create_app(team, settings), settings).run_on(listener))


def bind(settings: Settings) -> socket.socket:
    """Bind the port without accepting requests yet, so that one in use is reported before any model is loaded."""
    host, port = settings.server_host, settings.server_port
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise ConfigError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Set SERVER_PORT or SERVER_HOST."
        ) from None
    return listener


class DrainingServer(uvicorn.Server):
    def __init__(self, app: FastAPI, settings: Settings) -> None:
        self._app, seconds = app, round(settings.deskhand_drain_seconds) + 3
        self._signalled = asyncio.Event()
        access_log = settings.deskhand_log_level == "debug"
        options = {"log_config": None, "access_log": access_log, "timeout_graceful_shutdown": seconds}
        options |= {"server_header": False, "proxy_headers": False}  # `Proxied` and the widget read those themselves.
        super().__init__(uvicorn.Config(app, lifespan="off", **options))  # type: ignore[arg-type]

    async def run_on(self, listener: socket.socket) -> None:
        """Serve on this socket. We enter the lifespan, since uvicorn would print a traceback for a bad setting."""
        # Workflows' blocking steps run in the loop's default pool, whose few threads they would use up.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(256))
        async with self._app.router.lifespan_context(self._app):
            gc.freeze()  # Otherwise each full garbage collection would pause all streams to scan imported objects.
            log.info("Ready at http://%s:%s", *listener.getsockname()[:2])
            await self.serve([listener])

    async def main_loop(self) -> None:
        """Wait for a signal. This replaces uvicorn's loop, which wakes ten times a second to look for one."""
        while not await self.on_tick(0):
            await wait_for_event(self._signalled, 1)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Begin to stop. uvicorn's handler would raise the signal again, and end the process before it has drained."""
        self.force_exit, self.should_exit = self.should_exit, True
        asyncio.get_running_loop().call_soon_threadsafe(self._signalled.set)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.state.runtime.drain()
        await super().shutdown(sockets)
