"""Start a run for each schedule that is due.

One transaction stores the run and moves the schedule on to its next time. So each time fires once, however many
replicas there are and whenever one dies. The next time is counted from the present, so a long outage costs one firing.
"""

import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from deskhand.config.team import TeamConfig
from deskhand.core.errors import Busy, Forbidden, NotFound, ServiceError
from deskhand.core.events import ID_CHARACTERS, Request, Run
from deskhand.jobs.kinds import Job
from deskhand.runs import stored, transitions
from deskhand.runs.handover.desk import Handover
from deskhand.runs.intake import Intake
from deskhand.runs.schedules.owners import Owners
from deskhand.runs.schedules.timing import next_after
from deskhand.store import deliveries, handovers, runs, schedules
from deskhand.store.database import Connection, Database, Row
from deskhand.store.threads import ThreadKey

LOOK_SECONDS, AT_ONCE = 5, 4
RETRY_SECONDS = 60
"""How long a firing is put off when it cannot start, and nothing says when it can."""

log = logging.getLogger(__name__)


class Firing:
    def __init__(
        self, database: Database, team: TeamConfig, owners: Owners, accept: Callable[[Intake], Awaitable[Run]]
    ) -> None:
        self._database, self._team, self._owners, self._accept = database, team, owners, accept
        self.job = Job("schedules", self._due, self._fire, AT_ONCE, LOOK_SECONDS)

    async def _due(self) -> Sequence[str]:
        await self._owners.refresh()
        return await self._database.read(lambda connection: schedules.due_ids(connection, self._team.name))

    async def _fire(self, id: str) -> None:
        if not (due := await self._database.read(lambda c: schedules.find_due(c, self._team.name, id))):
            return
        try:
            await self._accept(await self._intake(due))
        except NotFound:  # It was deleted meanwhile, or another replica has fired it.
            return
        except Forbidden as reason:
            log.warning("The schedule %s has stopped. %s", id, reason)
            await self._move_on(due, next_at=None, stopped_at=due.now, stopped_because=str(reason))
        except (Busy, ServiceError) as error:
            log.warning("The schedule %s is put off. %s", id, error)
            await self._move_on(
                due, next_at=due.now + (error.retry_after if isinstance(error, Busy) else RETRY_SECONDS)
            )

    async def _intake(self, due: Row) -> Intake:
        """Return the request of this firing. Its history is empty, so that it cannot be answered from the last one."""
        standing = await self._owners.today(due)
        place = {"channel": due.platform, "channel_id": due.room and due.room[:ID_CHARACTERS]}
        request = Request(question=due.question, thread_id=due.thread_id, drafts=False, **place)
        key = f"schedule {due.id} {due.created_at} {due.next_at}"
        record = partial(_record, due)
        return Intake(self._team, request, standing.user, standing.origin, key, [], record, label=stored.label_in(due))

    async def _move_on(self, due: Row, **values: Any) -> None:
        await self._database.write(lambda connection: schedules.move_on(connection, due, **values))


def _record(due: Row, connection: Connection, row: Any, run: Run) -> None:
    """Record the firing in the transaction that stores its run, or raise to undo both. This is an `Intercept`."""
    next_at = next_after(due.cron, due.timezone, row.created_at)
    if not schedules.move_on(connection, due, next_at=next_at, last_at=row.created_at, last_run_id=row.id):
        raise NotFound("There is no such schedule.")
    _make_way(connection, due)
    if due.platform:
        deliveries.add(connection, row.id, row.team, due.platform, due.room, due.message, run_id=row.id)


def _make_way(connection: Connection, due: Row) -> None:
    """Cancel the last firing if it still waits for an approval. Raise `Busy` if the new one must wait instead."""
    body = handovers.of_thread(connection, ThreadKey.of(due))
    if body and (handover := stored.parsed(Handover, body)) and handover.taken_by:
        raise Busy("A member of staff has its conversation.", RETRY_SECONDS)
    if last := due.last_run_id and runs.lock(connection, due.last_run_id):
        if last.status == "running":
            raise Busy("Its last run has not ended.", RETRY_SECONDS)
        transitions.cancel(connection, last)
