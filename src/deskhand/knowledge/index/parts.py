"""A part of the index holds the passages of some segments as arrays. It never changes, so searches can share it."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.index.postings import Postings
from deskhand.knowledge.index.sketches import Sketches
from deskhand.knowledge.index.terms import pack_name
from deskhand.readers.formats import suffix_of
from deskhand.store import passages, segments
from deskhand.store.database import Connection
from deskhand.store.passages import IndexRow

Revisions = Mapping[int, str]
"""The revision of each segment, by its number. `store/segments.py` explains both."""


class Owner(NamedTuple):
    """The document that a passage belongs to."""

    id: str
    name_terms: bytes
    collection: str
    groups: tuple[str, ...]
    reader_keys: tuple[str, ...]
    """The keys of its lists of readers. `store/reader_lists.py` explains them."""
    suffix: str = ""
    """The suffix of its format, such as `.pdf`."""
    language: str = ""
    is_superseded: bool = False

    @classmethod
    def of(cls, row: IndexRow) -> "Owner":
        groups, keys = tuple(json.loads(row.groups_json)), tuple(row.reader_keys.split())
        traits = row.format or suffix_of(row.document_name), row.language, bool(row.superseded_by)
        return cls(row.document_id, pack_name(row.document_name), row.collection, groups, keys, *traits)


class Columns(NamedTuple):
    """Arrays with one value for each passage, in the order of their ids."""

    ids: NDArray[np.int64]
    owner: NDArray[np.int32]
    """The index of the passage's document in the part's `owners`."""
    sections: NDArray[np.int64]
    """A number that is the same for the passages under one heading on one page."""
    dimensions: NDArray[np.int32]
    """The size of the passage's vector, or 0 if this model has not made one."""


class Vectors(NamedTuple):
    """A part's vectors of one size."""

    rows: NDArray[np.intp]
    """The row of the passage that each vector belongs to."""
    matrix: NDArray[np.float32]
    sketches: Sketches


@dataclass(frozen=True, eq=False)
class Part:
    revisions: Revisions
    owners: list[Owner]
    columns: Columns
    postings: Postings
    vectors: dict[int, Vectors]
    """The vectors, by their size. This is empty on PostgreSQL, which compares vectors itself."""
    release: Callable[[], None] = lambda: None
    """If the arrays are in a file, this takes the pages that were read out of the process's memory."""
    is_altered: Callable[[], bool] = lambda: False
    """If the arrays are in a file, this says whether something has written to it since it was opened."""

    @classmethod
    def read(cls, connection: Connection, revisions: Revisions, model: str, team: str) -> Self:
        """Read a part from the database. The segments must be neighbours, or have only empty ones between them."""
        owners: dict[str, Owner] = {}
        ids, terms, owned, sections, dimensions, matrices = [], [], [], [], [], dict[int, bytearray]()
        for row in passages.for_index(connection, team, model, revisions.keys()):
            id, its_terms, owner, heading, place, size, vector = row[:7]
            if owner not in owners:
                owners[owner] = Owner.of(row)
            ids.append(id)
            terms.append(its_terms)
            owned.append(owner)
            sections.append(blake2b(f"{owner}\0{heading}\0{place}".encode(), digest_size=8).digest())
            dimensions.append(size or 0)
            if size and vector:
                matrices.setdefault(size, bytearray()).extend(vector)
        sizes = np.array(dimensions, np.int32)
        columns = Columns(np.array(ids, np.int64), numbered(owned), np.frombuffer(b"".join(sections), np.int64), sizes)
        whole = {size: np.frombuffer(matrix, "<f4").reshape(-1, size) for size, matrix in matrices.items()}
        made = {size: Vectors(np.flatnonzero(sizes == size), one, Sketches.of(one)) for size, one in whole.items()}
        return cls(dict(revisions), list(owners.values()), columns, Postings.of(terms), made)

    def rows_of(self, segment: int) -> slice:
        ids = segments.id_range(segment)
        return slice(*self.columns.ids.searchsorted([ids.start, ids.stop]).tolist())


def numbered(values: Iterable[object]) -> NDArray[np.int32]:
    """Number the values in the order in which they first occur. Equal values get the same number."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(one, len(numbers)) for one in values], np.int32)
