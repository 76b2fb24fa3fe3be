"""List the tools whose calls can wait for a person, each with the line of the team file that would change that."""

import asyncio
import json

from pydantic import BaseModel, Field

from deskhand.access import calls
from deskhand.agents.agent import ALL_TOOLS, Agent, Agents
from deskhand.core.events import Why
from deskhand.core.labels import Label
from deskhand.tools.base import Tool

_EVERY_KIND = Label(outside=True, private=True)


class WaitingTool(BaseModel):
    specialist: str
    tool: str
    why: Why = Field(description="It waits always if it is `listed`, and else once such text has been read.")
    by: str | None = Field(default=None, description="The group that decides. It is null if the asker does.")
    read_only: str = Field(default="", description="The line to give the specialist if the tool changes nothing.")
    unattended: str = Field(default="", description="The line that lets the tool run with nobody asked.")


async def of_team(agents: Agents) -> list[WaitingTool]:
    """Return the tools that can wait. Those of a server that is down are missing."""
    specialists = list(agents.specialists.values())
    offered = await asyncio.gather(*(agent.all_tools() for agent in specialists))
    found = []
    for agent, tools in zip(specialists, offered, strict=True):
        if agent.external:
            found.append(_waiting(agent, agent.as_one_tool, ALL_TOOLS))
        found += [_waiting(agent, tool, tool.name) for tool in tools]
    return list(filter(None, found))


def _waiting(agent: Agent, tool: Tool, listed_as: str) -> WaitingTool | None:
    if gate := agent.gate(listed_as):
        return WaitingTool(specialist=agent.name, tool=tool.name, why="listed", by=gate.by)
    if not (risk := calls.risk_of(tool, _EVERY_KIND)):
        return None
    keys = ["unattended"] if tool.read_only else ["read_only", "unattended"]
    lines = {key: _line(agent, key, listed_as) for key in keys}
    return WaitingTool(specialist=agent.name, tool=tool.name, why=risk, **lines)


def _line(agent: Agent, key: str, name: str) -> str:
    """Return the specialist's line for this key, with the name added to those that it lists already."""
    names = [*getattr(agent.config, key), name]
    return f"{key}: [{', '.join(json.dumps(one) if one == ALL_TOOLS else one for one in names)}]"
