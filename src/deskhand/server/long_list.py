"""Stream a JSON reply whose list may be too long to hold in memory, or to serialise at once."""

import json
from collections.abc import AsyncIterator

from pydantic import BaseModel
from starlette.responses import StreamingResponse


def long_list(name: str, items: AsyncIterator[BaseModel], **other_fields: str | None) -> StreamingResponse:
    async def pieces() -> AsyncIterator[str]:
        yield json.dumps({**other_fields, name: []}).removesuffix("]}")
        comma = ""
        async for item in items:
            yield comma + item.model_dump_json()
            comma = ","
        yield "]}"

    return StreamingResponse(pieces(), media_type="application/json")
