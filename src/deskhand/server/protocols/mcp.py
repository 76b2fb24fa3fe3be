"""The route of the MCP server. It keeps no session, so any replica can answer."""

import asyncio
from importlib import import_module

from fastapi import APIRouter, Request, Response

from deskhand.core.text import split_names
from deskhand.server.context import GroupNames, IdempotencyKey, Presented, TheRuntime, UserId

router = APIRouter()


@router.post("/mcp", include_in_schema=False)
async def serve_mcp(
    request: Request,
    runtime: TheRuntime,
    credential: Presented,
    user_id: UserId = None,
    groups: GroupNames = "",
    idempotency_key: IdempotencyKey = None,
) -> Response:
    await asyncio.to_thread(import_module, f"{__package__}.mcp_tools")  # The SDK is too slow to load at the start.
    from deskhand.server.protocols.mcp_tools import McpReply, Tools

    tools = Tools(runtime, credential, user_id, split_names(groups), idempotency_key, str(request.base_url))
    return McpReply(tools, await request.body())  # The body is read here, so that one that is too large gets its 413.
