"""Trace each figure of a draft to its source or its sum. `Walk.run` gives the order of the stages."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from deskhand.checks.addresses import ADDRESS
from deskhand.checks.base import Draft
from deskhand.checks.figures import near_misses, premises, unsourced
from deskhand.checks.figures.arithmetic import calendar, conversions, unstated
from deskhand.checks.figures.arithmetic.draft_sums import DraftSums
from deskhand.checks.figures.arithmetic.validator_sums import ValidatorSums
from deskhand.checks.figures.extraction import claims_in
from deskhand.checks.figures.lookup import Lookup
from deskhand.checks.figures.matching import scaled_to
from deskhand.checks.figures.proof import Claim, FigureProof
from deskhand.checks.figures.repeats import Repeats
from deskhand.checks.phones import PHONE
from deskhand.core.text import markers
from deskhand.core.text.figures import Figure, figures_in, scales_in
from deskhand.core.text.figures.notation import notation_of
from deskhand.core.text.figures.prose import blank, prose

NEAR = 10
"""The number of the draft's nearest figures that an unstated step may start from."""
MOST_SOURCES = 5
"""The most pieces of evidence that are searched for operands which the draft does not repeat."""
MOST_SECONDS = 2
"""The seconds of processor time that one draft gets. Figures that have no proof by then fail."""
_UNTRACED = FigureProof(
    "wrong", detail="There are too many figures to trace. Give only those that answer the question."
)


class Tracer:
    """The tracing of one draft's figures."""

    def __init__(self, draft: Draft, lookup: Lookup) -> None:
        self._draft, self._lookup = draft, lookup
        self._deadline = time.thread_time() + MOST_SECONDS
        self._text = PHONE.sub(blank, ADDRESS.sub(blank, prose(draft.text)))
        notation = notation_of(self._text)
        if not notation.certain:  # A short answer is most likely written as its question is.
            notation = notation_of(f"{draft.question[:500]}\n{self._text}")
        figures = figures_in(self._text, notation)
        self._claims = claims_in(draft.text, self._text, figures, lookup.mentions)
        self._repeats = Repeats(self._claims, lookup.scales)
        self._cited = markers.cited(draft.text)
        self._gives_a_scale = bool(scales_in(f"{self._text}\n{draft.question}"))
        self._draft_sums = DraftSums(self._text, figures, self._claims, lookup.scales, draft.today.year)
        self._validator_sums = ValidatorSums(draft.calculations, lookup.scales_of)

    def run(self) -> list[Claim]:
        """Return the claims, each with a proof. A sum's constants, such as the 100 of a percentage, are left out."""
        # Quantities come first, since a year's place is the one beside the quantity that it labels.
        for claim in self._in_time(sorted(self._claims, key=lambda claim: not claim.figure.is_quantity)):
            claim.proof = self._draft_sums.result(claim) or self._found(claim)
            if not (claim.proof and claim.proof.is_settled):
                claim.proof = self._stated(claim) or claim.proof
        self._try_stated_sums()  # A second pass is needed, since an answer often comes before its working.
        if self._draft.pictures:
            for claim in self._in_time(self._claims):
                claim.proof = claim.proof or self._pictured(claim)
            self._try_stated_sums()
        self._try_unstated_steps(self._claims)
        premises.assume(self._text, self._claims, self._try_unstated_steps)
        self._try_unstated_steps(self._claims, ahead=True)
        for claim in self._in_time(self._claims):
            claim.proof = self._draft_sums.contradicting(claim) or claim.proof or self._without_proof(claim)
        for claim in self._claims:
            claim.proof = None if self._draft_sums.is_constant(claim) else claim.proof or _UNTRACED
        return [claim for claim in self._claims if claim.proof]

    def _in_time(self, claims: Sequence[Claim]) -> Iterator[Claim]:
        """Yield the claims that need a proof, until the time runs out."""
        needing = (claim for claim in claims if not self._draft_sums.is_constant(claim))
        return takewhile(lambda _: time.thread_time() < self._deadline, needing)

    def _try_stated_sums(self) -> None:
        for claim in self._in_time(self._claims):
            if not (claim.proof and claim.proof.is_settled):
                claim.proof = self._stated(claim) or self._by_the_validator(claim) or claim.proof

    def _pictured(self, claim: Claim) -> FigureProof | None:
        """Return a proof that leaves the figure to the validator's eyes, if its sentence rests on a picture."""
        pictures = self._draft.pictures
        cited = [number for number in sorted(claim.cited or self._cited or pictures) if number in pictures]
        source = min(cited, key=lambda number: not self._draft.is_picture(number), default=None)
        return FigureProof("pictured", source) if source else None

    def _found(self, claim: Claim) -> FigureProof | None:
        """Return a proof from the sources, or for an operand from the earlier figure that it repeats."""
        if claim.is_operand and (earlier := self._repeats.of_an_operand(claim)):
            return earlier
        if not claim.figure.is_quantity:
            placed = [one for one in self._around(claim) if one.sentence == claim.sentence and one.figure.is_quantity]
            nearest = min(placed, key=lambda one: abs(one.figure.start - claim.figure.start), default=None)
            claim.beside = nearest.proof if nearest else None
        cited, unscaled = claim.cited or self._cited, claim.is_operand or self._gives_a_scale
        proof = self._lookup.find(claim, cited, unscaled=unscaled)
        return proof or near_misses.read_otherwise(claim, self._lookup, cited, unscaled=unscaled)

    def _stated(self, claim: Claim) -> FigureProof | None:
        """Return a proof from the draft itself: from a sum that it shows, or from the same figure elsewhere in it."""
        if proof := self._draft_sums.giving_a_date(claim):
            return proof
        compares = not claim.cited or any(one.stands and one.sentence == claim.sentence for one in self._around(claim))
        proof = (
            self._draft_sums.result(claim)
            or self._repeats.of(claim, compares=compares)
            or self._draft_sums.giving(claim)
        )
        is_pictured = claim.proof and claim.proof.status == "pictured"  # A stated sum is a likelier source than that.
        return None if proof and proof.status == "doubtful" and claim.stands and not is_pictured else proof

    def _by_the_validator(self, claim: Claim) -> FigureProof | None:
        """Return a proof from a sum that the validator stated.

        Its operands must be in the draft or the cited sources.
        """

        def proof_of(operand: Figure) -> FigureProof | None:
            if scaled_to(operand, calendar.as_figure(self._draft.today)) is not None and operand.dates:
                return FigureProof("given")
            if source := self._lookup.source_of_operand(operand, claim.cited or self._cited):
                return FigureProof("found", source.number) if source.number else FigureProof("given")
            others = self._repeats.standing(operand, unscaled=True)
            pictures = filter(self._draft.is_picture, claim.cited)
            in_a_picture = next((FigureProof("pictured", number) for number in pictures), None)
            return next((one.proof for one in others if one is not claim), in_a_picture)

        return self._validator_sums.giving(claim.figure, proof_of, claim.cited) if self._draft.calculations else None

    def _try_unstated_steps(self, claims: Sequence[Claim], ahead: bool = False) -> None:
        """Try again to prove the claims that do not stand, and mark as doubtful those that an unstated step gives.

        With `ahead`, a step may also start from the figures of later sentences.
        """
        for claim in (claim for claim in self._in_time(claims) if not claim.stands):
            if proof := self._stated(claim):
                claim.proof = proof
            elif not (claim.proof and claim.proof.rival) and (step := self._unstated_step(claim, ahead)):
                claim.proof = FigureProof("doubtful", detail=f"It fits {step}, which the draft does not state.")

    def _unstated_step(self, claim: Claim, ahead: bool) -> str:
        """Describe an unstated date step, conversion or sum that gives the claim's figure, or return ""."""
        figure, sources = claim.figure, self._lookup.behind(claim.cited)[:MOST_SOURCES]
        known = [*self._lookup.asked, *self._nearest(claim, ahead)]
        if figure.kind in ("year", "date"):
            words = f"{self._draft.question[:2000]}\n{claim.words}"
            return calendar.fitting(figure, known, sources, self._draft.today, words)
        if not figure.is_quantity:
            return ""
        near = self._lookup.near
        return (
            conversions.fitting(
                figure, lambda ranges: chain(known, map(conversions.with_unit, near(ranges, claim.cited)))
            )
            or unstated.from_draft(claim, known, self._lookup.scales)
            or next(filter(None, (unstated.from_evidence(claim, one, self._lookup.asked) for one in sources)), "")
        )

    def _without_proof(self, claim: Claim) -> FigureProof:
        doubt = unsourced.doubt(claim, self._draft.text, self._text, self._lookup.behind(claim.cited))
        return FigureProof("doubtful", detail=doubt) if doubt else near_misses.explain(claim, self._lookup)

    def _around(self, claim: Claim) -> list[Claim]:
        return self._claims[max(0, claim.index - 4 * NEAR) : claim.index + 4 * NEAR]

    def _nearest(self, claim: Claim, ahead: bool) -> list[Figure]:
        """Return the nearest figures that stand, one for each value, in the draft's order."""
        nearest: dict[object, Figure] = {}
        for one in sorted(self._around(claim), key=lambda one: abs(one.figure.start - claim.figure.start)):
            if one.stands and (ahead or one.sentence <= claim.sentence):
                nearest.setdefault((one.figure.value, one.figure.is_percent, one.figure.dates), one.figure)
        return sorted(list(nearest.values())[:NEAR], key=lambda figure: figure.start)
