"""Start and keep the child processes that fetch and serve models.

In Deskhand's own process, llama.cpp would delay an exit until its batch was done, and would crash the process if it
aborted. The memory that a conversion uses would not be released either.
"""

import atexit
import json
import os
import secrets
import subprocess
import sys
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field

from deskhand.core import errors
from deskhand.core.text import conceal
from deskhand.models.embedded.source import ModelFile


@dataclass(frozen=True)
class Endpoint:
    """The URL and key of an OpenAI-compatible API."""

    url: str
    key: str = field(repr=False)


class _Child:
    """A process that runs one job of `child`.

    It ends when its standard input closes, so it cannot outlive its parent.
    """

    def __init__(self, name: str, job: str, **arguments: object) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "deskhand.models.embedded.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        atexit.register(self.stop)
        try:
            self.result = self._ask(name, {"job": job, "name": name, **arguments})
        except BaseException:
            self.stop()
            raise

    def _ask(self, name: str, request: Mapping[str, object]) -> str:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(request), file=self._process.stdin, flush=True)
        if not (line := self._process.stdout.readline()):
            raise errors.ServiceError(
                f"The process preparing {name} stopped with exit code {self._process.wait()}. "
                "Unless you interrupted it, check that there is enough free memory."
            )
        reply = json.loads(line)
        if "error" in reply:
            raise getattr(errors, reply["error"])(reply["message"])
        return str(reply["result"])

    def running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        assert self._process.stdin
        with self._process:  # Leaving this block closes the other pipe, and waits for the process.
            self._process.terminate()
            self._process.stdin.close()


_locks: dict[str, threading.RLock] = {}
_servers: dict[str, tuple[_Child, Endpoint]] = {}


def ensure(source: ModelFile) -> None:
    """Fetch the model unless its file exists. A file gets its final name only when it is complete."""
    with _locks.setdefault(source.name, threading.RLock()):
        if not source.path.is_file():
            _Child(source.name, "fetch").stop()


def thread_count() -> int:
    """Return the number of threads that a model may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 8)


def serve(source: ModelFile, options: Mapping[str, object]) -> Endpoint:
    """Return the endpoint of the model's server.

    Start it with these llama.cpp options, unless it is already running.
    """
    with _locks.setdefault(source.name, threading.RLock()):
        if source.name in _servers and _servers[source.name][0].running():
            return _servers[source.name][1]
        ensure(source)
        key = secrets.token_urlsafe()
        conceal(key)
        child = _Child(source.name, "serve", options={**options, "api_keys": [key]})
        endpoint = Endpoint(f"{child.result}/v1", key)
        _servers[source.name] = child, endpoint
        return endpoint
