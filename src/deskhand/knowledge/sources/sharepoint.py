"""`{sharepoint: …}`: the document libraries of a SharePoint site, or somebody's OneDrive, through Microsoft Graph."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from functools import partial
from typing import Annotated, Any
from urllib.parse import urlsplit

from pydantic import Field

from deskhand.config.sections import Listed, Secret, ServiceAddress
from deskhand.core.errors import ServiceError
from deskhand.knowledge.sources.base import (
    Document,
    Item,
    SharedDrive,
    Skipped,
    SyncContext,
)
from deskhand.knowledge.sources.fetching import Fetcher, entra_sign_in, under, unlisted
from deskhand.readers.formats import is_clutter


class SharePoint(SharedDrive):
    kind = "sharepoint"

    sharepoint: ServiceAddress
    """The address of a SharePoint site, or of somebody's OneDrive."""
    tenant_id: str
    """The id of your Microsoft Entra tenant."""
    client_id: str
    """The id of an Entra application that has Graph's `Sites.Read.All`, or `Sites.Selected` and a grant on the site."""
    client_secret: Secret = Field(repr=False)
    """The application's client secret."""
    libraries: Annotated[list[str], Listed] = []
    """The names of the document libraries to read. By default, all of the site's are read."""
    api_url: ServiceAddress = "https://graph.microsoft.com"
    """The address of Microsoft Graph. Change it for a national cloud."""
    login_url: ServiceAddress = "https://login.microsoftonline.com"
    """The address at which the application signs in. Change it for a national cloud."""

    @property
    def id(self) -> str:
        return self.sharepoint + (f" ({', '.join(sorted(self.libraries))})" if self.libraries else "")

    @property
    def place(self) -> str:
        return self.sharepoint

    def selects(self, name: str) -> bool:
        return (not self.libraries or name.partition("/")[0] in self.libraries) and super().selects(name)

    async def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        site, scope = urlsplit(self.sharepoint), f"{self.api_url}/.default"
        sign_in = entra_sign_in(self.login_url, self.tenant_id, self.client_id, self.client_secret, scope)
        async with aclosing(Fetcher(sign_in)) as graph:
            found = await graph.json(f"{self.api_url}/v1.0/sites/{site.hostname}{site.path and ':'}{site.path}")
            drives = {drive["name"]: drive["id"] async for drive in self._all(graph, f"sites/{found['id']}/drives")}
            if missing := set(self.libraries) - drives.keys():
                raise ServiceError(f"It has no library named {min(missing)}. It has: {', '.join(drives)}.")
            if not drives:
                raise ServiceError("No library of it can be seen. Check the application's permissions.")
            for name in self.libraries or drives:
                async for item in self._library(graph, name, drives[name]):
                    yield item

    async def _library(self, graph: Fetcher, library: str, drive: str) -> AsyncIterator[Item]:
        folders = [(library, "root")]
        for path, id in folders:
            try:
                children = [child async for child in self._all(graph, f"drives/{drive}/items/{id}/children")]
            except ServiceError as error:
                yield unlisted(path, f"{self.sharepoint}/{path}", error)
                continue
            for child in children:
                if is_clutter(name := f"{path}/{child['name']}"):
                    continue
                if "folder" in child and "remoteItem" not in child:
                    folders.append((name, child["id"]))
                elif "file" in child:
                    content = partial(graph.content, f"{self.api_url}/v1.0/drives/{drive}/items/{child['id']}/content")
                    yield Document(name, content, child.get("webUrl"), version=child.get("cTag") or child.get("eTag"))
                else:  # A OneNote notebook, or a shortcut to another library.
                    yield Skipped(name)

    async def _all(self, graph: Fetcher, path: str) -> AsyncIterator[dict[str, Any]]:
        link = f"{self.api_url}/v1.0/{path}"
        while link:
            page = await graph.json(under(self.api_url, link))
            for item in page["value"]:
                yield item
            link = page.get("@odata.nextLink")
