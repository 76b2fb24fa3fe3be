"""A specialist sees its task, not the thread, and works on it with its tools."""

from functools import partial

from pydantic_ai.tools import ToolDefinition

from deskhand.access import calls
from deskhand.agents.agent import Agent, Offer
from deskhand.agents.context import Turn
from deskhand.agents.loop import make_calls, next_round
from deskhand.agents.state import Call, Round, Work
from deskhand.agents.tool_call import ToolCaller
from deskhand.core.labels import Label
from deskhand.tools.base import Tool
from deskhand.tools.table_queries import QUERY_TABLE


async def work_on(turn: Turn, agent: Agent, work: Work, *, streamed: bool) -> str:
    """Run the specialist, and return its finding. If `streamed`, that is the answer, and is shown as it is written."""
    async with turn.briefing.offer_to(agent, work.task) as offer:
        while (round := await next_move(turn, agent, offer, work, streamed=streamed)).calls:
            await call_tools(turn, agent, offer, work, round.calls)
            work.rounds.append(Round())
        return round.text or ""


async def next_move(turn: Turn, agent: Agent, offer: Offer, work: Work, *, streamed: bool) -> Round:
    """Make the round's searches, get the model's reply, and return the round. The reply's calls are not yet made."""
    turn.state.cause = "tool_failed" if offer.incomplete else turn.state.cause
    turn.state.label |= offer.label
    round = work.rounds[-1]
    if round.query and round.text is None and not (round.prefetched or work.closed):
        had_read = work.had_read if len(work.rounds) == 1 and work.had_read else turn.state.label.kinds
        round.prefetched = [  # Searching now saves the model call that would only have asked for it.
            Call(tool=tool.name, arguments={tool.prefetch: round.query}, had_read=had_read)
            for tool in offer.tools
            if tool.prefetch and _is_worth_prefetching(agent, offer, tool, had_read)
        ]
    await call_tools(turn, agent, offer, work, round.prefetched)
    return await next_round(turn, work, definitions(turn, agent, offer, work), offer.instructions, streamed=streamed)


def _is_worth_prefetching(agent: Agent, offer: Offer, tool: Tool, had_read: Label) -> bool:
    """Return whether to search before the model asks. A person is asked to allow that only if no other tool may do."""
    is_only_way = all(other is tool or (other.open_world and not other.prefetch) for other in offer.tools)
    return not agent.gate(tool.name) and (is_only_way or not calls.risk_of(tool, had_read))


async def call_tools(turn: Turn, agent: Agent, offer: Offer, work: Work, wanted: list[Call]) -> None:
    """Make the calls together. One that uses results waits for the others, and is not made if one of those failed."""
    if all(call.result is not None for call in wanted):
        return
    tools = {tool.name: tool for tool in turn.result_tools.added_to(offer, agent, work).tools}
    reader = partial(turn.reader, agent.name)
    caller = ToolCaller(agent, work, turn.state, turn.budget, turn.journal, turn.gates, frozenset(tools), reader)
    last = [call for call in wanted if call.tool in tools and tools[call.tool].uses_results]
    first = [call for call in wanted if all(call is not other for other in last)]
    await make_calls(first, lambda call: caller.call(call, tools.get(call.tool)), turn.journal)
    for call in sorted(last, key=lambda call: call.tool != QUERY_TABLE):
        if call.result is None:
            await caller.call(call, tools[call.tool])


def definitions(turn: Turn, agent: Agent, offer: Offer, work: Work) -> list[ToolDefinition]:
    return [_as_the_model_sees(tool, agent) for tool in turn.result_tools.added_to(offer, agent, work).tools]


def _as_the_model_sees(tool: Tool, agent: Agent) -> ToolDefinition:
    """Return the tool's definition without the arguments that `bind` fills in."""
    bound = agent.config.bind
    schema = tool.parameters | {
        "properties": {name: of for name, of in tool.parameters.get("properties", {}).items() if name not in bound},
        "required": [name for name in tool.parameters.get("required", []) if name not in bound],
    }
    # OpenAI's strict mode would close an object that takes any keys, and leave the model nothing to send but `{}`.
    return ToolDefinition(name=tool.name, description=tool.description, parameters_json_schema=schema, strict=False)
