"""The kinds of tool, by their keys in the team file. Each is a `Toolset`, imported only by a team that uses it."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from pydantic import BaseModel, create_model

from deskhand.core.errors import ConfigError

GROUP = "deskhand.tools"
"""An installed package adds a kind with an entry point in this group."""

_BUILT_IN = {
    "workflow": "external.workflow:WorkflowAgent",
    "langgraph": "external.langgraph:LangGraphAgent",
    "azure_agent": "external.azure:FoundryAgent",
    "documents": "documents:Documents",
    "web": "web:Web",
    "sql": "sql.toolset:Sql",
    "python": "python:Python",
    "functions": "functions:Functions",
    "toolsets": "user_toolsets:UserToolsets",
    "mcp": "mcp:Mcp",
}


@cache
def installed() -> dict[str, EntryPoint]:
    """In the order in which a specialist gets their tools. A package cannot replace a built-in kind."""
    built_in = {key: EntryPoint(key, f"deskhand.tools.{where}", GROUP) for key, where in _BUILT_IN.items()}
    return built_in | {entry.name: entry for entry in entry_points(group=GROUP) if entry.name not in built_in}


@cache
def load(key: str) -> Any:
    entry = installed()[key]
    try:
        kind = entry.load()
    except Exception as error:
        raise ConfigError(f"The key `{key}` cannot be loaded from {entry.value}: {error!r}") from error
    if not hasattr(kind, "from_options"):
        raise ConfigError(f"The key `{key}` comes from {entry.value}, which must be a subclass of deskhand.Toolset.")
    return kind


@cache
def options_model(keys: tuple[str, ...]) -> type[BaseModel]:
    """Validates these keys of a specialist, each as its own kind declares it."""
    fields: dict[str, Any] = {key: (load(key).Options, ...) for key in keys}
    return create_model("Specialist", **fields)
