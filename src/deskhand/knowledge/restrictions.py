"""Describe a team's sources to `access/places.py`, which decides who may read a file that several of them lead to."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deskhand.access.places import Holder, groups_at, is_closed_to, is_table_of, lies_in
from deskhand.core.labels import ADMINS
from deskhand.core.text import clean
from deskhand.knowledge.sources.base import DocumentSource
from deskhand.knowledge.sources.folder import place_of


@dataclass(frozen=True)
class SpecialistGroups:
    """The groups that a team's specialists are restricted to, by what each specialist reads."""

    by_collection: Mapping[str, Collection[str]] = field(default_factory=dict)
    by_table_path: Sequence[tuple[Path, Collection[str]]] = ()
    """The files and folders that restricted specialists query with `sql`, each with its specialist's groups."""
    limited_paths: Sequence[Path] = ()
    """The files and folders that `sql` limits with `rows`. As a document, such a file would show everybody's rows."""


def sorted_groups(groups: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(map(clean, groups))))


def narrowed(groups: Collection[str], others: Collection[str]) -> tuple[str, ...]:
    """Return the groups that both restrictions admit. If they share none, only admins are left."""
    if not (groups and others):
        return sorted_groups(groups or others)
    return sorted_groups(set(groups) & set(others)) or (ADMINS,)


class Restrictions:
    """The team file's restrictions on places. See `DocumentSource.place`."""

    def __init__(self, sources: Mapping[str, Sequence[DocumentSource]], specialists: SpecialistGroups) -> None:
        self._sources = {(name, one.id): one for name, siblings in sources.items() for one in siblings if one.place}
        self._holders = {
            key: Holder(one.place, one.groups, specialists.by_collection.get(key[0], ()), one.selects, one.branch)
            for key, one in self._sources.items()
        }
        for number, (path, groups) in enumerate(specialists.by_table_path):
            self._holders["", str(number)] = Holder(place_of(path), specialist_groups=groups)
        self._limited = list(map(place_of, specialists.limited_paths))
        self._mirrored = [self._holders[key] for key, source in self._sources.items() if source.mirrors]
        self._is_all_open = not any(holder.groups for holder in self._holders.values())

    def place_of(self, collection: str, source_id: str, name: str) -> str | None:
        source = self._sources.get((collection, source_id))
        return source.place_of(name) if source else None

    def readers(self, place: str) -> tuple[str, ...]:
        """Return the groups to which the team file restricts this place, or none if it is open."""
        return (ADMINS,) if self._is_limited(place) else sorted_groups(groups_at(place, self._holders.values()))

    def closes(self, collection: str, source_id: str, place: str) -> bool:
        """Return whether this source of documents must skip the place."""
        if self._is_limited(place) or self._is_left_to_mirror(self._holders.get((collection, source_id)), place):
            return True
        ours = None if self._is_all_open else self._holders.get((collection, source_id))
        return ours is not None and is_closed_to(ours, place, self._holders.values())

    def closes_table(self, source: Path, groups: Collection[str], file: Path) -> bool:
        """Return whether the `sql` source of a specialist that has these groups must skip the file."""
        ours = Holder(place_of(source), specialist_groups=groups)
        return not self._is_all_open and is_closed_to(ours, place_of(file), self._holders.values())

    def within(self, collection: str, source_id: str) -> Sequence[object]:
        """Return the restrictions on this source's place and on places inside it, so that a change can be detected."""
        if not (ours := self._holders.get((collection, source_id))):
            return []
        patterns = {key: (source.include, source.exclude) for key, source in self._sources.items()}
        source = self._sources[collection, source_id]
        alike = [key for key, other in self._sources.items() if source.nests_by_id and other.kind == source.kind]
        inner = {key: one for key, one in self._holders.items() if ours.contains(one.place) or key in alike}
        limited = [place for place in self._limited if ours.contains(place) or lies_in(ours.place, place)]
        restricted = [
            (one.root, sorted(one.groups), *patterns.get(key, ((), ()))) for key, one in inner.items() if one.groups
        ]
        mirrored = [(one.root, key[1], *patterns[key]) for key, one in inner.items() if one in self._mirrored]
        return [*sorted(restricted), *sorted(limited), *sorted(mirrored)]

    def may_hide_closed_places(self, collection: str, source_id: str) -> bool:
        """Return whether only a listing can tell which of this source's documents another source restricts."""
        source = self._sources.get((collection, source_id))
        if not (source and source.nests_by_id):
            return False
        alike = (key for key, other in self._sources.items() if other.kind == source.kind and other is not source)
        return any(self._holders[key].groups or self._sources[key].mirrors for key in alike)

    def _is_left_to_mirror(self, ours: Holder | None, place: str) -> bool:
        """Return whether a source that does not mirror permissions has one that does at its own place, or inside it."""
        if not ours or ours in self._mirrored:
            return False
        is_by_id = not ours.contains(place)  # The listing has come upon it inside this source.
        inner = (one for one in self._mirrored if (is_by_id or ours.contains(one.place)) and one.contains(place))
        return any(one.root != ours.root or one.selects(place) for one in inner)

    def _is_limited(self, place: str) -> bool:
        return any(is_table_of(place, source) for source in self._limited)
