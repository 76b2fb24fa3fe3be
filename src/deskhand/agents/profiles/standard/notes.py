"""When an agent's results no longer fit its context, have it take notes on them, and then take them out.

The notes keep the results' markers. The evidence itself stays in the turn, so the check never rests on a note.
"""

from collections.abc import Sequence
from itertools import accumulate

from pydantic_ai.tools import ToolDefinition

from deskhand.agents.profiles.base import PromptContext
from deskhand.agents.profiles.standard.transcript import ResultPiece, Transcript
from deskhand.agents.state import Call
from deskhand.core.text import count_tokens, markers

PROMPT_SHARE, LEAST_SHARE, NOTES_SHARE = 0.75, 0.25, 0.25
"""Shares of the context: the most for a prompt, the least for its results, and the most for notes until they merge."""
TAKING = """\
(Your context is full, so the results above will now leave it. Call no tool, and do not answer yet. Write notes, in \
at most {words} words, of all in them that your task needs, with exact figures and names, each beside its marker. \
Name the markers of what does not matter too. {earlier})"""
KEEPING, MERGING = "Any earlier notes stay.", "Your earlier notes will leave as well, so carry over what matters."


async def make_room(context: PromptContext, transcript: Transcript, tools: Sequence[ToolDefinition], used: int) -> None:
    """Take notes until the conversation fits. `used` is the number of tokens that the tools' descriptions take.

    All that the model has read leaves in one step, so that many more calls can follow before the prompt changes again.
    """
    size, work = context.model.context_tokens, transcript.work
    unread = [*work.rounds[-1].prefetched, *(call for round in work.rounds[-2:-1] for call in round.calls)]
    while pieces := transcript.pieces():
        room = max(int(size * PROMPT_SHARE) - used - transcript.other_tokens, int(size * LEAST_SHARE))
        sizes = list(accumulate(count_tokens(piece.text) for piece in pieces))
        if sizes[-1] <= room:
            return
        if sizes[0] > room:  # Not even one piece fits, so its end is lost.
            transcript.longest, context.state.cut_short = len(pieces[0].text) * room // sizes[0], True
            if len(pieces) == 1:
                return
        fitting = pieces[: max(1, sum(total <= room for total in sizes))]
        read = [piece for piece in fitting if not any(piece.call is call for call in unread)]
        await _take_notes(context, transcript, tools, read or fitting)


async def _take_notes(
    context: PromptContext, transcript: Transcript, tools: Sequence[ToolDefinition], leaving: list[ResultPiece]
) -> None:
    state, work, size = context.state, transcript.work, context.model.context_tokens
    merges = sum(count_tokens(call.notes) for call in work.calls) > size * NOTES_SHARE
    tokens = min(size // 6, 4096)
    request = TAKING.format(words=tokens // 300 * 100 or 100, earlier=MERGING if merges else KEEPING)
    context.journal.step("tool_start", work.agent, call=(step := Call(tool="take_notes", arguments={})), work=work)
    messages = transcript.messages(leaving, request)
    response = await context.model.ask(messages, tools=tools, may_call=False, expected_tokens=tokens)
    notes = markers.normalise((response.text or "").strip(), len(state.evidence))
    if (numbers := {n for piece in leaving for n in piece.markers}) and numbers.isdisjoint(markers.cited(notes)):
        state.cut_short = True  # The reply is no notes on these results, so they are lost.
    for call in work.calls if merges else ():
        call.notes = ""
    for piece in leaving:
        piece.call.noted += 1
    leaving[-1].call.notes = f"{leaving[-1].call.notes}\n{notes}".strip()
    context.journal.step("tool_end", work.agent, notes, step)
