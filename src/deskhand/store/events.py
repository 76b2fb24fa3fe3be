"""The repository of events: the ordered log of each run."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from deskhand.core.events import EVENT, Event, Step
from deskhand.store.database import Connection, insert_if_new
from deskhand.store.tables.runs import events, runs

LogEntry = tuple[int, Event]
"""An event with its id, which counts from 1 in each run."""

_BODY = sa.func.coalesce(events.c.body, runs.c.result).label("body")
_LOG = sa.select(*events.c["run_id", "id", "type"], _BODY).join(runs).order_by(events.c.id)


def rows(run_id: str, after: int, batch: Sequence[Event]) -> list[dict[str, Any]]:
    """Return the rows for these events, numbered on from the id `after`."""
    return [
        {"run_id": run_id, "id": id, "type": event.type, "body": event.model_dump_json()}
        for id, event in enumerate(batch, after + 1)
    ]


def add(connection: Connection, new: Sequence[dict[str, Any]]) -> None:
    """Insert rows of events. One that is already stored is skipped, so this is safe to repeat."""
    if new:
        connection.execute(insert_if_new(connection.dialect.name, events), new)


def add_ending(connection: Connection, run_id: str, after: int, batch: Sequence[Event], *, failed: bool) -> int:
    """Insert an attempt's last events, then the `done` or `error` that ends it. Return the id of that one."""
    last = after + len(batch) + 1
    ending = {"run_id": run_id, "id": last, "type": "error" if failed else "done", "body": None}
    connection.execute(events.insert(), [*rows(run_id, after, batch), ending])
    return last


def remove_ending(connection: Connection, run_id: str) -> None:
    """Delete the `done` event with which a run began to wait, since the run is going on."""
    connection.execute(events.delete().where(events.c.run_id == run_id, events.c.type == "done"))


def since(connection: Connection, after: Mapping[str, int]) -> dict[str, list[LogEntry]]:
    """Return, for each run id in `after`, the events that follow the given event id."""
    wanted = sa.or_(*(sa.and_(events.c.run_id == run_id, events.c.id > last) for run_id, last in after.items()))
    found: dict[str, list[LogEntry]] = defaultdict(list)
    for row in connection.execute(_LOG.where(wanted)):
        found[row.run_id].append((row.id, EVENT.validate_python(json.loads(row.body) | {"type": row.type})))
    return found


def steps(connection: Connection, run_id: str) -> list[Step]:
    query = sa.select(events.c.body).where(events.c.run_id == run_id, events.c.type == "step").order_by(events.c.id)
    return [Step.model_validate_json(body) for body in connection.scalars(query)]


def shows_text(connection: Connection, run_id: str) -> bool:
    """Return whether a client that has followed the run has any text on show."""
    latest = sa.select(events.c.type).where(events.c.run_id == run_id, events.c.type.in_(("token", "reset")))
    return bool(connection.scalar(latest.order_by(events.c.id.desc()).limit(1)) == "token")
