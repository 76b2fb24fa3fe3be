"""Count what an attempt spent after its last checkpoint, when it is stopped before it can store a result."""

from typing import Any

from deskhand.agents.state import State
from deskhand.runs import stored
from deskhand.runs.limits import allowance, spending
from deskhand.store import runs
from deskhand.store.database import Connection


def carry(source: State, target: State) -> None:
    target.usage, target.usage_by_model = source.usage, source.usage_by_model


def record(attempt: Any, state: State, connection: Connection) -> None:
    """Add the state's usage to what is stored, which is safe to repeat. `attempt` is the row as it was claimed."""
    row = runs.lock(connection, attempt.id)
    if row and row.status in runs.UNFINISHED:
        # Whoever carries the run on will count it, unless they have loaded its state already.
        if row.attempt == attempt.attempt and (saved := stored.parsed(State, row.state)):
            carry(state, saved)
            runs.update(connection, row.id, state=saved.model_dump_json())
    elif added := spending.raise_to(connection, attempt.id, state.usage, state.usage_by_model):
        if state.visitor:
            amounts = {"tokens": added.tokens, "dollars": added.cost or 0}
            allowance.charge(connection, attempt.team, attempt.realm, state.visitor, **amounts)
        if row:
            run = stored.run_in(row).model_copy(update={"usage": state.usage})
            runs.update(connection, row.id, result=run.model_dump_json())
