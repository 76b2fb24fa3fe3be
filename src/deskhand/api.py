"""The Python API: `Team`, which asks questions, streams events, decides approvals, exports answers and serves HTTP."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import AsyncExitStack, aclosing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pydantic import PrivateAttr

from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.config.team_file import find_team
from deskhand.core.email import plain_address
from deskhand.core.errors import InputError, ModelError
from deskhand.core.events import Event, FileFormat, FileLink, Request, Run
from deskhand.core.user import OPERATOR, User
from deskhand.exports.exporter import export, export_linked
from deskhand.knowledge.guest_teams import for_asking
from deskhand.runs.runtime import Runtime

log = logging.getLogger(__name__)


@dataclass
class _SharedRuntime:
    """The runtime that a team's concurrent calls share. It is open while `holders` is above zero."""

    stack: AsyncExitStack = field(default_factory=AsyncExitStack)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    holders: int = 0
    runtime: Runtime = field(init=False)


class Team(TeamConfig):
    """A supervisor and its specialists. The arguments are the team file's keys; settings come from the environment.

    Each call opens the database, models and tools, and closes them. `async with team:` keeps them open between calls.
    """

    _shared: _SharedRuntime = PrivateAttr(default_factory=_SharedRuntime)

    @classmethod
    def load(cls, file: str | Path | None = None) -> Self:
        """Read a team file. Without `file`, look for the team where the commands do."""
        return find_team(cls, Settings.load(), Path(file) if file else None)

    async def ask(
        self,
        question: str,
        *,
        thread_id: str | None = None,
        user_id: str | None = None,
        groups: Sequence[str] | None = None,
        email: str | None = None,
        user_name: str | None = None,
        user_attributes: Mapping[str, object] | None = None,
        attachments: Sequence[str | Path] = (),
    ) -> Run:
        """Ask a question, and return the run once it has ended or is waiting for approval.

        With `groups` or `email`, only what that person may see is used. Raise `ModelError` if the run fails.
        """
        async with self:
            user = self._user(user_id, groups, email).described(user_name, user_attributes)
            ids = await self._shared.runtime.attach_files(attachments, user)
            request = Request(question=question, thread_id=thread_id, include_steps=True, drafts=False, attachments=ids)
            run = await self._shared.runtime.start(request, user)
            return await self._result(run.run_id, user)

    async def stream(
        self,
        question: str,
        *,
        thread_id: str | None = None,
        user_id: str | None = None,
        groups: Sequence[str] | None = None,
        email: str | None = None,
        user_name: str | None = None,
        user_attributes: Mapping[str, object] | None = None,
        attachments: Sequence[str | Path] = (),
    ) -> AsyncGenerator[Event]:
        """Ask a question, and yield the run's events. The last is the run itself, of type `done` or `error`.

        Closing the generator early cancels the run.
        """
        async with self:
            user = self._user(user_id, groups, email).described(user_name, user_attributes)
            ids = await self._shared.runtime.attach_files(attachments, user)
            request = Request(question=question, thread_id=thread_id, include_steps=True, attachments=ids)
            run = await self._shared.runtime.start(request, user)
            async with aclosing(self._shared.runtime.follow_or_cancel(run.run_id, user)) as events:
                async for event in events:
                    yield event

    async def decide(
        self,
        approval_id: str,
        *,
        approve: bool,
        note: str | None = None,
        user_id: str | None = None,
        groups: Sequence[str] | None = None,
        email: str | None = None,
    ) -> Run:
        """Decide one of a waiting run's `approvals`, and return the run once it ends or waits again."""
        async with self:
            approval = await self._shared.runtime.decide(
                approval_id, self._user(user_id, groups, email), approve=approve, note=note
            )
            return await self._result(approval.run_id, OPERATOR)

    async def export(
        self,
        what: Run | FileLink | str,
        format: FileFormat | None = None,
        *,
        source: int | None = None,
        user_id: str | None = None,
        groups: Sequence[str] | None = None,
        email: str | None = None,
    ) -> bytes:
        """Return the bytes of a file with an answer and its tables, charts and sources, or only one `source`'s rows.

        `what` is a run or its id. It may also be one of a run's `files`, which has its own format and source.
        """
        if isinstance(what, FileLink) and (format or source):
            raise InputError("One of a run's `files` has its own format and source. To choose them, give the run.")
        if not (isinstance(what, FileLink) or format):
            raise InputError("Give a format: docx, xlsx, csv or md.")
        async with self:
            runtime, user = self._shared.runtime, self._user(user_id, groups, email)
            if isinstance(what, FileLink):
                return (await export_linked(runtime, what, user)).content
            run_id = what.run_id if isinstance(what, Run) else what
            return (await export(runtime, run_id, user, str(format), source)).content

    def serve(self) -> None:
        """Serve the team over HTTP, as `deskhand serve` does, until the process is told to stop."""
        from deskhand.server.serve import serve

        serve(self, Settings.load())

    async def __aenter__(self) -> Self:
        shared = self._shared
        async with shared.lock:
            if not shared.holders:
                async with AsyncExitStack() as stack:
                    team = await for_asking(self, settings := Settings.load())
                    shared.runtime = await stack.enter_async_context(Runtime.open(team, settings))
                    await stack.enter_async_context(shared.runtime.working())
                    for document in await shared.runtime.library.sync(self.sources):
                        if document.detail:
                            log.warning("%s: %s", document.name, document.detail)
                    shared.stack = stack.pop_all()
            shared.holders += 1
        return self

    async def __aexit__(self, *_: object) -> None:
        shared = self._shared
        async with shared.lock:
            shared.holders -= 1
            if not shared.holders:
                await shared.stack.aclose()

    async def _result(self, run_id: str, user: User) -> Run:
        *_, ending = [event async for event in self._shared.runtime.follow_or_cancel(run_id, user)]
        run = Run(**dict(ending))
        if run.status == "failed":
            raise ModelError(run.detail)
        return run

    def _user(self, user_id: str | None, groups: Sequence[str] | None, email: str | None) -> User:
        if email and not plain_address(email):
            raise InputError("Give `email` one e-mail address, as in an@corp.example.")
        if groups is not None or email is not None:
            theirs = tuple([groups] if isinstance(groups, str) else groups or ())
            return User(id=user_id or "", groups=theirs, email=plain_address(email), role="service")
        return self.named_user(user_id)
