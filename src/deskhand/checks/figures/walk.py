"""Go through a draft's figures, and find for each where it comes from."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise, product

from deskhand.checks import phones
from deskhand.checks.addresses import ADDRESS
from deskhand.checks.base import Draft
from deskhand.checks.figures import calendar, derived, examples, labels
from deskhand.checks.figures.calculations import worked_out
from deskhand.checks.figures.conversions import converted
from deskhand.checks.figures.lookup import Lookup
from deskhand.checks.figures.matching import difference, same_value
from deskhand.checks.figures.proof import Claim, Proof, shown
from deskhand.checks.figures.sources import Found, Source
from deskhand.checks.figures.sums import Sum, sums_in, written
from deskhand.checks.figures.worked import Worked, constants
from deskhand.text import markers
from deskhand.text.figures import Figure, figures_in
from deskhand.text.figures.prose import blank, prose
from deskhand.text.figures.units import SIZES
from deskhand.text.sentences import sentence_spans

NEAR = 10
"""A figure may follow from so many of those before it, or after it."""
_PERIODS = SIZES["time"].keys()


class Walk:
    def __init__(self, draft: Draft, lookup: Lookup) -> None:
        self._draft, self._lookup = draft, lookup
        self._text = phones.PHONE.sub(blank, ADDRESS.sub(blank, prose(draft.text)))
        figures = figures_in(self._text)
        sums = sums_in(self._text, figures)
        self.claims = _claims(draft.text, figures)
        self._at = {claim.figure.start: claim for claim in self.claims}
        self._unworked, self._operands = sums, {operand.start for sum in sums for operand in sum.operands}
        self._constants = {constant.start for sum in sums for constant in constants(sum.tree)}
        self._worked: list[tuple[Sum, Worked]] = []
        self._cited = frozenset(markers.cited(draft.text))

    def run(self) -> list[Claim]:
        """Every claim that is returned has a proof."""
        for claim in self.claims:
            is_operand = claim.figure.start in self._operands
            claim.proof = self._lookup.find(claim, self._words(claim), self._cited, unscaled=is_operand)
        self._derive_all(ahead=False)
        examples.assume(self._text, self.claims, self._derive_all)
        self._derive_all(ahead=True)
        if self._draft.calculations and self._open():
            self._follow_the_validator()
        for claim in self._open():
            claim.proof = self._last_word(claim)
        self._fail_bad_working()
        return [claim for claim in self.claims if claim.proof]

    def _open(self) -> list[Claim]:
        return [claim for claim in self.claims if not (claim.proof or claim.figure.start in self._constants)]

    def _words(self, claim: Claim) -> str:
        start, end = claim.sentence
        return self._text[max(start, claim.figure.start - 200) : min(end, claim.figure.end + 200)]

    def _derive_all(self, only: Sequence[Claim] | None = None, *, ahead: bool = False) -> None:
        """With `ahead`, also from later sentences, since an answer often comes before its working."""
        for at, claim in enumerate(self.claims):
            if not claim.proof and claim.figure.start not in self._constants and (only is None or claim in only):
                claim.proof = self._derive(claim, self._near(at, ahead))

    def _near(self, at: int, ahead: bool) -> list[Claim]:
        claim = self.claims[at]
        before = [one for one in self.claims[max(0, at - 4 * NEAR) : at] if one.stands]
        after = [one for one in self.claims[at + 1 : at + 1 + 4 * NEAR] if one.stands]
        return before + [one for one in after if ahead or one.sentence == claim.sentence]

    def _derive(self, claim: Claim, near: list[Claim]) -> Proof | None:
        figure, scales = claim.figure, self._lookup.scales
        if sum := self._from_working(figure):
            return Proof("computed", detail=sum)
        if proof := self._repeated(claim):
            return proof
        sources = self._lookup.behind(claim.cited)
        known = [*self._lookup.asked, *_nearest(figure, [one.figure for one in near])]
        if figure.kind in ("year", "date"):
            known += [one for source in sources[:5] for one in source.few if one.date or one.units & _PERIODS][:NEAR]
            how = calendar.stepped(
                figure, known, self._draft.today, f"{self._draft.question[:2000]}\n{self._words(claim)}"
            )
            return Proof("computed", detail=how) if how else None
        if figure.kind != "amount":
            return labels.counted(figure, sources, self._draft.text)
        own = Source(None, self._text)
        if proof := converted(
            figure, lambda ranges: chain((Found(own, one) for one in known), self._lookup.near(ranges, claim))
        ):
            return proof
        if sum := derived.best(figure, derived.steps_to(figure, known), scales):
            return Proof("computed", detail=sum)
        return labels.counted(figure, sources, self._draft.text) or self._from_evidence(figure, sources)

    def _from_working(self, figure: Figure) -> str:
        """A sum is worked out once all of its operands stand."""
        waiting, self._unworked = self._unworked, []
        for sum in waiting:
            if all(one.start in self._constants or self._stands(one) for one in sum.operands):
                self._worked.append((sum, Worked(sum, self._is_rounded, self._lookup.scales)))
            else:
                self._unworked.append(sum)
        nearest = sorted(self._worked, key=lambda pair: abs(pair[0].operands[-1].end - figure.start))[:NEAR]
        usable = (worked for sum, worked in nearest if figure not in sum.operands and figure.kind == "amount")
        return next(filter(None, (worked.giving(figure) for worked in usable)), "")

    def _stands(self, figure: Figure) -> bool:
        return figure.start not in self._at or self._at[figure.start].stands

    def _is_rounded(self, figure: Figure) -> bool:
        proof = self._at[figure.start].proof if figure.start in self._at else None
        return bool(
            proof
            and proof.status == "computed"
            and figure.start not in self._constants
            and not figure.value.is_integer()
        )

    def _repeated(self, claim: Claim) -> Proof | None:
        """A result may be said again or rounded. A figure from other evidence may only be compared with a cited one."""
        figure, mates = claim.figure, [one for one in self.claims if one.sentence == claim.sentence and one.stands]
        rounded = replace(figure, rough=figure.rough or not figure.value.is_integer())
        for other in (other for other in self.claims if other.proof and other.stands):
            if other.proof.status == "found" and not (mates or figure.start in self._operands):
                continue
            if same_value(rounded, other.figure, self._lookup.scales) or _unscaled(
                figure, other.figure, self._operands
            ):
                if difference(figure, "", other.figure, "") in ("", "sign"):
                    return other.proof
        return None

    def _from_evidence(self, figure: Figure, sources: Sequence[Source]) -> Proof | None:
        """From a column, or from two neighbouring figures, which the draft does not repeat."""
        for source in sources[:5]:
            steps = chain.from_iterable(derived.column_steps(figure, column) for column in source.columns[:30])
            if sum := derived.best(figure, steps, source.scales):
                return Proof("computed", source.number, detail=sum)
            amounts = [one for one in source.few if one.kind == "amount"]
            pairs = [
                *pairwise(amounts),
                *zip(amounts, amounts[2:], strict=False),
                *product(self._lookup.asked, amounts),
            ]
            steps = chain.from_iterable(derived.pair_steps(figure, *pair) for pair in pairs)
            if sum := derived.best(figure, steps, source.scales, chance=derived.MOST_CHANCE / 5):
                return Proof("computed", source.number, detail=sum)
        return None

    def _follow_the_validator(self) -> None:
        standing = {value for claim in self.claims if claim.stands for value in claim.figure.values}
        is_known = lambda figure: figure.among(standing) or self._lookup.holds(figure)
        results = worked_out(self._draft.calculations, is_known, self._lookup.scales)
        for claim in self._open():
            if sum := next(filter(None, (result.giving(claim.figure) for result in results)), ""):
                claim.proof = Proof("computed", detail=sum)
        self._derive_all(ahead=True)

    def _last_word(self, claim: Claim) -> Proof:
        if doubt := labels.doubt(claim.figure, self._text, self._lookup.behind(claim.cited)):
            return Proof("doubtful", detail=doubt)
        return self._lookup.explain(claim, self._words(claim))

    def _fail_bad_working(self) -> None:
        """A stated result that its own sum does not give is wrong, even if the evidence has that number somewhere."""
        self._from_working(self.claims[0].figure) if self.claims else None
        for sum, worked in self._worked:
            if (
                sum.result
                and sum.result.start in self._at
                and worked.values
                and not worked.giving(sum.result, sum.tree)
            ):
                if not any(one.kind == "year" for one in sum.operands):
                    detail = f"{written(sum.tree)} is not {shown(sum.result)}."
                    self._at[sum.result.start].proof = Proof("wrong", detail=detail)


def _claims(draft: str, figures: list[Figure]) -> list[Claim]:
    spans = sentence_spans(draft)
    starts = [start for start, _ in spans]
    by_sentence: dict[int, list[Figure]] = {}
    for figure in figures:
        by_sentence.setdefault(bisect_right(starts, figure.start) - 1, []).append(figure)
    claims = []
    for at, some in by_sentence.items():
        cited = frozenset(markers.cited(draft[slice(*spans[at])]))
        in_digits = [figure for figure in some if not figure.in_words]
        claims += [Claim(figure, spans[at], cited) for figure in some if labels.is_a_claim(figure, in_digits)]
    return claims


def _nearest(figure: Figure, others: list[Figure]) -> list[Figure]:
    """Each value once, in the draft's order."""
    by_distance = sorted(others, key=lambda other: abs(other.start - figure.start), reverse=True)
    distinct = {(other.value, other.kind, other.is_percent): other for other in by_distance}
    return sorted(
        sorted(distinct.values(), key=lambda other: abs(other.start - figure.start))[:NEAR],
        key=lambda other: other.start,
    )


def _unscaled(figure: Figure, other: Figure, operands: set[int]) -> bool:
    """In a sum, 411 may stand for $411 million."""
    return (
        figure.start in operands
        and not figure.power
        and same_value(replace(figure, readings=tuple(r.scaleb(other.power) for r in figure.readings)), other)
    )
