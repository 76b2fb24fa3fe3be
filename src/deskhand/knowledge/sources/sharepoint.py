"""`{sharepoint: …}`: the document libraries of a SharePoint site, or somebody's OneDrive, through Microsoft Graph."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from contextlib import aclosing
from functools import partial
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import Field, model_validator

from deskhand.config.sections import Listed, RelativePath, Secret, ServiceAddress
from deskhand.core.errors import ServiceError
from deskhand.knowledge.sources.base import (
    Document,
    Item,
    SharedDrive,
    Skipped,
    SyncContext,
    Unreachable,
)
from deskhand.knowledge.sources.certificate import signer
from deskhand.knowledge.sources.changed import moment_of
from deskhand.knowledge.sources.fetching import Fetcher, entra_sign_in, unlisted
from deskhand.knowledge.sources.paging import Entry, microsoft_list
from deskhand.knowledge.sources.permissions.sharepoint import LibraryItem, SharePointMirror
from deskhand.readers.formats import is_clutter


class SharePoint(SharedDrive):
    kind = "sharepoint"

    sharepoint: ServiceAddress
    """The address of a SharePoint site, or of somebody's OneDrive."""
    tenant_id: str
    """The id of your Microsoft Entra tenant."""
    client_id: str
    """The id of an Entra application that has Graph's `Sites.Read.All`, or `Sites.Selected` and a grant on the site."""
    client_secret: Secret | None = Field(default=None, repr=False)
    """The application's client secret."""
    certificate: RelativePath | None = None
    """The path of a PEM file with the application's private key and certificate, to use in place of `client_secret`.

    `permissions: mirror` needs it to read a site's own groups, such as its Members and Visitors.
    """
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

    @model_validator(mode="after")
    def _can_sign_in(self) -> Self:
        if not (self.client_secret or self.certificate):
            raise ValueError("give `client_secret` or `certificate`")
        return self

    def check(self) -> None:
        self._proof()

    async def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        site = urlsplit(self.sharepoint)
        sign_in = partial(entra_sign_in, self.login_url, self.tenant_id, self.client_id, self._proof())
        async with (
            aclosing(Fetcher(sign_in(f"{self.api_url}/.default"))) as graph,
            aclosing(Fetcher(sign_in(f"{site.scheme}://{site.netloc}/.default"))) as site_api,
        ):
            found = await graph.json(f"{self.api_url}/v1.0/sites/{site.hostname}{site.path and ':'}{site.path}")
            drives = {drive["name"]: drive["id"] async for drive in self._all(graph, f"sites/{found['id']}/drives")}
            if missing := set(self.libraries) - drives.keys():
                raise ServiceError(f"It has no library named {min(missing)}. It has: {', '.join(drives)}.")
            if not drives:
                raise ServiceError("No library of it can be seen. Check the application's permissions.")
            mirror = None
            if self.mirrors:
                mirror = SharePointMirror(graph, self.api_url, site_api if self.certificate else None, self.sharepoint)
                await mirror.start(found["id"])
            for name in self.libraries or drives:
                try:
                    async for item in self._library(graph, mirror, name, drives[name]):
                        yield item
                except ServiceError as error:
                    yield Unreachable(name, f"{self.sharepoint}/{name}", str(error))
            for item in mirror.report(self.id) if mirror else ():
                yield item

    async def _library(
        self, graph: Fetcher, mirror: SharePointMirror | None, library: str, drive: str
    ) -> AsyncIterator[Item]:
        folders = [(library, await mirror.library(drive) if mirror else LibraryItem(drive, "root"))]
        for path, folder in folders:
            try:
                children = [child async for child in self._all(graph, f"drives/{drive}/items/{folder.id}/children")]
            except ServiceError as error:
                yield unlisted(path, f"{self.sharepoint}/{path}", error)
                continue
            for child in children:
                if is_clutter(name := f"{path}/{child['name']}"):
                    continue
                item = LibraryItem(drive, child["id"], folder)
                if "folder" in child and "remoteItem" not in child:
                    folders.append((name, item))
                elif "file" not in child:  # A OneNote notebook, or a shortcut to another library.
                    yield Skipped(name)
                elif why := self.why_not(name):
                    yield Skipped(name, why)
                else:
                    content = partial(graph.content, f"{self.api_url}/v1.0/drives/{drive}/items/{item.id}/content")
                    version, readers = (
                        child.get("cTag") or child.get("eTag"),
                        await mirror.readers(item) if mirror else (),
                    )
                    url, changed = child.get("webUrl"), moment_of(child.get("lastModifiedDateTime"))
                    yield Document(name, content, url, version=version, readers=readers, changed=changed)

    def _all(self, graph: Fetcher, path: str) -> AsyncIterator[Entry]:
        return microsoft_list(graph, self.api_url, f"v1.0/{path}")

    def _proof(self) -> str | Callable[[str], str]:
        return signer(self.certificate, self.client_id) if self.certificate else self.client_secret or ""
