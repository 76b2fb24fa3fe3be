"""The tool `view_page`, and the notes that tell a model of the pictures that it has not seen."""

import asyncio
from collections.abc import Collection, Sequence
from functools import partial
from typing import Annotated

from pydantic import BaseModel, Field

from deskhand.access.labelling import version_of
from deskhand.core.errors import InputError
from deskhand.core.evidence import Evidence, Extent, Picture
from deskhand.knowledge.library import Library
from deskhand.knowledge.pages import page_of
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.visible_documents import VisibleDocuments
from deskhand.readers import has_pages
from deskhand.readers.blocks import ELSEWHERE, Caveat
from deskhand.store.attachments import ATTACHED
from deskhand.store.documents import ListedDocument
from deskhand.tools.base import PICTURE_TEXT, Result, Tool, ToolContext, ToolError
from deskhand.tools.documents.labels import label_of
from deskhand.tools.documents.names import resolve
from deskhand.tools.documents.superseded import with_successor

VIEW_PAGE = "view_page"
MOST_NAMED = 30
"""The most pages that a note on unread pictures names."""


class ViewPage(BaseModel):
    """Look at a page of a PDF, or at a picture. Use it for a chart, diagram, photograph or scan, since the text of a \
page does not hold what those show, and for a table whose text is unclear."""

    document: Annotated[str, Field(max_length=1000, description="The file's name.")]
    page: Annotated[int, Field(description="Counted from 1.")] = 1


def viewing_tool(library: Library, collections: Sequence[str]) -> Tool:
    """Return the tool for these collections. It serves the thread's attachments too, so that one name does for both."""
    return Tool.typed(VIEW_PAGE, ViewPage, partial(_view_page, library, collections))


async def _view_page(library: Library, collections: Sequence[str], asked: ViewPage, context: ToolContext) -> Result:
    user, every = context.user, [*collections, *(ATTACHED + id for id in context.viewable_attachments)]
    visible = library.visible_to(user, every)
    document = await asyncio.to_thread(resolve, asked.document, await visible.all())
    try:
        drawn = await page_of(
            library, document.id, asked.page, version_of(document.digest), user=user, collections=every
        )
    except InputError as error:
        raise ToolError(str(error)).labelled(label_of(document.id, document)) from None
    text, page = f"Shown: page {asked.page} of {drawn.pages} of {document.name}.", [asked.page]
    extent = Extent(kind="pictures", text=text, of=_of(document), shown=page, total=drawn.pages, asked_for=page)
    return await with_successor(
        Result([page_as_evidence(document, asked.page, drawn.content)], extents=[extent]), visible
    )


def page_as_evidence(document: ListedDocument, page: int, content: bytes = b"") -> Evidence:
    """Return a page's picture as evidence. It has the location of the passages on that page, but not their text."""
    return Evidence(
        kind="document",
        text=PICTURE_TEXT,
        title=document.name,
        location=f"{document.name}, page {page}",
        document_id=document.id,
        date=document.date,
        superseded=bool(document.superseded_by),
        picture=Picture(version_of(document.digest), page, document.collection, content),
        label=label_of(document.id, document),
    )


def unseen_pictures(document: ListedDocument, context: ToolContext, near: Collection[int] = ()) -> list[Extent]:
    """Return a note on the document's pictures that the model has not been shown, if it has any.

    If there are too many to name, those nearest to the pages in `near` are named.
    """
    is_attached = document.collection.startswith(ATTACHED)
    shown = (item.picture for item in context.evidence if is_attached and item.document_id == document.id)
    seen = {picture.page for picture in shown if picture and context.sees}
    if not (pages := [page for page in document.unread_pictures if page not in seen]):
        return []
    nearest = sorted(pages, key=lambda page: min((abs(page - other) for other in near), default=0))[:MOST_NAMED]
    where = "" if ELSEWHERE in pages else Caveat.about("page", sorted(nearest), " on {}").text
    more = f" and {len(pages) - MOST_NAMED} more" if where and len(pages) > MOST_NAMED else ""
    can_view = VIEW_PAGE in context.offered and (document.id in context.viewable_attachments or not is_attached)
    advice = (
        f"If one may matter, look at it with {VIEW_PAGE}."
        if can_view and has_pages(document.name)
        else "You cannot see them. If they may hold the answer, say so."
    )
    text = f"{document.name} has pictures{where}{more}, and the text does not say what they show. {advice}"
    return [Extent(kind="pictures", text=text, of=_of(document), total=len(pages), asked_for=pages)]


async def unseen_beside(found: Sequence[Passage], visible: VisibleDocuments, context: ToolContext) -> list[Extent]:
    """Return the notes on the unseen pictures of the documents that these passages are from."""
    notes = []
    for document in await visible.with_unread_pictures({one.document_id for one in found if one.document_id}):
        pages = [one.page for one in found if one.page and one.document_id == document.id]
        notes += unseen_pictures(document, context, pages)
    return notes


def _of(document: ListedDocument) -> str:
    """Return the name under which a document's pages are added up, apart from its passages."""
    return f"pictures of {document.id}"
