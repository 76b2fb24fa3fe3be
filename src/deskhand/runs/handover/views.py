"""A conversation that was handed over, as the staff see it, and as a client sees it that can only ask."""

from functools import partial

import sqlalchemy as sa

from deskhand.agents.notices import notice
from deskhand.config.team import TeamConfig
from deskhand.core.events import Run
from deskhand.core.text import paragraphs
from deskhand.core.text.language import language_of
from deskhand.core.user import User
from deskhand.runs import stored
from deskhand.runs.handover.desk import Handover, name_in
from deskhand.runs.presentation import as_seen_by
from deskhand.runs.rights import closed_to
from deskhand.runs.runtime import Runtime
from deskhand.runs.threads import owned_by
from deskhand.store.tables.channels import handovers
from deskhand.store.tables.documents import attachments
from deskhand.store.tables.runs import runs

MOST_RUNS = 100


async def conversation(runtime: Runtime, handover: Handover, member: User) -> list[Run]:
    """The oldest first, with their evidence."""

    def read(connection: sa.Connection) -> list[Run]:
        found = _latest(owned_by(runtime.team.name, handover.asker, handover.thread_id), connection)
        closed = closed_to(connection, member, {source.document_id for run in found for source in run.sources})
        return [_for_staff(runtime.team, member, closed, run) for run in found]

    return await runtime.database.search(read)


async def shares_attachment(runtime: Runtime, id: str, member: User) -> bool:
    """Whether this file is in a conversation that the member may take."""
    same = (handovers.c[name] == attachments.c[name] for name in ("realm", "user_id", "thread_id"))
    query = sa.select(sa.exists().where(attachments.c.id == id, handovers.c.team == runtime.team.name, *same))
    return runtime.team.takes_handovers(member) and bool(await runtime.database.read(lambda c: c.scalar(query)))


async def with_unread(runtime: Runtime, user: User, run: Run) -> Run:
    """For a client that hears only replies to its own requests: the answer, after what the staff said meanwhile."""
    if not runtime.team.handover:
        return run
    thread = owned_by(runtime.team.name, user, run.thread_id)
    asked_at = sa.select(runs.c.created_at).where(runs.c.id == run.run_id).correlate(None).scalar_subquery()
    before = sa.and_(thread, runs.c.created_at < asked_at)
    heard = sa.select(sa.func.max(runs.c.created_at)).where(before, runs.c.question != "").correlate(None)
    unread = await runtime.database.read(partial(_latest, sa.and_(before, runs.c.created_at > heard.scalar_subquery())))
    if not (unread or run.handover):
        return run
    language = language_of(run.question)

    def said(each: Run) -> str:
        if not (step := each.handover) or step.kind not in ("reply", "message"):
            return each.answer
        return paragraphs(notice(f"person_{step.kind}", language, name_in(step, language)), each.answer)

    return run.model_copy(update={"answer": paragraphs(*map(said, [*unread, run]))})


def _latest(which: sa.ColumnElement[bool], connection: sa.Connection) -> list[Run]:
    query = sa.select(*stored.RUN_COLUMNS).where(which).order_by(runs.c.created_at.desc()).limit(MOST_RUNS)
    return [stored.run_in(row) for row in reversed(connection.execute(query).all())]


def _for_staff(team: TeamConfig, member: User, closed: set[str], run: Run) -> Run:
    """The asker may be in groups that the member is not. Then the member sees only the question."""
    may_use = set(run.specialists) <= set(team.specialists_for(member))
    if may_use and closed.isdisjoint(source.document_id for source in run.sources):
        return as_seen_by(member, team, run).model_copy(update={"sources": run.sources, "charts": []})
    kept = run.model_dump(include={"run_id", "thread_id", "question", "attachments", "created_at"})
    return Run(**kept, status="completed", answer=notice("restricted", language_of(run.question)))
