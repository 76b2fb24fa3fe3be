"""The `documents` key: search a specialist's collection."""

import logging
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from deskhand.errors import ServiceError
from deskhand.evidence import Evidence
from deskhand.knowledge.retriever import Passage, Retriever
from deskhand.knowledge.sources import SourceList
from deskhand.options import as_list
from deskhand.text import count_tokens
from deskhand.tools.base import Result, Tool, ToolContext, ToolError, Toolset
from deskhand.tools.setup import Setup

BRIEF_TOKENS = 400
"""A small model gets three passages, and two more if they are short."""

log = logging.getLogger(__name__)


class Search(BaseModel):
    """Search the documents for passages. Use the words that the documents would use, in their language."""

    query: str


def _sources(value: object) -> object:
    """`true` is a collection with no source: uploads only."""
    return None if value is False or value is None else [] if value is True else as_list(value)


class Documents(Toolset):
    Options = Annotated[SourceList | None, BeforeValidator(_sources)]

    def __init__(self, retriever: Retriever, collection: str) -> None:
        self._retriever, self._collection = retriever, collection

    @classmethod
    def from_options(cls, options: object, setup: Setup) -> list[Toolset]:
        return [cls(setup.retriever, setup.name)]

    async def tools(self, context: ToolContext) -> list[Tool]:
        return [Tool.typed("search_vectordb", Search, self._search, prefetch="query")]

    async def _search(self, search: Search, context: ToolContext) -> Result:
        try:
            found = await self._retriever.search(
                search.query, user=context.user, collections=[self._collection], limit=5
            )
        except ServiceError as error:
            log.warning("%s", error)  # Addresses and settings are for the operator, not for whoever asks.
            raise ToolError(
                "The document search service is down, so nothing was searched. "
                "Say that it is unavailable, not that the documents lack the answer."
            ) from error
        while (
            context.small_model
            and len(found) > 3
            and sum(count_tokens(passage.text) for passage in found) > BRIEF_TOKENS
        ):
            found.pop()
        return Result([_evidence(passage) for passage in found], note="" if found else "No passage matches.")


def _evidence(passage: Passage) -> Evidence:
    return Evidence(
        kind="document",
        text=passage.text,
        title=passage.heading or passage.source,
        location=", ".join(filter(None, (passage.source, passage.place))),
        document_id=passage.document_id,
        url=passage.url,
    )
