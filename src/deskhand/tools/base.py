"""Tools, and the toolsets that offer them. The built-in kinds and users' own are written against this module."""

import json
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from deskhand.core import user_code
from deskhand.core.errors import DeskhandError
from deskhand.core.evidence import Chart, Evidence, Extent
from deskhand.core.labels import Label
from deskhand.core.tables import WholeTable
from deskhand.core.user import User
from deskhand.tools.limits import ToolLimits
from deskhand.tools.setup import Setup

PICTURE_TEXT = "(A picture.)"
"""The text of evidence that is a picture."""


class ToolError(DeskhandError):
    """The call failed. The model reads the message, so it should say how to correct the call if that is possible."""

    label = Label()
    """The label of any documents that the message names or quotes."""

    def labelled(self, label: Label) -> Self:
        self.label |= label
        return self


class OutcomeUnknown(ToolError):
    """The call was sent and no reply came, so it may or may not have taken effect."""


@dataclass(frozen=True)
class Result:
    evidence: Sequence[Evidence] = ()
    note: str = ""
    """Text that the model reads beside the evidence but cannot cite, such as a remark that nothing matched."""
    charts: Sequence[Chart] = ()
    extents: Sequence[Extent] = ()
    is_blank: bool = False
    """Whether the tool gave nothing, so that the result holds only Deskhand's own remark on that."""


class Estimate(NamedTuple):
    """How much a call would have a model read."""

    documents: int
    tokens: int


class Reader(Protocol):
    """What the turn lends to a tool that has the specialist's model read documents, each in a call of its own."""

    @property
    def context_tokens(self) -> int: ...

    @property
    def at_once(self) -> int:
        """The most calls of `ask` that may be under way together."""

    async def ask(self, instructions: str, prompt: str, schema: dict[str, Any], tokens: int) -> dict[str, Any]:
        """Return the model's reply, which is expected to fit the schema and to take up to `tokens`."""

    def report(self, done: int, total: int) -> None:
        """Show the user how many of the documents are done."""

    async def keep(self, table: WholeTable) -> str:
        """Store a table with the run, and return its id."""


@dataclass(frozen=True)
class ToolContext:
    """What a toolset is told when its tools are listed or called. No model can change who the user is."""

    user: User
    call_key: str = ""
    """An idempotency key. It is unique to a call, and stays the same if the call is repeated after a crash."""
    small_model: bool = False
    """Whether the specialist has a small model. Such a model reads slowly, so keep results short."""
    task: str = ""
    """The specialist's task. It is set only when tools are listed."""
    evidence: Sequence[Evidence] = ()
    """All the run's evidence so far, where `[n]` names item n, counted from 1. It is set only in a call."""
    conversation: str = ""
    """The user's questions in this thread, and the earlier answers that passed. It is set only in a call."""
    limits: ToolLimits = field(default_factory=ToolLimits)
    """How much the built-in tools show to the specialist's model."""
    sees: bool = False
    """Whether the specialist's model can see pictures."""
    offered: Collection[str] = ()
    """The names of all the tools that the model has. It is set only in a call."""
    viewable_attachments: Collection[str] = ()
    """The ids of the thread's attachments whose pages models may see."""
    run_id: str = ""
    """The id of the run. It is set only in a call."""
    asked: str = ""
    """What the user themselves has written in this thread, and nothing else. It is set only in a call."""
    results: Sequence[Evidence] = ()
    """For a tool that `uses_results`, the evidence that a call may mean if it names none, oldest first."""
    reader: Reader | None = None
    """It is set only for a tool that has an `estimate`."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON schema of the arguments. Models do not always follow it, so `call` must check what it is given."""
    call: Callable[[dict[str, Any], ToolContext], Any]
    """A plain or async function that returns `Evidence`, a list of that, or any value to be shown as text or JSON."""
    prefetch: str | None = None
    """If set, the tool is called before the model's first call, with the task as the argument of this name."""
    convert: Callable[[dict[str, Any]], dict[str, Any]] | None = None
    """If `call` converts its arguments, this does the same, so that an approver sees the values that it will use."""
    own_search: bool = False
    """Whether the tool only reads Deskhand's own store, so that it may run speculatively and without a checkpoint."""
    read_only: bool = False
    """Whether the tool changes nothing, so that a call may be repeated, and is made in an evaluation too."""
    idempotent: bool = False
    """Whether a second call with the same arguments and `call_key` changes nothing more than the first did."""
    personal: bool = False
    """Whether the tool knows the asker other than by `bind`. Its result is private, and not for a shared room."""
    open_world: bool = False
    """Whether its arguments go to strangers, as those of a web search do. It waits once private text has been read."""
    public: bool = False
    """Whether anybody can read what it gives, so that its results are no private text, whoever has the tool."""
    unattended: bool = False
    """Whether it runs with nobody asked, whatever the turn has read."""
    trusted: bool = False
    """Whether its results are the owner's own words, and so are no outside text."""
    uses_results: bool = False
    """Whether it works on results, which its argument `evidence` may name. It waits for the calls beside it."""
    estimate: Callable[[dict[str, Any], ToolContext], Awaitable[Estimate]] | None = None
    """For a tool that has a model read documents, this says how much. Its calls have no time limit."""

    @classmethod
    def typed(
        cls,
        name: str,
        arguments: type[BaseModel],
        call: Callable[[Any, ToolContext], Awaitable[Result]],
        prefetch: str | None = None,
    ) -> "Tool":
        """Return a read-only tool whose arguments are a Pydantic model. That model's docstring is its description."""

        async def validated(given: dict[str, Any], context: ToolContext) -> Result:
            return await call(arguments.model_validate(given), context)

        def convert(given: dict[str, Any]) -> dict[str, Any]:
            return arguments.model_validate(given).model_dump(exclude_unset=True)

        schema = dict(_schema_of(arguments))
        return cls(name, schema.pop("description"), schema, validated, prefetch, convert, read_only=True)

    def as_received(self, arguments: dict[str, Any], bound: dict[str, Any]) -> dict[str, Any]:
        """Return the arguments as the tool will receive them, in JSON's types. Raise if the tool would refuse them."""
        if self.convert:
            return dict(to_jsonable_python(self.convert(arguments | bound), fallback=str))
        for fault in _faults(self.parameters, arguments | bound):
            if not (fault.path and fault.path[0] in bound):  # The model cannot correct a bound argument.
                raise ToolError(f"{'.'.join(map(str, fault.path))}: {fault.message}".removeprefix(": "))
        return arguments | bound

    async def run(self, arguments: dict[str, Any], context: ToolContext, bound: dict[str, Any] | None = None) -> Result:
        """Call the tool, and turn its value into evidence. Models see evidence, so it omits the `bound` arguments."""
        value = await user_code.call(self.call, arguments | (bound or {}), context)
        if isinstance(value, Result):
            return value
        origin = {"kind": "function", "title": self.name, "location": self.name, "request": as_text(arguments)}
        given = ({name: getattr(each, name) for name in each.model_fields_set} for each in _evidence(value))
        found = [Evidence(**origin | fields) for fields in given]
        return Result(found, is_blank=value is None)


class Toolset:
    """Tools that share something, such as a connection. Override `tools`, and whatever else is needed.

    The turn times calls out, cuts long results, and shows any exception to the model as the call's result.
    A constructor checks the configuration and raises `ConfigError`. It contacts nothing.
    """

    Options: ClassVar[Any] = bool
    """For a kind of tool, the type of its key in the team file. The constructor is given the validated value."""
    default: ClassVar[Any] = None
    """The value of that key in a specialist that does not have this kind."""
    stands_alone: ClassVar[bool] = False
    """Whether this kind does a specialist's whole task, so that the specialist can have no other kind."""
    remote: ClassVar[bool] = False
    """Whether the tools come from a server that may start later than Deskhand. They are then not listed at start-up."""
    tool_names: Sequence[str] = ()
    """The names of tools that `approve` may name although `tools` does not always list them."""
    ability: str = ""
    """What the supervisor is told that a specialist with this toolset can do, as in "query its tables with SQL"."""
    approved: Sequence[str] = ()
    """For one of the supervisor's toolsets, the names of the tools that always wait for the asker's approval."""
    sends_bare_id: bool = False
    """Whether the toolset passes on the asker's id without their realm, which is safe only for admitted `realms`."""
    samples: str = ""
    """The name of a tool whose data `instructions` quotes. The instructions then count as a result of that tool."""
    replaceable: Sequence[str] = ()
    """The names of tools that are dropped, and not renamed, if another toolset has a tool of the same name."""

    @classmethod
    def from_options(cls, options: Any, setup: Setup) -> Sequence["Toolset"]:
        """Return the toolsets for a specialist whose key for this kind has the value `options`."""
        return [] if options is False else [cls(options)]  # type: ignore[call-arg]

    async def tools(self, context: ToolContext) -> Sequence[Tool | Callable[..., Any]]:
        """Return what this user may call at present: `Tool` objects, or typed functions and methods."""
        return ()

    async def instructions(self, context: ToolContext) -> str:
        """Return text to show to the model with its task, such as a database's schema."""
        return ""

    async def check_health(self) -> None:
        """Raise an error that names the fix, if something that the tools need is down."""

    async def problems(self) -> list[str]:
        """Return descriptions of what the operator should correct, although the tools work."""
        return []

    async def close(self) -> None:
        """Release connections and processes."""


def _faults(schema: dict[str, Any], arguments: dict[str, Any]) -> list[Any]:
    from jsonschema import Draft202012Validator, validators  # type: ignore[import-untyped]
    from referencing import Registry

    try:  # With an empty registry, the validator fetches no `$ref` from the network.
        validator = validators.validator_for(schema, Draft202012Validator)(schema, registry=Registry())
        return list(validator.iter_errors(arguments))
    except Exception:  # The schema itself is faulty, so only the tool can judge.
        return []


def _evidence(value: Any) -> Sequence[Evidence]:
    if isinstance(value, Evidence):
        return [value]
    if isinstance(value, list | tuple) and value and all(isinstance(each, Evidence) for each in value):
        return value
    return [Evidence(text="The call finished and returned nothing." if value is None else as_text(value))]


def as_text(value: Any) -> str:
    """Return text as it is, and any other value as JSON.

    This never raises, since the tool has already done its work.
    """
    if isinstance(value, str):
        return value
    try:
        return json.dumps(to_jsonable_python(value, fallback=str), ensure_ascii=False)
    except ValueError:
        return str(value)


@lru_cache(maxsize=256)
def _schema_of(arguments: type[BaseModel]) -> dict[str, Any]:
    return arguments.model_json_schema()
