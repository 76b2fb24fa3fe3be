"""Verify a cell by code: its quote must be in the document, and must hold the figures and addresses of its value."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from deskhand.access import links
from deskhand.core.text import as_stored, figures
from deskhand.core.text.figures import Figure
from deskhand.core.text.figures.prose import plain
from deskhand.core.text.figures.units import agree
from deskhand.core.text.sentences import sentence_spans
from deskhand.knowledge.retriever import Passage
from deskhand.tools.documents.tabulating.columns import ReadCell

VALUE_CHARACTERS, QUOTE_CHARACTERS = 500, 2000
AROUND_CHARACTERS = 300
"""A quote is widened to whole sentences, by up to this much on each side, so that it cannot leave out a "not"."""

_WORD = re.compile(r"[0-9]+(?:[.,][0-9]+)*|[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+")
_BEFORE_FIGURE = re.compile(r"[-−(]?[$€£¥]?\Z")
_AFTER_FIGURE = re.compile(r"[%‰)]| ?(?:thousand|million|billion|nghìn|ngàn|triệu|tỷ|[万亿])|", re.IGNORECASE)


class FoundQuote(NamedTuple):
    words: str
    """The quoted words, as the document has them."""
    sentences: str
    passage: Passage


def confirmed(value: str, quote: str, passages: Sequence[Passage]) -> ReadCell:
    """Return the cell with the document's own sentences as its quote, or an empty cell if the quote is no support."""
    if not (value := " ".join(as_stored(value).split())):
        return ReadCell()
    is_short = len(quote) <= QUOTE_CHARACTERS and len(value) <= VALUE_CHARACTERS
    if not (is_short and (found := _find(as_stored(quote), passages)) and _supports(found, value)):
        return ReadCell(is_unconfirmed=True)
    place = found.passage.place or found.passage.heading
    return ReadCell(value=value, quote=" ".join(found.sentences.split()), place=place)


def _find(quote: str, passages: Sequence[Passage]) -> FoundQuote | None:
    """Find the quote's words, whatever their case and what stands between them. It may run on into the next passage."""
    wanted = [word.casefold() for word in _WORD.findall(quote)]
    for texts in ([one.text for one in passages], [f"{one.heading}\n{one.text}" for one in passages]) if wanted else ():
        texts = list(map(as_stored, texts))
        words = list(_WORD.finditer(text := "\n".join(texts)))
        before, is_there, _ = f" {' '.join(word[0].casefold() for word in words)} ".partition(f" {' '.join(wanted)} ")
        if is_there:
            first = before.count(" ")
            start, end = words[first].start(), words[first + len(wanted) - 1].end()
            at = sum(reach <= start for reach in accumulate(len(one) + 1 for one in texts))
            return FoundQuote(_with_signs(text, start, end), _sentences(text, start, end), passages[at])
    return None


def _with_signs(text: str, start: int, end: int) -> str:
    """Return the span with the sign and the scale of a figure at either end, which are part of that figure."""
    before, after = _BEFORE_FIGURE.search(text, max(0, start - 2), start), _AFTER_FIGURE.match(text, end)
    return text[before.start() if before else start : after.end() if after else end]


def _sentences(text: str, start: int, end: int) -> str:
    first = max(start - AROUND_CHARACTERS, text.rfind("\n", 0, start) + 1)
    around = text[first:end] + text[end : end + AROUND_CHARACTERS].partition("\n")[0]
    spans = [span for span in sentence_spans(around) if span[1] > start - first and span[0] < end - first]
    edges = [start - first, end - first, *(edge for span in spans for edge in span)]
    return around[min(edges) : max(edges)]


def _supports(found: FoundQuote, value: str) -> bool:
    theirs, scales = figures.figures_in(plain(found.words)), figures.scales_in(found.passage.text)
    known = figures.values(found.words)
    known |= {number.scaleb(power) for power in scales for number in known}  # A table gives its scale above its rows.
    # The word "one" is seldom a quantity unless it has a unit, as "one party", "một bên" and "一方" show.
    stated = [one for one in figures.figures_in(plain(value)) if one.digits or one.units or one.value != 1]
    has_figures = all(figure.among(known) and _keeps_its_unit(figure, theirs) for figure in stated)
    return has_figures and all(address in found.sentences for address in links.addresses_in(value))


def _keeps_its_unit(ours: Figure, theirs: Sequence[Figure]) -> bool:
    """Return False if the quote has this number only with another unit, as "3 years" is for "3 months"."""
    same = [figure for figure in theirs if ours.among(figure.values)]
    return not same or any(agree(ours.units, one.units) for one in same)
