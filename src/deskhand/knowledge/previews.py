"""Have pages drawn in child processes: a cited passage's page or rows for people, and any page for models."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from pydantic import BaseModel, Field

from deskhand.core.errors import InputError
from deskhand.core.processes import Crashed, ProcessPool
from deskhand.core.scratch import scratch_folder
from deskhand.core.user import User
from deskhand.knowledge.ingest.content import Content
from deskhand.knowledge.ingest.parser import MEMORY
from deskhand.knowledge.page_drawing import DrawnPage, draw
from deskhand.knowledge.preview_drawing import SHEETS, preview
from deskhand.readers.formats import suffix_of
from deskhand.store import passages
from deskhand.store.database import Database

SECONDS = 15


class PagePreview(BaseModel):
    number: int
    count: int
    image: str = Field(description="WebP, in Base64.")
    width: int
    height: int
    marks: list[tuple[float, float, float, float]] = Field(description="Left, top, right and bottom, from 0 to 1.")


class SheetPreview(BaseModel):
    caption: str
    columns: list[str]
    rows: list[list[str]]
    cited: list[int] = Field(description="The indexes of the rows that the passage holds.")


class Preview(BaseModel):
    page: PagePreview | None = None
    sheet: SheetPreview | None = None
    changed: bool = Field(default=False, description="The document no longer has this passage in that place.")


class Previews:
    def __init__(self, database: Database) -> None:
        self._database, self._processes = database, ProcessPool(preview, size=2, memory=MEMORY)
        self._drawing = ProcessPool(draw, size=2, memory=MEMORY)
        self._locks_by_person: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def of(self, document_id: str, name: str, content: Content, place: str, excerpt: str) -> Preview:
        """Find a cited passage in the document as it is stored now, and return its page or rows."""
        pages = await self._database.search(lambda c: passages.pages_of_excerpt(c, document_id, place, excerpt))
        if not pages:
            return Preview(changed=True)
        page = pages[0] if suffix_of(name) == ".pdf" else None
        with scratch_folder() as folder:
            await asyncio.to_thread(content.write_to, path := folder / "file")
            with suppress(TimeoutError, Crashed):
                return Preview(**await self._processes.run(SECONDS, name, path, place, page, excerpt))
        return Preview()

    async def page(self, name: str, content: Content, number: int, user: User) -> DrawnPage:
        """Return a page of a PDF or a picture, as models are shown it. Raise `InputError` if it cannot be drawn.

        Each person's pages are drawn one at a time, so that nobody can keep both processes busy.
        """
        async with self._locks_by_person.setdefault(user.person, asyncio.Lock()):
            with scratch_folder() as folder:
                await asyncio.to_thread(content.write_to, path := folder / "file")
                try:
                    drawn = await self._drawing.run(SECONDS, path, number, suffix_of(name) == ".pdf")
                except (TimeoutError, Crashed):
                    drawn = "The page takes too much time or memory to draw."
        if isinstance(drawn, str):
            raise InputError(drawn)
        return drawn

    async def close(self) -> None:
        await self._processes.close()
        await self._drawing.close()


def has_preview(name: str) -> bool:
    return suffix_of(name) in (".pdf", *SHEETS)
