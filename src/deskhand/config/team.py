"""What a team is made of: the keys of the team file, checked."""

import re
from collections.abc import Collection
from copy import copy
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from deskhand.config import tool_kinds
from deskhand.config.channels import ChannelOptions
from deskhand.config.sections import Duration, Groups, Listed, Reference, Section, short_for
from deskhand.core.text.masking import Masked
from deskhand.core.user import MOST_ATTRIBUTES, OPERATOR, User

DEFAULT_NAME = "deskhand"


def _model(choice: object) -> object:
    if not (isinstance(choice, str) or hasattr(choice, "request")):
        raise ValueError("name a model, as in `openai:gpt-6-luna`")
    return choice


def _name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z][\w-]{0,49}", name, re.ASCII):
        raise ValueError("a specialist's name is at most 50 ASCII letters, digits, `_` and `-`, the first a letter")
    if name in ("supervisor", "validator"):
        raise ValueError(f"`{name}` is built in; choose another name")
    return name


def _one_a_line(rules: object) -> object:
    if isinstance(rules, list | tuple) and all(isinstance(rule, str) for rule in rules):
        return "\n".join(rules)
    return rules


ModelChoice = Annotated[Any, AfterValidator(_model)]
"""`provider:model`, a model name of the default provider, or (from Python) a Pydantic AI model."""


class Limits(Section):
    """What one turn may spend."""

    hops: int = Field(default=6, ge=1)
    retries: int = Field(default=2, ge=0)
    seconds: float = Field(default=300, gt=0)
    tokens: int = Field(default=200_000, ge=1)
    tool_calls: int = Field(default=12, ge=1)


class Price(Section):
    """US dollars for a million tokens."""

    input: float = Field(ge=0, allow_inf_nan=False)
    output: float = Field(ge=0, allow_inf_nan=False)


class Budget(Section):
    """US dollars in one day, by UTC."""

    per_day: float | None = Field(default=None, ge=0)
    per_user_per_day: float | None = Field(default=None, ge=0)


class AttachmentQuota(Section):
    """What each person may keep. With 0 of either, nobody can attach anything."""

    files: int = Field(default=100, ge=0)
    megabytes: float = Field(default=100, ge=0)


class HandoverOptions(Section):
    by: str = Field(min_length=1)
    """The group that takes conversations over."""


class Gate(Section):
    """A tool whose calls wait for a person."""

    tool: str
    by: str | None = None
    expires: Duration | None = None


class Specialist(Section, extra="allow"):
    """An agent that the supervisor can hand a task to. Besides these keys, it takes one for each kind of tool."""

    description: str = Field(min_length=1)
    instructions: str = ""
    model: ModelChoice = None
    examples: Annotated[list[str], Listed] = []
    groups: Groups = []
    timeout: float | None = Field(default=None, gt=0)

    bind: dict[str, Literal["user.id", "user.realm", "user.groups", "thread.id", "run.id", "call.key"]] = {}
    realms: Annotated[list[str], Listed] = []
    """The realms in which one id names one person. Tools that take `user.id` alone serve only these."""
    approve: Annotated[list[Annotated[Gate, short_for("tool")]], Listed] = []
    read_only: Annotated[list[str], Listed] = []
    """The tools that change nothing, so that a call of one may be made again. `"*"` stands for all of them."""

    if TYPE_CHECKING:

        def __init__(self, *, description: str, **keys: Any) -> None: ...

    @classmethod
    def _keys(cls) -> Collection[str]:
        return [*cls.model_fields, *tool_kinds.installed()]

    @model_validator(mode="after")
    def _check_tool_keys(self, info: ValidationInfo) -> Self:
        given = self.model_extra or {}
        given.update(tool_kinds.options_model(tuple(given)).model_validate(given, context=info.context))
        kinds = self.kinds
        if len(kinds) > 1 and tool_kinds.load(kinds[0]).stands_alone:
            raise ValueError(f"`{kinds[0]}` does the whole task, so `{kinds[1]}` belongs in another specialist")
        return self

    def __getattr__(self, name: str) -> Any:
        """The options of a kind of tool, or its default if this specialist does not have it."""
        if name in tool_kinds.installed() and name not in (self.model_extra or {}):
            return copy(tool_kinds.load(name).default)
        return super().__getattr__(name)  # type: ignore[misc]

    @property
    def kinds(self) -> list[str]:
        """The keys that give this specialist something to work with."""
        given = self.model_extra or {}
        return [key for key in tool_kinds.installed() if key in given and given[key] != tool_kinds.load(key).default]


class Validator(Section):
    model: ModelChoice = None
    instructions: str = ""


class TeamConfig(Section):
    name: str = Field(default=DEFAULT_NAME, min_length=1, max_length=100)
    instructions: str = ""
    """For the supervisor alone."""
    rules: Annotated[str, BeforeValidator(_one_a_line)] = ""
    """For every agent, and the validator."""
    user_attributes: Annotated[list[str], Listed, Field(max_length=MOST_ATTRIBUTES)] = []
    """What agents are told of the asker besides a name and groups: claims of a token, or keys that a service sends."""
    model: ModelChoice = None
    validator: Validator = Validator()
    limits: Limits = Limits()
    prices: dict[str, Price] = {}
    """By a model's name, with or without its provider."""
    budget: Budget = Budget()
    attachments: AttachmentQuota = AttachmentQuota()
    mask: Annotated[list[Masked], Listed] = []
    on_fail: Literal["best_effort", "withhold"] = "best_effort"
    fallback: str | None = Field(default=None, min_length=1)
    drafts: bool = True
    show_steps: bool = False
    enforce_groups: bool = True
    """A user whom the operator names has only the groups given with that name, and is no admin."""
    router: bool = False
    speculate: bool = False
    handover: Annotated[HandoverOptions, short_for("by")] | None = None
    channels: ChannelOptions = ChannelOptions()
    checks: Annotated[list[Reference], Listed] = []
    specialists: dict[Annotated[str, AfterValidator(_name)], Specialist] = Field(min_length=1)

    @model_validator(mode="after")
    def _router_has_examples(self) -> Self:
        if self.router and not any(specialist.examples for specialist in self.specialists.values()):
            raise ValueError("`router: true` goes by the specialists' `examples`, and none has any")
        return self

    @model_validator(mode="after")
    def _channels_name_specialists(self) -> Self:
        for channel, options in self.channels:
            for name in (options and options.specialists) or ():
                if name not in self.specialists:
                    known = ", ".join(self.specialists)
                    raise ValueError(
                        f"channels.{channel}.specialists: `{name}` is no specialist. The team has: {known}"
                    )
        return self

    @property
    def sources(self) -> dict[str, list[Any]]:
        """The sources of each collection's documents."""
        return {name: self.specialists[name].documents for name in self.collections_for(OPERATOR)}

    @property
    def has_groups(self) -> bool:
        """Whether the team file keeps a specialist or a source of documents to some groups."""
        sources = [source for sources in self.sources.values() for source in sources]
        return any(each.groups for each in (*self.specialists.values(), *sources))

    @property
    def groups(self) -> set[str]:
        """All that the team file names."""
        specialists, sources = self.specialists.values(), [one for each in self.sources.values() for one in each]
        deciding = {gate.by for specialist in specialists for gate in specialist.approve if gate.by}
        mapped = [groups for chat in self.channels.chats.values() for groups in chat.groups.values()]
        helping = [self.handover.by] if self.handover else []
        return deciding.union(*(each.groups for each in (*specialists, *sources)), *mapped, helping)

    @property
    def has_internal_specialists(self) -> bool:
        """Whether the team has a widget, and a specialist that the widget does not offer."""
        return self.channels.widget is not None and not set(self.specialists) <= set(self.channels.widget.specialists)

    def named_user(self, user_id: str | None) -> User:
        """Whom the terminal or a program speaks for, when it gives no groups."""
        return User(id=user_id or "", role="service" if user_id and self.enforce_groups else "admin")

    def shows_steps_to(self, user: User) -> bool:
        """Whether this user may see tools' arguments, raw results and SQL. The public never may."""
        return not user.public and (user.role != "user" or self.show_steps)

    def takes_handovers(self, user: User) -> bool:
        return self.handover is not None and user.may_see([self.handover.by])

    def specialists_for(self, user: User) -> dict[str, Specialist]:
        """The specialists that this user's groups and channel both allow. For this user, the others do not exist."""
        return {
            name: specialist
            for name, specialist in self.specialists.items()
            if user.may_see(specialist.groups) and self.channels.offers(name, user)
        }

    def collections_for(self, user: User) -> list[str]:
        """Each specialist with `documents` has a collection of its own name."""
        return [name for name, specialist in self.specialists_for(user).items() if "documents" in specialist.kinds]
