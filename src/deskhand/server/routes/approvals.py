"""Routes that list approvals and decide them."""

from fastapi import APIRouter
from pydantic import BaseModel, Field, StrictBool

from deskhand.core.events import Approval, Id, OptionalId, Text
from deskhand.core.text import split_names
from deskhand.runs.approvals import ApprovalList
from deskhand.server.auth.access import Groups
from deskhand.server.context import GroupNames, Limit, Offset, Person, Presented, TheRuntime, UserId
from deskhand.store.paging import Cursor

router = APIRouter(tags=["approvals"])


class Decision(BaseModel):
    approve: StrictBool
    note: Text | None = Field(
        default=None, max_length=4000, description="If a workflow asked a question, this is its answer."
    )
    user_id: OptionalId = None
    groups: Groups = []


@router.get("/approvals")
async def list_approvals(
    runtime: TheRuntime,
    user: Person,
    closed: bool = False,
    limit: Limit = 100,
    offset: Offset = 0,
    after: Cursor | None = None,
) -> ApprovalList:
    """List the approvals that wait for the caller or, with `closed`, the record of who decided what, and when."""
    return await runtime.approvals.list(user, closed=closed, limit=limit, offset=offset, after=after)


@router.get("/approvals/{approval_id}")
async def read_approval(runtime: TheRuntime, user: Person, approval_id: Id) -> Approval:
    return await runtime.approvals.get(approval_id, user)


@router.post("/approvals/{approval_id}")
async def decide(
    runtime: TheRuntime,
    credential: Presented,
    approval_id: str,
    decision: Decision,
    user_id: UserId = None,
    groups: GroupNames = "",
) -> Approval:
    """Approve or reject, without waiting for the tool. Repeating a decision gives 200, and reversing it 409."""
    user = credential.person(decision.user_id or user_id, decision.groups or split_names(groups))
    return await runtime.decide(approval_id, user, approve=decision.approve, note=decision.note)
