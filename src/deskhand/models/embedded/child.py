"""The process that `launch` starts. It reads a JSON request on standard input, and replies on standard output."""

import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from deskhand.core.errors import ConfigError, DeskhandError
from deskhand.models.embedded.launch import thread_count
from deskhand.models.embedded.source import ModelFile, locate


def _reply(**fields: str) -> None:
    print(json.dumps(fields), flush=True)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    while True:  # A signal that lands on another thread does not wake the main one from a blocking read.
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(0.2)


def _on_signal(handler: Callable[[int, object], None]) -> None:
    signal.signal(signal.SIGINT, handler)
    signal.signal(signal.SIGTERM, handler)


def _ignore_signal(_number: int, _frame: object) -> None:
    """Ignore a signal. Unlike SIG_IGN, this prints no warning about a signal that had already arrived."""


def _unwind(number: int, _frame: object) -> None:
    _on_signal(_ignore_signal)  # Ctrl-C is followed by the parent's SIGTERM, which must not cut the clean-up short.
    sys.exit(128 + number)


def _fetch(source: ModelFile) -> None:
    _on_signal(_unwind)
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from deskhand.models.embedded.fetch import fetch

    try:
        fetch(source)
    finally:
        _on_signal(_ignore_signal)
    _reply(result=str(source.path))


def _serve(source: ModelFile, options: dict[str, Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C ends.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")  # Spinning threads starve each other on shared cores.
    try:
        import xllamacpp  # type: ignore[import-untyped]
    except ImportError as error:
        raise ConfigError(f"llama.cpp cannot be loaded: {error}. On Debian or Ubuntu, install libgomp1.") from error

    params = xllamacpp.CommonParams()
    params.model.path = str(source.path)
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = thread_count()
    fixed = {"hostnames": ["127.0.0.1"], "port": 0, "ui": False, "endpoint_slots": False, "verbosity": -1}
    for option, value in (fixed | options).items():
        setattr(params, option, value)
    try:
        server = xllamacpp.Server(params)
    except MemoryError as error:
        raise ConfigError(f"{source.name} does not fit in memory. Lower LLM_CONTEXT_TOKENS.") from error
    except RuntimeError as error:
        reason = " ".join(str(error).split())
        raise ConfigError(f"llama.cpp cannot load {source.path}. Replace or delete the file. ({reason})") from error
    _reply(result=server.listening_address)
    threading.Event().wait()


def main() -> None:
    request = json.loads(sys.stdin.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        source = locate(request["name"])
        if request["job"] == "serve":
            _serve(source, request["options"])
        else:
            _fetch(source)
    except DeskhandError as error:
        _reply(error=type(error).__name__, message=str(error))


if __name__ == "__main__":
    main()
