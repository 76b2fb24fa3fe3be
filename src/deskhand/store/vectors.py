"""The repository of the passages' vectors, and their search on PostgreSQL with the pgvector extension."""

import hashlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from deskhand.store import segments
from deskhand.store.database import Connection, cause, upsert
from deskhand.store.tables.documents import documents, passages, vectors

INDEX_LIMIT = 4000
"""The most dimensions that pgvector can index."""
_INDEX_PREFIX = "deskhand_hnsw_"


def missing_ids(connection: Connection, team: str, model: str, dimensions: int | None) -> list[int]:
    """Return the ids of the team's passages that lack a vector of this model and size, newest first."""
    searched = documents.c.team == team, ~documents.c.excluded
    query = sa.select(passages.c.id).join(documents).where(*searched, _lacks_vector(model, dimensions))
    return list(connection.scalars(query.order_by(passages.c.id.desc())))


def missing_texts(
    connection: Connection, ids: Collection[int], model: str, dimensions: int | None
) -> dict[int, tuple[str, str]]:
    """Return the heading and text, by id, of those of these passages that still lack such a vector."""
    query = sa.select(*passages.c["id", "heading", "text"])
    rows = connection.execute(query.where(passages.c.id.in_(ids), _lacks_vector(model, dimensions)))
    return {id: (heading, text) for id, heading, text in rows}


def save(connection: Connection, model: str, dimensions: int, by_passage: Mapping[int, NDArray[np.float32]]) -> None:
    """Store the vectors of those passages that still exist. On PostgreSQL, the model's index is created first."""
    if postgres := connection.dialect.name == "postgresql":
        Space(model, dimensions).create_index(connection)
    if ids := connection.scalars(sa.select(passages.c.id).where(passages.c.id.in_(by_passage))).all():
        packed = {id: by_passage[id].tolist() if postgres else by_passage[id].astype("<f4").tobytes() for id in ids}
        shared = {"model": model, "dimensions": dimensions}
        upsert(connection, vectors, [{"passage_id": id, "vector": vector, **shared} for id, vector in packed.items()])
        segments.touch(connection, ids)


def drop_unused_indexes(connection: Connection) -> None:
    """On PostgreSQL, drop the index of each model that has no vectors left, since an index never shrinks.

    Searches would queue behind a wait for the table, so if a backup holds it, this is left for another time.
    """
    query = "SELECT indexname FROM pg_indexes WHERE schemaname = current_schema() AND starts_with(indexname, :prefix)"
    if len(names := set(connection.scalars(sa.text(query), {"prefix": _INDEX_PREFIX}))) < 2:
        return
    used = connection.execute(sa.select(vectors.c.model, vectors.c.dimensions).distinct())
    for name in names - {Space(*one).name for one in used}:
        with suppress(sa.exc.OperationalError), connection.begin_nested():
            connection.exec_driver_sql("SET LOCAL lock_timeout = '1s'")
            connection.exec_driver_sql(f"DROP INDEX {name}")


def _lacks_vector(model: str, dimensions: int | None) -> sa.ColumnElement[bool]:
    """Return the condition that a passage has no vector of this model. With no `dimensions`, any size will do."""
    current = [vectors.c.passage_id == passages.c.id, vectors.c.model == model]
    if dimensions:
        current.append(vectors.c.dimensions == dimensions)
    return ~sa.exists().where(*current)


def extension_version(connection: Connection, *, installed: bool) -> str | None:
    """Return the version of pgvector that is `installed` in this database, or with False the one on offer."""
    if installed:
        query = "SELECT extversion FROM pg_extension WHERE extname = 'vector'"
    else:
        query = "SELECT default_version FROM pg_available_extensions WHERE name = 'vector'"
    version: str | None = connection.scalar(sa.text(query))
    return version


def create_extension(connection: Connection) -> str | None:
    """Install pgvector in this database. If PostgreSQL refuses, return its reason."""
    try:
        connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS vector")
    except sa.exc.DBAPIError as error:
        if error.connection_invalidated:
            raise
        return cause(error)
    return None


def is_superuser(connection: Connection) -> bool:
    return bool(connection.scalar(sa.select(sa.func.current_setting("is_superuser"))) == "on")


class _HalfVector(sa.types.UserDefinedType[str]):
    cache_ok = True

    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions

    def get_col_spec(self, **_: object) -> str:
        return f"halfvec({self.dimensions})"


class IdSet:
    """A set of passage ids, at one bit for each id in their range, so that a statement can carry a million."""

    def __init__(self, ids: NDArray[np.int64]) -> None:
        """The ids must ascend, and there must be at least one."""
        self._first, self._last = int(ids[0]), int(ids[-1])
        present = np.zeros(self._last - self._first + 1, bool)
        present[ids - self._first] = True
        self._bits = np.packbits(present, bitorder="little").tobytes()

    def has(self, id: sa.ColumnElement[int]) -> sa.ColumnElement[bool]:
        bit = sa.func.get_bit(sa.literal(self._bits, sa.LargeBinary), id - self._first)
        return sa.case((id.between(self._first, self._last), bit), else_=0) != 0


class Space:
    """The vectors of one model and size on PostgreSQL.

    Each statement has the model and size written into it, so that PostgreSQL can use their partial index.
    """

    def __init__(self, model: str, dimensions: int) -> None:
        self._dimensions, self._type = dimensions, _HalfVector(dimensions)
        self.name = f"{_INDEX_PREFIX}{hashlib.sha256(f'{model} {dimensions}'.encode()).hexdigest()[:16]}"
        self._ours = sa.and_(
            vectors.c.model == sa.literal(model, literal_execute=True),
            vectors.c.dimensions == sa.literal(dimensions, literal_execute=True),
        )
        stored, given = (sa.cast(one, self._type) for one in (vectors.c.vector, sa.bindparam("given", type_=sa.Text)))
        self._distance = stored.op("<#>", return_type=sa.Float())(given)
        among = vectors.c.passage_id == sa.any_(sa.bindparam("ids", type_=sa.ARRAY(sa.BigInteger)))
        self._cosines = sa.select(vectors.c.passage_id, -self._distance).where(self._ours, among)

    def create_index(self, connection: Connection) -> None:
        if self._dimensions > INDEX_LIMIT or connection.scalar(sa.select(sa.func.to_regclass(self.name))):
            return
        ours = self._ours.compile(connection, compile_kwargs={"literal_binds": True})
        using = f"hnsw ((vector::{self._type.get_col_spec()}) halfvec_ip_ops)"
        connection.exec_driver_sql(f"CREATE INDEX {self.name} ON {vectors.name} USING {using} WHERE {ours}")

    def cosines(self, connection: Connection, vector: NDArray[np.float32], ids: list[int]) -> dict[int, float]:
        found = connection.execute(self._cosines, {"ids": ids, **_given(vector)})
        return {passage_id: cosine for passage_id, cosine in found}  # noqa: C416

    def nearest(self, connection: Connection, vector: NDArray[np.float32], among: IdSet, count: int) -> list[int]:
        """Return the ids of the nearest passages among these.

        The index is scanned until enough passages pass that filter. If it gives up first, every vector is compared.
        """
        scan = sa.func.set_config("hnsw.iterative_scan", "relaxed_order", True)
        connection.execute(sa.select(scan, sa.func.set_config("hnsw.ef_search", "200", True)))
        query = sa.select(vectors.c.passage_id).where(self._ours, among.has(vectors.c.passage_id)).limit(count)
        found = connection.scalars(query.order_by(self._distance), _given(vector)).all()
        if len(found) < count:
            unindexed = self._distance + 0
            found = connection.scalars(query.order_by(unindexed), _given(vector)).all()
        return list(found)


space = cache(Space)


def _given(vector: NDArray[np.float32]) -> dict[str, str]:
    return {"given": f"[{','.join(f'{number:.5g}' for number in vector.tolist())}]"}
