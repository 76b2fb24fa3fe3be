"""The answer that the user gets, however the turn ends. Code writes its warnings, so no prompt can remove them."""

from collections.abc import Collection

from deskhand.agents import partial
from deskhand.agents.notices import notice
from deskhand.agents.state import SUPERVISOR, GradedDraft, State
from deskhand.events import Source, Verdict
from deskhand.team import TeamConfig
from deskhand.text import markers, paragraphs


def conclude(state: State, team: TeamConfig) -> GradedDraft:
    """The best draft, marked unless it passed."""
    language = state.language
    best = _best(state).model_copy()
    best.text = markers.keep(best.text, state.has_evidence).strip()
    best.proofs = [proof for proof in best.proofs if best.text.startswith(proof.figure, proof.start)]
    best.text = paragraphs(best.text, partial.warnings(state, best.text), best.text and _expired_questions(state))
    if best.verdict in ("PASS", "UNCHECKED") and best.text and not state.cut_short:
        best.text = paragraphs(best.text, action_report(state, only=("unknown", "not_run")))
        return best
    verdict: Verdict = "FAIL" if best.verdict == "FAIL" else "AMBIGUOUS"
    if team.on_fail == "withhold" or not best.text:
        why = "model_silent" if state.cause == "model_silent" else "no_answer"
        ours = notice("withheld" if best.text else why, language)
        text = (team.on_fail == "withhold" and team.fallback) or ours
        text = paragraphs(text, action_report(state))
        return GradedDraft(
            author=SUPERVISOR, text=text, verdict=verdict, outcome="not_found", error=best.error, withheld=True
        )
    warning = notice("cut_short" if state.cut_short and verdict != "FAIL" else "unconfirmed", language)
    best.text, best.verdict = paragraphs(best.text, warning, action_report(state)), verdict
    return best


def _best(state: State) -> GradedDraft:
    """The latest of the least faulty drafts. With no draft, the specialists' findings are better than nothing."""
    if state.drafts:
        rank = {"FAIL": 2, "AMBIGUOUS": 1}
        return min(
            reversed(state.drafts), key=lambda draft: (draft.stopped, rank.get(draft.verdict, 0), len(draft.unverified))
        )
    findings = dict.fromkeys(call.result or "" for call in state.handoffs if not call.failed)
    return GradedDraft(author=SUPERVISOR, text=paragraphs(*findings))


def _expired_questions(state: State) -> str:
    """A workflow takes silence for a no, and its answer may read as if somebody had refused."""
    asked = [call.approval for call in state.handoffs if call.approval and call.approval.status == "expired"]
    return "\n".join(notice("unanswered", state.language, f"`{approval.agent}`") for approval in asked)


def action_report(state: State, only: Collection[str] = (), *, cancelled: bool = False) -> str:
    """What became of each call that needed approval. The user must learn this even when no answer says it."""
    gated = [call.approval for call in state.tool_calls if call.approval]
    endings: list[tuple[str, str]] = []
    for action, approval in zip(state.actions(ended=True), gated, strict=True):
        stopped = cancelled and action.outcome == "expired" and approval.status != "expired"
        endings.append(("not_run" if action.detail else "cancelled" if stopped else action.outcome, action.tool))
    return "\n".join(notice(how, state.language, f"`{tool}`") for how, tool in endings if how in only or not only)


def sources(state: State, answer: str) -> list[Source]:
    cited = markers.cited(answer)
    return [
        Source(id=number, excerpt=item.text, **item.model_dump(exclude={"text"}))
        for number, item in enumerate(state.evidence, 1)
        if number in cited
    ]
