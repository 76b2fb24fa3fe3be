"""Each figure in a draft must be in the evidence that its sentence cites, or follow from figures that are."""

from deskhand.checks.base import Draft, Fault
from deskhand.checks.figures.lookup import Lookup
from deskhand.checks.figures.proof import Claim, Status
from deskhand.checks.figures.walk import Walk
from deskhand.core import events
from deskhand.core.text.figures import listed, shown

__all__ = ["Status", "check", "claims_of", "proofs_of", "unconfirmed"]

_KINDS: dict[Status, events.ProofKind] = {
    "found": "found",
    "unplaced": "found",
    "computed": "computed",
    "given": "given",
    "doubtful": "judged",
}


def check(draft: Draft) -> Fault | None:
    if not (wrong := [claim for claim in claims_of(draft) if not claim.stands]):
        return None
    reasons = [claim.proof.detail for claim in wrong if claim.proof and claim.proof.detail]
    if absent := listed(claim.figure for claim in wrong if not (claim.proof and claim.proof.detail)):
        reasons.insert(0, f"No evidence holds {absent}.")
    figures = dict.fromkeys(shown(claim.figure) for claim in wrong)
    sentences = dict.fromkeys(draft.text[slice(*claim.sentence)].strip() for claim in wrong)
    return Fault(" ".join(dict.fromkeys(reasons)), list(figures), list(sentences))


def claims_of(draft: Draft) -> list[Claim]:
    """Its figures in order, each with its proof."""
    if "claims" not in draft.cache:
        draft.cache["claims"] = Walk(draft, Lookup.of(draft)).run()
    return list(draft.cache["claims"])


def proofs_of(draft: Draft) -> list[events.Proof]:
    """For the figures that stand."""
    return [
        events.Proof(
            figure=draft.text[claim.figure.start : claim.figure.end],
            start=claim.figure.start,
            kind=_KINDS[proof.status],
            source=proof.source,
            place=proof.place,
            sum=proof.detail if proof.status == "computed" else "",
        )
        for claim in claims_of(draft)
        if (proof := claim.proof) and proof.status != "wrong"
    ]


def unconfirmed(draft: Draft) -> dict[Status, str]:
    """What the validator is asked about, by status: a list of figures, or "" if there are none."""
    claims = [(claim.figure, claim.proof) for claim in claims_of(draft) if claim.proof]
    doubts = dict.fromkeys(
        f"{shown(figure)} ({proof.detail})" for figure, proof in claims if proof.status == "doubtful"
    )
    return {
        "wrong": listed(figure for figure, proof in claims if proof.status == "wrong"),
        "unplaced": listed(figure for figure, proof in claims if proof.status == "unplaced"),
        "given": listed(figure for figure, proof in claims if proof.status == "given"),
        "doubtful": "; ".join(doubts),
    }
