"""A team made ready to work: each agent with its model and its tools."""

import asyncio
import logging
from dataclasses import dataclass, field
from difflib import get_close_matches

from deskhand.agents.router import Router
from deskhand.agents.state import HUMAN_INPUT, SUPERVISOR, VALIDATOR
from deskhand.errors import ConfigError
from deskhand.knowledge.retriever import Retriever
from deskhand.models.chat import ChatModel, Models
from deskhand.models.embeddings import load_embedder
from deskhand.settings import Settings
from deskhand.team import Gate, Specialist, TeamConfig
from deskhand.text import redact
from deskhand.tools.base import Offer, OutsideAgent, Tool, Toolset
from deskhand.tools.kinds import toolsets
from deskhand.user import OPERATOR, User

log = logging.getLogger(__name__)


@dataclass
class Member:
    name: str
    spec: Specialist
    model: ChatModel
    toolsets: list[Toolset]
    _last_seen: dict[Toolset, Offer] = field(default_factory=dict)

    @property
    def outside(self) -> OutsideAgent | None:
        return next((toolset for toolset in self.toolsets if isinstance(toolset, OutsideAgent)), None)

    def gate(self, tool: str) -> Gate | None:
        return next((gate for gate in self.spec.approve if gate.tool == tool), None)

    async def offer(self, user: User) -> Offer:
        """Its tools just now. A misspelt `approve` or `bind` would leave a tool unguarded, so then there are none."""
        offers = await asyncio.gather(*(self._offer_of(toolset, user) for toolset in self.toolsets))
        if fault := self._unmatched():
            log.warning("%s", fault)
            return Offer(briefing="Your tools are unavailable just now. Say so, and do not guess.")
        tools: dict[str, Tool] = {}
        for tool in (tool for offer in offers for tool in offer.tools):
            if tools.setdefault(tool.name, tool) is not tool:
                log.warning("specialists.%s has two tools named %s. Only the first is used.", self.name, tool.name)
        return Offer(list(tools.values()), "\n\n".join(offer.briefing for offer in offers if offer.briefing))

    async def check(self) -> None:
        await asyncio.gather(*(toolset.check() for toolset in self.toolsets))
        await self.check_guards()

    async def check_guards(self) -> None:
        if self.spec.approve or self.spec.bind:
            await asyncio.gather(*(self._offer_of(toolset, OPERATOR) for toolset in self.toolsets))
            if fault := self._unmatched():
                raise ConfigError(fault)

    async def _offer_of(self, toolset: Toolset, user: User) -> Offer:
        try:
            offer = await toolset.offer(user, brief=self.model.small)
        except Exception as error:
            log.warning("A tool of specialists.%s is unavailable: %s", self.name, error)
            return Offer(briefing=redact(f"One of your tools is unavailable just now: {error}"))
        if offer.tools:
            self._last_seen[toolset] = offer
        return offer

    def _unmatched(self) -> str | None:
        """A server that is down is taken to have the tools that it last had, or that its allow-list names."""
        tools = [tool for offer in self._last_seen.values() for tool in offer.tools]
        allowed = [name for server in self.spec.mcp for name in server.tools or []]
        unheard = any(toolset not in self._last_seen for toolset in self.toolsets)
        names = {tool.name for tool in tools} | set(allowed if unheard else [])
        names |= {HUMAN_INPUT} if self.spec.workflow else set()
        arguments = {argument for tool in tools for argument in tool.parameters.get("properties", {})}
        for key, wanted, known, noun in (
            ("approve", [gate.tool for gate in self.spec.approve], names, "tool"),
            ("bind", list(self.spec.bind), arguments, "tool's argument"),
        ):
            for entry in wanted:
                if entry not in known:
                    hint = "".join(f" Did you mean `{near}`?" for near in get_close_matches(entry, known, n=1))
                    return f"specialists.{self.name}.{key}: `{entry}` matches no {noun}, so its tools are off.{hint}"
        return None


class Crew:
    def __init__(self, team: TeamConfig, settings: Settings, retriever: Retriever) -> None:
        self.team = team
        self._models = Models(settings)
        choices = {name: spec.model for name, spec in team.specialists.items()}
        choices |= {SUPERVISOR: None, VALIDATOR: team.validator.model}
        self.models = {name: self._models.get(choice or team.model) for name, choice in choices.items()}
        self.members = {
            name: Member(name, spec, self.models[name], toolsets(name, spec, settings, retriever))
            for name, spec in team.specialists.items()
        }
        self.router = None
        if team.router and (embedder := load_embedder(settings.model_copy(update={"embedding_model": "local"}))):
            self.router = Router(embedder, {name: spec.examples for name, spec in team.specialists.items()})

    def instructions(self, agent: str) -> str:
        if agent == SUPERVISOR:
            return self.team.instructions
        return self.members[agent].spec.instructions if agent in self.members else ""

    async def prepare(self) -> None:
        for member in self.members.values():
            if not member.spec.mcp:  # A server may come up later. Until its tools match, they are off.
                await member.check_guards()
        for model in self.models.values():
            await model.prepare()
        if self.router:
            await self.router.prepare()

    async def close(self) -> None:
        await asyncio.gather(*(toolset.close() for member in self.members.values() for toolset in member.toolsets))
        await self._models.close()
