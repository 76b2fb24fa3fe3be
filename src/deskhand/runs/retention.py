"""Erase the runs that are older than DESKHAND_RETENTION_DAYS, unless somebody is still dealing with them."""

import sqlalchemy as sa

from deskhand.runs import admission, transitions
from deskhand.runs.erasure import erase
from deskhand.store.database import Database
from deskhand.store.tables.channels import handovers
from deskhand.store.tables.runs import runs

BATCH = 200


def erase_some(database: Database, team: str, seconds: float, connection: sa.Connection) -> int:
    """Returns how many runs were due. A run that waited for approval is as old as its resumption."""
    before = database.now() - seconds
    handed_over = sa.exists().where(*(handovers.c[name] == runs.c[name] for name in admission.ThreadKey._fields))
    due = sa.and_(
        runs.c.team == team,
        runs.c.created_at < before,
        sa.or_(runs.c.resumed_at.is_(None), runs.c.resumed_at < before),
        runs.c.status.not_in(transitions.UNFINISHED),
        ~handed_over.correlate(runs),
    )
    rows = connection.execute(sa.select(*runs.c[*admission.ThreadKey._fields, "id"]).where(due).limit(BATCH)).all()
    for thread in sorted({admission.ThreadKey(*row[:-1]) for row in rows}):  # Somebody may be asking for a person.
        admission.lock_thread(connection, database, thread)
    if rows:
        erase(connection, sa.and_(due, runs.c.id.in_([row.id for row in rows])))
    return len(rows)
