"""A specialist sees its task, not the thread, and works on it with its tools."""

from pydantic_ai.tools import ToolDefinition

from deskhand.agents.context import Turn
from deskhand.agents.crew import Member
from deskhand.agents.react import make_calls, next_round
from deskhand.agents.state import Call, Round, Work
from deskhand.agents.tool_call import call_tool
from deskhand.tools.base import Tool


async def work_on(turn: Turn, member: Member, work: Work, *, aloud: bool) -> str:
    """Return its finding. If `aloud`, that will be the answer, and shows as it is written."""
    async with turn.in_time():
        offer = await member.offer(turn.state.user)
    tools = {tool.name: tool for tool in offer.tools}
    definitions = [_as_the_model_sees(tool, member) for tool in offer.tools]

    async def make(call: Call) -> None:
        await call_tool(turn, member, call, tools.get(call.tool))

    while True:
        round = work.rounds[-1]
        if round.query and round.text is None and not (round.opening or work.closed):
            round.opening = [  # Searching now saves the model call that would only have asked for it.
                Call(tool=tool.name, arguments={tool.opening: round.query})
                for tool in offer.tools
                if tool.opening and not member.gate(tool.name)
            ]
        await make_calls(turn, round.opening, make)
        await next_round(turn, work, definitions, offer.briefing, limit=turn.limits.tool_calls, aloud=aloud)
        if not round.calls:
            return round.text or ""
        await make_calls(turn, round.calls, make)
        work.rounds.append(Round())


def _as_the_model_sees(tool: Tool, member: Member) -> ToolDefinition:
    """Without the arguments that the run fills in."""
    bound = member.spec.bind
    schema = tool.parameters | {
        "properties": {name: of for name, of in tool.parameters.get("properties", {}).items() if name not in bound},
        "required": [name for name in tool.parameters.get("required", []) if name not in bound],
    }
    return ToolDefinition(name=tool.name, description=tool.description, parameters_json_schema=schema)
