"""Find the files and folders that are restricted to some groups, so that an `sql` folder around them can skip them."""

from collections.abc import Collection, Iterator
from pathlib import Path

from deskhand.config.team import TeamConfig
from deskhand.knowledge.sources.folder import Folder
from deskhand.knowledge.sync.entries import restricted_tables


def closed_paths(groups: Collection[str], team: TeamConfig) -> list[Path]:
    """Return the paths that are closed to at least some of the users of a specialist with these groups."""
    return [
        path for path, allowed in _paths_with_groups(team) if allowed and not (groups and set(groups) <= set(allowed))
    ]


def _paths_with_groups(team: TeamConfig) -> Iterator[tuple[Path, Collection[str]]]:
    yield from restricted_tables(team)
    for name, specialist in team.specialists.items():
        for source in team.sources.get(name, ()):
            if isinstance(source, Folder):
                yield from ((source.path, specialist.groups), (source.path, source.groups))
