"""Page through a list that changes while it is read. A cursor names a place, so no row is repeated or skipped."""

from typing import Annotated, Any, TypeVar

import sqlalchemy as sa
from pydantic import StringConstraints

Cursor = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,12}\.[0-9]{1,20}_[0-9A-Za-z]{1,64}$")]
Query = TypeVar("Query", bound="sa.Select[*tuple[Any, ...]]")


def cursor_at(time: float, id: str) -> Cursor:
    return f"{float(time)!r}_{id}"


def in_order(
    query: Query, time: sa.Column[float], id: sa.Column[str], after: Cursor | None, *, newest_first: bool
) -> Query:
    if after:
        moment, _, last = after.partition("_")
        here, there = sa.tuple_(time, id), sa.tuple_(sa.literal(float(moment), sa.Double), sa.literal(last))
        query = query.where(here < there if newest_first else here > there)
    return query.order_by(time.desc(), id.desc()) if newest_first else query.order_by(time, id)
