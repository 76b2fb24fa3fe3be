"""The document tools for a model that chooses poorly among tools. Code picks a single one, by the words of the task."""

import asyncio
from typing import Annotated

from pydantic import BaseModel, Field

from deskhand.core.evidence import Evidence, Extent
from deskhand.core.text.intents import asks_for_summary, asks_which_documents
from deskhand.knowledge.visible_documents import VisibleDocuments
from deskhand.store.documents import ListedDocument
from deskhand.tools.base import Result, Tool, ToolContext
from deskhand.tools.documents.listing import ListDocuments, list_documents
from deskhand.tools.documents.names import named_in
from deskhand.tools.documents.reading import ReadDocument, read
from deskhand.tools.documents.search import Search, SearchWithin, search


class ListHolding(BaseModel):
    """List the documents, or those that mention something."""

    containing: Annotated[str, Field(description="The name or word that they must mention. Empty for all documents.")]


class ReadNamed(BaseModel):
    """Read the documents that a task names."""

    task: str


async def tools_for(task: str, visible: VisibleDocuments) -> list[Tool]:
    async def list_holding(asked: ListHolding, context: ToolContext) -> Result:
        return await list_documents(visible, ListDocuments(containing=asked.containing), context)

    async def search_all(asked: Search, context: ToolContext) -> Result:
        return await search(visible, SearchWithin(query=asked.query), context)

    async def read_named(asked: ReadNamed, context: ToolContext) -> Result:
        evidence: list[Evidence] = []
        extents: list[Extent] = []
        room = context.limits.document_characters // len(named)
        for document in named:
            start = ReadDocument(document=document.name)
            result = await read(visible, document, start, context, room, with_outline=False)
            # The model is shown titles and not locations, and must be able to tell two versions apart.
            evidence += [item.model_copy(update={"title": _titled(document, item)}) for item in result.evidence]
            extents += result.extents
        return Result(evidence, extents=extents)

    if asks_which_documents(task):
        return [Tool.typed("list_documents", ListHolding, list_holding)]
    if asks_for_summary(task) and 0 < len(named := await asyncio.to_thread(named_in, task, await visible.all())) <= 2:
        return [Tool.typed("read_document", ReadNamed, read_named, prefetch="task")]
    return [Tool.typed("search_vectordb", Search, search_all, prefetch="query")]


def _titled(document: ListedDocument, item: Evidence) -> str:
    return " > ".join(dict.fromkeys((document.name, item.title)))
