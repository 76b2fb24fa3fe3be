"""Choose, among the places in the evidence that have a figure's value, the one that its sentence is about."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from deskhand.checks.figures.matching import kind_is_unsure, speaks_of_percent
from deskhand.checks.figures.proof import DISTINCT, Claim, FigureProof
from deskhand.checks.figures.rivals import rival_of
from deskhand.checks.figures.sources import FoundFigure
from deskhand.checks.figures.wording import Terms, particular, periods_in, subject_of, with_synonyms
from deskhand.core.text.figures import shown

MOST_COMPARED = 10
"""The number of best-scoring places that are checked for rivals."""
CLEAR_LEAD = 0.2
"""The share by which the best place in prose must outscore the next. In a table, any lead is enough."""

_SCRIPTS = re.compile("[\u3400-\u9fff]"), re.compile("[ơưđàả\u1ea0-\u1ef9]")


class FigureMatch(NamedTuple):
    """A place that has the figure's value."""

    found: FoundFigure
    rounded: bool
    """Whether the place has a more exact value, which only rounds to the figure."""


def choose(claim: Claim, matches: Sequence[FigureMatch], asked: Terms) -> FigureProof | None:
    """Return the proof that the best of these matches gives, or None if none can be of the figure's kind.

    `asked` are the terms of the question.
    """
    scored = ((_score(claim, match, asked), match) for match in matches if _may_be_of_its_kind(claim, match, asked))
    if not (ranked := sorted(scored, key=lambda pair: -pair[0])):
        return None
    if not claim.figure.is_quantity:
        return _for_a_label(claim, ranked, asked)

    def is_likely(one: tuple[int, FigureMatch]) -> bool:
        return claim.is_operand or not rival_of(claim, one[1].found, asked)

    rest = iter(ranked[:MOST_COMPARED])
    if not (first := next(filter(is_likely, rest), None)):
        return _misplaced(claim, ranked[0][1].found, asked)
    _, best = first
    source, theirs = best.found
    if not (_shares_words(claim, best, asked) or _needs_no_words(claim, best)):
        if claim.figure.precision >= DISTINCT and not best.rounded:
            return FigureProof("unplaced", source.number)
        return FigureProof(
            "doubtful", source.number, detail="The evidence has this number, perhaps for something else."
        )
    if any(map(is_likely, _close_to(first, rest))) or _lacks_its_head(best.found):
        return FigureProof("unplaced", source.number)
    return FigureProof(
        "found", source.number, (theirs.start, theirs.end) if source.number else None, rounded=best.rounded
    )


def _lacks_its_head(found: FoundFigure) -> bool:
    """Return whether the figure is one of several in a table's row, and has no label to say which column it is in."""
    spot = found.source.layout.spot(found.figure)
    if not (spot and spot.row.has_heads and spot.holds(found.figure)) or spot.cell.head:
        return False
    return sum(cell.is_number for cell in spot.row.cells) > 1


def _score(claim: Claim, match: FigureMatch, asked: Terms) -> int:
    """Score how well a place fits the claim's sentence.

    Each shared term counts, and counts more the nearer it is to the figure. In prose, so does a run of the same words
    beside the figure. An exact value, the same unit and a citation in the paragraph each add a bonus.
    """
    (source, theirs), ours = match.found, claim.wording
    wording, spot = source.layout.wording(theirs), source.layout.spot(theirs)
    score = sum(
        (4 if term in ours.near else 2 if term in ours.wide else 1) * (2 if term in wording.near else 1)
        for term in (wording.wide | source.topic) & (ours.wide | asked)
    )
    is_named = spot and any(name <= ours.wide for name in spot.row.names)
    if not (spot and spot.holds(theirs)):
        score += 4 * sum(map(_in_common, claim.layout.neighbours(claim.figure), source.layout.neighbours(theirs)))
    strong = not match.rounded, _is_alike(claim, match), source.number in claim.cited_nearby
    weak = bool(is_named), claim.figure.kind == theirs.kind
    return score + 6 * sum(strong) + 2 * sum(weak) + bool(source.number)  # Evidence wins a tie with the instructions.


def _in_common(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """Return the number of words that both lists begin with."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))))


def _close_to(
    best: tuple[int, FigureMatch], others: Iterable[tuple[int, FigureMatch]]
) -> list[tuple[int, FigureMatch]]:
    """Return the places that score nearly as well as the best and state another fact. `others` must be best first."""
    score, (found, _) = best
    spot = found.source.layout.spot(found.figure)
    least = score if spot and spot.holds(found.figure) else score / (1 + CLEAR_LEAD)
    close = takewhile(lambda one: one[0] >= least, others)
    return [one for one in close if not _says_the_same(found, one[1].found)]


def _is_alike(claim: Claim, match: FigureMatch) -> bool:
    """Return whether both figures are written with the same unit, or count the same things."""
    ours, theirs = claim.figure, match.found.figure
    return bool(ours.units & theirs.units or (ours.noun and ours.noun == theirs.noun))


def _may_be_of_its_kind(claim: Claim, match: FigureMatch, asked: Terms) -> bool:
    """Return False if only one of the two figures is a percentage, and nothing suggests that the other is one too."""
    source, theirs = match.found
    if not kind_is_unsure(claim.figure, match.found) or source.is_a_result or claim.is_operand:
        return True
    if claim.figure.is_percent and not source.layout.spot(theirs):
        return speaks_of_percent(match.found)
    before, after = claim.layout.neighbours(claim.figure)
    # The 50 of "a 50-50 draw" does not match a source's 50%.
    if theirs.is_percent and claim.figure.digits.isdigit() and "-" in before[:1] + after[:1]:
        return False
    is_a_fraction = theirs.value < claim.figure.value / 50
    return _shares_words(claim, match, asked) or (is_translated(claim, match.found) and not is_a_fraction)


def _shares_words(claim: Claim, match: FigureMatch, asked: Terms) -> bool:
    """Return whether the sentence and the place have enough words in common to be about the same thing.

    A figure that could match by chance, because it is rounded or has few digits, needs more words.
    """
    (source, theirs), ours = match.found, claim.wording
    wording, spot = source.layout.wording(theirs), source.layout.spot(theirs)
    only_answers = subject_of(ours.near) <= asked  # "It is 5%" is about whatever was asked.
    is_common = match.rounded or (claim.figure.precision < DISTINCT and not _is_alike(claim, match))
    said = with_synonyms(subject_of(ours.wide) | (subject_of(asked) if only_answers or not is_common else frozenset()))
    if spot and spot.holds(theirs):
        if any(name <= ours.wide | asked for name in spot.row.names):
            return True
        # The column's heading alone is not enough if the sentence is about something that no label of the row has.
        labels = [*spot.row.names, wording.near - spot.row.terms]
        other_words = particular(ours.own) - with_synonyms(wording.near) - source.topic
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


def _needs_no_words(claim: Claim, match: FigureMatch) -> bool:
    """Return whether the place can be trusted without shared words.

    It can if the source has no other such figure. It also can if the figure is exact and unlikely to match by chance,
    and words cannot be compared, as for an operand or a translated sentence.
    """
    (source, theirs), ours = match.found, claim.figure
    others = (one for one in source.figures_if_few if one.exact != theirs.exact and one.kind == theirs.kind)
    is_alone = source.figures_if_few and not any(one.units == theirs.units for one in others)
    if kind_is_unsure(ours, match.found):
        return bool(is_alone and source.is_a_result)
    is_distinct = ours.precision >= DISTINCT and not match.rounded
    if is_alone and (is_distinct or source.typed or _is_alike(claim, match)):
        return True
    has_no_words = claim.is_operand or not particular(claim.wording.near)
    is_clear = is_distinct or claim.is_operand or source.typed or _is_alike(claim, match)
    return (has_no_words or is_translated(claim, match.found)) and is_clear and not match.rounded


def is_translated(claim: Claim, found: FoundFigure) -> bool:
    """Return whether only one of the sentence and the place has Chinese characters, or only one Vietnamese letters."""
    around = found.source.text[max(0, found.figure.start - 200) : found.figure.end + 200]
    return any(bool(script.search(claim.words)) != bool(script.search(around)) for script in _SCRIPTS)


def _says_the_same(one: FoundFigure, other: FoundFigure) -> bool:
    """Return whether two places state the same fact, as two statements may give net income. Either is then a proof."""
    first, second = (source.layout.wording(figure).near for source, figure in (one, other))
    return bool(first) and first == second


def _misplaced(claim: Claim, found: FoundFigure, asked: Terms) -> FigureProof | None:
    """Return a wrong or doubtful proof if the sentence is about another row, column or sentence than this place."""
    if not (rival := rival_of(claim, found, asked)):
        return None
    (name, value, certain), number = rival, found.source.number
    where = f"[{number}]" if number else "its source"
    if certain:
        return FigureProof(
            "wrong", detail=f"{where} gives {value} for “{name}”, not {shown(claim.figure)}.", rival=True
        )
    return FigureProof("doubtful", number, detail=f"It is in {where}, but “{name}” has {value} there.", rival=True)


def _for_a_label(claim: Claim, every: Sequence[tuple[int, FigureMatch]], asked: Terms) -> FigureProof | None:
    """Return the proof for a year, date or name.

    Such a label means the same wherever it occurs, so it counts as found even if no one place can be shown.
    """
    if not (ranked := [one for one in every if claim.beside or not rival_of(claim, one[1].found, asked)]):
        found = every[0][1].found
        return _misplaced(claim, found, asked) if claim.figure.dates else FigureProof("found", found.source.number)
    best = ranked[0][1].found
    is_meant = _is_the_label_meant(claim, best, is_alone=len(ranked) == 1) and not _close_to(ranked[0], ranked[1:])
    placed = _beside_its_figure(claim, [match.found for _, match in ranked]) or (best if is_meant else None)
    source, figure = placed or best
    return FigureProof("found", source.number, (figure.start, figure.end) if placed and source.number else None)


def _is_the_label_meant(claim: Claim, found: FoundFigure, *, is_alone: bool) -> bool:
    """Return whether this occurrence of a label is the one that the sentence means.

    A year or a quarter occurs in many sentences about other things, so it needs more words in common.
    """
    (source, theirs), said = found, subject_of(claim.wording.near)
    shared = len(said & source.layout.wording(theirs).wide)
    if is_alone and (not said or source.layout.is_a_head(theirs) or is_translated(claim, found)):
        return True
    is_a_period = claim.figure.kind == "year" or claim.figure.noun == "q"
    return (is_alone and not is_a_period) or shared >= max(1 if is_alone else 2, len(said) / 2)


def _beside_its_figure(claim: Claim, ranked: Sequence[FoundFigure]) -> FoundFigure | None:
    """Return the occurrence of a label in the row or sentence of the quantity that it labels, or above its table."""
    if not (claim.beside and claim.beside.place):
        return None
    at = claim.beside.place[0]
    same = [found for found in ranked if found.source.number == claim.beside.source]
    if together := [found for found in same if found.source.layout.joins(found.figure, at)]:
        return together[0]
    has_a_year = any(date.year for date in claim.figure.dates)
    above = [
        (len(source.layout.line(figure)) - len(figure.text), at - figure.start, index)
        for index, (source, figure) in enumerate(same)
        if figure.start < at and source.layout.is_in_a_table(at) and source.layout.is_a_head(figure)
        if not has_a_year or any(date.year for date in figure.dates)
    ]
    return same[min(above)[-1]] if above else None
