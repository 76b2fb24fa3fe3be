"""Whole documents, as far as one user may read them: their names, and their text in order."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from deskhand.core.errors import NotFound, TooLarge
from deskhand.core.user import User
from deskhand.knowledge.index.search import Searcher, SearchResult
from deskhand.knowledge.phrase import Phrase
from deskhand.knowledge.retriever import Passage
from deskhand.store.database import Database
from deskhand.store.tables.documents import documents, passages

MOST_CANDIDATES = 200_000
"""How many passages may be looked through for a phrase."""
BATCH = 1000

_IN_ORDER = passages.c["position", "id"]


class Listed(NamedTuple):
    id: str
    name: str
    collection: str
    passages: int


class PassageHead(NamedTuple):
    """A passage without its text."""

    id: int
    heading: str
    place: str
    page: int | None
    characters: int


class VisibleDocuments:
    """Each query checks the groups afresh, so a document that has just been restricted is not read."""

    def __init__(
        self, database: Database, searcher: Searcher, team: str, user: User, collections: Sequence[str]
    ) -> None:
        self._database, self._searcher, self._user, self._collections = database, searcher, user, collections
        self._ours = (documents.c.team == team) & documents.c.collection.in_(collections) & (documents.c.passages > 0)

    async def search(self, query: str, limit: int, document: Listed | None = None) -> SearchResult:
        return await self._searcher.search(query, self._user, self._collections, limit, document and document.id)

    async def all(self) -> list[Listed]:
        rows = await self._rows(sa.select(*documents.c[Listed._fields]).order_by(documents.c.name, documents.c.id))
        return [Listed(*row) for row in rows]

    async def titles(self, listed: Sequence[Listed]) -> dict[str, str]:
        """By document id, the outermost heading of its first passage."""
        first = sa.select(passages.c.heading).where(passages.c.document_id == documents.c.id).order_by(*_IN_ORDER)
        query = sa.select(documents.c.id, first.limit(1).scalar_subquery())
        rows = await self._rows(query.where(documents.c.id.in_([one.id for one in listed])))
        return {id: heading.partition(" > ")[0] for id, heading in rows}

    async def containing(self, phrase: Phrase) -> dict[str, str]:
        """By document id, the phrase with the words around it."""
        ids = await self._searcher.holding(phrase.text, self._user, self._collections)
        if len(ids) > MOST_CANDIDATES:
            raise TooLarge(f"Over {MOST_CANDIDATES:,} passages have those words. Give a rarer or longer text.")
        found: dict[str, str] = {}

        def look_through(rows: list[tuple[Any, ...]]) -> None:
            for document_id, heading, text in rows:
                if document_id not in found and (excerpt := phrase.excerpt(text) or phrase.excerpt(heading)):
                    found[document_id] = excerpt

        query = sa.select(*passages.c["document_id", "heading", "text"]).join(documents).order_by(*_IN_ORDER)
        for start in range(0, len(ids), BATCH):
            rows = await self._rows(query.where(passages.c.id.in_(ids[start : start + BATCH])))
            await asyncio.to_thread(look_through, rows)
        return found

    async def contents(self, document: Listed) -> list[PassageHead]:
        """In reading order."""
        query = sa.select(*passages.c["id", "heading", "place", "page"], sa.func.length(passages.c.text))
        query = query.join(documents).where(documents.c.id == document.id).order_by(*_IN_ORDER)
        if not (entries := await self._rows(query, PassageHead._make)):
            raise _changed(document)
        return entries

    async def text_of(self, document: Listed, entries: Sequence[PassageHead]) -> list[Passage]:
        def passage(values: Sequence[Any]) -> Passage:
            fields = dict(zip(query.selected_columns.keys(), values, strict=True))
            return Passage(source=document.name, collection=document.collection, **fields)

        query = sa.select(*passages.c["text", "heading", "place", "page", "document_id"], documents.c.url)
        query = query.join_from(passages, documents).where(passages.c.id.in_([entry.id for entry in entries]))
        if len(found := await self._rows(query.order_by(*_IN_ORDER), passage)) != len(entries):
            raise _changed(document)
        return found

    async def _rows(
        self, query: "sa.Select[*tuple[Any, ...]]", make: Callable[[Sequence[Any]], Any] = tuple
    ) -> list[Any]:
        """The rows of a query that belong to documents which the user may read."""
        query = query.add_columns(documents.c.groups).where(self._ours)
        return await self._database.search(
            lambda connection: [make(row[:-1]) for row in connection.execute(query) if self._user.may_see(row[-1])]
        )


def _changed(document: Listed) -> NotFound:
    return NotFound(f"{document.name} has just been changed or removed. Try again.")
