"""A file's bytes, handled in parts, so that a large file is never whole in the server's memory."""

import asyncio
import hashlib
import weakref
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Self

PART_BYTES = 2**21


def parts_of(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, PART_BYTES), b"")


class Content:
    """A file's bytes with their size and SHA-256. More than one part is kept in a temporary file that has no name."""

    def __init__(self, parts: Iterable[bytes]) -> None:
        self.file, digest = SpooledTemporaryFile(PART_BYTES), hashlib.sha256()  # noqa: SIM115
        weakref.finalize(self, self.file.close)
        for part in parts:
            self.file.write(part)
            digest.update(part)
        self.size, self.digest = self.file.tell(), digest.hexdigest()

    @classmethod
    async def of(cls, source: bytes | IO[bytes]) -> Self:
        return await asyncio.to_thread(cls, parts_of(BytesIO(source) if isinstance(source, bytes) else source))

    def __iter__(self) -> Iterator[bytes]:
        yield from parts_of(self.file)

    def write_to(self, path: Path) -> None:
        with path.open("wb") as file:
            file.writelines(self)
