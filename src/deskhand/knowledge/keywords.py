"""BM25 over the terms that are stored with each passage.

PostgreSQL has no BM25, and FTS5's would count passages that the asker may not read. This ranks alike on both.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.terms import TERM, pack

K1, B = 1.2, 0.75


class Postings:
    """For each term, the passages of one segment that hold it."""

    def __init__(self, packed: Sequence[bytes]) -> None:
        entries = np.frombuffer(b"".join(packed), TERM)
        rows = np.repeat(np.arange(len(packed), dtype=np.uint16), [len(one) // TERM.itemsize for one in packed])
        self.lengths = np.bincount(rows, entries["count"], len(packed))
        order = np.argsort(entries["hash"])
        self._rows, self._counts = rows[order], entries["count"][order]
        self._hashes, starts = np.unique(entries["hash"][order], return_index=True)
        self._starts = np.append(starts, len(order)).astype(np.int32)

    def find(self, hashes: NDArray[np.uint64]) -> tuple[NDArray[np.intp], NDArray[np.uint16], NDArray[np.uint8]]:
        """For each occurrence of these terms: which of them it is, its passage's row, and its count there."""
        starts = self._starts[self._hashes.searchsorted(hashes, "left")]
        sizes = self._starts[self._hashes.searchsorted(hashes, "right")] - starts
        found = np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)
        return np.repeat(np.arange(len(hashes)), sizes), self._rows[found], self._counts[found]


def bm25(query: str, parts: Sequence[tuple[Postings, NDArray[np.bool_]]]) -> NDArray[np.float64]:
    """Score the passages that the masks let through, as if there were no others.

    The scale ends at 1, for a passage full of every term of the query.
    """
    hashes = np.frombuffer(pack(query), TERM)["hash"].copy()
    lengths = np.concatenate([postings.lengths[visible] for postings, visible in parts])
    found = [postings.find(hashes) for postings, _ in parts]
    holders = sum(
        np.bincount(term, visible[rows], len(hashes))
        for (term, rows, _), (_, visible) in zip(found, parts, strict=True)
    )
    if not np.any(holders):
        return np.zeros(len(lengths))
    rarity = np.log(1 + (len(lengths) - holders + 0.5) / (holders + 0.5))
    weights, usual_length = rarity / rarity.sum(), lengths.mean()
    scores = []
    for (term, rows, counts), (postings, visible) in zip(found, parts, strict=True):
        damping = K1 * (1 - B + B * postings.lengths / usual_length)
        scores.append(np.bincount(rows, weights[term] * counts / (counts + damping[rows]), len(visible))[visible])
    return np.concatenate(scores)
