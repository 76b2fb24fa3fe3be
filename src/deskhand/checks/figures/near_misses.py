"""Explain figures that the evidence nearly has: with another decimal mark, unit or scale, or in an uncited source."""

import re
from collections.abc import Collection
from dataclasses import replace

from deskhand.checks.figures import places
from deskhand.checks.figures.lookup import Lookup
from deskhand.checks.figures.matching import difference, ranges_of
from deskhand.checks.figures.proof import Claim, FigureProof
from deskhand.core.text.figures import shown, values
from deskhand.core.text.figures.figure import ROUGHLY

_BOUND = re.compile(r"(?:(?P<over>\b(?:over|more than|hơn|trên)|超过)|\b(?:under|less than|dưới)|不到)[ *]*\Z", re.I)
_NAMES_IT = re.compile(
    r"(?:\b(?!(?:has|have|had|is|are|was|were|of|about|có|gồm|là|khoảng)\b)[^\W\d]+[ (#]+|[0-9]\(|号)\Z", re.IGNORECASE
)
"""Matches a word that may make the next number a label, as in "ticket 17". Words such as "has" lead to a quantity."""
_SURELY_NAMES_IT = re.compile(r"\b(?:size|version|model|order|ticket|invoice|room|customer|number|id) #?\Z", re.I)
"""Matches words that make the next number a label even before what looks like a plural, as in "size 42 costs"."""
_AFTER_A_WORD = re.compile(r"[^\W\d] \Z|[\u3400-\u9fff]\Z")


def read_otherwise(claim: Claim, lookup: Lookup, cited: Collection[int], *, unscaled: bool) -> FigureProof | None:
    """Return a proof for a figure that matches only if it, or the source's figure, has its less likely reading.

    1.234 may mean 1234, for example. The proof is doubtful, unless the digits were copied exactly from a source in the
    draft's own language. If they were copied, the claim's figure is changed to the other reading.
    """
    figure = claim.figure
    if figure.other is not None:
        meant = replace(claim, figure=replace(figure, exact=figure.other, other=None))
        matches = lookup.matches(meant, [*lookup.behind(cited), lookup.trusted, lookup.question], unscaled)
        if copied := [match for match in matches if match.found.figure.digits == figure.digits]:
            claim.figure = meant.figure
            if not places.is_translated(claim, copied[0].found):
                return places.choose(claim, copied, lookup.topic)
        if any(not match.rounded for match in matches):
            return FigureProof(
                "doubtful", detail="It can be read in two ways, and the evidence has the less likely one."
            )
    for found in lookup.near(ranges_of(figure), cited):
        if found.figure.other == figure.exact and not lookup.difference(claim, found):
            detail = f"The evidence's {shown(found.figure)} can be read in two ways."
            return FigureProof("doubtful", found.source.number, detail=detail)
    return None


def explain(claim: Claim, lookup: Lookup) -> FigureProof:
    """Return a wrong or doubtful proof, with its reason, for a figure that neither sources nor arithmetic give."""
    figure, own, detail = claim.figure, lookup.behind(claim.cited), ""
    matches = lookup.matches(claim, [one for one in lookup.behind(()) if not claim.cited or one not in own])
    elsewhere = places.choose(claim, matches, lookup.topic)
    if elsewhere and (number := elsewhere.source):
        if not claim.cited:
            return FigureProof("doubtful", number, detail=f"It is in [{number}], which is not cited.")
        detail = f"{shown(figure)} is not in the evidence that its sentence cites, but in [{number}]."
        return _in_a_quote(claim, lookup) or _without_its_scale(claim, lookup) or FigureProof("wrong", detail=detail)
    for found, _ in lookup.equal(figure, own):
        if found.figure.is_quantity and not found.figure.in_words and (what := lookup.difference(claim, found)):
            detail = detail or f"{shown(figure)} has another {what} in [{found.source.number}]."
    ways = _in_a_quote, _as_a_round_bound, _without_its_scale, _as_a_label, _as_an_hour
    doubts = (doubt(claim, lookup) for doubt in ways)
    return next(filter(None, doubts), FigureProof("wrong", detail=detail))


def _in_a_quote(claim: Claim, lookup: Lookup) -> FigureProof | None:
    """Return a doubtful proof if a table of documents has the figure in a quote, and in no cell."""
    for source in lookup.behind(claim.cited):
        if source.quotes and claim.figure.among(values(source.quotes)):
            return FigureProof("doubtful", source.number, detail="It is only in a quote, perhaps another document's.")
    return None


def _as_a_label(claim: Claim, lookup: Lookup) -> FigureProof | None:
    """Return a doubtful proof if the number is a label that may be in the evidence: "ticket 17" may be its T-17."""
    figure = claim.figure
    before = claim.words[: max(0, claim.words.find(figure.text))]
    naming = {"number": _NAMES_IT, "rank": _NAMES_IT, "count": _SURELY_NAMES_IT}.get(figure.kind)
    if figure.in_words or not (naming and naming.search(before[-30:])):
        return None
    part = re.compile(
        rf"(?<![0-9.]){re.escape(figure.digits)}\.[0-9]+(?![0-9])"
        if "." in figure.digits
        else rf"[0-9*]{figure.digits}\b"
    )
    for source in lookup.behind(claim.cited):
        is_a_name = any(found.figure.kind == "name" for found, _ in lookup.equal(figure, [source]))
        if is_a_name or (len(figure.digits) > 3 and part.search(source.text)):
            return FigureProof("doubtful", source.number, detail="The evidence has these digits as part of a name.")
    return None


def _as_an_hour(claim: Claim, lookup: Lookup) -> FigureProof | None:
    """Return a doubtful proof if the number may be an hour: the 5 of "open from 9 to 5" may be the evidence's 17:00."""
    late = claim.figure.value + 12
    for source, theirs in (
        lookup.near([(late, late), claim.figure.range()], claim.cited) if claim.figure.kind == "number" else ()
    ):
        if theirs.kind == "time" and theirs.value == late:
            return FigureProof("doubtful", source.number, detail=f"It may be the time {shown(theirs)}.")
    return None


def _as_a_round_bound(claim: Claim, lookup: Lookup) -> FigureProof | None:
    """Return a doubtful proof if the figure is a round bound: "over 10,000" may stand for the evidence's 10,482."""
    figure = claim.figure
    if figure.value % 100 or not (bound := _BOUND.search(claim.words, 0, max(0, claim.words.find(figure.text)))):
        return None
    low, high = sorted((figure.value, figure.value * (1 + ROUGHLY if bound["over"] else 1 - ROUGHLY)))
    for _, theirs in lookup.near([(low, high)], claim.cited):
        if low <= theirs.value <= high and theirs.value % 100 and not difference(figure, "", theirs, ""):
            return FigureProof("doubtful", detail=f"It may be {shown(theirs)}, put roundly.")
    return None


def _without_its_scale(claim: Claim, lookup: Lookup) -> FigureProof | None:
    """Return a doubtful proof if a table has the number but no scale: its "in millions" line may have been cut off."""
    figure = claim.figure
    bare = replace(figure, exact=figure.exact.scaleb(-figure.power), power=0, other=None)
    for (source, theirs), _ in lookup.equal(bare, lookup.behind(claim.cited)) if figure.power else ():
        is_in_a_sentence = theirs.in_words or _AFTER_A_WORD.search(source.text, max(0, theirs.start - 2), theirs.start)
        if theirs.kind in ("number", "amount") and not (theirs.power or source.scales or is_in_a_sentence):
            return FigureProof("doubtful", source.number, detail="The table does not give its scale.")
    return None
