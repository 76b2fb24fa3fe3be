"""BM25 over the terms that are stored with each passage.

PostgreSQL has no BM25, and FTS5's would count passages that the asker may not read. This ranks alike on both.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.index.terms import TERM, weigh

K1, B = 1.2, 0.75


class Postings:
    """For each term, the passages of one segment that hold it."""

    def __init__(self, packed: Sequence[bytes]) -> None:
        entries = np.frombuffer(b"".join(packed), TERM)
        rows = np.repeat(np.arange(len(packed), dtype=np.uint16), [len(one) // TERM.itemsize for one in packed])
        self.lengths = np.bincount(rows, entries["count"], len(packed))
        order = np.argsort(entries["hash"])
        self._rows, self._counts = rows[order], entries["count"][order].clip(min=1)
        self._hashes, starts = np.unique(entries["hash"][order], return_index=True)
        self._starts = np.append(starts, len(order)).astype(np.int32)

    def find(self, hashes: NDArray[np.uint64]) -> tuple[NDArray[np.intp], NDArray[np.uint16], NDArray[np.uint8]]:
        """For each occurrence of these terms: which of them it is, its passage's row, and its count there."""
        starts = self._starts[self._hashes.searchsorted(hashes, "left")]
        sizes = self._starts[self._hashes.searchsorted(hashes, "right")] - starts
        found = np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)
        return np.repeat(np.arange(len(hashes)), sizes), self._rows[found], self._counts[found]

    def hold_all(self, hashes: NDArray[np.uint64]) -> NDArray[np.bool_]:
        """For each passage, whether it has every one of these distinct terms."""
        held: NDArray[np.bool_] = np.bincount(self.find(hashes)[1], minlength=len(self.lengths)) == len(hashes)
        return held


def bm25(query: str, parts: Sequence[tuple[Postings, NDArray[np.bool_]]]) -> tuple[NDArray[np.float64], float]:
    """Score the passages that the masks let through, as if there were no others.

    Also returns the full score: that of a passage of the usual length with each term of the query once.
    """
    asked = weigh(query)
    hashes = asked.hashes
    lengths = np.concatenate([postings.lengths[visible] for postings, visible in parts])
    found = [(postings, visible, *postings.find(hashes)) for postings, visible in parts]
    holders = np.sum([np.bincount(term, visible[rows], len(hashes)) for _, visible, term, rows, _ in found], axis=0)
    weights = asked.weights * np.log(1 + (len(lengths) - holders + 0.5) / (holders + 0.5))
    usual_length, scores = lengths.mean() or 1, []
    for postings, visible, term, rows, counts in found:
        damping = K1 * (1 - B + B * postings.lengths / usual_length)
        gains = weights[term] * (K1 + 1) * counts / (counts + damping[rows])
        scores.append(np.bincount(rows, gains, len(visible))[visible])
    return np.concatenate(scores, dtype=float), float(weights[asked.typed].sum())
