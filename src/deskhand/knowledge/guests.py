"""A command or program that only asks questions must not change the documents of another process of the same team.

If it has other sources, it works as a guest: under a name of its own, with its own copies of the documents.
"""

import asyncio
import logging
from contextlib import closing
from functools import partial
from typing import TypeVar

import sqlalchemy as sa

from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.knowledge.catalog import Catalog, change, select
from deskhand.knowledge.sync.entries import SourceEntry, digest, entries_of, restricted_tables, specialist_groups
from deskhand.store.database import Database
from deskhand.store.migrate import open_database
from deskhand.store.tables.documents import documents, sources
from deskhand.store.tables.runs import worker_is_alive, workers

KEPT_SECONDS = 7 * 86400
"""A guest's copies are deleted when it has not been used for this long."""
_GUEST = " (guest "

T = TypeVar("T", bound=TeamConfig)

log = logging.getLogger(__name__)


async def for_asking(team: T, settings: Settings, *, is_passing: bool = False) -> T:
    """The team, under a guest's name if it needs one.

    A team that `is_passing`, as that of `--docs` is, gives way to stored documents even if no process is using them.
    """
    if not team.sources:
        return team
    entries = entries_of(team.name, team.sources, specialist_groups(team), restricted_tables(team))

    def must_give_way(connection: sa.Connection) -> bool:
        synced = sa.exists().where(documents.c.team == team.name, documents.c.folder != "")
        alive = worker_is_alive(database.now(), settings.deskhand_takeover_seconds)
        in_use = sa.exists().where(workers.c.team == team.name, alive)
        is_taken = connection.scalar(sa.select(in_use | synced if is_passing else in_use))
        return bool(is_taken) and _would_change(connection, team, entries)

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
    """Delete the synced documents and the sources of the guests that are out of use, apart from `team` itself."""
    since = database.now() - KEPT_SECONDS
    seen = sa.select(workers.c.team).where(workers.c.seen_at > since)
    guests = sources.c.team.contains(_GUEST), sources.c.team != team, sources.c.team.not_in(seen)
    idle = sa.select(sources.c.team).where(*guests).group_by(sources.c.team)
    idle = idle.having(sa.func.max(sources.c.started_at) < since)
    for name in await database.read(lambda connection: connection.scalars(idle).all()):
        await change(database, partial(_forget, name))


def _forget(guest: str, catalog: Catalog) -> None:
    for document in select(catalog.connection, documents.c.team == guest, documents.c.folder != ""):
        catalog.delete(document)
    catalog.connection.execute(sources.delete().where(sources.c.team == guest))


def _would_change(connection: sa.Connection, team: TeamConfig, entries: list[SourceEntry]) -> bool:
    """Whether its collections were last given other sources, or the same ones with other keys."""
    ours = sources.c.team == team.name, sources.c.collection.in_(team.sources) | sources.c.collection.is_(None)
    rows = connection.execute(sa.select(sources).where(*ours)).all()
    # A source that an earlier release stored has no collection, and can be compared by its key alone.
    applied = {row.key: row.collection and row.settings.partition(":")[0] for row in rows}
    if applied.keys() != {entry.key for entry in entries}:
        return True
    return any(applied[entry.key] not in (None, entry.settings) for entry in entries)
