"""Tell a source that is out of order from one that has changed.

A share that is not mounted lists as empty, and a site under maintenance may serve one notice in place of every page.
"""

import re
from collections.abc import Iterable

PATIENCE_SECONDS = 86400
"""When a source has lacked most of its documents for this long, they are deleted."""
FEWEST_LOST = 3
"""The fewest lost documents that can count as an outage. Two also count, if the source had no others."""
NOTICE_PASSAGES = 3
"""A text of more passages than this is not taken for a notice."""

_VARYING = re.compile(r"\S*/\S*|(?=[\da-f:.-]*\d)[\da-f:.-]{6,}")
"""The parts that differ between copies of a notice: an address, a time, or the id of a request."""


def lost_most(*, stored: int, lost: int, listed: int) -> bool:
    """Return whether a listing has lost so many of the stored documents that the source seems to be out of order.

    New names count among those `listed`, so a source whose files were renamed or replaced has lost nothing.
    """
    return (lost >= FEWEST_LOST or lost == stored > 1) and 2 * lost > stored > 2 * listed


def wording(texts: Iterable[str]) -> tuple[str, ...]:
    """Return the words of a document, without the parts that differ between copies of a notice."""
    return tuple(re.findall(r"\w+", _VARYING.sub(" ", " ".join(texts).lower())))


def is_rewritten(old: Iterable[str], new: Iterable[str]) -> bool:
    """Return whether most of the new words are not among the old ones, and some old ones have gone."""
    before, after = set(old), set(new)
    return 2 * len(after - before) > len(after) and not before <= after
