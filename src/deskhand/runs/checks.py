"""The state of each thing that a desk depends on, for `/ready` and `deskhand doctor`."""

import asyncio
from collections.abc import Awaitable, Callable

import sqlalchemy as sa

from deskhand.agents.tool_call import describe
from deskhand.knowledge.remote import RemoteRetriever
from deskhand.runs.desk import Desk

Check = Callable[[], Awaitable[object]]


def dependencies(desk: Desk) -> dict[str, Check]:
    """Each check raises if its dependency is down. None of them costs money."""
    checks: dict[str, Check] = {
        "database": lambda: desk.database.read(lambda connection: connection.scalar(sa.select(1))),
        "retrieval": desk.retriever.check if isinstance(desk.retriever, RemoteRetriever) else desk.library.check,
    }
    return checks | {f"tools of {name}": member.check for name, member in desk.crew.members.items() if member.toolsets}


async def fault_of(check: Check, seconds: float | None) -> str | None:
    try:
        await asyncio.wait_for(check(), seconds)
    except TimeoutError:
        return f"No reply within {seconds} s."
    except Exception as error:
        return describe(error)
    return None
