"""What the first release stored takes the form that later ones store, so that no other code needs to know of it.

A record that is damaged is left as it is.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

UNKNOWN_TEAM = "unknown-team"
DAMAGED = (ValueError, LookupError, TypeError, AttributeError)

runs = sa.table(
    "deskhand_runs", *map(sa.column, ("id", "team", "realm", "user_id", "status", "cause", "result", "state"))
)
approvals = sa.table(
    "deskhand_approvals", *map(sa.column, ("id", "team", "run_id", "realm", "user_id", "status", "body"))
)


def upgrade() -> None:
    connection = op.get_bind()
    _rename_queued_attempts(connection)
    _give_approvals_a_team(connection)
    for run in _runs(connection, runs.c.state.is_not(None)):
        with suppress(*DAMAGED):
            if _rename_fields((state := json.loads(run.state))["work"]):
                _update(connection, runs, run.id, state=_dumped(state))
    for run in _runs(connection, (runs.c.status == "failed") & runs.c.cause.is_(None)):
        with suppress(*DAMAGED):
            _give_cause(connection, run)
    for run in _runs(connection, runs.c.id.in_(sa.select(approvals.c.run_id).where(approvals.c.status != "open"))):
        with suppress(*DAMAGED):
            _list_decisions(connection, run)


def _rename_queued_attempts(connection: sa.Connection) -> None:
    """The workflow `deskhand.leg` becomes `deskhand.attempt`, and loses its third argument, which was always null."""
    if _has_queue(connection):
        ours = f"SELECT workflow_uuid FROM {_dbos(connection)}workflow_status WHERE name = 'deskhand.leg'"
        shortened = "replace(inputs, ',null]', ']')"
        op.execute(f"UPDATE {_dbos(connection)}workflow_input SET inputs = {shortened} WHERE workflow_uuid IN ({ours})")
        op.execute(
            f"UPDATE {_dbos(connection)}workflow_status SET name = 'deskhand.attempt' WHERE name = 'deskhand.leg'"
        )


def _give_approvals_a_team(connection: sa.Connection) -> None:
    """Give a team to the approvals whose runs were deleted. One whose team cannot be told is shown to no team."""
    if not (orphans := connection.execute(approvals.select().where(approvals.c.team == "")).all()):
        return
    teams = set(connection.scalars(sa.select(runs.c.team).distinct()))
    if _has_queue(connection):
        queues = connection.scalars(sa.text(f"SELECT name FROM {_dbos(connection)}queues"))
        teams |= {name.removeprefix("deskhand:") for name in queues if name.startswith("deskhand:")}
    users: dict[str, set[str]] = {}
    for approval in orphans:
        possible = teams
        with suppress(*DAMAGED):
            if len(teams) > 1:
                if (specialist := json.loads(approval.body)["agent"]) not in users:
                    users[specialist] = _teams_that_used(connection, specialist)
                possible = users[specialist]
        _update(connection, approvals, approval.id, team=min(possible) if len(possible) == 1 else UNKNOWN_TEAM)


def _teams_that_used(connection: sa.Connection, specialist: str) -> set[str]:
    used = sa.cast(runs.c.result, sa.Text).regexp_match(rf'"specialists":\[[^\]]*"{re.escape(specialist)}"')
    return set(connection.scalars(sa.select(runs.c.team).where(used).distinct()))


def _rename_fields(work: dict[str, Any]) -> bool:
    """Rename two fields in an agent's work, and in the work that it handed on. Returns whether any was there."""
    renamed = [_rename(work, "briefing", "tool_instructions")]
    for round in work["rounds"]:
        renamed.append(_rename(round, "opening", "prefetched"))
        renamed += [_rename_fields(call["work"]) for call in round.get("calls", ()) if call.get("work")]
    return any(renamed)


def _rename(record: dict[str, Any], old: str, new: str) -> bool:
    if is_there := old in record:
        record[new] = record.pop(old)
    return is_there


def _give_cause(connection: sa.Connection, run: Any) -> None:
    """Give a failed run a `cause`. Its stored `detail` may name addresses and settings, so only admins will see it."""
    result = json.loads(run.result)
    result["cause"] = "ended" if (result["detail"] or "").startswith("The process died") else "internal"
    _update(connection, runs, run.id, cause=result["cause"], result=_dumped(result))


def _list_decisions(connection: sa.Connection, run: Any) -> None:
    """A run lists its closed approvals, and each approved one says what became of its call."""
    result = json.loads(run.result)
    listed = {decision["id"]: decision for decision in result.get("decisions", ())}
    closed = sa.select(approvals.c.body).where(approvals.c.run_id == run.id, approvals.c.status != "open")
    decisions = sorted(map(json.loads, connection.scalars(closed)), key=lambda decision: decision["requested_at"])
    if all(decision["id"] in listed for decision in decisions):
        return
    actions = list(result["actions"])
    for decision in decisions:
        call = decision["tool"], decision["arguments"]
        if action := next((one for one in actions if (one["tool"], one["arguments"]) == call), None):
            actions.remove(action)
            if decision["status"] == "approved" and not decision.get("outcome"):
                decision["outcome"] = action["outcome"]
                _update(connection, approvals, decision["id"], body=_dumped(decision))
    _update(connection, runs, run.id, result=_dumped(result | {"decisions": decisions}))


def _runs(connection: sa.Connection, which: sa.ColumnElement[bool]) -> Iterator[Any]:
    """Read the runs one at a time, since each may be long."""
    for id in connection.scalars(sa.select(runs.c.id).where(which)).all():
        yield connection.execute(runs.select().where(runs.c.id == id)).one()


def _update(connection: sa.Connection, table: sa.TableClause, id: str, **values: str) -> None:
    connection.execute(table.update().where(table.c.id == id).values(values))


def _dumped(record: dict[str, Any]) -> str:
    """Write JSON as Pydantic does, since some queries match its text."""
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def _dbos(connection: sa.Connection) -> str:
    """Return the prefix of the names of DBOS's tables."""
    return "dbos." if connection.dialect.name == "postgresql" else ""


def _has_queue(connection: sa.Connection) -> bool:
    """Return whether DBOS's tables exist. It makes them when a server first starts."""
    return sa.inspect(connection).has_table("workflow_input", _dbos(connection).rstrip(".") or None)
