"""Tell a source that is out of order from one that has changed. A share that is not mounted lists as empty, and a
site under maintenance may serve one notice in place of every page."""

import re
from collections.abc import Iterable

PATIENCE_SECONDS = 86400
"""A listing that has lost most of a source is believed once it has stayed so for this long."""
FEWEST_LOST = 3
"""Fewer documents than this are deleted at once, unless they are several and the source has no others."""
NOTICE_PASSAGES = 3
"""A text of more passages than this is not taken for a notice."""

_VARYING = re.compile(r"\S*/\S*|(?=[\da-f:.-]*\d)[\da-f:.-]{6,}")
"""What differs from one copy of a notice to the next: an address, a time, or the id of a request."""


def lost_most(*, stored: int, lost: int, listed: int) -> bool:
    """New names count among those `listed`, so a source whose files were renamed or replaced has lost nothing."""
    return (lost >= FEWEST_LOST or lost == stored > 1) and 2 * lost > stored > 2 * listed


def wording(texts: Iterable[str]) -> tuple[str, ...]:
    """The words of a document, which are the same for every copy of a notice."""
    return tuple(re.findall(r"\w+", _VARYING.sub(" ", " ".join(texts).lower())))


def is_rewritten(old: Iterable[str], new: Iterable[str]) -> bool:
    """Whether most of the new words are not among the old ones, and some old ones have gone."""
    before, after = set(old), set(new)
    return 2 * len(after - before) > len(after) and not before <= after
