"""The code that runs in the parser's child processes. It imports little, so that they start quickly."""

import errno
import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from deskhand import readers
from deskhand.core.errors import DeskhandError
from deskhand.knowledge.index.terms import pack
from deskhand.readers.main_language import main_language
from deskhand.readers.own_date import own_date


class About(NamedTuple):
    """What reading a file has shown about it. Each of these is stored in the field of `StoredDocument` of its name."""

    passages: int
    detail: str
    own_date: str
    language: str
    unread_pictures: tuple[int, ...]
    has_text: bool


@dataclass(frozen=True)
class Failure:
    """Why a file could not be read."""

    cause: str
    may_pass: bool = False
    """Whether the fault may be the machine's and not the file's, so that the file is worth trying again."""
    retry_at: float = 0
    """With `may_pass`, the `time.monotonic()` before which the file is not tried again."""


CRASHED = Failure("The reader crashed or ran out of memory. If that goes on, save the file again, or split it.", True)
_MACHINE_FAULTS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.ENOMEM, errno.EMFILE, errno.ENFILE, errno.EIO}


def machine_fault(error: OSError) -> Failure:
    return Failure(f"This machine could not read the file: {error.strerror}. Check its temporary folder.", True)


def parse(name: str, path: Path) -> About | Failure:
    """Overwrite the file with its pickled passages. Return what else is known of it."""
    try:
        reading = readers.read(name, path.read_bytes())
        with path.open("wb") as file:
            for piece in reading.pieces:
                pickle.dump((piece, pack(f"{piece.heading}\n{piece.text}")), file)
        date = own_date(reading.pieces)
        traits = date.packed if date else "", main_language(reading.pieces) if reading.has_text else ""
        return About(len(reading.pieces), reading.warning, *traits, reading.unread_pictures, reading.has_text)
    except Exception as error:
        return _failure(error, path)


def _failure(error: Exception, path: Path) -> Failure:
    """Describe an error. Its causes are searched too, since a reader may blame the file for a fault of the machine."""
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, MemoryError):
            return CRASHED
        if isinstance(cause, OSError) and (cause.errno in _MACHINE_FAULTS or cause.filename == str(path)):
            return machine_fault(cause)
        cause = cause.__context__
    if isinstance(error, DeskhandError):
        return Failure(str(error))
    return Failure(f"The file could not be read ({type(error).__name__}). Save it again, or in another format.")
