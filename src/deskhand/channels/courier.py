"""Keep a platform's rooms up to date with their runs, one post at a time.

A delivery records what has been posted for a message. Any replica compares that with what the run should show now, and
sends the first difference. So a process that dies can repeat only the one post that it had not yet recorded.
"""

import asyncio
import json
import logging
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from deskhand.agents.notices import notice
from deskhand.channels.inbox import StoredInbox
from deskhand.channels.platform import Json, Message, Platform, Post, RateLimited, Rejected
from deskhand.channels.posts import posts_of
from deskhand.channels.wording import say
from deskhand.core.errors import DeskhandError, ServiceError, describe
from deskhand.jobs.kinds import Job
from deskhand.runs.runtime import Runtime
from deskhand.store import deliveries
from deskhand.store.database import Row

LOOK_SECONDS, STEP_SECONDS, ROOMS_AT_ONCE = 1, 60, 20
FIRST_PAUSE, LONGEST_PAUSE = 1, 300
MOST_FAILURES = 300
"""A post is given up after this many failures in a row while the platform is down, which takes about a day."""
FEW_FAILURES = 3
"""The most retries after any other error. It also limits retries to start a run, after which the asker is told."""

log = logging.getLogger(__name__)


class Courier:
    def __init__(self, runtime: Runtime, platform: Platform) -> None:
        self._runtime, self._database, self.platform = runtime, runtime.database, platform
        self._ours = runtime.team.name, platform.name
        self.job = Job(platform.name, self._rooms, self._serve, ROOMS_AT_ONCE, LOOK_SECONDS, stop_seconds=5)
        self.inbox = StoredInbox(runtime, platform, self.job.wake)
        runtime.owners.chats[platform.name] = self.inbox
        runtime.activity.on_settled.append(lambda run: self.job.wake() if run.channel else None)

    async def _rooms(self) -> Sequence[str]:
        return await self._database.read(lambda connection: deliveries.rooms_out_of_date(connection, *self._ours))

    async def _serve(self, room: str) -> float | None:
        """Take one step for the room's oldest delivery that is out of date. Return how long the room must then rest."""
        if not (row := await self._database.read(lambda c: deliveries.oldest_out_of_date(c, *self._ours, room))):
            return None
        try:
            async with asyncio.timeout(STEP_SECONDS):
                posted, finished = await self._step(row)
        except Exception as error:
            return await self._record_failure(row, error)
        await self._update(row, posted=posted, failures=0, changes_posted=row.changes if finished else 0)
        return self.platform.pause if posted != row.posted else 0

    async def _record_failure(self, row: Row, error: Exception) -> float:
        """Count a failure, or give the delivery up. Return how long the room must rest."""
        outage = isinstance(error, ServiceError | TimeoutError)
        again = row.failures < (MOST_FAILURES if outage else FEW_FAILURES)
        fate = "will be tried again" if again else "is given up"
        log.warning("A reply on %s %s. %s", self.platform.name, fate, describe(error), exc_info=not outage)
        if not again:
            await self._update(row, failures=0, changes_posted=row.changes)
            return 0
        await self._update(row, failures=row.failures + 1)
        asked = error.seconds if isinstance(error, RateLimited) else None
        return float(asked or min(FIRST_PAUSE * 2 ** min(row.failures, 10), LONGEST_PAUSE))

    async def _step(self, row: Row) -> tuple[list[list[str]], bool]:
        """Send the first post that is missing or out of date. Return what is now posted, and whether that is all."""
        message = Message.model_validate_json(row.message)
        if row.id == row.run_id:  # No message began this run, so it only takes the place of an earlier one.
            message.has_files, message.unread_pictures = False, ""
        if run_id := row.run_id or await self._start(row, message):
            posts = posts_of(await self._runtime.get(run_id, await self._runtime.asker_of(run_id)), message)
        else:
            posts = [Post(message.refusal)]
        wanted, posted = [content for post in posts for content in self.platform.render(post)], list(row.posted)
        stale = [at for at, content in enumerate(wanted) if at >= len(posted) or posted[at][1] != _digest(content)]
        for at in stale[:1]:
            id = await self._send(message, wanted[at], posted[at][0] if at < len(posted) else "")
            posted[at : at + 1] = [[id, _digest(wanted[at])]]
        return posted, len(stale) <= 1

    async def _start(self, row: Row, message: Message) -> str | None:
        """Start the message's run and return its id, or set `message.refusal`. The stored message loses its content."""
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
        kept = message.model_copy(update={"text": "", "pictures": []})
        await self._update(row, run_id=run_id, message=kept.model_dump_json())
        return run_id

    async def _send(self, message: Message, content: Json, earlier: str) -> str:
        """Send a post in place of the `earlier` one, if any, and return its id.

        If the earlier post was deleted, a new one is sent. If the content is refused, an apology is sent instead.
        """
        [apology] = self.platform.render(Post(say("unposted", message.language)))
        tries = [(content, earlier)] * bool(earlier) + [(content, ""), (apology, earlier)]
        for what, replacing in tries:
            try:
                return await self.platform.send(message, what, replacing or None)
            except Rejected as error:
                log.warning("%s", error)
        return earlier

    async def _update(self, row: Row, **values: Any) -> None:
        await self._database.write(lambda connection: deliveries.update(connection, row.id, **values))


def _digest(content: Json) -> str:
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
