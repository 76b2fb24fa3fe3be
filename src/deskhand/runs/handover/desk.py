"""Hand a conversation to a person, and back. Each step is stored as a finished run in the conversation's thread."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, Field

from deskhand.agents.notices import notice
from deskhand.config.team import TeamConfig
from deskhand.core.errors import Busy, Conflict, Forbidden, NotFound
from deskhand.core.events import HandoverStep, Ids, Request, Run
from deskhand.core.text.intents import asks_for_person
from deskhand.core.text.language import Language, language_of
from deskhand.core.user import User
from deskhand.jobs.queue import Queue
from deskhand.runs import admission, outbox, stored, transitions
from deskhand.runs.erasure import cancel_unfinished
from deskhand.runs.handover import limits
from deskhand.runs.intake import Intake, Origin
from deskhand.store.tables.channels import handovers, presence
from deskhand.store.tables.runs import runs

PRESENT_SECONDS = 60
"""The console says every 20 seconds that it is in view."""
TITLE_CHARACTERS = 200


class StaffMember(BaseModel):
    id: str
    realm: str
    name: str


class Handover(Ids):
    id: str
    realm: str = Field(description="Of the person who asked.")
    user_name: str = ""
    question: str = Field(description="What they last asked the team.")
    language: Language | None = None
    requested_at: datetime
    taken_by: StaffMember | None = None

    @property
    def asker(self) -> User:
        return User(id=self.user_id or "", realm=self.realm, name=self.user_name)

    def is_with(self, user: User) -> bool:
        return bool(self.taken_by and (self.taken_by.realm, self.taken_by.id) == user.person)


class Handovers:
    def __init__(self, team: TeamConfig, queue: Queue) -> None:
        self._team, self._queue, self._database = team, queue, queue.database

    # The side of the person who asks.

    def intercept(self, origin: Origin, connection: sa.Connection, row: Any, run: Run) -> Run | None:
        """For `Intake`: a question that is for a person, and not for the team. A blank one is the button."""
        handover = self._of_thread(connection, row)
        if (handover and handover.taken_by) or not run.question or asks_for_person(run.question):
            return self._pass_on(connection, origin, row, run, handover)
        return None

    def keep_for_staff(self, origin: Origin, refusal: Busy, connection: sa.Connection, row: Any, run: Run) -> Run:
        """For `Intake`: a question that a limit kept from the team goes to the person who was asked for, if one was."""
        if not (handover := self._of_thread(connection, row)):
            raise refusal
        return self._pass_on(connection, origin, row, run, handover)

    async def withdraw(self, user: User, thread_id: str) -> Run:
        """The person no longer wants to wait, or would rather go on with the team."""
        thread = admission.ThreadKey(self._team.name, user.realm, user.id, thread_id)

        def end(connection: sa.Connection) -> Run:
            admission.lock_thread(connection, self._database, thread)
            if not (handover := self._of_thread(connection, thread)):
                raise NotFound("Nobody was asked for in this conversation.")
            return self._close(connection, handover)

        return await self._database.write(end)

    # The side of the group that takes conversations over.

    async def inbox(self, member: User) -> list[Handover]:
        """The longest waiting first."""
        self._check(member)
        query = sa.select(handovers.c.body).where(handovers.c.team == self._team.name)
        query = query.order_by(handovers.c.requested_at).limit(1000)
        bodies = await self._database.read(lambda connection: connection.scalars(query).all())
        return [handover for body in bodies if (handover := stored.parsed(Handover, body))]

    async def get(self, id: str, member: User) -> Handover:
        self._check(member)
        return await self._database.read(partial(self._find, id))

    async def attend(self, member: User) -> None:
        self._check(member)

        def mark(connection: sa.Connection) -> None:
            key, seen = {"team": self._team.name, "realm": member.realm, "user_id": member.id}, self._database.now()
            row = self._database.insert(presence).values(**key, seen_at=seen)
            connection.execute(row.on_conflict_do_update(index_elements=list(key), set_={"seen_at": seen}))

        await self._database.write(mark)

    async def take(self, id: str, member: User) -> Handover:
        """What the team is doing in the conversation stops, and so do its approvals."""

        def take(connection: sa.Connection, handover: Handover) -> None:
            if handover.is_with(member):
                return
            if (other := handover.taken_by) and member.role != "admin" and self._is_present(connection, other):
                raise Conflict(f"{other.name or 'Somebody'} has taken this conversation.")
            handover.taken_by = StaffMember(id=member.id, realm=member.realm, name=member.name)
            taken = {"body": handover.model_dump_json(), "announce_at": None}
            connection.execute(handovers.update().where(handovers.c.id == id), taken)
            cancel_unfinished(connection, admission.thread_of(self._thread(handover)))
            step = HandoverStep(kind="taken", name=member.name)
            self._say(
                connection, handover, step, notice("person_joined", handover.language, name_in(step, handover.language))
            )

        await self.attend(member)
        return await self._change(id, member, take)

    async def reply(self, id: str, member: User, text: str, idempotency_key: str | None) -> None:
        def reply(connection: sa.Connection, handover: Handover) -> None:
            if not handover.is_with(member):
                raise Conflict("Take the conversation before you reply.")
            # The reply is stored among the asker's runs, where the member's keys must meet nobody else's.
            key = idempotency_key and repr((id, *member.person, idempotency_key))
            self._say(connection, handover, HandoverStep(kind="reply", name=member.name), text, key)

        await self._change(id, member, reply)

    async def hand_back(self, id: str, member: User) -> None:
        def end(connection: sa.Connection, handover: Handover) -> None:
            if handover.taken_by and not handover.is_with(member) and member.role != "admin":
                raise Conflict(f"{handover.taken_by.name or 'Somebody'} has this conversation.")
            self._close(connection, handover)

        await self._change(id, member, end)

    def _check(self, member: User) -> None:
        if not self._team.handover:
            raise NotFound("This team has no `handover`.")
        if not self._team.takes_handovers(member):
            raise Forbidden(f"This is for the group {self._team.handover.by}.")

    async def _change(self, id: str, member: User, change: Callable[[sa.Connection, Handover], None]) -> Handover:
        """Under the thread's lock, so that of two members one comes first, and no question slips past a takeover."""
        self._check(member)

        def locked(connection: sa.Connection) -> Handover:
            admission.lock_thread(connection, self._database, self._thread(self._find(id, connection)))
            change(connection, handover := self._find(id, connection))
            return handover

        return await self._database.write(locked)

    def _pass_on(self, connection: sa.Connection, origin: Origin, row: Any, run: Run, handover: Handover | None) -> Run:
        limits.take(connection, self._team, origin, row, is_request=not handover)
        if handover and handover.taken_by:
            if not run.question:
                raise Conflict("A person has this conversation already.")
            return _finished(run, HandoverStep(kind="message", name=handover.taken_by.name), "")
        handover = handover or self._open(connection, row, run)
        attended = self._is_present(connection)
        text = notice("person_asked" if attended else "nobody_there", handover.language)
        return _finished(run, HandoverStep(kind="asked", unattended=not attended), text)

    def _open(self, connection: sa.Connection, row: Any, run: Run) -> Handover:
        asked = sa.select(runs.c.question).where(
            admission.thread_of(row), runs.c.handover.is_(None), runs.c.id != row.id
        )
        earlier = connection.scalar(asked.order_by(runs.c.created_at.desc()).limit(1)) or ""
        handover = Handover(
            **run.model_dump(include={*Ids.model_fields, "user_name"}),
            id=row.id,
            realm=row.realm,
            question=(earlier or run.question)[:TITLE_CHARACTERS],
            language=language_of(run.question) or language_of(earlier),
            requested_at=run.created_at,
        )
        times = {"requested_at": row.created_at, "announce_at": 0}
        values = {"id": row.id, "body": handover.model_dump_json(), **times, **self._thread(handover)._asdict()}
        connection.execute(handovers.insert(), values)
        return handover

    def _close(self, connection: sa.Connection, handover: Handover) -> Run:
        """A button that asked for a person always sends the same key, and must work again from here on."""
        connection.execute(handovers.delete().where(handovers.c.id == handover.id))
        pressed = admission.thread_of(self._thread(handover)), runs.c.handover == "asked", runs.c.question == ""
        connection.execute(runs.update().where(*pressed), {"idempotency_key": None})
        return self._say(connection, handover, HandoverStep(kind="returned"), notice("team_back", handover.language))

    def _say(
        self, connection: sa.Connection, handover: Handover, step: HandoverStep, text: str, key: str | None = None
    ) -> Run:
        def finish(connection: sa.Connection, row: transitions.Row, run: Run) -> Run:
            outbox.add(connection, row)
            return _finished(run, step, text)

        request = Request(question="", **handover.model_dump(include=set(Ids.model_fields)))
        intake = Intake(self._team, request, handover.asker, Origin(), key, None, finish, sent=text)
        return intake.store(self._queue, 0, connection)

    def _thread(self, handover: Handover) -> admission.ThreadKey:
        return admission.ThreadKey(self._team.name, *handover.asker.person, handover.thread_id or "")

    def _of_thread(self, connection: sa.Connection, thread: Any) -> Handover | None:
        same = (handovers.c[name] == getattr(thread, name) for name in admission.ThreadKey._fields)
        body = connection.scalar(sa.select(handovers.c.body).where(*same))
        return stored.parsed(Handover, body) if body else None

    def _find(self, id: str, connection: sa.Connection) -> Handover:
        query = sa.select(handovers.c.body).where(handovers.c.team == self._team.name, handovers.c.id == id)
        if not ((body := connection.scalar(query)) and (handover := stored.parsed(Handover, body))):
            raise NotFound("This conversation is back with the team, or was deleted.")
        return handover

    def _is_present(self, connection: sa.Connection, member: StaffMember | None = None) -> bool:
        """This member, or any."""
        lately = presence.c.team == self._team.name, presence.c.seen_at > self._database.now() - PRESENT_SECONDS
        who = (presence.c.realm == member.realm, presence.c.user_id == member.id) if member else ()
        return bool(connection.scalar(sa.select(sa.exists().where(*lately, *who))))


def name_in(step: HandoverStep, language: Language | None) -> str:
    """The operator of a server with no keys has no name."""
    return step.name or notice("a_person", language)


def _finished(run: Run, step: HandoverStep, text: str) -> Run:
    return run.model_copy(update={"status": "completed", "answer": text, "handover": step})
