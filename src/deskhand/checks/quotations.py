"""A sentence that is copied from the evidence must keep its figures, even if the new one occurs elsewhere."""

import re
from collections.abc import Iterable
from functools import lru_cache

from deskhand.checks.base import Draft, Fault
from deskhand.checks.figures import known
from deskhand.text import count_tokens
from deskhand.text.figures import Figure, listed, written
from deskhand.text.sentences import Sentence, sentences_in

QUOTATION_TOKENS = 14
"""A shorter sentence, such as "The fee is 3%", may match another by chance."""


def check(draft: Draft) -> Fault | None:
    changed = {
        sentence.text: figure
        for sentence in sentences_in(draft.text)
        if (figure := misquoted(sentence, (item.text for item in draft.behind(sentence.cited))))
        and figure.among(known(draft).support)  # If it occurs nowhere, the rule on figures deals with it.
    }
    reason = f"The evidence has that sentence, but with another figure than {listed(changed.values())}."
    return Fault(reason, sentences=list(changed)) if changed else None


def misquoted(sentence: Sentence, sources: Iterable[str]) -> Figure | None:
    """The figure that was changed, if it is otherwise a whole sentence of a source, word for word."""
    if count_tokens(sentence.bare) < QUOTATION_TOKENS or not (ours := written(sentence.text)):
        return None
    frame, changed = _frame(sentence), None
    for original in (original for source in sources for original in _by_frame(source).get(frame, [])):
        theirs = written(original.text)
        differing = [one for one, other in zip(ours, theirs, strict=False) if not one.among(other.readings)]
        if not differing:
            return None
        if len(differing) == 1:  # With more, it may be a true sentence about another row of the same table.
            [changed] = differing
    return changed


@lru_cache(maxsize=64)  # Each sentence of a draft is looked for in the same sources.
def _by_frame(source: str) -> dict[str, list[Sentence]]:
    found: dict[str, list[Sentence]] = {}
    for sentence in sentences_in(source):
        found.setdefault(_frame(sentence), []).append(sentence)
    return found


def _frame(sentence: Sentence) -> str:
    """The sentence with its figures blanked out."""
    return re.sub(r"[0-9]+(?:[.,][0-9]+)*", "0", sentence.bare)
