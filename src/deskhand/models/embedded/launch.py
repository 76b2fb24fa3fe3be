"""Start and keep the child processes that fetch and serve models.

In our own process llama.cpp would hold up an exit until its batch is done and take us down with it if it aborts,
and a conversion's memory would stay with us.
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
from pathlib import Path

from deskhand.core import errors
from deskhand.core.text import conceal
from deskhand.models.embedded.source import ModelFile


@dataclass(frozen=True)
class Endpoint:
    """An OpenAI-compatible API."""

    url: str
    key: str = field(repr=False)


class _Child:
    """Runs one job of child.py. It ends when its standard input closes, so it cannot outlive us."""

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
        with self._process:  # Leaving closes the other pipe, and waits.
            self._process.terminate()
            self._process.stdin.close()


_locks: dict[str, threading.Lock] = {}
_servers: dict[str, tuple[_Child, Endpoint]] = {}


def ensure(source: ModelFile) -> None:
    """Fetch the model unless it is here. Only a whole file ever has its final name."""
    if not source.path.is_file():
        _Child(source.name, "fetch").stop()


def ensure_onnx(source: ModelFile) -> Path:
    """The embedding model's ONNX file. If it is missing, it is made from the GGUF file, which is fetched if need be."""
    with _locks.setdefault(source.name, threading.Lock()):
        if not source.onnx_path.is_file():
            ensure(source)
            _Child(source.name, "onnx").stop()
    return source.onnx_path


def thread_count() -> int:
    """How many threads a model works on."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 8)


def serve(source: ModelFile, options: Mapping[str, object]) -> Endpoint:
    """The model's server, started with these llama.cpp options unless it is already running."""
    with _locks.setdefault(source.name, threading.Lock()):
        if source.name in _servers and _servers[source.name][0].running():
            return _servers[source.name][1]
        ensure(source)
        key = secrets.token_urlsafe()
        conceal(key)
        child = _Child(source.name, "serve", options={**options, "api_keys": [key]})
        endpoint = Endpoint(f"{child.result}/v1", key)
        _servers[source.name] = child, endpoint
        return endpoint
