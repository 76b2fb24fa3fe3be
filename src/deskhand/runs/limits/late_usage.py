"""Count what an attempt spent after its last checkpoint, when it is stopped before it can store a result."""

from typing import Any

import sqlalchemy as sa

from deskhand.agents.state import State
from deskhand.runs import stored, transitions
from deskhand.runs.limits import allowance, spending
from deskhand.store.tables.runs import runs


def carry(source: State, target: State) -> None:
    target.usage, target.usage_by_model = source.usage, source.usage_by_model


def record(attempt: Any, state: State, connection: sa.Connection) -> None:
    """`attempt` is the run's row as the attempt began with it. This is safe to repeat."""
    row = connection.execute(runs.select().where(runs.c.id == attempt.id).with_for_update()).first()
    if row and row.status in transitions.UNFINISHED:
        # Whoever carries the run on will count it, unless they have loaded its state already.
        if row.attempt == attempt.attempt and (saved := stored.parsed(State, row.state)):
            carry(state, saved)
            transitions.update(connection, row, state=saved.model_dump_json())
    elif added := spending.raise_to(connection, attempt.id, state.usage, state.usage_by_model):
        if state.visitor:
            amounts = {"tokens": added.tokens, "dollars": added.cost or 0}
            allowance.charge(connection, attempt.team, attempt.realm, state.visitor, **amounts)
        if row:
            run = stored.run_in(row).model_copy(update={"usage": state.usage})
            transitions.update(connection, row, result=run.model_dump_json())
