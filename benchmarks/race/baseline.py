"""A LangGraph graph behind FastAPI, with a PostgreSQL checkpointer and Deskhand's retriever and settings.

python -m benchmarks.race.baseline textbook|tuned
"""

import gc
import json
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from uuid import uuid4

import langsmith
import uvicorn
from fastapi import FastAPI
from fastapi.responses import StreamingResponse
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from psycopg_pool import AsyncConnectionPool
from pydantic import BaseModel

from benchmarks.race import graphs
from benchmarks.race.script import TEAM
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.core.user import OPERATOR
from deskhand.knowledge.library import Library
from deskhand.models.embeddings import load_embedder
from deskhand.store.migrate import open_database

settings = Settings.load()


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    library = Library(open_database(settings), load_embedder(settings))
    await library.sync(TeamConfig(**TEAM).sources)

    async def search(query: str) -> list[str]:
        found = await library.search(query, user=OPERATOR, collections=["products"], limit=5)
        return [f"[{n}] {it.source} | {it.heading}\n{it.text}" for n, it in enumerate(found, 1)]

    model = ChatOpenAI(model=settings.llm_model, base_url=settings.llm_base_url, api_key="none")
    graph = getattr(graphs, sys.argv[1])(graphs.Agents(model, search))
    async with AsyncConnectionPool(settings.db_postgres_url, max_size=12, kwargs={"autocommit": True}) as pool:
        await (checkpointer := AsyncPostgresSaver(pool)).setup()
        app.state.graph = graph.compile(checkpointer)
        gc.freeze()  # As Deskhand does.
        yield


app = FastAPI(lifespan=lifespan)


class Question(BaseModel):
    question: str
    thread_id: str | None = None


@app.get("/health")
async def health() -> None: ...


@app.post("/agent-stream")
async def ask(asked: Question) -> StreamingResponse:
    return StreamingResponse(f"data: {json.dumps(event)}\n\n" async for event in _events(asked))


async def _events(asked: Question) -> AsyncIterator[dict]:
    thread = {"configurable": {"thread_id": asked.thread_id or uuid4().hex}}
    question, grade = {"messages": [("user", asked.question)]}, None
    async for _, mode, item in app.state.graph.astream(
        question, thread, stream_mode=["messages", "updates"], subgraphs=True
    ):
        if mode == "updates":
            grade = item.get("validator", {}).get("grade", grade)
        elif item[0].type == "AIMessageChunk" and item[0].content:
            yield {"type": "token", "content": item[0].content}
    yield {"type": "done", "verdict": grade}


if __name__ == "__main__":
    langsmith.configure(enabled=False)
    uvicorn.run(app, port=settings.server_port, log_level="warning")
