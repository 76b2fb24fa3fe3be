"""A running team: the one object behind the server, the terminal and the Python API."""

import asyncio
import logging
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any, Self

from deskhand.access import reading
from deskhand.agents.agent import Agents
from deskhand.agents.state import Exchange
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.core.errors import Busy, Forbidden, InputError, NotFound, ServiceError
from deskhand.core.events import ONLY_FILES, Approval, Attachment, Event, Ids, Request, Reset, Run, Started, Step, Token
from deskhand.core.text import clean
from deskhand.core.text.masking import masked
from deskhand.core.user import OPERATOR, User
from deskhand.jobs.kinds import Chore, Job
from deskhand.jobs.runner import Runner
from deskhand.knowledge.answers import ApprovedAnswers
from deskhand.knowledge.library import Library
from deskhand.knowledge.likeness import Likeness
from deskhand.knowledge.ownership import adopt
from deskhand.knowledge.remote import RemoteRetriever
from deskhand.knowledge.retriever import Retriever
from deskhand.models.embeddings import load_embedder
from deskhand.models.providers import LOCAL
from deskhand.readers import is_picture
from deskhand.runs import rights, stored
from deskhand.runs.approvals import Approvals
from deskhand.runs.dispatcher import POLL_SECONDS, Dispatcher
from deskhand.runs.handover.desk import Handovers
from deskhand.runs.history import recognised
from deskhand.runs.intake import QUESTION_CHARACTERS, Intake, Origin, check_question, masked_history
from deskhand.runs.memory.notes import Memories
from deskhand.runs.memory.tools import MemoryTools
from deskhand.runs.presentation import RunView, view_of
from deskhand.runs.retention import pruning
from deskhand.runs.schedules.book import Schedules
from deskhand.runs.schedules.firing import Firing
from deskhand.runs.schedules.owners import Owners
from deskhand.runs.schedules.tools import ScheduleTools
from deskhand.runs.threads import Threads
from deskhand.runs.webhook import Webhook
from deskhand.runs.worker import Activity
from deskhand.store import deliveries, events, runs
from deskhand.store.database import Connection, Database, Row
from deskhand.store.events import LogEntry
from deskhand.store.migrate import open_database

log = logging.getLogger(__name__)


@dataclass
class Runtime:
    team: TeamConfig
    settings: Settings
    database: Database
    library: Library
    retriever: Retriever
    agents: Agents
    answers: ApprovedAnswers
    likeness: Likeness
    warnings: list[str]
    """Warnings about stored documents that this team cannot search."""
    activity: Activity = field(default_factory=Activity)
    owners: Owners = field(init=False)
    """Knows the rights of the people who have schedules."""
    _runner: Runner = field(init=False)
    _dispatcher: Dispatcher = field(init=False)

    def __post_init__(self) -> None:
        self.owners = Owners(self.database, self.team, self.settings)
        if self.team.memory:
            self.agents.supervisor.toolsets.append(MemoryTools(self.memories))

    @classmethod
    @asynccontextmanager
    async def open(cls, team: TeamConfig, settings: Settings) -> AsyncIterator[Self]:
        """Open the database and check the configuration. No run is worked on until `working`."""
        async with AsyncExitStack() as stack:
            database = await asyncio.to_thread(open_database, settings)
            stack.callback(database.close)
            library = Library.of(team, database, embedder := load_embedder(settings), settings.deskhand_home)
            stack.push_async_callback(library.close)
            retriever: Retriever = library
            if settings.rag_client_service_url:
                RemoteRetriever.check_team(team)
                retriever = remote = RemoteRetriever(settings)
                stack.push_async_callback(remote.close)
            likeness = Likeness(embedder if settings.embedding_model.lower() == LOCAL else None)
            answers = ApprovedAnswers(database, team.name, likeness)
            agents = Agents(team, settings, retriever, answers, library, likeness, database)
            stack.push_async_callback(agents.close)
            warnings = await adopt(database, team)
            yield cls(team, settings, database, library, retriever, agents, answers, likeness, warnings)

    @asynccontextmanager
    async def working(self, *more: Job | Chore, serving: bool = False) -> AsyncIterator[None]:
        """Work on runs, and do the team's background work and any `more` of it.

        A runtime that is `serving` is a replica: it shares its team's queues, and finishes the runs that others left.
        """
        for warning in self.warnings:
            log.warning("%s", warning)
        await self.agents.prices.check(self.agents.models.values())
        await self.agents.prepare()
        self._runner = Runner(self.database, self.team.name, serving=serving)
        self._dispatcher = Dispatcher(self._runner, self.agents, self.activity, self.settings)
        work = [*more, Chore("reread", self.library.reread)]
        if serving:
            work.append(pruning(self._runner, self.library.attachments, self.settings))
            work.append(Firing(self.database, self.team, self.owners, self._dispatcher.accept).job)
            self.agents.supervisor.toolsets.append(ScheduleTools(self.schedules))
        if self.settings.deskhand_approval_webhook:
            work.append(Webhook(self.database, self.team.name, self.settings).job)
        try:
            await self._dispatcher.start(work)
            yield
        finally:
            await self._dispatcher.stop()

    def drain(self) -> None:
        """Take no more work, and give what is under way DESKHAND_DRAIN_SECONDS to finish."""
        self.library.uploads.is_stopping = True
        self._dispatcher.drain()

    @property
    def is_draining(self) -> bool:
        return self._dispatcher.draining is not None

    @property
    def approvals(self) -> Approvals:
        return Approvals(self.team, self._runner)

    @property
    def threads(self) -> Threads:
        return Threads(self.database, self.team)

    @property
    def handovers(self) -> Handovers:
        return Handovers(self.team, self._runner)

    @property
    def memories(self) -> Memories:
        return Memories(self.database, self.team)

    @property
    def schedules(self) -> Schedules:
        return Schedules(self.database, self.team, self.owners)

    async def start(
        self,
        request: Request,
        user: User,
        *,
        idempotency_key: str | None = None,
        history: list[Exchange] | None = None,
        origin: Origin | None = None,
        is_masked: bool = False,
    ) -> Run:
        """Start a run. Once this returns, the run is stored and will end, whatever happens to this process.

        A question that `is_masked` was checked and masked when it first came, which may have made it longer.
        """
        if request.attachments and not request.question.strip():
            request = request.model_copy(update={"question": ONLY_FILES})
        if not is_masked:
            check_question(request.question)
        if self.team.mask and not is_masked:
            request = request.model_copy(update={"question": await self.mask(request.question)})
            history = history and await asyncio.to_thread(masked_history, self.team, history)
        origin, sent = origin or Origin(), [(exchange.question, exchange.answer) for exchange in history or ()]
        await self.owners.note(user, origin)
        if history:
            history = await self.database.read(partial(recognised, self.team, user, history))
        # A person's reply needs a conversation to come back to. A client that sends its own history may name none.
        reachable = self.team.handover and self._runner.serving and (history is None or request.channel_id)
        intake = partial(Intake, self.team, request, user, origin, idempotency_key, history, sent=sent)
        try:
            run = await self._dispatcher.accept(
                intake(partial(self.handovers.intercept, origin) if reachable else None)
            )
        except Busy as refusal:
            if not (reachable and request.thread_id):
                raise
            run = await self._dispatcher.accept(intake(partial(self.handovers.keep_for_staff, origin, refusal)))
        if run.specialists:  # The request repeats an earlier one, whose sources may have been closed since.
            return await self.get(run.run_id, user, steps=False)
        return RunView(user, self.team).of(run)

    async def ask_for_person(
        self, ids: Ids, user: User, *, idempotency_key: str | None = None, origin: Origin | None = None
    ) -> Run:
        if not self.team.handover:
            raise NotFound("This team has no `handover`.")
        request, origin = Request(question="", **ids.model_dump(include=set(Ids.model_fields))), origin or Origin()

        def intercept(connection: Connection, row: Any, run: Run) -> Run | None:
            deliveries.add_for_run(connection, row)
            return self.handovers.intercept(origin, connection, row, run)

        intake = Intake(self.team, request, user, origin, idempotency_key, None, intercept)
        return await self._dispatcher.accept(intake)

    async def attach(
        self, name: str, content: bytes | IO[bytes], user: User, thread_id: str | None = None
    ) -> Attachment:
        if is_picture(name) and not self.team.takes_pictures:
            why = ", since it cannot hide personal data in one" if self.team.mask else ""
            raise Forbidden(f"This team takes no pictures{why}. Write the text instead.")
        return await self.library.attachments.add(name, content, user, self.team.attachments, thread_id)

    async def attach_files(self, paths: Sequence[str | Path], user: User) -> list[str]:
        """Attach files from this machine, and return their ids."""
        ids = []
        for path in map(Path, [paths] if isinstance(paths, str | Path) else paths):
            try:
                with path.expanduser().open("rb") as file:
                    ids.append((await self.attach(path.name, file, user)).id)
            except OSError as error:
                raise InputError(f"Cannot attach {path}: {error.strerror}.") from None
        return ids

    async def mask(self, text: str) -> str:
        """Return what a person typed with the team's `mask` applied, so that it may be stored or sent on."""
        return await asyncio.to_thread(masked, text[:QUESTION_CHARACTERS], self.team.mask) if self.team.mask else text

    async def get(self, run_id: str, viewer: User, *, steps: bool | None = None) -> Run:
        row, view = await self._viewed(run_id, viewer, *runs.RESULT_COLUMNS, "include_steps")
        run = stored.run_in(row)
        if row.include_steps if steps is None else steps:
            run.steps = await self._steps(run_id)
        return view.of(run)

    async def charts(self, run_id: str, viewer: User) -> list[str]:
        """Return the SVG of each of the run's charts."""
        row, view = await self._viewed(run_id, viewer, "charts")
        return [] if view.is_closed else row.charts or []

    async def asker_of(self, run_id: str) -> User:
        """Return the person who asked, with the rights that they had then. An answer is posted to them as such."""
        return rights.asker_in(await self.row(run_id, OPERATOR, *runs.RIGHTS_COLUMNS))

    async def follow(
        self, run_id: str, viewer: User, *, after: int = 0, steps: bool | None = None
    ) -> AsyncGenerator[LogEntry]:
        """Check at once that the viewer may see the run, and return a generator of its events after the id `after`."""
        new = None if after else self._dispatcher.worker.just_begun(run_id, viewer)
        columns = "status", "last_event", "include_steps"
        row, view = (new, RunView(viewer, self.team)) if new else await self._viewed(run_id, viewer, *columns)
        steps = row.include_steps if steps is None else steps
        left_out = (*([] if steps else [Step]), *([Token, Reset] if view.is_closed else []))

        async def visible() -> AsyncGenerator[LogEntry]:
            if row.status != "running" and after >= row.last_event:
                return
            if new:  # Its first event is all that is stored, so the database need not be asked.
                yield 1, Started(run_id=run_id, thread_id=new.thread_id)
            start = 1 if new else min(after, row.last_event)
            async with aclosing(self._dispatcher.followers.follow(run_id, start, is_new=bool(new))) as entries:
                async for id, event in entries:
                    if steps and isinstance(event, Run):
                        event = event.model_copy(update={"steps": await self._steps(run_id)})
                    if view.is_closed and isinstance(event, Run):  # Its drafts may say more than its answer does.
                        yield id - 1, Reset(reason="The drafts are left out.")
                        yield id - 1, Token(content=event.answer)
                    if not isinstance(event, left_out):
                        yield id, view.of(event)

        return visible()

    async def wait(self, run_id: str, viewer: User) -> Run:
        """Return the run once it ends, or waits for an approval."""
        async with aclosing(await self.follow(run_id, viewer)) as entries:
            async for _, event in entries:
                if isinstance(event, Run):
                    return Run(**dict(event))
        raise ServiceError(f"Run {run_id} has no ending.")

    async def follow_or_cancel(self, run_id: str, user: User) -> AsyncGenerator[Event]:
        """Yield the run's events, and cancel the run if the caller leaves before it ends or waits."""
        over = False
        try:
            async with aclosing(await self.follow(run_id, user)) as entries:
                async for _, event in entries:
                    over = isinstance(event, Run)
                    yield event
        finally:
            if not over:
                await self.cancel(run_id, user)

    async def cancel(self, run_id: str, user: User) -> Run:
        row = await self.row(run_id, user, "worker")
        await self._dispatcher.worker.cancel(run_id)
        if row.worker not in (None, runs.BEHIND, self._runner.worker_id):
            await asyncio.sleep(2 * POLL_SECONDS)  # Its worker can save nothing more, but may be retrying a request.
        return await self.get(run_id, user)

    async def decide(self, approval_id: str, user: User, *, approve: bool, note: str | None = None) -> Approval:
        note = note and await self.mask(note)
        approval = await self.approvals.decide(clean(approval_id), user, approve=approve, note=note)
        await self._dispatcher.dispatch(approval.run_id)
        return approval

    async def row(self, run_id: str, viewer: User, *columns: str) -> Row:
        """Return these columns of a run. Another team's run is not found. Nor is another person's, but by an admin."""
        return await self.database.read(partial(self._find, run_id, viewer, columns))

    async def _viewed(self, run_id: str, viewer: User, *columns: str) -> tuple[Row, RunView]:
        """Return these columns of a run, with the viewer's view of it."""

        def read(connection: Connection) -> tuple[Row, RunView]:
            row = self._find(run_id, viewer, (*columns, *runs.RIGHTS_COLUMNS), connection)
            return row, view_of(connection, self.team, viewer, row)

        return await self.database.read(read)

    def _find(self, run_id: str, viewer: User, columns: Sequence[str], connection: Connection) -> Row:
        row = runs.find(connection, clean(run_id), "team", "realm", "user_id", *columns)
        if not (row and row.team == self.team.name and reading.owns(viewer, (row.realm, row.user_id))):
            raise NotFound("There is no such run.")
        return row

    async def _steps(self, run_id: str) -> list[Step]:
        return await self.database.read(lambda connection: events.steps(connection, run_id))
