"""Progress reports from long jobs, such as a sync."""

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
    """Ignore the progress. This is the `Report` to use when nobody is watching."""
