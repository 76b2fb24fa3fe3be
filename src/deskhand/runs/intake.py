"""Accept a question as a run, or refuse it."""

import math
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from types import SimpleNamespace
from uuid import uuid4

import sqlalchemy as sa

from deskhand.agents import prompts
from deskhand.agents.state import Exchange, State
from deskhand.errors import Busy, Conflict, InputError, TooLarge
from deskhand.events import Ids, Request, Run, Started
from deskhand.runs import transitions
from deskhand.runs.queue import Queue
from deskhand.store.database import Database
from deskhand.store.runs import events, rates, runs
from deskhand.team import TeamConfig
from deskhand.user import User

QUESTION_CHARACTERS = 32_000


@dataclass(frozen=True)
class Quota:
    caller: str
    runs_a_minute: int


def check_question(question: str) -> None:
    if len(question) > QUESTION_CHARACTERS:
        raise TooLarge(f"The question has {len(question):,} characters. The limit is {QUESTION_CHARACTERS:,}.")
    if not question.strip():
        raise InputError("The question is blank.")


class Intake:
    """One request, made into a run. `store` is safe to repeat."""

    def __init__(
        self, team: TeamConfig, request: Request, user: User, key: str | None, history: list[Exchange] | None
    ) -> None:
        check_question(request.question)
        run_id, thread_id, now = uuid4().hex, request.thread_id or uuid4().hex, datetime.now(UTC)
        ids = request.model_dump(include=set(Ids.model_fields)) | {"thread_id": thread_id, "user_id": user.id or None}
        self._request, self._run = request, Run(run_id=run_id, question=request.question, created_at=now, **ids)
        passed = {name: user.attributes.get(name) for name in team.user_attributes}
        state = State.asking(
            request.question,
            run_id=run_id,
            thread_id=thread_id,
            user=user.described(user.name, passed),
            history=prompts.recent(history or [], prompts.HISTORY_TOKENS),
            own_history=history is not None,
        )
        self._row = SimpleNamespace(
            id=run_id,
            team=team.name,
            realm=user.realm,
            user_id=user.id,
            thread_id=thread_id,
            idempotency_key=key,
            created_at=now.timestamp(),
            include_steps=request.include_steps,
            drafts=team.drafts if request.drafts is None else request.drafts,
            status="running",
            attempt=0,
            worker=None,
            takeovers=0,
            last_event=1,
            question=request.question,
            answer="",
            result=self._run.model_dump_json(),
            state=state.model_dump_json(),
        )

    def store(
        self, database: Database, queue: Queue, limit: int, quota: Quota | None, connection: sa.Connection
    ) -> Run:
        row = self._row
        if not connection.execute(database.insert(runs).on_conflict_do_nothing().returning(runs.c.id), vars(row)).all():
            return self._earlier(connection)
        if quota:
            _spend(database, connection, quota)
        if worker := transitions.dispatch(connection, queue, row, 0):
            connection.execute(runs.update().where(runs.c.id == row.id), {"worker": worker})
        elif connection.execute(_QUEUED, {"team": row.team}).scalar_one() > limit:
            raise Busy(f"The queue is full: {limit} runs are waiting for their turn. Try again shortly.", 5)
        connection.execute(events.insert(), transitions.event_rows(row.id, 0, [Started(**dict(self._run))]))
        return self._run

    def _earlier(self, connection: sa.Connection) -> Run:
        row = self._row
        same = runs.c.idempotency_key == row.idempotency_key if row.idempotency_key else runs.c.id == row.id
        theirs = runs.c.team == row.team, runs.c.realm == row.realm, runs.c.user_id == row.user_id
        query = sa.select(runs.c.result).where(*theirs, same)
        run = Run.model_validate_json(connection.execute(query).scalar_one())
        if run.question != row.question or self._request.thread_id not in (None, run.thread_id):
            raise Conflict("This Idempotency-Key was used for another request.")
        return run


_QUEUED = sa.select(sa.func.count()).where(
    runs.c.status == "running", runs.c.worker.is_(None), runs.c.team == sa.bindparam("team")
)


def _spend(database: Database, connection: sa.Connection, quota: Quota) -> None:
    """The count is in the database, so the limit holds across replicas."""
    now = time.time()
    over = rates.c.since <= now - 60
    counted = {"since": sa.case((over, now), else_=rates.c.since), "runs": sa.case((over, 1), else_=rates.c.runs + 1)}
    first = database.insert(rates).values(caller=quota.caller, since=now, runs=1)
    upsert = first.on_conflict_do_update(index_elements=["caller"], set_=counted).returning(rates.c.since, rates.c.runs)
    since, count = connection.execute(upsert).one()
    if count > quota.runs_a_minute:
        wait = max(1, math.ceil(since + 60 - now))
        raise Busy(f"The limit is {quota.runs_a_minute} runs a minute. Try again in {wait} s.", wait)
