"""Decide who may read a file that several of a team's sources lead to. The innermost source that holds it decides.

A place is a file's or folder's path, whichever source leads to it. Documents and `sql` both follow this rule.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from deskhand.core.file_names import folded

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".parquet", ".xls", ".ods")
"""The kinds of file that `sql` reads in a folder."""


@dataclass(frozen=True, eq=False)
class Holder:
    """A source of documents or of tables, with the groups that it is restricted to."""

    place: str
    own_groups: Collection[str] = ()
    specialist_groups: Collection[str] = ()
    selects_name: Callable[[str], bool] = lambda name: True
    """Tells whether the source asks for the file that has this path inside it."""
    branch: str = ""
    """Two sources at one place in a repository hold the same files only if their branches agree."""

    @cached_property
    def root(self) -> list[str]:
        return _parts(self.place)

    @property
    def groups(self) -> Collection[str]:
        return self.own_groups or self.specialist_groups

    def contains(self, place: str) -> bool:
        return _parts(place)[: len(self.root)] == self.root

    def selects(self, place: str) -> bool:
        name = "/".join(place.split("/")[len(self.root) :])
        return not name or self.selects_name(name)


def lies_in(place: str, outer: str) -> bool:
    """Return whether a place is `outer`, or is inside it."""
    return Holder(outer).contains(place)


def is_table_of(place: str, source: str) -> bool:
    """Return whether the place is the file that `sql` has as its source, or is a data file in that folder."""
    return _parts(place) == _parts(source) or (lies_in(place, source) and folded(place).endswith(TABLE_SUFFIXES))


def groups_at(place: str, holders: Iterable[Holder]) -> set[str]:
    """Return the groups to which the sources restrict this place, or none if it is open."""
    return _admitted(_innermost(holders, place))


def is_closed_to(ours: Holder, place: str, holders: Iterable[Holder]) -> bool:
    """Return whether a source must skip the place, because another keeps it from some of this one's readers."""
    others = (one for one in holders if one is not ours and (one.root != ours.root or one.branch == ours.branch))
    if not (admitted := _admitted(innermost := _innermost([ours, *others], place))):
        return False
    if ours in innermost:
        return not ours.groups
    return not any(groups and set(groups) <= admitted for groups in (ours.own_groups, ours.specialist_groups))


def _parts(place: str) -> list[str]:
    return folded(place).split("/")


def _innermost(holders: Iterable[Holder], place: str) -> list[Holder]:
    """Return the deepest sources that contain the place.

    A restricted source counts even for a file that it does not select, unless another with the same root selects it.
    """
    around = [one for one in holders if one.contains(place) and (one.groups or one.selects(place))]
    depth = max((len(one.root) for one in around), default=0)
    deepest = [one for one in around if len(one.root) == depth]
    return [one for one in deepest if one.selects(place)] or deepest


def _admitted(holders: Sequence[Holder]) -> set[str]:
    """Return the groups that these sources admit together, or none if the place is open.

    A folder that is given to an open specialist stays open when a restricted specialist is given it too.
    """
    if any(not one.groups for one in holders) and not any(one.own_groups for one in holders):
        return set()
    return {group for one in holders for group in one.groups}
