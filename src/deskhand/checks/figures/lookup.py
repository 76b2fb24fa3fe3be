"""Looking for a draft's figure in the evidence, the instructions and the question."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice

from deskhand.checks.base import Draft
from deskhand.checks.figures import places
from deskhand.checks.figures.matching import difference, is_money, ranges_of, scaled_to
from deskhand.checks.figures.places import Match
from deskhand.checks.figures.proof import Claim, Proof
from deskhand.checks.figures.sources import Found, Source, keys_for
from deskhand.checks.figures.wording import Terms, terms
from deskhand.evidence import Evidence
from deskhand.text import paragraphs
from deskhand.text.figures import Figure, figures_in, shown
from deskhand.text.figures.figure import ROUGHLY, Range
from deskhand.text.figures.prose import plain
from deskhand.text.literals import COMMON, typed_into

MOST_ASKED = 8
"""So many of the question's figures may be operands."""
MOST_MATCHES, MOST_LABELS = 300, 20
"""So many places with a quantity's value are compared, and so many with a year, date or name."""

_BOUND = re.compile(r"(?:(?P<over>\b(?:over|more than|hơn|trên)|超过)|\b(?:under|less than|dưới)|不到)[ *]*\Z", re.I)
_MORE_YEARS = re.compile(r"(?:(?:\s{1,3}|, |,? and )(?:19|20)[0-9]{2}){1,5}")


class Lookup:
    def __init__(self, evidence: tuple[Evidence, ...], trusted: str, inputs: str, question: str) -> None:
        self._items = evidence
        self._evidence = [Source.of(number, item, evidence) for number, item in enumerate(evidence, 1)]
        self._trusted, self._question = Source(None, plain(trusted)), Source(None, plain(question))
        self._inputs = Source(None, plain(paragraphs(inputs, *(item.request for item in evidence))))
        self._requests: dict[int, set[float]] = {}

    @staticmethod
    def of(draft: Draft) -> "Lookup":
        return _cached(tuple(draft.evidence), draft.trusted, draft.inputs, draft.question)

    @cached_property
    def scales(self) -> set[int]:
        return {power for source in (*self._evidence, self._question) for power in source.scales}

    @cached_property
    def asked(self) -> list[Figure]:
        return [one for one in self._question.few if not one.in_words or one.units or one.dates][:MOST_ASKED]

    @cached_property
    def topic(self) -> Terms:
        return terms(self._question.text[:2000])

    def mentions(self, word: str) -> bool:
        return any(word in one.text or word in one.title for one in (self._question, *self._evidence))

    def behind(self, cited: Collection[int]) -> list[Source]:
        """What a sentence with these markers rests on. With none, that is all the evidence."""
        numbers = (number for number in sorted(cited) if 0 < number <= len(self._evidence))
        return [self._evidence[number - 1] for number in numbers] or self._evidence

    def near(self, ranges: list[Range], cited: Collection[int]) -> Iterator[Found]:
        sources, keys = (*self.behind(cited), self._trusted), keys_for(ranges)
        return (Found(one, one.in_place(figure)) for one in sources for figure in one.near(keys))

    def find(self, claim: Claim, cited: Collection[int], *, unscaled: bool) -> Proof | None:
        """The figure's proof in the evidence with these numbers, or else in what the author or the user said.

        With `unscaled`, 411 is also 411 million, as it may be in a sum.
        """
        figure, own = claim.figure, self.behind(cited)
        matches = self._matches(claim, [*own, self._trusted], unscaled)
        stated = [match for match in matches if not self._is_echo(match.found)]
        proof = places.choose(claim, stated, self.topic) if stated else None
        if proof and proof.status in ("found", "unplaced"):
            return proof
        if named := next((source for source in own if self._in_its_name(claim, source)), None):
            return Proof("found", named.number)
        if len(stated) < len(matches) or self._matches(claim, [self._question], unscaled):
            # A figure that the user suggested is not made right by being repeated about the wrong row.
            return proof if proof and proof.status == "wrong" else Proof("given")
        if not proof and self._matches(claim, [self._inputs], unscaled):
            return Proof("given")
        if not proof and figure.kind == "year":
            return self._year(claim)
        return proof or self._read_otherwise(claim, [*own, self._trusted, self._question], unscaled)

    def holder(self, figure: Figure, cited: Collection[int]) -> Source | None:
        """The source that has an operand of the validator's, which is written without its unit or scale."""
        sources = [*self.behind(cited), self._trusted, self._question]
        equal = (found for found, _ in self._equal(figure, sources, unscaled=True) if found.figure.kind != "name")
        return next((found.source for found in equal), None)

    def scales_of(self, operand: Figure) -> set[int]:
        equal = self._equal(operand, [*self._evidence, self._trusted, self._question], unscaled=True)
        return self.scales | {found.figure.power for found, _ in islice(equal, MOST_LABELS)}

    def explain(self, claim: Claim) -> Proof:
        """What to say of a figure that neither its sources nor arithmetic give."""
        figure, own, detail = claim.figure, self.behind(claim.cited), ""
        others = [source for source in self._evidence if not claim.cited or source not in own]
        matches = self._matches(claim, others)
        elsewhere = places.choose(claim, matches, self.topic) if matches else None
        if elsewhere and elsewhere.source and elsewhere.status != "wrong":
            if not claim.cited:
                return Proof("doubtful", elsewhere.source, detail=f"It is in [{elsewhere.source}], which is not cited.")
            detail = f"{shown(figure)} is not in the evidence that its sentence cites, but in [{elsewhere.source}]."
            return Proof("wrong", detail=detail)
        for found, _ in self._equal(figure, own):
            if found.figure.is_quantity and not found.figure.in_words and (what := self._difference(claim, found)):
                detail = detail or f"{shown(figure)} has another {what} in [{found.source.number}]."
        return self._put_roundly(claim) or self._without_its_scale(claim) or Proof("wrong", detail=detail)

    def _matches(self, claim: Claim, sources: Sequence[Source], unscaled: bool = False) -> list[Match]:
        """A year or a name stands in many places, so it is first looked for beside the figure that it labels."""
        if claim.beside:
            sources = sorted(sources, key=lambda source: source.number != (claim.beside and claim.beside.source))
        equal = self._equal(claim.figure, sources, unscaled)
        most = MOST_MATCHES if claim.figure.is_quantity else MOST_LABELS
        return list(islice((match for match in equal if not self._difference(claim, match.found)), most))

    def _equal(self, figure: Figure, sources: Iterable[Source], unscaled: bool = False) -> Iterator[Match]:
        keys = keys_for(ranges_of(figure))
        for source in sources:
            for theirs in source.near(keys):
                scales = source.scales | self._question.scales if figure.value >= 1000 else set()
                if unscaled and theirs.power and not figure.power:
                    value = scaled_to(figure, replace(theirs, power=0), {-theirs.power})
                else:
                    theirs = _for_another_year(figure, source, theirs)
                    value = scaled_to(figure, theirs, scales)
                if value is not None:
                    yield Match(
                        Found(source, source.in_place(theirs)), abs(value - figure.value) > figure.value * 1e-12
                    )

    def _difference(self, claim: Claim, found: Found) -> str:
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

    def _knows_year(self, year: int, source: Source) -> bool:
        """A date that its source gives without a year takes one that the source or the question has, or none at all."""
        wanted = Figure("", 0, 0, Decimal(year), "year", str(year))
        return any(self._equal(wanted, [source, self._question])) or any(
            year in figure.values for figure in source.in_its_name
        )

    def _in_its_name(self, claim: Claim, source: Source) -> bool:
        name = f"{source.title}\n{source.location}"
        return any(
            scaled_to(claim.figure, theirs) is not None
            and not difference(claim.figure, claim.words, theirs, name)
            and not (claim.figure.is_quantity and theirs.kind == "year")
            for theirs in source.in_its_name
        )

    def _is_echo(self, found: Found) -> bool:
        """`print(9.9)` does not make 9.9 a fact. A small number in a program, as in `LIMIT 1`, is seldom its result."""
        source, figure = found
        if not (source.number and figure.is_quantity and (item := self._items[source.number - 1]).request):
            return False
        if source.number not in self._requests:
            written = {one.value for one in figures_in(plain(item.request)) if one.is_quantity}
            if item.kind in ("sql", "python"):
                written = {value for value in written if value >= COMMON or value % 1} | typed_into(item)
            self._requests[source.number] = written
        return figure.value in self._requests[source.number]

    def _year(self, claim: Claim) -> Proof | None:
        """A year may come from any evidence at all. A question about 2019 to 2021 is about 2020 too."""
        years = [one.value for one in self.asked if one.kind == "year"]
        if years and min(years) < claim.figure.value < max(years):
            return Proof("given")
        has_it = (one for one in self._evidence if self._matches(claim, [one]) or self._in_its_name(claim, one))
        return next(
            (Proof("doubtful", one.number, detail=f"It is in [{one.number}], which is not cited.") for one in has_it),
            None,
        )

    def _read_otherwise(self, claim: Claim, sources: Sequence[Source], unscaled: bool) -> Proof | None:
        """A figure whose own text does not settle its value is found only if it was copied digit for digit."""
        figure = claim.figure
        if figure.other is not None:
            meant = replace(claim, figure=replace(figure, exact=figure.other, other=None))
            matches = self._matches(meant, sources, unscaled)
            if copied := [match for match in matches if match.found.figure.digits == figure.digits]:
                claim.figure = meant.figure
                if places.is_translated(claim, copied[0].found):
                    return Proof(
                        "doubtful", detail="It is copied from a source whose language writes numbers otherwise."
                    )
                return places.choose(claim, copied, self.topic)
            if any(not match.rounded for match in matches):
                return Proof("doubtful", detail="It can be read in two ways.")
        for source in sources:
            for theirs in (one for one in source.near(keys_for(ranges_of(figure))) if one.other is not None):
                otherwise = replace(theirs, exact=theirs.other or theirs.exact, power=0)
                if figure.exact == otherwise.exact and not self._difference(claim, Found(source, otherwise)):
                    return Proof(
                        "doubtful", source.number, detail=f"The evidence's {shown(theirs)} can be read in two ways."
                    )
        return None

    def _put_roundly(self, claim: Claim) -> Proof | None:
        """ "Over 10,000" may stand for 10,482."""
        figure = claim.figure
        if figure.value % 100 or not (bound := _BOUND.search(claim.words, 0, max(0, claim.words.find(figure.text)))):
            return None
        low, high = sorted((figure.value, figure.value * (1 + ROUGHLY if bound["over"] else 1 - ROUGHLY)))
        for _, theirs in self.near([(low, high)], claim.cited):
            if low <= theirs.value <= high and theirs.value % 100 and not difference(figure, "", theirs, ""):
                return Proof("doubtful", detail=f"It may be {shown(theirs)}, put roundly.")
        return None

    def _without_its_scale(self, claim: Claim) -> Proof | None:
        """A passage may have been cut off from the line that says "in millions"."""
        figure = claim.figure
        bare = replace(figure, exact=figure.exact.scaleb(-figure.power), power=0, other=None)
        for (source, theirs), _ in self._equal(bare, self.behind(claim.cited)) if figure.power else ():
            in_a_sentence = re.search(
                r"[^\W\d] \Z|[\u3400-\u9fff]\Z", source.text[max(0, theirs.start - 2) : theirs.start]
            )
            if theirs.kind in ("number", "amount") and not (
                theirs.power or theirs.in_words or source.scales or in_a_sentence
            ):
                return Proof("doubtful", source.number, detail="The table does not give its scale.")
        return None


_cached = lru_cache(maxsize=4)(Lookup)  # Several rules, and the validator's prompt, look in the same evidence.


def _for_another_year(ours: Figure, source: Source, theirs: Figure) -> Figure:
    """ "December 31, 2022 and 2021" also says December 31, 2021."""
    if ours.dates and theirs.dates and (year := ours.dates[0].year) and year != theirs.dates[0].year:
        more = _MORE_YEARS.match(source.text, theirs.end)
        if more and (at := more[0].find(str(year))) >= 0:
            return replace(theirs, end=theirs.end + at + 4, dates=(theirs.dates[0]._replace(year=year),))
    return theirs
