"""What the supervisor's tools for memory and for schedules share."""

from contextvars import ContextVar

from deskhand.agents.state import State
from deskhand.core.evidence import Evidence
from deskhand.core.labels import Label
from deskhand.tools.base import Result

current_state: ContextVar[State | None] = ContextVar("current_state", default=None)
"""The state of the stored run that this task works on. It is None in an evaluation, whose runs are not stored."""


def reporting(tool: str, text: str, label: Label | None = None) -> Result:
    """Return a tool's report as evidence, which the check needs before an answer may say that something was done."""
    return Result([Evidence(kind="function", title=tool, location=tool, text=text, label=label or Label())])
