"""Plain typed Python functions, as tools."""

import asyncio
import inspect
import json
import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextvars import copy_context
from dataclasses import replace
from threading import Thread
from typing import Any

import pydantic_ai
from pydantic_core import to_jsonable_python

from deskhand.errors import ConfigError
from deskhand.evidence import Evidence
from deskhand.references import resolve
from deskhand.tools.base import CallContext, Offer, Result, Tool, ToolError, Toolset
from deskhand.user import User


class Functions(Toolset):
    def __init__(self, references: Sequence[str | Callable[..., Any]]) -> None:
        self.tools = [_tool(reference) for reference in references]
        names = [tool.name for tool in self.tools]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ConfigError(f"Two functions of one specialist are named `{twice[0]}`. Rename one.")

    async def offer(self, user: User, *, brief: bool = False) -> Offer:
        return Offer(self.tools)


def _tool(reference: str | Callable[..., Any]) -> Tool:
    function = resolve(reference)
    name = getattr(function, "__name__", "")
    if not (callable(function) and re.fullmatch(r"\w{1,64}", name, re.ASCII)):
        raise ConfigError(f"{reference} must be a function with a name of up to 64 ASCII letters, digits and `_`.")
    try:
        described = pydantic_ai.Tool(function, takes_ctx=False).function_schema
    except Exception as error:
        raise ConfigError(f"Give the parameters of `{name}` types that JSON can carry: {error}") from error

    async def invoke(*args: Any, **kwargs: Any) -> Any:
        if described.is_async:
            return await function(*args, **kwargs)
        value = await _in_thread(lambda: function(*args, **kwargs))
        return await value if inspect.isawaitable(value) else value  # A plain decorator on an async function.

    schema = replace(described, function=invoke, is_async=True)

    async def call(arguments: dict[str, Any], ctx: CallContext) -> Result:
        checked = schema.validator.validate_python(arguments)
        try:
            value = await schema.call(checked, None)  # type: ignore[arg-type]  # It takes no run context.
        except SystemExit as error:
            raise ToolError(f"`{name}` tried to exit, with {error.code!r}.") from error
        origin = {"kind": "function", "title": name, "location": name, "request": as_text(arguments)}
        found = _evidence(value)
        return Result([Evidence(**origin | each.model_dump(exclude_unset=True)) for each in found])

    return Tool(name, schema.description or "", schema.json_schema, call)


async def _in_thread(work: Callable[[], Any]) -> Any:
    """A daemon thread for each call: hung calls would fill a pool, and Python waits for a pool at exit."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            value = work()
            future.set_result(list(value) if inspect.isgenerator(value) else value)
        except StopIteration:  # An asyncio future refuses to carry it, and the caller would wait for ever.
            future.set_exception(ToolError("StopIteration: the function found no item."))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=copy_context().run, args=[run], daemon=True).start()
    return await asyncio.wrap_future(future)


def _evidence(value: Any) -> Sequence[Evidence]:
    if isinstance(value, Evidence):
        return [value]
    if isinstance(value, list | tuple) and value and all(isinstance(each, Evidence) for each in value):
        return value
    return [Evidence(text="The call finished and returned nothing." if value is None else as_text(value))]


def as_text(value: Any) -> str:
    """Text as it is, and anything else as JSON. It never fails: the work that made the value is already done."""
    if isinstance(value, str):
        return value
    try:
        return json.dumps(to_jsonable_python(value, fallback=str), ensure_ascii=False)
    except ValueError:
        return str(value)
