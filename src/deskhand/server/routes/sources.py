"""Admins' routes that show how each source of documents stands, and sync one."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from deskhand.core.errors import Conflict, NotFound
from deskhand.core.events import Id
from deskhand.knowledge.sync.team_sources import SourceStatus
from deskhand.runs.runtime import Runtime
from deskhand.server.context import Admin, TheRuntime

router = APIRouter(prefix="/team/sources", tags=["documents"])


class SourceList(BaseModel):
    sources: list[SourceStatus]
    embedding_fault: str = Field(description="Why new passages get no vectors, if they do not.")


@router.get("")
async def list_sources(runtime: TheRuntime, _: Admin) -> SourceList:
    statuses = await runtime.library.sources.statuses(runtime.team.sources)
    return SourceList(sources=statuses, embedding_fault=runtime.library.embedding_fault)


@router.post("/{key}/sync", status_code=202)
async def sync_source(runtime: TheRuntime, _: Admin, request: Request, key: Id) -> SourceStatus:
    """Sync the source now, or as soon as the sync that is under way has ended."""
    await request.app.state.syncs.request(key)
    return await _status(runtime, key)


@router.post("/{key}/confirm", status_code=202)
async def confirm_deletions(runtime: TheRuntime, admin: Admin, request: Request, key: Id) -> SourceStatus:
    """Confirm that the documents which its report counts as `missing` are really gone, and sync it."""
    if not ((report := (await _status(runtime, key)).report) and report.missing):
        raise Conflict("No documents of this source are waiting to be deleted.")
    await runtime.library.sources.confirm([key])
    return await sync_source(runtime, admin, request, key)


async def _status(runtime: Runtime, key: str) -> SourceStatus:
    for status in await runtime.library.sources.statuses(runtime.team.sources):
        if status.key == key:
            return status
    raise NotFound("There is no such source.")
