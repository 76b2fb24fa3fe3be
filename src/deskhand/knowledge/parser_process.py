"""What the parser's own process runs. It imports little, so that it starts quickly."""

import pickle
from dataclasses import dataclass
from pathlib import Path

from deskhand.errors import DeskhandError
from deskhand.knowledge import readers
from deskhand.knowledge.index.terms import pack


@dataclass(frozen=True)
class Failure:
    cause: str


CRASHED = Failure("The reader crashed or ran out of memory. Save the file again, or split it.")


def parse(name: str, path: Path) -> tuple[int, str] | Failure:
    """Replace the file with its passages. Returns their number, and the reader's warning."""
    try:
        reading = readers.read(name, path.read_bytes())
    except DeskhandError as error:
        return Failure(str(error))
    except MemoryError:
        return CRASHED
    except Exception as error:
        return Failure(f"The file could not be read ({type(error).__name__}). Save it again, or in another format.")
    with path.open("wb") as file:
        for piece in reading.pieces:
            pickle.dump((piece, pack(f"{piece.heading}\n{piece.text}")), file)
    return len(reading.pieces), reading.warning
