"""Who may see and decide an approval, and what a decision does."""

from functools import partial
from typing import Any

import sqlalchemy as sa

from deskhand.errors import Conflict, Forbidden, NotFound
from deskhand.events import Approval
from deskhand.runs import stored, transitions
from deskhand.runs.queue import Queue
from deskhand.store.database import Database
from deskhand.store.runs import approvals, runs
from deskhand.user import OPERATOR, User


def _asked_by(user: User) -> sa.ColumnElement[bool]:
    return sa.and_(approvals.c.realm == user.realm, approvals.c.user_id == user.id)


def _decided_by(user: User) -> sa.ColumnElement[bool]:
    """The asker, unless it names a group. Then that group or an admin, and never the asker."""
    theirs = sa.true() if user == OPERATOR else _asked_by(user)
    member = approvals.c.deciders.is_not(None) if user.role == "admin" else approvals.c.deciders.in_(user.groups)
    return sa.or_(sa.and_(approvals.c.deciders.is_(None), theirs), sa.and_(member, ~_asked_by(user)))


class Approvals:
    def __init__(self, database: Database, queue: Queue) -> None:
        self._database, self._queue = database, queue
        self._ours = approvals.c.team.in_((queue.team, ""))  # Old records whose team is unknown show as they did.

    async def list(self, user: User, *, closed: bool, limit: int, offset: int) -> list[Approval]:
        """The open ones that this user may decide, oldest first; or the record of closed ones, newest first."""
        visible = _decided_by(user)
        if user.role == "admin":
            visible = sa.true() if closed else sa.or_(visible, ~_asked_by(user))
        state = approvals.c.status != "open" if closed else approvals.c.status == "open"
        order = approvals.c.requested_at.desc() if closed else approvals.c.requested_at
        query = sa.select(approvals.c.body).where(self._ours, visible, state)
        query = query.order_by(order).limit(limit).offset(offset)
        bodies = await self._database.read(lambda connection: connection.scalars(query).all())
        return [approval for body in bodies if (approval := stored.parsed(Approval, body))]

    async def decide(self, approval_id: str, user: User, *, approve: bool, note: str | None) -> Approval:
        wanted = "approved" if approve else "rejected"
        decision = {"status": wanted, "note": note, "decided_by": user.id, "decided_in": user.realm}
        approval = await self._database.write(partial(self._decide, approval_id, user, decision))
        if not approval:
            raise Conflict(stored.UNREADABLE)
        if approval.status != wanted:
            raise Conflict(f"This approval is already {approval.status}.")
        return approval

    async def expire(self) -> None:
        due = sa.select(*approvals.c["id", "run_id"]).where(self._ours, approvals.c.status == "open")
        due = due.where(approvals.c.expires_at <= self._database.now()).limit(200)
        for id, run_id in await self._database.read(lambda connection: connection.execute(due).all()):
            await self._database.write(partial(self._close, id, run_id, {"status": "expired"}, None))

    def _decide(self, id: str, user: User, decision: dict[str, Any], connection: sa.Connection) -> Approval | None:
        rights = _decided_by(user).label("may_decide"), _asked_by(user).label("asked")
        late = (approvals.c.expires_at <= self._database.now()).label("late")
        found = connection.execute(sa.select(approvals, *rights, late).where(self._ours, approvals.c.id == id)).first()
        if not (found and (found.may_decide or found.asked or user.role == "admin")):
            raise NotFound("There is no such approval.")
        if not found.may_decide:
            who = f"Another person, in the group {found.deciders}," if found.deciders else "The person who asked"
            raise Forbidden(f"{who} must decide this.")
        decision = {"status": "expired"} if found.late else decision
        return self._close(id, found.run_id, decision, user if found.asked else None, connection)

    def _close(
        self, id: str, run_id: str, decision: dict[str, Any], asker: User | None, connection: sa.Connection
    ) -> Approval | None:
        """Read under the run's lock, so that the first of two decisions is the only one. None if it is damaged."""
        row = connection.execute(runs.select().where(runs.c.id == run_id).with_for_update()).first()
        record = connection.execute(sa.select(approvals).where(approvals.c.id == id)).one()
        approval = stored.parsed(Approval, record.body)
        if row and record.status == "open":
            if approval:
                return transitions.resolve(connection, self._queue, row, approval, asker, **decision)
            transitions.give_up(connection, row, stored.UNREADABLE)
        return approval
