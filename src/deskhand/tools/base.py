"""What a turn expects of a kind of tool, and of an agent that does a whole task by itself."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, JsonValue

from deskhand.errors import DeskhandError
from deskhand.evidence import Chart, Evidence
from deskhand.user import User


class ToolError(DeskhandError):
    """The call failed. The message is the model's observation, so say how to repair the call where it can be."""


class OutcomeUnknown(ToolError):
    """The call was sent and no reply came, so it may or may not have taken effect."""


@dataclass(frozen=True)
class Result:
    evidence: Sequence[Evidence] = ()
    note: str = ""
    """Said to the model beside the evidence, and not citable: "No passage matches.", "The chart is shown."."""
    charts: Sequence[Chart] = ()


@dataclass(frozen=True)
class CallContext:
    """What the run knows about a call. No model can set any of it."""

    user: User
    key: str
    """Unique to this call, and the same if the call is made again after a crash."""
    brief: bool = False
    """The model is small, and every token that it must read costs time."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON schema of the arguments. `call` checks what it is given: models do not always follow it."""
    call: Callable[[dict[str, Any], CallContext], Awaitable[Result]]
    opening: str | None = None
    """If set, the tool is called before the model's first call, with the task as the argument of this name."""

    @classmethod
    def typed(
        cls,
        name: str,
        arguments: type[BaseModel],
        call: Callable[[Any, CallContext], Awaitable[Result]],
        opening: str | None = None,
    ) -> "Tool":
        """A tool whose arguments are a Pydantic model, described by that model's docstring."""
        schema = arguments.model_json_schema()
        description = schema.pop("description")
        return cls(name, description, schema, lambda given, ctx: call(arguments.model_validate(given), ctx), opening)


@dataclass(frozen=True)
class Offer:
    """What a toolset has for one user, just now."""

    tools: Sequence[Tool] = ()
    briefing: str = ""
    """Shown to the model with its task: a database's schema, or that a server is down."""


class Toolset:
    """One tool key of one specialist. Constructors check the configuration, and raise `ConfigError`.

    The turn times calls out, cuts long results and makes any exception an observation. A toolset never blocks the loop.
    """

    async def offer(self, user: User, *, brief: bool = False) -> Offer:
        raise NotImplementedError

    async def check(self) -> None:
        """Raise a `DeskhandError` that names the fix, if something that the tools need is down."""

    async def problems(self) -> list[str]:
        """What the operator should correct, though the tools work."""
        return []

    async def close(self) -> None:
        """Let go of connections and processes."""


@dataclass(frozen=True)
class Finding:
    text: str


@dataclass(frozen=True)
class Question:
    """An outside agent has stopped for a person. It is run again with their `Reply`, perhaps by another process."""

    details: dict[str, JsonValue]
    saved: JsonValue


@dataclass(frozen=True)
class Reply:
    saved: JsonValue
    approved: bool
    note: str | None = None


@dataclass(frozen=True)
class Assignment:
    """A task for an outside agent, with the parts of the run that it may use."""

    task: str
    user: User
    complete: Callable[[str], Awaitable[str]]
    """Ask the specialist's model. The run's budget pays."""
    cite: Callable[[Evidence], str]
    """Add evidence to the run, and get its marker."""
    report: Callable[[str, bool], None] = field(repr=False)
    """Show in the run's events that the named step has started (False) or ended (True)."""
    reply: Reply | None = None


class OutsideAgent(Toolset):
    """A specialist whose loop is not ours. It is timed out like a tool, and an exception is its finding."""

    async def offer(self, user: User, *, brief: bool = False) -> Offer:
        return Offer()

    async def run(self, assignment: Assignment) -> Finding | Question:
        raise NotImplementedError
