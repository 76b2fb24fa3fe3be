"""Read what is stored of a run. One record that is damaged must not spoil a list or a job that holds others."""

import logging
from collections.abc import AsyncIterator, Sequence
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


async def rows_of(database: Database, ids: Sequence[str], *columns: str) -> AsyncIterator[Row]:
    """Yield these runs in order, leaving out deleted ones. They are read a few at a time, since each may be long."""

    def read(some: Sequence[str], connection: Connection) -> dict[str, Row]:
        return runs.by_id(connection, some, *columns)

    for start in range(0, len(ids), BATCH):
        found = await database.read(partial(read, some := ids[start : start + BATCH]))
        for row in filter(None, map(found.get, some)):
            yield row
