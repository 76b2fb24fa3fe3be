"""The profile for small models, which lose their way in tool loops and read slowly.

Each decision is one short choice, and the answering call has no tools. All of a specialist's calls, and the
validator's, begin with the same text, so the server reads the evidence once.
"""

from collections.abc import Sequence

from pydantic_ai.tools import ToolDefinition

from deskhand.agents.context import Turn
from deskhand.agents.profiles.base import ModelReply
from deskhand.agents.profiles.small.grading import grade
from deskhand.agents.profiles.small.routing import lead
from deskhand.agents.profiles.small.working import work_with
from deskhand.agents.state import SUPERVISOR, Work

__all__ = ["grade", "reply"]


async def reply(
    turn: Turn, work: Work, tools: Sequence[ToolDefinition], tool_instructions: str, *, streamed: bool
) -> ModelReply:
    if work.agent == SUPERVISOR:
        move = await lead(turn, tools)
    else:
        move = await work_with(turn, work, tools, tool_instructions, streamed=streamed)
    return ModelReply(move) if isinstance(move, str) else ModelReply(calls=move)
