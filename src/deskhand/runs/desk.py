"""A team at work: the one object behind the server, the terminal and the Python API."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Self

import sqlalchemy as sa

from deskhand.agents.crew import Crew
from deskhand.agents.state import Exchange
from deskhand.errors import NotFound, ServiceError
from deskhand.events import Approval, Event, Request, Run, Step
from deskhand.knowledge.library import Library
from deskhand.knowledge.remote import RemoteRetriever
from deskhand.knowledge.retriever import Retriever
from deskhand.models.embeddings import load_embedder
from deskhand.runs import ledger
from deskhand.runs.engine import POLL_SECONDS, Engine
from deskhand.runs.followers import Entry
from deskhand.runs.intake import Intake, Quota
from deskhand.runs.results import as_seen_by
from deskhand.runs.threads import Threads
from deskhand.settings import Settings
from deskhand.store.database import Database
from deskhand.store.migrate import open_database
from deskhand.store.runs import events, runs
from deskhand.team import TeamConfig
from deskhand.text import clean
from deskhand.user import User


@dataclass
class Desk:
    team: TeamConfig
    settings: Settings
    database: Database
    library: Library
    retriever: Retriever
    crew: Crew
    engine: Engine = field(init=False)

    @classmethod
    @asynccontextmanager
    async def open(cls, team: TeamConfig, settings: Settings) -> AsyncIterator[Self]:
        """Open the database and check the configuration. No run is worked on until `working`."""
        async with AsyncExitStack() as stack:
            database = await asyncio.to_thread(open_database, settings)
            stack.callback(database.close)
            library = Library(database, load_embedder(settings))
            stack.push_async_callback(library.close)
            retriever: Retriever = library
            if settings.rag_client_service_url:
                retriever = remote = RemoteRetriever(settings)
                stack.push_async_callback(remote.close)
            crew = Crew(team, settings, retriever)
            stack.push_async_callback(crew.close)
            yield cls(team, settings, database, library, retriever, crew)

    @asynccontextmanager
    async def working(self, *, serving: bool = False) -> AsyncIterator[None]:
        """A serving desk is a replica: it shares its team's queue, and finishes runs that others left."""
        await self.crew.prepare()
        self.engine = Engine(self.database, self.crew, self.settings, serving=serving)
        try:
            await self.engine.start()
            yield
        finally:
            await self.engine.stop()

    @property
    def threads(self) -> Threads:
        return Threads(self.database)

    async def start(
        self,
        request: Request,
        user: User,
        *,
        idempotency_key: str | None = None,
        history: list[Exchange] | None = None,
        quota: Quota | None = None,
    ) -> Run:
        """Once this returns, the run is stored and will end, whatever happens to this process."""
        intake = Intake(self.team, request, user, idempotency_key, history)
        limit = self.settings.deskhand_queue_limit
        run = await self.database.write(partial(intake.store, self.database, self.engine.queue, limit, quota))
        await self.engine.go(run.run_id)
        return as_seen_by(user, self.team, run)

    async def get(self, run_id: str, viewer: User, *, steps: bool | None = None) -> Run:
        row = await self.row(run_id, viewer, runs.c.result, runs.c.include_steps)
        run = Run.model_validate_json(row.result)
        if row.include_steps if steps is None else steps:
            run.steps = await self._steps(run_id)
        return as_seen_by(viewer, self.team, run)

    async def follow(
        self, run_id: str, viewer: User, *, after: int = 0, steps: bool | None = None
    ) -> AsyncGenerator[Entry]:
        """Check the viewer now, and return the events after this id."""
        row = await self.row(run_id, viewer, *runs.c["status", "last_event", "include_steps"])
        steps = row.include_steps if steps is None else steps

        async def entries() -> AsyncGenerator[Entry]:
            if row.status != "running" and after >= row.last_event:
                return
            async with aclosing(self.engine.followers.follow(run_id, min(after, row.last_event))) as log:
                async for id, event in log:
                    if steps and isinstance(event, Run):
                        event = event.model_copy(update={"steps": await self._steps(run_id)})
                    if steps or not isinstance(event, Step):
                        yield id, as_seen_by(viewer, self.team, event)

        return entries()

    async def wait(self, run_id: str, viewer: User) -> Run:
        """The run, once it ends or waits."""
        async with aclosing(await self.follow(run_id, viewer)) as log:
            async for _, event in log:
                if isinstance(event, Run):
                    return Run(**dict(event))
        raise ServiceError(f"Run {run_id} has no ending.")

    async def attend(self, run_id: str, user: User) -> AsyncGenerator[Event]:
        """Follow for a caller in this process. If that caller leaves before the run ends or waits, it is cancelled."""
        over = False
        try:
            async with aclosing(await self.follow(run_id, user)) as log:
                async for _, event in log:
                    over = isinstance(event, Run)
                    yield event
        finally:
            if not over:
                await self.cancel(run_id, user)

    async def cancel(self, run_id: str, user: User) -> Run:
        row = await self.row(run_id, user, runs.c.worker)
        await self.engine.worker.cancel(run_id)
        if row.worker not in (None, self.engine.queue.worker):
            await asyncio.sleep(2 * POLL_SECONDS)  # Its worker can save nothing more, but may be retrying a request.
        return await self.get(run_id, user)

    async def decide(self, approval_id: str, user: User, *, approve: bool, note: str | None = None) -> Approval:
        approval = await self.engine.approvals.decide(clean(approval_id), user, approve=approve, note=note)
        await self.engine.go(approval.run_id)
        return approval

    async def row(self, run_id: str, viewer: User, *columns: sa.Column[Any]) -> ledger.Row:
        """Other people's runs do not exist, except for an admin."""
        query = sa.select(runs.c.realm, runs.c.user_id, *columns).where(runs.c.id == clean(run_id))
        row = await self.database.read(lambda connection: connection.execute(query).first())
        if not row or (viewer.role != "admin" and (row.realm, row.user_id) != viewer.person):
            raise NotFound("There is no such run.")
        return row

    async def _steps(self, run_id: str) -> list[Step]:
        query = sa.select(events.c.body).where(events.c.run_id == run_id, events.c.type == "step").order_by(events.c.id)
        bodies = await self.database.read(lambda connection: connection.scalars(query).all())
        return [Step.model_validate_json(body) for body in bodies]
