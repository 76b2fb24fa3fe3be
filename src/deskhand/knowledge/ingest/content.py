"""A file's bytes, and their place in the database. They move in parts, so a large file is never whole in the server."""

import asyncio
import hashlib
import weakref
from collections.abc import Iterable, Iterator
from functools import partial
from io import BytesIO
from itertools import chain
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Self

import sqlalchemy as sa

from deskhand.store.tables.documents import originals

PART_BYTES = 2**21


def parts_of(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, PART_BYTES), b"")


class Content:
    """What is longer than one part waits in a temporary file that has no name."""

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


def store(connection: sa.Connection, document_id: str, ticket: str, content: Content) -> None:
    for number, part in enumerate(content if content.size else [b""]):
        row = {"document_id": document_id, "ticket": ticket, "part": number, "content": part}
        connection.execute(originals.insert(), row)


def fetch(query: sa.Select[Any], connection: sa.Connection) -> tuple[sa.Row[Any], Content] | None:
    """For a query that picks one version of a file from `originals`: its row, and its content as of the same moment."""
    in_order = query.add_columns(originals.c.content).order_by(originals.c.part).execution_options(yield_per=1)
    with connection.execute(in_order) as rows:
        first = rows.fetchone()
        return (first, Content(row.content for row in chain([first], rows))) if first else None
