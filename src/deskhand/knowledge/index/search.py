"""Find the best passages for a query, among those that the user may read."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deskhand.access import reading
from deskhand.core.text import clean
from deskhand.core.user import User
from deskhand.knowledge.index import fusion, keywords
from deskhand.knowledge.index.combined import Index, places_in_groups
from deskhand.knowledge.index.copies import copies_last
from deskhand.knowledge.index.embedding import Embedding
from deskhand.knowledge.index.keywords import Scores, best
from deskhand.knowledge.index.loader import Loader
from deskhand.knowledge.index.part_files import PartFiles
from deskhand.knowledge.index.view import View, Views
from deskhand.knowledge.retriever import Passage
from deskhand.store import passages, vectors
from deskhand.store.database import Connection, Database
from deskhand.store.passages import StoredPassage

QUERY_LIMIT = 2000
"""Only this many characters of a query are used."""
EXACT = 4000
"""Up to this many vectors, PostgreSQL compares them all, which is quicker than using its index."""
ALL_RANKED = 40_000
"""Up to this many passages, all are ranked, and on SQLite by their whole vectors. Beyond it, only the likeliest are."""
CANDIDATES = 30
"""When not all vectors are compared, keywords and vectors each propose at least this many passages."""
SHORTLIST = 400
"""How many of the vectors that are nearest by their sketches are compared in full."""
SAMPLE = 1000
"""How many vectors are sampled to learn what an ordinary cosine is for this query."""
DEPTH = 1000
"""How far down the ranking a search goes to get past copies."""
SAME_SECTION = 0.5
"""The least factor by which a passage's score is multiplied, if its section has a better one and it lacks query terms.
"""


class SearchResult(NamedTuple):
    passages: list[Passage]
    among_documents: int
    among_passages: int
    runners_up: list[Passage]
    """The best passage of each of the best documents, if those were asked for."""


class Searcher:
    def __init__(
        self, database: Database, embedding: Embedding | None, team: str, home: Path = Path(".deskhand")
    ) -> None:
        self._database, self._embedding, self._team = database, embedding, team
        self._model = embedding.model if embedding else ""
        self.loader = Loader(database, PartFiles(home, team, self._model), self._model, team)
        self._views = Views(Index([]))

    async def refresh(self) -> Index:
        if (index := await self.loader.refresh()) is not self._views.index:
            self._views = Views(index)
        return index

    async def view(
        self, user: User, collections: Sequence[str], document: str | None = None, *, old: bool = False
    ) -> View:
        index = await self.refresh()
        make = partial(self._views.of, user, collections, document, old=old)
        return make() if len(index.ids) <= ALL_RANKED else await asyncio.to_thread(make)

    async def search(
        self,
        query: str,
        user: User,
        collections: Sequence[str],
        limit: int,
        document: str | None = None,
        *,
        documents: int = 0,
        vectors: dict[str, Any] | None = None,
    ) -> SearchResult:
        """Return the best passages, and the best of each of so many `documents`. A `document` id searches only that.

        A caller that repeats its queries passes the same `vectors` each time, so that each is embedded once.
        """
        query, view = clean(query.strip()[:QUERY_LIMIT]), await self.view(user, collections, document)
        found, runners_up = list[Passage](), list[Passage]()

        def may_read(one: StoredPassage) -> bool:
            return one.collection in collections and reading.in_audience(user, one.audience)

        if query and len(view.ids):
            vectors, vector = {} if vectors is None else vectors, None
            if self._embedding and view.dimensions.any() and (vector := vectors.get(query)) is None:
                vector = vectors[query] = await self._embedding.of_query(query)
            rank = partial(self._rank, view, may_read, query, vector, limit, documents)
            found, runners_up = await self._database.search(rank, begin=len(view.ids) > EXACT)
        return SearchResult(found, int(view.readable.sum()), len(view.ids), runners_up)

    async def matches(self, query: str, user: User, collections: Sequence[str]) -> dict[str, float]:
        """Return how much of the query each collection's best passage has, from 0 to 1. Only keywords count."""
        await self.refresh()
        views, query = self._views, clean(query[:QUERY_LIMIT])

        def completeness(collection: str) -> float:
            view = views.of(user, [collection])
            return min(float(keywords.match(query, view).completeness.max()), 1) if len(view.ids) else 0

        return await asyncio.to_thread(lambda: {collection: completeness(collection) for collection in collections})

    async def holding(self, text: str, user: User, collections: Sequence[str]) -> list[int]:
        """Return the ids of the readable passages that have all the terms of a text, in ascending order.

        Every passage that holds the text as whole words, or as a run of Chinese characters, is among them.
        """
        if not len((view := await self.view(user, collections, old=True)).ids):
            return []
        return list(view.ids[await asyncio.to_thread(keywords.holding, clean(text), view)].tolist())

    def _rank(
        self,
        view: View,
        may_read: Callable[[StoredPassage], bool],
        query: str,
        vector: NDArray[np.float32] | None,
        limit: int,
        documents: int,
        connection: Connection,
    ) -> tuple[list[Passage], list[Passage]]:
        match, total = keywords.match(query, view), len(view.ids)
        rows = np.arange(total) if total <= ALL_RANKED else best(match.scores, max(fusion.crowd_of(total), 2 * DEPTH))
        embedded, sample = _embedded(view, 0 if vector is None else len(vector))
        is_exact, count = embedded <= (EXACT if self._database.postgres else ALL_RANKED), max(limit, CANDIDATES)
        compared = sample
        if vector is not None and embedded:
            if is_exact:
                compared = np.flatnonzero(view.dimensions == len(vector))
            else:
                by_words = best(fusion.from_keywords(match.scores[rows], match.completeness[rows], total), 10 * count)
                compared = np.unique(
                    np.concatenate([sample, rows[by_words], self._nearest(connection, view, vector, count)])
                )
        rows = np.union1d(rows, compared)
        nats = fusion.from_keywords(match.scores[rows], match.completeness[rows], total)
        if vector is not None and embedded:
            cosines = np.full(len(rows), np.nan)
            cosines[rows.searchsorted(compared)] = self._cosines(connection, view, vector, compared)
            # A vector hardly tells one year's report from the next, so the document that the query names counts most.
            factors = match.document_factors[view.document[rows]]
            by_vectors = fusion.from_cosines(cosines, rows.searchsorted(sample)) * factors / factors.max()
            nats = fusion.fused(query, nats, by_vectors, view.dimensions[rows] == len(vector), embedded / total)
        ranking = _ranking(view.ids[rows], view.section[rows], nats, match.completeness[rows])
        found = copies_last(_fetch(connection, may_read, ranking, 2 * limit), query, limit)
        return found, list(_fetch(connection, may_read, _best_of_each(view, ranking, documents), documents))

    def _nearest(self, connection: Connection, view: View, vector: NDArray[np.float32], count: int) -> NDArray[np.intp]:
        if not self._database.postgres:
            return view.nearest(vector, max(SHORTLIST, 4 * count))
        space = vectors.space(self._model, len(vector))
        among = view.remembered("id set", lambda: vectors.IdSet(view.ids))
        return view.ids.searchsorted(np.array(space.nearest(connection, vector, among, count), np.int64))

    def _cosines(
        self, connection: Connection, view: View, vector: NDArray[np.float32], rows: NDArray[np.intp]
    ) -> Scores:
        if not self._database.postgres:
            return view.cosines(vector, rows)
        found = vectors.space(self._model, len(vector)).cosines(connection, vector, ids := view.ids[rows].tolist())
        return np.array([found.get(id, np.nan) for id in ids])


def _embedded(view: View, dimensions: int) -> tuple[int, NDArray[np.intp]]:
    """Return how many passages have a vector of this size, and the rows of an even sample of them."""

    def count() -> tuple[int, NDArray[np.intp]]:
        rows = np.flatnonzero(view.dimensions == (dimensions or -1))
        return len(rows), rows[:: -(-len(rows) // SAMPLE) or 1].copy()

    return view.remembered(("embedded", dimensions), count)


def _ranking(
    ids: NDArray[np.int64], sections: NDArray[np.int32], nats: Scores, completeness: Scores
) -> list[tuple[int, float]]:
    """Return ids and scores, best first. All but the best passage of each section are marked down a little."""
    rows = best(nats, DEPTH)
    nats = nats[rows] * np.where(places_in_groups(sections[rows]), completeness[rows].clip(SAME_SECTION, 1), 1)
    order = best(nats, DEPTH)
    return list(zip(ids[rows[order]].tolist(), fusion.as_score(nats[order]).tolist(), strict=True))


def _best_of_each(view: View, ranking: list[tuple[int, float]], documents: int) -> list[tuple[int, float]]:
    """Return the first passage of each of the ranking's first so many documents."""
    owners = view.document[view.ids.searchsorted([id for id, _ in ranking] if documents else [])]
    return [ranking[at] for at in np.flatnonzero(places_in_groups(owners) == 0)[:documents]]


def _fetch(
    connection: Connection, may_read: Callable[[StoredPassage], bool], ranking: list[tuple[int, float]], batch: int
) -> Iterator[Passage]:
    """Yield the ranked passages.

    Their audiences are checked again, in case a document was restricted during the search.
    """
    while scores := dict(ranking[:batch]):
        found = passages.by_ids(connection, scores.keys())
        rows = {row.id: row for row in found if may_read(row)}
        yield from (Passage.of(rows[key], score) for key, score in scores.items() if key in rows)
        ranking, batch = ranking[batch:], 4 * batch
