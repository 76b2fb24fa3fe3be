"""The index as a search needs it: arrays in memory, loaded from the database a segment at a time."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from deskhand.knowledge.catalog import in_segment
from deskhand.knowledge.index.keywords import Postings
from deskhand.store.documents import documents, passages, vectors

T = TypeVar("T")

Audience = tuple[str, tuple[str, ...]]
"""A collection and groups: all that decides who may read a passage."""


class Segment:
    """Never changed once loaded, so searches share it without a lock."""

    def __init__(self, connection: sa.Connection, number: int, revision: str, model: str, team: str) -> None:
        self.revision = revision
        in_memory = connection.dialect.name == "sqlite"  # PostgreSQL compares vectors itself.
        query = (
            sa.select(passages.c.id, passages.c.terms, documents.c.collection, documents.c.groups, vectors.c.dimensions)
            .add_columns(vectors.c.vector if in_memory else sa.null(), passages.c.document_id)
            .join_from(passages, documents)
            .outerjoin(vectors, (vectors.c.passage_id == passages.c.id) & (vectors.c.model == model))
            .where(in_segment(number), documents.c.team == team)
            .order_by(passages.c.id)
        )
        rows = connection.execute(query).all()
        ids, terms, collections, groups, dimensions, packed, owners = zip(*rows, strict=True) if rows else [()] * 7
        self.ids = np.array(ids, np.int64)
        self.postings = Postings(terms)
        self.audiences: dict[Audience, int] = {}
        self._audience = _numbered(zip(collections, groups, strict=True), self.audiences)
        self._documents: dict[str, int] = {}
        self._document = _numbered(owners, self._documents)
        self.dimensions = np.array([size or 0 for size in dimensions], np.int32)
        """Of each passage's vector; 0 if this model has not made one."""
        self._matrices = {
            size // 4: np.frombuffer(b"".join(one for one in packed if one and len(one) == size), "<f4")
            for size in {len(one) for one in packed if one}
        }

    def visible(self, allowed: Callable[[Audience], bool], document: str | None) -> NDArray[np.bool_]:
        mask = np.array([allowed(audience) for audience in self.audiences], bool)[self._audience]
        return mask if document is None else mask & (self._document == self._documents.get(document, -1))

    def cosines(self, vector: NDArray[np.float32]) -> NDArray[np.float32]:
        """For each passage; NaN where there is no vector to compare."""
        found = np.full(len(self.ids), np.nan, np.float32)
        if (matrix := self._matrices.get(len(vector))) is not None:
            # Not `@`, whose threads spin while a model needs the cores.
            found[self.dimensions == len(vector)] = np.vecdot(matrix.reshape(-1, len(vector)), vector)
        return found


def _numbered(values: Iterable[T], numbers: dict[T, int]) -> NDArray[np.uint16]:
    return np.array([numbers.setdefault(one, len(numbers)) for one in values], np.uint16)
