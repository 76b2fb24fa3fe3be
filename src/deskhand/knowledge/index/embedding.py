"""Make the vectors of passages and queries with an embedding model."""

import asyncio
import logging
import time
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from deskhand.core.errors import DeskhandError
from deskhand.models.embedded import EMBEDDING_MODEL
from deskhand.models.embeddings import Embedder

HEADING_WEIGHT = 0.3
QUERY_SECONDS = 20
"""How long a search waits for its query's vector, and how long searches use keywords alone after a failure."""

log = logging.getLogger(__name__)


class Embedding:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder, self._rests_until = embedder, 0.0
        self.model = embedder.name
        self.dimensions: int | None = None
        """The size of the last vector made. A change shows that a server has swapped the model behind the name."""

    async def of_passages(self, passages: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        """Return a vector for each (heading, text). The embedded model finds more when it reads the two as one."""
        if self.model == EMBEDDING_MODEL:
            made = await self._embedder.embed(["\n".join(filter(None, passage)) for passage in passages])
        else:
            made = await self._blends(passages)
        self.dimensions = made.shape[1]
        return made

    async def _blends(self, passages: Sequence[tuple[str, str]]) -> NDArray[np.float32]:
        """Embed headings and texts apart, and blend them.

        A hosted model's stored vectors were made in this way, and vectors made otherwise would rank unfairly with them.
        """
        parts = list(dict.fromkeys(part for passage in passages for part in passage if part))
        made = dict(zip(parts, await self._embedder.embed(parts), strict=True))
        blends = np.array([made[text] + HEADING_WEIGHT * made.get(heading, 0) for heading, text in passages])
        return np.asarray(blends / np.linalg.norm(blends, axis=1, keepdims=True), np.float32)

    async def of_query(self, query: str) -> NDArray[np.float32] | None:
        """Return the query's vector, or None if the embedder is down. The search then uses keywords alone."""
        if time.monotonic() < self._rests_until:
            return None
        try:
            async with asyncio.timeout(QUERY_SECONDS):
                vector: NDArray[np.float32] = (await self._embedder.embed([query], query=True))[0]
        except (DeskhandError, TimeoutError) as error:
            log.warning("Searching by keywords alone: %s", str(error) or "the embedding model is too slow.")
            self._rests_until = time.monotonic() + QUERY_SECONDS
            return None
        self.dimensions = len(vector)
        return vector
