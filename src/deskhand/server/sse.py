"""Send server-sent events, with a comment every few seconds so that no proxy closes a quiet stream."""

import math
from collections.abc import AsyncGenerator
from contextlib import aclosing

from sse_starlette import EventSourceResponse, ServerSentEvent

from deskhand.core.errors import DeskhandError

KEEP_ALIVE_SECONDS: float = 4
"""The time between two comments. It is short, so that the console soon tells a quiet run from a dead connection."""

EventFields = dict[str, str]
"""The fields of one event: its `data`, and its `id` if it has one."""


class EventStream(EventSourceResponse):
    def __init__(self, events: AsyncGenerator[EventFields], status_code: int = 200) -> None:
        super().__init__(
            _ending_quietly(events),
            status_code,
            {"Cache-Control": "no-cache"},
            sep="\n",
            ping=KEEP_ALIVE_SECONDS,
            ping_message_factory=lambda: ServerSentEvent(comment="working", sep="\n"),
            shutdown_grace_period=math.inf,  # The default cuts every stream at SIGTERM, while its run is draining.
        )
        del self.headers["Connection"]  # The library promises keep-alive, even to a client that asked to close.


async def _ending_quietly(events: AsyncGenerator[EventFields]) -> AsyncGenerator[EventFields]:
    """Pass the events on. If the stream fails, end with a comment and no `error` event, since the run goes on."""
    try:
        async with aclosing(events):
            async for event in events:
                yield event
    except DeskhandError:
        yield {"comment": "reconnect with Last-Event-ID"}
