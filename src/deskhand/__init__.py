"""A self-hosted team of AI agents that checks each answer against its evidence.

The names in `__all__` are the public API, and every module is internal. To read the code, start with `api.py`, and
then `agents/turn.py`, which answers one question.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deskhand.api import Team as Team
    from deskhand.checks.base import Draft as Draft
    from deskhand.config.team import Limits as Limits
    from deskhand.config.team import Specialist as Specialist
    from deskhand.core.errors import ConfigError as ConfigError
    from deskhand.core.errors import DeskhandError as DeskhandError
    from deskhand.core.errors import InputError as InputError
    from deskhand.core.errors import ModelError as ModelError
    from deskhand.core.events import Event as Event
    from deskhand.core.events import Run as Run
    from deskhand.core.evidence import Evidence as Evidence
    from deskhand.knowledge.sources.base import Document as Document
    from deskhand.tools.base import OutcomeUnknown as OutcomeUnknown
    from deskhand.tools.base import Tool as Tool
    from deskhand.tools.base import ToolContext as ToolContext
    from deskhand.tools.base import ToolError as ToolError
    from deskhand.tools.base import Toolset as Toolset
    from deskhand.tools.external.assignment import current_assignment as current_assignment
    from deskhand.tools.python import run_python as run_python

_MODULES = {
    "ConfigError": "core.errors",
    "DeskhandError": "core.errors",
    "Document": "knowledge.sources.base",
    "Draft": "checks.base",
    "Event": "core.events",
    "Evidence": "core.evidence",
    "InputError": "core.errors",
    "Limits": "config.team",
    "ModelError": "core.errors",
    "OutcomeUnknown": "tools.base",
    "Run": "core.events",
    "Specialist": "config.team",
    "Team": "api",
    "Tool": "tools.base",
    "ToolContext": "tools.base",
    "ToolError": "tools.base",
    "Toolset": "tools.base",
    "current_assignment": "tools.external.assignment",
    "run_python": "tools.python",
}
"""The module that defines each public name. The imports above say the same to type checkers."""

__all__ = list(_MODULES)


def __getattr__(name: str) -> object:
    """Import a public name on first use, so that `deskhand --help` and a tool that needs one name start quickly."""
    if name not in _MODULES:
        raise AttributeError(f"module 'deskhand' has no attribute {name!r}")
    return getattr(import_module(f"deskhand.{_MODULES[name]}"), name)
