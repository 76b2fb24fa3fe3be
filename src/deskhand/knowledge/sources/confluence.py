"""`{confluence: …}`: the pages of some spaces, and their attachments, on Cloud or Data Center."""

import base64
import html
import re
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from functools import partial
from typing import Annotated, Any, NoReturn

from pydantic import Field, StringConstraints

from deskhand.config.sections import Listed, Secret, ServiceAddress
from deskhand.core.errors import Forbidden, ServiceError
from deskhand.core.labels import Readers
from deskhand.knowledge.sharing import NOBODY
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
from deskhand.knowledge.sources.changed import moment_of
from deskhand.knowledge.sources.fetching import Fetcher, is_final, under
from deskhand.knowledge.sources.paging import Entry, confluence_list
from deskhand.knowledge.sources.permissions.confluence import CloudMirror, ConfluenceMirror, DataCenterMirror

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
            mirror = (CloudMirror if self._is_cloud else DataCenterMirror)(fetcher, self.confluence)
            for space in dict.fromkeys(self.spaces):
                try:
                    async for item in self._space(fetcher, mirror, space):
                        yield item
                except ServiceError as error:
                    yield Unreachable(space, f"{self.confluence} ({space})", str(error))
            for item in mirror.report(self.id):
                yield item

    @property
    def _is_cloud(self) -> bool:
        return bool(self.user and self.confluence.endswith("/wiki")) if self.cloud is None else self.cloud

    async def _authorize(self, refused: bool) -> str:
        pair = base64.b64encode(f"{self.user}:{self.token}".encode()).decode()
        return f"Basic {pair}" if self.user else f"Bearer {self.token}"

    async def _space(self, fetcher: Fetcher, mirror: ConfluenceMirror, space: str) -> AsyncIterator[Item]:
        query = f'space="{space}" and type in (page,blogpost)'
        if not (pages := await self._search(fetcher, query, f"version,ancestors,{_RESTRICTIONS}")):
            cause = "No page of it can be seen. Check its key, and what the token may read."
            yield Unreachable(space, f"{self.confluence} ({space})", cause, seems_empty=True)
            return
        viewers = await mirror.of_space(space) if self.mirrors else ()
        is_open: dict[str, bool | None] = {
            id: _is_open(page.get("restrictions", {}).get("read")) for id, page in pages.items()
        }
        folders, readers, taken = {}, dict[str, Readers | None](), set[str]()
        for id, page in sorted(pages.items(), key=lambda pair: (len(pair[0]), pair[0])):
            name = distinct(f"{space}/{without_slashes(page['title'])}.html", id, taken)
            folders[id] = name.removesuffix(".html")
            if self.mirrors:
                readers[id] = viewers + await mirror.of_page(page, pages)
            else:
                readers[id] = await self._unless_restricted(fetcher, mirror, page, is_open)
            yield self._item(name, page, partial(self._body, fetcher, page), readers[id])
        files = await self._search(fetcher, f'space="{space}" and type=attachment', "version,container")
        for file in files.values():
            if (page_id := str(file.get("container", {}).get("id"))) in folders:
                name = distinct(f"{folders[page_id]}/{without_slashes(file['title'])}", file["id"], taken)
                content = partial(fetcher.content, self._download_address(page_id, file))
                yield self._item(name, file, content, readers[page_id])

    async def _unless_restricted(
        self, fetcher: Fetcher, mirror: ConfluenceMirror, page: Entry, is_open: dict[str, bool | None]
    ) -> Readers | None:
        """Return no readers for an open page, None if it or an ancestor is restricted, and `NOBODY` if that is unknown.

        An ancestor that was not listed, such as a folder, is looked up and added to `is_open`.
        """
        if "ancestors" not in page:
            return None
        for id in {ancestor["id"] for ancestor in page["ancestors"]} - is_open.keys():
            address = f"{self.confluence}/rest/api/content/{id}/restriction/byOperation/read"
            try:
                is_open[id] = _is_open(await fetcher.json(address, expand="restrictions.user,restrictions.group"))
            except ServiceError as error:
                is_open[id] = False if is_final(error) else None
                if is_open[id] is None:
                    mirror.failed(error)
        found = {is_open[each["id"]] for each in (page, *page["ancestors"])}
        return None if False in found else NOBODY if None in found else ()

    async def _search(self, fetcher: Fetcher, query: str, expand: str) -> dict[str, Entry]:
        """Return every result of a CQL search by its id, since pages of results may overlap.

        Ordering by creation keeps Data Center's offsets steady while pages are edited.
        """
        path, cql = "rest/api/content/search", f"{query} order by created"
        found = confluence_list(fetcher, self.confluence, path, cql=cql, expand=expand, limit=100)
        return {result["id"]: result async for result in found}

    async def _body(self, fetcher: Fetcher, listed: Entry) -> str:
        if self._is_cloud:  # Cloud has withdrawn the call that Data Center has.
            kind = "blogposts" if listed.get("type") == "blogpost" else "pages"
            page = await fetcher.json(f"{self.confluence}/api/v2/{kind}/{listed['id']}", **{"body-format": "storage"})
        else:
            page = await fetcher.json(f"{self.confluence}/rest/api/content/{listed['id']}", expand="body.storage")
        body = page["body"]["storage"]["value"]
        body = re.sub(r"<!\[CDATA\[(.*?)\]\]>", lambda found: html.escape(found[1]), body, flags=re.DOTALL)
        for pattern, replacement in _MARKUP.items():
            body = re.sub(pattern, replacement, body)
        title = html.escape(page["title"])
        return f"<title>{title}</title><main><h1>{title}</h1>{body}</main>"

    def _download_address(self, page_id: str, file: Entry) -> str:
        """Return an attachment's URL. Cloud's `_links.download` refuses API tokens, and Data Center has only that."""
        if self._is_cloud:
            return f"{self.confluence}/rest/api/content/{page_id}/child/attachment/{file['id']}/download"
        return under(self.confluence, self.confluence + file["_links"]["download"])

    def _item(self, name: str, item: Entry, content: Any, readers: Readers | None) -> Document | Skipped:
        """Return a page or an attachment as a document. If `readers` is None, it is restricted and skipped."""
        if readers is None:
            return Skipped(name, "restricted")
        if readers == NOBODY and not self.mirrors:  # What is stored stays, closed, but nothing new is fetched.
            content = _withheld
        version = f"{item['id']}:{item['version']['number']}"
        url, changed = self.confluence + item["_links"]["webui"], moment_of(item["version"].get("when"))
        return Document(name, content, url, version=version, readers=readers, changed=changed)


def _is_open(restriction: Any) -> bool:
    """Return whether a read restriction names nobody. One that cannot be understood counts as restricted."""
    try:
        return not any(restriction["restrictions"][kind]["results"] for kind in ("user", "group"))
    except (KeyError, TypeError):
        return False


def _withheld() -> NoReturn:
    raise Forbidden("it may be restricted")
