"""Join the chunks of a Chat Completions stream before the SDK sees them.

Each chunk costs a turn more CPU than all else that is done with its few characters, and the text is stored and sent on
only ten times a second.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from itertools import groupby
from typing import Any

import httpx2

HOLD_SECONDS, UNHELD = 0.1, 20
"""Chunks are buffered for HOLD_SECONDS. The first UNHELD and the last are passed on at once, to avoid a delay."""

_ENDING = re.compile(rb'"finish_reason": ?"|\[DONE\]')


class JoinedChunks(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream, self._held, self._due = stream, list[bytes](), asyncio.Event()
        self._count = 0
        self._reading: asyncio.Task[None] | None = None

    async def __aiter__(self) -> AsyncIterator[bytes]:
        self._reading = reading = self._reading or asyncio.create_task(self._read())  # The SDK asks twice.
        while self._held or not reading.done():
            await self._due.wait()
            self._due.clear()
            held, self._held = self._held, []
            yield joined(b"".join(held)) if self._count > UNHELD else b"".join(held)
        reading.result()

    async def aclose(self) -> None:
        if self._reading:
            self._reading.cancel()
            await asyncio.gather(self._reading, return_exceptions=True)
        await self._stream.aclose()

    async def _read(self) -> None:
        try:
            async for piece in self._stream:
                self._count += 1
                if self._count <= UNHELD or _ENDING.search(piece):
                    self._due.set()
                elif not self._held:
                    asyncio.get_running_loop().call_later(HOLD_SECONDS, self._due.set)
                self._held.append(piece)
        finally:
            self._due.set()


def joined(events: bytes) -> bytes:
    """Each run of events that hold nothing but text becomes one. All else, and any part of an event, stays as it is."""
    *whole, rest = events.split(b"\n\n")
    kept = []
    for is_text, run in groupby(((event, _text_chunk(event)) for event in whole), lambda pair: pair[1] is not None):
        raw, chunks = zip(*run, strict=True)
        if is_text and len(chunks) > 1:
            chunks[0]["choices"][0]["delta"]["content"] = "".join(
                one["choices"][0]["delta"]["content"] for one in chunks
            )
            raw = (b"data: " + json.dumps(chunks[0]).encode(),)
        kept += raw
    return b"\n\n".join([*kept, rest])


def _text_chunk(event: bytes) -> Any:
    """None if it has anything else. Tags such as `<think>` are known only in a chunk of their own."""
    try:
        chunk = json.loads(event.partition(b"data:")[2]) if event.startswith(b"data:") else {}
        [choice] = chunk["choices"]
        others = chunk.get("usage"), chunk.get("error"), choice.get("finish_reason"), choice.get("logprobs")
        text, more = choice["delta"]["content"], [name for name, value in choice["delta"].items() if value]
        is_plain = isinstance(text, str) and not (
            any(others) or set(more) - {"content", "role"} or set(text) & set("<>")
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    return chunk if is_plain else None
