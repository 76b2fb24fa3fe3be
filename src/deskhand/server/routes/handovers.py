"""Routes for asking for a person, and for the people who take conversations over."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from deskhand.core.events import Filled, Id, Ids, Run
from deskhand.runs.handover.desk import Handover
from deskhand.runs.handover.views import conversation
from deskhand.runs.intake import QUESTION_CHARACTERS
from deskhand.server.auth.access import UserDetails
from deskhand.server.context import IdempotencyKey, Person, Presented, TheRuntime

router = APIRouter(prefix="/handovers", tags=["handover"])


class HandoverRequest(Ids, UserDetails):
    pass


class HandoverList(BaseModel):
    handovers: list[Handover] = Field(description="The handovers, longest waiting first.")


class HandedConversation(Handover):
    runs: list[Run] = Field(description="The conversation's runs, oldest first.")


class StaffReply(BaseModel):
    text: Annotated[Filled, Field(max_length=QUESTION_CHARACTERS)]


@router.post("")
async def ask_for_a_person(
    runtime: TheRuntime, credential: Presented, asked: HandoverRequest, idempotency_key: IdempotencyKey = None
) -> Run:
    """Ask for a person. The run's `answer` says whether anybody is there, and replies come as later runs."""
    user = credential.asker(asked.user_id, [], asked)
    return await runtime.ask_for_person(asked, user, idempotency_key=idempotency_key, origin=credential.origin)


@router.delete("")
async def go_back_to_the_team(runtime: TheRuntime, user: Person, thread_id: Id) -> Run:
    """Withdraw the caller's own request for a person."""
    return await runtime.handovers.withdraw(user, thread_id)


@router.get("")
async def list_handovers(runtime: TheRuntime, member: Person) -> HandoverList:
    return HandoverList(handovers=await runtime.handovers.inbox(member))


@router.put("/presence")
async def be_present(runtime: TheRuntime, member: Person) -> HandoverList:
    """Mark the caller as present. For a minute, those who ask for a person are told that somebody is there."""
    await runtime.handovers.attend(member)
    return await list_handovers(runtime, member)


@router.get("/{handover_id}")
async def read_handover(runtime: TheRuntime, member: Person, handover_id: Id) -> HandedConversation:
    handover = await runtime.handovers.get(handover_id, member)
    return HandedConversation(**dict(handover), runs=await conversation(runtime, handover, member))


@router.post("/{handover_id}/take")
async def take_handover(runtime: TheRuntime, member: Person, handover_id: Id) -> Handover:
    """Take the conversation, which stops the team. The status is 409 if a colleague who is present has it."""
    return await runtime.handovers.take(handover_id, member)


@router.post("/{handover_id}/replies")
async def reply_as_staff(
    runtime: TheRuntime, member: Person, handover_id: Id, reply: StaffReply, idempotency_key: IdempotencyKey = None
) -> HandedConversation:
    await runtime.handovers.reply(handover_id, member, reply.text, idempotency_key)
    return await read_handover(runtime, member, handover_id)


@router.delete("/{handover_id}")
async def hand_back(runtime: TheRuntime, member: Person, handover_id: Id) -> dict[str, str]:
    """Hand the conversation back to the team."""
    await runtime.handovers.hand_back(handover_id, member)
    return {"returned": handover_id}
