"""Keep what askers thought of their answers, and list runs together with that."""

from collections.abc import AsyncIterator, Sequence
from typing import Literal

from pydantic import BaseModel, Field

from deskhand.core.errors import Forbidden, InputError
from deskhand.core.events import Run, Text
from deskhand.core.user import User
from deskhand.runs.presentation import view_of
from deskhand.runs.runtime import Runtime
from deskhand.runs.stored import read_each, run_in
from deskhand.store import run_search, runs, usage
from deskhand.store.database import Connection, Row
from deskhand.store.run_search import RunFilter
from deskhand.store.scrubbing import note_erasure
from deskhand.store.threads import ThreadKey


class Feedback(BaseModel):
    vote: Literal["up", "down"] | None
    comment: Text | None = Field(default=None, max_length=4000)


class RatedRun(Run):
    feedback: Feedback


async def read_feedback(runtime: Runtime, run_id: str, viewer: User) -> Feedback:
    row = await runtime.row(run_id, viewer, "vote", "comment")
    return Feedback(vote=row.vote, comment=row.comment)


async def give_feedback(runtime: Runtime, run_id: str, user: User, given: Feedback) -> Feedback:
    row = await runtime.row(run_id, user, "id", "handover", "comment")
    if (row.realm, row.user_id) != user.person:
        raise Forbidden("Only the person who asked can rate this answer.")
    if row.handover:
        raise InputError("Only the team's answers can be rated.")
    feedback = given.model_copy(update={"comment": given.comment and await runtime.mask(given.comment)})

    def save(connection: Connection) -> None:
        runs.update(connection, row.id, **feedback.model_dump())
        usage.set_vote(connection, row.id, feedback.vote)
        if row.comment:
            note_erasure(connection)

    await runtime.database.write(save)
    return feedback


async def of_thread(runtime: Runtime, owner: User, thread_id: str, limit: int, offset: int) -> AsyncIterator[RatedRun]:
    """Return a page of the thread's runs, newest first, as their owner may see them."""
    thread, wanted = ThreadKey(runtime.team.name, *owner.person, thread_id), RunFilter(limit=limit, offset=offset)
    ids, _ = await runtime.database.read(lambda connection: run_search.page(connection, thread, wanted))
    return rated(runtime, ids, owner)


def rated(runtime: Runtime, ids: Sequence[str], viewer: User) -> AsyncIterator[RatedRun]:
    """Yield these runs with their feedback, as the viewer may see them."""

    def shown(connection: Connection, row: Row) -> RatedRun:
        run = RatedRun(**dict(run_in(row)), feedback=Feedback(vote=row.vote, comment=row.comment))
        return view_of(connection, runtime.team, viewer, row).of(run)

    return read_each(runtime.database, ids, [*runs.RESULT_COLUMNS, *runs.RIGHTS_COLUMNS, "vote", "comment"], shown)
