"""Skip the supervisor's model call when a question clearly resembles one specialist's examples."""

import logging
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from deskhand.core.errors import DeskhandError
from deskhand.core.text.language import requests_in
from deskhand.models.embeddings import Embedder

NEAREST = 3
CLEAR, LEAST_LEAD = 0.94, 0.025
"""The best specialist's mean cosine plus twice its lead over the next must reach `CLEAR`, and the lead `LEAST_LEAD`.

The values suit the embedded embedding model.
"""
UNRELATED = 0.8
"""Roughly the best score that an unrelated question gets. A specialist that has no rival must lead this score."""
LONGEST = 300
"""The longest message that is routed, in characters. A longer one says more than one vector can represent."""

log = logging.getLogger(__name__)


class Router:
    def __init__(self, embedder: Embedder, examples: Mapping[str, Sequence[str]]) -> None:
        self._embedder, self._examples = embedder, examples
        self._vectors: dict[str, NDArray[np.float32]] = {}

    async def prepare(self) -> None:
        for name, examples in self._examples.items():
            if examples and name not in self._vectors:
                self._vectors[name] = await self._embedder.embed(examples, query=True)

    async def route(self, question: str, among: Collection[str]) -> str | None:
        """Return the specialist that the question and each of its parts are for, or None if there is any doubt."""
        if len(question) > LONGEST:
            return None
        try:
            vectors = await self._embedder.embed(list(dict.fromkeys([question, *requests_in(question)])), query=True)
        except DeskhandError as error:
            log.warning("The router is not working: %s", error)
            return None
        choices = {self._choose(vector, among) for vector in vectors}
        return choices.pop() if len(choices) == 1 else None

    def _choose(self, vector: NDArray[np.float32], among: Collection[str]) -> str | None:
        scores = [
            (float(np.sort(np.vecdot(examples, vector))[-NEAREST:].mean()), name)
            for name, examples in self._vectors.items()
            if name in among
        ]
        (best, name), (second, _), *_ = sorted([*scores, (UNRELATED, ""), (UNRELATED, "")], reverse=True)
        lead = best - second
        return name if lead >= LEAST_LEAD and best + 2 * lead >= CLEAR else None
