"""One turn: write a draft, check it, and send it back until it passes or the budget is spent."""

from deskhand.agents import markers, prompts
from deskhand.agents.check import check
from deskhand.agents.context import BudgetSpent, Turn
from deskhand.agents.ending import conclude
from deskhand.agents.state import Draft, Round
from deskhand.agents.supervisor import Writing, supervise


async def take_turn(turn: Turn) -> Draft:
    """Carry the turn on from wherever its state stands. Raises `Paused` if it must wait for a person."""
    state = turn.state
    try:
        while True:
            writing = await supervise(turn)
            draft = Draft(author=writing.work.agent, text=markers.tidy(writing.text, len(state.evidence)))
            turn.voice.propose(draft.text, draft.author)
            retry = await check(turn, draft, writing.work)
            state.drafts.append(draft)
            if not retry or state.cut_short or len(state.drafts) > turn.limits.retries:
                break
            turn.voice.withdraw(f"The check gave {draft.verdict}.")
            _send_back(turn, writing, draft)
    except BudgetSpent:
        state.cut_short = True
    answer = conclude(state, turn.crew.team)
    turn.voice.show(answer.text, answer.author)
    return answer


def _send_back(turn: Turn, writing: Writing, draft: Draft) -> None:
    """The author tries again. An outside agent is never rerun, so the supervisor rewrites for it."""
    work = turn.state.work
    if turn.state.routed and not turn.state.acted:  # It may have chosen wrongly: the supervisor starts afresh.
        work.rounds, turn.state.routed = [Round(prompt=work.task)], False
        return
    if writing.handoff and not turn.crew.members[writing.work.agent].outside:
        work, writing.handoff.result = writing.work, None
    work.closed |= turn.state.acted
    work.rounds.append(Round(prompt=prompts.feedback(draft), query=draft.query))
