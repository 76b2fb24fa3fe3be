"""The part of the index that one search may see. All ranking is done on this, so nothing else can change a score."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.index.postings import Hits
from deskhand.knowledge.index.segments import Index, Segment
from deskhand.user import User

MOST_HITS = 1_000_000
"""Of a query's terms in passages. Each takes about 50 bytes while the query is ranked."""


class View:
    """Arrays over it are in the order of `ids`."""

    def __init__(self, index: Index, user: User, collections: Sequence[str], document_id: str | None = None) -> None:
        self.index, self.document_id = index, document_id
        allowed = [collection in collections and user.may_see(groups) for collection, groups in index.audiences]
        self.audiences = {audience for audience, seen in zip(index.audiences, allowed, strict=True) if seen}
        self.readable = np.array(allowed, bool)[index.audience]
        """For each document of the index."""
        if document_id is not None:
            self.readable &= np.array([owner.id == document_id for owner in index.owners], bool)
        self._visible = self.readable[index.document]
        self.ids, self.dimensions, self.lengths, self.section, self.document, self.is_opening = (
            values[self._visible]
            for values in (index.ids, index.dimensions, index.lengths, index.section, index.document, index.is_opening)
        )

    def find(self, hashes: NDArray[np.uint64]) -> Hits:
        found, before = [], 0
        for segment, visible in self._parts():
            hits, places = segment.postings.find(hashes).where(visible), before + visible.cumsum() - 1
            found.append(hits._replace(rows=places[hits.rows]))
            before += visible.sum()
        return Hits(*map(np.concatenate, zip(*found, strict=True)))

    def rarest(self, hashes: NDArray[np.uint64]) -> NDArray[np.intp]:
        """Which of these terms to look up: all, or without the commonest if they have too many hits."""
        if len(hashes) * len(self.ids) <= MOST_HITS:
            return np.arange(len(hashes))
        counts = np.zeros(len(hashes), np.intp)
        for segment, visible in self._parts():
            counts += np.bincount(segment.postings.find(hashes).where(visible).terms, minlength=len(hashes))
        order = np.argsort(counts, kind="stable")
        return np.sort(order[counts[order].cumsum() - counts[order] < MOST_HITS])

    def cosines(self, vector: NDArray[np.float32]) -> NDArray[np.float64]:
        """From the vectors that are in memory."""
        return np.concatenate([segment.cosines(vector)[visible] for segment, visible in self._parts()], dtype=float)

    def spread(self, by_id: dict[int, float]) -> NDArray[np.float64]:
        """NaN for the passages that are not given."""
        values = np.full(len(self.ids), np.nan)
        values[self.ids.searchsorted(list(by_id))] = list(by_id.values())
        return values

    def _parts(self) -> Iterator[tuple[Segment, NDArray[np.bool_]]]:
        start = 0
        for segment in self.index.segments:
            visible = self._visible[start : start + len(segment.ids)]
            start += len(segment.ids)
            if visible.any():
                yield segment, visible
