"""What the turn asks of a profile, and what it gets back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from pydantic import BaseModel, JsonValue, model_validator
from pydantic_ai.tools import ToolDefinition

from deskhand.agents.context import Turn
from deskhand.agents.state import Call, Work
from deskhand.checks.base import Draft
from deskhand.core.events import Outcome


@dataclass(frozen=True)
class ModelReply:
    """Text, or calls to make. The loop decides whether they are allowed."""

    text: str = ""
    calls: list[Call] = field(default_factory=list)
    raw: JsonValue = None
    stopped: bool = False


class Grade(BaseModel):
    grade: Literal["PASS", "FAIL", "AMBIGUOUS"]
    outcome: Outcome = "answered"
    unsupported: list[str] = []
    calculations: list[str] = []
    reason: str = ""
    query: str = ""

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in given.items() if value is not None}


class Profile(Protocol):
    """Each profile is a module with these two functions. It reaches its model only through `turn.ask`."""

    async def reply(
        self, turn: Turn, work: Work, tools: Sequence[ToolDefinition], tool_instructions: str, *, streamed: bool
    ) -> ModelReply:
        """The agent's next move in this work. If `streamed`, its text shows to the user as it is written."""

    async def grade(self, turn: Turn, draft: Draft, work: Work) -> Grade:
        """The validator's opinion of the draft that this work produced."""
