"""`s3://…`, and as a best effort any other address that fsspec knows."""

import re
from collections.abc import AsyncGenerator
from datetime import timedelta
from functools import partial
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from deskhand import user_code
from deskhand.errors import ConfigError, TooLarge, describe
from deskhand.knowledge.readers import MAX_BYTES
from deskhand.knowledge.readers.formats import is_clutter
from deskhand.knowledge.sources.base import Document, DocumentSource, Item, SyncContext, Unreachable
from deskhand.options import Duration
from deskhand.text import SECRET_NAME, clean, conceal

_VERSIONS = ("ETag", "etag", "md5Hash", "generation", "LastModified", "last_modified", "mtime", "updated", "modify")
"""What the file systems call something that changes with a file."""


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
    options: Annotated[dict[str, Any], Field(repr=False), AfterValidator(_concealed)] = {}
    """For the file system, such as `key`, `secret` and `endpoint_url`."""
    every: Duration = timedelta(minutes=15)

    @classmethod
    def takes(cls, entry: dict[str, Any]) -> bool:
        return "url" in entry

    @property
    def id(self) -> str:
        return re.sub(r"://[^/]*:[^/]*@", "://", self.url).partition("?")[0].rstrip("/")

    def check(self) -> None:
        import fsspec  # type: ignore[import-untyped]

        protocol = self.url.partition(":")[0]
        try:
            fsspec.get_filesystem_class(protocol)
        except (ImportError, ValueError) as error:
            fix = "Install deskhand[s3]." if protocol == "s3" else f"{error}."
            raise ConfigError(f"{protocol}:// cannot be read. {fix}") from None

    async def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        """Folder by folder, since `find` and `walk` pass over one that cannot be listed without a word."""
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
                yield Unreachable(path, f"{self.id}/{path}".rstrip("/"), describe(error))
                continue
            for entry in entries:
                path = entry["name"].rstrip("/")
                name = clean(path.removeprefix(root).lstrip("/") or path.rpartition("/")[2])
                if is_clutter(name) or entry.get("islink"):
                    continue
                if entry["type"] == "directory":
                    folders += [path] if path != folder else []
                elif not entry["name"].endswith("/"):  # Consoles make an empty object to stand for a folder.
                    yield Document(name, partial(_content, files, entry), version=_version(entry))


def _version(entry: dict[str, Any]) -> str | None:
    return next((f"{entry[key]}:{entry.get('size')}" for key in _VERSIONS if entry.get(key)), None)


def _content(files: Any, entry: dict[str, Any]) -> bytes:
    if (entry.get("size") or 0) > MAX_BYTES:
        raise TooLarge(f"it is over {MAX_BYTES // 2**20} MB")
    return bytes(files.cat_file(entry["name"]))
