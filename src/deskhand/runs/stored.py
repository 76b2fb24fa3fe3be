"""Read what is stored of a run. One record that is damaged must not spoil a list or a job that holds others."""

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from deskhand.core.events import Run
from deskhand.core.labels import UNKNOWN, Label
from deskhand.store import runs
from deskhand.store.database import Connection, Database, Row

UNREADABLE = "What was stored of this run cannot be read."
BATCH = 25

Model = TypeVar("Model", bound=BaseModel)
T = TypeVar("T")

log = logging.getLogger(__name__)


def parsed(model: type[Model], text: str) -> Model | None:
    """Return the model in this JSON, or None if it is damaged."""
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        log.warning("A stored %s cannot be read: %s", model.__name__, error.errors()[0]["msg"])
        return None


def run_in(row: Row) -> Run:
    """Return the run in a row of `RESULT_COLUMNS`. If its result is damaged, build it from the other columns."""
    plain = {name: getattr(row, name) for name in ("thread_id", "question", "created_at", "status", "answer")}
    return parsed(Run, row.result) or Run(run_id=row.id, detail=UNREADABLE, **plain)


def label_in(row: Row) -> Label:
    """Return the label in a run's row. If it is damaged, the run is taken to have read anything at all."""
    return (parsed(Label, row.label) or UNKNOWN) if row.label else Label()


async def read_each(
    database: Database, ids: Sequence[str], columns: Sequence[str], make: Callable[[Connection, Row], T]
) -> AsyncIterator[T]:
    """Yield what `make` gives for each of these runs that still exists. They are read a few at a time."""

    def read(some: Sequence[str], connection: Connection) -> list[T]:
        rows = runs.by_id(connection, some, *columns)
        return [make(connection, row) for row in filter(None, map(rows.get, some))]

    for start in range(0, len(ids), BATCH):
        for made in await database.search(partial(read, ids[start : start + BATCH])):
            yield made
