"""An inverted index in arrays."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.index.terms import TERM


class Hits(NamedTuple):
    """One entry for each text that holds a term: which of the terms it is, the text's row, and the count there."""

    terms: NDArray[np.intp]
    rows: NDArray[np.intp]
    counts: NDArray[np.uint8]

    def where(self, wanted: NDArray[np.bool_]) -> "Hits":
        """Return only the entries in the wanted rows."""
        return self.only(wanted[self.rows])

    def only(self, kept: NDArray[np.bool_]) -> "Hits":
        places = np.flatnonzero(kept)
        return Hits(self.terms[places], self.rows[places], self.counts[places])


class Postings(NamedTuple):
    """An inverted index: for each term, the texts that contain it."""

    hashes: NDArray[np.uint64]
    starts: NDArray[np.int32]
    """Where each term's entries begin, in `rows` and `counts`."""
    rows: NDArray[np.unsignedinteger]
    counts: NDArray[np.uint8]
    lengths: NDArray[np.float32]
    """The length of each text, in terms."""

    @classmethod
    def of(cls, packed: Sequence[bytes]) -> Self:
        entries = np.frombuffer(b"".join(packed), TERM)
        numbers = np.arange(len(packed), dtype=np.min_scalar_type(len(packed)))
        rows = np.repeat(numbers, [len(one) // TERM.itemsize for one in packed])
        lengths = np.bincount(rows, entries["count"], len(packed)).astype(np.float32)
        order = np.argsort(entries["hash"], kind="stable")  # Rows in order are quicker to look up and add to.
        hashes = entries["hash"][order]
        starts = np.flatnonzero(np.append(True, hashes[1:] != hashes[:-1])[: len(hashes)])
        ends = np.append(starts, len(order)).astype(np.int32)
        return cls(hashes[starts], ends, rows[order], entries["count"][order].clip(min=1), lengths)

    def spans(self, hashes: NDArray[np.uint64]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Return where the entries of each of these terms begin and end."""
        return self.starts[self.hashes.searchsorted(hashes)], self.starts[self.hashes.searchsorted(hashes, "right")]

    def find(self, hashes: NDArray[np.uint64]) -> Hits:
        starts, ends = self.spans(hashes)
        found = [
            slice(0),
            *(slice(*span) for span in zip(starts.tolist(), ends.tolist(), strict=True) if span[0] < span[1]),
        ]
        rows = np.concatenate([self.rows[one] for one in found], dtype=np.intp)
        return Hits(
            np.repeat(np.arange(len(hashes)), ends - starts), rows, np.concatenate([self.counts[one] for one in found])
        )
