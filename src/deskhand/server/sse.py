"""Server-sent events."""

import asyncio
from collections.abc import AsyncGenerator

from fastapi.responses import StreamingResponse

from deskhand.core.errors import DeskhandError

KEEP_ALIVE_SECONDS: float = 4
"""Short, so that the console soon knows a quiet run from a dead connection."""


class EventStream(StreamingResponse):
    media_type = "text/event-stream"

    def __init__(self, frames: AsyncGenerator[str], status_code: int = 200) -> None:
        headers = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
        super().__init__(_kept_alive(frames), status_code, headers)


async def _kept_alive(frames: AsyncGenerator[str]) -> AsyncGenerator[str]:
    """A quiet stream gets comments, or a proxy would close it."""
    coming = asyncio.ensure_future(anext(frames, None))
    try:
        while True:
            await asyncio.wait([coming], timeout=KEEP_ALIVE_SECONDS)
            if not coming.done():
                yield ": working\n\n"
            elif frame := coming.result():
                coming = asyncio.ensure_future(anext(frames, None))
                yield frame
            else:
                return
    except DeskhandError:  # The stream broke, not the run, so there is no `error` event. The client can resume.
        yield ": reconnect with Last-Event-ID\n\n"
    finally:
        coming.cancel()
