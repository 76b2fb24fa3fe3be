"""Each figure in a draft must be in the evidence that its sentence cites, or follow from figures that are."""

from deskhand.checks.base import Draft, Fault
from deskhand.checks.figures.lookup import Lookup
from deskhand.checks.figures.proof import Claim, Status, shown
from deskhand.checks.figures.walk import Walk
from deskhand.text.figures import Figure, listed

__all__ = ["Claim", "check", "claims_of", "with_status"]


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
    return Walk(draft, Lookup.of(draft)).run()


def with_status(claims: list[Claim], status: Status) -> list[Figure]:
    return [claim.figure for claim in claims if claim.proof and claim.proof.status == status]
