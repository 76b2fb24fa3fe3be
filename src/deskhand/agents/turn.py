"""One turn: write a draft, check it, and send it back until it passes or the budget is spent."""

import asyncio

from deskhand.agents import earlier, prompts, reports
from deskhand.agents.budget import BudgetSpent
from deskhand.agents.context import Turn
from deskhand.agents.final_answer import conclude
from deskhand.agents.state import GradedDraft, Round
from deskhand.agents.supervisor import Writing, supervise
from deskhand.core.text import markers


async def take_turn(turn: Turn) -> GradedDraft:
    """Continue the turn from its current state, and return the answer. Raise `Paused` to wait for a person."""
    state = turn.state
    await asyncio.to_thread(lambda: state.language)  # Detecting a language may load a model the first time.
    if any(model.sees for model in turn.agents.models.values()):
        await turn.sight.cite_attached()
    try:
        while True:
            writing = await supervise(turn)
            text = await asyncio.to_thread(_as_shown, turn, writing.text)
            turn.stream.propose(text, writing.work.agent)
            state.drafts.append(draft := await turn.checker.check(text, writing.work))
            if not draft.retry or state.cut_short or len(state.drafts) > turn.budget.limits.retries:
                break
            turn.stream.withdraw(f"The check gave {draft.verdict}.")
            _send_back(turn, writing, draft)
    except BudgetSpent:
        state.cut_short = True
    state.cut_short |= state.has_unfinished_work
    answer = await asyncio.to_thread(conclude, state, turn.agents.team, turn.addresses)
    earlier.keep_charts(state, answer.text)
    turn.stream.show(answer.text, answer.author)
    return answer


def _as_shown(turn: Turn, text: str) -> str:
    """Return a draft with plain markers and no unsourced address. The check reads just what the user would."""
    return turn.addresses.cut(markers.normalise(text, len(turn.state.evidence)))


def _send_back(turn: Turn, writing: Writing, draft: GradedDraft) -> None:
    """Ask the draft's author to try again. An external agent is never rerun, so the supervisor rewrites for it."""
    work = turn.state.work
    # The router may have chosen the wrong specialist, so the supervisor starts afresh.
    if turn.state.routed and not turn.state.acted:
        work.rounds, turn.state.routed = [Round(prompt=work.task)], False
        return
    if writing.handoff and not turn.agents.specialists[writing.work.agent].external:
        work, writing.handoff.result = writing.work, None
    work.closed |= turn.state.acted
    work.rewriting = draft.sections if turn.agents.profiles[work.agent].calls_tools else []
    request = reports.request(draft.text, work.rewriting) if work.rewriting else ""
    work.rounds.append(Round(prompt=prompts.feedback(draft, request), query=draft.query))
