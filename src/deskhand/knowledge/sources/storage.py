"""`s3://…`, and as a best effort any other address that fsspec knows."""

import re
from collections.abc import AsyncGenerator
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from deskhand.config.sections import Duration
from deskhand.core import user_code
from deskhand.core.errors import ConfigError, InputError, TooLarge, describe, how_to_install
from deskhand.core.text import SECRET_NAME, clean, conceal
from deskhand.knowledge.sources.base import (
    Closed,
    Document,
    DocumentSource,
    Item,
    Remark,
    Skipped,
    SyncContext,
    Unreachable,
)
from deskhand.knowledge.sources.changed import days_of_edits
from deskhand.knowledge.sources.folder import place_of
from deskhand.readers import MAX_BYTES
from deskhand.readers.formats import is_clutter

_TIMES = ("LastModified", "last_modified", "mtime", "updated")
_VERSIONS = ("ETag", "etag", "md5Hash", "generation", *_TIMES, "modify")
"""The keys under which file systems report something that changes when a file does."""
_BUCKETS = ("s3", "s3a", "gs", "gcs", "az", "abfs", "oss")


def _concealed(options: dict[str, Any]) -> dict[str, Any]:
    for name, value in options.items():
        if isinstance(value, dict):
            _concealed(value)
        elif isinstance(value, str) and SECRET_NAME.search(name):
            conceal(value)
    return options


class Storage(DocumentSource):
    kind = "storage"

    url: str = Field(pattern="^[A-Za-z][A-Za-z0-9+]*://", repr=False)
    """An `s3://` address, or any other address that fsspec has a package installed for."""
    options: Annotated[dict[str, Any], Field(repr=False), AfterValidator(_concealed)] = {}
    """Options for the file system, such as `key`, `secret` and `endpoint_url`. With none, S3 uses AWS's defaults."""
    every: Duration = timedelta(minutes=15)
    """The time from the end of one sync to the start of the next."""

    @classmethod
    def takes(cls, entry: dict[str, Any]) -> bool:
        return "url" in entry

    @property
    def id(self) -> str:
        return re.sub(r"://[^/]*:[^/]*@", "://", self.url).partition("?")[0].rstrip("/")

    @property
    def place(self) -> str:
        protocol, _, path = self.id.partition("://")
        if protocol.lower() in ("file", "local"):
            return place_of(Path(path).expanduser().resolve())
        return self.id.replace("s3a://", "s3://", 1)

    def check(self) -> None:
        import fsspec  # type: ignore[import-untyped]

        protocol = self.url.partition(":")[0]
        try:
            fsspec.get_filesystem_class(protocol)
        except (ImportError, ValueError) as error:
            fix = how_to_install("s3") if protocol == "s3" else f"{error}."
            raise ConfigError(f"{protocol}:// cannot be read. {fix}") from None

    async def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        """List one folder at a time, since fsspec's `find` and `walk` silently skip a folder that cannot be listed."""
        import fsspec

        await user_code.call(self.check)
        uncached = {"use_listings_cache": False, "skip_instance_cache": True}
        files, root = await user_code.call(fsspec.url_to_fs, self.url, **uncached | self.options)
        folders = [root := root.rstrip("/")]
        for folder in folders:
            try:
                entries = await user_code.call(files.ls, folder, detail=True)
            except Exception as error:
                path = clean(folder.removeprefix(root).lstrip("/"))
                yield await self._unlisted(files, root, path, error)
                continue
            days = days_of_edits({entry["name"]: next(filter(None, map(entry.get, _TIMES)), None) for entry in entries})
            for entry in entries:
                path = entry["name"].rstrip("/")
                name = clean(path.removeprefix(root).lstrip("/") or path.rpartition("/")[2])
                if is_clutter(name):
                    continue
                if entry.get("islink") or entry["type"] == "link":
                    yield Skipped(name, "link")
                elif entry["type"] == "directory":
                    folders += [path] if path != folder else []
                elif not entry["name"].endswith("/"):  # Consoles make an empty object to stand for a folder.
                    content = partial(_content, files, entry)
                    yield Document(name, content, version=_version(entry), changed=days.get(entry["name"]))

    async def _unlisted(self, files: Any, root: str, path: str, error: Exception) -> Item:
        """Return the item for a folder that failed to list.

        A bucket has no real folders, so a prefix whose last object was deleted is reported as not found.
        """
        if isinstance(error, PermissionError) and path and await _can_list(files, root):
            return Closed(path)
        is_gone = isinstance(error, FileNotFoundError) and not path and self.url.partition(":")[0] in _BUCKETS
        if is_gone and await _can_list(files, root.partition("/")[0]):
            return Remark("It holds no files.")
        return Unreachable(path, f"{self.id}/{path}".rstrip("/"), describe(error), seems_empty=is_gone)


async def _can_list(files: Any, path: str) -> bool:
    try:
        await user_code.call(files.ls, path)
    except Exception:
        return False
    return True


def _version(entry: dict[str, Any]) -> str | None:
    return next((f"{entry[key]}:{entry.get('size')}" for key in _VERSIONS if entry.get(key)), None)


def _content(files: Any, entry: dict[str, Any]) -> bytes:
    if (entry.get("size") or 0) > MAX_BYTES:
        raise TooLarge(f"it is over {MAX_BYTES // 2**20} MB")
    try:
        return bytes(files.cat_file(entry["name"]))
    except PermissionError as error:
        # An archived file is refused to everybody, which is no loss of permission.
        if entry.get("StorageClass") in ("GLACIER", "DEEP_ARCHIVE"):
            raise InputError("it is archived") from error
        raise
