"""Look back over runs: find them, and keep what their askers thought of them."""

from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from deskhand.core.errors import Forbidden, InputError
from deskhand.core.events import Run, Status, Text, Verdict
from deskhand.core.user import User
from deskhand.knowledge.index.terms import fold
from deskhand.runs.presentation import as_seen_by
from deskhand.runs.runtime import Runtime
from deskhand.runs.stored import RUN_COLUMNS, rows_of, run_in
from deskhand.runs.threads import owned_by
from deskhand.store.paging import Cursor, cursor_at, in_order
from deskhand.store.scrubbing import note_erasure
from deskhand.store.tables.runs import runs, usage

UNANSWERED = sa.or_(runs.c.outcome == "not_found", runs.c.verdict.in_(("FAIL", "AMBIGUOUS")))
VOTED_DOWN = runs.c.vote == "down"


class Feedback(BaseModel):
    vote: Literal["up", "down"] | None
    comment: Text | None = Field(default=None, max_length=4000)


class RatedRun(Run):
    feedback: Feedback


class RunFilter(BaseModel):
    """Which runs to list."""

    q: Text = Field(default="", max_length=500, description="Words of the question or answer, in any order or case.")
    user_id: Text | None = None
    run_id: list[Text] = Field(default=[], max_length=100, description="Only these.")
    status: Status | None = None
    verdict: Verdict | None = None
    only: Literal["unanswered", "voted_down"] | None = Field(
        default=None, description="`unanswered` are those that found nothing, or whose answer did not pass the check."
    )
    since: datetime | None = Field(default=None, description="Asked at or after this. With no zone, it is UTC.")
    until: datetime | None = Field(default=None, description="Asked before this.")
    after: Cursor | None = Field(default=None, description="The `next` of the page before.")
    limit: int = Field(default=100, ge=1, le=1000)
    offset: int = Field(default=0, ge=0, le=10**9)

    def conditions(self) -> list[sa.ColumnElement[bool]]:
        equal = self.model_dump(include={"user_id", "status", "verdict"}, exclude_none=True)
        found = [runs.c[name] == value for name, value in equal.items()]
        found += [runs.c.id.in_(self.run_id)] if self.run_id else []
        found += [UNANSWERED if self.only == "unanswered" else VOTED_DOWN] if self.only else []
        found += [runs.c.created_at >= _seconds(self.since)] if self.since else []
        return found + ([runs.c.created_at < _seconds(self.until)] if self.until else [])


async def read_feedback(runtime: Runtime, run_id: str, viewer: User) -> Feedback:
    row = await runtime.row(run_id, viewer, runs.c.vote, runs.c.comment)
    return Feedback(vote=row.vote, comment=row.comment)


async def give_feedback(runtime: Runtime, run_id: str, user: User, given: Feedback) -> Feedback:
    row = await runtime.row(run_id, user, *runs.c["id", "handover", "comment"])
    if (row.realm, row.user_id) != user.person:
        raise Forbidden("Only the person who asked can rate this answer.")
    if row.handover:
        raise InputError("Only the team's answers can be rated.")
    feedback = given.model_copy(update={"comment": given.comment and await runtime.mask(given.comment)})

    def save(connection: sa.Connection) -> None:
        connection.execute(runs.update().where(runs.c.id == row.id), feedback.model_dump())
        connection.execute(usage.update().where(usage.c.run_id == row.id), {"vote": feedback.vote})
        if row.comment:
            note_erasure(connection)

    await runtime.database.write(save)
    return feedback


async def of_thread(runtime: Runtime, owner: User, thread_id: str, limit: int, offset: int) -> AsyncIterator[RatedRun]:
    theirs = owned_by(runtime.team.name, owner, thread_id)
    ids, _ = await runtime.database.read(partial(_page, theirs, RunFilter(limit=limit, offset=offset)))
    return (as_seen_by(owner, runtime.team, run) async for run in rated(runtime, ids))


async def of_team(runtime: Runtime, search: RunFilter) -> tuple[AsyncIterator[RatedRun], Cursor | None]:
    """Everybody's, in full: for admins."""
    answered_by_the_team = sa.and_(runs.c.team == runtime.team.name, runs.c.handover.is_(None))
    ids, cursor = await runtime.database.search(partial(_page, answered_by_the_team, search))
    return rated(runtime, ids), cursor


async def rated(runtime: Runtime, ids: Sequence[str]) -> AsyncIterator[RatedRun]:
    async for row in rows_of(runtime.database, ids, *RUN_COLUMNS, *runs.c["vote", "comment"]):
        yield RatedRun(**dict(run_in(row)), feedback=Feedback(vote=row.vote, comment=row.comment))


def _page(
    among: sa.ColumnElement[bool], search: RunFilter, connection: sa.Connection
) -> tuple[list[str], Cursor | None]:
    """Words are looked for here, since neither database can disregard accents without an extension."""
    query = sa.select(runs.c.created_at, runs.c.id).where(among, *search.conditions())
    query = in_order(query, runs.c.created_at, runs.c.id, search.after, newest_first=True)
    if words := fold(search.q).split():
        texts = query.add_columns(runs.c.question + "\n" + runs.c.answer).execution_options(yield_per=500)
        with connection.execute(texts) as rows:
            matching = (row for row in rows if all(map(fold(row[2]).__contains__, words)))
            page = [row[:2] for row in islice(matching, search.offset, search.offset + search.limit)]
    else:
        page = [row[:2] for row in connection.execute(query.limit(search.limit).offset(search.offset))]
    return [id for _, id in page], cursor_at(*page[-1]) if len(page) == search.limit else None


def _seconds(moment: datetime) -> float:
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
