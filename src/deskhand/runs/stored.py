"""Read what is stored of a run. One record that is damaged must not spoil a list or a job that holds others."""

import logging
from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import BaseModel, ValidationError

from deskhand.core.events import Run
from deskhand.store.database import Database
from deskhand.store.tables.runs import runs

UNREADABLE = "What was stored of this run cannot be read."
BATCH = 25
RUN_COLUMNS = runs.c["id", "thread_id", "question", "created_at", "status", "answer", "result"]

Model = TypeVar("Model", bound=BaseModel)

log = logging.getLogger(__name__)


def parsed(model: type[Model], text: str) -> Model | None:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        log.warning("A stored %s cannot be read: %s", model.__name__, error.errors()[0]["msg"])
        return None


def run_in(row: sa.Row[*tuple[Any, ...]]) -> Run:
    """From a row with RUN_COLUMNS. If its result is damaged, the run has what the other columns say."""
    plain = {name: getattr(row, name) for name in ("thread_id", "question", "created_at", "status", "answer")}
    return parsed(Run, row.result) or Run(run_id=row.id, detail=UNREADABLE, **plain)


async def rows_of(database: Database, ids: Sequence[str], *columns: Any) -> AsyncIterator[sa.Row[*tuple[Any, ...]]]:
    """These runs, in order. They are read a few at a time, since each may be long. A deleted one is left out."""

    def read(some: Sequence[str], connection: sa.Connection) -> dict[str, Any]:
        return {row.id: row for row in connection.execute(sa.select(*columns).where(runs.c.id.in_(some)))}

    for start in range(0, len(ids), BATCH):
        found = await database.read(partial(read, some := ids[start : start + BATCH]))
        for row in filter(None, map(found.get, some)):
            yield row
