"""Vector search on PostgreSQL. Statements name their model and dimension, to match that model's partial index."""

import hashlib
from collections.abc import Collection
from functools import cache

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from deskhand.core.errors import ConfigError
from deskhand.knowledge.index.parts import Audience
from deskhand.store.database import cause
from deskhand.store.tables.documents import documents, passages, vectors

INDEX_LIMIT = 4000
"""The most dimensions that pgvector can index."""

_FIX = "Install pgvector 0.8 or later and run `CREATE EXTENSION vector` as a superuser, or set EMBEDDING_MODEL=none."
_INSTALLED = sa.text("SELECT extversion FROM pg_extension WHERE extname = 'vector'")
_AVAILABLE = sa.text("SELECT default_version FROM pg_available_extensions WHERE name = 'vector'")


def install(connection: sa.Connection) -> None:
    try:
        if not connection.scalar(_INSTALLED):  # Azure refuses the statement to most roles, even if it would do nothing.
            connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS vector")
    except sa.exc.DBAPIError as error:
        if error.connection_invalidated:
            raise
        raise ConfigError(f"PostgreSQL cannot search vectors: {cause(error)}. {_FIX}") from error
    _check_version(connection.execute(_INSTALLED).scalar_one())


def check(connection: sa.Connection) -> str:
    """Raise if `install` is sure to fail, and return a warning if it may. This changes nothing."""
    if not (version := (installed := connection.scalar(_INSTALLED)) or connection.scalar(_AVAILABLE)):
        raise ConfigError(f"PostgreSQL cannot search vectors, since it lacks pgvector. {_FIX}")
    _check_version(version)
    if installed or connection.scalar(sa.select(sa.func.current_setting("is_superuser"))) == "on":
        return ""
    return (
        "pgvector is not turned on in this database, and this user may lack the right. Run `CREATE EXTENSION vector`."
    )


def _check_version(version: str) -> None:
    if [int(part) for part in version.split(".")[:2]] < [0, 8]:
        raise ConfigError(f"pgvector is at {version}. Install 0.8 or later, and run `ALTER EXTENSION vector UPDATE`.")


class _HalfVector(sa.types.UserDefinedType[str]):
    cache_ok = True

    def __init__(self, dimensions: int) -> None:
        self.dimensions = dimensions

    def get_col_spec(self, **_: object) -> str:
        return f"halfvec({self.dimensions})"


class Space:
    """The vectors that one model made."""

    def __init__(self, model: str, dimensions: int) -> None:
        self._dimensions, self._type = dimensions, _HalfVector(dimensions)
        self._name = f"deskhand_hnsw_{hashlib.sha256(f'{model} {dimensions}'.encode()).hexdigest()[:16]}"
        self._ours = sa.and_(
            vectors.c.model == sa.literal(model, literal_execute=True),
            vectors.c.dimensions == sa.literal(dimensions, literal_execute=True),
        )
        stored, given = (sa.cast(one, self._type) for one in (vectors.c.vector, sa.bindparam("given", type_=sa.Text)))
        self._distance = stored.op("<#>", return_type=sa.Float())(given)
        among = vectors.c.passage_id == sa.any_(sa.bindparam("ids", type_=sa.ARRAY(sa.BigInteger)))
        self._cosines = sa.select(vectors.c.passage_id, -self._distance).where(self._ours, among)

    def create_index(self, connection: sa.Connection) -> None:
        if self._dimensions > INDEX_LIMIT or connection.scalar(sa.select(sa.func.to_regclass(self._name))):
            return
        ours = self._ours.compile(connection, compile_kwargs={"literal_binds": True})
        using = f"hnsw ((vector::{self._type.get_col_spec()}) halfvec_ip_ops)"
        connection.exec_driver_sql(f"CREATE INDEX {self._name} ON {vectors.name} USING {using} WHERE {ours}")

    def cosines(self, connection: sa.Connection, vector: NDArray[np.float32], ids: list[int]) -> dict[int, float]:
        found = connection.execute(self._cosines, {"ids": ids, **_given(vector)})
        return {passage_id: cosine for passage_id, cosine in found}  # noqa: C416

    def nearest(
        self,
        connection: sa.Connection,
        vector: NDArray[np.float32],
        team: str,
        audiences: Collection[Audience],
        count: int,
        document: str | None = None,
    ) -> list[int]:
        """The index is scanned until enough passages pass the filter. If it gives up first, every vector is."""
        scan = sa.func.set_config("hnsw.iterative_scan", "relaxed_order", True)
        connection.execute(sa.select(scan, sa.func.set_config("hnsw.ef_search", "200", True)))
        readable = sa.tuple_(documents.c.collection, documents.c.groups).in_(list(audiences))
        query = sa.select(vectors.c.passage_id).select_from(vectors.join(passages).join(documents))
        query = query.where(self._ours, documents.c.team == team, readable).limit(count)
        if document is not None:
            query = query.where(documents.c.id == document)
        found = connection.scalars(query.order_by(self._distance), _given(vector)).all()
        if len(found) < count:
            unindexed = self._distance + 0
            found = connection.scalars(query.order_by(unindexed), _given(vector)).all()
        return list(found)


space = cache(Space)


def _given(vector: NDArray[np.float32]) -> dict[str, str]:
    return {"given": f"[{','.join(f'{number:.5g}' for number in vector.tolist())}]"}
