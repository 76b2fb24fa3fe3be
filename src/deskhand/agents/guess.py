"""Which specialist a question is most likely for, by its words alone. It needs no model and no examples."""

import math
from collections import Counter
from collections.abc import Mapping

from deskhand.knowledge.index.terms import weigh
from deskhand.knowledge.library import Library
from deskhand.team import Specialist
from deskhand.text.small_talk import is_chat
from deskhand.user import User

LONGEST = 1000
"""Characters. A longer message is seldom one specialist's task."""
LEAST = 0.1
"""With less to go on, the question is taken to be for the documents, which are what most questions are for."""

Terms = dict[int, float]


class Guesser:
    def __init__(self, specialists: Mapping[str, Specialist], library: Library | None) -> None:
        self._library = library
        self._searchers = [name for name, specialist in specialists.items() if "documents" in specialist.kinds]
        self._texts = {
            name: [_terms(text) for text in (f"{name} {specialist.description}", *specialist.examples)]
            for name, specialist in specialists.items()
        }
        self._holders = Counter(term for texts in self._texts.values() for term in set().union(*texts))

    async def guess(self, question: str, user: User, among: Mapping[str, Specialist]) -> str | None:
        if len(question) > LONGEST or not among or is_chat(question):
            return None
        if len(among) == 1:
            return next(iter(among))
        asked = _terms(question)
        scores = {name: max(self._likeness(asked, text) for text in self._texts[name]) for name in among}
        if searchers := [name for name in self._searchers if name in among]:
            matches = await self._library.matches(question, user, searchers) if self._library else {}
            # Any large collection holds a question's words somewhere, so a partial match says little.
            scores |= {name: max(scores[name], matches.get(name, 0) ** 2, LEAST) for name in searchers}
        best = max(scores, key=scores.__getitem__)
        return best if scores[best] else None

    def _likeness(self, asked: Terms, text: Terms) -> float:
        """Their cosine. A term that several specialists have counts for less."""
        shared = sum(weight * text[term] / self._holders[term] ** 0.5 for term, weight in asked.items() if term in text)
        return float(shared)


def _terms(text: str) -> Terms:
    query = weigh(text)
    weights = query.weights[query.typed].tolist()
    length = math.hypot(*weights)
    return {term: weight / length for term, weight in zip(query.hashes[query.typed].tolist(), weights, strict=True)}
