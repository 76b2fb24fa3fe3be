"""Files are read in another process, where a slow parser holds no lock of ours and a crash costs one file."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import PurePath

from deskhand.errors import DeskhandError
from deskhand.knowledge import readers
from deskhand.knowledge.index.terms import pack
from deskhand.knowledge.readers import ocr
from deskhand.knowledge.split import Piece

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
    return f"deskhand={version('deskhand')},ocr={ocr.installed()}"


def parse(name: str, content: bytes) -> Parsed | Failure:
    try:
        reading = readers.read(name, content)
    except DeskhandError as error:
        return Failure(str(error))
    except Exception as error:
        return Failure(f"The file could not be read ({type(error).__name__}). Save it again, or in another format.")
    return Parsed([(piece, pack(f"{piece.heading}\n{piece.text}")) for piece in reading.pieces], reading.warning)


class Parser:
    """Keeps its processes from one file to the next, until `rest`."""

    def __init__(self) -> None:
        self._idle: list[subprocess.Popen[bytes]] = []

    async def parse(self, name: str, content: bytes) -> Parsed | Failure:
        suffix = PurePath(name).suffix.lower()
        if suffix not in readers.SUFFIXES or (suffix in _QUICK_SUFFIXES and len(content) <= _QUICK_BYTES):
            return await asyncio.to_thread(parse, name, content)
        worker = self._idle.pop() if self._idle else _start()
        try:
            async with asyncio.timeout(TIME_LIMIT):
                result = await asyncio.to_thread(_ask, worker, name, content)
        except TimeoutError:
            _stop(worker)
            return Failure(f"Reading took over {TIME_LIMIT // 60} minutes. Split the file into smaller ones.")
        except (OSError, EOFError, pickle.UnpicklingError):
            _stop(worker)
            return Failure("The reader crashed or ran out of memory. Save the file again, or split it.")
        except BaseException:
            _stop(worker)
            raise
        self._idle.append(worker)
        return result

    def rest(self) -> None:
        while self._idle:
            _stop(self._idle.pop())


def _start() -> subprocess.Popen[bytes]:
    # Not multiprocessing, which would run the user's main script again. -P keeps their folder off the import path.
    command = [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)


def _stop(worker: subprocess.Popen[bytes]) -> None:
    with suppress(BrokenPipeError), worker:
        worker.kill()


def _ask(worker: subprocess.Popen[bytes], name: str, content: bytes) -> Parsed | Failure:
    assert worker.stdin and worker.stdout
    pickle.dump((name, content), worker.stdin)
    worker.stdin.flush()
    result: Parsed | Failure = pickle.load(worker.stdout)
    return result


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which must not take it for a crash.
    with os.fdopen(os.dup(1), "wb") as replies, suppress(EOFError):
        os.dup2(2, 1)  # What a library prints must not land among the replies.
        while True:
            pickle.dump(parse(*pickle.load(sys.stdin.buffer)), replies)
            replies.flush()
