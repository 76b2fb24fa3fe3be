"""Load the Python objects that a team file names, and call them without blocking the event loop."""

import asyncio
import importlib
import importlib.util
import inspect
import sys
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import Future
from contextvars import copy_context
from functools import cache
from hashlib import sha256
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from types import ModuleType
from typing import Any

from deskhand.core.errors import ConfigError
from deskhand.core.text import redact


def resolve(reference: Any) -> Any:
    """Load `file.py:name` or `package.module:name`. A reference that is not a string is returned as it is."""
    if not isinstance(reference, str):
        return reference
    where, _, name = reference.rpartition(":")
    try:
        module = _run_file(Path(where)) if where.endswith(".py") else importlib.import_module(where)
        return getattr(module, name)
    except Exception as error:
        raise ConfigError(redact(f"Cannot load {reference}: {type(error).__name__}: {error}")) from error


def resolve_function(reference: Any) -> Callable[..., Any]:
    if not callable(function := resolve(reference)):
        raise ConfigError(f"{reference} must be a function.")
    return function  # type: ignore[no-any-return]


def name_of(reference: Any) -> str:
    """Return the name of a function or class, whether it is given as an object or as `file.py:name`."""
    if isinstance(reference, str):
        return reference.rpartition(":")[2]
    return getattr(reference, "__name__", type(reference).__name__)


async def call(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Await an async function, or run a plain one in a thread."""
    try:
        if inspect.iscoroutinefunction(function):
            return await function(*args, **kwargs)
        value = await _in_thread(lambda: function(*args, **kwargs))
        # An async function under a plain decorator returns an awaitable.
        return await value if inspect.isawaitable(value) else value
    except SystemExit as error:
        raise _exited(error) from error


async def iterate(items: Iterable[Any]) -> AsyncIterator[Any]:
    """Iterate a plain iterable off the event loop. One thread takes every step, as a SQLite cursor requires."""
    steps: SimpleQueue[Future[Any] | None] = SimpleQueue()
    iterator, end = iter(items), object()

    def take_steps() -> None:
        while step := steps.get():
            _settle(step, lambda: next(iterator, end))

    Thread(target=copy_context().run, args=[take_steps], daemon=True).start()
    try:
        while True:
            steps.put(step := Future[Any]())
            if (item := await asyncio.wrap_future(step)) is end:
                return
            yield item
    finally:
        steps.put(None)


async def _in_thread(work: Callable[[], Any]) -> Any:
    """Run `work` in a new daemon thread. Hung calls would fill a pool, and Python would wait for the pool at exit."""
    future: Future[Any] = Future()
    Thread(target=copy_context().run, args=[_settle, future, work], daemon=True).start()
    return await asyncio.wrap_future(future)


def _settle(future: Future[Any], work: Callable[[], Any]) -> None:
    """Run `work`, and put its result or exception in the future."""
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(work())
    except StopIteration:  # An asyncio future refuses this exception, so the caller would wait for ever.
        future.set_exception(RuntimeError("StopIteration: the function found no item."))
    except SystemExit as error:
        future.set_exception(_exited(error))
    except BaseException as error:
        future.set_exception(error)


def _exited(error: SystemExit) -> RuntimeError:
    """Return the error to raise in place of `SystemExit`, so that `sys.exit()` in a user's code ends no server."""
    return RuntimeError(f"The function tried to exit, with {error.code!r}.")


@cache
def _run_file(path: Path) -> ModuleType:
    """Import a Python file once, and let it import the files beside it.

    The module's name includes a hash of the path, since two folders may each have a `tools.py`.
    """
    name = f"{path.stem}_{sha256(bytes(path)).hexdigest()[:8]}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
