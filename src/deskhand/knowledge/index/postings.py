"""An inverted index in arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.index.terms import TERM


class Hits(NamedTuple):
    """One entry for each text that holds a term: which of the terms it is, the text's row, and the count there."""

    terms: NDArray[np.intp]
    rows: NDArray[np.intp]
    counts: NDArray[np.uint8]

    def where(self, wanted: NDArray[np.bool_]) -> "Hits":
        """Only the entries in the wanted rows."""
        kept = wanted[self.rows]
        return self if kept.all() else Hits(self.terms[kept], self.rows[kept], self.counts[kept])


class Postings:
    """For each term, the texts that hold it."""

    def __init__(self, packed: Sequence[bytes]) -> None:
        entries = np.frombuffer(b"".join(packed), TERM)
        numbers = np.arange(len(packed), dtype=np.min_scalar_type(len(packed)))
        rows = np.repeat(numbers, [len(one) // TERM.itemsize for one in packed])
        self.lengths = np.bincount(rows, entries["count"], len(packed))
        order = np.argsort(entries["hash"])
        self._rows, self._counts = rows[order], entries["count"][order].clip(min=1)
        self._hashes, starts = np.unique(entries["hash"][order], return_index=True)
        self._starts = np.append(starts, len(order)).astype(np.int32)

    def find(self, hashes: NDArray[np.uint64]) -> Hits:
        starts = self._starts[self._hashes.searchsorted(hashes, "left")]
        sizes = self._starts[self._hashes.searchsorted(hashes, "right")] - starts
        found = np.arange(sizes.sum()) + np.repeat(starts - (sizes.cumsum() - sizes), sizes)
        return Hits(np.repeat(np.arange(len(hashes)), sizes), self._rows[found].astype(np.intp), self._counts[found])
