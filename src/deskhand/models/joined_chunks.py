"""Join the chunks of a Chat Completions stream before the SDK sees them.

Handling a chunk costs more CPU than everything else that is done with its few characters. Small chunks gain nothing,
since the text is stored and sent on only ten times a second.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from itertools import groupby
from typing import Any

import httpx2

HOLD_SECONDS, UNHELD = 0.1, 20
"""Chunks are buffered for HOLD_SECONDS, except a stream's first UNHELD chunks and its last, which must not be late."""

_ENDING = re.compile(rb'"finish_reason": ?"|\[DONE\]')


class JoinedChunks(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream) -> None:
        self._stream, self._held, self._due = stream, list[bytes](), asyncio.Event()
        self._count = 0
        self._reading: asyncio.Task[None] | None = None

    async def __aiter__(self) -> AsyncIterator[bytes]:
        # The SDK iterates over the stream twice, so the reading task is started only once.
        self._reading = reading = self._reading or asyncio.create_task(self._read())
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
    """Merge each run of server-sent events that hold only text. Other events, and a partial last one, are unchanged."""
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
    """Return the parsed chunk if the event holds only plain text, and otherwise None.

    Text with angle brackets is never merged, because a tag such as `<think>` is recognized only in a chunk of its own.
    """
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
