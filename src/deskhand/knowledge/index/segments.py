"""The index as a search needs it: arrays in memory, loaded from the database a segment at a time."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from deskhand.knowledge.catalog import in_segment
from deskhand.knowledge.index.postings import Postings
from deskhand.knowledge.index.terms import pack_name
from deskhand.store.documents import documents, passages, vectors

OPENING = 4
"""How many passages at the start of a document say what it is."""

Audience = tuple[str, tuple[str, ...]]
"""A collection and groups: all that decides who may read a passage."""


class Owner(NamedTuple):
    """The document that a passage belongs to."""

    id: str
    audience: Audience
    name_terms: bytes


class Segment:
    """Never changed once loaded, so searches share it without a lock."""

    def __init__(self, connection: sa.Connection, number: int, revision: str, model: str, team: str) -> None:
        self.revision = revision
        in_memory = connection.dialect.name == "sqlite"  # PostgreSQL compares vectors itself.
        query = (
            sa.select(*passages.c["id", "terms", "document_id", "heading", "place"], vectors.c.dimensions)
            .add_columns(vectors.c.vector if in_memory else sa.null(), *documents.c["name", "collection", "groups"])
            .join_from(passages, documents)
            .outerjoin(vectors, (vectors.c.passage_id == passages.c.id) & (vectors.c.model == model))
            .where(in_segment(number), documents.c.team == team)
            .order_by(passages.c.id)
        )
        rows = connection.execute(query).all()
        ids, terms, owners, headings, places, dimensions, packed, *_ = zip(*rows, strict=True) if rows else [()] * 7
        self.ids = np.array(ids, np.int64)
        self.postings = Postings(terms)
        one_row_each = dict(zip(owners, rows, strict=True))
        self.owners = [
            Owner(key, (row.collection, row.groups), pack_name(row.name)) for key, row in one_row_each.items()
        ]
        self.owner = _numbered(owners)
        """For each passage, its place in `owners`."""
        self.sections = np.array([*map(hash, zip(owners, headings, places, strict=True))], np.int64)
        """The same number for the passages under one heading on one page."""
        self.dimensions = np.array([size or 0 for size in dimensions], np.int32)
        """Of each passage's vector; 0 if this model has not made one."""
        self._matrices = {
            size // 4: np.frombuffer(b"".join(one for one in packed if one and len(one) == size), "<f4")
            for size in {len(one) for one in packed if one}
        }

    def cosines(self, vector: NDArray[np.float32]) -> NDArray[np.float32]:
        """For each passage; NaN where there is no vector to compare."""
        found = np.full(len(self.ids), np.nan, np.float32)
        if (matrix := self._matrices.get(len(vector))) is not None:
            # Not `@`, whose threads spin while a model needs the cores.
            found[self.dimensions == len(vector)] = np.vecdot(matrix.reshape(-1, len(vector)), vector)
        return found


class Index:
    """All the segments as one, since a document or a section may lie in several. Arrays are in the order of `ids`."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = segments
        self.ids = _joined(segment.ids for segment in segments)
        self.dimensions = _joined(segment.dimensions for segment in segments)
        self.lengths = _joined(segment.postings.lengths for segment in segments)
        self.section = np.unique(_joined(segment.sections for segment in segments), return_inverse=True)[1]

        # A document that changes during a load may differ between two segments. It then counts as two.
        numbers: dict[Owner, int] = {}
        self.document = _joined(
            np.array([numbers.setdefault(owner, len(numbers)) for owner in segment.owners], np.int32)[segment.owner]
            for segment in segments
        )
        """For each passage, its place in `owners`."""
        self.owners = list(numbers)
        self.audiences = list(dict.fromkeys(owner.audience for owner in self.owners))
        self.audience = _numbered(owner.audience for owner in self.owners)
        """For each document, its place in `audiences`."""
        self.names = Postings([owner.name_terms for owner in self.owners])
        self.sizes = np.bincount(self.document)
        """How many passages each document has."""
        self.is_opening = places_in_groups(self.document) < OPENING


def places_in_groups(groups: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each item, how many before it are in the same group."""
    order = np.argsort(groups, kind="stable")
    places = np.empty_like(order)
    places[order] = np.arange(len(order)) - groups[order].searchsorted(groups[order])
    return places


def _joined(arrays: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.empty(0, np.int32), *arrays])


def _numbered(values: Iterable[object]) -> NDArray[np.int32]:
    """Equal values get the same number, in the order in which they first occur."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(one, len(numbers)) for one in values], np.int32)
