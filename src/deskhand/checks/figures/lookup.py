"""Search for a draft's figure in the evidence, the instructions and the question."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice

from deskhand.checks.base import Draft
from deskhand.checks.figures import places
from deskhand.checks.figures.matching import difference, is_money, ranges_of, scaled_to
from deskhand.checks.figures.places import FigureMatch
from deskhand.checks.figures.proof import Claim, FigureProof
from deskhand.checks.figures.sources import FigureSource, FoundFigure, keys_for
from deskhand.checks.figures.wording import Terms, terms
from deskhand.core.evidence import Evidence
from deskhand.core.text import paragraphs
from deskhand.core.text.figures import Figure, figures_in
from deskhand.core.text.figures.dates import Date
from deskhand.core.text.figures.figure import Range
from deskhand.core.text.figures.prose import plain
from deskhand.core.text.literals import COMMON, typed_into

MOST_ASKED = 8
"""The most figures of the question that are tried as operands."""
MOST_MATCHES, MOST_LABELS = 300, 20
"""The most places that are compared for a quantity, and the most for a year, date or name."""

_MORE_YEARS = re.compile(r"(?:(?:\s{1,3}|, |,? and )(?:19|20)[0-9]{2}){1,5}")


class Lookup:
    """All the sources of one draft's figures. Results are cached, so drafts with the same sources share a `Lookup`."""

    def __init__(self, evidence: tuple[Evidence, ...], trusted: str, inputs: str, question: str) -> None:
        self._items = evidence
        self._evidence = [FigureSource.of(number, item, evidence) for number, item in enumerate(evidence, 1)]
        self.trusted, self.question = FigureSource(None, plain(trusted)), FigureSource(None, plain(question))
        self._inputs = FigureSource(None, plain(paragraphs(inputs, *(item.request for item in evidence))))
        self._equal: dict[tuple[Figure, FigureSource, bool], list[FigureMatch]] = {}
        self._requests: dict[int, set[float]] = {}

    @staticmethod
    def of(draft: Draft) -> "Lookup":
        return _cached(tuple(draft.evidence), draft.trusted, draft.inputs, draft.question)

    @cached_property
    def scales(self) -> set[int]:
        """The powers of ten that the evidence or the question gives for its tables, such as 6 for "in millions"."""
        return {power for source in (*self._evidence, self.question) for power in source.scales}

    @cached_property
    def asked(self) -> list[Figure]:
        """The question's first figures, without bare numbers in words such as "one"."""
        return [one for one in self.question.figures_if_few if not one.in_words or one.units or one.dates][:MOST_ASKED]

    @cached_property
    def topic(self) -> Terms:
        """The terms of the question."""
        return terms(self.question.text[:2000])

    def mentions(self, word: str) -> bool:
        return any(word in one.text or word in one.title for one in (self.question, *self._evidence))

    def behind(self, cited: Collection[int]) -> list[FigureSource]:
        """Return the evidence with these numbers, or all the evidence if none of them is valid."""
        numbers = (number for number in sorted(cited) if 0 < number <= len(self._evidence))
        return [self._evidence[number - 1] for number in numbers] or self._evidence

    def near(self, ranges: list[Range], cited: Collection[int]) -> Iterator[FoundFigure]:
        """Yield the figures of the cited evidence and the instructions that may be in these ranges, at any scale."""
        sources, keys = (*self.behind(cited), self.trusted), keys_for(ranges)
        return (FoundFigure(one, one.in_context(figure)) for one in sources for figure in one.near(keys))

    def find(self, claim: Claim, cited: Collection[int], *, unscaled: bool) -> FigureProof | None:
        """Return the figure's proof from the cited evidence, or else from what the author or the user said.

        With `unscaled`, 411 also matches 411 million, since a sum may leave its scales out.
        """
        figure, own = claim.figure, self.behind(cited)
        matches = self.matches(claim, [*own, self.trusted], unscaled)
        stated = [match for match in matches if not self._is_echo(match.found)]
        proof = places.choose(claim, stated, self.topic)
        if proof and proof.status in ("found", "unplaced"):
            return proof
        if named := next((source for source in own if self._in_its_name(claim, source)), None):
            return FigureProof("found", named.number)
        if len(stated) < len(matches) or self.matches(claim, [self.question], unscaled):
            return replace(proof, status="doubtful") if proof and proof.rival else FigureProof("given")
        if not proof and self.matches(claim, [self._inputs], unscaled):
            return FigureProof("given")
        if not proof and (dated := next((one for one in own if self._is_its_date(figure, one)), None)):
            return FigureProof("doubtful", dated.number, detail=f"It is the date of [{dated.number}] itself.")
        if not proof and figure.kind == "year":
            return self._year(claim)
        return proof

    def source_of_operand(self, figure: Figure, cited: Collection[int]) -> FigureSource | None:
        """Return the source that has an operand of the validator's sum. The operand may lack its unit or scale."""
        sources = [*self.behind(cited), self.trusted, self.question]
        equal = (found for found, _ in self.equal(figure, sources, unscaled=True) if found.figure.kind != "name")
        return next((found.source for found in equal), None)

    def scales_of(self, operand: Figure) -> set[int]:
        """Return the powers of ten that an operand of the validator's sum may have been written without."""
        equal = self.equal(operand, [*self._evidence, self.trusted, self.question], unscaled=True)
        return self.scales | {found.figure.power for found, _ in islice(equal, MOST_LABELS)}

    def matches(self, claim: Claim, sources: Sequence[FigureSource], unscaled: bool = False) -> list[FigureMatch]:
        """Return the places that have the figure's value, and agree with it in kind, unit, period and sign."""
        if beside := claim.beside:  # A year occurs in many places, so the likeliest source comes first.
            sources = sorted(sources, key=lambda source: source.number != beside.source)
        equal = self.equal(claim.figure, sources, unscaled)
        most = MOST_MATCHES if claim.figure.is_quantity else MOST_LABELS
        return list(islice((match for match in equal if not self.difference(claim, match.found)), most))

    def equal(self, figure: Figure, sources: Iterable[FigureSource], unscaled: bool = False) -> Iterator[FigureMatch]:
        """Yield the places that have the figure's value, whatever their kind and unit."""
        # The cache key has no position, since a draft's table may repeat a figure in many rows.
        anywhere = replace(figure, start=0, end=0)
        keys = keys_for(ranges_of(figure))
        for source in sources:
            if (key := (anywhere, source, unscaled)) not in self._equal:
                self._equal[key] = list(self._equal_in(source, figure, source.near(keys), unscaled))
            yield from self._equal[key]

    def _equal_in(
        self, source: FigureSource, figure: Figure, near: Sequence[Figure], unscaled: bool
    ) -> Iterator[FigureMatch]:
        scales = source.scales | self.question.scales if near and figure.value >= 1000 else ()
        for theirs in (_for_another_year(figure, source, one) for one in near):
            if (value := scaled_to(figure, theirs, scales, unscaled=unscaled)) is not None:
                yield FigureMatch(
                    FoundFigure(source, source.in_context(theirs)), abs(value - figure.value) > figure.value * 1e-12
                )

    def difference(self, claim: Claim, found: FoundFigure) -> str:
        """Return how a place with the same value differs from the claim: "unit", "period", "sign", "year" or ""."""
        figure, (source, theirs) = claim.figure, found
        if figure.kind in ("percentage", "ratio") and theirs.kind == "number" and is_money(found):
            return "unit"
        year = figure.dates[0].year if figure.dates else None
        if year and not (theirs.dates and theirs.dates[0].year) and not self._knows_year(year, source):
            return "year"
        spot = source.layout.spot(theirs) if theirs.kind == "number" else None
        around = source.text[max(0, theirs.start - 20) : theirs.end + 50]
        before = source.text[max(0, theirs.start - 150) : theirs.start]
        return difference(figure, claim.words, theirs, f"{around}\n{before}\n{spot.cell.head if spot else ''}")

    def _knows_year(self, year: int, source: FigureSource) -> bool:
        """Return whether the source or the question has this year, so that a date without a year may be given it."""
        is_in_its_name = any(year in figure.values for figure in source.in_its_name)
        return is_in_its_name or any(self.equal(Figure("", 0, 0, Decimal(year), "year"), [source, self.question]))

    def _in_its_name(self, claim: Claim, source: FigureSource) -> bool:
        """Return whether the figure is in the source's title or location."""
        name = f"{source.title}\n{source.location}"
        return any(
            scaled_to(claim.figure, theirs) is not None
            and not difference(claim.figure, claim.words, theirs, name)
            and not (claim.figure.is_quantity and theirs.kind == "year")
            for theirs in source.in_its_name
        )

    def _is_its_date(self, figure: Figure, source: FigureSource) -> bool:
        """Return whether the figure is the date of the source's document. Code cannot tell if that is meant."""
        if not (source.number and (dated := self._items[source.number - 1].date)):
            return False
        year, month, day = [*map(int, dated.value.split("-")), None, None][:3]
        is_its_year = figure.kind == "year" and figure.value == year
        return is_its_year or any(one.includes(Date(year, month or 0, day)) for one in figure.dates)

    def _is_echo(self, found: FoundFigure) -> bool:
        """Return whether a tool's result only repeats a number from its own request: `print(9.9)` does not prove 9.9.

        A small whole number elsewhere in a program, as in `LIMIT 1`, is seldom what the result repeats, so it is
        ignored.
        """
        source, figure = found
        if not (source.number and figure.is_quantity and (item := self._items[source.number - 1]).request):
            return False
        if source.number not in self._requests:
            # A table's request has a `name: question` for each column, and the table repeats only the name.
            request = re.sub(": .*", "", item.request) if item.kind == "table" else item.request
            written = {one.value for one in figures_in(plain(request)) if one.is_quantity}
            if item.kind in ("sql", "python"):
                written = {value for value in written if value >= COMMON or value % 1} | typed_into(item)
            self._requests[source.number] = written
        return figure.value in self._requests[source.number]

    def _year(self, claim: Claim) -> FigureProof | None:
        """Return a proof for a year that the cited evidence lacks.

        A question about 2019 to 2021 gives 2020 too. A year in evidence that is not cited is doubtful, not wrong.
        """
        years = [one.value for one in self.asked if one.kind == "year"]
        if years and min(years) < claim.figure.value < max(years):
            return FigureProof("given")
        for source in self._evidence:
            if self.matches(claim, [source]) or self._in_its_name(claim, source):
                return FigureProof("doubtful", source.number, detail=f"It is in [{source.number}], which is not cited.")
        return None


_cached = lru_cache(maxsize=4)(Lookup)  # Several rules, and the validator's prompt, look in the same evidence.


def _for_another_year(ours: Figure, source: FigureSource, theirs: Figure) -> Figure:
    """Return the source's date with our year, if it lists that: "December 31, 2022 and 2021" has December 31, 2021."""
    if ours.dates and theirs.dates and (year := ours.dates[0].year) and year != theirs.dates[0].year:
        more = _MORE_YEARS.match(source.text, theirs.end)
        if more and (at := more[0].find(str(year))) >= 0:
            return replace(theirs, end=theirs.end + at + 4, dates=(theirs.dates[0]._replace(year=year),))
    return theirs
