"""Go through a draft's figures, and find for each where it comes from."""

import time
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from deskhand.checks.addresses import ADDRESS
from deskhand.checks.base import Draft
from deskhand.checks.figures import calendar, derived, examples, labels
from deskhand.checks.figures.calculations import worked_out
from deskhand.checks.figures.conversions import converted
from deskhand.checks.figures.lookup import Lookup
from deskhand.checks.figures.matching import difference, same_value, within
from deskhand.checks.figures.proof import Claim, Proof
from deskhand.checks.figures.sources import Found, Source
from deskhand.checks.figures.working import Working
from deskhand.checks.phones import PHONE
from deskhand.text import markers
from deskhand.text.figures import Figure, figures_in
from deskhand.text.figures.prose import blank, prose
from deskhand.text.sentences import sentence_spans

NEAR = 10
"""A figure may follow from so many others of the draft."""
MOST_SOURCES = 5
"""Operands that the draft does not repeat are looked for in so many pieces of evidence."""
MOST_SECONDS = 2
"""The processor time for one draft. A long answer takes a tenth of it. Figures with no proof by then fail."""
_UNTRACED = Proof("wrong", detail="There are too many figures to trace. Give only those that answer the question.")


class Walk:
    def __init__(self, draft: Draft, lookup: Lookup) -> None:
        self._draft, self._lookup = draft, lookup
        self._deadline = time.thread_time() + MOST_SECONDS
        self._text = PHONE.sub(blank, ADDRESS.sub(blank, prose(draft.text)))
        figures = figures_in(self._text)
        self._claims = _claims(draft.text, figures)
        self._working = Working(self._text, figures, self._claims)

    def run(self) -> list[Claim]:
        """Each claim that is returned has a proof. A sum's constants, such as the 100 of a percentage, are left out."""
        self._find(thorough=False)
        for claim in self._open(self._claims):
            claim.proof = self._from_working(claim)
        self._find(thorough=True)
        self._derive_all(self._claims)
        examples.assume(self._text, self._claims, self._derive_all)
        self._derive_all(self._claims, ahead=True)
        if self._draft.calculations and any(self._open(self._claims)):
            self._follow_the_validator()
        for claim in self._open(self._claims):
            doubt = labels.doubt(claim.figure, self._text, self._lookup.behind(claim.cited))
            claim.proof = Proof("doubtful", detail=doubt) if doubt else self._lookup.explain(claim, self._words(claim))
        for claim in filter(self._is_open, self._claims):
            claim.proof = _UNTRACED
        self._working.fail_wrong_results(self._lookup.scales)
        return [claim for claim in self._claims if claim.proof]

    def _find(self, *, thorough: bool) -> None:
        cited = markers.cited(self._draft.text)
        for claim in self._open(self._claims):
            unscaled = self._working.is_operand(claim)
            claim.proof = self._lookup.find(claim, self._words(claim), cited, unscaled=unscaled, thorough=thorough)

    def _from_working(self, claim: Claim) -> Proof | None:
        sum = self._working.giving(claim.figure, self._lookup.scales)
        return Proof("computed", detail=sum) if sum else None

    def _open(self, claims: Sequence[Claim]) -> Iterator[Claim]:
        """Those that still need a proof, for as long as there is time."""
        return takewhile(lambda _: time.thread_time() < self._deadline, filter(self._is_open, claims))

    def _is_open(self, claim: Claim) -> bool:
        return not (claim.proof or self._working.is_constant(claim))

    def _words(self, claim: Claim) -> str:
        start, end = claim.sentence
        return self._text[max(start, claim.figure.start - 200) : min(end, claim.figure.end + 200)]

    def _derive_all(self, claims: Sequence[Claim], ahead: bool = False) -> None:
        """With `ahead`, also from later sentences, since an answer often comes before its working."""
        for claim in self._open(claims):
            claim.proof = self._from_working(claim) or self._repeated(claim) or self._derive(claim, ahead)

    def _repeated(self, claim: Claim) -> Proof | None:
        """A result may be said again, or rounded. A figure from other evidence may be compared with a cited one."""
        figure, is_operand = claim.figure, self._working.is_operand(claim)
        compares = is_operand or any(one.stands and one.sentence == claim.sentence for one in self._around(claim))
        ranges = figure.ranges(computed=not figure.value.is_integer())
        sizes = (1.0, 100.0, 0.01, *(10.0**power for power in self._lookup.scales))
        wide = [(low / size, high / size) for low, high in ranges for size in sizes]
        for other in self._claims:
            if not (other.proof and other.stands) or (other.proof.status == "found" and not compares):
                continue
            theirs = other.figure
            in_a_sum = is_operand and not figure.power and within(theirs.value / 10**theirs.power, ranges)
            is_equal = within(theirs.value, wide) and same_value(figure, theirs, self._lookup.scales, ranges)
            if (in_a_sum or is_equal) and difference(figure, "", theirs, "") in ("", "sign"):
                return other.proof
        return None

    def _derive(self, claim: Claim, ahead: bool) -> Proof | None:
        figure, sources = claim.figure, self._lookup.behind(claim.cited)[:MOST_SOURCES]
        known = [*self._lookup.asked, *self._nearest(claim, ahead)]
        if figure.kind in ("year", "date"):
            for_a_year = figure.kind == "year" and not figure.date
            known += [one for source in sources for one in calendar.steps_in(source.few, for_a_year)][:NEAR]
            words = f"{self._draft.question[:2000]}\n{self._words(claim)}"
            how = calendar.stepped(figure, known, self._draft.today, words)
            return Proof("computed", detail=how) if how else None
        if figure.kind != "amount":
            return labels.counted(figure, sources, self._draft.text)
        ours = [Found(Source(None, self._text), one) for one in known]
        return (
            converted(figure, lambda ranges: chain(ours, self._lookup.near(ranges, claim)))
            or derived.from_draft(figure, self._words(claim), known, self._lookup.scales)
            or labels.counted(figure, sources, self._draft.text)
            or derived.from_evidence(figure, self._words(claim), sources, self._lookup.asked)
        )

    def _around(self, claim: Claim) -> list[Claim]:
        return self._claims[max(0, claim.index - 4 * NEAR) : claim.index + 4 * NEAR]

    def _nearest(self, claim: Claim, ahead: bool) -> list[Figure]:
        """Figures that stand, each value once, in the draft's order. A date stands only if all its parts do."""
        around = self._around(claim)
        unsure = {one.figure.date for one in around if not one.stands} - {None}
        nearest: dict[object, Figure] = {}
        for one in sorted(around, key=lambda one: abs(one.figure.start - claim.figure.start)):
            if one.stands and one.figure.date not in unsure and (ahead or one.sentence <= claim.sentence):
                nearest.setdefault((one.figure.value, one.figure.kind, one.figure.is_percent), one.figure)
        return sorted(list(nearest.values())[:NEAR], key=lambda figure: figure.start)

    def _follow_the_validator(self) -> None:
        standing = {value for claim in self._claims if claim.stands for value in claim.figure.values}

        def is_known(figure: Figure) -> bool:
            return figure.among(standing) or self._lookup.holds(figure)

        results = worked_out(self._draft.calculations, is_known, self._lookup.scales)
        for claim in self._open(self._claims):
            if sum := next(filter(None, (result.giving(claim.figure) for result in results)), ""):
                claim.proof = Proof("computed", detail=sum)
        self._derive_all(self._claims, ahead=True)


def _claims(draft: str, figures: list[Figure]) -> list[Claim]:
    spans, by_sentence = sentence_spans(draft), defaultdict(list)
    for figure in figures:
        by_sentence[spans[bisect_right(spans, (figure.start, len(draft))) - 1]].append(figure)
    claims: list[Claim] = []
    for (start, end), some in by_sentence.items():
        cited, in_digits = frozenset(markers.cited(draft[start:end])), [one for one in some if not one.in_words]
        for figure in (figure for figure in some if labels.is_a_claim(figure, in_digits)):
            claims.append(Claim(len(claims), figure, (start, end), cited))
    return claims
