"""Who may see and decide an approval, and what a decision does."""

from functools import partial
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel, Field

from deskhand.core.errors import Conflict, Forbidden, InputError, NotFound
from deskhand.core.events import Approval
from deskhand.core.user import OPERATOR, User
from deskhand.jobs.queue import Queue
from deskhand.runs import stored, transitions
from deskhand.store.database import Database
from deskhand.store.paging import Cursor, cursor_at, in_order
from deskhand.store.tables.runs import approvals, runs


def _asked_by(user: User) -> sa.ColumnElement[bool]:
    return sa.and_(approvals.c.realm == user.realm, approvals.c.user_id == user.id)


def _decided_by(user: User) -> sa.ColumnElement[bool]:
    """The asker, unless it names a group. Then that group or an admin, and never the asker."""
    theirs = sa.true() if user == OPERATOR else _asked_by(user)
    member = approvals.c.deciders.is_not(None) if user.role == "admin" else approvals.c.deciders.in_(user.groups)
    return sa.or_(sa.and_(approvals.c.deciders.is_(None), theirs), sa.and_(member, ~_asked_by(user)))


def _known_to(user: User) -> sa.ColumnElement[bool]:
    return sa.true() if user.role == "admin" else sa.or_(_decided_by(user), _asked_by(user))


class ApprovalList(BaseModel):
    approvals: list[Approval]
    next: str | None = Field(description="Send it as `after`, for the next page.")
    to_decide: int = Field(description="How many wait for the caller, on all pages.")


class Approvals:
    def __init__(self, database: Database, queue: Queue) -> None:
        self._database, self._queue = database, queue
        self._ours = approvals.c.team == queue.team
        late = approvals.c.status == "open", approvals.c.expires_at <= database.now()
        self.overdue = sa.select(*approvals.c["id", "run_id"]).where(self._ours, *late)

    async def list(
        self, user: User, *, closed: bool, limit: int, offset: int, after: Cursor | None = None
    ) -> ApprovalList:
        """The open ones that this user may decide, oldest first; or the record of closed ones, newest first."""
        waiting = sa.and_(self._ours, approvals.c.status == "open")
        mine = sa.and_(waiting, _decided_by(user))
        if closed:
            wanted = sa.and_(self._ours, approvals.c.status != "open", _known_to(user))
        else:
            wanted = sa.or_(mine, sa.and_(waiting, ~_asked_by(user))) if user.role == "admin" else mine
        query = sa.select(*approvals.c["body", "requested_at", "id"]).where(wanted)
        query = in_order(query, approvals.c.requested_at, approvals.c.id, after, newest_first=closed)
        counted = sa.select(sa.func.count()).where(mine)
        rows, count = await self._database.read(
            lambda connection: (connection.execute(query.limit(limit).offset(offset)).all(), connection.scalar(counted))
        )
        return ApprovalList(
            approvals=[approval for row in rows if (approval := stored.parsed(Approval, row.body))],
            next=cursor_at(*rows[-1][1:]) if len(rows) == limit else None,
            to_decide=count or 0,
        )

    async def get(self, approval_id: str, user: User) -> Approval:
        query = sa.select(approvals.c.body).where(self._ours, approvals.c.id == approval_id, _known_to(user))
        if not (body := await self._database.read(lambda connection: connection.scalar(query))):
            raise NotFound("There is no such approval.")
        if not (approval := stored.parsed(Approval, body)):
            raise Conflict(stored.UNREADABLE)
        return approval

    async def decide(self, approval_id: str, user: User, *, approve: bool, note: str | None) -> Approval:
        wanted = "approved" if approve else "rejected"
        decider = {"decided_by": user.id, "decided_by_name": user.name, "decided_in": user.realm}
        decision = {"status": wanted, "note": note, **decider}
        approval = await self._database.write(partial(self._decide, approval_id, user, decision))
        if not approval:
            raise Conflict(stored.UNREADABLE)
        if approval.status != wanted:
            raise Conflict(f"This approval is already {approval.status}.")
        return approval

    async def expire(self) -> None:
        due = self.overdue.limit(200)
        for id, run_id in await self._database.read(lambda connection: connection.execute(due).all()):
            await self._database.write(partial(self._close, id, run_id, {"status": "expired"}, None))
        self._queue.wake()

    def _decide(self, id: str, user: User, decision: dict[str, Any], connection: sa.Connection) -> Approval | None:
        rights = _decided_by(user).label("may_decide"), _asked_by(user).label("asked")
        late = (approvals.c.expires_at <= self._database.now()).label("late")
        found = connection.execute(sa.select(approvals, *rights, late).where(self._ours, approvals.c.id == id)).first()
        if not (found and (found.may_decide or found.asked or user.role == "admin")):
            raise NotFound("There is no such approval.")
        if not found.may_decide:
            who = f"Another person, in the group {found.deciders}," if found.deciders else "The person who asked"
            raise Forbidden(f"{who} must decide this.")
        if user.anonymous and decision["status"] == "approved" and not _is_question(found.body):
            raise Forbidden("Sign in to approve this.")
        if found.status == "open" and _is_blank_answer(found.body, decision):
            raise InputError("The answer is empty. Write one, or decline the question.")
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


def _is_blank_answer(body: str, decision: dict[str, Any]) -> bool:
    """To a workflow's question. With no `note` at all, a program means a plain yes."""
    blank = decision["status"] == "approved" and decision["note"] is not None and not decision["note"].strip()
    return blank and _is_question(body)


def _is_question(body: str) -> bool:
    return (approval := stored.parsed(Approval, body)) is not None and approval.is_question
