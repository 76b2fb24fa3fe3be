"""Every change in a run's status. Each is made inside one transaction, with the run's row locked."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from deskhand.agents.state import SUSPECT_CRASHES, State
from deskhand.core.errors import NotFound
from deskhand.core.events import ActionOutcome, Approval, Cause, Event, Reset, Run, Token, Usage
from deskhand.core.user import User
from deskhand.jobs.queue import Queue
from deskhand.runs import admission, outbox, results, rights, stored
from deskhand.runs.limits import allowance, spending
from deskhand.store.database import now_in
from deskhand.store.tables.runs import ABANDONED, BEHIND, approvals, events, runs

Row = sa.Row[*tuple[Any, ...]]
UNFINISHED = ("running", "waiting")
MOST_CRASHES = SUSPECT_CRASHES + 2
"""Deaths of the process during a run's tool calls and checks. The last two are with no other suspect beside it."""
MOST_TAKEOVERS = 12
"""For any reason."""

_LOCK = runs.select().where(runs.c.id == sa.bindparam("run")).with_for_update()
_UPDATE = runs.update().where(runs.c.id == sa.bindparam("run"))


def lock(connection: sa.Connection, run_id: str) -> Row:
    if not (row := connection.execute(_LOCK, {"run": run_id}).first()):
        raise NotFound("There is no such run.")
    return row


def load(row: Row) -> tuple[Run, State | None]:
    """The state is None if it is damaged."""
    return stored.run_in(row), stored.parsed(State, row.state)


def update(connection: sa.Connection, row: Row, **values: Any) -> None:
    connection.execute(_UPDATE, {"run": row.id, **values})


def event_rows(run_id: str, after: int, batch: Sequence[Event]) -> list[dict[str, Any]]:
    return [
        {"run_id": run_id, "id": id, "type": event.type, "body": event.model_dump_json()}
        for id, event in enumerate(batch, after + 1)
    ]


def shows_text(connection: sa.Connection, row: Row) -> bool:
    """Whether a client that has followed the run has any text on show."""
    latest = sa.select(events.c.type).where(events.c.run_id == row.id, events.c.type.in_(("token", "reset")))
    return bool(connection.scalar(latest.order_by(events.c.id.desc()).limit(1)) == "token")


def settle(connection: sa.Connection, row: Row, run: Run, state: State | None, batch: list[Event] | None = None) -> int:
    """End the attempt with this result, after its last `batch` of events, and return the final event's id.

    With no batch, the events are those that show its answer.
    """
    if batch is None:
        batch = [Reset(reason=f"The run is {run.status}.")] if shows_text(connection, row) else []
        batch += [Token(content=run.answer)] if run.answer else []
    last: int = row.last_event + len(batch) + 1
    ending = {"run_id": row.id, "id": last, "type": "error" if run.status == "failed" else "done", "body": None}
    if row.status == "waiting":
        _supersede(connection, row)
        run.decisions = [*run.decisions, *_cancel_approvals(connection, row)]
    if state:
        _record_outcomes(connection, run, state.outcomes(ended=run.status != "waiting"))
    if not run.handover:
        spending.record(connection, row, run, state.usage_by_model if state else {})
    if state and state.visitor:
        _charge_visitor(connection, row, state.visitor, run.usage)
    outbox.changed(connection, run)
    connection.execute(events.insert(), [*event_rows(row.id, row.last_event, batch), ending])
    for approval in run.approvals:
        _ask(connection, row, approval)
    update(
        connection,
        row,
        **_result(run),
        state=state.model_dump_json() if state and run.status == "waiting" else None,
        charts=[chart.svg for chart in state.charts] if state and run.charts else None,
        attempt=row.attempt + 1,
        worker=None,
        last_event=last,
    )
    return last


def cancel(connection: sa.Connection, row: Row) -> None:
    if row.status in UNFINISHED:
        run, state = load(row)
        settle(connection, row, results.cancelled(run, state) if state else results.lost(run, "cancelled"), state)


def give_up(connection: sa.Connection, row: Row, reason: str, cause: Cause = "ended") -> None:
    """Fail a run that cannot go on."""
    run, state = load(row)
    if state:
        state.give_up(reason)
    settle(connection, row, results.failed(run, state, reason, cause) if state else results.lost(run, "failed"), state)


def resolve(
    connection: sa.Connection, queue: Queue, row: Row, approval: Approval, asker: User | None, **decision: Any
) -> Approval:
    """Close one approval. The run goes on when none is left open. `asker` is who they are now, if they decided."""
    run, state = load(row)
    if not state:
        give_up(connection, row, stored.UNREADABLE)
        return approval.model_copy(update={"status": "cancelled"})
    decided = record(connection, approval, **decision)
    state.user = rights.narrowed(state.user, asker) if asker else state.user
    for call in state.open_calls:
        if call.approval and call.approval.id == approval.id:
            call.approval = decided
    run.approvals = [other for other in run.approvals if other.id != approval.id]
    run.decisions.append(decided)
    outbox.changed(connection, run)
    if run.approvals:
        update(connection, row, **_result(run), state=state.model_dump_json())
        return decided
    _supersede(connection, row)
    run = results.resumed(run, state)
    update(connection, row, **_result(run), state=state.model_dump_json(), worker=first_worker(queue))
    admission.admit(connection, queue, row)
    return decided


def take_over(connection: sa.Connection, queue: Queue, row: Row) -> None:
    """Its worker is gone. If that worker was only frozen, it will find that its attempt is over."""
    if not (state := load(row)[1]):
        return give_up(connection, row, stored.UNREADABLE)
    state.crashes += bool(state.calls_under_way) and row.worker != ABANDONED
    state.calls_under_way = 0
    if state.crashes >= MOST_CRASHES:
        return give_up(connection, row, f"The process died {MOST_CRASHES} times in a tool or check of this run.")
    if row.takeovers >= MOST_TAKEOVERS:
        return give_up(connection, row, f"The process stopped {MOST_TAKEOVERS + 1} times while it worked on this run.")
    again = {"attempt": row.attempt + 1, "takeovers": row.takeovers + 1, "state": state.model_dump_json()}
    update(connection, row, worker=BEHIND, **again)
    return admission.admit(connection, queue, row)


def first_worker(queue: Queue) -> str:
    """A server's run waits to be admitted to the queue. Any other process works on its own runs."""
    return BEHIND if queue.serving else queue.worker


def record(connection: sa.Connection, approval: Approval, **decision: Any) -> Approval:
    decided = approval.model_copy(update={"decided_at": approval.decided_at or datetime.now(UTC), **decision})
    values = {"status": decided.status, "announce_at": None, "body": decided.model_dump_json()}
    connection.execute(approvals.update().where(approvals.c.id == approval.id), values)
    return decided


def _ask(connection: sa.Connection, row: Row, approval: Approval) -> None:
    values = {"id": approval.id, "run_id": row.id, "realm": row.realm, "user_id": row.user_id, "team": row.team}
    # A replica's clock may be wrong, so the columns that decide order and expiry go by the database's.
    skew = connection.execute(sa.select(now_in(connection))).scalar_one() - time.time()
    more = {
        "deciders": approval.by,
        "requested_at": approval.requested_at.timestamp() + skew,
        "expires_at": approval.expires_at and approval.expires_at.timestamp() + skew,
        "announce_at": time.time(),
    }
    connection.execute(approvals.insert(), values | more | {"status": "open", "body": approval.model_dump_json()})


def _charge_visitor(connection: sa.Connection, row: Row, visitor: str, used: Usage) -> None:
    """What the run has spent since it last waited."""
    before = stored.run_in(row).usage
    tokens, dollars = used.tokens - before.tokens, (used.cost or 0) - (before.cost or 0)
    allowance.charge(connection, row.team, row.realm, visitor, tokens=tokens, dollars=dollars)


def _record_outcomes(connection: sa.Connection, run: Run, outcomes: dict[str, ActionOutcome]) -> None:
    """On the approvals' own records too, which the approver can read, and which outlive the run."""
    run.decisions = [
        record(connection, approval, outcome=outcomes[approval.id]) if approval.id in outcomes else approval
        for approval in run.decisions
    ]


def _cancel_approvals(connection: sa.Connection, row: Row) -> list[Approval]:
    still_open = sa.and_(approvals.c.run_id == row.id, approvals.c.status == "open")
    bodies = connection.scalars(sa.select(approvals.c.body).where(still_open).order_by(approvals.c.requested_at)).all()
    cancelled = [
        record(connection, approval, status="cancelled")
        for body in bodies
        if (approval := stored.parsed(Approval, body))
    ]
    connection.execute(approvals.update().where(still_open), {"status": "cancelled", "announce_at": None})
    return cancelled


def _supersede(connection: sa.Connection, row: Row) -> None:
    connection.execute(events.delete().where(events.c.run_id == row.id, events.c.type == "done"))


def _result(run: Run) -> dict[str, Any]:
    return run.model_dump(include={"status", "answer", "verdict", "outcome", "cause"}) | {
        "handover": run.handover and run.handover.kind,
        "result": run.model_dump_json(),
    }
