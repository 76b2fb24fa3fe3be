"""The tool `fetch_page`."""

import asyncio
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated

import httpx2
from pydantic import BaseModel, Field

from deskhand.config.settings import Settings
from deskhand.core.evidence import Evidence, Extent
from deskhand.knowledge.ingest.attachments import SECONDS
from deskhand.knowledge.ingest.child_process import Failure
from deskhand.knowledge.ingest.content import Content
from deskhand.knowledge.ingest.parser import Parsed, Parser
from deskhand.knowledge.sources.site import document_suffix
from deskhand.readers.encoding import decode
from deskhand.tools.base import Result, ToolContext, ToolError
from deskhand.tools.web.download import download
from deskhand.tools.web.named import named_page

KEPT_PAGES = 8
MOST_PASSAGES = 5000
NOT_NAMED = (
    "Only a page that a web search returned, or whose address the user wrote, can be fetched. Give its address "
    "unchanged. To read a page that is only linked from somewhere, search for it first."
)


class FetchPage(BaseModel):
    """Read a web page or an online PDF, when a search's excerpt is not enough. It must be one that a web search \
returned or that the user named."""

    url: Annotated[str, Field(max_length=2000, description="The address, exactly as it was given.")]
    start: Annotated[int | None, Field(ge=1, description="The passage to go on from, as a result gave it.")] = None


@dataclass(frozen=True)
class FetchedPage:
    url: str
    passages: list[Evidence]
    warning: str
    """What the reader left out or may have misread."""

    def part(self, first: int, room: int) -> Result:
        """Return the passages from the index `first` that fit in `room` characters, and at least one."""
        total = len(self.passages)
        if first >= total:
            raise ToolError(f"Nothing is left from there on. The page has {total} passages.")
        sizes = accumulate(len(passage.text) + len(passage.caption) for passage in self.passages[first:])
        end = first + max(1, sum(size <= room for size in sizes))
        if end - first == total:
            return Result(self.passages, note=self.warning or "That is the whole page.")
        rest = f"To go on, call again with start={end + 1}." if end < total else "That is its end."
        text = f"Shown: {end - first} of {total} passages of {self.url}, from {first + 1} to {end}. {rest}"
        extent = Extent(kind="document", text=text, of=self.url, shown=list(range(first, end)), total=total)
        return Result(self.passages[first:end], note=self.warning, extents=[extent])


class PageReader:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._parser = Parser(SECONDS)
        self._recent: dict[tuple[str, str], FetchedPage] = {}
        """The latest pages, by run and address, so that a run goes on in the same copy of a long page."""

    async def call(self, asked: FetchPage, context: ToolContext) -> Result:
        if not (url := named_page(asked.url, context)):
            raise ToolError(NOT_NAMED)
        key = context.run_id, url
        page = self._recent.pop(key, None) or await self._read(url)
        self._recent = dict([*self._recent.items(), (key, page)][-KEPT_PAGES:])
        return page.part((asked.start or 1) - 1, context.limits.document_characters)

    async def close(self) -> None:
        await self._parser.close()

    async def _read(self, url: str) -> FetchedPage:
        reply = await download(url, self._settings)
        if not (suffix := document_suffix(reply)):
            raise ToolError("That is not a web page or a document, so it cannot be read.")
        content = await Content.of(await asyncio.to_thread(_body, reply, suffix))
        if isinstance(parsed := await self._parser.parse(f"page{suffix}", content), Failure):
            raise ToolError(f"The page could not be read. {parsed.cause}")
        if parsed.about.passages > MOST_PASSAGES:
            raise ToolError(f"The page is too long to read: it has over {MOST_PASSAGES:,} passages.")
        return FetchedPage(url, await asyncio.to_thread(_passages, parsed, url), parsed.about.detail)


def _body(reply: httpx2.Response, suffix: str) -> bytes:
    """Return the reply's body. Text is recoded if a header names its encoding, since the readers see no headers."""
    if reply.charset_encoding and suffix in (".html", ".csv", ".md", ".txt"):
        return decode(reply.content, reply.charset_encoding).encode("utf-8-sig")
    return reply.content


def _passages(parsed: Parsed, url: str) -> list[Evidence]:
    return [
        Evidence(
            kind="web",
            text=passage.text,
            title=passage.heading or url,
            location=", ".join(filter(None, [url, passage.place])),
            url=url,
        )
        for passage in parsed.passages()
    ]
