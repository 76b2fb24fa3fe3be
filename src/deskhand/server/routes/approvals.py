"""Routes that list approvals and decide them."""

from fastapi import APIRouter
from pydantic import Field, StrictBool

from deskhand.core.events import Approval, Id, Text
from deskhand.runs.approvals import ApprovalList
from deskhand.server.auth.access import Naming
from deskhand.server.context import Limit, NamedInQuery, Offset, Person, Presented, TheRuntime
from deskhand.store.paging import Cursor

router = APIRouter(tags=["approvals"])


class Decision(Naming):
    approve: StrictBool
    note: Text | None = Field(
        default=None, max_length=4000, description="If a workflow asked a question, this is its answer."
    )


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
    runtime: TheRuntime, credential: Presented, approval_id: str, decision: Decision, named: NamedInQuery
) -> Approval:
    """Approve or reject, without waiting for the tool. Repeating a decision gives 200, and reversing it 409."""
    user = credential.person(*named.or_body(decision))
    return await runtime.decide(approval_id, user, approve=decision.approve, note=decision.note)
