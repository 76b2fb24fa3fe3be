"""The working that a draft shows. Nothing is taken on trust: a sum counts once each of its operands stands."""

from bisect import bisect_left
from collections.abc import Collection, Sequence

from deskhand.checks.figures.proof import Claim, Proof, shown
from deskhand.checks.figures.sums import Sum, sums_in, written
from deskhand.checks.figures.worked import Worked, constants
from deskhand.text.figures import Figure

NEAR = 8
"""A result is looked for among so many sums before it, and as many after."""


class Working:
    def __init__(self, text: str, figures: Sequence[Figure], claims: Sequence[Claim]) -> None:
        self._sums = sums_in(text, figures)
        self._claims = {claim.figure.start: claim for claim in claims}
        self._operands = {operand.start for sum in self._sums for operand in sum.operands}
        self._constants = {constant.start for sum in self._sums for constant in constants(sum.tree)}
        self._worked: dict[int, Worked] = {}

    def is_operand(self, claim: Claim) -> bool:
        return claim.figure.start in self._operands

    def is_constant(self, claim: Claim) -> bool:
        return claim.figure.start in self._constants

    def giving(self, figure: Figure, scales: Collection[int]) -> str:
        """The sum, or the part of one, that comes to this figure; or ""."""
        at = bisect_left(self._sums, figure.start, key=lambda sum: sum.operands[-1].start)
        for sum in (*reversed(self._sums[max(0, at - NEAR) : at]), *self._sums[at : at + NEAR]):
            if figure.kind == "amount" and (worked := self._work_out(sum, scales)) and (found := worked.giving(figure)):
                return found
        return ""

    def fail_wrong_results(self, scales: Collection[int]) -> None:
        """A stated result that its own sum does not give is wrong, even if the evidence has that number somewhere."""
        for sum in self._sums:
            if not (sum.result and sum.result.start in self._claims) or any(one.kind == "year" for one in sum.operands):
                continue
            if (worked := self._work_out(sum, scales)) and worked.values and not worked.giving(sum.result, sum.tree):
                wrong = Proof("wrong", detail=f"{written(sum.tree)} is not {shown(sum.result)}.")
                self._claims[sum.result.start].proof = wrong

    def _work_out(self, sum: Sum, scales: Collection[int]) -> Worked | None:
        key = sum.operands[0].start
        if key not in self._worked and all(map(self._stands, sum.operands)):
            self._worked[key] = Worked(sum, self._is_rounded, scales)
        return self._worked.get(key)

    def _stands(self, operand: Figure) -> bool:
        claim = self._claims.get(operand.start)
        return not claim or claim.stands or self.is_constant(claim)

    def _is_rounded(self, operand: Figure) -> bool:
        proof = claim.proof if (claim := self._claims.get(operand.start)) else None
        return proof is not None and proof.status == "computed" and not operand.value.is_integer()
