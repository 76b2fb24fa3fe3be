"""Copies of a passage go to the end of the results, so that the same clause in ten contracts takes one place."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from deskhand.core.text.figures.words import spelled_out
from deskhand.knowledge.index.terms import words
from deskhand.knowledge.retriever import Passage

ALIKE = 0.7
"""The least share of their words that two near copies have in common."""
VERSIONS = 2
"""How many near copies keep their places. The one word in which they differ may be "not", or "superseded"."""


@dataclass
class _Candidate:
    passage: Passage

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        return tuple(f"{self.passage.heading} {self.passage.text}".casefold().split())

    @cached_property
    def words(self) -> set[str]:
        return words(" ".join(self.tokens))

    @cached_property
    def figures(self) -> list[tuple[str, ...]]:
        """Each figure as it is written, with the word on either side, which may be its unit."""
        places = (at for at, token in enumerate(self.tokens) if any(map(str.isnumeric, token)))
        return [self.tokens[max(at - 1, 0) : at + 2] for at in places]

    @cached_property
    def numbers_in_words(self) -> set[Decimal]:
        return {figure.exact for figure in spelled_out(f"{self.passage.heading} {self.passage.text}")}

    def is_like(self, other: "_Candidate") -> bool:
        """Return whether the two are copies or near copies. The cheap comparisons come first."""
        common = len(self.words & other.words)
        return self.tokens == other.tokens or (
            common >= ALIKE * (len(self.words) + len(other.words) - common)
            and self.figures == other.figures
            and self.numbers_in_words == other.numbers_in_words
        )


def copies_last(ranked: Iterable[Passage], query: str, limit: int) -> list[Passage]:
    """Return the first `limit` passages that are not copies of better ones. Copies fill any places that are left."""
    asked = words(query)
    kept: list[_Candidate] = []
    copies: list[Passage] = []
    for candidate in map(_Candidate, ranked):
        if _is_copy(candidate, kept, asked):
            copies.append(candidate.passage)
            continue
        kept.append(candidate)
        if len(kept) == limit:
            break
    last = [copy.model_copy(update={"score": min(copy.score, kept[-1].passage.score)}) for copy in copies[:limit]]
    return ([one.passage for one in kept] + last)[:limit]


def _is_copy(candidate: _Candidate, kept: list[_Candidate], asked: set[str]) -> bool:
    """Return whether the candidate only repeats passages that are kept.

    It does not if it or its file's name has a word of the query that the similar passages lack.
    """
    alike = [one for one in kept if candidate.is_like(one)]
    if len(alike) < VERSIONS and all(one.tokens != candidate.tokens for one in alike):
        return False
    new, *shown = (asked & (one.words | words(one.passage.source)) for one in [candidate, *alike])
    return not new.difference(*shown)
