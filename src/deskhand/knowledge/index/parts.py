"""A part of the index: the passages of some segments, as arrays. It never changes, so searches share it freely."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple, Self

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from deskhand.knowledge.index.postings import Postings
from deskhand.knowledge.index.sketches import Sketches
from deskhand.knowledge.index.terms import pack_name
from deskhand.store.tables.documents import SEGMENT, documents, passages, vectors

Audience = tuple[str, tuple[str, ...]]
"""A collection and groups: all that decides who may read a passage."""
Revisions = Mapping[int, str]
"""By the number of each segment."""


class Owner(NamedTuple):
    """The document that a passage belongs to."""

    id: str
    audience: Audience
    name_terms: bytes


class Columns(NamedTuple):
    """A value for each passage, in the order of their ids."""

    ids: NDArray[np.int64]
    owner: NDArray[np.int32]
    """Its place in the part's `owners`."""
    sections: NDArray[np.int64]
    """The same number for the passages under one heading on one page."""
    dimensions: NDArray[np.int32]
    """Of its vector; 0 if this model has not made one."""


class Vectors(NamedTuple):
    """Those of one dimension."""

    rows: NDArray[np.intp]
    """The passage that each belongs to."""
    matrix: NDArray[np.float32]
    sketches: Sketches


@dataclass(frozen=True, eq=False)
class Part:
    revisions: Revisions
    owners: list[Owner]
    columns: Columns
    postings: Postings
    vectors: dict[int, Vectors]
    """By dimension. Empty on PostgreSQL, which compares vectors itself."""
    release: Callable[[], None] = lambda: None
    """If the arrays are in a file, this takes the pages that were read out of the process's memory."""
    is_altered: Callable[[], bool] = lambda: False
    """If the arrays are in a file, this says whether something has written to it since it was opened."""

    @classmethod
    def read(cls, connection: sa.Connection, revisions: Revisions, model: str, team: str) -> Self:
        """From the database. The segments must be neighbours, or have only empty ones between them."""
        ours = passages.c.id.between(min(revisions) * SEGMENT, (max(revisions) + 1) * SEGMENT - 1)
        packed = vectors.c.vector if connection.dialect.name == "sqlite" else sa.null().label("vector")
        query = (
            sa.select(*passages.c["id", "terms", "document_id", "heading", "place"], vectors.c.dimensions, packed)
            .add_columns(*documents.c["name", "collection"], sa.cast(documents.c.groups, sa.Text).label("groups"))
            .join_from(passages, documents)
            .outerjoin(vectors, (vectors.c.passage_id == passages.c.id) & (vectors.c.model == model))
            .where(ours, documents.c.team.concat("") == team)  # Or SQLite would go through all of the team's documents.
            .order_by(passages.c.id)
        )
        owners: dict[str, Owner] = {}
        ids, terms, owned, sections, dimensions, matrices = [], [], [], [], [], dict[int, bytearray]()
        for id, its_terms, owner, heading, place, size, vector, name, collection, groups in connection.execute(query):
            if owner not in owners:
                owners[owner] = Owner(owner, (collection, tuple(json.loads(groups))), pack_name(name))
            ids.append(id)
            terms.append(its_terms)
            owned.append(owner)
            sections.append(blake2b(f"{owner}\0{heading}\0{place}".encode(), digest_size=8).digest())
            dimensions.append(size or 0)
            if vector:
                matrices.setdefault(size, bytearray()).extend(vector)
        sizes = np.array(dimensions, np.int32)
        columns = Columns(np.array(ids, np.int64), numbered(owned), np.frombuffer(b"".join(sections), np.int64), sizes)
        whole = {size: np.frombuffer(matrix, "<f4").reshape(-1, size) for size, matrix in matrices.items()}
        made = {size: Vectors(np.flatnonzero(sizes == size), one, Sketches.of(one)) for size, one in whole.items()}
        return cls(dict(revisions), list(owners.values()), columns, Postings.of(terms), made)

    def rows_of(self, segment: int) -> slice:
        return slice(*self.columns.ids.searchsorted([segment * SEGMENT, (segment + 1) * SEGMENT]).tolist())


def numbered(values: Iterable[object]) -> NDArray[np.int32]:
    """Equal values get the same number, in the order in which they first occur."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(one, len(numbers)) for one in values], np.int32)
