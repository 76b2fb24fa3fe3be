"""Which specialist a question is most likely for. It needs no examples, and no model."""

from collections.abc import Mapping

import numpy as np

from deskhand.agents.router import UNRELATED
from deskhand.config.team import Specialist
from deskhand.core.text.small_talk import is_chat
from deskhand.core.user import User
from deskhand.knowledge.library import Library
from deskhand.knowledge.likeness import Fingerprint, Likeness

LONGEST = 1000
"""Characters. A longer message is seldom one specialist's task."""
LEAST = 0.1
"""With less to go on, the question is taken to be for the documents, which are what most questions are for."""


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
            # Any collection has some of a question's words. Its match adds to the rest, and seldom decides alone.
            scores |= {name: max(scores[name], LEAST) + LEAST * matches.get(name, 0) for name in searchers}
        best = max(scores, key=scores.__getitem__)
        return best if scores[best] > 0 else None


def _alike(one: Fingerprint, other: Fingerprint) -> float:
    """From 0 to 1: by their terms, or by their vectors if that is more."""
    by_terms = sum(weight * other.terms.get(term, 0) for term, weight in one.terms.items())
    if one.vector is None or other.vector is None:
        return by_terms
    return max(by_terms, (float(np.vecdot(one.vector, other.vector)) - UNRELATED) / (1 - UNRELATED))
