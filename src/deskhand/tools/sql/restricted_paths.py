"""The files and folders that the team file keeps to some groups. A wider `sql` folder around them leaves them out."""

from collections.abc import Collection, Iterator
from pathlib import Path

from deskhand.config.team import TeamConfig
from deskhand.knowledge.sources.folder import Folder
from deskhand.knowledge.sync.entries import restricted_tables


def closed_to(groups: Collection[str], team: TeamConfig) -> list[Path]:
    """The paths that some of those who may ask a specialist with these groups may not read."""
    return [path for path, guard in _guards(team) if guard and not (groups and set(groups) <= set(guard))]


def _guards(team: TeamConfig) -> Iterator[tuple[Path, Collection[str]]]:
    yield from restricted_tables(team)
    for name, specialist in team.specialists.items():
        for source in team.sources.get(name, ()):
            if isinstance(source, Folder):
                yield from ((source.path, specialist.groups), (source.path, source.groups))
