"""The supervisor's tools `remember` and `forget`.

They write, so they wait for the asker once the turn has read outside text. They are personal, so they are refused
where other people can read the conversation.
"""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel

from deskhand.runs.memory.notes import Memories, may_have_notes
from deskhand.runs.own_tools import current_state, reporting
from deskhand.tools.base import Result, Tool, ToolContext, Toolset


class _Remember(BaseModel):
    """Keep a short note about the user for later conversations. Only if they ask."""

    fact: str


class _Forget(BaseModel):
    """Delete one of the user's notes, given word for word."""

    fact: str


class MemoryTools(Toolset):
    def __init__(self, memories: Memories) -> None:
        self._memories = memories
        tools = Tool.typed("remember", _Remember, self._remember), Tool.typed("forget", _Forget, self._forget)
        self._tools = [replace(tool, read_only=False, idempotent=True, personal=True) for tool in tools]

    async def tools(self, context: ToolContext) -> Sequence[Tool]:
        return self._tools if current_state.get() and may_have_notes(context.user) else ()

    async def _remember(self, given: _Remember, context: ToolContext) -> Result:
        await self._memories.add(context.user, given.fact)
        return reporting("remember", "The note is kept.")

    async def _forget(self, given: _Forget, context: ToolContext) -> Result:
        await self._memories.forget(context.user, given.fact)
        return reporting("forget", "The note is deleted.")
