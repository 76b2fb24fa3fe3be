"""Make, list and delete a person's schedules."""

import asyncio
from datetime import datetime
from functools import partial
from typing import Annotated, Any
from uuid import uuid4

from pydantic import BaseModel, Field

from deskhand.agents.state import State
from deskhand.config.team import TeamConfig
from deskhand.core.errors import Conflict, NotFound
from deskhand.core.events import ID_CHARACTERS, Filled
from deskhand.core.labels import Label
from deskhand.core.text.masking import masked
from deskhand.core.user import User
from deskhand.runs import stored
from deskhand.runs.intake import Origin
from deskhand.runs.schedules.owners import Owners, credential_of
from deskhand.runs.schedules.timing import Cron, TimeZone, next_after
from deskhand.store import deliveries, runs, schedules, threads
from deskhand.store.database import Connection, Database, Row, time_now
from deskhand.store.threads import ThreadKey

MOST_SCHEDULES, SCHEDULED_CHARACTERS = 10, 2000
"""The most schedules that one person can have, and the length of the longest question."""


class Recurring(BaseModel):
    """A question, and the times at which to ask it."""

    question: Annotated[Filled, Field(max_length=SCHEDULED_CHARACTERS)]
    cron: Cron
    timezone: TimeZone = "UTC"


class Schedule(BaseModel):
    id: str
    question: str
    cron: str
    timezone: str
    thread_id: str = Field(description="The thread in which its answers arrive.")
    next_at: datetime | None = Field(description="When it is next asked. It is null once the schedule has stopped.")
    last_at: datetime | None = Field(description="When it was last asked.")
    stopped_because: str | None = Field(description="Why it is no longer asked, if its owner has lost the right to.")


class Schedules:
    """The schedules of a team's users. Each method reaches only the given user's own, even if that is an admin."""

    def __init__(self, database: Database, team: TeamConfig, owners: Owners) -> None:
        self._database, self._config, self._team, self._owners = database, team, team.name, owners

    async def of(self, user: User) -> list[Schedule]:
        return [Schedule(**row._asdict()) for row in await self._rows(user)]

    async def seen_from(self, state: State) -> list[Row]:
        """Return the asker's schedules that a turn may be told of. In a shared room, those are the room's own."""
        rows = await self._rows(state.user)
        if not state.shared_thread:
            return rows
        run = await self._database.read(lambda connection: runs.find(connection, state.run_id, *runs.RESULT_COLUMNS))
        room = run and stored.run_in(run).channel_id
        return [row for row in rows if row.room and row.room[:ID_CHARACTERS] == room]

    async def add(self, wanted: Recurring, user: User, origin: Origin, thread_id: str | None) -> Schedule:
        """Make a schedule whose answers arrive in this thread, or else in a new one."""
        credential = credential_of(user, by_key=origin.key is not None)
        return await self._add(wanted, user, thread_id or uuid4().hex, Label(), None, credential=credential)

    async def add_in_turn(self, wanted: Recurring, state: State) -> Schedule:
        """Make a schedule whose answers arrive where this turn was asked. Its question inherits the turn's label."""
        if place := await self._database.read(lambda connection: deliveries.place_of(connection, state.run_id)):
            await self._owners.in_chat(place["platform"], place["message"])  # This raises if it could never fire.
        credential = "chat" if place else credential_of(state.user, by_key=state.by_key)
        return await self._add(
            wanted, state.user, state.thread_id, state.label.kinds, state.run_id, credential=credential, **place
        )

    async def delete(self, user: User, id: str) -> None:
        if not await self._database.write(lambda connection: schedules.delete(connection, self._team, user.person, id)):
            raise NotFound("There is no such schedule.")
        await self._database.scrub()

    async def _rows(self, user: User) -> list[Row]:
        return list(await self._database.read(partial(schedules.of_person, team=self._team, person=user.person)))

    async def _add(
        self, wanted: Recurring, user: User, thread_id: str, label: Label, run_id: str | None, **more: Any
    ) -> Schedule:
        id, thread = uuid4().hex, ThreadKey(self._team, *user.person, thread_id)
        values = wanted.model_dump(include=set(Recurring.model_fields)) | more
        values |= {"id": id, "owner": self._owners.as_stored(user), "label": label.model_dump_json()}
        if self._config.mask:
            values["question"] = await asyncio.to_thread(masked, wanted.question, self._config.mask)

        def add(connection: Connection) -> Row:
            threads.lock(connection, thread)
            if run_id and not runs.find(connection, run_id):  # A schedule would bring the conversation back.
                raise NotFound("The conversation has been deleted.")
            schedules.lock_person(connection, self._team, user.person)
            theirs = {row.id: row for row in schedules.of_person(connection, self._team, user.person)}
            if id in theirs:  # The transaction is being repeated after a lost connection.
                return theirs[id]
            if len(theirs) >= MOST_SCHEDULES:
                raise Conflict(f"A person can have {MOST_SCHEDULES} schedules. Delete one first.")
            first = next_after(wanted.cron, wanted.timezone, now := time_now(connection))
            return schedules.add(connection, thread, **values, created_at=now, seen_at=now, next_at=first)

        row = await self._database.write(add)
        await self._owners.refresh()
        return Schedule(**row._asdict())
