"""Measure how alike two questions are, to group gaps and to find an approved answer."""

import asyncio
import logging
import re
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deskhand.core.errors import DeskhandError
from deskhand.core.text.language import Language, language_of
from deskhand.knowledge.index.terms import fold, weigh
from deskhand.models.embeddings import Embedder


class Threshold(NamedTuple):
    """Two questions are alike if the cosine of their terms, or that of their vectors, is at least this."""

    terms: float
    vectors: float


CHARACTERS = 500
"""Only this many characters of a question are compared."""
SAME = Threshold(terms=0.8, vectors=0.94)
"""How alike two questions must be to make one gap."""
TRANSLATION = 0.04
"""This is added to the cosine of questions in different languages, whose vectors are further apart."""
REMEMBERED, BATCH = 10_000, 64

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Fingerprint:
    """What is compared of a question."""

    terms: dict[int, float]
    """The weight of each term, by its hash. The weights' squares add up to 1."""
    numbers: frozenset[str]
    vector: NDArray[np.float32] | None
    language: Language | None


class Likeness:
    """A maker of fingerprints, which caches the vectors of recent questions."""

    def __init__(self, embedder: Embedder | None) -> None:
        """The embedder must be the built-in model, since the thresholds are set for its scale of cosines."""
        self._embedder = embedder
        self._vectors: OrderedDict[str, NDArray[np.float32]] = OrderedDict()

    async def describe(self, texts: Sequence[str]) -> list[Fingerprint]:
        texts = [text[:CHARACTERS] for text in texts]
        vectors = await self._embed(list(dict.fromkeys(texts)))
        return await asyncio.to_thread(lambda: [_described(text, vectors.get(text)) for text in texts])

    async def _embed(self, texts: list[str]) -> dict[str, NDArray[np.float32]]:
        """Return each text's vector. They are made in batches, so that people's searches can run in between."""
        found = {text: self._vectors[text] for text in texts if text in self._vectors}
        new = [text for text in texts if text not in found]
        try:
            for start in range(0, len(new) if self._embedder else 0, BATCH):
                assert self._embedder
                some = new[start : start + BATCH]
                found.update(zip(some, await self._embedder.embed(some, query=True), strict=True))
        except DeskhandError as error:
            log.warning("Comparing questions by their words alone: %s", error)
        self._vectors.update(found)
        while len(self._vectors) > REMEMBERED:
            self._vectors.popitem(last=False)
        return found


def _described(text: str, vector: NDArray[np.float32] | None) -> Fingerprint:
    query = weigh(text.lower() if text.isupper() else text)
    hashes, weights = query.hashes[query.typed], query.weights[query.typed]
    terms = dict(zip(hashes.tolist(), (weights / (np.linalg.norm(weights) or 1)).tolist(), strict=True))
    numbers, language = frozenset(re.findall("[0-9]+", fold(text))), None if vector is None else language_of(text)
    return Fingerprint(terms or {hash(text): 1.0}, numbers, vector, language)


class Questions:
    """An indexed set of questions, with which other questions can be compared."""

    def __init__(self, questions: Sequence[Fingerprint]) -> None:
        self._numbers = [question.numbers for question in questions]
        self._languages = np.array([question.language or "" for question in questions])
        self._postings: defaultdict[int, list[tuple[int, float]]] = defaultdict(list)
        for place, question in enumerate(questions):
            for term, weight in question.terms.items():
                self._postings[term].append((place, weight))
        vectors = [question.vector for question in questions if question.vector is not None]
        self._vectors = np.array(vectors) if vectors and len(vectors) == len(questions) else None

    def like(self, question: Fingerprint, least: Threshold) -> list[int]:
        """Return the indexes of the questions that are alike by this threshold, best first.

        The 6-month rate is not the 12-month rate, so questions differ if each has a number that the other lacks.
        """
        scores = np.zeros(len(self._numbers))
        for term, weight in question.terms.items():
            for place, other in self._postings.get(term, ()):
                scores[place] += weight * other
        # The two kinds of cosine are compared by how far each has come from its threshold towards 1.
        scores = (scores - least.terms) / (1 - least.terms)
        if self._vectors is not None and question.vector is not None:
            cosines = self._vectors @ question.vector
            if question.language:
                cosines[(self._languages != "") & (self._languages != question.language)] += TRANSLATION
            scores = np.maximum(scores, (cosines - least.vectors) / (1 - least.vectors))
        best = np.argsort(-scores, kind="stable")[: (scores >= 0).sum()].tolist()
        return [place for place in best if _agree(self._numbers[place], question.numbers)]


def _agree(some: frozenset[str], others: frozenset[str]) -> bool:
    return some <= others or others <= some


def grouped(questions: Sequence[Fingerprint]) -> list[list[int]]:
    """Return the indexes of the questions, in groups.

    Each is like the first of its group, so a chain of slightly different questions does not become one group.
    """
    among, taken, groups = Questions(questions), set[int](), []
    for place, question in enumerate(questions):
        if place not in taken:
            groups.append(sorted({place, *among.like(question, SAME)} - taken))
            taken.update(groups[-1])
    return groups
