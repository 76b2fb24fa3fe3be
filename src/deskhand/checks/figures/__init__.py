"""The rule on figures: each must be in the evidence that its sentence cites, or follow from figures that are.

Each figure of the draft becomes a `Claim`, and gets a `FigureProof` that says where it comes from. Read `proof.py` for
those two types, and then `tracing.py`, which runs these stages:

1. `extraction.py` picks out the figures that the draft asserts.
2. `lookup.py` searches the `sources.py` index for each value. `matching.py` compares units and signs, `places.py`
   chooses the occurrence that the sentence is about, and `rivals.py` notices a figure from the wrong row.
3. `arithmetic/` and `repeats.py` account for figures that follow from others, or that are given twice.
4. `premises.py`, `unsourced.py` and `near_misses.py` decide whether the rest fail or go to the validator.

`layout.py`, `rows.py` and `wording.py` find the table cell and the words around a figure, in a draft or in evidence. A
"place" is one occurrence of a figure in a source. The design is in docs/how-it-works/check.md.
"""

from deskhand.checks.base import Draft, Fault
from deskhand.checks.figures.lookup import Lookup
from deskhand.checks.figures.proof import Claim, FigureStatus
from deskhand.checks.figures.tracing import Tracer
from deskhand.core import events
from deskhand.core.text.figures import listed, shown

__all__ = ["FigureStatus", "check", "claims_of", "proofs_of", "unconfirmed"]

_KINDS: dict[FigureStatus, events.ProofKind] = {
    "found": "found",
    "unplaced": "found",
    "computed": "computed",
    "given": "given",
    "pictured": "seen",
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
    """Return the draft's figures in order, each with its proof. They are traced once for each draft."""
    if "claims" not in draft.cache:
        draft.cache["claims"] = Tracer(draft, Lookup.of(draft)).run()
    return list(draft.cache["claims"])


def proofs_of(draft: Draft) -> list[events.Proof]:
    """Return the proofs that are shown to the user, one for each figure that is not wrong.

    One of the kind `seen` still needs the validator's word. `agents/check.py` removes it if that is lacking.
    """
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


def unconfirmed(draft: Draft) -> dict[FigureStatus, str]:
    """Return the figures that the validator is asked about, as one string for each status. It is "" if none has it."""
    claims = [(claim.figure, claim.proof) for claim in claims_of(draft) if claim.proof]
    doubts = dict.fromkeys(
        f"{shown(figure)} ({proof.detail})" for figure, proof in claims if proof.status == "doubtful"
    )
    return {
        "wrong": listed(figure for figure, proof in claims if proof.status == "wrong"),
        "unplaced": listed(figure for figure, proof in claims if proof.status == "unplaced"),
        "given": listed(figure for figure, proof in claims if proof.status == "given"),
        "pictured": listed(figure for figure, proof in claims if proof.status == "pictured"),
        "doubtful": "; ".join(doubts),
    }
