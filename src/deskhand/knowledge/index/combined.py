"""All the parts combined into one index, since a document or a section may lie in several."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.index.audiences import Audiences, PackedLists
from deskhand.knowledge.index.parts import Owner, Part
from deskhand.knowledge.index.postings import Postings

OPENING = 4
"""How many passages at the start of a document count as its opening, which tends to say what it is about."""


class Index:
    """A team's whole search index. Its arrays over passages are in the order of `ids`."""

    def __init__(self, pieces: Sequence[tuple[Part, slice]], reader_lists: PackedLists | None = None) -> None:
        """`pieces` has, for each segment in order, the part that holds its current passages, and their rows there."""
        self.pieces = pieces
        self.ids = _joined(part.columns.ids[rows] for part, rows in pieces)
        self.dimensions = _joined(part.columns.dimensions[rows] for part, rows in pieces)
        self.lengths = _joined(part.postings.lengths[rows] for part, rows in pieces)
        sections = _joined(part.columns.sections[rows] for part, rows in pieces)
        self.section = np.unique(sections, return_inverse=True)[1].astype(np.int32)

        # A document that changes during a load may differ between two segments. It then counts as two.
        numbers: dict[Owner, int] = {}

        def renumbered(part: Part, rows: slice) -> NDArray[np.int32]:
            used, places = np.unique(part.columns.owner[rows], return_inverse=True)
            return np.array([numbers.setdefault(part.owners[one], len(numbers)) for one in used.tolist()], np.int32)[
                places
            ]

        self.document = _joined(renumbered(*piece) for piece in pieces)
        """For each passage, the index of its document in `owners`."""
        self.owners = list(numbers)
        self.reader_lists = reader_lists or {}
        self.audiences = Audiences(self.owners, self.reader_lists)
        self.is_current = np.array([not owner.is_superseded for owner in self.owners], bool)
        self.names = Postings.of([owner.name_terms for owner in self.owners])
        self.sizes = np.bincount(self.document)
        """How many passages each document has."""
        self.is_opening = places_in_groups(self.document) < OPENING
        for part in {part for part, _ in pieces}:
            part.release()


def places_in_groups(groups: NDArray[np.integer]) -> NDArray[np.intp]:
    """Return, for each item, how many items before it are in the same group."""
    order = np.argsort(groups, kind="stable")
    places = np.empty_like(order)
    places[order] = np.arange(len(order)) - groups[order].searchsorted(groups[order])
    return places


def _joined(arrays: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.empty(0, np.int16), *arrays])
