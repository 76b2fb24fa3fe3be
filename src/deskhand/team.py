"""What a team is made of: the keys of the team file, checked."""

import re
from collections.abc import Callable
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationInfo, model_validator

from deskhand.user import User

OUTSIDE_AGENTS = ("workflow", "langgraph", "azure_agent")
TOOL_KEYS = ("documents", "mcp", "web", "sql", "python", "functions")


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path.cwd())
    return (folder / path.expanduser()).resolve()


def _path_or_url(source: object, info: ValidationInfo) -> str:
    if not isinstance(source, str | Path):
        raise ValueError("give a file, a folder or a database URL")
    return source if isinstance(source, str) and "://" in source else str(_beside_the_file(Path(source), info))


def _reference(value: object, info: ValidationInfo) -> object:
    """Python users give the object itself; a team file says where it is."""
    if not isinstance(value, str):
        return value
    where, _, name = value.rpartition(":")
    if not (where and name):
        raise ValueError(f"write `file.py:name` or `package.module:name`, not {value!r}")
    return f"{_beside_the_file(Path(where), info)}:{name}" if where.endswith(".py") else value


def _model(choice: object) -> object:
    if not (isinstance(choice, str) or hasattr(choice, "request")):
        raise ValueError("name a model, as in `openai:gpt-5-mini`")
    return choice


def _name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][\w-]{0,49}", name, re.ASCII):
        raise ValueError("a specialist's name is at most 50 ASCII letters, digits, `_` and `-`, the first a letter")
    if name in ("supervisor", "validator"):
        raise ValueError(f"`{name}` is built in; choose another name")
    return name


def _duration(value: object) -> object:
    if isinstance(value, str):
        if not (match := re.fullmatch(r"(\d+(?:\.\d+)?) ?([smhd])", value)):
            raise ValueError("write a duration as 90s, 15m, 24h or 7d")
        return float(match[1]) * {"s": 1, "m": 60, "h": 3600, "d": 86400}[match[2]]
    return value


def _short_for(key: str) -> BeforeValidator:
    """A lone value stands for the mapping `{key: value}`."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str | Path) else value)


def _listed(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


Listed = BeforeValidator(_listed)
Groups = Annotated[list[str], Listed]
Reference = Annotated[Any, AfterValidator(_reference)]
ModelChoice = Annotated[Any, AfterValidator(_model)]
"""`provider:model`, a model name of the default provider, or (from Python) a Pydantic AI model."""


class Section(BaseModel, extra="forbid"):
    @model_validator(mode="before")
    @classmethod
    def _name_unknown_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        for key in given:
            if key not in cls.model_fields:
                [nearest] = get_close_matches(str(key), cls.model_fields, n=1, cutoff=0)
                raise ValueError(f"unknown key `{key}`; did you mean `{nearest}`?")
        return {key: value for key, value in given.items() if value is not None}


class Limits(Section):
    """What one turn may spend."""

    hops: int = Field(default=6, ge=1)
    retries: int = Field(default=2, ge=0)
    seconds: float = Field(default=300, gt=0)
    tokens: int = Field(default=200_000, ge=1)
    tool_calls: int = Field(default=12, ge=1)


class Folder(Section):
    path: Annotated[Path, AfterValidator(_beside_the_file)]
    groups: Groups = []


class McpServer(Section):
    url: str | None = None
    headers: dict[str, str] = Field(default={}, repr=False)
    command: str | None = None
    args: list[str] = []
    env: dict[str, str] = Field(default={}, repr=False)
    cwd: Annotated[Path, AfterValidator(_beside_the_file)] = Field(default=Path(), validate_default=True)
    tools: Annotated[list[str], Listed] | None = None

    @model_validator(mode="after")
    def _one_transport(self) -> Self:
        if bool(self.url) == bool(self.command):
            raise ValueError("give either `url` or `command`")
        if self.url and not self.url.startswith(("http://", "https://")):
            raise ValueError("`url` must start with http:// or https://")
        return self


class SqlSource(Section):
    source: Annotated[str, BeforeValidator(_path_or_url)] = Field(repr=False)
    tables: Annotated[list[str], Listed] | None = None
    max_rows: int = Field(default=200, ge=1)
    dates: Literal["day_first", "month_first"] | None = None
    decimal: Literal[".", ","] | None = None


class AzureAgent(Section):
    endpoint: str
    name: str
    version: str | None = None


class Gate(Section):
    """A tool whose calls wait for a person."""

    tool: str
    by: str | None = None
    expires: Annotated[timedelta, BeforeValidator(_duration), Field(gt=timedelta())] | None = None


def _folders(value: object) -> object:
    """`true` is a collection with no folder: uploads only."""
    return None if value is False else [] if value is True else _listed(value)


class Specialist(Section):
    """An agent that the supervisor can hand a task to."""

    description: str = Field(min_length=1)
    instructions: str = ""
    model: ModelChoice = None
    examples: Annotated[list[str], Listed] = []
    groups: Groups = []
    timeout: float | None = Field(default=None, gt=0)

    documents: Annotated[list[Annotated[Folder, _short_for("path")]] | None, BeforeValidator(_folders)] = None
    mcp: Annotated[list[Annotated[McpServer, _short_for("url")]], Listed] = []
    web: bool = False
    sql: Annotated[SqlSource | None, _short_for("source")] = None
    python: bool = False
    functions: Annotated[list[Annotated[str | Callable[..., Any], AfterValidator(_reference)]], Listed] = []
    bind: dict[str, Literal["user.id", "user.realm", "user.groups", "thread.id", "run.id", "call.key"]] = {}
    approve: Annotated[list[Annotated[Gate, _short_for("tool")]], Listed] = []

    workflow: Reference = None
    langgraph: Reference = None
    azure_agent: AzureAgent | None = None

    @model_validator(mode="after")
    def _outside_agents_stand_alone(self) -> Self:
        kinds = self.kinds
        if len(kinds) > 1 and kinds[0] in OUTSIDE_AGENTS:
            raise ValueError(f"`{kinds[0]}` does the whole task, so `{kinds[1]}` belongs in another specialist")
        return self

    @property
    def kinds(self) -> list[str]:
        """The keys that give this specialist something to work with."""
        fields = type(self).model_fields
        return [key for key in (*OUTSIDE_AGENTS, *TOOL_KEYS) if getattr(self, key) != fields[key].default]


class Validator(Section):
    model: ModelChoice = None
    instructions: str = ""


class TeamConfig(Section):
    name: str = Field(default="deskhand", min_length=1, max_length=100)
    instructions: str = ""
    model: ModelChoice = None
    validator: Validator = Validator()
    limits: Limits = Limits()
    on_fail: Literal["best_effort", "withhold"] = "best_effort"
    fallback: str | None = Field(default=None, min_length=1)
    drafts: bool = True
    show_steps: bool = False
    router: bool = False
    specialists: dict[Annotated[str, AfterValidator(_name)], Specialist] = Field(min_length=1)

    @model_validator(mode="after")
    def _router_has_examples(self) -> Self:
        if self.router and not any(member.examples for member in self.specialists.values()):
            raise ValueError("`router: true` goes by the specialists' `examples`, and none has any")
        return self

    @property
    def folders(self) -> dict[str, list[Folder]]:
        """By collection."""
        return {name: member.documents for name, member in self.specialists.items() if member.documents is not None}

    def specialists_for(self, user: User) -> dict[str, Specialist]:
        """For this user, the others do not exist."""
        return {name: member for name, member in self.specialists.items() if user.may_see(member.groups)}

    def collections_for(self, user: User) -> list[str]:
        """Each specialist with `documents` has a collection of its own name."""
        return [name for name, member in self.specialists_for(user).items() if member.documents is not None]
