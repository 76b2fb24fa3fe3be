"""`{drive: …}`: a folder of Google Drive, or a shared drive, read by a service account."""

import asyncio
import json
from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from types import SimpleNamespace
from typing import Annotated, Any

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
from deskhand.knowledge.sources.fetching import Authorize, Fetcher, Refused, unlisted

_NATIVE, _OFFICE = "application/vnd.google-apps.", "application/vnd.openxmlformats-officedocument."
_EXPORTS = {
    "document": (".docx", "wordprocessingml.document"),
    "spreadsheet": (".xlsx", "spreadsheetml.sheet"),
    "presentation": (".pptx", "presentationml.presentation"),
}
_FIELDS = "nextPageToken,incompleteSearch,files(id,name,mimeType,md5Checksum,modifiedTime,webViewLink)"
_SCOPE = "https://www.googleapis.com/auth/drive.readonly"
_SHARED_DRIVES = {"supportsAllDrives": "true"}


class Drive(SharedDrive):
    kind = "drive"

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
        async with aclosing(Fetcher(_sign_in(account))) as google:
            try:  # A folder that is no longer shared lists as empty, which would delete everything.
                await google.json(f"{files}/{self.drive}", fields="id", **_SHARED_DRIVES)
            except ServiceError as error:
                raise ServiceError(f"{error} Is the folder shared with {account['client_email']}?") from None
            folders, taken = [("", self.drive)], set[str]()
            for path, id in folders:
                try:
                    children = await _children(google, files, id)
                except ServiceError as error:
                    yield unlisted(path, f"{self.id}/{path}", error)
                    continue
                for child in children:
                    kind = child["mimeType"].removeprefix(_NATIVE)
                    suffix, export = _EXPORTS.get(kind, ("", ""))
                    title = without_slashes(child["name"]) + suffix
                    name, address = (
                        distinct(f"{path}/{title}".lstrip("/"), child["id"], taken),
                        f"{files}/{child['id']}",
                    )
                    if kind == "folder" and context.is_closed(f"drive:{child['id']}"):
                        yield Closed(name)
                    elif kind == "folder":
                        folders.append((name, child["id"]))
                    elif kind != child["mimeType"] and not export:  # A form, a drawing or a shortcut.
                        yield Skipped(name)
                    else:
                        content = partial(google.content, address, alt="media", **_SHARED_DRIVES)
                        if export:
                            content = partial(google.content, f"{address}/export", mimeType=_OFFICE + export)
                        version = child.get("md5Checksum") or f"{child['id']}:{child['modifiedTime']}"
                        yield Document(name, content, child.get("webViewLink"), version=version)

    def _account(self) -> dict[str, str]:
        try:
            account = json.loads(self.credentials.read_bytes())
            return {key: account[key] for key in ("client_email", "private_key", "token_uri")}
        except OSError as error:
            raise ConfigError(f"Cannot read {self.credentials}: {error.strerror}.") from None
        except (ValueError, KeyError, TypeError):
            raise ConfigError(f"{self.credentials} is not the JSON key of a service account.") from None


async def _children(google: Fetcher, files: str, folder: str) -> list[dict[str, Any]]:
    """List a folder, oldest first, so that of two files with one name the same one always keeps that name."""
    query = {"q": f"'{folder}' in parents and trashed = false", "fields": _FIELDS, "includeItemsFromAllDrives": "true"}
    children, more = [], dict[str, str]()
    while True:
        page = await google.json(files, pageSize=1000, orderBy="createdTime", **query, **_SHARED_DRIVES, **more)
        if page.get("incompleteSearch"):
            raise ServiceError("Google Drive did not list all of it.")
        children += page["files"]
        if not page.get("nextPageToken"):
            return children
        more = {"pageToken": page["nextPageToken"]}


def _sign_in(account: dict[str, str]) -> Authorize:
    """Sign in as a service account, contacting only its `token_uri`.

    This calls `refresh`, because the library's `before_request` would also ask another host for the account's regions.
    """
    from google.auth.exceptions import GoogleAuthError
    from google.oauth2.service_account import Credentials

    credentials = Credentials.from_service_account_info(  # type: ignore[no-untyped-call]
        account, scopes=[_SCOPE], additional_claims={"aud": account["token_uri"]}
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
