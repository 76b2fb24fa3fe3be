"""Share a proof between equal figures of a draft: a result that is said again, or a fact that a sum then uses."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from deskhand.checks.figures.matching import difference, scaled_to
from deskhand.checks.figures.proof import Claim, FigureProof
from deskhand.checks.figures.wording import subject_of
from deskhand.core.text.figures import Figure

_ELSEWHERE = FigureProof("doubtful", detail="The draft has this figure elsewhere, perhaps for something else.")


class Repeats:
    """A draft's claims, indexed by their first digit so that equal figures are quick to find."""

    def __init__(self, claims: Sequence[Claim], scales: Collection[int]) -> None:
        self._scales = scales
        self._by_digits: defaultdict[int, list[Claim]] = defaultdict(list)
        for claim in claims:
            self._by_digits[_first_digit(claim.figure)].append(claim)

    def standing(self, figure: Figure, *, unscaled: bool) -> Iterator[Claim]:
        """Yield the claims that stand and that round to this figure. With `unscaled`, 411 also matches 411 million."""
        digit, rounded = _first_digit(figure), not figure.value.is_integer()
        for other in (*self._by_digits[digit], *self._by_digits[digit - 1 or 9]):  # Rounding up may change the digit.
            theirs = other.figure
            is_alike = other.stands and theirs is not figure and difference(figure, "", theirs, "") in ("", "sign")
            if is_alike and scaled_to(figure, theirs, self._scales, rounded=rounded, unscaled=unscaled) is not None:
                yield other

    def of_an_operand(self, claim: Claim) -> FigureProof | None:
        """Return the proof of the earlier figure that an operand repeats, or None if that is ambiguous.

        An operand has no words of its own, so the last equal figure outside a sum is preferred.
        """
        earlier = [other for other in self.standing(claim.figure, unscaled=True) if other.index < claim.index]

        def rank(other: Claim) -> tuple[bool, bool, int]:
            return other.figure.digits == claim.figure.digits, not other.is_operand, other.paragraph

        best = max(map(rank, earlier), default=None)
        proofs = {other.proof for other in earlier if rank(other) == best}
        return proofs.pop() if len(proofs) == 1 else None

    def of(self, claim: Claim, *, compares: bool) -> FigureProof | None:
        """Return a better proof than the claim has, taken from the nearest equal figure in the draft.

        A sentence that `compares` figures may repeat one from evidence that it does not cite.
        """
        others = self.standing(claim.figure, unscaled=claim.is_operand)
        for other in sorted(others, key=lambda other: (other.index > claim.index, abs(other.index - claim.index))):
            if not other.proof:
                continue
            if other.proof.status == "computed":
                if claim.goes_with(other):
                    return other.proof
            elif not claim.proof and compares:
                return other.proof if _is_about_the_same(claim, other) else _ELSEWHERE
            elif claim.stands and _lacks_a_place(claim) and other.proof.place and _is_about_the_same(claim, other):
                return other.proof
        return None


def _lacks_a_place(claim: Claim) -> bool:
    return bool(claim.figure.is_quantity and claim.proof and not (claim.proof.place or claim.proof.rival))


def _is_about_the_same(claim: Claim, other: Claim) -> bool:
    said = subject_of(claim.wording.near)
    shares_most = not said or 2 * len(said & other.wording.wide) > len(said)
    return claim.is_operand or (shares_most and claim.goes_with(other))


def _first_digit(figure: Figure) -> int:
    return figure.exact.normalize().as_tuple().digits[0]
