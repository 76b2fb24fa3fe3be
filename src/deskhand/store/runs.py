"""The repository of runs. Every write to their table is here.

`threads.py` and `run_search.py` have the queries that read a conversation, or search many runs.
"""

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from deskhand.store import events
from deskhand.store.database import Connection, Row, insert_if_new, now_in
from deskhand.store.tables.runs import ABANDONED, BEHIND, DISMISSED, UNFINISHED, runs, worker_is_alive, workers
from deskhand.store.threads import ThreadKey, in_thread

__all__ = ["ABANDONED", "BEHIND", "DISMISSED", "UNFINISHED"]

RESULT_COLUMNS = ("id", "thread_id", "question", "created_at", "status", "answer", "result")
"""The columns from which a `Run` is built."""
RIGHTS_COLUMNS = ("realm", "user_id", "groups", "email", "label")
"""The columns that say who asked a run, and what it rests on."""

_RUNNING = runs.c.status == "running"
_LOCK = runs.select().where(runs.c.id == sa.bindparam("run")).with_for_update()
_UPDATE = runs.update().where(runs.c.id == sa.bindparam("run"))
_ADVANCE = _UPDATE.where(runs.c.attempt == sa.bindparam("number")).values(
    last_event=sa.bindparam("last"), state=sa.func.coalesce(sa.bindparam("saved", type_=sa.Text), runs.c.state)
)
_ADVANCE_WITH_EVENTS = sa.text("""
    WITH advanced AS (
        UPDATE deskhand_runs AS runs SET last_event = given.last, state = coalesce(given.saved, runs.state)
        FROM json_to_recordset(:writes) AS given(run text, number int, last int, saved text, events json)
        WHERE runs.id = ANY(:ids) AND runs.id = given.run AND runs.attempt = given.number
        RETURNING runs.id, runs.attempt, given.events
    ), added AS (
        INSERT INTO deskhand_events (run_id, id, type, body)
        SELECT advanced.id, event.id, event.type, event.body
        FROM advanced, json_to_recordset(advanced.events) AS event(id int, type text, body text)
        ON CONFLICT DO NOTHING
    )
    SELECT id, attempt FROM advanced
""")


class Checkpoint(NamedTuple):
    """What an attempt has done since its last checkpoint."""

    run: str
    number: int
    """The number of the attempt."""
    last: int
    """The id of the run's last event, once `events` are stored."""
    saved: str | None
    """The turn's state as JSON, or None if it has not changed."""
    events: list[dict[str, Any]]


# One run, or a few, by id.


def add(connection: Connection, values: dict[str, Any]) -> bool:
    """Insert a run. Return False if its id, or its asker's idempotency key, is already taken."""
    return bool(connection.execute(_insert(connection.dialect.name), values).all())


def by_id(connection: Connection, ids: Collection[str], *columns: str) -> dict[str, Row]:
    """Return these columns of each of the runs that exists."""
    return {row.id: row for row in connection.execute(_select(*columns), {"ids": list(ids)})}


def find(connection: Connection, id: str, *columns: str) -> Row | None:
    return by_id(connection, [id], *columns).get(id)


def find_repeat(connection: Connection, run: Any) -> Row | None:
    """Return the asker's stored run with this run's idempotency key or, if it has none, with its id."""
    same = runs.c.idempotency_key == run.idempotency_key if run.idempotency_key else runs.c.id == run.id
    theirs = runs.c.team == run.team, runs.c.realm == run.realm, runs.c.user_id == run.user_id
    return connection.execute(sa.select(*runs.c[*RESULT_COLUMNS, "request_digest"]).where(*theirs, same)).first()


def lock(connection: Connection, id: str) -> Row | None:
    """Return the whole run, and keep others from changing it until the transaction ends."""
    return connection.execute(_LOCK, {"run": id}).first()


def lock_unfinished(connection: Connection, ids: Collection[str]) -> Sequence[Row]:
    """Lock and return those of these runs that are running or waiting. A fixed order keeps locks from deadlocking."""
    unfinished = runs.select().where(runs.c.id.in_(ids), runs.c.status.in_(UNFINISHED))
    return connection.execute(unfinished.order_by(runs.c.id).with_for_update()).all()


def update(connection: Connection, id: str, **values: Any) -> None:
    connection.execute(_UPDATE, {"run": id, **values})


def mark_gap(connection: Connection, ids: Collection[str], gap: str | None) -> None:
    connection.execute(runs.update().where(runs.c.id.in_(ids)), {"gap": gap})


def delete(connection: Connection, ids: Collection[str]) -> Sequence[str]:
    """Delete these runs with their events, deliveries and handovers. Return the ids of those that existed."""
    return connection.scalars(runs.delete().where(runs.c.id.in_(ids)).returning(runs.c.id)).all()


# The runs of one thread.


def set_title(connection: Connection, thread: ThreadKey, title: str) -> bool:
    """Give the title to each of the thread's runs, so that it lasts while any does. Return whether there are any."""
    return bool(connection.execute(runs.update().where(in_thread(thread)), {"title": title}).rowcount)


def release_button_keys(connection: Connection, thread: ThreadKey) -> None:
    """Clear the idempotency keys of the "ask for a person" button, which repeats its key, so that it works again."""
    pressed = in_thread(thread), runs.c.handover == "asked", runs.c.question == ""
    connection.execute(runs.update().where(*pressed), {"idempotency_key": None})


# Who works on a run.


def leave_line(connection: Connection, id: str) -> bool:
    """Mark a run that waited for its turn in its thread as queued. Return False if it was not waiting."""
    return bool(connection.execute(_UPDATE.where(runs.c.worker == BEHIND), {"run": id, "worker": None}).rowcount)


def claim(connection: Connection, id: str, attempt: int, worker: str) -> Row | None:
    """Give the attempt to this worker and return the run, unless the attempt has ended or is another worker's."""
    free = sa.or_(runs.c.worker.is_(None), runs.c.worker == worker)
    claiming = runs.update().where(runs.c.id == id, runs.c.attempt == attempt, _RUNNING, free)
    return connection.execute(claiming.values(worker=worker, resumed_at=now_in(connection)).returning(runs)).first()


def save_checkpoints(connection: Connection, batch: Sequence[Checkpoint]) -> set[tuple[str, int]]:
    """Store the checkpoints whose attempts are still current, and return the run id and number of each of those.

    On PostgreSQL this is one statement, since each statement costs a round trip.
    """
    if connection.dialect.name == "postgresql":
        writes = json.dumps([checkpoint._asdict() for checkpoint in batch], ensure_ascii=False)
        given = {"ids": [checkpoint.run for checkpoint in batch], "writes": writes}
        return {(id, attempt) for id, attempt in connection.execute(_ADVANCE_WITH_EVENTS, given)}
    current = []
    for one in batch:
        values = {"run": one.run, "number": one.number, "last": one.last, "saved": one.saved}
        if connection.execute(_ADVANCE, values).rowcount:
            current.append(one)
    events.add(connection, [row for checkpoint in current for row in checkpoint.events])
    return {(checkpoint.run, checkpoint.number) for checkpoint in current}


def abandon(connection: Connection, id: str, attempt: int) -> None:
    """Leave this attempt for a server to take over."""
    connection.execute(_UPDATE.where(runs.c.attempt == attempt), {"run": id, "worker": ABANDONED})


def abandon_all(connection: Connection, worker: str) -> None:
    connection.execute(runs.update().where(_RUNNING, runs.c.worker == worker), {"worker": ABANDONED})


def orphans(connection: Connection, takeover_seconds: float) -> Sequence[Row]:
    """Return the id and attempt of each run, of any team, whose worker has died. The oldest comes first."""
    query = sa.select(runs.c.id, runs.c.attempt).where(is_orphan(now_in(connection), takeover_seconds))
    return connection.execute(query.order_by(runs.c.created_at)).all()


def is_orphan(now: sa.ColumnElement[float], takeover_seconds: float) -> sa.ColumnElement[bool]:
    alive = sa.select(workers.c.id).where(worker_is_alive(now, takeover_seconds))
    return sa.and_(_RUNNING, runs.c.worker != BEHIND, runs.c.worker.not_in(alive))


def held_by(connection: Connection, worker: str, seconds: float) -> Sequence[Row]:
    """Return the id and attempt of this worker's running runs that were asked more than `seconds` ago."""
    held = is_held_by(now_in(connection), worker, seconds)
    return connection.execute(sa.select(runs.c.id, runs.c.attempt).where(held)).all()


def is_held_by(now: sa.ColumnElement[float], worker: str, seconds: float) -> sa.ColumnElement[bool]:
    return sa.and_(_RUNNING, runs.c.worker == worker, runs.c.created_at < now - seconds)


# The runs of a whole team.


def unfinished_ids(connection: Connection, team: str) -> Sequence[str]:
    return connection.scalars(sa.select(runs.c.id).where(runs.c.team == team, runs.c.status.in_(UNFINISHED))).all()


def with_label_naming(connection: Connection, team: str, specialist: str) -> Sequence[Row]:
    """Return the id and the label of each of the team's runs that may rest on this specialist."""
    names = runs.c.label.contains(f'"{specialist}"', autoescape=True)
    return connection.execute(sa.select(*runs.c["id", "label"]).where(runs.c.team == team, names)).all()


def rename_team(connection: Connection, old: str, new: str) -> int:
    """Move a team's runs to another name, and return how many there were.

    A run loses its idempotency key if the new team has the same one. A queued run is abandoned, since it is in the
    queue of the old name, and a takeover will put it in the new one.
    """
    theirs, other = runs.update().where(runs.c.team == old), runs.alias()
    same_key = (other.c[name] == runs.c[name] for name in ("realm", "user_id", "idempotency_key"))
    connection.execute(theirs.where(sa.exists().where(other.c.team == new, *same_key)), {"idempotency_key": None})
    connection.execute(theirs.where(_RUNNING, runs.c.worker.is_(None)), {"worker": ABANDONED})
    return connection.execute(theirs, {"team": new}).rowcount


# Statements that every turn makes are built once, since building one costs more than running it.


@cache
def _insert(dialect: str) -> sa.Executable:
    return insert_if_new(dialect, runs).returning(runs.c.id)


@cache
def _select(*columns: str) -> sa.Executable:
    return sa.select(*runs.c[*{"id", *columns}]).where(runs.c.id.in_(sa.bindparam("ids", expanding=True)))
