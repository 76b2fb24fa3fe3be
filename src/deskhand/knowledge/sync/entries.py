"""The sources of a team file, each with what a sync must know of it: its collection, siblings and restrictions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from deskhand.config.team import TeamConfig
from deskhand.knowledge.restrictions import Restrictions, SpecialistGroups
from deskhand.knowledge.sources.base import DocumentSource

Sources = Mapping[str, Sequence[DocumentSource]]
"""Each collection's sources.

A collection with an empty list loses its synced documents, and one that is absent is left alone.
"""


@dataclass(frozen=True)
class SourceEntry:
    """One source of one collection."""

    key: str
    collection: str
    source: DocumentSource
    siblings: Sequence[DocumentSource]
    restrictions: Restrictions

    @property
    def settings(self) -> str:
        """A digest of everything that decides which documents the source has, and who may read them."""
        hidden = {name for name, field in type(self.source).model_fields.items() if not field.repr}
        keys = self.source.model_dump(exclude={"every", *hidden})
        return digest(keys, self.restrictions.within(self.collection, self.source.id))

    def is_closed(self, place: str) -> bool:
        return self.restrictions.closes(self.collection, self.source.id, place)


def specialist_groups(team: TeamConfig) -> SpecialistGroups:
    local = [one for one in team.specialists.values() if "sql" in one.kinds and "://" not in one.sql.source]
    return SpecialistGroups(
        {name: team.specialists[name].groups for name in team.sources},
        [(Path(one.sql.source), one.groups) for one in local if one.groups],
        [Path(one.sql.source) for one in local if one.sql.limits],
    )


def entries_of(team: str, given: Sources, specialists: SpecialistGroups) -> list[SourceEntry]:
    restrictions = Restrictions(given, specialists)
    return [
        SourceEntry(digest(team, collection, source.id), collection, source, siblings, restrictions)
        for collection, siblings in given.items()
        for source in siblings
    ]


def digest(*parts: object) -> str:
    return sha256(repr(parts).encode(errors="replace")).hexdigest()[:16]
