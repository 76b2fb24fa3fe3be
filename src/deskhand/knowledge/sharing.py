"""Check the `readers` that a source gives a document, and bring them into the form in which they are stored."""

import sys
from collections.abc import Iterable, Mapping
from functools import lru_cache

from pydantic import ValidationError

from deskhand.core.labels import Audience, Readers
from deskhand.core.text import clean

NOBODY: Readers = ((),)
"""The readers of a document that only admins may read."""

_SHAPE = 'give a list of lists of text, such as [["an@example.com", "hr"]]. A reader must match an entry of every list'


class ReadersError(ValueError):
    """A source gave `readers` that cannot be understood."""


def checked_readers(given: object) -> Readers:
    """Return the readers sorted and without repeats, with addresses and domains in lower case."""
    lists = [_items(one) for one in _items(given)]
    try:
        return tuple(sorted(dict.fromkeys(map(_checked_list, lists))))
    except TypeError:  # An entry cannot be hashed, so it is not text.
        raise ReadersError(_SHAPE) from None


def readers_of_both(old: Audience, new: Audience) -> Readers:
    """Return the readers that, with the new groups, admit only the people who are in both audiences."""
    old_groups = [old.groups] if old.groups and old.groups != new.groups else []
    return tuple(sorted({*old.readers, *new.readers, *old_groups}))


def is_about_readers(error: Exception) -> bool:
    """Return whether this is the error of a `Document` whose `readers` cannot be understood, or may be misspelt."""
    faults = error.errors() if isinstance(error, ValidationError) and error.title == "Document" else []
    is_misspelt = any(fault["type"] == "unexpected_keyword_argument" for fault in faults)
    return is_misspelt or any(isinstance(fault.get("ctx", {}).get("error"), ReadersError) for fault in faults)


def _items(given: object) -> tuple[object, ...]:
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping):
        raise ReadersError(_SHAPE)
    return tuple(given)


@lru_cache(maxsize=128)
def _checked_list(entries: tuple[object, ...]) -> tuple[str, ...]:
    """Return one list as it is stored. The cache lets the documents that have the same list share one copy."""
    return tuple(sorted(set(map(_checked_entry, entries))))


def _checked_entry(given: object) -> str:
    if not isinstance(given, str):
        raise ReadersError(_SHAPE)
    if not (entry := clean(given.strip())):
        raise ReadersError("an entry is blank. Give an e-mail address, `@domain` or a group")
    if entry.endswith("@"):
        raise ReadersError(f"{entry[:100]!r} has no domain after its `@`")
    return sys.intern(entry.lower() if "@" in entry else entry)
