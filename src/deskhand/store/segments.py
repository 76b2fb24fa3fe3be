"""The repository of segments, which tell every replica which passages to load into its search index again.

A segment is a range of `SEGMENT` passage ids. It gets a new revision whenever one of its passages changes.
"""

import uuid
from collections.abc import Iterable

import sqlalchemy as sa

from deskhand.store.database import Connection, upsert
from deskhand.store.tables.documents import passages, segments

SEGMENT = 1024

_REVISIONS = sa.select(segments).order_by(segments.c.number)


def id_range(number: int) -> range:
    """Return the passage ids that belong to this segment."""
    return range(number * SEGMENT, (number + 1) * SEGMENT)


def revisions(connection: Connection) -> dict[int, str]:
    """Return the revision of each segment that has passages, by its number, in ascending order."""
    return {number: revision for number, revision in connection.execute(_REVISIONS)}  # noqa: C416


def touch(connection: Connection, passage_ids: Iterable[int]) -> None:
    """Give a new revision to the segments of these passages, after the passages were added, changed or deleted."""
    revision = uuid.uuid4().hex
    for number in {passage_id // SEGMENT for passage_id in passage_ids}:
        ids = id_range(number)
        if connection.scalar(sa.select(sa.exists().where(passages.c.id.between(ids[0], ids[-1])))):
            upsert(connection, segments, [{"number": number, "revision": revision}])
        else:
            connection.execute(segments.delete().where(segments.c.number == number))
