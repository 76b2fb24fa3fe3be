"""The profile for small models, which lose their way in tool loops and read slowly.

Every decision is a choice within a JSON schema, and the answering call has no tools. A specialist's calls and the
validator's all begin with the same text, so the server reads the evidence once.
"""

from collections.abc import Sequence

from pydantic_ai.tools import ToolDefinition

from deskhand.agents.context import Turn
from deskhand.agents.grade import Case, Grade
from deskhand.agents.state import Work


async def reply(turn: Turn, work: Work, tools: Sequence[ToolDefinition], briefing: str, *, aloud: bool) -> None:
    raise NotImplementedError


async def grade(turn: Turn, case: Case) -> Grade:
    raise NotImplementedError
