"""What a profile consists of, what it is given, and what it returns."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, JsonValue, model_validator
from pydantic_ai.tools import ToolDefinition

from deskhand.agents.journal import Journal
from deskhand.agents.metered_model import MeteredModel
from deskhand.agents.state import Call, State, Work
from deskhand.agents.streaming import AnswerStream
from deskhand.checks.base import Draft
from deskhand.config.team import TeamConfig
from deskhand.core.events import Outcome
from deskhand.core.user import User
from deskhand.tools.base import ToolContext
from deskhand.tools.limits import ToolLimits


@dataclass(frozen=True)
class PromptContext:
    """What a profile is given: one agent's model, and the facts that its prompts are written from."""

    model: MeteredModel
    state: State
    team: TeamConfig
    journal: Journal


@dataclass(frozen=True)
class ModelReply:
    """A model's next move: text, or calls to make. The loop decides whether the calls are allowed."""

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
    failed_sections: list[int] = []
    """For a report that was graded in parts, the indexes of the sections that did not pass."""

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in given.items() if value is not None}


@dataclass(frozen=True)
class Profile:
    reply: Callable[[PromptContext, Work, Sequence[ToolDefinition], str, AnswerStream | None], Awaitable[ModelReply]]
    """Return the agent's next move, given its work, tools and tool instructions. Text goes to the stream, if any."""
    grade: Callable[[PromptContext, Draft, Work], Awaitable[Grade]]
    """Return the validator's opinion of the draft that the work produced."""
    tool_limits: ToolLimits = field(default_factory=ToolLimits)
    small_model: bool = False
    """The value of `ToolContext.small_model`."""
    calls_tools: bool = True
    """Whether the profile relies on the provider's tool calling."""
    streams_final_text: bool = True
    """Whether the streamed text is the draft itself, with no later edits by code, and so can be checked as it comes."""
    has_spare_capacity: bool = True
    """Whether the model can be given extra requests, for speculation or parallel evaluations, without a long queue."""

    def tool_context(self, user: User, context_tokens: int = 0, **fields: Any) -> ToolContext:
        limits = self.tool_limits.for_context(context_tokens)
        return ToolContext(user, small_model=self.small_model, limits=limits, **fields)
