"""The labels that evidence carries, and that everything written from it inherits. `access/` says what they allow."""

from typing import NamedTuple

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
