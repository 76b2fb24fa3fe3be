"""Search a specialist's documents."""

import logging

from pydantic import BaseModel

from deskhand.errors import ServiceError
from deskhand.evidence import Evidence
from deskhand.knowledge.retriever import Passage, Retriever
from deskhand.text import count_tokens
from deskhand.tools.base import CallContext, Offer, Result, Tool, ToolError, Toolset
from deskhand.user import User

BRIEF_TOKENS = 400
"""A small model gets three passages, and two more if they are short."""

log = logging.getLogger(__name__)


class Search(BaseModel):
    """Search the documents for passages. Use the words that the documents would use, in their language."""

    query: str


class Documents(Toolset):
    def __init__(self, retriever: Retriever, collection: str) -> None:
        self._retriever, self._collection = retriever, collection

    async def offer(self, user: User, *, brief: bool = False) -> Offer:
        return Offer([Tool.typed("search_vectordb", Search, self._search, opening="query")])

    async def _search(self, search: Search, ctx: CallContext) -> Result:
        try:
            found = await self._retriever.search(search.query, user=ctx.user, collections=[self._collection], limit=5)
        except ServiceError as error:
            log.warning("%s", error)  # Addresses and settings are for the operator, not for whoever asks.
            raise ToolError(
                "The document search service is down, so nothing was searched. "
                "Say that it is unavailable, not that the documents lack the answer."
            ) from error
        while ctx.brief and len(found) > 3 and sum(count_tokens(passage.text) for passage in found) > BRIEF_TOKENS:
            found.pop()
        return Result([_evidence(passage) for passage in found], note="" if found else "No passage matches.")


def _evidence(passage: Passage) -> Evidence:
    return Evidence(
        kind="document",
        text=passage.text,
        title=passage.heading or passage.source,
        location=", ".join(filter(None, (passage.source, passage.place))),
        document_id=passage.document_id,
    )
