"""Check a draft's sentences as they are finished, and stop the draft at the first that is sure to fail."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from deskhand.agents.check import draft_of
from deskhand.agents.context import Turn
from deskhand.agents.profiles.base import ModelReply
from deskhand.agents.state import Work
from deskhand.checks import FINAL
from deskhand.core.text import markers
from deskhand.core.text.sentences import sentence_spans

LOOK_SECONDS = 0.3
NEXT_CHARACTERS = 12
"""A sentence is finished once so much follows it. Until then a marker may still be added to it."""


def is_worth_watching(turn: Turn, work: Work) -> bool:
    """The last draft is written out, since it may be all there is to show. Code finishes a small model's text."""
    may_retry = len(turn.state.drafts) < turn.limits.retries and not turn.state.cut_short
    return may_retry and bool(work.calls) and not turn.agents.models[work.agent].small


async def watched(turn: Turn, work: Work, replying: Coroutine[Any, Any, ModelReply]) -> ModelReply:
    """The reply; or, if it was stopped, its finished sentences."""
    reply, checked = asyncio.create_task(replying), ""
    try:
        while not (await asyncio.wait([reply], timeout=LOOK_SECONDS))[0]:
            if shown := turn.stream.shown:
                checked, fails = await asyncio.to_thread(_look, turn, work, shown, checked)
                if fails and not reply.done():
                    return ModelReply(checked.strip(), stopped=True)
        return reply.result()
    finally:
        reply.cancel()
        await asyncio.gather(reply, return_exceptions=True)


def _look(turn: Turn, work: Work, shown: str, checked: str) -> tuple[str, bool]:
    """The text that is finished, and whether its new part fails. Code is not judged until it is closed."""
    prose, start = shown.partition("`")[0], len(checked) if shown.startswith(checked) else 0
    ends = [end for _, end in sentence_spans(prose[start:]) if start + end <= len(prose) - NEXT_CHARACTERS]
    if not ends:
        return shown[:start], False
    new = markers.normalise(prose[start : start + ends[-1]], len(turn.state.evidence))
    draft = draft_of(turn, new, work)
    return prose[: start + ends[-1]], any(check(draft) for check in FINAL)
