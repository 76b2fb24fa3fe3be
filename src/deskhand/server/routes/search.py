"""Routes that search the documents and write no answer, for clients and for another Deskhand's remote retrieval."""

import time
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field, FiniteFloat, JsonValue

from deskhand.access import reading
from deskhand.core.email import plain_address
from deskhand.core.errors import InputError
from deskhand.core.events import GroupList, Text
from deskhand.core.text import clean
from deskhand.knowledge.retriever import Passage
from deskhand.runs.runtime import Runtime
from deskhand.server.auth.access import Naming
from deskhand.server.context import Admin, Caller, NamedInQuery, Presented, TheRuntime

router = APIRouter(tags=["search"])

Count = Annotated[int, Field(ge=1, le=100)]
Metadata = dict[str, JsonValue]


class VectorQuery(Naming):
    query: str
    n_results: Count = 5


class TrialQuery(BaseModel):
    query: str
    groups: GroupList | None = Field(default=None, description="Search as a member of these. Null is as an admin.")
    email: Text = Field(default="", description="Search as the person with this address, and any `groups`.")


class TrialResults(BaseModel):
    passages: list[Passage]


class VectorResults(BaseModel):
    """The passages found, best first. Each field holds a single list, with an item for each passage."""

    documents: list[list[str]]
    metadatas: list[list[Metadata]]
    scores: list[list[float]]


class RetrieveQuery(Naming):
    query: str
    top_k: Count | None = None
    score_threshold: FiniteFloat | None = None


class Retrieved(BaseModel):
    content: str
    metadata: Metadata
    score: float


class RetrieveResults(BaseModel):
    query: str
    results: list[Retrieved]
    raw_count: int = Field(description="How many were found before the threshold was applied.")
    best_score: float
    threshold: float
    took_ms: float


class Stats(BaseModel):
    doc_count: int = Field(description="How many passages the caller can find.")
    embedded_count: int = Field(description="How many of them have a vector so far.")
    collection: str
    embedding_model: str


@router.post("/search/vector")
async def search_documents(
    body: VectorQuery, runtime: TheRuntime, credential: Presented, named: NamedInQuery
) -> VectorResults:
    """Search every collection that the caller may read."""
    user = credential.speaking_for(*named.or_body(body))
    collections = reading.collections_for(runtime.team, user)
    query = await _query(runtime, body.query)
    found = await runtime.retriever.search(query, user=user, collections=collections, limit=body.n_results)
    return VectorResults(
        documents=[[passage.text for passage in found]],
        metadatas=[[_metadata(passage) for passage in found]],
        scores=[[passage.score for passage in found]],
    )


@router.post("/team/search")
async def try_search(body: TrialQuery, runtime: TheRuntime, admin: Admin) -> TrialResults:
    """See which passages somebody with the given groups and address would find. This needs an admin's key."""
    if body.email and not plain_address(body.email):
        raise InputError("Give one e-mail address, as in an@corp.example.")
    person = {"role": "user", "groups": tuple(body.groups or ()), "email": plain_address(body.email)}
    user = admin if body.groups is None and not body.email else admin.model_copy(update=person)
    query, collections = await _query(runtime, body.query), reading.collections_for(runtime.team, user)
    return TrialResults(passages=await runtime.retriever.search(query, user=user, collections=collections, limit=8))


@router.post("/api/v1/retrieve")
async def retrieve(
    body: RetrieveQuery, runtime: TheRuntime, credential: Presented, named: NamedInQuery
) -> RetrieveResults:
    """Search this instance's own documents, even if it uses a remote service itself."""
    user = credential.speaking_for(*named.or_body(body))
    started, query, threshold = time.perf_counter(), await _query(runtime, body.query), body.score_threshold or 0
    collections = reading.collections_for(runtime.team, user)
    found = await runtime.library.search(query, user=user, collections=collections, limit=body.top_k or 5)
    kept = [passage for passage in found if passage.score >= threshold]
    return RetrieveResults(
        query=query,
        results=[Retrieved(content=one.text, metadata=_metadata(one), score=one.score) for one in kept],
        raw_count=len(found),
        best_score=found[0].score if found else 0,
        threshold=threshold,
        took_ms=round((time.perf_counter() - started) * 1000, 1),
    )


@router.get("/api/v1/stats")
async def stats(runtime: TheRuntime, user: Caller) -> Stats:
    """Count the passages in this instance's own index that the caller may read."""
    collections = reading.collections_for(runtime.team, user)
    passages, embedded = await runtime.library.count(user=user, collections=collections)
    return Stats(
        doc_count=passages,
        embedded_count=embedded,
        collection=",".join(collections),
        embedding_model=runtime.library.embedding_model or "none",
    )


async def _query(runtime: Runtime, query: str) -> str:
    if not query.strip():
        raise InputError("The query is blank.")
    return await runtime.mask(clean(query))


def _metadata(passage: Passage) -> Metadata:
    return passage.model_dump(exclude={"text", "score"})
