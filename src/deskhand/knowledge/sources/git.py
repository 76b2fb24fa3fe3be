"""`{git: …}`: the files of one branch of a repository."""

import re
import stat
from collections.abc import AsyncGenerator, Iterator
from contextlib import closing
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote, unquote, urlsplit

from pydantic import AfterValidator, Field, ValidationInfo

from deskhand.config.sections import Duration, Secret, ServiceAddress, beside_the_file
from deskhand.core import user_code
from deskhand.core.errors import ServiceError
from deskhand.core.text import clean, conceal
from deskhand.knowledge.sources.base import (
    Document,
    DocumentSource,
    Item,
    Skipped,
    SyncContext,
    Unreachable,
)
from deskhand.readers.formats import is_clutter

if TYPE_CHECKING:
    from dulwich.repo import Repo

SECONDS = 120
_LAYOUTS = {"gitlab": "/-/blob/{ref}/", "bitbucket": "/src/{ref}/", "dev.azure": "?version=GB{ref}&path=/"}
"""The URL layout of a file's page, by a word in the host's name. Any other host is taken to be like GitHub."""
_SSH = re.compile(r"(?:ssh://)?[\w.-]+@([\w.-]+)(?::[0-9]+/|[:/])(.+)")


def _repository(address: str, info: ValidationInfo) -> str:
    if "://" not in address and not _SSH.fullmatch(address):
        return beside_the_file(Path(address), info).as_uri()
    if address.startswith("http"):  # A token is often written in the place of the user.
        conceal(urlsplit(address).password or urlsplit(address).username or "")
    return address


class Git(DocumentSource):
    kind = "git"
    has_scans = False

    git: Annotated[str, Field(repr=False), AfterValidator(_repository)]
    """The repository's HTTP or SSH address, or its path. SSH uses this machine's `ssh` and its keys."""
    ref: Annotated[str, Field(coerce_numbers_to_str=True)] = ""
    """The branch or tag to read. By default, it is the repository's default branch."""
    path: Annotated[str, AfterValidator(lambda path: path.removeprefix("./").strip("/"))] = ""
    """The subfolder to read. By default, the whole repository is read."""
    user: str = "x-access-token"
    """The user name that is sent with `token`."""
    token: Secret | None = Field(default=None, repr=False)
    """An access token, for a repository that is reached over HTTP."""
    web_url: ServiceAddress | None = None
    """The address at which the host shows the branch's files, for links in citations.

    It is not needed for GitHub, GitLab, Bitbucket or Azure DevOps.
    """
    every: Duration = timedelta(minutes=5)
    """The time from the end of one sync to the start of the next."""

    @property
    def id(self) -> str:
        return self._public + (self.ref and f"@{self.ref}") + (self.path and f"/{self.path}")

    @property
    def place(self) -> str:
        """The repository's host and path, which are the same over HTTP and SSH. For a local one it is the folder."""
        address = urlsplit(_SSH.sub(r"ssh://\1/\2", self._public) if _SSH.fullmatch(self._public) else self._public)
        repository = (address.hostname or "") + unquote(address.path).rstrip("/").removesuffix(".git").rstrip("/")
        return repository + (self.path and f"/{self.path}")

    @property
    def branch(self) -> str:
        return self.ref

    @property
    def _public(self) -> str:
        return re.sub(r"^(https?://)[^/]*@", r"\1", self.git)

    async def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        from deskhand.knowledge.sources.git_cache import keep_only, open_cache

        with closing(await user_code.call(open_cache, context.cache)) as cache:
            branch, commit = await user_code.call(self._fetch, cache)
            await user_code.call(keep_only, cache, commit)
            async for item in user_code.iterate(self._files(cache, branch, commit)):
                yield item

    def _fetch(self, cache: "Repo") -> tuple[str, Any]:
        """Fetch what the cache lacks of the latest commit. Return the branch's name and that commit's id."""
        from dulwich.client import HTTPUnauthorized, default_urllib3_manager, get_transport_and_path
        from dulwich.errors import NotGitRepository

        def wants(refs: Any, depth: int | None = None) -> list[Any]:
            chosen.extend([refs[name] for name in names if name in refs][:1])
            return [commit for commit in chosen if commit not in cache.object_store]

        chosen: list[Any] = []
        names = [f"refs/{kind}/{self.ref}".encode() for kind in ("heads", "tags")] if self.ref else [b"HEAD"]
        try:
            with default_urllib3_manager(None, base_url=self._public, timeout=SECONDS) as pool:  # type: ignore[union-attr]
                options = {"pool_manager": pool, **self._credentials()} if self.git.startswith("http") else {}
                client, path = get_transport_and_path(self._public, **options)
                result = client.fetch(path.encode(), cache, wants, depth=1)
        except (HTTPUnauthorized, NotGitRepository):
            raise ServiceError("There is no such repository, or its `token` was refused.") from None
        if not chosen:
            raise ServiceError(f"It has no branch or tag named {self.ref}." if self.ref else "It has no commit.")
        default = result.symrefs.get(b"HEAD", b"HEAD").decode().removeprefix("refs/heads/")  # type: ignore[call-overload]
        return self.ref or default, chosen[0]

    def _credentials(self) -> dict[str, Any]:
        if self.token:
            return {"username": self.user, "password": self.token}
        written = urlsplit(self.git)
        user, password = written.username, written.password
        return {"username": unquote(user), "password": unquote(password or "")} if user else {}

    def _files(self, cache: "Repo", branch: str, commit: Any) -> Iterator[Item]:
        """Yield the commit's files from Git's objects. Nothing is checked out, so no symbolic link can be followed."""
        from dulwich.object_store import iter_tree_contents, peel_sha

        prefix, found = self.path and f"{self.path}/", False
        tree = peel_sha(cache.object_store, commit)[1].tree  # type: ignore[attr-defined]
        for entry in iter_tree_contents(cache.object_store, tree):
            if not (path := clean(entry.path.decode(errors="replace"))).startswith(prefix):
                continue
            name, found = path.removeprefix(prefix), True
            if is_clutter(name):
                continue
            if not stat.S_ISREG(entry.mode):
                yield Skipped(name, "link" if stat.S_ISLNK(entry.mode) else "unreadable")
            else:
                yield Document(
                    name, partial(_content, cache, entry.sha), self._link(branch, path), None, entry.sha.decode()
                )
        if prefix and not found:
            yield Unreachable("", self.id, f"It has no folder {self.path}.", seems_empty=True)

    def _link(self, branch: str, path: str) -> str | None:
        if self.web_url:
            return f"{self.web_url}/{quote(path)}"
        page = _SSH.sub(r"https://\1/\2", self._public) if _SSH.fullmatch(self._public) else self._public
        if not page.startswith("http"):
            return None
        layout = next((form for word, form in _LAYOUTS.items() if word in urlsplit(page).netloc), "/blob/{ref}/")
        return page.rstrip("/").removesuffix(".git") + layout.format(ref=quote(branch)) + quote(path)


def _content(cache: "Repo", sha: Any) -> bytes:
    content = cache[sha].as_raw_string()
    if content.startswith(b"version https://git-lfs"):
        raise ServiceError("it is kept in Git LFS, which is not fetched")
    return content
