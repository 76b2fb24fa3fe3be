"""The tool `list_documents`."""

import asyncio
from itertools import accumulate
from typing import Annotated

from pydantic import BaseModel, Field

from deskhand.core.document_dates import age_in_words
from deskhand.core.evidence import Evidence, Extent
from deskhand.knowledge.phrase import Phrase
from deskhand.knowledge.visible_documents import VisibleDocuments
from deskhand.store.documents import ListedDocument
from deskhand.tools.base import Result, ToolContext
from deskhand.tools.documents import names
from deskhand.tools.documents.labels import label_of_all, label_of_count

MOST = 200


class ListDocuments(BaseModel):
    """List the documents: all, those with a name, or every one that holds a text. Unlike a search, it misses none."""

    name: Annotated[str | None, Field(max_length=500, description="Words of a file's name, or `*.pdf`.")] = None
    containing: Annotated[str | None, Field(max_length=500, description="An exact word or phrase.")] = None
    start: Annotated[int | None, Field(ge=1, description="To go on with a long list.")] = None


async def matching(
    visible: VisibleDocuments, found: list[ListedDocument], name: str | None, containing: str | None
) -> tuple[list[ListedDocument], str, dict[str, str]]:
    """Return the documents that have this name and text, those conditions in words, and an excerpt from each."""
    name, containing = (name or "").strip(), (containing or "").strip()
    excerpts = await visible.containing(Phrase(containing)) if containing else {}
    if containing:
        found = [one for one in found if one.id in excerpts]
    if name:
        found = await asyncio.to_thread(names.matching, name, found)
    which = " and ".join(filter(None, [name and f"are named like “{name}”", containing and f"hold “{containing}”"]))
    return found, which, excerpts


async def list_documents(visible: VisibleDocuments, asked: ListDocuments, context: ToolContext) -> Result:
    everything = await visible.all()
    found, which, excerpts = await matching(visible, everything, asked.name, asked.containing)
    count = f"{len(found)} of the {len(everything)} documents {which}" if which else f"Documents in all: {len(found)}"

    first = (asked.start or 1) - 1
    page = found[first : first + MOST]
    labels = zip(names.labels(found)[first : first + MOST], page, strict=True)
    lines = [f"- {label}" + " (superseded)" * bool(one.superseded_by) for label, one in labels]
    if not context.limits.terse:
        titles = await visible.titles(page)
        details = [(titles.get(one.id), age_in_words(one.date, superseded=False), excerpts.get(one.id)) for one in page]
        lines = [" | ".join(filter(None, (line, *detail))) for line, detail in zip(lines, details, strict=True)]
    room = context.limits.listing_characters
    lines = lines[: max(1, sum(size <= room for size in accumulate(map(len, lines))))]

    text = "\n".join([f"{count}.", *lines])
    listing = Evidence(kind="document", text=text, title="List of documents", location="list_documents")
    listing = listing.labelled(label_of_all(page[: len(lines)]) | label_of_count(found if which else []))
    if len(lines) == len(found):
        return Result([listing])
    last = first + len(lines)
    said = f"Shown: documents {first + 1} to {last} of {len(found)}." if lines else "The list ends before that."
    said += f" For the rest, call again with start={last + 1}." if last < len(found) else ""
    extent = Extent(kind="list", text=said, of=count, shown=list(range(first, last)), total=len(found))
    return Result([listing], extents=[extent])
