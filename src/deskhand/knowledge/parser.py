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
MEMORY = 2 * 2**30


@dataclass(frozen=True)
class Parsed:
    passages: list[tuple[Piece, bytes]]
    """Each with its packed terms."""
    warning: str = ""


@dataclass(frozen=True)
class Failure:
    cause: str


_CRASHED = Failure("The reader crashed or ran out of memory. Save the file again, or split it.")


@cache
def installation() -> str:
    """What decides how well a file is read. When it changes, files that failed or drew a warning are read again."""
    return f"deskhand={version('deskhand')},vietnamese={vietnamese.installed()},ocr={ocr.installed()}"


def parse(name: str, content: bytes) -> Parsed | Failure:
    try:
        reading = readers.read(name, content)
    except DeskhandError as error:
        return Failure(str(error))
    except MemoryError:
        return _CRASHED
    except Exception as error:
        return Failure(f"The file could not be read ({type(error).__name__}). Save it again, or in another format.")
    return Parsed([(piece, pack(f"{piece.heading}\n{piece.text}")) for piece in reading.pieces], reading.warning)


class Parser:
    def __init__(self) -> None:
        self._processes = ProcessPool(parse, size=3, memory=MEMORY)

    async def parse(self, name: str, content: bytes) -> Parsed | Failure:
        if PurePath(name).suffix.lower() not in readers.SUFFIXES:  # It is refused by its name alone.
            return await asyncio.to_thread(parse, name, content)
        try:
            return await self._processes.run(TIME_LIMIT, name, content)
        except TimeoutError:
            return Failure(f"Reading took over {TIME_LIMIT // 60} minutes. Split the file into smaller ones.")
        except Crashed:
            return _CRASHED

    async def close(self) -> None:
        """End its processes, to free their memory. The next file starts one again."""
        await self._processes.close()
