"""Delete old data: runs and stopped schedules past their retention, unused attachments, and idle counts."""

import asyncio
import time
from functools import partial

from deskhand.config.settings import Settings
from deskhand.jobs.kinds import Chore
from deskhand.jobs.runner import Runner
from deskhand.knowledge.ingest.attachments import UNUSED_SECONDS, Attachments
from deskhand.runs.erasure import erase
from deskhand.runs.limits.spending import DAY_SECONDS, day_of
from deskhand.store import allowances, deliveries, rates, safety_copy, schedules, threads
from deskhand.store.database import Connection

SCHEDULE = "*/10 * * * *"
BATCH = 200


def pruning(runner: Runner, attachments: Attachments, settings: Settings) -> Chore:
    async def prune() -> None:
        await runner.tidy()
        await asyncio.to_thread(safety_copy.delete_old, settings.deskhand_home)
        await runner.database.write(_delete_old_counts)
        if kept := (settings.deskhand_retention_days or 0) * DAY_SECONDS:
            while await runner.database.write(partial(_erase_expired_runs, runner.team, kept)):
                pass
            await runner.database.write(lambda connection: schedules.delete_stopped(connection, runner.team, kept))
        await attachments.expire(min(kept or UNUSED_SECONDS, UNUSED_SECONDS))

    return Chore("prune", prune, SCHEDULE)


def _delete_old_counts(connection: Connection) -> None:
    rates.delete_idle(connection)
    allowances.delete_before(connection, day_of(time.time() - DAY_SECONDS))
    deliveries.delete_refused(connection, DAY_SECONDS)


def _erase_expired_runs(team: str, seconds: float, connection: Connection) -> bool:
    """Erase one batch, and return whether there was any.

    The runs are looked up again under their threads' locks, since somebody may be asking for a person just now.
    """
    if expired := threads.expired_runs(connection, team, seconds, BATCH):
        for thread in sorted(set(expired.values())):
            threads.lock(connection, thread)
        erase(connection, list(threads.expired_runs(connection, team, seconds, BATCH, among=list(expired))))
    return bool(expired)
