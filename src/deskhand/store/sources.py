"""The repository of document sources: the state of each one's syncs, and the notes that it keeps between them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from deskhand.store.database import Connection, now_in, time_now, upsert
from deskhand.store.tables.documents import source_notes, sources
from deskhand.store.tables.runs import workers

BATCH = 500
"""How many notes one statement deletes."""


class StoredSource(NamedTuple):
    """A row of the table `sources`, which explains each column. Times are in seconds since 1970."""

    key: str
    settings: str
    collection: str | None
    groups: tuple[str, ...]
    requested_at: float | None
    started_at: float | None
    finished_at: float | None
    missing_since: float | None
    report: str | None

    @property
    def is_unfinished(self) -> bool:
        """Whether a sync has started and not finished. It is either running, or was cut off."""
        return (self.started_at or 0) > (self.finished_at or 0)


def of_team(connection: Connection, team: str) -> dict[str, StoredSource]:
    """Return the team's sources by their keys."""
    rows = connection.execute(sa.select(*sources.c[StoredSource._fields]).where(sources.c.team == team))
    return {row.key: StoredSource._make(row) for row in rows}


def keys_of_other_teams(connection: Connection, team: str) -> set[str]:
    return set(connection.scalars(sa.select(sources.c.key).where(sources.c.team != team)))


def idle_teams(connection: Connection, name_contains: str, seconds: float) -> list[str]:
    """Return the teams with `name_contains` in their name that have had no sync and no live worker for `seconds`."""
    since = now_in(connection) - seconds
    seen = sa.select(workers.c.team).where(workers.c.seen_at > since)
    query = sa.select(sources.c.team).where(sources.c.team.contains(name_contains), sources.c.team.not_in(seen))
    return list(connection.scalars(query.group_by(sources.c.team).having(sa.func.max(sources.c.started_at) < since)))


def save(connection: Connection, key: str, team: str, collection: str, groups: tuple[str, ...], settings: str) -> None:
    """Store what the team file says about a source, and request a sync of it."""
    row = {"key": key, "team": team, "collection": collection, "groups": groups, "settings": settings}
    upsert(connection, sources, [row | {"requested_at": time_now(connection)}])


def request_sync(connection: Connection, keys: Collection[str]) -> None:
    _update(connection, keys, requested_at=now_in(connection))


def confirm_missing(connection: Connection, keys: Collection[str]) -> None:
    """Record that the documents which these sources lack are really gone."""
    _update(connection, keys, missing_since=0)


def start_sync(connection: Connection, key: str, started_at: float) -> None:
    _update(connection, [key], started_at=started_at)


def finish_sync(connection: Connection, key: str, report: str, missing_since: float | None) -> None:
    """Store a sync's report. If documents were missing before this sync too, the earlier `missing_since` is kept."""
    since = None if missing_since is None else sa.func.coalesce(sources.c.missing_since, missing_since)
    _update(connection, [key], finished_at=now_in(connection), report=report, missing_since=since)


def delete(connection: Connection, keys: Collection[str]) -> None:
    """Delete these sources and their notes. Their documents are left alone."""
    connection.execute(sources.delete().where(sources.c.key.in_(keys)))


def get_note(connection: Connection, source: str, key: str) -> str | None:
    value: str | None = connection.scalar(sa.select(source_notes.c.value).filter_by(source=source, key=key))
    return value


def note_keys(connection: Connection, source: str) -> set[str]:
    return set(connection.scalars(sa.select(source_notes.c.key).filter_by(source=source)))


def put_note(connection: Connection, source: str, key: str, value: str) -> None:
    upsert(connection, source_notes, [{"source": source, "key": key, "value": value}])


def delete_notes(connection: Connection, source: str, keys: Sequence[str]) -> None:
    ours = source_notes.delete().filter_by(source=source)
    for start in range(0, len(keys), BATCH):
        connection.execute(ours.where(source_notes.c.key.in_(keys[start : start + BATCH])))


def _update(connection: Connection, keys: Collection[str], **values: object) -> None:
    connection.execute(sources.update().where(sources.c.key.in_(keys)).values(**values))
