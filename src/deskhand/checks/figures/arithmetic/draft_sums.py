"""Check the sums and date steps that a draft shows. A sum proves its result only if each of its operands stands."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence

from deskhand.checks.figures.arithmetic import calendar
from deskhand.checks.figures.arithmetic.evaluation import SumValues, constants
from deskhand.checks.figures.arithmetic.parsing import Sum, as_text, sums_in
from deskhand.checks.figures.proof import Claim, FigureProof
from deskhand.core.text.figures import Figure, shown

NEAR = 8
"""The number of sums before a figure, and after it, that are tried as the source of that figure."""


def computed(sum: str, operands: Iterable[FigureProof]) -> FigureProof:
    """Return the proof of a stated sum's result. It is doubtful if any operand is, or was read off a picture."""
    proofs = list(operands)
    if any(proof.status in ("doubtful", "pictured") for proof in proofs):
        return FigureProof("doubtful", detail=f"It is {sum}, if those figures are right.")
    sources = {proof.source for proof in proofs if proof.status != "given"}
    return FigureProof("computed", sources.pop() if len(sources) == 1 else None, detail=sum)


def _needing_no_source(sum: Sum) -> list[Figure]:
    """Return the operands that need no source. If all are constants, all need one, or the sum could prove anything."""
    free = list(constants(sum, sum.result))
    return free if len(free) < len(sum.operands) else []


class DraftSums:
    """The sums and date steps of one draft. Creating this sets `is_operand` on the claims that they use."""

    def __init__(
        self, text: str, figures: Sequence[Figure], claims: Sequence[Claim], scales: Collection[int], this_year: int
    ) -> None:
        self._sums, self._scales = sums_in(text, figures), scales
        self._date_steps = list(calendar.date_steps_in(text, figures, this_year))
        self._claims = {claim.figure.start: claim for claim in claims}
        stated: list[Sum | calendar.DateStep] = [*self._sums, *self._date_steps]
        for claim in (claim for one in stated for claim in self._claims_in(one)):
            claim.is_operand = True
        self._constants = {one.start for sum in self._sums for one in _needing_no_source(sum)}
        self._results = {sum.result.start: sum for sum in self._sums if sum.result}
        self._values: dict[int, SumValues] = {}

    def is_constant(self, claim: Claim) -> bool:
        return claim.figure.start in self._constants

    def result(self, claim: Claim) -> FigureProof | None:
        """Return the proof of a figure after an equals sign.

        The figure is wrong if its sum does not give it.
        """
        sum = self._results.get(claim.figure.start)
        if not (sum and (values := self._work_out(sum))):
            return None
        if found := values.giving(claim.figure, whole=True):
            return self._proof(found, sum)
        is_a_span = any(operand.kind == "year" for operand in sum.operands)  # "2019 - 2021 = 3 years" counts both ends.
        return None if is_a_span else FigureProof("wrong", detail=f"{as_text(sum.tree)} is not {shown(claim.figure)}.")

    def giving(self, claim: Claim) -> FigureProof | None:
        """Return a proof from a nearby sum, or part of one, that gives the figure though no equals sign joins them."""
        figure = claim.figure
        at = bisect_left(self._sums, figure.start, key=lambda sum: sum.operands[-1].start)
        for sum in (*reversed(self._sums[max(0, at - NEAR) : at]), *self._sums[at : at + NEAR]):
            if figure in sum.operands or not (figure.is_quantity and (values := self._work_out(sum))):
                continue
            goes_with = (claim.goes_with(one) for one in self._claims_in(sum))
            if (found := values.giving(figure)) and any(goes_with):
                return self._proof(found, sum)
        return None

    def giving_a_date(self, claim: Claim) -> FigureProof | None:
        """Return a proof from a date step in the draft that gives the claim's date."""
        for step in self._date_steps if claim.figure.dates else ():
            operands = self._claims_in(step)
            if claim not in operands and all(one.stands for one in operands) and step.gives(claim.figure):
                return computed(str(step), (one.proof for one in operands if one.proof))
        return None

    def contradicting(self, claim: Claim) -> FigureProof | None:
        """Return a proof that overrides the claim's, if the figure is the stated result of a sum or a date step.

        A result that its own working does not give is wrong, even if the evidence has that number somewhere.
        """
        for step in self._date_steps:
            if step.result is claim.figure and not step.gives(claim.figure, slack=1):
                if calendar.is_in_working_days(step.length):
                    return FigureProof("doubtful", detail=f"It is not {step}, unless there are holidays.")
                return FigureProof("wrong", detail=f"{step} is not {shown(claim.figure)}.")
        proof = self.result(claim)
        return proof if proof and (proof.status == "wrong" or not claim.stands) else None

    def _proof(self, found: str, sum: Sum) -> FigureProof:
        return computed(found, (one.proof for one in self._claims_in(sum) if one.proof and not self.is_constant(one)))

    def _claims_in(self, stated: Sum | calendar.DateStep) -> list[Claim]:
        """Return the operands that are claims. The "sixth" of "sixth anniversary" is not one."""
        return [self._claims[operand.start] for operand in stated.operands if operand.start in self._claims]

    def _work_out(self, sum: Sum) -> SumValues | None:
        """Return the sum's values, or None while one of its operands does not stand."""
        key = sum.operands[0].start
        if key not in self._values and all(one.stands or self.is_constant(one) for one in self._claims_in(sum)):
            meant = sum.with_operands(lambda one: self._claims[one.start].figure if one.start in self._claims else one)
            self._values[key] = SumValues(meant, self._is_rounded, self._scales)
        return self._values.get(key)

    def _is_rounded(self, operand: Figure) -> bool:
        proof = claim.proof if (claim := self._claims.get(operand.start)) else None
        return proof is not None and proof.status in ("computed", "doubtful") and not operand.value.is_integer()
