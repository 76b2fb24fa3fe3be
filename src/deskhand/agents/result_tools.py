"""The tools that any agent has for working with results: charts, queries of a table of documents, and files."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import BaseModel, Field

from deskhand.agents import earlier
from deskhand.agents.agent import Agent, Offer
from deskhand.agents.kept_tables import KeptTables
from deskhand.agents.state import SUPERVISOR, Call, SavedFile, State, Work
from deskhand.core.events import FileFormat
from deskhand.core.text import markers
from deskhand.tools.base import Result, Tool, ToolContext, ToolError
from deskhand.tools.charts import chart_tool
from deskhand.tools.table_queries import query_tool

MOST_FILES = 10


class SaveFile(BaseModel):
    """Give the user a file, if they ask for one. It holds your reply with its tables, charts and sources."""

    format: FileFormat
    evidence: Annotated[int | None, Field(description="The n of a result's marker, for only its rows.")] = None
    last_answer: Annotated[bool | None, Field(description="True for the last answer, and not this reply.")] = None


@dataclass(frozen=True)
class ResultTools:
    _state: State
    _tables: KeptTables

    def added_to(self, offer: Offer, agent: Agent, work: Work) -> Offer:
        """Add these tools, once there is a result or an earlier answer. The agent's own tools keep their names."""
        state = self._state
        follows_up = any(exchange.answer for exchange in state.history) and (work.agent == SUPERVISOR or offer.tools)
        if not ((work.calls or follows_up) and agent.profile.calls_tools):
            return offer
        tools = [chart_tool(), replace(Tool.typed("save_file", SaveFile, self._save), uses_results=True, trusted=True)]
        if tables := [item for item in (*earlier.evidence_of(state).values(), *state.evidence) if item.table]:
            tools.append(query_tool(self._tables.find, tables))
        taken = {tool.name for tool in offer.tools}
        return replace(offer, tools=[*offer.tools, *(tool for tool in tools if tool.name not in taken)])

    async def _save(self, asked: SaveFile, context: ToolContext) -> Result:
        state = self._state
        if asked.evidence is not None and not state.has_evidence(asked.evidence):
            raise ToolError(f"There is no evidence {asked.evidence}.")
        if asked.last_answer and not state.last_answer:
            raise ToolError("There is no earlier answer of this user's to save.")
        if (file := SavedFile(**dict(asked))) not in state.files:
            state.files = [*state.files, file][-MOST_FILES:]
        return Result(note=f"The user gets the {asked.format} file with your reply. Do not link to it.")


def results_for(state: State, work: Work, call: Call) -> list[int]:
    """Return the numbers of the results that a call of such a tool may mean, oldest first.

    They are the agent's own, since another may be at work beside it. One with none of its own means the earlier
    answers'. If several charts are asked for beside as many queries, each means the query at its own place.
    """
    beside = work.rounds[-1].calls
    twins, others = [one for one in beside if one.tool == call.tool], [one for one in beside if one.evidence]
    place = next((at for at, one in enumerate(twins) if one is call), 0)
    later = others[place + 1 :] if len(twins) == len(others) else []
    own = [number for one in work.calls if all(one is not other for other in later) for number in _numbers(state, one)]
    if any(_numbers(state, one) for round in work.rounds for one in round.calls):
        return own
    shown = [n for one in work.calls if one.tool == earlier.SHOWING for n in one.evidence]
    return [*own, *(shown or (earlier.adopt(state, number) for number in earlier.evidence_of(state)))]


def _numbers(state: State, call: Call) -> list[int]:
    """Return the numbers of a call's evidence or, for a handoff, of the evidence that its finding cites."""
    cited = markers.cited(call.result or "") if call.work else []
    return [*call.evidence, *filter(state.has_evidence, cited)]
