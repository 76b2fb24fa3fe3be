"""Large parts are kept in files, which are mapped and not loaded. So a start is quick, and memory stays small.

The files are a cache of the database. One that is missing, damaged or from another release is made again.
"""

import json
import logging
import mmap
import os
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

import numpy as np
from filelock import FileLock

from deskhand.knowledge.index.parts import Columns, Owner, Part, Revisions, Vectors
from deskhand.knowledge.index.postings import Postings
from deskhand.knowledge.index.sketches import Sketches

FORMAT, ALIGNMENT = 4, 64
LENGTH_BYTES, CHECKSUM_BYTES, CHUNK_BYTES = 8, 4, 2**18
_UNREADABLE = (OSError, ValueError, LookupError, TypeError, OverflowError)

log = logging.getLogger(__name__)


class PartFiles:
    """The folder of one team's part files.

    A file holds the arrays, then JSON that describes them, then the length of that JSON, then a checksum of it all.
    """

    def __init__(self, home: Path, team: str, model: str) -> None:
        self._folder = folder_of(home, team)
        self._made_by = [FORMAT, version("deskhand"), model]

    def open(self, number: int) -> Part | None:
        """Return None unless the file is whole, and was made by this release for this embedding model."""
        try:
            with (path := self._folder / f"{number}.part").open("rb") as file:
                opened = os.fstat(file.fileno())
                if _checksum(file, opened.st_size - CHECKSUM_BYTES) != file.read():
                    log.warning("%s is damaged or from another release, and is made again from the database.", path)
                    return None
                mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                about = _description(file)
            if about["made_by"] != self._made_by:
                return None
            return _part_in(mapped, about, partial(_is_altered, path, opened))
        except _UNREADABLE:
            return None

    def revisions(self) -> dict[int, Revisions]:
        """Return the segment revisions that each file holds, by the file's number. An unreadable file holds none."""
        held: dict[int, Revisions] = {}
        for path in self._folder.glob("*.part"):
            with suppress(*_UNREADABLE), path.open("rb") as file:
                held[int(path.stem)] = {}
                held[int(path.stem)] = dict(_description(file)["revisions"])
        return held

    def keep(self, number: int, part: Part) -> Part:
        """Write the part to a file, and return it mapped from there. If it cannot be written, return it as it is."""
        unfinished = self._folder / "unfinished"
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._folder / "lock"):  # Other processes may share the folder.
                self._write(unfinished, part)
                unfinished.replace(self._folder / f"{number}.part")
                return self.open(number) or part
        except OSError as error:
            log.warning(
                "The search index stays in memory, since %s cannot be written: %s", self._folder, error.strerror
            )
            with suppress(OSError):
                unfinished.unlink()
            return part

    def drop_all_but(self, numbers: Collection[int]) -> None:
        for file in set(self._folder.glob("*.part")) - {self._folder / f"{number}.part" for number in numbers}:
            with suppress(OSError):
                file.unlink()

    def _write(self, path: Path, part: Part) -> None:
        with path.open("w+b") as file:

            def put(*arrays: np.ndarray) -> list[Any]:
                places = []
                for array in arrays:
                    file.write(bytes(-file.tell() % ALIGNMENT))
                    places.append([array.shape, array.dtype.str, file.tell()])
                    file.write(np.ascontiguousarray(array).data)
                return places

            about = {
                "made_by": self._made_by,
                "revisions": list(part.revisions.items()),
                "owners": [(id, terms.hex(), *rest) for id, terms, *rest in part.owners],
                "columns": put(*part.columns),
                "postings": put(*part.postings),
                "vectors": [put(one.rows, one.matrix, *one.sketches) for one in part.vectors.values()],
            }
            file.write((text := json.dumps(about).encode()) + len(text).to_bytes(LENGTH_BYTES))
            file.write(_checksum(file, file.tell()))
            file.flush()
            os.fsync(file.fileno())


def folder_of(home: Path, team: str) -> Path:
    return home.expanduser() / "index" / sha256(team.encode()).hexdigest()[:16]


def _description(file: IO[bytes]) -> Any:
    end = file.seek(-CHECKSUM_BYTES - LENGTH_BYTES, os.SEEK_END)
    file.seek(end - (length := int.from_bytes(file.read(LENGTH_BYTES))))
    return json.loads(file.read(length))


def _checksum(file: IO[bytes], size: int) -> bytes:
    """Return the checksum of the file's first `size` bytes.

    They are read and not mapped, since a bad block on the disk would end a process that reads it through a map.
    """
    file.seek(checksum := 0)
    for start in range(0, size, CHUNK_BYTES):
        checksum = zlib.crc32(file.read(min(CHUNK_BYTES, size - start)), checksum)
    return checksum.to_bytes(CHECKSUM_BYTES)


def _is_altered(path: Path, opened: os.stat_result) -> bool:
    """Return whether something has written to the file since it was opened, which Deskhand never does.

    A file that was deleted or replaced does not count, since it is still mapped as it was.
    """
    try:
        now = path.stat()
    except OSError:
        return False
    return os.path.samestat(now, opened) and (now.st_size, now.st_ctime_ns) != (opened.st_size, opened.st_ctime_ns)


def _part_in(mapped: mmap.mmap, about: dict[str, Any], is_altered: Callable[[], bool]) -> Part:
    def get(places: list[Any]) -> list[Any]:
        return [np.ndarray(shape, dtype, mapped, start) for shape, dtype, start in places]

    def release() -> None:
        if hasattr(mmap, "MADV_DONTNEED"):
            mapped.madvise(mmap.MADV_DONTNEED)

    owners = [
        Owner(id, bytes.fromhex(terms), collection, tuple(groups), tuple(keys), *traits)
        for id, terms, collection, groups, keys, *traits in about["owners"]
    ]
    vectors = {
        matrix.shape[1]: Vectors(rows, matrix, Sketches(*rest)) for rows, matrix, *rest in map(get, about["vectors"])
    }
    columns, postings = Columns(*get(about["columns"])), Postings(*get(about["postings"]))
    return Part(dict(about["revisions"]), owners, columns, postings, vectors, release, is_altered)
