"""Which approvals and handovers the webhook has yet to be told of. Both tables have the same columns for that."""

import sqlalchemy as sa

from deskhand.store.database import Connection, Row, now_in
from deskhand.store.tables.channels import handovers
from deskhand.store.tables.runs import approvals

_TABLES = {"approval": approvals, "handover": handovers}


def owed(connection: Connection, team: str) -> list[tuple[str, str]]:
    """Return the kind, `approval` or `handover`, and the id of each request that is still to be announced."""
    found = []
    for kind, table in _TABLES.items():
        query = sa.select(table.c.id).filter_by(team=team, announced=False).order_by(table.c.requested_at)
        found += [(kind, id) for id in connection.scalars(query)]
    return found


def find(connection: Connection, kind: str, id: str) -> Row | None:
    """Return the request's `body` and its `age` in seconds, if it is still to be announced."""
    table = _TABLES[kind]
    age = (now_in(connection) - table.c.requested_at).label("age")
    return connection.execute(sa.select(table.c.body, age).where(table.c.id == id, ~table.c.announced)).first()


def mark_done(connection: Connection, kind: str, id: str) -> None:
    table = _TABLES[kind]
    connection.execute(table.update().where(table.c.id == id), {"announced": True})
