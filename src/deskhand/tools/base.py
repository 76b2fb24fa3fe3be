"""Tools, and the toolsets that offer them. The built-in kinds and users' own are written against this module."""

import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, ClassVar

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from deskhand.core import user_code
from deskhand.core.errors import DeskhandError
from deskhand.core.evidence import Chart, Evidence, Extent
from deskhand.core.user import User
from deskhand.tools.limits import ToolLimits
from deskhand.tools.setup import Setup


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
    extents: Sequence[Extent] = ()


@dataclass(frozen=True)
class ToolContext:
    """What the run knows, when it lists a toolset's tools or calls one. No model can set who the user is."""

    user: User
    call_key: str = ""
    """Unique to a call, and the same if the call is made again after a crash."""
    small_model: bool = False
    """Every token that the model must read costs time, so keep results short."""
    task: str = ""
    """When tools are listed, what the specialist has been asked to do."""
    evidence: Sequence[Evidence] = ()
    """When a tool is called, all that the run has found. The marker `[n]` names item n, counted from 1."""
    conversation: str = ""
    """When a tool is called, what the user has asked in this thread, and the earlier answers that passed."""
    limits: ToolLimits = field(default_factory=ToolLimits)
    """How much the built-in tools show to the specialist's model."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON schema of the arguments. `call` checks what it is given: models do not always follow it."""
    call: Callable[[dict[str, Any], ToolContext], Any]
    """Plain or async. It returns `Evidence`, a list of that, or any other value, which is shown as text or JSON."""
    prefetch: str | None = None
    """If set, the tool is called before the model's first call, with the task as the argument of this name."""
    convert: Callable[[dict[str, Any]], dict[str, Any]] | None = None
    """If `call` converts its arguments, this does the same, so that an approver sees the values that it will use."""
    own_search: bool = False
    """It only reads Deskhand's own store, so it may be called on a guess, and with no checkpoint before it."""
    read_only: bool = False
    """It changes nothing, so a call may be made again, and is made in a trial too."""
    idempotent: bool = False
    """It may write, but a second call with the same arguments and `call_key` changes nothing more."""
    personal: bool = False
    """It knows who is asking by other means than `bind`, so it is not called where others can read its result."""

    @classmethod
    def typed(
        cls,
        name: str,
        arguments: type[BaseModel],
        call: Callable[[Any, ToolContext], Awaitable[Result]],
        prefetch: str | None = None,
    ) -> "Tool":
        """A read-only tool whose arguments are a Pydantic model, described by that model's docstring."""

        async def validated(given: dict[str, Any], context: ToolContext) -> Result:
            return await call(arguments.model_validate(given), context)

        def convert(given: dict[str, Any]) -> dict[str, Any]:
            return arguments.model_validate(given).model_dump(exclude_unset=True)

        schema = dict(_schema_of(arguments))
        return cls(name, schema.pop("description"), schema, validated, prefetch, convert, read_only=True)

    def as_received(self, arguments: dict[str, Any], bound: dict[str, Any]) -> dict[str, Any]:
        """The arguments as the tool will have them, in JSON's types. Raises if it would refuse them."""
        if self.convert:
            return dict(to_jsonable_python(self.convert(arguments | bound), fallback=str))
        for fault in _faults(self.parameters, arguments | bound):
            if not (fault.path and fault.path[0] in bound):  # The model cannot mend those.
                raise ToolError(f"{'.'.join(map(str, fault.path))}: {fault.message}".removeprefix(": "))
        return arguments | bound

    async def run(self, arguments: dict[str, Any], context: ToolContext, bound: dict[str, Any] | None = None) -> Result:
        """Call it, and make evidence of what it returns. The `bound` arguments stay out of that, as models see it."""
        value = await user_code.call(self.call, arguments | (bound or {}), context)
        if isinstance(value, Result):
            return value
        origin = {"kind": "function", "title": self.name, "location": self.name, "request": as_text(arguments)}
        return Result([Evidence(**origin | each.model_dump(exclude_unset=True)) for each in _evidence(value)])


class Toolset:
    """Tools that share something, such as a connection. Override `tools`, and whatever else is needed.

    The turn times calls out, cuts long results, and shows any exception to the model as the call's result.
    A constructor checks the configuration and raises `ConfigError`. It contacts nothing.
    """

    Options: ClassVar[Any] = bool
    """For a kind of tool: the type of its key in the team file. The constructor is given the validated value."""
    default: ClassVar[Any] = None
    """The value of that key in a specialist that does not have this kind."""
    stands_alone: ClassVar[bool] = False
    """It does a specialist's whole task, so that specialist can have no other kind."""
    remote: ClassVar[bool] = False
    """Its tools come from a server that may start later than Deskhand, so they are not listed at start-up."""
    tool_names: Sequence[str] = ()
    """Tools that `approve` may name although `tools` does not always list them."""
    sends_bare_id: bool = False
    """It passes on the asker's id without their realm, which is safe only for the specialist's `realms`."""
    replaceable: Sequence[str] = ()
    """Tools that give way to another toolset's of the same name, so that adding one breaks no team."""

    @classmethod
    def from_options(cls, options: Any, setup: Setup) -> Sequence["Toolset"]:
        return [] if options is False else [cls(options)]  # type: ignore[call-arg]

    async def tools(self, context: ToolContext) -> Sequence[Tool | Callable[..., Any]]:
        """What this user may call just now: `Tool` objects, or typed functions and methods."""
        return ()

    async def instructions(self, context: ToolContext) -> str:
        """Shown to the model with its task, such as a database's schema."""
        return ""

    async def check_health(self) -> None:
        """Raise an error that names the fix, if something that the tools need is down."""

    async def problems(self) -> list[str]:
        """What the operator should correct, though the tools work."""
        return []

    async def close(self) -> None:
        """Let go of connections and processes."""


def _faults(schema: dict[str, Any], arguments: dict[str, Any]) -> list[Any]:
    from jsonschema import Draft202012Validator, validators  # type: ignore[import-untyped]
    from referencing import Registry

    try:  # With a registry of its own, it fetches no `$ref` from the network.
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
    """Text as it is, and anything else as JSON. It never fails: the work that made the value is already done."""
    if isinstance(value, str):
        return value
    try:
        return json.dumps(to_jsonable_python(value, fallback=str), ensure_ascii=False)
    except ValueError:
        return str(value)


@lru_cache(maxsize=256)
def _schema_of(arguments: type[BaseModel]) -> dict[str, Any]:
    return arguments.model_json_schema()
