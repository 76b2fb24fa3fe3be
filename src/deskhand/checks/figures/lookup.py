"""Looking for a draft's figure in the evidence, the instructions and the question."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from deskhand.checks.base import Draft
from deskhand.checks.figures.matching import difference, same_value
from deskhand.checks.figures.proof import Claim, Proof, shown
from deskhand.checks.figures.sources import Found, Index, Source
from deskhand.evidence import Evidence
from deskhand.text import paragraphs
from deskhand.text.figures import Figure, values
from deskhand.text.figures.figure import ROUGHLY, Range
from deskhand.text.figures.prose import plain

MOST_ASKED = 8
"""Of the question's figures, so many may be operands."""

_BOUND = re.compile(r"(?:(?P<over>\b(?:over|more than|hơn|trên)|超过)|\b(?:under|less than|dưới)|不到)[ *]*\Z", re.I)


class Lookup:
    def __init__(self, evidence: tuple[Evidence, ...], trusted: str, inputs: str, question: str) -> None:
        self._evidence = [Source.of(number, item) for number, item in enumerate(evidence, 1)]
        self._written = {number: values(item.request) for number, item in enumerate(evidence, 1) if item.request}
        self._trusted, self._question = Source(None, plain(trusted)), Source(None, plain(question))
        self._inputs = Source(None, plain(paragraphs(inputs, *(item.request for item in evidence))))
        self._index = Index([*self._evidence, self._trusted, self._question, self._inputs])

    @staticmethod
    def of(draft: Draft) -> "Lookup":
        return _cached(tuple(draft.evidence), draft.trusted, draft.inputs, draft.question)

    @cached_property
    def scales(self) -> set[int]:
        return {power for source in (*self._evidence, self._question) for power in source.scales}

    @cached_property
    def asked(self) -> list[Figure]:
        return [one for one in self._question.few if not one.in_words or one.units][:MOST_ASKED]

    def behind(self, cited: Collection[int]) -> list[Source]:
        """What a sentence with these markers rests on. With none, that is all the evidence."""
        return [
            self._evidence[number - 1] for number in sorted(cited) if 0 < number <= len(self._evidence)
        ] or self._evidence

    def near(self, ranges: list[Range], claim: Claim) -> Iterator[Found]:
        return self._index.near(ranges, [*self.behind(claim.cited), self._trusted])

    def find(
        self, claim: Claim, words: str, cited_anywhere: Collection[int], *, unscaled: bool, thorough: bool
    ) -> Proof | None:
        """A sentence with no marker may rest on any evidence that the draft cites. A year may come from any at all."""
        figure = claim.figure
        own = self.behind(claim.cited or cited_anywhere)
        given = None
        for found in self._equal(figure, [*own, self._trusted, self._question, self._inputs], unscaled, thorough):
            if not self._difference(figure, words, found):
                if not self._is_input(found):
                    return _found(found)
                given = Proof("given")
        if thorough and not given and figure.kind == "year":
            return next(map(_found, self._equal(figure, self._evidence)), None) or self._in_a_range(figure)
        return given

    def holds(self, figure: Figure) -> bool:
        """By value, in any source."""
        return any(self._equal(figure, None, unscaled=True))

    def explain(self, claim: Claim, words: str) -> Proof:
        """What to say of a figure that neither its sources nor arithmetic give."""
        figure, detail = claim.figure, ""
        for found in self._equal(figure, self._evidence):
            number, differs = found.source.number, self._difference(figure, words, found)
            if not differs and not claim.cited:
                return replace(_found(found), status="doubtful", detail=f"It is in [{number}], which is not cited.")
            if not differs:
                return Proof(
                    "wrong",
                    detail=f"{shown(figure)} is not in the evidence that its sentence cites, but in [{number}].",
                )
            if not found.figure.in_words and found.source in self.behind(claim.cited):
                detail = detail or f"{shown(figure)} has another {differs} in [{number}]."
        if bound := _BOUND.search(words, 0, max(0, words.find(figure.text))):
            low, high = sorted((figure.value, figure.value * (1 + ROUGHLY if bound["over"] else 1 - ROUGHLY)))
            for _, theirs in self.near([(low, high)], claim) if figure.value % 100 == 0 else ():
                if low <= theirs.value <= high and theirs.value % 100 and not difference(figure, "", theirs, ""):
                    return Proof("doubtful", detail=f"It may be {shown(theirs)}, put roundly.")
        bare = replace(figure, readings=tuple(value.scaleb(-figure.power) for value in figure.readings), power=0)
        for source, theirs in self._equal(bare, self.behind(claim.cited)) if figure.power else ():
            in_a_sentence = re.search(
                r"[^\W\d] \Z|[\u3400-\u9fff]\Z", source.text[max(0, theirs.start - 2) : theirs.start]
            )
            if not (theirs.power or theirs.in_words or source.scales or in_a_sentence):
                return Proof("doubtful", source.number, detail="The table does not give its scale.")
        return Proof("wrong", detail=detail)

    def _equal(
        self, figure: Figure, among: Iterable[Source] | None, unscaled: bool = False, thorough: bool = True
    ) -> Iterator[Found]:
        """With `unscaled`, 411 is also 411 million, as it may be in a sum."""
        for found in self._index.near(ranges := figure.ranges(), among, thorough=thorough):
            theirs = found.figure
            scales = found.source.scales | self._question.scales if figure.value >= 1000 else set()
            if unscaled and theirs.power:
                theirs, scales = replace(theirs, power=0), {-theirs.power}
            if same_value(figure, theirs, scales, ranges):
                yield found

    def _difference(self, figure: Figure, words: str, found: Found) -> str:
        theirs = found.figure
        return difference(figure, words, theirs, found.source.text[max(0, theirs.start - 150) : theirs.end + 50])

    def _is_input(self, found: Found) -> bool:
        """`print(9.9)` does not make 9.9 a fact."""
        written = self._written.get(found.source.number or 0, ())
        return found.source in (self._question, self._inputs) or any(
            value in written for value in found.figure.readings
        )

    def _in_a_range(self, figure: Figure) -> Proof | None:
        """A question about 2019 to 2021 is about 2020 too."""
        years = [one.value for one in self.asked if one.kind == "year"]
        return Proof("given") if years and min(years) < figure.value < max(years) else None


_cached = lru_cache(maxsize=4)(Lookup)  # Several rules, and the validator's prompt, look in the same evidence.


def _found(found: Found) -> Proof:
    source, figure = found
    return Proof("found", source.number, (figure.start, figure.end) if figure.end <= source.body else None)
