"""The registry of kinds of tool, which maps a specialist's key, such as `sql`, to the `Toolset` class behind it.

A class is imported only when a team uses its key.
"""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from pydantic import BaseModel, create_model

from deskhand.core.errors import ConfigError

GROUP = "deskhand.tools"
"""The entry point group through which an installed package adds a kind of tool."""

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
    """Return every kind by its key, in the order in which specialists get them. No package replaces a built-in kind."""
    built_in = {key: EntryPoint(key, f"deskhand.tools.{where}", GROUP) for key, where in _BUILT_IN.items()}
    return built_in | {entry.name: entry for entry in entry_points(group=GROUP) if entry.name not in built_in}


@cache
def load(key: str) -> Any:
    """Import and return the `Toolset` class for a key."""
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
    """Return a model that validates these keys of a specialist, each against the `Options` of its kind."""
    fields: dict[str, Any] = {key: (load(key).Options, ...) for key in keys}
    return create_model("Specialist", **fields)
