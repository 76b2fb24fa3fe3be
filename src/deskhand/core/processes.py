"""Run a function in child processes, so that a call can be killed at any moment and a crash fails only that call.

This does not use `multiprocessing`, which would run the user's main script again in each process.
"""

import asyncio
import pickle
import sys
import time
import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Crashed(Exception):
    """The process died before its time was up: it ran out of memory, or a library in it crashed."""


class ProcessPool(Generic[T]):
    """A pool that starts processes as they are needed and keeps them until `close`. It can be used again after that."""

    def __init__(self, function: Callable[..., T], *, size: int, memory: int = 0) -> None:
        """`function` must be importable, and must return its errors instead of raising them.

        `size` is the most calls that run at once. `memory` limits each process's bytes, on Linux only.
        """
        script = (
            "from deskhand.core.child_process import serve; "
            f"from {function.__module__} import {function.__name__} as function; serve(function, {memory})"
        )
        self._command = [sys.executable, "-P", "-c", script]  # -P: import nothing from the current folder.
        self._slots = asyncio.Semaphore(size)
        self._idle: list[Popen[bytes]] = []
        # The pool has its own threads, so that slow calls do not fill the event loop's default executor.
        self._threads = ThreadPoolExecutor(2 * size, "deskhand-process")
        weakref.finalize(self, _end_all, self._idle)  # A call that outlasts the last `close` leaves its process idle.

    async def run(self, seconds: float, /, *args: Any, **kwargs: Any) -> T:
        """Call the function in a child process, and return its result.

        Raise `TimeoutError` after `seconds`, or `Crashed` if the process dies. Cancelling the call kills its process.
        """
        async with self._slots:
            process = self._take()
            try:
                result: T = await asyncio.wrap_future(self._threads.submit(_exchange, process, seconds, args, kwargs))
            except BaseException:
                process.kill()
                self._threads.submit(_end, process)
                raise
            self._idle.append(process)
            return result

    async def close(self) -> None:
        """End the idle processes. They are ended even if this call is cancelled."""
        if self._idle:
            ending = self._threads.submit(_end_all, self._idle.copy())
            self._idle.clear()
            await asyncio.shield(asyncio.wrap_future(ending))

    def _take(self) -> Popen[bytes]:
        while self._idle:
            if (process := self._idle.pop()).poll() is None:
                return process
            _end(process)
        return Popen(self._command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)


def _exchange(process: Popen[bytes], seconds: float, args: object, kwargs: object) -> Any:
    assert process.stdin and process.stdout
    started = time.monotonic()
    try:
        pickle.dump((seconds, args, kwargs), process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError):
        raise (TimeoutError if time.monotonic() - started >= seconds else Crashed) from None


def _end(process: Popen[bytes]) -> None:
    with suppress(OSError), process:
        process.kill()
    process.wait()


def _end_all(processes: list[Popen[bytes]]) -> None:
    for process in processes:
        _end(process)
