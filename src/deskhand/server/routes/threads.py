"""Routes for a person's conversations."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from pydantic import BaseModel, Field

from deskhand.core.events import Filled, OptionalId
from deskhand.core.text import clean
from deskhand.core.user import User
from deskhand.runs.threads import Thread, ThreadSummary
from deskhand.server.context import Limit, Offset, Person, TheRuntime, UserId
from deskhand.server.long_list import long_list

router = APIRouter(tags=["threads"])


class ThreadList(BaseModel):
    threads: list[ThreadSummary]


class ThreadChange(BaseModel):
    title: Annotated[Filled, Field(max_length=200)]


async def _owner(
    user: Person,
    user_id: UserId = None,
    realm: Annotated[OptionalId, Query(description="For an admin: the realm of `user_id`.")] = None,
) -> User:
    if user.role != "admin":
        return user
    return User(id=user_id or user.id, realm=realm or user.realm)


Owner = Annotated[User, Depends(_owner)]


@router.get("/threads")
async def list_threads(runtime: TheRuntime, owner: Owner, limit: Limit = 100, offset: Offset = 0) -> ThreadList:
    """List the threads, most recently used first."""
    return ThreadList(threads=await runtime.threads.list(owner, limit, offset))


@router.get("/threads/{thread_id:path}", response_model=Thread)
async def read_thread(runtime: TheRuntime, viewer: Person, owner: Owner, thread_id: str) -> Response:
    messages = await runtime.threads.messages(owner, clean(thread_id), viewer)
    return long_list("messages", messages, thread_id=clean(thread_id))


@router.patch("/threads/{thread_id:path}")
async def rename_thread(runtime: TheRuntime, owner: Owner, thread_id: str, change: ThreadChange) -> dict[str, str]:
    title = await runtime.mask(" ".join(change.title.split()))
    await runtime.threads.rename(owner, clean(thread_id), title)
    return {"thread_id": clean(thread_id), "title": title}


@router.delete("/threads/{thread_id:path}")
async def delete_thread(runtime: TheRuntime, owner: Owner, thread_id: str) -> dict[str, str]:
    """Stop the thread's runs, and erase all of their text. Approvals keep only who decided what and when."""
    await runtime.threads.delete(owner, clean(thread_id))
    return {"deleted": clean(thread_id)}
