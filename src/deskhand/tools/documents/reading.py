"""The tool `read_document`."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import pairwise, takewhile
from typing import Annotated

from pydantic import BaseModel, Field

from deskhand.core.errors import NotFound
from deskhand.core.evidence import Evidence, Extent, ExtentKind
from deskhand.knowledge.index.terms import fold
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.visible_documents import VisibleDocuments
from deskhand.store.documents import ListedDocument
from deskhand.store.passages import PassageHead
from deskhand.tools.base import Result, ToolContext, ToolError
from deskhand.tools.documents.labels import label_of
from deskhand.tools.documents.names import resolve
from deskhand.tools.documents.outline import outline, path_of
from deskhand.tools.documents.search import evidence_of
from deskhand.tools.documents.superseded import with_successor
from deskhand.tools.documents.viewing import unseen_pictures

OUTLINE_CHARACTERS = 3_000
"""The size of the outline that comes with the start of a long document."""
JOINED_CHARACTERS = 3_000
"""Adjacent passages of one section and page are joined into one piece of evidence, up to this size."""


class ReadDocument(BaseModel):
    """Read a document in order: from its start, or one page or section. Use it to summarise or compare, and to see \
what stands around a passage."""

    document: Annotated[str, Field(max_length=1000, description="The file's name.")]
    page: Annotated[int | None, Field(description="A page or slide.")] = None
    section: Annotated[str | None, Field(max_length=1000, description="A heading, or a sheet's name.")] = None
    start: Annotated[int | None, Field(ge=1, description="The passage to go on from, as a result gave it.")] = None
    outline: Annotated[bool | None, Field(description="Give the headings and their pages, not the text.")] = None


async def read_document(visible: VisibleDocuments, asked: ReadDocument, context: ToolContext) -> Result:
    document = await asyncio.to_thread(resolve, asked.document, await visible.all())
    result = await read(visible, document, asked, context, context.limits.document_characters, with_outline=True)
    return await with_successor(result, visible)


async def read(
    visible: VisibleDocuments,
    document: ListedDocument,
    asked: ReadDocument,
    context: ToolContext,
    room: int,
    *,
    with_outline: bool,
) -> Result:
    """Read the part that was asked for. An outline or an error may quote headings, so those are labelled too."""
    label = label_of(document.id, document)
    unseen = unseen_pictures(document, context, [asked.page] if asked.page else [])
    try:
        result = await _read(visible, document, asked, room, with_outline)
    except NotFound as error:
        raise ToolError(" ".join([str(error), *(extent.text for extent in unseen)])).labelled(label) from None
    evidence = [item.labelled(label) for item in result.evidence]
    return replace(result, evidence=evidence, extents=[*result.extents, *unseen])


async def _read(
    visible: VisibleDocuments, document: ListedDocument, asked: ReadDocument, room: int, with_outline: bool
) -> Result:
    entries = await visible.contents(document)
    part = await asyncio.to_thread(_part, entries, asked)
    if not (wanted := [at for at in part if at + 1 >= (asked.start or 1)]):
        raise NotFound(f"Nothing is left from there on. The document has {len(entries)} passages.")
    if asked.outline:
        sections = await _outline(document, [entries[at] for at in wanted], room)
        return Result(sections, note="" if sections else "It has no headings.")
    shown = list(_fitting(entries, wanted, room))
    evidence = list(map(evidence_of, _joined(await visible.text_of(document, [entries[at] for at in shown]))))
    if len(shown) == len(entries):
        what = "all the text that was read in" if document.unread_pictures else "the whole of"
        return Result(evidence, note=f"That is {what} {document.name}.")
    looked_up = asked.page is not None or bool(asked.section)
    if with_outline and not looked_up and shown[0] == 0:
        evidence += await _outline(document, entries, OUTLINE_CHARACTERS)
    text = _what_is_left(document, entries, shown, len(wanted) - len(shown) if looked_up else None)
    kind: ExtentKind = "excerpt" if looked_up else "document"
    asked_for = part if looked_up else []
    extent = Extent(kind=kind, text=text, of=document.name, shown=shown, total=len(entries), asked_for=asked_for)
    return Result(evidence, extents=[extent])


def _part(entries: Sequence[PassageHead], asked: ReadDocument) -> list[int]:
    """Return the indexes of the passages in the section or page that was asked for, or else of all the passages."""
    wanted = _section(entries, asked.section) if asked.section else list(range(len(entries)))
    if asked.page is not None and (last := _last_page(entries)):
        if not (wanted := [at for at in wanted if entries[at].page == asked.page]):
            within = " in that section" if asked.section else ""
            raise NotFound(f"There is no text on page {asked.page}{within}. The last page is {last}.")
    elif asked.page not in (None, 1):
        raise NotFound("It has no pages. Read it from the start, or give a section.")
    return wanted


def _section(entries: Sequence[PassageHead], name: str) -> list[int]:
    """Return the indexes of the passages in the named section.

    An exact name is preferred, then a heading that starts with it, as in "Article 5", and then any that contains it.
    """
    paths = {path: f" > {fold(' > '.join(path))} > " for path in dict.fromkeys(map(path_of, entries))}
    plain = re.escape(" ".join(fold(name).split()))
    for pattern in (f" > {plain} > ", rf" > {plain}(?![a-z0-9]|\.[0-9])", rf"(?<![a-z0-9]){plain}(?![0-9])"):
        if found := {path for path, joined in paths.items() if re.search(pattern, joined)}:
            return [at for at, entry in enumerate(entries) if path_of(entry) in found]
    near = get_close_matches(name, sorted({heading for path in paths for heading in path})[:5000], n=5, cutoff=0.5)
    raise NotFound("It has no such section. " + (f"The nearest: {'; '.join(near)}." if near else "See its outline."))


def _fitting(entries: Sequence[PassageHead], wanted: list[int], room: int) -> Iterator[int]:
    """Yield the indexes of the passages that fit in `room`, and at least one.

    A heading counts each time it is shown.
    """
    label = None
    for at in wanted:
        entry = entries[at]
        room -= entry.characters + (len(entry.heading) + 60 if label != (entry.heading, entry.place) else 0)
        if room < 0 and label:
            return
        label = entry.heading, entry.place
        yield at


def _joined(passages: Sequence[Passage]) -> list[Passage]:
    """Join adjacent passages of one section and page.

    A table's caption starts each of its passages, and is kept once.
    """
    joined = list(passages[:1])
    for before, passage in pairwise(passages):
        same_place = (passage.heading, passage.place) == (before.heading, before.place)
        if same_place and len(joined[-1].text) + len(passage.text) <= JOINED_CHARACTERS:
            lines, earlier = passage.text.split("\n"), before.text.split("\n")
            repeated = list(takewhile(lambda pair: pair[0] == pair[1], zip(lines[:-1], earlier, strict=False)))
            joined[-1] = passage.model_copy(update={"text": "\n".join([joined[-1].text, *lines[len(repeated) :]])})
        else:
            joined.append(passage)
    return joined


async def _outline(document: ListedDocument, entries: Sequence[PassageHead], room: int) -> list[Evidence]:
    text = await asyncio.to_thread(outline, entries, room)
    listed = Evidence(kind="document", text=text, title="Outline", location=document.name, document_id=document.id)
    return [listed] if text else []


def _what_is_left(
    document: ListedDocument, entries: Sequence[PassageHead], shown: list[int], more_wanted: int | None
) -> str:
    """Tell the model what was shown and how to go on.

    `more_wanted` counts what is left of a requested section or page.
    """
    first, last = shown[0], shown[-1]
    pages = f", on pages {entries[first].page} to {entries[last].page} of {_last_page(entries)}"
    pages = pages if entries[first].page and entries[last].page else ""
    text = f"Shown: {len(shown)} of {len(entries)} passages of {document.name}, from {first + 1} to {last + 1}{pages}."
    if more_wanted:
        return f"{text} What you asked for has {more_wanted} more passages: call again, adding start={last + 2}."
    if more_wanted == 0:
        return f"{text} That is the end of what you asked for."
    if left := len(entries) - last - 1:
        return f"{text} {left} passages follow: to go on, give only the document and start={last + 2}."
    return f"{text} That is its end."


def _last_page(entries: Sequence[PassageHead]) -> int:
    return max(entry.page or 0 for entry in entries)
