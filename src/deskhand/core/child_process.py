"""The loop that each process of a `ProcessPool` runs. This module imports little, so that a process starts quickly."""

import faulthandler
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path


def serve(function: Callable[..., object], memory: int) -> None:
    """Call `function` for each pickled request on standard input, and write its result to standard output."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which must not take it for a crash.
    if memory and sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
        with suppress(OSError):  # If the machine runs out of memory, have Linux kill this process before its parent.
            Path("/proc/self/oom_score_adj").write_text("1000")
    with os.fdopen(os.dup(1), "wb") as replies, suppress(EOFError):
        os.dup2(2, 1)  # What a library prints must not land among the replies.
        while True:
            seconds, args, kwargs = pickle.load(sys.stdin.buffer)
            # This watchdog works while a library holds the GIL, and even if the parent has died.
            faulthandler.dump_traceback_later(seconds, exit=True)
            reply = function(*args, **kwargs)
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(reply, replies)
            replies.flush()
