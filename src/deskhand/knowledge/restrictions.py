"""Decide who may read a file that several of a team's sources lead to. The innermost source that holds it decides."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from deskhand.core.file_names import folded
from deskhand.core.labels import ADMINS
from deskhand.core.text import clean
from deskhand.knowledge.sources.base import DocumentSource
from deskhand.knowledge.sources.folder import Folder


@dataclass(frozen=True)
class SpecialistGroups:
    """The groups that a team's specialists are restricted to, by what each specialist reads."""

    by_collection: Mapping[str, Collection[str]] = field(default_factory=dict)
    by_table_path: Sequence[tuple[Path, Collection[str]]] = ()
    """The files and folders that restricted specialists query with `sql`, each with its specialist's groups."""


def sorted_groups(groups: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(map(clean, groups))))


def narrowed(groups: Collection[str], others: Collection[str]) -> tuple[str, ...]:
    """Return the groups that both restrictions admit. If they share none, only admins are left."""
    if not (groups and others):
        return sorted_groups(groups or others)
    return sorted_groups(set(groups) & set(others)) or (ADMINS,)


@dataclass(frozen=True)
class _Holder:
    """A source, with the groups of the specialist that has it."""

    source: DocumentSource
    specialist_groups: Collection[str]

    @cached_property
    def root(self) -> list[str]:
        return folded(self.source.place).split("/")

    @property
    def groups(self) -> Collection[str]:
        return self.source.groups or self.specialist_groups

    def contains(self, place: str) -> bool:
        return folded(place).split("/")[: len(self.root)] == self.root

    def selects(self, place: str) -> bool:
        name = "/".join(place.split("/")[len(self.root) :])
        return not name or self.source.selects(name)


class Restrictions:
    """The team file's restrictions on places.

    A place is a file's or folder's path, whichever source leads to it. See `DocumentSource.place`.
    """

    def __init__(self, sources: Mapping[str, Sequence[DocumentSource]], specialists: SpecialistGroups) -> None:
        self._holders = {
            (collection, source.id): _Holder(source, specialists.by_collection.get(collection, ()))
            for collection, siblings in sources.items()
            for source in siblings
            if source.place
        }
        for number, (path, groups) in enumerate(specialists.by_table_path):
            self._holders["", str(number)] = _Holder(Folder(path=path), groups)
        self._is_all_open = not any(holder.groups for holder in self._holders.values())

    def place_of(self, collection: str, source_id: str, name: str) -> str | None:
        holder = self._holders.get((collection, source_id))
        return holder.source.place_of(name) if holder else None

    def readers(self, place: str) -> tuple[str, ...]:
        """Return the groups to which the team file restricts this place, or none if it is open."""
        return _readers(_innermost(self._holders.values(), place))

    def closes(self, collection: str, source_id: str, place: str) -> bool:
        """Return whether this source must skip the place, because another keeps it from some of this one's readers."""
        if self._is_all_open or not (ours := self._holders.get((collection, source_id))):
            return False
        holders = (
            one for one in self._holders.values() if one.root != ours.root or one.source.branch == ours.source.branch
        )
        if not (readers := _readers(innermost := _innermost(holders, place))):
            return False
        if any(one is ours for one in innermost):
            return not ours.groups
        return not any(groups and set(groups) <= set(readers) for groups in (ours.groups, ours.specialist_groups))

    def within(self, collection: str, source_id: str) -> Sequence[object]:
        """Return the restrictions on this source's place and on places inside it, so that a change can be detected."""
        ours = self._holders.get((collection, source_id))
        inner = [one for one in self._holders.values() if ours and one.groups and ours.contains(one.source.place)]
        return sorted((one.root, sorted(one.groups), one.source.include, one.source.exclude) for one in inner)


def _innermost(holders: Iterable[_Holder], place: str) -> list[_Holder]:
    """Return the deepest sources that contain the place.

    A restricted source counts even for a file that it does not select, unless another with the same root selects it.
    """
    around = [one for one in holders if one.contains(place) and (one.groups or one.selects(place))]
    depth = max((len(one.root) for one in around), default=0)
    deepest = [one for one in around if len(one.root) == depth]
    return [one for one in deepest if one.selects(place)] or deepest


def _readers(holders: Sequence[_Holder]) -> tuple[str, ...]:
    """Return the groups that these sources admit together, or none if the place is open.

    A folder that is given to an open specialist stays open when a restricted specialist is given it too.
    """
    if any(not one.groups for one in holders) and not any(one.source.groups for one in holders):
        return ()
    return sorted_groups(group for one in holders for group in one.groups)
