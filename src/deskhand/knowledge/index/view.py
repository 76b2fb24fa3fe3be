"""The passages that one search may see. All ranking is done on these, so a hidden document cannot change a score."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from deskhand.core.user import User
from deskhand.knowledge.index.combined import Index
from deskhand.knowledge.index.parts import Part, Vectors
from deskhand.knowledge.index.postings import Hits

MOST_HITS = 1_000_000
"""The most hits of a query's terms in passages that are ranked. Each takes about 50 bytes meanwhile."""
COMMON = 1000
"""A view caches its count of a term's hits if at least this many of a part's passages have the term."""
MOST_VIEWS, VIEW_PASSAGES = 64, 2_000_000
"""At most `MOST_VIEWS` views are cached, and fewer if together they would have over `VIEW_PASSAGES` passages."""
GATHERED = 256
"""How many vectors are copied at a time to be compared. So few stay in the processor's cache."""
HIDDEN = -1

T = TypeVar("T")


class View:
    """The passages of some of an index's documents. Its arrays over passages are in the order of `ids`."""

    def __init__(self, index: Index, document_bits: bytes) -> None:
        self.index = index
        self.readable = np.unpackbits(np.frombuffer(document_bits, np.uint8), count=len(index.owners)).view(bool)
        """For each document of the index, whether it is in this view."""
        visible = self.readable[index.document]
        rows = slice(None) if visible.all() else np.flatnonzero(visible)
        self.ids, self.dimensions, self.lengths = index.ids[rows], index.dimensions[rows], index.lengths[rows]
        self.section, self.document, self.is_opening = index.section[rows], index.document[rows], index.is_opening[rows]
        self._places = _places(index, visible)
        self._whole = {part for part, places in self._places.items() if places.min() != HIDDEN}
        self._remembered: dict[object, Any] = {}

    def remembered(self, key: object, make: Callable[[], T]) -> T:
        """Return a cached value that depends only on the view, and call `make` the first time."""
        if key not in self._remembered:
            self._remembered[key] = make()
        value: T = self._remembered[key]
        return value

    def find(self, hashes: NDArray[np.uint64]) -> Hits:
        found = []
        for part, places in self._places.items():
            hits = part.postings.find(hashes)
            hits = hits._replace(rows=places[hits.rows])
            found.append(hits if part in self._whole else hits.only(hits.rows != HIDDEN))
            part.release()
        return Hits(*map(np.concatenate, zip(*found, strict=True)))

    def rarest(self, hashes: NDArray[np.uint64]) -> NDArray[np.intp]:
        """Return the indexes of the terms to look up: all of them, less the commonest if there are too many hits."""
        if len(hashes) * len(self.ids) <= MOST_HITS:
            return np.arange(len(hashes))
        counts = np.zeros(len(hashes), np.intp)
        for part, places in self._places.items():
            starts, ends = part.postings.spans(hashes)
            if part in self._whole:
                counts += ends - starts
            else:
                counts += [
                    self._count(part, places, *span) for span in zip(starts.tolist(), ends.tolist(), strict=True)
                ]
        order = np.argsort(counts, kind="stable")
        so_far = counts[order].cumsum()
        return np.sort(order[(so_far <= MOST_HITS) | (so_far == counts[order])])  # The rarest that occurs is kept.

    def cosines(self, vector: NDArray[np.float32], rows: NDArray[np.intp]) -> NDArray[np.float64]:
        """Return the cosine of the vector with each of these rows, which must ascend.

        It is NaN for a row with no vector.
        """
        found = np.full(len(rows), np.nan)
        for part, vectors, own, places in self._vectors(len(vector)):
            wanted = np.arange(*rows.searchsorted([places[0], places[-1] + 1]))
            at = places.searchsorted(rows[wanted])
            wanted, at = wanted[here := places[at] == rows[wanted]], at[here]
            at = at if own is None else own[at]
            found[wanted] = _products(vectors.matrix, at, vector)
            part.release()
        return found

    def nearest(self, vector: NDArray[np.float32], count: int) -> NDArray[np.intp]:
        """Return the rows whose sketches give the highest estimated cosines."""
        rows, estimates = [], []
        for part, vectors, own, _ in self._vectors(len(vector)):
            near, estimated = vectors.sketches.near(vector, own)
            rows.append(self._places[part][vectors.rows[near]])
            estimates.append(estimated)
        best = np.argsort(-np.concatenate(estimates))[:count]
        return np.asarray(np.concatenate(rows)[best], np.intp)

    def _vectors(self, dimensions: int) -> list[tuple[Part, Vectors, NDArray[np.intp] | None, NDArray[np.intp]]]:
        """Return the vectors of this size that are in view.

        Each item has a part, its vectors, the indexes of those in view (None if all are), and their rows in the view.
        """

        def in_view() -> Iterator[tuple[Part, Vectors, NDArray[np.intp] | None, NDArray[np.intp]]]:
            for part, places in self._places.items():
                if vectors := part.vectors.get(dimensions):
                    places = places if len(vectors.rows) == len(places) else places[vectors.rows]
                    if len(own := np.flatnonzero(places != HIDDEN)) == len(places):
                        yield part, vectors, None, places
                    elif len(own):
                        yield part, vectors, own, places[own]

        return self.remembered(("vectors", dimensions), lambda: list(in_view()))

    def _count(self, part: Part, places: NDArray[np.intp], start: int, end: int) -> int:
        def count() -> int:
            return int(np.count_nonzero(places[part.postings.rows[start:end]] != HIDDEN))

        return self.remembered((part, start), count) if end - start >= COMMON else count()


class Views:
    """A cache of the latest views of an index. People who may read the same documents share a view."""

    def __init__(self, index: Index) -> None:
        most = min(max(VIEW_PASSAGES // (len(index.ids) + 1), 2), MOST_VIEWS)
        self.index, self._view = index, lru_cache(most)(partial(View, index))

    def of(self, user: User, collections: Sequence[str], document_id: str | None = None, *, old: bool = False) -> View:
        """Return a view of one document, or else of the current ones. With `old`, it has the superseded ones too."""
        readable = self.index.audiences.readable(user, collections)
        if document_id is not None:
            readable &= np.array([owner.id == document_id for owner in self.index.owners], bool)
        elif not old:
            readable &= self.index.is_current
        return self._view(np.packbits(readable).tobytes())


def _products(matrix: NDArray[np.float32], rows: NDArray[np.intp], vector: NDArray[np.float32]) -> NDArray[np.float32]:
    """Return the vector's product with each of these rows.

    It does not use `@`, whose threads spin while a model needs the cores.
    """
    if len(rows) == len(matrix):
        return np.asarray(np.vecdot(matrix, vector))
    pieces = np.array_split(rows, len(rows) // GATHERED + 1)
    return np.concatenate([np.vecdot(matrix.take(piece, axis=0), vector) for piece in pieces])


def _places(index: Index, visible: NDArray[np.bool_]) -> dict[Part, NDArray[np.intp]]:
    """Return each part's passages' rows in the view, or `HIDDEN`. A part with no passage in view is left out."""
    in_view, start = np.where(visible, visible.cumsum() - 1, HIDDEN), 0
    places: dict[Part, NDArray[np.intp]] = {}
    for part, rows in index.pieces:
        piece = slice(start, start := start + rows.stop - rows.start)
        if visible[piece].any():
            if part not in places:
                places[part] = np.full(len(part.columns.ids), HIDDEN)
            places[part][rows] = in_view[piece]
    return places
