"""Take in what a chat platform sends: messages, which are stored and later become runs, and presses of buttons."""

import asyncio
import logging
from collections.abc import Callable
from hashlib import sha256
from typing import assert_never

from deskhand.agents.notices import notice
from deskhand.channels.pictures import attach_pictures
from deskhand.channels.platform import Message, Platform, Press, Rejected
from deskhand.channels.wording import say
from deskhand.core.errors import Busy, Conflict, DeskhandError, Forbidden, InputError, NotFound, OverBudget
from deskhand.core.events import ID_CHARACTERS, Request
from deskhand.core.text.language import language_of
from deskhand.core.user import User
from deskhand.runs.feedback import Feedback, give_feedback
from deskhand.runs.intake import QUESTION_CHARACTERS, Origin
from deskhand.runs.runtime import Runtime
from deskhand.runs.schedules.owners import Standing
from deskhand.store import deliveries, threads
from deskhand.store.database import Connection
from deskhand.store.threads import ThreadKey

log = logging.getLogger(__name__)


class StoredInbox:
    def __init__(self, runtime: Runtime, platform: Platform, on_change: Callable[[], None]) -> None:
        self._runtime, self._platform, self._on_change = runtime, platform, on_change
        self._rate = runtime.settings.deskhand_rate_limit

    async def receive(self, message: Message, *, only_if_following: bool = False) -> None:
        """Store the message. Only the database is called, since the platform wants an acknowledgement in seconds."""
        runtime, text = self._runtime, message.text.strip()
        too_long = len(text) > QUESTION_CHARACTERS
        message = message.model_copy(update={"text": "" if too_long else await runtime.mask(text)})
        if too_long or not (message.text or message.pictures):
            language = await asyncio.to_thread(language_of, text)
            message.refusal = say("too_long" if too_long else "files" if message.has_files else "blank", language)
        team, key, body = runtime.team.name, self._key(message), message.model_dump_json()
        thread = ThreadKey(team, *self._platform.person(message.user_id).person, self._thread(message))

        def store(connection: Connection) -> None:
            if not only_if_following or threads.latest(connection, thread, 1, "id"):
                deliveries.add(connection, key, team, self._platform.name, message.room, body)

        await runtime.database.write(store)
        self._on_change()

    async def start_run(self, message: Message) -> str | None:
        """Start the message's run, only once, and return its id. If it can have none, `message.refusal` says why."""
        message.language = await asyncio.to_thread(language_of, message.text)
        if refusal := await self._refusal_of_guests(message):
            message.refusal = say(refusal, message.language)
            return None
        user = await self._asker(message)
        place = {"channel": self._platform.name, "channel_id": message.room[:ID_CHARACTERS]}
        ids = await attach_pictures(self._runtime, self._platform, message, user, thread := self._thread(message))
        if not (message.text or ids):
            message.refusal = message.unread_pictures
            return None
        request = Request(question=message.text, thread_id=thread, drafts=False, attachments=ids, **place)
        origin, key = self._origin(message), self._key(message)
        try:
            return (await self._runtime.start(request, user, idempotency_key=key, origin=origin, is_masked=True)).run_id
        except OverBudget:
            message.refusal = notice("budget", message.language)
        except Busy:
            message.refusal = say("busy", message.language)
        return None

    async def standing_of(self, message: str) -> Standing:
        """Look up the writer of a stored message again. Raise `Forbidden` if they can no longer be answered there."""
        earlier, platform = Message.model_validate_json(message), self._platform
        try:
            if await platform.has_left(earlier):
                raise Forbidden("Its owner's account has been closed.")
            earlier.with_outsiders = not platform.options.guests and await platform.has_outsiders(earlier)
            if refusal := await self._refusal_of_guests(earlier):
                raise Forbidden(say(refusal, earlier.language))
            return Standing(await self._asker(earlier), self._origin(earlier))
        except Rejected as error:
            raise Forbidden(f"Its owner or its room can no longer be found. {error}") from None

    async def press(self, press: Press, message: Message) -> str:
        try:
            if refusal := await self._refusal_of_guests(message):
                return say(refusal, press.language)
            await self._act(press, self._platform.person(message.user_id, message.user_name), message.text[:4000])
        except (NotFound, Forbidden):
            return say("not_yours", press.language)
        except Conflict:
            return say("too_late", press.language)
        except InputError:
            return say("write_an_answer", press.language)
        except Busy:
            return say("busy", press.language)
        except DeskhandError as error:
            log.warning("%s", error)
            return notice("internal", press.language)
        self._on_change()
        return say("noted", press.language)

    async def _asker(self, message: Message) -> User:
        """Return the message's writer. Whoever can read a shared room gets the answer, so there they have no groups."""
        writer = message.user_id, await self._platform.name_of(message)
        return self._platform.person(*writer) if message.shared else await self._platform.member(*writer)

    def _origin(self, message: Message) -> Origin:
        return Origin(None, self._rate, shared_thread=message.shared)

    async def _refusal_of_guests(self, message: Message) -> str | None:
        """Return the name of a refusal, if a guest wrote this or other companies could read the reply."""
        if self._platform.options.guests:
            return None
        if await self._platform.is_from_guest(message):
            return "no_guests"
        return "no_outsiders" if message.with_outsiders else None

    async def _act(self, press: Press, user: User, written: str) -> None:
        runtime = self._runtime
        match press.action:
            case "approve" | "decline":
                member, approve = await self._platform.member(user.id, user.name), press.action == "approve"
                approval = await runtime.approvals.get(press.target, member)
                await runtime.decide(
                    press.target, member, approve=approve, note=written if approval.is_question else None
                )
            case "up" | "down":
                await give_feedback(runtime, press.target, user, Feedback(vote=press.action))
            case "ask_person":
                run = await runtime.get(press.target, user)
                asker, key = user.described(run.user_name, {}), f"person-{run.run_id}"
                await runtime.ask_for_person(run, asker, idempotency_key=key, origin=Origin(None, self._rate))
            case "leave_person":
                await runtime.handovers.withdraw(user, (await runtime.get(press.target, user)).thread_id or "")
            case _:
                assert_never(press.action)

    def _key(self, message: Message) -> str:
        return self._digest(self._runtime.team.name, message.room, message.id)

    def _thread(self, message: Message) -> str:
        """Return the thread's id. A shared thread never has a private one's, whose history may be restricted."""
        return self._digest(message.room, message.thread, message.shared)

    def _digest(self, *parts: object) -> str:
        return f"{self._platform.name}-{sha256(repr(parts).encode()).hexdigest()[:32]}"
