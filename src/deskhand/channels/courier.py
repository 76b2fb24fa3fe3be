"""Keep a platform's rooms up to date with their runs, one post at a time.

A delivery records what has been posted for a message. Any replica compares that with what the run should show now, and
sends the first difference. So a process that dies can repeat only the one post that it had not yet recorded.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from hashlib import sha256
from typing import Any

import sqlalchemy as sa

from deskhand.agents.notices import notice
from deskhand.channels.inbox import StoredInbox
from deskhand.channels.platform import Json, Message, Platform, Post, RateLimited, Rejected
from deskhand.channels.posts import posts_of
from deskhand.channels.wording import say
from deskhand.core.errors import DeskhandError, ServiceError, describe
from deskhand.runs.runtime import Runtime
from deskhand.store.tables.channels import deliveries
from deskhand.store.tables.runs import worker_is_alive, workers

POLL_SECONDS, STEP_SECONDS, ROOMS_AT_ONCE = 1, 60, 20
FIRST_PAUSE, LONGEST_PAUSE = 1, 300
MOST_FAILURES = 300
"""In a row, while the platform is down. That is about a day."""
FEW_FAILURES = 3
"""Before a run has started, its asker is told instead of kept waiting."""

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, runtime: Runtime, platform: Platform) -> None:
        self._runtime, self._database, self.platform = runtime, runtime.database, platform
        self._woken = asyncio.Event()
        self.inbox = StoredInbox(runtime, platform, self._woken.set)
        self._ours = sa.and_(deliveries.c.team == runtime.team.name, deliveries.c.platform == platform.name)
        self._busy: dict[str, asyncio.Task[None]] = {}

    @asynccontextmanager
    async def working(self) -> AsyncIterator[None]:
        self._runtime.dispatcher.worker.on_settled.append(lambda run: self._woken.set() if run.channel else None)
        tasks = [asyncio.create_task(self._watch()), asyncio.create_task(self.platform.listen(self.inbox))]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            with suppress(TimeoutError):  # A post that is cut off would be sent again.
                await asyncio.wait_for(asyncio.gather(*self._busy.values()), 5)

    async def _watch(self) -> None:
        while True:
            self._woken.clear()
            try:
                for room in await self._database.read(self._rooms_with_work):
                    if room not in self._busy and len(self._busy) < ROOMS_AT_ONCE:
                        self._busy[room] = asyncio.create_task(self._serve(room))
            except DeskhandError as error:
                log.warning("%s", error)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._woken.wait()

    async def _serve(self, room: str) -> None:
        try:
            if row := await self._database.write(partial(self._hold, room)):
                pause, values = await self._try(row)
                release = {"held_until": self._database.now() + pause, "worker": None}
                await self._update(row, **release, **values)
                asyncio.get_running_loop().call_later(pause, self._woken.set)
        except DeskhandError as error:
            log.warning("%s", error)
        finally:
            del self._busy[room]

    async def _try(self, row: Any) -> tuple[float, dict[str, Any]]:
        """Take one step. Returns how long the room must rest, and what to record."""
        done = {"changes": deliveries.c.changes - row.changes}  # Its run may have changed again meanwhile.
        try:
            async with asyncio.timeout(STEP_SECONDS):
                posted, finished = await self._step(row)
        except Exception as error:
            outage = isinstance(error, ServiceError | TimeoutError)
            again = row.failures < (MOST_FAILURES if outage else FEW_FAILURES)
            fate = "will be tried again" if again else "is given up"
            log.warning("A reply on %s %s. %s", self.platform.name, fate, describe(error), exc_info=not outage)
            asked = error.seconds if isinstance(error, RateLimited) else None
            pause: float = asked or min(FIRST_PAUSE * 2 ** min(row.failures, 10), LONGEST_PAUSE)
            return (pause, {"failures": row.failures + 1}) if again else (0, {"failures": 0, **done})
        pause = self.platform.pause if posted != row.posted else 0
        return pause, {"posted": posted, "failures": 0, **(done if finished else {})}

    async def _step(self, row: Any) -> tuple[list[list[str]], bool]:
        """Returns what has now been posted, and whether that is all."""
        message = Message.model_validate_json(row.message)
        if run_id := row.run_id or await self._start(row, message):
            posts = posts_of(await self._runtime.get(run_id, self.platform.person(message.user_id)), message)
        else:
            posts = [Post(message.refusal)]
        wanted, posted = [content for post in posts for content in self.platform.render(post)], list(row.posted)
        stale = [at for at, content in enumerate(wanted) if at >= len(posted) or posted[at][1] != _digest(content)]
        for at in stale[:1]:
            id = await self._send(message, wanted[at], posted[at][0] if at < len(posted) else "")
            posted[at : at + 1] = [[id, _digest(wanted[at])]]
        return posted, len(stale) <= 1

    async def _start(self, row: Any, message: Message) -> str | None:
        if message.refusal:
            return None
        try:
            run_id = await self.inbox.start_run(message)
        except Exception as error:  # Whatever it is, the writer must not be left waiting.
            if isinstance(error, ServiceError) and row.failures < FEW_FAILURES:
                raise
            is_known = isinstance(error, DeskhandError)
            log.warning(
                "A message on %s is not answered. %s", self.platform.name, describe(error), exc_info=not is_known
            )
            run_id, message.refusal = None, notice("internal", message.language)
        await self._update(row, run_id=run_id, message=message.model_copy(update={"text": ""}).model_dump_json())
        return run_id

    async def _send(self, message: Message, content: Json, earlier: str) -> str:
        """Somebody may have deleted the earlier post. And if this one is refused, the asker must not wait for it."""
        [apology] = self.platform.render(Post(say("unposted", message.language)))
        tries = [(content, earlier)] * bool(earlier) + [(content, ""), (apology, earlier)]
        for what, replacing in tries:
            try:
                return await self.platform.send(message, what, replacing or None)
            except Rejected as error:
                log.warning("%s", error)
        return earlier

    def _rooms_with_work(self, connection: sa.Connection) -> list[str]:
        free = sa.select(deliveries.c.room).where(self._ours, deliveries.c.changes > 0, self._is_free())
        return list(connection.scalars(free.group_by(deliveries.c.room).order_by(sa.func.min(deliveries.c.created_at))))

    def _hold(self, room: str, connection: sa.Connection) -> Any:
        """The room's oldest delivery that has work, unless another replica has the room."""
        self._database.lock(connection, f"{self.platform.name}.{room}")
        due = deliveries.select().where(
            self._ours, deliveries.c.room == room, deliveries.c.changes > 0, self._is_free()
        )
        if row := connection.execute(due.order_by(deliveries.c.created_at).limit(1)).first():
            hold = {
                "held_until": self._database.now() + 2 * STEP_SECONDS,
                "worker": self._runtime.dispatcher.queue.worker,
            }
            connection.execute(deliveries.update().where(deliveries.c.id == row.id).values(hold))
        return row

    def _is_free(self) -> sa.ColumnElement[bool]:
        now, other = self._database.now(), deliveries.alias()
        alive = sa.select(workers.c.id).where(worker_is_alive(now, self._runtime.settings.deskhand_takeover_seconds))
        held = other.c.held_until > now, sa.or_(other.c.worker.is_(None), other.c.worker.in_(alive))
        return deliveries.c.room.not_in(sa.select(other.c.room).where(other.c.team == self._runtime.team.name, *held))

    async def _update(self, row: Any, **values: Any) -> None:
        change = deliveries.update().where(deliveries.c.id == row.id).values(values)
        await self._database.write(lambda connection: connection.execute(change))


def _digest(content: Json) -> str:
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
