"""The keys of the team file, as Pydantic models."""

import re
from collections.abc import Collection
from copy import copy
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from deskhand.config import tool_kinds
from deskhand.config.channels import ChannelOptions
from deskhand.config.sections import Duration, Groups, Listed, Reference, Section, short_for
from deskhand.core.text.masking import Masked
from deskhand.core.user import MOST_ATTRIBUTES, User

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


def _join_lines(rules: object) -> object:
    if isinstance(rules, list | tuple) and all(isinstance(rule, str) for rule in rules):
        return "\n".join(rules)
    return rules


ModelChoice = Annotated[Any, AfterValidator(_model)]
"""A model, given as `provider:model`, as a model name of the default provider, or in Python as a Pydantic AI model."""


class Limits(Section):
    """What one turn may spend."""

    hops: int = Field(default=6, ge=1)
    """The most handoffs from the supervisor to specialists."""
    retries: int = Field(default=2, ge=0)
    """The most further drafts that are written after one fails the check."""
    seconds: float = Field(default=300, gt=0)
    """The most seconds of work. Time in the queue and time spent waiting for approval do not count."""
    tokens: int = Field(default=500_000, ge=1)
    """The most tokens read and written. The limit is checked before each model call, so the last call can exceed it."""
    tool_calls: int = Field(default=12, ge=1)
    """The most tool calls in each handoff, not counting the search that opens it."""
    reading_tokens: int = Field(default=200_000, ge=0)
    """The most tokens that `tabulate_documents` reads before the asker must approve. Its reading counts against neither
    `tokens` nor `seconds`."""
    readers: int = Field(default=8, ge=1, le=100)
    """The most documents that `tabulate_documents` has a model read at once."""


class SpecialistLimits(Section):
    """What one specialist may spend in each handoff, in place of the team's limits."""

    seconds: float | None = Field(default=None, gt=0)
    """The seconds after which it must stop calling tools. The turn's own time is extended to allow for them."""
    tokens: int | None = Field(default=None, ge=1)
    """The tokens that it may read and write. They do not count against the team's `tokens`."""
    tool_calls: int | None = Field(default=None, ge=1)
    """The most tool calls, not counting the search that opens the handoff."""
    reading_tokens: int | None = Field(default=None, ge=0)
    """The most tokens that its `tabulate_documents` reads in a turn before the asker must approve."""
    readers: int | None = Field(default=None, ge=1, le=100)
    """The most documents that its `tabulate_documents` has a model read at once."""


class Price(Section):
    """What a model costs."""

    input: float = Field(ge=0, allow_inf_nan=False)
    """The US dollars for a million tokens that the model reads."""
    output: float = Field(ge=0, allow_inf_nan=False)
    """The US dollars for a million tokens that the model writes."""


class Budget(Section):
    """What may be spent on models in one UTC day."""

    per_day: float | None = Field(default=None, ge=0)
    """The US dollars that the whole team may spend in a day."""
    per_user_per_day: float | None = Field(default=None, ge=0)
    """The US dollars that one person may spend in a day."""


class AttachmentQuota(Section):
    """How many attachments each person may keep."""

    files: int = Field(default=100, ge=0)
    """The most files that one person may keep. 0 turns attachments off."""
    megabytes: float = Field(default=100, ge=0)
    """The most megabytes that one person may keep. 0 turns attachments off."""
    pictures: bool | None = None
    """Whether people may attach pictures, and models may see the pages of attached files. By default they may, unless
    the team has a `mask`, which cannot hide anything in a picture."""


class HandoverOptions(Section):
    by: str = Field(min_length=1)
    """The group whose members take conversations over."""


class Gate(Section):
    """A tool whose calls wait for a person's approval."""

    tool: str
    """The tool's name. `human_input` stands for a workflow's questions."""
    by: str | None = None
    """The group that decides. A member of it or an admin then decides, and the asker never does. By default only the
    asker decides."""
    expires: Duration | None = None
    """How long a call waits for a decision. By default it waits indefinitely."""


class Specialist(Section, extra="allow"):
    """An agent that the supervisor can hand a task to. Besides these keys, it takes one for each kind of tool."""

    description: str = Field(min_length=1)
    """What the specialist knows or can do. The supervisor chooses a specialist by this text."""
    instructions: str = ""
    """Instructions for this specialist. The validator sees them too, and no other agent does."""
    model: ModelChoice = None
    """The specialist's own model. By default it uses the team's."""
    examples: Annotated[list[str], Listed] = []
    """Questions that this specialist answers. The console offers them as starters, and `router` and `speculate` compare
    a new question with them."""
    groups: Groups = []
    """The groups that may use the specialist. For anybody else, it and its documents do not exist. By default everybody
    may use it."""
    timeout: float | None = Field(default=None, gt=0)
    """The seconds that one tool call may take, which is 60 by default. For a workflow or an external agent it covers
    the whole task, and the default is `limits.seconds`."""
    limits: SpecialistLimits = SpecialistLimits()
    """What it may spend in each handoff, in place of the team's limits."""

    bind: dict[str, Literal["user.id", "user.realm", "user.groups", "thread.id", "run.id", "call.key"]] = {}
    """Tool arguments that Deskhand fills in from the run, and hides from the model, as in `{customer_id: user.id}`."""
    realms: Annotated[list[str], Listed] = []
    """The realms whose people may use a tool that gets `user.id` without `user.realm`. List only realms in which the
    same id means the same person. By default it is the first realm in which such a tool was offered."""
    approve: Annotated[list[Annotated[Gate, short_for("tool")]], Listed] = []
    """The tools whose calls wait for a person's approval. A name alone is short for `{tool: name}`."""
    read_only: Annotated[list[str], Listed] = []
    """The tools that change nothing, so that a call can safely be repeated. `"*"` stands for all of the specialist's
    tools, or for its workflow or external agent."""
    unattended: Annotated[list[str], Listed] = []
    """The tools that run with nobody asked, whatever the turn has read. A planted instruction can make the model call
    them. `"*"` stands for all that are not under `approve`, or for the workflow or external agent."""
    trusted: Annotated[list[str], Listed] = []
    """The tools whose results are your own words, so that reading them makes no later call wait. `"*"` stands for all.
    Documents and attachments are never trusted."""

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

    @model_validator(mode="after")
    def _waits_or_not(self) -> Self:
        if both := {gate.tool for gate in self.approve}.intersection(self.unattended):
            raise ValueError(f"`{min(both)}` is under both `approve` and `unattended`; take it out of one")
        return self

    def __getattr__(self, name: str) -> Any:
        """Return the options of the kind of tool called `name`, or that kind's default if the key was not given."""
        if name in tool_kinds.installed() and name not in (self.model_extra or {}):
            return copy(tool_kinds.load(name).default)
        return super().__getattr__(name)  # type: ignore[misc]

    @property
    def kinds(self) -> list[str]:
        """The keys of the kinds of tool that this specialist has, such as `documents` and `sql`."""
        given = self.model_extra or {}
        return [key for key in tool_kinds.installed() if key in given and given[key] != tool_kinds.load(key).default]


class Validator(Section):
    """The agent that grades each draft against its evidence."""

    model: ModelChoice = None
    """The validator's own model. By default it uses the team's."""
    instructions: str = ""
    """Instructions that are added to the validator's built-in ones."""


class TeamConfig(Section):
    """The top level of the team file."""

    name: str = Field(default=DEFAULT_NAME, min_length=1, max_length=100)
    """The team's name, which everything that it stores belongs to. Servers with the same name on one database are
    replicas of one team."""
    instructions: str = ""
    """Instructions for the supervisor alone. The specialist that writes the answer never sees them, so put house rules
    in `rules`."""
    rules: Annotated[str, BeforeValidator(_join_lines)] = ""
    """House rules, as one text or a list. Every agent is given them, and the validator is told to fail a draft that
    breaks one."""
    user_attributes: Annotated[list[str], Listed, Field(max_length=MOST_ATTRIBUTES)] = []
    """What agents are told about the asker besides a name and groups: claims of an OIDC token, or keys that a service
    sends. List at most 20."""
    model: ModelChoice = None
    """The model of every agent that names none, as `provider:model`, `provider` or `model`. By default the settings
    choose it."""
    validator: Validator = Validator()
    """The model and the further instructions of the agent that grades each draft."""
    limits: Limits = Limits()
    """What one turn may spend."""
    prices: dict[str, Price] = {}
    """The prices of models, by the model's name with or without its provider. Other models are priced by the list that
    Pydantic AI installs."""
    budget: Budget = Budget()
    """What may be spent on models in one UTC day. A budget needs a price for every model of the team."""
    attachments: AttachmentQuota = AttachmentQuota()
    """How many attached files each person may keep."""
    mask: Annotated[list[Masked], Listed] = []
    """The kinds of personal data that are hidden in a question before it is stored or sent to a model."""
    on_fail: Literal["best_effort", "withhold"] = "best_effort"
    """What happens when no draft passes the check. `best_effort` delivers the best draft and marks it so. `withhold`
    delivers `fallback` in its place, and streams no drafts."""
    fallback: str | None = Field(default=None, min_length=1)
    """The text that replaces an answer that is withheld, or that your `checks` refuse. By default it is a sentence in
    the question's language."""
    drafts: bool = True
    """Whether drafts are streamed before they are checked, unless a request says otherwise. Set it to `false` for
    clients that do not handle the `reset` event."""
    show_steps: bool = False
    """Whether callers with the `user` role see tools' arguments, raw results and SQL."""
    enforce_groups: bool = True
    """Whether a user who is named without a key has only the groups that are sent with the name. With `false`, such a
    user is an admin."""
    router: bool = False
    """Whether a thread's first question skips the supervisor when it is clearly like one specialist's `examples`."""
    speculate: bool = False
    """Whether the likeliest specialist starts on a thread's first question while the supervisor decides."""
    memory: bool = False
    """Whether people can have notes about themselves kept between conversations. Only they see and delete theirs."""
    handover: Annotated[HandoverOptions, short_for("by")] | None = None
    """Lets askers hand a conversation over to a person. A group's name alone is short for `{by: group}`."""
    channels: ChannelOptions = ChannelOptions()
    """Where people reach the team besides its console and API: a website's widget, Slack and Teams."""
    checks: Annotated[list[Reference], Listed] = []
    """Your own functions, which each draft must pass. With any, drafts are not streamed."""
    specialists: dict[Annotated[str, AfterValidator(_name)], Specialist] = Field(min_length=1)
    """The specialists, by name. A name has at most 50 ASCII letters, digits, `_` and `-`, and begins with a letter.
    `supervisor` and `validator` are reserved."""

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
        """The sources of documents, by the name of their collection."""
        return {name: one.documents for name, one in self.specialists.items() if "documents" in one.kinds}

    @property
    def takes_pictures(self) -> bool:
        """Whether people may attach pictures, and models may see the pages of attached files."""
        return not self.mask if self.attachments.pictures is None else self.attachments.pictures

    @property
    def has_groups(self) -> bool:
        """Whether the team file restricts any specialist or source of documents to some groups."""
        sources = [source for sources in self.sources.values() for source in sources]
        return any(each.groups for each in (*self.specialists.values(), *sources))

    @property
    def groups(self) -> set[str]:
        """Every group that the team file names."""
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
        """Return the user that a command or a Python program acts as when it gives no groups."""
        return User(id=user_id or "", role="service" if user_id and self.enforce_groups else "admin")
