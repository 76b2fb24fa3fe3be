"""The profile for small models, which lose their way in tool loops and read slowly.

Each decision is one short choice, and the answering call has no tools. All of a specialist's calls, and the
validator's, begin with the same text, so the server reads the evidence once.
"""

from collections.abc import Sequence

from pydantic_ai.tools import ToolDefinition

from deskhand.agents.context import Turn
from deskhand.agents.small.grading import grade
from deskhand.agents.small.routing import lead
from deskhand.agents.small.working import work_with
from deskhand.agents.state import SUPERVISOR, Work

__all__ = ["grade", "reply"]


async def reply(turn: Turn, work: Work, tools: Sequence[ToolDefinition], briefing: str, *, aloud: bool) -> None:
    round = work.rounds[-1]
    if work.agent == SUPERVISOR:
        said = await lead(turn, tools)
    else:
        said = await work_with(turn, work, tools, briefing, aloud=aloud)
    round.text, round.calls = (said, []) if isinstance(said, str) else ("", said)
