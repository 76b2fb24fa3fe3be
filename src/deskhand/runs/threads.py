"""List, read, rename and delete threads. A thread is the questions and answers of one person under one id."""

from collections.abc import AsyncIterator, Iterator
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from deskhand.config.team import TeamConfig
from deskhand.core.errors import NotFound
from deskhand.core.events import Source, Status
from deskhand.core.user import User
from deskhand.knowledge.ingest import attachments
from deskhand.runs.erasure import erase
from deskhand.runs.presentation import view_of
from deskhand.runs.stored import read_each, run_in
from deskhand.store import runs, schedules, threads
from deskhand.store.database import Connection, Database, Row
from deskhand.store.scrubbing import note_erasure
from deskhand.store.threads import ThreadKey


class ThreadMessage(BaseModel):
    role: Literal["user", "assistant"]
    content: str
    run_id: str
    status: Status
    handover: str | None = Field(
        default=None,
        exclude_if=lambda kind: not kind,
        description="The `handover.kind` of its run. It is `reply` if a member of staff wrote the message.",
    )
    sources: list[Source] = Field(
        default=[], exclude_if=lambda sources: not sources, description="The evidence that an answer cites."
    )


class Thread(BaseModel):
    thread_id: str
    messages: list[ThreadMessage]


class ThreadSummary(BaseModel):
    thread_id: str
    title: str
    turns: int
    updated_at: datetime


class Threads:
    def __init__(self, database: Database, team: TeamConfig) -> None:
        self._database, self._config, self._team = database, team, team.name

    async def list(self, owner: User, limit: int, offset: int) -> list[ThreadSummary]:
        """Return the owner's threads, most recently used first."""
        rows = await self._database.read(lambda c: threads.summaries(c, self._team, owner.person, limit, offset))
        return [ThreadSummary(**row._asdict()) for row in rows]

    async def messages(self, owner: User, thread_id: str, viewer: User) -> AsyncIterator[ThreadMessage]:
        """Return the thread's messages, with those of their sources that the viewer may read today."""
        thread = ThreadKey(self._team, *owner.person, thread_id)
        if not (ids := await self._database.read(lambda connection: threads.run_ids(connection, thread))):
            raise NotFound("There is no such thread.")

        def messages(connection: Connection, row: Row) -> Iterator[ThreadMessage]:
            return _messages(row, view_of(connection, self._config, viewer, row).of(run_in(row)).sources)

        turns = read_each(self._database, ids, [*runs.RESULT_COLUMNS, *runs.RIGHTS_COLUMNS, "handover"], messages)
        return (message async for turn in turns for message in turn)

    async def rename(self, owner: User, thread_id: str, title: str) -> None:
        thread = ThreadKey(self._team, *owner.person, thread_id)

        def rename(connection: Connection) -> bool:
            threads.lock(connection, thread)
            note_erasure(connection)  # The old title must not stay on the disk.
            return runs.set_title(connection, thread, title)

        if not await self._database.write(rename):
            raise NotFound("There is no such thread.")

    async def delete(self, owner: User, thread_id: str) -> None:
        """Stop the thread's runs, and erase their text and the thread's attachments and schedules."""

        def delete(connection: Connection) -> int:
            # Without the lock, a reply that is being stored would not be seen, and would bring the thread back.
            threads.lock(connection, thread := ThreadKey(self._team, *owner.person, thread_id))
            count = erase(connection, threads.run_ids(connection, thread))
            attachments.delete_of_thread(connection, self._team, owner, thread_id)
            return count + schedules.delete_of_thread(connection, thread)

        if not await self._database.write(delete):
            raise NotFound("There is no such thread.")
        await self._database.scrub()


def _messages(row: Row, sources: list[Source]) -> Iterator[ThreadMessage]:
    about = {"run_id": row.id, "status": row.status, "handover": row.handover}
    if row.question:
        yield ThreadMessage(role="user", content=row.question, **about)
    if row.answer:
        yield ThreadMessage(role="assistant", content=row.answer, sources=sources, **about)
