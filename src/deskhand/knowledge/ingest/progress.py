"""How far a long job has come."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    done: int
    total: int
    name: str
    """The file that is being read, or "embedding" when the count is of passages."""


Report = Callable[[Progress], None]


def unreported(progress: Progress) -> None:
    """Nobody is watching."""
