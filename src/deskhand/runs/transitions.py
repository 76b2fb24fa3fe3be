"""Every change in a run's status. Each is made inside one transaction, with the run's row locked."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from deskhand.agents.state import State
from deskhand.errors import NotFound
from deskhand.events import Approval, Event, Reset, Run, Token
from deskhand.runs import views
from deskhand.runs.queue import Queue
from deskhand.store.runs import approvals, events, runs

Row = sa.Row[*tuple[Any, ...]]
UNFINISHED = ("running", "waiting")
MOST_TAKEOVERS = 25


def lock(connection: sa.Connection, run_id: str) -> Row:
    if not (row := connection.execute(runs.select().where(runs.c.id == run_id).with_for_update()).first()):
        raise NotFound("There is no such run.")
    return row


def load(row: Row) -> tuple[Run, State]:
    return Run.model_validate_json(row.result), State.model_validate_json(row.state)


def update(connection: sa.Connection, row: Row, **values: Any) -> None:
    connection.execute(runs.update().where(runs.c.id == row.id), values)


def event_rows(run_id: str, after: int, batch: Sequence[Event]) -> list[dict[str, Any]]:
    return [
        {"run_id": run_id, "id": id, "type": event.type, "body": event.model_dump_json()}
        for id, event in enumerate(batch, after + 1)
    ]


def shows_text(connection: sa.Connection, row: Row) -> bool:
    """Whether a client that has followed the run has any text on show."""
    latest = sa.select(events.c.type).where(events.c.run_id == row.id, events.c.type.in_(("token", "reset")))
    return bool(connection.scalar(latest.order_by(events.c.id.desc()).limit(1)) == "token")


def settle(connection: sa.Connection, row: Row, run: Run, state: State, *, shown: bool = False) -> int:
    """End the attempt with this result, and return the last event's id. Unless its answer is `shown`, show it."""
    batch: list[Event] = []
    if not shown:
        batch += [Reset(reason=f"The run is {run.status}.")] if shows_text(connection, row) else []
        batch += [Token(content=run.answer)] if run.answer else []
    last: int = row.last_event + len(batch) + 1
    ending = {"run_id": row.id, "id": last, "type": "error" if run.status == "failed" else "done", "body": None}
    if row.status == "waiting":
        _supersede(connection, row)
        for call in state.open_calls:
            if call.approval and call.approval.status == "open":
                record(connection, call.approval, status="cancelled")
    connection.execute(events.insert(), [*event_rows(row.id, row.last_event, batch), ending])
    for approval in run.approvals:
        _ask(connection, row, approval)
    update(
        connection,
        row,
        **_result(run),
        state=state.model_dump_json() if run.status == "waiting" else None,
        charts=[chart.svg for chart in state.charts] if run.charts else None,
        attempt=row.attempt + 1,
        worker=None,
        last_event=last,
    )
    return last


def cancel(connection: sa.Connection, row: Row) -> None:
    if row.status in UNFINISHED:
        run, state = load(row)
        settle(connection, row, views.cancelled(run, state), state)


def resolve(connection: sa.Connection, queue: Queue, row: Row, approval: Approval, **decision: Any) -> Approval:
    """Close one approval. The run goes on when none is left open."""
    run, state = load(row)
    decided = record(connection, approval, **decision)
    for call in state.open_calls:
        if call.approval and call.approval.id == approval.id:
            call.approval = decided
    run.approvals = [other for other in run.approvals if other.id != approval.id]
    if not run.approvals:
        run = views.resumed(run, state)
        _supersede(connection, row)
        update(connection, row, worker=dispatch(connection, queue, row, row.attempt))
    update(connection, row, **_result(run), state=state.model_dump_json())
    return decided


def take_over(connection: sa.Connection, queue: Queue, row: Row) -> None:
    """Its worker is gone. If that worker was only frozen, it will find that its attempt is over."""
    if row.takeovers < MOST_TAKEOVERS:
        queue.enqueue(connection, row, row.attempt + 1)
        update(connection, row, attempt=row.attempt + 1, worker=None, takeovers=row.takeovers + 1)
    else:
        run, state = load(row)
        detail = f"The process died {MOST_TAKEOVERS} times while it worked on this run."
        settle(connection, row, views.failed(run, state, detail), state)


def dispatch(connection: sa.Connection, queue: Queue, run: Any, attempt: int) -> str | None:
    """Queue the attempt; or, in a process that runs its own, return the worker to name on the run."""
    if not queue.serving:
        return queue.worker
    queue.enqueue(connection, run, attempt)
    return None


def record(connection: sa.Connection, approval: Approval, **decision: Any) -> Approval:
    decided = approval.model_copy(update={"decided_at": datetime.now(UTC), **decision})
    values = {"status": decided.status, "announce_at": None, "body": decided.model_dump_json()}
    connection.execute(approvals.update().where(approvals.c.id == approval.id), values)
    return decided


def _ask(connection: sa.Connection, row: Row, approval: Approval) -> None:
    values = {"id": approval.id, "run_id": row.id, "realm": row.realm, "user_id": row.user_id, "team": row.team}
    more = {
        "deciders": approval.by,
        "requested_at": approval.requested_at.timestamp(),
        "expires_at": approval.expires_at and approval.expires_at.timestamp(),
        "announce_at": time.time(),
    }
    connection.execute(approvals.insert(), values | more | {"status": "open", "body": approval.model_dump_json()})


def _supersede(connection: sa.Connection, row: Row) -> None:
    connection.execute(events.delete().where(events.c.run_id == row.id, events.c.type == "done"))


def _result(run: Run) -> dict[str, Any]:
    return run.model_dump(include={"status", "answer", "verdict", "outcome"}) | {"result": run.model_dump_json()}
