"""A question in, the best passages that its asker may read out."""

import asyncio
from collections.abc import Callable, Sequence

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from deskhand.knowledge.index import fusion, pgvector, terms
from deskhand.knowledge.index.embedding import Embedding
from deskhand.knowledge.index.keywords import bm25
from deskhand.knowledge.index.segments import Audience, Segment
from deskhand.knowledge.retriever import Passage
from deskhand.store.database import Database
from deskhand.store.documents import documents, passages, segments
from deskhand.text import clean
from deskhand.user import User

QUERY_LIMIT = 2000
"""Characters of a query that count."""
EXACT = 4000
"""Up to this many vectors, PostgreSQL compares them all. That is quicker than hunting for them through an index."""
CANDIDATES = 30
"""Past that, how many passages each side puts forward, at least."""
SAMPLE = 1000
"""How many cosines show what an ordinary one is, for this query."""


class View:
    """The part of the index that one search may see. Arrays over it are in the order of `ids`."""

    def __init__(
        self, loaded: Sequence[Segment], user: User, collections: Sequence[str], document: str | None = None
    ) -> None:
        def allowed(audience: Audience) -> bool:
            return audience[0] in collections and user.may_see(audience[1])

        masks = [(segment, segment.visible(allowed, document)) for segment in loaded]
        self.document = document
        self.parts = [(segment, mask) for segment, mask in masks if mask.any()]
        self.audiences = {one for segment, _ in self.parts for one in segment.audiences if allowed(one)}
        self.ids = self.gather(lambda segment: segment.ids)
        self.dimensions = self.gather(lambda segment: segment.dimensions)

    def gather(self, of: Callable[[Segment], np.ndarray]) -> np.ndarray:
        return np.concatenate([of(segment)[mask] for segment, mask in self.parts] or [np.empty(0)])

    def spread(self, by_id: dict[int, float]) -> NDArray[np.float64]:
        """NaN for the passages that are not given."""
        values = np.full(len(self.ids), np.nan)
        values[self.ids.searchsorted(list(by_id))] = list(by_id.values())
        return values


class Searcher:
    def __init__(self, database: Database, embedding: Embedding | None, team: str) -> None:
        self._database, self._embedding, self._team = database, embedding, team
        self._model = embedding.model if embedding else ""
        self._segments: dict[int, Segment] = {}
        self._loading = asyncio.Lock()

    async def refresh(self) -> list[Segment]:
        """Load what has changed, on whichever replica it did."""
        async with self._loading:
            return await self._database.read(self._load)

    async def search(
        self, query: str, user: User, collections: Sequence[str], limit: int, document: str | None = None
    ) -> list[Passage]:
        """With a `document` id, only that document is searched."""
        query = clean(query.strip()[:QUERY_LIMIT])
        view = View(await self.refresh(), user, collections, document)
        if not (query and view.parts):
            return []
        vector = await self._embedding.of_query(query) if self._embedding and view.dimensions.any() else None
        return await self._database.read(lambda connection: self._rank(connection, view, query, vector, limit))

    async def holding(self, text: str, user: User, collections: Sequence[str]) -> list[int]:
        """The ids of the readable passages that have all the terms of a text, in ascending order.

        Every passage that holds the text as whole words, or as a run of Chinese characters, is among them.
        """
        view = View(await self.refresh(), user, collections)
        return await asyncio.to_thread(_holding, view, clean(text))

    def _load(self, connection: sa.Connection) -> list[Segment]:
        loaded = {}  # Not changed in place: the thread of a cancelled search may still be in here.
        for number, revision in connection.execute(sa.select(segments).order_by(segments.c.number)).all():
            segment = self._segments.get(number)
            if not segment or segment.revision != revision:
                segment = Segment(connection, number, revision, self._model, self._team)
            loaded[number] = segment
        self._segments = loaded
        return list(loaded.values())

    def _rank(
        self, connection: sa.Connection, view: View, query: str, vector: NDArray[np.float32] | None, limit: int
    ) -> list[Passage]:
        nats = fusion.from_keywords(*bm25(query, [(segment.postings, mask) for segment, mask in view.parts]))
        if vector is not None and len(embedded := np.flatnonzero(view.dimensions == len(vector))):
            sample = embedded[:: -(-len(embedded) // SAMPLE)]
            if not self._database.postgres:
                cosines = view.gather(lambda segment: segment.cosines(vector)).astype(float)
            else:
                space, rows = pgvector.Space(self._model, len(vector)), embedded
                if len(embedded) > EXACT:
                    count = max(limit, CANDIDATES)
                    ids = space.nearest(connection, vector, self._team, view.audiences, count, view.document)
                    nearest = np.isin(view.ids, ids)
                    rows = np.concatenate([sample, _best(nats, count), np.flatnonzero(nearest)])
                cosines = view.spread(space.cosines(connection, vector, view.ids[rows].tolist()))
            nats += fusion.from_cosines(cosines, sample)
        best = _best(nats, limit)
        scores = zip(view.ids[best].tolist(), fusion.as_score(nats[best]).tolist(), strict=True)
        return _fetch(connection, view, dict(scores))


def _holding(view: View, text: str) -> list[int]:
    either = terms.required(text)
    held = view.gather(lambda segment: np.any([segment.postings.hold_all(hashes) for hashes in either], axis=0))
    return list(view.ids[np.flatnonzero(held)].tolist())


def _best(scores: NDArray[np.float64], count: int) -> NDArray[np.intp]:
    """The rows of the highest scores above zero, highest first. Ties go to the older passage."""
    floor = np.partition(scores, -count)[-count] if count < len(scores) else 0
    rows = np.flatnonzero((scores > 0) & (scores >= floor))
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]


def _fetch(connection: sa.Connection, view: View, scores: dict[int, float]) -> list[Passage]:
    """The filter is applied once more, for a document that was restricted while we searched."""
    query = (
        sa.select(*passages.c["id", "text", "heading", "place", "page", "document_id"])
        .add_columns(documents.c.name.label("source"), *documents.c["collection", "groups", "url"])
        .join_from(passages, documents)
        .where(passages.c.id.in_(scores))
    )
    rows = {row.id: row for row in connection.execute(query) if (row.collection, row.groups) in view.audiences}
    return [Passage(**rows[key]._asdict(), score=score) for key, score in scores.items() if key in rows]
