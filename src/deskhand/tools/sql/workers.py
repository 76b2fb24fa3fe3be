"""Worker processes, kept warm between queries."""

import asyncio
import pickle
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import Any

from deskhand.text import redact
from deskhand.tools.base import ToolError
from deskhand.tools.sql import worker
from deskhand.tools.sql.rows import Rows

AT_ONCE = 8


class Workers:
    def __init__(self) -> None:
        self._idle: list[Popen[bytes]] = []
        # Threads of our own, so that slow queries never use up the loop's.
        self._threads = ThreadPoolExecutor(AT_ONCE, "sql")

    async def read(self, request: dict[str, Any], seconds: float) -> Rows:
        process = self._take()
        try:
            reply = await asyncio.wrap_future(self._threads.submit(_exchange, process, request, seconds))
        except BaseException:
            process.kill()
            self._threads.submit(_end, process)
            raise
        if len(self._idle) < AT_ONCE:
            self._idle.append(process)
        else:
            self._threads.submit(_end, process)
        if isinstance(reply, str):
            raise ToolError(redact(reply))
        return Rows(*reply)

    async def close(self) -> None:
        while self._idle:
            await asyncio.to_thread(_end, self._idle.pop())

    def _take(self) -> Popen[bytes]:
        while self._idle:
            if (process := self._idle.pop()).poll() is None:
                return process
            _end(process)
        return Popen([sys.executable, "-P", worker.__file__], stdin=PIPE, stdout=PIPE, stderr=DEVNULL)


def _exchange(process: Popen[bytes], request: dict[str, Any], seconds: float) -> Any:
    assert process.stdin and process.stdout
    started = time.monotonic()
    try:
        pickle.dump((seconds, request), process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        cause = f"was stopped after {seconds:g} s" if time.monotonic() - started >= seconds else "ran out of memory"
        raise ToolError(f"The query {cause}. Filter or aggregate earlier, and give each join a condition.") from None


def _end(process: Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
    process.wait()
