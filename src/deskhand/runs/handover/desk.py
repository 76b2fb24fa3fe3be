"""Hand a conversation to a person, and back. Each step is stored as a finished run in the conversation's thread."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

from pydantic import BaseModel, Field

from deskhand.access import reading
from deskhand.agents.notices import notice
from deskhand.config.team import TeamConfig
from deskhand.core.errors import Busy, Conflict, Forbidden, NotFound
from deskhand.core.events import HandoverStep, Ids, Request, Run
from deskhand.core.text.intents import asks_for_person
from deskhand.core.text.language import Language, language_of
from deskhand.core.user import User
from deskhand.jobs.runner import Runner
from deskhand.runs import stored
from deskhand.runs.erasure import cancel_unfinished
from deskhand.runs.handover import limits
from deskhand.runs.intake import Intake, Origin
from deskhand.store import deliveries, handovers, runs, threads
from deskhand.store.database import Connection, Row
from deskhand.store.threads import ThreadKey

PRESENT_SECONDS = 60
"""A member counts as present for this long after their console says so, which it does every 20 seconds."""
TITLE_CHARACTERS = 200


class StaffMember(BaseModel):
    id: str
    realm: str
    name: str


class Handover(Ids):
    id: str
    realm: str = Field(description="The realm of the person who asked.")
    user_name: str = ""
    question: str = Field(description="The last question that they asked the team.")
    language: Language | None = None
    requested_at: datetime
    taken_by: StaffMember | None = None

    @property
    def asker(self) -> User:
        return User(id=self.user_id or "", realm=self.realm, name=self.user_name)

    def thread_in(self, team: TeamConfig) -> ThreadKey:
        return ThreadKey(team.name, *self.asker.person, self.thread_id or "")

    def is_with(self, user: User) -> bool:
        return bool(self.taken_by and (self.taken_by.realm, self.taken_by.id) == user.person)


class Handovers:
    def __init__(self, team: TeamConfig, runner: Runner) -> None:
        self._team, self._runner, self._database = team, runner, runner.database

    # The side of the person who asks.

    def intercept(self, origin: Origin, connection: Connection, row: Any, run: Run) -> Run | None:
        """Pass a new question on if it is for a person, and not for the team. This is an `Intercept`.

        A blank question stands for the button that asks for a person.
        """
        handover = self._of_thread(connection, ThreadKey.of(row))
        if (handover and handover.taken_by) or not run.question or asks_for_person(run.question):
            return self._pass_on(connection, origin, row, run, handover)
        return None

    def keep_for_staff(self, origin: Origin, refusal: Busy, connection: Connection, row: Any, run: Run) -> Run:
        """Pass on a question that a limit kept from the team, if a person was asked for. This is an `Intercept`."""
        if not (handover := self._of_thread(connection, ThreadKey.of(row))):
            raise refusal
        return self._pass_on(connection, origin, row, run, handover)

    async def withdraw(self, user: User, thread_id: str) -> Run:
        """End the handover because the asker would rather go on with the team."""
        thread = ThreadKey(self._team.name, user.realm, user.id, thread_id)

        def end(connection: Connection) -> Run:
            threads.lock(connection, thread)
            if not (handover := self._of_thread(connection, thread)):
                raise NotFound("Nobody was asked for in this conversation.")
            return self._close(connection, handover)

        return await self._database.write(end)

    # The side of the group that takes conversations over.

    async def inbox(self, member: User) -> list[Handover]:
        """Return the conversations that are handed over, longest waiting first."""
        self._check(member)
        bodies = await self._database.read(lambda connection: handovers.of_team(connection, self._team.name, 1000))
        return [handover for body in bodies if (handover := stored.parsed(Handover, body))]

    async def get(self, id: str, member: User) -> Handover:
        self._check(member)
        return await self._database.read(partial(self._find, id))

    async def attend(self, member: User) -> None:
        """Record that the member is present, so that those who ask for a person are told that somebody is there."""
        self._check(member)
        await self._database.write(lambda c: handovers.mark_present(c, self._team.name, member.person))

    async def take(self, id: str, member: User) -> Handover:
        """Give the conversation to this member. Its unfinished runs, and their approvals, are cancelled."""

        def take(connection: Connection, handover: Handover) -> None:
            if handover.is_with(member):
                return
            if (other := handover.taken_by) and member.role != "admin" and self._is_present(connection, other):
                raise Conflict(f"{other.name or 'Somebody'} has taken this conversation.")
            handover.taken_by = StaffMember(id=member.id, realm=member.realm, name=member.name)
            handovers.save_taken(connection, id, handover.model_dump_json())
            cancel_unfinished(connection, threads.run_ids(connection, handover.thread_in(self._team)))
            step = HandoverStep(kind="taken", name=member.name)
            self._say(
                connection, handover, step, notice("person_joined", handover.language, name_in(step, handover.language))
            )

        await self.attend(member)
        return await self._change(id, member, take)

    async def reply(self, id: str, member: User, text: str, idempotency_key: str | None) -> None:
        def reply(connection: Connection, handover: Handover) -> None:
            if not handover.is_with(member):
                raise Conflict("Take the conversation before you reply.")
            # The reply is stored as a run of the asker, so its key is made distinct from those of other people.
            key = idempotency_key and repr((id, *member.person, idempotency_key))
            self._say(connection, handover, HandoverStep(kind="reply", name=member.name), text, key)

        await self._change(id, member, reply)

    async def hand_back(self, id: str, member: User) -> None:
        def end(connection: Connection, handover: Handover) -> None:
            if handover.taken_by and not handover.is_with(member) and member.role != "admin":
                raise Conflict(f"{handover.taken_by.name or 'Somebody'} has this conversation.")
            self._close(connection, handover)

        await self._change(id, member, end)

    def _check(self, member: User) -> None:
        if not self._team.handover:
            raise NotFound("This team has no `handover`.")
        if not reading.takes_handovers(self._team, member):
            raise Forbidden(f"This is for the group {self._team.handover.by}.")

    async def _change(self, id: str, member: User, change: Callable[[Connection, Handover], None]) -> Handover:
        """Apply a change under the thread's lock, so that two members take turns and no question slips past it."""
        self._check(member)

        def locked(connection: Connection) -> Handover:
            threads.lock(connection, self._find(id, connection).thread_in(self._team))
            change(connection, handover := self._find(id, connection))
            return handover

        return await self._database.write(locked)

    def _pass_on(self, connection: Connection, origin: Origin, row: Any, run: Run, handover: Handover | None) -> Run:
        limits.take(connection, self._team, origin, row, is_request=not handover)
        if handover and handover.taken_by:
            if not run.question:
                raise Conflict("A person has this conversation already.")
            return _finished(run, HandoverStep(kind="message", name=handover.taken_by.name), "")
        handover = handover or self._open(connection, row, run)
        attended = self._is_present(connection)
        text = notice("person_asked" if attended else "nobody_there", handover.language)
        return _finished(run, HandoverStep(kind="asked", unattended=not attended), text)

    def _open(self, connection: Connection, row: Any, run: Run) -> Handover:
        earlier = threads.last_question(connection, ThreadKey.of(row), besides=row.id)
        handover = Handover(
            **run.model_dump(include={*Ids.model_fields, "user_name"}),
            id=row.id,
            realm=row.realm,
            question=(earlier or run.question)[:TITLE_CHARACTERS],
            language=language_of(run.question) or language_of(earlier),
            requested_at=run.created_at,
        )
        handovers.add(connection, row.id, handover.thread_in(self._team), row.created_at, handover.model_dump_json())
        return handover

    def _close(self, connection: Connection, handover: Handover) -> Run:
        handovers.delete(connection, handover.id)
        runs.release_button_keys(connection, handover.thread_in(self._team))
        return self._say(connection, handover, HandoverStep(kind="returned"), notice("team_back", handover.language))

    def _say(
        self, connection: Connection, handover: Handover, step: HandoverStep, text: str, key: str | None = None
    ) -> Run:
        def finish(connection: Connection, row: Row, run: Run) -> Run:
            deliveries.add_for_run(connection, row)
            return _finished(run, step, text)

        request = Request(question="", **handover.model_dump(include=set(Ids.model_fields)))
        intake = Intake(self._team, request, handover.asker, Origin(), key, None, finish, sent=text)
        return intake.store(self._runner, 0, connection)

    def _of_thread(self, connection: Connection, thread: ThreadKey) -> Handover | None:
        body = handovers.of_thread(connection, thread)
        return stored.parsed(Handover, body) if body else None

    def _find(self, id: str, connection: Connection) -> Handover:
        body = handovers.find(connection, self._team.name, id)
        if not (body and (handover := stored.parsed(Handover, body))):
            raise NotFound("This conversation is back with the team, or was deleted.")
        return handover

    def _is_present(self, connection: Connection, member: StaffMember | None = None) -> bool:
        """Return whether this member has had the console in view lately. If `member` is None, anybody counts."""
        person = (member.realm, member.id) if member else None
        return handovers.is_present(connection, self._team.name, PRESENT_SECONDS, person)


def name_in(step: HandoverStep, language: Language | None) -> str:
    """Return the member's name, or "a person" for the operator of a server with no keys, who has none."""
    return step.name or notice("a_person", language)


def _finished(run: Run, step: HandoverStep, text: str) -> Run:
    return run.model_copy(update={"status": "completed", "answer": text, "handover": step})
