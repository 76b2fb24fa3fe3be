"""Guess which specialist a question is for, so that speculation can start. This needs no examples and no chat model."""

from collections.abc import Mapping

import numpy as np

from deskhand.config.team import Specialist
from deskhand.core.text.small_talk import is_chat
from deskhand.core.user import User
from deskhand.knowledge.library import Library
from deskhand.knowledge.likeness import Fingerprint, Likeness

LONGEST = 1000
"""The longest message that gets a guess, in characters. A longer one is seldom one specialist's task."""
LEAST = 0.1
"""The lowest score of a specialist that has documents. Most questions are for one, so it wins if no other matches."""
UNRELATED = 0.74
"""The usual cosine of two unrelated texts, with the embedded embedding model."""


class Guesser:
    def __init__(self, specialists: Mapping[str, Specialist], library: Library | None, likeness: Likeness) -> None:
        self._specialists, self._library, self._likeness = specialists, library, likeness
        self._texts: dict[str, list[Fingerprint]] = {}

    async def prepare(self) -> None:
        for name, specialist in self._specialists.items():
            self._texts[name] = await self._likeness.describe([specialist.description, *specialist.examples])

    async def guess(self, question: str, user: User, among: Mapping[str, Specialist]) -> str | None:
        if len(question) > LONGEST or is_chat(question):
            return None
        if len(among) <= 1:
            return next(iter(among), None)
        [asked] = await self._likeness.describe([question])
        scores = {name: max(_alike(asked, text) for text in self._texts[name]) for name in among}
        if searchers := [name for name, specialist in among.items() if "documents" in specialist.kinds]:
            matches = await self._library.matches(question, user, searchers) if self._library else {}
            # Any collection has some of a question's words, so its match only adds a little to the score.
            scores |= {name: max(scores[name], LEAST) + LEAST * matches.get(name, 0) for name in searchers}
        best = max(scores, key=scores.__getitem__)
        return best if scores[best] > 0 else None


def _alike(one: Fingerprint, other: Fingerprint) -> float:
    """Return the similarity of two texts, from 0 to 1: by their terms, or by their vectors if that is higher."""
    by_terms = sum(weight * other.terms.get(term, 0) for term, weight in one.terms.items())
    if one.vector is None or other.vector is None:
        return by_terms
    return max(by_terms, (float(np.vecdot(one.vector, other.vector)) - UNRELATED) / (1 - UNRELATED))
