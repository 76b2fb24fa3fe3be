"""The documents that one user may read: listing them, finding a phrase in them, and reading them in order."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from functools import partial
from operator import itemgetter
from typing import Any, TypeVar

from deskhand.access import reading
from deskhand.core.errors import NotFound, TooLarge
from deskhand.core.labels import Audience
from deskhand.core.user import User
from deskhand.knowledge.index.search import Searcher, SearchResult
from deskhand.knowledge.overview import Overview
from deskhand.knowledge.phrase import Phrase
from deskhand.knowledge.retriever import Passage
from deskhand.store import cells, documents, passages
from deskhand.store.database import Database, Row
from deskhand.store.documents import ListedDocument
from deskhand.store.passages import PassageHead, StoredPassage

MOST_CANDIDATES = 200_000
"""The most passages that are looked through for a phrase."""
BATCH = 1000
RUNNERS_UP = 3
"""A search also looks at the best passage of at least this many documents that have none among its results."""

T = TypeVar("T")


class VisibleDocuments:
    """One user's access to some collections. Each call checks the rights again, so a new restriction holds at once."""

    def __init__(
        self, database: Database, searcher: Searcher, team: str, user: User, collections: Sequence[str]
    ) -> None:
        self._database, self._searcher, self._user, self._collections = database, searcher, user, collections
        self._team = team
        self._vectors: dict[str, Any] = {}

    async def search(self, query: str, limit: int, document: ListedDocument | None = None) -> SearchResult:
        within, others = (document.id, 0) if document else (None, limit + RUNNERS_UP)
        return await self._searcher.search(
            query, self._user, self._collections, limit, within, documents=others, vectors=self._vectors
        )

    async def overview(self) -> Overview:
        view = await self._searcher.view(self._user, self._collections, old=True)
        count = partial(view.remembered, "overview", partial(Overview.of, view))
        return count() if len(view.readable) <= BATCH else await asyncio.to_thread(count)

    async def all(self) -> list[ListedDocument]:
        found = await self._database.search(lambda c: documents.listing(c, self._team, self._collections))
        return await self._only_readable(found, lambda listed: listed.audience)

    async def with_unread_pictures(self, ids: Collection[str]) -> list[ListedDocument]:
        """Return those of these documents that have pictures which were not read, sorted by name."""
        found = await self._database.search(partial(documents.listed, ids=ids)) if ids else []
        ours = (one for one in found if one.unread_pictures and one.collection in self._collections)
        return sorted((one for one in ours if reading.in_audience(self._user, one.audience)), key=lambda one: one.name)

    async def titles(self, listed: Sequence[ListedDocument]) -> dict[str, str]:
        """Return the outermost heading of each document's first passage, by the document's id."""
        ids = [one.id for one in listed]
        found = await self._database.search(lambda c: passages.first_headings(c, self._team, self._collections, ids))
        return {id: heading.partition(" > ")[0] for id, heading, _ in await self._only_readable(found, itemgetter(2))}

    async def containing(self, phrase: Phrase) -> dict[str, str]:
        """Return an excerpt around the phrase from each document that contains it, by the document's id."""
        ids = await self._searcher.holding(phrase.text, self._user, self._collections)
        if len(ids) > MOST_CANDIDATES:
            raise TooLarge(f"Over {MOST_CANDIDATES:,} passages have those words. Give a rarer or longer text.")
        found: dict[str, str] = {}

        def look_through(candidates: list[StoredPassage]) -> None:
            for one in candidates:
                if one.document_id not in found and (
                    excerpt := phrase.excerpt(one.text) or phrase.excerpt(one.heading)
                ):
                    found[one.document_id] = excerpt

        for start in range(0, len(ids), BATCH):
            await asyncio.to_thread(look_through, await self._readable(ids[start : start + BATCH]))
        return found

    async def contents(self, document: ListedDocument) -> list[PassageHead]:
        """Return the document's passages in reading order, without their text."""
        found = await self._database.search(lambda c: passages.heads(c, self._team, self._collections, document.id))
        if not (entries := [head for head, _ in await self._only_readable(found, itemgetter(1))]):
            raise _changed(document)
        return entries

    async def text_of(self, document: ListedDocument, entries: Sequence[PassageHead]) -> list[Passage]:
        """Return these passages of the document with their text, in reading order."""
        if len(found := await self._readable([entry.id for entry in entries])) != len(entries):
            raise _changed(document)
        return [Passage.of(one._replace(source=document.name, collection=document.collection)) for one in found]

    async def sizes(self, listed: Sequence[ListedDocument]) -> list[tuple[int, int]]:
        """Return the lengths of these documents, in characters and in bytes."""
        return await self._database.search(partial(passages.sizes, document_ids=[one.id for one in listed]))

    async def stored_cells(self, listed: Sequence[ListedDocument], questions: Collection[str]) -> list[Row]:
        return await self._database.search(lambda c: cells.find(c, [one.id for one in listed], questions))

    async def store_cells(self, document_id: str, version: str, rows: Sequence[dict[str, str]]) -> None:
        await self._database.write(lambda connection: cells.save(connection, document_id, version, rows))

    async def _readable(self, ids: Sequence[int]) -> list[StoredPassage]:
        """Return those of these passages that the user may read."""
        found = await self._database.search(partial(passages.by_ids, ids=ids))
        ours = [one for one in found if one.team == self._team and one.collection in self._collections]
        return await self._only_readable(ours, lambda one: one.audience)

    async def _only_readable(self, items: Sequence[T], audience_of: Callable[[T], Audience]) -> list[T]:
        """Return the items that the user may read. A list of readers that many of them share is searched once."""
        verdicts: dict[int, bool] = {}  # By the identity of a list, since hashing a long one is as slow as a search.

        def is_among(entries: tuple[str, ...]) -> bool:
            if id(entries) not in verdicts:
                verdicts[id(entries)] = reading.in_audience(self._user, Audience(readers=(entries,)))
            return verdicts[id(entries)]

        def may_read(item: T) -> bool:
            groups, readers = audience_of(item)
            return reading.in_groups(self._user, groups) and all(map(is_among, readers))

        return await asyncio.to_thread(lambda: list(filter(may_read, items)))


def _changed(document: ListedDocument) -> NotFound:
    return NotFound(f"{document.name} has just been changed or removed. Try again.")
