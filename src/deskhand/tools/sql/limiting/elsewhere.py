"""Find the limits that other specialists put on the same data, which a specialist with no limits would undo."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from deskhand.access.places import lies_in
from deskhand.config.team import TeamConfig
from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.sources.databases import location


@dataclass(frozen=True)
class OtherLimits:
    """What other specialists limit with `rows`."""

    same_source: Sequence[SqlOptions] = ()
    """The options of those that have this specialist's source, and so the same names for its tables."""
    paths: Sequence[Path] = ()
    """The files and folders of the others."""

    def __bool__(self) -> bool:
        return bool(self.same_source or self.paths)

    def covers(self, file: str) -> bool:
        return bool(file) and any(lies_in(Path(file).as_posix(), path.as_posix()) for path in self.paths)


def other_limits(options: SqlOptions, team: TeamConfig) -> OtherLimits:
    others = [one.sql for one in team.specialists.values() if one.sql and one.sql is not options and one.sql.limits]
    ours = location(options.source)
    places = [(other, location(other.source)) for other in others]
    overlapping = [
        Path(place)
        for _, place in places
        if place != ours and "://" not in place and (lies_in(place, ours) or lies_in(ours, place))
    ]
    return OtherLimits([other for other, place in places if place == ours], overlapping)
