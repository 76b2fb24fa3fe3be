"""Routes for the notes that a person has asked the team to keep."""

from fastapi import APIRouter
from pydantic import BaseModel

from deskhand.core.events import Text
from deskhand.core.text import clean
from deskhand.runs.memory.notes import Memory
from deskhand.server.context import Person, TheRuntime

router = APIRouter(prefix="/me/memories", tags=["memory"])


class MemoryList(BaseModel):
    memories: list[Memory]


class NewMemory(BaseModel):
    fact: Text


@router.get("")
async def list_memories(runtime: TheRuntime, user: Person) -> MemoryList:
    """List the caller's own notes, oldest first."""
    return MemoryList(memories=await runtime.memories.of(user))


@router.post("")
async def add_memory(runtime: TheRuntime, user: Person, new: NewMemory) -> Memory:
    """Keep a note. Agents are told it in the caller's later conversations."""
    return await runtime.memories.add(user, new.fact)


@router.delete("/{memory_id}")
async def delete_memory(runtime: TheRuntime, user: Person, memory_id: str) -> dict[str, str]:
    await runtime.memories.delete(user, clean(memory_id))
    return {"deleted": clean(memory_id)}
