"""The labels that evidence carries, and that everything written from it inherits. `access/` says what they allow."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import BaseModel

ADMINS = "(admins)"
"""A group with no members, which leaves a thing to admins. An empty list of groups would open it to everybody."""

Readers = tuple[tuple[str, ...], ...]
"""Lists of e-mail addresses, `@domain`s and groups. A reader must match an entry of every list."""


class Audience(NamedTuple):
    """Who may read a document: the members of its `groups`, if it has any, who are also among its `readers`."""

    groups: tuple[str, ...] = ()
    readers: Readers = ()

    @property
    def is_everybody(self) -> bool:
        return not (self.groups or self.readers)


class Label(BaseModel, frozen=True):
    """What a text rests on. A label names its sources, so that rights are judged as they are on the day of asking."""

    outside: bool = False
    """Whether it rests on outside text, which somebody other than the team's owner and the asker may have written."""
    private: bool = False
    """Whether it rests on text that not everybody may read."""
    specialists: frozenset[str] = frozenset()
    """The specialists that worked on it."""
    documents: frozenset[str] = frozenset()
    """The ids of the documents and approved answers that were read."""
    versions: frozenset[tuple[str, str]] = frozenset()
    """The id and version of each of those that was restricted when it was read."""
    groups: frozenset[str] = frozenset()
    """Groups that a reader must all have. They stand in for sources that were not recorded."""

    def __or__(self, other: "Label") -> "Label":
        """Return the label of a text that rests on both."""
        return Label.joined([self, other])

    @staticmethod
    def joined(labels: Iterable["Label"]) -> "Label":
        every = list(labels)
        return Label.model_construct(
            outside=any(label.outside for label in every),
            private=any(label.private for label in every),
            specialists=frozenset().union(*(label.specialists for label in every)),
            documents=frozenset().union(*(label.documents for label in every)),
            versions=frozenset().union(*(label.versions for label in every)),
            groups=frozenset().union(*(label.groups for label in every)),
        )

    def renamed(self, old: str, new: str) -> "Label":
        """Return the label as it is once a specialist has a new name."""
        return self.model_copy(
            update={"specialists": frozenset(new if one == old else one for one in self.specialists)}
        )

    @property
    def kinds(self) -> "Label":
        """A label that says only whether the text is outside or private, which is all that decides a tool call."""
        return Label(outside=self.outside, private=self.private)


UNKNOWN = Label(outside=True, private=True, groups=frozenset([ADMINS]))
"""The label of a text whose sources are not on record, as when that is damaged."""
