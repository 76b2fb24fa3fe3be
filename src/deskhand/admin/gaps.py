"""Gaps: groups of like questions that the team could not answer well, and what an admin has done about each."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from deskhand.agents.state import GAPS_REALM
from deskhand.core.errors import NotFound
from deskhand.core.events import Request, Run
from deskhand.core.text.sentences import sentences_in
from deskhand.core.text.small_talk import is_chat
from deskhand.core.user import User
from deskhand.knowledge.likeness import CHARACTERS, grouped
from deskhand.runs import history
from deskhand.runs.erasure import erase
from deskhand.runs.review import UNANSWERED, VOTED_DOWN
from deskhand.runs.runtime import Runtime
from deskhand.runs.stored import RUN_COLUMNS, rows_of, run_in
from deskhand.runs.threads import owned_by
from deskhand.runs.transitions import Row
from deskhand.store.tables.runs import DISMISSED, runs, usage

MOST_RUNS = 2000
"""The latest so many unanswered runs are grouped."""
MOST_WORDINGS = 5

Status = Literal["open", "closed", "dismissed"]
Reason = Literal["not_found", "not_passed", "voted_down"]


class Gap(BaseModel):
    id: str = Field(description="That of its first run. The id of any of its runs leads to it.")
    status: Status
    question: str = Field(description="As it was first asked.")
    wordings: list[str] = Field(description="Some of the other ways in which it was asked.")
    count: int
    people: int
    reasons: list[Reason]
    last_asked: datetime
    groups: list[str] | None = Field(description="The first asker's. Null if they could see everything.")
    public: bool = Field(description="Whether the first asker came through the widget.")
    run_ids: list[str] = Field(description="The oldest first.")
    retry_id: str | None = Field(description="The run that last asked it again, unless that has been erased.")


async def of_team(runtime: Runtime) -> list[Gap]:
    """The most often asked first."""
    rows = await runtime.database.search(partial(_candidates, runtime.team.name))
    closing = {retry for retry in {row.gap for row in rows} - {None, DISMISSED} if await _closes(runtime, retry, rows)}
    still_open = [row for row in rows if row.gap != DISMISSED and row.gap not in closing]
    closed = defaultdict(list)
    for row in rows:
        if row.gap in closing:
            closed[row.gap].append(row)
    gaps = [_gap("closed", some) for some in closed.values()]
    by_status: dict[Status, list[Row]] = {"open": still_open, "dismissed": [r for r in rows if r.gap == DISMISSED]}
    for status, some in by_status.items():
        questions = await runtime.likeness.describe([row.question for row in some])
        gaps += [_gap(status, [some[at] for at in group]) for group in await asyncio.to_thread(grouped, questions)]
    return sorted(gaps, key=lambda gap: (gap.count, gap.last_asked), reverse=True)


async def find(runtime: Runtime, run_id: str) -> Gap:
    if not (gap := next((gap for gap in await of_team(runtime) if run_id in gap.run_ids), None)):
        raise NotFound("There is no such gap.")
    return gap


async def mark(runtime: Runtime, gap: Gap, what: str | None) -> None:
    update = runs.update().where(runs.c.id.in_(gap.run_ids)).values(gap=what)
    await runtime.database.write(lambda connection: connection.execute(update))


async def ask_again(runtime: Runtime, gap: Gap, admin: User) -> Run:
    """With the first asker's groups, channel and conversation: an answer that only an admin could get closes nothing.

    The new run's thread is named after the run that it repeats, so that erasing that one finds it.
    """
    first = await runtime.row(gap.id, admin, *runs.c["question", "thread_id", "created_at"])
    thread = owned_by(runtime.team.name, User(realm=first.realm, id=first.user_id), first.thread_id)
    earlier = sa.and_(thread, runs.c.created_at < first.created_at)
    before = await runtime.database.read(lambda connection: history.stored(connection, earlier, first.created_at))
    role = "admin" if gap.groups is None else "user"
    rights = {"role": role, "groups": tuple(gap.groups or ()), "stands_in_for": first.realm}
    asker = admin.model_copy(update={"realm": GAPS_REALM, **rights})
    run = await runtime.start(Request(question=first.question, thread_id=gap.id), asker, history=before, is_masked=True)
    await mark(runtime, gap, run.run_id)
    try:
        await runtime.row(gap.id, admin)
    except NotFound:  # Its conversation was deleted meanwhile.
        await runtime.database.write(partial(erase, which=runs.c.id == run.run_id))
        raise
    return run


def _candidates(team: str, connection: sa.Connection) -> list[Row]:
    """The oldest first. An outage is no gap, nor is small talk."""
    question = sa.func.substr(runs.c.question, 1, CHARACTERS).label("question")
    retries = runs.alias()
    retry_id = sa.select(retries.c.id).where(retries.c.id == runs.c.gap).scalar_subquery().label("retry_id")
    query = sa.select(*runs.c["id", "realm", "user_id", "groups", "created_at", "gap", "verdict", "outcome", "vote"])
    query = query.add_columns(question, retry_id).where(runs.c.team == team, runs.c.realm != GAPS_REALM)
    query = query.where(runs.c.cause.is_(None), runs.c.status == "completed", sa.or_(UNANSWERED, VOTED_DOWN))
    rows = connection.execute(query.order_by(runs.c.created_at.desc()).limit(MOST_RUNS)).all()
    return [row for row in reversed(rows) if not all(is_chat(one.text) for one in sentences_in(row.question))]


async def _closes(runtime: Runtime, retry_id: str, rows: Sequence[Row]) -> bool:
    """It passed, and does not merely repeat an answer that passed before and was voted down."""
    rejected = [row.id for row in rows if row.gap == retry_id and _reason(row) == "voted_down"][:MOST_WORDINGS]
    found = {row.id: run_in(row) async for row in rows_of(runtime.database, [retry_id, *rejected], *RUN_COLUMNS)}
    if not (retry := found.pop(retry_id, None)):  # It went with its first asker's thread. Its usage has its verdict.
        passed = sa.exists().where(usage.c.run_id == retry_id, usage.c.verdict == "PASS", usage.c.outcome == "answered")
        return not found and bool(await runtime.database.read(lambda connection: connection.scalar(sa.select(passed))))
    if (retry.verdict, retry.outcome) != ("PASS", "answered"):
        return False
    cited_before = {source.excerpt for run in found.values() for source in run.sources}
    return not found or any(source.excerpt not in cited_before for source in retry.sources)


def _reason(row: Row) -> Reason:
    if row.outcome == "not_found":
        return "not_found"
    return "not_passed" if row.verdict in ("FAIL", "AMBIGUOUS") else "voted_down"


def _gap(status: Status, rows: list[Row]) -> Gap:
    question, *wordings = dict.fromkeys(row.question for row in rows)
    return Gap(
        id=rows[0].id,
        status=status,
        question=question,
        wordings=wordings[:MOST_WORDINGS],
        count=len(rows),
        people=len({(row.realm, row.user_id) for row in rows}),
        reasons=list(dict.fromkeys(map(_reason, rows))),
        last_asked=rows[-1].created_at,
        groups=rows[0].groups,
        public=User(realm=rows[0].realm).public,
        run_ids=[row.id for row in rows],
        retry_id=rows[0].retry_id,
    )
