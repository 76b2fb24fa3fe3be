"""Of the places in the evidence that hold a figure's value, the one that its sentence is about."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from deskhand.checks.figures.matching import kind_is_unsure
from deskhand.checks.figures.proof import DISTINCT, Claim, Proof
from deskhand.checks.figures.rivals import rival_of
from deskhand.checks.figures.sources import Found
from deskhand.checks.figures.wording import Terms, periods_in, subject_of, terms, with_synonyms
from deskhand.text.figures import shown

MOST_COMPARED = 10
"""So many of the likeliest places are looked at closely."""

_ABOUT_ANY_ROW = terms(
    """figure, amount, value, total, top, best, most, least, highest, lowest, largest, smallest, next, first, last,
    made, came, sold, stood, reached, rose, fell, leads, follows"""
)
_SCRIPTS = re.compile("[\u3400-\u9fff]"), re.compile("[ơưđàả\u1ea0-\u1ef9]")


class Match(NamedTuple):
    """A place that holds the figure's value."""

    found: Found
    rounded: bool


def choose(claim: Claim, matches: Sequence[Match], asked: Terms) -> Proof | None:
    """The proof that these matches give, or None if they are of another kind. `asked` are the question's words."""
    scored = ((_score(claim, match, asked), match) for match in matches if _may_be_of_its_kind(claim, match, asked))
    if not (ranked := sorted(scored, key=lambda pair: -pair[0])):
        return None
    if not claim.figure.is_quantity:
        return _for_a_label(claim, [match.found for _, match in ranked], asked)
    likely = (one for one in ranked[:MOST_COMPARED] if claim.is_operand or not rival_of(claim, one[1].found, asked))
    if not (first := next(likely, None)):
        return _misplaced(claim, ranked[0][1].found, asked)
    score, best = first
    source, theirs = best.found
    if not (_shares_words(claim, best, asked) or _needs_no_words(claim, best)):
        if claim.figure.precision >= DISTINCT and not best.rounded:
            return Proof("unplaced", source.number)
        return Proof("doubtful", source.number, detail="The evidence has this number, perhaps for something else.")
    if any(not _says_the_same(best.found, match.found) for _, match in takewhile(lambda one: one[0] == score, likely)):
        return Proof("unplaced", source.number)
    return Proof("found", source.number, (theirs.start, theirs.end) if source.number else None, rounded=best.rounded)


def _score(claim: Claim, match: Match, asked: Terms) -> int:
    """Each shared term counts, and counts more the nearer it stands to the figure on either side."""
    (source, theirs), ours = match.found, claim.wording
    wording, spot = source.layout.wording(theirs), source.layout.spot(theirs)
    score = sum(
        (4 if term in ours.near else 2 if term in ours.wide else 1) * (2 if term in wording.near else 1)
        for term in (wording.wide | source.topic) & (ours.wide | asked)
    )
    is_named = spot and any(name <= ours.wide for name in spot.row.names)
    strong = not match.rounded, _is_alike(claim, match), source.number in claim.cited_nearby
    weak = bool(is_named), claim.figure.kind == theirs.kind
    return score + 6 * sum(strong) + 2 * sum(weak) + bool(source.number)  # Evidence wins a tie with the instructions.


def _is_alike(claim: Claim, match: Match) -> bool:
    """Whether both are written with the same unit, or count the same things."""
    ours, theirs = claim.figure, match.found.figure
    return bool(ours.units & theirs.units or (ours.noun and ours.noun == theirs.noun))


def _may_be_of_its_kind(claim: Claim, match: Match, asked: Terms) -> bool:
    """A bare number is a percentage only where something suggests it, and the other way round."""
    source, theirs = match.found
    if not kind_is_unsure(claim.figure, match.found) or source.typed or claim.is_operand:
        return True
    if claim.figure.is_percent and not source.layout.spot(theirs):  # As in "3 and 5 percent".
        return any(one.is_percent for one in source.between(theirs.end, theirs.end + 20))
    is_a_fraction = theirs.value < claim.figure.value / 50
    return _shares_words(claim, match, asked) or (is_translated(claim, match.found) and not is_a_fraction)


def _shares_words(claim: Claim, match: Match, asked: Terms) -> bool:
    """Whether the sentence and the place speak of the same thing. A figure that many could fit needs more words."""
    (source, theirs), ours = match.found, claim.wording
    wording, spot = source.layout.wording(theirs), source.layout.spot(theirs)
    only_answers = subject_of(ours.near) <= asked  # As in "It is 5%", which is about whatever was asked.
    is_common = match.rounded or (claim.figure.precision < DISTINCT and not _is_alike(claim, match))
    said = with_synonyms(subject_of(ours.wide) | (subject_of(asked) if only_answers or not is_common else frozenset()))
    if spot and spot.holds(theirs):
        if any(name <= ours.wide | asked for name in spot.row.names):
            return True
        # Its column is not enough where the sentence is about something that no label of its row has.
        labels = [*spot.row.names, wording.near - spot.row.terms]
        other_words = subject_of(ours.own) - with_synonyms(wording.near) - source.topic - _ABOUT_ANY_ROW
        if other_words and spot.row.names and len(source.layout.tables[spot.row.table]) > 1:
            labels.pop()
            is_common = is_common or not said & spot.row.terms
        if is_common:
            return any(2 * len(said & name) >= len(subject_of(name)) > 0 for name in labels)
        return bool(said & wording.near or subject_of(ours.near) & wording.wide)
    shared = said & wording.near | with_synonyms(subject_of(ours.near)) & wording.wide
    if is_common:
        return len(shared) >= min(2, len(subject_of(ours.near)) or 1, len(subject_of(wording.wide)) or 1)
    return bool(shared or periods_in(ours.near) & wording.near)


def _needs_no_words(claim: Claim, match: Match) -> bool:
    """Whether the place is certain without them: nothing else could be meant, or the words cannot be compared."""
    (source, theirs), ours = match.found, claim.figure
    others = (one for one in source.few if one.exact != theirs.exact and one.kind == theirs.kind)
    is_alone = source.few and not any(one.units == theirs.units for one in others)
    if kind_is_unsure(ours, match.found):
        return bool(is_alone and source.typed)
    is_distinct = ours.precision >= DISTINCT and not match.rounded
    if is_alone and (is_distinct or source.typed or _is_alike(claim, match)):
        return True
    has_no_words = claim.is_operand or subject_of(claim.wording.near) <= _ABOUT_ANY_ROW
    is_clear = is_distinct or claim.is_operand or source.typed or _is_alike(claim, match)
    return (has_no_words or is_translated(claim, match.found)) and is_clear and not match.rounded


def is_translated(claim: Claim, found: Found) -> bool:
    """Whether the sentence and the place are in different scripts, or only one has Vietnamese letters."""
    around = found.source.text[max(0, found.figure.start - 200) : found.figure.end + 200]
    return any(bool(script.search(claim.words)) != bool(script.search(around)) for script in _SCRIPTS)


def _says_the_same(one: Found, other: Found) -> bool:
    """A fact may be written twice, as net income is in two statements. Either place is then a true proof."""
    first, second = (source.layout.wording(figure).near for source, figure in (one, other))
    return bool(first) and first == second


def _misplaced(claim: Claim, found: Found, asked: Terms) -> Proof | None:
    if not (rival := rival_of(claim, found, asked)):
        return None
    (name, value, certain), number = rival, found.source.number
    where = f"[{number}]" if number else "its source"
    if certain:
        return Proof("wrong", detail=f"{where} gives {value} for “{name}”, not {shown(claim.figure)}.", rival=True)
    return Proof("doubtful", number, detail=f"It is in {where}, but “{name}” has {value} there.", rival=True)


def _for_a_label(claim: Claim, every: Sequence[Found], asked: Terms) -> Proof | None:
    """A year, date or name is the same thing wherever it stands, so it is found even where no place can be shown."""
    if not (ranked := [found for found in every if claim.beside or not rival_of(claim, found, asked)]):
        return _misplaced(claim, every[0], asked) if claim.figure.dates else Proof("found", every[0].source.number)
    best = ranked[0]
    said, wording = subject_of(claim.wording.near), best.source.layout.wording(best.figure)
    enough = 1 if len(ranked) == 1 else max(2, len(said) // 3)
    is_the_only_one = len(ranked) == 1 and (claim.figure.kind != "year" or not said or is_translated(claim, best))
    is_clear = is_the_only_one or len(said & wording.wide) >= enough
    placed = _beside_its_figure(claim, ranked) or (best if is_clear else None)
    source, figure = placed or best
    return Proof("found", source.number, (figure.start, figure.end) if placed and source.number else None)


def _beside_its_figure(claim: Claim, ranked: Sequence[Found]) -> Found | None:
    """The one in the same cell, row or sentence as the figure that it labels, or in the heading of that one's table."""
    if not (claim.beside and claim.beside.place):
        return None
    at = claim.beside.place[0]
    same = [found for found in ranked if found.source.number == claim.beside.source]
    together = [found for found in same if found.source.layout.joins(found.figure, at)]
    above = [found for found in same if found.figure.start < at and found.source.layout.heads(found.figure, at)]
    return min(together or above, key=lambda found: abs(found.figure.start - at), default=None)
