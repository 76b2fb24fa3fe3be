"""`{path: …}`: the files in a folder on this machine."""

import asyncio
import errno
import os
import stat
from collections.abc import AsyncGenerator, Callable, Container, Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from deskhand.config.sections import Duration, RelativePath
from deskhand.core.errors import ConfigError
from deskhand.core.text import clean
from deskhand.knowledge.sources.base import Closed, Document, DocumentSource, Item, Skipped, SyncContext, Unreachable
from deskhand.knowledge.sources.changed import days_of_edits
from deskhand.readers import MAX_BYTES, SUFFIXES
from deskhand.readers.formats import is_clutter, suffix_of


class Folder(DocumentSource):
    kind = "folder"
    local = fetch_later = True

    path: RelativePath
    """A folder or a single file. A relative path starts from the team file's folder."""
    every: Duration = timedelta(seconds=30)
    """The time between two syncs. A server also syncs when the system reports a change in the folder."""

    @property
    def id(self) -> str:
        return clean(str(self.path))

    @property
    def place(self) -> str:
        return place_of(self.path)

    def check(self) -> None:
        if not self.path.exists():
            raise ConfigError(f"There is no {self.path}.")

    async def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        """Yield the folder's files, except those of another folder source inside it, whose own groups must apply."""

        def may_be_linked(target: Path) -> bool:
            is_elsewhere = any(target.is_relative_to(root) for root in inner) or context.is_closed(place_of(target))
            return not (is_elsewhere or self.excludes(name_of(target)))

        def name_of(path: Path) -> str:
            return clean("/".join(path.relative_to(self.path).parts))

        roots = {source.path for source in context.siblings if isinstance(source, Folder)}
        inner = {root for root in roots if self.path in root.parents}
        listing = await asyncio.to_thread(list_folder, self.path, inner)
        for path, error in listing.unreachable.items():
            is_refused = isinstance(error, PermissionError) and path != self.path and bool(listing.files)
            yield Closed(name_of(path)) if is_refused else Unreachable(name_of(path), clean(str(path)), cause_of(error))
        for name in listing.links:
            yield Skipped(name, "link")
        days = await asyncio.to_thread(days_of_edits, {name: file.written for name, file in listing.files.items()})
        for name, file in listing.files.items():
            is_wanted = not file.is_linked or may_be_linked(file.path)
            yield (
                Document(name, file.read, version=file.version, changed=days.get(name))
                if is_wanted
                else Skipped(name, "link")
            )


@dataclass(frozen=True)
class File:
    path: Path
    """The file's real path, with every link resolved."""
    name: str
    size: int
    version: str
    """A value that changes whenever the content may have, even if a copy kept the modification time."""
    is_linked: bool
    written: float
    """Its modification time, in seconds since 1970."""

    def read(self) -> bytes:
        """Read the file, or only as much of it as the readers need in order to refuse it."""
        if suffix_of(self.name) not in SUFFIXES:
            return b""
        with self.path.open("rb") as stream:
            if os.path.realpath(self.path) != str(self.path):
                raise OSError(errno.ELOOP, "It has been replaced by a link")
            return stream.read(MAX_BYTES + 1) if self.size > MAX_BYTES else stream.read()


@dataclass
class Listing:
    files: dict[str, File] = field(default_factory=dict)
    unreachable: dict[Path, OSError] = field(default_factory=dict)
    """Paths that could not be looked at. Nothing is known of what lies under them."""
    links: list[str] = field(default_factory=list)
    """The names of the links that were not followed."""


def place_of(path: Path) -> str:
    return clean(path.as_posix().rstrip("/")) or "/"


def cause_of(error: OSError) -> str:
    return error.strerror or "Cannot be read"


def list_folder(root: Path, excluded: Container[Path] = ()) -> Listing:
    """List the files under `root`, which may also be one file or a link.

    A link inside the folder is followed only if it leads to another file of the same folder.
    """
    listing, real_root = Listing(), Path(os.path.realpath(root))

    def note(error: OSError) -> None:
        listing.unreachable[Path(error.filename)] = error

    for path in [root] if os.path.isfile(root) else _walk(root, excluded, note):  # noqa: PTH113 (it never raises)
        inside = path.relative_to(root)
        name, real = clean(path.name if path == root else inside.as_posix()), real_root / inside
        try:
            facts = real.lstat()
            if is_linked := stat.S_ISLNK(facts.st_mode):
                if not _is_file_of(real_root, real := Path(os.path.realpath(real))):
                    listing.links.append(name)
                    continue
                facts = real.stat()
        except OSError as error:
            listing.unreachable[path] = error
            continue
        if stat.S_ISREG(facts.st_mode):
            version = f"{facts.st_size}:{facts.st_mtime_ns}:{facts.st_ctime_ns}"
            listing.files[name] = File(real, name, facts.st_size, version, is_linked, facts.st_mtime)
    return listing


def _is_file_of(root: Path, target: Path) -> bool:
    """Return whether a link's target is a file that the folder would read anyway.

    A hidden file is not, unless it is under `..NAME/`, where Kubernetes keeps a volume's files.
    """
    if not (target.is_relative_to(root) and target.is_file()):
        return False
    return not any(is_clutter(part) and not part.startswith("..") for part in target.relative_to(root).parts)


def _walk(root: Path, excluded: Container[Path], note: Callable[[OSError], None]) -> Iterator[Path]:
    def wanted(path: Path) -> bool:
        return not (is_clutter(path.name) or path in excluded)

    for parent, folders, files in os.walk(root, onerror=note):
        folders[:] = [name for name in sorted(folders) if wanted(Path(parent, name))]
        yield from filter(wanted, (Path(parent, name) for name in sorted(files)))
