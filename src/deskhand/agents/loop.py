"""The loop that every agent runs: ask the model, make the calls that it asks for, and ask again."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence

from pydantic_ai.tools import ToolDefinition

from deskhand.agents import prompts
from deskhand.agents.budget import BudgetSpent
from deskhand.agents.context import Turn
from deskhand.agents.early_check import is_worth_watching, watched
from deskhand.agents.gates import Paused
from deskhand.agents.journal import Journal
from deskhand.agents.state import SUPERVISOR, Call, Round, Work


async def next_round(
    turn: Turn, work: Work, tools: Sequence[ToolDefinition], tool_instructions: str = "", *, streamed: bool
) -> Round:
    """Get the model's reply to the last round, unless it has one, and return that round.

    Calls beyond the agent's limits are refused, and the agent may then call no more tools.
    """
    round = work.rounds[-1]
    if round.text is None:
        state, team, profile = turn.state, turn.agents.team, turn.agents.profiles[work.agent]
        round.left = left = turn.budget.left_for(work)
        # A reply may be only some sections of the answer, or go back to the supervisor because it is unfinished.
        is_whole = not work.rewriting and (left.calls or work.agent == SUPERVISOR)
        stream = turn.stream if streamed and is_whole else None
        replying = profile.reply(turn.prompt_context(work.agent, work), work, tools, tool_instructions, stream)
        if stream and profile.streams_final_text and is_worth_watching(state, team, work):
            replying = watched(replying, stream, state, team, work)
        reply = await replying
        round.text, round.stopped = reply.text, reply.stopped
        if not work.closed:
            round.calls, round.raw = reply.calls, reply.raw
        for call in round.calls:
            call.had_read = state.label.kinds
        if round.calls and stream:
            stream.withdraw("That was not the answer.")
        for call in turn.budget.beyond_limit(work, left):
            call.result, call.failed = "Not run: no more calls are allowed. Answer now with what you have.", True
            work.closed = work.is_unfinished = True
            state.cut_short |= work.agent == SUPERVISOR
        work.is_unfinished |= not left.calls and prompts.STILL_TO_DO in reply.text
    if not (round.text or round.calls):
        raise BudgetSpent
    return round


async def make_calls(calls: Iterable[Call], make: Callable[[Call], Awaitable[None]], journal: Journal) -> None:
    """Make the unfinished calls concurrently. One that waits for a person or runs out of time stops no other."""
    unfinished = [call for call in calls if call.result is None]
    stops: list[Exception] = []

    async def one(call: Call) -> None:
        try:
            await make(call)
        except (Paused, BudgetSpent) as stop:
            stops.append(stop)
        else:
            if len(unfinished) > 1:  # The other calls may be slow, and a crash meanwhile must not lose this result.
                await journal.save()

    try:
        async with asyncio.TaskGroup() as group:
            for call in unfinished:
                group.create_task(one(call))
    except BaseExceptionGroup as errors:
        raise errors.exceptions[0] from errors.exceptions[0].__cause__
    if stops:
        raise next((stop for stop in stops if isinstance(stop, BudgetSpent)), stops[0])
