"""Verify a cell by code: its quote must be in the document, and must hold the figures and addresses of its value."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from deskhand.access import links
from deskhand.core.text import as_stored, figures
from deskhand.core.text.figures import Figure
from deskhand.core.text.figures.prose import plain
from deskhand.core.text.figures.units import agree
from deskhand.knowledge.retriever import Passage
from deskhand.tools.documents.tabulating.columns import ReadCell

VALUE_CHARACTERS, QUOTE_CHARACTERS = 500, 2000

_HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"[0-9]+|[{_HAN}]|[^\W\d_{_HAN}]+")
_LETTER = rf"[^\W\d_{_HAN}]"
_REST_OF_FIGURE = re.compile(r"[%‰)]| ?(?:thousand|million|billion|nghìn|ngàn|triệu|tỷ|[万亿])", re.IGNORECASE)


def confirmed(value: str, quote: str, passages: Sequence[Passage]) -> ReadCell:
    """Return the cell with the document's own wording of its quote, or an empty cell if that does not support it."""
    if not (value := " ".join(as_stored(value).split())):
        return ReadCell()
    found = _located(as_stored(quote), passages) if len(quote) <= QUOTE_CHARACTERS else None
    if not (found and len(value) <= VALUE_CHARACTERS and _supports(*found, value)):
        return ReadCell(is_unconfirmed=True)
    return ReadCell(value=value, quote=" ".join(found[0].split()), place=found[1].place or found[1].heading)


def _located(quote: str, passages: Sequence[Passage]) -> tuple[str, Passage] | None:
    """Find the quote whatever its case, spacing and punctuation. It may run on from one passage into the next."""
    if not (words := _WORD.findall(quote)):
        return None
    pattern = r"(?<![0-9])(?<![0-9][.,])" if words[0].isdigit() else ""
    pattern += f"(?<!{_LETTER})" if re.match(_LETTER, words[0]) else ""
    for word, following in pairwise(words):  # The quote 1 5 is not the document's 15.
        pattern += re.escape(word) + (r"[\W_]+" if word.isdigit() and following.isdigit() else r"[\W_]*")
    pattern += re.escape(words[-1]) + ("(?![.,]?[0-9])" if words[-1].isdigit() else "")
    pattern += f"(?!{_LETTER})" if re.match(_LETTER, words[-1]) else ""
    sought = re.compile(rf"[-−(]?[$€£¥]?{pattern}(?:{_REST_OF_FIGURE.pattern})?", re.IGNORECASE)
    for texts in [one.text for one in passages], [f"{one.heading}\n{one.text}" for one in passages]:
        texts = list(map(as_stored, texts))
        if found := sought.search("\n".join(texts)):
            at = sum(end <= found.start() for end in accumulate(len(text) + 1 for text in texts))
            return found[0], passages[at]
    return None


def _supports(quote: str, passage: Passage, value: str) -> bool:
    theirs, scales = figures.figures_in(plain(quote)), figures.scales_in(passage.text)
    known = figures.values(quote)
    known |= {number.scaleb(power) for power in scales for number in known}  # A table gives its scale above its rows.
    stated = figures.figures_in(plain(value))
    has_figures = all(figure.among(known) and _keeps_its_unit(figure, theirs) for figure in stated)
    return has_figures and all(address in quote for address in links.addresses_in(value))


def _keeps_its_unit(ours: Figure, theirs: Sequence[Figure]) -> bool:
    """Return False if the quote has this number only with another unit, as "3 years" is for "3 months"."""
    same = [figure for figure in theirs if ours.among(figure.values)]
    return not (ours.units and same) or any(not one.units or agree(ours.units, one.units) for one in same)
