"""What the configured folders hold."""

import os
import stat
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from deskhand.knowledge.parser import installation
from deskhand.knowledge.readers import MAX_BYTES, SUFFIXES
from deskhand.team import Folder
from deskhand.text import clean

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")


@dataclass(frozen=True)
class File:
    path: Path
    name: str
    size: int
    stamp: str
    """Changes whenever the content may have, even if a copy keeps the modification time."""

    def read(self) -> bytes:
        """No more than the readers need in order to accept it or refuse it."""
        if PurePath(self.name).suffix.lower() not in SUFFIXES:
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
            stamp = f"{facts.st_size}:{facts.st_mtime_ns}:{facts.st_ctime_ns}:{installation()}"
            listing.files[name] = File(path, name, facts.st_size, stamp)
    return listing


def list_folders(folders: Sequence[Folder]) -> dict[str, Listing]:
    """A folder inside another keeps its files to itself, or the outer one's groups would reach them."""
    roots = {folder.path for folder in folders}
    return {clean(str(root)): list_folder(root, roots) for root in roots}


def _walk(root: Path, excluded: Container[Path], note: Callable[[OSError], None]) -> Iterator[Path]:
    def wanted(path: Path) -> bool:
        return not (path.name.startswith((".", "~$")) or path.name.lower() in _CLUTTER or path in excluded)

    for parent, folders, files in os.walk(root, onerror=note):
        folders[:] = [name for name in sorted(folders) if wanted(Path(parent, name))]
        yield from filter(wanted, (Path(parent, name) for name in sorted(files)))
