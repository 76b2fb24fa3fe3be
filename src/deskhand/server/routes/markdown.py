"""Render Markdown for the console."""

import asyncio
from weakref import WeakValueDictionary

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, NonNegativeInt

from deskhand.core.errors import TooLarge
from deskhand.core.events import Text
from deskhand.core.processes import Crashed, ProcessPool
from deskhand.core.text.rendering import render_all
from deskhand.server.context import Caller, Presented

router = APIRouter(include_in_schema=False)

SECONDS, MOST_CHARACTERS = 3, 200_000


class MarkdownText(BaseModel):
    text: Text
    spans: list[tuple[NonNegativeInt, NonNegativeInt]] = Field(default=[], fail_fast=True, max_length=5000)
    literals: list[Text] = Field(default=[], fail_fast=True, max_length=200)


class Sources(BaseModel):
    texts: list[MarkdownText] = Field(fail_fast=True, max_length=100)


class Renderer:
    """Renders Markdown in worker processes. A person gets one at a time, so a slow text does not hold up others."""

    def __init__(self) -> None:
        self.processes = ProcessPool(render_all, size=2, memory=2**29)
        self._turns: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def render(self, sources: Sources, person: tuple[str, str]) -> str:
        if sum(len(source.text) for source in sources.texts) > MOST_CHARACTERS:
            raise TooLarge(f"At most {MOST_CHARACTERS:,} characters are rendered at once.")
        async with self._turns.setdefault(person, asyncio.Lock()):
            try:
                return await self.processes.run(SECONDS, sources.model_dump()["texts"])
            except (TimeoutError, Crashed):
                raise TooLarge("The text is too intricate to render.") from None


@router.post("/markdown")
async def render_markdown(request: Request, user: Caller, credential: Presented, sources: Sources) -> Response:
    person = user.realm, credential.origin.visitor or user.id
    return Response(await request.app.state.renderer.render(sources, person), media_type="application/json")
