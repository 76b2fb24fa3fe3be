"""Read files in child processes, where a slow reader cannot hold up the server and a crash costs only one file."""

import asyncio
import pickle
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

from deskhand import readers
from deskhand.core.processes import Crashed, ProcessPool
from deskhand.core.scratch import scratch_folder
from deskhand.knowledge.ingest.child_process import CRASHED, About, Failure, machine_fault, parse
from deskhand.knowledge.ingest.content import Content
from deskhand.readers import ocr
from deskhand.readers.formats import suffix_of
from deskhand.readers.ocr import vietnamese
from deskhand.store.passages import NewPassage

READER_VERSION = 3
"""Raise this in a release that reads, splits or indexes any file differently. Stored files are then read again."""
TIME_LIMIT = 3600
MEMORY = 2 * 2**30
LONGEST_REST = 1000
"""The longest wait before a file is retried after temporary failures, as a multiple of the time that a try takes."""


@dataclass(frozen=True)
class Parsed:
    """The passages that were read from a file, and what else is known of it."""

    pickled: Content
    about: About

    def passages(self) -> Iterator[NewPassage]:
        """Yield the passages one at a time, since all of them together may not fit in memory."""
        self.pickled.file.seek(0)
        for _ in range(self.about.passages):
            piece, terms = pickle.load(self.pickled.file)
            yield NewPassage(piece.text, piece.heading, piece.place, piece.page, terms)


@cache
def installation() -> str:
    """Return a description of the installed release and OCR support, which decide how well a file is read.

    When it changes, files that failed or drew a warning are read again.
    """
    return f"deskhand={version('deskhand')},vietnamese={vietnamese.installed()},ocr={ocr.installed()}"


class Parser:
    def __init__(self, seconds: int | None = None) -> None:
        self._seconds = seconds or TIME_LIMIT
        self._processes = ProcessPool(parse, size=3, memory=MEMORY)
        self._faults: dict[str, tuple[int, Failure]] = {}
        """By a content's digest, how many temporary failures it has had in a row, and the last of them."""

    async def parse(self, name: str, content: Content) -> Parsed | Failure:
        """Read a file into passages.

        After a fault of the machine, the next call tries the file again at once. Later calls return the same failure
        for ever longer before they try.
        """
        tries, last = self._faults.get(content.digest, (0, None))
        started = time.monotonic()
        if last and started < last.retry_at:
            return last
        try:
            result = await self._parse_copy(name, content)
        except OSError as error:
            result = machine_fault(error)
        self._faults.pop(content.digest, None)
        if isinstance(result, Failure) and result.may_pass:
            now = time.monotonic()
            result = replace(result, retry_at=now + (now - started) * min(2**tries - 1, LONGEST_REST))
            self._faults[content.digest] = tries + 1, result
        return result

    async def _parse_copy(self, name: str, content: Content) -> Parsed | Failure:
        with scratch_folder() as folder:
            await asyncio.to_thread(content.write_to, path := folder / "file")
            if isinstance(result := await self._parse_file(name, path), Failure):
                return result
            with path.open("rb") as file:
                return Parsed(await Content.of(file), result)

    async def _parse_file(self, name: str, path: Path) -> About | Failure:
        if suffix_of(name) not in readers.SUFFIXES:  # It is refused by its name alone.
            return await asyncio.to_thread(parse, name, path)
        try:
            return await self._processes.run(self._seconds, name, path)
        except TimeoutError:
            return Failure(f"Reading took over {self._seconds // 60} minutes. Split the file into smaller ones.")
        except Crashed:
            return CRASHED

    async def close(self) -> None:
        """End the child processes to free their memory. The next file starts one again."""
        await self._processes.close()
