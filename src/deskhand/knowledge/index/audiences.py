"""Find all the documents that one person may read, without judging the documents one by one.

This gives the same result as `reading.in_audience` on each, which still judges every passage that a search returns.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from deskhand.access import reading
from deskhand.core.user import User
from deskhand.knowledge.index.parts import Owner, numbered
from deskhand.knowledge.index.postings import Postings
from deskhand.knowledge.index.terms import TERM
from deskhand.store import reader_lists
from deskhand.store.database import Connection

PackedLists = Mapping[str, bytes]
"""Lists of readers by their keys. Each is packed as a passage's terms are, so that `Postings` can index it."""


class Audiences:
    """The collection, groups and readers of each document of an index."""

    def __init__(self, owners: Sequence[Owner], lists: PackedLists) -> None:
        self._kinds = list(dict.fromkeys((owner.collection, owner.groups) for owner in owners))
        self._kind = numbered((owner.collection, owner.groups) for owner in owners).astype(np.intp)
        keys = [key for owner in owners for key in owner.reader_keys]
        self._lists = Postings.of([lists.get(key, b"") for key in dict.fromkeys(keys)])
        # These two arrays have an item for each list of each document.
        self._list = numbered(keys).astype(np.intp)
        self._document = np.repeat(np.arange(len(owners)), [len(owner.reader_keys) for owner in owners])

    def readable(self, user: User, collections: Collection[str]) -> NDArray[np.bool_]:
        """Return, for each document, whether it is in one of these collections and the user may read it."""
        allowed = [collection in collections and reading.in_groups(user, groups) for collection, groups in self._kinds]
        readable = np.array(allowed, bool)[self._kind]
        if user.role != "admin":
            lacks_user = np.ones(len(self._lists.lengths), bool)
            lacks_user[self._lists.find(_hashes(reading.names_of(user))).rows] = False
            readable[self._document.compress(lacks_user[self._list])] = False
        return readable


def load_lists(connection: Connection, owners: Iterable[Owner], loaded: PackedLists) -> PackedLists:
    """Return the lists that these documents have. A list never changes, so those already `loaded` are not read."""
    keys = {key for owner in owners for key in owner.reader_keys}
    new = reader_lists.by_keys(connection, [key for key in keys if key not in loaded])
    return {key: loaded[key] for key in keys if key in loaded} | {key: pack_list(entries) for key, entries in new}


def pack_list(entries: Collection[str]) -> bytes:
    packed = np.zeros(len(entries), TERM)
    packed["hash"] = _hashes(entries)
    return packed.tobytes()


def _hashes(names: Collection[str]) -> NDArray[np.uint64]:
    """Return Python's own hashes. They have a secret key in each process, so nobody can choose a name that collides."""
    return np.fromiter(map(hash, names), np.int64, len(names)).view(np.uint64)
