"""`{confluence: …}`: the pages of some spaces, and their attachments, on Cloud or Data Center."""

import base64
import html
import re
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from functools import partial
from typing import Annotated, Any

from pydantic import Field, StringConstraints

from deskhand.config.sections import Listed, Secret, ServiceAddress
from deskhand.core.errors import ServiceError
from deskhand.knowledge.sources.base import (
    Document,
    Item,
    SharedDrive,
    Skipped,
    SyncContext,
    Unreachable,
    distinct,
    without_slashes,
)
from deskhand.knowledge.sources.fetching import Fetcher, under

SpaceKey = Annotated[str, StringConstraints(pattern=r'^[^\s"\\/]+$')]
_RESTRICTIONS = "restrictions.read.restrictions.user,restrictions.read.restrictions.group"
_MARKUP = {
    r'<ac:parameter ac:name="(?!title")[^"]*"(?:/>|>[^<]*</ac:parameter>)': "",
    r"<ac:(task-id|task-uuid|placeholder)>[^<]*</ac:\1>": "",
    r"<ac:task-status>complete</ac:task-status>": "☒ ",
    r"<ac:task-status>incomplete</ac:task-status>": "☐ ",
    r'<ri:(?:page|attachment) [^>]*?(?:content-title|filename)="([^"]*)"[^>]*/>(?=</ac:link>)': r"\1",
    r'<time datetime="([^"]*)"[^>]*/>': r"\1",
    r"<(/?)ac:plain-text-body>": r"<\1pre>",
    r"<(/?)ac:(?:task|rich-text-body|layout-cell)\b[^>-]*>": r"<\1div>",
    r"</?(?:ac|ri):[^>]*>": " ",
}
"""Replacements that turn Confluence's storage format into HTML.

The rendered format is not used, because it has whatever a macro includes from restricted pages.
"""


class Confluence(SharedDrive):
    kind = "confluence"
    has_scans = False

    confluence: ServiceAddress
    """The address of Confluence, such as `https://example.atlassian.net/wiki`."""
    spaces: Annotated[list[SpaceKey], Listed, Field(min_length=1)]
    """The keys of the spaces to read."""
    user: str | None = None
    """The e-mail address that goes with a Cloud API token. Leave it out for Data Center."""
    token: Secret | None = Field(default=None, repr=False)
    """An API token for Cloud, or a personal access token for Data Center."""
    cloud: bool | None = None
    """Whether this is Confluence Cloud. By default it is, if the address ends in `/wiki` and there is a `user`."""

    @property
    def id(self) -> str:
        return f"{self.confluence} ({', '.join(sorted(self.spaces))})"

    @property
    def place(self) -> str:
        return self.confluence

    def selects(self, name: str) -> bool:
        return name.partition("/")[0] in self.spaces and super().selects(name)

    async def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        async with aclosing(Fetcher(self._authorize if self.token else None)) as fetcher:
            for space in dict.fromkeys(self.spaces):
                try:
                    async for item in self._space(fetcher, space):
                        yield item
                except ServiceError as error:
                    yield Unreachable(space, f"{self.confluence} ({space})", str(error))

    async def _authorize(self, refused: bool) -> str:
        pair = base64.b64encode(f"{self.user}:{self.token}".encode()).decode()
        return f"Basic {pair}" if self.user else f"Bearer {self.token}"

    async def _space(self, fetcher: Fetcher, space: str) -> AsyncIterator[Item]:
        found = self._search(
            fetcher, f'space="{space}" and type in (page,blogpost)', f"version,ancestors,{_RESTRICTIONS}"
        )
        if not (pages := {page["id"]: page async for page in found}):
            cause = "No page of it can be seen. Check its key, and what the token may read."
            yield Unreachable(space, f"{self.confluence} ({space})", cause, seems_empty=True)
            return
        is_open = {id: _is_open(page.get("restrictions", {}).get("read")) for id, page in pages.items()}
        folders, readable, taken = {}, set(), set[str]()
        for id, page in sorted(pages.items(), key=lambda pair: (len(pair[0]), pair[0])):
            name = distinct(f"{space}/{without_slashes(page['title'])}.html", id, taken)
            folders[id] = name.removesuffix(".html")
            if await self._may_be_read(fetcher, page, is_open):
                readable.add(id)
                yield self._document(name, page, partial(self._body, fetcher, id))
            else:
                yield Skipped(name, "restricted")
        async for file in self._search(fetcher, f'space="{space}" and type=attachment', "version,container"):
            if (page_id := str(file.get("container", {}).get("id"))) in folders:
                name = distinct(f"{folders[page_id]}/{without_slashes(file['title'])}", file["id"], taken)
                content = partial(fetcher.content, self._download_address(page_id, file))
                yield self._document(name, file, content) if page_id in readable else Skipped(name, "restricted")

    async def _may_be_read(self, fetcher: Fetcher, page: dict[str, Any], is_open: dict[str, bool]) -> bool:
        """Return whether the page and all its ancestors are unrestricted.

        An ancestor that was not listed, such as a folder, is looked up and added to `is_open`.
        """
        if "ancestors" not in page:
            return False
        for id in {ancestor["id"] for ancestor in page["ancestors"]} - is_open.keys():
            address = f"{self.confluence}/rest/api/content/{id}/restriction/byOperation/read"
            try:
                is_open[id] = _is_open(await fetcher.json(address, expand="restrictions.user,restrictions.group"))
            except ServiceError:
                is_open[id] = False
        return all(is_open[each["id"]] for each in (page, *page["ancestors"]))

    async def _search(self, fetcher: Fetcher, query: str, expand: str) -> AsyncIterator[dict[str, Any]]:
        """Yield every result of a CQL search.

        This follows `_links.next`, since Cloud ignores offsets. Ordering by creation keeps Data Center's offsets steady
        while pages are edited.
        """
        address = f"{self.confluence}/rest/api/content/search"
        page = await fetcher.json(address, cql=f"{query} order by created", expand=expand, limit=100)
        while True:
            for result in page["results"]:
                yield result
            if not (link := page.get("_links", {}).get("next")):
                return
            page = await fetcher.json(under(self.confluence, self.confluence + link[link.find("/rest/api/") :]))

    async def _body(self, fetcher: Fetcher, id: str) -> str:
        page = await fetcher.json(f"{self.confluence}/rest/api/content/{id}", expand="body.storage")
        body = page["body"]["storage"]["value"]
        body = re.sub(r"<!\[CDATA\[(.*?)\]\]>", lambda found: html.escape(found[1]), body, flags=re.DOTALL)
        for pattern, replacement in _MARKUP.items():
            body = re.sub(pattern, replacement, body)
        title = html.escape(page["title"])
        return f"<title>{title}</title><main><h1>{title}</h1>{body}</main>"

    def _download_address(self, page_id: str, file: dict[str, Any]) -> str:
        """Return an attachment's URL. Cloud's `_links.download` refuses API tokens, and Data Center has only that."""
        if self.cloud or (self.cloud is None and self.user and self.confluence.endswith("/wiki")):
            return f"{self.confluence}/rest/api/content/{page_id}/child/attachment/{file['id']}/download"
        return under(self.confluence, self.confluence + file["_links"]["download"])

    def _document(self, name: str, item: dict[str, Any], content: Any) -> Document:
        version = f"{item['id']}:{item['version']['number']}"
        return Document(name, content, self.confluence + item["_links"]["webui"], version=version)


def _is_open(restriction: Any) -> bool:
    """Return whether a read restriction names nobody. One that cannot be understood counts as restricted."""
    try:
        return not any(restriction["restrictions"][kind]["results"] for kind in ("user", "group"))
    except (KeyError, TypeError):
        return False
