"""Look back over runs: what their askers thought of them, and which questions the team could not answer."""

from collections.abc import AsyncIterator
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from deskhand.errors import Forbidden
from deskhand.events import Run, Text
from deskhand.runs.runtime import Runtime
from deskhand.runs.stored import RUN_COLUMNS, rows_of, run_in
from deskhand.runs.threads import owned_by
from deskhand.runs.views import as_seen_by
from deskhand.store.runs import runs
from deskhand.user import User

Gap = Literal["unanswered", "voted_down"]

_GAPS: dict[Gap, sa.ColumnElement[bool]] = {
    "unanswered": sa.or_(runs.c.outcome == "not_found", runs.c.verdict.in_(("FAIL", "AMBIGUOUS"))),
    "voted_down": runs.c.vote == "down",
}


class Feedback(BaseModel):
    vote: Literal["up", "down"] | None
    comment: Text | None = Field(default=None, max_length=4000)


class RatedRun(Run):
    feedback: Feedback


async def read_feedback(runtime: Runtime, run_id: str, viewer: User) -> Feedback:
    row = await runtime.row(run_id, viewer, runs.c.vote, runs.c.comment)
    return Feedback(vote=row.vote, comment=row.comment)


async def give_feedback(runtime: Runtime, run_id: str, user: User, feedback: Feedback) -> None:
    row = await runtime.row(run_id, user, runs.c.id)
    if (row.realm, row.user_id) != user.person:
        raise Forbidden("Only the person who asked can rate this answer.")
    update = runs.update().where(runs.c.id == row.id).values(feedback.model_dump())
    await runtime.database.write(lambda connection: connection.execute(update))


async def of_thread(runtime: Runtime, owner: User, thread_id: str, limit: int, offset: int) -> AsyncIterator[RatedRun]:
    theirs = await _latest(runtime, owned_by(runtime.team.name, owner, thread_id), limit, offset)
    return (as_seen_by(owner, runtime.team, run) async for run in theirs)


async def of_team(runtime: Runtime, only: Gap | None, limit: int, offset: int) -> AsyncIterator[RatedRun]:
    """Everybody's, in full: for admins."""
    wanted = sa.and_(runs.c.team == runtime.team.name, _GAPS[only] if only else sa.true())
    return await _latest(runtime, wanted, limit, offset)


async def _latest(runtime: Runtime, which: sa.ColumnElement[bool], limit: int, offset: int) -> AsyncIterator[RatedRun]:
    page = sa.select(runs.c.id).where(which).order_by(runs.c.created_at.desc(), runs.c.id).limit(limit).offset(offset)
    ids = await runtime.database.read(lambda connection: connection.scalars(page).all())
    return (
        RatedRun(**dict(run_in(row)), feedback=Feedback(vote=row.vote, comment=row.comment))
        async for row in rows_of(runtime.database, ids, *RUN_COLUMNS, *runs.c["vote", "comment"])
    )
