"""A tool call that was cut off is marked as started, so that one which may write is not made twice.

Earlier releases marked only approved calls. They stored a model's reply just before they made its calls, so in a run
that was at work, a call with no result and no approval may have been made. A state that is damaged is left as it is.
"""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

runs = sa.table("deskhand_runs", *map(sa.column, ("id", "status", "state")))


def upgrade() -> None:
    connection = op.get_bind()
    for id in connection.scalars(sa.select(runs.c.id).where(runs.c.status == "running")).all():
        stored = connection.execute(sa.select(runs.c.state).where(runs.c.id == id)).scalar_one()
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            state = json.loads(stored)
            works = [handoff["work"] for handoff in _calls(state["work"]) if handoff["work"]]
            if cut_off := [call for work in works for call in _calls(work) if _is_cut_off(call)]:
                for call in cut_off:
                    call["started"] = True
                connection.execute(runs.update().where(runs.c.id == id).values(state=json.dumps(state)))


def _calls(work: dict[str, Any]) -> list[dict[str, Any]]:
    return [call for round in work["rounds"] for call in round["calls"]]


def _is_cut_off(call: dict[str, Any]) -> bool:
    return call["result"] is None and not call["approval"]
