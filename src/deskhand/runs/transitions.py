"""Every change in a run's status. Each is made inside one transaction, with the run's row locked."""

from datetime import UTC, datetime
from typing import Any

from deskhand.agents.state import SUSPECT_CRASHES, State
from deskhand.core.errors import NotFound
from deskhand.core.events import ActionOutcome, Approval, Cause, Event, Reset, Run, Token, Usage
from deskhand.core.labels import UNKNOWN
from deskhand.core.user import User
from deskhand.jobs.runner import Runner
from deskhand.runs import admission, results, rights, stored
from deskhand.runs.limits import allowance, spending
from deskhand.store import approvals, deliveries, events, runs
from deskhand.store.database import Connection, Row
from deskhand.store.threads import ThreadKey

MOST_CRASHES = SUSPECT_CRASHES + 2
"""A run fails once its process has died this often in its tool calls and checks. The last two were with it alone."""
MOST_TAKEOVERS = 12
"""A run fails once it has been taken over more often than this, for any reason."""


def lock(connection: Connection, run_id: str) -> Row:
    if not (row := runs.lock(connection, run_id)):
        raise NotFound("There is no such run.")
    return row


def load(row: Row) -> tuple[Run, State | None]:
    """Return the row's run and its turn's state, which is None if it is damaged."""
    return stored.run_in(row), stored.parsed(State, row.state)


def settle(connection: Connection, row: Row, run: Run, state: State | None, batch: list[Event] | None = None) -> int:
    """End the attempt with this result, after its last `batch` of events, and return the final event's id.

    With no batch, events are made that replace any text on show with the run's answer.
    """
    if batch is None:
        batch = [Reset(reason=f"The run is {run.status}.")] if events.shows_text(connection, row.id) else []
        batch += [Token(content=run.answer)] if run.answer else []
    if row.status == "waiting":
        events.remove_ending(connection, row.id)
        run.decisions = [*run.decisions, *_cancel_approvals(connection, row)]
    if state:
        _record_outcomes(connection, run, state.outcomes(ended=run.status != "waiting"))
    if not run.handover:
        spending.record(connection, row, run, state.usage_by_model if state else {})
    if state and state.visitor:
        _charge_visitor(connection, row, state.visitor, run.usage)
    _mark_posts_out_of_date(connection, run)
    last = events.add_ending(connection, row.id, row.last_event, batch, failed=run.status == "failed")
    for approval in run.approvals:
        approvals.add(connection, row, approval)
    runs.update(
        connection,
        row.id,
        **_result(run),
        state=state.model_dump_json() if state and run.status == "waiting" else None,
        charts=[chart.svg for chart in state.charts] if state and run.charts else None,
        label=None if run.handover else (state.label if state else UNKNOWN).model_dump_json(exclude_defaults=True),
        attempt=row.attempt + 1,
        worker=None,
        last_event=last,
    )
    return last


def cancel(connection: Connection, row: Row) -> None:
    if row.status in runs.UNFINISHED:
        run, state = load(row)
        settle(connection, row, results.cancelled(run, state) if state else results.lost(run, "cancelled"), state)


def give_up(connection: Connection, row: Row, reason: str, cause: Cause = "ended") -> None:
    """Fail a run that cannot go on."""
    run, state = load(row)
    if state:
        state.give_up(reason)
    settle(connection, row, results.failed(run, state, reason, cause) if state else results.lost(run, "failed"), state)


def resolve(
    connection: Connection, runner: Runner, row: Row, approval: Approval, asker: User | None, **decision: Any
) -> Approval:
    """Close one approval. The run goes on when none is left open. If the asker decided, pass them as `asker`."""
    run, state = load(row)
    if not state:
        give_up(connection, row, stored.UNREADABLE)
        return approval.model_copy(update={"status": "cancelled"})
    decided = _record(connection, approval, **decision)
    state.user = rights.narrowed(state.user, asker) if asker else state.user
    for call in state.open_calls:
        if call.approval and call.approval.id == approval.id:
            call.approval = decided
    run.approvals = [other for other in run.approvals if other.id != approval.id]
    run.decisions.append(decided)
    _mark_posts_out_of_date(connection, run)
    if run.approvals:
        runs.update(connection, row.id, **_result(run), state=state.model_dump_json())
        return decided
    events.remove_ending(connection, row.id)
    run = results.resumed(run, state)
    runs.update(
        connection, row.id, **_result(run), state=state.model_dump_json(), worker=admission.first_worker(runner)
    )
    admission.admit(connection, runner, ThreadKey.of(row))
    return decided


def take_over(connection: Connection, runner: Runner, row: Row) -> None:
    """Queue a new attempt at a run whose worker is gone. A worker that was only frozen finds its attempt ended."""
    if not (state := load(row)[1]):
        return give_up(connection, row, stored.UNREADABLE)
    state.crashes += bool(state.calls_under_way) and row.worker != runs.ABANDONED
    state.calls_under_way = 0
    if state.crashes >= MOST_CRASHES:
        return give_up(connection, row, f"The process died {MOST_CRASHES} times in a tool or check of this run.")
    if row.takeovers >= MOST_TAKEOVERS:
        return give_up(connection, row, f"The process stopped {MOST_TAKEOVERS + 1} times while it worked on this run.")
    again = {"attempt": row.attempt + 1, "takeovers": row.takeovers + 1, "state": state.model_dump_json()}
    runs.update(connection, row.id, worker=runs.BEHIND, **again)
    return admission.admit(connection, runner, ThreadKey.of(row))


def _record(connection: Connection, approval: Approval, **decision: Any) -> Approval:
    decided = approval.model_copy(update={"decided_at": approval.decided_at or datetime.now(UTC), **decision})
    approvals.save(connection, decided)
    return decided


def _mark_posts_out_of_date(connection: Connection, run: Run) -> None:
    if run.channel:
        deliveries.mark_changed(connection, run.run_id)


def _charge_visitor(connection: Connection, row: Row, visitor: str, used: Usage) -> None:
    """Charge the visitor for what the run has spent since it last waited."""
    before = stored.run_in(row).usage
    tokens, dollars = used.tokens - before.tokens, (used.cost or 0) - (before.cost or 0)
    allowance.charge(connection, row.team, row.realm, visitor, tokens=tokens, dollars=dollars)


def _record_outcomes(connection: Connection, run: Run, outcomes: dict[str, ActionOutcome]) -> None:
    """Store what became of each approved call, in the run and in the approval's own record, which outlives it."""
    run.decisions = [
        _record(connection, approval, outcome=outcomes[approval.id]) if approval.id in outcomes else approval
        for approval in run.decisions
    ]


def _cancel_approvals(connection: Connection, row: Row) -> list[Approval]:
    still_open = (stored.parsed(Approval, body) for body in approvals.cancel_open(connection, row.id))
    return [_record(connection, approval, status="cancelled") for approval in still_open if approval]


def _result(run: Run) -> dict[str, Any]:
    return run.model_dump(include={"status", "answer", "verdict", "outcome", "cause"}) | {
        "handover": run.handover and run.handover.kind,
        "result": run.model_dump_json(),
    }
