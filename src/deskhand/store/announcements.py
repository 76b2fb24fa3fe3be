"""Which approvals and handovers the webhook has yet to be told of. Both tables have the same columns for that."""

import sqlalchemy as sa

from deskhand.store.database import Connection, Row, now_in
from deskhand.store.tables.channels import handovers
from deskhand.store.tables.runs import approvals

_TABLES = {"approval": approvals, "handover": handovers}


def owed(connection: Connection, team: str) -> list[tuple[str, str]]:
    """Return the kind, `approval` or `handover`, and the id of each request that is still to be announced."""
    return [
        (kind, id)
        for kind, table in _TABLES.items()
        for id in connection.scalars(
            sa.select(table.c.id).where(table.c.team == team, _is_owed(table)).order_by(table.c.requested_at)
        )
    ]


def find(connection: Connection, kind: str, id: str) -> Row | None:
    """Return the request's `body` and its `age` in seconds, if it is still to be announced."""
    table = _TABLES[kind]
    age = (now_in(connection) - table.c.requested_at).label("age")
    return connection.execute(sa.select(table.c.body, age).where(table.c.id == id, _is_owed(table))).first()


def mark_done(connection: Connection, kind: str, id: str) -> None:
    table = _TABLES[kind]
    connection.execute(table.update().where(table.c.id == id), {"announced": True})


def _is_owed(table: sa.Table) -> sa.ColumnElement[bool]:
    return table.c.announced == sa.false()
