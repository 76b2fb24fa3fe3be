"""Work out the day on which a source last changed a file, where the source's own time for it can be believed."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

TOGETHER = 60
"""Files that were written within this many seconds of each other count as copied together."""

T = TypeVar("T")

_MOMENT = TypeAdapter(datetime)


def moment_of(given: object) -> datetime | None:
    """Return the time that a service gave as ISO text, as seconds since 1970 or as a `datetime`, if it gave one."""
    with suppress(ValidationError):
        moment = _MOMENT.validate_python(given)
        return moment if moment.year > 1980 else None  # Archives and builds put 1970 or 1980 for "unknown".
    return None


def days_of_edits(written: Mapping[T, object]) -> dict[T, date]:
    """Return the day on which each file was written, leaving out those that were written together with another.

    A copy, a checkout or an upload of a folder gives all its files a new time, which says nothing of their content.
    """
    moments = ((moment_of(given), key) for key, given in written.items())
    ordered = sorted(((moment.timestamp(), key) for moment, key in moments if moment), key=lambda pair: pair[0])
    times = [float("-inf"), *(time for time, _ in ordered), float("inf")]
    return {
        key: datetime.fromtimestamp(time, UTC).date()
        for before, (time, key), after in zip(times, ordered, times[2:], strict=False)
        if min(time - before, after - time) > TOGETHER
    }
