"""A question in, the best passages that its asker may read out."""

import asyncio
from collections.abc import Iterator, Sequence

import numpy as np
import sqlalchemy as sa
from numpy.typing import NDArray

from deskhand.knowledge.index import fusion, keywords, pgvector
from deskhand.knowledge.index.copies import copies_last
from deskhand.knowledge.index.embedding import Embedding
from deskhand.knowledge.index.keywords import Scores, best
from deskhand.knowledge.index.segments import Index, Segment, places_in_groups
from deskhand.knowledge.index.view import View
from deskhand.knowledge.retriever import Passage
from deskhand.store.database import Database
from deskhand.store.documents import documents, passages, segments
from deskhand.text import clean
from deskhand.user import User

__all__ = ["Searcher", "View"]

QUERY_LIMIT = 2000
"""Characters of a query that count."""
EXACT = 4000
"""Up to this many vectors, PostgreSQL compares them all. That is quicker than hunting for them through an index."""
CANDIDATES = 30
"""Past that, how many passages each side puts forward, at least."""
SAMPLE = 1000
"""How many cosines show what an ordinary one is, for this query."""
DEPTH = 1000
"""How far down the ranking a search goes to get past copies."""
SAME_SECTION = 0.7
"""What a passage's match counts for, if its section has a better one and it lacks part of the query."""


class Searcher:
    def __init__(self, database: Database, embedding: Embedding | None, team: str) -> None:
        self._database, self._embedding, self._team = database, embedding, team
        self._model = embedding.model if embedding else ""
        self._loaded: tuple[dict[int, Segment], Index] = {}, Index([])
        self._loading = asyncio.Lock()

    async def refresh(self) -> Index:
        """Load what has changed, on whichever replica it did."""
        async with self._loading:
            return await self._database.search(self._load)

    async def search(
        self, query: str, user: User, collections: Sequence[str], limit: int, document: str | None = None
    ) -> list[Passage]:
        """With a `document` id, only that document is searched."""
        query = clean(query.strip()[:QUERY_LIMIT])
        view = View(await self.refresh(), user, collections, document)
        if not (query and len(view.ids)):
            return []
        vector = await self._embedding.of_query(query) if self._embedding and view.dimensions.any() else None
        return await self._database.search(lambda connection: self._rank(connection, view, query, vector, limit))

    async def holding(self, text: str, user: User, collections: Sequence[str]) -> list[int]:
        """The ids of the readable passages that have all the terms of a text, in ascending order.

        Every passage that holds the text as whole words, or as a run of Chinese characters, is among them.
        """
        view = View(await self.refresh(), user, collections)
        if not len(view.ids):
            return []
        return list(view.ids[await asyncio.to_thread(keywords.holding, clean(text), view)].tolist())

    def _load(self, connection: sa.Connection) -> Index:
        before, index = self._loaded
        loaded = {}  # Not changed in place: the thread of a cancelled search may still be in here.
        for number, revision in connection.execute(sa.select(segments).order_by(segments.c.number)).all():
            segment = before.get(number)
            if not segment or segment.revision != revision:
                segment = Segment(connection, number, revision, self._model, self._team)
            loaded[number] = segment
        if loaded != before:
            index = Index(list(loaded.values()))
            self._loaded = loaded, index
        return index

    def _rank(
        self, connection: sa.Connection, view: View, query: str, vector: NDArray[np.float32] | None, limit: int
    ) -> list[Passage]:
        match = keywords.match(query, view)
        nats = fusion.from_keywords(match.scores, match.completeness)
        if vector is not None and len(embedded := np.flatnonzero(view.dimensions == len(vector))):
            sample = embedded[:: -(-len(embedded) // SAMPLE)]
            if not self._database.postgres:
                cosines = view.cosines(vector)
            else:
                space, rows = pgvector.Space(self._model, len(vector)), embedded
                if len(embedded) > EXACT:
                    count = max(limit, CANDIDATES)
                    ids = space.nearest(connection, vector, self._team, view.audiences, count, view.document_id)
                    rows = np.concatenate([sample, best(nats, 10 * count), np.flatnonzero(np.isin(view.ids, ids))])
                cosines = view.spread(space.cosines(connection, vector, view.ids[rows].tolist()))
            nats += fusion.from_cosines(cosines, sample)
        return copies_last(_fetch(connection, view, _ranking(view, nats, match.completeness), 2 * limit), query, limit)


def _ranking(view: View, nats: Scores, completeness: Scores) -> list[tuple[int, float]]:
    """Ids and scores, best first. A section's best passage stands for it, and its others give way a little."""
    rows = best(nats, DEPTH)
    nats = nats[rows] * np.where(places_in_groups(view.section[rows]), completeness[rows].clip(SAME_SECTION, 1), 1)
    order = best(nats, DEPTH)
    return list(zip(view.ids[rows[order]].tolist(), fusion.as_score(nats[order]).tolist(), strict=True))


def _fetch(connection: sa.Connection, view: View, ranking: list[tuple[int, float]], batch: int) -> Iterator[Passage]:
    """The filter is applied once more, for a document that was restricted while we searched."""
    query = (
        sa.select(*passages.c["id", "text", "heading", "place", "page", "document_id"])
        .add_columns(documents.c.name.label("source"), *documents.c["collection", "groups", "url"])
        .join_from(passages, documents)
    )
    while scores := dict(ranking[:batch]):
        found = connection.execute(query.where(passages.c.id.in_(scores)))
        rows = {row.id: row for row in found if (row.collection, row.groups) in view.audiences}
        yield from (Passage(**rows[key]._asdict(), score=score) for key, score in scores.items() if key in rows)
        ranking, batch = ranking[batch:], 4 * batch
