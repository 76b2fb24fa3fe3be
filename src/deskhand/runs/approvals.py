"""List approvals, and take the decisions on them."""

from functools import partial
from typing import Any

from pydantic import BaseModel, Field

from deskhand.config.team import TeamConfig
from deskhand.core.errors import Conflict, Forbidden, InputError, NotFound
from deskhand.core.events import Approval
from deskhand.core.text.language import language_of
from deskhand.core.user import User
from deskhand.jobs.runner import Runner
from deskhand.runs import stored, transitions
from deskhand.runs.presentation import view_of
from deskhand.store import approvals, runs
from deskhand.store.database import Connection, Row
from deskhand.store.paging import Cursor, cursor_at

UNSEEN = (
    "Some of this call's arguments rest on something that you may not read, so you cannot approve it. "
    "You can decline it, or leave it to an admin or to a colleague who may read that."
)


class ApprovalList(BaseModel):
    approvals: list[Approval]
    next: str | None = Field(description="Send it as `after`, for the next page.")
    to_decide: int = Field(description="How many approvals wait for the caller, on all pages.")


class Approvals:
    def __init__(self, team: TeamConfig, runner: Runner) -> None:
        self._config, self._runner, self._database, self._team = team, runner, runner.database, team.name

    async def list(
        self, user: User, *, closed: bool, limit: int, offset: int, after: Cursor | None = None
    ) -> ApprovalList:
        """Return the open approvals that this user may decide, oldest first, or the closed ones, newest first."""

        def read(connection: Connection) -> ApprovalList:
            rows = approvals.page(connection, self._team, user, closed=closed, limit=limit, offset=offset, after=after)
            found = filter(None, (stored.parsed(Approval, row.body) for row in rows))
            return ApprovalList(
                approvals=[self._as_seen_by(user, connection, approval) for approval in found],
                next=cursor_at(*rows[-1][1:]) if len(rows) == limit else None,
                to_decide=approvals.count_to_decide(connection, self._team, user),
            )

        return await self._database.read(read)

    async def get(self, approval_id: str, user: User) -> Approval:
        def read(connection: Connection) -> Approval:
            if not (approval := stored.parsed(Approval, self._find(approval_id, user, connection).body)):
                raise Conflict(stored.UNREADABLE)
            return self._as_seen_by(user, connection, approval)

        return await self._database.read(read)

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
        """Close the approvals that nobody decided in time, so that their runs go on."""
        for id, run_id in await self._database.read(lambda connection: approvals.overdue(connection, self._team, 200)):
            await self._database.write(partial(self._close, id, run_id, {"status": "expired"}, None))

    def _find(self, id: str, user: User, connection: Connection) -> Row:
        if not (found := approvals.find(connection, self._team, id, user)):
            raise NotFound("There is no such approval.")
        return found

    def _as_seen_by(self, user: User, connection: Connection, approval: Approval) -> Approval:
        """Hide what a model wrote from anybody who may not read what the model had. An erased run left no arguments."""
        if user.role == "admin" or not (
            run := runs.find(connection, approval.run_id, "question", *runs.RIGHTS_COLUMNS)
        ):
            return approval
        view = view_of(connection, self._config, user, run, deciding_for=approval.agent if approval.by else "")
        return view.of_approval(approval, language_of(run.question) if view.is_closed else None)

    def _decide(self, id: str, user: User, decision: dict[str, Any], connection: Connection) -> Approval | None:
        found = self._find(id, user, connection)
        if not found.may_decide:
            who = f"Another person, in the group {found.deciders}," if found.deciders else "The person who asked"
            raise Forbidden(f"{who} must decide this.")
        if user.anonymous and decision["status"] == "approved" and not _is_question(found.body):
            raise Forbidden("Sign in to approve this.")
        if found.status == "open" and _is_blank_answer(found.body, decision):
            raise InputError("The answer is empty. Write one, or decline the question.")
        is_approving = found.status == "open" and decision["status"] == "approved" and not found.asked
        asked = stored.parsed(Approval, found.body) if is_approving else None
        if asked and self._as_seen_by(user, connection, asked).restricted:
            raise Forbidden(UNSEEN)
        decision = {"status": "expired"} if found.late else decision
        decided = self._close(id, found.run_id, decision, user if found.asked else None, connection)
        return decided and self._as_seen_by(user, connection, decided)

    def _close(
        self, id: str, run_id: str, decision: dict[str, Any], asker: User | None, connection: Connection
    ) -> Approval | None:
        """Close the approval if it is still open, and return it, or None if it is damaged.

        It is read under its run's lock, so that only the first of two decisions counts.
        """
        row, record = runs.lock(connection, run_id), approvals.get(connection, id)
        approval = stored.parsed(Approval, record.body)
        if row and record.status == "open":
            if approval:
                return transitions.resolve(connection, self._runner, row, approval, asker, **decision)
            transitions.give_up(connection, row, stored.UNREADABLE)
        return approval


def _is_blank_answer(body: str, decision: dict[str, Any]) -> bool:
    """Return whether a workflow's question was answered with blank text. No `note` at all means a plain yes."""
    blank = decision["status"] == "approved" and decision["note"] is not None and not decision["note"].strip()
    return blank and _is_question(body)


def _is_question(body: str) -> bool:
    return (approval := stored.parsed(Approval, body)) is not None and approval.is_question
