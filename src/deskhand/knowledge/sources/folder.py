"""`{path: …}`: the files in a folder on this machine."""

import asyncio
import os
import stat
from collections.abc import AsyncGenerator, Callable, Container, Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from deskhand.errors import ConfigError
from deskhand.knowledge.readers import MAX_BYTES, SUFFIXES
from deskhand.knowledge.readers.formats import is_clutter, suffix_of
from deskhand.knowledge.sources.base import Document, DocumentSource, Item, SyncContext, Unreachable
from deskhand.options import Duration, RelativePath
from deskhand.text import clean


class Folder(DocumentSource):
    kind = "folder"
    local = fetch_later = True

    path: RelativePath
    every: Duration = timedelta(seconds=30)

    @property
    def id(self) -> str:
        return clean(str(self.path))

    def check(self) -> None:
        if not self.path.exists():
            raise ConfigError(f"There is no {self.path}.")

    async def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        """A folder inside another keeps its files to itself, or the outer one's groups would reach them."""
        roots = {source.path for source in context.siblings if isinstance(source, Folder)}
        listing = await asyncio.to_thread(list_folder, self.path, roots)
        for path, cause in listing.unreachable.items():
            yield Unreachable(clean("/".join(path.relative_to(self.path).parts)), clean(str(path)), cause)
        for file in listing.files.values():
            yield Document(file.name, file.read, version=file.version)


@dataclass(frozen=True)
class File:
    path: Path
    name: str
    size: int
    version: str
    """Changes whenever the content may have, even if a copy keeps the modification time."""

    def read(self) -> bytes:
        """No more than the readers need in order to accept it or refuse it."""
        if suffix_of(self.name) not in SUFFIXES:
            return b""
        with self.path.open("rb") as stream:
            return stream.read(MAX_BYTES + 1) if self.size > MAX_BYTES else stream.read()


@dataclass
class Listing:
    files: dict[str, File] = field(default_factory=dict)
    unreachable: dict[Path, str] = field(default_factory=dict)
    """Paths that could not be looked at, each with the cause. Nothing is known of what lies under them."""


def list_folder(root: Path, excluded: Container[Path] = ()) -> Listing:
    """`root` may be one file. Links to files are followed; links to folders are not."""
    listing = Listing()

    def note(error: OSError) -> None:
        listing.unreachable[Path(error.filename)] = error.strerror or "Cannot be read"

    for path in [root] if os.path.isfile(root) else _walk(root, excluded, note):  # noqa: PTH113 (it never raises)
        try:
            facts = path.stat()
        except OSError as error:
            note(error)
            continue
        if stat.S_ISREG(facts.st_mode):
            name = clean(path.name if path == root else path.relative_to(root).as_posix())
            version = f"{facts.st_size}:{facts.st_mtime_ns}:{facts.st_ctime_ns}"
            listing.files[name] = File(path, name, facts.st_size, version)
    return listing


def _walk(root: Path, excluded: Container[Path], note: Callable[[OSError], None]) -> Iterator[Path]:
    def wanted(path: Path) -> bool:
        return not (is_clutter(path.name) or path in excluded)

    for parent, folders, files in os.walk(root, onerror=note):
        folders[:] = [name for name in sorted(folders) if wanted(Path(parent, name))]
        yield from filter(wanted, (Path(parent, name) for name in sorted(files)))
