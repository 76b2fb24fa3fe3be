"""Keep a command or program that only asks questions from changing the documents of a running team.

If its sources differ from the running team's, it works as a guest: under a team name of its own, with its own copies of
the documents.
"""

import asyncio
import logging
from contextlib import closing
from functools import partial
from typing import TypeVar

from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.knowledge.sync.entries import SourceEntry, digest, entries_of, specialist_groups
from deskhand.store import documents, sources, workers
from deskhand.store.database import Connection, Database
from deskhand.store.migrate import open_database

KEPT_SECONDS = 7 * 86400
"""A guest's copies are deleted when it has not been used for this long."""
_GUEST = " (guest "

T = TypeVar("T", bound=TeamConfig)

log = logging.getLogger(__name__)


async def for_asking(team: T, settings: Settings, *, is_passing: bool = False) -> T:
    """Return the team, renamed as a guest if using it would change the documents of another process.

    A temporary team (`is_passing`), such as that of `--docs`, also leaves stored documents alone when no process is
    using them.
    """
    if not team.sources:
        return team
    entries = entries_of(team.name, team.sources, specialist_groups(team))

    def must_give_way(connection: Connection) -> bool:
        is_taken = workers.is_running(connection, team.name, settings.deskhand_takeover_seconds) or (
            is_passing and documents.exists(connection, team=team.name, except_folders=[""])
        )
        return is_taken and _would_change(connection, team, entries)

    with closing(await asyncio.to_thread(open_database, settings)) as database:
        if not await database.read(must_give_way):
            return team
    if not is_passing:
        log.warning(
            "The team %s is running elsewhere with other sources, so this process keeps its documents and threads "
            "apart. Restart that one with these sources, or give each team its own `name`.",
            team.name,
        )
    own = digest(sorted(team.sources), sorted((entry.key, entry.settings) for entry in entries))
    return team.model_copy(update={"name": f"{team.name}{_GUEST}{own[:8]})"})


async def forget_idle_guests(database: Database, team: str) -> None:
    """Delete the synced documents and sources of every guest, other than `team`, that has not been used lately."""
    for guest in await database.read(lambda connection: sources.idle_teams(connection, _GUEST, KEPT_SECONDS)):
        if guest != team:
            await documents.change(database, partial(_forget, guest))


def _forget(guest: str, connection: Connection) -> None:
    for document in documents.find(connection, team=guest, except_folders=[""]):
        documents.delete(connection, document)
    sources.delete(connection, list(sources.of_team(connection, guest)))


def _would_change(connection: Connection, team: TeamConfig, entries: list[SourceEntry]) -> bool:
    """Return whether the team's collections were last given other sources, or the same ones with other settings."""
    rows = [row for row in sources.of_team(connection, team.name).values() if row.collection in (None, *team.sources)]
    # A source that an earlier release stored has no collection, and can be compared by its key alone.
    applied = {row.key: row.collection and row.settings.partition(":")[0] for row in rows}
    if applied.keys() != {entry.key for entry in entries}:
        return True
    return any(applied[entry.key] not in (None, entry.settings) for entry in entries)
