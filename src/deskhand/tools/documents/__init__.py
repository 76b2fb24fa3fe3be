"""The `documents` key: tools that search, list, read, view and tabulate a specialist's collection.

Start with `Documents`, below, which chooses the tools. Each tool has a module of its own.
"""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator

from deskhand.config.sections import as_list
from deskhand.knowledge.library import Library
from deskhand.knowledge.retriever import Retriever
from deskhand.knowledge.sources import SourceList
from deskhand.knowledge.visible_documents import VisibleDocuments
from deskhand.tools.base import Tool, ToolContext, Toolset
from deskhand.tools.documents import simple
from deskhand.tools.documents.description import description
from deskhand.tools.documents.listing import ListDocuments, list_documents
from deskhand.tools.documents.reading import ReadDocument, read_document
from deskhand.tools.documents.search import Search, SearchWithin, search, search_service
from deskhand.tools.documents.tabulating import TABULATE, tabulating_tool
from deskhand.tools.documents.viewing import VIEW_PAGE, viewing_tool
from deskhand.tools.setup import Setup


def _sources(value: object) -> object:
    """Normalise the key's value to a list of sources, or None. `true` is a collection that has only uploads."""
    return None if value is False or value is None else [] if value is True else as_list(value)


class Documents(Toolset):
    Options = Annotated[SourceList | None, BeforeValidator(_sources)]
    tool_names = ("search_vectordb", "list_documents", "read_document", VIEW_PAGE, TABULATE)
    replaceable = ("list_documents", "read_document", VIEW_PAGE, TABULATE)

    def __init__(self, retriever: Retriever, collection: str, gated: Collection[str] = ()) -> None:
        self._retriever, self._collection, self._gated = retriever, collection, gated
        tabulates = isinstance(retriever, Library)
        self.ability = "search its documents" + ", read them, or make a table with a row for each" * tabulates

    @classmethod
    def from_options(cls, options: object, setup: Setup) -> list[Toolset]:
        return [cls(setup.retriever, setup.name, [gate.tool for gate in setup.specialist.approve])]

    async def tools(self, context: ToolContext) -> list[Tool]:
        if not isinstance(self._retriever, Library):
            remote = partial(search_service, self._retriever, self._collection)
            return [Tool.typed("search_vectordb", Search, remote, prefetch="query")]
        visible = self._retriever.visible_to(context.user, [self._collection])
        if context.limits.simple_tools:
            return await simple.tools_for("" if "search_vectordb" in self._gated else context.task, visible)
        others = reading_tools(visible)
        if TABULATE in self._gated or {"list_documents", "read_document"}.isdisjoint(self._gated):
            others.append(tabulating_tool(visible))
        if context.sees and (VIEW_PAGE in self._gated or "read_document" not in self._gated):  # A page shows its text.
            others.append(viewing_tool(self._retriever, [self._collection]))
        if "search_vectordb" in self._gated:  # Reading must not be a way around the approval of a search.
            others = [tool for tool in others if tool.name in self._gated]
        searching = Tool.typed("search_vectordb", SearchWithin, partial(search, visible), "query")
        return [replace(searching, own_search=True), *others]

    async def instructions(self, context: ToolContext) -> str:
        if not (context.task and isinstance(self._retriever, Library)) or context.limits.simple_tools:
            return ""  # A small model chooses neither its tool nor the words of its search.
        return description(await self._retriever.visible_to(context.user, [self._collection]).overview())


def reading_tools(visible: VisibleDocuments) -> list[Tool]:
    return [
        Tool.typed("list_documents", ListDocuments, partial(list_documents, visible)),
        Tool.typed("read_document", ReadDocument, partial(read_document, visible)),
    ]
