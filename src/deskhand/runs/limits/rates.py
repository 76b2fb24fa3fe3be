"""Limits on what one caller may do in a minute. The count and the clock are the database's, so replicas share them."""

import math

import sqlalchemy as sa

from deskhand.core.errors import Busy
from deskhand.store.database import insert_in, now_in
from deskhand.store.tables.runs import rates


def take(connection: sa.Connection, caller: str, limit: int, what: str) -> None:
    """Count one more of `what`, or raise if that passes the limit."""
    now = connection.execute(sa.select(now_in(connection))).scalar_one()
    over = rates.c.since <= now - 60
    counted = {"since": sa.case((over, now), else_=rates.c.since), "runs": sa.case((over, 1), else_=rates.c.runs + 1)}
    first = insert_in(connection.dialect.name, rates).values(caller=caller, since=now, runs=1)
    upsert = first.on_conflict_do_update(index_elements=["caller"], set_=counted).returning(rates.c.since, rates.c.runs)
    since, count = connection.execute(upsert).one()
    if count > limit:
        wait = max(1, math.ceil(since + 60 - now))
        raise Busy(f"The limit is {limit} {what} a minute. Try again in {wait} s.", wait)
