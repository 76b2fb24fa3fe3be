"""What a turn expects of an agent that does a whole task by itself, and how that agent's code reaches the run."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, ClassVar, Protocol

from pydantic import JsonValue

from deskhand.config.sections import Reference
from deskhand.core.errors import ConfigError
from deskhand.core.evidence import Evidence
from deskhand.core.user import User
from deskhand.tools.base import Toolset


@dataclass(frozen=True)
class Finding:
    text: str


@dataclass(frozen=True)
class Question:
    """An external agent has stopped for a person. It is run again with their `Reply`, perhaps by another process."""

    details: dict[str, JsonValue]
    saved: JsonValue


@dataclass(frozen=True)
class Reply:
    saved: JsonValue
    approved: bool
    note: str | None = None
    expired: bool = False
    """Whether the question expired because nobody answered it in time."""


@dataclass(frozen=True)
class Held:
    """An external agent has stopped at calls that wait. Once they are decided, it is run again with `saved`."""

    saved: JsonValue


@dataclass(frozen=True)
class InnerCall:
    """A call that an external agent wants to make to one of its own tools."""

    key: str
    """A name for the call that is the same when the agent resumes, and differs if the tool or an argument does."""
    tool: str
    arguments: dict[str, Any]
    after_outside_text: bool
    """Whether the agent had read outside text when the arguments were written."""


class CallGuard(Protocol):
    """Judges an external agent's own tool calls. Any thread may use it, but only one at a time may judge a call."""

    @property
    def saved(self) -> JsonValue:
        """What the agent put in `Held`, or None if it is starting afresh."""

    @property
    def has_read_outside_text(self) -> bool: ...

    def read(self, text: str, tool: str = "") -> None:
        """Record that the agent has read this text, which is a result or an error of `tool` if that is given."""

    def waits(self, call: InnerCall, /) -> bool:
        """Return whether a person must decide on the call. If so, the agent must not make it, and returns `Held`."""

    def begin(self, call: InnerCall, /) -> str:
        """Return why a call that does not wait is refused, or an empty string if the agent is to make it now."""

    def end(self, call: InnerCall, /, *, failed: bool, error: BaseException | None = None) -> None:
        """Record how a call ended."""


@dataclass(frozen=True)
class Assignment:
    """A task for an external agent, with the parts of the run that it may use."""

    task: str
    user: User
    complete: Callable[[str], Awaitable[str]]
    """Send a prompt to the specialist's model, and return its reply. The call counts against the run's budget."""
    cite: Callable[[Evidence], str]
    """Add evidence to the run, and return its marker."""
    report: Callable[[str, bool], None] = field(repr=False)
    """Show in the run's events that the named step has started (False) or ended (True)."""
    reply: Reply | None = None
    rules: str = ""
    """The team's rules. `complete` already includes them in its prompt."""
    is_of_other_realm: bool = False
    """Whether the user is outside the specialist's `realms`, so that their id alone might name somebody else."""
    has_read_outside_text: Callable[[], bool] = field(default=lambda: True, repr=False)
    """Return whether the turn has read outside text so far, which includes what this agent has cited."""
    guard: CallGuard | None = field(default=None, repr=False)
    """The judge of the agent's own tool calls. It is None unless the agent `shows_calls` and any of them can wait."""


class ExternalAgent(Toolset):
    """A specialist that runs its own loop. The turn times it out, and reports its exception as a failed handoff."""

    Options: ClassVar[Any] = Reference
    stands_alone = True
    knows_asker: ClassVar[bool] = True
    """Whether the agent can see who is asking, so that what it finds is private."""
    shows_calls: ClassVar[bool] = False
    """Whether the agent shows its tool calls to the assignment's `guard`. Its `tool_names` may be only some of them."""

    async def run(self, assignment: Assignment) -> Finding | Question | Held:
        raise NotImplementedError


_current: ContextVar[Assignment] = ContextVar("assignment")


def current_assignment() -> Assignment:
    """Return the running task, with its user, the specialist's model (`complete`) and the run's evidence (`cite`)."""
    if assignment := _current.get(None):
        return assignment
    raise ConfigError("current_assignment() works only in a workflow or graph that a team is running.")


@contextmanager
def working_on(assignment: Assignment) -> Iterator[Callable[[str, bool], None]]:
    """Make the assignment current, and yield its `report`. Steps that are cut off are still reported as ended."""
    running: Counter[str] = Counter()

    def report(step: str, ended: bool) -> None:
        running[step] += -1 if ended else 1
        assignment.report(step, ended)

    token = _current.set(assignment)
    try:
        yield report
    finally:
        _current.reset(token)
        for step in running.elements():
            assignment.report(step, True)
