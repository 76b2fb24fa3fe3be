"""Files are read in another process, where a slow parser holds no lock of ours and a crash costs one file."""

import asyncio
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import PurePath

from deskhand.errors import DeskhandError
from deskhand.knowledge import readers
from deskhand.knowledge.index.terms import pack
from deskhand.knowledge.readers import ocr
from deskhand.knowledge.readers.ocr import vietnamese
from deskhand.knowledge.split import Piece
from deskhand.processes import Crashed, ProcessPool

READER_VERSION = 1
"""Raise it in a release that reads, splits or indexes any file differently. Stored files are then read again."""
TIME_LIMIT = 3600
_QUICK_SUFFIXES = (".md", ".txt")
_QUICK_BYTES = 50_000  # Plain text of this size is read sooner than a process starts.


@dataclass(frozen=True)
class Parsed:
    passages: list[tuple[Piece, bytes]]
    """Each with its packed terms."""
    warning: str = ""


@dataclass(frozen=True)
class Failure:
    cause: str


@cache
def installation() -> str:
    """What decides how well a file is read. When it changes, files that failed or drew a warning are read again."""
    return f"deskhand={version('deskhand')},vietnamese={vietnamese.installed()},ocr={ocr.installed()}"


def parse(name: str, content: bytes) -> Parsed | Failure:
    try:
        reading = readers.read(name, content)
    except DeskhandError as error:
        return Failure(str(error))
    except Exception as error:
        return Failure(f"The file could not be read ({type(error).__name__}). Save it again, or in another format.")
    return Parsed([(piece, pack(f"{piece.heading}\n{piece.text}")) for piece in reading.pieces], reading.warning)


class Parser:
    def __init__(self) -> None:
        self._processes = ProcessPool(parse, size=3)

    async def parse(self, name: str, content: bytes) -> Parsed | Failure:
        suffix = PurePath(name).suffix.lower()
        if suffix not in readers.SUFFIXES or (suffix in _QUICK_SUFFIXES and len(content) <= _QUICK_BYTES):
            return await asyncio.to_thread(parse, name, content)
        try:
            return await self._processes.run(TIME_LIMIT, name, content)
        except TimeoutError:
            return Failure(f"Reading took over {TIME_LIMIT // 60} minutes. Split the file into smaller ones.")
        except Crashed:
            return Failure("The reader crashed or ran out of memory. Save the file again, or split it.")

    async def close(self) -> None:
        """End its processes, to free their memory. The next file starts one again."""
        await self._processes.close()
