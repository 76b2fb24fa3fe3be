"""The route that searches the web without an agent."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from deskhand.access import reading
from deskhand.core.errors import InputError, NotFound
from deskhand.core.events import Text
from deskhand.core.text import clean
from deskhand.server.auth.access import Naming
from deskhand.server.context import NamedInQuery, Presented, TheRuntime
from deskhand.tools.web.search import SearchEngine, configured

router = APIRouter(tags=["search"])


class WebQuery(Naming):
    query: Text = Field(max_length=2000)


class WebResult(BaseModel):
    query: str
    result: str


@router.post("/search/web")
async def search_web(runtime: TheRuntime, credential: Presented, named: NamedInQuery, asked: WebQuery) -> WebResult:
    """Search the web with the configured provider, and get the hits as one text. No model is called."""
    user = credential.speaking_for(*named.or_body(asked))
    kept_to = [specialist.groups for specialist in runtime.team.specialists.values() if specialist.web]
    if not configured(runtime.settings) or (kept_to and not any(reading.in_groups(user, groups) for groups in kept_to)):
        raise NotFound("Web search is not available. It needs TAVILY_API_KEY, SERPER_KEY or a SearXNG address.")
    if not asked.query.strip():
        raise InputError("The query is blank.")
    engine = SearchEngine(runtime.settings)
    try:
        hits = await engine.search(await runtime.mask(asked.query))
    finally:
        await engine.close()
    result = "\n\n".join(f"{hit.title}\n{hit.location}\n{hit.text}" for hit in hits)
    return WebResult(query=asked.query, result=clean(result) or "No results.")
