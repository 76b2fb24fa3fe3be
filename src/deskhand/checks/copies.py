"""The rule on copies: a sentence that is copied from the evidence must keep its figures.

This catches a changed figure that the rule on figures accepts because it occurs elsewhere in the evidence.
"""

import re
from collections.abc import Iterable, Iterator

from deskhand.checks.base import Draft, Fault
from deskhand.core.text import count_tokens
from deskhand.core.text.figures import Figure, in_digits, listed
from deskhand.core.text.sentences import Sentence, sentences_in

COPY_TOKENS = 14
"""The fewest tokens that a copy must have. A shorter sentence, such as "The fee is 3%", may match another by chance."""
MOST_TRIED = 20

_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")


def check(draft: Draft) -> Fault | None:
    changed = {
        sentence.text: figure
        for sentence in sentences_in(draft.text)
        if (figure := miscopied(sentence, (item.text for item in draft.behind(sentence.cited))))
    }
    reason = f"The evidence has that sentence, but with another figure than {listed(changed.values())}."
    return Fault(reason, sentences=list(changed)) if changed else None


def miscopied(sentence: Sentence, sources: Iterable[str]) -> Figure | None:
    """Return the changed figure, if the sentence is otherwise a word-for-word copy of a sentence in a source."""
    if (
        not (_NUMBER.search(sentence.text) and _NUMBER.search(bare := sentence.bare))
        or count_tokens(bare) < COPY_TOKENS
    ):
        return None
    frame, changed = _NUMBER.sub("0", bare), None
    words = max(re.split(r"[0-9*\[\]]+", sentence.text), key=len)[1:-1].strip()
    for original in (
        one for source in sources if words in source for one in _sentences_near(words, source, 2 * len(sentence.text))
    ):
        if _NUMBER.sub("0", original.bare) == frame:
            pairs = zip(in_digits(sentence.text), in_digits(original.text), strict=False)
            differing = [ours for ours, theirs in pairs if not ours.among(theirs.values)]
            if not differing:
                return None
            # If several figures differ, the sentence may be a true one about another row of the same table.
            if len(differing) == 1:
                [changed] = differing
    return changed


def _sentences_near(words: str, source: str, reach: int) -> Iterator[Sentence]:
    """Yield the source's sentences within `reach` characters of each occurrence of these words."""
    at = -1
    for _ in range(MOST_TRIED):
        if not words or (at := source.find(words, at + 1)) < 0:
            return
        line_start, line_end = source.rfind("\n", 0, at) + 1, source.find("\n", at) % (len(source) + 1)
        yield from sentences_in(source[max(line_start, at - reach) : min(line_end, at + reach)])
