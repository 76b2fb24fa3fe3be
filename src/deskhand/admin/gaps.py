"""Gaps: groups of like questions that the team could not answer well, and what an admin has done about each."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Literal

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
from deskhand.runs.runtime import Runtime
from deskhand.runs.stored import read_each, run_in
from deskhand.store import run_search, runs, usage
from deskhand.store.database import Connection, Row
from deskhand.store.runs import DISMISSED
from deskhand.store.threads import ThreadKey

MOST_RUNS = 2000
"""Only this many of the latest unanswered runs are grouped."""
MOST_WORDINGS = 5

Status = Literal["open", "closed", "dismissed"]
Reason = Literal["not_found", "not_passed", "voted_down"]


class Gap(BaseModel):
    id: str = Field(description="The id of its first run. The id of any of its runs also finds the gap.")
    status: Status
    question: str = Field(description="The question as it was first asked.")
    wordings: list[str] = Field(description="Some of the other ways in which it was asked.")
    count: int
    people: int
    reasons: list[Reason]
    last_asked: datetime
    groups: list[str] | None = Field(description="The first asker's groups, or null if they could see everything.")
    public: bool = Field(description="Whether the first asker came through the widget.")
    private: bool = Field(description="Whether any of its runs had read text that not everybody may read.")
    run_ids: list[str] = Field(description="The ids of its runs, oldest first.")
    retry_id: str | None = Field(description="The run that last asked it again, unless that has been erased.")


async def of_team(runtime: Runtime) -> list[Gap]:
    """Return the team's gaps, most often asked first."""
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


async def set_dismissed(runtime: Runtime, gap: Gap, *, dismissed: bool) -> None:
    await runtime.database.write(lambda c: runs.mark_gap(c, gap.run_ids, DISMISSED if dismissed else None))


async def ask_again(runtime: Runtime, gap: Gap, admin: User) -> Run:
    """Ask the gap's question again, with its first asker's rights, channel and conversation.

    An answer that only an admin could get would close nothing. The new run's thread is named after the run that it
    repeats, so that erasing that run finds the new one too.
    """
    first = await runtime.row(gap.id, admin, "question", "thread_id", "created_at", "email")
    before = await runtime.database.read(
        lambda connection: history.stored(connection, ThreadKey.of(first), first.created_at, only_before=True)
    )
    role = "admin" if gap.groups is None else "user"
    rights = {"role": role, "groups": tuple(gap.groups or ()), "email": first.email or "", "stands_in_for": first.realm}
    asker = admin.model_copy(update={"realm": GAPS_REALM, **rights})
    run = await runtime.start(Request(question=first.question, thread_id=gap.id), asker, history=before, is_masked=True)
    await runtime.database.write(lambda connection: runs.mark_gap(connection, gap.run_ids, run.run_id))
    try:
        await runtime.row(gap.id, admin)
    except NotFound:  # Its conversation was deleted meanwhile.
        await runtime.database.write(partial(erase, run_ids=[run.run_id]))
        raise
    return run


def _candidates(team: str, connection: Connection) -> list[Row]:
    """Return the poorly answered runs, oldest first, leaving out small talk."""
    rows = run_search.poorly_answered(connection, team, GAPS_REALM, CHARACTERS, MOST_RUNS)
    return [row for row in rows if not all(is_chat(one.text) for one in sentences_in(row.question))]


async def _closes(runtime: Runtime, retry_id: str, rows: Sequence[Row]) -> bool:
    """Return whether the retry passed, and does not merely repeat an answer that was voted down."""
    rejected = [row.id for row in rows if row.gap == retry_id and _reason(row) == "voted_down"][:MOST_WORDINGS]
    stored = read_each(runtime.database, [retry_id, *rejected], runs.RESULT_COLUMNS, lambda _, row: run_in(row))
    found = {run.run_id: run async for run in stored}
    if not (retry := found.pop(retry_id, None)):  # It was erased with its first asker's thread.
        return not found and await runtime.database.read(lambda connection: usage.was_answered(connection, retry_id))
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
        private=any(row.private for row in rows),
        run_ids=[row.id for row in rows],
        retry_id=rows[0].retry_id,
    )
