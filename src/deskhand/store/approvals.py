"""The repository of approvals. Who may see or decide one is part of each query, so that a page holds only those."""

import time
from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from deskhand.core.events import Approval
from deskhand.core.user import OPERATOR, User
from deskhand.store.database import Connection, Row, now_in, time_now
from deskhand.store.paging import Cursor, in_order
from deskhand.store.tables.runs import approvals

_OPEN = approvals.c.status == "open"


def add(connection: Connection, run: Any, approval: Approval) -> None:
    """Insert an open approval for a run's row. Its order and expiry go by the database's clock, not this machine's."""
    skew = time_now(connection) - time.time()
    values = {"id": approval.id, "run_id": run.id, "team": run.team, "realm": run.realm, "user_id": run.user_id}
    values |= {"status": "open", "deciders": approval.by, "announced": False, "body": approval.model_dump_json()}
    values["requested_at"] = approval.requested_at.timestamp() + skew
    values["expires_at"] = approval.expires_at and approval.expires_at.timestamp() + skew
    connection.execute(approvals.insert(), values)


def save(connection: Connection, approval: Approval) -> None:
    """Store an approval that has been closed. The webhook need not be told of it any more."""
    values = {"status": approval.status, "announced": True, "body": approval.model_dump_json()}
    connection.execute(approvals.update().where(approvals.c.id == approval.id), values)


def replace_body(connection: Connection, id: str, body: str) -> None:
    connection.execute(approvals.update().where(approvals.c.id == id), {"body": body})


def cancel_open(connection: Connection, run_id: str) -> list[str]:
    """Mark a run's open approvals as cancelled, and return their bodies as they were, oldest first."""
    cancelling = (
        approvals.update().where(approvals.c.run_id == run_id, _OPEN).values(status="cancelled", announced=True)
    )
    return [body for _, body in sorted(connection.execute(cancelling.returning(*approvals.c["requested_at", "body"])))]


def get(connection: Connection, id: str) -> Row:
    return connection.execute(approvals.select().where(approvals.c.id == id)).one()


def find(connection: Connection, team: str, id: str, user: User) -> Row | None:
    """Return an approval that the user may know of, with whether they `asked`, `may_decide`, and it is `late`."""
    rights = _decided_by(user).label("may_decide"), _asked_by(user).label("asked")
    late = (approvals.c.expires_at <= now_in(connection)).label("late")
    query = sa.select(approvals, *rights, late).where(approvals.c.team == team, approvals.c.id == id, _known_to(user))
    return connection.execute(query).first()


def of_runs(connection: Connection, run_ids: Collection[str]) -> Sequence[Row]:
    return connection.execute(sa.select(*approvals.c["id", "body"]).where(approvals.c.run_id.in_(run_ids))).all()


def page(
    connection: Connection, team: str, user: User, *, closed: bool, limit: int, offset: int, after: Cursor | None
) -> Sequence[Row]:
    """Return the open approvals that the user may decide, oldest first, or the closed ones, newest first.

    An admin also gets the open approvals of everybody else.
    """
    if closed:
        wanted = sa.and_(~_OPEN, _known_to(user))
    else:
        wanted = sa.and_(_OPEN, _decided_by(user) | ~_asked_by(user) if user.role == "admin" else _decided_by(user))
    query = sa.select(*approvals.c["body", "requested_at", "id"]).where(approvals.c.team == team, wanted)
    query = in_order(query, approvals.c.requested_at, approvals.c.id, after, newest_first=closed)
    return connection.execute(query.limit(limit).offset(offset)).all()


def count_to_decide(connection: Connection, team: str, user: User) -> int:
    query = sa.select(sa.func.count()).where(approvals.c.team == team, _OPEN, _decided_by(user))
    return connection.execute(query).scalar_one()


def overdue(connection: Connection, team: str, limit: int) -> Sequence[Row]:
    """Return the id and run id of open approvals that have expired."""
    query = sa.select(*approvals.c["id", "run_id"]).where(is_overdue(now_in(connection), team))
    return connection.execute(query.limit(limit)).all()


def is_overdue(now: sa.ColumnElement[float], team: str) -> sa.ColumnElement[bool]:
    return sa.and_(approvals.c.team == team, _OPEN, approvals.c.expires_at <= now)


def _asked_by(user: User) -> sa.ColumnElement[bool]:
    return sa.and_(approvals.c.realm == user.realm, approvals.c.user_id == user.id)


def _decided_by(user: User) -> sa.ColumnElement[bool]:
    """The asker decides an approval, unless it names a group. Then a member or an admin does, and never the asker."""
    theirs = sa.true() if user == OPERATOR else _asked_by(user)
    member = approvals.c.deciders.is_not(None) if user.role == "admin" else approvals.c.deciders.in_(user.groups)
    return sa.or_(sa.and_(approvals.c.deciders.is_(None), theirs), sa.and_(member, ~_asked_by(user)))


def _known_to(user: User) -> sa.ColumnElement[bool]:
    return sa.true() if user.role == "admin" else sa.or_(_decided_by(user), _asked_by(user))
