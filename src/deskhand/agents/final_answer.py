"""Compose the answer that the user gets, however the turn ends. Code adds the warnings, so no prompt can drop them."""

from collections.abc import Collection

from deskhand.access import links
from deskhand.agents import disagreement, partial
from deskhand.agents.notices import notice
from deskhand.agents.prompts import RAN_OUT
from deskhand.agents.sight import unseen_notice
from deskhand.agents.sourced import SourcedAddresses
from deskhand.agents.state import SUPERVISOR, Call, GradedDraft, State
from deskhand.config.team import TeamConfig
from deskhand.core.events import Source, Verdict
from deskhand.core.evidence import Evidence
from deskhand.core.text import markers, paragraphs

UNEXPECTED = ("unknown", "not_run", "sign_in", "ask_privately", "no_writes", "nobody_to_ask")
"""These endings of a call are reported to the user even under an answer that passed."""


def conclude(state: State, team: TeamConfig, addresses: SourcedAddresses) -> GradedDraft:
    """Return the best draft, with a warning if it did not pass, or a notice in its place if it must be withheld."""
    language = state.language
    best = _best(state).model_copy()
    best.refused |= bool(team.checks) and not state.drafts  # The team's checks have not seen the findings.
    # Taking a marker out may join an address, and findings that stand in for a draft have not been cut yet.
    best.text = addresses.cut(markers.keep(best.text, state.has_evidence).strip())
    best.unverified = [addresses.masked(item) for item in best.unverified]
    if links.notices_in(best.text) and best.verdict in ("PASS", "UNCHECKED"):
        best.verdict = "FAIL"
    best.proofs = [proof for proof in best.proofs if best.text.startswith(proof.figure, proof.start)]
    unseen, outdated = addresses.cut(unseen_notice(state)), disagreement.outdated_notice(state, best.text)
    notes = outdated, partial.warnings(state, best.text), unseen, _expired_questions(state)
    best.text = best.text and paragraphs(best.text, *notes)
    if best.verdict in ("PASS", "UNCHECKED") and best.text and not state.cut_short:
        best.text = paragraphs(best.text, action_report(state, only=UNEXPECTED))
        return best
    verdict: Verdict = "FAIL" if best.verdict == "FAIL" else "AMBIGUOUS"
    withholds = team.on_fail == "withhold" or best.refused
    if withholds or not best.text:
        why = "model_silent" if state.cause == "model_silent" else "no_answer"
        ours = notice("withheld" if best.text else why, language)
        text = (withholds and team.fallback) or ours
        text = paragraphs(text, unseen, action_report(state))
        return GradedDraft(
            author=SUPERVISOR, text=text, verdict=verdict, outcome="not_found", error=best.error, withheld=True
        )
    warning = notice("cut_short" if state.cut_short and verdict != "FAIL" else "unconfirmed", language)
    best.text, best.verdict = paragraphs(best.text, warning, action_report(state)), verdict
    return best


def _best(state: State) -> GradedDraft:
    """Return the latest of the least faulty drafts. If there is no draft, join the specialists' findings."""
    if state.drafts:
        rank = {"FAIL": 2, "AMBIGUOUS": 1}
        return min(
            reversed(state.drafts),
            key=lambda draft: (draft.refused, draft.stopped, rank.get(draft.verdict, 0), len(draft.unverified)),
        )
    findings = dict.fromkeys(
        (call.result or "").removesuffix(RAN_OUT).strip() for call in state.handoffs if not call.failed
    )
    return GradedDraft(author=SUPERVISOR, text=paragraphs(*findings))


def _expired_questions(state: State) -> str:
    """Return a notice for each workflow's question that expired, since the workflow may report that as a refusal."""
    asked = [call.approval for call in state.handoffs if call.approval and call.approval.is_question]
    return "\n".join(notice("unanswered", state.language, f"`{one.agent}`") for one in asked if one.status == "expired")


def action_report(state: State, only: Collection[str] = (), *, cancelled: bool = False) -> str:
    """Describe what became of the run's actions. The user must learn this even if the answer does not say it."""
    endings = [(ending, call.name) for call in state.calls if (ending := _ending(call, cancelled))]
    endings += dict.fromkeys((call.held_back, call.name) for call in state.calls if call.held_back)
    return "\n".join(notice(how, state.language, f"`{tool}`") for how, tool in endings if how in only or not only)


def _ending(call: Call, cancelled: bool) -> str | None:
    """Return the name of the notice for this call, if it is one of the run's actions."""
    if not (action := call.action(ended=True)):
        return None
    if action.outcome == "done" and call.approval and call.approval.why == "cost":
        return None
    if action.detail:
        return "not_run"
    is_stopped = cancelled and action.outcome == "expired" and call.approval and call.approval.status != "expired"
    return "cancelled" if is_stopped else action.outcome


def sources(state: State, answer: str) -> list[Source]:
    """Return the evidence that the answer cites, and any that the user gets as a file."""
    cited = [*markers.cited(answer), *(file.evidence for file in state.files)]
    return [
        Source(id=number, excerpt=item.text, picture=_address_of(item), **item.model_dump(exclude={"text", "picture"}))
        for number, item in enumerate(state.evidence, 1)
        if number in cited
    ]


def _address_of(item: Evidence) -> str | None:
    """Return where the server gives the evidence's picture. A tool's picture is not stored, and so has no address."""
    if not (item.picture and item.document_id):
        return None
    return f"/documents/{item.document_id}/pages/{item.picture.page}?version={item.picture.version}"
