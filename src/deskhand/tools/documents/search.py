"""The tool `search_vectordb`."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from deskhand.core.errors import ServiceError
from deskhand.core.evidence import Evidence, Extent
from deskhand.core.text import count_tokens
from deskhand.knowledge.retriever import Passage, Retriever
from deskhand.knowledge.visible_documents import VisibleDocuments
from deskhand.tools.base import Result, ToolContext, ToolError
from deskhand.tools.documents.labels import label_of
from deskhand.tools.documents.names import resolve
from deskhand.tools.documents.superseded import with_successor
from deskhand.tools.documents.variety import with_another_document
from deskhand.tools.documents.viewing import unseen_beside

PASSAGES = 5

log = logging.getLogger(__name__)


class Search(BaseModel):
    """Search the documents for passages. Use the words that the documents would use, in their language."""

    query: str


class SearchWithin(Search):
    """Search the documents for passages. Use the words that the documents would use, in their language."""

    document: Annotated[str | None, Field(max_length=1000, description="A file's name, to search only that.")] = None


async def search(visible: VisibleDocuments, asked: SearchWithin, context: ToolContext) -> Result:
    return await with_successor(_result(*await find(visible, asked, context)), visible)


async def find(
    visible: VisibleDocuments, asked: SearchWithin, context: ToolContext
) -> tuple[list[Passage], list[Extent]]:
    if asked.document:
        document = await asyncio.to_thread(resolve, asked.document, await visible.all())
        (found, _, total, others), where = await visible.search(asked.query, PASSAGES, document), document.name
    else:
        found, documents, total, others = await visible.search(asked.query, PASSAGES)
        where = f"{documents} documents" if documents > 1 else "one document"
    found = found and with_another_document(_as_many_as_fit(found, context.limits.search_tokens), others)
    unseen = await unseen_beside(found, visible, context)
    if len(found) in (0, total):
        return found, unseen
    text = f"These are the best {len(found)} of the {total} passages in {where}. Others may match too."
    return found, [Extent(kind="search", text=text), *unseen]


async def search_service(service: Retriever, collection: str, asked: Search, context: ToolContext) -> Result:
    """Search a remote retrieval service. It does not say how many passages it holds, so the extent has no total."""
    try:
        found = await service.search(asked.query, user=context.user, collections=[collection], limit=PASSAGES)
    except ServiceError as error:
        log.warning("%s", error)  # Addresses and settings are for the operator, not for whoever asks.
        raise ToolError(
            "The document search service is down, so nothing was searched. "
            "Say that it is unavailable, not that the documents lack the answer."
        ) from error
    extent = Extent(kind="search", text="These are the best passages. Others may match too.")
    return _result(_as_many_as_fit(found, context.limits.search_tokens), [extent] if len(found) == PASSAGES else [])


def evidence_of(passage: Passage) -> Evidence:
    return Evidence(
        kind="document",
        text=passage.text,
        title=passage.heading or passage.source,
        location=", ".join(filter(None, (passage.source, passage.place))),
        document_id=passage.document_id,
        url=passage.url,
        date=passage.date,
        superseded=passage.superseded,
        label=label_of(passage.document_id, passage),
    )


def _as_many_as_fit(found: list[Passage], tokens: int | None) -> list[Passage]:
    while tokens and len(found) > 3 and sum(count_tokens(one.text) for one in found) > tokens:
        found = found[:-1]
    return found


def _result(found: list[Passage], extents: Sequence[Extent]) -> Result:
    if not found:
        return Result([], note="No passage matches.", is_blank=True)
    return Result(list(map(evidence_of, found)), extents=extents)
