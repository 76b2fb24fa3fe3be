"""Make one ranking from keyword scores and vector cosines.

Each is turned into how unlikely the match is to be chance, in nats (natural-log units), and the two are added. A method
with nothing to go on then adds little: keywords across languages, or vectors for a code.
"""

import math

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.index.terms import lacks_accents

Scores = NDArray[np.float64]

LEAST_CROWD, CROWD_SHARE = 15, 0.01
"""A match must exceed the mean of the best keyword scores, the "crowd". These are its least size and share of all.

It grows with the collection. Otherwise all but the first few results of a large one would be left to the vectors.
"""
FULL_MATCH = 6
"""The nats added for having every term of the query, so that a name or a code is found whatever the vectors say."""
BM25_WEIGHT = 1 / 3
"""BM25 takes a query's terms for independent signs. They are not, so it overstates how unlikely a match is."""
UNACCENTED_WEIGHT = 0.2
"""The weight of the vectors for Vietnamese that was typed without accents, which models read badly."""

_Z = np.linspace(-5, 30, 701)
_NORMAL_TAIL = np.array([-math.log(math.erfc(z / math.sqrt(2)) / 2) for z in _Z])


def crowd_of(total: int) -> int:
    return max(LEAST_CROWD, int(CROWD_SHARE * total))


def from_keywords(bm25: Scores, completeness: Scores, total: int | None = None) -> Scores:
    """Return each passage's nats from keywords. If these are only the best of a `total`, they must include its crowd.

    BM25 is in nats already, but where languages are mixed it lifts every passage in the language of the query. So the
    crowd's mean is subtracted.
    """
    size = crowd_of(total or len(bm25))
    crowd = (np.partition(bm25, -size)[-size:] if len(bm25) > size else bm25).sum() / size
    fading = np.minimum(bm25 / (crowd or 1), 1) ** 4  # Below the crowd, this keeps the passages in their order.
    nats: Scores = BM25_WEIGHT * np.maximum(bm25 - crowd, 0) + FULL_MATCH * completeness**2 * fading
    return nats


def from_cosines(cosines: Scores, sample: NDArray[np.intp]) -> Scores:
    """Return each passage's nats from its cosine. NaN, which means that it has no vector, gives 0.

    Models differ in what an ordinary cosine is, so that is measured on a sample.
    """
    ordinary = cosines[sample][~np.isnan(cosines[sample])]
    if not len(ordinary):
        return np.zeros(len(cosines))
    nats: Scores = np.interp((cosines - ordinary.mean()) / max(ordinary.std(), 1e-4), _Z, _NORMAL_TAIL)
    return np.nan_to_num(nats)


def fused(query: str, by_keywords: Scores, by_vectors: Scores, has_vector: NDArray[np.bool_], share: float) -> Scores:
    """Return each passage's nats from both methods. `share` is the share of all passages that have a vector.

    While vectors are being made, the nearest so far may be a poor match. So vectors count in proportion to their share,
    and a passage that has none yet gets as much more from its keywords.
    """
    weight = UNACCENTED_WEIGHT if lacks_accents(query) else 1
    return by_keywords + share * np.where(has_vector, weight * by_vectors, by_keywords)


def as_score(nats: Scores) -> Scores:
    """Map nats to a score from 0 to 1, for clients that set a threshold."""
    return nats / (nats + 5)
