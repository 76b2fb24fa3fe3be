"""Queries over many runs at once, for admins who look back over them."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from deskhand.core.events import Status, Text, Verdict
from deskhand.store.database import Connection, Row, now_in
from deskhand.store.paging import Cursor, cursor_at, in_order
from deskhand.store.tables.runs import UNFINISHED, runs, worker_is_alive, workers
from deskhand.store.threads import HAS_READ_PRIVATE_TEXT, ThreadKey, in_thread

_UNANSWERED = sa.or_(runs.c.outcome == "not_found", runs.c.verdict.in_(("FAIL", "AMBIGUOUS")))
_VOTED_DOWN = runs.c.vote == "down"


class RunFilter(BaseModel):
    """Which runs to list."""

    q: Text = Field(default="", max_length=500, description="Words of the question or answer, in any order or case.")
    user_id: Text | None = None
    run_id: list[Text] = Field(default=[], max_length=100, description="List only the runs with these ids.")
    status: Status | None = None
    verdict: Verdict | None = None
    only: Literal["unanswered", "voted_down"] | None = Field(
        default=None, description="`unanswered` are those that found nothing, or whose answer did not pass the check."
    )
    since: datetime | None = Field(
        default=None, description="Runs asked at or after this time. With no zone, it is UTC."
    )
    until: datetime | None = Field(default=None, description="Runs asked before this time.")
    after: Cursor | None = Field(default=None, description="The `next` of the page before.")
    limit: int = Field(default=100, ge=1, le=1000)
    offset: int = Field(default=0, ge=0, le=10**9)


def page(
    connection: Connection, scope: str | ThreadKey, wanted: RunFilter, has_words: Callable[[str], bool] | None = None
) -> tuple[list[str], Cursor | None]:
    """Return the ids of one page of runs, newest first, and the cursor of the next page.

    `scope` is a thread or a team's name. For a team, the runs that only record a step of a handover are left out.
    `has_words` filters by question and answer, in Python, since neither database ignores accents without an extension.
    """
    among = in_thread(scope) if isinstance(scope, ThreadKey) else (runs.c.team == scope) & runs.c.handover.is_(None)
    query = sa.select(runs.c.created_at, runs.c.id).where(among, *_conditions(wanted))
    query = in_order(query, runs.c.created_at, runs.c.id, wanted.after, newest_first=True)
    if has_words:
        texts = query.add_columns(runs.c.question + "\n" + runs.c.answer).execution_options(yield_per=500)
        with connection.execute(texts) as rows:
            matching = (row for row in rows if has_words(row[2]))
            found = [row[:2] for row in islice(matching, wanted.offset, wanted.offset + wanted.limit)]
    else:
        found = [row[:2] for row in connection.execute(query.limit(wanted.limit).offset(wanted.offset))]
    return [id for _, id in found], cursor_at(*found[-1]) if len(found) == wanted.limit else None


def voted_down(connection: Connection, team: str) -> Sequence[str]:
    """Return the ids of the team's runs that were voted down, oldest first."""
    query = sa.select(runs.c.id).where(runs.c.team == team, _VOTED_DOWN)
    return connection.scalars(query.order_by(runs.c.created_at)).all()


def poorly_answered(connection: Connection, team: str, besides_realm: str, characters: int, limit: int) -> list[Row]:
    """Return the latest runs that went unanswered or were voted down, oldest first. An outage does not count.

    Each question is cut to `characters`. `retry_id` is the run that asked it again, if that still exists.
    """
    question = sa.func.substr(runs.c.question, 1, characters).label("question")
    retries = runs.alias()
    retry_id = sa.select(retries.c.id).where(retries.c.id == runs.c.gap).scalar_subquery().label("retry_id")
    query = sa.select(*runs.c["id", "realm", "user_id", "groups", "created_at", "gap", "verdict", "outcome", "vote"])
    private = sa.func.coalesce(HAS_READ_PRIVATE_TEXT, False).label("private")
    query = query.add_columns(question, retry_id, private).where(runs.c.team == team, runs.c.realm != besides_realm)
    query = query.where(runs.c.cause.is_(None), runs.c.status == "completed", sa.or_(_UNANSWERED, _VOTED_DOWN))
    return list(reversed(connection.execute(query.order_by(runs.c.created_at.desc()).limit(limit)).all()))


def recent_groups(connection: Connection, team: str) -> set[str]:
    """Return the groups of those who asked the team's latest thousand questions."""
    query = sa.select(runs.c.groups).where(runs.c.team == team).order_by(runs.c.created_at.desc()).limit(1000)
    return {group for groups in connection.scalars(query) for group in groups or ()}


def teams(connection: Connection) -> set[str]:
    return set(connection.scalars(sa.select(runs.c.team).distinct()))


def stranded(connection: Connection, takeover_seconds: float) -> dict[str, int]:
    """Return how many unfinished runs each team has, for the teams that have no live process."""
    alive = sa.select(workers.c.team).where(worker_is_alive(now_in(connection), takeover_seconds))
    query = sa.select(runs.c.team, sa.func.count()).where(runs.c.status.in_(UNFINISHED), runs.c.team.not_in(alive))
    return dict(connection.execute(query.group_by(runs.c.team)).all())


def _conditions(wanted: RunFilter) -> list[sa.ColumnElement[bool]]:
    equal = wanted.model_dump(include={"user_id", "status", "verdict"}, exclude_none=True)
    found = [runs.c[name] == value for name, value in equal.items()]
    found += [runs.c.id.in_(wanted.run_id)] if wanted.run_id else []
    found += [_UNANSWERED if wanted.only == "unanswered" else _VOTED_DOWN] if wanted.only else []
    found += [runs.c.created_at >= _seconds(wanted.since)] if wanted.since else []
    return found + ([runs.c.created_at < _seconds(wanted.until)] if wanted.until else [])


def _seconds(moment: datetime) -> float:
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
