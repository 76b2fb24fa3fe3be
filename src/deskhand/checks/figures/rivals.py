"""Notice a figure that was taken from the wrong row, column or sentence of a source.

Suppose that a table has Ohio 40 and Texas 95, and the draft says "Ohio has 95". The source does have 95, but Ohio's row
is a rival: the sentence is more clearly about that row than about the one with the figure.
"""

from collections.abc import Iterator
from typing import NamedTuple

from deskhand.checks.figures.layout import Spot
from deskhand.checks.figures.matching import labels_of, scaled_to
from deskhand.checks.figures.proof import Claim
from deskhand.checks.figures.rows import Cell, TextRow
from deskhand.checks.figures.sources import FoundFigure
from deskhand.checks.figures.wording import Terms, measures, particular, periods_in, subject_of, terms
from deskhand.core.text.figures import shown
from deskhand.core.text.figures.units import SIZES

MOST_OF_A_CLAUSE = 0.75
"""The share of a clause's words that another sentence of the source must have, to be its rival."""
REACH, MOST_FIGURES = 600, 40
"""In prose, at most `MOST_FIGURES` figures within `REACH` characters of the place are compared."""
_VAGUE = terms("total, other, net, all, tổng, khác, 合计, 总计, 其他")


class Rival(NamedTuple):
    """The row, column or sentence that a claim seems to be about, and the value that the source has there."""

    name: str
    value: str
    certain: bool = False
    """Whether the sentence plainly names the rival, so that the draft is wrong and not only doubtful."""


def rival_of(claim: Claim, found: FoundFigure, asked: Terms) -> Rival | None:
    """Return a rival to the place where the claim's figure was found, if there is one."""
    if not claim.wording.near:
        return None
    spot = found.source.layout.spot(found.figure)
    if not claim.figure.is_quantity:  # A date may be a row's value too, unless it is what names the row.
        is_a_value = spot and spot.cell is not spot.row.cells[0] and spot.cell.text == found.figure.text
        return next(_other_rows(claim, found, spot, asked), None) if spot and is_a_value else None
    if spot and spot.holds(found.figure) and spot.cell not in spot.row.labels:
        rivals = [*_other_rows(claim, found, spot, asked), *_other_columns(claim, found, spot)]
        return max(rivals, key=lambda rival: rival.certain, default=None)
    return None if spot else next(_other_sentences(claim, found), None)


def _other_rows(claim: Claim, found: FoundFigure, spot: Spot, asked: Terms) -> Iterator[Rival]:
    """Yield the other rows that the clause names in full, and that have every word it shares with the figure's row."""
    (own, cell), said = spot, claim.wording
    heads = ", ".join(one.head for one in own.cells)
    head, column = terms(cell.head), own.cells.index(cell)
    shared = (own.terms & said.near) - head
    understood = found.source.layout.understood[own.table]
    for row in found.source.layout.rows_named(own.table, said.near):
        named = frozenset().union(*(name for name in row.names if name - understood <= said.near))
        # "Virginia" names its own row, though the row "West Virginia" has that word too.
        is_shorter = named == row.terms == shared and named < own.terms
        if not ((named - own.terms - head or is_shorter) and shared <= row.terms):
            continue
        same_head = (one for one in row.cells if cell.head and one.head == cell.head)
        other = next(same_head, None if own.has_heads and cell.head else next(iter(row.cells[column:]), None))
        name = " ".join(label.text for label in row.labels if label is not other)
        if not (other and found.source.between(other.start, other.end)):
            yield Rival(name[:80], "nothing")
        elif _differs(claim, found, other):
            is_plain = _is_plain(claim, f"{name} {heads}") and _says_no_more(claim, row, asked, found.source.topic)
            is_clear = (
                named - understood <= said.own and bool(named - _VAGUE) and (found.source.typed or not is_shorter)
            )
            yield Rival(name[:80], other.text, is_plain and is_clear and ("%" in other.text) == ("%" in cell.text))


def _other_columns(claim: Claim, found: FoundFigure, spot: Spot) -> Iterator[Rival]:
    """Yield the other cells of the figure's row whose heading the clause names, if it does not name the figure's."""
    (row, own), said = spot, claim.wording
    head = terms(own.head)
    for cell in row.cells:
        other = terms(cell.head)
        by_period = bool(periods_in(other) and periods_in(head))
        name = periods_in(other) if by_period and subject_of(other) == subject_of(head) else other
        is_named = name - head and name <= said.near and not (head - other) & said.near
        if is_named and cell.is_number and cell not in row.labels and _differs(claim, found, cell):
            # A heading with a whole date is not certain, since a fiscal year may be named for the year before it ends.
            is_year = by_period and len(name) == 1 and name <= said.own
            yield Rival(cell.head[:80], cell.text, is_year and _is_plain(claim, labels_of(found)) and row.has_heads)


def _is_plain(claim: Claim, labels: str) -> bool:
    """Return whether the figure is given as the value of what the labels name, not as a change or a length of time."""
    figure = claim.figure
    is_a_length = figure.units & SIZES["time"].keys() and "-" in figure.text
    is_turned = any(caution.lower() not in labels.lower() for caution in claim.wording.cautions)
    return not (is_turned or is_a_length or figure.sign in ("up", "down"))


def _says_no_more(claim: Claim, row: TextRow, asked: Terms, title: Terms) -> bool:
    """Return whether the clause is only about this row. "Canada trails the US at 523" is about more than one.

    The clause may also use words of the source's title, and words of the question other than proper names.
    """
    spot = claim.layout.spot(claim.figure)
    if spot and any(name <= row.terms for name in spot.row.names):  # The draft has a row of the same name.
        return True
    labels = row.terms | terms(", ".join(cell.head for cell in row.cells)) | measures()
    more = particular(claim.wording.own) - labels - claim.wording.beside
    return more <= title | (asked - claim.all_names)


def _differs(claim: Claim, found: FoundFigure, cell: Cell) -> bool:
    """Return whether the cell has a value other than the claim's, which the clause does not state as well."""
    return any(
        scaled_to(claim.figure, figure, found.source.scales) is None and not terms(figure.digits) & claim.wording.near
        for figure in found.source.between(cell.start, cell.end)
    )


def _other_sentences(claim: Claim, found: FoundFigure) -> Iterator[Rival]:
    """Yield nearby figures of the same kind whose own clause fits the claim's words better.

    Their sentence must also have most of the claim's words.
    """
    (source, theirs), said = found, claim.wording.near
    own, (start, end) = source.layout.wording(theirs), source.layout.sentence(theirs)
    shared = said & own.near
    if shared == said or len(said) < 2:
        return
    for figure in source.between(theirs.start - REACH, theirs.end + REACH)[:MOST_FIGURES]:
        is_comparable = (figure.kind, figure.units) == (theirs.kind, theirs.units) and figure.exact != theirs.exact
        if is_comparable and not terms(figure.digits) & said:
            wording = source.layout.wording(figure)
            more = said & wording.near
            if theirs.start < figure.start < end:  # In "Basic costs $40, and Gold $95", the verb goes for both.
                more |= shared
            elif not start <= figure.start < end and more - own.wide:
                more |= shared & wording.wide
            if more > shared and len(said & wording.wide) >= MOST_OF_A_CLAUSE * len(said):
                yield Rival(" ".join(source.text[max(0, figure.start - 40) : figure.end + 20].split()), shown(figure))
