"""Vectors are made behind the keyword index, from stored passages: the work left is whatever lacks one."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from deskhand.core.errors import DeskhandError
from deskhand.knowledge.catalog import Catalog, change
from deskhand.knowledge.index import pgvector
from deskhand.knowledge.index.embedding import Embedding
from deskhand.knowledge.ingest.progress import Progress, Report, unreported
from deskhand.store.database import Database
from deskhand.store.locks import exclusive
from deskhand.store.tables.documents import documents, passages, vectors

BATCH = 32

log = logging.getLogger(__name__)


class Backfill:
    def __init__(self, database: Database, embedding: Embedding, team: str) -> None:
        self._database, self._embedding, self._team = database, embedding, team
        self._task: asyncio.Task[None] | None = None
        self._more = False
        self.report: Report = unreported
        self.fault = ""
        """Why the last attempt stopped, if it did."""

    def start(self) -> asyncio.Task[None]:
        """See to it that every passage stored so far gets a vector. The task never fails; see `fault`."""
        self._more = True
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._run())
        return self._task

    def has_work(self, dimensions: NDArray[np.int32]) -> bool:
        """Given the size of each passage's vector. Asking the database would go through all its passages."""
        current = self._embedding.dimensions
        return bool(self.fault or (dimensions != current if current else dimensions == 0).any())

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def check(self) -> None:
        if self._database.postgres:
            await change(self._database, lambda catalog: pgvector.install(catalog.connection))

    def _lacking(self) -> sa.ColumnElement[bool]:
        current = [vectors.c.passage_id == passages.c.id, vectors.c.model == self._embedding.model]
        if self._embedding.dimensions:
            current.append(vectors.c.dimensions == self._embedding.dimensions)
        return ~sa.exists().where(*current)

    async def _run(self) -> None:
        try:
            while self._more:
                self._more = False
                await self._fill()
            self.fault = ""
        except Exception as error:
            if str(error) != self.fault:
                unforeseen = not isinstance(error, DeskhandError)
                log.warning("New passages are found by keywords alone: %s", error, exc_info=unforeseen)
            self.fault = str(error)

    async def _fill(self) -> None:
        """Newest first, and afresh when more arrive, so that an upload does not wait behind a large folder."""
        ours = sa.select(passages.c.id).join(documents).where(documents.c.team == self._team)
        newest_first = ours.where(self._lacking()).order_by(passages.c.id.desc())
        if not (ids := await self._database.read(lambda connection: connection.scalars(newest_first).all())):
            return
        async with exclusive(self._database, "embed", self._team, wait=False) as held:
            if not held:
                return
            await self.check()
            for start in range(0, len(ids), BATCH):
                self.report(Progress(start, len(ids), "embedding"))
                await self._embed(ids[start : start + BATCH])
                if self._more:
                    return
            self.report(Progress(len(ids), len(ids), "embedding"))

    async def _embed(self, ids: Sequence[int]) -> None:
        query = sa.select(*passages.c["id", "heading", "text"]).where(passages.c.id.in_(ids), self._lacking())
        if rows := await self._database.read(lambda connection: connection.execute(query).all()):
            made = await self._embedding.of_passages([(row.heading, row.text) for row in rows])
            by_id = {row.id: vector for row, vector in zip(rows, made, strict=True)}
            await change(self._database, partial(self._store, made=by_id, dimensions=made.shape[1]))

    def _store(self, catalog: Catalog, made: dict[int, NDArray[np.float32]], dimensions: int) -> None:
        postgres, model = self._database.postgres, self._embedding.model
        if postgres:
            pgvector.Space(model, dimensions).create_index(catalog.connection)
        if remaining := catalog.connection.scalars(sa.select(passages.c.id).where(passages.c.id.in_(made))).all():
            packed = {key: made[key].tolist() if postgres else made[key].astype("<f4").tobytes() for key in remaining}
            shared = {"model": model, "dimensions": dimensions}
            catalog.put(vectors, [{"passage_id": key, "vector": vector, **shared} for key, vector in packed.items()])
            catalog.touch(remaining)
