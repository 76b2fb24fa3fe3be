"""The `functions` key: plain typed Python functions, as tools."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Annotated, Any

import pydantic_ai

from deskhand.config.sections import Listed, Reference
from deskhand.core import user_code
from deskhand.core.errors import ConfigError
from deskhand.tools.base import Tool, ToolContext, Toolset


class Functions(Toolset):
    Options = Annotated[list[Reference], Listed]
    default = []

    def __init__(self, references: Sequence[Any]) -> None:
        self._tools = [as_tool(user_code.resolve_function(reference)) for reference in references]
        names = [tool.name for tool in self._tools]
        self.ability = f"call {', '.join(names)}"
        if twice := [name for name in names if names.count(name) > 1]:
            raise ConfigError(f"Two functions of one specialist are named `{twice[0]}`. Rename one.")

    async def tools(self, context: ToolContext) -> list[Tool]:
        return self._tools


@lru_cache(maxsize=1024)  # A toolset lists its methods for every task, and building a schema is slow.
def as_tool(function: Callable[..., Any]) -> Tool:
    name = getattr(function, "__name__", "")
    if not re.fullmatch(r"\w{1,64}", name, re.ASCII):
        raise ConfigError(f"{function} must be a function with a name of up to 64 ASCII letters, digits and `_`.")
    try:
        described = pydantic_ai.Tool(function, takes_ctx=False).function_schema
    except Exception as error:
        raise ConfigError(f"Give the parameters of `{name}` types that JSON can carry: {error}") from error
    schema = replace(described, function=partial(user_code.call, function), is_async=True)

    async def call(arguments: dict[str, Any], context: ToolContext) -> Any:
        checked = schema.validator.validate_python(arguments)
        value = await schema.call(checked, None)  # type: ignore[arg-type]  # The function takes no run context.
        return await user_code.call(list, value) if inspect.isgenerator(value) else value

    def convert(arguments: dict[str, Any]) -> dict[str, Any]:
        checked: dict[str, Any] = schema.validator.validate_python(arguments)
        # The fields of a lone parameter that is a model are offered as the arguments themselves.
        return checked[schema.single_arg_name] if schema.single_arg_name else checked

    return Tool(name, schema.description or "", schema.json_schema, call, convert=convert)
