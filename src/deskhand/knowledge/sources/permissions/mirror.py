"""Expand a service's grants to e-mail addresses, each once in a sync, and count those that cannot be expanded."""

import re
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import NamedTuple, TypeVar

from deskhand.core.errors import ServiceError
from deskhand.knowledge.sources.base import Item, Remark, Unreachable
from deskhand.knowledge.sources.fetching import is_final

MOST_FAILURES = 10
"""The listing ends when the service has failed to answer this many questions about permissions in a row."""

T = TypeVar("T")


class Grantee(NamedTuple):
    """A user, a group or anything else to which a service grants access, in that service's own terms."""

    kind: str
    id: str


class Mirror:
    """The permissions of one source during one sync. Each service has a subclass, which implements `expand`."""

    def __init__(self) -> None:
        self._expanded: dict[Grantee, frozenset[str]] = {}
        self._unresolved = defaultdict[str, set[str]](set)
        """The ids of the grants that open nothing, by the reason for that."""
        self._failure, self._failures, self._failures_in_a_row = "", 0, 0
        self._joined = lru_cache(maxsize=128)(_joined)

    async def expand(self, grantee: Grantee) -> Iterable[str]:
        """Return the e-mail addresses, or the `@domain`, that a grantee stands for."""
        raise NotImplementedError

    async def people(self, grantees: Iterable[Grantee]) -> tuple[str, ...]:
        """Return one list of a document's readers: everybody whom any of the grantees stands for."""
        wanted = dict.fromkeys(grantees)
        for grantee in wanted:
            if grantee not in self._expanded:
                self._expanded[grantee] = frozenset()  # A group that contains itself adds nobody by that.
                self._expanded[grantee] = frozenset(await self.expand(grantee))
        return self._joined(frozenset(self._expanded[grantee] for grantee in wanted))

    async def attempt(self, lookup: Awaitable[T], id: str, if_refused: str) -> T | None:
        """Return the result of a lookup, or None if it fails. `if_refused` tells the operator how to mend a refusal."""
        try:
            result = await lookup
        except ServiceError as error:
            if is_final(error):
                self.unresolved(id, if_refused)
                return None
            self.failed(error)
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= MOST_FAILURES:
                raise ServiceError(f"It has stopped giving permissions. {error}") from None
            return None
        self._failures_in_a_row = 0
        return result

    def failed(self, error: ServiceError) -> None:
        """Count a question about permissions that the service may well answer at the next sync."""
        self._failure, self._failures = str(error), self._failures + 1

    def address(self, given: str | None, id: str, if_missing: str) -> list[str]:
        """Return an account's address as a list of one, or count the account as unresolved.

        Any other text is refused, because among a document's readers it would name a Deskhand group or a whole domain.
        """
        if given and re.fullmatch(r"[^@\s]+@[^@\s]+", given):
            return [given]
        return self.unresolved(id, if_missing)

    def unresolved(self, id: str, why: str) -> list[str]:
        """Count a grant that opens nothing, and return the people whom it stands for, who are none."""
        self._unresolved[why].add(id)
        return []

    def report(self, source: str) -> Iterator[Item]:
        """Yield what the operator should know. A failure is reported as one, so that the sync is soon tried again."""
        for why, ids in self._unresolved.items():
            count = "1 grant opens" if len(ids) == 1 else f"{len(ids):,} grants open"
            yield Remark(f"{count} nothing ({min(ids)}{', …' * (len(ids) > 1)}). {why}")
        if self._failures:
            closed = (
                f"Permissions could not be read in {self._failures:,} of its places, and open nothing until they are."
            )
            yield Unreachable("", source, f"{closed} {self._failure}")


def has_expired(time: str | None) -> bool:
    """Return whether the end of a grant has passed. Microsoft writes "never" as the year 1."""
    if not time or time.startswith("0001-"):
        return False
    try:
        end = datetime.fromisoformat(time)
    except ValueError:
        return True
    return end.replace(tzinfo=end.tzinfo or UTC) <= datetime.now(UTC)


def _joined(sets: frozenset[frozenset[str]]) -> tuple[str, ...]:
    return tuple(sorted(frozenset[str]().union(*sets)))
