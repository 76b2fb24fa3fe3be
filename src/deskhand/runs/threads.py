"""Threads: the questions and answers of one person under one id."""

from collections.abc import AsyncIterator, Iterator
from datetime import datetime
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from deskhand.core.errors import NotFound
from deskhand.core.events import Status
from deskhand.core.user import User
from deskhand.knowledge.ingest import attachments
from deskhand.runs import admission, transitions
from deskhand.runs.erasure import erase
from deskhand.runs.stored import rows_of
from deskhand.store.database import Database
from deskhand.store.scrubbing import note_erasure
from deskhand.store.tables.runs import runs


class ThreadMessage(BaseModel):
    role: Literal["user", "assistant"]
    content: str
    run_id: str
    status: Status
    handover: str | None = Field(
        default=None,
        exclude_if=lambda kind: not kind,
        description="Its run's `handover.kind`: a person wrote a `reply`.",
    )


class Thread(BaseModel):
    thread_id: str
    messages: list[ThreadMessage]


class ThreadSummary(BaseModel):
    thread_id: str
    title: str
    turns: int
    updated_at: datetime


def owned_by(team: str, owner: User, thread_id: str | None = None) -> sa.ColumnElement[bool]:
    theirs = sa.and_(runs.c.team == team, runs.c.realm == owner.realm, runs.c.user_id == owner.id)
    return theirs if thread_id is None else sa.and_(theirs, runs.c.thread_id == thread_id)


class Threads:
    def __init__(self, database: Database, team: str) -> None:
        self._database, self._team = database, team

    async def list(self, owner: User, limit: int, offset: int) -> list[ThreadSummary]:
        """The most recently used first."""
        updated = sa.func.max(runs.c.created_at).label("updated")
        turns, given = sa.func.count().label("turns"), sa.func.max(runs.c.title).label("given")
        grouped = sa.select(runs.c.thread_id, turns, updated, given).where(owned_by(self._team, owner))
        page = grouped.group_by(runs.c.thread_id).order_by(updated.desc()).limit(limit).offset(offset).subquery()
        asked = owned_by(self._team, owner), runs.c.thread_id == page.c.thread_id, runs.c.question != ""
        first = sa.select(sa.func.substr(runs.c.question, 1, 100)).where(*asked).order_by(runs.c.created_at).limit(1)
        title = sa.func.coalesce(page.c.given, first.scalar_subquery(), "…").label("title")
        query = sa.select(page, title).order_by(page.c.updated.desc())
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return [ThreadSummary(thread_id=r.thread_id, title=r.title, turns=r.turns, updated_at=r.updated) for r in rows]

    async def messages(self, owner: User, thread_id: str) -> AsyncIterator[ThreadMessage]:
        query = sa.select(runs.c.id).where(owned_by(self._team, owner, thread_id)).order_by(runs.c.created_at)
        if not (ids := await self._database.read(lambda connection: connection.scalars(query).all())):
            raise NotFound("There is no such thread.")
        rows = rows_of(self._database, ids, *runs.c["id", "status", "question", "answer", "handover"])
        return (message async for row in rows for message in _messages(row))

    async def rename(self, owner: User, thread_id: str, title: str) -> None:
        """Each of its runs has the title, so that it lasts as long as any of them does."""
        thread = admission.ThreadKey(self._team, *owner.person, thread_id)

        def rename(connection: sa.Connection) -> int:
            admission.lock_thread(connection, self._database, thread)
            note_erasure(connection)  # Of the title that it had.
            return connection.execute(runs.update().where(admission.thread_of(thread)), {"title": title}).rowcount

        if not await self._database.write(rename):
            raise NotFound("There is no such thread.")

    async def delete(self, owner: User, thread_id: str) -> None:
        """Stop its runs and erase their text and its attachments."""

        def delete(connection: sa.Connection) -> int:
            # Without the lock, a reply that is being stored would not be seen, and would bring the thread back.
            admission.lock_thread(connection, self._database, admission.ThreadKey(self._team, *owner.person, thread_id))
            count = erase(connection, owned_by(self._team, owner, thread_id))
            attachments.delete_of_thread(connection, self._database, self._team, owner, thread_id)
            return count

        if not await self._database.write(delete):
            raise NotFound("There is no such thread.")
        await self._database.scrub()


def _messages(row: transitions.Row) -> Iterator[ThreadMessage]:
    for role, content in ("user", row.question), ("assistant", row.answer):
        if content:
            yield ThreadMessage(role=role, content=content, run_id=row.id, status=row.status, handover=row.handover)
