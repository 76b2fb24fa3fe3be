"""Check the sums that the validator states for figures that code could not prove. Each is worked out again."""

from collections.abc import Callable, Collection, Iterable

from deskhand.checks.figures.arithmetic import calendar
from deskhand.checks.figures.arithmetic.draft_sums import computed
from deskhand.checks.figures.arithmetic.evaluation import SumValues, constants
from deskhand.checks.figures.arithmetic.parsing import sums_in
from deskhand.checks.figures.proof import FigureProof
from deskhand.core.text.figures import Figure, figures_in
from deskhand.core.text.figures.notation import Notation
from deskhand.core.text.figures.prose import prose

MOST, CHARACTERS = 20, 300
"""The most sums that are read, and the most characters of each."""


class ValidatorSums:
    """The sums and date steps that the validator stated for one draft."""

    def __init__(self, stated: Iterable[str], scales_of: Callable[[Figure], set[int]]) -> None:
        """`scales_of` gives the powers of ten that the evidence has for an operand, such as 6 for the 200 of $200m."""
        texts = [prose(text[:CHARACTERS].replace("**", "^")) for text in list(stated)[:MOST]]
        read = [(text, figures_in(text, Notation())) for text in texts]  # The validator is asked to write plain digits.
        sums = (sum for text, figures in read for sum in sums_in(text, figures))
        self._sums = [
            (sum, SumValues(sum, lambda _: False, set().union(*map(scales_of, sum.operands)))) for sum in sums
        ]
        self._steps = [step for text, figures in read for step in calendar.date_steps_in(text, figures)]

    def giving(
        self, figure: Figure, proof_of: Callable[[Figure], FigureProof | None], cited: Collection[int]
    ) -> FigureProof | None:
        """Return a proof from a sum that comes to this figure, if `proof_of` finds each of its operands.

        A sum is ignored if it uses only evidence that the figure's sentence does not cite.
        """
        for step in (step for step in self._steps if step.gives(figure)):
            start, length = proof_of(step.start), proof_of(step.length)
            if start and length:
                return computed(str(step), [start, length])
        for at, (_, values) in enumerate(self._sums):
            if (found := values.giving(figure, whole=True)) and (operands := self._operands(at, figure, proof_of, {})):
                sources = {operand.source for operand in operands} - {None}
                if not (cited and sources) or not sources.isdisjoint(cited):
                    return computed(found, operands)
        return None

    def _operands(
        self,
        at: int,
        result: Figure,
        proof_of: Callable[[Figure], FigureProof | None],
        done: dict[int, list[FigureProof]],
    ) -> list[FigureProof]:
        """Return the proofs of the operands of sum number `at`, or an empty list if an operand has none.

        An operand may be an earlier sum's result. A sum of only unsourced constants, or of only ones, proves nothing.
        `done` remembers the result for each sum.
        """
        if at not in done:
            sum, _ = self._sums[at]
            free, proofs = list(constants(sum, result)), []
            for operand in (operand for operand in sum.operands if operand.value != 1 or operand not in free):
                earlier = (before for before in range(at) if self._sums[before][1].giving(operand))
                through = (self._operands(before, operand, proof_of, done) for before in earlier)
                found = [proof] if (proof := proof_of(operand)) else next(filter(None, through), [])
                if not (found or operand in free):
                    return done.setdefault(at, [])
                proofs += found
            done[at] = list(dict.fromkeys(proofs)) if any(one.value != 1 for one in sum.operands) else []
        return done[at]
