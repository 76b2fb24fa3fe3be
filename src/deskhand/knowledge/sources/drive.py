"""`{drive: …}`: a folder of Google Drive, or a shared drive, read by a service account."""

import asyncio
import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from functools import partial
from types import SimpleNamespace
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from deskhand.config.sections import RelativePath, ServiceAddress
from deskhand.core.errors import ConfigError, ServiceError
from deskhand.knowledge.sources.base import (
    Closed,
    Document,
    Item,
    SharedDrive,
    Skipped,
    SyncContext,
    distinct,
    without_slashes,
)
from deskhand.knowledge.sources.changed import moment_of
from deskhand.knowledge.sources.fetching import Authorize, Fetcher, Refused, unlisted
from deskhand.knowledge.sources.paging import Entry, google_list
from deskhand.knowledge.sources.permissions.drive import (
    GROUPS_SCOPE,
    SHARING_FIELDS,
    USERS_SCOPE,
    DriveItem,
    DriveMirror,
)

_NATIVE, _OFFICE = "application/vnd.google-apps.", "application/vnd.openxmlformats-officedocument."
_EXPORTS = {
    "document": (".docx", "wordprocessingml.document"),
    "spreadsheet": (".xlsx", "spreadsheetml.sheet"),
    "presentation": (".pptx", "presentationml.presentation"),
}
_FIELDS = "id,name,mimeType,md5Checksum,createdTime,modifiedTime,webViewLink,driveId"
_SCOPE = "https://www.googleapis.com/auth/drive.readonly"
_SHARED_DRIVES = {"supportsAllDrives": "true"}


class Drive(SharedDrive):
    kind = "drive"
    nests_by_id = True

    drive: Annotated[
        str,
        StringConstraints(pattern=r"^(?:https://drive\.google\.com/.*folders/)?[\w-]+(?:\?.*)?$"),
        AfterValidator(lambda given: given.partition("?")[0].rpartition("/")[2]),
    ]
    """The id or the address of a Google Drive folder or shared drive."""
    credentials: RelativePath
    """The path of a service account's JSON key. Share the folder with that account's e-mail address."""
    api_url: ServiceAddress = "https://www.googleapis.com"
    """The address of Google's APIs."""
    admin: str | None = None
    """For `permissions: mirror`, the address of an admin as whom the service account reads groups and users.

    It needs domain-wide delegation. Without this key, give the service account itself the Groups Reader role.
    """
    directory_url: ServiceAddress = "https://admin.googleapis.com"
    """The address of Google's Directory API, at which `permissions: mirror` reads groups."""

    @property
    def id(self) -> str:
        return f"drive:{self.drive}"

    @property
    def place(self) -> str:
        return self.id

    def check(self) -> None:
        self._account()

    async def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        account, files = self._account(), f"{self.api_url}/drive/v3/files"
        directory_scopes = [GROUPS_SCOPE, USERS_SCOPE] if self.admin else [GROUPS_SCOPE]
        async with (
            aclosing(Fetcher(_sign_in(account, [_SCOPE]))) as google,
            aclosing(Fetcher(_sign_in(account, directory_scopes, self.admin))) as directory,
        ):
            try:  # A folder that is no longer shared lists as empty, which would delete everything.
                top = DriveItem(await google.json(f"{files}/{self.drive}", fields=self._fields, **_SHARED_DRIVES))
            except ServiceError as error:
                raise ServiceError(f"{error} Is the folder shared with {account['client_email']}?") from None
            mirror = DriveMirror(google, files, directory, self.directory_url) if self.mirrors else None
            if mirror:
                await mirror.start(top, as_admin=bool(self.admin))
            async for item in self._walk(google, mirror, top, context):
                yield item
            for item in mirror.report(self.id) if mirror else ():
                yield item

    async def _walk(
        self, google: Fetcher, mirror: DriveMirror | None, top: DriveItem, context: SyncContext
    ) -> AsyncIterator[Item]:
        folders, taken = [("", top)], set[str]()
        for path, folder in folders:
            try:
                children = await self._children(google, folder.fields["id"], top)
            except ServiceError as error:
                yield unlisted(path, f"{self.id}/{path}", error)
                continue
            for child in children:
                kind = child["mimeType"].removeprefix(_NATIVE)
                suffix, export = _EXPORTS.get(kind, ("", ""))
                name = distinct(f"{path}/{without_slashes(child['name'])}{suffix}".lstrip("/"), child["id"], taken)
                if kind == "folder" and context.is_closed(f"drive:{child['id']}"):
                    yield Closed(name)
                elif kind == "folder":
                    folders.append((name, DriveItem(child, folder)))
                elif kind != child["mimeType"] and not export:  # A form, a drawing or a shortcut.
                    yield Skipped(name)
                elif why := self.why_not(name):
                    yield Skipped(name, why)
                else:
                    address = f"{self.api_url}/drive/v3/files/{child['id']}"
                    content = partial(google.content, address, alt="media", **_SHARED_DRIVES)
                    if export:
                        content = partial(google.content, f"{address}/export", mimeType=_OFFICE + export)
                    version = child.get("md5Checksum") or f"{child['id']}:{child['modifiedTime']}"
                    readers = await mirror.readers(DriveItem(child, folder)) if mirror else ()
                    url, changed = child.get("webViewLink"), moment_of(child.get("modifiedTime"))
                    yield Document(name, content, url, version=version, readers=readers, changed=changed)

    async def _children(self, google: Fetcher, folder: str, top: DriveItem) -> list[Entry]:
        """List a folder, oldest first, so that of two files with one name the same one always keeps that name.

        The sorting is done here, because Drive's own times out on a large folder.
        """
        query = {
            "q": f"'{folder}' in parents and trashed = false",
            "fields": f"nextPageToken,incompleteSearch,files({self._fields})",
            "includeItemsFromAllDrives": "true",
        }
        if top.fields.get("driveId") == top.fields["id"]:  # Only a member of a shared drive may search it as a whole.
            query |= {"corpora": "drive", "driveId": top.fields["id"]}
        found = google_list(google, f"{self.api_url}/drive/v3/files", "files", pageSize=1000, **query, **_SHARED_DRIVES)
        children = {child["id"]: child async for child in found}
        return sorted(children.values(), key=lambda child: (child.get("createdTime", ""), child["id"]))

    @property
    def _fields(self) -> str:
        return f"{_FIELDS},{SHARING_FIELDS}" if self.mirrors else _FIELDS

    def _account(self) -> dict[str, str]:
        try:
            account = json.loads(self.credentials.read_bytes())
            return {key: account[key] for key in ("client_email", "private_key", "token_uri")}
        except OSError as error:
            raise ConfigError(f"Cannot read {self.credentials}: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError):
            raise ConfigError(f"{self.credentials} is not the JSON key of a service account.") from None


def _sign_in(account: dict[str, str], scopes: list[str], as_user: str | None = None) -> Authorize:
    """Sign in as a service account, contacting only its `token_uri`.

    This calls `refresh`, because the library's `before_request` would also ask another host for the account's regions.
    """
    from google.auth.exceptions import GoogleAuthError
    from google.oauth2.service_account import Credentials

    credentials = Credentials.from_service_account_info(  # type: ignore[no-untyped-call]
        account, scopes=scopes, subject=as_user, additional_claims={"aud": account["token_uri"]}
    )

    async def authorize(refused: bool) -> str:
        if refused or not credentials.valid:
            try:
                await asyncio.to_thread(credentials.refresh, lambda **request: asyncio.run(_send(**request)))
            except (GoogleAuthError, Refused) as error:
                raise ServiceError(f"Signing in failed. {error.args[0]}") from None
        return f"Bearer {credentials.token}"

    return authorize


async def _send(method: str, url: str, headers: dict[str, str], body: bytes) -> SimpleNamespace:
    """Send a request for google-auth. Its own client would ignore SSL_CERT_FILE, and send a password from `.netrc`."""
    async with aclosing(Fetcher()) as fetcher:
        reply = await fetcher.send(method, url, headers=headers, content=body)
    return SimpleNamespace(status=reply.status_code, headers=reply.headers, data=reply.content)
