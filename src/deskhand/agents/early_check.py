"""Check a draft's sentences as they are finished, and stop the draft at the first that is sure to fail."""

import asyncio
from collections.abc import Awaitable

from deskhand.agents.check import draft_of
from deskhand.agents.profiles.base import ModelReply
from deskhand.agents.state import State, Work
from deskhand.agents.streaming import AnswerStream
from deskhand.checks import FINAL
from deskhand.config.team import TeamConfig
from deskhand.core.text import markers
from deskhand.core.text.sentences import sentence_spans

LOOK_SECONDS = 0.3
NEXT_CHARACTERS = 12
"""A sentence counts as finished once this many characters follow it. Until then, a marker may still be added to it."""


def is_worth_watching(state: State, team: TeamConfig, work: Work) -> bool:
    """Return whether this draft may be stopped. The last allowed draft may not, as it may be all there is to show."""
    may_retry = len(state.drafts) < team.limits.retries and not state.cut_short
    return may_retry and bool(work.calls)


async def watched(
    replying: Awaitable[ModelReply], stream: AnswerStream, state: State, team: TeamConfig, work: Work
) -> ModelReply:
    """Return the model's reply. If a finished sentence fails the check first, stop it and return the text so far."""
    reply, checked = asyncio.ensure_future(replying), ""
    try:
        while not (await asyncio.wait([reply], timeout=LOOK_SECONDS))[0]:
            if shown := stream.shown:
                checked, fails = await asyncio.to_thread(_look, state, team, work, shown, checked)
                if fails and not reply.done():
                    return ModelReply(checked.strip(), stopped=True)
        return reply.result()
    finally:
        reply.cancel()
        await asyncio.gather(reply, return_exceptions=True)


def _look(state: State, team: TeamConfig, work: Work, shown: str, checked: str) -> tuple[str, bool]:
    """Return the finished part of `shown`, and whether what is new since `checked` fails.

    Nothing from the first backtick on is checked, since the code that it opens may be incomplete.
    """
    prose, start = shown.partition("`")[0], len(checked) if shown.startswith(checked) else 0
    ends = [end for _, end in sentence_spans(prose[start:]) if start + end <= len(prose) - NEXT_CHARACTERS]
    if not ends:
        return shown[:start], False
    new = markers.normalise(prose[start : start + ends[-1]], len(state.evidence))
    draft = draft_of(state, team, new, work)
    return prose[: start + ends[-1]], any(check(draft) for check in FINAL)
