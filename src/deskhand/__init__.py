"""A self-hosted team of AI agents that checks each answer against its evidence.

These names are the public API. Every other module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deskhand.api import Team
    from deskhand.checks.base import Draft
    from deskhand.config.team import Limits, Specialist
    from deskhand.core.errors import ConfigError, DeskhandError, InputError, ModelError
    from deskhand.core.events import Event, Run
    from deskhand.core.evidence import Evidence
    from deskhand.knowledge.sources.base import Document
    from deskhand.tools.base import OutcomeUnknown, Tool, ToolContext, ToolError, Toolset
    from deskhand.tools.external.assignment import current_assignment
    from deskhand.tools.python import run_python

__all__ = [
    "ConfigError",
    "DeskhandError",
    "Document",
    "Draft",
    "Event",
    "Evidence",
    "InputError",
    "Limits",
    "ModelError",
    "OutcomeUnknown",
    "Run",
    "Specialist",
    "Team",
    "Tool",
    "ToolContext",
    "ToolError",
    "Toolset",
    "current_assignment",
    "run_python",
]


def __getattr__(name: str) -> object:
    """Import on first use, so that `deskhand --help` and a tool that needs only `Evidence` start quickly."""
    if name in __all__:
        for module in (
            "core.errors",
            "core.evidence",
            "tools.base",
            "tools.external.assignment",
            "config.team",
            "core.events",
            "checks.base",
            "knowledge.sources.base",
            "tools.python",
            "api",
        ):
            if found := getattr(import_module(f"deskhand.{module}"), name, None):
                return found
    raise AttributeError(f"module 'deskhand' has no attribute {name!r}")
