"""Make vectors in the background for the stored passages that lack one. Keywords find those passages meanwhile."""

import asyncio
import logging
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from deskhand.core.errors import DeskhandError
from deskhand.knowledge.index import pgvector
from deskhand.knowledge.index.embedding import Embedding
from deskhand.knowledge.ingest.progress import Progress, Report, unreported
from deskhand.store import documents, vectors
from deskhand.store.database import Database
from deskhand.store.locks import exclusive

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
        """Start making a vector for every passage stored so far. The task never raises, and sets `fault` instead."""
        self._more = True
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._run())
        return self._task

    def has_work(self, dimensions: NDArray[np.int32]) -> bool:
        """Return whether any vector is missing, given each passage's vector size from the index.

        Asking the database would go through all its passages.
        """
        current = self._embedding.dimensions
        return bool(self.fault or (dimensions != current if current else dimensions == 0).any())

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def check(self) -> None:
        if self._database.postgres:
            await documents.change(self._database, pgvector.install)

    async def _run(self) -> None:
        try:
            while self._more:
                self._more = False
                await self._fill()
                if self._database.postgres:
                    await self._database.write(vectors.drop_unused_indexes)
            self.fault = ""
        except Exception as error:
            if str(error) != self.fault:
                unforeseen = not isinstance(error, DeskhandError)
                log.warning("New passages are found by keywords alone: %s", error, exc_info=unforeseen)
            self.fault = str(error)

    async def _fill(self) -> None:
        """Embed the newest passages first.

        Stop when more arrive, so that an upload does not wait behind a large folder.
        """
        model, dimensions = self._embedding.model, self._embedding.dimensions
        if not (ids := await self._database.read(lambda c: vectors.missing_ids(c, self._team, model, dimensions))):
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
        model, dimensions = self._embedding.model, self._embedding.dimensions
        if texts := await self._database.read(lambda c: vectors.missing_texts(c, ids, model, dimensions)):
            made = await self._embedding.of_passages(list(texts.values()))
            by_id = dict(zip(texts, made, strict=True))
            await documents.change(self._database, lambda c: vectors.save(c, model, made.shape[1], by_id))
