"""How the code in a workflow or a graph reaches the run that it works for."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from deskhand.errors import ConfigError
from deskhand.tools.base import Assignment

_current: ContextVar[Assignment] = ContextVar("assignment")


def current_assignment() -> Assignment:
    """The task in hand, with its user, the specialist's model (`complete`) and the run's evidence (`cite`)."""
    if assignment := _current.get(None):
        return assignment
    raise ConfigError("current_assignment() works only in a workflow or graph that a team is running.")


@contextmanager
def working_on(assignment: Assignment) -> Iterator[Callable[[str, bool], None]]:
    """Make the assignment current, and yield its `report`. Steps that are cut off are still reported as ended."""
    running: Counter[str] = Counter()

    def report(step: str, ended: bool) -> None:
        running[step] += -1 if ended else 1
        assignment.report(step, ended)

    token = _current.set(assignment)
    try:
        yield report
    finally:
        _current.reset(token)
        for step in running.elements():
            assignment.report(step, True)
