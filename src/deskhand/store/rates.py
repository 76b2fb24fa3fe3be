"""The repository of rates: how many requests each caller has made in their current minute."""

import sqlalchemy as sa

from deskhand.store.database import Connection, insert_in, now_in, time_now
from deskhand.store.tables.runs import rates


def count_one(connection: Connection, caller: str) -> tuple[int, float]:
    """Count one more request. Return the count in the caller's minute, and the seconds that are left of it."""
    now = time_now(connection)
    over = rates.c.since <= now - 60
    counted = {"since": sa.case((over, now), else_=rates.c.since), "runs": sa.case((over, 1), else_=rates.c.runs + 1)}
    first = insert_in(connection.dialect.name, rates).values(caller=caller, since=now, runs=1)
    upsert = first.on_conflict_do_update(index_elements=["caller"], set_=counted).returning(rates.c.since, rates.c.runs)
    since, count = connection.execute(upsert).one()
    return count, since + 60 - now


def delete_idle(connection: Connection) -> None:
    connection.execute(rates.delete().where(rates.c.since < now_in(connection) - 3600))
