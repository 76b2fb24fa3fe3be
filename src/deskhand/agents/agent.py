"""The agents of a team, each with its model and its tools."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache
from itertools import chain, count
from operator import itemgetter
from typing import Any
from zlib import crc32

from deskhand.access import labelling
from deskhand.agents.binding import Realms, facts_for, takes_bare_id
from deskhand.agents.guess import Guesser
from deskhand.agents.profiles import profile_of
from deskhand.agents.profiles.base import Profile
from deskhand.agents.prompts import TASK
from deskhand.agents.router import Router
from deskhand.agents.state import SUPERVISOR, VALIDATOR
from deskhand.config import tool_kinds
from deskhand.config.settings import Settings
from deskhand.config.team import Gate, Specialist, TeamConfig
from deskhand.core import user_code
from deskhand.core.errors import ConfigError, describe
from deskhand.core.labels import Label
from deskhand.core.text import clean, paragraphs
from deskhand.core.user import OPERATOR, User
from deskhand.knowledge.answers import ApprovedAnswers
from deskhand.knowledge.library import Library
from deskhand.knowledge.likeness import Likeness
from deskhand.knowledge.retriever import Retriever
from deskhand.models.chat import ChatModel, Models
from deskhand.models.embeddings import load_embedder
from deskhand.models.prices import Prices
from deskhand.store.database import Database
from deskhand.store.restores import Restores
from deskhand.tools.base import Tool, ToolContext, Toolset
from deskhand.tools.external.assignment import ExternalAgent
from deskhand.tools.functions import as_tool
from deskhand.tools.setup import Setup

LONGEST_TOOL_NAME = 64
"""OpenAI and Bedrock refuse the whole request if any tool has a longer name than this."""
ALL_TOOLS = "*"
TOOL_LISTS = ("read_only", "unattended", "trusted")
"""The keys of a specialist that list tools. Each sets the field of `Tool` that has its name."""
SIGN_IN = "The tools that act on the user's own account are closed to them until they sign in. Say so if they ask."
OTHER_REALM = "The tools that act on the user's own account are closed to this user. Say so, and do not guess."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Offer:
    """The tools and tool instructions that a specialist has for one user's task."""

    tools: Sequence[Tool] = ()
    instructions: str = ""
    incomplete: bool = False
    """Whether some of the specialist's tools are unavailable."""
    label: Label = field(default_factory=Label)
    """The label of any data that the instructions quote."""


@dataclass
class Agent:
    """A specialist, with its toolsets."""

    name: str
    team: TeamConfig
    profile: Profile
    model: ChatModel
    toolsets: list[Toolset]
    _last_listed: dict[int, Sequence[Tool]] = field(default_factory=dict)
    """The tools that each toolset last listed, by its `id`. A server that is down is assumed to have these still."""
    _renamed: dict[str, str] = field(default_factory=dict)
    """Maps the name that the model sees to the tool's own name, where they differ."""
    _down: set[int] = field(default_factory=set)

    @property
    def config(self) -> Specialist:
        return self.team.specialists[self.name]

    @property
    def external(self) -> ExternalAgent | None:
        return next((toolset for toolset in self.toolsets if isinstance(toolset, ExternalAgent)), None)

    @property
    def as_one_tool(self) -> Tool:
        """A description of a workflow or other external agent as a tool. Only `"*"` in a list applies to it."""
        is_personal = bool(self.external and self.external.knows_asker)
        return self._as_listed(Tool(self.name, "", TASK, lambda *_: None, personal=is_personal), ALL_TOOLS)

    @property
    def description(self) -> str:
        """What a supervisor that can plan is told of the specialist: its owner's words, and what it can do."""
        abilities = dict.fromkeys(toolset.ability for toolset in self.toolsets if toolset.ability)
        if not (abilities and self.profile.calls_tools):
            return self.config.description
        calls = self.config.limits.tool_calls
        return f"{self.config.description.strip()}\nIt can: {'; '.join(abilities)}; draw charts; save files." + (
            f" It has {calls} tool calls." if calls else ""
        )

    def tool_context(self, user: User, **fields: Any) -> ToolContext:
        return self.profile.tool_context(user, self.model.context_tokens, sees=self.model.sees, **fields)

    def inner_tool(self, name: str) -> Tool:
        """Return a description of one of an external agent's own tools."""
        return self._as_listed(replace(self.as_one_tool, name=name, parameters={}), name)

    def label_of(self, tool: Tool, texts: Iterable[str]) -> Label:
        """Return the label of these texts, which the tool gave."""
        personal = tool.personal or bool(facts_for(self.config, tool))
        return labelling.of_result(
            self.team, self.name, texts, trusted=tool.trusted, personal=personal, public=tool.public
        )

    def gate(self, tool: str) -> Gate | None:
        """Return the gate on this tool, if any. A name in `approve` also guards tools that were renamed from it."""
        gates = (gate for gate in self.config.approve if gate.tool in (tool, self._renamed.get(tool)))
        return next((gate.model_copy(update={"tool": tool}) for gate in gates), None)

    async def offer(self, user: User, task: str, is_admitted: Callable[[], Awaitable[bool]]) -> Offer:
        """Return the tools that this user's task may use.

        If `approve` or `bind` has a name that matches nothing, no tools are offered, since one might be left unguarded.
        Tools that are given the user's id without their realm are offered only if `is_admitted` returns True.
        """
        is_closed = any(toolset.sends_bare_id for toolset in self.toolsets) and not await is_admitted()
        offers = await self._offers(user, task, is_closed=is_closed)
        if fault := self._unmatched_guard():
            log.warning("%s", fault)
            return Offer(instructions="Your tools are unavailable just now. Say so, and do not guess.", incomplete=True)
        tools, notes = self._named(offers), [offer.instructions for offer in offers]
        others = [tool for tool in tools if not takes_bare_id(self.config, tool)]
        if is_closed := is_closed or (len(others) < len(tools) and not await is_admitted()):
            tools, notes = others, [*notes, SIGN_IN if user.anonymous else OTHER_REALM]
        incomplete = any(offer.incomplete for offer in offers) or (is_closed and not user.anonymous)
        sampled = {toolset.samples for toolset in self.toolsets}
        label = Label.joined(self.label_of(tool, notes) for tool in tools if tool.name in sampled)
        return Offer(tools, paragraphs(*notes), incomplete, label)

    async def all_tools(self) -> list[Tool]:
        """Return the tools that the operator would be offered. Of an external agent's, only some may be known."""
        if self.external:
            return [self.inner_tool(name) for name in self.external.tool_names if self.external.shows_calls]
        return self._named(await self._offers(OPERATOR))

    async def name_problems(self) -> list[str]:
        if self.external and self.external.shows_calls:
            return [f"{fault} Ignore this if a node calls it indirectly." for fault in self._unmatched_in_lists()]
        self._named(await self._offers(OPERATOR))
        why = "its own name is taken or too long"
        return [f"A tool named {own} is offered as {shown}: {why}." for shown, own in self._renamed.items()]

    async def check_health(self) -> None:
        await asyncio.gather(*(user_code.call(toolset.check_health) for toolset in self.toolsets))
        await self.check_guards()

    async def check_guards(self) -> None:
        if any(getattr(self.config, key) for key in ("approve", "bind", *TOOL_LISTS)):
            await self._offers(OPERATOR)
            may_have_more = self.external and self.external.shows_calls
            if fault := self._unmatched_guard() or (not may_have_more and next(self._unmatched_in_lists(), None)):
                raise ConfigError(fault)

    def _named(self, offers: Sequence[Offer]) -> list[Tool]:
        """Return the available tools, each under a unique name.

        The names of a server that is down stay reserved, so that a call meant for it cannot reach another tool.
        """
        listed = [
            (tool.name in toolset.replaceable, tool, bool(offer.tools))
            for toolset, offer in zip(self.toolsets, offers, strict=True)
            for tool in (self._last_listed.get(id(toolset), ()) if id(toolset) in self._down else offer.tools)
        ]
        taken, tools = set[str](), []
        for replaceable, tool, is_up in sorted(listed, key=itemgetter(0)):
            if replaceable and tool.name in taken:
                continue
            taken.add(name := _free_name(tool.name, taken))
            if name != tool.name:
                self._renamed[name] = tool.name
            if is_up:
                tools.append(self._as_listed(replace(tool, name=name), name, tool.name))
        return tools

    def _as_listed(self, tool: Tool, *names: str) -> Tool:
        """Return the tool with the traits that the team file's lists give to any of these names."""
        listed = (key for key in TOOL_LISTS if not {ALL_TOOLS, *names}.isdisjoint(getattr(self.config, key)))
        traits: dict[str, Any] = dict.fromkeys(listed, True)
        return replace(tool, **traits)

    async def _offers(self, user: User, task: str = "", *, is_closed: bool = False) -> list[Offer]:
        context = self.tool_context(user, task=task)
        return await asyncio.gather(*(self._offer_of(toolset, context, is_closed) for toolset in self.toolsets))

    async def _offer_of(self, toolset: Toolset, context: ToolContext, is_closed: bool) -> Offer:
        if is_closed and toolset.sends_bare_id:  # Even the request to list its tools would carry the user's id.
            self._down.add(id(toolset))
            return Offer()
        try:
            listed = await user_code.call(toolset.tools, context)
            tools = [tool if isinstance(tool, Tool) else as_tool(tool) for tool in listed]
            offer = Offer(tools, clean(await user_code.call(toolset.instructions, context) or ""))
        except Exception as error:
            self._down.add(id(toolset))
            log.warning("A tool of specialists.%s is unavailable: %s", self.name, describe(error))
            return Offer(instructions=f"One of your tools is unavailable just now: {describe(error)}", incomplete=True)
        self._down.discard(id(toolset))
        if tools:
            self._last_listed[id(toolset)] = tools
        return offer

    def _unmatched_guard(self) -> str | None:
        tools = [tool for listed in self._last_listed.values() for tool in listed]
        arguments = {argument for tool in tools for argument in tool.parameters.get("properties", {})}
        for key, wanted, known, noun in (
            ("approve", [gate.tool for gate in self.config.approve], self._tool_names(), "tool"),
            ("bind", list(self.config.bind), arguments, "tool's argument"),
        ):
            for entry in wanted:
                if entry not in known and self._down - set(self._last_listed):
                    return (
                        f"The tools of specialists.{self.name} are off until all can be listed, for `{key}` to apply."
                    )
                if entry not in known:
                    hint = _hint(entry, known)
                    return f"specialists.{self.name}.{key}: `{entry}` matches no {noun}, so its tools are off.{hint}"
        return None

    def _unmatched_in_lists(self) -> Iterator[str]:
        """Describe each listed name that matches no tool. This mistake lifts no guard, so the tools stay on."""
        known = self._tool_names()
        for key in () if self._down else TOOL_LISTS:
            for name in sorted(set(getattr(self.config, key)) - {*known, *self._renamed, ALL_TOOLS}):
                whole = f' For a workflow or an external agent, write "{ALL_TOOLS}".'
                hint = whole if self.external and not self.external.shows_calls else _hint(name, known)
                yield f"specialists.{self.name}.{key}: `{name}` matches no tool.{hint}"

    def _tool_names(self) -> set[str]:
        listed = {tool.name for tools in self._last_listed.values() for tool in tools}
        return listed | {name for toolset in self.toolsets for name in toolset.tool_names}


class Leader(Agent):
    """The supervisor, with the tools that it has besides its handoffs. A feature adds its toolset to `toolsets`."""

    @property
    def config(self) -> Specialist:
        return _approving(tuple(name for toolset in self.toolsets for name in toolset.approved))

    def label_of(self, tool: Tool, texts: Iterable[str]) -> Label:
        """Return the label of what one of these tools gave, which is Deskhand's own remark or the asker's own words."""
        return Label(private=tool.personal)

    async def tools_for(self, user: User, question: str) -> Offer:
        offers = await self._offers(user, question)
        return Offer(self._named(offers), paragraphs(*(offer.instructions for offer in offers)))


@cache
def _approving(tools: tuple[str, ...]) -> Specialist:
    return Specialist(description=SUPERVISOR, approve=list(tools))


def _hint(entry: str, known: Collection[str]) -> str:
    return "".join(f" Did you mean `{near}`?" for near in get_close_matches(entry, known, n=1))


def _free_name(name: str, taken: Collection[str]) -> str:
    if len(name) > LONGEST_TOOL_NAME:  # Long names often differ only at the end, so a hash stands for that part.
        name = f"{name[: LONGEST_TOOL_NAME - 13]}_{crc32(name.encode()):08x}"
    numbered = (f"{name[: LONGEST_TOOL_NAME - 4]}_{number}" for number in count(2))
    return next(free for free in chain([name], numbered) if free not in taken)


def _make_toolsets(setup: Setup) -> list[Toolset]:
    """Make the toolsets for each of a specialist's keys in the team file."""
    toolsets: list[Toolset] = []
    for key in setup.specialist.kinds:
        options = getattr(setup.specialist, key)
        try:
            toolsets += tool_kinds.load(key).from_options(options, replace(setup, toolsets=tuple(toolsets)))
        except ConfigError as error:
            raise ConfigError(f"specialists.{setup.name}: {error}") from error
        except Exception as error:
            raise ConfigError(f"specialists.{setup.name}.{key}: {type(error).__name__}: {error}") from error
    return toolsets


class Agents:
    """A team's agents and the services that they use. One instance serves all the turns of a process."""

    def __init__(
        self,
        team: TeamConfig,
        settings: Settings,
        retriever: Retriever,
        answers: ApprovedAnswers | None = None,
        library: Library | None = None,
        likeness: Likeness | None = None,
        database: Database | None = None,
    ) -> None:
        self.database, self.realms = database, Realms(database, team.name)
        self.restores = Restores(database, settings.deskhand_home) if database else None
        self.team, self.answers, self.library, self.prices = team, answers, library, Prices(team)
        self._models = Models(settings)
        choices = {name: config.model for name, config in team.specialists.items()}
        choices |= {SUPERVISOR: None, VALIDATOR: team.validator.model}
        self.models = {name: self._models.get(choice or team.model) for name, choice in choices.items()}
        self.profiles = {name: profile_of(model) for name, model in self.models.items()}
        self.specialists: dict[str, Agent] = {}
        for name, config in team.specialists.items():
            toolsets = _make_toolsets(Setup(name, config, settings, retriever, team=team))
            self.specialists[name] = Agent(name, team, self.profiles[name], self.models[name], toolsets)
        self.supervisor = Leader(SUPERVISOR, team, self.profiles[SUPERVISOR], self.models[SUPERVISOR], [])
        self.checks = [user_code.resolve_function(reference) for reference in team.checks]
        self.suspects_lock = asyncio.Lock()
        """Held by a run that is suspected of crashing the process, while it calls a tool or a check."""
        speculates = team.speculate and self.can_speculate(SUPERVISOR)
        self.guesser = Guesser(team.specialists, library, likeness or Likeness(None)) if speculates else None
        self.router = None
        if team.router and (embedder := load_embedder(settings.model_copy(update={"embedding_model": "local"}))):
            self.router = Router(embedder, {name: config.examples for name, config in team.specialists.items()})

    @property
    def may_withhold(self) -> bool:
        """Whether a draft may be kept from the user, and so must not be shown before it is checked."""
        return self.team.on_fail == "withhold" or bool(self.checks)

    def can_speculate(self, agent: str) -> bool:
        """Return whether this agent's model has capacity for work on a guess. The embedded model never has."""
        return self.profiles[agent].has_spare_capacity and not self.models[agent].is_embedded

    async def prepare(self) -> None:
        for warning in filter(None, (self._models.warning, self.prices.unused(self.models.values()))):
            log.warning("%s", warning)
        for agent in self.specialists.values():
            if not any(toolset.remote for toolset in agent.toolsets):
                await agent.check_guards()
        for model in self.models.values():
            await model.prepare()
        if self.router:
            await self.router.prepare()
        if self.guesser:
            await self.guesser.prepare()

    async def close(self) -> None:
        toolsets = [toolset for agent in (self.supervisor, *self.specialists.values()) for toolset in agent.toolsets]
        for error in filter(
            None, await asyncio.gather(*(user_code.call(one.close) for one in toolsets), return_exceptions=True)
        ):
            log.warning("A toolset could not be closed: %r", error)
        await self._models.close()
